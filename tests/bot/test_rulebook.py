"""The rest of the rules through Discord: the commands, the More… menu, house rules and monsters."""

import pytest

from bot.services.errors import RightsError
from rules.rulebook import HOUSE_RULES, SYSTEMS
from tests.rules.fights import COMPANY, ROSTER

PAIR = "Wen MU1 hp 900; Dram C1 hp 200"
HUSKS = "5 skeletons, hp 90 each"


@pytest.mark.parametrize(
    ("command", "options", "faces", "told"),
    [
        ("missile", {"modifier": 2}, (6, 4, [1] * 5), "took 14"),
        ("cast", {"spell": "Fireball", "dice": "2d6", "caster": "Wen"}, (6, 6, [1] * 5), "Fireball worked"),
        ("special", {"effect": "paralysis"}, ([8] * 5, 1, 1, 1, 2), "Wen was paralysed"),
        ("turn-undead", {}, (13, 2, 2, 3), "can only defend for 1d6 (3) rounds"),
        ("save", {"category": "dragon breath", "damage": "1d6"}, (20, 5), "halved to 2"),
        ("damage", {"amount": "2d4", "who": "skeletons"}, (1, 2), "450 → 447"),
        ("heal", {"amount": "all"}, (), "regained 0 hp"),
        ("adjust", {"who": "versus", "bonus": 2}, (), "5d8+2"),
        ("leave", {"members": "Wen"}, (), "Wen left"),
        ("split", {"members": "2 skeletons", "name": "Flank"}, (), "Flank split from"),
        ("reinforce", {"troops": "1d4 wolves"}, (3,), "3 wolves arrived"),
    ],
)
async def test_each_action_is_shown_in_public_and_can_be_undone(table, command, options, faces, told):
    await table.start(PAIR, HUSKS)
    before = (await table.stored()).fight
    table.script(*faces)
    assert told in (await table.slash(f"fight {command}", **options)).public
    await table.slash("fight undo")
    assert (await table.stored()).fight == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("turn-undead", "no undead"),
        ("rally", "pursuit"),
        ("attack", "does not apply"),
        ("rejoin", "Nobody has left"),
    ],
)
async def test_an_action_that_cannot_apply_says_why_and_rolls_nothing(table, command, cause):
    await table.start()
    (await table.slash(f"fight {command}")).refused(cause)
    assert (await table.log())["rolls"] == []


def offered(card, label):
    return any(text.startswith(label) for text in card.menu)


async def test_the_menu_offers_only_what_makes_sense_now(table):
    card = await table.start(PAIR, HUSKS)
    assert offered(card, "Turn undead") and offered(card, "Missiles")
    assert not any(label.startswith(("Tend", "Rally", "Rejoin", "Heal")) for label in await table.moves(card))
    card = await table.press(card, "Next round")
    assert not offered(card, "Missiles")
    card = await table.slash("fight damage", amount="999", who="Dram")
    assert offered(card, "Tend") and not offered(card, "Turn undead")
    await table.slash("fight end")
    assert not offered(await table.start(ROSTER, "6 orcs"), "Turn undead")


async def test_a_menu_entry_acts_at_once_or_through_a_form(table):
    card = await table.start(PAIR, HUSKS)
    table.script(1)
    card = await table.pick(card, "Turn undead", by=table.player)
    assert "Dram failed to turn them" in card
    form = await table.pick(card, "Damage")
    assert "900 → 893 hp" in await table.submit(form, who=["Wen"], amount="7")
    card = await table.slash("fight status")
    refusal = await table.submit(await table.pick(card, "Adjust"), who=["Wen"], ghp="lots")
    refusal.refused("whole number")
    assert "lots" in str((await table.press(refusal, "Edit and try again")).result.modal)
    assert "Damage (GM)" not in await table.moves(card, by=table.player)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_menu_entry_of_every_system_gets_an_answer(table, system):
    card = await table.start(PAIR, "1 red dragon and 2 ghouls", system=system)
    for label in await table.moves(card):
        card = await table.slash("fight status")
        answer = await table.pick(card, label)
        assert answer.result.modal or answer.accepted().text
        if (await table.stored()).top:
            await table.slash("fight undo")


