"""A delve's buttons and menus. Each holds the delve's id, a verb, and the room or turn that it was made for."""

from collections.abc import Iterator

import discord

from bot.cards.components import Option, Select
from bot.cards.reply import Control, Reply, button, control_id
from bot.cards.room import pages, room_name
from bot.cards.text import clip
from bot.services.delves import Shown
from rules.campaign.delve.context import room_by_id
from rules.campaign.delve.recovery import cure_at_hand, needs_rest
from rules.campaign.delve.state import Delve, Light, Meeting
from rules.campaign.delve.ways import Way, Why, elsewhere, ways
from rules.campaign.levelling import can_level
from rules.model.adventure import Room
from rules.reading.adventures import counted_name
from rules.text.words import key, shorten

TYPE_A_KEY = "key"
_Style = discord.ButtonStyle
_OPTIONS, _WAYS = 25, 4
_ROOM_FOR_MORE = 22  # controls, which with their rows and a card's text make Discord's 40 components


def control(
    shown: Shown, label: str, *arguments: object, style: _Style = _Style.secondary, row: int = 0
) -> Control:
    return button(clip(label, 80), "delve", shown.stored.id, *arguments, style=style, row=row)


def _menu(shown: Shown, hint: str, options: dict[str, str], *arguments: object, row: int) -> Control:
    listed = [Option(label=clip(label, 100), value=value) for value, label in options.items()]
    return Select(
        custom_id=control_id("delve", shown.stored.id, *arguments),
        placeholder=hint,
        options=listed[:_OPTIONS],
        row=row,
    )


def back_to_the_delve(row: int = 0) -> Control:
    return button("Back to the delve", "delve", "here", "show", style=_Style.primary, row=row)


def with_way_back(card: Reply) -> Reply:
    """On a row of its own, where the card has room for one."""
    last = card.controls[-1].row if card.controls else None
    card.controls += [back_to_the_delve(3 if last == 4 else 4)] * (len(card.controls) < _ROOM_FOR_MORE)
    return card


def known_as(room: Room, delve: Delve) -> str:
    """A solo player learns no room's name before entering it, and a key with no number is a name."""
    if not delve.solo or room.id in delve.rooms:
        return room_name(room)
    numbered = len(room.key) <= 8 and any(map(str.isdigit, room.key))
    return f"Room {room.key}" if numbered else "A new place"


def way_label(way: Way, delve: Delve) -> str:
    name = shorten(known_as(way.room, delve), 30)
    if way.exit:
        seen_as = way.exit.name if delve.solo and way.room.id not in delve.rooms else name
        return ": ".join(filter(None, [way.exit.direction.capitalize(), shorten(seen_as, 30)])) or name
    starts = {
        Why.ENTRANCE: "Enter",
        Why.NEXT: "Next",
        Why.NAMED: "To",
        Why.BACK: "Back",
        Why.UNFINISHED: "More to see",
        Why.MISSED: "Look again",
    }
    return f"{starts[way.why]}: {name}"


def _meeting_buttons(shown: Shown, room_id: int, meeting: Meeting, *, second: bool) -> Iterator[Control]:
    """`second` is for wanderers who come while the room has creatures of its own."""
    delve, row = shown.delve, int(not room_id)
    style = _Style.danger if meeting.foes else _Style.secondary
    yield control(shown, "Fight wanderers" if second else "Fight", "fight", room_id, style=style, row=row)
    if not delve.solo or (meeting.foes and meeting.reaction is None):
        yield control(shown, "Their reaction" if second else "Reaction", "react", room_id, row=row)
    if not room_id and not (delve.solo and meeting.must_fight):
        yield control(shown, "Slip away" if delve.solo else "Let them pass", "avoid", row=row)


