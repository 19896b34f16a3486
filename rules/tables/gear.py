"""Weapons, armour and coins (Basic Fantasy). Prices are in copper pieces and ranges in feet."""

from typing import NamedTuple

COINS = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}

# What follows an item on a sheet, to say that it is in use or put away.
IN_HAND, WORN, PACKED = "(in hand)", "(worn)", "(packed)"
NOTHING = ("none", "no", "nothing", "-", "", "no armour", "no armor", "unarmoured", "unarmored")
ANY_SUIT = ("armour", "armor")


class Weapon(NamedTuple):
    name: str
    die: int
    price: int
    size: str  # S, M or L
    ranges: tuple[int, ...] = ()  # short, medium and long; a melee weapon that has them can be thrown
    rounds_a_shot: int = 0  # 0 for a melee weapon
    two_handed_die: int = 0  # where it may be held either way
    blunt: bool = False
    also: tuple[str, ...] = ()  # its other names


class Armour(NamedTuple):
    name: str
    ac: int
    price: int
    also: tuple[str, ...] = ()


_THROWN = (10, 20, 30)

WEAPONS = (
    Weapon("Hand Axe", 6, 400, "S", _THROWN, also=("hatchet", "throwing axe")),
    Weapon("Battle Axe", 8, 700, "M", also=("axe",)),
    Weapon("Great Axe", 10, 1400, "L", also=("two handed axe",)),
    Weapon("Dagger", 4, 200, "S", _THROWN, also=("knife",)),
    Weapon("Shortsword", 6, 600, "S"),
    Weapon("Longsword", 8, 1000, "M", also=("sword", "broadsword", "normal sword")),
    Weapon("Scimitar", 8, 1000, "M"),
    Weapon("Two-Handed Sword", 10, 1800, "L", also=("greatsword", "2 handed sword", "2h sword")),
    Weapon("Warhammer", 6, 400, "S", _THROWN, blunt=True),
    Weapon("Mace", 8, 600, "M", blunt=True),
    Weapon("Maul", 10, 1000, "L", blunt=True),
    Weapon("Club", 4, 20, "M", blunt=True),
    Weapon("Cudgel", 4, 20, "M", blunt=True),
    Weapon("Walking Staff", 4, 20, "M", blunt=True),
    Weapon("Quarterstaff", 6, 200, "L", blunt=True, also=("staff",)),
    Weapon("Pole Arm", 10, 900, "L", also=("halberd", "pike", "glaive")),
    Weapon("Spear", 6, 500, "M", _THROWN, two_handed_die=8),
    Weapon("Shortbow", 6, 2500, "M", (50, 100, 150), 1, also=("bow",)),
    Weapon("Longbow", 8, 6000, "L", (70, 140, 210), 1),
    Weapon("Light Crossbow", 6, 3000, "M", (60, 120, 180), 2, also=("crossbow",)),
    Weapon("Heavy Crossbow", 8, 5000, "L", (80, 160, 240), 3),
    Weapon("Sling", 4, 100, "S", (30, 60, 90), 1, blunt=True),
)
TOO_LONG_FOR_DWARVES = ("Two-Handed Sword", "Pole Arm", "Longbow")
MAGIC_USERS_WEAPONS = ("Dagger", "Walking Staff", "Cudgel", "Club")
FIST_DIE = 3

ARMOUR = (
    Armour("Leather Armour", 13, 2000, ("leather", "leather armor", "leathers")),
    Armour("Chain Mail", 15, 6000, ("chain", "mail", "chain armour", "chain armor")),
    Armour("Plate Mail", 17, 30000, ("plate", "plate armour", "plate armor")),
)
SHIELD = Armour("Shield", 1, 700)
