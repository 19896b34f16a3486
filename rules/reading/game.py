"""Which game a block is from, where that changes what its armour class or morale means."""

import re
from enum import Enum, auto

from rules.reading import values
from rules.reading.draft import Block
from rules.reading.tokens import joined
from rules.reading.values import Figures
from rules.text import reading_notes as say
from rules.text.message import Message


class Game(Enum):
    CLASSIC = auto()  # Basic Fantasy, B/X, Labyrinth Lord, and whatever shows no sign of another
    FROM_TEN = auto()  # Old-School Essentials, Swords & Wizardry: ascending AC begins at 10
    DOLMENWOOD = auto()  # the same, and it has no descending AC
    ADVANCED = auto()  # AD&D and OSRIC: morale is not on 2d6
    ACKS = auto()  # AC rises from 0, and morale is a modifier


def game_of(block: Block) -> Game:
    said = {key: joined(field.value) for key, field in block.fields.items()}
    rating = said.get("morale", "")
    its_labels = said.keys() & {"throw", "spd"} or any(
        re.match("dungeonenc|wildernessenc", field.label) for field in block.fields.values()
    )
    throws = re.search(r"[0-9]\+\)", said.get("attacks", "")) or "/" in said.get("appearing", "")
    if re.fullmatch("[+-][0-6]|0", rating) and (its_labels or throws):
        return Game.ACKS
    # A slip of the finger is refused, so a high rating needs a stat block round it: a longer one for 13 to 19.
    high = re.match("(?:(1[3-9])|[2-9][0-9]|[1-9][0-9]{2})(?![0-9])", rating)
    whole = "thac0" in said or len(said) > 4
    if "sz" in said or (high and (whole or (not high[1] and "ac" in said and len(said) > 2))):
        return Game.ADVANCED
    if re.match("d[0-9]+r[0-9]+h", said.get("save", "")):
        return Game.DOLMENWOOD
    from_ten = "challenge" in said or re.match("d[0-9]+[wr][0-9]", said.get("save", ""))
    return Game.FROM_TEN if from_ten else Game.CLASSIC


def armour_class(block: Block, game: Game, notes: list[Message]) -> Figures:
    field = block.fields.get("aac") or block.fields.get("ac")
    if not field or not field.parsed:
        return {}
    ac, ascending = values.armour_class(field)
    if game is Game.DOLMENWOOD and len(field.value) == 1:
        ac, ascending = values.first_number(field, -20, 50), True
    if game is Game.ACKS or (game in (Game.FROM_TEN, Game.DOLMENWOOD) and ascending):
        ac = 11 + values.first_number(field, -20, 50) if game is Game.ACKS else ac + 1
        notes.append(say.armour_converted(block.name, field.text, ac))
    return {"ac": ac}


def morale(block: Block, game: Game, notes: list[Message]) -> Figures:
    """Of several ratings, the one for a fight under way, else the first. None on another game's scale."""
    field = block.fields.get("morale")
    if not field or not field.parsed or game in (Game.ADVANCED, Game.ACKS):
        return {}
    if field.value[0].kind != "NUMBER" or "%" in joined(field.value[:4]) or joined(field.value) == "0":
        return {}
    said = " ".join(joined(tokens[:40], " ") for tokens in (field.value, *block.clauses[:8]))
    engaged = re.search(r"([0-9]+) (?:after|once|when|while|in) (?:engag|melee|combat|battle|fight)", said)
    rating = values.number(engaged[1] if engaged else field.value[0].plain, "morale", 2, 12)
    if str(rating) != field.value[0].plain and engaged:
        notes.append(say.morale_when_engaged(block.name, rating))
    return {"morale": rating}
