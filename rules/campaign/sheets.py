"""Changing a character's sheet, so that the figures that follow from a change do follow."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from rules import limits
from rules.campaign.coins import (
    checked,
    coins_of,
    negated,
    one_sum,
    other_gear,
    paid,
    read_coins,
    total,
    value_of,
    with_coins,
)
from rules.campaign.equipping import with_armour, with_shield, with_weapon
from rules.campaign.items import signed
from rules.campaign.levelling import xp_of
from rules.campaign.preparing import within_slots
from rules.campaign.stock import changed_gear, changed_spells
from rules.dice.pool import Pool
from rules.errors import ReadError
from rules.model import figures, gear, slots
from rules.model.creatures import Member, Stats
from rules.model.groups import Reading
from rules.reading import edit_member
from rules.reading.editing import class_stood_in_for
from rules.tables.checks import ABILITIES
from rules.tables.classes import CLERIC, MAGIC_USER
from rules.tables.gear import NOTHING
from rules.tables.levels import xp_for
from rules.tables.spells import SPELLS
from rules.text import characters as say
from rules.text.message import Message
from rules.text.reading_notes import class_assumed
from rules.text.words import key, one_line

# Those that no fight plays with, so that they may change during one.
BOOKKEEPING = frozenset({"xp", "gold", "gear", "notes"})

_AUTO = ("auto", "none", "-", "")
_SCORE = re.compile(r"\b([a-z]{3})[a-z]{0,9} ?[:=]? ?([0-9]{1,2})\b")
_MONEY = re.compile(r"[0-9] ?(?:[pgesc]p|gold|silver|copper|coins?)\b|\b(?:gold|money)\W{1,3}[0-9]")
_SPELL = re.compile(rf"\b(?:spells?|spellbook|{'|'.join(re.escape(key(name)) for name in SPELLS)})\b")


def _number(what: str, text: str, low: int, high: int, base: int = 0) -> int:
    sign, digits = signed(key(text).removesuffix("xp"))
    if not re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}(?:[, ][0-9]{3}){1,4}", digits):
        raise ReadError(say.not_a_number(what, text))
    number = int(sign + re.sub("[, ]", "", digits)) + base * bool(sign)
    if not low <= number <= high:
        raise ReadError(say.out_of_range(what, number, low, high))
    return number


def check_sheet(member: Member) -> Member:
    stats = member.stats
    limits.within(len(stats.gear), limits.GEAR_ITEMS, say.GEAR_ITEMS)
    limits.within(len(stats.spells), limits.SPELLS_KNOWN, say.SPELLS_KNOWN)
    limits.within(stats.experience or 0, limits.EXPERIENCE, say.EXPERIENCE)
    checked(coins_of(stats))
    return member


def _xp(member: Member, text: str) -> Stats:
    return replace(
        member.stats, experience=_number(say.EXPERIENCE, text, 0, limits.EXPERIENCE, xp_of(member))
    )


def _gold(member: Member, text: str) -> Stats:
    """With no sign, only the kinds of coin that are named are set."""
    (sign, sum_), has = signed(text), coins_of(member.stats)
    coins = read_coins(sum_)
    if sign:
        return with_coins(member.stats, total(has, coins) if sign == "+" else paid(member.name, has, coins))
    return with_coins(member.stats, total(has | (coins or one_sum(sum_) or {"gp": 0})))


def _gear(member: Member, text: str, *, phrases: bool = True) -> Stats:
    stats = member.stats
    items, sums = changed_gear(member.name, other_gear(stats.gear), text, phrases=phrases)
    limits.within(len(items), limits.GEAR_ITEMS, say.GEAR_ITEMS)
    coins = total(coins_of(stats), *filter(None, map(one_sum, items)), *(s for s in sums if value_of(s) > 0))
    coins = paid(member.name, coins, negated(total(*(s for s in sums if value_of(s) < 0))))
    return with_coins(replace(stats, gear=items), coins)


def pocketed(member: Member) -> Member:
    """A sheet's `Treasure: 30 gp, a ruby` is what they carry, unlike a type of treasure to be rolled."""
    treasure = member.stats.treasure
    if not member.stats.classes or not re.search(r"(?i)[0-9] ?[pgesc]p\b|[a-z]{4}", treasure):
        return member
    return replace(member, stats=replace(_gear(member, treasure, phrases=False), treasure=""))


