"""The fight card. The result comes first, each fact appears once, and working is small print."""

from collections.abc import Sequence

from bot.cards import battle, opening, rounds, turns
from bot.cards.controls import controls
from bot.cards.names import short_names
from bot.cards.parts import footer, gauge, odds_line, prompts, system_lines, terms
from bot.cards.reply import BLUE, GOLD, GREY, ORANGE, RED, ROOM, Reply, button, fitted
from bot.cards.story import IN_THE_LOG, behind_the_screen, line, story, without_quotations
from bot.cards.text import clip, fit, plain, small, width
from bot.services.odds import Chance
from bot.services.playing import Played
from rules.combat.moves.endings import leading
from rules.events import Event, redact
from rules.events import fight as happened
from rules.events.attack_dice import PausedUnarmed
from rules.events.battle import Paired
from rules.events.by_the_book import InitiativeRolled
from rules.model.fight import Fight
from rules.model.groups import Side, Status
from rules.rulebook import SYSTEMS
from rules.text.words import listed, shorten

_TITLES = {
    "undo": "↩️ Undone",
    "save": "Saving throw",
    "auto": "Paused",
    "pair": "🔀 Pairings",
    "declare": "Orders",
    "steer": "Orders",
}
_OUTCOME = (happened.Defeated, happened.PrisonersTaken, happened.EndedUndecided, happened.SpoilsTaken)
_ENDING = (*_OUTCOME, happened.Won, happened.Retreated)
_PAUSES = (happened.PausedForTending, happened.PausedForLoss, happened.PausedUndecided, PausedUnarmed)


def _party_lost(fight: Fight) -> bool:
    return fight.winner is not None and {g.side for g in fight.groups if g.players} == {fight.winner.other}


def _last_title(fight: Fight) -> str:
    assert fight.ending
    if fight.winner is None:
        return f"🏁 {fight.ending.close.capitalize()}"
    if not _party_lost(fight):
        victor = fight.name_of(fight.winner) if fight.battle else leading(fight, fight.winner).name
        return f"🏆 Victory: {plain(shorten(victor, 60))}"
    party = [g for g in fight.groups if g.players]
    how = "💀 Defeat" if any(g.status is Status.DEFEATED for g in party) else "🏳️ Retreat"
    return f"{how}: {plain(shorten(party[0].name, 60))}"


def _colour(fight: Fight, events: Sequence[Event]) -> int:
    if fight.over:
        return RED if _party_lost(fight) else GOLD if fight.winner else GREY
    if fight.bleeding:
        return RED
    hurt = [e.data.who.side for e in events if isinstance(e.data, happened.Damaged)]
    return (BLUE if hurt[-1] == Side.VERSUS else ORANGE) if hurt else GREY


def _outcome(fight: Fight, events: Sequence[Event]) -> list[str]:
    """The title names the winner, and the gauges say who is defeated or gone."""
    names = short_names(fight)
    return [
        line(e, names=names)
        for e in events
        if isinstance(e.data, _OUTCOME if fight.over else _PAUSES)
        and not (isinstance(e.data, happened.Defeated) and e.data.fate == "destroyed")
    ]


def _told(played: Played, events: Sequence[Event]) -> tuple[str, list[list[str]], list[str]]:
    """The title, the sections at full size, and the small print."""
    fight, verb = played.stored.fight, played.action
    if fight.battle and not (SYSTEMS[fight.system].takes_turns and fight.played):
        title, full, rest = battle.told(fight, events, _ENDING if fight.over else ())
        ending = _outcome(fight, events) if fight.over or title.startswith("Rounds") else []
        full = [title] * bool(fight.over and title) + ending + full + prompts(fight, None)
        return title or _TITLES.get(verb, verb.replace("-", " ").capitalize()), [full], rest
    begun = [e.data.number for e in events if isinstance(e.data, happened.RoundBegan)]
    by_turns = SYSTEMS[fight.system].takes_turns
    if len(begun) > 1:
        chief, others = (turns.order(fight, played.pings), []) if by_turns else rounds.gauges(fight, ())
        result = [*_outcome(fight, events), *chief, *others, *prompts(fight, None)]
        pointer = small(f"{plain(shorten(fight.title, 210))}: /fight log has every die.")
        title = f"Rounds {begun[0]:,} to {fight.round:,}"
        return (
            title,
            [rounds.a_line_a_round(fight, events), result],
            [*([] if by_turns else system_lines(fight)), pointer],
        )
    in_a_round = bool(begun) or verb in ("choose", "attack", "round")
    before_the_end = [e for e in events if not (fight.over and isinstance(e.data, _ENDING))]
    before_the_end = [e for e in before_the_end if not isinstance(e.data, happened.Switched)]
    if by_turns:
        return _turns_told(played, events, before_the_end, in_a_round=bool(begun))
    full, rest = rounds.action_lines(fight, before_the_end, in_a_round=in_a_round)
    title = (
        rounds.round_title(fight, events)
        if in_a_round
        else _TITLES.get(verb, verb.replace("-", " ").capitalize())
    )
    if fight.over:
        full = [title] * (in_a_round and bool(before_the_end)) + full + _outcome(fight, events)
    return title, [full], rest


