"""A handful of dice and a flat bonus: Hit Dice, Attack Dice, damage."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from rules import limits
from rules.dice.source import Dice
from rules.errors import DiceError
from rules.text import dice as say
from rules.text import dice_working as words
from rules.text.words import without_marks

_TERM = re.compile(r"\s*+([+-]?)\s*(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))\s*")
_DASHES = str.maketrans("−–—‑＋", "----+")
_EVERY_FACE = 30
_FACE_COUNTS = 12


class Pool(Struct, frozen=True, gc=False, omit_defaults=True):
    dice: tuple[tuple[int, int], ...] = ()  # (count, sides), larger dice first
    bonus: int = 0

    @staticmethod
    def of(count: int, sides: int, bonus: int = 0) -> "Pool":
        return Pool(((count, sides),) if count else (), bonus)

    @staticmethod
    def total(pools: Iterable["Pool"]) -> "Pool":
        counts: dict[int, int] = {}
        bonus = 0
        for pool, alike in groupby(pools):
            times = len(list(alike))
            bonus += pool.bonus * times
            for count, sides in pool.dice:
                counts[sides] = counts.get(sides, 0) + count * times
        return Pool(tuple((counts[s], s) for s in sorted(counts, reverse=True) if counts[s]), bonus)

    @staticmethod
    def parse(text: str) -> "Pool":
        plain, at = without_marks(text).translate(_DASHES).lower(), 0
        terms: list[Pool] = []
        while at < len(plain) or not terms:
            term = _TERM.match(plain, at)
            if not term or (terms and not term[1]) or (term[1] == "-" and term[3]):
                raise DiceError(say.not_a_sum(text))
            if term[3] and int(term[3]) == 0:
                raise DiceError(say.no_sides(text))
            terms.append(
                Pool.of(int(term[2] or 1), int(term[3])) if term[3] else Pool(bonus=int(term[1] + term[4]))
            )
            at = term.end()
        pool = Pool.total(terms)
        limits.within(pool.count, limits.GROUP_DICE, say.DICE)
        limits.within(pool.dice[0][1] if pool.dice else 0, limits.HIT_DIE_SIDES, say.SIDES)
        limits.within(abs(pool.bonus), limits.GROUP_HP, say.POINTS)
        return pool

    @property
    def count(self) -> int:
        return sum([count for count, _ in self.dice])

    @property
    def lowest(self) -> int:
        return self.count + self.bonus

    @property
    def highest(self) -> int:
        return sum([count * sides for count, sides in self.dice]) + self.bonus

    @property
    def mean(self) -> float:
        return sum([count * (sides + 1) for count, sides in self.dice]) / 2 + self.bonus

    def plus(self, bonus: int) -> "Pool":
        return Pool(self.dice, self.bonus + bonus)

    def times(self, n: int) -> "Pool":
        return Pool(tuple((count * n, sides) for count, sides in self.dice if n), self.bonus * n)

    def throw(self, dice: Dice, purpose: str, *, secret: bool = False) -> "Throw":
        return Throw(self, tuple(dice.roll(n, sides, purpose, secret=secret) for n, sides in self.dice))

    def __add__(self, other: "Pool") -> "Pool":
        return Pool.total((self, other))

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.dice)
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)


def show_faces(faces: Sequence[int], sides: int) -> str:
    """Every face of a handful; for an army, how many of each face, or just the sum."""
    if len(faces) <= _EVERY_FACE:
        return " ".join(map(str, faces))
    if sides <= _FACE_COUNTS:
        return ", ".join(words.faces_alike(face, n) for face, n in sorted(Counter(faces).items()))
    return words.sum_of_faces(f"{sum(faces):,}")


class Throw(Struct, frozen=True):
    pool: Pool
    faces: tuple[Sequence[int], ...]  # one run for each size of die

    @property
    def total(self) -> int:
        return sum(map(sum, self.faces)) + self.pool.bonus

    @property
    def terms(self) -> str:
        """As in 5d8 (7 3 8 2 6) + 3."""
        bonus = self.pool.bonus
        dice = " + ".join(
            f"{count}d{sides} ({show_faces(faces, sides)})"
            for (count, sides), faces in zip(self.pool.dice, self.faces, strict=True)
        )
        return f"{dice} {'+' if bonus > 0 else '−'} {abs(bonus)}" if dice and bonus else dice or str(bonus)

    def __str__(self) -> str:
        return f"{self.terms} = {self.total}" if self.faces else self.terms
