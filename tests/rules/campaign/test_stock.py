"""Counts, prices and lists without commas, in a sheet's gear."""

import time

import pytest

from rules.campaign.coins import coins_of, other_gear
from rules.campaign.sheets import edit_sheet
from rules.errors import ReadError, RuleError
from rules.model import figures
from rules.reading.gear_runs import things_in
from rules.reading.stacks import stack_of
from tests.rules.campaign.people import person
from tests.rules.fights import refused


def carrying(gear):
    return person(f"Bo F1 hp 5\nGold: 10\nGear: {gear}")


def edited(member, *changes):
    for change in changes:
        member = edit_sheet(member, {"gear": change})[0]
    return member


@pytest.mark.parametrize(
    "written",
    [
        *(f"potion of healing {n}" for n in ("x2", "x 2", "×2", "2x", "(2)", "(x2)", "[2]", "(two)")),
        *(f"{n} potion of healing" for n in ("2x", "2 x", "2×", "x2")),
        *(f"{n} potions of healing" for n in ("2", "two", "a pair of")),
        "healing potions: 2",
        "potion of healing, x2",
    ],
)
@pytest.mark.parametrize("use", ["drank potion of healing", "drank a potion", "-1 healing potion"])
def test_using_one_takes_one(written, use):
    for bo in (carrying(f"rope, {written}"), edited(carrying("rope"), written)):
        assert [stack_of(item).many for item in bo.stats.gear] == [1, 2]
        assert [stack_of(item).many for item in edited(bo, use).stats.gear] == [1, 1]
        assert edited(bo, use, use).stats.gear == ("rope",)


@pytest.mark.parametrize(
    ("had", "change", "left"),
    [
        ("7 days rations", "-1 ration", "6 days rations"),
        ("7 days rations", "-1 day rations", "6 days rations"),
        ("7 days rations", "ate a day's rations", "6 days rations"),
        ("7 days rations", "+3 rations", "10 days rations"),
        ("2 days of iron rations", "ate a ration", "1 day of iron rations"),
        ("rations (7 days)", "-2 days rations", "rations (5 days)"),
        ("2 flasks of oil, oil lamp", "-1 oil", "1 flask of oil; oil lamp"),
        ("quiver of 20 arrows", "-3 arrows", "quiver of 17 arrows"),
        ("a dozen spikes", "used a spike", "11 spikes"),
        ("wand of fire (12 charges)", "used wand", "wand of fire (11 charges)"),
        ("wand of fire (12)", "sold wand", ""),
        ("chain mail (5)", "sold chain mail", ""),
        ("rope, rope, rope", "-2 ropes", "rope"),
        ("dagger x2, dagger +1", "-dagger", "dagger x1; dagger +1"),
        ("potion x3", "drank all potions", ""),
        ("4 torches", "2 more torches", "6 torches"),
        ("4 torches", "bought two more torches", "6 torches"),
        ("4 torches", "another torch", "5 torches"),
        ("4 torches", "torch x2", "6 torches"),
        ("4 torches", "torch burned out", "3 torches"),
        ("rope", "2 more torches", "rope; 2 torches"),
        ("potion of healing", "2 more potions", "3 potions of healing"),
        ("rope", "two handed sword", "rope; two handed sword"),
    ],
)
def test_a_stack_is_counted(had, change, left):
    assert "; ".join(edited(carrying(had), change).stats.gear) == left


@pytest.mark.parametrize("change", ["shield broke", "my shield is broken", "shield got destroyed"])
def test_what_broke_is_gone(change):
    bo = edited(person("Bo F1 hp 5, leather, shield"), change).stats
    assert (bo.gear, figures.armour_class(bo)) == (("leather",), 13)


@pytest.mark.parametrize(
    ("change", "left", "coins"),
    [
        ("bought lantern for 5 gp", "3 daggers; lantern", {"gp": 5}),
        ("bought a lantern for five gold", "3 daggers; lantern", {"gp": 5}),
        ("bought lantern (5 gp)", "3 daggers; lantern", {"gp": 5}),
        ("paid 5 gp for a lantern", "3 daggers; lantern", {"gp": 5}),
        ("bought rope and 3 torches for 1 gp 5 sp", "3 daggers; rope; 3 torches", {"gp": 8, "sp": 5}),
        ("sold a dagger for 1 gp", "2 daggers", {"gp": 11}),
        ("sold 2 daggers for 3 gp each", "1 dagger", {"gp": 16}),
        ("sold daggers for 5 gp, bought axe for 15 gp", "axe", {}),
        ("found gem (50 gp)", "3 daggers; gem (50 gp)", {"gp": 10}),
    ],
)
def test_a_price_is_paid(change, left, coins):
    bo = edited(carrying("3 daggers"), change).stats
    assert ("; ".join(other_gear(bo.gear)), coins_of(bo)) == (left, coins)


@pytest.mark.parametrize(
    ("had", "change", "kind", "error"),
    [
        ("rope", "bought plate for 300 gp", "cannot_pay", RuleError),
        ("rope", "lantern for 5 gp", "bought_or_sold", ReadError),
        ("rope", "bought axe for 1 gp, 5 sp", "price_or_money", ReadError),
        ("rope", "bought rope for 1 gp and lantern for 5 gp", "one_price", ReadError),
        ("rope", "sold rope and bought axe for 5 gp", "one_price", ReadError),
        ("rope", "shield broke", "nothing_to_remove", RuleError),
        ("7 days rations", "ate rations", "how_many", ReadError),
        ("torches", "used a torch", "no_count_of", RuleError),
        ("2 weeks rations", "-1 ration", "no_count_of", RuleError),
        ("2 potions of healing, potion of flying", "drank a potion", "which_item", RuleError),
        ("oil lamp", "-1 oil", "not_listed", RuleError),
    ],
)
def test_what_is_unclear_is_refused(had, change, kind, error):
    with refused(kind, error):
        edited(carrying(had), change)


def test_nothing_is_paid_for_twice():
    with refused("price_and_gold", ReadError):
        edit_sheet(carrying("rope"), {"gear": "bought lantern for 5 gp", "gold": "-5"})


@pytest.mark.parametrize(
    "things",
    [
        "shortbow; 20 arrows; dagger; leather",
        "shortbow; arrows x20; dagger x2; leather",
        "shortbow; arrows 20; dagger",
        "sword; shield; rope; 6 torches; 30 gp",
        "dagger; rope; lantern; backpack; leather",
        "light crossbow; 20 crossbow bolts; leather armor",
        "longsword +1; 20 arrows; longbow; potion of healing; silver dagger",
        "mace; holy symbol; chain mail; 50 ft rope; 7 days rations; crowbar",
    ],
)
def test_gear_needs_no_commas(things):
    pip = person(f"Pip halfling thief 1st level dex 17 hp 4 {things.replace(';', '')}")
    assert "; ".join(pip.stats.gear) == things


@pytest.mark.parametrize(
    "item",
    ["leather backpack", "crossbow bolts", "rope 50 ft", "dagger 50 gp", "scroll of shield", "lantern oil",
     "sling stones", "50 gp mirror", "chain mail armor", "pole axe"],
)  # fmt: skip
def test_one_thing_stays_whole(item):
    assert things_in(item) == [item]


@pytest.mark.parametrize("piece", ["a ", "1 ", "bought x for ", "rope ", "(", "s 1"])
def test_the_longest_items_are_read_quickly(piece):
    began = time.process_time()
    edit_sheet(carrying("rope"), {"gear": ", ".join(["+" + (piece * 200)[:190]] * 4)})
    assert time.process_time() - began < 1
