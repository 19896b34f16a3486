"""Looking at saved parties, and renaming, sharing, releasing and deleting them."""

from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import quotas
from bot.services.ending import Abandoned, end_from_afar
from bot.services.errors import BusyError, NotFoundError
from bot.services.group_lookup import require_free
from bot.services.history import record
from bot.services.party_lookup import find_party
from bot.services.playing import Played
from bot.services.request import Request
from bot.services.rights import require_keeper
from rules import limits
from rules.campaign.parties import Roster
from rules.errors import RuleError
from rules.model.creatures import Member
from rules.names import clean_name
from rules.text.words import key, quote
from storage import fights, parties
from storage import history as history_rows
from storage.fights import Actor
from storage.history import Change
from storage.parties import FightSummary, Party


class Shown(NamedTuple):
    party: Party
    notes: tuple[str, ...] = ()
    fighting_in: int | None = None  # the id of the channel where it is in a fight
    before: Roster = ()  # after a change, so that the card need not repeat everyone
    unrolled: tuple[Member, int] | None = None  # one whose level was raised with no hit points, and from what


async def kept_party(
    connection: AsyncConnection, request: Request, typed: str, to: str, *, lenient: bool = False
) -> Party:
    """The party of that name, if whoever asks is one of its keepers."""
    party = await find_party(connection, request, typed, lenient=lenient)
    await require_keeper(connection, request, party, to)
    return party


async def require_unused(connection: AsyncConnection, request: Request, name: str) -> None:
    if await parties.by_name(connection, request.scope_id, name):
        raise BusyError(
            f"There is a party called {quote(name)} here already. Choose another name, "
            "or add members to it with /party add."
        )


async def show(request: Request, name: str) -> Shown:
    async with request.read() as connection:
        party = await find_party(connection, request, name)
        return Shown(party, (), party.fight_id and await fights.channel_of(connection, party.fight_id))


async def everyone(request: Request) -> list[Party]:
    async with request.read() as connection:
        return await parties.of_scope(connection, request.scope_id)


async def names(request: Request) -> list[str]:
    async with request.read() as connection:
        return await parties.names(connection, request.scope_id)


async def history(request: Request, name: str) -> tuple[Party, list[tuple[int, FightSummary]]]:
    async with request.read() as connection:
        party = await find_party(connection, request, name)
        return party, await parties.history(connection, party.id)


async def changes(request: Request, party: Party) -> list[Change]:
    async with request.read() as connection:
        return await history_rows.newest(connection, quotas.HISTORY_SHOWN, party_id=party.id)


async def rename(request: Request, name: str, new_name: str) -> Shown:
    async with request.write() as connection:
        party = await kept_party(connection, request, name, "rename it")
        await require_free(connection, party)
        new = clean_name(new_name, "party's name")
        if key(new) != key(party.name):
            await require_unused(connection, request, new)
        await record(connection, request, Change(f"Renamed the party from {party.name} to {new}.", party.id))
        return Shown(await parties.save(connection, party._replace(name=new)), (f"It was {party.name}.",))


async def share(request: Request, name: str, user_id: int, *, revoke: bool) -> Party:
    async with request.write() as connection:
        party = await kept_party(connection, request, name, "share it")
        if request.server_id is None:
            raise RuleError("Outside a server a party is yours alone. /party export can pass it on.")
        if revoke and user_id not in await parties.sharers(connection, party.id):
            raise RuleError(f"{party.name} is not shared with them.")
        await (parties.unshare if revoke else parties.share)(connection, party.id, user_id)
        if revoke:
            # A new version, so that whoever lost the party cannot take it back by undoing a fight.
            await parties.save(connection, party)
        limits.within(len(await parties.sharers(connection, party.id)), quotas.SHARES_A_PARTY, "sharers")
        said = "The party has one keeper fewer." if revoke else "The party has a new keeper."
        await record(connection, request, Change(said, party.id, user_id=user_id))
        return party


async def release(request: Request, name: str) -> Played | Abandoned:
    async with request.read() as connection:
        party = await kept_party(connection, request, name, "release it", lenient=True)
    actor = Actor(request.user_id, request.user_name, request.id)
    if ended := party.fight_id and await end_from_afar(request.deps, party.fight_id, actor):
        return ended
    raise NotFoundError(f"{party.name} is in no fight.")


async def deletable(request: Request, name: str) -> Party:
    async with request.read() as connection:
        party = await kept_party(connection, request, name, "delete it", lenient=True)
        await require_free(connection, party)
        return party


async def delete(request: Request, party_id: int) -> Party:
    async with request.write() as connection:
        party = await parties.by_id(connection, party_id, lenient=True)
        if party is None or party.scope_id != request.scope_id:
            raise NotFoundError("That party has been deleted already.")
        await require_keeper(connection, request, party, "delete it")
        await require_free(connection, party)
        await parties.remove(connection, party.id)
    await request.deps.database.empty_wal()
    return party
