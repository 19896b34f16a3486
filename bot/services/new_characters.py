"""Making characters: from text, a file or the dice, and hiring retainers."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import membership
from bot.services.character_lookup import find, followers, party_of, require_may_change
from bot.services.group_lookup import bestiary_of, require_free
from bot.services.history import record
from bot.services.membership import Joined
from bot.services.party_lookup import as_typed, id_in, new_party, party_if_any, require_room_for
from bot.services.request import Request
from bot.services.rights import require_keeper
from rules.campaign import rolling
from rules.campaign.levelling import Gain
from rules.campaign.parties import check_roster, hired, joining
from rules.campaign.sheets import check_sheet, pocketed, with_advice
from rules.errors import ReadError
from rules.model.creatures import Member
from rules.model.groups import Reading
from rules.names import clean_name, unused
from rules.reading import read_party_file, read_roster
from rules.text import characters as say
from rules.text.reading import nobody_in_the_party
from rules.text.words import key, shorten
from storage import characters, parties
from storage.characters import Character
from storage.history import Change
from storage.parties import Party


class Made(NamedTuple):
    characters: tuple[Character, ...]
    notes: tuple[str, ...] = ()
    joined: Joined | None = None
    gains: tuple[Gain, ...] = ()  # the Hit Dice of one who was rolled
    employer: str = ""


async def _keep(
    connection: AsyncConnection, request: Request, members: Sequence[Member], party_name: str, how: str
) -> Made:
    """They are the user's, unless they have an owner already."""
    await membership.require_room_for_user(
        connection, request, members[0].owner or request.user_id, len(members)
    )
    await require_room_for(connection, request, len(members))
    own = [replace(check_sheet(m), owner=m.owner or request.user_id, npc=False) for m in members]
    stored = await characters.add(connection, request.scope_id, own)
    await record(connection, request, *(Change(f"{how} {m.name}.", character_id=m.character) for m in stored))
    made = tuple(Character(m, request.scope_id) for m in stored)
    if not party_name.strip():
        return Made(made)
    party = await party_if_any(connection, request, party_name)
    founded = party is None
    party = party or await new_party(connection, request, clean_name(party_name, "party's name"), ())
    joined = (await membership.enter_or_ask(connection, request, party, made))._replace(founded=founded)
    return Made(joined.characters, joined=joined)


async def _create(request: Request, reading: Reading, party_name: str) -> Made:
    members = [pocketed(member) for member in reading.group.members]
    async with request.write() as connection:
        made = await _keep(connection, request, members, party_name, "Made")
    return made._replace(notes=with_advice(reading).notes)


async def _read(request: Request, text: str) -> Reading:
    async with request.read() as connection:
        bestiary = await bestiary_of(connection, request)
    try:
        return await request.play(lambda: read_roster(text, bestiary=bestiary))
    except ReadError as error:
        if error.kind in ("nobody", "nobody_in_prose"):
            raise ReadError(nobody_in_the_party()) from None
        if error.kind != "no_dice":
            raise
        raise ReadError(say.needs_a_class(error.facts["name"])) from None


async def create(request: Request, text: str, party_name: str = "") -> Made:
    return await _create(request, await _read(request, text), party_name)


async def import_file(request: Request, filename: str, data: bytes, party_name: str = "") -> Made:
    return await _create(
        request, await request.in_worker_process(partial(read_party_file, filename, data)), party_name
    )


async def _names_in_use(connection: AsyncConnection, request: Request, party_name: str) -> list[str]:
    party = await party_if_any(connection, request, party_name) if party_name else None
    own = await characters.of_user(connection, request.scope_id, request.user_id)
    return [m.name for m in (*(c.member for c in own), *(party.members if party else ()))]


async def _unused_party_name(connection: AsyncConnection, request: Request, name: str) -> str:
    return unused(name[:92], set(map(key, await parties.names(connection, request.scope_id))), {})


async def roll(
    request: Request, number: int, calling: str, race: str, level: int, name: str, party_name: str
) -> Made:
    """Several with no party named make a new one."""
    async with request.write() as connection:
        taken = await _names_in_use(connection, request, party_name)
        rolled = rolling.roll_characters(request.dice(), number, calling, race, level, name, taken)
        members = [member for member, _ in rolled]
        if number > 1 and not party_name.strip():
            party_name = say.company_of(shorten(members[0].name, 60))
            party_name = await _unused_party_name(connection, request, party_name)
        made = await _keep(connection, request, members, party_name, "Rolled")
    return made._replace(gains=tuple(rolled[0][1]))


async def roll_party(
    connection: AsyncConnection, request: Request, name: str, number: int, level: int
) -> Party:
    """A new party of the user's, in the caller's transaction. A name that is taken is numbered."""
    members = [member for member, _ in rolling.roll_characters(request.dice(), number, level=level)]
    name = await _unused_party_name(connection, request, clean_name(name or say.company_of(members[0].name)))
    made = await _keep(connection, request, members, name, "Rolled")
    assert made.joined
    return made.joined.party


def outranks(hireling: Member, employer: Member) -> list[str]:
    too_high = 2 * hireling.stats.level > employer.stats.level
    return [str(say.retainer_outranks(hireling.name, employer.name))] * too_high


async def _hire_for_party(
    connection: AsyncConnection, request: Request, party: Party, reading: Reading | None
) -> Made:
    """They have no player."""
    await require_keeper(connection, request, party, "hire for it")
    await require_free(connection, party)
    taken = [m.name for m in party.members]
    new = joining(
        party.members, reading.group.members if reading else [rolling.roll_hireling(request.dice(), taken)]
    )
    await require_room_for(connection, request, len(new))
    roster = check_roster([*party.members, *(hired(check_sheet(m), None, ()) for m in new)])
    stored = (await parties.save(connection, party._replace(members=roster))).members[-len(new) :]
    await record(connection, request, *(Change(f"Hired {m.name}.", party.id, m.character) for m in stored))
    return Made(
        tuple(Character(m, party.scope_id, party.id, party.name) for m in stored),
        reading.notes if reading else (),
    )


async def hire(request: Request, text: str, employer_name: str) -> Made:
    """With no text, a normal man."""
    reading = await _read(request, text) if text.strip() else None
    async with request.write() as connection:
        whole = employer_name.strip() and not id_in(employer_name)
        if whole and (party := await party_if_any(connection, request, employer_name)):
            return await _hire_for_party(connection, request, party, reading)
        employer = await find(connection, request, employer_name)
        party = await party_of(connection, employer)
        await require_may_change(connection, request, employer.member, party, "hire for them")
        taken = await _names_in_use(connection, request, as_typed(party.id) if party else "")
        new = reading.group.members if reading else [rolling.roll_hireling(request.dice(), taken)]
        had, notes = (
            [c.member for c in await followers(connection, employer)],
            list(reading.notes if reading else ()),
        )
        for at, member in enumerate(new, 1):
            member = replace(member, character=-at, owner=employer.member.owner)
            had.append(hired(member, employer.member, had))
            notes += outranks(member, employer.member)
        made = await _keep(
            connection, request, had[-len(new) :], as_typed(party.id) if party else "", "Hired"
        )
    return made._replace(notes=tuple(notes), employer=employer.member.name)
