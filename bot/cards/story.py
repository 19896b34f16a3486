"""Events as the lines of a card."""

import re
from collections.abc import Sequence

from bot.cards.text import bold, clip, plain, width
from rules.events import Event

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
    "spell": "✨", "special": "🔥", "source": "🎲",
    "turning": "☀️",
    "regrouped": "🔀",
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
_DETAIL = ("roll", "initiative", "attack", "miss", "won", "stand-off")
_TOTAL = re.compile(r"= (-?[\d,]+(?: success(?:es)?)?)$")
_LINE = 900


def line(event: Event) -> str:
    text = plain(event.text)
    if event.kind == "round":
        return clip(f"\n**{text}**", _LINE)
    if event.kind == "note":
        return clip(f"-# 📝 {text}", _LINE)
    who = f"{bold(event.who, 60)} " if event.who else ""
    if event.kind == "roll" and _TOTAL.search(text):
        # On a phone the dice would wrap anyway, so they get a line of their own.
        who = who.replace("** ", "**\n") if len(event.who) + len(text) > 38 else who
        text = _TOTAL.sub(r"= **\1**", text)
    return clip(f"{ICONS.get(event.kind, '▫️')} {who}{text}", _LINE)


def _rounds(events: Sequence[Event]) -> list[list[Event]]:
    rounds: list[list[Event]] = [[]]
    for event in events:
        if event.kind == "round" and rounds[-1]:
            rounds.append([])
        rounds[-1].append(event)
    return rounds


def _told(events: Sequence[Event], *, brief: bool = False) -> str:
    if not brief:
        return "\n".join(map(line, events))
    kept = [e for e in events if e.kind not in _DETAIL and e.kind != "round"]
    kept = kept or [e for e in events if e.kind != "round"][-1:]
    number = next((f"`{e.facts.get('number')}` " for e in events if e.kind == "round"), "")
    return number + "\n".join(map(line, kept))


def story(events: Sequence[Event], room: int) -> str:
    """Every die if there is room; else the earlier rounds in brief; else only the latest that fit."""
    rounds = _rounds(events)
    if len(events) < room // 10 and width(whole := "\n".join(map(_told, rounds)).strip()) <= room:
        return whole
    note = "-# /fight log has every round and every die."
    room -= width(note) + 3
    last = _told(rounds[-1])
    if width(last) > room:
        last = _ending_lines(_told(rounds[-1], brief=True), room)
    kept = [last]
    room -= width(last)
    for earlier in reversed(rounds[:-1]):
        told = _told(earlier, brief=True)
        room -= width(told) + 1
        if room < 0:
            kept.append("⋯")
            break
        kept.append(told)
    return "\n".join([note, *reversed(kept)])


def _ending_lines(text: str, room: int) -> str:
    lines = text.split("\n")
    while width("\n".join(lines)) > room and len(lines) > 1:
        lines = lines[max(1, len(lines) // 8) :]
    return clip("\n".join(lines), room)
