"""The first things that someone types and presses."""

import re

import pytest

from bot.cards.help import TOPICS
from bot.services.errors import RightsError
from rules.errors import ReadError
from rules.rulebook import HOUSE_RULES, SYSTEMS
from rules.text.rule_values import meaning
from tests.bot.tabletop import Answer
from tests.rules.fights import ROSTER

GARRICK = "Garrick Fighter 4 STR 17 hp 26"
STAT_BLOCK = "3 Bog Walkers\nAC 12, HD 2\nDam 1d8, ML 12"


async def groups(table):
    return (await table.stored()).fight.groups


async def long_press(table, command, text="", by=None, **sent):
    message = await table.player.send(table.channel, text, **sent)
    return Answer(await (by or table.gm).context_menu(table.channel, command, message), table.env)


@pytest.mark.parametrize(
    ("side", "number", "dice"),
    [
        ("4 PCs", 4, "4d8"),
        ("four pcs", 4, "4d8"),
        ("4 adventurers", 4, "4d8"),
        ("3 fighters and a cleric", 4, "3d8+1d6"),
        ("2 fighters, a wizard and a rogue", 4, "2d8+2d4"),
        ("a fighter, a cleric, a thief and a magic-user", 4, "1d8+1d6+2d4"),
        ("Fighter, Cleric and Thief", 3, "1d8+1d6+1d4"),
        ("fighter, cleric, elf, dwarf", 4, "2d8+2d6"),
        ("fighter, fighter, cleric", 3, "2d8+1d6"),
        ("a paladin, a ranger and a bard", 3, "2d8+1d4"),
        ("a dwarf, an elf and 2 hobbits", 4, "1d8+3d6"),
        ("a party of six", 6, "6d8"),
        ("5 level 3 characters", 5, "15d8"),
        ("4 PCs and 2 hirelings", 6, "6d8"),
    ],
)
async def test_a_party_that_nobody_has_made_starts_a_fight(table, side, number, dice):
    await table.start(side, "6 orcs")
    party, _ = await groups(table)
    assert (party.name, party.players, len(party.members), str(party.attack_dice)) == (
        side,
        True,
        number,
        dice,
    )


async def test_both_sides_in_one_option_start_the_fight(table):
    assert (await table.slash("groupfight", side="Garrick F4, sword +1 vs trolls")).result.modal
    await table.slash("groupfight", side="4 PCs vs 6 orcs")
    assert [g.name for g in await groups(table)] == ["4 PCs", "6 orcs"]


async def test_someone_with_no_party_is_offered_adventurers_for_their_side(table):
    assert (await table.complete("groupfight", "side", ""))[0] == "4 adventurers"
    assert (await table.complete("groupfight", "side", "6 ad"))[0] == "6 adventurers"
    assert "4 adventurers" not in await table.complete("groupfight", "versus", "")


async def test_a_refusal_speaks_of_what_was_meant(table):
    (await table.slash("groupfight", side="Bob", versus="an orc")).refused("Bob Fighter 1")
    (await table.slash("groupfight", side="Tom, Sue & Raj", versus="an orc")).refused(kind="names_alone")
    together = await table.slash("groupfight", side="me and my dog", versus="an orc")
    together.refused("/fight reinforce")
    assert "HD" not in together
    (await table.slash("party show", name="my party")).refused("You have no party")
    (await long_press(table, "Save as character", "lol ok see you thursday")).refused(
        kind="nobody_in_the_party"
    )


async def test_a_rule_that_another_variant_uses_says_so(table):
    assert "Only with `variant` d6-only" in await table.slash("houserules show")


async def test_only_dragons_are_offered_for_a_dragon(table):
    *monsters, _edit, _cancel = (await table.slash("groupfight", side="4 PCs", versus="a dragon")).buttons
    assert len(monsters) == 8 and all(name.endswith(" Dragon") for name in monsters)


@pytest.mark.parametrize(
    ("typed", "label", "kinds"),
    [
        ("a dragon", "Red Dragon", ["Red Dragon"]),
        ("2 Dragons and 1 orc", "White Dragon", ["White Dragon", "White Dragon", "Orc"]),
        ("a red dragon and a dragon", "Blue Dragon", ["Red Dragon", "Blue Dragon"]),
    ],
)
async def test_a_monster_that_could_be_several_is_asked_about_with_buttons(table, typed, label, kinds):
    asked = await table.slash("groupfight", side="4 PCs", versus=typed, hidden=True)
    assert asked.private and await table.stored() is None
    await table.press(asked, label)
    assert [m.stats.kind for m in (await groups(table))[1].members] == kinds
    assert (await table.stored()).fight.hidden


