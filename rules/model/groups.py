"""A group: members who roll their dice together and pool their hit points."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.dice.pool import Pool
from rules.events import Who
from rules.model.creatures import Member
from rules.text import limits as counted
from rules.text.message import Message


class Side(StrEnum):
    SIDE = "side"
    VERSUS = "versus"

    @property
    def other(self) -> "Side":
        return Side.VERSUS if self is Side.SIDE else Side.SIDE


class Status(StrEnum):
    FIGHTING = "fighting"
    PURSUING = "pursuing"
    APART = "apart"
    RETREATED = "retreated"
    ROUTED = "routed"
    TURNED = "turned"
    DEFEATED = "defeated"


class Group(Struct, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    name: str
    members: tuple[Member, ...]
    players: bool = False  # player characters: kill-shock, never morale
    id: int = 0  # given on entering a fight
    side: Side = Side.SIDE
    status: Status = Status.FIGHTING
    bonus: int = 0  # from spells and the GM, on every roll
    home: int = 0  # the group that it left or split from
    checked: tuple[str, ...] = ()  # the occasions on which it has checked morale by the book
    cowed_until: int = 0  # the last round in which turning in Attack Dice keeps it from attacking in another
    marks: dict[str, int] = {}  # a system's own state: see `state.Marks`

    @cached_property
    def ghp(self) -> int:
        return sum([m.hp for m in self.members])

    @cached_property
    def max_ghp(self) -> int:
        return sum([m.max_hp for m in self.members])

    @cached_property
    def rolling(self) -> tuple[Member, ...]:
        """Those who bring their dice."""
        return tuple([m for m in self.members if not m.benched or m.standing])

    @cached_property
    def has_effects(self) -> bool:
        return any(m.effects or m.used for m in self.members)

    def _with_spells(self, pool: Pool) -> Pool:
        """What changes an attack roll, or adds damage, adds as much to the dice."""
        effects = [e for m in self.standing for e in m.effects] if self.has_effects else []
        added = [dice for e in effects for dice in (Pool(bonus=e.attack), e.extra_damage, e.strikes) if dice]
        return Pool.total([pool, *added]) if added else pool

    @cached_property
    def hit_dice(self) -> Pool:
        return Pool.total([m.stats.hit_dice for m in self.rolling])

    @cached_property
    def attack_dice(self) -> Pool:
        return self._with_spells(self.hit_dice.plus(sum([m.stats.melee for m in self.rolling]) + self.bonus))

    @cached_property
    def missile_dice(self) -> Pool:
        return self._with_spells(
            self.hit_dice.plus(sum([m.stats.missile for m in self.rolling]) + self.bonus)
        )

    @cached_property
    def standing(self) -> tuple[Member, ...]:
        return tuple([m for m in self.members if m.standing])

    @property
    def morale(self) -> int | None:
        """The leader's rating: that of the member with the most Hit Dice who has one."""
        rated = [m.stats for m in self.standing or self.members if m.stats.morale is not None]
        if len({stats.morale for stats in rated}) > 1:
            return max(rated, key=lambda stats: stats.hit_dice.mean).morale
        return rated[0].morale if rated else None

    @property
    def in_play(self) -> bool:
        return self.status in (Status.FIGHTING, Status.PURSUING)

    @property
    def present(self) -> bool:
        return self.in_play or self.status is Status.APART

    def with_members(self, changed: Iterable[Member]) -> "Group":
        """Swaps in members by id."""
        by_id = {m.id: m for m in changed}
        return replace(self, members=tuple([by_id.get(m.id, m) for m in self.members]))

    def who(self, member: Member | None = None) -> Who:
        """The group or one of its members, for an event."""
        return Who((member or self).name, self.side, self.id, member.id if member else 0)

    def check_size(self) -> None:
        limits.within(len(self.members), limits.GROUP_MEMBERS, counted.GROUP_MEMBERS)
        limits.within(self.hit_dice.count, limits.GROUP_DICE, counted.GROUP_DICE)
        limits.within(self.max_ghp, limits.GROUP_HP, counted.GROUP_HP)
        limits.within(abs(self.attack_dice.bonus), limits.BONUS, counted.BONUS)


class Reading(Struct, frozen=True):
    """A group, and each assumption made in reading it, as a sentence."""

    group: Group
    notes: tuple[str, ...] = ()
    messages: tuple[Message, ...] = ()  # the same notes, as data
    unread: tuple[str, ...] = ()  # the passages that were not used
    units: tuple["Reading", ...] = ()  # of an army, which `group` then has all together
    in_reserve: bool = False  # a unit that is typed as held back

    @property
    def all_notes(self) -> list[Message | str]:
        """Each note as data where it has that, and otherwise as text."""
        as_data = {str(message): message for message in self.messages}
        return [as_data.get(note, note) for note in self.notes]
