"""Half of a fight: how one group stands after each number of blows, whatever it deals in return.

Hit points are counted in the blows' unit, rounded up, which changes neither defeat nor the half-gHP trigger.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rules.groups import Group
from rules.house import STAKES, Rules
from rules.odds.blows import Blows
from rules.odds.budget import Budget, OutOfReach
from rules.odds.shocks import UNSHAKEN, Shocks, shocks_of
from rules.odds.spread import DEVIATIONS, NEGLIGIBLE, ZERO, Floats, Spread, convolve, convolving_work

# The rows of an endurance table, whose columns are the blows taken so far. The last three are chances of
# going out at the next blow, and the two UNHURT rows leave out the fights in which a character has fallen.
STANDS, GHP, STANDS_UNHURT, OUT, ROUTED, OUT_UNHURT = range(6)

_BY_MATRIX = 128  # units of gHP
_MOST_BLOWS = 200_000
_SMALL_TRIANGLE = 256
_ALL_OUT = 1e-14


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
        return 1 + min(self.units // self.blows.damage.lowest, self.blows_to_deal(self.units, -DEVIATIONS))

    @property
    def safe_blows(self) -> int:
        return self.blows_to_deal(self.units - 2 * self.blows.damage.highest, DEVIATIONS)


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
        shaking = 0 if shocks == UNSHAKEN else 25 + min(kernel, units / 2) / 3
        each = 35 + tracks * (convolving_work(width, kernel) + width / 100 + shaking)
        budget.reserve(200 + most / 10 + (most - it.safe_blows) * each)
    return it


def endure(it: Ordeal) -> Floats:
    return _remembered(it) if it.units <= _BY_MATRIX and it.blows.small else _endure(it)


def _endure(it: Ordeal) -> Floats:
    if not it.blows.chance:
        return np.array([[1.0], [it.ghp], [1.0], [0.0], [0.0], [0.0]])
    skipped, gauges = (0, _by_matrix(it)) if it.units <= _BY_MATRIX else _by_convolution(it)
    held, units_left, slain, shaken = gauges.transpose(2, 0, 1)
    holding, unhurt = np.array(it.shocks.holding), np.array(it.shocks.unhurt)
    unit = it.blows.unit
    broken = shaken @ (holding - holding @ it.shocks.step)
    table = np.zeros((6, skipped + len(held)))
    if skipped:
        table[(STANDS, STANDS_UNHURT), :skipped] = 1
        table[GHP, :skipped] = it.ghp - np.arange(skipped) * it.blows.mean * unit
    stepped = table[:, skipped:]
    stepped[STANDS] = held @ holding
    stepped[GHP] = (units_left * unit - held * (it.units * unit - it.ghp)) @ holding
    stepped[STANDS_UNHURT] = held @ unhurt
    stepped[OUT] = slain @ holding + broken
    if not it.players:
        stepped[ROUTED], stepped[OUT_UNHURT] = broken, stepped[OUT]
    elif not it.deadly:
        stepped[OUT_UNHURT] = slain @ unhurt
    table.flags.writeable = False
    return table


_remembered = lru_cache(maxsize=256)(_endure)
forget = _remembered.cache_clear


def _gauges(damage: Spread, lowest: int, highest: int) -> Floats:
    """For each number of units left: 1, that number, and the chances that a blow slays and that it shakes."""
    left = np.arange(lowest, highest + 1)
    at_least = np.zeros(len(damage.chances) + 1)
    at_least[-2::-1] = damage.chances[::-1].cumsum()
    gauges = np.ones((len(left), 4))
    gauges[:, 1] = left
    gauges[:, 2] = at_least.take(left - damage.lowest, mode="clip")
    gauges[:, 3] = at_least.take((left + 1) // 2 - damage.lowest, mode="clip") - gauges[:, 2]
    return gauges


def _by_matrix(it: Ordeal) -> Floats:
    """The gauges by blow and track, for few enough hit points that a blow is one small matrix."""
    units, damage, shocks = it.units, it.blows.damage, it.shocks
    left = np.arange(1, units + 1)
    dealt = left[:, None] - left
    blow = np.concatenate(([0.0], damage.chances, [0.0])).take(dealt + (1 - damage.lowest), mode="clip")
    shock = blow * (dealt >= left)
    calm = blow - shock
    states = np.zeros((units // damage.lowest + 1, len(shocks.holding), units))
    states[0, :, -1] = shocks.start
    step = shocks.step
    faded = calm + step.diagonal()[:, None, None] * shock if shocks.fade else None
    taken = 1
    while taken < len(states) and (taken % 8 or states[taken - 1].sum() > _ALL_OUT):
        before = states[taken - 1]
        if faded is None:
            states[taken] = before @ calm + step @ (before @ shock)
        else:
            np.matmul(before[:, None], faded, out=states[taken, :, None])
        taken += 1
    return states[:taken] @ _gauges(damage, 1, units)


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
    damage, step = it.blows.damage, it.shocks.step
    skipped, taken = _safe_start(it)
    lowest, tracks = it.units - taken.highest, np.outer(it.shocks.start, taken.chances[::-1])
    gauges = _gauges(damage, 1, it.units - taken.lowest)
    backwards = damage.chances[::-1].copy()
    history = []
    while True:
        history.append(np.einsum("tu,ug->tg", tracks, gauges[lowest - 1 :][: tracks.shape[1]]))
        after = np.array([convolve(track, backwards) for track in tracks])
        floor = lowest - damage.highest
        if it.shocks != UNSHAKEN and floor <= damage.highest:
            shaken = _shaken(tracks, lowest, after, damage)
            after[:, : shaken.shape[1]] += np.einsum("st,tu->su", step, shaken) - shaken
        alive = after[:, max(0, 1 - floor) :]
        likely = alive.sum(axis=0)
        if likely.sum() < _ALL_OUT:
            return skipped, np.array(history)
        worth = np.flatnonzero(likely > NEGLIGIBLE * after.max())
        if not len(worth):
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
            before = np.zeros(2 * len(chances))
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
        padded = np.zeros((2, 3 * size))
        padded[0, :size], padded[1, : 2 * size] = chances, before[: 2 * size]
        windows = sliding_window_view(padded, size, axis=1)
        sums: Floats = np.einsum("ij,ij->i", windows[0, :rows], windows[1, : 2 * rows : 2])
        return sums
    half = size // 2
    upper = min(rows, half)
    rectangle = convolve(before[half : size + upper - 1], chances[: half - 1 : -1])[size - half - 1 :][:upper]
    sums = _triangle(chances[:half], before, upper) + rectangle
    if rows <= half:
        return sums
    return np.concatenate((sums, _triangle(chances[half:], before[2 * half :], rows - half)))
