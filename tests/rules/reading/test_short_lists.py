"""A party or a few monsters, as they are typed on a phone."""

import random
from collections import Counter

import pytest

from rules.errors import ReadError
from rules.reading import read_group, read_party_file, read_roster
from tests.rules.fights import refused
from tests.rules.reading.totals import note_kinds


def who(text):
    members = read_group(text, first_side=True).group.members
    return ", ".join(f"{m.name.rstrip(' 0123456789')} {m.stats.level}" for m in members)


@pytest.mark.parametrize(
    ("text", "party"),
    [
        ("Elf, dwarf, halfling (level 3 each)", "Elf 3, Dwarf 3, Halfling 3"),
        ("level 3: elf, dwarf", "Elf 3, Dwarf 3"),
        ("elf and dwarf level 3 each", "Elf 3, Dwarf 3"),
        ("2 fighters and a thief, all level 4", "Fighter 4, Fighter 4, Thief 4"),
        ("2 fighters level 2 each and a cleric", "Fighter 2, Fighter 2, Cleric 1"),
        ("Lvl 3 fighter, lvl 2 cleric", "Fighter 3, Cleric 2"),
        ("fighter, lvl 3, cleric, lvl 2", "Fighter 3, Cleric 2"),
        ("fighter cleric thief", "Fighter 1, Cleric 1, Thief 1"),
        ("Two fighters a cleric an elf", "Fighter 1, Fighter 1, Cleric 1, Elf 1"),
        ("dwarf 3 elf 2 cleric 3", "Dwarf 3, Elf 2, Cleric 3"),
        ("a fighter 2 clerics", "Fighter 1, Cleric 1, Cleric 1"),
        ("2 fighters lvl2 1 wizard lvl 3", "Fighter 2, Fighter 2, Magic-User 3"),
        ("Fighters: 2, Clerics: 1", "Fighter 1, Fighter 1, Cleric 1"),
        ("F3, C2, MU1", "Fighter 3, Cleric 2, Magic-User 1"),
        ("elf fighter/mage 2, thief 3", "Fighter/Magic-User 2, Thief 3"),
        ("Heroes:\n- Fighter 3\n- Elf 1", "Fighter 3, Elf 1"),
        ("party of 2 (cleric, thief)", "Cleric 1, Thief 1"),
        ("elf, dwarf, Bob the thief, all level 2", "Elf 2, Dwarf 2, Bob 2"),
        ("Tom Fighter, Sue Cleric, both level 3", "Tom 3, Sue 3"),
        ("Tom Fighter 5; Sue Cleric; Al Thief; all level 3", "Tom 5, Sue 3, Al 3"),
        ("Party of 2, all level 3", "Adventurer 3, Adventurer 3"),
        ("party of two (2nd level)", "Adventurer 2, Adventurer 2"),
        ("party of 2, avg level 4", "Adventurer 4, Adventurer 4"),
        ("level 3 party of 2", "Adventurer 3, Adventurer 3"),
        ("a fighter and 2 hirelings (PCs)", "Fighter 1, Hireling 1, Hireling 1"),
        ("Three fighters, levels 2, 3 and 5", "Fighter 2, Fighter 3, Fighter 5"),
        ("2 PCs (levels 1 and 4)", "Adventurer 1, Adventurer 4"),
        ("2 lvl3s", "Adventurer 3, Adventurer 3"),
        ("a thief n a wizard", "Thief 1, Magic-User 1"),
        ("Elf, Fighter, level 3", "Fighter 3"),
        ("Fighter 3, Elf", "Fighter 3"),
        ("Sylva: Elf, Fighter 3", "Sylva 3"),
    ],
)
def test_everyone_is_there_at_their_level(text, party):
    assert who(text) == party
    assert read_group(text, first_side=True).group.players


