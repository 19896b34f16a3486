"""In a list that someone typed, every name is a creature unless it is a title or is said twice."""

from itertools import pairwise

from rules.errors import ReadError
from rules.monsters.names import is_plural
from rules.reading.callings import calling_of
from rules.reading.counts import count_at
from rules.reading.draft import SUMMARY, Block, Draft
from rules.reading.field import Field
from rules.reading.lookup import kinship
from rules.reading.mentions import Mention, Source
from rules.reading.tokens import PADDING, Fate, joined, mark, trimmed, typed, words_in
from rules.reading.vocabulary import ALIGNMENTS, BANDS, RANKS
from rules.text import reading as say
from rules.text import reading_notes

_FOR_ALL = ("level", "hd", "hp", "ac", "morale", "damage")
_CROWDS = BANDS | {"army", "host", "legion", "mob"}
_AFTER_ALL = "with have having at are of them"


def settle(source: Source, draft: Draft) -> None:
    blocks = draft.blocks
    if (
        blocks[1:]
        and not blocks[0].name
        and not blocks[0].fields.keys() & {"class", "code", *blocks[-1].fields}
    ):
        blocks[-1].fields |= blocks.pop(0).fields  # the figures came before the name
    unknown = {block for block in blocks if not block.count and not source.known(Mention(0, 0, block.words))}
    one_breath = blocks[1:] and all(block.listed for block in blocks[1:])
    if one_breath and len(unknown) == len(blocks) and SUMMARY & blocks[-1].fields.keys():
        fields = blocks[-1].fields  # `Smith and Sons AD: 3d8`
        mark(name := trimmed(source.tokens[: min(field.start for field in fields.values())]))
        draft.blocks = [Block(typed(name), fields=fields, shown=typed(name), named=True)]
        return
    for before, block in pairwise([Block(), *blocks]):
        _check_count(block, before)
    twice = {before for before, block in pairwise(blocks) if _is_said_again(draft, before, block)}
    draft.blocks = [block for block in blocks if block not in twice]
    if draft.blocks[1:] and _is_title(source, draft, draft.blocks[0], draft.blocks[1], unknown):
        del draft.blocks[0]
        draft.blocks[0].listed = False
    for at, block in enumerate(draft.blocks):
        _check_band(source, block)
        _share_with_all(source, draft, block, at)


def _check_band(source: Source, block: Block) -> None:
    """Neither `party of 5` nor `orc horde` is one creature."""
    words = block.words
    several = block.count is not None and block.count.highest > 1
    if block.named or several or len(words) < 2 or SUMMARY & block.fields.keys():
        return
    band = words[0].plain in BANDS and words[1].plain == "of" and not any(w.raw.istitle() for w in words[3:])
    if band and count_at([*words[2:3], *PADDING], 0):
        raise ReadError(say.band_of_what(typed(words[:3])))
    of_monsters = source.is_monster(words[:-1]) and not source.listed(words)
    if words[-1].plain in _CROWDS and of_monsters and "hd" not in block.fields:
        raise ReadError(say.how_many(typed(words)))


def _share_with_all(source: Source, draft: Draft, last: Block, at: int) -> None:
    """`2 orcs and 3 goblins, all 6 hp`: for each kind before it that has no such figure of its own."""
    shared = [f for f in last.fields.values() if f.key in _FOR_ALL and f.values < 2 and f.start]
    said = [
        n
        for field in shared
        for n in range(max(1, field.start - 3), field.start)
        if source.tokens[n].among("all both")
        and all(t.among(_AFTER_ALL) for t in source.tokens[n + 1 : field.start])
    ]
    if not (last.count and last.count.highest > 1):  # `an orc and a goblin, 6 hp each`
        said += [f.start - 1 for f in shared if "each" in words_in(source.tokens[f.start : f.end + 1])]
    if not said:
        return
    shared = [field for field in shared if field.start > min(said)]
    first = at
    while first and _lacks(draft.blocks[first - 1], shared):
        first -= 1
    for block in draft.blocks[first:at]:
        block.fields |= {field.key: field for field in shared}
    if first < at:
        figures = typed(trimmed(source.tokens[min(said) : max(field.end for field in shared)]))
        names = tuple(block.shown for block in draft.blocks[first : at + 1])
        draft.notes.append(reading_notes.said_of_all(figures, names))


