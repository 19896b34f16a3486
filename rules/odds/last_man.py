"""Last Man Standing: each die survives each round by itself, so the two sides thin out independently.

Only a rerolled tie links them. Those few fights are taken out of the independent ones and followed in a
small table of both sides' dice.
"""

import numpy as np

from rules.odds.blows import SUCCESS_CHANCE
from rules.odds.budget import Budget
from rules.odds.result import Curve
from rules.odds.spread import binomials

_TIES_UP_TO = 62  # more dice than this all fail together less than once in 10^11 rounds
_ALL_OVER = 1e-13


def thin_out(
    dice: tuple[int, int], defending: tuple[int, int], reroll: bool, budget: Budget
) -> tuple[Curve, float, float]:
    """The chances of having won and lost by every round; the chance of a draw; and the mean rounds."""
    budget.reserve(10_000 if reroll else 200)
    ties = _Ties(dice) if reroll else None
    surviving, alive = [1.0, 1.0], [1.0, 1.0]
    curve = [(0, 0.0, 0.0)]
    draw, rounds, going = 0.0, 0.0, 1.0
    while going > _ALL_OVER:
        at, win, lose = curve[-1]
        rounds += going
        keeps = [1.0 if at < foes else SUCCESS_CHANCE for foes in reversed(defending)]
        if ties:
            won, lost = ties.play(surviving, keeps)
            win, lose = win + won, lose + lost
        surviving = [chance * keep for chance, keep in zip(surviving, keeps, strict=True)]
        left = [1 - (1 - chance) ** n for chance, n in zip(surviving, dice, strict=True)]
        we_fail, they_fail = alive[0] - left[0], alive[1] - left[1]
        curve.append((at + 1, win + left[0] * they_fail, lose + left[1] * we_fail))
        draw += 0 if ties else we_fail * they_fail
        alive, going = left, left[0] * left[1] + (ties.going if ties else 0)
    return tuple(curve), draw, rounds


class _Ties:
    """The fights that go on only because a tie was rolled again."""

    def __init__(self, dice: tuple[int, int]) -> None:
        self._dice = dice
        self._counts = [np.arange(min(n, _TIES_UP_TO) + 1) for n in dice]
        self._thinning = [binomials(counts, counts, SUCCESS_CHANCE) for counts in self._counts]
        self._table = np.zeros([len(counts) for counts in self._counts])
        self.going = 0.0

    def play(self, surviving: list[float], keeps: list[float]) -> tuple[float, float]:
        """One round, from each die's chance of having lasted until it. Gives the wins and losses."""
        held, steps = [], []
        for n, counts, chance, keep, thinning in zip(
            self._dice, self._counts, surviving, keeps, self._thinning, strict=True
        ):
            held.append(binomials(np.array([n]), counts, chance)[0])
            # A side that had dice and has none is out. One that never had any still stands for a round.
            held[-1][0] = float(n == 0 and not self.going)
            steps.append(np.eye(len(counts)) if keep == 1 else thinning)
        tied = (np.outer(*held) + self._table) * np.outer(steps[0][:, 0], steps[1][:, 0])
        after = steps[0].T @ self._table @ steps[1]
        won, lost = float(after[1:, 0].sum()), float(after[0, 1:].sum())
        after[0, :] = after[:, 0] = 0
        self._table = after + tied
        self.going = float(self._table.sum())
        return won, lost
