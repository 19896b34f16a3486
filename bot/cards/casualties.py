"""Who died, fell or is bleeding: one line, which is always full size."""

from collections.abc import Sequence

from bot.cards.parts import bleeding_line, countdowns
from bot.cards.story import ICONS, line
from bot.cards.text import bold, clip
from rules.events import Event
from rules.events.fight import Bled, BledToDeath, Fell, Killed
from rules.model.fight import Fight
from rules.text.events import render
from rules.text.words import listed

TOLD = (Killed, BledToDeath, Fell, Bled)


def casualties_line(fight: Fight, events: Sequence[Event]) -> str:
    """The countdowns are those of the fight as it now stands, so none is given once it is over."""
    data = [event.data for event in events if isinstance(event.data, TOLD)]
    if not data and not fight.bleeding:
        return ""
    said = []
    for death in (Killed, BledToDeath):
        if found := [e for e in data if isinstance(e, death)]:
            dead = {at: name for e in found for at, name in e.members.items()}
            said.append(line(render(death(found[0].who, dead))))
    fell = {at: name for e in data if isinstance(e, Fell) for at, name in e.members.items()}
    dying = [m for m in fight.bleeding if m.id in fell]
    if dying:
        said.append(f"{ICONS['fell']} {countdowns(dying)} fell, and will die unless tended.")
    for member in dying:
        del fell[member.id]
    if fell:
        said.append(f"{ICONS['fell']} {listed(bold(name, 30) for name in fell.values())} fell.")
    said.append(bleeding_line(m for m in fight.bleeding if m not in dying))
    return clip(" ".join(filter(None, said)), 1_200)
