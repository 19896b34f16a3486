"""A character's class, level and race, as in `Human Fighter Lv3`, `3rd-level MU/Thief` or `F4`."""

import re
from dataclasses import dataclass, field

from rules.reading.vocabulary import CLASS_NAMES, KINDRED_CLASSES, ORDINALS, RACE_NAMES
from rules.tables.classes import CLERIC, FIGHTER, MAGIC_USER, THIEF

CLASS = r"\b(?:" + "|".join([*CLASS_NAMES.values(), *KINDRED_CLASSES.values()]) + r")(?![a-z'])"
_RACE = r"\b(?:" + "|".join(RACE_NAMES.values()) + r")(?![a-z'])"
_NUMBER = r"[0-9]{1,3}(?![0-9]|d[0-9]|st|nd|rd|th|\s*[+-]\s*[0-9]|\s+" + CLASS + ")"
_LETTERS = {"f": FIGHTER, "c": CLERIC, "m": MAGIC_USER, "t": THIEF}
_RACE_LETTERS = {"e": "Elf", "d": "Dwarf", "dw": "Dwarf", "h": "Halfling"}
# These could be names, so they count only with a level: `Wiz3`.
_SHORT = {
    "wiz": MAGIC_USER, "mag": MAGIC_USER, "ill": "Illusionist", "pal": "Paladin", "rgr": "Ranger",
    "drd": "Druid", "mnk": "Monk", "asn": "Assassin", "brd": "Bard",
}  # fmt: skip
RACE_CLASSES = {"Elf": (FIGHTER, MAGIC_USER), "Dwarf": (FIGHTER,), "Halfling": (FIGHTER,)}

_PART = re.compile(
    rf"(?P<level>\b(?:level|lvl?|l)\.?[ -]?[0-9]{{1,3}}(?![0-9]|d[0-9])"
    rf"|\b(?:[0-9]{{1,2}}(?:st|nd|rd|th)|0|{'|'.join(ORDINALS)})[ -]*(?:level|lvl?)\b)"
    rf"|(?P<classes>\b(?:[fcmt]|mu)[0-9]{{1,2}}(?:/(?:[fcmt]|mu)[0-9]{{1,2}})+|"
    rf"(?:\b[fc]/)?{CLASS}(?:(?: ?[0-9]{{1,2}})?\s*[/-]\s*"
    rf"(?:{CLASS}|t\b))*(?:[ :-]*{_NUMBER}(?:/[0-9]+)*)?)"
    rf"|(?P<race>{_RACE}(?: ?{_NUMBER})?)"
    rf"|(?P<code>\b(?:(?:[fcmteh]|dw|{'|'.join(_SHORT)})-?[0-9]{{1,2}}|d[123579])(?![\w+-])"
    r"|^(?:[fcmt] [0-9]{1,2}|n[mh])$)"
)


@dataclass
class Calling:
    classes: str = ""  # as typed
    level: str = ""
    race: str = ""
    code: str = ""  # `F2`, which among a monster's figures is its saving throw
    spans: list[tuple[int, int]] = field(default_factory=list)

    @property
    def is_character(self) -> bool:
        return bool(self.classes or self.level)


def find_callings(plain: str) -> list[Calling]:
    """A second class, level or race begins the next character."""
    found = [Calling()]
    for part in _PART.finditer(plain):
        numbers = re.findall("[0-9]+", part[0])
        level = max(numbers, key=int, default="")
        classes = race = ""
        if part["level"]:
            level = level or str(next(n for n, word in enumerate(ORDINALS) if word in part[0]))
        elif part["classes"]:
            classes = re.sub(r"[ :-]*[0-9]+(?:/[0-9]+)*", "", part[0])
        elif part["race"]:
            race = race_of(part[0].rstrip("0123456789 "))
        elif not level:
            classes, level = FIGHTER, "0"  # a Normal Man
        else:
            letters = part[0].rstrip("0123456789- ")
            classes, race = (_LETTERS | _SHORT).get(letters, ""), _RACE_LETTERS.get(letters, "")
        if (
            classes
            and level
            and plain.endswith("(", 0, part.start())
            and found[-1].classes
            and not found[-1].level
        ):
            # The first is a name in `Barbarian (Ftr1)`, but not in `Human Fighter (Ftr1)`.
            found[-1] = Calling(race=found[-1].race, spans=found[-1].spans if found[-1].race else [])
        last = found[-1]
        if (classes and last.classes) or (race and last.race) or (level and last.level):
            found.append(last := Calling())
        last.classes, last.level, last.race = classes or last.classes, level or last.level, race or last.race
        last.code = part["code"] or last.code
        last.spans.append(part.span())
    return found


def race_of(plain: str) -> str:
    return next((race for race, names in RACE_NAMES.items() if re.fullmatch(names, plain)), "")


def classes_of(plain: str) -> tuple[tuple[str, ...], bool]:
    """The classes named, none if any is unknown; and whether one stands in for another game's."""
    classes, kindred = [], False
    for part in re.split(r"\s*(?:[/,&+]|\band\b|(?<!magic)(?<!\bm)(?<!fighting)-)\s*", plain):
        own = [name for name, names in CLASS_NAMES.items() if re.fullmatch(names, part)]
        near = [name for name, names in KINDRED_CLASSES.items() if re.fullmatch(names, part)]
        if not (named := own or near or ([_LETTERS[part]] if part in _LETTERS else [])):
            return (), False
        classes += named
        kindred |= bool(near)
    return tuple(dict.fromkeys(classes)), kindred
