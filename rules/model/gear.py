"""The weapons and armour among a character's gear, which is text: `Longsword +1 (in hand)`, `chain mail (packed)`."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.creatures import Stats
from rules.tables import gear as table
from rules.tables.classes import CLERIC, FIGHTER, MAGIC_USER, THIEF
from rules.tables.gear import IN_HAND, PACKED, WORN
from rules.text.words import key

_LONGEST = 200  # characters of an item that may be arms
_MOST_WORDS = 12
_JOINS = frozenset({"and", "&", "+", "/", "with", "w/"})
_DICE = re.compile(r"\b([1-9]?)d([1-9][0-9]?)\b(?: ?([+-]) ?([0-9]{1,2})\b)?")
_PLUS = re.compile(r"(?:(\+) ?|(?<![a-z0-9])-)([1-9])(?![0-9])")
_NO = r"(?:no|not|nor|neither|without|w/o|sans|minus)"
_WHOSE = r"(?:(?:an?|the|any|my|his|her|their|wearing|using|carrying) )*"
# Where an item begins to say what someone lacks: `plate, but no shield`.
_DENIAL = re.compile(
    rf"(?:^| )(?:(?:and|but|with|has|wears) )?{_NO}(?: |$){_WHOSE}"
    rf"|^(?:lost|dropped|drop|remove|sold) {_WHOSE}(?=\S*$)"
)
_ANSWERED_NO = re.compile(r" ?[:=(] ?(?:no|none|false)\)?$")
_ASIDE = re.compile(r"\(.*|,.*|:.*| (?:of|with|and|named|called|vs) .*")
# `10 feet of chain` and `silver plate` are no armour.
_BEFORE_ARMOUR = re.compile(
    r"(?:a|an|suit|of|magic|magical|enchanted|cursed|elven|dwarven|studded|full|old|fine|steel|iron|wearing|wears)"
)
_AMMUNITION = re.compile(r"\b(?:arrow|quarrel|bolt|bullet)s?\b")


class Weapon(NamedTuple):
    """A weapon as it is carried."""

    name: str
    dice: Pool
    plus: int = 0  # below 0 if it is cursed
    silver: bool = False
    size: str = "M"
    ranges: tuple[int, ...] = ()
    rounds_a_shot: int = 0  # 0 for a melee weapon
    kind: str = ""  # its name in the book's list

    @property
    def launcher(self) -> bool:
        return self.rounds_a_shot > 0

    @property
    def thrown(self) -> bool:
        return bool(self.ranges) and not self.launcher


class Armour(NamedTuple):
    name: str
    ac: int  # with its plus; a shield's is what it adds
    plus: int
    kind: str

    @property
    def shield(self) -> bool:
        return self.kind == table.SHIELD.name


FISTS = Weapon("fists", Pool.of(1, table.FIST_DIE), size="S")


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_WEAPONS = {_squeezed(name): each for each in table.WEAPONS for name in (each.name, *each.also)}
_KINDS = {each.name: each for each in table.WEAPONS}
_ARMOUR = {
    _squeezed(name): each for each in (*table.ARMOUR, table.SHIELD) for name in (each.name, *each.also)
}


def unmarked(item: str) -> str:
    for mark in (IN_HAND, WORN, PACKED):
        item = item[: -len(mark)].rstrip() if item.lower().endswith(mark) else item
    return item


def had_and_lacked(item: str) -> tuple[str, str]:
    """`plate without a shield` is plate, and lacks a shield; so does `Shield: no`."""
    plain = key(item)
    if found := _ANSWERED_NO.search(plain):
        return "", plain[: found.start()]
    found = _DENIAL.search(plain)
    return (plain[: found.start()], plain[found.end() :]) if found else (plain, "")


def _lacks_arms(item: str) -> bool:
    had, lacked = had_and_lacked(item)
    return not had and (is_arms(lacked) or lacked in table.ANY_SUIT)


def _words(item: str) -> list[str]:
    """Those that say what it is. The last names the thing: a `sword belt` is a belt."""
    plain = re.sub("suit of ", "", _PLUS.sub(" ", _DICE.sub(" ", f"{had_and_lacked(item)[0]} ")))
    return re.findall(r"2h?(?=[ -](?:handed|sword))|[a-z]{2,}", _ASIDE.sub("", plain))


def _plus(item: str) -> int:
    plain = _DICE.sub(" ", key(item))
    if found := _PLUS.search(plain):
        return int(found[2]) * (1 if found[1] else -1)
    return int(bool(re.search(r"\b(?:magic|magical|enchanted)\b", plain)))


@lru_cache(4096)
def weapon_in(item: str) -> Weapon | None:
    """One of the book's weapons, or anything else that is written with its dice and marked as in hand."""
    if len(item) > _LONGEST:
        return None
    words, typed = _words(item), _DICE.search(key(item))
    endings = ("".join(words[at:]) for at in range(len(words)))
    names = (name for ending in endings for name in (ending, ending.removesuffix("s")))
    known = next((_WEAPONS[name] for name in names if name in _WEAPONS), None)
    silver, plus = bool({"silver", "silvered"} & set(words)), _plus(item)
    if typed:
        dice = Pool.of(int(typed[1] or 1), int(typed[2]), int(typed[3] + typed[4]) if typed[3] else 0)
    elif known:
        dice = Pool.of(1, known.die)
    if known:
        figures = known.size, known.ranges, known.rounds_a_shot, known.name
        return Weapon(unmarked(item), dice, plus, silver, *figures)
    return Weapon(unmarked(item), dice, plus, silver) if typed and item.lower().endswith(IN_HAND) else None


