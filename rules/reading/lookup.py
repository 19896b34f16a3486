"""Finding the monster that a typed name means."""

import re

from rules.monsters.bestiary import Bestiary, Monster
from rules.monsters.names import words_of
from rules.reading.vocabulary import ROLES

_LONGEST = 12


def recognise(name: str, bestiary: Bestiary, size: str = "") -> Monster | None:
    """Sees through adjectives (`possessed mountain lions`) and roles (`orc archers`).

    `size` chooses among the like, as in `5 HD` or `7 heads`.
    """
    if not name:
        return None
    bare = re.sub(r"\([^()]*\)|\s#?[0-9]+$|\s[A-Z]$", " ", name)
    said = list(words_of(bare))
    for whole in (name, bare):
        if found := (size and bestiary.find(f"{whole} {size}")) or bestiary.find(whole):
            return found
    if len(said) > _LONGEST:
        return None
    ends = [len(said)]
    while ends[-1] > 1 and said[ends[-1] - 1] in ROLES:
        ends.append(ends[-1] - 1)
    ends += [at for at, word in enumerate(said) if word == "of" and at]
    for end in ends:
        for start in range(end):
            part = " ".join(said[start:end])
            if found := (size and bestiary.exact(f"{part} {size}")) or bestiary.exact(part):
                return found
            if end - start > 1 and (found := bestiary.find(part)):
                return found
    return None


def other_monster(name: str, found: Monster, bestiary: Bestiary) -> Monster | None:
    """A second monster among the words left over, as in `ogre troll`."""
    own = {word for spelling in (found.name, *found.aliases) for word in words_of(spelling)}
    if bestiary.find(name):
        return None
    return next(filter(None, (bestiary.exact(word) for word in words_of(name) if word not in own)), None)
