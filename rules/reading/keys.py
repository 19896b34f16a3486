"""The keys of rooms, and the numbers of a table's rows or a list's items. None of them is a count."""

from itertools import pairwise

from rules.monsters.names import is_plural
from rules.reading.counts import count_at, figure_end, name_words
from rules.reading.labels import UNITS, labels_at
from rules.reading.tokens import Fate, Token, content, mark, typed
from rules.reading.vocabulary import NUMBER_WORDS, is_gear, is_prose
from rules.text import reading_notes as say
from rules.text.message import Message

_TITLE = 12  # tokens


def without_keys(tokens: list[Token], notes: list[Message]) -> list[Token]:
    kept: list[Token] = []
    at = item = 0
    while (token := tokens[at]).plain:
        if (
            token.plain == '"' and token.breaks and tokens[at + 1].figure
        ):  # a quoted line that begins with a count
            token.fate, tokens[at + 1].breaks = Fate.MARKUP, token.breaks
            at += 1
            continue
        if token.plain == "contents" and token.breaks and (end := _contents_end(tokens, at)):
            mark(tokens[at:end], Fate.KEY)
            at = end
            continue
        in_turn = (
            bool(item) and token.plain == str(item + 1) and not token.glued
        )  # a list with no line breaks
        carries_on = tokens[at - 1].among(", : # / + -") or (token.breaks == 1 and labels_at(tokens, at - 1))
        end = _key_end(tokens, at, notes) if in_turn or (token.breaks and not carries_on) else at
        if end > at and tokens[end].plain:
            item = item + 1 if in_turn else int(token.plain == "1" and tokens[at + 1].among(". )"))
            mark(tokens[at:end], Fate.KEY)
            tokens[end].breaks, tokens[end].keyed, tokens[end].heading = 2, True, token.heading
            at = end
        kept.append(tokens[at])
        at += 1
    return content(kept)


def _contents_end(tokens: list[Token], start: int) -> int:
    """A page's numbered table of contents runs to the next heading. 0 for a chest's contents."""
    if not (tokens[start].heading and tokens[start + 1].plain == "1" and tokens[start + 1].breaks):
        return 0
    return next(
        (at for at, token in enumerate(tokens[start + 1 : start + 200], start + 1) if token.heading), 0
    )


def _is_letter(token: Token) -> bool:
    return token.kind == "WORD" and len(token.plain) == 1 and token.plain != "x"


def _key_end(tokens: list[Token], start: int, notes: list[Message]) -> int:
    """`12.`, `12a:`, `H12.`, `Room 4`, `5-7`, `| 3 |`, `**6**`, `A. ORC LAIR`. Without one, `start`."""
    at = start + tokens[start].among("| ( [")
    if not start and tokens[0].plain == "level" and tokens[1].kind == "NUMBER":  # of a dungeon
        at = 2 + tokens[2].among(", : - .")
        if not tokens[at].among("room area"):
            return at if tokens[0].heading and (at > 2 or tokens[at].breaks) else start
    placed = tokens[at].among("room rooms area areas hex location encounter cave chamber #")
    at += placed + (placed and tokens[at + 1].plain == "#")
    lettered = _is_letter(tokens[at]) and tokens[at + 1].glued
    number = tokens[at := at + lettered]
    if lettered and number.plain == "." and not start and tokens[at + 1].raw.isupper():
        return at + 1
    if number.kind != "NUMBER" or len(number.plain) > 5:
        return start
    ranged = (
        tokens[at + 1].among("- to")
        and tokens[at + 2].figure
        and tokens[at + 1].glued == tokens[at + 2].glued
    )
    at += 1 + 2 * ranged
    at += _is_letter(tokens[at]) and tokens[at].glued
    after, then, within = tokens[at], tokens[at + 1], start > 0 and not tokens[start].heading
    glued = then.glued and not (after.among("| :") and not start and not lettered and then.kind != "NUMBER")
    if after.among(". : ) | & -") and not (glued or after.breaks or (after.plain == ")" and lettered)):
        figure = within and (after.among("| & -") or then.plain in UNITS)
        return start if figure or (lettered and labels_at(tokens, at + 1)) else at + 1
    if not lettered and (
        (after.plain == "." and then.kind == "WORD")
        or (after.plain == "," and not start and then.kind != "NUMBER")
    ):
        return at + 1
    if not (lettered or after.breaks) and after.kind == "DICE" and name_words(tokens, figure_end(tokens, at)):
        notes += [say.taken_as_key(typed(tokens[start:at]))] * (not start)
        return at
    if within and not (tokens[start].breaks == 2 and number.bold and not after.bold):
        return start
    if (
        placed
        or (number.plain[0] == "0" and number.plain[1:].isdecimal())
        or (lettered and tokens[start].heading)
    ):
        return at
    return (
        at if not lettered and after.plain not in UNITS and _is_no_count(tokens, at, ranged, notes) else start
    )


def _is_no_count(tokens: list[Token], at: int, ranged: bool, notes: list[Message]) -> bool:
    """Of a number that opens the text with no mark after it."""
    key, after = tokens[at - 1], tokens[at]
    if after.kind == "NUMBER":
        counted = count_at(tokens, at)
        return bool(counted and name_words(tokens, counted.end))
    if after.kind == "DICE" or after.among("a an the") or after.plain in NUMBER_WORDS:
        return True
    if after.kind != "WORD" or after.plain == "x":
        return False
    stops = (n for n in range(at + 1, at + _TITLE) if tokens[n].among(". : ;") or tokens[n].breaks)
    end = next(stops, at + _TITLE)
    figures = next(
        (n for n in range(at, end) if tokens[n + 1].kind == "NUMBER" and labels_at(tokens, n)), None
    )
    title, following = tokens[at : figures or end], tokens[end : end + 14]
    name, set_off = name_words(tokens, at), key.bold and not after.bold
    plural = is_plural(typed(name)) or any(  # `3 mummies wrapped in linen`, unlike `14 Goblins den`
        is_plural(word.raw)
        and then.raw.islower()
        and (word.raw.islower() or then.plain.endswith(("ed", "ing")))
        for word, then in pairwise(name)
    )
    if figures is None and is_prose(following):
        shouted = typed(title).isupper() and not typed(following).isupper()
        if shouted or set_off or not plural:
            return key.plain != "1" or shouted or len(title) > 1
    if key.heading and not plural and key.plain != "1" and following[0].plain:
        return not any(token.among("hd ac hp") for token in (*title, *following, tokens[figures or 0]))
    in_column = ranged or "\t" in after.lead or " " * 5 in after.lead
    has_count = _has_a_count(tokens, at, at + len(title))
    if has_count and plural and after.raw.islower() and not (in_column or set_off):
        return False  # in `3 ogres 2d6` the dice may be damage, and are refused later
    if has_count or set_off or (in_column and not plural):
        notes.append(say.taken_as_key(typed(tokens[:at][-5:])))
        return True
    return False


def _has_a_count(tokens: list[Token], start: int, end: int) -> bool:
    """`Goblins (2d4)`, `Goblin, 2-8`, `Goblins 2d4`; but not `orcs, 1d4 wolves` or `2 claws 1d4`."""
    for at in range(start + 1, end):
        stop, before = figure_end(tokens, at), tokens[at - 1]
        if tokens[at].kind == "DICE" or (stop > at + 1 and (before.plain == "(" or not tokens[stop].plain)):
            counts_another = not tokens[stop].breaks and name_words(tokens, stop)
            follows_name = before.among("( , | &") or is_plural(before.raw)
            return follows_name and not counts_another and not is_gear(tokens[max(start, at - 2) : at])
    return False
