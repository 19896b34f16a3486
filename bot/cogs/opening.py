"""/groupfight, and its form."""

import re
from collections.abc import Sequence
from functools import partial

from discord import app_commands

from bot.cards.opening_form import RULES, SURPRISE_LABELS, filled_in, from_route, opening_form
from bot.client import Groupfight
from bot.cogs import completing
from bot.cogs.base import Cog, Interaction, choices
from bot.responder import Responder
from bot.send_fight import show_fight, show_status
from bot.services import fight_queries, fights, own_side
from bot.services.errors import RightsError
from bot.services.fights import Opening
from bot.services.party_lookup import id_in, is_my_party
from bot.services.playing import Card, Played
from bot.which_side import with_sides
from rules.combat.actions import End
from rules.model.battle import ARMY, HORDE, size
from rules.model.groups import Side
from rules.model.house_rules import STAKES, SURPRISE
from rules.reading.army_text import split_army
from rules.rulebook import SYSTEM
from rules.systems.attack_dice.options import VARIANT
from storage.fights import Actor

# One plain line with no plus sign, for a sheet may have `sword +1 vs trolls`.
_BOTH_SIDES = re.compile(r"([\w' ,-]{1,100}?) (?:vs\.?|versus|against) ([\w' ,-]{1,100})", re.IGNORECASE)


async def begin(bot: Groupfight, responder: Responder, opening: Opening) -> None:
    """Starts the fight, or opens the form for whichever side is missing, or asks what a side means."""

    async def edit(pressed: Responder) -> None:
        await bot.drafts.offer(pressed, opening_form(opening))

    async def start(pressed: Responder, sides: Sequence[str]) -> None:
        meant = opening._replace(side=sides[0], versus=sides[1])
        with bot.drafts.on_refusal(pressed, opening_form(opening)):
            try:
                played = await _start(pressed, meant)
            except RightsError as refusal:
                if not (own_side.is_me(opening.side) or is_my_party(opening.side)):
                    raise
                copy = partial(begin, bot, opening=meant._replace(practice=True))
                await bot.confirmations.ask(pressed, str(refusal), {"Fight with a copy": copy})
                return
        await show_fight(bot, pressed, played, secret_options=opening.hidden or opening.unseen)
        await _offer_units(bot, pressed, meant, played)

    if opening.side.strip() and opening.versus.strip():
        await with_sides(bot, responder, (opening.side, opening.versus), start, {"Edit the text": edit})
    else:
        with bot.drafts.on_refusal(responder, opening_form(opening)):
            await responder.ask(opening_form(opening))


async def _start(responder: Responder, opening: Opening) -> Played:
    for character in () if opening.practice else filter(None, map(id_in, (opening.side, opening.versus))):
        await own_side.give_a_party(responder.request, character)
    return await fights.start(responder.request, opening)


async def _offer_units(bot: Groupfight, responder: Responder, opening: Opening, played: Played) -> None:
    """An army of several lines is one group, and may have been meant as units."""
    fight = played.stored.fight
    if opening.units or fight.over:
        return

    def has_parts(text: str) -> bool:
        army = split_army(text)
        return army is not None and (army.named or any(mark in text.strip() for mark in "\n;|"))

    async def as_units(pressed: Responder) -> None:
        request = pressed.request
        stored = await fight_queries.on_card(request, Card(played.stored.id, played.stored.chain.steps))
        await fight_queries.require_may_fill_in(request, stored, End())
        await fights.call_off(request.deps, stored.id, Actor(request.user_id, request.user_name, None))
        await begin(bot, pressed, opening._replace(units=True))

    sides = zip((opening.side, opening.versus), map(fight.of_side, Side), strict=True)
    whole = [(text, groups[0]) for text, groups in sides if len(groups) == 1 and not groups[0].players]
    large = [text for text, group in whole if size(group) >= (HORDE if fight.battle else ARMY)]
    parted = bool(large) and await responder.request.play(lambda: any(map(has_parts, large)))
    if parted:
        question = (
            "One side is fighting as a single group. Should each of its lines be a unit?"
            if fight.battle
            else "Each side is fighting as one group. Is this a mass battle, with a unit for each line?"
        )
        await bot.confirmations.ask(responder, question, {"Start again as units": as_units})


class OpeningCog(Cog):
    @app_commands.command(
        description="Start this channel's fight, or with no options open a form to paste into"
    )
    @app_commands.describe(
        side="Your side: my party, me, 4 adventurers, a saved party's name, or pasted characters",
        versus="The foes: names or stat blocks, such as 6 orcs and 1 ogre",
        system="The combat system",
        variant="The Attack Dice variant",
        surprise="Who has the advantage in the first round",
        stakes="What defeat means for a party",
        prisoners="Take 1d2 of the defeated alive",
        auto="Fight it out at once",
        practice="Fight with a copy of a saved party, which is not changed",
        hidden="Show the foes' hit points and the odds to the GM only",
        unseen="As hidden, and keep back the foes' names and dice too until the GM reveals them",
        units="A mass battle: each line of a side, or each part between semicolons, is a unit",
    )
    @app_commands.choices(
        system=choices(SYSTEM.values),
        variant=choices(VARIANT.values),
        stakes=choices(STAKES.values),
        surprise=[app_commands.Choice(name=SURPRISE_LABELS[value], value=value) for value in SURPRISE.values],
    )
    @app_commands.autocomplete(side=completing.own_side, versus=completing.troops)
    async def groupfight(
        self,
        interaction: Interaction,
        side: str = "",
        versus: str = "",
        system: str = "",
        variant: str = "",
        surprise: str = "",
        stakes: str = "",
        prisoners: bool | None = None,
        auto: bool = False,
        practice: bool = False,
        hidden: bool = False,
        unseen: bool = False,
        units: bool = False,
    ) -> None:
        responder = Responder.of(interaction)
        if not (side or versus) and await fight_queries.running(responder.request):
            await show_status(self.bot, responder, await fight_queries.status(responder.request))
            return
        typed = (system, variant, surprise, stakes, {True: "on", False: "off", None: ""}[prisoners])
        rules = {name: value for name, value in zip(RULES, typed, strict=True) if value}
        if not (side and versus) and (both := _BOTH_SIDES.fullmatch(side or versus)):
            side, versus = both.groups()
        opening = Opening(side, versus, rules, auto, practice, hidden, unseen=unseen, units=units)
        await begin(self.bot, responder, opening)

    async def submitted(self, responder: Responder, flags: str, *typed: str) -> None:
        given = from_route(flags, typed)
        answers = await self.bot.drafts.submitted(responder, opening_form(given))
        await begin(self.bot, responder, filled_in(given, answers))


async def setup(bot: Groupfight) -> None:
    await bot.add_cog(cog := OpeningCog(bot))
    bot.routes["start"] = cog.submitted
