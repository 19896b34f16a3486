"""One paste that lists several units. Each unit's own text is read as any group is."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from rules import limits
from rules.errors import GroupfightError, ReadError
from rules.model.groups import Group, Reading
from rules.monsters.names import singular
from rules.names import clean_name
from rules.reading.army_text import (
    COUNTED,
    HELD,
    LATER,
    NEXT_NAMED,
    Army,
    IsParty,
    Unit,
    line_of,
    opens_with_a_count,
    split_army,
    without_reserve,
)
from rules.reading.vocabulary import NUMBER_WORDS
from rules.text import battle as say
from rules.text import limits as counted
from rules.text import reading_notes
from rules.text.message import Message
from rules.text.words import key

_LARGEST_PARTY = 20  # more fighters than this in one unit are troops, not player characters
_OF_AN_ARMY = re.compile(r"\b(?:army|host|battle|legion|horde|forces?|levy|warband|tribe)\b", re.I)
_A_NUMBER = re.compile(rf"[0-9]|\b(?:{'|'.join(NUMBER_WORDS)})\b", re.I)


def _read_unit(unit: Unit, read: Callable[[str], Reading]) -> Reading:
    if not unit.text:
        raise ReadError(say.empty_unit(unit.name or "Unit"))
    first_line = unit.text.partition("\n")[0]
    if any(line_of(piece, lambda _: False).heading for piece in NEXT_NAMED.split(first_line)[1:]):
        raise ReadError(say.units_run_together(first_line))
    try:
        reading = read(text := without_reserve(unit.text))
    except ReadError as error:
        raise ReadError(say.in_unit(unit.name or unit.text.rpartition("\n")[2], error)) from error
    group = reading.group
    troops = len(group.members) > _LARGEST_PARTY and not any(m.origin for m in group.members)
    players = group.players and (not troops or "pcs" in re.findall(r"\w+", key(unit.text)))
    heading = key(unit.name).removeprefix("the ")
    held = bool(re.fullmatch(HELD, heading))
    name = clean_name(unit.name) if heading and not (held and " " in heading) else group.name
    reading = replace(
        reading, group=replace(group, name=name, players=players), in_reserve=held or text != unit.text
    )
    if re.search(LATER, unit.text[len(text) :], re.I):
        reading = _with_note(reading, say.sent_in_by_the_gm(name))
    counting = tuple(passage for passage in reading.unread if _A_NUMBER.search(passage))
    said = any(note.kind == "not_used" for note in reading.messages) or len(text) > limits.NAME
    return _with_note(reading, reading_notes.not_used(counting)) if counting and not said else reading


def _with_note(reading: Reading, note: Message) -> Reading:
    return replace(reading, notes=(str(note), *reading.notes), messages=(note, *reading.messages))


def _is_unknown(error: BaseException | None) -> bool:
    """Of a name that is nothing like a monster's."""
    if not isinstance(error, ReadError) or error.kind != "no_dice":
        return error is not None and _is_unknown(error.__cause__)
    why = error.facts["why"]
    return bool(why.kind == "unknown_monster" and not why.facts["near"])


def _with_its_name(army: Army, read: Callable[[str], Reading]) -> Army:
    """A first line that is no creature, such as `The Red Hand`, names the army though it has no colon."""
    first, *rest = army.units
    if (
        army.name
        or first.name
        or len(rest) < 2
        or re.search(r"\n|^[^(]*[0-9]", first.text)
        or opens_with_a_count(first.text)
    ):
        return army
    try:
        read(first.text)
    except ReadError as error:
        if _is_unknown(error) or _OF_AN_ARMY.search(first.text):
            return army._replace(name=first.text, units=rest)
    return army


def read_army(army: Army, read: Callable[[str], Reading]) -> Reading:
    """Its `group` is all of them together, and its `units` enter a fight one by one."""
    limits.within(len(army.units), limits.FIGHT_GROUPS - 1, say.UNITS)
    typed, army = army, _with_its_name(army, read)
    units: list[Reading] = []
    creatures = 0
    for unit in army.units:
        units.append(_read_unit(unit, read))
        creatures += len(units[-1].group.members)
        limits.within(creatures, limits.FIGHT_MEMBERS, counted.FIGHT_MEMBERS)
    if army is not typed:
        units[0] = _with_note(units[0], reading_notes.taken_as_title(army.name))
    whole = Group(
        name=clean_name(army.name) if army.name else say.allies(units[0].group.name),
        members=tuple(m for unit in units for m in unit.group.members),
        players=any(unit.group.players for unit in units),
    )
    return Reading(
        whole,
        tuple(dict.fromkeys(note for unit in units for note in unit.notes)),
        tuple(note for unit in units for note in unit.messages),
        tuple(passage for unit in units for passage in unit.unread),
        tuple(units),
    )


def _has_a_heading_for_a_creature(whole: Reading, army: Army) -> bool:
    """`Wolf riders: 40 goblins`, read as a wolf and 40 goblins."""
    named = Counter(key(singular(member.name)) for member in whole.group.members)
    first_words = Counter(key(member.name).partition(" ")[0] for member in whole.group.members)
    return any(
        named[key(singular(unit.name))] == 1 and first_words[key(singular(counted[1].strip(",.;")))] > 1
        for unit in army.units
        if unit.name and (counted := COUNTED.match(unit.text))
    )


def read_side(
    text: str, read: Callable[[str], Reading], *, units: bool = False, is_party: IsParty = lambda _: False
) -> Reading:
    """Several units where that is asked for or marked, or where headed parts make no sense as one group."""
    army = split_army(text, asked=units, is_party=is_party)
    if army and army.certain:
        return read_army(army, read)
    try:
        whole = read(text)
    except ReadError:
        if army and army.named:
            with suppress(GroupfightError):
                return read_army(army, read)
        raise
    if army and army.named and _has_a_heading_for_a_creature(whole, army):
        with suppress(GroupfightError):
            return read_army(army, read)
    return whole
