"""Parting one paste into an army's name and the text of each unit."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules import limits
from rules.reading.files.grid import find_grid
from rules.reading.labels import LABELS
from rules.reading.vocabulary import MULTIPLES, NUMBER_WORDS
from rules.text import battle as say
from rules.text.words import shorten, without_marks

IsParty = Callable[[str], bool]

_WORDS = "|".join([*NUMBER_WORDS, *MULTIPLES, "an?"])
COUNTED = re.compile(rf"(?:[0-9][0-9,]*(?:d[0-9]+(?:[-+x×][0-9]+)?)?|{_WORDS})(?: ?[x×])? +(\S+)", re.I)
_BULLET = re.compile(r"[-*•▪–] +|[0-9]{1,2}[.)] +")
_RULE = re.compile(r"[-=_*—]*")
_MARKED = re.compile(r"unit(?: ([^:]{1,60}))?:", re.I)
_NEXT_MARKED = re.compile(r"(?<=\s)(?=unit(?: [0-9]{1,2})?:)", re.I)
NEXT_NAMED = re.compile(r"(?<=[a-z0-9),.]) (?=[A-Z][^\s:]{0,30}(?: [^\s:0-9]{1,30}){0,2}: ?[0-9])")
_ARMY = re.compile(r"(?:army|units|host|forces?)", re.I)
_UNITS = r"(?:(?:unit|regiment|warband|troop|squadron|battalion|cohort)s?|compan(?:y|ies))"
_SPLIT = re.compile(
    rf"([0-9]{{1,5}}) ([a-z -]{{1,40}}?),? "
    rf"(?:(?:split|divided) )?in(?:to)? ([0-9]{{1,3}}|{_WORDS}) (?:{_UNITS}|groups)",
    re.I,
)
_SEVERAL = re.compile(
    rf"([0-9]{{1,3}}|{_WORDS})(?: {_UNITS} of | ?[x×] ?)(.+?)(?:(?<=[a-z]{{3}}) each)?"
    rf"(?:, ([0-9]{{1,2}}|{_WORDS})(?: of them)? in reserve)?",
    re.I | re.S,
)
_DASH = re.compile(
    r"([^0-9:]{1,60}?) [-–—=] (.+)|([0-9]{1,3}(?:st|nd|rd|th) [^0-9:,]{1,40}?)(?:,| [-–—=]) (.+)"
)
HELD = r"(?:(?:(?:held|kept|waiting) )?(?:in )?reserves?|(?:held|kept) back)"
LATER = r"(?:(?:on|in|at|from|until|till) )?(?:turn|round) [0-9]{1,3}"
_HELD_AFTER = re.compile(rf"[ ,(-]{{1,3}}(?:{HELD}(?: {LATER})?|(?<=\()res|arriv\w+ {LATER})\)?\.?$", re.I)
_HELD_BEFORE = re.compile(rf"^{HELD} (?=[0-9])", re.I)
_COMMA = re.compile(r", +(?:and +)?| +and +")


class Unit(NamedTuple):
    name: str  # "" leaves it to the reader
    text: str


class Army(NamedTuple):
    name: str
    units: list[Unit]
    certain: bool  # asked for, or marked as units: otherwise the text is one group if it can be read so
    named: bool = False  # its units have headings


class _Line(NamedTuple):
    heading: str | None
    text: str


def _is_label(word: str) -> bool:
    label = LABELS.get(re.sub(r"[^a-z0-9#%/]", "", word.lower()))
    return bool(label and label.needs != "column" and label.key not in ("name", "title"))


def opens_with_a_count(text: str) -> bool:
    found = COUNTED.match(text)
    return bool(found and any(map(str.isalpha, found[1])) and not _is_label(found[1]))


def without_reserve(text: str) -> str:
    """A unit's text without the words that hold it back."""
    return _HELD_AFTER.sub("", _HELD_BEFORE.sub("", text))


def _is_a_unit(text: str) -> bool:
    text = without_reserve(text)
    return opens_with_a_count(text) or _several(text) is not None


