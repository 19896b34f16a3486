"""/party."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe, rename

from bot.cards import forms
from bot.cards.checks import damage_card
from bot.cards.party import deletion_question, history_card, parties_card, party_card
from bot.cards.reply import Reply, Upload, file_name
from bot.cards.text import bold
from bot.cards.unreadable import abandoned_card
from bot.client import Groupfight
from bot.cogs import completing as complete
from bot.cogs.asking import answer
from bot.cogs.base import PRIVATE, Cog, Interaction, choices
from bot.responder import Responder
from bot.send_fight import show_fight
from bot.services import new_parties, parties, party_members, quotas
from bot.services.ending import Abandoned
from rules.model.conditions import LASTING
from rules.reading import export_party
from rules.tables.checks import SAVES

_NAME = "The party"
_MEMBERS = "A pasted table, or lines such as: Garrick F4 STR 17 hp 26; Wen MU2 hp 5"
_FIRST_MEMBERS = (
    "A pasted table, lines such as Garrick F4 STR 17 hp 26, or none: players then use /party join"
)
_FORM = forms.Form("Save a party", ("party",), forms.PARTY, {})


class PartyCog(Cog):
    party = app_commands.Group(name="party", description="Parties that last from one game to the next")

    @party.command(description="Save a party from pasted text, or open a form to paste into")
    @describe(name="What to call it", members=_FIRST_MEMBERS)
    async def create(self, interaction: Interaction, name: str = "", members: str = "") -> None:
        await self._create(Responder.of(interaction), name, members)

    async def submitted(self, responder: Responder) -> None:
        typed = await self.bot.drafts.submitted(responder, _FORM)
        await self._create(responder, typed["name"], typed["members"])

    async def _create(self, responder: Responder, name: str, members: str) -> None:
        form = _FORM._replace(filled={"name": name, "members": members})
        if not (name and members):
            await responder.ask(form)
            return
        with self.bot.drafts.on_refusal(responder, form):
            saving = new_parties.create(responder.request, name, members)
            await self.bot.confirmations.unless_overwriting(responder, saving, party_card)

    @party.command(
        name="import", description="Save a party from a spreadsheet, CSV, text or exported JSON file"
    )
    @describe(
        name="What to call it",
        file="The file",
        replace="Overwrite the members of a party of that name. It asks first",
    )
    async def import_(
        self, interaction: Interaction, name: str, file: discord.Attachment, replace: bool = False
    ) -> None:
        responder = Responder.of(interaction)
        data = await responder.download(file)
        saving = new_parties.import_file(responder.request, name, file.filename, data, replace=replace)
        await self.bot.confirmations.unless_overwriting(responder, saving, party_card)

    @party.command(description="Show a party")
    @describe(name=_NAME)
    @autocomplete(name=complete.party)
    async def show(self, interaction: Interaction, name: str) -> None:
        responder = Responder.of(interaction)
        await responder.send(party_card(await parties.show(responder.request, name)))

    @party.command(description="Get a party as a file that /party import reads back")
    @describe(name=_NAME, format="JSON, or CSV for a spreadsheet; both, if left out")
    @autocomplete(name=complete.party)
    async def export(
        self, interaction: Interaction, name: str, format: Literal["json", "csv"] | None = None
    ) -> None:
        responder = Responder.of(interaction)
        party = (await parties.show(responder.request, name)).party
        wanted: tuple[Literal["json", "csv"], ...] = (format,) if format else ("json", "csv")
        files = [
            Upload(file_name(party.name, kind), export_party(party.name, party.members, kind))
            for kind in wanted
        ]
        await responder.send(Reply(f"📦 {bold(party.name)}", uploads=files))

    @party.command(name="list", description="List the parties here")
    async def list_(self, interaction: Interaction) -> None:
        responder = Responder.of(interaction)
        await responder.send(parties_card(await parties.everyone(responder.request)))

    @party.command(description="Add members to a party")
    @describe(name=_NAME, members=_MEMBERS)
    @autocomplete(name=complete.party)
    async def add(self, interaction: Interaction, name: str, members: str) -> None:
        responder = Responder.of(interaction)
        await responder.send(party_card(await party_members.add(responder.request, name, members)))

    @party.command(description="Change one member")
    @rename(
        new_name="rename", class_="class", max_hp="max-hp", strength="str", intelligence="int", wisdom="wis"
    )
    @rename(dexterity="dex", constitution="con", charisma="cha")
    @describe(name=_NAME, member="Who", new_name="Their new name", class_="Such as Cleric or MU/Thief")
    @describe(race="Human, Dwarf, Elf or Halfling", level="Their dice follow it", hd="Hit Dice, such as 3d6")
    @describe(hp="Hit points now", max_hp="Hit points at most", ac="Armour class, ascending or descending")
    @describe(strength="Strength", intelligence="Intelligence", wisdom="Wisdom", dexterity="Dexterity")
    @describe(constitution="Constitution", charisma="Charisma", shield="They carry a shield")
    @describe(weapon="Such as battle axe, silver dagger, +1, two-handed +2 or none", condition="How they are")
    @describe(wounds="Emptied hit dice, under the damage matrix")
    @app_commands.choices(condition=choices(LASTING))
    @autocomplete(name=complete.party, member=complete.party_member)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        member: str,
        hp: int | None = None,
        max_hp: int | None = None,
        level: int | None = None,
        condition: str | None = None,
        new_name: str | None = None,
        class_: str | None = None,
        race: str | None = None,
        hd: str | None = None,
        ac: str | None = None,
        shield: bool | None = None,
        weapon: str | None = None,
        wounds: int | None = None,
        strength: int | None = None,
        intelligence: int | None = None,
        wisdom: int | None = None,
        dexterity: int | None = None,
        constitution: int | None = None,
        charisma: int | None = None,
    ) -> None:
        responder = Responder.of(interaction)
        # The options have the names of the reader's fields, except the member's name: `name` is the party's.
        changes = {
            "name" if option == "rename" else option: {True: "yes", False: "no"}[v]
            if isinstance(v, bool)
            else str(v)
            for option, v in interaction.namespace
            if option not in ("name", "member")
        }
        await answer(
            responder, partial(party_members.edit, changes=changes), party_card, name=name, member=member
        )

    @party.command(description="Take a member out of a party")
    @describe(name=_NAME, member="Who")
    @autocomplete(name=complete.party, member=complete.party_member)
    async def remove(self, interaction: Interaction, name: str, member: str) -> None:
        await answer(Responder.of(interaction), party_members.remove, party_card, name=name, member=member)

    @party.command(description="Rest: each member regains 1 hp a day, or 2 in bed")
    @rename(in_bed="bed-rest")
    @describe(name=_NAME, days="How long; one day, if left out", in_bed="Full bed rest")
    @autocomplete(name=complete.party)
    async def rest(
        self,
        interaction: Interaction,
        name: str,
        days: Range[int, 1, quotas.REST_DAYS] = 1,
        in_bed: bool = False,
    ) -> None:
        responder = Responder.of(interaction)
        await responder.send(
            party_card(await party_members.rest(responder.request, name, days, in_bed=in_bed))
        )

    @party.command(description="Heal a party or one member, at once")
    @describe(
        name=_NAME, member="Who; everyone, if left out", amount="A number or dice; in full, if left out"
    )
    @autocomplete(name=complete.party, member=complete.party_member)
    async def heal(self, interaction: Interaction, name: str, member: str = "", amount: str = "") -> None:
        heal = partial(party_members.heal, amount=amount)
        await answer(Responder.of(interaction), heal, party_card, name=name, member=member)

    @party.command(description="Damage one member or each of them, outside a fight")
    @describe(name=_NAME, amount="A number or dice", member="Who; each of them, if left out")
    @describe(save="A saving throw that halves it")
    @app_commands.choices(save=choices(SAVES))
    @autocomplete(name=complete.party, member=complete.party_member)
    async def damage(
        self, interaction: Interaction, name: str, amount: str, member: str = "", save: str = ""
    ) -> None:
        damage = partial(party_members.damage, amount=amount, save=save)
        await answer(Responder.of(interaction), damage, damage_card, name=name, member=member)

    @party.command(description="List a party's fights, awards and changes, and who made them")
    @describe(name=_NAME)
    @autocomplete(name=complete.party)
    async def history(self, interaction: Interaction, name: str) -> None:
        responder = Responder.of(interaction)
        party, fought = await parties.history(responder.request, name)
        await responder.send(history_card(party, fought, await parties.changes(responder.request, party)))

    @party.command(name="rename", description="Give a party another name")
    @describe(name=_NAME, to="Its new name")
    @autocomplete(name=complete.party)
    async def rename_(self, interaction: Interaction, name: str, to: str) -> None:
        responder = Responder.of(interaction)
        await responder.send(party_card(await parties.rename(responder.request, name, to)))

    @party.command(description="Let someone else change a party and take it into fights")
    @describe(name=_NAME, user="Who", revoke="Stop sharing it with them")
    @autocomplete(name=complete.party)
    async def share(
        self, interaction: Interaction, name: str, user: discord.User, revoke: bool = False
    ) -> None:
        responder = Responder.of(interaction)
        party = await parties.share(responder.request, name, user.id, revoke=revoke)
        await responder.send(
            Reply(f"🤝 {bold(party.name)} is {'no longer' if revoke else 'now'} shared with {user.mention}.")
        )

    @party.command(description="End the fight that holds a party, from any channel")
    @describe(name=_NAME)
    @autocomplete(name=complete.party)
    async def release(self, interaction: Interaction, name: str) -> None:
        responder = Responder.of(interaction)
        played = await parties.release(responder.request, name)
        if isinstance(played, Abandoned):
            await responder.send(abandoned_card(played.channel_id))
        elif played.stored.location.channel_id == responder.request.channel_id:
            await show_fight(self.bot, responder, played)
        else:
            where = f"<#{played.stored.location.channel_id}>"
            await responder.send(
                Reply(f"🏁 Its fight in {where} has ended, and {bold(name)} is free, wounds and all.")
            )

    @party.command(description="Delete a party and its history. It asks first", extras=PRIVATE)
    @describe(name=_NAME)
    @autocomplete(name=complete.party)
    async def delete(self, interaction: Interaction, name: str) -> None:
        responder = Responder.of(interaction)
        party = await parties.deletable(responder.request, name)
        await responder.send(deletion_question(party))

    async def confirmed(self, responder: Responder, party_id: str) -> None:
        party = await parties.delete(responder.request, int(party_id))
        await responder.replace(Reply(f"🗑️ {bold(party.name)} has been deleted."))


async def setup(bot: Groupfight) -> None:
    await bot.add_cog(cog := PartyCog(bot))
    bot.routes |= {"party": cog.submitted, "delete-party": cog.confirmed}
