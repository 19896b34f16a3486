"""A GM's delve, through Discord."""

import pytest
from sqlalchemy import update

from bot.client import Groupfight
from bot.config import Settings
from bot.services import quotas
from bot.services.errors import BusyError, NotFoundError, RightsError
from rules.campaign.coins import coins_of
from rules.rulebook import SYSTEMS
from storage import models
from tests.bot.delving import (
    NAME,
    UNAWARE,
    delve_of,
    enter,
    fight_out,
    foes_of,
    party_of,
    pick,
    prepared,
    press,
    started,
)
from tests.modules import CELLARS, FIVE

GNAWERS = [("Gnawer 1", 4), ("Gnawer 2", 3), ("Gnawer 3", 5), ("Gnawer 4", 2)]


async def reset(table):
    (
        await press(table, await table.slash("adventure reset", name=NAME, party="Five"), "Forget it")
    ).accepted()


async def test_a_room_goes_to_the_gm_and_the_clock_to_the_table(table):
    await started(table)
    room = await enter(table, "1")
    assert [m.ephemeral for m in room.messages] == [True, False]
    assert {"Fight", "Reaction", "Reveal", "Treasure"} <= set(room.buttons) and "winding wheel" in room
    assert "turn 1" in room.public and "wheel" not in room.public
    form = await press(table, room, "Reveal")
    assert not form.messages
    shown = await table.submit(form, words=form.result.modal["components"][0]["component"]["value"])
    assert "winding wheel" in shown.public and "1d6 sp" not in shown.public and "AC 13" not in shown.public
    told = await table.submit(await pick(table, room, "Reveal in my own"), words="It is *dark*.")
    assert "It is *dark*." in told.public


@pytest.mark.parametrize("system", SYSTEMS)
async def test_one_press_fights_a_room_and_the_end_leads_back(table, system):
    await started(table, system=system)
    first = await press(table, await enter(table, "1", 6, 1), "Fight")
    fight = (await table.stored()).fight
    assert (fight.system, fight.rules["surprise"]) == (system, "side")
    (await table.slash("delve room", key="2")).refused(BusyError)
    back = await press(table, await fight_out(table, first), "Back to the delve")
    assert back.private and "Cleared" in back and "Fight" not in back.buttons


async def test_survivors_and_treasure_last_between_evenings_and_parties_are_apart(table, deps):
    await started(table, system="by-the-book")
    room = await enter(table, "1")
    await press(table, room, "Fight")
    assert await foes_of(table) == GNAWERS
    await table.slash("fight damage", amount="4", who="Gnawer 1")
    await table.slash("fight damage", amount="3", who="Gnawer 3")
    await table.slash("fight end")
    await press(table, room, "Treasure")
    await table.slash("delve end")
    await table.env.restart_bot(Groupfight(Settings(shard_count=1), deps))

    again = await table.slash("delve start", party="Five", adventure=NAME, system="by-the-book")
    assert "Treasure" not in again.buttons
    await press(table, again, "Fight")
    assert [hp for _, hp in await foes_of(table)] == [3, 2, 2]
    await table.slash("fight end")
    await table.slash("delve end")

    await table.slash("party create", name="Others", members=FIVE)
    await table.slash("delve start", party="Others", adventure=NAME)
    assert "Treasure" in (await enter(table, "1")).buttons
    await table.slash("delve end")
    await reset(table)
    await table.slash("delve start", party="Five", adventure=NAME)
    assert not (await delve_of(table)).rooms


async def test_undoing_a_fights_end_undoes_its_result(table):
    await started(table)
    last = await fight_out(table, await press(table, await enter(table, "1"), "Fight"))
    await press(table, await press(table, last, "Back to the delve"), "Pass a turn")
    await press(table, last, "Undo")
    (await table.slash("delve turn")).refused(BusyError)
    await table.slash("fight end")
    assert "4 Gnawers" in await table.slash("delve status")


async def test_treasure_is_awarded_once_and_undo_takes_it_back(table):
    await started(table)
    room = await enter(table, "5")
    before = await party_of(table)
    await press(table, room, "Treasure")
    party = await party_of(table)
    assert coins_of(party.members[0].stats) == {"gp": 120, "sp": 240} and party.purse.loot[0].value == 5_000
    assert "600 gp" in await table.slash("delve end")
    await table.slash("delve start", party="Five", adventure=NAME)
    await reset(table)

    await table.slash("delve start", party="Five", adventure=NAME)
    await press(table, await enter(table, "5"), "Treasure")
    assert "Treasure" in (await table.slash("delve undo")).buttons
    assert (await party_of(table)).members == party.members != before.members


