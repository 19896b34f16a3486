"""Putting a fight's card in front of the table, with its odds if they are ready."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.cards.fight import behind_the_screen, fight_card
from bot.cards.reply import Reply
from bot.cards.status import status_card
from bot.charts import fight_chart
from bot.client import Groupfight
from bot.exchange import UNSENT, Edit, Exchange
from bot.services import onlooking
from bot.services.fights import Played
from bot.services.odds import Chance
from rules.events import Event
from storage.errors import UnavailableError

log = logging.getLogger(__name__)

_WAIT_FOR_ODDS = 0.05

Draw = Callable[[Chance | None], Reply]


async def show_fight(
    bot: Groupfight, exchange: Exchange, played: Played, *, secret_options: bool = False
) -> None:
    """Discord shows a command's options with its first answer, so with `secret_options` that one is private."""
    fight = played.stored.fight
    if fight.over:
        await exchange.send(await _last_card(exchange, played))
    elif not fight.veiled:
        await _with_odds(bot, exchange, played, lambda chance: fight_card(played, chance))
    else:
        if not secret_options:
            await exchange.send(fight_card(played))
        if played.gm:
            await _with_odds(bot, exchange, played, lambda chance: behind_the_screen(played, chance))
        if secret_options:
            await exchange.send(fight_card(played))


async def show_status(bot: Groupfight, exchange: Exchange, played: Played) -> None:
    await _with_odds(bot, exchange, played, lambda chance: status_card(played, chance))


async def _last_card(exchange: Exchange, played: Played) -> Reply:
    fight = played.stored.fight
    kept_back: tuple[Event, ...] = ()
    if fight.hidden and played.action != "start":
        with suppress(UnavailableError):  # the step is committed, so its card must go out whatever happens
            kept_back = await onlooking.kept_back(exchange.request, played.stored)
    card = fight_card(played, kept_back=kept_back)
    try:
        return card.with_chart(await asyncio.to_thread(fight_chart, fight)) if fight.round else card
    except Exception:
        log.exception("Failed to chart fight %d", played.stored.id)
        return card


async def _with_odds(bot: Groupfight, exchange: Exchange, played: Played, draw: Draw) -> None:
    working = asyncio.ensure_future(_chance(bot, played))
    await asyncio.wait([working], timeout=_WAIT_FOR_ODDS)
    if working.done():
        await exchange.send(draw(working.result()))
    else:
        bot.later(_add_odds(await exchange.send(draw(None)), working, draw))


async def _chance(bot: Groupfight, played: Played) -> Chance | None:
    try:
        return await bot.oddsmaker.chance(played.stored.fight)
    except Exception:
        log.exception("Failed to work out the odds of fight %d", played.stored.id)
        return None


async def _add_odds(edit: Edit, working: asyncio.Future[Chance | None], draw: Draw) -> None:
    if chance := await working:
        try:
            await edit(draw(chance))
        except UNSENT as error:
            log.info("Could not add the odds to a card: %s", error)