def _several(text: str) -> re.Match[str] | None:
    found = _SEVERAL.fullmatch(text)
    return found if found and opens_with_a_count(found[2]) else None


def _number(word: str) -> int:
    return int(word) if word.isdigit() else (NUMBER_WORDS | MULTIPLES).get(word.lower(), 1)


def _opens_with_a_label(text: str) -> bool:
    words = re.findall(r"[^\s:,]+", text[:40])[:2]
    figure_first = len(words) == 2 and words[0][0].isdigit() and _is_label(words[1])
    return figure_first or any(_is_label("".join(words[:n])) for n in (1, 2))


def line_of(text: str, is_party: IsParty) -> _Line:
    """`Van: 100 orcs` and `# Van` have a heading. `Orcs AC: 14` and `Orc: HD 1` have none."""
    if marked := _MARKED.match(text):
        name, rest = (marked[1] or "").strip(), text[marked.end() :].strip()
        if not name or name.isdigit():
            inner = line_of(rest, is_party) if ":" in rest and not _MARKED.match(rest) else _Line(None, rest)
            return inner if inner.heading else _Line(f"Unit {name}" if name else "", rest)
        return _Line(name, rest)
    if text.startswith("#") and not _opens_with_a_label(text):
        text = text.lstrip("# ") + ":" * (":" not in text)
    if (dashed := _DASH.fullmatch(text)) and not opens_with_a_count(text):
        name, rest = filter(None, dashed.groups())
        text = f"{name}: {rest}" if opens_with_a_count(rest) else text
    head, colon, rest = (part.strip() for part in text.partition(":"))
    if not (colon and head) or len(head) > limits.NAME or _is_label(head) or _is_label(head.split()[-1]):
        return _Line(None, text)
    if not rest or opens_with_a_count(rest) or is_party(rest):
        return _Line(head, rest)
    return _Line(None, text)


def _pieces(text: str) -> list[str]:
    """A paste's lines. A command's option may have lost its line breaks."""
    lines = [line.strip() for line in text.replace("**", "").strip().splitlines()]
    if len(lines) == 1:
        lines = [piece.strip(" ,") for piece in re.split(r"[;|]|\s/\s", lines[0])]
        lines = [piece.strip(" ,") for line in lines if line for piece in _NEXT_MARKED.split(line)]
    if len(lines) == 1 and ":" in lines[0]:
        first, *later = NEXT_NAMED.split(lines[0])
        lines = [first]
        for piece in later:
            begins = line_of(piece, lambda _: False).heading and any(map(str.isdigit, lines[-1]))
            lines[-1:] = [lines[-1].rstrip(","), piece] if begins else [f"{lines[-1]} {piece}"]
    elif len(lines) == 1 and all(map(_is_a_unit, listed := _COMMA.split(lines[0]))):
        lines = listed
    title, _, first = lines[0].partition(": ") if lines else ("", "", "")
    if lines[1:] and not _MARKED.match(lines[0]) and line_of(first, lambda _: False).heading:
        lines[:1] = [f"{title}:", first]  # `Karn: Axes - 90 dwarves; Hammers - 50 dwarves`
    return [
        "" if _RULE.fullmatch(line) else line[b.end() :] if (b := _BULLET.match(line)) else line
        for line in lines
    ]


def _title(lines: list[_Line], is_party: IsParty) -> tuple[str, list[_Line]]:
    """The army's own name, and the lines after it."""
    first, *rest = lines
    rest = rest[next((at for at, line in enumerate(rest) if any(line)), 0) :]
    if first.heading is None:
        word, colon, name = first.text.partition(":")
        if colon and _ARMY.fullmatch(word) and not any(map(str.isdigit, name)):
            return name.strip(), rest
        bare = not (
            opens_with_a_count(first.text) or any(map(str.isdigit, first.text)) or is_party(first.text)
        )
        return (first.text, rest) if bare and rest and rest[0].heading is not None else ("", lines)
    # Among units that are each one line, `Host:` over several lines is unlike the rest.
    alone = all(line.heading is None for line in rest) or (
        len(rest) > 2
        and all(line.text for line in rest if line.heading is not None)
        and all(line.heading is None and opens_with_a_count(line.text) for line in rest[:2])
        and not first.text
    )
    if rest and first.heading and (alone or (not first.text and rest[0].heading is not None)):
        if not first.text:
            return "" if _ARMY.fullmatch(first.heading) else first.heading, rest
        if _ARMY.fullmatch(first.heading):
            return "", [_Line(None, first.text), *rest]
    return "", lines


