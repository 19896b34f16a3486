"""One room, one table, and the fields of the form that edits a room."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules import limits
from rules.dice.pool import Pool
from rules.errors import GroupfightError, ReadError
from rules.model.adventure import ONE, Coins, Creatures, Room, Table, Treasure, Valuable
from rules.monsters.bestiary import Bestiary, Monster
from rules.monsters.names import words_of
from rules.monsters.starter_list import starter
from rules.names import clean_name
from rules.reading.adventures.creatures import Census
from rules.reading.adventures.document import census_of, room_of
from rules.reading.adventures.encounters import counted_name
from rules.reading.adventures.figures import Figures
from rules.reading.adventures.formats.office import office_lines
from rules.reading.adventures.formats.pdf import pdf_lines
from rules.reading.adventures.formats.text import text_lines
from rules.reading.adventures.keys import Key, key_of
from rules.reading.adventures.lines import BULLET, SHOUTED, Line
from rules.reading.adventures.mentions import counted
from rules.reading.adventures.outline import outline_of
from rules.reading.adventures.paragraphs import paragraphs
from rules.reading.adventures.pasted_tables import pasted_table
from rules.reading.adventures.read_aloud import is_label, with_marks
from rules.reading.adventures.stat_blocks import OPENS_WITH_FIGURES
from rules.reading.adventures.treasure import IN_GOLD, LAIR_TYPES, MONEY, amount_of, lair_types, treasure_in
from rules.reading.files.encodings import decode
from rules.reading.files.workbooks import OLD_OFFICE, ZIP, workbook_rows
from rules.reading.writing import describe
from rules.text import adventure_files as say
from rules.text.characters import TREASURE_TYPES
from rules.text.reading_files import bytes_in, several_sheets
from rules.text.words import key as folded

_PEACEFUL = " (peaceful)"
_COUNT = r"(?:(?P<count>[0-9]{1,4}|[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,3})?) (?:[x×] )?)?"
_VALUABLE = re.compile(
    rf"{_COUNT}(?P<name>.+?)(?: \((?P<price>[0-9][0-9,]{{0,12}}(?:\.[0-9]+)?) ?(?P<metal>[csegp]p)(?P<each> each)?\))?"
)


def read_room(key: str, text: str, bestiary: Bestiary | None = None) -> Room:
    """Its id is 0. The text may begin with the key and a title, or be no more than a group: `2d4 wolves`."""
    limits.within(len(text), limits.TEXT, say.ROOM_TEXT)
    key, figures = clean_name(key, "key"), Figures(bestiary or starter())
    if len(keys := _keys_of_rooms(text, figures)) > 1:
        raise ReadError(say.several_rooms(keys))
    lines, title = paragraphs(text_lines(text)), ""
    first = key_of(0, lines[0]) if lines else None
    if first and (
        first.mark or first.strong or (folded(first.key) == folded(key) and first.title and first.rest)
    ):
        for line in lines[1:]:
            line.aloud &= not lines[0].aloud  # a room that is quoted whole marks nothing
            line.aside &= not lines[0].aside
        title, lines = first.title, [*[Line(first.rest)] * bool(first.rest), *lines[1:]]
    elif len(lines) > 1 and 0 < lines[0].rank <= SHOUTED and not is_label(lines[0].plain):
        title, lines = lines[0].plain, lines[1:]
    said = "\n".join(line.text for line in lines)
    census = census_of(title, said, figures)
    if not census.kinds and len(said) < 200:
        _as_typed_group(census)
    room = room_of(key, census, with_marks(lines))
    limits.within(len(room.text), limits.TEXT, say.ROOM_TEXT)
    return room


def _keys_of_rooms(text: str, figures: Figures) -> list[str]:
    """Those that are plainly rooms', and not the numbers of a list or the lettered parts of one room."""
    lines = paragraphs(text_lines(text))
    parts = outline_of(lines).parts if len(lines) > 1 else []
    keyed = [(part.key, part) for part in parts if part.key and not _is_no_key(part.key, part.text, figures)]
    opens = bool(keyed) and all(line.rank for line in lines[: keyed[0][0].at])
    found = {
        (key.series, key.number): key.key
        for key, part in keyed
        if key.look.startswith(("heading", "named"))
        or (key.title and (opens or census_of(part.title, part.text_without_tables, figures).finish(False)))
    }
    return list(found.values())


