"""Markdown and plain text. One reader takes both, since a file's name does not say which it is."""

import html
import re
from itertools import groupby

from rules.reading.adventures.formats.running_heads import without_running_heads
from rules.reading.adventures.lines import BOLD, BULLET, END_BOLD, Line, cleaned, ends_sentence, plain, tidy
from rules.reading.adventures.read_aloud import is_label, mark_quotation

_FRONT_MATTER = re.compile(r"\A\s{0,20}---[ \t]*\n((?:[\w-]+:.*\n)(?:.*\n){0,100}?)---[ \t]*\n")
_HYPHEN = re.compile("(?<=\\w)[\x02\ufffe\xad]\n?")
_MARKUP = tuple(
    (re.compile(pattern), kept)
    for pattern, kept in (
        (r"<!--(?:[^<]{0,2000}?)-->|\{[%:#.][^{}\n]{0,200}\}|^\^\w+$", ""),
        (r"!\[\[[^\[\]\n]{0,200}\]\]|!\[[^\[\]]{0,200}\]\([^()\n]{0,500}\)", ""),
        (r"\[\[(?:[^\[\]|\n]{0,200}[|/#])?([^\[\]|\n]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\((?=[^\s()]{0,300}[/.#])[^()\n]{0,500}\)", r"\1"),
        (r"(?i)</?(?:b|strong)>", "**"),
        (r"(?i)<h([1-6])\b[^<>]{0,200}>", lambda tag: "\n" + "#" * int(tag[1]) + " "),
        (r"(?i)<br ?/?>", " "),
        (r"</?[a-z][a-z0-9]{0,12}(?: [a-z-]+(?:=[^<>]{0,400})?|\s?/)?>", ""),
        (r"&#?\w{2,8};", lambda entity: cleaned(html.unescape(entity[0]))),
        (r"(?i)\[!(?:read-?aloud|boxed(?:-?text)?|quote)\][+-]? *", ""),
        (r">!([^\n<>]{1,1000})!<|%%([^%]{1,2000})%%", r"||\1\2||"),
        (r"(?<![\w*\\])(?:\*\*\*?|__)(?=[^\s*_,;)])"
         r"((?:[^*\n]|\n(?!\n)|(?<!\*)\*(?!\*)){1,300}?)(?:\*\*\*?|__)", BOLD + r"\1" + END_BOLD),
        (r"(?<![\w*\\)])([*_])(?=[^\s*_,;)])((?:[^*_\n]|\n(?!\n)){1,600})(?<![\s\\])\1(?!\w)", r"\2"),
        (r"\\(?=[^\w\s]|_|\n)|`{1,2}(?:dice: ?)?(?!`)(?<!```)", ""),
    )
)  # fmt: skip
_QUOTE = re.compile(r"(?:>\s{0,3})+")
_CALLOUT = re.compile(r"\[![a-zA-Z][\w| -]{0,40}\][+-]? *")
_HEADING = re.compile(r"(#{1,6})(?: +|(?=[A-Z][a-z]{2}))(?!of |At+\b|App|Enc)")
_RULED = re.compile(r"[-=_*~+|:─═ ]{3,}")
_ITEM = re.compile(r"[-*+•]\s+(?![0-9]+d[0-9]+[ ,/]*$)")
_BORDERS = re.compile(r"(?<!\\)\|")


def text_lines(text: str) -> list[Line]:
    text = _HYPHEN.sub("", re.sub("\r\n?|[\x0b\x85\u2028\u2029]", "\n", text))
    title: list[Line] = []
    if front := _FRONT_MATTER.match(text := cleaned(text)):
        named = re.search(r"(?m)^(?:title|name): *[\"']?([^\n\"]+)", front[1])
        title = [Line(named[1].strip("' "), 1)] if named and "{{" not in named[1] else []
        text = text[front.end() :]
    for pattern, kept in _MARKUP:
        text = pattern.sub(kept, text)
    lines = without_running_heads([page for page in map(_page, text.split("\f")) if page])
    _number_lists(lines)
    return title + lines


def _page(text: str) -> list[Line]:
    lines: list[Line] = []
    starts, in_table, heavy = True, False, False
    quotations: list[int] = []  # for each line, the number of its blockquote, or 0
    quotation, callouts = 0, set()
    for number, typed in enumerate(text.split("\n"), 1):
        words = typed.strip()
        words = words[quoted.end() :] if (quoted := _QUOTE.match(words)) else words
        unfinished = quotation and lines and not starts and not ends_sentence(lines[-1].text)
        if bool(quoted) != bool(quotation) and not (unfinished and words[:1].islower()):
            quotation = number if quoted else 0
        if quoted and _CALLOUT.match(words):
            quotation, starts = number, True
            callouts.add(number)
        words = _CALLOUT.sub(BULLET, words)
        if not words or words.startswith(("```", "~~~", ":::")):
            starts, in_table, heavy = True, False, False
            continue
        if _RULED.fullmatch(words):
            if "|" in words and lines:
                in_table, lines[-1].text = True, _cells(lines[-1].text)
            elif lines and not starts and words[0] in "=-" and _may_be_underlined(lines):
                lines[-1].rank = 1 if words[0] == "=" else 2
            starts = True
            continue
        # Bold may run over a line's end.
        words = BOLD * heavy + words
        heavy = words.rfind(BOLD) > words.rfind(END_BOLD)
        line = Line(words + END_BOLD * heavy, starts=starts, short=typed.endswith("  ") or None)
        if heading := _HEADING.match(words):
            line = Line(plain(words[heading.end() :]).rstrip("# "), len(heading[1]))
        elif in_table or _is_row(words):
            line = Line(_cells(words), short=True)
        elif (item := _ITEM.match(words)) and not (words[0] == "+" and not starts):
            line.text, line.starts = BULLET + line.text[item.end() :], True
        line.text = tidy(line.text)
        line.starts |= is_label(line.plain)
        starts = bool(line.rank)
        if line.plain.strip(BULLET + "\t"):
            lines.append(line)
            quotations.append(quotation)
    for quotation, together in groupby(zip(quotations, lines, strict=True), lambda pair: pair[0]):
        if quotation:
            mark_quotation([line for _, line in together], callout=quotation in callouts)
    return lines


def _is_row(words: str) -> bool:
    """`||` also begins a spoiler."""
    return words.startswith("|") and words.endswith("|") and "|" in words.replace("||", "")


def _may_be_underlined(lines: list[Line]) -> bool:
    text = lines[-1].plain
    return len(text) < 80 and not text.startswith(BULLET) and (lines[-1].starts or text[0].isupper()) and (
        text[-1] not in ".,;"
    )  # fmt: skip


def _cells(row: str) -> str:
    return tidy("\t".join(_BORDERS.split(row)))


def _number_lists(lines: list[Line]) -> None:
    """Markdown counts for itself where every item is typed `1.`."""
    numbered = [line for line in lines if line.rank or re.match(r"[0-9]+\. ", line.text)]
    if any(line.text.startswith("2. ") for line in numbered):
        return
    number = 0
    for line in numbered:
        number = number + 1 if line.text.startswith("1. ") and not line.rank else 0
        if number > 1:
            line.text = f"{number}{line.text[1:]}"
