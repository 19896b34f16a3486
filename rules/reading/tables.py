"""A table inside a longer text has its tokens put in the order of a stat line: name, label, value, label…"""

import re
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from rules.monsters.names import is_plural
from rules.reading import grammar
from rules.reading.callings import calling_at
from rules.reading.labels import Label, labels_at
from rules.reading.tokens import (
    PADDING,
    Fate,
    Token,
    content,
    joined,
    mark,
    tokens_of,
    trimmed,
    typed,
    word_set,
    words_in,
)
from rules.reading.vocabulary import ATTACKS
from rules.text import reading_notes as say
from rules.text.message import Message

Line = list[Token]
_ONE_WORD = ("hp", "level", "race", "class", "damage")  # values that only a space parts from the next
_LABELS = 24  # of one stat block
_FIGHTING = ATTACKS | word_set("damage hit immune save poison spell cast weapon")
_WANDERING = ("Number", "AC", "HD")


class _Row(NamedTuple):
    key: str
    label: Line
    cells: list[Line]


def with_tables_as_lines(tokens: list[Token], notes: list[Message]) -> list[Token]:
    lines: list[Line] = []
    for token in tokens[: -len(PADDING)]:
        lines += [[]] * bool(token.breaks or not lines)
        lines[-1].append(token)
    lines = [part for line in lines for part in _with_rows_apart(line)]
    lines = [_with_implied_labels(line, notes) for line in lines if trimmed(line)]
    done: list[Line] = []
    at = 0
    while at < len(lines):
        at = (
            _values_below(lines, at, done)
            or _by_rows(lines, at, done)
            or _by_shapes(lines, at, done, notes)
            or _by_columns(lines, at, done, notes)
        )
    return content(token for line in done for token in line)


def _mark(plain: str, breaks: int = 0) -> Token:
    return Token("MARK", plain, plain, lead=" " * (plain != ":"), breaks=breaks, fate=Fate.PUNCTUATION)


def _on_one_line(tokens: Line) -> Line:
    for token in tokens:
        token.breaks, token.lead, token.heading = 0, " " if token.breaks or token.wide else token.lead, False
    return tokens


def _field(label: Line, value: Line) -> Line:
    if not (label and trimmed(value, "-?")):
        return []
    return [_mark(";"), *trimmed(_on_one_line(label), ":"), _mark(":"), *trimmed(_on_one_line(value), ":")]


def _cells(line: Line) -> list[Line]:
    piped = any(token.plain == "|" for token in line)
    cells: list[Line] = [[]]
    for token in line[joined(line[:1]) == "|" :]:
        if token.plain == "|" or (not piped and token.wide and cells[-1]):
            cells.append([])
        cells[-1] += [token] * (token.plain != "|")
    return cells[:-1] if piped and not cells[-1] else cells


def _words(line: Line) -> list[Line]:
    words: list[Line] = []
    for token in line:
        words += [] if words and (token.glued or token.among("( [")) else [[]]
        words[-1].append(token)
    return words


def _label(cell: Line) -> Label | None:
    found = labels_at([*cell[:9], *PADDING], 0)
    return found[0][0] if found and joined(cell[found[0][1] :][:1]) in ("", ":", ".", "(") else None


def _with_rows_apart(line: Line) -> list[Line]:
    """A table with a column for each creature, whose line breaks are lost, has a row for each label."""
    if not any(a.plain == "hd" and b.plain == ":" for a, b in pairwise(line)):
        return [line]
    padded, starts, at = [*line, *PADDING], [0], 1
    while at < len(line):
        end = next((end for _, end in labels_at(padded, at) if padded[end].plain == ":"), 0)
        starts += [at] * bool(end)
        at = max(at + 1, end)
    rows = [line[start:end] for start, end in pairwise([*starts, len(line)])]
    wide = [row for row in rows if row[0].among("hd ac") and len(_cells(row[2:])) > 1]
    if len(wide) < 2 or any(not token.figure for row in wide for token in row[2:] if token.wide):
        return [line]
    for row in rows[1:]:
        row[0].breaks = 1
    return rows


