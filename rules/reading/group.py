"""Text in, group out: the stages in order."""

import re
from itertools import pairwise

from rules import limits
from rules.dice.source import Dice
from rules.errors import GroupfightError, ReadError
from rules.model.groups import Group, Reading
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural, singular
from rules.monsters.starter_list import starter
from rules.reading import unread, values
from rules.reading.adventurers import as_adventurers, as_characters, is_its_own_name
from rules.reading.assemble import GroupBuilder
from rules.reading.blocks import read_blocks
from rules.reading.counts import amount, count_at, factor_of
from rules.reading.draft import SUMMARY, Block, Draft
from rules.reading.files.flattened import with_table_lines
from rules.reading.files.grid import find_grid, without_wandering_header
from rules.reading.files.opening import open_file
from rules.reading.files.party_json import is_json, json_grid
from rules.reading.files.rows import read_rows
from rules.reading.kinds import Kind, interpret
from rules.reading.members import members_of
from rules.reading.tokens import PADDING, joined, typed, words_in
from rules.text import reading as say
from rules.text import reading_notes
from rules.text.words import one_line, shorten


def read_group(
    text: str,
    *,
    bestiary: Bestiary | None = None,
    dice: Dice | None = None,
    first_side: bool = False,
    hit_points: str = "average",
) -> Reading:
    """Without dice, a rolled number of creatures or of hit points counts as its mean."""
    bestiary = bestiary or starter()
    party = as_adventurers(text, bestiary)
    draft = read_draft(party or text, bestiary)
    if party and not draft.title and is_its_own_name(text, party):
        draft.title = one_line(text)
    return build_group(draft, bestiary, dice, first_side=first_side, rule=hit_points)


def completions(typed: str, bestiary: Bestiary) -> list[str]:
    """The ways to finish the last monster's name that read as a group."""

    def reads(text: str) -> bool:
        try:
            return bool(read_group(text, bestiary=bestiary))
        except GroupfightError:
            return False

    return bestiary.complete(typed, reads)


def read_draft(text: str, bestiary: Bestiary) -> Draft:
    limits.within(len(text), limits.TEXT, "characters of text")
    if is_json(text):
        draft = read_rows(json_grid(text), escaped=False)
        draft.said.add("pcs")
        return draft
    grid = find_grid(text := without_wandering_header(with_table_lines(text)))
    return read_rows(grid, counted_names=True) if grid else read_blocks(text, bestiary)


def file_draft(filename: str, data: bytes) -> Draft:
    content, escaped, notes = open_file(filename, data)
    if isinstance(content, str):
        draft = read_blocks(as_characters(content, starter()) or content, starter())
    else:
        draft = read_rows(content, escaped=escaped)
    draft.notes[:0] = notes
    return draft


def build_group(
    draft: Draft,
    bestiary: Bestiary,
    dice: Dice | None = None,
    *,
    first_side: bool = False,
    party: bool = False,
    rule: str = "average",
) -> Reading:
    blocks, said = draft.blocks, draft.said
    if not blocks:
        raise ReadError(say.nobody())
    if all("npc" in block.fields and values.yes_or_no(joined(block.fields["npc"].value)) for block in blocks):
        said = said - {"pcs"} | {"npcs"}  # an export's column
    players = (
        (party and "npcs" not in said) or "pcs" in said or any("pcs" in block.fields for block in blocks)
    )
    for block in blocks:
        _count_field(block)
        if not (draft.document and len(block.fields) > 1):
            _check_unlabelled(block)
    kinds = [
        interpret(
            block,
            bestiary,
            players=players,
            as_typed="as_typed" in said,
            with_description=party or first_side,
        )
        for block in blocks
    ]
    if first_side and "npcs" not in said and not any("morale" in block.fields for block in blocks):
        classed = [_is_character(kind) for kind in kinds]
        players |= all(classed)
        draft.notes += [reading_notes.not_all_characters()] * (not players and any(classed))
    for kind in kinds:
        kind.name = kind.name or "Creature"
        if "pcs" in kind.block.fields and not kind.figures.get("classes"):
            kind.name = kind.figures["kind"] = "PC"
    _share_morale(kinds)
    builder = GroupBuilder(
        bestiary, dice, next(iter(said & {"veteran", "rolled"}), rule), players, draft.notes
    )
    group = Group(members=members_of(builder.bands(kinds)), name=one_line(_name(draft)), players=players)
    group.check_size()
    if not group.ghp and not party and "as_typed" not in said:
        raise ReadError(say.no_hit_points_at_all())
    passages = unread.report(draft, bestiary)
    notes = {str(note): note for note in draft.notes}
    return Reading(group, tuple(notes), tuple(notes.values()), passages)


