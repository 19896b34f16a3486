"""A GM's own monsters, from pasted stat blocks or a file."""

import re

from msgspec import Struct

from rules import limits
from rules.errors import ReadError
from rules.monsters.bestiary import Bestiary, Monster
from rules.monsters.names import keys_of, singular, spoken
from rules.monsters.starter_list import starter
from rules.names import clean_name
from rules.reading import hit_points, unread, values
from rules.reading.draft import Block, Draft
from rules.reading.group import file_draft, read_draft
from rules.reading.kinds import interpret
from rules.reading.tokens import Fate, Token, mark, typed
from rules.text import reading as say
from rules.text import reading_notes
from rules.text.message import Message

_NO_MONSTERS = Bestiary()
Choices = list[tuple[str, Message]]  # each with the key of its field


class MonsterImport(Struct, frozen=True):
    monsters: tuple[Monster, ...]
    report: tuple[str, ...] = ()  # a sentence for each row that needed a choice


def read_monsters(text: str) -> MonsterImport:
    return _monsters(read_draft(text, starter()))


def read_monster_file(filename: str, data: bytes) -> MonsterImport:
    return _monsters(file_draft(filename, data))


def _monsters(draft: Draft) -> MonsterImport:
    if not draft.blocks:
        raise ReadError(say.no_monster())
    limits.within(len(draft.blocks), limits.SERVER_MONSTERS, "monsters")
    monsters: dict[tuple[str, ...], Monster] = {}
    for block in draft.blocks:
        choices: Choices = []
        monster = _monster(block, choices)
        if monsters.setdefault(name := keys_of(monster.name)[0], monster) != monster:
            monsters[name] = monster
            choices.append(("name", reading_notes.replaces_an_earlier_one()))
        placed = tuple((block.columns.get(key, ""), choice) for key, choice in choices)
        draft.notes += [reading_notes.choices_made(block.row, monster.name, placed)] * bool(choices)
    left = [typed(p) for p in unread.passages(draft.tokens) if any(map(_is_unread, p))]
    draft.notes += [reading_notes.not_used((*draft.unread, *left))] * bool(left or draft.unread)
    return MonsterImport(tuple(monsters.values()), tuple(map(str, draft.notes)))


def _is_unread(token: Token) -> bool:
    """A description is kept without the marks between its sentences."""
    return token.fate is Fate.UNREAD and token.kind != "MARK"


def _monster(block: Block, choices: Choices) -> Monster:
    fields = block.fields
    if not re.search(r"\w", block.name):
        with block.place("name"):
            raise ReadError(say.monster_needs_a_name())
    name = clean_name((singular(block.name) if block.count else block.name).replace("*", ""))
    name = name[:1].upper() + name[1:]
    if "ad" in fields and "hd" not in fields and (block.count is None or block.count.highest == 1):
        fields["hd"] = values.cell("hd", fields["ad"].text)[0]
    if (dice := fields.get("hd")) and dice.parsed and values.is_range(dice.parsed):
        fields["hd"] = values.cell("hd", values.lowest_size(dice))[0]
        choices.append(("hd", reading_notes.lowest_of_a_range(dice.text, fields["hd"].text)))
    kind = interpret(block, _NO_MONSTERS)
    figures = kind.figures = kind.figures | {"kind": spoken(name)}
    if "hit_dice" not in figures:
        with block.place("hd"):
            raise ReadError(say.monster_needs_hit_dice(name))
    if dice and "variable" in dice.text.lower():
        choices.append(("hd", reading_notes.lowest_of_a_range(dice.text, str(figures["hit_dice"]))))
    choices += [
        (key, reading_notes.gives_no_figure(fields[key].text, key))
        for key in ("ac", "morale")
        if key in fields and key not in figures
    ]
    if "morale" in figures.keys() & fields.keys() and (
        len(values.numbers(fields["morale"].value)) > 1
        or any(values.numbers(c) for c in block.clauses[:1] if block.row)
    ):
        choices.append(("morale", reading_notes.one_of_several_ratings(figures["morale"])))
    if heads := re.search(r"([0-9]{1,2})[ -]head", name.lower()):
        figures.setdefault("heads", int(heads[1]))
    if (known := starter().exact(spoken(name))) and known.stats.undead:
        figures.setdefault("undead", True)
    if "breath" in figures.get("specials", ()) and "breath" not in figures and "dragon" in name.lower():
        figures["breath"] = figures["hit_dice"]
        choices.append(("damage", reading_notes.breath_assumed(str(figures["breath"]))))
    for sentence in block.description:
        mark(sentence, Fate.KEPT)
    description = ". ".join(typed(sentence) for sentence in block.description)
    limits.within(len(description), limits.TEXT, "characters about one creature")
    return Monster(name, kind.stats(), _fixed_hp(block, choices), description=description)


def _fixed_hp(block: Block, choices: Choices) -> int | None:
    field = block.fields.get("max_hp") or block.fields.get("hp")
    with block.place("hp"):
        if not field or hit_points.typed_dice(field):
            return None
        maxima = {most for _, most in hit_points.typed_points(field, None)}
        if 0 in maxima:
            raise values.unreadable("hp", field.text)
    choices += [("hp", reading_notes.points_differ())] * (len(maxima) > 1)
    return maxima.pop() if len(maxima) == 1 else None
