"""The buttons, menus and forms of a delve's cards."""

from collections.abc import Callable
from functools import partial

from bot import send_fight
from bot.cards import adventure_forms as forms
from bot.cards.delve import end_card, page_card, revealed_card, table_card
from bot.cards.delve_controls import TYPE_A_KEY, back_to_the_delve, control, room_choices
from bot.cards.delve_forms import BY_HOUSE_RULE, effect_form, key_form, settings_form, tell_form
from bot.cards.forms import Form
from bot.cards.reply import Reply
from bot.cards.room import description, is_marked, room_name
from bot.cards.text import plain
from bot.client import Route
from bot.cogs.card import whole_number
from bot.cogs.delve_party import PartyControls
from bot.responder import Responder
from bot.send_delve import revealed, show_in_place, show_status, show_step, show_to_gm, with_map
from bot.services import (
    adventure_edits,
    delve_fights,
    delve_party,
    delve_start,
    delves,
    fight_queries,
    house_rules,
    monsters,
)
from bot.services.adventure_edits import SeveralRoomsError, find_room
from bot.services.delve_fights import NeedsFiguresError
from bot.services.delves import Card, Shown
from bot.services.errors import BusyError, NotFoundError
from rules.campaign.adventures import figures_from
from rules.campaign.delve import clock, meetings, rooms
from rules.campaign.delve.context import DelveContext
from rules.campaign.delve.state import Light
from rules.errors import ReadError
from rules.model.adventure import Room
from rules.reading.adventures.read_aloud import without_spoilers

_HOUR = 6


async def enter(responder: Responder, card: Card, which: str | int) -> None:
    try:
        shown = await delves.enter(responder.request, card, which)
    except SeveralRoomsError as doubt:
        choices = room_choices(await delves.gm_view(responder.request, card), doubt.rooms)
        await responder.send(
            Reply("❓ Several rooms have that key. Which one?", controls=choices, private=True)
        )
    else:
        await show_step(responder, shown, brief=False)


async def undo(responder: Responder, card: Card) -> None:
    await show_step(responder, await delve_party.undo(responder.request, card), brief=False)


async def end(responder: Responder, card: Card) -> None:
    shown = await delve_start.end(responder.request, card)
    if shown is None:
        await responder.send(Reply("🏁 The delve has ended. I could not read what was saved of it."))
    else:
        await responder.send(end_card(shown, await delve_party.winnings(responder.request, shown)))


def _room_of(shown: Shown, room_id: str | int) -> Room:
    """One that the party has seen, so that no button shows a solo player more."""
    if int(room_id) not in shown.delve.rooms:
        raise NotFoundError("The party has not been in that room.")
    return find_room(shown.adventure, int(room_id))


async def _settings_form(responder: Responder, card: Card) -> Form:
    shown = await delves.gm_view(responder.request, card)
    return settings_form(shown, (await house_rules.show(responder.request)).merged)


