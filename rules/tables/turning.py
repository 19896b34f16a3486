"""Clerics against undead (Basic Fantasy)."""

from typing import Literal

from rules.tables.classes import TOP_LEVEL

Needed = int | Literal["no", "turned", "damaged"]

_COLUMNS = ("skeleton", "zombie", "ghoul", "wight", "wraith", "mummy", "spectre", "vampire", "ghost")
_SPELLINGS = {"mummies": "mummy", "specter": "spectre"}

# Every column of the table is this run, begun two levels later than the column before.
_RUN: tuple[Needed, ...] = (
    20,
    19,
    18,
    17,
    15,
    13,
    11,
    9,
    7,
    5,
    3,
    2,
    "turned",
    "turned",
    "turned",
    "damaged",
)
_FIRST_LEVEL = (-4, -2, 0, 2, 4, 6, 8, 10, 12)


def needed_to_turn(level: int, kind: str, hit_dice: int) -> Needed:
    """The column goes by name first, and by Hit Dice for other undead."""
    words = [_SPELLINGS.get(word, word) for word in kind.casefold().replace(",", " ").split()]
    named = [at for at, name in enumerate(_COLUMNS) if name in words or name + "s" in words]
    column = named[0] if named else max(1, min(hit_dice, len(_COLUMNS))) - 1
    along = min(level, TOP_LEVEL) - _FIRST_LEVEL[column]
    return "no" if along < 0 or level < 1 else _RUN[min(along, len(_RUN) - 1)]
