"""What newcomers type for a party that they have not made: `4 PCs`, `a party of six`, `fighter, cleric, elf`.

Each is put into words that the reader knows. Any other text is left to the reader as it is.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from rules import limits
from rules.errors import ReadError
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural, singular
from rules.reading.callings import CLASS_OF_WORD
from rules.reading.labels import labels_at
from rules.reading.tokens import PADDING, tokenise
from rules.reading.vocabulary import NUMBER_WORDS, ORDINALS, RANKS
from rules.tables.classes import MAGIC_USER
from rules.text import reading as say
from rules.text.words import normalised

_LONGEST = 400  # characters; a longer text is no bare list of classes
_NUMBER = rf"[0-9]{{1,5}}|{'|'.join(NUMBER_WORDS)}"
_LEVEL = (
    r"(?:(?:level|lvl|lv)[.:]? ?[0-9]{1,2}\b"
    rf"|(?:[0-9]{{1,2}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})[- ](?:level|lvl)\b)"
)
_ALL = r"(?:all|both|each|everyone)(?: of them)?(?: (?:are|is|at|of))?"
_PARTY = re.compile(
    rf"(?P<party>(?:(?:an?|the|my|our) )?(?:(?P<early>{_LEVEL}) )?party of )?(?P<count>{_NUMBER})"
    rf"(?P<level> {_LEVEL})?(?: (?P<noun>pc'?s?|players?|(?:player[- ])?characters?|hero(?:es)?))?"
    rf"(?P<rest>[.!]?|(?:[,:]| -)? \(?(?:{_ALL} |at |of |(?:avg\.?|average|about|around) )?"
    rf"(?P<late>{_LEVEL})(?: each)?\)?(?P<more>[.!]?|, .+)"
    r"|,? (?:hp [0-9]+|[0-9]+ hp)(?: each)?| (?:and|plus|with|\+) (?:[0-9]+|an?) [a-z -]+)",
    re.IGNORECASE,
)
_RACE = "elf|elves|dwarf|dwarves|dwarfs|halflings?|hobbits?"
_CLASS = rf"(?:{'|'.join(CLASS_OF_WORD)}|magic[- ]user|m-u)s?|thieves"
_CODES = {"f": "fighter", "c": "cleric", "t": "thief", "mu": "magic-user", "e": "elf"}
_ENTRY = re.compile(
    rf" ?(?:(?P<count>{_NUMBER}|an?)(?: ?[x×])? )?(?:(?P<early>{_LEVEL}) )?"
    rf"(?:(?:(?P<race>{_RACE}|elven|dwarven|human) )?(?P<classes>(?:{_CLASS})(?:/(?:{_CLASS}))*)|(?P<folk>{_RACE})"
    rf"|(?P<code>{'|'.join(_CODES)})(?=[0-9]))(?![a-z])",
    re.IGNORECASE,
)
_LEVELS = re.compile(
    rf"(?:(?:an?|the|my|our) )?(?:party of )?(?P<count>{_NUMBER})"
    rf"(?: (?:(?P<kind>{_CLASS}|{_RACE})|pcs|players|characters|adventurers|heroes))?,? \(?(?:of )?(?:level|lvl)s? ?"
    r"(?P<levels>[0-9]{1,2}(?:(?:, ?|/| ?[-–] ?|,? (?:and|&|to) )[0-9]{1,2})+)\)?\.?",
    re.IGNORECASE,
)
_LEVEL_AS_A_NOUN = re.compile(r"\b((?:level|lvl|lv) ?[0-9]{1,2})'?s$", re.IGNORECASE)
_LATE_LEVEL = re.compile(rf" (?:at |of )?{_LEVEL}| ?\({_LEVEL}\)", re.IGNORECASE)
_BARE_LEVEL = re.compile(r" ?[0-9]{1,2}\b")
_TIMES = re.compile(r" ?[x×] ?([0-9]{1,5})\b", re.IGNORECASE)
_BETWEEN = re.compile(r"( ?[,;] ?(?:and |& )?| (?:and|n|&|plus|\+) )", re.IGNORECASE)
_FOR_ALL = re.compile(
    rf"^(?:all )?{_LEVEL}(?: party)?: |(?:[,;:.]| -)? \(?{_ALL} {_LEVEL}\)?$|(?:[,;:.] | - | \(){_LEVEL} each\)?$",
    re.IGNORECASE,
)
_TITLED = re.compile(r"([^:,;(]{1,60}?)(?:: (.+)| \((.+)\))")
_WHOSE = re.compile(r"([^:]+?),? \((N?PCs)\)", re.IGNORECASE)
_PLURAL_COUNT = re.compile(r":? ([0-9]{1,5})\b")
_COMPANIONS = re.compile(rf"(?:{_NUMBER}|an?) ([a-z -]+)", re.IGNORECASE)


class _Entry(NamedTuple):
    number: str  # "" where none was typed
    race: str
    classes: str
    level: int | None

    @property
    def several(self) -> bool:
        return is_plural(self.classes or self.race) or self.number.lower() not in ("", "a", "an", "1", "one")

    def written(self, level: int | None) -> str:
        level = level if self.level is None else self.level
        count = self.number if self.several else "1"
        return " ".join(
            filter(None, [count, self.race, self.classes, f"level {level}" * (level is not None)])
        )


class _List(NamedTuple):
    entries: list[_Entry]
    companions: list[str]  # such as `2 dogs`
    level: int | None  # of those that have none
    rest: str
    doubtful: str  # a part that may be one character or several


def _level_in(text: str) -> int:
    digits = re.search("[0-9]+", text)
    return int(digits[0]) if digits else next(n for n, word in enumerate(ORDINALS) if word in text.lower())


def _entry_at(item: str, start: int) -> tuple[_Entry, int] | None:
    if not (found := _ENTRY.match(item, start)):
        return None
    coded, end = _CODES.get((found["code"] or "").lower(), ""), found.end()
    race, classes = found["race"] or found["folk"] or "", found["classes"] or coded
    entry = _Entry(found["count"] or "", race, classes, _level_in(found["early"]) if found["early"] else None)
    following = _ENTRY.match(item, end)
    counts_the_next = bool(
        following
        and following["count"]
        and (entry.number.isdecimal() or is_plural(following["classes"] or following["folk"] or ""))
    )
    late = _LATE_LEVEL.match(item, end) or (
        _BARE_LEVEL.match(item, end) if coded or not (entry.several or counts_the_next) else None
    )
    if late and entry.level is None:
        entry, end = entry._replace(level=_level_in(late[0])), late.end()
    times = _TIMES.match(item, end) or (_PLURAL_COUNT.match(item, end) if entry.several else None)
    if times and not entry.number:
        entry, end = entry._replace(number=times[1]), times.end()
    return entry, end


def _entries(item: str) -> list[_Entry] | None:
    """One, or several whose commas were left out."""
    entries, at = [], 0
    while at < len(item):
        if not (found := _entry_at(item, at)):
            return None
        entries.append(found[0])
        at = found[1]
    return entries


def _class_of(entry: _Entry) -> str:
    return CLASS_OF_WORD.get(singular(entry.classes).lower(), MAGIC_USER) if entry.classes else ""


def _is_one_person(entries: list[_Entry]) -> bool:
    """`Elf, Fighter 3`."""
    if len(entries) != 2 or entries[1].number or entries[0].several or None not in (e.level for e in entries):
        return False
    one, other = entries
    return (not one.classes and not other.race) or (not one.race and not other.classes)


def _is_one_class(run: list[_Entry]) -> bool:
    """`Barbarian Fighter 2`."""
    return (
        len(run) == 2
        and run[0].level is None
        and not run[1].number
        and _class_of(run[0]) == _class_of(run[1]) != ""
    )


def _is_doubtful(run: list[_Entry]) -> bool:
    """Without commas, `fighter mage` and `thief elf cleric` may each be one fewer."""
    unmarked = any(
        before.level is None and not after.number and (before.classes or after.classes)
        for before, after in pairwise(run)
    )
    pair = len(run) == 2 and not run[1].number and all(entry.classes for entry in run)
    return pair or (unmarked and any((e.race and e.classes) or (e.several and e.number) for e in run))


def _are_companions(item: str, bestiary: Bestiary) -> bool:
    found = _COMPANIONS.fullmatch(item)
    return bool(found and (singular(found[1]).lower() in RANKS or bestiary.exact(singular(found[1]))))


def _listed(text: str, bestiary: Bestiary) -> _List:
    """As far as it is one of classes and races."""
    entries: list[_Entry] = []
    companions: list[str] = []
    level, doubtful, parts = None, "", _BETWEEN.split(text)
    for at, item in enumerate(parts[::2]):
        plain = re.sub(" each$", "", item, flags=re.IGNORECASE)
        if re.fullmatch(_LEVEL, plain, re.IGNORECASE) and entries and entries[-1].level is None:
            entries[-1] = entries[-1]._replace(level=_level_in(item))
        elif (run := _entries(plain)) and not (_is_one_person(run) or _is_one_class(run)):
            doubtful = doubtful or item * _is_doubtful(run)
            entries += run
        elif entries and _are_companions(item, bestiary):
            companions.append(item)
            continue
        else:
            return _List(entries, companions, None, "; " + "".join(parts[2 * at :]), doubtful)
        if plain != item and not entries[-1].several:  # `elf and dwarf level 3 each`
            level = entries[-1].level
    return _List(entries, companions, level, "", doubtful)


def _titled(text: str) -> tuple[str, str]:
    found = _TITLED.fullmatch(text)
    if not found or _entries(found[1]) or labels_at([*tokenise(found[1]), *PADDING], 0):
        return "", text
    return f"{found[1]}: ", found[2] or found[3]


def as_characters(text: str, bestiary: Bestiary) -> str | None:
    """A list of classes and races, where a comma might else seem to say more of the one before."""
    if len(text) > _LONGEST or bestiary.exact(text):
        return None
    lines = (" ".join(line.split()).strip(" ,;.-*•") for line in normalised("NFKC", text).splitlines())
    text = ", ".join(filter(None, lines)).replace(":,", ":").replace("–", "-").replace("—", " - ").rstrip("!")
    text, whose = (found[1], f"{found[2]}: ") if (found := _WHOSE.fullmatch(text)) else (text, "")
    for_all = _FOR_ALL.search(text)
    title, text = _titled(text.replace(for_all[0], "") if for_all else text)
    entries, companions, level, rest, doubtful = _listed(text, bestiary)
    vague = [entry.written(None) for entry in entries if entry.several and not entry.number]
    one_person = _is_one_person(entries) and (rest or not (for_all or " and " in text))
    named = rest and (doubtful or vague)  # `Rogue Wizard, HD 3`
    if one_person or named or len(entries) + len(companions) * bool(whose) < 2:
        return None
    if doubtful or vague:
        raise ReadError(say.one_or_several(doubtful) if doubtful else say.how_many(vague[0]))
    level = _level_in(for_all[0]) if for_all else level
    if rest and for_all:
        rest += f", all level {level}"
    return (whose or title) + "; ".join([*(entry.written(level) for entry in entries), *companions]) + rest


def is_its_own_name(text: str, reworded: str) -> bool:
    """A list that lacks its commas would make a puzzling one."""
    one_line = len(text) <= limits.NAME and "\n" not in text.strip()
    return one_line and len(_BETWEEN.findall(text)) >= reworded.count(";")


def _of_several_levels(text: str) -> str | None:
    """`3 fighters, levels 2, 3 and 5`."""
    if not (found := _LEVELS.fullmatch(text)):
        return None
    levels, number = re.findall("[0-9]+", found["levels"]), found["count"].lower()
    wanted = int(number) if number.isdecimal() else NUMBER_WORDS[number]
    if re.search("[-–]|to", found["levels"]) or len(levels) != wanted:
        raise ReadError(say.whose_level(text))
    kind = singular(found["kind"]) if found["kind"] else "adventurer"
    return "PCs: " * (not found["kind"]) + "; ".join(f"1 {kind} level {level}" for level in levels)


def as_adventurers(text: str, bestiary: Bestiary) -> str | None:
    short = " ".join(text.split()) if len(text) <= limits.NAME else ""
    if listed := _of_several_levels(short) or as_characters(text, bestiary):
        return listed
    found = _PARTY.fullmatch(_LEVEL_AS_A_NOUN.sub(r"\1 characters", short))
    if not found or not (found["party"] or found["noun"]) or bestiary.exact(found["noun"] or "party"):
        return None
    if found["late"] and (found["noun"] or "").lower() == "pcs" and not found["party"]:
        return None  # a summary line, which the reader takes as it is
    level = found["level"] or found["early"] or found["late"]
    rest = found["more"] if found["late"] else found["rest"]
    return f"PCs: {found['count']} {f'level {_level_in(level)} ' if level else ''}adventurers{rest}"
