"""The fields of a stat block: each one's labels, and the shape of its value."""

import re
from dataclasses import dataclass

from rules.reading.vocabulary import ALIGNMENT, DIE, GEAR, NUMBER, ROLL

QUOTED = r'"(?:[^"\\\n]|\\.){0,400}"'
HP_UNIT = r"(?:hit[\s-]*p(?:oin)?ts?|h\.p\.?|hps?)(?![a-z])"
FRACTION = r"(?:[½¼⅛⅓¾]|1\s*/\s*[2348]\b|0?[.,]2?5\b|half\b)"
EACH = r"(?:\s*\(?(?:each|ea\b\.?|apiece|per \w+|(?:in )?total|in all|between them)\)?)?"
_ASIDE = r"(?:\s*[(\[][^()\[\]]{0,80}[)\]])"
_SIGNED = r"[+-]\s?[0-9]+"
_BONUS_AFTER = r"\s*(?:for |in )?(?:melee|missiles?)\b"
_POOL = (
    rf"(?:{DIE}|[0-9]+\s+d\s*[0-9]+|[0-9]+)(?:\s*[+,&]?\s*{DIE}"
    rf"|\s*[+-]\s*[0-9]+(?![0-9d])(?!{_BONUS_AFTER}(?![:= ]*{_SIGNED}\b(?!{_BONUS_AFTER})))){{0,20}}"
)
_ONE_HD = (
    rf"(?:[0-9]*\s?{FRACTION}|(?:[0-9]+ ?)?d[0-9]+(?:\+{DIE}){{0,9}}|[0-9]+(?:\.[0-9]+)?)\**"
    rf"(?:\s*[+-]\s*(?:{DIE}|[0-9]+)(?:-[0-9]+)?\**)?"
)
_HD_UNIT = rf"(?:\s*{HP_UNIT}(?![\s:=|]*(?:[0-9]|d[0-9]))\**)?"
_HD_ASIDE = (
    rf"(?:\s*[(\[](?:{_SIGNED}|(?:1?d[0-9]|1 ?- ?[2-8])\s*"
    rf"(?:{HP_UNIT})?|variable|see below)[)\]](?: ?\*+(?! \w))?)"
)
_HD = (
    rf"-?{_ONE_HD}{_HD_UNIT}{_HD_ASIDE}{{0,2}}(?:(?:, ?[0-9]+\**){{1,9}},?(?= or [0-9]))?"
    rf"(?:\s*(?:to|or|/|-)\s*{_ONE_HD}(?!\s*{HP_UNIT}(?!\W*[0-9])){_HD_ASIDE}?){{0,9}}"
)
_ONE_HP = (
    rf"(?:{DIE}(?: ?[+-] ?[0-9]+)?|[0-9]+(?:\.[0-9]+|-[0-9]+|"
    rf"\s*\(max\.?:? [0-9]+\)|(?:\s*(?:/|of)\s*[0-9]+)*)(?:\s*\(?[x×]\s?[0-9]+\)?)?)"
)
_LIST_HP = rf"{_ONE_HP}(?:(?:\s*[,&]\s*(?:and\s+)?|\s+and\s+|\s+){_ONE_HP}(?![0-9a-z'\"%]))*"
_BOXED_HP = r"(?:[0-9]+\s*☐[☐\s]*)+"
_ABILITY = (
    rf"(?:[0-9]+(?:/[0-9]{{2}})?(?![0-9d-])(?:\s*[(\[](?:{_SIGNED}|0)[)\]]|\s*{_SIGNED}\b)?|\(?{_SIGNED}\)?)"
)
_SAVE_ROW = r"(?:[a-z]\s?[0-9]+[\s,/]*){4}[a-z]\s?[0-9]+|(?:[0-9]+\s*[,/ ]\s*){4}[0-9]+"
_SAVE_AS = (
    r"(?:as\s+)?(?:(?:normal|0[ -]level)\s+(?:man|human)|n[mh]\b"
    r"|(?:fighter|cleric|magic[\s-]*user|thief|dwarf|elf|halfling"
    r"|m-?u|[fctmdeh]|l)\s*[:-]?\s*(?:level\s*)?[0-9]+(?:\s*-\s*[0-9]+)?)"
)
_MORALE = (
    rf"(?:[a-z]+\s*\([0-9]+(?:-[0-9]+)?\)|{_SIGNED}|[0-9]+%?(?:\s*(?:-|to)\s*[0-9]+)?(?![0-9d]){_ASIDE}?"
    r"(?:(?:\s+(?:on|at|if|when|until|before|normally)\b[a-z ]{0,30})?(?:[,/]|\sor)\s*[0-9]+\s+"
    r"(?:after|once|if|when|while|in|with|without)\b(?: (?!xp|treasure|tt\b|al\b|hp|hd)[a-z]+){1,4})?)"
)
_WITS = r"(?:non|animal|semi|low|avg|ave|average|very|high|exc|exceptional|genius)\b"
# `breath 36` is damage, unlike a cone's length or one of a row of saving throws.
_BREATH_POINTS = r"\s+[0-9]{2,3}(?![\w'\"×%/-]|\W*(?:ft|feet|foot|x\b|spell|rod|magic))"
_GEAR = "|".join(sorted(GEAR))


