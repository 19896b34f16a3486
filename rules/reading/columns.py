"""The headings of a table's columns, however they are spelt."""

import re
from functools import lru_cache

from rules.reading.normalise import flat

_HP = "(?:hp|hps|hitpoints?|hitpts|health)"
_SCORE = "(?:score)?"
_HEADINGS = {
    "name": r"(?:character|char|pc|monster|creature|member|hero"
    r"|full)?names?|characters?|pc|monsters?|creatures?"
    r"|members?|hero|who|foe|enemy|npc|unit|adventurer",
    "player": r"player(?:name)?",
    "count": r"count|qty|quantity|number|num|howmany",
    "class": r"(?:character|char)?class(?:es)?|cls|profession|(?:race(?:and)?)?class(?:and)?(?:level|lvl?)?",
    "race": r"race|ancestry|species|kindred",
    "level_die": r"(?:level|lvl?)(?:and)?(?:hitdi(?:e|ce)|hd)(?:type)?",
    "level": r"(?:character|char)?(?:level|lvl|lv|lev)",
    "hd": r"hd|hitdi(?:ce|e)(?:type)?",
    "ad": r"ad|attackdice",
    "ghp": rf"ghp|group{_HP}",
    "max_hp": rf"(?:max|maximum|full|total){_HP}|{_HP}(?:max|maximum|total)|max",
    "current_hp": rf"(?:cur|curr|current){_HP}|{_HP}(?:cur|curr|current|now|left)|current",
    "hp": rf"{_HP}(?:each|curmax|currentmax)?",
    "abilities": r"(?:abilities|abilityscores|stats|scores)(?:siwdcch?|strintwisdexconcha)?",
    "bonuses": r"bonus(?:es)?(?:str(?:and)?dex)?",
    "melee": r"melee(?:bonus)?|str(?:ength)?(?:bonus|mod|modifier)",
    "missile": r"missiles?(?:bonus)?|dex(?:terity)?(?:bonus|mod|modifier)",
    "strength": rf"(?:s|str|strength){_SCORE}",
    "intelligence": rf"(?:i|int|intelligence){_SCORE}",
    "wisdom": rf"(?:w|wis|wisdom){_SCORE}",
    "dexterity": rf"(?:dex|dexterity){_SCORE}",
    "constitution": rf"(?:c|con|constitution){_SCORE}",
    "charisma": rf"(?:ch|cha|chr|charisma){_SCORE}",
    "d": r"d",
    "aac": r"aac|ascendingac",
    "ac": r"ac|armou?rclass",
    "thac0": r"thac[0o]",
    "ab": r"b?ab|attackbonus|tohit",
    "attacks": r"(?:noof|numberof|no|num)?(?:attacks?|atts?|atks?|at)",
    "damage": r"damage|dam|dmg",
    "move": r"move(?:ment)?|mv|speed",
    "appearing": r"(?:no|number|num)?app(?:earing)?|na|noenc",
    "save": r"saves?(?:as)?|sv|savingthrows?",
    "morale": r"morale|ml|mor",
    "treasure": r"treasure(?:type)?|tt|hoard(?:class)?",
    "xp": r"(?:xp|exp|experience)(?:value|points)?",
    "alignment": r"al|align(?:ment)?",
    "plus": r"magicweapon|weaponbonus|weaponplus",
    "silver": r"silver(?:ed)?(?:weapon)?",
    "weapon": r"weapons?",
    "traits": r"traits|specials?|specialabilities|equipment|gear|armou?r|items|tags",
    "troop": r"troop(?:class|type)?",
    "condition": r"condition|status|state",
    "notes": r"notes?|comments?|remarks|description|id|no|row|index",
    **{key: key for key in ("kind", "shield", "heads", "breath", "rock", "undead", "wounds")},
}
_HEADING = re.compile("|".join(f"(?P<{key}>{spellings})" for key, spellings in _HEADINGS.items()))
_TELLS_DICE = {"hd", "class", "level", "level_die", "ad"}
LONGEST = 60


@lru_cache(maxsize=2000)
def column_of(heading: str) -> str:
    """The key of the field, or nothing."""
    if len(heading) > LONGEST or re.search(r":\s*\S|^\s*\(\w\)", heading):
        return ""
    plain = flat(heading)
    for spelling in (plain, re.sub(r"\([^()0-9]*\)|\[[^\]0-9]*\]", "", plain)):
        if found := _HEADING.fullmatch(re.sub(r"[\W_]", "", spelling)):
            return str(found.lastgroup)
    return ""


def is_header(cells: list[str]) -> bool:
    keys = [column_of(cell) for cell in cells if cell.strip()]
    known = set(keys) - {"", "notes"}
    if any(re.fullmatch(r"[\s0-9½/+*d-]*[0-9½][\s*]*", cell) for cell in cells if len(cell) < LONGEST):
        return False
    return len(known) >= 2 and bool(known & {"name", "player", *_TELLS_DICE}) and len(known) * 4 >= len(keys)


def keys_of(header: list[str]) -> list[str]:
    """A heading's meaning may depend on its neighbours: D among the abilities is DEX."""
    keys = [column_of(cell) for cell in header]
    meanings = {
        "d": "dexterity" if "wisdom" in keys else "damage",
        "player": "notes" if "name" in keys else "name",
    }
    if "current_hp" in keys:
        meanings |= {"current_hp": "hp", "hp": "hp" if "max_hp" in keys else "max_hp"}
    return [meanings.get(key, key) for key in keys]
