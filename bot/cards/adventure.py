"""An adventure's cards: its report, its rooms and the list. All are private."""

from collections.abc import Iterator
from string import ascii_uppercase

from bot.cards.components import Option, Select
from bot.cards.reply import GREY, Control, Reply, button, control_id, listing
from bot.cards.room import (
    creature_lines,
    exit_lines,
    heading,
    pages,
    paragraphs,
    room_name,
    treasure_line,
)
from bot.cards.text import bold, clip, plain, small
from bot.services.adventures import SHIPPED, Opened
from rules.campaign.adventures import DOUBTS_A_PAGE, PlacedDoubt, checksum, doubts_of, page_of_doubts
from rules.model.adventure import Adventure, DoubtKind, Room
from rules.reading.adventures import counted_name
from rules.text.words import count, listed, shorten
from storage.adventures import Listed

_ROOMS = 20  # to a page
_MAY_BE_MISSED = "A room with no creatures found may still name some. **Edit** on its card adds them."
_NONE_FOUND = "No creatures found. If the text names some, **Edit** adds them."


def control(listed_as: Listed, label: str, *arguments: object, row: int = 0) -> Control:
    return button(clip(label, 80), "adventure", listed_as.id, *arguments, row=row)


def _turning(opened: Opened, verb: str, page: int, entries: int, size: int) -> Iterator[Control]:
    if page:
        yield control(opened.listed, "Previous", verb, page - 1, row=4)
    if (page + 1) * size < entries:
        yield control(opened.listed, "Next", verb, page + 1, row=4)


def _counts(adventure: Adventure) -> list[str]:
    rooms = adventure.rooms
    sections = len({room.section for room in rooms})
    found = [
        f"{sum(bool(room.creatures) for room in rooms):,} with creatures",
        f"{sum(bool(room.treasure) for room in rooms):,} with treasure",
        count(len(adventure.tables), "table"),
        *["a map"] * any(room.geometry for room in rooms),
    ]
    return [
        f"**{count(len(rooms), 'room')}**" + f" in {sections:,} sections" * (sections > 1),
        " · ".join(found),
    ]


def _about(each: PlacedDoubt, adventure: Adventure) -> str:
    if each.room:
        return shorten(each.room.key, 30)
    return "the file" if each.table is None else shorten(adventure.tables[each.table].name, 30)


def _mend(opened: Opened, each: PlacedDoubt, page: int, letter: str) -> Control:
    """The doubt's letter keeps the ids of two in one room apart."""
    label, kind = f"{letter}: Mend {_about(each, opened.adventure)}", each.doubt.kind
    if kind is DoubtKind.NO_FIGURES:
        holder = each.room.id if each.room else -1 - (each.table or 0)
        return control(opened.listed, label, "figures", holder, page, letter)
    if each.room:
        verb = "add" if kind is DoubtKind.KEYS_MISSING else "edit"
        return control(opened.listed, label, verb, each.room.id, page, letter)
    if each.table is not None:
        return control(opened.listed, label, "table", each.table, page, letter)
    return control(opened.listed, f"{letter}: Add a room", "add", 0, page, letter)


