"""The other half of a fight: the order in which the two groups' blows land, and who runs out first."""

import math
from collections.abc import Iterator

import numpy as np

from rules.odds.budget import Budget
from rules.odds.endurance import GHP, OUT, OUT_UNHURT, ROUTED, STANDS, STANDS_UNHURT, Ordeal, endure
from rules.odds.result import Curve, Odds, curve_rounds, probability
from rules.odds.spread import DEVIATIONS, Floats, diagonals, log_factorial

# Small enough that a tile's arrays stay in the cache, and that BLAS keeps to one thread.
_ROWS, _COLUMNS = 64, 512
_NEVER = 1e-300
_LEAST_LOG = -300  # keeps clear of subnormal floats, which are slow
_CHARTED = 0.995


class Race:
    """`defending` is the number of rounds for which each can only defend: the opening."""

    def __init__(self, side: Ordeal, versus: Ordeal, defending: tuple[int, int], budget: Budget) -> None:
        ours, theirs = versus.blows.chance, side.blows.chance
        self.pace = min(1.0, ours + theirs)
        self.ahead, self.behind = ours / (ours + theirs), theirs / (ours + theirs)
        self.players = side.players or versus.players
        self.safe = versus.safe_blows - max(defending), side.safe_blows - max(defending)
        plan = self._tiles(versus.most_blows, side.most_blows)
        budget.reserve(100 + sum([60 + len(dealt) * len(taken) / 60 for dealt, taken in plan]))
        self.us, self.them = endure(side), endure(versus)

        # By round and striker: row i of their table × row j of ours × the chance of that blow.
        self.opening = np.zeros((max(defending) + 1, 2, 6, 6))
        for at in range(min(defending), max(defending)):
            both = np.outer(self.them[:, 0], self.us[:, 0])
            if at >= defending[0]:
                self.opening[at + 1, 0], self.them = ours * both, _perhaps_struck(self.them, ours)
            else:
                self.opening[at + 1, 1], self.us = theirs * both, _perhaps_struck(self.us, theirs)

    def chance(self) -> float:
        win = sum(self.opening[:, 0, OUT, STANDS].tolist())
        for _, reached, them, us in self._meetings():
            win += self.ahead * them[OUT].dot(reached).dot(us[STANDS])
        return probability(win)

    def odds(self) -> Odds:
        both = np.zeros((6, 6))
        endings = np.zeros((2, self.them.shape[1] + self.us.shape[1]))  # by the blows after the opening
        for first, reached, them, us in self._meetings():
            both += them @ reached @ us.T
            blows = np.add.outer(*map(np.arange, reached.shape)).ravel()
            for ending, theirs, ours in (
                (endings[0], them[OUT] * self.ahead, us[STANDS]),
                (endings[1], them[STANDS] * self.behind, us[OUT]),
            ):
                ways = np.bincount(blows, (reached * theirs[:, None] * ours).ravel())
                ending[first + 1 : first + 1 + len(ways)] += ways
        won, lost = self.opening.sum(axis=0) + np.multiply.outer((self.ahead, self.behind), both)
        early = np.array([self.opening[:, 0, OUT, STANDS], self.opening[:, 1, STANDS, OUT]])
        head = len(self.opening) - 1
        rounds = (early * np.arange(head + 1)).sum()
        rounds += (endings * (head + np.arange(endings.shape[1]) / self.pace)).sum()
        win = float(won[OUT, STANDS])
        unhurt = float(won[OUT_UNHURT, STANDS_UNHURT] + lost[STANDS_UNHURT, OUT_UNHURT])
        return Odds(
            win=probability(win),
            lose=probability(lost[STANDS, OUT]),
            rout=probability(won[ROUTED, STANDS]),
            routed=probability(lost[STANDS, ROUTED]),
            rounds=float(rounds),
            ghp_left=float(won[OUT, GHP]) / win if win else 0.0,
            casualty=probability(round(1 - unhurt, 10)) if self.players else None,
            curve=_curve(early, endings, self.pace),
        )

    def _meetings(self) -> Iterator[tuple[int, Floats, Floats, Floats]]:
        """Tile by tile: its fewest blows, the chance that the blows so far are n dealt and m taken, and
        the two tables' columns for those."""
        for dealt, taken in self._tiles(self.them.shape[1], self.us.shape[1]):
            n, m = np.arange(dealt.start, dealt.stop), np.arange(taken.start, taken.stop)
            first = dealt.start + taken.start
            orders = log_factorial(np.arange(first, dealt.stop + taken.stop))
            logs = diagonals(orders, (len(n), len(m)), 0, 1) + (
                m * math.log(self.behind or _NEVER) - log_factorial(m)
            )
            logs += (n * math.log(self.ahead or _NEVER) - log_factorial(n))[:, None]
            reached = np.exp(np.maximum(logs, _LEAST_LOG, out=logs), out=logs)
            yield first, reached, self.them[:, dealt.start : dealt.stop], self.us[:, taken.start : taken.stop]

    def _tiles(self, dealt: int, taken: int) -> Iterator[tuple[range, range]]:
        """The blows dealt and taken at which the fight may end: near the likely line, past the safe ones."""
        if dealt <= _ROWS and taken <= _COLUMNS:
            yield range(dealt), range(taken)
            return
        safe_dealt, safe_taken = self.safe
        ahead = max(self.ahead, 1e-100)
        ratio = self.behind / ahead
        for first in range(0, dealt, _ROWS):
            rows = range(first, min(dealt, first + _ROWS))
            reach = DEVIATIONS * math.sqrt(rows.stop * self.behind) / ahead + 30 * (1 + ratio)
            if first * ratio - reach >= taken:
                return
            start = int(max(0, first * ratio - reach, 0 if rows.stop > safe_dealt else safe_taken))
            stop = int(min(taken, rows.stop * ratio + reach))
            for column in range(start, stop, _COLUMNS):
                yield rows, range(column, min(stop, column + _COLUMNS))


def _perhaps_struck(table: Floats, chance: float) -> Floats:
    after = table * (1 - chance)
    after[:, :-1] += table[:, 1:] * chance
    return after


def _curve(opening: Floats, endings: Floats, pace: float) -> Curve:
    """Stand-offs come between the blows, so the blows landed by a given round are binomial."""
    head = opening.shape[1] - 1
    early = opening.cumsum(axis=1)
    by_blows = endings.cumsum(axis=1)
    enough = int(((by_blows + early[:, -1:]).sum(axis=0) < _CHARTED).sum())
    rounds = curve_rounds(head + math.ceil((enough + 2 * math.sqrt(enough * (1 - pace))) / pace))
    at = np.array(rounds)
    fought = np.maximum(at - head, 0)[:, None]
    pace = min(pace, 1 - 1e-12)
    reach = int(5 * math.sqrt(rounds[-1] * pace * (1 - pace))) + 4
    landed = np.maximum((fought * pace).astype(np.int64) - reach, 0) + np.arange(2 * reach)
    steps = np.log(np.maximum(fought - landed + 1, 1e-30) / np.maximum(landed, 1) * (pace / (1 - pace)))
    logs = steps.cumsum(axis=1)
    chances = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), _LEAST_LOG))
    later = (by_blows.take(landed, axis=1, mode="clip") * chances).sum(axis=2) / chances.sum(axis=1)
    won, lost = np.minimum(early.take(at, axis=1, mode="clip") + later, 1.0).tolist()
    return tuple(zip(rounds, won, lost, strict=True))
