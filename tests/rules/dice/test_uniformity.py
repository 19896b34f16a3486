import math
from collections import Counter

import pytest

from rules.dice.stream import StreamDice

SECRET = bytes(range(32))


def deviations_from_even(values, kinds):
    """Chi-squared, as a normal deviate by Wilson and Hilferty's rule."""
    counts, expected, freedom = Counter(values), len(values) / len(kinds), len(kinds) - 1
    assert set(counts) <= set(kinds)
    chi = sum((counts[kind] - expected) ** 2 for kind in kinds) / expected
    return ((chi / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / math.sqrt(2 / (9 * freedom))


@pytest.mark.parametrize("sides", [2, 3, 6, 20, 100, 129, 255, 256, 257, 1000])
def test_every_face_is_as_likely(sides):
    faces = StreamDice(SECRET, sides).roll(100_000, sides)
    assert len(faces) == 100_000
    assert abs(deviations_from_even(faces, range(1, sides + 1))) < 4


@pytest.mark.parametrize("sides", [1_000_000, 3_000_000_000])
def test_huge_dice_favour_no_part_of_their_range(sides):
    """Without its rejected words, the larger die would show its lowest faces twice as often."""
    hundredths = [(face - 1) * 100 // sides for face in StreamDice(SECRET).roll(50_000, sides)]
    assert abs(deviations_from_even(hundredths, range(100))) < 4


def test_one_roll_says_nothing_of_the_next():
    dice = StreamDice(SECRET)
    pairs = [6 * dice.roll(1, 6)[0] + dice.roll(1, 6)[0] for _ in range(10_000)]
    assert abs(deviations_from_even(pairs, range(7, 43))) < 4