def test_any_list_of_classes_has_each_one_that_was_typed():
    draw = random.Random(1)
    ways = ["{kind} {level}", "lvl {level} {kind}", "a level {level} {kind}", "{kind} (level {level})"]
    for _ in range(200):
        way, between = draw.choice(ways), draw.choice([", ", ",", "; ", "\n", " and ", " "])
        kinds = draw.choices(
            ["Fighter", "Cleric", "Thief", "Magic-User", "Dwarf", "Elf"], k=draw.randint(3, 6)
        )
        party = [(kind, draw.randint(1, 9)) for kind in kinds]
        text = between.join(way.format(kind=kind.lower(), level=level) for kind, level in party)
        assert who(text) == ", ".join(f"{kind} {level}" for kind, level in party), text


def test_a_saved_party_is_read_likewise():
    text = "elf, dwarf, halfling (level 3 each)"
    for reading in (read_roster(text), read_party_file("us.txt", text.encode())):
        assert [m.stats.level for m in reading.group.members] == [3, 3, 3]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("fighter mage", "one_or_several"),
        ("Fighter 3 Magic-User 3", "one_or_several"),
        ("fighter elf cleric thief", "one_or_several"),
        ("fighters and clerics", "how_many"),
        ("party of 6, levels 1-3", "whose_level"),
        ("4 fighters level 2 and 3", "whose_level"),
        ("8 bandits, 3 with bows", "counted_already"),
        ("party of 6, mostly level 4", "band_of_what"),
        ("an orc horde", "how_many"),
        ("a troll and wolf pack", "how_many"),
        ("gang of four HD 3", "band_of_what"),
    ],
)
def test_what_could_be_more_or_fewer_is_refused(text, kind):
    with refused(kind, ReadError):
        read_group(text, first_side=True)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("2 orcs and 3 goblins, all 6 hp", {6: 5}),
        ("2 orcs and 3 goblins (all with 6 hp)", {6: 5}),
        ("an orc and a goblin, both hp 7", {7: 2}),
        ("an orc and a goblin, 7 hp each", {7: 2}),
        ("an ogre hp 20, 2 orcs and 3 goblins, all 6 hp", {20: 1, 6: 5}),
    ],
)
def test_a_figure_after_all_is_for_every_kind_without_its_own(text, points):
    assert Counter(m.hp for m in read_group(text).group.members) == points
    assert "said_of_all" in note_kinds(text)


def test_each_after_several_is_for_those_alone():
    assert Counter(m.hp for m in read_group("2 orcs and 3 goblins, 6 hp each").group.members) == {5: 2, 6: 3}


@pytest.mark.parametrize("text", ["6 orcs HD 2 and 3", "6 orcs attack as 3 HD"])
def test_a_figure_that_was_not_used_is_pointed_out(text):
    assert "not_used" in note_kinds(text)


def test_a_misspelt_class_is_suggested():
    with pytest.raises(ReadError) as refusal:
        read_group("2 fighers")
    assert refusal.value.facts["why"].facts["near"][0] == "Fighter"


@pytest.mark.parametrize("troops", ["knights", "town guards", "squires", "peasant levy"])
def test_troops_that_no_list_has_are_soldiers_and_say_so(troops):
    assert str(read_group(f"30 {troops}").group.hit_dice) == "30d8"
    assert "dice_of_a_soldier" in note_kinds(f"30 {troops}")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("3 fighters and a cleric", "3 fighters and a cleric"),
        ("3 fighters 1 cleric", "3 fighters, 1 cleric"),
        ("evil cleric level 5 and 4 zombies", "evil cleric level 5 and 4 zombies"),
    ],
)
def test_a_list_is_named_as_it_was_typed_unless_it_lacks_its_commas(text, name):
    assert read_group(text).group.name == name


def test_a_monster_may_be_named_after_two_classes():
    assert len(read_group("Rogue Wizard, HD 3, AC 14").group.members) == 1


def test_a_name_before_a_dash_is_no_creature_unless_it_is_a_monster():
    assert len(read_group("Militia - 100 peasants").group.members) == 100
    assert len(read_group("Ogre - 6 orcs").group.members) == 7