async def test_members_and_groups_autocomplete(table):
    await table.start(ROSTER, "6 orcs")
    assert await table.complete("fight leave", "members", "Dram Kairn, sl") == ["Dram Kairn, Slim Nifter"]
    assert await table.complete("fight round", "target", "orc") == ["6 orcs"]
    assert "3 orcs and 2 Wolves" in await table.complete("groupfight", "versus", "3 orcs and 2 wol")


async def test_status_gives_each_members_own_hit_points(table):
    await table.start("Ann F1 hp 30; Bea F1 hp 10", "400 orcs")
    await table.slash("fight damage", amount="8", who="side")
    status = await table.slash("fight status", by=table.player)
    assert all(words in status for words in ("Ann: 24/30 hp", "Bea: 8/10 hp", "400 orcs, 5 hp each"))


async def test_a_channels_rules_win_over_the_servers_and_a_fight_keeps_its_own(table):
    admin = {"by": table.admin}
    await table.slash("houserules set", rule="Kill Shock", value="B", **admin)
    await table.slash("houserules set", rule="stakes", value="heroic", **admin)
    await table.slash("houserules set", rule="stakes", value="deadly", scope="channel", **admin)
    assert "deadly 📌 this channel" in await table.slash("houserules show")
    thread, other = await table.thread(), table.guild.create_text_channel("other")
    for where, stakes in ((table.channel, "deadly"), (thread, "deadly"), (other, "heroic")):
        await table.start(where=where)
        rules = (await table.stored(where)).fight.rules
        assert (rules["stakes"], rules["kill-shock"]) == (stakes, "b")
    await table.slash("houserules reset", **admin)
    assert (await table.stored()).fight.rules["kill-shock"] == "b"
    assert "`kill-shock` a\n" in await table.slash("houserules show")


async def test_an_unknown_rule_or_value_is_refused_with_the_valid_ones(table):
    (await table.slash("houserules set", by=table.admin, rule="crits", value="off")).refused(*HOUSE_RULES)
    (await table.slash("houserules set", by=table.admin, rule="moral", value="off")).refused("morale")
    (await table.slash("houserules set", by=table.admin, rule="stakes", value="high")).refused(
        "deadly", "heroic"
    )
    assert await table.complete("houserules set", "value", "", rule="last-man-tie") == ["draw", "reroll"]
    assert await table.complete("houserules set", "rule", "purs") == ["pursuit"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("houserules set", {"rule": "morale", "value": "off"}),
        ("houserules reset", {}),
        ("monster add", {"text": "Imp: HD 1"}),
        ("monster import", {"file": ("m.csv", b"name,hd\nImp,1")}),
        ("monster remove", {"name": "Imp"}),
        ("data erase", {"scope": "server"}),
        ("data export", {"scope": "server"}),
        ("travel", {"region": "2 orcs"}),
    ],
)
async def test_a_servers_own_things_need_manage_server_or_the_gm_role(table, command, options):
    await table.slash("monster add", by=table.admin, text="Imp: HD 1")
    (await table.slash(command, by=table.referee, **options)).refused(RightsError)
    await table.slash("houserules set", by=table.admin, rule="gm-role", value=table.referees.mention)
    (await table.slash(command, by=table.referee, **options)).accepted()


async def test_a_servers_monsters_win_over_the_starter_list_until_removed(table):
    await table.submit(
        await table.slash("monster add", by=table.admin), by=table.admin, text="Orc: HD 3, ML 11"
    )
    assert "Added here" in await table.slash("monster show", name="orcs")
    assert "· 6d8" in await table.start(COMPANY, "2 orcs")
    await table.slash("monster remove", by=table.admin, name="orcs")
    assert "Basic Fantasy" in await table.slash("monster show", name="orc")
    (await table.slash("monster remove", by=table.admin, name="orc")).refused("starter list")
    (await table.slash("monster show", name="gobiln")).refused("Goblin")


async def test_an_import_reports_each_row_that_needed_a_choice(table):
    data = b"name,ac,hit_dice,morale\nImp,12,1,7\nDeep Worm,16,11* to 20*,10\n"
    report = await table.slash("monster import", by=table.admin, file=("m.csv", data))
    assert "Added 2 monsters" in report and "📝" in report
