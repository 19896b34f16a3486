"""Figures that stand in prose, outside any stat block, and whose they are."""

from contextlib import suppress

from rules.dice.pool import Pool
from rules.errors import GroupfightError
from rules.monsters.names import words_of
from rules.reading import grammar
from rules.reading.counts import count_at, figure_end
from rules.reading.draft import Block, Draft
from rules.reading.field import Field
from rules.reading.heads import Head
from rules.reading.hit_points import typed_points
from rules.reading.lists import block_of
from rules.reading.mentions import Mention, Source
from rules.reading.phrases import AND
from rules.reading.runs import Run
from rules.reading.tokens import END, Fate, joined, mark, typed
from rules.reading.values import is_range
from rules.reading.vocabulary import DETERMINERS, FILLERS, LINKS, RANKS, ROLES
from rules.text import reading_notes as say

DICE = {"hd", "ad", "ac", "aac", "thac0", "hits", "class", "code", "level"}
BRACKET = 120  # tokens
_FEW = 20  # kinds


def _points_after(source: Source, mention: Mention, strays: dict[int, Run]) -> Field | None:
    """Those of `2 mounds lurk (hp 30, 28)`: a bracket, at most two words on, that opens with hit points."""
    tokens = source.tokens
    for at in range(mention.end, mention.end + 3):
        if tokens[at].plain == "(" and (run := strays.get(at + 1)) and run.fields[0].key == "hp":
            return run.fields[0] if run.fields[0].parsed else None
        if tokens[at].kind != "WORD" or tokens[at].plain in LINKS | DETERMINERS or tokens[at].plain in AND:
            break
    return None


def with_points_alone(source: Source, draft: Draft, mentions: list[Mention], strays: list[Run]) -> None:
    """A name with a bracket of hit points is a stat block, though the shortest."""
    by_start = {run.fields[0].start: run for run in strays}
    names = {words_of(block.name): block for block in draft.blocks}
    for mention in mentions:
        points = _points_after(source, mention, by_start)
        same = names.get(words_of(typed(mention.name)))
        if not points or source.tokens[mention.end - 1].fate is not Fate.UNREAD or not mention.name:
            continue
        person = mention.name[-1].singular in ROLES | RANKS
        several = mention.many and (points.values > 1 or "ea" in joined(points.value))
        if (same and "hp" not in same.fields) or not (source.known(mention) or person or several):
            continue
        if same and joined(same.fields["hp"].value) == joined(points.value):
            continue
        block = block_of(source, Head(mention, []))
        block.fields["hp"], block.by_points = points, True
        mark(source.tokens[points.start : points.end])
        draft.blocks.append(block)
    if any(block.by_points for block in draft.blocks):
        draft.blocks.sort(key=_place)


def told_in_words(source: Source, draft: Draft) -> None:
    """`AC 5, attack as 6+6 HD, does 2-12 points of damage`, straight after the figures of one with no dice."""
    tokens = source.tokens
    for block in draft.blocks:
        if not block.fields or not block.fields.keys().isdisjoint(DICE - {"ac", "aac", "thac0"}):
            continue
        if source.known(Mention(0, 0, block.words)):
            continue  # it has dice of its own, and only hits as well as a larger one
        attacks = block.fields.get("attacks")
        start = attacks.start if attacks else max(field.end for field in block.fields.values())
        start += tokens[start].among(", ; )")
        if tokens[start].singular not in ("attack", "fight") or tokens[start + 1].plain != "as":
            continue
        dice = grammar.parse("hd", tokens, start + 2, min(source.length, start + 7))
        if not dice or dice.text("unit") != "hd" or is_range(dice):
            continue
        end = start + 2 + len(dice.tokens)
        block.fields["hd"] = Field("hd", start, end, dice.tokens, dice, "unit")
        at = end + 1 + tokens[end].among(", ; and")
        stop = figure_end(tokens, at)
        if tokens[at - 1].among("do does") and joined(tokens[stop : stop + 3]) == "pointsofdamage":
            block.fields.setdefault("damage", Field("damage", at, stop, tokens[at:stop], None, "unit"))
            end = stop + 3
        if attacks and attacks.end <= end:
            del block.fields["attacks"]
        mark(tokens[start:end])


def _place(block: Block) -> int:
    first = (token for field in block.fields.values() for token in field.value)
    return next(first, block.head[0] if block.head else END).start


def bracket_round(source: Source, start: int) -> int:
    """Where it opens; `start` if there is none."""
    before = range(start - 1, max(0, start - BRACKET), -1)
    return next((at for at in before if at + source.tokens[at].closes > start), start)


def _in_its_bracket(source: Source, start: int, starts: dict[int, Block]) -> Block | None:
    """`(AC 7, hp 11; he fights with his hammer, ML 8)` is one block, remark and all."""
    return next((starts[at] for at in range(start, bracket_round(source, start), -1) if at in starts), None)


def _only_one_that_fits(source: Source, draft: Draft, run: Run) -> Block | None:
    """A bracket of as many hit point values as there are creatures of one kind, wherever it stands."""
    points = next((field for field in run.fields if field.key == "hp" and field.values), None)
    if not points or source.tokens[points.start - 1].plain != "(" or len(draft.blocks) > _FEW:
        return None
    fit = []
    for block in draft.blocks:
        count = block.count or Pool(bonus=1)
        with suppress(GroupfightError):
            fits = not count.dice and len(typed_points(points, count.bonus)) == count.bonus
            fit += [block] * (fits and "hp" not in block.fields)
    alone = len(draft.blocks) == 1 and run.apart  # `A basilisk lairs here. (hp 30)`
    if len(fit) != 1 or not (points.values > 1 or alone):
        return None
    run.fields = [points]
    return fit[0]


def stray_figures(source: Source, draft: Draft, strays: list[Run]) -> None:
    """Figures in prose go to the creatures just before them, or to `they`, where those have none."""
    tokens = source.tokens
    owners = {token: block for block in draft.blocks for token in block.head}
    starts = {field.start: block for block in draft.blocks for field in block.fields.values()}
    by_name = {words_of(block.name)[-1:]: block for block in draft.blocks}
    for run in strays:
        start = run.fields[0].start
        before = tokens[max(0, start - 5) : start][::-1]
        named = next(
            (t for t in before if t in owners or not (t.plain in FILLERS or t.among("( [ , : -"))), None
        )
        they_have = any(t.among("they each both it he she") for t in before[1:3]) and before[0].among(
            "has have"
        )
        there_are = any(
            joined(tokens[n - 2 : n]) == "thereare" and count_at(tokens, n) for n in range(start - 9, start)
        )
        owner = owners.get(named) if named else None
        if not owner and len(before) > 2 and before[0].among("has have") and before[2].among("the each"):
            owner = by_name.get(words_of(before[1].raw))  # `The ogre has 25 hp`
            mark(before[:3] if owner else ())
        owner = owner or (draft.blocks[0] if (they_have or there_are) and len(draft.blocks) == 1 else None)
        owner = owner or _only_one_that_fits(source, draft, run)
        bracketed = _in_its_bracket(source, start, starts)
        owner = bracketed or owner
        has_block = owner is not None and bool(owner.fields.keys() & DICE)
        for field in run.fields:
            if (
                owner
                and field.key not in owner.fields
                and field.parsed
                and (field.key == "hp" or bracketed or not has_block)
            ):
                owner.fields[field.key] = field
                mark(tokens[field.start : field.end])
                draft.notes += [say.points_from_prose(owner.name, field.text)] * (has_block and not bracketed)
