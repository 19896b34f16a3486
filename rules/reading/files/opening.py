"""A file becomes text or a table, by what it holds and not by its name."""

from typing import NamedTuple

from rules import limits
from rules.errors import ReadError
from rules.reading.files.encodings import decode
from rules.reading.files.grid import Grid, find_grid
from rules.reading.files.party_json import is_json, json_grid
from rules.reading.files.workbooks import OLD_OFFICE, ZIP, workbook_grid
from rules.text import reading_files, reading_notes
from rules.text.message import Message


class Opened(NamedTuple):
    content: Grid | str
    escaped: bool  # its cells may be guarded against formulas
    notes: list[Message]


def open_file(filename: str, data: bytes) -> Opened:
    limits.within(len(data), limits.FILE_BYTES, reading_files.bytes_in(filename))
    if data.startswith((ZIP, OLD_OFFICE)):
        return Opened(workbook_grid(filename, data), True, [])
    text, assumed = decode(data)
    notes = [reading_notes.encoding_assumed(assumed)] if assumed else []
    if not text.strip():
        raise ReadError(reading_files.empty_file(filename))
    return (
        Opened(json_grid(text), False, notes)
        if is_json(text)
        else Opened(find_grid(text) or text, True, notes)
    )
