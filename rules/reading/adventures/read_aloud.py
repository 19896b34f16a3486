"""The words that an author marked for the players: a blockquote, or what follows a label such as `Read aloud:`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.reading.adventures.lines import BULLET, Line
from rules.text.adventure_files import FOR_THE_GM

QUOTE = "> "  # begins such a paragraph in a room's text
ASIDE = f"{FOR_THE_GM}: "  # and this a paragraph of a callout

_THEM = r"(?:the |your )?(?:players|party|PCs|group|table)"
_NAME = (
    r"(?:read[- ]?(?:aloud|out(?: loud)?)(?: text)?|box(?:ed)?[- ]text|players?['’]? (?:text|description)"
    rf"|read (?:this|the following)(?: aloud| out(?: loud)?)?)(?: to {_THEM})?"
)
# These are everyday words too, so they need a capital, and a colon or a line of their own.
_PLAIN_NAME = (
    rf"(?:(?:read|say|describe|narrate)(?: this| the following)? to {_THEM}|tell {_THEM}(?: this| the following)?"
    rf"|(?:text |description )?for (?:the )?players|to (?:the )?players|(?:what )?(?:the )?players see"
    r"|player[- ]facing(?: text)?|flavou?r text|narration)"
)
_LABEL = re.compile(
    rf"(?im)^[>•#*_ ]{{0,9}}(?:[\[(]{_NAME}:?[\])]:?|{_NAME}[*_]{{0,3}}(?: ?[:.–—]| - | *$))[*_]{{0,3}}"
    rf"|(?<=[.!?,] ){_NAME}:"
    rf"|(?:^[>•#*_ ]{{0,9}}|(?<=[.!?] ))(?-i:(?![a-z])){_PLAIN_NAME}[*_]{{0,3}}(?::| *$)[*_]{{0,3}}"
    rf"|^[>•*_ ]{{0,9}}(?:{_PLAIN_NAME}|read|say|describe|players|tell them)[*_]{{0,3}}:[*_]{{0,3}}(?= *[\"“])"
)
_SPOILER = re.compile(r"(?s)\|\|.*?(?:\|\||\Z)")
_PRIVATE = re.compile(rf"{_SPOILER.pattern}|(?m:^{ASIDE}[^\n]*)")
_GAP = "\0"  # stands for a character of what is private, so that places in the text still hold
_GAPS = re.compile(f"{_GAP}+")
_QUOTED = re.compile(r"(?m)^ {0,3}>")
_MARKS = re.compile(r"(?m)^[> ]+")
_QUOTATION = re.compile(r"(?:[> ]*\n){0,9}((?: {0,3}>.*(?:\n+|$))+)")
_PARAGRAPH = re.compile(r"\s*(.*)")
_IN_QUOTES = re.compile(r'\s*["“]([^"“”\n]*|[^"“”]*[.!?…](?=["”] *(?:\n|$)))["”](?!,| +[a-z])')
_FIGURES = r"\b(?-i:AC|HD|THAC0|Armou?r Class|Hit Dice|Hit Points)\W{0,4}[0-9½]"
_ASIDE = (
    r"(?:(?:(?:for|to) the )?(?:GM|DM|referee|designer)(?:['’]?s)?(?: only| notes?| tips?| info)?"
    r"|notes?(?: (?:for|to) the \w+)?|secrets?|spoilers?|traps?|treasure|tactics|tips?|developments?)"
    r"[*_]{0,3}(?::| ?[–—]| - |\.?$)"
)
_HUSH = r"(?:but )?(?:do not|don['’]t|never) (?:tell|reveal|mention|let) (?:them|this|that|the (?:players|party|PCs))\b"
_TABLE = r"(?:players?|PCs?|party|characters|adventurers|heroes)"
_UNAWARE = (
    rf"(?:(?:what )?(?:the )?{_TABLE} (?:(?:do|does|will|can|must|should)(?: ?not|n['’]t)|won['’]t|can['’]t|never)"
    rf" (?:yet )?(?:know|reali[sz]e|suspect|notice|see|learn)|(?:unknown|unbeknownst) to the {_TABLE})\b"
)
_OF_THE_TABLE = re.compile(rf"(?i)\b(?:{_TABLE}|[GD]Ms?|referees?|(?:game|dungeon) ?masters?)\b")
_BRACKETED = re.compile(r"[(\[{](?:[^()\[\]{}]|[(\[][^()\[\]]*[)\]])*(?:[)\]}]|\Z)")
_NOTES = re.compile(rf"(?i)(?:[>•*_ ]{{0,9}}{_ASIDE}[*_ ]*[^\s*_][^\n]*(?<![:,])\n(?:[> ]*\n)*)+")
_FOR_THE_GM = re.compile(
    rf"(?im)(?:^|(?<=[.!?] )|(?<=[.!?][\"”] )|(?=[(\[]))[>•*_(\[ ]{{0,9}}(?:{_ASIDE}|{_HUSH})"
    rf"|(?:^|(?<=[.!?] ))[>•*_ ]{{0,9}}{_UNAWARE}|^.*?{_FIGURES}"
)


class _Passage(NamedTuple):
    words: str
    rest: str
    after_note: bool = False  # quoted below a note to the GM, so it may be more of that note


def is_label(text: str) -> bool:
    return bool(_LABEL.match(text))


def mark_quotation(lines: list[Line], *, callout: bool = False) -> None:
    """Authors also set off stat blocks, sidebars and callouts in this way."""
    first = lines[0].plain
    boxed = callout or first.startswith(BULLET) or any(line.rank for line in lines)
    aloud = is_label(first) or not (boxed or any(re.search(_FIGURES, line.plain) for line in lines))
    for line in lines:
        line.aloud, line.aside = aloud, callout and not aloud


def mark_of(line: Line) -> str:
    return QUOTE if line.aloud else ASIDE * line.aside


def with_marks(lines: Iterable[Line]) -> str:
    return "\n".join(
        mark_of(line) + (line.text.removeprefix(BULLET) if line.aside else line.text) for line in lines
    )


def _masked(text: str) -> str:
    return _PRIVATE.sub(lambda found: _GAP * len(found[0]), text)


def _closed_up(masked: str) -> str:
    lines = (
        " ".join(line.replace(_GAP, "").split()) if _GAP in line else line for line in masked.split("\n")
    )
    return "\n".join(
        new for new, old in zip(lines, masked.split("\n"), strict=True) if new or not old
    ).strip()


def without_spoilers(text: str) -> str:
    return _closed_up(_SPOILER.sub(_GAP, text))


def split_private(text: str) -> tuple[str, str]:
    """The text without its spoilers and the GM's callouts, and those."""
    return _closed_up(_masked(text)), "\n".join(_PRIVATE.findall(text))