def _with_implied_labels(line: Line, notes: list[Message]) -> Line:
    """A row of a B/X wandering table needs no header: it ends in a save, morale and alignment."""
    if not (
        12 < len(line) < 60 and line[0].kind == line[-2].kind == "NUMBER" and line[-1].among("l n c any")
    ):
        return line
    words = _words(line)
    first = next((at for at, word in enumerate(words[2:], 2) if word[0].figure), len(words))
    save = calling_at([*words[-3], *PADDING], 0) if len(words) > first + 7 else None
    if not (
        save
        and save.code
        and words[1][0].kind == "WORD"
        and all(w[-1].figure or w[-1].plain == "*" for w in words[first : first + 3])
    ):
        return line
    labels = [tokens_of(label) for label in (*_WANDERING, "Move", "Damage", "Save", "ML", "AL")]
    cells = [*words[first : first + 4], *words[-4:]]
    mark(words[0], Fate.KEY)
    notes.append(say.columns_assumed())
    fields = [token for label, cell in zip(labels, cells, strict=True) for token in _field(label, cell)]
    return [_mark(";", 2), *(token for word in words[1:first] for token in word), *fields]


def _by_shapes(lines: list[Line], at: int, done: list[Line], notes: list[Message]) -> int:
    """A row copied without its header: `Mobat | 4 | 2 [17] | 1 bite (2d4)`. Returns where it ends, or 0."""
    line = lines[at]
    if not any(token.plain == "|" or "\t" in token.lead for token in line[1:12]):
        return 0
    name, *cells = [cell for cell in _cells(line) if cell] or [[]]
    if len(cells) < 2 or name[0].kind != "WORD" or len(name) > 9 or labels_at([*name, *PADDING], 0):
        return 0
    labelled = [_labelled_keys(cell) for cell in (name, *cells)]
    if any(labelled):  # a stat line in the last cell, after codes that are nobody's name
        if any(labelled[:-1]) or not {"hd", "ac"} <= labelled[-1] or not _label_leads(cells[-1]):
            return 0
        done.append([_mark(";", 2), *_on_one_line(name), _mark(":"), *_on_one_line(cells[-1])])
        return at + 1
    armour = next((cell for cell in cells if _is_both_armour_classes(cell)), [])
    dice = next((cell for cell in cells[:2] if cell is not armour and _is_hit_dice(cell)), [])
    attacks = next((cell for cell in cells if cell is not dice and _tells_of_fighting(cell)), [])
    # Without an armour class the number might be anything, so the row must be one of such rows alone.
    plain = len(cells) == 2 and attacks and not is_plural(typed(name))
    plain = plain and all(joined(above[:1]) == ";" for above in done[-1:])
    if not dice or not (armour or (plain and dice[0].kind != "DICE")):
        return 0
    rolled = any(token.kind == "DICE" for token in attacks)
    columns = {"HD": dice, "AC": armour, "Attacks" if rolled else "Special": attacks}
    notes.append(say.cells_assumed({label: typed(cell) for label, cell in columns.items() if cell}))
    fields = [token for label, cell in columns.items() for token in _field(tokens_of(label), cell)]
    done.append([_mark(";", 2), *_on_one_line(name), _mark(":"), *fields[1:]])
    return at + 1


def _labelled_keys(cell: Line) -> set[str]:
    padded = [*cell, *PADDING]
    labels = (found for at in range(len(cell)) for found in labels_at(padded, at))
    return {
        label.key
        for label, end in labels
        if label.key in ("hd", "hp", "ac") and any(token.figure for token in padded[end : end + 2])
    }


def _label_leads(cell: Line) -> bool:
    return bool(labels_at([*cell[:9], *PADDING], 0)) or (joined(cell[1:2]) == ":" and len(cell[0].raw) < 5)