def _gathered(lines: Sequence[_Line]) -> list[Unit]:
    """A heading on its own line takes all that is under it. Without any, a unit is a paragraph or else a line."""
    paragraphs = _Line(None, "") in lines and all(line.heading is None for line in lines)
    units: list[tuple[str, list[str]]] = []
    is_open = False
    for heading, text in lines:
        if heading is not None:
            units.append((heading, [text] if text else []))
            is_open = not text
        elif not text:
            is_open = is_open and not paragraphs
        elif units and (is_open or (_opens_with_a_label(text) and not _several(text))):
            units[-1][1].append(text)
        else:
            units.append(("", [text]))
            is_open = paragraphs
    return [Unit(name, "\n".join(texts)) for name, texts in units]


def _repeated(unit: Unit) -> list[Unit]:
    """`3 units of 100 orcs`, or `300 orcs in 3 units`."""
    if (split := _SPLIT.fullmatch(unit.text)) and (parts := _number(split[3])):
        limits.within(parts, limits.FIGHT_GROUPS - 1, say.UNITS)
        each, more = divmod(int(split[1]), parts)
        name = shorten(unit.name or split[2].title(), limits.NAME - 3)
        return [Unit(f"{name} {n}", f"{each + (n <= more)} {split[2]}") for n in range(1, parts + 1)]
    if not (several := _several(unit.text)):
        return [unit]
    times, held = _number(several[1]), _number(several[3] or "0")
    if times == 1 and not held:
        return [unit._replace(text=several[2])]
    limits.within(times, limits.FIGHT_GROUPS - 1, say.UNITS)
    number = COUNTED.match(several[2])
    assert number
    kind = re.match(
        r"[^\W\d][\w' -]*?(?= [A-Z]{2}| hp| [0-9]|[^\w' -]|$)",
        _HELD_AFTER.sub("", several[2])[number.start(1) :],
    )
    name = shorten(unit.name or (kind[0].title() if kind else "Unit"), limits.NAME - 3)
    return [Unit(f"{name} {n}", several[2] + " in reserve" * (n > times - held)) for n in range(1, times + 1)]


def _rows(text: str) -> list[Unit] | None:
    """A table has a unit in each row."""
    grid = find_grid(text)
    if grid is None:
        return None
    header = "\t".join(grid.header)
    rows = ["\t".join(" ".join(cell.split()) for cell in cells) for _, cells in grid.rows]
    return [Unit("", f"{header}\n{row}") for row in rows if row.strip()]


def split_army(text: str, *, asked: bool = False, is_party: IsParty = lambda _: False) -> Army | None:
    """None for a text with only one part."""
    limits.within(len(text), limits.TEXT, "characters of text")
    text = without_marks(text).replace("\xa0", " ")
    if not text.strip() or is_party(text) or text.lstrip()[0] in "[{":
        return None
    if (rows := _rows(text)) is not None:
        return Army("", rows, asked) if len(rows) > 1 else None
    pieces = _pieces(text)
    if not any(pieces):
        return None
    name, lines = _title([line_of(piece, is_party) for piece in pieces], is_party)
    listed = _gathered(lines)
    units = [each for unit in listed for each in _repeated(unit)]
    if len(units) < 2:
        return None
    marked = len(units) > len(listed) or sum(bool(_MARKED.match(piece)) for piece in pieces) > 1
    named = sum(line.heading is not None for line in lines) > 1
    with_a_party = named and any(is_party(unit.text) for unit in units)
    return Army(name, units, asked or marked or with_a_party, named)
