"""The arithmetic of chances: sums of dice, binomials and convolutions."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Chances below this share of the largest are left out. It is just above the noise of an FFT.
NEGLIGIBLE = 2e-15
DEVIATIONS = 8.5  # beyond which a bell curve is negligible
# The orders in which n blows on one side and m on the other can fall.
ORDERS = np.array([[float(math.comb(n + m, n)) for m in range(64)] for n in range(64)])

_WORTH_TRIMMING = 120
_DIRECT_PRODUCTS = 300_000
_ONE_WAY = (1).to_bytes(4, "little")
_MOST_OUTCOMES = 4e9  # short of 2**32 by more than a logarithm can be out
_LOG_FACTORIALS = np.array([math.lgamma(n + 1) for n in range(1024)])


class Spread(NamedTuple):
    """The chances of consecutive whole numbers."""

    lowest: int
    chances: Floats

    @property
    def highest(self) -> int:
        return self.lowest + len(self.chances) - 1

    def trimmed(self) -> "Spread":
        if len(self.chances) <= _WORTH_TRIMMING:
            return self
        worth = (self.chances > NEGLIGIBLE * self.chances[self.chances.argmax()]).nonzero()[0]
        return Spread(self.lowest + int(worth[0]), self.chances[worth[0] : worth[-1] + 1])

    def plus(self, other: "Spread") -> "Spread":
        return Spread(self.lowest + other.lowest, convolve(self.chances, other.chances)).trimmed()

    def times(self, n: int) -> "Spread":
        """The sum of n of them, for n of 1 or more."""
        total = self
        for bit in f"{n:b}"[1:]:
            total = total.plus(total)
            if bit == "1":
                total = total.plus(self)
        return total


ZERO = Spread(0, np.ones(1))


def _handfuls(dice: Sequence[tuple[int, int]]) -> Iterator[Floats]:
    """Dice are polynomials, multiplied together. While the counts of ways fit in 32 bits they can be the
    digits of one long number, which Python multiplies exactly and sooner than NumPy gets started."""
    ways = digits = outcomes = 1
    for left, sides in dice:
        while left and sides > 1:
            count = min(left, int(math.log(_MOST_OUTCOMES / outcomes, sides)))
            ways *= int.from_bytes(_ONE_WAY * sides, "little") ** count
            digits, outcomes, left = digits + count * (sides - 1), outcomes * sides**count, left - count
            if left:
                yield np.frombuffer(ways.to_bytes(4 * digits, "little"), "<u4") / float(outcomes)
                ways = digits = outcomes = 1
    yield np.frombuffer(ways.to_bytes(4 * digits, "little"), "<u4") / float(outcomes)


def sum_of_dice(lowest: int, dice: Sequence[tuple[int, int]]) -> Spread:
    if math.prod([sides ** min(count, 63) for count, sides in dice]) < 1 << 63:
        return Spread(lowest, reduce(convolve, _handfuls(dice)))
    total = Spread(lowest, ZERO.chances)
    for count, sides in dice:
        total = total.plus(Spread(0, np.full(sides, 1 / sides)).times(count))
    return total


def diagonals(run: Floats, shape: tuple[int, int], first: int, down: int, across: int = 1) -> Floats:
    """A view with run[first + down × row + across × column] in each cell."""
    size = run.itemsize
    return np.ndarray(shape, np.float64, run, first * size, (down * size, across * size))


def convolve(one: Floats, other: Floats) -> Floats:
    if len(one) * len(other) <= _DIRECT_PRODUCTS or min(len(one), len(other)) < 12:
        return np.correlate(one, other[::-1], "full")
    length = len(one) + len(other) - 1
    size = 1 << (length - 1).bit_length()
    size = next(quick for quick in (size // 8 * 5, size // 4 * 3, size) if quick >= length)
    return np.maximum(np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[:length], 0.0)


def convolving_work(one: float, other: float) -> float:
    return 4 + min((one + other) * (0.02 + min(one, other) / 8000), 35 + (one + other) / 30)


def log_factorials(start: int, stop: int) -> Floats:
    if stop <= len(_LOG_FACTORIALS):
        return _LOG_FACTORIALS[start:stop]
    n = np.arange(max(start, len(_LOG_FACTORIALS)), stop, dtype=np.float64)
    stirling = n * np.log(n) - n + np.log(2 * math.pi * n) / 2 + 1 / (12 * n) - 1 / (360 * n**3)
    return np.concatenate((_LOG_FACTORIALS[start:], stirling))


def binomials(trials: Ints, hits: Ints, chance: float) -> Floats:
    """A row for each number of trials, and a column for each number of hits. Both are unbroken runs."""
    misses = trials[:, None] - hits
    if chance == 1:
        return np.where(misses == 0, 1.0, 0.0)
    fewest = max(0, int(misses[0, -1]))
    of_misses = log_factorials(fewest, max(fewest, int(misses[-1, 0])) + 1)
    of_trials, of_hits = (log_factorials(int(run[0]), int(run[-1]) + 1) for run in (trials, hits))
    logs = of_trials[:, None] - of_hits - of_misses.take(misses - fewest, mode="clip")
    logs += hits * math.log(chance) + misses * math.log1p(-chance)
    chances: Floats = np.exp(np.where(misses < 0, -np.inf, logs))
    return chances


def binomial(trials: int, chance: float) -> Spread:
    reach = DEVIATIONS * math.sqrt(trials * chance * (1 - chance)) + 10
    lowest, highest = max(0, int(trials * chance - reach)), min(trials, int(trials * chance + reach))
    chances = binomials(np.array([trials]), np.arange(lowest, highest + 1), chance)[0]
    return Spread(lowest, chances / chances.sum())