def _room_buttons(shown: Shown, room: Room, *, brief: bool) -> Iterator[Control]:
    delve, visit = shown.delve, shown.delve.visit
    if visit.meeting.bands:
        yield from _meeting_buttons(shown, room.id, visit.meeting, second=False)
    if not delve.solo:
        yield control(shown, "Reveal", "reveal", room.id)
    if room.treasure and not visit.looted and not (delve.solo and visit.meeting.foes):
        yield control(shown, "Treasure", "treasure", room.id, style=_Style.success)
    if delve.solo and not visit.meeting.hostile and _has_secret_doors(shown):
        yield control(shown, "Search", "search", room.id)
    if brief:
        yield control(shown, "Text", "read", room.id, 0)
    elif len(pages(room.text)) > 1:
        yield control(shown, "Read on", "read", room.id, 1)


def _has_secret_doors(shown: Shown) -> bool:
    return any(way.secret for room in shown.adventure.rooms for way in room.exits)


def _who_fights(shown: Shown, room: Room) -> Iterator[Control]:
    bands = shown.delve.visit.meeting.bands
    if 1 < len(bands) <= _OPTIONS and not shown.delve.solo:
        options = [
            Option(label=clip(counted_name(b.creatures), 100), value=str(b.place), default=not b.sits_out)
            for b in bands
        ]
        yield Select(
            custom_id=control_id("delve", shown.stored.id, "foes", room.id),
            placeholder="Who fights",
            options=options,
            max_values=len(options),
            row=2,
        )


def _ways(shown: Shown) -> Iterator[Control]:
    adventure, delve = shown.adventure, shown.delve
    offered = ways(adventure, delve)
    for place, way in enumerate(offered[:_WAYS]):
        onward = not place and way.room.id not in delve.rooms and not delve.visit.meeting.hostile
        style = _Style.primary if onward else _Style.secondary
        yield control(shown, way_label(way, delve), "go", way.room.id, style=style, row=3)
    options = {} if delve.solo else {TYPE_A_KEY: "Type a key…"}
    options |= {str(way.room.id): way_label(way, delve) for way in offered[_WAYS:]}
    here = next((room.section for room in adventure.rooms if room.id == delve.room), None)
    parts = {name: at for at, name in enumerate(dict.fromkeys(room.section for room in adventure.rooms), 1)}
    buttons = {way.room.id for way in offered[:_WAYS]}
    for room in (each for each in elsewhere(adventure, delve) if each.id not in buttons):
        part = f"part {parts[room.section]}" if delve.solo else room.section
        where = f" · {part}" if len(parts) > 1 and part and room.section != here else ""
        options.setdefault(str(room.id), shorten(known_as(room, delve), 50) + where)
    if options:
        yield _menu(shown, "Go to…" if delve.solo else "Enter a room…", options, "pick", row=4)


def more_options(shown: Shown) -> dict[str, str]:
    delve, room = shown.delve, room_by_id(shown.adventure, shown.delve.room)
    section = next((s for s in shown.adventure.sections if room and s.name == room.section), None)
    own = bool(shown.stored.source.adventure_id)
    offered = {
        "party": "The party: hit points and spells",
        "check": "Roll a save or a check…",
        "damage": "Take damage, as from a trap…",
        "rest": "Leave and rest until healed",
        "hour": "Pass an hour",
        "search": room and not delve.solo and _has_secret_doors(shown) and "Search for secret doors",
        "wanderers": not delve.solo and "Roll wandering monsters now",
        "checks": "Stop wandering checks" if delve.checks else "Make wandering checks again",
        Light.TORCH: "Light a torch",
        Light.LANTERN: "Light a lantern",
        Light.DAYLIGHT: delve.light is not Light.DAYLIGHT and "No light is needed here",
        "effect": "Time a spell or effect…",
        "settings": "Combat system and dungeon level…",
        "tell": room and not delve.solo and "Reveal in my own words…",
        "edit": room and own and not delve.solo and "Edit this room…",
        "section": section and section.text and "About this part",
        "introduction": shown.adventure.text and (not delve.solo or not own) and "Introduction",
        "end": "End the delve",
    }
    return {str(value): label for value, label in offered.items() if isinstance(label, str) and label}


