"""A table's rows become blocks."""

import re

from rules import limits
from rules.errors import ReadError
from rules.names import clean_name
from rules.reading import values
from rules.reading.character_columns import COLUMNS
from rules.reading.counts import amount, count_at
from rules.reading.draft import Block, Draft
from rules.reading.field import Field
from rules.reading.files.columns import column_of, is_roll, keys_of
from rules.reading.files.flattened import TOTALS
from rules.reading.files.grid import Grid
from rules.reading.quoting import quoted
from rules.reading.tokens import PADDING, Token, flat, joined, tokens_of, trimmed, typed
from rules.reading.vocabulary import is_prose
from rules.text import reading_files, reading_notes

FORMULA_MARKS = "=+-@'＝＋－＠"
_BLANK = {"", "-", "--", "?", "n/a", "na", "null", "nan"}
_FOOTNOTE = re.compile(
    r"[#*†]|//|(?:notes?|source|exported|generated|printed|updated|last updated|page|end of)\b"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez)[a-z]{0,6}"
_DATE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[./-][0-9]{1,2}[./-](?:19|20)[0-9]{2}.*|(?:19|20)[0-9]{2}/[0-9]{1,2}/[0-9]{1,2}"
    rf"|[0-9]{{1,2}}[-. /]+{_MONTH}\.?(?:[-. /]+[0-9]{{2,4}})?|{_MONTH}[-. /]+[0-9]{{1,4}}"
)
_SERIAL_DATE = re.compile(r"[34][0-9]{4}")  # a date that has lost its format
_TEXTS = {"name", "kind", "player", "race", "treasure", "notes", "words", "index", "assumed", *COLUMNS}
_LISTS = {"traits", "gear", "spells", "notes", "words"}
_EXPORTED = {"kind", "max_hp", "condition", "wounds"}


def read_rows(grid: Grid, *, counted_names: bool = False, escaped: bool = True) -> Draft:
    """With `counted_names`, a name such as `6 orcs` holds a count."""
    keys, draft = keys_of(grid.header), Draft()
    title = (
        typed(trimmed(tokens_of(grid.above[0]), " #:"))
        if grid.above and len(grid.above[0]) <= 2 * limits.NAME
        else ""
    )
    if players := re.search(r"(?i) ?\((?:[0-9]+ )?(N?PCs)\)$", title):
        title = title[: players.start()]
        draft.said.add(players[1].lower())
    draft.title = title if len(title) <= limits.NAME else ""
    draft.unread += [
        line
        for n, line in enumerate(grid.above)
        if n or not draft.title or re.match(r"[0-9]+ [a-z]", flat(title))
    ]
    if counted_names and "count" not in keys and "class" not in keys:
        _settle_number_column(grid, keys, draft)
    headings = [flat(heading) for heading in grid.header]
    if counted_names and is_roll(headings[0]) and "count" not in keys:
        keys = ["count" if key == "appearing" else key for key in keys]
    elif "number" in headings and "appearing" not in keys and any("lair" in each for each in headings):
        keys[headings.index("number")] = "appearing"  # a bestiary's
    draft.notes += [reading_notes.every_row_is_taken()] * (
        counted_names and is_roll(headings[0]) and len(grid.rows) > 1
    )
    columns = _columns(grid.header, keys)
    draft.said |= {"as_typed"} if columns.keys() >= _EXPORTED else set()
    if unknown := tuple(
        heading for heading, key in zip(grid.header, keys, strict=True) if heading and not key
    ):
        draft.notes.append(reading_notes.columns_not_used(unknown))
    previous, left_out, headings = 0, [], [column_of(heading) for heading in grid.header if heading]
    for number, cells in grid.rows:
        apart, previous = bool(previous) and number > previous + 1, number
        cells = [
            cell[1:] if escaped and cell[:1] == "'" and cell[1:2] in FORMULA_MARKS else cell for cell in cells
        ]
        filled = list(filter(None, cells))
        texts = [(key, cell) for key, cell in zip(keys, cells, strict=False) if key and cell]
        first = flat(filled[0][:200]) if filled else ""
        repeated = len(filled) == len(headings) and list(map(column_of, filled)) == headings
        if repeated or (not dict(texts).keys() & {"class", "condition", "race"} and TOTALS.fullmatch(first)):
            continue
        if len(filled) == 1 and (apart or is_prose(tokens_of(first)) or _FOOTNOTE.match(first)):
            left_out.append((number, filled[0]))
        elif not _adds_up(dict(texts), draft.blocks):
            if (extra := next(filter(None, cells[len(keys) :]), "")) and not _FOOTNOTE.match(first):
                raise ReadError(reading_files.more_cells_than_headings(number, extra))
            block = Block(row=number, columns=columns, named=True)
            _fill(block, texts, counted_names and "as_typed" not in draft.said, "as_typed" in draft.said)
            others = [
                f"{heading}: {cell}"
                for heading, key, cell in zip(grid.header, keys, cells, strict=False)
                if cell and not key
            ]
            block.lists += [_verbatim("words", "; ".join(others))] * bool(others)
            draft.blocks.append(block)
            limits.within(len(draft.blocks), limits.GROUP_MEMBERS, "rows")
    draft.notes += [reading_notes.rows_left_out(tuple(left_out))] * bool(left_out)
    if not draft.blocks:
        raise ReadError(reading_files.no_rows())
    if "name" not in columns and len(draft.blocks) == 1 and draft.title:
        _name(draft.blocks[0], draft.title, counted=True)
    return draft


