"""Wrapped lines become paragraphs, and the headings that no style marks are found."""

import re
from itertools import pairwise

from rules.reading.adventures.lines import (
    BOLD,
    BULLET,
    SET_APART,
    SHOUTED,
    TITLED,
    Line,
    all_bold,
    ends_sentence,
    tidy,
)
from rules.reading.adventures.stat_blocks import LABEL, OPENS_WITH_FIGURES, SCORES, has_figures

_NUMBERED = re.compile(
    r"(?:(?i:room|area|hex|location) #?)?#?(?P<letters>[A-Z]{0,2}-?)(?P<number>[0-9]{1,4})(?:[.-]?[a-z]|\.[0-9]+)?"
    r"(?:(?: ?[-–] ?| to |, | & | and )[A-Z]?(?P<last>[0-9]{1,4})[a-z]?){0,5}(?P<mark>[.:)]| [-–—]|)(?:[ \t]|$)"
)
_LETTERED = re.compile(r"[A-Za-z][.)] [A-Z]")
_RUN_IN = re.compile(r"[A-Z][A-Z'’ /,&-]{3,60}[:.](?: |$)|[A-Z][a-z]+(?: [A-Za-z]+){0,3}: ")
_GOES_ON = re.compile(
    r"(?:[,(#/+&–-]|\b(?:rooms?|areas?|levels?|pages?|see|to|of|in|at|on|by|and|or|the|an?|with|from|for|are|is|has"
    r"|have|worth|contains?|AC|HD|HP|hp|ML|XP|Dam|Mv|MV|Sv|At|AT|THAC0|Fighter|Cleric|Thief|Room|Area))$"
)
_BOXES = re.compile(r"(?:[0-9]{1,3}[ \t]?){0,4}☐")
_AFTER_BOXES = re.compile(r"☐ (?=[A-Z]|[0-9][0-9d+]* [A-Z])")  # where a paste has lost its line breaks
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with", "from")
)
_NEAR = 8  # lines


def paragraphs(lines: list[Line]) -> list[Line]:
    texts = [line.plain for line in lines]
    _guess_margins(lines, texts)
    found: list[list[Line]] = []
    expected: set[int] = set()  # the numbers that would go on with the latest lists
    for at, line in enumerate(lines):
        numbered = _NUMBERED.match(texts[at])
        before = lines[at - 1]
        alike = at and (before.aloud, before.aside) == (line.aloud, line.aside)
        if alike and not _begins(before, texts[at - 1], line, texts[at], numbered, expected):
            found[-1].append(line)
            continue
        found.append([line])
        if numbered:
            expected = {int(numbered["last"] or numbered["number"]) + 1, *sorted(expected)[-2:]}
    joined = [
        Line(
            _AFTER_BOXES.sub("☐\n", tidy(" ".join(line.text for line in parts))),
            parts[0].rank,
            parts[0].starts,
            parts[-1].short,
            parts[0].aloud,
            parts[0].aside,
        )
        for parts in found
    ]
    styled = sum(line.rank > 2 or (bool(line.rank) and line.starts) for line in joined) > 3
    for line, following in pairwise([*joined, Line("")]):
        line.rank = line.rank or _guessed_rank(line, following, styled)
    return joined


def _guess_margins(lines: list[Line], texts: list[str]) -> None:
    """Text is wrapped if many of its lines begin in mid-sentence. If it is not, every line is short."""
    unknown = [at for at, line in enumerate(lines) if line.short is None and not line.rank]
    midway = sum(texts[at][:1].islower() and not lines[at].starts for at in unknown)
    wrapped = midway * 10 > len(unknown)
    for at in unknown:
        near = sorted(map(len, texts[max(0, at - _NEAR) : at + _NEAR]))
        word = len(texts[at + 1].partition(" ")[0]) if at + 1 < len(texts) else 0
        margin = max(30, near[len(near) * 3 // 4])
        lines[at].short = not wrapped or len(texts[at]) + word < margin * 0.85 or len(texts[at]) > 200


def _begins(
    before: Line, said: str, line: Line, text: str, numbered: re.Match[str] | None, expected: set[int]
) -> bool:
    if before.rank or line.rank:
        runs_on = before.rank == line.rank and not line.starts and not before.short
        return not runs_on or bool(numbered or _LETTERED.match(text)) or ends_sentence(said)
    if _BOXES.match(text) or (re.match(r"(?i)hp:? ?[0-9]", text) and has_figures(said + " " + text)):
        return False
    if line.starts or text.startswith(BULLET):
        return True
    ended, goes_on = ends_sentence(said), bool(_GOES_ON.search(said[-12:]))
    if numbered:
        rest = text[numbered.end() :]
        marked = numbered["mark"] and not rest[:1].islower()
        if marked and rest and (line.text.startswith(BOLD) or _RUN_IN.match(rest)) and not goes_on:
            return True
        if "\t" in numbered[0] and not goes_on:
            return True
        number = int(numbered["number"])
        opens_list = number == 1 and is_titled(said) and not LABEL.search(said)
        in_turn = (number in expected or opens_list) and not re.match(r"[gscep]p\b|feet|ft", rest)
        return ended or ((in_turn or bool(before.short)) and not goes_on)
    if text[:1].islower() or (goes_on and not before.short) or said.endswith(","):
        return False
    if OPENS_WITH_FIGURES.match(text) and LABEL.search(said) and not ended:
        return bool(before.short) and len(said) < 25
    if before.short or said.endswith("☐"):
        return True
    led = line.text.startswith(BOLD) or _RUN_IN.match(text) or _LETTERED.match(text) or text.isupper()
    if not ended and line.short and is_titled(text) and " " in text and text.replace(" ", "").isalpha():
        return said[-1:].islower() and not goes_on and not said.rpartition(" ")[2].istitle()
    if not ended:
        return bool(led and re.search(r"(?:XP|ML|hp|HP) [0-9,]+$", said[-12:])) or (
            not goes_on and is_titled(said) and len(said) < 40 and before.starts and not said[0].isdigit()
        )
    return bool(led or (line.short and is_titled(text)) or LABEL.search(text.partition(":")[2][:8]))


def is_titled(text: str) -> bool:
    """Each word that matters has a capital, and it is no sentence."""
    words = re.findall(r"[^\W\d_][\w'’-]*", re.sub(r"\([^()]*\)", "", text[:120]))
    capitals = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return 0 < len(words) < 10 and capitals and words[0][0].isupper() and text[-1] not in '.,;!?"”'


def _guessed_rank(line: Line, following: Line, styled: bool) -> int:
    """Where the author uses styles for headings, capitals alone do not make one."""
    text = line.plain
    if (
        len(text) > 70
        or line.aloud
        or "\t" in text
        or text.startswith((BULLET, "[", "("))
        or SCORES.search(text)
        or LABEL.search(text)
        or not following.text
    ):
        return 0
    if re.match(
        r"(?i)(?:dungeon )?(?:level|floor|part|chapter|appendix) "
        r"(?:[0-9]+|[IVX]+|[A-Z]|one|two|three|four|five)\b(?!.*\.$)",
        text,
    ):
        return SHOUTED
    if text.isupper() and len(re.findall("[A-Z]", text)) > 3 and text[-1] not in ",;":
        return SHOUTED
    if all_bold(line.text):
        return SET_APART
    return TITLED if not styled and is_titled(text) and not text[0].isdigit() and ": " not in text else 0
