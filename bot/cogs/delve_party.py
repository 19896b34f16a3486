"""The controls of a delve that look after its party, so that a solo player needs no command."""

from bot.cards.awards import award_card
from bot.cards.characters import changed_card, made_card
from bot.cards.checks import checks_card, damage_card, spell_card
from bot.cards.delve_controls import with_way_back
from bot.cards.delve_forms import check_form, damage_form
from bot.cards.party import party_card
from bot.client import Groupfight
from bot.responder import Responder
from bot.send_delve import show_in_place, show_step, show_to_gm
from bot.services import (
    awards,
    casting,
    characters,
    checks,
    delve_party,
    delves,
    new_characters,
    parties,
    party_members,
    playing,
)
from bot.services.delves import Card
from bot.services.party_lookup import as_typed
from rules.campaign.delve.recovery import cure_at_hand
from rules.errors import RuleError


class PartyControls:
    def __init__(self, bot: Groupfight) -> None:
        self.bot = bot

    async def on_treasure(self, responder: Responder, card: Card, room_id: str) -> None:
        shown, given = await delve_party.take_treasure(responder.request, card, int(room_id))
        await show_in_place(responder, shown, with_way_back(award_card(given)))

    async def on_award(self, responder: Responder, card: Card, fight_id: str) -> None:
        await delves.gm_view(responder.request, card)
        for given in await awards.award_fight(responder.request, playing.Card(int(fight_id))):
            await responder.send(award_card(given))
        await show_to_gm(responder, await delves.gm_view(responder.request, card))

    async def on_rest(self, responder: Responder, card: Card) -> None:
        await show_step(responder, await delve_party.rest(responder.request, card))

    async def on_party(self, responder: Responder, card: Card) -> None:
        party = (await delves.gm_view(responder.request, card)).party
        await responder.send(
            with_way_back(party_card(await parties.show(responder.request, as_typed(party.id))))
        )

    async def on_level(self, responder: Responder, card: Card, character_id: str, level: str) -> None:
        changed = await characters.level_up(responder.request, as_typed(int(character_id)), int(level))
        await responder.send(changed_card(changed))
        await show_to_gm(responder, await delves.gm_view(responder.request, card))

    async def on_cure(self, responder: Responder, card: Card) -> None:
        request = responder.request
        shown = await delves.gm_view(request, card)
        delves.require_no_fight(shown)
        if (cure := cure_at_hand(shown.party.members)) is None:
            raise RuleError("Nobody has a cure ready, or nobody needs one.")
        caster, spell, patient = cure
        cast = await casting.cast(request, spell, as_typed(patient.character), as_typed(caster.character))
        await responder.send(spell_card(cast))
        await show_to_gm(responder, await delves.gm_view(request, card))

    async def on_recruit(self, responder: Responder, card: Card) -> None:
        request = responder.request
        shown = await delves.gm_view(request, card)
        if any(member.standing for member in shown.party.members):
            raise RuleError("Someone is still standing. /character roll adds to a party at any time.")
        made = await new_characters.roll(
            request, delve_party.RECRUITS, "", "", 1, "", as_typed(shown.party.id)
        )
        await responder.send(made_card(made, request.id))
        await show_to_gm(responder, await delves.gm_view(request, card))

    async def on_check(self, responder: Responder, card: Card) -> None:
        await responder.ask(check_form(await delves.gm_view(responder.request, card)))

    async def on_checked(self, responder: Responder, card: Card) -> None:
        shown = await delves.gm_view(responder.request, card)
        typed = await self.bot.drafts.submitted(responder, check_form(shown))
        picked = [typed[name] for name in ("what", "ability") if name in typed]
        if len(picked) != 1:
            raise RuleError("Pick one thing to roll: a save or check, or else an ability.")
        rolled = await checks.check(responder.request, picked[0], typed.get("who", shown.party.name))
        await responder.send(with_way_back(checks_card(rolled)))

    async def on_damage(self, responder: Responder, card: Card) -> None:
        await responder.ask(damage_form(await delves.gm_view(responder.request, card)))

    async def on_damaged(self, responder: Responder, card: Card) -> None:
        shown = await delves.gm_view(responder.request, card)
        typed = await self.bot.drafts.submitted(responder, damage_form(shown))
        hurt = await party_members.damage(
            responder.request, as_typed(shown.party.id), typed["amount"], typed.get("who", "")
        )
        await responder.send(with_way_back(damage_card(hurt)))