def _is_both_armour_classes(cell: Line) -> bool:
    both = re.fullmatch(r"(-?[0-9]{1,2})\[([0-9]{1,2})\]", joined(cell[:6]))
    return both is not None and int(both[1]) + int(both[2]) in (19, 20)


def _is_hit_dice(cell: Line) -> bool:
    dice = grammar.parse("hd", cell[:12])
    return dice is not None and len(dice.tokens) == len(cell)


def _tells_of_fighting(cell: Line) -> bool:
    return any(token.singular in _FIGHTING for token in cell) or (
        len(words_in(cell)) > 0 and any(a.plain == "(" and b.kind == "DICE" for a, b in pairwise(cell))
    )


def _values_below(lines: list[Line], at: int, done: list[Line]) -> int:
    """A PDF may give a column of labels, and then the column of their values. Returns where they end, or 0."""
    labels = list(takewhile(lambda line: line[-1].plain == ":" and _label(line), lines[at : at + _LABELS]))
    end = at + 2 * len(labels)
    values, following = lines[at + len(labels) : end], lines[end : end + 1]
    wraps = any(line[0].breaks == 2 for line in values[1:]) or any(line[0].breaks == 1 for line in following)
    if len(labels) < 4 or len(values) < len(labels) or (wraps and values[0][0].breaks == 2):
        return 0
    pairs = list(zip(labels, values, strict=True))
    numbered = [value for label, value in pairs if joined(label[:1]) in ("ac", "hd", "morale", "xp")]
    if not all(value[0].figure for value in numbered):
        return 0
    done += [[_mark(";", 1), *_field(label, value)[1:]] for label, value in pairs]
    return end


def _by_rows(lines: list[Line], at: int, done: list[Line]) -> int:
    """A line of labels over lines of values. Returns where it ends, or 0."""
    split = _cells if len(_cells(lines[at])) > 1 else _words
    header = split(lines[at])
    keys = [label.key if (label := _label(cell)) else "" for cell in header]
    mostly_labels = keys.count("") * 2 <= len(keys) + 1 or {"hp", "ac"} <= set(keys)
    if len(set(keys) - {""}) < 2 or not mostly_labels or any(token.figure for token in lines[at]):
        return 0
    end = at + 1
    while (
        end < len(lines)
        and len(cells := split(lines[end])) == len(header)
        and not any(map(_label, cells[1:]))
    ):
        named = keys.index("name") if "name" in keys else 0 if not keys[0] and words_in(cells[0]) else None
        fields = [token for n, cell in enumerate(cells) if n != named for token in _field(header[n], cell)]
        if named is None or not cells[named]:
            done.append([_mark(";", 1), *fields[1:]])
        else:
            mark(header[named])
            done.append([_mark(";", 2), *_on_one_line(cells[named]), _mark(":"), *fields[1:]])
        end += 1
    return end if end > at + 1 else 0


def _row(line: Line) -> _Row | None:
    """A line that begins with a label and has no other, with its value for each creature."""
    line = line[line[0].plain == "|" :]
    if not (found := labels_at([*line[:9], *PADDING], 0)):
        cells = [cell for cell in _cells(line[2:]) if cell] if joined(line[1:2]) == ":" else []
        return _Row("", line[:2], cells) if cells[1:] else None  # `Swim:`
    label, start = found[0]
    start += joined(line[start : start + 1]) == ":"
    value = line[start:]
    cells = [cell for cell in _cells(value) if cell]
    more_labels = any(b.plain == ":" and _label([a]) for a, b in zip(value, value[1:], strict=False))  # noqa: RUF007
    if (
        more_labels
        or len(labels := set(filter(None, map(_label, cells)))) > 1
        or any(other.rule == "ability" for other in labels)
        or (label.key == "name" and len(cells) < 2)
    ):
        return None
    if len(cells) == 1 and (label.key != "class" or len(cells[0]) == len(value)):
        cells = _run_together(label, cells[0]) or cells
    return _Row(label.key, line[:start], cells)