async def test_each_doubt_is_asked_in_turn_and_odds_and_reinforcements_ask_too(table):
    asked = await table.slash("groupfight", side="a giant", versus="a dragon")
    await table.press(await table.press(asked, "Hill Giant"), "Red Dragon")
    await table.press(await table.slash("fight reinforce", troops="a giant"), "Fire Giant")
    assert [g.members[0].stats.kind for g in await groups(table)] == [
        "Hill Giant",
        "Red Dragon",
        "Fire Giant",
    ]
    assert "Odds" in await table.press(
        await table.slash("odds", side="4 PCs", versus="a dragon"), "Red Dragon"
    )


async def test_my_party_offers_to_roll_one_and_means_it_from_then_on(table):
    asked = await table.slash("groupfight", side="my party", versus="6 orcs")
    await table.press(asked, "Roll a party of 4")
    party, _ = await groups(table)
    assert len(party.members) == 4 and (await table.stored()).fight.parties
    await table.slash("fight end")
    await table.start("My Party", "2 orcs")
    assert (await groups(table))[0].name == party.name
    assert party.name in await table.slash("party show", name="my party")


async def test_my_party_is_never_someone_elses_and_several_are_asked_about(table):
    await table.slash("party create", name="Alpha", members=GARRICK, by=table.player)
    for name in ("Beta", "Gamma"):
        await table.slash("party create", name=name, members=ROSTER)
    asked = await table.slash("groupfight", side="my party", versus="6 orcs")
    assert asked.buttons[:2] == ["Beta", "Gamma"]
    await table.press(asked, "Gamma")
    assert (await groups(table))[0].name == "Gamma"
    assert "Alpha" in await table.slash("odds", side="my party", versus="6 orcs", by=table.player)


async def test_me_is_ones_own_character_whose_wounds_are_kept(table):
    await table.slash("character create", text=GARRICK)
    await table.start("me", "2 orcs")
    await table.slash("fight damage", amount="5", who="Garrick")
    await table.slash("fight end")
    assert "21/26" in await table.slash("character show")


async def test_me_offers_to_roll_a_character(table):
    await table.press(await table.slash("groupfight", side="me", versus="1 kobold"), "Roll a character")
    assert [m.owner for m in (await groups(table))[0].members] == [table.gm.id]


async def test_me_fights_without_the_rest_of_the_party_and_a_player_only_with_a_copy(table):
    await table.slash("party create", name="The Company", members=ROSTER)
    asked = await table.slash("character create", text=GARRICK, party="The Company", by=table.player)
    await table.press(asked, asked.buttons[0])
    asked = await table.slash("groupfight", side="me", versus="2 orcs", by=table.player)
    await table.press(asked, "Fight with a copy", by=table.player)
    stored = await table.stored()
    assert [m.name for m in stored.fight.groups[0].members] == ["Garrick"] and not stored.fight.parties


async def test_a_party_that_is_called_me_is_that_party(table):
    await table.slash("party create", name="Me", members=ROSTER)
    await table.start("me", "2 orcs")
    assert len((await groups(table))[0].members) == 10


async def test_autocomplete_puts_ones_own_party_first_and_says_so(table):
    await table.slash("party create", name="Alpha", members=GARRICK, by=table.player)
    await table.slash("party create", name="Zeta", members=ROSTER)
    for command, option in (("groupfight", "side"), ("odds", "side"), ("party show", "name")):
        first, second, *_ = await table.gm.autocomplete(table.channel, command, option, "")
        assert (first["name"], first["value"], second["name"]) == ("Zeta (your party)", "Zeta", "Alpha")
    await table.start("Zeta (your party)", "6 orcs")
    assert (await table.stored()).fight.parties


async def test_a_pasted_side_is_not_looked_for_among_the_suggestions(table, monkeypatch):
    asked = []

    async def completing(request, typed, **_):
        asked.append(typed)
        return []

    monkeypatch.setattr("bot.services.group_lookup.complete_side", completing)
    await table.complete("groupfight", "versus", "or")
    await table.start("Us (3 PCs) AD: 3d8 gHP: 20", "Orcs AD: 2d8 gHP: 9")
    assert asked == ["or"]


async def test_an_army_is_named_by_a_first_line_with_no_colon(table):
    await table.start("The Black Host\n200 orcs\n100 goblins", "Red Hand\n90 gnolls\n9 ogres", units=True)
    assert (await table.stored()).fight.battle.names == ("The Black Host", "Red Hand")


async def test_from_help_to_the_first_roll_is_two_presses(table):
    page = await table.slash("help", by=table.player)
    assert not re.search(r"\bAD\b|gHP", page.text)
    card = await table.press(page, "Try a sample fight", by=table.player)
    assert "To arms" in card.public
    await table.press(card, "Next round", by=table.player)
    assert (await table.stored()).fight.round == 1


