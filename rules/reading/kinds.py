"""A block becomes a kind of creature. What is typed wins over what is derived or looked up."""

import re
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict

from rules.dice.pool import Pool
from rules.errors import ReadError
from rules.model.creatures import Abilities, Stats
from rules.monsters.bestiary import Bestiary, Monster
from rules.monsters.names import keys_of, singular, singular_word, spoken
from rules.reading import values
from rules.reading.callings import RACE_CLASSES, calling_of
from rules.reading.classed import settle_class
from rules.reading.draft import Block
from rules.reading.figures import typed_figures
from rules.reading.lookup import likeness, of_another_game, other_monster, recognise
from rules.reading.tokens import joined, mark, trimmed, word_set, words_in
from rules.reading.values import Figures
from rules.reading.vocabulary import RANKS
from rules.tables.classes import FIGHTER, ability_bonus, class_hit_dice
from rules.text import reading as say
from rules.text import reading_notes
from rules.text.abilities import from_another_game
from rules.text.message import Message

# A list's figures that belong to its own Hit Dice, and not to a larger or smaller one of the kind.
_BY_SIZE = ("xp", "save_as", "saves", "attack_bonus", "thac0", "hits")
NO_DICE = Pool()
_SOLDIERS = RANKS | word_set("knight squire guard guardsman soldier watchman")
_OF_SOLDIERS = word_set("heavy light mounted armoured armored town city royal peasant")


@dataclass(eq=False)
class Kind:
    """Its Hit Dice are NO_DICE until a summary line shares some out."""

    block: Block
    name: str  # of one member
    figures: Figures
    notes: list[Message]
    monster: Monster | None = None
    fixed_hp: int | None = None
    hit_points: str = ""  # `veteran` or `rolled`
    looked_up: set[str] = field(default_factory=set)

    @property
    def dice(self) -> Pool:
        dice: Pool = self.figures.get("hit_dice", NO_DICE)
        return dice

    def stats(self, **changes: Any) -> Stats:
        return Stats(**{"hit_dice": NO_DICE, **self.figures, **changes})


def interpret(
    block: Block,
    bestiary: Bestiary,
    *,
    players: bool = False,
    as_typed: bool = False,
    with_description: bool = False,
) -> Kind:
    if not as_typed:
        settle_class(block, bestiary)
    notes: list[Message] = []
    figures = typed_figures(block, notes, as_typed=as_typed, with_description=with_description)
    many = block.count is not None and block.count != Pool(bonus=1)
    name = singular(block.name) if many or not block.named else block.name
    in_its_name = (word for word in words_in(block.words[:-1]) if word in ("veteran", "rolled"))
    rule = figures.pop("hit_points", "") or next(in_its_name, "")
    kind = Kind(block, name[:1].upper() + name[1:], figures, notes, hit_points=rule)
    worn = figures.pop("worn", 0) + figures.pop("armour_plus", 0)
    if as_typed and (figures.get("classes") or "hit_dice" in figures):
        return _as_typed(kind)
    _level_as_hit_dice(kind)
    if _is_character(kind, bestiary):
        _character(kind, many, players)
    elif not players or "pcs" not in block.fields:
        _monster(kind, bestiary, players, many)
    _armour_from_gear(kind, worn)
    if figures.get("magic_weapon") and not figures.get("classes") and "ad" not in block.fields:
        notes.append(reading_notes.magic_weapon_adds(kind.name, figures["magic_weapon"]))
    if "morale" in block.fields and "morale" not in figures.keys() - kind.looked_up:
        notes.append(reading_notes.morale_not_used(kind.name, block.fields["morale"].text))
    return kind


def _as_typed(kind: Kind) -> Kind:
    figures, kind.name = kind.figures, kind.block.name
    if "hit_dice" not in figures:
        level = figures.setdefault("level", 1)
        figures["hit_dice"] = class_hit_dice(figures["classes"], level, figures.get("race", ""))
    return kind


def _level_as_hit_dice(kind: Kind) -> None:
    """In Dolmenwood a monster's level is its Hit Dice."""
    figures = kind.figures
    monster = {"level", "morale", "save", "ac"} <= kind.block.fields.keys()
    if monster and "level" in figures and not figures.keys() & {"hit_dice", "classes"}:
        figures["hit_dice"] = Pool.of(figures["level"], 8) if figures["level"] else Pool.of(1, 4)


def _is_character(kind: Kind, bestiary: Bestiary) -> bool:
    """It has a class; or, with no Hit Dice, a race that is a class or a level."""
    figures, block = kind.figures, kind.block
    if "classes" in figures or "hit_dice" in figures:
        return "classes" in figures
    race_alone = figures.get("race") in RACE_CLASSES and not bestiary.exact(block.name)
    levelled = "level" in block.fields or ("class" in block.fields and "level" in figures)
    return race_alone or (levelled and not recognise(block.name, bestiary.common))


def _armour_from_gear(kind: Kind, worn: int) -> None:
    figures = kind.figures
    untyped = "ac" not in figures or "ac" in kind.looked_up
    if worn > 10 and untyped and (figures.get("classes") or "ac" in kind.block.fields):
        dexterity = figures.get("abilities", Abilities()).dexterity
        figures["ac"] = worn + figures.get("shield", False) + (ability_bonus(dexterity) if dexterity else 0)
        kind.notes.append(reading_notes.armour_worked_out(kind.name, figures["ac"]))


