"""Characters that players own: showing and changing them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import membership, quotas
from bot.services.character_lookup import find, followers, party_of, require_may_change
from bot.services.edit_words import lost_notes, what_changed
from bot.services.errors import BusyError
from bot.services.history import record
from bot.services.new_characters import outranks
from bot.services.party_lookup import as_typed, require_out_of_fight
from bot.services.request import Request
from bot.services.rights import require_keeper
from rules.campaign.levelling import Gain, can_level, levelled_up, with_gains
from rules.campaign.parties import check_roster, hired, party_after_fight, rested
from rules.campaign.preparing import prepared
from rules.campaign.sheets import BOOKKEEPING, edit_sheet
from rules.errors import RuleError
from rules.model import slots
from rules.model.creatures import Member
from rules.tables.gear import NOTHING
from rules.text.words import count, key, listed
from storage import characters, fights, history, parties, players
from storage.characters import Character
from storage.errors import UnreadableError
from storage.history import Change
from storage.parties import Party


class Sheet(NamedTuple):
    character: Character
    employer: str = ""
    hirelings: tuple[str, ...] = ()
    fighting_in: int | None = None  # a channel


class Changed(NamedTuple):
    character: Character
    before: Member
    said: str
    notes: tuple[str, ...] = ()
    gains: tuple[Gain, ...] = ()
    typed: bool = False  # `said` has what was typed, and what it replaced


class Edit(NamedTuple):
    member: Member
    said: str  # for the card and the history
    notes: Sequence[object] = ()
    gains: Sequence[Gain] = ()


async def _as_they_stand(connection: AsyncConnection, character: Character) -> Sheet:
    """In a fight, as they would leave it now, unless that is hidden."""
    party = None
    with suppress(UnreadableError):
        party = await party_of(connection, character)
        stored = await fights.by_id(connection, party.fight_id) if party and party.fight_id else None
        if party and stored:
            groups = [g for g in stored.fight.groups if any(m.character == character.id for m in g.members)]
            if not any(map(stored.fight.conceals, groups)):
                now = party_after_fight(stored.fight, party.id, party.members)
                character = character._replace(
                    member=next((m for m in now if m.character == character.id), character.member)
                )
            return Sheet(character, fighting_in=stored.location.channel_id)
    return Sheet(character)


async def show(request: Request, name: str) -> Sheet:
    async with request.read() as connection:
        character = await find(connection, request, name)
        boss = character.member.employer
        employer = await characters.by_id(connection, request.scope_id, boss) if boss else None
        hirelings = tuple(c.member.name for c in await followers(connection, character))
        sheet = await _as_they_stand(connection, character)
    return sheet._replace(employer=employer.member.name if employer else "", hirelings=hirelings)


async def with_hirelings(request: Request, name: str) -> list[Member]:
    async with request.read() as connection:
        character = await find(connection, request, name)
        return [c.member for c in (character, *await followers(connection, character))]


async def own(request: Request, user_id: int) -> list[Character]:
    async with request.read() as connection:
        return await characters.of_user(connection, request.scope_id, user_id)


async def past(request: Request, name: str) -> tuple[Character, list[Change]]:
    async with request.read() as connection:
        character = await find(connection, request, name)
        return character, await history.newest(connection, quotas.HISTORY_SHOWN, character_id=character.id)


async def store(
    connection: AsyncConnection, party: Party | None, members: Sequence[Member], *, books_only: bool = False
) -> None:
    """Those who are in `party`, or in none."""
    if party is None:
        await characters.save(connection, members, None)
        return
    now = {m.character: m for m in members}
    roster = check_roster([now.get(m.character, m) for m in party.members])
    await parties.save(connection, party._replace(members=roster), books_only=books_only)


async def _changeable(
    connection: AsyncConnection,
    request: Request,
    name: str,
    *,
    books_only: bool = False,
    able: Callable[[Member], bool] = lambda member: True,
) -> tuple[Character, Party | None]:
    character = await find(connection, request, name, able=able)
    party = await party_of(connection, character)
    await require_may_change(connection, request, character.member, party)
    if party and not books_only:
        await require_out_of_fight(connection, request, party)
    return character, party


async def _apply(
    connection: AsyncConnection,
    request: Request,
    character: Character,
    party: Party | None,
    edit: Edit,
    *,
    books_only: bool = False,
) -> Changed:
    await store(connection, party, [edit.member], books_only=books_only)
    await record(connection, request, Change(edit.said, character.party_id, character.id))
    if edit.member.name != character.member.name:
        await players.rename(connection, request.scope_id, character.member.name, edit.member.name)
    after = character._replace(member=edit.member)
    return Changed(after, character.member, edit.said, tuple(map(str, edit.notes)), tuple(edit.gains))


async def _employer_of(connection: AsyncConnection, request: Request, member: Member) -> str:
    boss = await characters.by_id(connection, request.scope_id, member.employer) if member.employer else None
    return boss.member.name if boss else "the party" * member.retainer


async def _employed(connection: AsyncConnection, request: Request, character: Character, typed: str) -> Edit:
    member, theirs = character.member, [c.member for c in await followers(connection, character)]
    if key(typed) in NOTHING:
        return Edit(replace(member, loyalty=None, employer=0), "")
    if key(typed).removeprefix("the ") in ("party", key(character.party_name).removeprefix("the ")):
        return Edit(hired(member, None, theirs), "the party")
    employer = await find(connection, request, typed)
    await require_may_change(
        connection, request, employer.member, await party_of(connection, employer), "hire for them"
    )
    member = hired(
        member, employer.member, [*theirs, *(c.member for c in await followers(connection, employer))]
    )
    if member.owner is None and employer.member.owner:
        await membership.require_room_for_user(connection, request, employer.member.owner, 1)
        await characters.hand_over(connection, [character.id], employer.member.owner)
        member = replace(member, owner=employer.member.owner)
    return Edit(member, employer.member.name, outranks(member, employer.member))


async def edit(request: Request, name: str, changes: Mapping[str, str]) -> Changed:
    """A higher level rolls its hit points, unless those are given."""
    if not changes:
        raise RuleError("Say what to change about them: hp, xp, gold, weapon and so on.")
    books_only, said = changes.keys() <= BOOKKEEPING, dict(changes)
    async with request.write() as connection:
        character, party = await _changeable(connection, request, name, books_only=books_only)
        was, hiring = character.member, Edit(character.member, "")
        if "employer" in changes:
            hiring = await _employed(connection, request, character, changes["employer"])
            said["employer"] = hiring.said or "none"
        figures = {field: text for field, text in changes.items() if field != "employer"}
        now, notes = await asyncio.to_thread(edit_sheet, hiring.member, figures)
        gains: list[Gain] = []
        if now.stats.classes and now.max_hp == was.max_hp and "max-hp" not in changes:
            now, gains = with_gains(now, was.stats.level, request.dice())
        employer = await _employer_of(connection, request, was) if "employer" in changes else ""
        told = [*hiring.notes, *notes, *lost_notes(was, now)]
        done = Edit(now, what_changed(was, now, said, employer), told, gains)
        changed = await _apply(connection, request, character, party, done, books_only=books_only)
    return changed._replace(typed=True)


async def level_up(request: Request, name: str, from_level: int | None = None) -> Changed:
    """A button gives `from_level`, so that a double tap is one level."""
    async with request.write() as connection:
        character, party = await _changeable(connection, request, name, able=can_level)
        was = character.member
        if from_level not in (None, was.stats.level):
            raise BusyError(f"{was.name} is level {was.stats.level} already.")
        now, gain = levelled_up(was, request.dice())
        said = f"{now.name} reached level {now.stats.level}, and gained {now.max_hp - was.max_hp} hp."
        return await _apply(connection, request, character, party, Edit(now, said, gains=[gain]))


async def roll_hit_points(
    request: Request, character_id: int, was_level: int, level: int, max_hp: int
) -> Changed:
    """For levels that /party edit gave, if nothing has changed since."""
    async with request.write() as connection:
        character, party = await _changeable(connection, request, as_typed(character_id))
        was = character.member
        if (was.stats.level, was.max_hp) != (level, max_hp) or not was.stats.classes:
            raise BusyError(
                f"The level or hit points of {was.name} have changed since, so none were rolled. "
                "/character show has the sheet as it is now."
            )
        now, gains = with_gains(was, was_level, request.dice())
        said = f"{now.name} gained {now.max_hp - was.max_hp} hp for level {level}."
        return await _apply(connection, request, character, party, Edit(now, said, gains=gains))


async def prepare(request: Request, name: str, spells: str) -> Changed:
    async with request.write() as connection:
        character, party = await _changeable(
            connection, request, name, able=lambda m: bool(slots.slots_of(m))
        )
        now = await asyncio.to_thread(prepared, character.member, spells)
        said = f"{now.name} prepared {listed(now.prepared, most=30) or 'nothing'}."
        return await _apply(connection, request, character, party, Edit(now, said))


async def rest(request: Request, name: str, days: int, *, in_bed: bool) -> Changed:
    """For one who is in no party. A party rests together."""
    async with request.write() as connection:
        character, party = await _changeable(connection, request, name)
        if party:
            await require_keeper(
                connection, request, party, "let its members rest", "They do it with /party rest."
            )
        (now,) = rested((character.member,), days, in_bed=in_bed)
        said = f"{now.name} rested {count(days, 'day')}, and regained {now.hp - character.member.hp} hp."
        return await _apply(connection, request, character, party, Edit(now, said))