def _is_no_key(key: Key, text: str, figures: Figures) -> bool:
    """A heading alone, or a count: `2 Orcs`."""
    creatures = OPENS_WITH_FIGURES.match(Line(text).plain) or any(
        map(figures.is_noun, words_of(key.title)[-1:])
    )
    return key.series == "titles" or bool(creatures and key.key.isdecimal() and not key.mark)


def _as_typed_group(census: Census) -> None:
    text = census.passage.text
    if not re.search(r"[.!?:]", text.rstrip(".")) and not MONEY.search(text):
        census.read_as_group()


def read_table(name: str, text: str, bestiary: Bestiary | None = None) -> Table:
    limits.within(len(text), limits.TABLE_TEXT, say.TABLE_TEXT)
    lines = text_lines(text)
    return _table(name, lines, bestiary or starter())


def _table(name: str, lines: list[Line], bestiary: Bestiary) -> Table:
    if not lines:
        raise ReadError(say.no_table())
    limits.within(len(lines), limits.TABLE_ROWS * 10, say.TABLE_LINES)
    return pasted_table(clean_name(name), _ranges_first(lines), Figures(bestiary))


def _ranges_first(lines: list[Line]) -> list[Line]:
    """The column that is headed `d6` or `Roll` may be any."""
    rows = [line.text.split("\t") for line in lines]
    headed = (at for at, cell in enumerate(rows[0]) if re.fullmatch(r"(?i)\W?(?:d[0-9%]+|roll|die)\W?", cell))
    at = next(headed, 0)
    if not at or any(len(row) <= at for row in rows):
        return lines
    return [Line("\t".join([row[at], *row[:at], *row[at + 1 :]])) for row in rows]


def read_table_file(name: str, filename: str, data: bytes, monsters: Iterable[Monster] = ()) -> Table:
    """Text, Markdown, CSV, a workbook, or a document that holds nothing but the table."""
    limits.within(len(data), limits.FILE_BYTES, bytes_in(filename))
    if data.startswith(b"%PDF"):
        lines = pdf_lines(filename, data)[0]
    elif data.startswith(ZIP) and (b"word/" in data or b"opendocument.text" in data[:200]):
        lines = office_lines(filename, data)
    elif data.startswith((ZIP, OLD_OFFICE)):
        sheets = {title: rows for title, rows in workbook_rows(filename, data).items() if rows}
        if len(sheets) > 1:
            raise ReadError(several_sheets(filename, tuple(sheets)))
        lines = text_lines("\n".join("\t".join(cells) for rows in sheets.values() for _, cells in rows))
    else:
        lines = text_lines(_without_commas(decode(data)[0]))
    limits.within(sum(len(line.text) for line in lines), limits.TABLE_TEXT, say.TABLE_TEXT)
    return _table(name, lines, starter().over(monsters))


def _without_commas(text: str) -> str:
    """CSV, if most lines have a number or a range for a cell."""
    lines = text.splitlines()
    for mark in ",;":
        number = re.compile(rf'(?:^|{mark})"?[0-9]+(?:[-–][0-9]+)?"?(?:{mark}(?! )|$)')
        if sum(mark in line and bool(number.search(line)) for line in lines) * 2 > len(lines):
            try:
                return "\n".join(
                    "\t".join(" ".join(cell.split()) for cell in row)
                    for row in csv.reader(io.StringIO(text, newline=""), delimiter=mark)
                )
            except csv.Error:
                break
    return text


def creatures_text(creatures: Sequence[Creatures]) -> str:
    """A line for each kind, for `read_creatures`."""
    lines = []
    for each in creatures:
        figures = [
            describe(each.stats) if each.stats else "",
            f"hp {', '.join(map(str, each.hp))}" * bool(each.hp),
        ]
        said = "; ".join(filter(None, figures))
        lines.append(counted_name(each) + _PEACEFUL * each.peaceful + f": {said}" * bool(said))
    return "\n".join(lines)