def _character(kind: Kind, many: bool, players: bool) -> None:
    figures, block, fields = kind.figures, kind.block, kind.block.fields
    race = figures.get("race", "")
    said = (calling_of(trimmed(fields[key].value)) for key in ("class", "level") if key in fields)
    callings = [each for each in said if each]
    typed_class = next((each for each in callings if each.classes or each.race in RACE_CLASSES), None)
    figures.setdefault("classes", RACE_CLASSES.get(race, (FIGHTER,)))
    calling = "/".join(figures["classes"])
    if not many and block.name:
        kind.name = block.name if block.named else block.name[:1].upper() + block.name[1:]
    kind.name = kind.name or (typed_class.stands_in.title() if typed_class else "")
    kind.name = kind.name or (race if race and not (typed_class and typed_class.classes) else calling)
    if not typed_class or typed_class.stands_in:
        kind.notes.append(
            reading_notes.class_assumed(
                kind.name,
                typed_class.stands_in if typed_class else fields["class"].text if "class" in fields else "",
                calling,
            )
        )
    if "level" not in fields and all(each.level is None for each in callings):
        figures["level"] = max(1, kind.dice.count)
        kind.notes += [reading_notes.level_assumed(kind.name)] * ("hit_dice" not in figures)
    if figures.setdefault("level", 1) > 99:
        with block.place("level"):
            raise values.unreadable("level", str(figures["level"]))
    derived = class_hit_dice(figures["classes"], figures["level"], race)
    typed_dice = joined(fields["hd"].value) if "hd" in fields else ""
    if die := re.fullmatch("d([1-9][0-9]?)", typed_dice):
        figures["hit_dice"] = Pool.of(derived.count, int(die[1]), derived.bonus)
    elif typed_dice.rstrip("*").isdecimal():
        figures["hit_dice"] = Pool.of(figures["hit_dice"].count, derived.dice[0][1])
    figures.setdefault("hit_dice", derived)
    figures.setdefault("kind", calling)
    # A foe's stat line says what it is worth. A character's own XP is what they have earned.
    bounty = not players and (
        fields.keys() & {"morale", "challenge"}
        or ("attacks" in fields and not figures.keys() & {"player", "gold"})
    )
    if "xp" in figures and not bounty:
        figures.setdefault("experience", figures.pop("xp"))


def rank_and_file(kind: Kind) -> bool:
    """Gives one Hit Die to soldiers whom no list has: `hirelings`, `halfling archers`, `heavy foot`."""
    words = kind.block.words
    race = calling.race if words and (calling := calling_of(words[:1])) else ""
    said = {singular_word(word) for word in words_in(words[bool(race) :])} - {"veteran"}
    soldiers = said and (
        said <= RANKS
        or (singular_word(words[-1].plain) in _SOLDIERS and said <= _SOLDIERS | _OF_SOLDIERS)
        or said == {"adventurer"}
        or ("troop" in kind.figures and said & {"foot", "horse", "infantry", "cavalry"})
    )
    if not soldiers or (kind.block.row and not kind.block.fields):  # such a row heads a section
        return False
    kind.figures |= {"hit_dice": class_hit_dice((FIGHTER,), 1, race), "level": 1, "race": race}
    kind.notes.append(reading_notes.dice_of_a_soldier(kind.name, str(kind.dice)))
    return True


def _likened(block: Block, bestiary: Bestiary) -> Monster | None:
    for passage in (*block.clauses, *block.description)[:4]:
        if monster := likeness(passage, bestiary):
            mark(passage)
            return monster
    return None


def _monster(kind: Kind, bestiary: Bestiary, players: bool, many: bool) -> None:
    figures, block = kind.figures, kind.block
    size = (
        f"{figures['heads']} heads"
        if "heads" in figures
        else f"{figures['level']} HD"
        if "level" in figures
        else ""
    )
    found = None if players and "hit_dice" in figures and not many else recognise(block.name, bestiary, size)
    if found and "hit_dice" not in figures and (other := other_monster(block.name, found, bestiary)):
        if "ad" not in block.fields:
            with block.place():
                raise ReadError(say.names_two_monsters(block.name, spoken(other.name), spoken(found.name)))
        found = None
    found = found or (None if "hit_dice" in figures else _likened(block, bestiary))
    if not (found or players or "hit_dice" in figures or "ad" in block.fields):
        found = of_another_game(block.name)
        kind.notes += [from_another_game(found.name, found.source)] if found else []
    if not found:
        if not many and not ("hp" in block.fields and block.fields["hp"].values > 1):
            kind.name = block.name[:1].upper() + block.name[1:]
        figures.setdefault("kind", kind.name)
        return
    kind.monster = found
    if keys_of(block.name)[0] in (keys_of(found.name)[0], keys_of(spoken(found.name))[0]) or (
        "," in block.name and bestiary.exact(block.name)
    ):
        kind.name = found.stats.kind or spoken(found.name)
    elif block.name.islower():
        kind.name = " ".join(word[:1].upper() + word[1:] for word in kind.name.split())
    known = {key: value for key, value in asdict(found.stats).items() if key not in figures}
    if found.stats.heads and "heads" in figures and "hit_dice" not in figures:
        known |= {"hit_dice": Pool.of(figures["heads"], 8), "level": figures["heads"]}
        known |= {"damage": found.stats.damage[:1] * figures["heads"]} if "damage" in known else {}
    if "level" in figures and "hit_dice" not in figures and figures["level"] != found.stats.level:
        known["hit_dice"] = values.hit_dice(values.cell("hd", str(figures["level"] or "½"))[0])["hit_dice"]
    if (figures | known)["hit_dice"] == found.stats.hit_dice:
        kind.fixed_hp = found.hp
    else:
        known = {key: value for key, value in known.items() if key not in _BY_SIZE}
    if "specials" in figures:
        figures["specials"] = tuple(sorted({*figures["specials"], *found.stats.specials}))
    kind.looked_up = {key for key, value in known.items() if value is not None}
    figures |= known
