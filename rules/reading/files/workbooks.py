"""The table in an xlsx, xls or ods workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator

from rules import limits
from rules.errors import GroupfightError, ReadError
from rules.reading.files.grid import Grid, Row, grid_of, turned
from rules.reading.tokens import clean
from rules.text import reading_files as say

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_AN_ERROR = re.compile(b' office:string-value=""| calcext:value-type="error"')
Sheet = tuple[str, Iterable[Iterable[object]]]


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else clean(str(value)).strip()


def workbook_rows(filename: str, data: bytes) -> dict[str, list[Row]]:
    """The rows that are not empty, by sheet."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _xls if not data.startswith(ZIP) else _xlsx if _is_xlsx(filename, data) else _ods
            return dict(_filled(sheets(data)))
    except (GroupfightError, MemoryError):
        raise
    except Exception:  # the libraries let through whatever their zip and XML readers raise
        raise ReadError(say.not_a_workbook(filename)) from None


def workbook_grid(filename: str, data: bytes) -> Grid:
    sheets = workbook_rows(filename, data)
    grids = {
        title: grid for title, rows in sheets.items() if (grid := grid_of(rows) or turned(rows)) and grid.rows
    }
    if not grids:
        raise ReadError(say.no_sheet_has_a_table(filename))
    first, *others = grids.values()
    if any(other != first for other in others):
        raise ReadError(say.several_sheets(filename, tuple(grids)))
    return first


def _is_xlsx(filename: str, data: bytes) -> bool:
    """Checks the sizes first, since a library builds a whole row before it shows any of it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.within(
            sum(e.file_size for e in archive.infolist()), limits.UNPACKED_BYTES, say.unpacked_bytes(filename)
        )
        parts = [archive.read(entry) for entry in archive.infolist() if entry.filename.endswith(".xml")]
        limits.within(
            sum(part.count(b"<") - part.count(b"</") for part in parts) // 2,
            limits.CELLS,
            "cells in a workbook",
        )
        return "xl/workbook.xml" in archive.namelist()


def _xlsx(data: bytes) -> Iterator[Sheet]:
    """openpyxl, unlike calamine, shows a formula that was never calculated, which must not pass for an empty cell."""
    import openpyxl

    books = [
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
    ]
    for sheet, source in zip(*(book.worksheets for book in books), strict=True):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            source.reset_dimensions()
            rows = zip(sheet.iter_rows(values_only=True), source.iter_rows(values_only=True), strict=True)
            yield sheet.title, ([b if a is None else a for a, b in zip(*row, strict=True)] for row in rows)


def _xls(data: bytes) -> Iterator[Sheet]:
    """xlrd, unlike calamine, shows an error such as #DIV/0!."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
    shown: dict[int, Callable[[float], object]] = {
        xlrd.XL_CELL_ERROR: lambda code: xlrd.error_text_from_code.get(code, "#N/A"),
        xlrd.XL_CELL_DATE: lambda days: xlrd.xldate_as_datetime(days, book.datemode),
        xlrd.XL_CELL_BOOLEAN: bool,
    }
    for sheet in book:
        if not sheet.visibility:
            rows = sheet.get_rows()
            yield (
                sheet.name,
                ([shown[c.ctype](c.value) if c.ctype in shown else c.value for c in row] for row in rows),
            )


def _ods(data: bytes) -> Iterator[Sheet]:
    """calamine takes a cell with an error for an empty one, so each is first made a cell of text."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(mended := io.BytesIO(), "w") as new:
        for name in dict.fromkeys(old.namelist()):
            part = old.read(name)
            new.writestr(name, _AS_AN_ERROR.sub(b"", part) if name == "content.xml" else part)
    book = CalamineWorkbook.from_filelike(io.BytesIO(mended.getvalue()))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and (sheet := book.get_sheet_by_name(about.name)).end:
            limits.within((sheet.end[0] + 1) * (sheet.end[1] + 1), 4 * limits.CELLS, "cells in a workbook")
            yield about.name, sheet.to_python(skip_empty_area=False)


def _filled(sheets: Iterable[Sheet]) -> Iterator[tuple[str, list[Row]]]:
    seen = 0
    for count, (title, rows) in enumerate(sheets, 1):
        limits.within(count, limits.SHEETS, "sheets in a workbook")
        filled: list[Row] = []
        for number, row in enumerate(rows, 1):
            cells = [cell_text(value) for value in row]
            limits.within(seen := seen + len(cells), 4 * limits.CELLS, "cells in a workbook")
            if any(cells):
                limits.within(number, limits.SHEET_ROWS, "rows in a sheet")
                filled.append((number, cells))
        yield title, filled
