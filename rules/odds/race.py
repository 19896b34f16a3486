"""The other half of a fight: the order in which the two groups' blows land, and who runs out first."""

import math
from collections.abc import Iterator

import numpy as np

from rules.odds.budget import Budget
from rules.odds.endurance import GHP, OUT, OUT_UNHURT, ROUTED, STANDS, STANDS_UNHURT, Ordeal, endure
from rules.odds.result import Curve, Odds, curve_rounds, probability
from rules.odds.spread import DEVIATIONS, Floats, log_factorial

# Small enough that a tile's arrays stay in the cache, and that BLAS keeps to one thread.
_ROWS, _COLUMNS = 64, 512
_NEVER = 1e-300
_CHARTED = 0.995


def race(side: Ordeal, versus: Ordeal, defending: tuple[int, int], budget: Budget, *, charted: bool) -> Odds:
    """`defending` is the number of rounds for which each can only defend."""
    ours, theirs = versus.blows.chance, side.blows.chance
    pace = min(1.0, ours + theirs)
    ahead = ours / (ours + theirs)
    plan = _tiles(versus.most_blows, side.most_blows, versus.safe_blows, side.safe_blows, ahead)
    budget.reserve(100 + sum([60 + len(dealt) * len(taken) / 60 for dealt, taken in plan]))
    us, them = endure(side), endure(versus)

    # won[i, j] sums row i of their table × row j of ours over every way for our blow to be the next.
    won, lost = np.zeros((2, 6, 6))
    opening = np.zeros((2, max(defending) + 1))
    for at in range(min(defending), max(defending)):
        both = np.outer(them[:, 0], us[:, 0])
        if at >= defending[0]:
            won += ours * both
            opening[0, at + 1], them = ours * both[OUT, STANDS], _perhaps_struck(them, ours)
        else:
            lost += theirs * both
            opening[1, at + 1], us = theirs * both[STANDS, OUT], _perhaps_struck(us, theirs)

    endings = np.zeros((2, them.shape[1] + us.shape[1]))  # by the number of blows after the opening
    safe_dealt, safe_taken = (int((table[OUT] > 0).argmax()) for table in (them, us))
    for dealt, taken in _tiles(them.shape[1], us.shape[1], safe_dealt, safe_taken, ahead):
        n, m = np.arange(dealt.start, dealt.stop), np.arange(taken.start, taken.stop)
        blows = np.arange(dealt.start + taken.start, dealt.stop + taken.stop - 1)
        places = (n - dealt.start)[:, None] + (m - taken.start)
        logs = log_factorial(blows)[places]
        logs += (n * math.log(ahead or _NEVER) - log_factorial(n))[:, None]
        logs += m * math.log(theirs / (ours + theirs) or _NEVER) - log_factorial(m)
        reached = np.exp(np.maximum(logs, -600, out=logs), out=logs)
        their, our = them[:, dealt.start : dealt.stop], us[:, taken.start : taken.stop]
        both = their @ reached @ our.T
        won += ahead * both
        lost += theirs / (ours + theirs) * both
        for ending, share, i, j in ((endings[0], ahead, OUT, STANDS), (endings[1], 1 - ahead, STANDS, OUT)):
            ways = reached * (share * their[i])[:, None] * our[j]
            ending[blows[0] + 1 : blows[-1] + 2] += np.bincount(places.ravel(), ways.ravel())

    win, ended = float(won[OUT, STANDS]), endings.sum(axis=0)
    rounds = (opening * np.arange(opening.shape[1])).sum()
    rounds += (ended * (max(defending) + np.arange(len(ended)) / pace)).sum()
    unhurt = won[OUT_UNHURT, STANDS_UNHURT] + lost[STANDS_UNHURT, OUT_UNHURT]
    return Odds(
        win=probability(win),
        lose=probability(lost[STANDS, OUT]),
        rout=probability(won[ROUTED, STANDS]),
        routed=probability(lost[STANDS, ROUTED]),
        rounds=float(rounds),
        ghp_left=float(won[OUT, GHP]) / win if win else 0.0,
        casualty=probability(round(1 - float(unhurt), 12)) if side.players or versus.players else None,
        curve=_curve(opening, endings, pace) if charted else (),
    )


def _perhaps_struck(table: Floats, chance: float) -> Floats:
    after = table * (1 - chance)
    after[:, :-1] += table[:, 1:] * chance
    return after


def _tiles(
    dealt: int, taken: int, safe_dealt: int, safe_taken: int, ahead: float
) -> Iterator[tuple[range, range]]:
    """The blows dealt and taken at which the fight may end: near the likely line, past the safe ones."""
    if dealt <= _ROWS and taken <= _COLUMNS:
        yield range(dealt), range(taken)
        return
    ahead = max(ahead, 1e-100)
    ratio = (1 - ahead) / ahead
    for first in range(0, dealt, _ROWS):
        rows = range(first, min(dealt, first + _ROWS))
        reach = DEVIATIONS * math.sqrt(rows.stop * (1 - ahead)) / ahead + 30 * (1 + ratio)
        start = max(first * ratio - reach, 0 if rows.stop > safe_dealt else safe_taken)
        if start >= taken:
            if first * ratio - reach >= taken:
                return
            continue
        stop = int(min(taken, rows.stop * ratio + reach))
        for column in range(int(start), stop, _COLUMNS):
            yield rows, range(column, min(stop, column + _COLUMNS))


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
    chances = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -600))
    later = (by_blows.take(landed, axis=1, mode="clip") * chances).sum(axis=2) / chances.sum(axis=1)
    won, lost = np.minimum(early.take(at, axis=1, mode="clip") + later, 1.0).tolist()
    return tuple(zip(rounds, won, lost, strict=True))