def _run_together(label: Label, value: Line) -> list[Line]:
    """Values with only spaces between them, each known by its shape; or none."""
    if label.key in _ONE_WORD:
        words = _words(value)
        if label.key != "damage" or not any(word[0].kind == "WORD" for word in words):
            return words
        starts = [at for at, token in enumerate(value) if token.kind == "DICE"]
        if starts[:1] != [0] or any(value[at - 1].singular not in ATTACKS for at in starts[1:]):
            return []
        return [value[start:end] for start, end in pairwise([*starts, len(value)])]  # `1d4 bite 2d6 bite`
    cells, at, padded = [], 0, [*value, *PADDING]
    while at < len(value):
        calling = calling_at(padded, at) if label.key == "save" else None
        parsed = grammar.parse(label.rule, value, at) if label.rule and not calling else None
        if not (end := calling.end if calling else at + len(parsed.tokens) if parsed else 0):
            return []
        cells.append(value[at:end])
        at = end
    return cells


def _by_columns(lines: list[Line], at: int, done: list[Line], notes: list[Message]) -> int:
    """Labels down the side, and a column for each creature. Lines that are no such table pass as they are."""
    rows, end = [], at
    while end < len(lines) and (row := _row(lines[end])):
        rows.append(row)
        end += 1
    width = max((len(row.cells) for row in rows if row.key in ("hd", "class")), default=0)
    if (
        width < 2
        or sum(len(row.cells) == width for row in rows if row.key in ("hd", "class", "hp", "ac")) < 2
    ):
        done += lines[at : max(end, at + 1)]
        return max(end, at + 1)
    notes += [
        say.not_used((typed([token for part in (row.label, *row.cells) for token in part]),))
        for row in rows
        if row.key in ("hd", "hp", "ac", "morale") and len(row.cells) not in (0, 1, width)
    ]
    names = next((row.cells for row in rows if row.key == "name" and len(row.cells) == width), None)
    names = names or _names(done, width)
    for n in range(width):
        done.append([_mark(";", 2), *_on_one_line(names[n] if names else []), _mark(":")])
        for row in rows:
            fits = row.key not in ("name", "") and len(row.cells) in (1, width)
            done[-1] += _field(row.label, row.cells[n % len(row.cells)]) if fits else []
    return end


def _names(done: list[Line], width: int) -> list[Line]:
    """Takes them from the lines above: cells, or else words shared out evenly."""
    names = [cell for cell in _cells(done[-1]) if cell] if done else []
    if len(names) == width + 1:  # the heading is on the same line
        done[-1:] = [names.pop(0), []]
    length = int(len(names) == width)
    for lines in () if length else range(min(len(done), 2 * width), 0, -1):
        words = [word for line in done[-lines:] for word in _words(line[: 9 * width])]
        labelled = joined(words[0]) == "name"
        words = words[labelled:]
        if len(words) % width == 0 and 0 < len(words) <= 3 * width and (lines == 1 or labelled):
            shares = groupby(enumerate(words), lambda pair: pair[0] * width // len(words))  # noqa: B023
            names, length = [[token for _, word in share for token in word] for _, share in shares], lines
            break
    del done[len(done) - length :]
    heading = list(trimmed(done[-1])) if length and done else []
    said = {token.singular for name in names for token in name}
    if 0 < len(heading) < 4 and said.isdisjoint(token.singular for token in heading):
        done.pop()
        family = _on_one_line(heading[::-2] if joined(heading[1:2]) == "," else heading)  # `Snapjaw, Marsh`
        for word in family:
            word.lead = " " if word in (heading[0], family[0]) else word.lead
        return [[*name, *family] for name in names]  # `Lesser` Snapjaw
    return names if length else []
