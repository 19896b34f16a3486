"""One paste, several units."""

import pytest

from rules.errors import LimitError, ReadError
from rules.reading import read_group
from rules.reading.armies import read_side
from tests.rules.fights import refused


def units_of(text, **options):
    reading = read_side(text, lambda part: read_group(part, first_side=True), **options)
    return [(unit.group.name, len(unit.group.members)) for unit in reading.units]


PLAIN = [("100 orcs", 100), ("50 goblins", 50)]
NAMED = [("Left wing", 100), ("Rear", 50)]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("100 orcs\n50 goblins", PLAIN),
        ("100 orcs\r\n\r\n50 goblins\r\n", PLAIN),
        ("- 100 orcs\n- 50 goblins", PLAIN),
        ("1. 100 orcs\n2. 50 goblins", PLAIN),
        ("100 orcs; 50 goblins", PLAIN),
        ("100 orcs | 50 goblins", PLAIN),
        ("100 orcs, 50 goblins", PLAIN),
        ("100 orcs and 50 goblins", PLAIN),
        ("Units: 100 orcs; 50 goblins", PLAIN),
        ("Army:\n100 orcs\n50 goblins", PLAIN),
        ("100 orcs and 1 ogre; 50 goblins", [("100 orcs and 1 ogre", 101), PLAIN[1]]),
        ("100 orcs\n1 ogre\n---\n50 goblins", [("100 orcs, 1 ogre", 101), PLAIN[1]]),
        ("Left wing: 100 orcs\nRear: 50 goblins", NAMED),
        ("**Left wing:** 100 orcs\n**Rear:** fifty goblins", NAMED),
        ("Left wing: 100 orcs Rear: 50 goblins", NAMED),
        ("Left wing - 100 orcs\nRear – 50 goblins", NAMED),
        ("Left wing = 100 orcs\nRear = 50 goblins", NAMED),
        ("Karn: Left wing - 100 orcs; Rear - 50 goblins", NAMED),
        ("1st Foot, 100 orcs\n2nd Foot, 50 goblins", [("1st Foot", 100), ("2nd Foot", 50)]),
        ("2x 50 orcs, 50 goblins", [("Orcs 1", 50), ("Orcs 2", 50), PLAIN[1]]),
        ("Duke's army (500 pts)\n100 orcs\n50 goblins", PLAIN),
        ("Orc horde\n- 100 orcs\n- 50 goblins", PLAIN),
        ("2 warbands of 50 orcs each\n1 troop of 50 goblins", [("Orcs 1", 50), ("Orcs 2", 50), PLAIN[1]]),
        ("101 orcs split into two groups", [("Orcs 1", 51), ("Orcs 2", 50)]),
        ("The Red Hand\n100 orcs\n50 goblins", PLAIN),
        ("Ogre\n100 orcs\n50 goblins", [("Ogre", 1), *PLAIN]),
        ("The Red Hand:\n100 orcs\n50 goblins\nRiders: 30 wolves", [*PLAIN, ("Riders", 30)]),
        ("Rear: 50 goblins, Left wing: 100 orcs", NAMED[::-1]),
        ("Left wing:\n60 orcs\n40 goblins\n\nRear:\n50 goblins", NAMED),
        ("Left wing: 100 men HD 1; AC 14; ML 8; Rear: 50 men HD 1", NAMED),
        ("Left wing: 100 men\nHD 1\nAC: 14\nRear: 50 men HD 1", NAMED),
        ("Pikes AD: 100d8 gHP: 450\nBows AD: 50d8 gHP: 225", [("Pikes", 1), ("Bows", 1)]),
        ("9 Raiders: AC 14, HD 1\n4 Brutes: 2 HD, AC 12", [("9 Raiders", 9), ("4 Brutes", 4)]),
    ],
)
def test_a_side_that_is_asked_for_as_units_is_parted_as_it_was_written(text, units):
    assert units_of(text, units=True) == units


def test_a_table_has_a_unit_in_each_row():
    found = units_of("Name,Count,HD,AC\nPikemen,100,1,14\nKnights,20,2,17", units=True)
    assert [number for _, number in found] == [100, 20]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Unit: 100 orcs\nUnit: 50 goblins", PLAIN),
        ("Unit: 100 orcs Unit: 50 goblins", PLAIN),
        ("Unit 1: 100 orcs; unit 2: 50 goblins", [("Unit 1", 100), ("Unit 2", 50)]),
        ("Unit Left wing: 100 orcs\nUnit: Rear: 50 goblins", NAMED),
        ("# Left wing\n100 orcs\n# Rear\n50 goblins", NAMED),
        ("3 units of 100 orcs", [("Orcs 1", 100), ("Orcs 2", 100), ("Orcs 3", 100)]),
        ("two units of 9 men HD 1; 1 ogre", [("Men 1", 9), ("Men 2", 9), ("1 ogre", 1)]),
    ],
)
def test_units_that_are_marked_need_no_asking(text, units):
    assert units_of(text) == units


