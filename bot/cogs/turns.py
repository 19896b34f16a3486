"""/attack and /effect, and the controls with which a player takes a turn."""

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe
from msgspec.structs import asdict

from bot.cards import forms
from bot.cards.names import one_of_each_first
from bot.client import Groupfight
from bot.cogs import completing
from bot.cogs.base import Cog, Interaction, completer, matching
from bot.responder import Responder
from bot.send_fight import act_and_show
from bot.services import fight_queries
from bot.services.playing import Card
from bot.services.request import Request
from rules.combat.actions import AddEffect, Attack, Proceed, SavingThrow
from rules.model.creatures import DOWN
from rules.systems.by_the_book.arms import carried
from rules.systems.by_the_book.whose import action_of
from rules.tables.gear import WEAPONS
from rules.tables.saves import Save
from rules.text.actions import WORDS

_ATTACK, _EFFECT = WORDS["attack"].fields, WORDS["effect"].fields


@completer
async def _foes(request: Request, typed: str, options: Namespace) -> list[str]:
    fight, attacker = await fight_queries.attacker(request, options.who or "")
    side = next(g.side for g in fight.groups if attacker in g.members)
    groups = fight.fighting(side.other)
    names = one_of_each_first(m.name for g in groups for m in g.members if m.condition not in DOWN)
    return matching(typed, dict.fromkeys([*names[:2_000], *(g.name for g in groups)]))


@completer
async def _weapons(request: Request, typed: str, options: Namespace) -> list[str]:
    fight, attacker = await fight_queries.attacker(request, options.who or "")
    unseen = any(fight.disguises(g) and attacker in g.members for g in fight.groups)
    own = [] if unseen else [weapon.name for weapon in carried(attacker.stats)]
    return matching(typed, [*(own or [weapon.name for weapon in WEAPONS]), "fists"])


def _card(fight_id: str, steps: str, number: str) -> Card:
    return Card(int(fight_id), int(steps), int(number))


class TurnsCog(Cog):
    @app_commands.command(description="Attack with your own character, now or when their turn comes")
    @describe(
        target="Whom; their last target or the obvious one, if left out",
        weapon=_ATTACK["weapon"].help,
        who="Another character of yours, or for the GM anyone",
        modifier=_ATTACK["modifier"].help,
        how="Such as charge, sneak, subdue, long-range, half-cover or 60 ft; several with commas",
    )
    @autocomplete(target=_foes, weapon=_weapons, who=completing.anyone, how=completing.attack_modes)
    async def attack(
        self,
        interaction: Interaction,
        target: str = "",
        weapon: str = "",
        who: str = "",
        modifier: app_commands.Range[int, -1000, 1000] = 0,
        how: str = "",
    ) -> None:
        action = Attack(who, target, mode=how, weapon=weapon, modifier=modifier)
        await act_and_show(self.bot, Responder.of(interaction), action)

    @app_commands.command(description=WORDS["effect"].description)
    @describe(**{name: words.help for name, words in _EFFECT.items()})
    @autocomplete(who=completing.targets)
    async def effect(
        self, interaction: Interaction, name: str, who: str, duration: str = "", does: str = ""
    ) -> None:
        await act_and_show(self.bot, Responder.of(interaction), AddEffect(name, who, duration, does))

    async def pressed_attack(self, responder: Responder, *card: str) -> None:
        await act_and_show(self.bot, responder, Attack(), _card(*card))

    async def proceed(self, responder: Responder, fight_id: str, steps: str) -> None:
        await act_and_show(self.bot, responder, Proceed(), Card(int(fight_id), int(steps)))

    async def picked(self, responder: Responder, *card: str) -> None:
        entry = action_of(responder.picked)
        if not entry.asks:
            await act_and_show(self.bot, responder, entry.action, _card(*card))
            return
        stored = await fight_queries.on_card(responder.request, _card(*card))
        await responder.ask(forms.form_for(stored.id, stored.fight, type(entry.action), asdict(entry.action)))

    async def call_a_save(self, responder: Responder, fight_id: str, column: str) -> None:
        stored = await fight_queries.on_card(responder.request, Card(int(fight_id)))
        await fight_queries.require_may_fill_in(responder.request, stored, SavingThrow())
        filled = {"category": list(Save)[int(column)].value}
        await responder.ask(forms.form_for(stored.id, stored.fight, SavingThrow, filled))


async def setup(bot: Groupfight) -> None:
    await bot.add_cog(cog := TurnsCog(bot))
    bot.routes |= {
        "attack": cog.pressed_attack,
        "proceed": cog.proceed,
        "turn": cog.picked,
        "call-save": cog.call_a_save,
    }
