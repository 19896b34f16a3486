"""The steps of a delve that change its party, and undo, which takes back both."""

from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import (
    adventures,
    awards,
    character_lookup,
    delve_start,
    delves,
    fights,
    ledger,
    new_characters,
    quotas,
)
from bot.services.delves import Card, Shown
from bot.services.errors import AmbiguousError, BusyError, NotFoundError
from bot.services.history import record
from bot.services.house_rules import in_force
from bot.services.ledger import Given
from bot.services.party_lookup import require_out_of_fight
from bot.services.request import Request
from bot.services.rights import require_keeper
from rules.campaign.delve import clock, rooms
from rules.campaign.delve.meetings import best_speaker, roll_reaction
from rules.campaign.delve.recovery import days_to_heal
from rules.campaign.delve.state import Delve
from rules.campaign.parties import rested
from rules.campaign.treasure import Haul
from rules.errors import RuleError
from rules.events.delve import ReactionChecked, Rested, StepUndone
from rules.model.campaign_rules import GAME
from rules.model.creatures import Member
from rules.text.words import count
from storage import delves as stored_delves
from storage import parties
from storage.delves import Step
from storage.fights import Actor
from storage.history import Change
from storage.parties import Party

RECRUITS = 5


async def take_treasure(request: Request, card: Card, room_id: int) -> tuple[Shown, Given]:
    """The ledger's note names neither the room nor the adventure: the party's history is open to its players."""
    async with delves.stepping(request, card, "treasure") as work:
        party, key = work.shown.party, f"delve:{work.shown.stored.id}:{work.shown.stored.version}"
        await require_keeper(work.connection, request, party, "award it treasure")
        haul = rooms.take_treasure(work.context, room_id, key)
        given = await awards.give(work.connection, request, party, haul, key=key, note="found on a delve")
        work.step, work.shown = replace(work.step, award=key), work.shown._replace(party=given.party)
    return work.shown, given


async def rest(request: Request, card: Card) -> Shown:
    async with delves.stepping(request, card, "rest") as work:
        party = work.shown.party
        await require_keeper(work.connection, request, party, "rest it")
        await require_out_of_fight(work.connection, request, party)
        days = min(days_to_heal(party.members), quotas.REST_DAYS)
        work.context.party = rested(party.members, days, in_bed=True)
        work.context.emit(Rested(days))
        clock.rest(work.context, days)
        await record(work.connection, request, Change(f"Rested in bed for {count(days, 'day')}.", party.id))
    return work.shown


async def start_rolled(request: Request, name: str, adventure: str | None, settings: Delve) -> Shown:
    """With a party rolled for the purpose."""
    opened = None if adventure is None else await adventures.show(request, adventure)
    async with request.write() as connection:
        party = await new_characters.roll_party(connection, request, name, RECRUITS, settings.level or 1)
        return await delve_start.begin(connection, request, party, opened, settings)


async def winnings(request: Request, shown: Shown) -> Haul:
    async with request.read() as connection:
        return await awards.total_since(connection, shown.party.id, shown.stored.id)


async def _fight_begun(connection: AsyncConnection, shown: Shown) -> bool:
    last = await delves.last_fight(connection, shown.delve)
    return bool(last and (last.fight.round or last.fight.winner or (last.top and not last.fight.over)))


async def _undoable(connection: AsyncConnection, request: Request, card: Card) -> tuple[Shown, int, Step]:
    shown = await delves.load(connection, request, card, ended_too=True)
    delves.require_gm(shown)
    delves.require_current(shown, card)
    last = await stored_delves.last_step(connection, shown.stored.id)
    if last is None:
        raise RuleError(f"There is nothing more to undo. A delve keeps its last {quotas.DELVE_UNDOS} steps.")
    if last[1].action != "fight":
        delves.require_no_fight(shown)
    elif await _fight_begun(connection, shown):
        raise BusyError(
            "The last step was a fight. Undo its rounds first, with /fight undo or on its own card."
        )
    return shown, *last


async def _members_put_back(connection: AsyncConnection, request: Request, party: Party, step: Step) -> Party:
    """A rest is undone whole or not at all. Time is given back to whoever has not changed since."""
    await require_out_of_fight(connection, request, party)
    if step.action == "rest":
        if delves.as_stored(party.members) != step.members_after:
            raise BusyError(f"The rest cannot be undone: {party.name} has changed since.")
        await record(connection, request, Change("Took back a rest.", party.id))
    pairs = {was.character: (was, left) for was, left in zip(step.members, step.members_after, strict=True)}

    def put_back(member: Member) -> Member:
        was, left = pairs.get(member.character, (member, None))
        return replace(was, owner=member.owner) if replace(member, owner=None) == left else member

    return await parties.save(connection, party._replace(members=tuple(map(put_back, party.members))))


async def undo(request: Request, card: Card) -> Shown:
    """A fight in which nothing has happened yet is called off."""
    async with request.read() as connection:
        shown, _, _ = await _undoable(connection, request, card)
    if shown.fighting and shown.delve.battle:
        await fights.call_off(
            request.deps, shown.delve.battle.fight_id, Actor(request.user_id, request.user_name)
        )
    async with request.write() as connection:
        shown, seq, step = await _undoable(connection, request, card._replace(version=shown.stored.version))
        party = shown.party
        if step.award and await ledger.entry_of(connection, party.id, step.award):
            await require_keeper(connection, request, party, "take an award back")
            party = (await awards.take_back(connection, request, party, step.award)).party
        if step.members:
            party = await _members_put_back(connection, request, party, step)
        await stored_delves.drop_steps(connection, shown.stored.id, seq)
        stored = await delve_start.reopened(connection, request, shown.stored, step.before)
        return shown._replace(
            stored=stored, party=party, fighting=False, unawarded=False, events=(StepUndone(step.action),)
        )


async def _speaker(connection: AsyncConnection, request: Request, who: str) -> Member | None:
    """With none named: the user's own character in this channel's delve or, with no delve, anywhere; or its best."""
    stored = await stored_delves.one(connection, lenient=True, live_channel_id=request.channel_id)
    party = stored and await parties.by_id(connection, stored.party_id, lenient=True)
    members = party.members if party else ()
    if who.strip():
        return (
            await character_lookup.find(connection, request, who, within=[m.character for m in members])
        ).member
    if members:
        return best_speaker([m for m in members if m.owner == request.user_id]) or best_speaker(members)
    with suppress(NotFoundError, AmbiguousError):
        return (await character_lookup.find(connection, request, "")).member
    return None


async def reaction(request: Request, who: str, modifier: int) -> ReactionChecked:
    async with request.read() as connection:
        speaker = await _speaker(connection, request, who)
        bx = GAME.of((await in_force(connection, request)).merged) == "bx"
    return roll_reaction(request.dice(), speaker, modifier, bx=bx)
