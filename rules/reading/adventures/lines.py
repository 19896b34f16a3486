"""What every kind of document is turned into: lines of text, with their emphasis and their rank as headings."""

import re
from dataclasses import dataclass

from rules.text.words import normalised

# Round bold words. Both are taken out of whatever is read, so they cannot be typed.
BOLD, END_BOLD = "\ue000", "\ue001"
BULLET = "• "
# Headings that no style marks rank below all that one does.
SHOUTED, SET_APART, TITLED = 7, 8, 9

_SPELT = {
    "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st",
    "\u2010": "-", "\u2011": "-", "−": "-",
    "\uf0b7": "•", "\uf0a7": "•", "◦": "•", "▪": "•", "●": "•", "‣": "•", "▶": "•", "►": "•", "▸": "•",
    **dict.fromkeys("□❑❏❒▢◻◽⬜\uf06f\uf071\uf072\uf0a8", "☐"),
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
}  # fmt: skip
_ODD = re.compile(f"[{''.join(_SPELT)}]")
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff"
    "\ud800-\udfff\ue000-\uf8ff]"
)
_JOINED_BOLD = re.compile(f"{END_BOLD}( ?){BOLD}|{BOLD}( ?){END_BOLD}")
_SENTENCE_END = re.compile(rf"[.!?:☐…][\"”’')\]{END_BOLD}]*$")
SENTENCE_BREAK = re.compile(
    rf"(?:(?<!\bvs)(?<!\bMr)(?<!\bSt)(?<!\bNo)[.!?])[\"”’)\]{END_BOLD}]{{0,3}} +(?=[A-Z0-9\"“(\[{BOLD}])|\n"
)


@dataclass(slots=True)
class Line:
    text: str  # a table's cells are parted by tabs
    rank: int = 0  # as a heading, from 1 for the highest
    starts: bool = True  # it certainly begins a paragraph
    short: bool | None = None  # it stops before the margin; None where no margin is known
    aloud: bool = False  # it is in a blockquote that is meant for the players
    aside: bool = False  # it is in a callout that is meant for the GM

    @property
    def plain(self) -> str:
        return plain(self.text)


def cleaned(text: str) -> str:
    if not text.isascii():
        text = normalised("NFC", _ODD.sub(lambda odd: _SPELT[odd[0]], text))
    return _UNSEEN.sub("", text)


def plain(text: str) -> str:
    return text.replace(BOLD, "").replace(END_BOLD, "")


def bold(text: str) -> str:
    words = text.strip()
    return text.replace(words, f"{BOLD}{words}{END_BOLD}", 1) if words else text


def marked(text: str, heavy: bool) -> str:
    """For the formats that say outright what is bold."""
    return bold(cleaned(text)) if heavy else cleaned(text)


def tidy(text: str) -> str:
    """Single spaces, and one pair of marks for a run of bold words."""
    cells = (" ".join(cell.split()) for cell in text.split("\t"))
    text = "\t".join(filter(None, cells))
    return _JOINED_BOLD.sub(lambda gap: gap[1] or gap[2] or "", text) if BOLD in text else text


def all_bold(text: str) -> bool:
    return text.startswith(BOLD) and text.rstrip(":.").endswith(END_BOLD) and text.count(BOLD) == 1


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))