def report_card(opened: Opened, page: int = 0, *, counts_only: bool = False, note: str = "") -> Reply:
    adventure, doubts = opened.adventure, doubts_of(opened.adventure)
    page = max(0, min(page, (len(doubts) - 1) // DOUBTS_A_PAGE))
    lines = [*filter(None, [note]), *_counts(adventure)]
    controls: list[Control] = []
    if counts_only:
        lines += [f"{count(len(doubts), 'doubt')}, which `/adventure show` lists."] * bool(doubts)
    elif doubts:
        these = page_of_doubts(adventure, page)
        shown = list(zip(ascii_uppercase, these, strict=False))
        lines += ["", f"**{len(doubts):,} to look at.** You can play without mending them."]
        for letter, each in shown:
            where = shorten(room_name(each.room), 40) if each.room else _about(each, adventure).capitalize()
            lines.append(clip(f"`{letter}` {bold(where)}: {plain(str(each.doubt))}", 500))
        controls = [_mend(opened, each, page, letter) for letter, each in shown]
        controls.append(control(opened.listed, "These are right", "accept", page, checksum(these), row=4))
        controls += _turning(opened, "report", page, len(doubts), DOUBTS_A_PAGE)
    else:
        lines.append("No doubts.")
    if (
        not counts_only
        and opened.listed is not SHIPPED
        and not all(room.creatures for room in adventure.rooms)
    ):
        lines.append(small(_MAY_BE_MISSED))
    card = listing(f"📕 {plain(opened.listed.name)}", lines, GREY, private=True)
    card.footer = small("`/delve start` plays it." + " Players see only what you reveal." * (not counts_only))
    card.controls = controls + [control(opened.listed, "Rooms", "rooms", 0, row=4)] * (not counts_only)
    return card


def rooms_card(opened: Opened, page: int) -> Reply:
    every = opened.adventure.rooms
    page = max(0, min(page, (len(every) - 1) // _ROOMS))
    rooms, lines, section = every[page * _ROOMS :][:_ROOMS], [], ""
    for room in rooms:
        if room.section != section:
            lines.append(small(plain(shorten(section := room.section, 40)) or "·"))
        holds = [shorten(listed(map(counted_name, room.creatures), most=3), 50), "💰" * bool(room.treasure)]
        lines.append(" · ".join([bold(room_name(room), 40), *map(plain, filter(None, holds))]))
    title = f"{plain(opened.listed.name)}: rooms {page * _ROOMS + 1:,} to {page * _ROOMS + len(rooms):,}"
    card = listing(f"📕 {title} of {len(every):,}", lines, GREY, private=True)
    options = [Option(label=clip(room_name(room), 100), value=str(room.id)) for room in rooms]
    menu = Select(
        custom_id=control_id("adventure", opened.listed.id, "pick"),
        placeholder="Show a room…",
        options=options,
        row=0,
    )
    report = control(opened.listed, "Report", "report", 0, row=4)
    card.controls = [menu, *_turning(opened, "rooms", page, len(every), _ROOMS), report]
    return card


def room_card(opened: Opened, room: Room, page: int = 0, note: str = "") -> Reply:
    text = pages(room.text)
    page = min(page, len(text) - 1)
    where = " · ".join(filter(None, [shorten(opened.listed.name, 50), shorten(room.section, 50)]))
    lines = [small(plain(where)), *filter(None, [note]), *paragraphs(text[page]), ""]
    if not page:
        for each in room.creatures:
            lines += creature_lines(each, text[0], note=" · peaceful" * each.peaceful)
        lines += [small(_NONE_FOUND)] * (not room.creatures and opened.listed is not SHIPPED)
        lines += treasure_line(room)
        lines += exit_lines(room.exits, {r.id: r.key for r in opened.adventure.rooms}, traps=True)
        lines += [clip(f"📝 {plain(str(doubt))}", 300) for doubt in room.doubts]
    card = listing(heading(room).removeprefix("### "), lines, GREY, private=True)
    offered = {
        "Fight": room.creatures and ("fight", room.id),
        "Edit": opened.listed is not SHIPPED and ("edit", room.id),
        "Read on": page + 1 < len(text) and ("room", room.id, page + 1),
    }
    card.controls = [control(opened.listed, label, *verb) for label, verb in offered.items() if verb]
    return card


def treasure_reminder(room: Room) -> Reply:
    """Outside a delve there is no button for it."""
    hint = small("The room's treasure, which `/party award` can share out after the fight.")
    return Reply("\n".join([*treasure_line(room), hint]), private=True)


def adventures_card(every: list[Listed], user_id: int) -> Reply:
    def line(each: Listed) -> str:
        if each is SHIPPED:
            return f"{bold(each.name)} · comes with the bot"
        owner = f" · <@{each.owner_id}>'s" if each.owner_id not in (None, user_id) else ""
        return f"{bold(each.name)} · {count(each.rooms, 'room')}{owner}"

    hint = small("`/adventure import` reads a module, and `/adventure add` saves one room or encounter.")
    return listing("📚 Adventures", [*map(line, every), hint], GREY, private=True)
