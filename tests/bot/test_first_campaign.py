"""What a new GM is told, and offered, while keeping a party."""

import pytest

from bot.services.errors import BusyError
from rules.errors import RuleError
from rules.systems.by_the_book.situations import SITUATIONS
from rules.tables.checks import CHECKS
from tests.bot import delving
from tests.modules import FIVE

WEN = "Wen MU1 hp 4, dagger\nGold: 290"


async def test_an_edit_says_what_the_value_was(table):
    await table.slash("character create", text=WEN)
    assert "290 gp" in await table.slash("character edit", gold="12")
    assert "dagger" in (await table.slash("character edit", weapon="club")).text.lower()
    await table.slash("character edit", notes="Owes Hob a pig")
    assert "Owes Hob a pig" in await table.slash("character edit", notes="Paid")
    assert "pig" not in await table.pick(await table.slash("character show"), "History")


@pytest.mark.parametrize("command", ["character edit", "party edit"])
async def test_every_field_of_an_edit_has_an_old_value(table, command):
    await table.slash("character create", text=WEN, party="Mudlarks")
    who = {"name": "Wen"} if command == "character edit" else {"name": "Mudlarks", "member": "Wen"}
    texts = {
        "class": "Thief",
        "race": "Elf",
        "rename": "Wen",
        "condition": "standing",
        "employer": "the party",
    }
    texts |= {"weapon": "club", "armour": "leather", "abilities": "STR 9", "damage": "1d6", "spells": "sleep"}
    found = next(c for c in table.env.bot.tree.walk_commands() if c.qualified_name == command)
    for option in (p for p in found.parameters if p.display_name not in (*who, "notes")):
        name = option.display_name
        value = {"integer": 0 if name == "wounds" else 3, "boolean": True}.get(
            option.type.name, texts.get(name, "9")
        )
        assert ("(added " if name in ("gear", "spells") else "(was ") in await table.slash(
            command, **who, **{name: value}
        ), name


async def test_deleting_a_party_names_who_goes_and_who_stays(table):
    await table.slash("character create", text=WEN, party="Mudlarks")
    asked = await table.slash("party delete", name="Mudlarks")
    assert "Wen" in asked and "Deleted with it" not in asked
    await table.slash("party add", name="Mudlarks", members="Hob F1 hp 5")
    _, going, staying, _ = (await table.slash("party delete", name="Mudlarks")).text.splitlines()
    assert "Hob" in going and "Wen" not in going and "Wen" in staying


async def test_a_party_of_ones_own_comes_before_the_samples(table):
    await delving.press(table, await table.slash("help"), "Try a solo")
    assert "The Volunteers" in await table.slash("party show", name="my party")
    await table.slash("delve end")
    await table.slash("party create", name="Zealots", members=FIVE)
    assert await table.complete("party show", "name", "") == ["Zealots", "The Volunteers"]
    assert "Zealots" in await table.slash("party show", name="my party")
    table.script(*[1] * 4)
    assert "Award to Zealots" in (await table.slash("treasure", type="P")).buttons
    await table.start("my party", "6 orcs")
    assert (await table.stored()).fight.groups[0].name == "Zealots"


async def test_status_offers_the_award_only_while_it_is_not_given(table):
    await table.slash("party create", name="Giants", members="Ann F9 hp 900")
    table.seed(1)
    last = await delving.fight_out(table, await table.start("Giants", "Rat: HD 1, hp 1, ML 12"))
    assert "Award" in (await table.slash("fight status")).buttons
    given = await table.press(last, "Award")
    assert "Award" not in (await table.slash("fight status")).buttons
    await table.press(given, "Undo")
    assert "Award" in (await table.slash("fight status")).buttons


async def test_only_a_keeper_is_told_to_release_a_party(table):
    await table.slash("party create", name="Five", members="Hob F3 hp 50")
    await table.press(await table.slash("character create", by=table.player, text=WEN, party="Five"), "Agree")
    await table.start("Five", "6 orcs")
    for command, options in (
        ("character prepare", {"name": "Wen", "spells": "sleep"}),
        ("character edit", {"name": "Wen", "hp": 2}),
        ("character retire", {"name": "Wen"}),
        ("party edit", {"name": "Five", "member": "Wen", "hp": 2}),
    ):
        refusal = await table.slash(command, by=table.player, **options)
        refusal.refused(BusyError)
        assert "/party release" not in refusal
    (await table.slash("party edit", name="Five", member="Wen", hp=2)).refused(BusyError, "/party release")


def lists_of(form):
    boxes = [row["component"] for row in form.result.modal["components"]]
    return {box["custom_id"]: box["options"] for box in boxes if "options" in box}


async def test_the_ways_to_attack_have_labels_and_keep_their_values(table):
    await table.slash("character create", text=WEN, party="Mudlarks")
    card = await table.start("Mudlarks", "1 ogre", system="by-the-book")
    ways = lists_of(await table.pick(card, "Shoot, charge"))["mode"]
    assert [way["value"] for way in ways] == list(SITUATIONS)
    assert all(way["label"][0].isupper() and "-" not in way["label"] for way in ways)


async def test_a_delves_settings_open_on_the_system_in_force(table):
    await delving.started(table)
    room = await delving.enter(table, "1")
    for picked, kept in (("chainmail", "chainmail"), ("house-rule", "")):
        before = (await delving.delve_of(table)).system or "house-rule"
        form = await delving.pick(table, room, "Combat system")
        assert [o["value"] for o in lists_of(form)["system"] if o.get("default")] == [before]
        room = await table.submit(form, system=[picked])
        assert (await delving.delve_of(table)).system == kept


async def test_a_delve_lists_every_check(table):
    await delving.started(table)
    room = await delving.enter(table, "1")
    lists = lists_of(form := await delving.pick(table, room, "Roll a save"))
    assert {o["value"] for o in lists["what"] + lists["ability"]} == set(CHECKS)
    assert "charisma" in (await table.submit(form, ability=["charisma"])).public.lower()
    for picked in ({}, {"what": ["poison"], "ability": ["charisma"]}):
        (await table.submit(await delving.pick(table, room, "Roll a save"), **picked)).refused(RuleError)


async def test_one_of_several_items_is_said_to_be_one(table):
    await table.slash("character create", text=WEN, party="Mudlarks")
    purse = await table.slash("party purse", name="Mudlarks", change="3 × pearls (100 gp each)")
    assert "one of 3" in await table.pick(await table.pick(purse, "3 ×"), "Wen")


@pytest.mark.parametrize(
    ("sheet", "labels"),
    [
        ("Wen MU1 hp 4\nknows sleep and magic missile, has 12 gold", ["Spells:", "Gold:"]),
        ("Isolde Cleric 3 hp 12, prays for cure light wounds", ["Spells:"]),
        ("Hob F1 hp 5, likes to sleep late", []),
        ("Wen MU1 hp 4\nSpells: sleep, magic missile\nGold: 12", []),
    ],
)
async def test_a_sheet_is_told_how_to_give_what_was_taken_as_description(table, sheet, labels):
    for card in (
        await table.slash("character create", text=sheet),
        await table.slash("party create", name="Mudlarks", members=sheet),
    ):
        assert [label for label in ("Spells:", "Gold:") if f"“{label}" in card.accepted()] == labels
