"""Sharing whole points and dice among members, so that the parts always sum to the whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.dice.pool import Pool
from rules.model.creatures import Member


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Shares in proportion to the weights, by largest remainder; ties go to the earlier."""
    whole = sum(weights)
    if not whole:
        return [0] * len(weights)
    shares = [total * weight // whole for weight in weights]
    remainders = [total * weight % whole for weight in weights]
    for at in sorted(range(len(weights)), key=remainders.__getitem__, reverse=True)[: total - sum(shares)]:
        shares[at] += 1
    return shares


def share_damage(members: Sequence[Member], damage: int) -> tuple[Member, ...]:
    has = [m.hp for m in members]
    shares = apportion(min(damage, sum(has)), has)
    return tuple([replace(m, hp=m.hp - n) if n else m for m, n in zip(members, shares, strict=True)])


def share_healing(members: Sequence[Member], healing: int) -> tuple[Member, ...]:
    lacks = [m.max_hp - m.hp for m in members]
    shares = apportion(min(healing, sum(lacks)), lacks)
    return tuple([replace(m, hp=m.hp + n) if n else m for m, n in zip(members, shares, strict=True)])


def kept_from_nothing(members: Sequence[Member]) -> list[Member]:
    """A part of a group that would have no hit points borrows one."""
    borrower = None if any(m.hp for m in members) else next((m for m in members if m.standing), None)
    return [replace(m, hp=1, borrowed=m.borrowed + 1) if m is borrower else m for m in members]


def repaid(members: Sequence[Member]) -> tuple[Member, ...]:
    """Pays back what was borrowed, as far as leaves them one hit point."""
    owed = [m.borrowed for m in members]
    paid = min(sum(owed), sum(m.hp for m in members) - 1)
    if paid <= 0:
        return tuple(members)
    left = zip(share_damage(members, paid), apportion(sum(owed) - paid, owed), strict=True)
    return tuple([replace(m, borrowed=n) for m, n in left])


def share_dice(pool: Pool, among: int) -> list[Pool]:
    """Deals the dice round like cards, larger first, and the bonus as evenly."""
    hands: list[list[tuple[int, int]]] = [[] for _ in range(among)]
    dealt = 0
    for count, sides in pool.dice:
        each, odd = divmod(count, among)
        for turn in range(min(count, among)):
            hands[(dealt + turn) % among].append((each + (turn < odd), sides))
        dealt += count
    sign = -1 if pool.bonus < 0 else 1
    bonuses = apportion(abs(pool.bonus), [1] * among)
    return [Pool(tuple(hand), sign * bonus) for hand, bonus in zip(hands, bonuses, strict=True)]
