"""A mass battle's own controls, and /pair."""

from collections.abc import Mapping
from typing import Any

from bot.cards.battle import pairings_form
from bot.client import Groupfight
from bot.cogs.action_commands import command_for
from bot.cogs.base import Interaction
from bot.responder import Responder
from bot.send_fight import act_and_show
from bot.services import fight_queries
from bot.services.playing import Card
from rules.combat.actions import ArmyVariant, Pair, Variant
from rules.combat.declaration import Action, Command


async def setup(bot: Groupfight) -> None:
    async def command(interaction: Interaction, kind: type[Action], typed: Mapping[str, Any]) -> None:
        await act_and_show(bot, Responder.of(interaction), kind.from_typed(typed))

    async def pairings(responder: Responder, fight_id: str, _steps: str) -> None:
        stored = await fight_queries.on_card(responder.request, Card(int(fight_id)))
        await fight_queries.require_may_fill_in(responder.request, stored, Pair())
        await responder.ask(pairings_form(stored))

    async def variant(responder: Responder, fight_id: str, steps: str) -> None:
        chosen = Variant(ArmyVariant(responder.picked))
        await act_and_show(bot, responder, chosen, Card(int(fight_id), int(steps)))

    options = Command(options=("group", "target", "order"), renamed={"group": "unit", "target": "foe"})
    bot.tree.add_command(command_for(Pair, options, command))
    bot.routes |= {"pairings": pairings, "variant": variant}
