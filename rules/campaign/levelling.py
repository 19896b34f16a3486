"""Experience, and going up a level."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.model.creatures import BEYOND_HEALING, Member, Stats
from rules.model.figures import bonus_of, refigured
from rules.tables.classes import TOP_LEVEL, class_hit_dice
from rules.tables.levels import xp_for
from rules.text import characters as say

_LAST_DIE = 9


class Gain(NamedTuple):
    """One level's hit points."""

    sides: int  # 0 past the last Hit Die
    face: int
    bonus: int

    @property
    def hp(self) -> int:
        return max(1, self.face + self.bonus)


def xp_of(member: Member) -> int:
    """The least for their level, if nobody typed any. Release 1.0 kept a player character's as `xp`."""
    stats = member.stats
    if stats.experience is not None:
        return stats.experience
    return (
        stats.xp
        if stats.classes and stats.xp is not None and not member.npc
        else xp_for(stats.classes, stats.level)
    )


def next_level_at(stats: Stats) -> int | None:
    """A normal man reaches 1st level with any XP at all."""
    rises = stats.classes and stats.level < TOP_LEVEL
    return max(1, xp_for(stats.classes, stats.level + 1)) if rises else None


def can_level(member: Member) -> bool:
    needs = next_level_at(member.stats)
    return needs is not None and xp_of(member) >= needs and member.condition not in BEYOND_HEALING


def xp_cap(member: Member) -> int | None:
    """One short of the second level beyond what they have earned."""
    stats = member.stats
    earned = [n for n in range(1, TOP_LEVEL + 1) if max(1, xp_for(stats.classes, n)) <= xp_of(member)]
    level = max([stats.level, *earned])
    return xp_for(stats.classes, level + 2) - 1 if stats.classes and level + 2 <= TOP_LEVEL else None


def roll_gain(stats: Stats, level: int, dice: Dice) -> Gain:
    """For reaching that level."""
    now = class_hit_dice(stats.classes, level, stats.race)
    if level > _LAST_DIE:
        return Gain(0, 0, now.bonus - class_hit_dice(stats.classes, level - 1, stats.race).bonus)
    sides = stats.hit_dice.dice[0][1] if stats.level and stats.hit_dice.dice else now.dice[0][1]
    return Gain(sides, dice.roll(1, sides, say.FOR_HIT_POINTS)[0], bonus_of(stats, "constitution"))


def with_gains(member: Member, was: int, dice: Dice) -> tuple[Member, list[Gain]]:
    """Rolls hit points for the levels above `was`. A normal man's are rolled anew, and never fall."""
    gains = [roll_gain(member.stats, level, dice) for level in range(was + 1, member.stats.level + 1)]
    more = sum(gain.hp for gain in gains) - (min(member.max_hp, gains[0].hp) if gains and not was else 0)
    return replace(member, max_hp=member.max_hp + more, hp=member.hp + more * member.standing), gains


def levelled_up(member: Member, dice: Dice) -> tuple[Member, Gain]:
    stats, needs = member.stats, next_level_at(member.stats)
    if needs is None:
        raise RuleError(
            say.top_level(member.name, stats.level) if stats.classes else say.no_class(member.name)
        )
    if member.condition in BEYOND_HEALING:
        raise RuleError(say.cannot_act(member.name, member.condition))
    if xp_of(member) < needs:
        raise RuleError(say.too_little_xp(member.name, xp_of(member), needs, stats.level + 1))
    hit_dice = class_hit_dice(stats.classes, stats.level + 1, stats.race)
    if stats.level and stats.hit_dice.dice:  # a die that was typed, as another game's fighter has, is kept
        hit_dice = Pool.of(hit_dice.count, stats.hit_dice.dice[0][1], hit_dice.bonus)
    risen = refigured(stats, replace(stats, level=stats.level + 1, hit_dice=hit_dice))
    after, (gain,) = with_gains(replace(member, stats=risen), stats.level, dice)
    return after, gain
