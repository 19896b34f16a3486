"""ODT and DOCX files: their paragraphs, headings, tables, and the numbers that the word processor counts itself."""

import io
import zipfile
import zlib
from collections.abc import Callable
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rules import limits
from rules.errors import ReadError
from rules.reading.adventures.formats.docx import Docx
from rules.reading.adventures.formats.odt import Odt
from rules.reading.adventures.lines import Line
from rules.text import adventure_files as say
from rules.text.reading_files import unpacked_bytes

_BROKEN = (
    zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, ParseError, DefusedXmlException,
    NotImplementedError,
)  # fmt: skip


def office_lines(filename: str, data: bytes) -> list[Line]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names, part = archive.namelist(), _reader(filename, archive)
            if main := next(
                (name for name in ("word/document.xml", "word/document2.xml") if name in names), ""
            ):
                return Docx(part("word/styles.xml"), part("word/numbering.xml")).read(part(main))
            manifest = part("META-INF/manifest.xml")
            if "encrypted-package" in names or manifest.find(".//{*}encryption-data") is not None:
                raise ReadError(say.locked(filename))
            content = part("content.xml")
            if content.find("{*}body/{*}text") is None:
                raise ReadError(say.not_an_adventure(filename))
            return Odt(part("styles.xml"), content).read(content)
    except _BROKEN:
        raise ReadError(say.damaged(filename, "an ODT or DOCX file")) from None


def _reader(filename: str, archive: zipfile.ZipFile) -> Callable[[str], Element]:
    unpacked = 0

    def part(name: str) -> Element:
        nonlocal unpacked
        if name not in archive.namelist():
            return Element("missing")
        entry = archive.getinfo(name)
        if entry.flag_bits & 1:
            raise ReadError(say.locked(filename))
        # Other methods unpack all that they are given, whatever is asked for.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        unpacked += entry.file_size
        limits.within(unpacked, limits.UNPACKED_BYTES, unpacked_bytes(filename))
        with archive.open(entry) as file:
            root: Element = fromstring(file.read(entry.file_size))
        return root

    return part