@pytest.mark.parametrize(
    "text",
    [
        "100 orcs\n50 goblins",
        "100 orcs; 50 goblins",
        "Left wing: 100 orcs\nRight wing: 50 goblins",
        "Pikes AD: 100d8 gHP: 450\nArchers AD: 50d8 gHP: 225",
        "Garrick F4 STR 17 hp 26; Wen MU2 hp 5",
        "Garrick:\nFighter 4, hp 26\nWen:\nMagic-User 2, hp 5",
        "Ogre: 2 claws, HD 4\nTroll: 2 claws, HD 6",
    ],
)
def test_what_release_1_0_read_as_one_group_is_still_one(text):
    assert read_side(text, read_group) == read_group(text)


@pytest.mark.parametrize(
    "text", ["6 orcs", "Orc\nAC: 14\nHD: 1\nMorale: 8", "6 Raiders: AC 14, 1 HD, 4 hp each"]
)
def test_one_part_is_one_group_though_units_were_asked_for(text):
    assert read_side(text, read_group, units=True) == read_group(text)


@pytest.mark.parametrize(
    "title", ["Host of Gruul", "Host of Gruul:", "# Host of Gruul", "Army: Host of Gruul"]
)
def test_a_first_line_names_the_army(title):
    army = read_side(f"{title}\nVan: 100 orcs\nRear: 50 goblins", read_group, units=True)
    assert (army.group.name, len(army.group.members), len(army.units)) == ("Host of Gruul", 150, 2)


@pytest.mark.parametrize("heading", ["Wolf riders", "Ogre guard"])
def test_a_heading_that_names_a_monster_is_not_one_more_creature(heading):
    army = read_side(f"Van: 100 orcs\n{heading}: 40 goblins", read_group)
    assert [(u.group.name, len(u.group.members)) for u in army.units] == [("Van", 100), (heading, 40)]


@pytest.mark.parametrize(
    ("text", "troop"), [("50 heavy cavalry", "HH"), ("50 light infantry", "LF"), ("50 halberdiers", "")]
)
def test_a_wargamers_troops_are_one_man_each(text, troop):
    group = read_group(text).group
    assert (str(group.hit_dice), group.members[0].stats.troop) == ("50d8", troop)


def test_a_hundred_fighters_are_troops_and_four_are_characters():
    army = read_side("100 fighters; 4 fighters", lambda t: read_group(t, first_side=True), units=True)
    assert [unit.group.players for unit in army.units] == [False, True]


def test_a_refusal_names_its_unit():
    with refused("in_unit", ReadError, unit="Rear"):
        units_of("Van: 100 orcs\nRear: 50 blorps", units=True)
    with refused("empty_unit", ReadError, unit="Rear"):
        units_of("Van: 100 orcs\nCentre: 9 orcs\nRear:", units=True)
    with pytest.raises(LimitError):
        units_of("30 units of 10 orcs")
    with pytest.raises(LimitError):
        units_of("9000 orcs\n" * 20, units=True)


@pytest.mark.parametrize(
    "text",
    [
        "100 orcs; in reserve: 10 ogres",
        "100 orcs\nHeld back: 10 ogres",
        "100 orcs\n10 ogres, held back",
        "100 orcs, reserve 10 ogres",
        "100 orcs; 10 ogres (res)",
        "100 orcs; 10 ogres arrive turn 3",
    ],
)
def test_a_reserve_however_it_is_jotted_down(text):
    units = read_side(text, read_group, units=True).units
    assert [(unit.group.name, unit.in_reserve) for unit in units] == [("100 orcs", False), ("10 ogres", True)]
    assert ("sent_in_by_the_gm" in [note.kind for note in units[1].messages]) == ("turn" in text)


def test_some_of_several_like_units_are_in_reserve():
    units = read_side("3 companies of 60 dwarves, one in reserve", read_group).units
    assert [unit.in_reserve for unit in units] == [False, False, True]


def test_a_number_that_a_unit_does_not_use_is_pointed_out():
    reading = read_side("Orcs (200), in two units; 9 goblins", read_group, units=True)
    assert "not_used" in [note.kind for note in reading.messages]


@pytest.mark.parametrize("first", ["Minotuar", "Dragon"])
def test_a_first_line_that_may_be_a_monster_is_no_title(first):
    with refused("in_unit", ReadError):
        units_of(f"{first}\n100 orcs\n50 goblins", units=True)
