"""Changing one member of a saved party."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import limits
from rules.dice.pool import Pool
from rules.errors import ReadError
from rules.model.creatures import Condition, Member, Stats
from rules.names import clean_name
from rules.reading import hit_points, values
from rules.reading.callings import calling_of
from rules.reading.field import Field
from rules.reading.meanings import read_field
from rules.reading.tokens import flat, trimmed
from rules.reading.values import ABILITIES, condition_of, weapon_of, yes_or_no
from rules.reading.vocabulary import is_gear
from rules.tables.classes import class_hit_dice
from rules.text import reading as say

_SCORES = {ability[:3]: ability for ability in ABILITIES}
_KEYS: tuple[str, ...] = ("name", "class", "race", "level", "hd", *_SCORES, "ac", "hp", "max-hp")
_KEYS += ("shield", "weapon", "condition", "wounds")
_NOTHING = ("none", "no", "-", "")


def edit_member(member: Member, changes: Mapping[str, str]) -> Member:
    for key, text in changes.items():
        if key not in _KEYS:
            raise ReadError(say.no_such_figure(key, _KEYS))
        limits.within(len(text), 2 * limits.NAME, f"characters in the {key}")
    typed = {key: flat(text) for key, text in changes.items()}
    stats = _calling(_figures(member.stats, typed), changes)
    hp, max_hp = _points(member, typed)
    if max_hp != member.max_hp:
        stats = replace(stats, hits=0, assumed=tuple(each for each in stats.assumed if each != "hp"))
    condition = condition_of(typed["condition"]) if "condition" in typed else member.condition
    if "condition" not in typed and condition is Condition.FALLEN and "hp" in typed and hp:
        condition = Condition.STANDING
    if "condition" in typed and "hp" not in typed:
        if condition in (Condition.FALLEN, Condition.DEAD):
            hp = 0
        elif member.condition in (Condition.FALLEN, Condition.DEAD):
            hp = max(1, hp)
    wounds = values.number(typed["wounds"]) if "wounds" in typed else min(member.wounds, stats.hit_dice.count)
    if wounds > max(1, stats.hit_dice.count):
        raise ReadError(say.too_many_wounds(member.name, wounds))
    name = clean_name(changes["name"]) if "name" in changes else member.name
    return replace(member, name=name, stats=stats, hp=hp, max_hp=max_hp, condition=condition, wounds=wounds)


def class_stood_in_for(text: str) -> str:
    """Another game's class, such as `paladin`, which one of the book's takes the place of."""
    calling = calling_of(trimmed(_field("class", text).value))
    return calling.stands_in if calling else ""


def _field(key: str, text: str) -> Field:
    return values.cell(key, text)[0]


def _figures(stats: Stats, typed: Mapping[str, str]) -> Stats:
    for short, ability in _SCORES.items():
        if short in typed:
            figures = {} if typed[short] in _NOTHING else read_field(_field(ability, typed[short]))
            if not figures and typed[short] not in _NOTHING:
                raise values.unreadable("ability", typed[short])
            # A new score replaces a bonus that was typed in place of the old one.
            cleared = {"str": {"melee_bonus": None}, "dex": {"missile_bonus": None}}.get(short, {})
            abilities = replace(stats.abilities, **{ability: figures.pop(ability, None)})
            stats = replace(stats, abilities=abilities, **(cleared | figures))
    if "ac" in typed:
        stats = replace(
            stats, ac=None if typed["ac"] in _NOTHING else values.armour_class(_field("ac", typed["ac"]))[0]
        )
    if "shield" in typed:
        stats = replace(stats, shield=yes_or_no(typed["shield"]))
    if "weapon" in typed:
        weapon = weapon_of(tokens := _field("weapon", typed["weapon"]).value)
        ordinary = typed["weapon"] in (*_NOTHING, "normal", "one-handed") or is_gear(tokens)
        if not any(weapon.values()) and not ordinary:
            raise values.unreadable("weapon", typed["weapon"])
        stats = replace(stats, **weapon)
    return stats


def _calling(stats: Stats, changes: Mapping[str, str]) -> Stats:
    before = stats
    for key in ("class", "race", "level"):
        if key in changes:
            cleared = key == "race" and flat(changes[key]) in _NOTHING
            stats = replace(stats, **({"race": ""} if cleared else read_field(_field(key, changes[key]))))
    if "class" in changes and (before.kind in ("", "PC", "/".join(before.classes))):
        stats = replace(stats, kind="/".join(stats.classes))
    if stats.level > 99:
        raise values.unreadable("level", str(stats.level))
    if "hd" in changes:
        figures = values.hit_dice(_field("hd", changes["hd"]))
        dice = figures["hit_dice"]
        if dice.highest < 1:
            raise values.unreadable("hd", changes["hd"])
        if stats.classes and changes["hd"].strip().isdecimal():
            dice = Pool.of(dice.count, class_hit_dice(stats.classes, stats.level, stats.race).dice[0][1])
        keeps_level = stats.classes or "level" in changes
        return replace(stats, hit_dice=dice, level=stats.level if keeps_level else figures["level"])
    if not changes.keys() & {"class", "race", "level"}:
        return stats
    if stats.classes:
        return replace(stats, hit_dice=class_hit_dice(stats.classes, stats.level, stats.race))
    if stats.level == before.level:
        return stats
    sides = stats.hit_dice.dice[0][1] if stats.hit_dice.dice else 8
    return replace(
        stats, hit_dice=Pool.of(stats.level, sides, stats.hit_dice.bonus) if stats.level else Pool.of(1, 4)
    )


def _points(member: Member, typed: Mapping[str, str]) -> tuple[int, int]:
    hp, most = member.hp, member.max_hp
    if "hp" in typed:
        (hp, given), *more = hit_points.typed_points(_field("hp", typed["hp"]), 1) or [(0, 0)] * 2
        if more:
            raise values.unreadable("hp", typed["hp"])
        most = given if "/" in typed["hp"] or "of" in typed["hp"] else most
    if "max-hp" in typed:
        most = values.number(typed["max-hp"], "max_hp", 1, limits.GROUP_HP)
        if "hp" not in typed and member.hp == member.max_hp:
            hp = most
    if most < 1:
        raise values.unreadable("max_hp", str(most))
    if hp > most:
        raise ReadError(say.edited_above_the_maximum(member.name, hp, most))
    return hp, most
