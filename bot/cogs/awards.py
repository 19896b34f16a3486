"""/treasure, the Award button, and the /party commands for joining and for keeping the books."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range, autocomplete, describe, rename

from bot.cards.awards import award_card, purse_card, taken_back_card, treasure_card
from bot.cards.characters import joined_card, picker
from bot.client import Groupfight
from bot.cogs import character_completing, completing
from bot.cogs.asking import answer, asking
from bot.cogs.base import Cog, Interaction
from bot.responder import Responder
from bot.send_delve import send_in_a_delve
from bot.services import awards, membership
from bot.services.errors import BusyError
from bot.services.party_lookup import as_typed
from bot.services.playing import Card
from rules import limits
from rules.campaign.treasure import USUAL_AGE, USUAL_DRAGON, read_types

_NAME = "The party"


class PartyBooks(Cog):
    """Its commands are added to /party."""

    @app_commands.command(description="Bring your character into a party. A keeper agrees with one press")
    @describe(name=_NAME, character="Who; your own character, if left out")
    @autocomplete(name=completing.party, character=character_completing.character)
    async def join(self, interaction: Interaction, name: str, character: str = "") -> None:
        async def run(responder: Responder, character: str) -> None:
            joined = await membership.join(responder.request, name, character)
            await responder.send(joined_card(joined, responder.request.id))

        await asking(Responder.of(interaction), run, character=character)

    @app_commands.command(description="Share out XP and gold, and see who can level up")
    @describe(name=_NAME, xp="In all", gold="In all, such as 300, or 20 gp and 50 sp", note="What it is for")
    @autocomplete(name=completing.party)
    async def award(
        self,
        interaction: Interaction,
        name: str,
        xp: Range[int, 0, limits.EXPERIENCE] = 0,
        gold: str = "",
        note: str = "",
    ) -> None:
        responder = Responder.of(interaction)
        await responder.send(award_card(await awards.award(responder.request, name, xp, gold, note)))

    @app_commands.command(description="Show or change a party's common purse and loot, and share them out")
    @describe(name=_NAME, change="To add, such as: 200 gp, silver ring (50 gp). A minus takes away: -20 gp")
    @autocomplete(name=completing.party)
    async def purse(self, interaction: Interaction, name: str, change: str = "") -> None:
        responder = Responder.of(interaction)
        await responder.send(purse_card(await awards.purse(responder.request, name, change)))

    @app_commands.command(description="Give a member an item or coins from the party's purse")
    @describe(name=_NAME, member="Who", item="From the loot list, or coins such as 20 gp")
    @autocomplete(name=completing.party, member=completing.party_member, item=character_completing.loot)
    async def give(self, interaction: Interaction, name: str, member: str, item: str) -> None:
        await answer(
            Responder.of(interaction),
            partial(awards.hand_over, what=item),
            award_card,
            name=name,
            member=member,
        )


class TreasureCog(Cog):
    @app_commands.command(
        description="Roll treasure: a lair's (A to O), bodies' (P to V) or a dungeon level's"
    )
    @rename(type_="type", hit_dice="hd")
    @describe(
        type_="Such as D, or 6 Q, or level 2. Several go with commas",
        party="Whom a keeper's button awards it to",
    )
    @describe(age="For type H: the dragon's age category", hit_dice="For type H: the dragon's Hit Dice")
    @autocomplete(type_=character_completing.treasure_type, party=completing.party)
    async def treasure(
        self,
        interaction: Interaction,
        type_: str,
        party: str = "",
        age: Range[int, 1, 7] = USUAL_AGE,
        hit_dice: Range[int, 1, 40] = USUAL_DRAGON,
    ) -> None:
        responder = Responder.of(interaction)
        rolled = await awards.roll(responder.request, type_, party, age, hit_dice)
        dragon = f"For a dragon of age {age} and {hit_dice} Hit Dice." * ("H" in dict(read_types(type_)))
        await responder.send(treasure_card(rolled, responder.request.id, dragon))


async def _award_fight(responder: Responder, fight_id: str, steps: str) -> None:
    given = await awards.award_fight(responder.request, Card(int(fight_id), int(steps)))
    await send_in_a_delve(responder, *map(award_card, given))


async def _award_treasure(responder: Responder, roll_id: str) -> None:
    await answer(responder, partial(awards.award_treasure, roll_id=int(roll_id)), award_card, party_name="")


async def _undo(responder: Responder, award_id: str) -> None:
    await responder.replace(taken_back_card(await awards.undo(responder.request, int(award_id))))


async def _purse(responder: Responder, party_id: str) -> None:
    await responder.send(purse_card(await awards.purse(responder.request, as_typed(int(party_id)))))


async def _share_out(responder: Responder, party_id: str, selling: str) -> None:
    given = await awards.share_out(responder.request, as_typed(int(party_id)), selling=selling == "1")
    await responder.send(award_card(given))


async def _pick_taker(responder: Responder, party_id: str, _row: str) -> None:
    party = (await awards.purse(responder.request, as_typed(int(party_id)))).party
    if not party.members:
        raise BusyError(f"{party.name} has no members now.")
    await responder.send(picker("💰 Who takes it?", party.members, "loot-to", party_id, responder.picked))


async def _hand_over(responder: Responder, party_id: str, item: str, _row: str) -> None:
    given = await awards.hand_over(
        responder.request, as_typed(int(party_id)), as_typed(int(responder.picked)), item
    )
    await responder.send(award_card(given))


async def setup(bot: Groupfight) -> None:
    await bot.add_cog(TreasureCog(bot))
    party = bot.tree.get_command("party")
    assert isinstance(party, app_commands.Group)
    for command in PartyBooks(bot).get_app_commands():
        party.add_command(command)
    bot.routes |= {
        "award": _award_fight,
        "treasure": _award_treasure,
        "unaward": _undo,
        "purse": _purse,
        "share-out": _share_out,
        "loot": _pick_taker,
        "loot-to": _hand_over,
    }
