"""Finding a table in text: CSV, TSV, Markdown, or columns that lost their tabs or line breaks."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules import limits
from rules.errors import ReadError
from rules.reading.files.columns import column_of, is_header, is_roll, keys_of
from rules.reading.files.flattened import spaced_table, unflatten
from rules.reading.tokens import clean
from rules.text import reading_files as say

Row = tuple[int, list[str]]
_SEPARATORS = "\t|;,"
_TITLE_ROWS = 30
_CELLS = 20_000  # a spreadsheet may pad a row to its full width
_HIT_DICE = re.compile(r"\bHD:? ?[0-9]")
_RULE = re.compile(r"[\s:|+=–—-]*")


@dataclass
class Grid:
    above: list[str]  # the lines over the header
    header: list[str]
    rows: list[Row]  # numbered as a spreadsheet would


def find_grid(text: str) -> Grid | None:
    text = clean(re.sub(r"<br ?/?>", " ", text))
    text = re.sub(r"(?m)^```\w*$|```", "", re.sub(r'\A"?sep=."?\n', "", text))
    lines = text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]
    one_line = len(text) <= limits.TEXT and "\n" not in text.strip()
    for separator in _SEPARATORS:
        if one_line and (rows := unflatten(text.strip("\n"), separator)):
            numbered = list(enumerate(rows, 1))
            return grid_of(numbered) or turned(numbered)
        headed = any(is_header(line[:4000].replace('"', "").split(separator)) for line in lines)
        if headed and (grid := grid_of(list(_rows(text, separator)))) and _fills_the_text(grid, separator):
            return grid
    for separator in _SEPARATORS:
        # Stat lines have commas too, so such a table must begin with its names. The tokens find the others.
        likely = separator in ",;" and column_of(lines[0].partition(separator)[0]) == "name"
        rows_with = sum(separator in line for line in lines)
        if likely and rows_with > 2 and (grid := turned(list(_rows(text, separator)))):
            return grid
    spaced = None if text.lstrip().startswith("|") and "\n" in text.strip() else spaced_table(text)
    return grid_of(list(enumerate(spaced, 1))) if spaced else None


def without_wandering_header(text: str) -> str:
    """One row of an encounter table, copied with its header, is read as the row alone is."""
    lines = [line for line in text.split("\n", 6) if not _RULE.fullmatch(line)]
    header = re.split(r"[|\t]", lines[0].strip("| ")) if len(lines) == 2 else [""]
    figures = {"hd", "hp", "ac", "class", "level"} & set(keys_of(header[:_TITLE_ROWS]))
    return lines[1] if header[1:] and is_roll(header[0]) and not figures else text


def _fills_the_text(grid: Grid, separator: str) -> bool:
    """A Markdown table that names nobody, or stands among other text, is a part of that text."""
    named = "name" in keys_of(grid.header)
    others = sum(len(cells) < 2 for _, cells in grid.rows) + len(grid.above)
    return (
        separator in ",;"
        or (named and (others < 4 or (separator == "\t" and not any(map(_HIT_DICE.search, grid.above)))))
        or (not others and len(grid.rows) > 1)
    )


def grid_of(rows: list[Row]) -> Grid | None:
    filled = [(number, cells) for number, cells in rows if any(cells)]
    for at, (number, cells) in enumerate(filled[:_TITLE_ROWS]):
        if is_header(cells):
            above = [" ".join(filter(None, cells)) for _, cells in filled[:at]]
            return Grid(above, cells, [row for row in filled if row[0] > number])
    return None


def turned(rows: list[Row]) -> Grid | None:
    """A table with a column for each creature, and the labels down its side."""
    wide = [cells for _, cells in rows if len(list(filter(None, cells))) > 1]
    limits.within(len(wide) * max(map(len, wide), default=0), 4 * limits.CELLS, "cells in a table")
    if len(wide) < 3 or any(column_of(cell) for cells in wide for cell in cells[1:] if len(cell) > 2):
        return None
    width = max(map(len, wide))
    header = [cells[0] for cells in wide]
    header[0] = header[0] if column_of(header[0]) else "Name"
    if width < 3 or not is_header(header) or "name" not in map(column_of, header):
        return None
    above = [cells[0] for _, cells in rows[:1] if cells and cells not in wide]
    return Grid(above, header, [(at, [(cells[at:] or [""])[0] for cells in wide]) for at in range(1, width)])


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == "|" and re.search(r"(?m)^[ |:]*-{2,}[ :]*\||^ *\|", text):
        lines = (line.strip() for line in text.split("\n") if not (_RULE.fullmatch(line) and "-" in line))
        for number, line in enumerate(lines, 1):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            yield (
                number,
                [re.sub(r"^(\*\*|__)(.+)\1$", r"\2", cell.strip()).replace("\\|", "|") for cell in cells],
            )
        return
    if separator == "\t":
        # Pasted cells are not quoted, so a name may begin with a nickname in quotes.
        text = re.sub(
            r'(?m)(?:^|(?<=\t))"[^"\t\n]*"[^"\t\n][^\t\n]*',
            lambda m: '"' + m[0].replace('"', '""') + '"',
            text,
        )
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cell.count("\n") and cell.count(separator) > 3 for cell in cells):
                raise csv.Error
            if any(cells):
                filled += 1
                limits.within(filled, limits.GROUP_MEMBERS, "rows in a table")
                limits.within(len(cells), _CELLS, f"cells in row {number}")
                yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise ReadError(say.quotation_never_closed(number)) from None
