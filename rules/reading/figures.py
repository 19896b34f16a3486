"""The figures that a block itself gives."""

import re

from rules.errors import ReadError
from rules.model.creatures import Abilities
from rules.model.gear import weapon_in
from rules.monsters.names import singular_word
from rules.reading import game, hits, values
from rules.reading.attacks import read_attacks
from rules.reading.counts import figure_end
from rules.reading.draft import Block
from rules.reading.meanings import read_field
from rules.reading.remarks import Words
from rules.reading.tokens import COMMA, PADDING, Tokens, joined, typed, words_in
from rules.reading.values import ABILITIES, Figures
from rules.reading.vocabulary import ATTACKS, WEAPONS, is_gear
from rules.tables.classes import ability_bonus
from rules.text import reading as say
from rules.text import reading_notes
from rules.text.message import Message

# Several fields imply a level. Those read later say it more plainly, and win.
_ORDER = {"hd": 1, "class": 3, "level": 4}


def typed_figures(
    block: Block, notes: list[Message], *, as_typed: bool = False, with_description: bool = False
) -> Figures:
    if not as_typed:
        hits.put_in_dice(block)
    figures, unlabelled = _attacks(block, notes, as_typed)
    figures |= hits.typed_hits(block) | _fields(block)
    rules = game.game_of(block)
    with block.place("ac"):
        figures |= game.armour_class(block, rules, notes)
    with block.place("morale"):
        figures |= game.morale(block, rules, notes)
    _bonuses(block, figures)
    if scores := {key: figures.pop(key) for key in ABILITIES if key in figures}:
        figures["abilities"] = Abilities(**scores)
    return Words(block, figures, unlabelled, as_typed).read(with_description=with_description) | figures


def _fields(block: Block) -> Figures:
    fields = block.fields
    read: dict[str, Figures] = {}
    for key in sorted(fields, key=lambda key: _ORDER.get(key, 2)):
        die_of_class = key == "hd" and re.fullmatch("d[0-9]+", joined(fields[key].value))
        if not (die_of_class and {"level", "class"} <= fields.keys()):
            with block.place(key):
                read[key] = read_field(fields[key])
    of_class, labelled = (read.get(key, {}).get("level") for key in ("class", "level"))
    if "level" in read and of_class not in (None, labelled):
        raise ReadError(say.two_levels(block.shown, of_class, labelled))
    return {figure: value for found in read.values() for figure, value in found.items()}


def _is_attack(clause: Tokens) -> bool:
    """`bite 1d3`, `2×kick(1d6)`, or dice alone."""
    start = clause[:12]
    padded = [*start, *PADDING]
    rolled = [at for at, token in enumerate(start) if token.kind == "DICE" or figure_end(padded, at) > at + 1]
    if not rolled:
        return False
    armed = any(
        singular_word(word) in ATTACKS or singular_word(word) in WEAPONS for word in words_in(clause[:6])
    )
    return armed or ((rolled[0] == 0 or padded[1].plain in "x×") and not is_gear(clause))


def _in_hand(attacks: list[Tokens], block: Block) -> list[Tokens]:
    """A character strikes with one weapon of several, and not with a bow if they have another."""
    weapons = {id(clause): weapon_in(typed(clause[:12])) for clause in block.clauses}
    armed = any(weapon and not weapon.launcher for weapon in weapons.values())
    return [
        clause for clause in attacks if not (armed and (weapon := weapons[id(clause)]) and weapon.launcher)
    ][:1]


def _attacks(block: Block, notes: list[Message], as_typed: bool) -> tuple[Figures, list[Tokens]]:
    """Also gives the clauses with no label that were taken for attacks."""
    fields = block.fields
    attacks, damage = (fields[key].value if key in fields else () for key in ("attacks", "damage"))
    if damage and not as_typed and hits.is_chainmail_dice(block, fields["damage"]):
        damage = ()
    with block.place("damage"):
        figures = read_attacks(attacks, damage)
    loose = (
        [] if block.row or "damage" in figures else [clause for clause in block.clauses if _is_attack(clause)]
    )
    if not loose:
        return figures, []
    if named := [clause for clause in loose if words_in(clause[:3])]:
        loose = _in_hand(named, block) if "class" in fields else named
        if not loose:
            return figures, []
    else:
        loose = [clause for clause in loose if clause[0].start < loose[0][0].start + 16]
        notes.append(reading_notes.taken_as_damage(typed(loose[0])))
    tokens = [token for clause in loose for token in (*clause, COMMA)]
    return figures | (read_attacks(attacks, tokens) if attacks else read_attacks(tokens, ())), loose


def _bonuses(block: Block, figures: Figures) -> None:
    """A table's columns of ability modifiers have negative ones too, which never count."""
    for key, ability in (("melee", "strength"), ("missile", "dexterity")):
        figure = f"{key}_bonus"
        if field := block.fields.get(f"{ability}_bonus"):
            bonus = max(0, values.first_number(field, -99))
            if bonus != max(0, ability_bonus(figures.get(ability, 10))):
                figures[figure] = bonus
        elif figure in figures and re.match("str|dex", block.columns.get(key, "").lower()):
            figures[figure] = max(0, figures[figure])
