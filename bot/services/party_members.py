"""Changing a saved party's members: adding, editing, removing, resting, healing and damage."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.character_lookup import find_in, names_in
from bot.services.characters import store
from bot.services.edit_words import what_changed
from bot.services.group_lookup import bestiary_of
from bot.services.history import record
from bot.services.house_rules import in_force
from bot.services.parties import Shown
from bot.services.party_lookup import find_party, require_out_of_fight, require_room_for
from bot.services.request import Request
from bot.services.rights import require_keeper
from rules.campaign.harm import Harm, harmed
from rules.campaign.parties import Roster, check_roster, healed, hirelings, joining, rested
from rules.campaign.sheets import edit_sheet, with_advice
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.creatures import BEYOND_HEALING, Member
from rules.model.groups import Reading
from rules.reading import describe, read_roster
from rules.text.characters import no_damage
from rules.text.parties import member_exists
from rules.text.words import count, key, listed, quote
from storage import parties, players
from storage.history import Change
from storage.parties import Party


async def _changeable(connection: AsyncConnection, request: Request, name: str, member: str) -> Party:
    """By a keeper, or as far as their own character goes, by a player."""
    party = await find_party(connection, request, name)
    plays = member and any(m.owner == request.user_id for m in party.members)
    if not (plays and find_in(member, party.members).owner == request.user_id):
        await require_keeper(
            connection, request, party, "change it", "A player may change their own character."
        )
    await require_out_of_fight(connection, request, party)
    return party


async def read_members(request: Request, text: str, *, npcs: bool = False) -> Reading:
    async with request.read() as connection:
        bestiary = await bestiary_of(connection, request)
    return await request.play(lambda: with_advice(read_roster(text, bestiary=bestiary, npcs=npcs)))


async def change_members(
    request: Request, name: str, change: Callable[[Roster], tuple[Roster, list[str]]], member: str = ""
) -> Shown:
    """`change` may read long texts, so it runs before the write lock is taken. Its first note is for the history."""
    async with request.read() as connection:
        before = (await _changeable(connection, request, name, member)).members
    members, notes = await request.play(partial(change, before))
    async with request.write() as connection:
        party = await _changeable(connection, request, name, member)
        if party.members != before:
            before = party.members
            members, notes = await asyncio.to_thread(change, before)
        if members != before:
            await require_room_for(connection, request, max(0, len(members) - len(before)))
            one = find_in(member, before) if member else None
            await record(connection, request, Change(notes[0], party.id, one.character if one else None))
            party = await parties.save(connection, party._replace(members=members and check_roster(members)))
            for now in members:
                if one and now.character == one.character and now.name != one.name:
                    await players.rename(connection, request.scope_id, one.name, now.name)
        return Shown(party, tuple(notes), before=before)


async def add(request: Request, name: str, text: str) -> Shown:
    return await add_reading(request, name, await read_members(request, text))


async def add_reading(request: Request, name: str, reading: Reading) -> Shown:
    def change(members: Roster) -> tuple[Roster, list[str]]:
        new = joining(members, reading.group.members)
        return (*members, *new), [f"Added {listed(m.name for m in new)}.", *reading.notes]

    return await change_members(request, name, change)


async def edit(request: Request, name: str, member: str, changes: Mapping[str, str]) -> Shown:
    if not changes:
        raise RuleError("Say what to change about them: level, hp, class and so on.")

    def change(members: Roster) -> tuple[Roster, list[str]]:
        was = find_in(member, members)
        now, notes = edit_sheet(was, changes)
        if key(now.name) != key(was.name) and any(key(m.name) == key(now.name) for m in members):
            raise RuleError(member_exists(now.name))
        still = (
            ""
            if now.standing or "condition" in changes
            else f" Still {now.condition}: set condition to change that."
        )
        said = [what_changed(was, now, changes) + still, *map(str, notes)]
        return tuple(now if m is was else m for m in members), said

    shown = await change_members(request, name, change, member)
    was = find_in(member, shown.before)
    now = next(m for m in shown.party.members if m.character == was.character)
    risen = now.stats.classes and now.stats.level > was.stats.level and now.max_hp == was.max_hp
    return shown._replace(unrolled=(now, was.stats.level)) if risen else shown


async def remove(request: Request, name: str, member: str) -> Shown:
    """One who has a player stays theirs, and takes their hirelings along."""

    def change(members: Roster) -> tuple[Roster, list[str]]:
        gone = find_in(member, members)
        if gone.owner:
            leaving = [gone, *(m for m in hirelings(gone, members) if m.owner)]
            said = f"Removed {listed(m.name for m in leaving)}, still their player's."
        else:
            leaving, said = (
                [gone],
                f"Removed {gone.name} ({describe(gone.stats)}, {gone.hp}/{gone.max_hp} hp).",
            )
        left = tuple(m for m in members if m not in leaving)
        return left if gone.owner else check_roster(left), [said]

    return await change_members(request, name, change, member)


def _gain(before: Roster, after: Roster) -> str:
    up = [now.name for now, was in zip(after, before, strict=True) if now.standing and not was.standing]
    gained = sum(m.hp for m in after) - sum(m.hp for m in before)
    return f"{gained:,} hp regained." + (f" On their feet again: {listed(up)}." if up else "")


async def rest(request: Request, name: str, days: int, *, in_bed: bool) -> Shown:
    def change(members: Roster) -> tuple[Roster, list[str]]:
        after = rested(members, days, in_bed=in_bed)
        spells = " Spells are restored." * any(m.spent for m in members if m.condition not in BEYOND_HEALING)
        return after, [
            f"{count(days, 'day')} of {'bed ' if in_bed else ''}rest: {_gain(members, after)}{spells}"
        ]

    return await change_members(request, name, change)


async def heal(request: Request, name: str, member: str, amount: str) -> Shown:
    pool = None if key(amount) in ("", "all", "full") else Pool.parse(amount)
    if pool and pool.highest < 1:
        raise RuleError(
            f"I cannot use {quote(amount)} as healing. Give dice or a number, or nothing for all."
        )
    thrown = pool and pool.throw(request.dice(), "healing")

    def change(members: Roster) -> tuple[Roster, list[str]]:
        patient = find_in(member, members) if member else None
        after = healed(members, max(0, thrown.total) if thrown else None, patient)
        return after, [f"Healing {thrown or 'in full'}: {_gain(members, after)}"]

    return await change_members(request, name, change, member)


def _several(typed: str, members: Roster) -> list[Member]:
    """One name, or else several with commas or `and`."""
    try:
        return [find_in(typed, members)]
    except RuleError:
        if len(names := names_in(typed)) < 2:
            raise
    return list({m.character: m for m in (find_in(name, members) for name in names)}.values())


async def damage(request: Request, name: str, amount: str, member: str = "", save: str = "") -> list[Harm]:
    """To those named, or to each who stands. With `save`, whoever makes it takes half."""
    pool = Pool.parse(amount)
    if pool.highest < 1:
        raise RuleError(no_damage(amount))
    async with request.write() as connection:
        party, rules = (
            await _changeable(connection, request, name, member),
            (await in_force(connection, request)).merged,
        )
        victims = _several(member, party.members) if member else [m for m in party.members if m.standing]
        done = await asyncio.to_thread(harmed, victims, pool, save, request.dice(), rules)
        await store(connection, party, [harm.member for harm in done])
        said = listed(f"{m.name} {n:,}" + f" ({m.condition})" * (not m.standing) for m, n, _, _ in done)
        await record(
            connection,
            request,
            Change(
                f"Damage: {said}.", party.id, victims[0].character if len(victims) == 1 and member else None
            ),
        )
    return done
