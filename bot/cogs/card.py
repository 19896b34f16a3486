"""The fight card's buttons, its More… menu and the forms that it opens."""

import re

from msgspec.structs import asdict, replace

from bot.cards import forms
from bot.cards.controls import menu_actions
from bot.cards.more import REST, all_my_moves, menu_key
from bot.cards.opening import details_card
from bot.cards.record import verdict_card
from bot.client import Groupfight
from bot.responder import Responder
from bot.send_fight import act_and_show, send_log, show_fight, show_status
from bot.services import fight_queries, fights
from bot.services.errors import BusyError
from bot.services.playing import Card
from rules.combat import actions
from rules.combat.declaration import Action
from rules.errors import ReadError
from rules.rulebook import SYSTEMS
from rules.text.words import one_line, quote


def whole_number(name: str, typed: str) -> int:
    plain = re.sub(r"[−–—]", "-", one_line(typed)).replace(" ", "")
    if not re.fullmatch(r"[-+]?[0-9]{1,7}", plain):
        raise ReadError(f"The {name} must be a whole number, such as 2, not {quote(typed)}.")
    return int(plain)


class CardControls:
    def __init__(self, bot: Groupfight) -> None:
        self.bot = bot

    async def _act(self, responder: Responder, action: Action, fight_id: str, steps: str) -> None:
        await act_and_show(self.bot, responder, action, Card(int(fight_id), int(steps)))

    async def round(self, responder: Responder, *card: str) -> None:
        await self._act(responder, actions.Round(), *card)

    async def auto(self, responder: Responder, *card: str) -> None:
        await self._act(responder, actions.Auto(), *card)

    async def tend(self, responder: Responder, *card: str) -> None:
        await self._act(responder, actions.Tend(), *card)

    async def choose(self, responder: Responder, fight_id: str, steps: str, *option: str) -> None:
        await self._act(responder, actions.Choose(":".join(option)), fight_id, steps)

    async def switch(self, responder: Responder, fight_id: str, steps: str, system: str) -> None:
        await act_and_show(self.bot, responder, actions.Switch(system), Card(int(fight_id), int(steps)))

    async def pressing(self, responder: Responder, fight_id: str, steps: str, place: str) -> None:
        fight = (await fight_queries.on_card(responder.request, Card(int(fight_id), int(steps)))).fight
        await self._act(responder, SYSTEMS[fight.system].buttons(fight)[int(place)].action, fight_id, steps)

    async def undo(self, responder: Responder, fight_id: str, steps: str) -> None:
        await show_fight(
            self.bot, responder, await fights.undo(responder.request, Card(int(fight_id), int(steps)))
        )

    async def log(self, responder: Responder, fight_id: str) -> None:
        await send_log(responder, Card(int(fight_id)))

    async def details(self, responder: Responder, fight_id: str) -> None:
        request, card = responder.request, Card(int(fight_id))
        fight = (await fight_queries.on_card(request, card)).fight
        await responder.send(details_card(fight, await fight_queries.opening_events(request, card)))

    async def verify(self, responder: Responder, fight_id: str) -> None:
        await responder.send(
            verdict_card(*await fight_queries.verify_fight(responder.request, Card(int(fight_id))))
        )

    async def more(self, responder: Responder, fight_id: str, steps: str, *_page: str) -> None:
        request, picked = responder.request, responder.picked
        if picked == "log":
            await self.log(responder, fight_id)
            return
        if picked == "status":
            await show_status(self.bot, responder, await fight_queries.status(request, Card(int(fight_id))))
            return
        stored = await fight_queries.on_card(request, Card(int(fight_id), int(steps)))
        fight = stored.fight
        if picked == REST:
            entries = menu_actions(fight)
            allowed = await fight_queries.allowed(request, stored, [entry.action for entry in entries])
            await responder.send(all_my_moves(stored, entries, allowed))
            return
        entry = next((o for place, o in enumerate(menu_actions(fight)) if menu_key(place, o) == picked), None)
        if entry is None:
            raise BusyError("That is no longer on offer. /fight status shows a fresh card.")
        if entry.asks:
            await fight_queries.require_may_fill_in(request, stored, entry.action)
            await responder.ask(forms.form_for(stored.id, fight, type(entry.action), asdict(entry.action)))
        else:
            await self._act(responder, entry.action, fight_id, steps)

    async def act(self, responder: Responder, fight_id: str, verb: str) -> None:
        """A form may have been open for some rounds, so it applies to the fight as it is now."""
        card, kind = Card(int(fight_id)), actions.ACTIONS[verb]
        fight = (await fight_queries.on_card(responder.request, card)).fight
        typed = await self.bot.drafts.submitted(responder, forms.form_for(card.fight_id, fight, kind, {}))
        inputs = kind.inputs()
        fields = {
            name: whole_number(name, text) if inputs[name].kind is int else text
            for name, text in typed.items()
        }
        action = kind.from_typed(fields)
        if kind is actions.Cast and SYSTEMS[fight.system].takes_turns:  # the form is a player's turn
            action = replace(action, own=True)
        await act_and_show(self.bot, responder, action, card, troops=typed.get("troops", ""))


async def setup(bot: Groupfight) -> None:
    controls = CardControls(bot)
    for name in ("round", "auto", "tend", "choose", "undo", "log", "details", "verify", "more", "act"):
        bot.routes[name] = getattr(controls, name)
    bot.routes |= {"pressing": controls.pressing, "switch": controls.switch}
