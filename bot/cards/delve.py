"""A delve's cards: the table's, which tells nothing of the adventure, and the GM's, which a solo player gets too."""

from collections.abc import Iterable, Iterator

from bot.cards.delve_controls import back_to_the_delve, control, gm_controls, table_controls
from bot.cards.reply import BLUE, GOLD, GREY, ORANGE, ROOM, Reply, listing
from bot.cards.room import creature_lines, description, exit_lines, heading, pages, paragraphs, treasure_line
from bot.cards.story import ICONS
from bot.cards.text import bold, clip, fit, plain, small, width
from bot.services.delves import Shown
from rules.campaign.delve.context import room_by_id
from rules.campaign.delve.state import Band, Delve, Light, Meeting
from rules.campaign.delve.ways import known_exits
from rules.campaign.treasure import Haul
from rules.events import GameEvent
from rules.events import delve as happened
from rules.model.adventure import Room
from rules.model.creatures import Condition
from rules.model.effects import TURN
from rules.model.groups import Side
from rules.text import characters as awards_text
from rules.text.delve import REACTIONS
from rules.text.events import render
from rules.text.words import count, listed, shorten

_ICONS = ICONS | {
    "time": "⏳",
    "room": "👣",
    "light": "🔥",
    "dark": "🌑",
    "effect": "✨",
    "search": "🔍",
    "trap": "⚠️",
}
_SURPRISE = {Side.SIDE: "❗ They are **surprised**.", Side.VERSUS: "❗ **The party** is surprised."}
_KINDS, _SHORT = 6, 200


def event_line(event: GameEvent) -> str:
    said = render(event)
    who = f"{bold(said.who, 60)} " if said.who else ""
    return clip(f"{_ICONS.get(said.kind, '▫️')} {who}{plain(said.text)}", 400)


def _is_working(event: GameEvent) -> bool:
    """Or its result is on the card already."""
    drawn = isinstance(event, happened.WanderersDrawn) and event.creatures and not event.text
    return drawn or event.kind in ("roll", "light", "reaction")


def _working(events: Iterable[GameEvent]) -> list[str]:
    """A long wait makes many checks, and those that found nothing are told together."""
    quiet = [e for e in events if isinstance(e, happened.WanderingChecked) and e.face > e.chance]
    lines = [small(event_line(e)) for e in events if _is_working(e) and (len(quiet) < 2 or e not in quiet)]
    faces = " ".join(str(check.face) for check in quiet)
    return [small(f"🎲 Wandering checks: {faces}, nothing.")] * (len(quiet) > 1) + lines