def _lacks(block: Block, fields: list[Field]) -> bool:
    calling = calling_of(block.fields["class"].value) if "class" in block.fields else None
    has_level = "code" in block.fields or (calling is not None and calling.level is not None)
    own = block.fields.keys() | ({"level"} if has_level else set())
    return own.isdisjoint({*SUMMARY, *(field.key for field in fields)})


def _is_said_again(draft: Draft, before: Block, block: Block) -> bool:
    """`6 imps. Imp: AC 14, HD 2` is six imps."""
    stat_block = block.listed and "hd" in block.fields and block.joiner in (".", "\n", ":", "|")
    if (
        not stat_block
        or kinship(before.name, block.name) < 2
        or block.count not in (None, before.count or block.count)
    ):
        return False
    if before.count and not block.count:
        block.count, block.shown = before.count, before.shown
        draft.notes.append(reading_notes.count_from_prose(before.shown))
    block.listed = before.listed
    return True


def _is_title(source: Source, draft: Draft, first: Block, second: Block, unknown: set[Block]) -> bool:
    if first.fields or not second.listed or second.joiner not in (":", "\n", "", "(", ".", "-", "|"):
        return False
    if joined(first.phrase[-1:]) == "of" and first.count and first.count.highest > 1:
        raise ReadError(say.no_multiplying(first.shown))
    if {first, second} <= unknown and "hd" in second.fields:  # a name, and a line about it
        mark(second.head, Fate.UNREAD)
        second.name, second.shown, second.words = first.name, first.shown, first.words
        return True
    introduces = second.joiner in (":", "(") and (second.count or is_plural(first.name)) and not first.count
    if second.joiner == "-" and second.count and second.count.highest > 1 and not first.count:
        introduces = not source.is_monster(first.words)  # `Militia - 100 peasants`
    if all(word.plain in ALIGNMENTS for word in first.words) and first.words and "class" in second.fields:
        second.shown = f"{first.shown} {second.shown or second.fields['class'].text}"  # `evil cleric level 5`
        return True
    if first in unknown or introduces:
        draft.title = draft.title or first.shown
        draft.notes.append(reading_notes.taken_as_title(first.shown))
    return bool(first in unknown or introduces)


def _check_count(block: Block, before: Block) -> None:
    """Refuses a number of creatures that is no number, or that may be counted already."""
    phrase, text = block.phrase[:12], typed(block.phrase[:40])
    if not phrase:
        return
    some_of_them = block.count and (
        any(token.among("is are has have") for token in phrase[1:2])
        or (before.count and len(block.words) == 1 and block.words[0].plain.endswith("ed"))  # `one wounded`
    )
    ranks = before.count and block.listed and block.joiner == "(" and any(t.singular in RANKS for t in phrase)
    if some_of_them or ranks or any(token.among("including incl") for token in phrase):
        raise ReadError(say.counted_already(text))
    if block.joiner == "with" and joined(before.phrase[-1:]) == "each":
        raise ReadError(say.so_many_each(text))
    if not block.fields.keys() & {"hd", "ad"} and any(token.among("vs versus against") for token in phrase):
        raise ReadError(say.not_one_group(text))
    several = block.count is not None and block.count.highest > 1
    if several and "class" in block.fields and 1 < len(block.words) < 4 and not is_plural(block.name):
        raise ReadError(say.name_unclear(text))  # `3 candles Ben, Thief 1`
    vague = any(token.among("some several many few lots no numerous") for token in phrase[:2])
    vague = vague or (phrase[0].among("a an") and joined(phrase[2:3]) == "of" and not several)
    unsure = block.words[1:] and (block.words[0].figure or block.words[0].among("or to - / k *"))
    if (vague and is_plural(phrase[-1].raw)) or unsure:
        raise ReadError(say.how_many(text))
