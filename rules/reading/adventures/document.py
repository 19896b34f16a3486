"""A document's lines become an adventure."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, takewhile

from msgspec.structs import replace

from rules import limits
from rules.dice.pool import Pool
from rules.model.adventure import Adventure, Doubt, DoubtKind, Room, Row, Section, Table
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import words_of
from rules.names import unused
from rules.reading.adventures.creatures import Census
from rules.reading.adventures.encounters import counted_name
from rules.reading.adventures.figures import Figures
from rules.reading.adventures.lines import BOLD, END_BOLD, Line, plain
from rules.reading.adventures.links import linked
from rules.reading.adventures.mentions import Passage
from rules.reading.adventures.outline import Part, outline_of
from rules.reading.adventures.paragraphs import paragraphs
from rules.reading.adventures.read_aloud import ASIDE, mark_of
from rules.reading.adventures.stat_blocks import LABEL, SCORES
from rules.reading.adventures.tables import checks_in, table_of
from rules.reading.adventures.treasure import treasure_in
from rules.reading.adventures.words import WANDERING
from rules.reading.vocabulary import NUMBER_WORDS, ORDINALS
from rules.text import adventure_files as say
from rules.text.words import key as folded
from rules.text.words import one_line, shorten

_LEVEL = re.compile(r"(?i)\blevel (\w+)|\b(\w+)(?= (?:dungeon )?level\b)")
_READY_MADE = re.compile(r"(?i)pre-?(?:gen|rolled)")  # characters for the players
_BOXES = re.compile(r" ?☐[☐ ]*")


def read_document(lines: list[Line], bestiary: Bestiary) -> Adventure:
    if not lines:
        return Adventure()
    outline, figures = outline_of(paragraphs(lines)), Figures(bestiary)
    parts = [piece for part in outline.parts for piece in _within_limit(part)]
    rooms = _in_key_order([part for part in parts if part.key])
    limits.within(len(rooms), limits.ADVENTURE_ROOMS, say.ROOMS)
    limits.within(len(outline.tables), limits.ADVENTURE_TABLES, say.TABLES)
    if not rooms:
        return Adventure()
    censuses = {part: census_of(part.title, part.text_without_tables, figures) for part in parts}
    _take_closing_list(rooms, censuses, figures)
    for part in sorted(parts, key=lambda part: bool(part.key)):
        figures.learn(
            replace(each.creatures, hp=()) if part.key or each.counted else each.creatures
            for each in censuses[part].kinds
        )
    names = _section_names(rooms)
    with_blocks = sum(any(not each.inline for each in censuses[part].kinds) for part in rooms)
    expected = with_blocks >= 5 and with_blocks * 6 > len(rooms)
    made = [
        room_of(part.key.key, censuses[part], part.text, expected, part.section.title if part.section else "")
        for part in rooms
        if part.key
    ]
    tables = []
    for printed, part in outline.tables:
        printed.section = _scope(part, names)
        table = table_of(printed, figures)
        tables.append(replace(table, wandering=False) if part.key and not printed.wandering else table)
    if (
        sum(table.wandering for table in tables) == 1
        and outline.tables[-1][1].at > rooms[-1].at
        and tables[-1].wandering
    ):
        tables[-1] = replace(tables[-1], section="")  # it closes the whole adventure
    tables += [table for part in parts if not part.key for table in _wanderers(part, censuses[part], names)]
    texts = _introductions(parts, names)
    return Adventure(
        title=shorten(one_line(outline.title), limits.NAME),
        text=texts.get("", ""),
        sections=tuple(
            Section(name=name, text=texts.get(name, ""), level=_level(name)) for name in names.values()
        ),
        rooms=linked(list(_keyed(made, rooms, names))),
        tables=_named_apart(tables),
        doubts=tuple(_left_out(parts, censuses, made, tables)),
    )


def census_of(title: str, text: str, figures: Figures) -> Census:
    """A title may hold figures too: `Giant Frogs (×6, hp 9)`."""
    told = (
        LABEL.search(title)
        or re.search(
            r"\([x×]? ?[0-9]|^[0-9]|^(?:An?|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten) [a-z]", title
        )
        or not text
        or LABEL.match(plain(text).lstrip("• ("))
    )
    joint = " " if plain(text[:3]).startswith("(") else "\n"
    return Census(
        Passage(f"{BOLD}{title}{END_BOLD}{joint}{text}" if told and title else text), figures, title
    ).read_blocks()


def room_of(key: str, census: Census, text: str, blocks_expected: bool = False, section: str = "") -> Room:
    creatures = census.finish(blocks_expected, section=section)
    limits.within(len(creatures), limits.ROOM_KINDS, say.KINDS)
    treasure = treasure_in(census.prose())
    title = shorten(one_line(census.title), limits.NAME)
    return Room(
        key=shorten(one_line(_unshouted(key) if key == census.title else key), limits.NAME),
        title=_unshouted(title),
        text=shown(text),
        creatures=creatures,
        treasure=treasure
        if creatures
        else replace(treasure, coins=tuple(replace(each, each=False) for each in treasure.coins)),
        doubts=tuple(dict.fromkeys(census.doubts)),
    )


def shown(text: str) -> str:
    """Rows of boxes to tick are of no use on a screen."""
    return _BOXES.sub(", ", plain(text)).replace(", \n", "\n").removesuffix(", ").replace("\t", " · ").strip()


def _unshouted(text: str) -> str:
    head = text if text.isupper() else text.partition(" (")[0]
    if not head.isupper():
        return text
    small = re.sub(
        r"(?<=\w )(?:Of|The|And|To|In|On|For|With|By|At|Or)\b|(?<=['’])S\b",
        lambda word: word[0].lower(),
        head.title(),
    )
    return re.sub(r"\b(?:I[iv]+|Vi+)\b", lambda numeral: numeral[0].upper(), small) + text[len(head) :]


def _within_limit(part: Part) -> Iterator[Part]:
    """A text that is too long for one room goes on in the next."""
    if len(part.text) <= limits.TEXT:
        yield part
        return
    most = limits.TEXT - 1 - len(ASIDE)  # the longer of the marks
    lines = [
        (Line(line.text[start : start + most], aloud=line.aloud, aside=line.aside), at in part.rows)
        for at, line in enumerate(part.lines)
        for start in range(0, len(line.text), most)
    ]
    part.lines, part.rows, size = [], set(), 0
    for line, in_table in lines:
        if size + len(line.text) > most:
            part.cut = True
            yield part
            part, size = (
                Part(part.at, part.title, part.rank, part.key, above=part.above, section=part.section),
                0,
            )
        part.rows |= {len(part.lines)} if in_table else set()
        part.lines.append(line)
        size += len(line.text) + 1 + len(mark_of(line))
    yield part


def _in_key_order(rooms: list[Part]) -> list[Part]:
    """Where a section's keys are of one series and none is repeated, since a page may scatter them."""
    ordered: list[Part] = []
    for _, together in groupby(rooms, lambda part: part.section):
        parts = list(together)
        places = {part: (part.key.series, part.key.number, part.key.part) for part in parts if part.key}
        sortable = (
            len(set(places.values())) == len(parts) and len({place[0] for place in places.values()}) == 1
        )
        ordered += sorted(parts, key=places.__getitem__) if sortable else parts
    return ordered


