"""A GM imports a module and takes five players through its first lair, typing nothing but keys once it has begun."""

import re
import signal
from pathlib import Path

import pytest

from tests.modules import CELLARS
from tests.wire import limits

CAVES = Path(__file__).parents[3] / "shared/cases/adventures/chaotic-caves.txt"
GM = {"user": "gm"}
PLAYERS = ("ann", "bo", "cy", "di", "ed")
# Stout enough to win whatever the dice do, and a few points short of 6th level.
SHEET = "{} F5 STR 18 hp 300 AC 25 XP 31990"


def controls(result):
    return [c for m in result.messages for c in limits.walk(m["components"]) if c.get("custom_id")]


def label(result, pattern):
    return next((c["label"] for c in controls(result) if re.match(pattern, c.get("label", ""))), None)


class Night:
    def __init__(self, wire):
        self.wire, self.fights = wire, []

    async def until(self, result, pattern):
        assert await self.wire._until(lambda: label(result, pattern), self.wire.timeout), result.text
        return result

    async def press(self, result, pattern, then=None, user="gm"):
        pressed = await self.wire.click(result, label(await self.until(result, pattern), pattern), user=user)
        assert not pressed.text.startswith("⚠️"), pressed.text
        return await self.until(pressed, then) if then else pressed

    async def pick(self, result, pattern):
        def found():
            return [(c, o) for c in controls(result) for o in c.get("options", ()) if pattern in o["label"]]

        assert await self.wire._until(found, self.wire.timeout), result.text
        menu, option = found()[0]
        return await self.wire.click(result, menu["custom_id"], [option["value"]], **GM)

    async def enter(self, key, title):
        room = await self.wire.slash("delve room", {"key": key}, **GM)
        if "Which one?" in room.text:
            room = await self.press(room, rf"{key}\. {title}")
        assert title in (await self.until(room, "Reveal")).text
        return room

    async def finish(self, card):
        """From a fight's card, through its award, back to the GM's card."""
        while label(card, "Fight it out"):
            card = await self.press(card, "Fight it out")
        assert "Victory" in card.text
        self.fights.append(card.text)
        self.award = await self.press(card, "Award")
        return await self.press(self.award, "Back to the delve", then="Undo")

    async def clear(self, room):
        while label(room, "Fight") and "👁️" in room.text:
            room = await self.finish(await self.press(room, "Fight"))
        return await self.press(room, "Treasure", then="Purse|Undo") if label(room, "Treasure") else room


async def play(wire, file, lair, boss):
    night = Night(wire)
    report = await wire.slash("adventure import", {"name": "Tonight", "file": file}, **GM)
    assert report.private and "rooms" in report.text
    await wire.slash("party create", {"name": "Company", "members": SHEET.format("Guide")}, **GM)
    for player in PLAYERS:
        await wire.slash("character create", {"text": SHEET.format(player.title())}, user=player)
        await night.press(await wire.slash("party join", {"name": "Company"}, user=player), "Agree")
    await wire.slash("delve start", {"party": "Company", "adventure": "Tonight"}, **GM)

    for key, title in lair:
        room = await night.clear(await night.enter(key, title))
    await night.press(night.award, "Level up Ann", user="ann")

    while "Wandering monsters**" not in room.text:
        room = await night.until(await night.pick(room, "Pass an hour"), "Undo")
    await night.finish(await night.press(room, "Fight"))

    room = await night.enter(*boss)
    if (offered := await night.press(room, "Reveal")).modal:
        await wire.submit(offered, {"words": "A long hall."})
    card = await night.press(room, "Fight$")
    card = await night.pick(await night.pick(card, "All my moves"), "Switch to the book")
    assert "Switched" in (await night.until(card, "Undo")).text
    await wire.restart(signal.SIGKILL)
    for player in PLAYERS:
        if label(card, "Attack"):
            pressed = await wire.click(card, "Attack", user=player)
            card = await night.press(card, "Next round") if "being surprised" in pressed.text else pressed
            assert not card.text.startswith("⚠️"), card.text
    hoard = await night.clear(await night.finish(card))

    assert "Fighter 6" in (await wire.slash("character show", user="ann")).text
    end = await night.until(await night.pick(hoard, "End the delve"), "Undo")
    assert f"{len(lair) + 1} rooms seen" in end.text
    public = [m for m in wire.messages.values() if not m["flags"] & limits.EPHEMERAL]
    assert len(public) > 30 and "Tonight" not in str(public)
    return night.fights, end.text


async def test_a_night_in_a_module(wire):
    lair = [("1", "Pithead"), ("2", "Lamp Room"), ("3", "Mess Hall"), ("4", "Tally Office")]
    fights, end = await play(wire, ("diggings.txt", CELLARS.encode()), lair, ("5", "Foreman's Hall"))
    assert len(fights) >= 5 and "600 gp" in end and "4 cleared" in end


@pytest.mark.skipif(not CAVES.exists(), reason="needs the module, which is not kept here")
async def test_a_night_in_a_published_module(wire):
    titles = {
        "1": "Entrance",
        "2": "Empty",
        "3": "Common",
        "4": "Wolf",
        "5": "Door",
        "7": "Common",
        "8": "Pools",
    }
    lair = [*titles.items(), ("9", "Shared"), ("10", "Orc Temple")]
    fights, end = await play(wire, (CAVES.name, CAVES.read_bytes()), lair, ("6", "Chief"))
    assert len(fights) >= 7 and "785 cp" in end and "6 cleared" in end
