"""The fight card's buttons, its More… menu and the forms that it opens."""

import re

import msgspec
from msgspec.structs import asdict

from bot.cards import forms
from bot.cards.controls import offer_key, offers
from bot.cards.record import log_reply, verdict_card
from bot.client import Groupfight
from bot.exchange import Exchange
from bot.services import fights, onlooking
from bot.services.errors import BusyError
from bot.services.fights import Card
from bot.showing import show_fight, show_status
from rules import actions
from rules.errors import ReadError
from rules.rulebook import SYSTEMS
from rules.words import quote

_BY_VERB = {kind.verb(): kind for system in SYSTEMS.values() for kind in system.moves}
_NUMBERS = ("modifier", "attacks", "ghp", "bonus", "morale")


def _number(name: str, typed: str) -> int:
    plain = re.sub(r"[−–—]", "-", typed).replace(" ", "")
    if not re.fullmatch(r"[-+]?[0-9]{1,7}", plain):
        raise ReadError(f"The {name} must be a whole number, such as 2, not {quote(typed)}.")
    return int(plain)


class CardControls:
    def __init__(self, bot: Groupfight) -> None:
        self.bot = bot

    async def _act(self, exchange: Exchange, action: actions.Action, fight_id: str, steps: str) -> None:
        played = await fights.act(exchange.request, action, Card(int(fight_id), int(steps)))
        await show_fight(self.bot, exchange, played)

    async def round(self, exchange: Exchange, *card: str) -> None:
        await self._act(exchange, actions.Round(), *card)

    async def auto(self, exchange: Exchange, *card: str) -> None:
        await self._act(exchange, actions.Auto(), *card)

    async def tend(self, exchange: Exchange, *card: str) -> None:
        await self._act(exchange, actions.Tend(), *card)

    async def choose(self, exchange: Exchange, fight_id: str, steps: str, *option: str) -> None:
        await self._act(exchange, actions.Choose(":".join(option)), fight_id, steps)

    async def undo(self, exchange: Exchange, fight_id: str, steps: str) -> None:
        await show_fight(
            self.bot, exchange, await fights.undo(exchange.request, Card(int(fight_id), int(steps)))
        )

    async def log(self, exchange: Exchange, fight_id: str) -> None:
        await exchange.send(await onlooking.with_record(exchange.request, log_reply, Card(int(fight_id))))

    async def verify(self, exchange: Exchange, fight_id: str) -> None:
        await exchange.send(
            verdict_card(*await onlooking.verify_fight(exchange.request, Card(int(fight_id))))
        )

    async def more(self, exchange: Exchange, fight_id: str, steps: str) -> None:
        request, picked = exchange.request, exchange.picked
        if picked == "log":
            await self.log(exchange, fight_id)
            return
        if picked == "status":
            await show_status(self.bot, exchange, await onlooking.status(request, Card(int(fight_id))))
            return
        stored = await onlooking.on_card(request, Card(int(fight_id), int(steps)))
        fight = stored.fight
        offer = next((o for place, o in enumerate(offers(fight)) if offer_key(place, o) == picked), None)
        if offer is None:
            raise BusyError("That is no longer on offer. /fight status shows a fresh card.")
        if offer.asks:
            if offer.action.needs_gm:
                await onlooking.require_gm(request, stored)
            await exchange.ask(forms.form_for(stored.id, fight, type(offer.action), asdict(offer.action)))
        else:
            await self._act(exchange, offer.action, fight_id, steps)

    async def act(self, exchange: Exchange, fight_id: str, verb: str) -> None:
        """A form may have been open for some rounds, so it applies to the fight as it is now."""
        card, kind, typed = Card(int(fight_id)), _BY_VERB[verb], exchange.answers
        fight = (await onlooking.on_card(exchange.request, card)).fight
        with self.bot.drafts.on_refusal(exchange, forms.form_for(card.fight_id, fight, kind, typed)):
            fields = {name: _number(name, text) if name in _NUMBERS else text for name, text in typed.items()}
            troops = str(fields.pop("troops", ""))
            played = await fights.act(exchange.request, msgspec.convert(fields, kind), card, troops=troops)
        await show_fight(self.bot, exchange, played)


async def setup(bot: Groupfight) -> None:
    controls = CardControls(bot)
    for name in ("round", "auto", "tend", "choose", "undo", "log", "verify", "more", "act"):
        bot.routes[name] = getattr(controls, name)