async def test_each_wrong_step_is_undone_in_turn(table):
    await started(table)
    states = [await delve_of(table)]
    for command, options in [
        ("room", {"key": "1"}),
        ("turn", {"turns": 2}),
        ("effect", {"name": "Fly", "turns": 4}),
    ]:
        await table.slash(f"delve {command}", **options)
        states.append(await delve_of(table))
    await press(table, await table.slash("delve status"), "Fight")
    for state in reversed(states):
        (await table.slash("delve undo")).accepted()
        assert await delve_of(table) == state
    assert (await table.stored()).fight.over and (await party_of(table)).fight_id is None
    (await table.slash("delve undo")).refused("nothing more")
    await press(table, await table.slash("delve end"), "Undo")
    assert await delve_of(table) == states[0]


async def test_a_fight_that_was_played_is_not_undone_from_the_delve(table):
    await started(table)
    await fight_out(table, await press(table, await enter(table, "1"), "Fight"))
    (await table.slash("delve undo")).refused(BusyError)


async def test_only_the_last_steps_are_kept(table, monkeypatch):
    monkeypatch.setattr(quotas, "DELVE_UNDOS", 2)
    await started(table)
    for _ in range(3):
        await table.slash("delve turn")
    assert [(await table.slash("delve undo")).error is None for _ in range(3)] == [True, True, False]


async def test_a_double_tap_acts_once(table):
    start = await started(table)
    public = await press(table, start, "Pass a turn")
    (await press(table, start, "Pass a turn")).refused(BusyError)
    await press(table, public, "Enter: 1")
    await press(table, public, "Enter: 1")
    assert (await delve_of(table)).turn == 2


async def test_rest_heals_and_can_be_undone(table):
    card = await started(table)
    await table.slash("party damage", name="Five", amount="7", member="Pim")
    table.script(4, 6)
    rested = await pick(table, card, "Leave and rest")
    assert "4 days" in rested.public and (await party_of(table)).members[3].hp == 30
    await press(table, rested, "Undo")
    assert (await party_of(table)).members[3].hp == 23


async def test_wanderers_come_from_the_sections_table_and_only_the_gm_knows(table):
    await started(table)
    await enter(table, "2")
    table.script(2, 3, *UNAWARE)
    met = await table.slash("delve turn", turns=30)
    assert "turn 6" in met.public and "3 " in met and "Gnawers" in met and "Gnawer" not in met.public
    await fight_out(table, await press(table, met, "Fight"))
    assert "Fight" not in (await table.slash("delve status")).buttons


async def test_with_no_adventure_it_is_a_clock_with_the_books_tables(table):
    await prepared(table)
    table.script(1)
    await table.slash("delve start", party="Five")
    (await table.slash("delve room", key="1")).refused("no adventure")
    table.script(4, 1, 7, 2, 2, *UNAWARE)
    met = await table.slash("delve turn", turns=9)
    assert "torch went out" in met.public and "4 Orcs" in met and "Light a torch" in met.buttons
    await press(table, met, "Fight")
    assert len(await foes_of(table)) == 4


async def test_a_prisoner_sits_out_until_ticked(table):
    await started(table)
    room = await enter(table, "4")
    await press(table, room, "Fight")
    assert await foes_of(table) == [("Gnawer Overseer", 10)]
    room = await pick(table, await table.slash("delve undo"), "Gnawer Overseer", "Captive Assayer")
    await press(table, await table.slash("delve status"), "Fight")
    assert await foes_of(table) == [("Gnawer Overseer", 10), ("Captive Assayer", 3)]


async def lurkers(table, **options):
    await table.slash("party create", name="Five", members=FIVE)
    for key in "12":
        await table.slash("adventure add", name="Pit", room=key, text="A pit.")
        form = await table.slash("adventure edit", name="Pit", room=key)
        (await table.submit(form, text="A pit.", creatures="2 Snorgles")).accepted()
    await table.slash("delve start", party="Five", adventure="Pit", **options)
    return await press(table, await enter(table, "1"), "Fight")


async def test_fight_asks_for_missing_figures_once(table):
    form = await lurkers(table)
    (await table.submit(form, Snorgle="AC 12, HD 2, hp 7, Dam 1d4")).accepted()
    assert await foes_of(table) == [("Snorgle 1", 7), ("Snorgle 2", 7)]
    await table.slash("fight end")
    assert "Next round" in (await press(table, await enter(table, "2"), "Fight")).buttons


async def test_solo_offers_a_stand_in_and_saves_nothing(table):
    assert "Next round" in (await press(table, await lurkers(table, solo=True), "Use a stand-in")).buttons
    assert "no figures" in await table.slash("adventure show", name="Pit", room="1")


async def test_importing_again_keeps_progress_by_key(table):
    await started(table)
    await press(table, await enter(table, "5"), "Treasure")
    longer = CELLARS.replace("2. LAMP ROOM", "1a. CLOSET: Brooms.\n2. LAMP ROOM").encode()
    await table.press(await table.slash("adventure import", name=NAME, file=("m.txt", longer)), "Replace it")
    card = await table.slash("delve status")
    assert "ore cart" in card and "Treasure" not in card.buttons


