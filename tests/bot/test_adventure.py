"""/adventure and /table, through Discord."""

import json

import pytest

from bot.services import quotas
from bot.services.errors import NotFoundError, RightsError
from rules.campaign.shipped_adventure import SHIPPED_NAME
from rules.dice.pool import Pool
from rules.errors import LimitError, ReadError
from rules.model.adventure import Adventure, Creatures, Doubt, DoubtKind, Room, Row, Section, Table
from rules.reading.adventures import export_adventure, read_adventure
from tests.bot.delving import NAME, enter, foes_of, prepared, press, started
from tests.bot.tabletop import Answer
from tests.bot.test_data import tables_holding, unzipped
from tests.modules import FIVE

SNORGLE = Creatures(name="Snorgle", count=Pool(bonus=2))
LACKING = (Doubt(DoubtKind.NO_FIGURES, ("Snorgle",)),)
DOUBTFUL = Adventure(
    rooms=(
        Room(id=1, key="1", text="Two.", creatures=(SNORGLE,), doubts=LACKING),
        Room(id=2, key="2", text="Two more.", creatures=(SNORGLE,), doubts=LACKING),
        Room(id=3, key="3", text="Dust.", doubts=(Doubt(DoubtKind.KEYS_MISSING, ("4",)),)),
        Room(id=4, key="5", text="Bones.", doubts=(Doubt(DoubtKind.NOT_COUNTED, ("two orcs",)),)),
    ),
    tables=(
        Table(
            name="Noises",
            dice=Pool.of(1, 2),
            rows=(Row(low=1, high=1, text="Drip"),),
            doubts=(Doubt(DoubtKind.ROWS_MISSING, ("2",)),),
        ),
    ),
    doubts=(Doubt(DoubtKind.PAGES_WITHOUT_TEXT, ("7",)),),
)


async def imported(table, adventure, name="Odd", **options):
    file = ("a.json", export_adventure(adventure))
    return (await table.slash("adventure import", name=name, file=file, **options)).accepted()


def mending(card):
    return [label[3:] for label in card.buttons if label[1] == ":"]


async def test_each_doubt_has_a_button_that_mends_it(table):
    card = await imported(table, DOUBTFUL)
    assert card.private and mending(card) == ["Mend 1", "Mend 2", "Mend 3", "Add a room", "Mend 5"]
    card = await table.submit(await press(table, card, "A:"), Snorgle="goblin")
    card = await table.submit(await press(table, card, "A: Mend 3"), room="4", text="3 orcs")
    card = await table.submit(await press(table, card, "B: Mend 5"), text="Bones.", creatures="2 orcs")
    card = await table.submit(await press(table, card, "B: Mend Noises"), text="1 Drip\n2 Creak")
    assert mending(card) == ["Add a room"]
    await press(table, card, "These are right")
    report = await table.slash("adventure show", name="Odd")
    assert "No doubts" in report and "4 with creatures" in report
    assert await table.complete("adventure show", "room", "", name="Odd") == list("12345")


async def test_a_report_of_counts_names_nothing(table):
    card = await imported(table, DOUBTFUL, counts_only=True)
    assert "4 rooms" in card and "6 doubts" in card and "Snorgle" not in card and not card.buttons


async def test_a_file_with_no_rooms_keeps_nothing(table):
    (await table.slash("adventure import", name="X", file=("x.txt", b"Dear diary."))).refused(ReadError)
    assert await table.complete("adventure show", "name", "") == [SHIPPED_NAME]


async def test_an_export_imports_again_with_its_edits(table):
    await prepared(table)
    form = await table.slash("adventure edit", name=NAME, room="2")
    await table.submit(form, title="Wicks", text="Dark.", creatures="1d4 wolves", treasure="30 gp")
    first = (await table.slash("adventure export", name=NAME)).file(".json")
    await table.slash("adventure import", name="Copy", file=("c.json", first))
    second = (await table.slash("adventure export", name="Copy")).file(".json")
    assert read_adventure("2.json", second) == read_adventure("1.json", first)
    room = await table.slash("adventure show", name="Copy", room="2")
    assert all(words in room for words in ("Wicks", "Dark.", "1d4 Wolves", "30 gp"))