def _take_closing_list(rooms: list[Part], censuses: dict[Part, Census], figures: Figures) -> None:
    """Blocks with no number that end the last room are the whole adventure's, if other rooms name them."""
    last = censuses[rooms[-1]]
    listed = list(takewhile(lambda each: not (each.counted or each.inline), reversed(last.kinds)))
    if len(listed) < 2 or len(last.passage.text) - listed[0].end > 80 or "☐" in last.passage.text:
        return
    others = (plain(part.text)[:2000] for part in rooms[:-1] if not censuses[part].kinds)
    elsewhere = {word for text in others for word in words_of(text)}
    if sum(not elsewhere.isdisjoint(words_of(each.creatures.name)[-1:]) for each in listed) * 2 >= len(
        listed
    ):
        figures.learn(each.creatures for each in listed)
        del last.kinds[-len(listed) :]


def _section_names(rooms: list[Part]) -> dict[Part, str]:
    taken, numbers = set[str](), dict[str, int]()
    sections = dict.fromkeys(part.section for part in rooms if part.section)
    return {
        part: unused(shorten(one_line(_unshouted(part.title)), 90) or say.part(1), taken, numbers)
        for part in sections
    }


def _level(name: str) -> int | None:
    for found in _LEVEL.finditer(name):
        word = (found[1] or found[2]).lower()
        if number := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)?", word):
            return int(number[1])
        if word in NUMBER_WORDS or word in ORDINALS:
            return NUMBER_WORDS.get(word) or (ORDINALS.index(word) if word in ORDINALS else 0)
    return None


def _scope(part: Part, names: dict[Part, str]) -> str:
    """The section that it stands in, or whose level its heading names; else the whole adventure."""
    if part.key:
        return names.get(part.section, "") if part.section else ""
    own = next((names[each] for each in (part, *reversed(part.above)) if each in names), "")
    level = _level(part.title)
    return (
        next((name for name in names.values() if level is not None and _level(name) == level), own)
        if part not in names
        else own
    )