def _timers(shown: Shown) -> Iterator[tuple[str, int]]:
    """The delve's own, and the spells on its party."""
    yield from ((effect.name, effect.turns) for effect in shown.delve.effects)
    lasting = ((e.name, e.rounds) for m in shown.party.members for e in m.effects if not e.quiet)
    yield from dict.fromkeys((name, -(-rounds // TURN)) for name, rounds in lasting if rounds)


def clock_line(shown: Shown, *, with_turn: bool = True) -> str:
    delve = shown.delve
    burning = f"{delve.light} {count(delve.light_turns, 'turn')}" if delve.light_turns else ""
    light = "no light" if delve.dark else "daylight" if delve.light is Light.DAYLIGHT else burning
    effects = (f"{plain(shorten(name, 30))} {count(turns, 'turn')}" for name, turns in _timers(shown))
    parts = [f"Turn {delve.turn:,}" * with_turn, light, *effects, "no wandering checks" * (not delve.checks)]
    return clip(f"{'🌑' if delve.dark else '🕯️'} {' · '.join(filter(None, parts))}", 400)


def _elapsed(delve: Delve) -> str:
    hours, minutes = divmod(10 * delve.turn, 60)
    return " ".join(
        filter(None, [f"{hours:,} h" * bool(hours), f"{minutes} min" * bool(minutes or not hours)])
    )


def _rooms_line(shown: Shown) -> list[str]:
    delve = shown.delve
    earlier = f" ({len(delve.rooms) - delve.seen_before:,} tonight)" * bool(delve.seen_before)
    return [f"🗺️ {count(len(delve.rooms), 'room')} seen{earlier}, {delve.cleared:,} cleared"] * bool(
        delve.rooms
    )


def table_card(shown: Shown, *, status: bool = False) -> Reply:
    delve = shown.delve
    events = [e for e in shown.events if isinstance(e, happened.PublicEvent) and e.kind != "light"]
    lines = [*map(event_line, events), clock_line(shown, with_turn=False)]
    if status:
        lines += [*_rooms_line(shown), small(f"{_elapsed(delve)} underground")]
    lines += ["⚔️ In a fight."] * shown.fighting
    card = listing(f"{plain(shorten(shown.party.name, 60))} · turn {delve.turn:,}", lines)
    card.controls = table_controls(shown)
    return card


def _hit_points(band: Band) -> str:
    pairs = zip(band.creatures.hp[:12], band.wounds, strict=False)
    if not band.wounds:
        return ", ".join(map(str, (band.creatures.hp * 12)[: min(12, band.number)]))
    return ", ".join(f"{most - lost}/{most}" if lost else str(most) for most, lost in pairs)


def _meeting_lines(meeting: Meeting, text: str = "") -> Iterator[str]:
    for band in meeting.bands[:_KINDS]:
        yield from creature_lines(band.creatures, text, _hit_points(band), " · not fighting" * band.sits_out)
    if len(meeting.bands) > _KINDS:
        yield small(f"and {count(len(meeting.bands) - _KINDS, 'other kind')}")
    if meeting.surprise and meeting.hostile:
        yield _SURPRISE[meeting.surprise]
    if meeting.reaction is not None:
        yield f"💬 Reaction: **{REACTIONS[meeting.reaction]}**"


def _contents(shown: Shown, room: Room) -> list[str]:
    delve, visit = shown.delve, shown.delve.visit
    lines = [*_meeting_lines(visit.meeting, pages(room.text)[0]), *["✅ Cleared"] * visit.cleared]
    if not (room.creatures or visit.meeting.bands or delve.solo) and shown.stored.source.adventure_id:
        lines.append(small("No creatures found. If the text names some: More… › Edit this room."))
    lines += [small("💰 Its treasure is taken.")] if visit.looted else treasure_line(room)
    keys = {r.id: r.key for r in shown.adventure.rooms if not delve.solo or r.id in delve.rooms}
    if delve.solo:  # its buttons name the other ways
        return lines + exit_lines((way for way in known_exits(room, delve) if not way.to), keys, traps=False)
    return lines + exit_lines(room.exits, keys, traps=True)


def _text(shown: Shown, room: Room) -> tuple[list[str], list[str]]:
    """What Reveal would show, as a quotation, and the rest."""
    if shown.delve.solo:
        return paragraphs(pages(room.text)[0]), []
    told, kept = description(room)
    return paragraphs(told, "> "), paragraphs(kept)


def _party_line(shown: Shown) -> str:
    alive = [m for m in shown.party.members if m.condition is not Condition.DEAD]
    each = [
        f"{plain(shorten(m.name, 20))} {f'{m.shown_hp}/{m.max_hp}' if m.standing else f'*{m.condition}*'}"
        for m in alive
    ]
    dead = len(shown.party.members) - len(alive)
    return clip(f"❤️ {' · '.join(each + [f'{dead} dead'] * bool(dead))}", 300)


def _before_any_room(shown: Shown) -> list[str]:
    adventure, own = shown.adventure, shown.stored.source.adventure_id
    if not shown.opened:
        return [f"### {plain(shorten(shown.party.name, 60))} · dungeon level {shown.delve.level or 1}"]
    if shown.delve.solo and own:  # its name and introduction are written for a GM
        return [f"### {plain(shorten(shown.party.name, 60))} sets out"]
    introduction = [] if own else paragraphs(adventure.text)
    return [f"### {plain(shorten(shown.opened.listed.name, 80))}", *introduction]


def gm_card(shown: Shown, *, status: bool = False, brief: bool = False) -> Reply:
    """A `brief` one leaves out a text that was read a moment ago."""
    delve, room = shown.delve, room_by_id(shown.adventure, shown.delve.room)
    news = [event_line(e) for e in shown.events if not _is_working(e) and e.kind != "room"]
    news = [*news, *["⚔️ In a fight."] * shown.fighting]
    wanderers = ["**Wandering monsters**", *_meeting_lines(delve.wanderers)] if delve.wanderers else []
    brief = brief and room is not None and len(room.text) > _SHORT
    told, kept = _text(shown, room) if room and not brief else ([], [])
    top = [heading(room), *told] if room else _before_any_room(shown)
    if room and room.section and not delve.solo:
        top.insert(1, small(plain(shorten(room.section, 80))))
    end = [*_working(shown.events), *map(small, _rooms_line(shown) * status)]
    end += [small(_party_line(shown))] * delve.solo + [small(clock_line(shown))]
    sections, left = [], ROOM - 100
    for lines in (top, kept, end, [*news, *wanderers], _contents(shown, room) if room else []):
        sections.append(fit(lines, max(0, left - 200), "⋯")[0])
        left -= width(sections[-1])
    opening, rest, footer, happening, contents = sections
    hostile = delve.visit.meeting.hostile or delve.meeting(0).hostile
    return Reply(
        sections=[opening, rest, contents, happening]
        if told
        else [f"{opening}\n{rest}", contents, happening],
        footer=footer,
        colour=ORANGE if hostile else BLUE if delve.solo else GREY,
        controls=gm_controls(shown, brief=brief),
        private=not delve.solo,
    )


def revealed_card(words: str) -> Reply:
    """No title: one such as “Trapped Hall” would say too much."""
    return listing("📜 The party sees", paragraphs(words))


def page_card(shown: Shown, title: str, text: str, page: int, *verb: object) -> Reply:
    every = pages(text)
    page = min(page, len(every) - 1)
    card = listing(plain(shorten(title, 120)), paragraphs(every[page]), GREY, private=not shown.delve.solo)
    card.controls = [control(shown, "Read on", *verb, page + 1)] * (page + 1 < len(every))
    card.controls.append(back_to_the_delve())
    return card


def end_card(shown: Shown, won: Haul) -> Reply:
    delve = shown.delve
    rested = f", and {count(delve.days, 'day')} of rest" * bool(delve.days)
    dead = listed(plain(m.name) for m in shown.party.members if m.condition is Condition.DEAD)
    treasure = [awards_text.coins(won.coins)] * bool(won.coins) + list(map(str, won.items))
    lines = [
        f"⭐ **{won.xp:,} XP**",
        clip(f"💰 {plain(listed(treasure, most=20))}", 1_200) if treasure else "💰 No treasure",
        *_rooms_line(shown),
        *[f"💀 Dead: {dead}"] * bool(dead),
        small(f"{count(delve.turn, 'turn')} ({_elapsed(delve)}){rested}"),
        *[small("`/delve start` carries on from here.")] * bool(shown.opened),
    ]
    card = listing(f"🏁 Delve ended: {plain(shorten(shown.party.name, 60))}", lines, GOLD)
    card.controls = [control(shown, "Undo", "undo", shown.stored.version)]
    return card
