"""A fight by the book, as a GM and two players play it."""

import re

import pytest

from bot.services.errors import BusyError, RightsError
from rules.record.verify import verify
from rules.systems.by_the_book.state import Board

PAIR = "Ann F1 AC 15 hp 80, longsword, longbow\nWen MU1 hp 40, dagger, Spells: Sleep"
BRUTE = "Brute: AC 14, HD 4, AB +4, Dam 1d6, ML 12, hp 300"
MISS = 1


async def seated(table, versus=BRUTE, *order, **options):
    """`player` has Ann and `referee` has Wen. `order` is the initiative of Ann, Wen and the foes."""
    await table.start(PAIR, "1 rat")
    await table.slash("fight player", fighter="Ann", user=table.player)
    await table.slash("fight player", fighter="Wen", user=table.referee)
    await table.slash("fight end")
    table.script(*(order or (6, 2, 4)))
    return await table.start(PAIR, versus, system="by-the-book", **options)


async def test_the_first_card_has_the_order_and_both_players_answer_it(table):
    card = await seated(table)
    assert card.text.index("`6` ▶️ Ann") < card.text.index("`4` 🔶 Brute") < card.text.index("`2` 🔷 Wen")
    declared = await table.press(card, "Attack", by=table.referee)
    assert "Wen will attack" in declared and "Ann to act" in declared
    table.script(20, 5, 1, MISS, MISS, 1, 6, 2)
    done = await table.press(card, "Attack", by=table.player)
    assert "Ann hit Brute for 5" in done and "Wen missed" in done and "Round 2 · Wen to act" in done
    (await table.press(card, "Attack", by=table.player)).refused(BusyError)


async def test_a_second_tap_does_nothing_for_a_player_or_for_the_gm(table):
    card = await seated(table, BRUTE, 6, 5, 1)
    (await table.press(card, "Attack")).accepted()
    before = await table.stored()
    (await table.press(card, "Attack")).refused(BusyError)
    (await table.press(card, "Attack", by=table.player)).refused(kind="turn_taken")
    assert await table.stored() == before


async def test_a_player_acts_only_for_their_own_and_waits_for_the_others(table):
    card, stranger = await seated(table), table.guild.add_member(table.env.create_user("stranger"))
    before = await table.stored()
    for refusal in (
        await table.slash("attack", by=table.player, who="Wen"),
        await table.slash("attack", by=table.player, who="Brute"),
        await table.slash("fight cast", by=table.player, spell="Sleep", caster="Wen"),
        await table.slash("effect", by=table.player, name="Mighty", who="Ann", does="+9 attack"),
        await table.slash("fight switch", by=table.player, system="chainmail"),
        await table.press(card, "Next round", by=table.player),
        await table.press(card, "Fight it out", by=table.player),
        await table.press(card, "Attack", by=stranger),
        await table.pick(card, "Flee", by=stranger),
    ):
        refusal.refused(RightsError)
    assert await table.stored() == before
    assert "Round 2" in await table.press(card, "Next round")


async def test_who_rolls_party_is_the_gms_and_those_with_a_character(table):
    await table.slash("houserules set", by=table.admin, rule="who-rolls", value="party")
    card = await table.start(PAIR, BRUTE, system="averaged-hits")
    (await table.press(card, "Next round", by=table.player)).refused(RightsError)
    await table.slash("fight player", fighter="Ann", user=table.player)
    (await table.press(card, "Next round", by=table.player)).accepted()
    (await table.slash("fight save", by=table.referee, who="side")).refused(RightsError)


async def test_the_menu_casts_a_spell_and_thirty_goblins_take_two_lines(table):
    card = await seated(table, "30 goblins", 1, 1, [4] * 30)
    table.script([1, MISS] * 29, 1, 20, 3)
    moved = await table.press(card, "Go on", by=table.player)
    assert "30 goblins hit Ann for 3" in moved and moved.text.count("goblins") <= 3
    await table.pick(moved, "Cast Sleep", by=table.referee)
    slept = await table.pick(moved, "Attack Goblin 2", by=table.player)
    assert "Wen lost Sleep" not in slept and "Wen cast Sleep" in slept and "asleep" in slept


async def test_a_form_and_the_command_take_a_weapon_and_a_situation(table):
    card = await seated(table)
    assert await table.complete("attack", "weapon", "", by=table.player) == ["longsword", "longbow", "fists"]
    assert await table.complete("attack", "target", "", by=table.player) == ["Brute"]
    assert await table.complete("attack", "how", "long-range, half-cov") == ["long-range, half-cover"]
    form = await table.pick(card, "Shoot", by=table.player)
    table.script(15, 4)
    assert "Ann shot Brute for 4" in await table.submit(
        form, by=table.player, weapon="bow", mode=["long-range"]
    )


