"""Which part of a room's text the players may be shown."""

import re

from rules.reading.adventures.read_aloud import split_private, split_read_aloud

_ENOUGH, _MOST = 100, 1_200
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"”’')]*\s+(?=[^a-z])|\n")
_FOR_THE_GM = re.compile(
    r"\b(?:AC|HD|THAC0|HP|XP|GM|DM|PCs?|referee|secret\w*|hid(?:den|es?|ing)|conceal\w*|trap\w*|disguis\w*"
    r"|illus\w*|invisible|actually|really|unless|if|search\w*|saves?|saving|worth|valued?|treasure|poison\w*"
    r"|curse\w*|ambush\w*|surprise\w*|underneath|beneath|behind(?! th(?:is|e) door)"
    r"|exits?|potions?|scrolls?|magic\w*)\b|\d\s?[cesgp]p\b|\d*d\d|#\s?\d|\b(?:rooms?|areas?)\s\d|\+\d"
    r"|(?<![^\n])>",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"^[^.!?]*\b(?:AC|HD):? ?[0-9½]")
_TICK_BOXES = re.compile(r"[ \t]*[☐□❑❏]+")


def is_stat_line(line: str) -> bool:
    return bool(_FIGURES.search(line, 0, 80))


def without_tick_boxes(text: str) -> str:
    return _TICK_BOXES.sub("", text)


def split_description(text: str) -> tuple[str, str]:
    """What its author marked to be read aloud, or else its opening; and the rest."""
    return split_read_aloud(text) or _split_opening(text)


def _split_opening(text: str) -> tuple[str, str]:
    """Its first paragraph, up to any sentence that has figures, treasure or a word of secrets."""
    end, (public, private) = 0, split_private(text)
    whole, text = text, public
    for stop in [*(found.end() for found in _SENTENCE_END.finditer(text, 0, _MOST)), len(text)]:
        if stop > _MOST or _FOR_THE_GM.search(text, end, stop):
            break
        end = stop
        if end >= _ENOUGH and text[end - 1] == "\n":
            break
    told = text[:end].strip()
    rest = (
        whole.lstrip().removeprefix(told)
        if whole.lstrip().startswith(told)
        else f"{private}\n{text[end:].strip()}"
    )
    return told, rest.strip()
