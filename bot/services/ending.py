"""Ending a fight whatever state it is in, so that no channel or party is ever stuck."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bot.services import rights
from bot.services.errors import NotFoundError
from bot.services.fights import act, call_off
from bot.services.playing import Played
from bot.services.request import Dependencies, Request
from rules.combat.actions import End
from rules.errors import GroupfightError
from storage import fights
from storage.errors import ConflictError, RepeatedError, UnavailableError, UnreadableError
from storage.fights import Actor

log = logging.getLogger(__name__)


class Abandoned(NamedTuple):
    """A fight that was closed without being read. Its parties are as they went in."""

    channel_id: int


@contextmanager
def _past_any_fault() -> Iterator[None]:
    """A refusal, or a database that is away, is no fault of the fight's."""
    try:
        yield
    except (GroupfightError, RepeatedError, UnavailableError):
        raise
    except UnreadableError as error:
        log.warning("Abandoning a fight: %s", error)
    except Exception:
        log.exception("Failed to end a fight by its rules, so it is abandoned")


async def end(request: Request) -> Played | Abandoned:
    """This channel's fight."""
    with _past_any_fault():
        return await act(request, End())
    async with request.read() as connection:
        found = await fights.locate_running(connection, request.channel_id)
        if found is None:
            raise NotFoundError("No fight is running in this channel. Start one with /groupfight.")
        await rights.require_gm_of(connection, request, found[1], "end it")
    await _abandon(request.deps, found[0], Actor(request.user_id, request.user_name, request.id))
    return Abandoned(request.channel_id)


async def end_from_afar(deps: Dependencies, fight_id: int, actor: Actor) -> Played | Abandoned | None:
    """None if it is over already, and holds no party."""
    with _past_any_fault():
        if played := await call_off(deps, fight_id, actor):
            return played
    return await _abandon(deps, fight_id, actor)


async def _abandon(deps: Dependencies, fight_id: int, actor: Actor) -> Abandoned | None:
    async with deps.database.read() as connection:
        location = await fights.locate(connection, fight_id)
    while location:
        with suppress(ConflictError):  # with a step that was taken meanwhile
            async with deps.database.write(location.scope_id) as connection:
                changed = await fights.abandon(connection, fight_id, actor._replace(interaction_id=None))
            return Abandoned(location.channel_id) if changed else None
    return None


async def channel_deleted(deps: Dependencies, channel_id: int) -> None:
    async with deps.database.read() as connection:
        stranded = await fights.running_under(connection, channel_id)
    for fight_id in stranded:
        await end_from_afar(deps, fight_id, Actor(None, "the channel's deletion"))
