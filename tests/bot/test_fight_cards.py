"""The fight's cards on a phone."""

import re

import pytest

from bot.cards.names import like_members, short_name
from rules.reading import read_group
from rules.rulebook import SYSTEMS
from tests.rules.fights import COMPANY, ROSTER

# A card by the book has a line for each character instead: see test_by_the_book.py.
BY_ROUNDS = [name for name, system in SYSTEMS.items() if not system.takes_turns]


def full_size(card):
    return [line for line in card.raw.splitlines() if line and not line.startswith("-# ")]


@pytest.mark.parametrize("system", BY_ROUNDS)
async def test_a_first_card_and_each_round_have_five_full_size_lines_at_most(table, system):
    cards = [await table.start(ROSTER, "1 ogre and 14 orcs", system=system, surprise="roll")]
    await table.slash("fight split", members="3 orcs", name="Flank")
    while len(cards) < 9 and not (await table.stored()).fight.over:
        choices = [label for label in cards[-1].buttons if label.startswith(("Take it", "Hold"))]
        cards.append(
            (await (table.press(cards[-1], choices[0]) if choices else table.slash("fight round"))).accepted()
        )
    running = [card for card in cards if "Verify" not in card.buttons]
    assert running and all(3 <= len(full_size(card)) <= 5 for card in running), running


@pytest.mark.parametrize("system", BY_ROUNDS)
async def test_a_round_shows_every_die(table, system):
    await table.start("Ann F3 hp 900; Bo C2 hp 900", "3 Thugs HD 2 hp 900", system=system)
    card = await table.slash("fight round")
    rolls = [roll["faces"] for roll in (await table.log())["rolls"] if roll["step"] == 1]
    assert len(rolls) >= 2
    for faces in rolls:
        assert re.search(r"\D+".join(map(str, faces)), card.text), (faces, card)


async def test_a_round_leads_with_its_result_and_says_it_once(table):
    await table.start()
    table.script([7, 3, 8, 2, 6], [4, 5], [2, 4, 1], [5, 2, 7, 1, 6, 4, 8, 6])
    card = await table.slash("fight round")
    assert card.text.splitlines()[:3] == [
        "Round 1 · 6 Orcs+ took 12",
        "🔷 Company 🎲45 ▰▰▰▰▰ 65/65",
        "🔶 6 Orcs+ 🎲39 ▰▰▰▱▱ 22/34",
    ]
    assert len(full_size(card)) == 3 and card.text.count("took") == 1


async def test_a_whole_fight_is_a_line_a_round_and_then_the_result(table):
    table.script([2, 1], [1, 5], [6, 1], [3, 3], [8, 1])
    card = await table.start("Ann (1 PC) AD: 1d8 gHP: 40", "Brute AD: 1d8 gHP: 25 ML 12", auto=True)
    assert card.text.splitlines()[:6] == [
        "🏆 Victory: Ann",
        "`1` 2–1 · Brute took 2",
        "`2` 1–5 · Ann took 8",
        "`3` 6–1 · Brute took 10",
        "`4` 3–3 · a stand-off",
        "`5` 8–1 · Brute took 14",
    ]
    assert "XP" in full_size(card)[6]


@pytest.mark.parametrize(
    ("side", "versus", "command", "options", "title"),
    [
        (COMPANY, "3 orcs", "damage", {"amount": "99", "who": "side"}, "💀 Defeat: The Wandering Company"),
        ("3 orcs", COMPANY, "damage", {"amount": "99", "who": "versus"}, "💀 Defeat: The Wandering Company"),
        (COMPANY, "3 orcs", "retreat", {}, "🏳️ Retreat: The Wandering Company"),
        (COMPANY, "3 orcs", "damage", {"amount": "99"}, "🏆 Victory: The Wandering Company"),
        ("2 ogres", "3 orcs", "damage", {"amount": "99", "who": "side"}, "🏆 Victory: 3 orcs"),
    ],
)
async def test_a_party_that_loses_gets_no_trophy(table, side, versus, command, options, title):
    await table.start(side, versus)
    card = await table.slash(f"fight {command}", **options)
    assert card.public.splitlines()[0] == title and ("🏆" in card) == ("🏆" in title)


async def test_routine_notes_are_folded_and_one_that_changes_the_fight_stays_in_view(table):
    card = await table.start(
        "Ann F1 hp 5", "2 Shades HD 2 hp 9, only hit by silver or magic", system="damage-matrix"
    )
    assert "ignores the resistance" in card and "rolled anew" not in card and "Details" in card.buttons
    details = await table.press(card, "Details", by=table.player)
    assert details.private and "ignores the resistance" in details and "rolled anew" in details


async def test_details_keep_a_hidden_foes_notes_for_the_gm(table):
    card = await table.start("Ann F1 hp 5", "2 Shades HD 2 hp 9", system="damage-matrix", hidden=True)
    assert "Shades" not in await table.press(card, "Details", by=table.player)
    assert "Shades" in await table.press(card, "Details")


async def test_odds_under_every_system_say_each_assumption_once(table, monkeypatch):
    monkeypatch.setattr("rules.odds.forecast.A_SECOND", 20_000)
    card = await table.slash("odds", side=ROSTER, versus="8 orcs", system="all")
    assert [card.text.count(said) for said in ("AC 9 [11]", "no shield", "rolled anew")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("The Trio", "The Trio"),
        ("The Wandering Company", "Company"),
        ("two clerics level 3 and a thief", "two clerics+"),
        ("lvl 3 fighter, lvl 2 cleric", "fighter+"),
        ("Level 4 party: fighter, cleric, thief", "party+"),
        ("The Bright Bringers", "Bright Bringers"),
        ("6 Orcs plus War Leader", "6 Orcs+"),
        ("Rellen Feermyer and 9 more", "Rellen+"),
        ("Emperor Grater and 2 Guards", "Grater+"),
        ("12 giant fire beetles", "12 beetles"),
        ("Four hobgoblins, 6 goblins", "Four hobgoblins+"),
        ("twenty-five kobolds and a troll", "twenty-five kobolds+"),
        ("a pair of ogres and their 3 pet wolves", "a pair of ogres+"),
        ("half a dozen hobgoblins, 2 wolves", "hobgoblins+"),
        ("An ancient red dragon, 3 wolves", "dragon+"),
        ("An ogre, 3 dire wolves", "ogre+"),
        ("1,200 orcs and 2 ogres", "1,200 orcs+"),
        ("Seven, Rellen and 9 more", "Seven+"),
        ("x" * 100, "x" * 18 + "…"),
    ],
)
def test_a_long_name_has_a_short_form(name, short):
    assert short_name(name) == short


def test_like_members_share_a_line_that_still_says_which_they_are():
    members = read_group("6 orcs and 2 wolves and 1 ogre").group.members
    named = like_members([(m, None) for m in members], lambda m: m.name == "Orc 4")
    assert [name for name, _ in named] == ["5 orcs (1–3, 5–6)", "Orc 4", "2 wolves", "Ogre"]