async def test_a_delve_moves_with_its_party_and_a_channel_has_one(table):
    card = await started(table)
    await enter(table, "2")
    (await table.slash("delve start", party="Five")).refused(BusyError)
    assert "tallow" in await table.slash(
        "delve start", party="Five", adventure=NAME, where=await table.thread()
    )
    (await press(table, card, "Pass a turn")).refused(NotFoundError)


async def test_players_cannot_run_it(table):
    card = await started(table)
    for command, options in [("room", {"key": "1"}), ("turn", {}), ("end", {}), ("undo", {}), ("light", {})]:
        (await table.slash(f"delve {command}", by=table.player, **options)).refused(RightsError)
    (await press(table, card, "Enter a room", by=table.player)).refused(RightsError)
    assert "turn 0" in (await table.slash("delve status", by=table.player)).public


async def test_a_delve_that_cannot_be_read_can_be_ended_and_forgotten(table, deps):
    await started(table)
    async with deps.database.write() as connection:
        await connection.execute(update(models.delves).values(state=b"noise"))
    (await table.slash("delve status")).refused("/delve end")
    (await table.slash("delve end")).accepted()
    (await table.slash("delve start", party="Five", adventure=NAME)).refused("/adventure reset")
    await reset(table)
    (await table.slash("delve start", party="Five", adventure=NAME)).accepted()


async def test_the_map_grows_and_players_see_only_what_was_revealed(table):
    await started(table, "The Big Cheese")
    first = await enter(table, "1")
    assert not (await table.slash("delve status", by=table.player)).files
    await press(table, first, "Reveal")
    second = await enter(table, "2", 1, 6, 6)
    theirs = await table.slash("delve status", by=table.player)
    assert second.file(".png") != theirs.file(".png")
    assert [a.description[:14] for m in (second.messages[0], theirs.messages[0]) for a in m.attachments] == [
        "Map of 2 rooms",
        "Map of 1 room:",
    ]


async def test_reaction_adds_the_speakers_charisma(table):
    table.script(3, 3)
    assert "= 6: unfavourable" in await table.slash("reaction", by=table.player)
    await started(table)
    table.script(3, 3, 3, 3)
    assert "= 8: favourable" in (await table.slash("reaction", by=table.player)).public
    assert "= 2: attacks" in await table.slash("reaction", who="Hild", modifier=-4)


async def test_spells_cast_between_fights_run_out_with_the_turns(table):
    await table.slash("party create", name="Five", members="Osric C2 hp 9")
    await pick(table, await table.slash("delve start", party="Five"), "Stop wandering")
    for spell in ("Light", "Protection from Evil"):
        (await table.slash("cast", spell=spell, who="Osric", override=True)).accepted()
    assert "Light 7 turns · Protection from Evil 1 turn" in (await table.slash("delve turn")).public
    assert "Osric's Protection from Evil ended" in (await table.slash("delve turn")).public
    assert not (await party_of(table)).members[0].effects
    await table.slash("delve undo")
    assert [effect.rounds for effect in (await party_of(table)).members[0].effects] == [60]
    assert "Osric's Light ended" in (await table.slash("delve turn", turns=7)).public


async def test_treasure_that_its_award_card_takes_back_is_in_the_room_again(table):
    await started(table)
    award = await press(table, await enter(table, "5"), "Treasure")
    assert "Treasure" not in (await table.slash("delve status")).buttons
    await table.gm.click(award.result.followups[0], label="Undo")
    assert "Treasure" in (await table.slash("delve status")).buttons


async def test_a_room_that_is_edited_with_the_party_in_it_is_stocked_again(table):
    await started(table)
    form = await pick(table, await enter(table, "2"), "Edit this room")
    saved = await table.submit(form, text="Now with bats.", creatures="3 giant bats")
    await press(table, await press(table, saved, "Back to the delve"), "Fight")
    assert len(await foes_of(table)) == 3


async def test_a_room_s_treasure_type_is_rolled_when_it_is_taken(table):
    await started(table)
    form = await pick(table, await enter(table, "5"), "Edit this room")
    saved = await table.submit(form, treasure="Treasure type J")
    room = await press(table, saved, "Back to the delve")
    table.script(1, 1, 1, 1, 100)  # copper: 3d8 hundreds; no silver
    await press(table, room, "Treasure")
    assert coins_of((await party_of(table)).members[0].stats) == {"cp": 60}


