"""Putting a fight's card in front of the table, with its odds if they are ready."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.cards.awards import award_card
from bot.cards.fight import fight_card, gm_card
from bot.cards.odds import fight_beside_the_book
from bot.cards.record import log_reply
from bot.cards.reply import Reply
from bot.cards.status import status_card
from bot.charts import fight_chart
from bot.client import Groupfight
from bot.responder import Edit, Responder
from bot.retrying import UNSENT
from bot.send_delve import send_in_a_delve
from bot.services import awards, fight_queries, fights
from bot.services.errors import SeveralMonstersError
from bot.services.ledger import Given
from bot.services.odds import Chance
from bot.services.playing import Card, Played
from bot.services.request import Request
from rules.combat.actions import Switch
from rules.combat.declaration import Action
from rules.errors import UnconfirmedError
from rules.events import Event
from rules.events.fight import NotedPrivately
from rules.model.campaign_rules import AWARD
from rules.odds import has_exact_method
from rules.odds.comparison import is_compared
from storage.errors import StorageError

log = logging.getLogger(__name__)

_WAIT_FOR_ODDS = 0.025

T = TypeVar("T")
Draw = Callable[[Chance | None], Reply]


async def show_fight(
    bot: Groupfight, responder: Responder, played: Played, *, secret_options: bool = False
) -> None:
    """Discord shows a command's options with its first answer, so with `secret_options` that one is private."""
    fight = played.stored.fight
    if fight.over:
        if played.gm and any(isinstance(e.data, NotedPrivately) for e in played.events):
            await responder.send(gm_card(played, None))
        card, awarded = await _last_card(responder, played), await _awarded(responder, played)
        await send_in_a_delve(responder, _without_award(card) if awarded else card, *map(award_card, awarded))
    elif not fight.redacted:
        await _with_odds(bot, responder, played, lambda chance: fight_card(played, chance))
    else:
        if not secret_options:
            await responder.send(fight_card(played))
        if played.gm:
            await _with_odds(bot, responder, played, lambda chance: gm_card(played, chance))
        if secret_options:
            await responder.send(fight_card(played))


async def act_and_show(
    bot: Groupfight, responder: Responder, action: Action, card: Card | None = None, *, troops: str = ""
) -> None:
    """An action that the rules take for a slip is held for its user to confirm, in the fight as it is now."""
    drawn: list[tuple[Played, Reply]] = []

    def draw_ahead(played: Played) -> None:
        chance = bot.oddsmaker.on_the_loop(played.stored)
        if not played.stored.fight.over and (chance or not has_exact_method(played.stored.fight)):
            drawn.append((played, fight_card(played, chance)))

    try:
        played = await fights.act(responder.request, action, card, troops=troops, meanwhile=draw_ahead)
    except UnconfirmedError as doubt:
        now = await fight_queries.current_card(responder.request, card)

        async def go_ahead(pressed: Responder) -> None:
            await act_and_show(bot, pressed, replace(action, confirmed=True), now)

        label = "Finish the round and switch" if isinstance(action, Switch) else "Roll them anyway"
        await bot.confirmations.ask(responder, str(doubt), {label: go_ahead})
    except SeveralMonstersError as doubt:

        async def meaning(text: str, pressed: Responder) -> None:
            await act_and_show(bot, pressed, action, card, troops=text)

        choices = {label: partial(meaning, text) for label, text in doubt.choices.items()}
        await bot.confirmations.ask(responder, doubt.question, choices)
    else:
        if drawn and drawn[-1][0] is played:
            await responder.send(drawn[-1][1])
        else:
            await show_fight(bot, responder, played, secret_options=responder.private)


async def show_status(bot: Groupfight, responder: Responder, played: Played) -> None:
    fight = played.stored.fight
    awarded = fight.over and await awards.was_awarded(responder.request, played.stored)

    def draw(chance: Chance | None) -> Reply:
        card = status_card(played, chance)
        return _without_award(card) if awarded else card

    if fight.redacted and not played.gm:
        await responder.send(draw(None))
    else:
        await _with_odds(bot, responder, played, draw)


def _without_award(card: Reply) -> Reply:
    card.controls = [c for c in card.controls if not c.custom_id.startswith("gf:award:")]
    return card


async def send_log(responder: Responder, card: Card | None = None) -> None:
    reply = partial(log_reply, most=responder.interaction.filesize_limit)
    await responder.send(await fight_queries.with_record(responder.request, reply, card))


async def _awarded(responder: Responder, played: Played) -> list[Given]:
    """What the house rule award gave as the fight ended."""
    with suppress(StorageError):
        if AWARD.of(played.stored.fight.rules) == "auto":
            return await awards.of_fight(responder.request, played.stored)
    return []


async def _last_card(responder: Responder, played: Played) -> Reply:
    fight = played.stored.fight
    kept_back: tuple[Event, ...] = ()
    if fight.hidden and played.action != "start":
        with suppress(StorageError):  # the step is committed, so its card must go out whatever happens
            kept_back = await fight_queries.kept_back(responder.request, played.stored)
    card = fight_card(played, kept_back=kept_back)
    try:
        return card.with_chart(await asyncio.to_thread(fight_chart, fight)) if fight.round else card
    except Exception:
        log.exception("Failed to chart fight %d", played.stored.id)
        return card


async def _with_odds(bot: Groupfight, responder: Responder, played: Played, draw: Draw) -> None:
    chance = await worked_out(bot.oddsmaker.at_once(played.stored), _WAIT_FOR_ODDS)
    edit = await responder.send(draw(chance))
    compared = played.action == "start" and is_compared(played.stored.fight)
    if chance is None or compared:
        bot.later(_add_odds(bot, responder.request if compared else None, played, edit, draw, chance))


async def worked_out(working: Awaitable[T | None], patience: float | None = None) -> T | None:
    try:
        async with asyncio.timeout(patience):
            return await working
    except TimeoutError:
        return None
    except Exception:
        log.exception("Failed to work out a card's odds")
        return None


async def _add_odds(
    bot: Groupfight, comparing: Request | None, played: Played, edit: Edit, draw: Draw, chance: Chance | None
) -> None:
    """Its own chance if the card went without it, and then the book's for a request that is `comparing`."""
    stored = played.stored
    if chance is None and (chance := await worked_out(bot.oddsmaker.in_time(stored))):
        await amend(edit, draw(chance))
    if (
        chance
        and comparing
        and (book := await worked_out(bot.oddsmaker.beside_fight(comparing, stored, chance.win)))
    ):
        await amend(edit, fight_beside_the_book(draw(chance), stored, book))


async def amend(edit: Edit, card: Reply) -> None:
    try:
        await edit(card)
    except UNSENT as error:
        log.info("Could not add the odds to a card: %s", error)
