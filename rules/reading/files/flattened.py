"""Tables whose line breaks, and perhaps tabs, have become spaces, as they do in a Discord option."""

import re

from rules.errors import ReadError
from rules.reading.callings import CLASS_OF_WORD
from rules.reading.files.columns import LONGEST, column_of, is_header, keys_of
from rules.reading.tokens import fold
from rules.text import reading_files as say

TOTALS = re.compile(
    r"\W*(?:(?:grand |sub-?|party |group )?totals?(?: \w+)?"
    r"|sum|averages?|attack dice|group hit points|ad|ghp)"
    r"(?: ?\([^()]*\))?\W*"
)
_TOTALS_AHEAD = re.compile(r"(?:^|\s)\W*(?:totals?|sum|attack dice|group hit points)\b")
_WHOLE = r"[0-9]+"
_SCORE = r"[0-9]+(?:/[0-9]{2})?(?: ?\([+-]?[0-9]\))?"
_RACE = r"(?:half[ -]?)?(?:elf|orc|ling)|human|dwarf|hobbit|gnome"
_CLASS = rf"(?:magic[ -]user|fighting[ -]man|m-u|(?:{'|'.join(CLASS_OF_WORD)})\b|{_RACE})"
_ROLL = r"[0-9]*[d-][0-9]+(?:[+-][0-9]+)?"
_SHAPES = {
    **dict.fromkeys(("level", "max_hp", "morale", "thac0", "xp", "wounds", "heads", "ghp", "aac"), _WHOLE),
    **dict.fromkeys(("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"), _SCORE),
    **dict.fromkeys(("ab", "melee", "missile", "plus"), r"[+-]?[0-9]+"),
    **dict.fromkeys(("shield", "silver", "undead"), r"yes|no|y|n|true|false"),
    "count": rf"{_ROLL}|[0-9]+",
    "hp": r"[0-9]+(?:/[0-9]+|(?:, [0-9]+)*)",
    "hd": r"(?:[½¼]|1/[248]|0?\.2?5|[0-9]*d[0-9]+|[0-9]+)(?:[+-][0-9]+)?\**",
    "level_die": r"[0-9]+ ?d[0-9]+",
    "abilities": r"(?:[0-9]+\s+){5}[0-9]+",
    "bonuses": r"(?:(?:str|dex|con) ?[+-][0-9][ ,]*?){1,3}",
    "ac": r"-?[0-9]+(?: ?[(\[][0-9]+[)\]])?",
    "damage": rf"{_ROLL}(?:/{_ROLL})*",
    "move": r"[0-9]+['\"]?(?: ?\([0-9]+'?\))?",
    "save": r"[a-z]{1,2} ?[0-9]+|nm|[0-9]+",
    "class": rf"{_CLASS}(?:/{_CLASS})*",
    "race": _RACE,
    "condition": r"standing|fallen|paraly[sz]ed|petrified|dead",
    "alignment": r"lawful|chaotic|neutral|[lnc][gne]?",
}
_NAME = r"[^\s0-9][^0-9\n]{0,99}?(?: [0-9]{1,2})??"


def unflatten(text: str, separator: str) -> list[list[str]] | None:
    """One line that holds a header and its rows, with the separators still there."""
    quoted = rf'(?:"[^"]{{0,400}}"|[^{separator}])*'
    cells = [cell[1] for cell in re.finditer(rf"({quoted}){re.escape(separator)}", text + separator)]
    for width in range(2, min(len(cells), 60)):
        title, first = _heading_at_end(cells[0])
        heading, value = _heading_at_start(cells[width - 1])
        header = [_unquoted(cell) for cell in (first, *cells[1 : width - 1], heading)]
        known_ends = value and column_of(header[0]) and not column_of(cells[width - 1])
        stat_line = re.search(r"(?i)\b(?:ac|hd|hp)\W{0,2}[0-9]|[0-9½]$", title)
        if (
            known_ends
            and not stat_line
            and is_header(header)
            and not re.search("(?i)(?<!thac)[0-9]", " ".join(header))
        ):
            return [[title], header, *_rows([value, *cells[width:]], keys_of(header))]
    return None


def with_table_lines(text: str, most: int = 12) -> str:
    """Gives a Markdown table its line breaks back. The ruled line says how many cells a row has."""
    rule = None if "\n" in text.strip() else re.search(r"\| ?\|(?: ?:?-+:? ?\|){2,}", text)
    if not rule:
        return text
    width = rule[0].count("|") - 1
    title, *headings = text[: rule.start() + 1].rsplit("|", width)
    cells = text[rule.end() :].split("|")
    rows = [cells[at : at + width] for at in range(0, len(cells) - width, width)]
    whole = next((at for at, row in enumerate(rows) if row[0].strip()), len(rows))
    lines = ["|" + "|".join(row[1:]) + "|" for row in rows[:whole]]
    rest = "|".join(cells[whole * width :])
    rest = with_table_lines(rest, most - 1) if most else rest
    return "\n".join([title, "|".join(["", *headings]), rule[0][1:].strip(), *lines, rest])


