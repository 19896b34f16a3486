"""Bytes become text."""

import codecs
import re

from rules import limits
from rules.errors import ReadError
from rules.text import reading_files as say

_NOT_TEXT = {b"\xd0\xcf\x11\xe0": "office", b"%PDF": "pdf", b"{\\rtf": "rtf"}
_MARKS = "“”„‘’–—…•×½¼¾°†‡§©®™«»€£·\xa0"
# The letters beyond ASCII of each language that a code page serves. The commonest pages come first.
_ALPHABETS = {
    "cp1252": (
        "àâæçéèêëîïôœùûüÿ",
        "äöüßé",
        "áéíñóúü¡¿",
        "áàâãçéêíóôõú",
        "åäöé",
        "æøåé",
        "àèéìòù",
        "áðéíóúýþæö",
    ),
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    "cp1254": ("çğıöşüâ",),
    "mac_roman": ("àâçéèêëîïôùûüäöáíñóú",),
}


def decode(data: bytes, most: int = limits.FILE_BYTES) -> tuple[str, str]:
    """The text, and the encoding if one had to be assumed."""
    limits.within(len(data), most, "bytes in a file")
    if kind := next((kind for start, kind in _NOT_TEXT.items() if data.startswith(start)), ""):
        raise ReadError(say.not_text(kind))
    try:
        text, assumed = data.decode(_unicode(data)), ""
    except UnicodeDecodeError:
        assumed = _legacy(data := data.removeprefix(codecs.BOM_UTF8))
        text = data.decode(assumed, errors="replace")
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if sum(c < "\t" or "\x0d" < c < " " for c in text[:1000]) > len(text[:1000]) // 100:
        raise ReadError(say.not_text(""))
    return text, assumed


def decode_text(data: bytes) -> str:
    return decode(data)[0]


def _unicode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    return ("utf-16-le" if odd > even else "utf-16-be") if max(even, odd) * 4 > len(data[:400]) else "utf-8"


def _legacy(data: bytes) -> str:
    """A roster has too few accents for charset-normalizer's statistics, so Latin pages go by their alphabets."""
    words = list(dict.fromkeys(w for w in re.findall(rb"[A-Za-z\x80-\xff]+", data) if not w.isascii()))[:2000]
    if sum(
        len(word) > 2 and sum(byte > 127 for byte in word) * 3 > len(word) * 2 for word in words
    ) * 2 > len(words):
        from charset_normalizer import from_bytes

        sample = b" ".join(words)
        if re.fullmatch(
            r"(?:[А-ЯЁІЇЄҐ]?[а-яёіїєґ]*\W+|[А-ЯЁ]+\W+|[A-Za-z]\w*\W+)*+",
            sample.decode("cp1251", "replace") + " ",
        ):
            return "cp1251"
        best = from_bytes(
            sample, cp_isolation=["cp1251", "koi8_r", "cp866", "cp1253", "cp932", "gb18030", "big5", "cp949"]
        ).best()
        return best.encoding if best else "cp1251"
    return max(_ALPHABETS, key=lambda page: max(_fit(words, page, letters) for letters in _ALPHABETS[page]))


def _fit(words: list[bytes], page: str, letters: str) -> int:
    """How many of the words could be spelt so: with that alphabet, and with no mark or capital inside."""
    inner = f"[a-z{letters}’–—]"
    word = re.compile(
        f"[{_MARKS}]*(?:[A-Za-z{letters}{letters.upper()}İ]{inner}*|[A-Z{letters.upper()}]+)?[{_MARKS}]*"
    )
    return sum(bool(word.fullmatch(each.decode(page, errors="replace"))) for each in words)