def read_creatures(
    text: str, bestiary: Bestiary | None = None, before: Sequence[Creatures] = ()
) -> tuple[Creatures, ...]:
    """A line that is as `creatures_text(before)` had it keeps all that was known of that kind."""
    limits.within(len(text), limits.TEXT, say.ROOM_TEXT)
    figures = Figures(bestiary or starter())
    unchanged = {folded(creatures_text([each])): each for each in before}
    kinds: list[Creatures] = []
    for line in (each.plain for each in _joined_figures(text_lines(text))):
        if folded(line) in unchanged:
            kinds.append(unchanged[folded(line)])
            continue
        head, _, rest = line.replace(_PEACEFUL, "").partition(": ")
        try:
            read = figures.read(head, rest) if rest else figures.read_text(head)
        except GroupfightError as error:
            raise type(error)(say.in_line(line, error.message or str(error))) from None
        for each, is_counted, _ in read:
            count = each.count if is_counted else Pool(bonus=max(1, len(each.hp)))
            kinds.append(replace(each, count=count, peaceful=_PEACEFUL in line))
        limits.within(len(kinds), limits.ROOM_KINDS, say.KINDS)
    return tuple(kinds)


def _joined_figures(lines: list[Line]) -> list[Line]:
    """A pasted block may run over several lines."""
    joined: list[Line] = []
    for line in lines:
        if joined and (OPENS_WITH_FIGURES.match(line.plain) or re.match("[0-9]+ ?☐", line.plain)):
            joined[-1].text += f" {line.text}"
        else:
            joined.append(Line(line.text.removeprefix(BULLET)))
    return joined


def treasure_text(treasure: Treasure) -> str:
    """A line for each sum of coins and each thing, for `read_treasure`."""
    lines = [
        f"{each.amount}{f' × {each.times}' * (each.times > 1)} {each.metal}{' each' * each.each}"
        for each in treasure.coins
    ]
    for thing in treasure.valuables:
        many = thing.count != ONE
        price = (
            "" if thing.gp is None else f" ({thing.gp:.2f}".rstrip("0").rstrip(".") + f" gp{' each' * many})"
        )
        lines.append(f"{thing.count} × " * many + thing.name + price)
    lines += [f"Treasure type {letter}" for letter in treasure.types]
    return "\n".join(lines)


def read_treasure(text: str) -> Treasure:
    """`200 gp`, `1d6 sp each`, `ruby (50 gp)`, `3 × garnet (10 gp each)`; anything else is a thing with no price."""
    limits.within(len(text), limits.TEXT, say.ROOM_TEXT)
    coins, valuables, types = list[Coins](), list[Valuable](), list[str]()
    for line in (each.plain.removeprefix(BULLET) for each in text_lines(text)):
        if LAIR_TYPES.fullmatch(line.rstrip(".")):
            types += lair_types(line)
            limits.within(len(types), limits.TREASURE_TYPES, TREASURE_TYPES)
            continue
        sums = [each.strip(" .") for each in re.split(r", (?:and )?|;| and ", line)]
        found = [MONEY.fullmatch(each.removesuffix(" each")) for each in sums]
        if all(found):
            for money, said in zip(filter(None, found), sums, strict=True):
                amount, times, metal = amount_of(money)
                coins += [Coins(metal, amount, times, said.endswith(" each"))] if amount else []
            continue
        limits.within(len(line), limits.NAME * 2, say.TREASURE_LINE)
        thing = _VALUABLE.fullmatch(line)
        if not thing:
            continue
        price = (
            round(float(thing["price"].replace(",", "")) * IN_GOLD[thing["metal"]], 2)
            if thing["price"]
            else None
        )
        count = counted(thing["count"] or "1") or ONE
        if price is None and MONEY.search(line):
            mixed = treasure_in(line)
            if not mixed:
                raise ReadError(say.not_treasure(line))
            coins += mixed.coins
            valuables += mixed.valuables
        elif price is not None and not thing["each"] and thing["count"]:
            valuables.append(Valuable(f"{thing['count']} {thing['name']}", price))
        else:
            valuables.append(Valuable(thing["name"], price, count))
    return Treasure(tuple(coins), tuple(valuables), tuple(types))