class DelveControls(PartyControls):
    """A control's verb, or the value picked in More…, names its method: `go` is handled by `on_go`."""

    async def pressed(self, responder: Responder, delve_id: str, verb: str, *arguments: str) -> None:
        handle: Route = getattr(self, f"on_{verb}")
        try:
            await handle(responder, Card(None if delve_id == "here" else int(delve_id)), *arguments)
        except BusyError:
            responder.retry = responder.retry or back_to_the_delve()
            raise

    async def on_more(self, responder: Responder, card: Card) -> None:
        await getattr(self, f"on_{responder.picked}")(responder, card)

    async def on_show(self, responder: Responder, card: Card) -> None:
        await show_status(responder, await delves.current(responder.request, card))

    async def on_undo(self, responder: Responder, card: Card, version: str) -> None:
        await undo(responder, card._replace(version=int(version)))

    async def on_end(self, responder: Responder, card: Card) -> None:
        await end(responder, card)

    async def _step(
        self, responder: Responder, card: Card, action: str, move: Callable[[DelveContext], object]
    ) -> None:
        await show_step(responder, await delves.step(responder.request, card, action, move))

    async def _in_place(
        self,
        responder: Responder,
        card: Card,
        action: str,
        move: Callable[[DelveContext], object],
        *,
        tell: bool = False,
    ) -> None:
        shown = await delves.step(responder.request, card, action, move)
        await show_in_place(responder, shown, table_card(shown) if tell and not shown.delve.solo else None)

    # Moving

    async def on_go(self, responder: Responder, card: Card, room_id: str) -> None:
        await enter(responder, card, int(room_id))

    async def on_pick(self, responder: Responder, card: Card) -> None:
        picked = responder.picked
        await (self.on_ask(responder, card) if picked == TYPE_A_KEY else enter(responder, card, int(picked)))

    async def on_ask(self, responder: Responder, card: Card) -> None:
        await responder.ask(key_form(await delves.gm_view(responder.request, card)))

    async def on_keyed(self, responder: Responder, card: Card) -> None:
        typed = await self.bot.drafts.submitted(
            responder, key_form(await delves.gm_view(responder.request, card))
        )
        if not typed:
            raise ReadError("Pick a room, or type its key.")
        await enter(responder, card, typed.get("key") or int(typed["room"]))

    async def on_search(self, responder: Responder, card: Card, room_id: str = "") -> None:
        def search(context: DelveContext) -> None:
            rooms.search(context, int(room_id or context.delve.room))

        await self._in_place(responder, card, "search", search, tell=True)

    # Time and light

    async def on_turn(self, responder: Responder, card: Card, turn: str) -> None:
        await self._in_place(
            responder, card._replace(turn=int(turn)), "turn", partial(clock.wait, turns=1), tell=True
        )

    async def on_wait(self, responder: Responder, card: Card, turn: str) -> None:
        await self._step(responder, card._replace(turn=int(turn)), "turn", partial(clock.wait, turns=1))

    async def on_hour(self, responder: Responder, card: Card) -> None:
        await self._step(responder, card, "turn", partial(clock.wait, turns=_HOUR))

    async def on_torch(self, responder: Responder, card: Card, source: Light = Light.TORCH) -> None:
        await self._in_place(responder, card, "light", partial(clock.kindle, source=source), tell=True)

    async def on_lantern(self, responder: Responder, card: Card) -> None:
        await self.on_torch(responder, card, Light.LANTERN)

    async def on_daylight(self, responder: Responder, card: Card) -> None:
        await self.on_torch(responder, card, Light.DAYLIGHT)

    async def on_checks(self, responder: Responder, card: Card) -> None:
        await self._in_place(
            responder, card, "setting", lambda context: context.update(checks=not context.delve.checks)
        )

    async def on_effect(self, responder: Responder, card: Card) -> None:
        await responder.ask(effect_form(await delves.gm_view(responder.request, card)))

    async def on_timed(self, responder: Responder, card: Card) -> None:
        typed = await self.bot.drafts.submitted(
            responder, effect_form(await delves.gm_view(responder.request, card))
        )
        track = partial(
            clock.track, typed=typed["name"], turns=whole_number("number of turns", typed["turns"])
        )
        await self._step(responder, card, "effect", track)

    async def on_settings(self, responder: Responder, card: Card) -> None:
        await responder.ask(await _settings_form(responder, card))

    async def on_set(self, responder: Responder, card: Card) -> None:
        typed = await self.bot.drafts.submitted(responder, await _settings_form(responder, card))
        level = whole_number("level", typed["level"]) if "level" in typed else 0
        system = typed.get("system", BY_HOUSE_RULE)
        settle = partial(clock.change_settings, system="" if system == BY_HOUSE_RULE else system, level=level)
        await show_to_gm(responder, await delves.step(responder.request, card, "setting", settle))

    # Meetings. Room 0 stands for the wanderers.

    async def on_wanderers(self, responder: Responder, card: Card) -> None:
        await self._in_place(responder, card, "wanderers", clock.draw_wanderers)

    async def on_react(self, responder: Responder, card: Card, room_id: str) -> None:
        await self._in_place(responder, card, "reaction", partial(meetings.react, room_id=int(room_id)))

    async def on_avoid(self, responder: Responder, card: Card) -> None:
        await self._in_place(responder, card, "avoid", meetings.avoid_wanderers)

    async def on_foes(self, responder: Responder, card: Card, room_id: str) -> None:
        choose = partial(
            meetings.choose_foes, room_id=int(room_id), places=set(map(int, responder.all_picked))
        )
        await self._in_place(responder, card, "foes", choose)

    async def on_fight(self, responder: Responder, card: Card, room_id: str) -> None:
        try:
            played = await delve_fights.start(responder.request, card, int(room_id))
        except NeedsFiguresError as lack:
            await self._without_figures(responder, card, room_id, lack)
        else:
            await send_fight.show_fight(self.bot, responder, played)

    async def _without_figures(
        self, responder: Responder, card: Card, room_id: str, lack: NeedsFiguresError
    ) -> None:
        shown = await delves.gm_view(responder.request, card)
        if not shown.delve.solo and not responder.components:
            await self.on_figures(responder, card, room_id)
            return
        choices = [
            control(shown, "Use a stand-in", "standin", room_id),
            control(shown, "Give figures", "figures", room_id),
        ]
        said = f"❓ {plain(str(lack))} A stand-in is a plain monster that suits the dungeon's level."
        await responder.send(Reply(said, controls=choices, private=not shown.delve.solo))

    async def on_standin(self, responder: Responder, card: Card, room_id: str) -> None:
        played = await delve_fights.start(responder.request, card, int(room_id), stand_ins=True)
        await send_fight.show_fight(self.bot, responder, played)

    async def on_figures(self, responder: Responder, card: Card, room_id: str) -> None:
        if names := await delve_fights.lacking_figures(responder.request, card, int(room_id)):
            await responder.ask(forms.figures_form(("delve", card.delve_id, "figured", room_id), names))
        else:
            await self.on_fight(responder, card, room_id)

    async def on_figured(self, responder: Responder, card: Card, room_id: str) -> None:
        request = responder.request
        names = await delve_fights.lacking_figures(request, card, int(room_id))
        form = forms.figures_form(("delve", card.delve_id, "figured", room_id), names)
        typed, bestiary = await self.bot.drafts.submitted(responder, form), await monsters.bestiary(request)
        give = await request.play(lambda: figures_from(typed, bestiary))
        if adventure_id := (await delves.gm_view(request, card)).stored.source.adventure_id:
            await adventure_edits.give_figures(request, adventure_id, typed)
        try:
            played = await delve_fights.start(request, card, int(room_id), give)
        except NeedsFiguresError as lack:
            await self._without_figures(responder, card, room_id, lack)
        else:
            await send_fight.show_fight(self.bot, responder, played)

    async def on_battle(self, responder: Responder, _: Card) -> None:
        await send_fight.show_status(self.bot, responder, await fight_queries.status(responder.request))

    # Text

    async def on_reveal(self, responder: Responder, card: Card, room_id: str) -> None:
        shown = await delves.gm_view(responder.request, card)
        room = _room_of(shown, room_id)
        if (shown.stored.source.shipped or is_marked(room)) and (words := description(room)[0]):
            shown = await delves.step(
                responder.request, card, "reveal", partial(rooms.reveal, room_id=room.id)
            )
            await show_in_place(
                responder, shown, await with_map(revealed_card(words), shown, revealed(shown))
            )
        else:
            await responder.ask(tell_form(shown, room, guess=True))

    async def on_tell(self, responder: Responder, card: Card) -> None:
        shown = await delves.gm_view(responder.request, card)
        await responder.ask(tell_form(shown, _room_of(shown, shown.delve.room)))

    async def on_told(self, responder: Responder, card: Card, room_id: str) -> None:
        shown = await delves.gm_view(responder.request, card)
        typed = await self.bot.drafts.submitted(responder, tell_form(shown, _room_of(shown, room_id)))
        if not (words := without_spoilers(typed["words"])):
            raise ReadError("All of that is between spoiler bars, so there is nothing to reveal.")
        shown = await delves.step(
            responder.request, card, "reveal", partial(rooms.reveal, room_id=int(room_id))
        )
        await responder.send(await with_map(revealed_card(words), shown, revealed(shown)))
        await show_to_gm(responder, shown)

    async def on_read(self, responder: Responder, card: Card, room_id: str, page: str) -> None:
        shown = await delves.gm_view(responder.request, card)
        room = _room_of(shown, room_id)
        await responder.send(page_card(shown, room_name(room), room.text, int(page), "read", room_id))

    async def on_section(self, responder: Responder, card: Card, page: str = "0") -> None:
        shown = await delves.gm_view(responder.request, card)
        name = _room_of(shown, shown.delve.room).section
        text = next((section.text for section in shown.adventure.sections if section.name == name), "")
        await responder.send(page_card(shown, name or "This part", text, int(page), "section"))

    async def on_introduction(self, responder: Responder, card: Card, page: str = "0") -> None:
        shown = await delves.gm_view(responder.request, card)
        await responder.send(
            page_card(shown, "Introduction", shown.adventure.text, int(page), "introduction")
        )

    async def on_edit(self, responder: Responder, card: Card) -> None:
        shown = await delves.gm_view(responder.request, card)
        room = _room_of(shown, shown.delve.room)
        await responder.ask(
            forms.edit_form(("adventure", shown.stored.source.adventure_id, "edited", room.id), room)
        )