def _upkeep(shown: Shown) -> Iterator[Control]:
    """What the party needs between rooms. Solo, none of it may take a command."""
    delve, members = shown.delve, shown.party.members
    if shown.unawarded and delve.battle:
        foes = [counted_name(delve.battle.meeting.bands[at].creatures) for at in delve.battle.fighting]
        label = f"Award: {shorten(foes[0], 24)}{'+' * (len(foes) > 1)}" if foes else "Award"
        yield control(shown, label, "award", delve.battle.fight_id, style=_Style.success, row=4)
    if delve.dark:
        yield control(shown, "Light a torch", "torch", style=_Style.success, row=4)
    if not delve.solo or delve.visit.meeting.hostile or delve.meeting(0).hostile:
        return
    for member in [m for m in members if can_level(m)][:1]:
        yield control(
            shown,
            f"Level up {shorten(member.name, 20)}",
            "level",
            member.character,
            member.stats.level,
            style=_Style.success,
            row=4,
        )
    if cure_at_hand(members):
        yield control(shown, "Cast a cure", "cure", row=4)
    if needs_rest(members):
        yield control(shown, "Rest", "rest", row=4)


def gm_controls(shown: Shown, *, brief: bool = False) -> list[Control]:
    """Also a solo player's."""
    delve, room = shown.delve, room_by_id(shown.adventure, shown.delve.room)
    undo = control(shown, "Undo", "undo", shown.stored.version, row=1)
    more = _menu(shown, "More…", more_options(shown), "more", row=2)
    if shown.fighting:
        return [control(shown, "Show the fight", "battle", style=_Style.danger, row=1), undo]
    if delve.solo and not any(member.standing for member in shown.party.members):
        rest = [control(shown, "Rest", "rest")] * needs_rest(shown.party.members)
        recruit = control(shown, "Roll new adventurers", "recruit", style=_Style.primary)
        return [*rest, recruit, control(shown, "End the delve", "end", row=1), undo]
    controls = list(_upkeep(shown))
    if delve.wanderers:
        second = bool(delve.visit.meeting.bands) and not delve.solo
        controls += _meeting_buttons(shown, 0, delve.wanderers, second=second)
    if delve.solo and delve.wanderers:
        return [*controls, more]
    if room:
        controls += [*_room_buttons(shown, room, brief=brief), *_who_fights(shown, room)]
    if delve.solo and delve.visit.meeting.must_fight:
        return [*controls, undo, more]
    if shown.adventure.rooms:
        controls += _ways(shown)
    if delve.solo and shown.adventure.rooms and len(delve.rooms) >= len(shown.adventure.rooms):
        controls.append(control(shown, "End the delve", "end", style=_Style.primary, row=1))
    elif not (delve.solo and shown.adventure.rooms):
        controls.append(control(shown, "Pass a turn", "turn", delve.turn, row=1))
    return [*controls, *[undo] * (shown.stored.version > 1), more]


def table_controls(shown: Shown) -> list[Control]:
    """On the card that everyone sees. A private card is lost when Discord reloads, and these lead back to it."""
    enter = [control(shown, "Enter a room", "ask", style=_Style.primary)] * bool(shown.adventure.rooms)
    return [
        *enter,
        control(shown, "Pass a turn", "wait", shown.delve.turn),
        control(shown, "GM's card", "show"),
    ]


def room_choices(shown: Shown, rooms: list[Room]) -> list[Control]:
    """For a key that several rooms have."""

    def label(place: int, room: Room) -> str:
        if shown.delve.solo and room.id not in shown.delve.rooms:
            return f"Room {room.key}, number {place + 1} of those"
        section = room.section if key(room.section) != key(room.title) else ""
        return " · ".join(filter(None, [shorten(room_name(room), 40), shorten(section, 30)]))

    return [control(shown, label(at, r), "go", r.id, row=at // 5) for at, r in enumerate(rooms[:_OPTIONS])]
