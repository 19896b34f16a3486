"""Whose a character is, and which party it is in."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import quotas, rights
from bot.services.character_lookup import find, followers, is_gm_of, party_of, require_may_dispose
from bot.services.errors import BusyError, NotFoundError, RightsError
from bot.services.history import record
from bot.services.party_lookup import as_typed, find_party, party_by_id, require_out_of_fight
from bot.services.request import Request
from rules import limits
from rules.campaign.parties import are_npcs, check_roster
from rules.errors import RuleError
from storage import characters, fights, interactions, parties
from storage.characters import Character
from storage.history import Change
from storage.parties import Party


class Joined(NamedTuple):
    party: Party
    characters: tuple[Character, ...]
    waits: bool = False  # for a keeper to agree
    founded: bool = False


class Claimed(NamedTuple):
    character: Character
    user_id: int
    waits: bool = False


class JoinRequest(Struct, frozen=True):
    """As things stood on asking. It lapses if a character has changed hands or party since."""

    party_id: int
    characters: tuple[tuple[int, int | None, int | None], ...]  # each one's id, party and owner


async def require_room_for_user(
    connection: AsyncConnection, request: Request, user_id: int, new: int
) -> None:
    has = await characters.count(connection, request.scope_id, user_id)
    limits.within(has + new, quotas.CHARACTERS_A_USER, "characters of one player here")


async def _leave(connection: AsyncConnection, request: Request, leaving: Sequence[Character]) -> None:
    gone = {c.id for c in leaving}
    for party_id in {c.party_id for c in leaving if c.party_id}:
        party = await parties.by_id(connection, party_id)
        assert party
        await require_out_of_fight(connection, request, party)
        await parties.save(
            connection, party._replace(members=tuple(m for m in party.members if m.character not in gone))
        )
    await record(
        connection,
        request,
        *(Change(f"{c.member.name} left {c.party_name}.", c.party_id, c.id) for c in leaving if c.party_id),
    )


async def _enter(
    connection: AsyncConnection, request: Request, party: Party, joining: Sequence[Character]
) -> Joined:
    await require_out_of_fight(connection, request, party)
    roster = check_roster([*party.members, *(c.member for c in joining)])
    # Leaving a party deletes a character who has no player, so for that moment they are the keeper's.
    unowned = [c.id for c in joining if c.member.owner is None]
    await characters.hand_over(connection, unowned, request.user_id)
    await _leave(connection, request, joining)
    await characters.hand_over(connection, unowned, None)
    party = await parties.save(connection, party._replace(members=roster))
    await record(
        connection,
        request,
        *(Change(f"{c.member.name} joined {party.name}.", party.id, c.id) for c in joining),
    )
    return Joined(party, tuple(c._replace(party_id=party.id, party_name=party.name) for c in joining))


async def enter_or_ask(
    connection: AsyncConnection, request: Request, party: Party, joining: Sequence[Character]
) -> Joined:
    if are_npcs(party.members):
        raise RuleError(f"{party.name} is a party of NPCs, which no player's character can join.")
    if await is_gm_of(connection, request, party):
        return await _enter(connection, request, party, joining)
    asked = JoinRequest(party.id, tuple((c.id, c.party_id, c.member.owner) for c in joining))
    await interactions.stash(connection, request.id, request.scope_id, request.user_id, asked)
    return Joined(party, tuple(joining), waits=True)


async def join(request: Request, party_name: str, name: str) -> Joined:
    """Their hirelings come too."""
    async with request.write() as connection:
        party = await find_party(connection, request, party_name)
        inside = {m.character for m in party.members}
        character = await find(connection, request, name, able=lambda m: m.character not in inside)
        member = character.member
        await require_may_dispose(
            connection, request, member, await party_of(connection, character), "take them into a party"
        )
        if character.retired or member.npc:
            why = "retired. /character use brings them back" if character.retired else "an NPC"
            raise RuleError(f"{member.name} is {why}.")
        joining = [
            c
            for c in (character, *await followers(connection, character))
            if c.id not in inside and not c.retired
        ]
        if not joining:
            raise RuleError(f"{member.name} is in {party.name} already.")
        return await enter_or_ask(connection, request, party, joining)


async def agree_to_join(request: Request, asked_id: int) -> Joined:
    async with request.write() as connection:
        asked = await interactions.stashed(connection, asked_id, JoinRequest)
        if asked is None:
            raise NotFoundError("That request is no longer open. /party join asks again.")
        party = await party_by_id(connection, request, asked.party_id, "agree to that")
        joining = [await find(connection, request, as_typed(each)) for each, _, _ in asked.characters]
        if [(c.id, c.party_id, c.member.owner) for c in joining if not c.retired] != list(asked.characters):
            raise BusyError(
                f"{joining[0].member.name} has changed party or player since. /party join asks again."
            )
        await interactions.drop_stash(connection, asked_id)
        return await _enter(connection, request, party, joining)


async def _hand_over(
    connection: AsyncConnection, request: Request, character: Character, user_id: int
) -> Claimed:
    """With their hirelings."""
    if character.member.owner == user_id:
        raise RuleError(f"{character.member.name} is theirs already.")
    theirs = [c for c in await followers(connection, character) if c.member.owner == character.member.owner]
    await require_room_for_user(connection, request, user_id, 1 + len(theirs))
    await characters.hand_over(connection, [c.id for c in (character, *theirs)], user_id)
    said = f"{character.member.name} has a new player."
    await record(connection, request, Change(said, character.party_id, character.id, user_id))
    party = await party_of(connection, character)
    if channel_id := party and party.fight_id and await fights.channel_of(connection, party.fight_id):
        request.deps.fights.drop(channel_id)  # which remembers who plays whom
    return Claimed(character, user_id)


async def give(request: Request, name: str, user_id: int) -> Claimed:
    async with request.write() as connection:
        if request.server_id is None:
            raise RuleError("Outside a server a character is yours alone. /character export can pass it on.")
        character = await find(connection, request, name)
        await require_may_dispose(
            connection, request, character.member, await party_of(connection, character), "give them away"
        )
        return await _hand_over(connection, request, character, user_id)


async def claim(request: Request, character_id: int, user_id: int | None = None) -> Claimed:
    """A keeper's own claim needs no agreement. With `user_id`, a keeper agrees to that user's."""
    async with request.write() as connection:
        character = await find(connection, request, as_typed(character_id))
        party = await party_of(connection, character)
        if party is None or character.member.owner is not None:
            raise BusyError(
                f"{character.member.name} has a player already, who can hand them over with /character give."
            )
        if user_id:
            await rights.require_keeper(connection, request, party, "agree to that")
        elif not await is_gm_of(connection, request, party):
            return Claimed(character, request.user_id, waits=True)
        return await _hand_over(connection, request, character, user_id or request.user_id)


async def use(request: Request, name: str) -> Character:
    """It also brings one back from retirement."""
    async with request.write() as connection:
        character = await find(connection, request, name)
        if character.member.owner != request.user_id:
            raise RightsError(f"{character.member.name} is not yours. /character list shows those that are.")
        if character.retired:
            back = [character.id, *(c.id for c in await followers(connection, character) if c.retired)]
            await characters.retire(connection, back, retired=False)
            await record(
                connection, request, Change(f"{character.member.name} came back.", character_id=character.id)
            )
        await characters.use(connection, character)
        return character


async def _retiring(connection: AsyncConnection, request: Request, name: str) -> list[Character]:
    character = await find(connection, request, name)
    member = character.member
    await require_may_dispose(
        connection, request, member, await party_of(connection, character), "retire them"
    )
    if member.owner is None:
        raise RuleError(f"{member.name} has no player. /party remove takes them out of the party.")
    return [character, *(c for c in await followers(connection, character) if c.member.owner == member.owner)]


async def deletable(request: Request, name: str) -> list[Character]:
    async with request.read() as connection:
        return await _retiring(connection, request, name)


async def retire(request: Request, name: str, *, delete: bool = False) -> list[Character]:
    """They leave their party, with their hirelings."""
    async with request.write() as connection:
        leaving = await _retiring(connection, request, name)
        if leaving[0].retired and not delete:
            raise RuleError(f"{leaving[0].member.name} is retired already.")
        await _leave(connection, request, leaving)
        if delete:
            await characters.remove(connection, [c.id for c in leaving])
        else:
            await characters.retire(connection, [c.id for c in leaving], retired=True)
            await record(
                connection,
                request,
                *(Change(f"{c.member.name} retired.", character_id=c.id) for c in leaving),
            )
    if delete:
        await request.deps.database.empty_wal()
    return leaving