@dataclass(frozen=True)
class Label:
    key: str
    spellings: str
    value: str = ""  # its whole shape; a field without one runs on to the next label
    opening: str = "(?!)"  # how such a value must begin, when no colon follows the label


LABELS = (
    Label(
        "ghp",
        rf"g[ -]?hp|group\s+{HP_UNIT}(?:\s*\(ghp\))?|total\s+{HP_UNIT}",
        rf"-?{NUMBER}(?:\.[0-9]+)?(?:\s*(?:/|of)\s*{NUMBER})?",
    ),
    Label("ad", r"att?ack\s+dice(?:\s*\(ad\))?|a\.?d", rf"{_POOL}(?:\s?\*+)?"),
    Label("hd", r"hit[\s-]*di(?:ce|e)|h\.?d", _HD),
    Label("max_hp", rf"max(?:imum)?\.?\s*{HP_UNIT}", "[0-9]+"),
    Label("hp", HP_UNIT, rf"(?:{_BOXED_HP}|-?{_LIST_HP}){EACH}"),
    Label("hits", r"hits(?=\s*[:=])", r"[0-9]+c?"),
    Label("aac", r"aac|ascending\s+ac", r"[0-9]+"),
    Label(
        "ac",
        r"armou?r[\s-]*class|a\.?c",
        rf"-?\s?[0-9]+(?![0-9d])(?:\s*/\s*-?[0-9]+)*"
        rf"(?:(?![\s(\[]*(?:hd|hp)){_ASIDE}){{0,3}}(?:\s+[ad]e?scending)?",
    ),
    Label("thac0", r"thac[0oø]", r"-?[0-9]+(?:\s*[(\[][+-]?[0-9]+[)\]])?"),
    Label("ab", r"att?ack\s+bonus|b?ab|bhb|to[ -]hit", r"[+-]?[0-9]+(?![0-9d])"),
    Label("melee", r"melee(?:\s+bonus)?|bonus", rf"{_SIGNED}(?![0-9d])"),
    Label(
        "missile", r"(?:missiles?|ranged)(?:\s+bonus)?", rf"(?:[a-z ()]{{1,30}}(?=\+))?{_SIGNED}(?![0-9d])"
    ),
    Label("morale", r"morale|m\.?l|mor|mrl", _MORALE),
    Label(
        "save",
        r"saving\s+throws?|saves?(?:\s+as)?|sv",
        rf"(?:{_SAVE_ROW}|{_SAVE_AS}|[0-9]+\+?(?![0-9d]))(?:\s+at\s+\+[0-9])?{_ASIDE}?",
    ),
    Label(
        "challenge",
        r"(?:cl|challenge\s+level|level|hde)\s*/\s*x\.?p\.?(?:\s+value)?",
        rf"\w+\s*/\s*{NUMBER}(?:\s*\+\s*[0-9]+\s*/\s*hp)?",
    ),
    Label("total_xp", r"total\s+xp", NUMBER),
    Label(
        "xp",
        r"(?:x\.?p\.?|exp|experience)(?:\s+(?:value|points))?",
        rf"{NUMBER}(?:,\s+[0-9]+(?![0-9a-z]))*(?:\s*\+\s*[0-9]+\s*/\s*hp)?{EACH}",
    ),
    Label("strength", r"str(?:ength)?", _ABILITY),
    Label("intelligence", r"int(?:elligence)?", _ABILITY, opening=_WITS),
    Label("wisdom", r"wis(?:dom)?", _ABILITY),
    Label("dexterity", r"dex(?:terity)?", _ABILITY),
    Label("constitution", r"con(?:stitution)?", _ABILITY),
    Label("charisma", r"ch[ar](?:isma)?", _ABILITY),
    Label(
        "abilities",
        r"abilit(?:ies|y scores)|s(?=\W{0,2}[0-9/]+\W+i\W{0,2}[0-9])",
        r"(?:[a-z]{0,2}[:\s]{0,2}[0-9]+(?:/[0-9]{2}(?=[,;]? [a-z]))?[\s,;/]*){5}[a-z]{0,3}[:\s]{0,2}[0-9]+",
    ),
    Label("level", r"(?:level|lvl?)(?=\s*[:=|])", "[0-9]+"),
    Label(
        "class", r"class(?=\s*[:=|])", r"[a-z]+(?:[ -]?user)?(?:\s*/\s*[a-z]+(?:[ -]?user)?)*(?: [0-9]+\b)?"
    ),
    Label("race", r"race(?=\s*[:=|])", rf"{QUOTED}|(?:half )?[a-z-]+"),
    Label("name", r"(?:character\s+|monster\s+)?name(?=\s*[:=|])", QUOTED),
    Label("kind", r"kind(?=:\s*\")", QUOTED),
    Label("title", r"group(?=:\s*\")", QUOTED),
    Label("count", r"(?:count|qty|quantity|number)(?=\s*[:=|])", rf"{ROLL}|{NUMBER}"),
    Label("heads", r"heads", "[0-9]+"),
    Label("breath", rf"(?<!vs )(?<!vs\. )breath(?:\s+weapon)?(?:\s+dmg)?(?=\s*:|{_BREATH_POINTS})", _POOL),
    Label("rock", r"(?:thrown\s+)?rocks?(?=\s*:)", rf"{_POOL}"),
    Label("troop", r"att\s*/\s*def|troop(?:\s+(?:class|type))?", r"(?:[lha]f|[lmh]h)\b"),
    Label("condition", r"(?:condition|status)(?=\s*[:=])", r"[a-z]+"),
    Label("wounds", r"wounds", "[0-9]+"),
    Label(
        "alignment", r"al(?:ign(?:ment)?)?", rf"{ALIGNMENT}(?:[ /-](?:or )?(?:good|evil|neutral|chaotic)\b)*"
    ),
    Label("purse", r"gold|gp|age", NUMBER),
    Label(
        "appearing",
        r"(?:no\.?|number|#)\s*(?:app(?:earing)?|enc(?:ountered)?)|appearing|na",
        opening=rf"[0-9]|{DIE}|wild|lair",
    ),
    Label(
        "attacks", r"(?:no\.?|number)\s+of\s+attacks|#\s*(?:of\s+)?at(?:t|k|tacks?)?s?|att|atks?", opening="."
    ),
    Label("attacks", r"attacks?|at(?=:| [0-9] ?[,;(×])", opening=rf"[0-9]|(?:{_GEAR})s?\b"),
    Label(
        "damage", r"damage(?:\s*/\s*attacks?)?|dam|dmg|dm|dg", opening=rf"[0-9]|d[0-9]|by\b|(?:{_GEAR})s?\b"
    ),
    Label("damage", r"(?<![0-9] )d(?=[ :]+[0-9]+[-d][0-9]| by\b|:)|d(?=[ :]+[0-9]+[-d][0-9])", opening="."),
    Label("move", r"move(?:ment)?|mv|speed", opening=r"[0-9]|fly|swim"),
    Label("treasure", r"treasure\s+type|hoard(?:\s+class)?|tt|hc", QUOTED, opening="."),
    Label("treasure", r"treasure", QUOTED, opening=r"[a-z]\b|none|nil"),
    Label(
        "traits",
        r"traits|special(?:\s+(?:attacks?|defen[cs]es?|abilities))?"
        r"|s[ad](?=\s*:)|equipment|gear|weapons?|armou?r|items|spells",
    ),
    Label("traits", r"s[ad](?<=[;,.] s[ad])", opening="."),
    Label(
        "other",
        r"%\s*in\s+lair|magic\s+resistance|frequency|psionic\s+ability"
        r"|attack/defen[cs]e\s+modes|climate/terrain|activity\s+cycle|organi[sz]ation|lair\s+probability",
        opening=".",
    ),
    Label("sz", r"sz", opening=r"[tsmlhg]\b"),
    Label(
        "other",
        r"size|mr|diet|type|habitat|terrain|environment|languages?|notes?|description|scale|source|player"
        r"|rarity",
        opening=r"[tsmlhg]\b|[0-9]+%|nil|standard",
    ),
)

