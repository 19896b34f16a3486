"""Money, gear and spells, as people type them on a sheet, in an edit or into a purse."""

import pytest

from rules.campaign.awards import Purse
from rules.campaign.checks import roll_checks
from rules.campaign.coins import coins_of, other_gear
from rules.campaign.purse import edited_purse
from rules.campaign.sheets import edit_sheet, pocketed
from rules.campaign.stock import gained
from rules.campaign.treasure import Item
from rules.errors import ReadError, RuleError
from rules.model import figures, gear
from tests.dice import Scripted
from tests.rules.campaign.people import person
from tests.rules.fights import refused


@pytest.mark.parametrize(
    ("money", "coins"),
    [
        (", 40 gold, longbow", {"gp": 40}),
        (", xp 2500, 40 gp", {"gp": 40}),
        (", xp 250, 400 gp", {"gp": 400}),
        (", 30 gp 5 sp", {"gp": 30, "sp": 5}),
        (" gear: rope, gold 30", {"gp": 30}),
        (" spells: sleep; gold 30", {"gp": 30}),
        ("\nGP: 30\nSP: 12\nCP: 5", {"gp": 30, "sp": 12, "cp": 5}),
        ("\nGold: 30  Silver: 12  Copper: 1,200", {"gp": 30, "sp": 12, "cp": 1200}),
        ("\nTreasure: 30 gp, a ruby", {"gp": 30}),
    ],
)
def test_no_coin_on_a_sheet_is_lost(money, coins):
    ivy = pocketed(person(f"Ivy MU2 hp 7{money}"))
    assert (coins_of(ivy.stats), ivy.hp) == (coins, 7)


def test_what_follows_the_spells_is_gear():
    ivy = person("Ivy MU3 hp 7, spells: shield, spiritual hammer, fire sword, dagger, 30 gp").stats
    assert (ivy.spells, ivy.gear) == (("shield", "spiritual hammer", "fire sword"), ("dagger", "30 gp"))


def test_everyday_equipment_is_gear():
    kit = ("leather", "thieves' tools", "rope", "holy symbol", "lantern")
    assert person(f"Mira T3 hp 9, {', '.join(kit)}").stats.gear == kit


@pytest.mark.parametrize(
    "today", ["Memorized: sleep x2, web", "Prepared: 2 sleep, web", "Spells prepared: sleep, sleep, web"]
)
def test_todays_spells_are_read_apart_from_the_book(today):
    ivy = person(f"Ivy MU3 hp 7\nSpellbook: sleep, web, shield\n{today}")
    assert (ivy.stats.spells, ivy.prepared) == (("sleep", "web", "shield"), ("Sleep", "Sleep", "Web"))


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("-1 torch", "5 torches; dagger"),
        ("-torch", "5 torches; dagger"),
        ("-5 torches", "1 torch; dagger"),
        ("-6 torches", "dagger"),
        ("-torches", "dagger"),
        ("+3 torches", "9 torches; dagger"),
        ("2 daggers", "6 torches; 3 daggers"),
        ("+1 dagger", "6 torches; dagger; +1 dagger"),
        ("+20 arrows", "6 torches; dagger; 20 arrows"),
        ("50 gp gem, 50 gp gem", "6 torches; dagger; 50 gp gem; 50 gp gem"),
        ("-5 torches, +1 torch", "2 torches; dagger"),
        ("-dagger, 50 ft rope", "6 torches; 50 ft rope"),
    ],
)
def test_gear_is_counted(change, left):
    bo, _ = edit_sheet(person("Bo F1 hp 5, gear: 6 torches, dagger"), {"gear": change})
    assert "; ".join(other_gear(bo.stats.gear)) == left


def test_more_cannot_be_dropped_than_is_carried():
    with refused("too_few_items"):
        edit_sheet(person("Bo F1 hp 5, gear: 6 torches"), {"gear": "-7 torches"})


def test_a_plain_name_means_the_magic_arms_that_are_carried():
    bo = person("Bo F1 hp 5, gear: mace (in hand), longsword +1, leather (worn), plate mail +2 (packed)")
    bo, _ = edit_sheet(bo, {"weapon": "longsword", "armour": "plate"})
    assert (gear.melee_weapon(bo.stats).plus, figures.armour_class(bo.stats), len(bo.stats.gear)) == (
        1,
        19,
        4,
    )


def test_an_unknown_weapon_is_told_to_give_its_dice():
    with refused("not_a_weapon", ReadError):
        edit_sheet(person("Bo F1 hp 5"), {"weapon": "frying pan"})


@pytest.mark.parametrize(
    ("change", "note"), [({"level": "1"}, "hit_points_stay"), ({"spells": "fireball"}, "against_the_book")]
)
def test_an_odd_edit_has_a_note(change, note):
    assert [each.kind for each in edit_sheet(person("Ana C4 hp 20"), change)[1]] == [note]


@pytest.mark.parametrize(
    ("typed", "item"),
    [
        ("ruby worth 500 gp", Item("ruby", 50_000, 1)),
        ("ruby (worth 1,500gp)", Item("ruby", 150_000, 1)),
        ("a 50 gp garnet", Item("garnet", 5000, 1)),
        ("3 gems 50 gp each", Item("gem", 5000, 3)),
        ("3 gems worth 50 gp", Item("3 gems", 5000, 1)),
        ("2x ring (5 sp)", Item("ring", 50, 2)),
        ("longsword +1", Item("longsword +1", 0, 1)),
    ],
)
def test_loot_keeps_its_price(typed, item):
    assert edited_purse(Purse(), typed).loot == (item,)


def test_several_sums_go_into_the_purse_as_coins():
    assert edited_purse(Purse(), "20 gp and 5 sp") == Purse({"gp": 20, "sp": 5})