@pytest.mark.parametrize(("treasure", "by_the_book"), [("2d6 sp each", False), ("20 sp", True)])
async def test_printed_pocket_money_replaces_the_book_s(table, treasure, by_the_book):
    await started(table)
    form = await pick(table, await enter(table, "2"), "Edit this room")
    saved = await table.submit(form, creatures="3 goblins", treasure=treasure)
    await press(table, await press(table, saved, "Back to the delve"), "Fight")
    assert bool((await table.stored()).fight.groups[1].members[0].stats.treasure) == by_the_book


@pytest.mark.parametrize(("treasure", "by_the_book"), [("2d6 sp each", False), ("20 sp", True)])
async def test_so_it_does_in_a_fight_outside_a_delve(table, treasure, by_the_book):
    await prepared(table)
    form = await table.slash("adventure edit", name=NAME, room="2")
    room = await table.submit(form, creatures="3 goblins", treasure=treasure)
    started_apart = await table.submit(await press(table, room, "Fight"), party=["Five"])
    assert bool((await table.stored()).fight.groups[1].members[0].stats.treasure) == by_the_book
    assert treasure in started_apart and treasure not in started_apart.public


@pytest.mark.parametrize("adventure", [NAME, "The Big Cheese"])
async def test_reset_forgets_nothing_until_it_is_confirmed(table, adventure):
    await started(table, adventure)
    await enter(table, "1")
    asked = await table.slash("adventure reset", name=adventure, party="Five")
    assert (await delve_of(table)).rooms
    (await press(table, asked, "Forget it")).accepted()
    (await table.slash("delve status")).refused(NotFoundError)


async def test_the_award_button_names_the_fight_that_is_unclaimed(table):
    await started(table)
    await fight_out(table, await press(table, await enter(table, "1"), "Fight"))
    assert "Award: 4 Gnawers" in (await enter(table, "2")).buttons


async def test_a_party_is_in_one_delve_at_a_time(table):
    await started(table)
    room, thread = await enter(table, "1"), await table.thread()
    await press(table, room, "Fight")
    (await table.slash("delve start", party="Five", where=thread)).refused(BusyError)
    await table.slash("fight end")
    moved = await table.slash("delve start", party="Five", where=thread)
    assert f"<#{table.channel.id}>" in moved and NAME not in moved
    (await table.slash("delve turn")).refused(NotFoundError)
    (await press(table, room, "Undo")).refused(BusyError)
    assert "winding wheel" in await table.slash("delve start", party="Five", adventure=NAME)


@pytest.mark.parametrize(
    ("entry", "typed"), [("Take damage", {"amount": "3"}), ("Roll a save", {"what": ["poison"]})]
)
async def test_a_form_tells_two_members_of_one_name_apart(table, entry, typed):
    card = await started(table)
    await table.slash("character create", text="Wen MU1 hp 9", party="Five")
    form = await pick(table, card, entry)
    wens = [o for o in form.result.modal["components"][-1]["component"]["options"] if o["label"] == "Wen"]
    assert len({o["value"] for o in wens}) == len({o["description"] for o in wens}) == 2
    done = (await table.submit(form, who=[wens[1]["value"]], **typed)).accepted()
    assert "Wen" in done and "Garrick" not in done.public
    hit_points = [m.hp for m in (await party_of(table)).members if m.name == "Wen"]
    assert hit_points == [38, 6 if "amount" in typed else 9]


@pytest.mark.parametrize("before", ["", "The floor is old and worn. " * 80 + "\n\n"], ids=["first", "late"])
async def test_reveal_posts_the_marked_words_and_no_others(table, before):
    await prepared(table)
    text = f"{before}> A hall with a chest.\n\nThe chest is a mimic."
    await table.slash("adventure add", name="Keep", room="1", text=text)
    await table.slash("delve start", party="Five", adventure="Keep")
    room = await enter(table, "1")
    assert "> A hall with a chest." in room.raw
    told = (await press(table, room, "Reveal")).public
    assert "A hall with a chest." in told and "mimic" not in told and "floor" not in told


async def test_reveal_offers_a_guess_and_posts_what_is_left_of_it(table):
    await prepared(table)
    text = "> [!warning] Spoiler\n> Osk sleeps here.\n\nAn old man smiles. ||He lies.|| He is the murderer."
    await table.slash("adventure add", name="Keep", room="1", text=text)
    await table.slash("delve start", party="Five", adventure="Keep")
    room = await enter(table, "1")
    assert "Osk sleeps" in room and "He lies" in room
    for form in (await pick(table, room, "Reveal in my own"), await press(table, room, "Reveal")):
        offered = form.result.modal["components"][0]["component"]["value"]
        assert offered == "An old man smiles. He is the murderer." and not form.messages
    assert not (await delve_of(table)).visit.revealed
    told = (await table.submit(form, words="An old man smiles. ||He is the murderer.||")).public
    assert "An old man smiles." in told and "murderer" not in told
    assert (await delve_of(table)).visit.revealed
