"""Groups that enter, leave, split and merge. Dice and hit points are moved or borrowed, never made."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import limits
from rules.combat.actions import Leave, Reinforce, Rejoin, Split
from rules.combat.moves.unseen import disguised
from rules.combat.system import ActionContext
from rules.errors import RuleError
from rules.events import fight as events
from rules.model.battle import Battle
from rules.model.creatures import Member
from rules.model.fight import Fight
from rules.model.groups import Group, Reading, Side, Status
from rules.model.lookup import find_either, find_group, find_several, front, require_fighting
from rules.model.sharing import kept_from_nothing, repaid, share_damage
from rules.names import clean_name, unused
from rules.text import fight as say
from rules.text import limits as counted
from rules.text.battle import army_merged
from rules.text.words import key, listed, shorten


def _place(table: ActionContext, group: Group) -> Group:
    groups = table.fight.groups
    limits.within(len(groups) + 1, limits.FIGHT_GROUPS, counted.FIGHT_GROUPS)
    name = unused(group.name, {key(g.name) for g in groups}, {})
    return table.put(replace(group, id=max((g.id for g in groups), default=0) + 1, name=name))


def enter(table: ActionContext, reading: Reading, side: Side) -> Group:
    """Brings in a group, giving its members ids and names that nobody else in the fight has."""
    here = table.fight.members
    coming = [m for m in reading.group.members if m.standing]
    if not coming or not sum(m.hp for m in coming):
        raise RuleError(say.nobody_fit(reading.group.name))
    limits.within(len(here) + len(coming), limits.FIGHT_MEMBERS, counted.FIGHT_MEMBERS)
    parties = {m.origin[0] for m in coming if m.origin}
    if parties & set(table.fight.parties):
        raise RuleError(say.party_is_here(reading.group.name))
    taken = {key(m.name) for m in here}
    numbers: dict[str, int] = {}
    members = [
        replace(m, id=at, name=unused(m.name, taken, numbers)) for at, m in enumerate(coming, len(here) + 1)
    ]
    table.update(parties=(*table.fight.parties, *parties))
    group = _place(table, replace(reading.group, members=tuple(members), side=side))
    group.check_size()
    group = disguised(table, group)
    for note in reading.all_notes:
        table.note(group, note)
    if absent := {m.name: m.condition for m in reading.group.members if not m.standing}:
        table.note(group, say.sitting_out(absent))
    ready = table.system.prepare_group(table, group)
    return table.put(
        replace(ready, members=tuple(map(table.system.remembering, group.members, ready.members)))
    )


def _share(member: Member, group: Group) -> int:
    """A leaver's real hit points, rounded up where those are their proportional share of the gHP rounded down."""
    exact, odd = divmod(group.ghp * member.max_hp, group.max_ghp)
    rounded_down = odd and member.hp == exact
    return min(member.max_hp, max(1, member.hp + bool(rounded_down))) if member.standing else member.hp


def detach(
    table: ActionContext, group: Group, going: Sequence[Member], name: str, status: Status, *, rounding: bool
) -> Group:
    """Makes a new group of some members, who take their dice and their share of the gHP."""
    ids = {m.id for m in going}
    staying = [m for m in group.members if m.id not in ids]
    if rounding:
        shares = [replace(m, hp=_share(m, group)) for m in going]
        extra = sum(m.hp for m in shares) - sum(m.hp for m in going)
        spare = sum(m.hp for m in staying)
        going = kept_from_nothing(share_damage(shares, max(0, extra - spare)))
        staying = kept_from_nothing(share_damage(staying, extra))
    table.change(group, members=tuple(staying))
    new = replace(group, name=name, members=tuple(going), status=status, home=group.id, bonus=0)
    return _place(table, replace(new, marks=table.system.divide(group)))