def _heading_at_start(cell: str) -> tuple[str, str]:
    for space in reversed(list(re.finditer(" ", cell[:LONGEST]))):
        if column_of(cell[: space.start()]) and cell[space.start() - 1 : space.start()] not in "&":
            return cell[: space.start()], cell[space.end() :]
    return cell, ""


def _heading_at_end(cell: str) -> tuple[str, str]:
    starts = [0, *(space.end() for space in re.finditer(" ", cell[:200]))]
    return next(((cell[:at].strip(), cell[at:]) for at in starts if column_of(cell[at:])), ("", cell))


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def _rows(cells: list[str], keys: list[str]) -> list[list[str]]:
    """The last cell of each row shares its text with the first of the next."""
    rows, first = [], cells[0]
    for at in range(1, len(cells) + 1, len(keys) - 1):
        if (not first.strip() and at == len(cells)) or TOTALS.fullmatch(fold(first).strip()):
            break
        row = [first, *cells[at : at + len(keys) - 1]]
        if len(row) < len(keys):
            raise ReadError(say.row_short_of_cells(first))
        last_row = at + len(keys) - 1 >= len(cells)
        row[-1], first = (row[-1], "") if last_row else _parted(row[-1], keys[-1], keys[0])
        rows.append([_unquoted(cell) for cell in row])
    return rows


def _parted(cell: str, last: str, first: str) -> tuple[str, str]:
    plain = fold(cell)
    if found := re.match(rf'\s*(?:"(?:[^"]|"")*"|{_SHAPES.get(last, "(?!)")}) | ', plain):
        return cell[: found.end()], cell[found.end() :]
    if found := re.search(rf' (?:"(?:[^"]|"")*"|{_SHAPES.get(first, "(?!)")})$', plain[:2000]):
        return cell[: found.start()], cell[found.start() :]
    if len(said := cell.split()) == 2:
        return said[0], said[1]
    raise ReadError(say.rows_run_together(cell))


def spaced_table(text: str) -> list[list[str]] | None:
    """Only spaces are left, so each cell is known by its shape."""
    said = list(re.finditer(r"\S+", text[:600]))
    for start in range(min(len(said), 12)):
        header, at = [], start
        while length := next((n for n in range(8, 0, -1) if _is_heading(text, said[at : at + n], n)), 0):
            header.append(text[said[at].start() : said[at + length - 1].end()])
            at += length
        keys = keys_of(header)
        if len(header) > 2 and "name" in keys and is_header(header) and ":" not in "".join(header):
            return [
                [text[: said[start].start()].strip()],
                header,
                *_spaced_rows(text[said[at - 1].end() :], keys),
            ]
    return None


def _is_heading(text: str, said: list[re.Match[str]], length: int) -> bool:
    if len(said) < length:
        return False
    heading = text[said[0].start() : said[-1].end()]
    two_columns = re.fullmatch(
        r"(?:race|class|level|lvl?|hp|str|dex)\s+(?:class|level|lvl?|h[di]|max|cur|bonus).*", heading.lower()
    )
    return (
        bool(column_of(heading)) and "\n" not in heading and said[-1][0][-1] not in "&,;" and not two_columns
    )


def _spaced_rows(text: str, keys: list[str]) -> list[list[str]]:
    if any(key not in _SHAPES for key in keys if key != "name"):
        raise ReadError(say.table_lost_its_tabs())
    text = re.sub(r"[-=]{3,}|[^\S\n]+", " ", text)
    cells = [rf"(?:({_SHAPES.get(key, _NAME)})(?:\s+|$)){'?' if key == 'bonuses' else ''}" for key in keys]
    row, plain, at, rows = re.compile(r"\s*" + "".join(cells)), fold(text), 0, []
    totals = _TOTALS_AHEAD.search(plain)
    end = len(plain[: totals.start() if totals else len(plain)].rstrip())
    while at < end:
        found = row.match(plain, at, end)
        if not found:
            raise ReadError(say.fits_no_columns(text[at : at + 80]))
        rows.append(
            [text[slice(*found.span(n))].strip() if found[n] else "" for n in range(1, len(keys) + 1)]
        )
        at = found.end()
    return rows