def _is_character(kind: Kind) -> bool:
    fields = kind.block.fields.keys()
    classed = "class" in fields or {"race", "level"} <= fields or {"strength", "level"} <= fields
    return bool(kind.figures.get("classes") and classed) or singular(kind.block.name).lower() == "adventurer"


def _share_morale(kinds: list[Kind]) -> None:
    """A rating after a list of names is the whole list's: `2 ogres and 6 orcs ML 7`."""
    for before, kind in reversed(list(pairwise(kinds))):
        fields = kind.block.fields
        own_block = "hd" in fields and not SUMMARY & fields.keys()
        rated = kind.figures.get("morale") and "morale" not in kind.looked_up
        if kind.block.listed and rated and not own_block and "morale" not in before.block.fields:
            before.figures["morale"] = kind.figures["morale"]
            before.looked_up.discard("morale")


def _count_field(block: Block) -> None:
    for key in ("count", "pcs"):
        if (field := block.fields.get(key)) and field.value:
            with block.place(key):
                counted = count_at([*field.value, *PADDING], 0)
                if not counted or counted.end < len(field.value):
                    raise values.unreadable("count", field.text)
                block.count, block.factor = amount(counted.figures), factor_of(counted.figures)
            if key == "count" or not block.shown:
                name, count = block.name or "PCs", field.text
                block.shown = (
                    name if count == "1" else f"{count} {name}" if is_plural(name) else f"{name} ×{count}"
                )


def _check_unlabelled(block: Block) -> None:
    """Figures with no label are refused where they might be the dice or the hit points."""
    if block.named or len(block.fields) > 3 or {"hp", "ac"} <= block.fields.keys():
        return
    has_dice = {"hd", "ad", "class", "code", "hits"} & block.fields.keys()
    shapes = "".join({"NUMBER": "9", "DICE": "D", "WORD": "a"}.get(t.kind, t.plain[:1]) for t in block.words)
    doubtful = r"a\+9|aD|a9-9|99|^9$" + r"|a9a|\(.*9a" * (not has_dice)
    doubtful += "|a9$" * bool(
        (block.count and block.count.bonus != 1)
        or ({"class", "code"} & block.fields.keys() and "hp" not in block.fields)
    )
    stray = (
        [block.words]
        if (re.search(doubtful, shapes) and not any(t.glued and t.kind == "NUMBER" for t in block.words[1:]))
        or re.search(r"a\+9|a9-9", shapes)
        else []
    )
    stray += [
        c
        for c in block.clauses
        if not has_dice and not words_in(c) and any(t.kind in ("NUMBER", "DICE") for t in c)
    ]
    stray += [
        c
        for c in (*block.description, *block.clauses)
        if not has_dice and c[0].plain == "(" and {"hd", "hp"} & set(words_in(c))
    ]
    if stray:
        raise ReadError(say.figure_with_no_label(typed(stray[0])))
    if not has_dice and "or" in joined(block.words, " ").partition("(")[0].split():
        raise ReadError(say.not_one_group(block.shown))


def _name(draft: Draft) -> str:
    """Cards repeat the name on every line, so a long roster goes by its first members."""
    if draft.title:
        limits.within(len(draft.title), limits.NAME, say.characters_in_name(draft.title))
        return draft.title
    name, room = "", limits.NAME if len(draft.blocks) <= 4 else 40
    for at, block in enumerate(draft.blocks):
        word = block.joiner if block.joiner[:1].isalpha() or block.joiner in ("&", "+") else ""
        longer = (
            f"{name}{f' {word} ' if word else ', '}{block.shown}"
            if name and block.shown
            else name or block.shown
        )
        left = len(draft.blocks) - at
        if name and len(longer) > room - (left > 1) * 16:
            return say.and_more(shorten(name, limits.NAME - 16), left)
        name = longer
    return shorten(name, limits.NAME) or say.UNNAMED
