"""The lines that say what is in a room, shared by an adventure's cards and a delve's."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.cards.text import bold, clip, plain, small, width
from rules.campaign.delve.description import is_stat_line, split_description, without_tick_boxes
from rules.model.adventure import Creatures, Exit, Room
from rules.monsters.names import plural
from rules.reading import describe
from rules.reading.adventures import counted_name, treasure_text
from rules.reading.adventures.read_aloud import QUOTE, is_sure, split_read_aloud
from rules.text.words import key, listed, shorten

PAGE = 1_700  # of a room's text, which leaves a card room for the rest


def room_name(room: Room) -> str:
    return room.key if key(room.title) in ("", key(room.key)) else f"{room.key}. {room.title}"


def heading(room: Room) -> str:
    return f"### {plain(shorten(room_name(room), 120))}"


def pages(text: str) -> list[str]:
    """Each fits a card once it is escaped, and ends at a paragraph, a sentence or a word where it can."""
    found, rest = [], without_tick_boxes(text).strip()
    while rest:
        size = min(len(rest), PAGE)
        while width(plain(rest[:size])) + 2 * rest.count("\n", 0, size) > PAGE + 100:
            size = size * 4 // 5
        if size < len(rest):
            breaks = (rest.rfind(mark, size // 2, size) for mark in ("\n", ". ", " "))
            size = next((at + 1 for at in breaks if at > 0), size)
        found.append(rest[:size].strip())
        rest = rest[size:].lstrip()
    return found or [""]


def description(room: Room) -> tuple[str, str]:
    """What Reveal posts or offers, on whichever page it was marked; and the rest of the first page."""
    first = pages(room.text)[0]
    if marked := split_read_aloud(without_tick_boxes(room.text)):
        return marked[0], (split_read_aloud(first) or ("", first))[1]
    return split_description(first)


def is_marked(room: Room) -> bool:
    """Its author chose words for the players, so they need no second look."""
    return is_sure(without_tick_boxes(room.text))


def _paragraph(line: str, prefix: str) -> str:
    if line.startswith(QUOTE):
        line, prefix = line.removeprefix(QUOTE), QUOTE
    return small(plain(line)) if is_stat_line(line) else prefix + plain(line)


def paragraphs(text: str, prefix: str = "") -> list[str]:
    """A stat block is small print."""
    lines = filter(None, map(str.strip, text.split("\n")))
    return [_paragraph(line, prefix) for line in lines]


def creature_lines(creatures: Creatures, text: str, hit_points: str = "", note: str = "") -> Iterator[str]:
    """Their figures too, unless the `text` beside them has a stat block with their name."""
    hit_points = hit_points or ", ".join(map(str, creatures.hp[:12]))
    yield f"{'🕊️' if note else '👁️'} {bold(counted_name(creatures), 60)}{f' hp {hit_points}' * bool(hit_points)}{note}"
    names = (key(creatures.name), key(plural(creatures.name)))
    printed = any(
        is_stat_line(line) and any(name in key(line[:80]) for name in names) for line in text.split("\n")
    )
    if not creatures.stats:
        yield small("no figures yet")
    elif not printed:
        yield small(clip(plain(describe(replace(creatures.stats, appearing=None, treasure=""))), 140))


def treasure_line(room: Room) -> list[str]:
    found = " · ".join(treasure_text(room.treasure).splitlines())
    return [clip(f"💰 {plain(found)}", 300)] if room.treasure else []


def exit_lines(exits: Iterable[Exit], keys: dict[int, str], *, traps: bool) -> list[str]:
    """`keys` has the rooms that may be named."""

    def told(way: Exit) -> str:
        secret = "secret" if way.secret and "secret" not in key(way.name) else ""
        words = " ".join(filter(None, [way.direction, secret, way.name.lower()])) or "a way"
        to = f" to {keys[way.to]}" if way.to in keys else ""
        return f"{words}{to}" + (f" (trap: {way.trap})" if traps and way.trap else "")

    said = listed(map(told, exits))
    return [small(clip(f"🚪 {plain(said)}", 450))] if said else []