def _part(table: ActionContext, typed: str, group_name: str, name: str, status: Status) -> None:
    fight = table.fight
    groups = [require_fighting(find_group(fight, group_name))] if group_name else fight.fighting()
    going = find_several(typed, [m for g in groups for m in g.members])
    ids = {m.id for m in going}
    group, *others = [g for g in groups if any(m.id in ids for m in g.members)]
    if others:
        raise RuleError(say.in_different_groups(group.name, others[0].name))
    if not any(m.standing for m in going):
        raise RuleError(say.none_of_them_standing([m.name for m in going]))
    name = clean_name(name) if name else shorten(listed((m.name for m in going), most=3), limits.NAME)
    new = detach(table, group, going, name, status, rounding=table.system.pools_hit_points)
    rest = table.fresh(group)
    if not rest.standing:
        raise RuleError(say.would_leave_nobody(group.name))
    took, kept = (table.system.gauge(table.fight, g) for g in (new, rest))
    strengths, now, most = (took.strength, kept.strength), (took.now, kept.now), (took.most, kept.most)
    apart, borrowed = status is Status.APART, new.ghp + rest.ghp - group.ghp
    table.emit(events.Parted(new.who(), group.who(), apart, strengths, now, most, took.unit, borrowed))


def leave(table: ActionContext, action: Leave) -> None:
    _part(table, action.members, action.group, "", Status.APART)


def split(table: ActionContext, action: Split) -> None:
    _part(table, action.members, action.group, action.name, Status.FIGHTING)


def _merge(table: ActionContext, group: Group, into: Group) -> None:
    if group.id == into.id or group.side is not into.side:
        raise RuleError(say.cannot_merge(group.name))
    merged = replace(
        into,
        members=repaid(sorted(into.members + group.members, key=lambda m: m.id)),
        players=into.players or group.players,
        bonus=into.bonus + group.bonus,
        marks=table.system.merge(group, into),
    )
    merged.check_size()
    fight = table.fight
    table.update(
        groups=tuple(merged if g.id == into.id else g for g in fight.groups if g.id != group.id),
        waiting=tuple(replace(s, group=into.id) if s.group == group.id else s for s in fight.waiting),
        engaged=tuple(into.id if each == group.id else each for each in fight.engaged),
    )
    now, most, unit, strength = table.system.gauge(table.fight, merged)
    table.emit(events.Merged(group.who(), into.who(), strength, now, most, unit))


def _home(fight: Fight, group: Group, into: str) -> Group:
    if into:
        return require_fighting(find_group(fight, into))
    allies = [g for g in fight.fighting(group.side) if g.id != group.id]
    if not allies:
        raise RuleError(say.no_group_to_join(group.name))
    return next((g for g in allies if g.id == group.home), allies[0])


def rejoin(table: ActionContext, action: Rejoin) -> None:
    fight = table.fight
    away = [g for g in fight.groups if g.status is Status.APART] or [g for g in fight.fighting() if g.home]
    if action.who:
        group = find_either(fight, action.who)[0]
    elif len(away) == 1:
        group = away[0]
    else:
        raise RuleError(say.who_rejoins([g.name for g in away]) if away else say.nobody_has_left())
    if group.status is not Status.APART and not require_fighting(group).home:
        raise RuleError(say.never_left(group.name))
    _merge(table, group, _home(fight, group, action.into))


def reinforce(table: ActionContext, action: Reinforce) -> None:
    fight = table.fight
    if bool(action.troops) == bool(action.merge):
        raise RuleError(say.troops_or_merge())
    if action.troops is None:
        group = require_fighting(find_group(fight, action.merge))
        _merge(table, group, _home(fight, group, action.into))
        return
    into = require_fighting(find_group(fight, action.into)) if action.into else None
    party = next((g.side for g in fight.groups if g.players), Side.SIDE)
    side = action.side or (into.side if into else party if action.troops.group.players else party.other)
    if action.troops.units:
        if into:
            raise RuleError(army_merged(into.name))
        table.update(battle=(battle := fight.battle or Battle()))
        for unit in action.troops.units:
            group = enter(table, unit, side)
            table.emit(events.Arrived(group.who(), front(table.fight, side).who()))
            if unit.in_reserve:
                table.update(battle=(battle := replace(battle, reserve=(*battle.reserve, group.id))))
        return
    group = enter(table, action.troops, side)
    if into:
        _merge(table, group, into)
    else:
        table.emit(events.Arrived(group.who(), front(table.fight, side).who()))
