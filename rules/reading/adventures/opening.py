"""A file becomes an adventure, by what it holds and not by its name."""

import json
import re
from collections.abc import Iterable
from itertools import groupby

import msgspec
from msgspec.structs import replace

from rules import limits
from rules.errors import ReadError
from rules.model.adventure import Adventure, Doubt, DoubtKind
from rules.monsters.bestiary import Bestiary, Monster
from rules.monsters.starter_list import starter
from rules.reading.adventures.checks import check_adventure
from rules.reading.adventures.document import read_document
from rules.reading.adventures.export import FORMAT, read_export
from rules.reading.adventures.figures import Figures
from rules.reading.adventures.formats.donjon import is_donjon, read_donjon
from rules.reading.adventures.formats.office import office_lines
from rules.reading.adventures.formats.pdf import pdf_lines
from rules.reading.adventures.formats.text import text_lines
from rules.reading.adventures.formats.watabou import is_watabou, read_watabou
from rules.reading.files.encodings import decode
from rules.reading.files.workbooks import OLD_OFFICE, ZIP
from rules.text import adventure_files as say
from rules.text import reading_files
from rules.text.words import listed


def read_adventure(filename: str, data: bytes, monsters: Iterable[Monster] = ()) -> Adventure:
    """`monsters` are a server's own. This may take seconds and much memory, so the bot calls it in a worker."""
    limits.within(len(data), limits.ADVENTURE_BYTES, reading_files.bytes_in(filename))
    bestiary = starter().over(monsters)
    doubts: list[Doubt] = []
    if b"%PDF-" in data[:1024]:
        lines, blank = pdf_lines(filename, data)
        doubts += [Doubt(DoubtKind.PAGES_WITHOUT_TEXT, (_spans(blank),))] * bool(blank)
        adventure = read_document(lines, bestiary)
    elif data.startswith(ZIP):
        lines = office_lines(filename, data)
        limits.within(sum(len(line.text) for line in lines), limits.ADVENTURE_TEXT, say.CHARACTERS)
        adventure = read_document(lines, bestiary)
    else:
        text, assumed = _decoded(filename, data)
        doubts += [Doubt(DoubtKind.ENCODING_ASSUMED, (assumed,))] * bool(assumed)
        if (fenced := re.match(r"\s*```(?:json)?\s*(?=\{)", text)) and text.rstrip().endswith("```"):
            text = text[fenced.end() :].rstrip().removesuffix("```")
        if re.match(r'\s*(?://.*\s+)?(?:\{\s*["}]|\[\s*[\[{\]]\s*["\]0-9]|\[\s*\]\s*$)', text):
            adventure = _from_json(filename, text, bestiary)
        elif re.match(r"\s*<(?:\?xml|svg)", text):
            raise ReadError(say.not_an_adventure(filename))
        else:
            limits.within(len(text), limits.ADVENTURE_TEXT, say.CHARACTERS)
            adventure = read_document(text_lines(text), bestiary)
    if not adventure.rooms:
        raise ReadError(say.no_rooms(filename))
    check_adventure(filename, adventure)
    return replace(adventure, doubts=(*doubts, *adventure.doubts))


def _spans(pages: list[int]) -> str:
    runs = ([page for _, page in run] for _, run in groupby(enumerate(pages), lambda each: each[1] - each[0]))
    return listed(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _decoded(filename: str, data: bytes) -> tuple[str, str]:
    if data.startswith(OLD_OFFICE):  # which is also how Word wraps a DOCX that has a password
        raise ReadError(
            (say.locked if "EncryptedPackage".encode("utf-16-le") in data else say.not_an_adventure)(filename)
        )
    try:
        text, assumed = decode(data, limits.ADVENTURE_BYTES)
    except ReadError:
        raise ReadError(say.not_an_adventure(filename)) from None
    if not text.strip():
        raise ReadError(reading_files.empty_file(filename))
    return text, assumed


def _from_json(filename: str, text: str, bestiary: Bestiary) -> Adventure:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise ReadError(reading_files.broken_json(error.lineno, error.colno, error.msg)) from None
    except (RecursionError, ValueError):
        raise ReadError(reading_files.json_too_deep()) from None
    if isinstance(content, dict):
        if content.get("format") == FORMAT:
            return read_export(filename, content)
        for is_one, read in ((is_donjon, read_donjon), (is_watabou, read_watabou)):
            if is_one(content):
                try:
                    return read(content, Figures(bestiary))
                except msgspec.ValidationError as error:
                    raise ReadError(say.broken_adventure(filename, str(error))) from None
    raise ReadError(say.not_an_adventure(filename))