def _turns_told(
    played: Played, events: Sequence[Event], before_the_end: Sequence[Event], *, in_a_round: bool
) -> tuple[str, list[list[str]], list[str]]:
    fight, verb = played.stored.fight, played.action
    full, rest = turns.story(fight, before_the_end, verb)
    if any(isinstance(e.data, happened.Damaged) for e in events) and in_a_round:
        title = rounds.round_title(fight, events)
    else:
        title = (
            f"Round {fight.round:,}" if in_a_round else _TITLES.get(verb, verb.replace("-", " ").capitalize())
        )
    full += _outcome(fight, events) if fight.over else []
    notes = turns.gm_notes(fight) if verb in ("switch", "reinforce", "reveal") and not fight.redacted else []
    return title, [full, turns.order(fight, played.pings, events)], rest + notes


def fight_card(played: Played, chance: Chance | None = None, kept_back: Sequence[Event] = ()) -> Reply:
    """As everyone may see it. `kept_back` is what a hidden fight's first card left out."""
    stored, fight = played.stored, played.stored.fight
    events = without_quotations(fight, redact(played.events) if fight.redacted else played.events)
    notes = [e for e in events if isinstance(e.data, happened.Noted)]
    events = tuple(e for e in events if not isinstance(e.data, happened.Noted))
    if played.action == "start" and not fight.round and not fight.over:
        title, sections = opening.title(fight), [opening.as_read(fight, notes, stored.location.practice)]
        rest = [
            small(line(e, emphasis=False))
            for e in events
            if not isinstance(e.data, happened.SurpriseGained | InitiativeRolled | Paired)
        ]
        if SYSTEMS[fight.system].takes_turns:
            sections += [turns.order(fight, played.pings)] * bool(fight.played)
            rest += [] if fight.redacted else turns.gm_notes(fight)
    else:
        title, sections, rest = _told(played, events)
        if played.action == "start":
            rest += [*opening.note_lines(notes), terms(fight, stored.location.practice)]
        else:
            rest += [small(line(note)) for note in notes]
    if switched := next((e.data for e in events if isinstance(e.data, happened.Switched)), None):
        title = f"🔁 Switched to {switched.to}"
    heading = f"### {_last_title(fight) if fight.over else title}"
    end = "\n".join(filter(None, [odds_line(fight, None if fight.redacted else chance), footer(played)]))
    room = ROOM - width(heading + end) - 200
    parts, uploads = fitted(sections[-1], room - 600)
    result = "\n\n".join(parts)
    earlier = [_latest(lines, room - width(result) - 400) for lines in sections[:-1]]
    rest += [small(line(e, emphasis=False)) for e in without_quotations(fight, kept_back)]
    working, _ = fit(rest, room + 100 - sum(map(width, (*earlier, result))), IN_THE_LOG)
    first, *later = [*earlier, *parts]
    buttons = controls(stored)
    if played.action == "start" and opening.folds_notes(notes):
        buttons.append(button("Details", "details", stored.id, row=4))
    return Reply(
        sections=[f"{heading}\n{first}", *later],
        footer="\n".join(filter(None, [working, end])),
        colour=_colour(fight, events),
        controls=buttons,
        uploads=uploads,
        pings=played.pings,
    )


def _latest(lines: list[str], room: int) -> str:
    kept, _ = fit(reversed(lines), room, "⋯")
    return "\n".join(reversed(kept.split("\n")))


def _true_names(fight: Fight) -> list[str]:
    if fight.unseen is None:
        return []
    true = fight.unseen.members
    known = listed(f"{m.name} is {true[m.id]}" for m in fight.members if m.id in true and m.standing)
    return [small(clip(f"👁️ {plain(known)}. More… has Reveal the foes.", 500))]


def gm_card(played: Played, chance: Chance | None) -> Reply:
    """What the GM of a hidden fight sees besides."""
    fight = played.stored.fight
    groups = sorted(fight.groups, key=lambda g: (not g.present, not fight.conceals(g)))
    state, _ = fit(
        (gauge(fight, g, unredacted=True) for g in groups), 1_400, "-# /fight status has the rest."
    )
    introduced = played.action in ("start", "switch", "reinforce") and SYSTEMS[fight.system].takes_turns
    notes = turns.gm_notes(fight)[:3] if introduced else []
    top = "\n".join(["### 🔒 Behind the screen", state, *prompts(fight, chance), *_true_names(fight), *notes])
    events = [e for e in played.events if not fight.over or isinstance(e.data, happened.Noted)]
    told = story(behind_the_screen(events), ROOM - width(top), small_print=True)
    return Reply(sections=[top, told], colour=GREY, private=True)