@lru_cache(4096)
def armour_in(item: str) -> Armour | None:
    words = _words(item) if len(item) <= _LONGEST else []
    for at in range(len(words)):
        known = _ARMOUR.get("".join(words[at:]))
        plain = len(words) - at > 1 or known is table.SHIELD or all(map(_BEFORE_ARMOUR.fullmatch, words[:at]))
        measured = known is not table.SHIELD and re.search(r"[0-9] ?(?:'|ft|feet|foot|gp)", key(item))
        if known and plain and not (measured and len(words) - at == 1):
            return Armour(unmarked(item), known.ac + _plus(item), _plus(item), known.name)
    return None


def is_arms(text: str) -> bool:
    return bool(weapon_in(text) or armour_in(text))


def _denial_runs_on(left: str, right: str) -> bool:
    """`no chain` goes on to `mail` and to `or shield`, but `no shield` not to `dagger`."""
    had, lacked = had_and_lacked(left)
    if had == key(left):
        return False
    other = had_and_lacked(right)[1] or (weapon_in(right) and not weapon_in(lacked))
    return not lacked or not other or key(right).partition(" ")[0] in ("or", "nor")


def parted(item: str) -> list[str]:
    """Arms that were written as one item, each alone: `chain mail & shield`, `leather longbow dagger`."""
    words = item.split()
    for at in range(len(words) - 1, 0, -1) if len(words) <= _MOST_WORDS else ():
        joined = words[at].lower() in _JOINS
        left, right = " ".join(words[:at]), " ".join(words[at + joined :])
        if (
            not right
            or left.count("(") != left.count(")")
            or right[0] == "("
            or _JOINS & {words[at - 1].lower()}
            or _denial_runs_on(left, right)
        ):
            continue
        suits = [armour for half in (left, right) if (armour := armour_in(half)) and not armour.shield]
        ends = weapon_in(left) if joined or not _ASIDE.search(key(left)) else None
        if (
            (ends or armour_in(left) or _lacks_arms(left))
            and len(suits) < 2
            and (is_arms(right) or _lacks_arms(right) or (joined and _AMMUNITION.search(right)))
        ):
            return [*parted(left), *parted(right)]
    return [item]


def may_wield(stats: Stats, weapon: Weapon) -> bool:
    """By the book's rules for classes and races."""
    classes, known = set(stats.classes), _KINDS.get(weapon.kind)
    if known is None:
        return True
    if stats.race == "Halfling" and known.size == "L":
        return False
    if stats.race == "Dwarf" and known.name in table.TOO_LONG_FOR_DWARVES:
        return False
    if not classes or classes & {FIGHTER, THIEF}:
        return True
    return known.blunt if CLERIC in classes else known.name in table.MAGIC_USERS_WEAPONS


def may_wear(stats: Stats, armour: Armour) -> bool:
    classes = set(stats.classes)
    if THIEF in classes:
        return armour.kind == table.ARMOUR[0].name
    return classes != {MAGIC_USER}


def _unpacked(stats: Stats) -> list[str]:
    return [item for item in stats.gear if not item.lower().endswith(PACKED)]


def weapons_of(stats: Stats) -> list[Weapon]:
    """The one in hand first; then those that the class may use, the most damaging first."""
    silver_shot = any("silver" in item.lower() and _AMMUNITION.search(item.lower()) for item in stats.gear)
    shield = any(armour.shield for armour in armour_of(stats, with_weapon=False))
    found = []
    for item in _unpacked(stats):
        if weapon := weapon_in(item):
            both_hands = _KINDS[weapon.kind].two_handed_die if weapon.kind and not shield else 0
            if both_hands and not _DICE.search(item) and not stats.shield:
                weapon = weapon._replace(dice=Pool.of(1, both_hands))
            weapon = weapon._replace(silver=True) if weapon.launcher and silver_shot else weapon
            fits = not (shield and weapon.size == "L")
            rank = item.lower().endswith(IN_HAND), may_wield(stats, weapon), fits
            found.append(((*rank, weapon.dice.mean + 2 * weapon.plus), weapon))
    return [weapon for _, weapon in sorted(found, key=lambda ranked: ranked[0], reverse=True)]


def melee_weapon(stats: Stats) -> Weapon | None:
    return next((weapon for weapon in weapons_of(stats) if not weapon.launcher), None)


def missile_weapon(stats: Stats) -> Weapon | None:
    """A bow, crossbow or sling, or else something to throw."""
    ranged = [weapon for weapon in weapons_of(stats) if weapon.ranges]
    return next((weapon for weapon in ranged if weapon.launcher), next(iter(ranged), None))


def armour_of(stats: Stats, *, with_weapon: bool = True) -> list[Armour]:
    """A suit and a shield at most: those marked as worn, or else the best that the class may use.

    A shield is no help to someone whose weapon takes both hands.
    """
    ranked = [
        ((item.lower().endswith(WORN), armour.ac), armour)
        for item in _unpacked(stats)
        if (armour := armour_in(item)) and (item.lower().endswith(WORN) or may_wear(stats, armour))
    ]
    best = {armour.shield: armour for _, armour in sorted(ranked, key=lambda each: each[0])}
    if True in best and with_weapon and (weapon := melee_weapon(stats)) and weapon.size == "L":
        del best[True]
    return [best[shield] for shield in (False, True) if shield in best]