def _settle_number_column(grid: Grid, keys: list[str], draft: Draft) -> None:
    """Beside monsters, `#` or `No.` is how many there are, unless it runs 1, 2, 3."""
    at = next((at for at, heading in enumerate(grid.header) if flat(heading) in ("#", "no", "no.")), None)
    if at is not None:
        cells = [row[at] for _, row in grid.rows if row[at : at + 1] not in ([], [""])]
        numbering = len(cells) > 1 and cells == [str(n) for n in range(1, len(cells) + 1)]
        keys[at] = "index" if numbering else "count"
        draft.notes.append(reading_notes.number_column(grid.header[at], numbering))


def _columns(header: list[str], keys: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for heading, key in zip(header, keys, strict=True):
        if key in columns and key not in ("", "move", "index", *_LISTS):
            raise ReadError(reading_files.columns_mean_the_same(columns[key], heading))
        columns[key] = " ".join(heading.split())
    return columns | dict.fromkeys(
        ("level", "hd") if "level_die" in columns else (), columns.get("level_die", "")
    )


def _adds_up(texts: dict[str, str], blocks: list[Block]) -> bool:
    """A totals row with no label."""
    if texts.keys() & {"name", "class", "race"} or len(blocks) < 2 or not blocks[0].name:
        return not texts
    points = [
        block.fields["hp"].text if "hp" in block.fields else "" for block in blocks[: limits.SERVER_MONSTERS]
    ]
    return all(p.isdecimal() and len(p) < 9 for p in points) and texts.get("hp") == str(sum(map(int, points)))


def _verbatim(key: str, text: str) -> Field:
    return Field(key, 0, 1, [Token("QUOTED", "", quoted(text))])


def _fill(block: Block, texts: list[tuple[str, str]], counted_names: bool, exported: bool) -> None:
    with block.place("name"):
        if name := dict(texts).get("name"):
            _name(block, clean_name(name), counted_names and "count" not in dict(texts))
    for key, text in texts:
        with block.place(key):
            limits.within(len(text), limits.TEXT, "characters in a cell")
            plain = flat(text)
            if key not in _TEXTS and (
                _DATE.fullmatch(plain)
                or (
                    key in ("hd", "hp", "damage", "appearing", "attacks", "count")
                    and _SERIAL_DATE.fullmatch(plain)
                    and not exported
                )
            ):
                raise ReadError(reading_files.is_a_date(text))
            if key in ("name", "index") or (plain in _BLANK and key not in ("morale", "kind")):
                continue
            for each, value in _cells(key, plain) or [(key, _plain_number(text, plain, key))]:
                field, rest = (
                    (_verbatim(each, text), ())
                    if key in _TEXTS - {"race"} or (exported and key in ("gear", "spells"))
                    else values.cell(each, value)
                )
                block.clauses += [rest] * bool(rest)
                if key in _LISTS:
                    field.key = "words" if key == "notes" else key
                    block.lists.append(field)
                else:
                    block.fields.setdefault(each, field)
                if key == "weapon" and not exported and not joined(field.value).lstrip("+").isdecimal():
                    cursed = field.value and field.value[0].plain == "-"
                    weapon = tokens_of(f"weapon {text}") if cursed else field.value
                    block.lists.append(Field("carried", 0, 0, weapon))


def _cells(key: str, plain: str) -> list[tuple[str, str]]:
    """A cell that holds two figures."""
    if key == "level_die" and (both := re.fullmatch(r"([0-9]*)[\s,(]*(.*?)\)?", plain[:100])):
        return [(each, text) for each, text in (("level", both[1]), ("hd", both[2])) if text]
    if key == "bonuses":
        named = re.findall(r"(str|dex)\D{0,8}?([+-] ?[0-9]+)", plain[:100])
        found = [
            ("strength_bonus" if ability == "str" else "dexterity_bonus", bonus) for ability, bonus in named
        ]
        return [("melee", f"{int(plain):+}")] if re.fullmatch("[+-]?[0-9]{1,6}", plain) else found
    return []


def _plain_number(cell: str, plain: str, key: str) -> str:
    """Spreadsheets write 1085 as 1.085, 1 085 or 1.085e+03, 8 as 8,00, and +2 as 2."""
    if re.fullmatch(r"[0-9](?:\.[0-9]{1,15})?e\+?0?[0-9]", plain) and float(plain).is_integer():
        return str(int(float(plain)))
    if key in ("xp", "ghp", "count", "gold", "experience") and re.fullmatch(
        r"[0-9]{1,3}(?:[ .'][0-9]{3})+", plain
    ):
        return re.sub(r"\D", "", plain)
    cell = re.sub(r"^([+-]?[0-9]+),00?$", r"\1", cell.removeprefix("'") if key == "hd" else cell).replace(
        "0,5", "0.5"
    )
    return f"+{cell}" if key in ("melee", "missile") and cell[:1].isdecimal() else cell


def _name(block: Block, name: str, counted: bool) -> None:
    block.name = block.shown = name
    block.words = tokens = tokens_of(name)
    count = count_at([*tokens, *PADDING], 0) if counted and tokens and tokens[0].plain != "a" else None
    if count and count.end < len(tokens):
        block.name, block.count, block.words = typed(tokens[count.end :]), count.pool, tokens[count.end :]
    elif counted and (after := re.fullmatch(r"(.+?) ?(?:\([x×]?([0-9d+]+)\)|[x×] ?([0-9]+))", name)):
        block.name, block.count = after[1], amount(tokens_of(after[2] or after[3]))
