"""A document's paragraphs are shared out among sections, rooms, tables and the matter round them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

from rules.reading.adventures.keys import Key, room_keys, title_and_rest
from rules.reading.adventures.lines import BULLET, SET_APART, SHOUTED, TITLED, Line
from rules.reading.adventures.read_aloud import with_marks
from rules.reading.adventures.stat_blocks import LABEL, OPENS_WITH_FIGURES
from rules.reading.adventures.table_search import find_tables
from rules.reading.adventures.tables import Printed
from rules.reading.adventures.words import (
    FIGURES_LIST,
    KEY_TO_ROOMS,
    NO_ROOM,
    PLACE,
    ROLLED,
    WANDERING,
    WITHIN_ROOM,
)
from rules.text import adventure_files as say

_LEVEL = re.compile(r"(?i)\b(?:level|floor|map|part|chapter)\b")

_ZONE = re.compile(r"(?:Lair|Zone|Wing|Section|Region) [A-Z0-9]+\b")
_ONE_LEVEL = re.compile(r"(?i)(?:dungeon )?(?:level|floor|map|part|chapter)\b|[A-Z][.)] ")


@dataclass(eq=False)
class Part:
    """A room, or what stands under a heading outside the rooms."""

    at: int
    title: str = ""
    rank: int = 0
    key: Key | None = None
    lines: list[Line] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)  # which of its lines are a table's
    above: tuple["Part", ...] = ()  # the headings that it stands under
    section: "Part | None" = None
    cut: bool = False  # its text goes on in the next part

    @property
    def text(self) -> str:
        return with_marks(self.lines)

    @property
    def text_without_tables(self) -> str:
        return "\n".join(line.text for at, line in enumerate(self.lines) if at not in self.rows)


@dataclass
class Outline:
    title: str
    parts: list[Part]
    tables: list[tuple[Printed, Part]]


def outline_of(lines: list[Line]) -> Outline:
    tables = list(find_tables(lines))
    in_tables = {at for table in tables for at in range(table.start, table.end)}
    keys, lettered = room_keys(lines, in_tables)
    for key in lettered:
        lines[key.at].rank = min(lines[key.at].rank or SHOUTED, SHOUTED)
    _lower_subheadings(lines, keys)
    keys = sorted([*keys, *_unnumbered(lines, in_tables, keys)], key=lambda key: key.at)
    parts = _parts(lines, keys, tables, in_tables)
    title = _title(lines, keys)
    _place_in_sections(parts, title)
    starts = {table.start: table for table in tables}
    placed = [
        (starts[at], part)
        for part, following in zip(parts, [*(part.at for part in parts[1:]), len(lines)], strict=True)
        for at in range(part.at, following)
        if at in starts
    ]
    return Outline(title, parts, placed)


def _lower_subheadings(lines: list[Line], keys: list[Key]) -> None:
    """A converted file may rank a room's own headings, such as `5 Stirges`, with the room's."""
    headed = [key for key in keys if 0 < key.rank < SHOUTED - 1]
    inner: list[list[int]] = []
    for key, following in zip(headed, [*headed[1:], None], strict=False):
        goes_on = following and following.series == key.series and following.number == key.last + 1
        if following and not goes_on:
            continue
        inner.append([])
        for at in range(key.at + 1, following.at - 1 if following else len(lines)):
            line = lines[at]
            if line.rank == key.rank and (following or not _is_generic(line.plain)):
                inner[-1] += [at] * (not _LEVEL.search(line.plain) and not WANDERING.search(line.plain))
            elif 0 < line.rank <= key.rank:
                break
    if sum(map(bool, inner)) >= max(4, len(inner) / 2):
        for at in chain.from_iterable(inner):
            lines[at].rank += 1


def _title(lines: list[Line], keys: list[Key]) -> str:
    """The highest heading if it is the only one so high, or else the first line if it is like a title."""
    rooms = {key.at for key in keys}
    styled = {at: line for at, line in enumerate(lines) if 0 < line.rank < SHOUTED and at not in rooms}
    top = min((line.rank for line in styled.values()), default=0)
    highest = {line.plain: at for at, line in reversed(styled.items()) if line.rank == top}
    first_key = next((key.at for key in keys if key.series != "titles"), len(lines))
    first = lines[0]
    if len(highest) == 1 and min(highest.values()) < first_key:
        title = next(iter(highest))
    elif 0 in rooms or (first.rank == top > 0 and first_key < [*list(styled)[1:], 0][0]):
        title = ""
    else:
        like_one = len(first.text) < 60 and first.plain[:1].isupper() and first.plain[-1] not in ".:"
        title = first.plain if first.rank or like_one else ""
    return "" if _is_generic(title) or _ONE_LEVEL.match(title) else title


def _is_generic(heading: str) -> bool:
    return any(
        pattern.match(heading) for pattern in (NO_ROOM, KEY_TO_ROOMS, FIGURES_LIST, WITHIN_ROOM)
    ) or bool(WANDERING.search(heading) or (ROLLED.search(heading) and not PLACE.search(heading)))


def _names_a_block(lines: list[Line], at: int) -> bool:
    return (
        any(
            OPENS_WITH_FIGURES.match(line.plain.removeprefix(BULLET))
            and (LABEL.search(line.plain) or line.plain[0].isdigit())
            for line in lines[at + 1 : at + 3]
            if not line.rank
        )
        and len(lines[at + 1].text) < 400
    )


def _unnumbered(lines: list[Line], in_tables: set[int], keys: list[Key]) -> list[Key]:
    """Rooms that go by their titles: all of one look, or beside numbered ones of the same look."""
    taken = {key.at for key in keys}
    looks: dict[str, list[Key]] = {}
    closing = 0  # the rank of a heading such as `Appendix` that is still in force
    for at, line in enumerate(lines):
        closing = 0 if line.rank and line.rank <= closing else closing
        if line.rank and (FIGURES_LIST.match(line.plain) or re.match("(?i)appendi", line.plain)) and at > 2:
            closing = closing or (line.rank if not WITHIN_ROOM.match(line.plain) or line.rank < 3 else 0)
        if at in taken or at in in_tables or closing:
            continue
        title, rest, look = title_and_rest(line.text.removeprefix(BULLET), bool(line.rank))
        if look in ("heading", "bold", "shouted") or (
            look == "titled" and line.plain.removeprefix(BULLET).startswith(title + ":")
        ):
            look = f"heading {line.rank}" if line.rank else look + BULLET * line.text.startswith(BULLET)
            named_block = (
                _names_a_block(lines, at)
                if line.rank
                else OPENS_WITH_FIGURES.match(Line(rest).plain.lstrip("("))
            )
            if title and not _is_generic(title) and not named_block and not OPENS_WITH_FIGURES.match(title):
                looks.setdefault(look, []).append(
                    Key(at, title, "titles", 0, 0, "", "", look, title, rest, line.rank)
                )
    if keys:
        return _among_numbered(lines, keys, looks)
    scored = [(_worth(lines, found), found) for found in map(_without_repeats, looks.values()) if found]
    worth, best = max(scored, key=lambda each: each[0], default=(0, []))
    return [key for key in best if _own_text(lines, key)] if worth >= 2 else []


def _without_repeats(keys: list[Key]) -> list[Key]:
    """A label that comes in room after room, such as `Smell:`, is no room."""
    times = Counter(key.title for key in keys)
    return [key for key in keys if times[key.title] < 4]


def _own_text(lines: list[Line], key: Key) -> str:
    said = [key.rest]
    for line in lines[key.at + 1 : key.at + 12] if key.rank else ():
        if 0 < line.rank <= key.rank or (0 < line.rank < SHOUTED and not WITHIN_ROOM.match(line.plain)):
            break
        said.append(line.plain)
    return " ".join(said).strip()


def _worth(lines: list[Line], keys: list[Key]) -> float:
    """How many of them read like rooms, if enough do."""
    texts = [f"{key.title} {text}" for key in keys if (text := _own_text(lines, key))]
    roomy = sum(bool(PLACE.search(text) or LABEL.search(text)) for text in texts)
    named = sum(bool(PLACE.search(key.title)) for key in keys)
    if not keys[0].rank and named * 4 < len(keys) and not any(map(LABEL.search, texts)):
        return 0  # labels, as in a book of rules
    return (roomy + named / 2) * (1.5 if keys[0].rank else 1) if roomy > 1 and roomy * 2 >= len(texts) else 0


def _among_numbered(lines: list[Line], keys: list[Key], looks: dict[str, list[Key]]) -> list[Key]:
    found: list[Key] = []
    usual = Counter(key.look for key in keys).most_common(1)[0][0]
    numbered = {key.at: key for key in keys}
    for key in looks.get(usual, []):
        following = next(
            (
                at
                for at in range(key.at + 1, len(lines))
                if at in numbered or 0 < lines[at].rank <= (key.rank or TITLED)
            ),
            len(lines),
        )
        if key.rank:
            between = (
                keys[0].at < key.at < keys[-1].at and following in numbered and numbered[following].number > 1
            )
            found += [key] * bool(between and _own_text(lines, key) and not _LEVEL.search(key.title))
            continue
        # An unnumbered entrance, between a lair's heading and its first key.
        before = next(
            (at for at in range(key.at - 1, max(-1, key.at - 12), -1) if at in numbered or lines[at].rank),
            None,
        )
        opens = (
            before is not None
            and before not in numbered
            and lines[before].rank <= SHOUTED
            and following in numbered
        )
        fights = any(LABEL.search(line.plain) for line in lines[key.at : min(following, key.at + 8)])
        found += [key] * bool(
            opens and fights and PLACE.search(key.title) and (not found or found[-1].at < (before or 0))
        )
    return found


def _parts(lines: list[Line], keys: list[Key], tables: list[Printed], in_tables: set[int]) -> list[Part]:
    by_place = {key.at: key for key in keys}
    following = dict(zip(by_place, keys[1:], strict=False))
    wandering = {
        table.start - len(table.lead) * (table.end > table.start + 1) for table in tables if table.wandering
    }
    parts = [Part(0)]
    for at, line in enumerate(lines):
        room = parts[-1].key
        if key := by_place.get(at):
            parts.append(Part(at, key.title, key.rank, key, [Line(key.rest)] * bool(key.rest)))
        elif (
            at not in in_tables
            and line.rank
            and (not room or _ends_room(room, following.get(room.at), lines, at))
        ):
            parts.append(Part(at, line.plain.strip(" :"), line.rank))
        elif room and not line.rank and _is_closing_matter(line, at in wandering, room.at not in following):
            parts.append(Part(at, lines=[line], rows={0} if at in in_tables else set()))
        else:
            parts[-1].rows |= {len(parts[-1].lines)} if at in in_tables else set()
            line.aloud &= not (room and lines[room.at].aloud)  # a room that is quoted whole marks nothing
            line.aside &= not (room and lines[room.at].aside)
            parts[-1].lines.append(line)
    return parts


def _is_closing_matter(line: Line, leads_table: bool, last: bool) -> bool:
    label = line.plain.partition(":")[0]
    listed = last and FIGURES_LIST.match(label) and not WITHIN_ROOM.match(label.replace("Stats", "-"))
    return bool(listed or (leads_table and WANDERING.match(label)))


def _ends_room(room: Key, following: Key | None, lines: list[Line], at: int) -> bool:
    rank, text = lines[at].rank, lines[at].plain
    if 0 < room.rank < SHOUTED:
        return rank <= room.rank
    goes_on = bool(following and following.series == room.series and following.number >= room.number)
    if FIGURES_LIST.match(text) and not following:
        return not re.fullmatch(r"(?i)(?:monster|creature|npc):?", text) and not any(
            line.plain == text for line in lines[max(0, room.at - 40) : room.at]
        )
    if WITHIN_ROOM.match(text) or (_names_a_block(lines, at) and (goes_on or rank >= SHOUTED)):
        return False
    if rank < SHOUTED or WANDERING.search(text) or (NO_ROOM.match(text) and not goes_on):
        return True
    if rank == SHOUTED:
        return not text.endswith(":") and (
            not goes_on
            or bool(
                _LEVEL.search(text) or re.match(r"[A-Z][.)] ", text) or (following and following.at == at + 1)
            )
        )
    beside_rooms = (
        (following and following.at == at + 1) or lines[room.at].text.startswith(BULLET) or _ZONE.match(text)
    )
    return not goes_on or bool(rank == SET_APART and beside_rooms)


def _place_in_sections(parts: list[Part], title: str) -> None:
    """A room's section is the lowest heading above it that names a place. Where keys begin again, so does one."""
    above: list[Part] = []
    seen: set[str] = set()
    current: Part | None = None
    since: list[Part] = []  # headings since the last room
    number = 1
    for part in parts:
        if not part.key:
            if part.rank:
                above = [each for each in above if each.rank < part.rank]
            part.above = tuple(above)
            above += [part] * bool(part.rank)
            since += [part] * bool(part.rank)
            continue
        above = [
            each
            for each in above
            if not 0 < part.rank < SHOUTED
            or each.rank < part.rank
            or (each in since[-1:] and each.rank == SHOUTED)
        ]
        part.above = tuple(above)
        again = part.key.key in seen and part.key.number <= 1
        named = [each for each in above if not _is_generic(each.title) and each.title != title]
        firm = [each for each in named if each.rank < TITLED and each in since]
        section = (firm or named)[-1] if named else None
        if since and section is not current and (section in since or not again):
            current, seen = section, set()
        elif again:
            number += 1
            current, seen = Part(part.at, say.part(number)), set()
        part.section, since = current, []
        seen.add(part.key.key)