def _wanderers(part: Part, census: Census, names: dict[Part, str]) -> Iterator[Table]:
    """A lair's introduction may hold one line of wanderers, in place of a table."""
    text = census.passage.text
    kinds = [
        each
        for each in census.kinds
        if WANDERING.search(text, max(0, each.start - 150), each.end) and (each.counted or part in names)
    ]
    if kinds and not part.rows:
        rows = tuple(
            Row(
                low=n,
                high=n,
                text=shown(text[each.start : each.end]),
                creatures=(replace(each.creatures, name=re.sub("(?i)^wandering ", "", each.creatures.name)),),
            )
            for n, each in enumerate(kinds, 1)
        )
        chance, turns = checks_in(text)
        dice = Pool.of(1, len(rows)) if len(rows) > 1 else Pool(bonus=1)
        census.kinds = [each for each in census.kinds if each not in kinds]
        yield Table(
            name=say.WANDERING_TABLE,
            dice=dice,
            rows=rows,
            section=_scope(part, names),
            wandering=True,
            chance=chance,
            turns=turns,
        )


def _introductions(parts: list[Part], names: dict[Part, str]) -> dict[str, str]:
    """All that is in no room is kept: with its section, or else with the adventure."""
    texts: dict[str, list[str]] = {}
    for part in parts:
        if not part.key:
            texts.setdefault(_scope(part, names), []).extend(
                [part.title * (part not in names), shown(part.text)]
            )
    return {name: "\n".join(filter(None, said)) for name, said in texts.items()}


def _keyed(rooms: list[Room], parts: list[Part], names: dict[Part, str]) -> Iterator[Room]:
    """With ids and sections, and keys that no two of a section share."""
    taken: Counter[tuple[str, str]] = Counter()
    numbers = {
        (part.key.series, n)
        for part in parts
        if part.key
        for n in range(part.key.number, min(part.key.last, part.key.number + 50) + 1)
    }
    for at, (room, part) in enumerate(zip(rooms, parts, strict=True)):
        section, key, doubts = (
            names.get(part.section, "") if part.section else "",
            room.key,
            list(room.doubts),
        )
        taken[section, folded(key)] += 1
        if (times := taken[section, folded(key)]) > 1:
            key = f"{shorten(key, 90)} ({times})"
            doubts += [Doubt(DoubtKind.KEY_REPEATED, (room.key, key))] * (not parts[at - 1].cut)
        if part.cut:
            doubts.append(Doubt(DoubtKind.ROOM_TOO_LONG, (f"{limits.TEXT:,}",)))
        this, following = part.key, parts[at + 1].key if at + 1 < len(parts) else None
        if (
            this
            and following
            and this.series == following.series != "letters"
            and 1 < following.number - this.last < 6
        ):
            same = parts[at + 1].section is part.section
            missing = [
                f"{this.series}{n}"
                for n in range(this.last + 1, following.number)
                if same or (this.series, n) not in numbers
            ]
            doubts += [Doubt(DoubtKind.KEYS_MISSING, (", ".join(missing),))] * bool(missing)
        yield replace(room, id=at + 1, key=key, section=section, doubts=tuple(doubts))


def _named_apart(tables: list[Table]) -> tuple[Table, ...]:
    times, taken, numbers = Counter(table.name for table in tables), set[str](), dict[str, int]()
    names = (
        f"{table.name}: {table.section}" if times[table.name] > 1 and table.section else table.name
        for table in tables
    )
    return tuple(
        replace(table, name=unused(shorten(one_line(name), 90) or say.UNNAMED_TABLE, taken, numbers))
        for table, name in zip(tables, names, strict=True)
    )


def _left_out(
    parts: list[Part], censuses: dict[Part, Census], rooms: list[Room], tables: list[Table]
) -> Iterator[Doubt]:
    """Stat blocks outside the rooms, that no room or table has a use for."""
    holders: list[Room | Row] = [*rooms, *(row for table in tables for row in table.rows)]
    used = {word for holder in holders for each in holder.creatures for word in words_of(each.name)}
    for part in parts:
        for each in () if part.key else censuses[part].kinds:
            if SCORES.search(each.creatures.name.upper()) or any(
                _READY_MADE.search(above.title) for above in (part, *part.above)
            ):
                continue
            if each.counted or used.isdisjoint(words_of(each.creatures.name)[-1:]):
                yield Doubt(DoubtKind.IN_NO_ROOM, (counted_name(each.creatures), shorten(part.title, 100)))
