"""Gear that is typed without commas: `shortbow 20 arrows dagger leather`."""

import re
from itertools import pairwise

from rules.model.gear import had_and_lacked, is_arms, parted
from rules.monsters.names import is_plural
from rules.reading.stacks import NUMBER, stack_of
from rules.tables.gear import ARMOUR, SHIELD, WEAPONS
from rules.text.words import key

_LONGEST = 200
_ARMS = sorted(
    {name.lower() for each in (*WEAPONS, *ARMOUR, SHIELD) for name in (each.name, *each.also)},
    key=lambda name: (-len(name), name),
)
_ARM = "|".join(re.sub(r"[ -]|(?<=.)(?=sword|bow|hammer|staff)", "[ -]?", name) for name in _ARMS)
_SHOT = r"(?:arrow|bolt|quarrel|bullet|stone)s?"
_KIT = (
    r"(?:holy (?:symbol|water)|thie(?:f|ves)['’]?s? tools|tinder ?box|spell ?book|back ?pack|w(?:ater|ine) ?skin"
    r"|grappling hook|flint (?:and|&) steel|potions? of healing|(?:healing )?potion|(?:oil )?lantern(?! oil)"
    r"|oil flask|(?:lantern|lamp) oil|pole ?axe"
    r"|oil|rope|torch|ration|bedroll|crowbar|lockpick|spike|mirror|sack|blanket|chalk|candle|pole|helmet|dart"
    r"|javelin|flail|hammer)"
)
_MEASURE = r"[0-9]{1,3} ?(?:['’]|ft\.?|feet|foot)"
_THING = re.compile(
    rf"(?i)(?:(?:(?P<measure>{_MEASURE})(?: of)? (?=(?:\w+ )?(?:rope|pole))"
    rf"|(?P<count>{NUMBER}(?: ?[x×])?|an?) (?:(?:days?['’]?|weeks?['’]?|flasks?|vials?)(?: of)? )?)?"
    r"(?:\+[1-9] )?(?:(?:silver|silvered|magic|iron|steel|wooden|silk|hemp|small|large|studded|full|dry) ){0,2}"
    rf"(?P<noun>(?:{_ARM}|{_SHOT}|{_KIT})(?:e?s)?)"
    r"|(?P<coins>[0-9]{1,6} ?(?:[pgesc]p|gold)))(?= |$)"
)
# What may follow a thing and still be said of it.
_AFTER = re.compile(
    r"(?i) (?:[+-][1-9]|[x×] ?[0-9]{1,4}|[0-9]?d[0-9]{1,2}(?:[+-][0-9])?|\([^()]*\)|armou?r)(?= |$)"
)
_FIGURE = re.compile(rf"(?i) (?:{_MEASURE}|[0-9]{{1,4}}(?:x| days?| flasks?)?)(?= |$)")
_MATERIAL = re.compile(r"(?i)leather|chain|plate|mail")


def _counts_the_last(item: str, last: re.Match[str], at: int) -> bool:
    """In `arrows 20 dagger` the number is of the arrows, and in `shortbow 20 arrows` it is not of the bow."""
    following = _THING.match(item, at + 1)
    if not following:
        return True
    if not (following["count"] or "").isdecimal() or following["count"] == "1":
        return False
    noun = following["noun"]
    if last["noun"] and is_plural(last["noun"]) and not last["count"]:
        return not is_plural(noun) or item[-1].isdecimal()
    shot = re.match(rf"(?i) {_SHOT}\b", item[following.end() :])
    return is_arms(noun) and not is_plural(noun) and not shot


def _things(item: str) -> tuple[list[re.Match[str]], int]:
    """The known things that it begins with, and where they end."""
    things, at = [], 0
    while thing := _THING.match(item, at):
        things.append(thing)
        at = thing.end()
        while after := _AFTER.match(item, at) or (
            _counts_the_last(item, thing, at) and _FIGURE.match(item, at)
        ):
            at = after.end()
        at += 1
    return things, at


def _may_be_one(left: re.Match[str], right: re.Match[str]) -> bool:
    """`leather backpack`, `crossbow bolts` and `dagger 50 gp` are two things only in a longer list."""
    if left["coins"] or right["coins"]:
        return True
    if left.end() + 1 < right.start() or right.start() < right.start("noun"):
        return False
    if _MATERIAL.fullmatch(left["noun"]):
        return True
    return bool(re.fullmatch(_SHOT, right["noun"].lower()) or key(left["noun"]) in ("stone", "spike", "rope"))


def _is_one(left: re.Match[str], right: re.Match[str]) -> bool:
    """`20 crossbow bolts`"""
    shot = right["noun"] and re.fullmatch(_SHOT, right[0].lower())
    return bool(shot and left["count"] and left.end() + 1 == right.start() and not is_plural(left["noun"]))


def _runs(item: str) -> list[str]:
    things, end = _things(item)
    # Unknown words belong to the thing before them: `sword belt`, `lantern hook`.
    if end < len(item) and things and not re.match(r"(?i)(?:of|and|with|&)\b", item[end:]):
        things = things if len(things) > 2 else things[:1]
    pairs = [pair for pair in pairwise(things) if not _is_one(*pair)]
    if len(pairs) < 2 and all(_may_be_one(*pair) for pair in pairs):
        return [item]
    starts = [0, *(right.start() for _, right in pairs), len(item)]
    return [item[start:stop].strip() for start, stop in pairwise(starts)]


def things_in(item: str) -> list[str]:
    """Each of the things that were written as one item."""
    if len(item) > _LONGEST or had_and_lacked(item)[1]:
        return parted(item)
    found = []
    for run in _runs(item):
        first, *rest = [run] if is_kit(run) and len(_things(run)[0]) == 1 else parted(run)
        found.append(first)
        for part in rest:
            # A number between two things goes with the one that is in the plural.
            before, _, last = found[-1].rpartition(" ")
            if last.isdecimal() and is_plural(part.partition(" ")[0]) and not stack_of(found[-1]).figure:
                found[-1], part = before, f"{last} {part}"
            found += _runs(part)
    return found


def is_kit(text: str) -> bool:
    """It is nothing but things that adventurers carry, with their counts."""
    return len(text) <= _LONGEST and _things(text)[1] > len(text)