def with_advice(reading: Reading) -> Reading:
    """Says how to give the spells and money that a sheet has only in words that were not used."""
    unread, members = key("; ".join(reading.unread)), reading.group.members
    advice = []
    if _SPELL.search(unread) and any({MAGIC_USER, CLERIC} & {*m.stats.classes} for m in members):
        advice.append(say.how_to_give_spells())
    if _MONEY.search(unread) and any(m.stats.classes for m in members):
        advice.append(say.how_to_give_money())
    return replace(reading, notes=(*reading.notes, *map(str, advice)), messages=(*reading.messages, *advice))


def _spells(member: Member, text: str) -> Stats:
    spells = tuple(dict.fromkeys(changed_spells(member.name, member.stats.spells, text)))
    limits.within(len(spells), limits.SPELLS_KNOWN, say.SPELLS_KNOWN)
    return replace(member.stats, spells=spells)


def _notes(member: Member, text: str) -> Stats:
    notes, said = member.stats.remarks, one_line(text)
    notes = "; ".join(filter(None, [notes, said[1:].strip()])) if said.startswith("+ ") else said
    limits.within(len(notes), limits.TEXT, say.NOTES)
    return replace(member.stats, remarks="" if key(text) in NOTHING else notes)


def _abilities(member: Member, text: str) -> Stats:
    """`STR 16, DEX 9`, or all six in the book's order."""
    short, plain = [name[:3] for name in ABILITIES], key(text)
    if re.fullmatch(r"[0-9]{1,2}(?:[ ,/]+[0-9]{1,2}){5}", plain):
        scores = list(zip(short, re.findall("[0-9]+", plain), strict=True))
    else:
        scores = [(name, score) for name, score in _SCORE.findall(plain) if name in short]
        if (
            not scores
            or len(dict(scores)) != len(_SCORE.findall(plain))
            or _SCORE.sub("", plain).strip(" ,;/")
        ):
            raise ReadError(say.not_scores(text))
    return edit_member(member, dict(scores)).stats


def _attack_bonus(member: Member, text: str) -> Stats:
    bonus = None if key(text) in _AUTO else _number(say.ATTACK_BONUS, text, -20, 40)
    return replace(member.stats, attack_bonus=bonus, thac0=None)


def _damage(member: Member, text: str) -> Stats:
    if key(text) in _AUTO:
        return replace(member.stats, damage=figures.arms_figures(member.stats).damage)
    limits.within(text.count("/") + 1, limits.ATTACKS, say.ATTACKS)
    return replace(member.stats, damage=tuple(map(Pool.parse, text.split("/"))))


# In the order in which they are applied.
_EDITS = {
    "xp": _xp, "gear": _gear, "gold": _gold, "spells": _spells, "notes": _notes, "weapon": with_weapon,
    "abilities": _abilities, "shield": with_shield, "armour": with_armour, "ab": _attack_bonus,
    "damage": _damage,
}  # fmt: skip


def _require_no_signs(member: Member, changes: Mapping[str, str]) -> None:
    """Gold and XP take a sign, so `hp: +3` is meant as a change. A descending AC may be below 0."""
    for field in ("hp", "max-hp", "level", "ac"):
        sign, rest = signed(typed := changes.get(field, ""))
        if sign and rest and (field, sign) != ("ac", "-"):
            hp = field == "hp"
            raise ReadError(
                say.hit_points_take_no_sign(typed, member.hp) if hp else say.takes_no_sign(field, typed)
            )


def _require_one_payment(member: Member, changes: Mapping[str, str]) -> None:
    """`gear: bought rope for 1 gp` with `gold: -1` would be paid for twice."""
    both = "gold" in changes and "gear" in changes
    if both and changed_gear(member.name, other_gear(member.stats.gear), changes["gear"])[1]:
        raise ReadError(say.price_and_gold())


