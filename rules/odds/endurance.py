"""Half of a fight: how one group stands after each number of blows, whatever it deals in return.

Hit points are counted in the blows' unit, rounded up, which changes neither defeat nor the half-gHP trigger.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rules.groups import Group
from rules.house import STAKES, Rules
from rules.odds.blows import Blows
from rules.odds.budget import Budget, OutOfReach
from rules.odds.shocks import UNSHAKEN, Shocks, shocks_of
from rules.odds.spread import (
    DEVIATIONS,
    NEGLIGIBLE,
    ZERO,
    Floats,
    Spread,
    convolve,
    convolving_work,
    diagonals,
)

# The rows of an endurance table, whose columns are the blows taken so far. The last three are chances of
# going out at the next blow, and the two UNHURT rows leave out the fights in which a character has fallen.
STANDS, GHP, STANDS_UNHURT, OUT, ROUTED, OUT_UNHURT = range(6)

_BY_MATRIX = 160  # units of gHP
_BY_SQUARING = 64  # any more, and BLAS would call up its threads
_FEW_BLOWS = 64
_MOST_BLOWS = 200_000
_SMALL_TRIANGLE = 400
_ALL_OUT = 1e-14
_HELD, _LEFT, _SLAIN, _SHAKEN = range(4)
_SHOCKING = np.arange(1, _BY_MATRIX + 1)[:, None] >= 2 * np.arange(1, _BY_MATRIX + 1)


class Ordeal(NamedTuple):
    """All that a group's endurance depends on."""

    blows: Blows
    ghp: int
    shocks: Shocks
    players: bool
    deadly: bool

    @property
    def units(self) -> int:
        return -(-self.ghp // self.blows.unit)

    def blows_to_deal(self, damage: int, deviations: float) -> int:
        """The n at which n × mean + deviations × √n × deviation comes to the damage."""
        mean, reach = self.blows.mean, deviations * self.blows.deviation
        return int(((math.sqrt(reach**2 + 4 * mean * max(0, damage)) - reach) / (2 * mean)) ** 2)

    @property
    def most_blows(self) -> int:
        if not self.blows.chance:
            return 1
        surely = self.units // self.blows.damage.lowest
        return 1 + (
            surely if surely < _FEW_BLOWS else min(surely, self.blows_to_deal(self.units, -DEVIATIONS))
        )

    @property
    def safe_blows(self) -> int:
        safe = self.units - 2 * self.blows.damage.highest
        if safe <= 0 or not self.blows.chance:
            return 0
        return self.blows_to_deal(safe, DEVIATIONS)


def ordeal(group: Group, blows: Blows, rules: Rules, budget: Budget) -> Ordeal:
    """Reserves the work that `endure` will take."""
    units = -(-group.ghp // blows.unit)
    most_shocks = min(units, 2 * blows.damage.highest).bit_length() - 1 if blows.chance else 0
    shocks = shocks_of(group, rules, most_shocks, budget)
    it = Ordeal(blows, group.ghp, shocks, group.players, group.players and STAKES.of(rules) == "deadly")
    most, tracks, kernel = it.most_blows, len(shocks.holding), len(blows.damage.chances)
    if most > _MOST_BLOWS:
        raise OutOfReach
    if units <= _BY_MATRIX or not blows.chance:
        budget.reserve(100 + (most - 1) * (6 + tracks * units**2 / 4000))
    else:
        width = min(units, 2 * DEVIATIONS * blows.deviation * math.sqrt(most) + kernel)
        shaking = 0 if shocks == UNSHAKEN else 15 + min(kernel, units / 2) / 5
        each = 15 + tracks * (convolving_work(width, kernel) + width / 100 + shaking) / 2
        budget.reserve(200 + most / 10 + (most - it.safe_blows) * each)
    return it


def endure(it: Ordeal) -> Floats:
    return _remembered(it) if it.units <= _BY_MATRIX and it.blows.small else _endure(it)


def _endure(it: Ordeal) -> Floats:
    if not it.blows.chance:
        return np.array([[1.0], [it.ghp], [1.0], [0.0], [0.0], [0.0]])
    skipped, gauges = (0, _by_matrix(it)) if it.units <= _BY_MATRIX else _by_convolution(it)
    table = _weights(it.shocks, it.players, it.deadly) @ gauges.reshape(len(gauges), -1).T
    if skipped:
        untroubled = np.zeros((6, skipped))
        untroubled[[STANDS, STANDS_UNHURT]] = 1
        untroubled[GHP] = it.ghp - np.arange(skipped) * it.blows.mean * it.blows.unit
        table = np.hstack((untroubled, table))
    table.flags.writeable = False
    return table


_remembered = lru_cache(maxsize=256)(_endure)


def forget() -> None:
    _remembered.cache_clear()
    _weights.cache_clear()


@lru_cache(maxsize=64)
def _weights(shocks: Shocks, players: bool, deadly: bool) -> Floats:
    """Turns each track's gauges into the rows of the table."""
    holding, unhurt = np.array(shocks.holding), np.array(shocks.unhurt)
    breaking = holding - holding @ shocks.step
    weights = np.zeros((6, len(holding), 4))
    weights[STANDS, :, _HELD] = weights[GHP, :, _LEFT] = weights[OUT, :, _SLAIN] = holding
    weights[STANDS_UNHURT, :, _HELD] = unhurt
    weights[OUT, :, _SHAKEN] = breaking
    if not players:
        weights[ROUTED, :, _SHAKEN], weights[OUT_UNHURT] = breaking, weights[OUT]
    elif not deadly:
        weights[OUT_UNHURT, :, _SLAIN] = unhurt
    return weights.reshape(6, -1)


def _gauges(it: Ordeal, most: int) -> Floats:
    """From 1 unit left upwards: 1, the gHP, and the chances that the next blow slays and that it shakes."""
    (lowest, chances), unit = it.blows.damage, it.blows.unit
    at_least = np.zeros(max(most, lowest + len(chances)) + 1)
    at_least[:lowest] = 1
    np.add.accumulate(chances[::-1], out=at_least[lowest + len(chances) - 1 : lowest - 1 : -1])
    gauges = np.ones((4, most))
    least = it.ghp - (it.units - 1) * unit
    gauges[_LEFT] = np.arange(least, least + most * unit, unit)
    gauges[_SLAIN] = slain = at_least[1 : most + 1]
    gauges[_SHAKEN] = at_least[1 : most // 2 + 2].repeat(2)[:most] - slain
    return gauges.T


def _by_matrix(it: Ordeal) -> Floats:
    """The gauges by blow and track, for few enough hit points that a blow is one small matrix."""
    units, (lowest, chances), shocks = it.units, it.blows.damage, it.shocks
    run = np.zeros(2 * units + 1)
    survivable = chances[: max(0, units - lowest)]
    run[units + lowest : units + lowest + len(survivable)] = survivable
    blow = diagonals(run, (units, units), units, 1, -1)  # from the row's units left to the column's
    shocking = _SHOCKING[:units, :units]
    most = it.most_blows
    states = np.zeros((len(shocks.holding), most, units))
    if not shocks.fade:
        shock, step = blow * shocking, shocks.step
        calm = blow - shock
        states[0, 0, -1] = 1
        for taken in range(1, most):
            states[:, taken] = states[:, taken - 1] @ calm + step @ (states[:, taken - 1] @ shock)
        return (states @ _gauges(it, units)).swapaxes(0, 1)
    for track, fade in zip(states, shocks.fade, strict=True):
        track[0, -1] = 1
        leap = blow.copy() if fade == 1 else np.where(shocking, blow * fade, blow)
        known = stride = 1
        while known < most:
            more = min(stride, most - known)
            track[known - stride : known - stride + more].dot(leap, track[known : known + more])
            known += more
            if units <= _BY_SQUARING and 3 * stride < most:
                leap, stride = leap.dot(leap), 2 * stride
    return (states @ _gauges(it, units)).swapaxes(0, 1)


def _safe_start(it: Ordeal) -> tuple[int, Spread]:
    """The blows that can neither slay nor shake are dealt all at once, by doubling."""
    safe = it.units - 2 * it.blows.damage.highest
    doubles = [it.blows.damage]
    while doubles[-1].highest < safe:
        doubles.append(doubles[-1].plus(doubles[-1]))
    skipped, taken = 0, ZERO
    for power in reversed(range(len(doubles) - 1)):
        if (more := taken.plus(doubles[power])).highest < safe:
            skipped, taken = skipped + (1 << power), more
    return skipped, Spread(taken.lowest, taken.chances / taken.chances.sum())


def _by_convolution(it: Ordeal) -> tuple[int, Floats]:
    """As `_by_matrix`, after some blows skipped, following only the likely numbers of units left."""
    damage, change = it.blows.damage, it.shocks.step - np.eye(len(it.shocks.holding))
    skipped, taken = _safe_start(it)
    lowest, tracks = it.units - taken.highest, np.outer(it.shocks.start, taken.chances[::-1])
    gauges = _gauges(it, it.units - taken.lowest)
    backwards = damage.chances[::-1].copy()
    history = []
    while True:
        history.append(tracks @ gauges[lowest - 1 : lowest - 1 + tracks.shape[1]])
        after = np.array([convolve(track, backwards) for track in tracks])
        floor = lowest - damage.highest
        if it.shocks != UNSHAKEN and floor <= damage.highest:
            shaken = _shaken(tracks, lowest, after, damage)
            after[:, : shaken.shape[1]] += change @ shaken
        alive = after[:, max(0, 1 - floor) :]
        likely = alive.sum(axis=0)
        worth = (likely > NEGLIGIBLE * after.max()).nonzero()[0]
        if not len(worth) or likely.sum() < _ALL_OUT:
            return skipped, np.array(history)
        lowest, tracks = max(1, floor) + int(worth[0]), alive[:, worth[0] : worth[-1] + 1]


def _shaken(tracks: Floats, lowest: int, after: Floats, damage: Spread) -> Floats:
    """The first columns of `after`, counting only the blows that took at least as much as they left."""
    floor = lowest - damage.highest
    shaken = after[:, : damage.highest - floor + 1].copy()
    # Every blow is a shock to those left with no more than the least damage. Above that, only some are.
    start = max(damage.lowest, floor)
    shaken[:, start - floor :] = 0
    rows = min(damage.highest, (lowest + tracks.shape[1] - 1) // 2, floor + after.shape[1] - 1) - start + 1
    if rows > 0:
        chances = damage.chances[start - damage.lowest :]
        gap = lowest - 2 * start
        for track, into in zip(tracks, shaken, strict=True):
            before = np.zeros(3 * len(chances))
            part = track[max(0, -gap) :][: max(0, len(before) - max(0, gap))]
            before[max(0, gap) :][: len(part)] = part
            into[start - floor :][:rows] = _triangle(chances, before, rows)
    return shaken


def _triangle(chances: Floats, before: Floats, rows: int) -> Floats:
    """For each i below `rows`, the sum over j ≥ i of chances[j] × before[i + j].

    Halving it leaves a rectangle, which is a plain convolution, and two smaller triangles.
    """
    size = len(chances)
    if size <= _SMALL_TRIANGLE:
        padded = np.zeros(2 * size)
        padded[:size] = chances
        sums: Floats = np.vecdot(diagonals(padded, (rows, size), 0, 1), diagonals(before, (rows, size), 0, 2))
        return sums
    half = size // 2
    upper = min(rows, half)
    rectangle = convolve(before[half : size + upper - 1], chances[: half - 1 : -1])[size - half - 1 :][:upper]
    sums = _triangle(chances[:half], before, upper) + rectangle
    if rows <= half:
        return sums
    return np.concatenate((sums, _triangle(chances[half:], before[2 * half :], rows - half)))
