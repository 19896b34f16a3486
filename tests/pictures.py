"""python -m tests.pictures [FOLDER]: simcord's rendering of real cards, at a phone's width.

With no folder it remakes the README's pictures. It needs the extra `pictures`, and Chromium on the PATH.
"""

import asyncio
import functools
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot.client import Groupfight
from bot.config import Settings
from bot.running import hosting
from rules.systems.by_the_book.initiative import waited_for
from tests.bot import delving
from tests.bot.tabletop import Tabletop
from tests.rules.fights import COMPANY, ORCS, ROSTER

DOCS = Path(__file__).parents[1] / "docs"
PHONE, DESK = (400, 1600), (560, 1600)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


async def second_round(table):
    card = await table.start(COMPANY, ORCS)
    table.script([5, 2, 6, 4, 7], [3, 4], [1, 3, 2], [6, 3, 1, 8, 2, 4, 5, 4])
    card = await table.press(card, "Next round")
    table.script([7, 3, 8, 2, 6], [4, 5], [2, 4, 1], [5, 2, 7, 1, 6, 4, 8, 6], [3, 4])
    return await table.press(card, "Next round", by=table.player)


async def tour(table):
    yield "round", await second_round(table)
    yield "status", await table.slash("fight status")
    yield "last", await table.slash("fight auto", tend=True)
    yield "party", await table.slash("party create", name="The Wandering Company", members=ROSTER)
    yield (
        "first",
        await table.start("Wandering Company", "2d4 wolves and 1 ogre", surprise="roll", stakes="deadly"),
    )
    yield "fallen", await table.slash("fight damage", amount="9", who="Minow")
    await table.slash("fight end")
    yield "odds", await table.slash("odds", side=COMPANY, versus="8 orcs")
    yield "systems", await table.slash("odds", side=ROSTER, versus="8 orcs", system="all")
    yield "whole", await table.start(COMPANY, "9 orcs", auto=True)
    yield "defeat", await table.start(COMPANY, "3 trolls", auto=True)
    yield "hidden", await table.start(ROSTER, "2 ogres", hidden=True, system="averaged-hits")
    await table.slash("fight end")
    yield "roll", await table.slash("roll", dice="4d6kh3", times=6, label="a new character")
    await table.start(ROSTER, "12 goblins", system="chainmail")
    yield "chainmail", await table.slash("fight round")
    await table.slash("fight end")
    await table.start("Garrick F4 hp 26 shield", "Troll 6+3 (24)", system="red-white-blue")
    yield "duel", await table.slash("fight round")
    await table.slash("fight end")
    table.script(2)
    yield "travel", await table.slash("travel", by=table.admin, inhabitants="2d4 wolves")
    yield "rules", await table.slash("houserules show")


SHEETS = (
    "Garrick F6 STR 18 hp 46, plate mail, shield, longsword, spear",
    "Sylva Elf F6 STR 16 DEX 16 hp 37, chain mail, longsword, longbow",
    "Odile C4 WIS 15 hp 19, plate mail, shield, mace, Spells: Cure Light Wounds, Bless",
    "Tam Halfling T4 DEX 17 hp 13, leather, shortsword, sling",
    "Wen MU4 INT 16 hp 11, dagger, Spells: Sleep, Magic Missile",
)

CURD_GUARD = (
    "Bram Dwarf F1 STR 16 hp 9, chain mail, battle axe",
    "Sylva Elf F1 DEX 14 hp 6, chain mail, longsword",
    "Odile C1 hp 6, chain mail, shield, mace",
    "Tam Halfling T1 DEX 16 hp 4, leather, shortsword",
    "Wen MU1 INT 16 hp 4, dagger, Spells: Sleep",
)


