"""A character's class, level and race, as in `Human Fighter Lv3`, `3rd-level MU/Thief` or `F4`."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.reading.tokens import PADDING, Tokens
from rules.reading.vocabulary import ALIGNMENTS, GEAR, ORDINALS
from rules.tables.classes import CLERIC, FIGHTER, MAGIC_USER, THIEF


def _by_word(words: dict[str, str]) -> dict[str, str]:
    return {word: name for name, spelt in words.items() for word in spelt.split()}


_CLASSES = _by_word(
    {
        FIGHTER: "fighter fightingman ftr",
        CLERIC: "cleric clr",
        MAGIC_USER: "mu mus mage wizard",
        THIEF: "thief thf",
    }
)
# Classes of other games, and the one whose dice and saves they take.
_KINDRED = _by_word({
    FIGHTER: "paladin ranger barbarian", CLERIC: "druid monk", MAGIC_USER: "illusionist sorcerer sorceress",
    THIEF: "assassin rogue bard",
})  # fmt: skip
# These are often names, so they count only beside a level: `Wiz3`, `Knight 2`.
_DOUBTFUL = _by_word({
    FIGHTER: "pal rgr knight warrior cavalier hunter explorer vaultguard huntsman cataphract",
    CLERIC: "drd mnk priest priestess friar crusader bladedancer",
    MAGIC_USER: "wiz mag ill magician necromancer enchanter witch warlock pyromancer cryomancer",
    THIEF: "asn brd specialist acrobat expert venturer nightblade burglar",
})  # fmt: skip
CLASS_OF_WORD = _CLASSES | _KINDRED
_LETTERS = {"f": FIGHTER, "c": CLERIC, "m": MAGIC_USER, "t": THIEF}
# AD&D writes a human woman who is a 9th-level priest as `hf P9`.
_RACE_AND_SEX = _by_word({"Human": "hm hf", "Elf": "em ef", "Dwarf": "dm df", "Half-Elf": "hem hef"})
_AFTER_A_RACE = _LETTERS | {"p": CLERIC, "w": MAGIC_USER, "r": FIGHTER, "b": THIEF}
_RACES = _by_word({
    "Half-Elf": "halfelf halfelven", "Half-Orc": "halforc", "Human": "human", "Dwarf": "dwarf dwarven dwarvish",
    "Elf": "elf elven elvish", "Halfling": "halfling hobbit",
})  # fmt: skip
_RACE_LETTERS = {"e": "Elf", "d": "Dwarf", "dw": "Dwarf", "h": "Halfling"}
RACE_CLASSES = {"Elf": (FIGHTER, MAGIC_USER), "Dwarf": (FIGHTER,), "Halfling": (FIGHTER,)}
_LEVEL = ("level", "lvl", "lv", "l", "lev")
_BETWEEN = ALIGNMENTS - {"l", "c"} | {",", "/", "-", ":", "|", "male", "female", "(", "of", "the"}


@dataclass
class Calling:
    end: int
    classes: tuple[str, ...] = ()
    level: int | None = None
    race: str = ""
    stands_in: str = ""  # a class of another game, as typed
    start: int = 0
    code: bool = False  # `F2`, which among a monster's figures is its saving throw


def calling_at(tokens: Tokens, start: int, taken: Callable[[int], bool] = lambda _: False) -> Calling | None:
    """The class, level and race that stand together here. `taken` knows a number that is something else."""
    found, at = Calling(start), start
    while at < start + 24 and (part := _part(tokens, at, taken, found)):
        again = (part.classes and found.classes) or (part.race and found.race)
        joining = tokens[at - 1].among("/ - &") or (tokens[at - 1].plain == "," and tokens[at].glued)
        combined = joining and bool(part.classes and found.classes)
        repeated = tokens[at - 1].plain == "(" and part.classes == found.classes
        if at > start and not combined and not repeated and (again or None not in (part.level, found.level)):
            break
        levels = [level for level in (part.level, found.level) if level is not None]
        found = Calling(
            part.end + (at > start and tokens[at - 1].plain == "(" and tokens[part.end].plain == ")"),
            tuple(dict.fromkeys(found.classes + part.classes)),
            max(levels, default=None),
            part.race or found.race,
            part.stands_in or found.stands_in,
            start,
            part.code and (at == start or found.code),
        )
        at = found.end
        while at < found.end + 3 and tokens[at].plain in _BETWEEN and not tokens[at].breaks:
            at += 1
        if tokens[at].breaks and (found.level is not None and found.classes):
            break
    return found if found.end > start else None


def calling_of(tokens: Tokens) -> Calling | None:
    """Of tokens that hold nothing else."""
    found = calling_at([*tokens, *PADDING], 0)
    return found if found and found.end == len(tokens) else None


def _part(tokens: Tokens, at: int, taken: Callable[[int], bool], before: Calling) -> Calling | None:
    token, following = tokens[at], tokens[at + 1]
    word, end = token.singular, at + 1
    unit = end + (following.plain == "-")
    numeral = token.kind == "NUMBER" and (word == "0" or unit > end) and word.isdecimal()
    if (token.kind == "ORDINAL" or word in ORDINALS or word == "zero" or numeral) and tokens[
        unit
    ].plain in _LEVEL[:3]:
        level = ORDINALS.index(word) if word in ORDINALS else int(word.rstrip("stndrhzeo") or 0)
        return Calling(unit + 1, level=level)
    if (
        token.kind == "DICE"
        and word in ("d1", "d2", "d3", "d5", "d7", "d9")
        and following.plain not in ("+", "-")
    ):
        return (
            Calling(end, level=int(word[1]), race="Dwarf", code=True) if not _is_damage(tokens, at) else None
        )
    if token.kind != "WORD":
        return None
    if word in ("half", "fighting", "normal"):
        word, end = word + tokens[unit].singular, unit + 1
    third = tokens[at + 2].plain
    if (
        token.raw in _RACE_AND_SEX
        and following.plain in _AFTER_A_RACE
        and third.isdecimal()
        and len(third) < 3
    ):
        return Calling(at + 3, (_AFTER_A_RACE[following.plain],), int(third), _RACE_AND_SEX[token.raw])
    if word in ("nm", "nh"):
        return Calling(end, (FIGHTER,), 0, code=True)
    number = end + (tokens[end].plain in ("-", ":", ".") and not tokens[end + 1].breaks)
    digits = tokens[number].plain
    has_level = digits.isdecimal() and (tokens[end].plain != "-" or tokens[end].glued == tokens[number].glued)
    has_level = has_level and len(digits) < 4 and not tokens[number].breaks and not taken(number)
    has_level = has_level and word == token.plain and not _is_figure(tokens, number)
    if word in _LEVEL:
        return Calling(number + 1, level=int(digits)) if has_level else None
    part = Calling(number + 1, level=int(digits)) if has_level else Calling(end)
    while (
        has_level
        and tokens[part.end].plain == "/"
        and tokens[part.end + 1].plain.isdecimal()
        and part.end < at + 8
    ):
        part.level, part.end = max(part.level or 0, int(tokens[part.end + 1].plain)), part.end + 2
    in_combination = "/" in (tokens[at - 1].plain, following.plain)
    alone = tokens[at - 1].plain in (",", ";", "(", "") and tokens[number + 1].plain in (",", ";", ")", "")
    alone = (alone and not tokens[at - 3].among("s d c i w")) or tokens[at - 1].among("save saves sv")
    if word in _RACES:
        part.race = _RACES[word]
        return part if part.race in RACE_CLASSES else Calling(end, race=part.race)
    if word in _LETTERS or word in _RACE_LETTERS:
        if not (has_level and (tokens[number].glued or alone)) and not (in_combination and word in _LETTERS):
            return None
        part.classes = (_LETTERS[word],) if word in _LETTERS else ()
        part.race, part.code = _RACE_LETTERS.get(word, ""), True
        return part
    beside_level = (
        before.level is not None
        or following.plain in _LEVEL
        or (has_level and (tokens[number].glued or bool(before.race)))
    )
    if name := _CLASSES.get(word) or _KINDRED.get(word) or (beside_level and _DOUBTFUL.get(word)):
        part.classes, part.stands_in = (
            (name,),
            "" if word in _CLASSES or word in ("wiz", "mag") else token.plain,
        )
        return part
    return None


def _is_damage(tokens: Tokens, at: int) -> bool:
    """Of a die such as `d3`, which may also be a 3rd-level dwarf."""
    return tokens[at - 1].among("( &") or tokens[at - 1].singular in GEAR


def _is_figure(tokens: Tokens, number: int) -> bool:
    """`3+1`, `20%` and `30'` are no levels."""
    after = tokens[number + 1]
    return after.glued and (
        after.plain in "%'\"×" or (after.plain in "+-" and tokens[number + 2].kind == "NUMBER")
    )
