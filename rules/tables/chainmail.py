"""Chainmail's mass melee table (Gygax and Perren)."""

from typing import NamedTuple

TROOPS = ("LF", "HF", "AF", "LH", "MH", "HH")  # light, heavy and armoured foot; light, medium and heavy horse


class Melee(NamedTuple):
    """So many dice for so many men, each a kill on this face or higher."""

    dice: int
    men: int
    kills_on: int


# A row for each attacker, and in it the defenders in the order of TROOPS.
_ROWS = {
    "LF": ((1, 1, 6), (1, 2, 6), (1, 3, 6), (1, 2, 6), (1, 3, 6), (1, 4, 6)),
    "HF": ((1, 1, 5), (1, 1, 6), (1, 2, 6), (1, 2, 6), (1, 3, 6), (1, 4, 6)),
    "AF": ((1, 1, 4), (1, 1, 5), (1, 1, 6), (1, 1, 6), (1, 2, 6), (1, 3, 6)),
    "LH": ((2, 1, 5), (2, 1, 6), (1, 1, 6), (1, 1, 6), (1, 2, 6), (1, 3, 6)),
    "MH": ((2, 1, 4), (2, 1, 5), (2, 1, 6), (1, 1, 5), (1, 1, 6), (1, 2, 6)),
    "HH": ((4, 1, 5), (3, 1, 5), (2, 1, 5), (2, 1, 5), (1, 1, 5), (1, 1, 6)),
}
MELEE = {
    (attacker, defender): Melee(*cell)
    for attacker, row in _ROWS.items()
    for defender, cell in zip(TROOPS, row, strict=True)
}