@pytest.mark.parametrize(("faces", "found"), [((1,), True), ((2, 20), True), ((2, 21), False)])
def test_a_thief_has_two_chances_to_find_a_trap(faces, found):
    assert roll_checks([person("Wren T1 hp 3")], "traps", Scripted(*faces), {})[0].passed == found


ULF = "Ulf, Fighter 2, hp 12, chain mail, shield, sword"


@pytest.mark.parametrize(
    ("typed", "ac"),
    [
        ("plate, no shield", 17),
        ("plate no shield", 17),
        ("plate (no shield)", 17),
        ("Plate +1 w/o a shield", 18),
        ("no shield", 15),
        ("leather without shield", 13),
        ("leather but no shield", 13),
        ("no armour, shield", 12),
        ("no chain mail", 12),
        ("no armour or shield", 11),
    ],
)
def test_what_is_not_worn_is_packed(typed, ac):
    ulf, _ = edit_sheet(person(ULF), {"armour": typed})
    assert figures.armour_class(ulf.stats) == ac
    assert {"chain mail", "shield"} <= set(map(gear.unmarked, ulf.stats.gear))
    assert all(map(gear.is_arms, ulf.stats.gear))


@pytest.mark.parametrize(
    ("words", "ac"),
    [
        ("leather, no shield", 13),
        ("leather without a shield", 13),
        ("leather but no shield", 13),
        ("plate no shield", 17),
        ("plate w/o shield", 17),
        ("Armour: plate without shield", 17),
        ("leather, Shield: no", 13),
        ("no armour, no shield", 11),
        ("no armour or shield", 11),
        ("no leather armour", 11),
        ("not wearing chain mail", 11),
        ("without armour, sword", 11),
        ("Gear: sword, no shield, rope", 11),
        ("Gear: sword, lost shield", 11),
    ],
)
@pytest.mark.parametrize("sheet", ["Ann, Fighter 1, hp 8, ", "Name: Ann\nClass: Fighter\nLevel: 1\nHP: 8\n"])
def test_a_sheet_has_no_arms_that_it_denies(sheet, words, ac):
    ann = person(sheet + words).stats
    assert (figures.armour_class(ann), figures.derived_ac(ann), ann.shield) == (ac, ac, False)


def test_a_denial_ends_with_what_it_names():
    ann = person("Ann F1 hp 8, gear: leather no shield dagger, sword of no return").stats
    assert [weapon.kind for weapon in gear.weapons_of(ann)] == ["Longsword", "Dagger"]


@pytest.mark.parametrize(
    ("change", "added", "removed"),
    [
        ("remove rope", "", "rope"),
        ("drop shield", "", "shield"),
        ("lost my shield", "", "shield"),
        ("shield is gone", "", "shield"),
        ("no shield", "", "shield"),
        ("I used a torch", "", "1 torch"),
        ("used two torches", "", "2 torches"),
        ("drop flint and steel and rope", "", "flint and steel; rope"),
        ("-rope and 2 torches", "", "2 torches; rope"),
        ("drop shield and add axe", "axe", "shield"),
        ("chalk and 3 torches", "3 torches; chalk", ""),
        ("3 sacks and chalk", "3 sacks; chalk", ""),
        ("mortar and pestle and a lantern", "lantern; mortar and pestle", ""),
        ("sack (rope and 3 torches)", "sack (rope and 3 torches)", ""),
        ("bought 1 sword", "1 sword", ""),
        ("found a +1 sword", "+1 sword", ""),
        ("drop of poison, remove curse scroll", "drop of poison; remove curse scroll", ""),
        ("+lost crown", "lost crown", ""),
    ],
)
def test_gear_is_changed_in_words(change, added, removed):
    bo = person("Bo F1 hp 5, gear: rope, 6 torches, shield")
    bo = edit_sheet(bo, {"gear": "flint and steel"})[0]
    old, new = bo.stats.gear, edit_sheet(bo, {"gear": change})[0].stats.gear
    assert ["; ".join(sorted(gained(*pair))) for pair in ((old, new), (new, old))] == [added, removed]


def test_a_treasure_is_no_order():
    assert "lost crown" in pocketed(person("Ivy MU2 hp 7\nTreasure: 30 gp, lost crown")).stats.gear


@pytest.mark.parametrize(
    ("field", "typed", "kind"),
    [
        ("armour", "shield, no shield", "worn_and_not"),
        ("armour", "no helmet", "not_armour"),
        ("weapon", "no sword", "not_a_weapon"),
        ("gear", "lost crown", "nothing_to_remove"),
        ("gear", "drop shield, sword", "added_or_removed"),
        ("gear", "swap sword for axe", "no_swapping"),
        ("hp", "-3", "hit_points_take_no_sign"),
        ("hp", "+3", "hit_points_take_no_sign"),
        ("level", "+1", "takes_no_sign"),
        ("ac", "+1", "takes_no_sign"),
    ],
)
def test_a_doubtful_edit_is_refused(field, typed, kind):
    with pytest.raises((ReadError, RuleError)) as refusal:
        edit_sheet(person(ULF), {field: typed})
    assert refusal.value.kind == kind


@pytest.mark.parametrize(
    ("change", "notes"),
    [
        ({"class": "paladin"}, ["class_assumed"]),
        ({"class": "fighter"}, []),
        ({"ac": "4"}, ["taken_as_descending"]),
        ({"ac": "-1"}, ["taken_as_descending"]),
        ({"ac": "10"}, ["taken_as_ac"]),
        ({"ac": "15"}, []),
    ],
)
def test_a_value_that_is_not_kept_as_typed_has_a_note(change, notes):
    assert [each.kind for each in edit_sheet(person(ULF), change)[1]] == notes
