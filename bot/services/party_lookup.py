"""Finding the party that someone means, and making one."""

import re

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import quotas
from bot.services.errors import AmbiguousError, BusyError, NotFoundError
from bot.services.group_lookup import id_in as id_in
from bot.services.group_lookup import own_parties, party_called, require_free
from bot.services.history import record
from bot.services.request import Request
from bot.services.rights import is_server_gm, keeps, require_keeper
from bot.services.sample_party import is_sample, unless_sample
from rules import limits
from rules.campaign.parties import Roster
from rules.text.words import count, key, listed, quote, suggest
from storage import characters, delves, fights, parties
from storage.errors import UnreadableError
from storage.history import Change
from storage.parties import Party

MOST_OFFERED = 20
_MY_PARTY = re.compile(r"(?:my|our) (?:party|group|characters|pcs|heroes)|(?:the )?party|the pcs|us|we")


def as_typed(row_id: int) -> str:
    """What a button or autocomplete gives in place of a name."""
    return f"#{row_id}"


def is_my_party(typed: str) -> bool:
    return len(typed) < 30 and bool(_MY_PARTY.fullmatch(key(typed).strip(".!")))


async def party_if_any(
    connection: AsyncConnection, request: Request, typed: str, *, lenient: bool = False
) -> Party | None:
    if party_id := id_in(typed):
        party = await parties.by_id(connection, party_id, lenient=lenient)
        if party is None or party.scope_id != request.scope_id:
            raise NotFoundError("That party has been deleted.")
        return party
    if party := await parties.by_name(connection, request.scope_id, typed, lenient=lenient):
        return party
    name = party_called(typed, await parties.names(connection, request.scope_id))
    return await parties.by_name(connection, request.scope_id, name, lenient=lenient) if name else None


async def find_party(
    connection: AsyncConnection, request: Request, typed: str, *, lenient: bool = False
) -> Party:
    if party := await party_if_any(connection, request, typed, lenient=lenient):
        return party
    if is_my_party(typed) and (own := unless_sample(await own_parties(connection, request))):
        if len(own) > 1:
            raise AmbiguousError("Which of your parties?", typed, {name: name for name in own[:MOST_OFFERED]})
        return await find_party(connection, request, own[0], lenient=lenient)
    names = await parties.names(connection, request.scope_id)
    hint = suggest(typed, names) or (
        f" The parties are {listed(names)}." if names else " /party create makes one."
    )
    if is_my_party(typed):
        others = f" The parties here are {listed(names)}." if names else ""
        raise NotFoundError(
            f"You have no party here yet. /party create makes one, and /party join enters one.{others}"
        )
    raise NotFoundError(f"There is no party called {quote(typed)} here.{hint}")


async def only_kept(connection: AsyncConnection, request: Request, typed: str) -> str:
    """The party of someone who has named none. It asks if they keep several."""
    kept = await parties.kept_by(connection, request.scope_id, request.user_id)
    choices = {name: as_typed(party_id) for party_id, name in kept}
    if not choices and await is_server_gm(connection, request):
        choices = {name: name for name in await parties.names(connection, request.scope_id)}
    if not choices:
        raise NotFoundError("You own no party here, and none is shared with you. /party create makes one.")
    if len(choices) > 1:
        raise AmbiguousError("Which party?", typed, dict(list(choices.items())[:MOST_OFFERED]))
    return next(iter(choices.values()))


async def kept_party(
    connection: AsyncConnection, request: Request, typed: str, to: str, *, lenient: bool = False
) -> Party:
    party = await find_party(
        connection, request, typed or await only_kept(connection, request, typed), lenient=lenient
    )
    await require_keeper(connection, request, party, to)
    return party


async def party_by_id(connection: AsyncConnection, request: Request, party_id: int, to: str) -> Party:
    party = await parties.by_id(connection, party_id)
    if party is None or party.scope_id != request.scope_id:
        raise NotFoundError("That party has been deleted.")
    await require_keeper(connection, request, party, to)
    return party


async def _idle_samples(connection: AsyncConnection, request: Request, names: dict[int, str]) -> set[int]:
    """One that is delving in this channel counts like any other party."""
    idle = set()
    for party_id in (party_id for party_id, name in names.items() if is_sample(name)):
        played = await delves.where(connection, lenient=True, party_id=party_id)
        if not any(each.live and each.channel_id == request.channel_id for each in played):
            idle.add(party_id)
    return idle


async def own_party(connection: AsyncConnection, request: Request) -> Party | None:
    """The one that their characters are in, or else the one that they keep, if there is no doubt.

    Of those that they play in or keep, the one that last fought in this channel comes first.
    """
    own = [c for c in await characters.of_user(connection, request.scope_id, request.user_id) if c.party_id]
    names = dict(await parties.kept_by(connection, request.scope_id, request.user_id))
    theirs = {*names, *(c.party_id for c in own)}
    idle = await _idle_samples(connection, request, names) if len(theirs) > 1 else set()
    own, kept = [c for c in own if c.party_id not in idle], names.keys() - idle
    ids = {c.party_id for c in [c for c in own if c.in_use] or own if c.party_id}
    try:
        last = await fights.latest(connection, request.channel_id) if len(theirs) > 1 else None
    except UnreadableError:
        last = None
    here = (
        {m.origin[0] for g in last.fight.groups if g.players for m in g.members if m.origin}
        if last
        else set()
    )
    ids = (here & (theirs - idle)) or ids or kept
    return await parties.by_id(connection, ids.pop()) if len(ids) == 1 else None


async def require_out_of_fight(connection: AsyncConnection, request: Request, party: Party) -> None:
    """`require_free` for what a player may ask too, who cannot release the party."""
    if party.fight_id and not (
        await keeps(connection, request, party) or await is_server_gm(connection, request)
    ):
        raise BusyError(
            f"{party.name} is in a fight. Try again once that is over, or ask its GM to end it.",
            await fights.channel_of(connection, party.fight_id),
        )
    await require_free(connection, party)


async def require_room_for(connection: AsyncConnection, request: Request, new: int) -> None:
    here = await characters.count(connection, request.scope_id)
    limits.within((here + new) * bool(new), quotas.CHARACTERS_A_SERVER, "characters in this server")


async def new_party(connection: AsyncConnection, request: Request, name: str, members: Roster) -> Party:
    here = len(await parties.names(connection, request.scope_id))
    limits.within(here + 1, quotas.PARTIES_A_SERVER, "parties in this server")
    owned = await parties.count_owned(connection, request.scope_id, request.user_id)
    limits.within(owned + 1, quotas.PARTIES_A_USER, "parties of yours here")
    await require_room_for(connection, request, len(members))
    party = await parties.create(connection, request.scope_id, request.user_id, name, members)
    made = f"Made the party, with {count(len(members), 'member')}." if members else "Made the party."
    await record(connection, request, Change(made, party.id))
    return party
