"""The Award button, /party award, /treasure and the purse."""

import pytest

from bot.services.errors import BusyError, NotFoundError, RightsError
from rules.campaign.coins import coins_of
from rules.campaign.levelling import xp_of
from storage import parties

PARTY = "Us"
ORCS = "2 Raiders: HD 1, 1 hp each, XP 100, Treasure S"


@pytest.fixture
async def books(table):
    """Each member's XP and coins, and the purse."""
    await table.slash(
        "party create", name=PARTY, members="Al Human F1 hp 8; Bo Dwarf F1 hp 8; Cy Elf T1 hp 4"
    )

    async def read():
        async with table.env.bot.deps.database.read() as connection:
            party = await parties.by_name(connection, table.guild.id, PARTY)
        return [(xp_of(m), coins_of(m.stats)) for m in party.members], party.purse.coins

    return read


NOTHING = ([(0, {})] * 3, {})
WON = ([(72, {"gp": 2}), (66, {"gp": 2}), (66, {"gp": 2})], {"gp": 1})


async def win(table, **options):
    await table.start(PARTY, ORCS, **options)
    table.script(1, 2, 2, 2)
    return await table.slash("fight damage", amount="99")


async def test_a_fight_is_awarded_once_by_its_gm_and_undo_takes_it_back(table, books):
    last = await win(table)
    assert await books() == NOTHING
    (await table.press(last, "Award", by=table.player)).refused(RightsError)
    await table.press(last, "Award")
    (await table.press(last, "Award")).refused(kind="awarded_already")
    assert await books() == WON
    assert "taken back" in await table.slash("fight undo")
    assert await books() == NOTHING
    (await table.press(last, "Award")).refused(BusyError)


async def test_an_award_is_undone_by_its_own_button_and_can_be_given_again(table, books):
    last = await win(table)
    award = await table.press(last, "Award")
    (await table.press(award, "Undo", by=table.player)).refused(RightsError)
    await table.press(award, "Undo")
    assert await books() == NOTHING
    await table.press(last, "Award")
    assert await books() == WON


async def test_undoing_a_fight_keeps_other_awards_and_says_why_it_cannot(table, books):
    await table.press(await win(table), "Award")
    await table.slash("character edit", name="Bo", gold="-1")
    (await table.slash("fight undo")).refused("Bo", kind="has_spent")
    assert (await table.stored()).fight.over
    await table.slash("party award", name=PARTY, xp=30, gold="3")
    (await table.slash("fight undo")).accepted()
    assert await books() == ([(11, {"gp": 1}), (10, {}), (10, {"gp": 1})], {})


async def test_the_house_rule_awards_as_the_fight_ends(table, books):
    await table.slash("houserules set", by=table.admin, rule="award", value="auto")
    last = await win(table)
    assert await books() == WON and "Award" not in last.buttons and "+72 XP" in last
    await table.slash("fight undo")
    assert await books() == NOTHING


async def test_a_practice_fight_gives_nothing(table, books):
    await table.slash("houserules set", by=table.admin, rule="award", value="auto")
    assert "Award" not in (await win(table, practice=True)).buttons
    assert await books() == NOTHING


async def test_a_fight_can_be_awarded_during_the_next(table, books):
    last = await win(table)
    await table.start(PARTY, "9 orcs")
    await table.press(last, "Award")
    await table.slash("fight end")
    assert await books() == WON


async def test_those_who_sat_out_or_died_get_nothing(table, books):
    await table.slash("party edit", name=PARTY, member="Al", condition="fallen")
    await table.start(PARTY, ORCS)
    await table.slash("fight adjust", who="Cy", condition="dead")
    table.script(1, 2, 2, 2)
    await table.press(await table.slash("fight damage", amount="99"), "Award")
    assert await books() == ([(0, {}), (200, {"gp": 7}), (0, {})], {})


async def test_two_parties_share_one_fight(table, books):
    await table.slash("party create", name="Allies", members="Di Elf F1 hp 6")
    await table.start(PARTY, ORCS)
    await table.slash("fight reinforce", troops="Allies", into="side")
    table.script(2, 2, 2, 2)
    awarded = await table.press(await table.slash("fight damage", amount="99", who="versus"), "Award")
    assert await books() == ([(55, {"gp": 2}), (50, {"gp": 2}), (50, {"gp": 2})], {})
    assert "Di +50 XP, 2 gp" in awarded


async def test_an_award_says_who_can_level_and_a_double_tap_is_one_level(table, books):
    await table.slash("houserules set", by=table.admin, rule="one-level", value="off")
    award = await table.slash("party award", name=PARTY, xp=15_000)
    table.script(3)
    assert "7/7 hp" in await table.press(award, "Level up Cy")
    (await table.press(award, "Level up Cy")).refused(BusyError)
    (await table.press(award, "Level up Bo", by=table.player)).refused(RightsError)
    (await table.press(award, "Undo")).refused(kind="has_levelled")


@pytest.mark.parametrize(
    "options", [{}, {"gold": "-5"}, {"gold": "lots"}, {"gold": "100,000,001"}, {"xp": 5, "note": "x" * 201}]
)
async def test_a_bad_award_changes_nothing(table, books, options):
    (await table.slash("party award", name=PARTY, **options)).refused()
    assert await books() == NOTHING


async def test_anyone_rolls_treasure_and_a_keeper_awards_it_once(table, books):
    await table.slash("houserules set", by=table.admin, rule="gold-xp", value="on")
    table.script(1, 1, 96, 90)
    rolled = await table.slash("treasure", by=table.player, type="L")
    assert "Ruby (1,000 gp)" in rolled.public
    (await table.press(rolled, "Award", by=table.player)).refused()
    award = await table.press(rolled, "Award")
    (await table.press(rolled, "Award")).refused(kind="awarded_already")
    await table.press(await table.press(award, "Purse"), "Sell valuables and share out")
    assert await books() == ([(366, {"gp": 333}), (333, {"gp": 333}), (333, {"gp": 333})], {"gp": 1})
    (await table.press(award, "Undo")).refused("Ruby", kind="has_spent")


async def test_loot_and_coins_go_from_the_purse_to_a_member(table, books):
    purse = await table.slash(
        "party purse", name=PARTY, change="50 gp, Longsword +1, 2 × garnet (10 gp), -5 sp"
    )
    await table.pick(await table.pick(purse, "Longsword"), "Al")
    assert "Longsword +1: +2 to hit" in await table.slash("character show", name="Al")
    assert isinstance((await table.pick(await table.pick(purse, "Longsword"), "Bo")).error, NotFoundError)
    (await table.slash("party give", name=PARTY, member="Bo", item="garnet")).accepted()
    (await table.slash("party give", name=PARTY, member="Bo", item="50")).refused(kind="cannot_pay")
    await table.slash("party give", name=PARTY, member="Bo", item="40 gp")
    assert await books() == ([(0, {}), (0, {"gp": 40}), (0, {})], {"gp": 9, "sp": 5})
    (await table.slash("party purse", by=table.player, name=PARTY, change="1")).refused(RightsError)


async def test_a_normal_man_who_has_earned_a_level_goes_on_earning_before_he_takes_it(table):
    await table.slash("party create", name=PARTY, members="Al Dwarf F0 hp 3")
    for total in (1_999, 3_999):
        await table.slash("party award", name=PARTY, xp=30_000)
        async with table.env.bot.deps.database.read() as connection:
            party = await parties.by_name(connection, table.guild.id, PARTY)
        assert xp_of(party.members[0]) == total
