"""A round's attacks and their damage: `2 claws, 1 bite` with `1d4 claw, 1d8 bite`, or `2 × claw (1d4)`."""

import re
from functools import lru_cache

from rules.dice.pool import Pool
from rules.errors import GroupfightError
from rules.reading.values import Figures, roll
from rules.reading.vocabulary import DIE, FILLERS, ROLL, words

_DICE = re.compile(
    rf"(?<![a-z0-9])(?:{DIE}(?:\+{DIE}(?![0-9]|/r| ?per))*"
    rf"(?: ?[+-] ?[0-9]+(?![0-9d]| point))?|[0-9]+-[0-9]+(?:\+[0-9]+)?)"
)
_TIMES = re.compile(r"^\[?([0-9]{1,2})(?: ?[x×] ?| (?=[a-z])(?!point)|$)|[x×] ?([0-9]{1,2})\b")
_THROWN = {"breath": "breath", "rock": "rock", "boulder": "rock"}
# After three bare dice, `breath` is one more attack and does not name the last: `d6/d6/3d6 breath`.
_TAGGED_ROUTINE = re.compile(rf"^((?:{ROLL} ?/ ?){{2,9}}{ROLL}) breath\b")
_MOST = 30


def read_attacks(attacks: str, damage: str) -> Figures:
    figures: Figures = {}
    damage = _TAGGED_ROUTINE.sub(r"\1", damage)
    parts = [option for part in (*_parts(attacks), *_parts(damage)) for option in _options(part)]
    for option in parts:
        for word in words(option):
            if word in _THROWN and (dice := _dice(option)):
                figures[_THROWN[word]] = dice
    if listed := _paired(attacks, damage) if damage else _inline(attacks):
        figures["damage"] = tuple(listed[:_MOST])
    return figures


def _parts(plain: str) -> list[str]:
    parts = re.split(r"(?:[,;]|/(?!r)|\band\b)(?![^(]{0,60}\))", plain, maxsplit=_MOST)[:_MOST]
    return [part.strip() for part in parts if part.strip()]


def _options(part: str) -> list[str]:
    return re.split(r" or (?![^(]{0,60}\))", part) if " or " in part else [part]


@lru_cache(maxsize=512)
def _dice(option: str) -> Pool | None:
    found = _DICE.search(option) or re.match(r"[0-9]{1,3}(?=$| point| ?\+ ?[a-z])", option)
    try:
        dice = roll(found[0]) if found else None
    except GroupfightError:
        return None
    return dice if dice and dice.highest > 0 else None


@lru_cache(maxsize=512)
def _times(option: str) -> int:
    found = _TIMES.search(option)
    return min(_MOST, int(found[1] or found[2])) if found else 1


def _routine(attacks: str) -> list[str]:
    """What comes after the first `or` is another way to spend the round."""
    routine = []
    for part in _parts(attacks):
        first, *others = _options(part)
        routine.append(first)
        if any(re.match(r"\[?[0-9]", other) for other in others):
            break
    return routine


def _inline(attacks: str) -> list[Pool]:
    listed: list[Pool] = []
    for option in _routine(attacks):
        dice = _dice(re.sub(r"^[0-9]+ ?[x×] ?", "", option)) if not option.isdigit() else None
        if dice and "breath" not in option:
            listed += [dice] * _times(option)
    return listed


def _paired(attacks: str, damage: str) -> list[Pool]:
    parts = [next(filter(_dice, _options(part)), part) for part in _parts(damage)]
    hurts = [(set(words(_DICE.sub("", part))) - FILLERS, dice) for part in parts if (dice := _dice(part))]
    routine = _routine(attacks)
    if not hurts:
        return []
    if not any(names for names, _ in hurts) or not any(map(words, routine)):
        listed = [
            dice
            for part in parts
            if (dice := _dice(part))
            for _ in range(1 if part.isdigit() else _times(part))
        ]
        if len(listed) == len(routine) and len(parts) == len(routine):
            return [dice for dice, option in zip(listed, routine, strict=True) for _ in range(_times(option))]
        return listed
    listed, attack_words = [], set(words(attacks)) - {"breath"}
    for at, option in enumerate(routine):
        said = words(option.split("+")[0])
        named = [dice for word in reversed(said) for names, dice in hurts if word in names]
        if not named and at < len(hurts) and not hurts[at][0] & attack_words:
            named = [hurts[at][1]]
        listed += named[:1] * _times(option)
    return listed or [hurts[0][1]]