async def test_a_form_sent_back_unchanged_changes_no_room(table):
    await prepared(table)
    before = json.loads((await table.slash("adventure export", name=NAME)).file(".json"))["adventure"][
        "rooms"
    ]
    for room in before:
        form = await table.slash("adventure edit", name=NAME, room=room["key"])
        shown = [row["component"] for row in form.result.modal["components"]]
        (
            await table.submit(form, **{box["custom_id"]: box["value"] for box in shown if box.get("value")})
        ).accepted()
    after = json.loads((await table.slash("adventure export", name=NAME)).file(".json"))["adventure"]["rooms"]
    assert [room | {"doubts": []} for room in after] == [room | {"doubts": []} for room in before]


async def test_an_encounter_is_saved_replaced_and_fought(table):
    await table.slash("party create", name="Five", members=FIVE)
    await table.slash("adventure add", name="Road", room="Bridge ambush", text="6 orcs")
    card = await table.slash("adventure add", name="road", room="bridge ambush", text="2 ogres")
    assert card.private and card.file(".txt") == b"6 orcs"
    await table.submit(await press(table, card, "Fight"), party=["Five"])
    assert [name for name, _ in await foes_of(table)] == ["Ogre 1", "Ogre 2"]


async def test_a_message_becomes_a_room(table):
    message = await table.player.send(table.channel, "A damp cell.\n3 goblins")
    form = Answer(await table.gm.context_menu(table.channel, "Add to adventure", message), table.env)
    assert "3 goblins" in json.dumps(form.result.modal)
    assert "3 Goblins" in await table.submit(form, name="Notes", room="1", text="A damp cell.\n3 goblins")


async def test_a_long_room_is_paged_and_stays_text(table):
    text = "\n".join(f"# @everyone [line {n}](https://example.com) **of** 2*3*4 <@1> " * 6 for n in range(40))
    await imported(table, Adventure(rooms=(Room(id=1, key="*1*", title="`T`", text=text),)))
    await table.slash("party create", name="Five", members=FIVE)
    await table.slash("delve start", party="Five", adventure="Odd")
    for card in (await table.slash("adventure show", name="Odd", room="*1*"), await enter(table, "*1*")):
        read = card.raw
        while "Read on" in card.buttons:
            read += (card := await press(table, card, "Read on")).raw
        assert read.count("example.com") == 240 and not any(
            m in read for m in ("@everyone", "](https://", "**of**")
        )
    form = await table.slash("adventure edit", name="Odd", room="*1*")
    await table.submit(form, title="U")
    assert (
        json.loads((await table.slash("adventure export", name="Odd")).file(".json"))["adventure"]["rooms"][
            0
        ]["text"]
        == text
    )


async def test_a_key_that_two_sections_have_is_asked_about(table):
    rooms = [
        Room(id=at, key=name[1], section=name[0], text=name * 2)
        for at, name in enumerate(["A1", "A2", "B1", "B2"], 1)
    ]
    await imported(table, Adventure(sections=(Section(name="A"), Section(name="B")), rooms=tuple(rooms)))
    await table.slash("party create", name="Five", members=FIVE)
    await table.slash("delve start", party="Five", adventure="Odd")
    assert "B1B1" in await press(table, await table.slash("delve room", key="1"), "1 · B")
    assert "B2B2" in await enter(table, "2")
    assert "A2A2" in await enter(table, (await table.complete("delve room", "key", "2 · a"))[0])
    await press(table, report := await table.slash("adventure show", name="Odd"), "Rooms")
    assert "B1B1" in Answer(await table.gm.select(report.card, ["3"]), table.env)


async def test_the_shipped_adventure_is_everyones_and_nobodys_to_change(table):
    assert await table.complete("delve start", "adventure", "", by=table.player) == [SHIPPED_NAME]
    for command, options in [("add", {"room": "1", "text": "x"}), ("edit", {"room": "1"}), ("delete", {})]:
        (await table.slash(f"adventure {command}", name=SHIPPED_NAME, **options)).refused(
            "comes with the bot"
        )


async def test_two_owners_may_use_one_name(table):
    await prepared(table)
    await table.slash("adventure add", by=table.player, name=NAME, room="1", text="Mine.")
    assert "Mine." in await table.slash("adventure show", by=table.player, name=NAME, room="1")
    assert await table.complete("adventure show", "name", "m", by=table.admin) == [NAME, f"{NAME} 2"]


@pytest.mark.parametrize(
    "quota", ["ADVENTURES_A_USER", "ADVENTURES_A_SERVER", "TABLES_A_USER", "TABLES_A_SERVER"]
)
async def test_each_quota_holds(table, monkeypatch, quota):
    monkeypatch.setattr(quotas, quota, 1)
    command, more = ("table add", {}) if "TABLES" in quota else ("adventure add", {"room": "1"})
    (await table.slash(command, name="One", text="a\nb", **more)).accepted()
    (await table.slash(command, name="Two", text="a\nb", **more)).refused(LimitError)


