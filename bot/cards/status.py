"""/fight status: each member's own hit points, so that a table can drop back to its normal rules."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.conditions import CONDITION_ICONS
from bot.cards.controls import controls
from bot.cards.names import like_members
from bot.cards.parts import footer, gauge, limped_away, prompts, system_lines, terms
from bot.cards.reply import GREY, ROOM, Reply, listing
from bot.cards.story import story, without_quotations
from bot.cards.text import plain, width
from bot.cards.turn_controls import save_button
from bot.cards.turns import gm_notes
from bot.services.odds import Chance
from bot.services.playing import Played
from rules.events import redact
from rules.model.creatures import DOWN, Condition
from rules.model.fight import Fight
from rules.model.groups import Group
from rules.rulebook import SYSTEMS
from rules.text.words import count, listed

_LAST_ROW = 4


def _member_lines(fight: Fight, group: Group) -> Iterable[str]:
    system = SYSTEMS[fight.system]
    roster = system.roster(fight, group)
    for name, alike in like_members(roster, lambda m: (m.condition, m.bleeding, system.life(fight, m))):
        first, hp = alike[0]
        if first.standing and limped_away(fight, group):
            left = f": got away on {first.shown_hp} hp"
        elif len(alike) == 1:
            left = f": {hp}"
        else:
            left = "" if first.condition in DOWN else f", {system.life(fight, first)} each"
        state = "" if first.standing else f", {first.condition}"
        clock = f", {count(first.bleeding, 'round')} to live" if first.bleeding else ""
        yield f"{CONDITION_ICONS[first.condition]} {plain(name + left)}{state}{clock}"


def _effect_lines(group: Group) -> Iterable[str]:
    bearers: dict[str, dict[str, None]] = {}
    for member in group.members if group.has_effects else ():
        for effect in member.effects if member.condition is not Condition.DEAD else ():
            if not (effect.quiet or effect.condition):
                bearers.setdefault(effect.name, {})[member.name] = None
    return (f"🌀 {plain(name)}: {plain(listed(names, most=5))}" for name, names in bearers.items())


def status_card(played: Played, chance: Chance | None) -> Reply:
    """Private, and whole, for the GM of a hidden fight."""
    stored, fight = played.stored, played.stored.fight
    sees_all = played.gm or not fight.redacted
    lines = [
        terms(fight, stored.location.practice),
        *prompts(fight, chance if sees_all else None),
        *system_lines(fight),
    ]
    for group in fight.groups:
        lines += ["", gauge(fight, group, unredacted=sees_all)]
        if sees_all or not fight.conceals(group):
            lines += [*_member_lines(fight, group), *_effect_lines(group)]
    notes = gm_notes(fight) if sees_all and not fight.over else []
    lines += ["", *notes] * bool(notes)
    buttons = controls(stored)
    if notes and not SYSTEMS[fight.system].takes_turns and all(each.row != _LAST_ROW for each in buttons):
        buttons += save_button(stored, row=_LAST_ROW)
    when = "in" if SYSTEMS[fight.system].mid_round(fight) else "after"
    stage = (
        "over" if fight.over else f"{when} round {fight.round:,}" if fight.round else "before the first round"
    )
    small_print = footer(played)
    events = without_quotations(fight, played.events if sees_all else redact(played.events))
    last = story(events, 900, small_print=True)
    last = f"-# The last action:\n{last}" if last else ""
    reply = listing(
        f"📋 Status: {stage}", lines, GREY, private=played.gm, room=ROOM - width(last + small_print)
    )
    return replace(reply, sections=[*reply.sections, last], footer=small_print, controls=buttons)
