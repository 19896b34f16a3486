"""Events as the lines of a card."""

from collections.abc import Mapping, Sequence

from bot.cards.text import bold, clip, fit, plain, small
from rules.events import Event, GroupEvent
from rules.events.fight import Adjusted, NotedPrivately
from rules.model.fight import Fight
from rules.text.words import has_quotation, shorten

ICONS = {
    "roll": "🎲",
    "initiative": "🎲",
    "won": "⚔️",
    "stand-off": "🛡️",
    "attack": "⚔️",
    "miss": "💨",
    "damaged": "💥",
    "thinned": "💥",
    "healed": "💚",
    "tended": "🩹",
    "block": "🛡️",
    "parry": "🛡️",
    "morale": "🚩",
    "pursuit": "🏃",
    "retreated": "🏃",
    "kill-shock": "⚡",
    "save": "🎲",
    "surprise": "❗",
    "fell": "🩸",
    "bled": "🩸",
    "died": "💀",
    "slain": "💀",
    "defeated": "💀",
    "stricken": "🗿",
    "spell": "✨",
    "ability": "✨",
    "affected": "✨",
    "unaffected": "🛡️",
    "resisted": "🛡️",
    "effect-ended": "⌛",
    "drained": "🩸",
    "recovered": "💚",
    "confused": "💫",
    "special": "🔥",
    "source": "🎲",
    "turning": "☀️",
    "paired": "🔀",
    "clashed": "⚔️",
    "regrouped": "🔀",
    "switched": "🔁",
    "revealed": "👁️",
    "turn": "👣",
    "declared": "📣",
    "steered": "📣",
    "spell-lost": "💨",
    "adjusted": "✏️",
    "prisoners": "⛓️",
    "undone": "↩️",
    "ended": "🏁",
    "spoils": "💰",
    "paused": "⏸️",
    "note": "📝",
    "travel": "🎲",
    "weather": "🌦️",
    "navigation": "🧭",
    "encounter": "👁️",
    "distance": "📏",
    "reaction": "💬",
}
_LINE = 900
IN_THE_LOG = "-# /fight log has every round and every die."


def line(event: Event, *, names: Mapping[int, str] | None = None, emphasis: bool = True) -> str:
    """`names` has shorter ones for the groups, by their ids."""
    text, who, data = plain(event.text), event.who, event.data
    if event.kind == "round":
        return clip(f"**{text}**", _LINE)
    if names and isinstance(data, GroupEvent) and not data.who.member and who == data.who.name:
        who = who if isinstance(data, Adjusted) else names.get(data.who.group, who)  # it may be renamed
    subject = "" if not who else f"{bold(who, 60)} " if emphasis else f"{plain(shorten(who, 60))} "
    return clip(f"{ICONS.get(event.kind, '▫️')} {subject}{text}", _LINE)


def without_quotations(fight: Fight, events: Sequence[Event]) -> tuple[Event, ...]:
    """A hidden fight never quotes its GM's text to the table, even where release 1.0 stored such a note."""

    def quotes(event: Event) -> bool:
        return event.kind == "note" and bool(event.facts.get("private") or has_quotation(event.text))

    return tuple([e for e in events if not quotes(e)] if fight.hidden else events)


def behind_the_screen(events: Sequence[Event]) -> list[Event]:
    """What the players are not shown, with private notes in their own words."""
    return [
        Event(e.kind, str(e.data.note)) if isinstance(e.data, NotedPrivately) else e
        for e in events
        if e.veiled is not None or isinstance(e.data, NotedPrivately)
    ]


def story(events: Sequence[Event], room: int, *, small_print: bool = False) -> str:
    """A line for each event, or for as many of the latest as fit. They may have come from storage."""
    latest = [line(event, emphasis=not small_print) for event in reversed(events[-room // 10 :])]
    kept, _ = fit(map(small, latest) if small_print else latest, room, IN_THE_LOG)
    return "\n".join(reversed(kept.split("\n")))
