"""Words that mark a creature or its arms: `shield`, `sword +1`, `undead`, `HF`."""

import re
from functools import lru_cache
from typing import Any

_ARMS = (
    r"(?:\w*swords?|\w*axes?|maces?|spears?|daggers?|\w*bows?|\w*hammers?|flails?|staff|staves|clubs?|blades?"
    r"|weapons?|scimitars?|lances?|arrows?|slings?|polearms?|halberds?|two[ -]handed|concealable)"
)
_ARMOUR = r"(?:armou?r|plate(?: ?mail)?|chain(?: ?mail)?|mail|leather|shield)"
_MAGIC = r"(?:magic(?:al)?|enchanted)"
_SPECIAL_ARMS = r"(?:silver|magic|\+[0-9]|enchanted)"
_TROOPS = {
    "LF": "light foot", "HF": "heavy foot", "AF": "armou?red foot",
    "LH": "light horse", "MH": "medium horse", "HH": "heavy horse",
}  # fmt: skip
_RESISTS = re.compile(
    rf"\((?:m|s)\)|[†‡]|\bonly\s+(?:be\s+)?(?:hit|harmed|hurt|damaged|struck)\s+"
    rf"(?:by|with)\s+{_SPECIAL_ARMS}[^.;,)]{{0,40}}"
    rf"|\b(?:hit|harmed|hurt|damaged|struck)\s+only\s+(?:by|with)\s+{_SPECIAL_ARMS}[^.;,)]{{0,40}}"
    r"|\b(?:immune\s+to|resists?)\s+(?:normal|mundane|non-?magic(?:al)?)\s+(?:weapons|attacks|damage)"
    rf"|\bmundane\s+damage\s+immunity|{_SPECIAL_ARMS}[\w +]{{0,30}}weapons?\s+"
    rf"(?:needed\s+|required\s+)?to\s+hit"
)
_PLUS = re.compile(
    rf"(?<!by ){_ARMS}\s*\(?\+\s?([1-9])(?![0-9d])|(?<![\w)])\+([1-9])\s+"
    rf"(?:[a-z-]+\s+)?{_ARMS}|({_MAGIC}\s+(?:[a-z-]+\s+)?{_ARMS})"
)
# Read from the left, each plus has one owner: `sword +1 plate +2`, `+1 sword +2 plate`.
_OWNED_PLUS = re.compile(rf"\b(?:{_ARMS}|{_ARMOUR}) ?\+[1-9]\b|(?<![\w)])\+[1-9] (?:{_ARMS}|{_ARMOUR})\b")
_TWO_HANDED = r"(?:two|2)[ -]?handed|2h"
_SMALL_ARMS = re.compile(r"\b(?:daggers?|knife|knives)\b")
_LARGER_ARMS = re.compile(rf"\b(?!dagger|weapon|\w*bow|arrow|sling|concealable){_ARMS}\b")
_TAG = re.compile(
    rf"(?<= )(?:{_OWNED_PLUS.pattern}|(?:{_TWO_HANDED}|concealable)(?: {_ARMS})?(?: ?\+[1-9])?"
    rf"|(?:silver|{_MAGIC}) (?:{_ARMS}|{_ARMOUR})(?<!s)"
    rf"|{'|'.join(_TROOPS).lower()}|{'|'.join(_TROOPS.values())})"
    r"(?![\w'-])"
)
_MARKS: tuple[tuple[str, Any, re.Pattern[str]], ...] = tuple(
    (
        figure,
        value,
        re.compile(rf"(?<![\w-])(?<!no )(?<!not )(?<!turn )(?<!turns )(?<!without )(?:{words})(?!\w)"),
    )
    for figure, value, words in (
        ("magic_armour", True, rf"{_MAGIC}\s+{_ARMOUR}|{_ARMOUR}\s*\+[1-9]|\+[1-9]\s+{_ARMOUR}"),
        ("shield", True, r"shields?"),
        ("silver_weapon", True, rf"silver(?:ed)?(?:-tipped)?\s+(?:[a-z-]+\s+)?{_ARMS}"),
        ("weapon", "two-handed", rf"{_TWO_HANDED}|great ?(?:sword|axe)s?|pole ?arms?|halberds?"),
        ("weapon", "concealable", r"concealable"),
        ("undead", True, r"undead"),
        *(("troop", troop, rf"{troop.lower()}|{name}") for troop, name in _TROOPS.items()),
    )
)
_SPECIALS = {
    "breath": r"breath(?:e?s)?",
    "paralysis": r"paraly[sz]\w+",
    "petrification": r"petrif\w+|turns? to stone",
    "poison": r"poison(?:ous)?|venom(?:ous)?",
    "spells": r"spells?|spellcast\w+",
}
_SPECIAL = re.compile(r"\b(?:" + "|".join(f"(?P<{name}>{said})" for name, said in _SPECIALS.items()) + r")\b")
_DEFENCE = re.compile(
    r"\b(?:immun\w+|unaffected|resist\w*|not affected|unharmed|\+[0-9] (?:vs|against))[^.;\n]{0,100}"
)
_AC = {"leather": 13, "chain": 15, "plate": 17}
_WORN = re.compile(
    r"(?<!' )\b(leather|chain|plate)(?: ?mail| armou?r)?\b(?! (?:boots|gloves|\w*pack|bag|pouch|of)\b)"
    r"(?: ?\+([1-9]))?"
)
_HIT_POINTS = re.compile(r"\b(veteran|rolled)\b")


def traits_of(plain: str) -> dict[str, Any]:
    """Figures of Stats."""
    found: dict[str, Any] = {}
    if not plain.strip(" ;"):
        return found
    plain, resists = _RESISTS.subn(" ", plain)
    plain = _OWNED_PLUS.sub(r"\g<0>,", plain) if "+" in plain else plain
    if resists:
        found["resists"] = True
    for plus in _PLUS.finditer(plain):
        found["magic_weapon"] = max(found.get("magic_weapon", 0), int(plus[1] or plus[2] or 1))
    found |= {figure: value for figure, value, words in _MARKS if words.search(plain)}
    if _SMALL_ARMS.search(plain) and not _LARGER_ARMS.search(plain):
        found.setdefault("weapon", "concealable")
    if specials := {str(special.lastgroup) for special in _SPECIAL.finditer(_DEFENCE.sub(" ", plain))}:
        found["specials"] = tuple(sorted(specials))
    return found


def armour_of(plain: str) -> int:
    """The ascending AC of the best armour named, or 0."""
    return max((_AC[worn[1]] + int(worn[2] or 0) for worn in _WORN.finditer(plain)), default=0)


def hit_point_rule(plain: str) -> str:
    said = _HIT_POINTS.search(plain)
    return said[1] if said else ""


def tags_in(plain: str) -> list[tuple[int, int]]:
    """The places of the tags that follow a name and are no part of it: `Hero AF`, `Brom sword +1`."""
    return [tag.span() for tag in _TAG.finditer(plain) if plain[: tag.start()].strip()]


@lru_cache(maxsize=512)
def without_traits(plain: str) -> str:
    plain = _OWNED_PLUS.sub(" ", plain)
    for words in (_RESISTS, _PLUS, *(mark[2] for mark in _MARKS), _SPECIAL, _HIT_POINTS):
        plain = words.sub(" ", plain)
    return plain