# Figures that come before their label: `4 HP each`, `2 HD`, `10 PCs`, `7-headed`.
POSTFIXES = {
    "ghp": r"ghp",
    "hp": HP_UNIT,
    "hd": r"hd|hit[\s-]*di(?:ce|e)",
    "pcs": r"pcs?|player\s+characters?|players",
    "heads": r"head(?:s|ed)",
    "xp": r"xp",
    "melee": r"(?:for\s+|in\s+)?melee(?:\s+combat)?",
    "missile": r"(?:for\s+)?missiles?",
    "ab": r"to[ -]hit",
}
BEFORE_POSTFIX = (
    rf"(?:[0-9]+(?:,\s*[0-9]+){{1,40}}(?:,?\s+and\s+[0-9]+)?(?=\s*{HP_UNIT})|[0-9]+\s*/\s*[0-9]+|{FRACTION}"
    rf"|{DIE}(?:[+-][0-9]+)?|[0-9]+(?:\.[0-9]+| ?[+-] ?[0-9]+)?|{_SIGNED})\**"
)

# Words that say something of the whole group.
FLAGS = {
    "pcs": r"pcs|player\s+characters",
    "npcs": r"npcs(?=\W*(?:$|\n|[;:)]|name))",
    "as_typed": r"as\s+typed",
}

VALUES = [re.compile(label.value) if label.value else None for label in LABELS]
OPENINGS = [re.compile(label.opening, re.S) for label in LABELS]
SPELLINGS = [re.compile(rf"(?:{label.spellings})(?:(?![a-z'])|(?=d[0-9]))") for label in LABELS]
ANY_LABEL = re.compile("(?:" + "|".join(label.spellings for label in LABELS) + r")(?:(?![a-z'])|(?=d[0-9]))")
