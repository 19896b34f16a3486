"""Refusals of an adventure or a table, and what their limits count."""

from collections.abc import Sequence

from rules.text.message import Message, message
from rules.text.words import listed, quote

FOR_THE_GM = "GM"
CHARACTERS = "characters in an adventure"
PAGES = "pages in an adventure"
ROOMS = "rooms in an adventure"
TABLES = "tables in an adventure"
ROWS = "rows in a table"
ROOM_TEXT = "characters in a room's text"
TABLE_TEXT = "characters in a table"
SQUARES = "squares in an adventure's map"
KINDS = "kinds of creature in a room"
TABLE_LINES = "lines in a table"
TREASURE_LINE = "characters in a line of treasure"
UNNAMED_CREATURE = "Creature"
UNNAMED_VALUABLES = "valuables"
UNNAMED_TABLE = "Table"
WANDERING_TABLE = "Wandering monsters"
EMPTY_ROOM = "Empty."
PASSAGE = "Passage"
# By Watabou's numbers.
DOORS = {
    1: "Door", 2: "Archway", 3: "Way in", 4: "Portcullis", 5: "Double door", 6: "Secret door", 7: "Barred door",
    8: "Stairs down", 9: "Steps",
}  # fmt: skip
_FORMATS = "PDF, ODT, DOCX, Markdown, text, or JSON from donjon, Watabou or /adventure export"


def part(number: int) -> str:
    return f"Part {number}"


def level(number: int) -> str:
    return f"Level {number}"


def leading(door: str, goal: str) -> str:
    return f"{door}, to the way out" if goal == "out" else f"{door}, to stairs {goal}"


@message
def impossible(filename: str, field: str, where: str) -> str:
    return f"{quote(filename)} cannot be played as it is: see “{field}” of {quote(where)}."


@message
def several_rooms(keys: Sequence[str]) -> str:
    return (
        f"That text has {len(keys):,} rooms: {listed(map(quote, keys), most=5)}. Give it to /adventure import as a "
        "file, or add the rooms one at a time. If it is all one room, take the keys off its parts."
    )


@message
def no_rooms(filename: str) -> str:
    return (
        f"No rooms were found in {quote(filename)}. A room begins on a line of its own with a key, such as "
        "“1. Guard post”, or with a heading."
    )


@message
def scanned(filename: str) -> str:
    return (
        f"{quote(filename)} has pictures of pages and no text, as a scan does. "
        "Run it through a program that recognises text (OCR), and import what that saves."
    )


@message
def locked(filename: str) -> str:
    return f"{quote(filename)} is locked with a password. Open it, and save or print a copy that has none."


@message
def damaged(filename: str, kind: str) -> str:
    return f"{quote(filename)} looks like {kind}, but is damaged or cut short. Save or download it again."


@message
def not_an_adventure(filename: str) -> str:
    return f"{quote(filename)} is not a kind of file that is read. An adventure may be {_FORMATS}."


@message
def broken_adventure(filename: str, cause: str) -> str:
    return (
        f"{quote(filename)} is not as it was exported: {cause}. Export it again, and import that unchanged."
    )


@message
def newer_export(filename: str, version: int, known: int) -> str:
    return f"{quote(filename)} is an export of version {version}, and this groupfight reads up to {known}."


@message
def no_table() -> str:
    return "A table needs at least one row. Put each on a line of its own, such as “1-2 1d6 goblins”."


@message
def needs_figures(name: str) -> str:
    return f"{quote(name)} has no figures. Give some, such as “HD 2, AC 14, Dam 1d6, ML 8”."


@message
def nobody_to_fight() -> str:
    return "There is nobody here to fight."


@message
def not_treasure(line: str) -> str:
    return f"{quote(line)} is not treasure. Type coins as “200 gp” or “1d6 sp each”, and a thing as “ruby (50 gp)”."


@message
def in_line(line: str, cause: Message | str) -> str:
    return f"In {quote(line)}: {cause}"
