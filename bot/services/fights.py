"""Starting a fight, acting in it and undoing.

Each reads, plays and then commits only if nothing has moved meanwhile, so no lock is held while dice roll.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import rights, turns
from bot.services.errors import BusyError, NotFoundError
from bot.services.from_memory import Meanwhile, from_memory
from bot.services.group_lookup import look_up_groups
from bot.services.house_rules import in_force
from bot.services.ledger import fight_key
from bot.services.playing import Card, Played, actor_of, is_of_this_round, is_small, play, require_room
from bot.services.request import Dependencies, Request, fresh_secret
from bot.services.steps import Also, Taken, commit, take
from rules import engine
from rules.combat.actions import Auto, End, Reinforce, Switch
from rules.combat.declaration import Action
from rules.dice.source import Dice, SecretDice
from rules.engine import Outcome
from rules.errors import RuleError
from rules.events import Event
from rules.events.fight import Undone
from rules.model.creatures import Member
from rules.model.fight import Fight
from rules.model.groups import Reading
from rules.model.house_rules import Rules
from rules.record.chain import Chain, Recorder
from rules.rulebook import SYSTEM, SYSTEMS, rules_for
from rules.systems.by_the_book.whose import names_nobody
from rules.text.events import render
from storage import awards, fights
from storage.errors import ConflictError, RepeatedError
from storage.fights import Actor, FightLocation, StoredFight

_OUT_OF_DATE = "That card is out of date: the fight has moved on. Use the newest card, or /fight status."
_TRIES = 10


class Opening(NamedTuple):
    side: str
    versus: str
    rules: Rules  # for this fight alone
    auto: bool = False
    practice: bool = False
    hidden: bool = False
    foes: Callable[[Rules, Dice], Reading] | None = None  # in place of `versus`, where they are read already
    unseen: bool = False  # hidden, with the foes' names and dice kept back too
    units: bool = False  # each line of a side is a unit


async def _in_turn(request: Request, attempt: Callable[[], Awaitable[Played]]) -> Played:
    async with request.deps.channels[request.channel_id]:
        for _ in range(_TRIES):
            try:
                played = await attempt()
            except ConflictError:
                async with request.read() as connection:
                    await _require_new(connection, request)
                continue
            if is_small(played.stored.fight):
                request.deps.fights.put(request.channel_id, played.stored)
            return played
    raise BusyError("Too much is happening to this fight at once. Nothing was changed: try again.")


async def _require_new(connection: AsyncConnection, request: Request) -> None:
    if await fights.handled(connection, request.id):
        raise RepeatedError


async def find(
    connection: AsyncConnection, request: Request, card: Card | None = None, *, ended_too: bool = False
) -> StoredFight:
    if card is None:
        stored = await (fights.latest if ended_too else fights.running)(connection, request.channel_id)
        if stored is None:
            raise NotFoundError("No fight is running in this channel. Start one with /groupfight.")
        return stored
    stored = await fights.by_id(connection, card.fight_id)
    if stored is None or stored.location.channel_id != request.channel_id:
        raise NotFoundError("That card's fight no longer exists. Start one with /groupfight.")
    if card.steps not in (None, stored.chain.steps) and not is_of_this_round(card, stored.fight):
        await _require_new(connection, request)
        raise BusyError(_OUT_OF_DATE)
    return stored


async def start(request: Request, opening: Opening, also: Also | None = None) -> Played:
    location = FightLocation(
        request.scope_id, request.channel_id, request.parent_id, request.user_id, opening.practice
    )

    async def attempt() -> Played:
        async with request.read() as connection:
            if running := await fights.running(connection, request.channel_id):
                await _require_new(connection, request)
                raise BusyError(
                    f"A fight is already running here: {running.fight.title}. See it with /fight status, "
                    "end it with /fight end, or start yours in a thread."
                )
            rules = rules_for((await in_force(connection, request)).merged, opening.rules)
            known = await look_up_groups(
                connection,
                request,
                opening.side,
                opening.versus,
                copies=opening.practice,
                units=opening.units,
            )
            takes_turns = SYSTEMS[SYSTEM.of(rules)].takes_turns
            assigned = await turns.assigned_in(connection, location) if takes_turns else {}

        def has_a_player(member: Member) -> bool:
            return turns.player_of(member, assigned) is not None

        def begin(dice: Dice) -> Outcome:
            dice = SecretDice(dice) if opening.unseen else dice
            side = known.read(opening.side, rules, dice, first_side=True)
            versus = opening.foes(rules, dice) if opening.foes else known.read(opening.versus, rules, dice)
            return engine.start(
                side,
                versus,
                rules,
                dice,
                hidden=opening.hidden,
                unseen=opening.unseen,
                has_a_player=has_a_player if takes_turns else None,
            )

        empty = StoredFight(0, location, Chain((fresh_secret(),)), 0, None, "", Fight(system="", rules={}))
        taken = [await request.play(lambda: take(empty, request.id, "start", begin))]
        if opening.auto:
            taken.append(await play(request, taken[0].stored, Auto(tend=True)))
        stored = await commit(request.deps.database, None, taken, actor_of(request), known.versions, also)
        events = tuple(event for each in taken for event in each.step.events)
        pings = turns.to_ping(None, stored.fight, turns.players_in(stored.fight, assigned), request.user_id)
        return Played(
            stored, "start", events, request.user_name, stored.fight.hidden is not None, True, pings
        )

    return await _in_turn(request, attempt)


async def _as_meant(
    connection: AsyncConnection, request: Request, stored: StoredFight, action: Action, card: Card | None
) -> tuple[StoredFight, Action, turns.Players]:
    """The fight with what the rules cannot look up themselves, and the action with the user's own character."""
    fight, switching = stored.fight, isinstance(action, Switch)
    if not (switching or SYSTEMS[fight.system].takes_turns):
        return stored, await rights.with_own_attacker(connection, request, stored, action), {}
    players = turns.players_in(fight, await turns.assigned_in(connection, stored.location))
    fight = turns.with_players(fight, players)
    if switching:
        standing = (await in_force(connection, request)).merged
        return stored._replace(fight=replace(fight, rules=standing | fight.rules)), action, players
    stale = card is not None and card.steps not in (None, stored.chain.steps)
    plays = request.user_id in players.values()
    if stale and not plays and names_nobody(action):  # it would be for someone other than the card showed
        raise BusyError(_OUT_OF_DATE)
    gm = names_nobody(action) and not stale and await _is_gm_if_it_matters(connection, request, stored, plays)
    return (
        stored._replace(fight=fight),
        turns.as_meant(fight, action, players, request.user_id, gm=gm),
        players,
    )


