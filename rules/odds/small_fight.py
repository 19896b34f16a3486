"""The chance of winning a small fight of summed dice, which is what most cards show, in few calls to NumPy.

It is the race of race.py. Here each blow carries its own chance of being the next, so nothing is normalised.
The table for one round's gHP has the chance for any less, so a fight's later rounds only look theirs up.
"""

from functools import lru_cache

import numpy as np

from rules.dice.pool import Pool
from rules.odds.blows import lead_of
from rules.odds.spread import ORDERS, Floats, Spread, diagonals

UNITS = 64  # of gHP; any more, and BLAS would call up its threads

_LEFT = np.arange(1, UNITS + 1)
_HURT = (_LEFT[:, None] < _LEFT).astype(float)  # to the row's units left, from the column's
_SHAKEN = (2 * _LEFT[:, None] <= _LEFT).astype(float)


@lru_cache(maxsize=32)
def _latest(ours: Pool, theirs: Pool, holds: tuple[float, float]) -> list[Floats | None]:
    return [None]


forget = _latest.cache_clear


def chance(ours: Pool, theirs: Pool, units: tuple[int, int], holds: tuple[float, float]) -> float | None:
    """`holds` is each side's chance of standing a shock. None if one side never wins a round."""
    latest, (we_have, they_have) = _latest(ours, theirs, holds), units
    wins = latest[0]
    if wins is None or wins.shape[0] < they_have or wins.shape[1] < we_have:
        wins = latest[0] = _wins(lead_of(ours, theirs), units, holds)
    return None if wins is None else wins.item(they_have - 1, we_have - 1)


def _wins(lead: Spread, units: tuple[int, int], holds: tuple[float, float]) -> Floats | None:
    """By their units left and ours. `lead` is our roll less theirs, in units of gHP."""
    lowest, chances = lead
    level = 2 * UNITS - lowest
    if not 0 < -lowest < len(chances) - 1:
        return None
    run = np.zeros(len(chances) + 4 * UNITS)
    np.divide(chances, 1 - chances[-lowest], run[2 * UNITS : -2 * UNITS])
    us = _standing(diagonals(run, (units[0], units[0]), level, 1, -1), holds[0])
    them = _standing(diagonals(run, (units[1], units[1]), level, -1, 1), holds[1])
    falls = np.add.reduce(run[level + 1 :]) * them
    falls[:-1] -= them[1:]
    wins: Floats = falls.T.dot(ORDERS[: units[1], : units[0]]).dot(us)
    return wins


def _standing(leads: Floats, holds: float) -> Floats:
    """By n and by units left: the chance that n blows in a row land on this side and leave it in the fight."""
    units = len(leads)
    leap = leads * _HURT[:units, :units]
    if holds < 1:
        leap -= (1 - holds) * _SHAKEN[:units, :units] * leap
    states = np.ones((units, units))
    known = stride = 1
    while (upto := known + stride) < units:
        states[known - stride : known].dot(leap, states[known:upto])
        known = upto
        if 4 * stride < units:
            leap, stride = leap.dot(leap), 2 * stride
    states[known - stride : units - stride].dot(leap, states[known:])
    return states
