"""Saying what an edit of a sheet changed, and from what."""

from collections.abc import Mapping, Sequence

from rules.campaign.coins import coins_of, other_gear
from rules.campaign.levelling import xp_of
from rules.campaign.stock import gained
from rules.model import figures, gear
from rules.model.creatures import Member
from rules.tables.checks import ABILITIES
from rules.text.characters import coins
from rules.text.words import one_line, shorten


def _values(member: Member) -> dict[str, object]:
    """By the fields of /character edit and /party edit."""
    stats = member.stats
    scores = {name[:3]: getattr(stats.abilities, name) for name in ABILITIES}
    return {
        **scores,
        "name": member.name,
        "hp": member.hp,
        "max-hp": member.max_hp,
        "condition": member.condition,
        "wounds": member.wounds,
        "loyalty": member.loyalty,
        "class": "/".join(stats.classes),
        "race": stats.race,
        "level": stats.level,
        "hd": stats.hit_dice,
        "xp": f"{xp_of(member):,}",
        "gold": coins(coins_of(stats)),
        "abilities": ", ".join(f"{name.upper()} {score}" for name, score in scores.items() if score),
        "ac": figures.armour_class(stats),
        "ab": f"{figures.attack_bonus(stats):+}",
        "damage": "/".join(map(str, stats.damage)) or "auto",
        "weapon": next((held.name for held in gear.weapons_of(stats)), stats.weapon),
        "shield": "yes" if stats.shield or any(worn.shield for worn in gear.armour_of(stats)) else "no",
    }


def _armour_replaced(was: Member, now: Member, typed: str) -> str:
    """Without a suit or shield that stays on and was not spoken of."""
    named = {armour.shield for word in typed.replace(",", " ").split() if (armour := gear.armour_in(word))}
    kept = gear.armour_of(now.stats)
    return " and ".join(a.name for a in gear.armour_of(was.stats) if a not in kept or a.shield in named)


def _added_and_removed(old: Sequence[str], new: Sequence[str]) -> list[str]:
    moves = {"added": gained(old, new), "removed": gained(new, old)}
    return [f"{verb} {shorten(', '.join(items), 200)}" for verb, items in moves.items() if items]


def what_changed(was: Member, now: Member, changes: Mapping[str, str], employer: str = "") -> str:
    """Notes are left out, since history outlasts an erasure. `employer` is whom they worked for."""
    armour = _armour_replaced(was, now, changes.get("armour", ""))
    before, after = _values(was) | {"employer": employer, "armour": armour}, _values(now)
    lists = {
        "gear": _added_and_removed(other_gear(was.stats.gear), other_gear(now.stats.gear)),
        "spells": _added_and_removed(was.stats.spells, now.stats.spells),
    }
    if before["gold"] != after["gold"] and "gold" not in changes:
        lists["gear"].append(f"money {after['gold']}, was {before['gold'] or 'none'}")

    def said(field: str, text: str) -> str:
        if field in lists:
            return f"{field} ({'; '.join(lists[field]) or 'no change'})"
        if field in ("class", "ac"):  # these are not always kept as typed
            text = str(after[field] or text)
        old = "none" if before[field] in (None, "") else shorten(str(before[field]), 200)
        return f"{field} {shorten(one_line(text), 200)} (was {old})"

    each = (field if field == "notes" else said(field, text) for field, text in changes.items())
    return f"Changed {was.name}: {', '.join(each)}."


def lost_notes(was: Member, now: Member) -> list[str]:
    """For the card alone."""
    old = was.stats.remarks
    return [] if old in now.stats.remarks else [f"The notes were: {shorten(old, 1_000)}"]