async def _is_gm_if_it_matters(
    connection: AsyncConnection, request: Request, stored: StoredFight, plays: bool
) -> bool:
    """Someone who plays a character acts for others unasked only in a fight that is their own."""
    return (
        request.user_id == stored.location.gm_id
        if plays
        else await rights.is_fight_gm(connection, request, stored)
    )


async def act(
    request: Request,
    action: Action,
    card: Card | None = None,
    *,
    troops: str = "",
    meanwhile: Meanwhile = lambda _: None,
) -> Played:
    """`troops` is the text of a reinforcement, which is read with the step's own dice."""

    async def attempt() -> Played:
        if played := await from_memory(request, action, card, meanwhile):
            return played
        async with request.read() as connection:
            before = await find(connection, request, card)
            before, meant, players = await _as_meant(connection, request, before, action, card)
            await rights.require_may_act(connection, request, before, meant)
            gm = before.fight.redacted and await rights.is_fight_gm(connection, request, before)
            known = (
                await look_up_groups(connection, request, troops, copies=before.location.practice)
                if troops
                else None
            )

        def reinforce(dice: Dice) -> Outcome:
            assert known and isinstance(action, Reinforce)
            dice = SecretDice(dice) if before.fight.unseen else dice
            reading = known.read(troops, before.fight.rules, dice, first_side=action.side == "side")
            return engine.step(before.fight, Reinforce(reading, action.merge, action.side, action.into), dice)

        if known:
            require_room(before)
            taken = await request.play(lambda: take(before, request.id, action.verb(), reinforce))
        else:
            taken = await play(request, before, meant)
        versions = known.versions if known else {}
        stored = await commit(request.deps.database, before, [taken], actor_of(request), versions)
        pings = turns.to_ping(before.fight, stored.fight, players, request.user_id)
        return Played(stored, action.verb(), taken.step.events, request.user_name, gm, pings=pings)

    return await _in_turn(request, attempt)


async def undo(request: Request, card: Card | None = None) -> Played:
    async def attempt() -> Played:
        async with request.read() as connection:
            before = await find(connection, request, card, ended_too=True)
            await rights.require_fight_gm(connection, request, before, "undo")
            if before.below is None:
                raise RuleError("There is nothing to undo: this is how the fight began. /fight end ends it.")
            if before.fight.over and await fights.running(connection, request.channel_id):
                raise BusyError("That fight cannot be reopened while another is running in this channel.")
            require_room(before)
            earlier = await fights.rewound(connection, before, before.below)
            awarded = before.fight.over and bool(await awards.by_key(connection, fight_key(before.id)))
        reopened = before.fight.over
        chain = before.chain.reopened(fresh_secret()) if reopened else before.chain
        outcome = Outcome(earlier.fight, (_undone(before, earlier.fight, awarded=awarded),))
        chain, step = Recorder(chain, request.id).seal("undo", outcome, undoes=before.top)
        taken = Taken(earlier._replace(chain=chain), step)
        stored = await commit(request.deps.database, before, [taken], actor_of(request), {})
        return Played(stored, "undo", step.events, request.user_name, stored.fight.redacted, reopened)

    return await _in_turn(request, attempt)


def _undone(before: StoredFight, earlier: Fight, *, awarded: bool) -> Event:
    rounds = range(earlier.round + 1, before.fight.round + 1)
    return render(Undone(before.action, rounds, reopened=before.fight.over, awarded=awarded))


async def call_off(deps: Dependencies, fight_id: int, actor: Actor) -> Played | None:
    """Ends a fight from outside its channel. None if it is over already."""
    for _ in range(_TRIES):
        async with deps.database.read() as connection:
            before = await fights.by_id(connection, fight_id)
        if before is None or before.fight.over:
            return None
        fight = before.fight
        taken = take(before, actor.interaction_id or 0, End.verb(), partial(engine.step, fight, End()))
        with suppress(ConflictError):
            stored = await commit(deps.database, before, [taken], actor, {})
            return Played(stored, End.verb(), taken.step.events, actor.name)
    raise BusyError("Too much is happening to that fight at once. Nothing was changed: try again.")
