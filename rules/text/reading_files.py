"""The reader's refusals of a file or a table."""

from collections.abc import Sequence

from rules.text.message import message
from rules.text.words import listed, quote

_SAVE_AS = "Save it as CSV, xlsx, ods or plain text."
_USE_THE_FORM = "Paste the table into the form, where its lines are kept, or attach it as a file."


def bytes_in(filename: str) -> str:
    return f"bytes in {quote(filename)}"


def unpacked_bytes(filename: str) -> str:
    return f"bytes in {quote(filename)} once unpacked"


@message
def empty_file(filename: str) -> str:
    return f"{quote(filename)} is empty."


@message
def not_text(kind: str) -> str:
    return (
        f"This file is { {'office': 'an Office file', 'pdf': 'a PDF', 'rtf': 'rich text'}.get(kind, 'not text') }, "
        f"so I cannot read it. {_SAVE_AS}"
    )


@message
def not_a_workbook(filename: str) -> str:
    return (
        f"{quote(filename)} is not an xlsx, xls or ods workbook that I can open: "
        f"it may be damaged, locked or another kind of document. {_SAVE_AS}"
    )


@message
def no_sheet_has_a_table(filename: str) -> str:
    return f"No sheet of {quote(filename)} has rows under a header such as Name, Class, Level, HP."


@message
def several_sheets(filename: str, sheets: Sequence[str]) -> str:
    return (
        f"{quote(filename)} has a table on each of the sheets {listed(map(quote, sheets))}. "
        "Save the one you want as a file of its own."
    )


@message
def broken_json(line: int, column: int, cause: str) -> str:
    return f"The JSON is broken at line {line}, column {column}: {cause}."


@message
def json_too_deep() -> str:
    return "The JSON holds a number or a nesting too large to read."


@message
def not_a_party_export(wanted: str) -> str:
    return f'This JSON is not a party export: it lacks "format": "{wanted}". {_SAVE_AS}'


@message
def other_version(version: str, known: int) -> str:
    return (
        f"This party file is version {quote(version)}, and I read version {known}. "
        "Export the party as CSV, or ask whoever hosts this bot to update it."
    )


@message
def json_needs_members() -> str:
    return 'The JSON needs "members": a list with one object for each member.'


@message
def key_twice(key: str) -> str:
    return f"The JSON gives {quote(key)} twice in one object. Keep one."


@message
def quotation_never_closed(row: int) -> str:
    return f"Near row {row}, a quotation mark is never closed. Close it or remove it."


@message
def more_cells_than_headings(row: int, cell: str) -> str:
    return (
        f"Row {row} has more cells than the header: {quote(cell)} is left over. "
        "Put quotation marks round a cell that holds a comma."
    )


@message
def no_rows() -> str:
    return "The table has a header but no rows. Put one creature on each row below it."


@message
def columns_mean_the_same(first: str, second: str) -> str:
    return f"The columns {quote(first)} and {quote(second)} mean the same. Remove or rename one."


@message
def is_a_date(text: str) -> str:
    return (
        f"{quote(text)} is a date: a spreadsheet makes one of 1-1, 2-8 or 1/2. "
        "Format the column as text and type it again, or type dice: 1d8-1, 2d4, 1d4."
    )


@message
def row_short_of_cells(first: str) -> str:
    return f"The row that begins {quote(first)} is short of cells. {_USE_THE_FORM}"


@message
def rows_run_together(cell: str) -> str:
    return f"I cannot tell where one row ends and the next begins in {quote(cell)}. {_USE_THE_FORM}"


@message
def table_lost_its_tabs() -> str:
    return f"This table has lost its tabs, so I cannot tell its cells apart. {_USE_THE_FORM}"


@message
def fits_no_columns(text: str) -> str:
    return f"I cannot match {quote(text)} to the columns. {_USE_THE_FORM}"
