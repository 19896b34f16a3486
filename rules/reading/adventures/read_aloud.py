"""The words that an author marked for the players: a blockquote, or what follows a label such as `Read aloud:`."""

import re
from collections.abc import Iterable

from rules.reading.adventures.lines import BULLET, Line

QUOTE = "> "  # begins such a paragraph in a room's text

_NAME = (
    r"(?:read[- ]?(?:aloud|out(?: loud)?)(?: text)?|box(?:ed)?[- ]text|players?['’]? (?:text|description)"
    r"|read (?:this|the following)(?: aloud)?)(?: to (?:the )?players)?"
)
_LABEL = re.compile(
    rf"(?im)^[>•#*_ ]{{0,9}}(?:[\[(]{_NAME}:?[\])]:?|{_NAME}[*_]{{0,3}}(?: ?[:.–—]| - | *$))[*_]{{0,3}}"
    rf"|(?<=[.!?,] ){_NAME}:"
)
_QUOTED = re.compile(r"(?m)^ {0,3}>")
_MARKS = re.compile(r"(?m)^[> ]+")
_QUOTATION = re.compile(r"(?:[> ]*\n){0,9}((?: {0,3}>.*(?:\n+|$))+)")
_PARAGRAPH = re.compile(r"\s*(.*)")
_IN_QUOTES = re.compile(r'\s*["“]([^"“”\n]*|[^"“”]*[.!?…](?=["”] *(?:\n|$)))["”](?!,| +[a-z])')
_FIGURES = r"\b(?-i:AC|HD|THAC0|Armou?r Class|Hit Dice|Hit Points)\W{0,4}[0-9½]"
_ASIDE = (
    r"(?:(?:(?:for|to) the )?(?:GM|DM|referee|designer)(?:['’]?s)?(?: only| notes?| tips?| info)?"
    r"|notes?(?: (?:for|to) the \w+)?|secrets?|traps?|treasure|tactics|tips?|developments?)"
    r"[*_]{0,3}(?::| ?[–—]| - |\.?$)"
)
_FOR_THE_GM = re.compile(rf"(?im)(?:^|(?<=[.!?] )|(?<=[.!?][\"”] ))[>•*_(\[ ]{{0,9}}{_ASIDE}|^.*?{_FIGURES}")


def is_label(text: str) -> bool:
    return bool(_LABEL.match(text))


def mark_quotation(lines: list[Line]) -> None:
    """Authors also set off stat blocks, sidebars and callouts in this way."""
    first = lines[0].plain
    boxed = first.startswith(BULLET) or any(line.rank for line in lines)
    if is_label(first) or not (boxed or any(re.search(_FIGURES, line.plain) for line in lines)):
        for line in lines:
            line.aloud = True


def with_marks(lines: Iterable[Line]) -> str:
    return "\n".join(QUOTE * line.aloud + line.text for line in lines)


def split_read_aloud(text: str) -> tuple[str, str] | None:
    """The first marked passage and the rest, or None if nothing is marked.

    A later passage is for what happens later, so it stays with the rest.
    """
    at, label = 0, _LABEL.search(text)
    while (quoted := _QUOTED.search(text, at)) or label:
        if label and (not quoted or label.start() <= quoted.start()):
            return _split(text, label.start(), *_labelled(text, label))
        assert quoted
        block = _QUOTATION.match(text, quoted.start())
        assert block
        if label and label.start() < block.end():
            return _split(text, label.start(), *_labelled(text, label))
        if (found := _split(text, block.start(), block.span(), block.end()))[0]:
            return found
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


def _split(text: str, start: int, words: tuple[int, int], end: int) -> tuple[str, str]:
    told = text[slice(*words)]
    aside = _FOR_THE_GM.search(told)
    told, kept = (told[: aside.start()], told[aside.start() :]) if aside else (told, "")
    rest = (part.strip() for part in (text[:start], kept, text[end:]))
    return _MARKS.sub("", told).strip(), "\n".join(filter(None, rest))
