"""Parties in and out: pasted rosters, files and exports."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from rules import limits
from rules.errors import ReadError
from rules.model.creatures import Member
from rules.model.groups import Reading
from rules.monsters.bestiary import Bestiary
from rules.monsters.starter_list import starter
from rules.reading.adventurers import as_characters
from rules.reading.character_columns import character_cells
from rules.reading.draft import Draft
from rules.reading.files.grid import Grid
from rules.reading.files.opening import open_file
from rules.reading.files.party_json import PARTY_FORMAT, PARTY_VERSION
from rules.reading.files.rows import FORMULA_MARKS, read_rows
from rules.reading.group import build_group, file_draft, read_draft
from rules.reading.writing import labelled, sheet_lines, weapon_text, write_group
from rules.tables.classes import class_hit_dice
from rules.text import reading as say
from rules.text import reading_notes
from rules.text.message import Message
from rules.text.words import key

_ALWAYS = ("Name", "Class", "Race", "Level", "HD", "HP", "Max HP", "Condition", "Wounds", "Kind")


def read_roster(text: str, *, bestiary: Bestiary | None = None, npcs: bool = False) -> Reading:
    """They are player characters unless `npcs`, or the text itself, says otherwise."""
    bestiary = bestiary or starter()
    return _party(read_draft(as_characters(text, bestiary) or text, bestiary), bestiary, npcs)


def read_party_file(filename: str, data: bytes, *, npcs: bool = False) -> Reading:
    return _party(file_draft(filename, data), starter(), npcs)


def file_text(filename: str, data: bytes) -> str:
    """The file as a text that read_group reads."""
    return file_text_and_notes(filename, data)[0]


def file_text_and_notes(filename: str, data: bytes) -> tuple[str, list[Message]]:
    """The notes say which encoding was assumed."""
    content, escaped, notes = open_file(filename, data)
    return content if isinstance(content, str) else _grid_text(content, escaped), notes


def _grid_text(content: Grid, escaped: bool) -> str:
    if escaped:
        lines = dict(content.rows)
        above = [[line] for line in content.above]
        first = content.rows[0][0] if content.rows else 0
        padding: list[list[str]] = [[]] * max(0, first - len(above) - 2)
        rows = [lines.get(number, []) for number in range(first, max(lines, default=0) + 1)]
        return _csv([*above, *padding, *map(_trimmed, (content.header, *rows))], "\t")
    group = _party(read_rows(content, escaped=False), starter()).group
    text = write_group(group)
    return (
        text
        if len(text) <= limits.TEXT
        else f"{group.name} ({'PCs' if group.players else 'NPCs'})\n{export_party('', group.members, 'csv').decode()}"
    )


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((at for at, cell in enumerate(cells, 1) if cell), default=0)]


def _party(draft: Draft, bestiary: Bestiary, npcs: bool = False) -> Reading:
    if not draft.blocks:
        raise ReadError(say.nobody_in_the_party())
    limits.within(len(draft.blocks), limits.PARTY_MEMBERS, "members in a party")
    for block in draft.blocks:
        if block.row and not block.name and "name" in block.columns:
            with block.place("name"):
                raise ReadError(say.empty_name())
    names = Counter(key(block.name) for block in draft.blocks if block.name and block.count is None)
    if twice := {key(block.name): block.name for block in draft.blocks if names[key(block.name)] > 1}:
        draft.notes.append(reading_notes.names_repeated(tuple(twice.values())))
    if npcs:
        draft.said = draft.said - {"pcs"} | {"npcs"}
    reading = build_group(draft, bestiary, party=True)
    limits.within(len(reading.group.members), limits.PARTY_MEMBERS, "members in a party")
    if reading.group.players:
        return reading
    members = tuple([replace(m, npc=True) for m in reading.group.members])
    return replace(reading, group=replace(reading.group, members=members))


def export_party(name: str, members: Sequence[Member], form: Literal["json", "csv"]) -> bytes:
    rows = [_cells(m) | more for m, more in zip(members, character_cells(members), strict=True)]
    columns = [
        *_ALWAYS,
        *(c for c in (rows[0] if rows else ()) if c not in _ALWAYS and any(row[c] for row in rows)),
    ]
    if form == "csv":
        guarded = (
            [f"'{row[c]}" if row[c][:1] in tuple(FORMULA_MARKS) else row[c] for c in columns] for row in rows
        )
        return _csv([columns, *guarded], ",").encode("utf-8-sig")  # the mark tells Excel that it is UTF-8
    entries = [
        {c.lower().replace(" ", "_"): _json_value(c, row[c]) for c in columns if row[c] or c == "Kind"}
        for row in rows
    ]
    document = {"format": PARTY_FORMAT, "version": PARTY_VERSION, "name": name, "members": entries}
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _cells(member: Member) -> dict[str, str]:
    stats = member.stats
    cells = {"Name": member.name, "Kind": stats.kind} | labelled(stats)
    if (
        stats.classes
        and not stats.stars
        and stats.hit_dice == class_hit_dice(stats.classes, stats.level, stats.race)
    ):
        cells["HD"] = ""  # so that a level changed in the file changes the dice
    elif stats.hit_dice.dice:
        cells["HD"] = f"{stats.hit_dice}{'*' * stats.stars}"  # a spreadsheet would make a date of 1-1
    return cells | {
        "HP": str(member.hp),
        "Max HP": str(member.max_hp),
        "Condition": member.condition.value,
        "Wounds": str(member.wounds),
        "Shield": "yes" * stats.shield,
        "Weapon": weapon_text(stats),
        **sheet_lines(stats),
        "Not typed": ", ".join(stats.assumed),
        "Non-player": "yes" * member.npc,
    }


def _json_value(column: str, cell: str) -> str | int:
    return (
        int(cell)
        if cell.isdecimal()
        and column
        not in ("Name", "Kind", "Race", "Treasure", "Player", "Spells", "Gear", "Kept words", "Employer")
        else cell
    )


def _csv(rows: Iterable[Sequence[str]], separator: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()
