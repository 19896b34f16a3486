"""Putting a weapon in a character's hand, and armour or a shield on."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules import limits
from rules.campaign.items import items_in
from rules.errors import ReadError
from rules.model import figures, gear
from rules.model.creatures import Member, Stats
from rules.reading import edit_member
from rules.tables.gear import ANY_SUIT, IN_HAND, NOTHING, PACKED, SHIELD, WORN
from rules.text import characters as say
from rules.text.words import key, one_line

_TAGS = re.compile(
    r"(?:silver(?:ed)?|magic(?:al)?|two.?handed|one.?handed|concealable|normal|weapon|[ ,+0-9])*"
)


def _marked(items: Sequence[str], item: str, mark: str, same: Callable[[str], object]) -> list[str]:
    """With that item marked: one that they carry already, if it is the same thing."""
    at = next((at for at, each in enumerate(items) if same(each) == same(f"{item} {mark}")), len(items))
    limits.within(at + 1, max(limits.GEAR_ITEMS, len(items)), say.GEAR_ITEMS)
    return [*items[:at], f"{item} {mark}", *items[at + 1 :]]


def _as_carried(
    items: Sequence[str], item: str, read: Callable[[str], gear.Weapon | gear.Armour | None]
) -> str:
    """`longsword` means the `longsword +1` that they carry, if they have no ordinary one."""
    named = read(item)
    if not named or not named.kind or named.plus or re.search(r"(?i)[0-9]|silver|normal|ordinary", item):
        return item
    owned = [each for each in map(read, items) if each and each.kind == named.kind]
    ordinary = [each for each in owned if not each.plus and not getattr(each, "silver", False)]
    return item if ordinary or not owned else max(owned, key=lambda each: each.plus).name


def _which_weapon(item: str) -> object:
    weapon = gear.weapon_in(item)
    return weapon and (weapon.kind or key(weapon.name), weapon.plus, weapon.silver)


def with_weapon(member: Member, text: str) -> Stats:
    """A weapon's name puts it in hand. Words such as `silver +1` alone describe the one that is there."""
    stats, item, held = member.stats, one_line(text).replace(";", ","), gear.melee_weapon(member.stats)
    limits.within(len(item), limits.ITEM_LENGTH - len(IN_HAND) - 5, say.ITEM_LENGTH)
    had, lacked = gear.had_and_lacked(item)
    if not had and lacked in ("weapon", "weapons"):
        item = text = NOTHING[0]
    elif gear.is_arms(lacked):
        raise ReadError(say.not_a_weapon(item))
    items = [gear.unmarked(each) if each.lower().endswith(IN_HAND) else each for each in stats.gear]
    item = _as_carried(items, item, gear.weapon_in)
    if not gear.weapon_in(f"{item} {IN_HAND}"):
        try:
            stats = edit_member(member, {"weapon": text}).stats
        except ReadError:
            raise ReadError(say.not_a_weapon(item)) from None
        if key(item) not in NOTHING and not _TAGS.fullmatch(key(item)):
            item = f"{item} {figures.ASSUMED_DAMAGE}"
        elif not held or not held.kind:
            return stats
        elif key(item) in NOTHING:
            item = say.FISTS
        else:
            items.remove(held.name)
            plus = f" +{stats.magic_weapon}" * bool(stats.magic_weapon)
            item = (say.SILVER.format(held.kind) if stats.silver_weapon else held.kind) + plus
    elif (new := gear.weapon_in(item)) and new.launcher and (new.plus > 0 or new.silver):
        stats = replace(
            stats,
            magic_weapon=max(new.plus, stats.magic_weapon),
            silver_weapon=new.silver or stats.silver_weapon,
        )
    items = [each for each in items if each != say.FISTS]
    return replace(stats, gear=tuple(_marked(items, item, IN_HAND, _which_weapon)))


def _which_armour(item: str) -> object:
    armour = gear.armour_in(item)
    return armour and (armour.kind, armour.plus)


def _wearing(stats: Stats, item: str | None, *, shield: bool) -> Stats:
    """What that replaces is packed away."""
    items = [
        f"{armour.name} {PACKED}" if (armour := gear.armour_in(each)) and armour.shield == shield else each
        for each in stats.gear
    ]
    return replace(stats, gear=tuple(_marked(items, item, WORN, _which_armour) if item else items))


def _on_and_off(text: str) -> tuple[list[gear.Armour], list[str]]:
    """What is to be worn, and the names of what is not."""
    on, off = [], []
    text = re.sub(r"(?i)\(((?:no|without) [^()]{1,40})\)", r",\1", text)
    for item in items_in(re.sub(r"(?i) (?:and|with|but|&|\+) (?=[a-z+])", ",", text)):
        had, lacked = ("", ANY_SUIT[0]) if key(item) in NOTHING else gear.had_and_lacked(item)
        names = re.split(" n?or (?:an? )?| no ", lacked) if lacked else []
        armour = gear.armour_in(" ".join(item.split()[: len(had.split())]))
        if not (armour if had else names) or not all(n in ANY_SUIT or gear.armour_in(n) for n in names):
            raise ReadError(say.not_armour(item))
        on += [armour] if armour else []
        off += names
    return on, off


def _is_named(armour: gear.Armour, name: str) -> bool:
    named = gear.armour_in(name)
    return armour.kind == named.kind if named else not armour.shield


def with_armour(member: Member, text: str) -> Stats:
    stats = member.stats
    if key(text) in NOTHING:
        return replace(_wearing(_wearing(stats, None, shield=False), None, shield=True), shield=False)
    on, off = _on_and_off(text)
    if both := next((armour for armour in on for name in off if _is_named(armour, name)), None):
        raise ReadError(say.worn_and_not(both.name))
    for name in off:
        if (named := gear.armour_in(name)) and named.shield:
            stats = replace(_wearing(stats, None, shield=True), shield=False)
        elif any(_is_named(armour, name) for armour in gear.armour_of(stats)):
            stats = _wearing(stats, None, shield=False)
    for armour in on:
        stats = _wearing(stats, _as_carried(stats.gear, armour.name, gear.armour_in), shield=armour.shield)
    if stats.shield and not any(armour.shield for armour in gear.armour_of(stats, with_weapon=False)):
        return _wearing(stats, SHIELD.name, shield=True)
    return stats


def with_shield(member: Member, text: str) -> Stats:
    stats = edit_member(member, {"shield": text}).stats
    carried = [a.name for each in stats.gear if (a := gear.armour_in(each)) and a.shield]
    return _wearing(stats, carried[0] if stats.shield else None, shield=True) if carried else stats