def split_read_aloud(text: str) -> tuple[str, str] | None:
    """The first marked passage and the rest, or None if nothing is marked.

    A later passage is for what happens later, so it stays with the rest.
    """
    found = _first_passage(text)
    return (found.words, found.rest) if found else None


def is_sure(text: str) -> bool:
    """A passage is marked, and nothing in it may have been meant for the GM."""
    found = _first_passage(text)
    if not found or not found.words or found.after_note:
        return False
    return not (re.search(r"[()\[\]{}]", found.words) or _OF_THE_TABLE.search(found.words))


def _first_passage(text: str) -> _Passage | None:
    whole, text = text, _masked(text)
    at, label = 0, _LABEL.search(text)
    while (quoted := _QUOTED.search(text, at)) or label:
        if label and (not quoted or label.start() <= quoted.start()):
            return _split(whole, text, label.start(), *_labelled(text, label))
        assert quoted
        block = _QUOTATION.match(text, quoted.start())
        assert block
        if label and label.start() < block.end():
            return _split(whole, text, label.start(), *_labelled(text, label))
        if (found := _split(whole, text, block.start(), block.span(), block.end())).words:
            return found
        if notes := _NOTES.match(text, block.start(), block.end()):
            found = _split(whole, text, notes.end(), (notes.end(), block.end()), block.end())
            if found.words:
                return found._replace(after_note=True)
        at = block.end()
    return None


def _labelled(text: str, label: re.Match[str]) -> tuple[tuple[int, int], int]:
    """Where the words are, and where the rest begins."""
    line = text.rfind("\n", 0, label.start()) + 1
    if block := _QUOTATION.match(text, line) or _QUOTATION.match(text, label.end()):
        return (label.end(), block.end()), block.end()
    found = _IN_QUOTES.match(text, label.end()) or _PARAGRAPH.match(text, label.end())
    assert found
    return found.span(1), found.end()


def _masked_if_of_the_table(aside: re.Match[str]) -> str:
    return _GAP * len(aside[0]) if _OF_THE_TABLE.search(aside[0]) else aside[0]


def _split(text: str, masked: str, start: int, words: tuple[int, int], end: int) -> _Passage:
    first, last = words
    aside = _FOR_THE_GM.search(masked[first:last].replace(_GAP, "\n"))
    stop = first + aside.start() if aside else last
    told = _BRACKETED.sub(_masked_if_of_the_table, masked[first:stop])
    private = "\n".join(text[first + gap.start() : first + gap.end()] for gap in _GAPS.finditer(told))
    rest = (part.strip() for part in (text[:start], private, text[stop:last], text[end:]))
    told = re.sub(f" {_GAP}+(?=[.,;!?])", _GAP, told)
    return _Passage(_closed_up(_MARKS.sub("", told)), "\n".join(filter(None, rest)))