@pytest.mark.parametrize("rule", ["on", "off"])
async def test_only_the_player_whose_turn_has_come_is_mentioned(table, rule):
    await table.slash("houserules set", by=table.admin, rule="ping-turn", value=rule)
    card = await seated(table)
    assert (f"<@{table.player.id}>" in card.raw) == (rule == "on")
    assert "<@" not in (await table.slash("effect", name="Lucky", who="Ann")).raw
    after = await table.slash("attack", by=table.player)
    assert (f"<@{table.referee.id}>" in after.raw, f"<@{table.player.id}>" in after.raw) == (
        rule == "on",
        False,
    )


async def test_undo_takes_back_a_turn_or_a_switch_and_the_log_verifies(table):
    await table.start(PAIR, BRUTE, system="by-the-book")
    before = (await table.stored()).fight
    (await table.slash("attack", who="Ann")).accepted()
    await table.slash("fight undo")
    assert (await table.stored()).fight == before
    await table.slash("fight switch", system="damage-matrix")
    await table.slash("fight undo")
    assert (await table.stored()).fight == before
    await table.slash("fight switch", system="attack-dice")
    await table.slash("fight round")
    await table.slash("fight end")
    assert not verify((await table.slash("fight log")).file(".json")).fault


async def test_a_switch_takes_the_channels_rules_and_asks_in_the_middle_of_a_round(table):
    await table.slash("houserules set", by=table.admin, rule="death", value="negative")
    form = await table.pick(await table.start(PAIR, BRUTE, stakes="deadly"), "Switch system")
    card = await table.submit(form, system=["by-the-book"])
    rules = (await table.stored()).fight.rules
    assert (rules["death"], rules["stakes"], "Attack" in card.buttons) == ("negative", "deadly", True)
    table.script(6, 2, 4)
    await table.slash("attack", who="Ann")
    asked = await table.slash("fight switch", system="chainmail")
    assert Board.of((await table.stored()).fight).under_way
    await table.press(asked, "Finish the round and switch")
    assert (await table.stored()).fight.system == "chainmail"


async def test_a_hidden_foes_hit_points_stay_off_the_players_cards(table):
    card = await seated(table, hidden=True)
    table.script(20, 5)
    assert "300" not in card.public and "295" not in (await table.slash("attack", by=table.player)).text


@pytest.mark.parametrize("system", ["attack-dice", "averaged-hits", "by-the-book"])
async def test_an_unseen_foe_has_no_name_or_dice_until_the_gm_reveals_it(table, system):
    card = await table.start(
        PAIR.replace("hp ", "hp 9"), "2 Grues: HD 37, Dam 3d7, hp 900, ML 12", system=system, unseen=True
    )
    assert "Foe 1 is Grue 1" in card
    played = await table.slash("fight round", by=table.player)
    status, log = (
        await table.slash("fight status", by=table.player),
        await table.slash("fight log", by=table.player),
    )
    names = await table.complete("fight save", "who", "", by=table.player)
    seen = " ".join(
        [
            card.public,
            played.text,
            *played.menu,
            status.text,
            *names,
            *(f.decode() for f in log.files.values()),
        ]
    )
    assert not re.search(r'Grue|"sides":7|\b(?:74d8|3d7)\b', seen)  # a hash may hold such digits
    assert "2 Grues" in (await table.pick(played, "Reveal")).public


async def test_a_rounds_card_has_the_order_each_blow_and_its_dice_once(table):
    await table.start(PAIR, BRUTE, system="by-the-book")
    table.script(6, 2, 4, 17, 5, 2, 13, 3, 4)
    assert (await table.slash("fight round")).text.splitlines()[:-1] == [
        "Round 1 · Ann, Wen dealt 5, took 3",
        "⚔️ Ann hit Brute for 5",
        "⚔️ Brute hit Wen for 3",
        "💨 Wen missed Brute",
        "`6` 🔷 Ann ▰▰▰▰▰ 80/80",
        "`4` 🔶 Brute ▰▰▰▰▱ 295/300",
        "`2` 🔷 Wen ▰▰▰▰▱ 37/40",
        "Ann: 17 vs 13 for 1d8 (5) · Brute: 13 vs 7 for 1d6 (3) · Wen: 4 vs 13",
    ]


async def test_the_gms_special_attack_is_not_offered_to_players_once_the_foes_have_acted(table):
    card = await seated(table, BRUTE, 4, 2, 6)
    card = (await table.press(card, "Go on")).accepted()
    for player in (table.player, table.referee):
        assert not [label for label in await table.moves(card, player) if "(GM)" in label]
    (await table.slash("fight special", by=table.player)).refused(RightsError, "GM may")
    assert (await table.pick(card, "Special attack")).result.modal
