"""The commonest actions, played on the fight as this process remembers it. If it has moved on, the commit fails."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.services import rights, turns
from bot.services.playing import Card, Played, actor_of, is_of_this_round, play
from bot.services.request import Request
from bot.services.steps import Taken, commit
from rules.combat.actions import Round
from rules.combat.declaration import Action
from rules.errors import GroupfightError
from rules.rulebook import SYSTEMS
from rules.systems.by_the_book.whose import names_nobody
from storage.characters import with_owners
from storage.errors import ConflictError
from storage.fights import StoredFight

Meanwhile = Callable[[Played], object]  # may be given a step that is being written, and may yet fail


async def _commit_step(
    request: Request, before: StoredFight, taken: Taken, meanwhile: Meanwhile, pings: tuple[int, ...] = ()
) -> Played:
    played = Played(taken.stored, taken.stored.action, taken.step.events, request.user_name, pings=pings)
    await commit(
        request.deps.database, before, [taken], actor_of(request), {}, meanwhile=partial(meanwhile, played)
    )
    return played


async def from_memory(
    request: Request, action: Action, card: Card | None, meanwhile: Meanwhile
) -> Played | None:
    """A round that anyone may roll, or a player's turn. None if the fight must be read first."""
    before = request.deps.fights.get(request.channel_id)
    if before and SYSTEMS[before.fight.system].takes_turns:
        return await _turn_from_memory(request, before, action, card, meanwhile)
    if (
        before is None
        or not isinstance(action, Round)
        or card not in (None, Card(before.id, before.chain.steps))
    ):
        return None
    if before.fight.redacted or not rights.anyone_may(before, action):
        return None
    with suppress(GroupfightError, ConflictError):
        return await _commit_step(request, before, await play(request, before, action), meanwhile)
    return None


async def _turn_from_memory(
    request: Request, before: StoredFight, action: Action, card: Card | None, meanwhile: Meanwhile
) -> Played | None:
    """For their own character. Who plays whom is not in the fight, so that is read."""
    if not names_nobody(action) or before.fight.redacted or request.user_id == before.location.gm_id:
        return None
    if card and not (card.fight_id == before.id and is_of_this_round(card, before.fight)):
        return None
    async with request.read() as connection:
        fight = await with_owners(connection, before.fight)
        players = turns.players_in(fight, await turns.assigned_in(connection, before.location))
    if request.user_id not in players.values():
        return None
    before = before._replace(fight=turns.with_players(fight, players))
    with suppress(GroupfightError, ConflictError):
        meant = turns.as_meant(before.fight, action, players, request.user_id, gm=False)
        if not rights.is_their_own(before, meant, players, request.user_id):
            return None
        taken = await play(request, before, meant)
        pings = turns.to_ping(before.fight, taken.stored.fight, players, request.user_id)
        return await _commit_step(request, before, taken, meanwhile, pings)
    return None