async def by_the_book(table):
    """Five players start in Attack Dice, and switch for a troll and two ghouls."""
    await table.slash("party create", name="The Five", members="Pip F1 hp 7, chain mail, spear")
    await table.slash("houserules set", by=table.admin, rule="ping-turn", value="on")
    await table.slash("houserules set", by=table.admin, rule="death", value="negative")
    players = {
        sheet.split()[0]: table.guild.add_member(table.env.create_user(f"{sheet.split()[0]}'s player"))
        for sheet in SHEETS
    }
    for sheet, player in zip(SHEETS, players.values(), strict=True):
        await table.slash("character create", by=player, text=sheet)
        await table.press(await table.slash("party join", by=player, name="The Five"), "Agree")
    yield "book-before", await table.start("The Five", "a troll and two ghouls")
    card = await table.slash("fight switch", system="by-the-book")
    yield "book-switched", card
    for press in range(200):
        waited = waited_for((await table.stored()).fight)
        if "Undo" in card.buttons and "Log" in card.buttons:
            break
        card = await (
            table.press(card, "Attack", by=players[waited[0].name])
            if waited
            else table.press(card, "Next round")
        )
        if press in (0, 2, 4):
            yield f"book-turn-{press}", card
    yield "book-last", card
    if "Award" in card.buttons:
        yield "book-award", await table.press(card, "Award")
    await table.slash("party heal", name="The Five")
    card = await table.start("The Five", "30 goblins", system="by-the-book", practice=True)
    yield "book-first", card
    yield "book-horde", await table.press(card, "Go on" if "Go on" in card.buttons else "Attack")
    await table.slash("fight end")
    card = await table.start(ROSTER, "a medusa and 6 orcs", system="by-the-book", unseen=True)
    yield "book-unseen", await table.press(card, "Next round", by=table.player)
    if not (await table.stored()).fight.over:
        await table.slash("fight end")
    yield "book-whole", await table.start(ROSTER, "9 orcs", system="by-the-book", auto=True)
    yield (
        "sheet",
        await table.slash("character roll", level=3, party="New Blood", **{"class": "Magic-User/Thief"}),
    )
    yield "rolled", await table.slash("character roll", number=4, party="New Blood")
    yield "award", await table.slash("party award", name="New Blood", xp=9000, gold="101 gp")
    yield "treasure", await table.slash("treasure", type="A, E", party="New Blood")
    yield "check", await table.slash("check", what="poison", who="New Blood")
    yield "damage", await table.slash("party damage", name="New Blood", amount="1d4", save="breath")


async def for_the_readme(table):
    """A round of Attack Dice; then a room and a turn by the book, in the adventure that comes with the bot."""
    yield "fight-card", (await second_round(table)).messages[-1]
    await table.slash("fight end")
    table.seed(4)
    await table.slash("party create", name="The Curd Guard", members="none")
    players = {}
    for sheet in CURD_GUARD:
        name = sheet.split()[0]
        players[name] = table.guild.add_member(table.env.create_user(f"{name}'s player"))
        await table.slash("character create", by=players[name], text=sheet)
        await table.press(await table.slash("party join", by=players[name], name="The Curd Guard"), "Agree")
    await table.slash("delve start", party="The Curd Guard", adventure="The Big Cheese", system="by-the-book")
    for key in ("1", "2", "4"):
        room = await table.slash("delve room", key=key)
    yield "delve-card", next(message for message in room.messages if message.ephemeral)
    card = await delving.press(table, await table.slash("delve room", key="8"), "Fight")
    for _ in range(2):
        waited = waited_for((await table.stored()).fight)
        card = await table.press(card, "Attack", by=players[waited[0].name])
    yield "turn-card", card.messages[-1]


async def photograph(table, message, path, viewport):
    async with table.env.preview(table.channel, viewers=[table.gm]) as preview:
        await preview.screenshot(path, target=message, viewport=viewport, allow_incomplete=True)
    Image.open(path).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def main(folder):
    BrowserType.launch = functools.partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=QUIET
    )
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        settings = Settings(database_url=f"sqlite:///{scratch}/bot.db", shard_count=1)
        async with (
            hosting(settings) as deps,
            simcord.run(Groupfight(settings, deps), settle_timeout=60) as env,
        ):
            env.backend.bot_user.name = "groupfight"
            table = Tabletop(env, patch)
            if folder is None:
                async for name, message in for_the_readme(table):
                    await photograph(table, message, DOCS / f"{name}.png", DESK)
                return
            folder.mkdir(parents=True, exist_ok=True)
            for each in (tour, by_the_book):
                async for name, answer in each(table):
                    await photograph(table, answer.messages[-1], folder / f"{name}.png", PHONE)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