def edit_sheet(member: Member, changes: Mapping[str, str]) -> tuple[Member, list[Message]]:
    """`changes` has the keys of `edit_member`, those of `_EDITS`, and loyalty."""
    _require_no_signs(member, changes)
    _require_one_payment(member, changes)
    before, auto_ac = member.stats, key(changes.get("ac", "")) == "auto"
    member = edit_member(
        member, {n: text for n, text in changes.items() if n not in (*_EDITS, "ac", "loyalty")}
    )
    for name, edit in _EDITS.items():
        if name in changes:
            member = replace(member, stats=edit(member, changes[name]))
    stats = _settled(before, member.stats, changes)
    if "ac" in changes:
        typed = figures.derived_ac(stats) if auto_ac else edit_member(member, {"ac": changes["ac"]}).stats.ac
        stats = replace(stats, ac=typed)
    if "loyalty" in changes:
        member = replace(member, loyalty=_number(say.LOYALTY, changes["loyalty"], 2, 12, member.loyalty or 0))
    member = replace(member, stats=stats)
    if (stats.classes, stats.level) != (before.classes, before.level):
        member = replace(member, prepared=within_slots(member, member.prepared))
    return member, _notes_on(member, before, changes)


def _settled(before: Stats, stats: Stats, changes: Mapping[str, str]) -> Stats:
    """A new weapon replaces typed damage, and armour a typed AC that stood for armour which nobody named."""
    kept = {
        figure: getattr(stats, figure)
        for n, figure in (("ab", "attack_bonus"), ("damage", "damage"))
        if n in changes
    }
    rearmed = "weapon" in changes and gear.melee_weapon(stats) != gear.melee_weapon(before)
    stats = figures.refigured(before, stats)
    if rearmed:
        stats = figures.arms_figures(stats)
    if "armour" in changes and all(armour.shield for armour in gear.armour_of(before)):
        stats = figures.armour_figures(stats)
    if stats.level > before.level and "xp" not in changes and stats.experience is not None:
        stats = replace(stats, experience=max(stats.experience, xp_for(stats.classes, stats.level)))
    return replace(stats, **kept)


def _how_it_was_taken(member: Member, changes: Mapping[str, str]) -> list[Message]:
    notes, ac = [], member.stats.ac
    if "class" in changes and (other := class_stood_in_for(changes["class"])):
        classes = member.stats.classes
        notes.append(
            class_assumed(
                member.name, one_line(changes["class"]) if classes[1:] else other, "/".join(classes)
            )
        )
    typed = [int(number) for number in re.findall("-?[0-9]{1,3}", key(changes.get("ac", "")))]
    if typed and ac is not None and ac not in typed:
        descending = typed[0] + ac == 20
        notes.append(
            say.taken_as_descending(typed[0], ac) if descending else say.taken_as_ac(changes["ac"], ac)
        )
    return notes


def _notes_on(member: Member, before: Stats, changes: Mapping[str, str]) -> list[Message]:
    stats, notes = member.stats, _how_it_was_taken(member, changes)
    if "weapon" in changes and (held := gear.weapons_of(stats)[:1]) and not gear.may_wield(stats, held[0]):
        notes.append(say.against_the_book(member.name, held[0].name))
    if "armour" in changes:
        notes += [
            say.against_the_book(member.name, a.name)
            for a in gear.armour_of(stats)
            if not gear.may_wear(stats, a)
        ]
    if "spells" in changes and stats.classes:
        new = [name for name in slots.known(member) if name not in slots.known(replace(member, stats=before))]
        notes += [say.against_the_book(member.name, name) for name in new if not slots.level_of(member, name)]
    if stats.level < before.level and "max-hp" not in changes:
        notes.append(say.hit_points_stay(member.max_hp))
    derived = figures.derived_ac(stats)
    if "ac" not in changes and stats.ac not in (None, derived) and derived != figures.derived_ac(before):
        notes.append(say.typed_ac_stays(stats.ac or 0, derived))
    return notes