async def test_help_starts_a_solo_delve_and_a_second_try_rolls_no_second_party(table):
    for _ in range(2):
        card = await table.press(await table.slash("help"), "Try a solo delve")
        assert card.accepted().public and card.buttons
        await table.slash("delve end")
    assert len(await table.complete("party show", "name", "")) == 1


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_command_that_help_names_is_tappable_and_exists(table, topic):
    page = await table.slash("help", topic=topic)
    commands = {c.qualified_name for c in table.env.bot.tree.walk_commands() if not hasattr(c, "commands")}
    tappable = set(re.findall(r"</([a-z -]+):[0-9]+>", page.raw))
    assert tappable and tappable <= commands and not re.search(r"`/[a-z -]+`", page.raw) and not page.files


async def test_the_form_offers_system_surprise_and_the_flags(table):
    form = await table.slash("groupfight", practice=True)
    options = ["system=chainmail", "surprise=versus", "hidden", "units"]
    await table.submit(form, side="4 PCs", versus="6 orcs\n1 ogre", options=options)
    stored = await table.stored()
    fight = stored.fight
    assert (fight.system, fight.surprise, fight.hidden, len(fight.groups)) == (
        "chainmail",
        "versus",
        "versus",
        3,
    )
    assert stored.location.practice


async def test_two_systems_in_the_form_are_refused_and_nothing_typed_is_lost(table):
    options = ["system=chainmail", "system=by-the-book", "hidden"]
    sent = await table.submit(await table.slash("groupfight"), side="4 PCs", versus="6 orcs", options=options)
    sent.refused(ReadError, "Chainmail")
    again = str((await table.press(sent, "Edit and try again")).result.modal)
    assert "6 orcs" in again and again.count("'default': True") == 3


@pytest.mark.parametrize("system", SYSTEMS)
async def test_more_has_eight_entries_at_most_and_none_that_a_player_may_not_use(table, system):
    card = await table.start(ROSTER, "6 skeletons and 1 hill giant", system=system)
    assert len(card.more) <= 8 and not any("(GM)" in label for label in card.more)
    theirs, gms = [await table.pick(card, "All my moves", by=who) for who in (table.player, table.gm)]
    assert theirs.private and not any("(GM)" in label for label in theirs.menu)
    assert {"Damage (GM)", "End the fight (GM)", *theirs.menu} <= set(gms.menu)


async def test_where_only_the_gm_rolls_more_offers_players_only_looking(table):
    await table.slash("houserules set", by=table.admin, rule="who-rolls", value="gm")
    card = await table.start()
    assert set(card.menu.values()) == {"rest", "status", "log"}
    assert not (await table.pick(card, "All my moves", by=table.player)).menu


async def test_fight_these_takes_a_messages_stat_block(table):
    asked = await long_press(table, "Fight these", STAT_BLOCK)
    assert asked.private and "3 creatures" in asked
    await table.press(asked, "4 adventurers")
    assert [len(g.members) for g in await groups(table)] == [4, 3]
    again = await long_press(table, "Fight these", "2 ogres", by=table.player)
    (await table.press(again, "Add them to it", by=table.player)).refused(RightsError)
    await table.press(await long_press(table, "Fight these", "2 ogres"), "Add them to it")
    assert len(await groups(table)) == 3


async def test_fight_these_takes_a_file_and_offers_ones_own_party_or_the_form(table):
    await table.slash("party create", name="The Company", members=ROSTER)
    sent = {"attachments": [("foes.txt", STAT_BLOCK.encode("utf-16"))]}
    asked = await long_press(table, "Fight these", "here they are", **sent)
    assert asked.buttons[0] == "The Company"
    form = await table.press(asked, "Someone else, or options…")
    assert "Bog Walkers" in str(form.result.modal)


async def test_a_message_with_nothing_to_read_is_refused_by_its_cause(table):
    (await long_press(table, "Fight these", attachments=[("orc.png", b"\x89PNG")])).refused("picture")
    chat = await long_press(table, "Fight these", "see you all on Friday")
    chat.refused(ReadError)
    assert chat.buttons == ["Edit and try again"]


@pytest.mark.parametrize("sent", [{"text": GARRICK}, {"attachments": [("sheet.txt", GARRICK.encode())]}])
async def test_save_as_character_gives_it_to_whoever_pressed(table, sent):
    (await long_press(table, "Save as character", **sent)).accepted()
    assert "Garrick" in await table.slash("character show")
    (await table.slash("character show", by=table.player)).refused()


def test_every_value_of_every_house_rule_says_what_it_does():
    """Its words go in rules/text/rule_values.py."""
    for rule in HOUSE_RULES.values():
        said = [meaning(rule.name, value) for value in rule.values]
        assert all(0 < len(each) <= 100 for each in said) and len(set(said)) == len(said), rule.name


async def test_setting_a_house_rule_says_what_the_value_does_and_where_it_does_nothing(table):
    said = await table.slash("houserules set", by=table.admin, rule="kill-shock", value="c")
    assert meaning("kill-shock", "c") in said and "counts only" not in said
    assert "counts only" in await table.slash("houserules set", by=table.admin, rule="death", value="save")
    assert "counts only" in await table.slash("houserules set", by=table.admin, rule="die", value="d8")
