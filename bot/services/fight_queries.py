"""Looking at a fight, and saying who runs and plays it. None of this is a step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from bot.services import quotas, rights, turns
from bot.services.errors import NotFoundError
from bot.services.fights import find
from bot.services.playing import Card, Played
from bot.services.records import use_record
from bot.services.request import Request
from rules import limits
from rules.combat.declaration import Action
from rules.errors import GroupfightError
from rules.events import Event, redact
from rules.model.creatures import Member
from rules.model.fight import Fight
from rules.model.lookup import find_figures
from rules.record.log import Record
from rules.record.verify import Verdict, verify_record
from rules.rulebook import SYSTEMS
from rules.systems.by_the_book.initiative import waited_for
from rules.text.words import key
from storage import fights, players
from storage.fights import StoredFight

T = TypeVar("T")


async def running(request: Request) -> Fight | None:
    async with request.read() as connection:
        stored = await fights.running(connection, request.channel_id)
    return stored.fight if stored else None


async def status(request: Request, card: Card | None = None) -> Played:
    """The fight with the events of its last step, in case its card never arrived."""
    async with request.read() as connection:
        stored = await find(connection, request, card, ended_too=True)
        last = await fights.step_at(connection, stored.id, stored.chain.steps - 1)
        gm = stored.fight.redacted and await rights.is_fight_gm(connection, request, stored)
    return Played(stored, "status", last.events, gm=gm, new_secret=True)


async def kept_back(request: Request, stored: StoredFight) -> tuple[Event, ...]:
    """What the first card of a hidden fight left out."""
    async with request.read() as connection:
        first = await fights.step_at(connection, stored.id, 0)
    return tuple(event for event in first.events if event.veiled is not None)


async def opening_events(request: Request, card: Card) -> tuple[Event, ...]:
    """The events of the fight's first step, as far as this user may see them."""
    async with request.read() as connection:
        stored = await find(connection, request, card)
        first = await fights.step_at(connection, stored.id, 0)
        sees_all = not stored.fight.redacted or await rights.is_fight_gm(connection, request, stored)
    return first.events if sees_all else redact(first.events)


async def on_card(request: Request, card: Card) -> StoredFight:
    async with request.read() as connection:
        return await find(connection, request, card)


async def attacker(request: Request, typed: str) -> tuple[Fight, Member]:
    """Whom /attack would be for, to suggest their foes and weapons."""
    async with request.read() as connection:
        stored = await find(connection, request)
        played = turns.players_in(stored.fight, await turns.assigned_in(connection, stored.location))

    def meant() -> Member:
        fight = stored.fight
        if typed.strip():
            group, members = find_figures(fight, typed)
            return (members or group.members)[0]
        own = [m for m in fight.members if played.get(m.id) == request.user_id and not m.retainer]
        waited = waited_for(fight) if SYSTEMS[fight.system].takes_turns else []
        party = [m for g in fight.groups if g.players for m in g.members]
        return ([m for m in waited if m in own] or own or waited or party or fight.members)[0]

    return stored.fight, await request.play(meant)


async def current_card(request: Request, card: Card | None) -> Card:
    async with request.read() as connection:
        stored = await find(connection, request, card)
    return Card(stored.id, stored.chain.steps)


async def require_may_fill_in(request: Request, stored: StoredFight, action: Action) -> None:
    async with request.read() as connection:
        await rights.require_may_act(connection, request, stored, action, blank=True)


async def allowed(request: Request, stored: StoredFight, actions: Sequence[Action]) -> set[int]:
    """The places of those actions that this user may take, or may fill in."""
    places = set()
    async with request.read() as connection:
        if await rights.is_fight_gm(connection, request, stored):
            return set(range(len(actions)))
        for place, action in enumerate(actions):
            with suppress(GroupfightError):
                if not action.needs_gm:
                    await rights.require_may_act(connection, request, stored, action, blank=True)
                    places.add(place)
    return places


async def with_record(request: Request, use: Callable[[Record], T], card: Card | None = None) -> T:
    """What `use` makes of the running fight's record, or else the last one's."""
    async with request.read() as connection:
        stored = await find(connection, request, card, ended_too=True)
    return await use_record(request, stored, use)


async def verify_fight(request: Request, card: Card | None = None) -> tuple[str, Verdict]:
    async with request.read() as connection:
        stored = await (
            find(connection, request, card) if card else fights.last_ended(connection, request.channel_id)
        )
    if stored is None:
        raise NotFoundError(
            "No fight has ended in this channel. A fight's dice can be checked only once it is over."
        )
    return await use_record(request, stored, lambda record: (record.opening.title, verify_record(record)))


async def hand_over(request: Request, user_id: int) -> None:
    async with request.write() as connection:
        stored = await find(connection, request)
        await rights.require_fight_gm(connection, request, stored, "hand it over")
        await fights.hand_over(connection, stored.id, user_id)
    request.deps.fights.drop(request.channel_id)  # which remembers its GM


async def assign_player(request: Request, fighter: str, user_id: int | None) -> list[str]:
    """Names the player of one member or a whole group. That lasts in this channel from fight to fight."""
    async with request.read() as connection:
        stored = await find(connection, request)
        await rights.require_fight_gm(connection, request, stored, "say who plays a fighter")
    group, members = await request.play(lambda: find_figures(stored.fight, fighter))
    names = [m.name for m in members or group.members]
    async with request.write() as connection:
        here = (stored.location.scope_id, request.channel_id)
        assigned = {*await players.of_channel(connection, *here), *map(key, names)}
        limits.within(
            len(assigned if user_id else names), quotas.PLAYERS_A_CHANNEL, "fighters with players here"
        )
        for name in names:
            await players.put(connection, *here, name, user_id)
        return names