@pytest.mark.parametrize("scope", ["me", "server"])
async def test_data_is_exported_and_erased(table, deps, scope):
    await started(table)
    await enter(table, "1")
    await table.slash("table add", name="Noises", text="Drip\nCreak")
    await table.slash("adventure share", name=NAME, user=table.referee)
    by = table.gm if scope == "me" else table.admin
    files = unzipped(await table.slash("data export", by=by, scope=scope))
    (copy,) = [text for name, text in files.items() if name.startswith("adventure-")]
    assert "7 rooms" in await table.slash("adventure import", name="Copy", file=("c.json", copy.encode()))
    assert "Gnawer" in files["data.json"] and "Creak" in files["data.json"]
    await table.press(await table.slash("data erase", by=by, scope=scope), "Erase", by=by)
    assert await tables_holding(deps, table.gm.id) == set()
    left = await table.complete("adventure show", "name", "", by=table.admin)
    assert left == [NAME] * (scope == "me") + [SHIPPED_NAME]


async def test_a_tables_dice_are_rolled_and_its_monsters_fought(table):
    await table.slash("party create", name="Five", members=FIVE)
    await table.slash("table add", name="Cellar", text="1-2 1d6 goblins\n3-4 A purse of 2d6 sp")
    table.script(4, 5, 6)
    purse = await table.slash("table roll", by=table.player, name="cellar")
    assert "11 sp" in purse.public and not purse.buttons
    table.script(1, 3)
    goblins = await table.slash("table roll", name="Cellar")
    await table.submit(await press(table, goblins, "Fight"), party=["Five"])
    assert len(await foes_of(table)) == 3
    await table.slash("fight end")
    await table.slash("delve start", party="Five")
    assert "Next round" in (await press(table, goblins, "Fight")).buttons


async def test_a_table_is_its_owners_to_replace_or_remove(table):
    await table.slash(
        "table add", name="Noises", file=("n.csv", "d4,Noise\n1-3,Drip\n4,Créak".encode("utf-16"))
    )
    (await table.slash("table add", by=table.player, name="Noises", text="a\nb")).refused(RightsError)
    (await table.slash("table remove", by=table.player, name="Noises")).refused(RightsError)
    copy = (await table.slash("table remove", name="Noises")).file(".txt").decode()
    (await table.slash("table roll", name="Noises")).refused(NotFoundError)
    await table.submit(await table.slash("table add", name="Noises"), name="Noises", text="a\nb")
    card = await table.press(await table.slash("table add", name="Noises", text=copy), "Replace it")
    assert "Créak" in card and "1d4 · 2 rows" in await table.slash("table list")


async def test_a_delves_gm_rolls_its_tables_in_private(table):
    await started(table)
    (name,) = await table.complete("table roll", "name", "wander")
    assert (await table.slash("table roll", name=name)).accepted().private
    (await table.slash("table roll", by=table.player, name=name)).refused(NotFoundError)


async def test_the_gm_is_told_that_a_room_with_no_creatures_may_name_some(table):
    assert "may still name some" in await imported(table, DOUBTFUL)
    assert "No creatures found" not in await table.slash("adventure show", name="Odd", room="1")
    room = await table.slash("adventure show", name="Odd", room="3")
    assert "No creatures found" in room
    saved = await table.submit(await press(table, room, "Edit"), text="Dust.", creatures="2 orcs")
    assert "2 Orcs" in saved and "No creatures found" not in saved


async def test_so_it_is_in_a_delve(table):
    await started(table)
    assert "No creatures found" in await enter(table, "2")


async def test_a_file_of_several_rooms_is_not_added_as_one(table):
    rooms = b"# Barrow\n\n## 1. Hall\n\n3 goblins.\n\n## 2. Cell\n\n2 orcs.\n\n## 3. Well\n\nAn ogre."
    message = await table.player.send(table.channel, "", attachments=[("barrow.md", rooms)])
    form = Answer(await table.gm.context_menu(table.channel, "Add to adventure", message), table.env)
    boxes = {row["component"]["custom_id"]: row["component"] for row in form.result.modal["components"]}
    added = await table.submit(form, name="Notes", room="1", text=boxes["text"]["value"])
    added.refused(kind="several_rooms")
