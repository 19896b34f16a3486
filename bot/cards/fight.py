"""The fight card."""

from collections.abc import Sequence
from itertools import groupby

import discord

from bot.cards.controls import controls
from bot.cards.reply import BLUE, GOLD, GREY, ORANGE, RED, Reply, Upload, unescaped
from bot.cards.story import line, story
from bot.cards.text import bar, bold, clip, fit, percent, plain, width
from bot.services.fights import Played
from bot.services.odds import Chance
from rules.dice.stream import commitment
from rules.events import Event, veil
from rules.fight import Fight
from rules.groups import Group, Side, Status
from rules.moves.casualties import bleeding
from rules.record.chain import SHORT_HEAD
from rules.rulebook import SYSTEMS, departures
from rules.words import count, listed

_ROOM = 4_000
_FILL = {Side.SIDE: "🟦", Side.VERSUS: "🟧"}
_TITLES = {"start": "⚔️ To arms!", "status": "📋 Status", "undo": "↩️ Undone", "save": "Saving throw"}
_DID = {"start": "started", "round": "rolled", "auto": "fought out", "undo": "undone"}


def gauge(fight: Fight, group: Group, *, unveiled: bool = False) -> str:
    now, most, unit, strength = SYSTEMS[fight.system].gauge(fight, group)
    state = "" if group.status is Status.FIGHTING else f" · *{group.status}*"
    name = f"{bold(group.name, 50)} · {clip(plain(strength), 80)}{state}"
    if fight.conceals(group) and not unveiled:
        return f"{name}\n❔ {unit} hidden"
    return f"{name}\n{bar(now, most, _FILL[group.side])} **{now:,}**/{most:,} {unit}"


def _standing(fight: Fight, *, unveiled: bool = False) -> list[str]:
    """Groups that are out of a running fight give way to those still in it."""
    groups = sorted(fight.groups, key=lambda g: (not (g.present or fight.over), g.side is Side.VERSUS))
    lines = [gauge(fight, group, unveiled=unveiled) for group in groups]
    if not fight.over:
        lines += [
            clip(f"{bold(who, 50)} {plain(what)}", 300) for who, what in SYSTEMS[fight.system].display(fight)
        ]
    return lines


def prompts(fight: Fight, chance: Chance | None) -> list[str]:
    lines = []
    if down := bleeding(fight):
        clocks = (f"{m.name} ({count(m.bleeding, 'round')} left)" for m in down)
        lines.append(clip(f"🩸 Bleeding: {plain(listed(clocks, most=6))}", 300))
    if chance:
        odds = f"**{percent(chance.win, exact=chance.margin is None)}**"
        how = "" if chance.margin is None else f" (simulated, ±{chance.margin:.0%})"
        lines.append(f"📈 {plain(fight.name_of(Side.SIDE)[:50])} to win: {odds}{how}")
    if question := not fight.over and SYSTEMS[fight.system].question(fight):
        lines.append(clip(f"❓ {plain(question.text)}", 400))
    return lines


def _as_read(fight: Fight, group: Group, notes: Sequence[Event]) -> list[str]:
    """How a side's text was understood."""
    kinds = [(kind, len(list(run))) for kind, run in groupby(m.stats.kind for m in group.members)]
    if group.players:
        facts = [count(len(group.members), "player character")]
    elif len(kinds) > 1 and all(kind for kind, _ in kinds):
        facts = [listed((f"{n:,} × {kind}" for kind, n in kinds), most=5)]
    else:
        facts = [count(len(group.members), "creature")]
    facts += SYSTEMS[fight.system].particulars(fight, group)
    mine = [line(note) for note in notes if note.facts.get("group") == group.id]
    return [gauge(fight, group), clip(f"-# {plain(' · '.join(facts))}", 400), *mine, ""]


def terms(fight: Fight, practice: bool) -> list[str]:
    said = (
        departures(fight.rules)
        + ["practice"] * practice
        + ["foes' hit points hidden"] * (fight.hidden is not None)
    )
    return [f"-# 📜 {plain(' · '.join(said))}"] if said else []


def _title(played: Played, events: Sequence[Event]) -> str:
    fight, rounds = played.stored.fight, [e for e in events if e.kind == "round"]
    if fight.ending and played.action != "status":
        return (
            f"🏆 Over after {count(fight.round, 'round')}"
            if fight.winner
            else f"🏁 {fight.ending.close.capitalize()}"
        )
    if played.action in _TITLES:
        return _TITLES[played.action] + (f", round {fight.round:,}" if fight.round else "")
    if len(rounds) > 1:
        return f"Rounds {rounds[0].facts['number']} to {fight.round}"
    return clip(plain(rounds[0].text), 250) if rounds else played.action.replace("-", " ").capitalize()


def _colour(fight: Fight, events: Sequence[Event]) -> int:
    if fight.over:
        return GOLD if fight.winner else GREY
    if bleeding(fight):
        return RED
    hurt = [g.side for e in events if e.kind == "damaged" for g in fight.groups if g.name == e.who]
    return (BLUE if hurt[-1] is Side.VERSUS else ORANGE) if hurt else GREY


def footer(played: Played) -> str:
    chain, fight = played.stored.chain, played.stored.fight
    lines = [f"{SYSTEMS[fight.system].title} · chain {chain.head[:SHORT_HEAD]}"]
    if played.new_secret:
        lines.append(f"Secret's hash: {commitment(chain.secret)}")
    if fight.over:
        lines.append(f"Secret: {chain.secrets[-1]}")
    return "\n".join(lines)


def _by(played: Played) -> list[str]:
    return [f"-# {_DID.get(played.action, 'called')} by {plain(played.by)}"] if played.by else []


def fight_card(played: Played, chance: Chance | None = None, kept_back: Sequence[Event] = ()) -> Reply:
    """As everyone may see it. `kept_back` is what a hidden fight's first card left out."""
    stored, fight = played.stored, played.stored.fight
    events = veil(played.events) if fight.veiled else played.events
    title, uploads = _title(played, events), []
    asked = prompts(fight, None if fight.veiled else chance)
    if played.action == "start":
        notes = [e for e in events if e.kind == "note"]
        events = tuple(e for e in events if e.kind != "note")
        read = [text for group in fight.groups for text in _as_read(fight, group, notes)]
        read += _standing(fight)[len(fight.groups) :] + terms(fight, stored.seat.practice)
        state, whole = fit(read, 2_200, "-# The attached file has every assumption.")
        uploads = [] if whole else [Upload("as-read.txt", unescaped("\n".join(read)).encode())]
    else:
        state, _ = fit(_standing(fight), 1_600, "-# /fight status has the rest.")
    if sum(e.kind == "round" for e in events) == 1 and title.startswith("Round"):
        events = tuple(e for e in events if e.kind != "round")
    late, _ = fit(map(line, kept_back), 600, "-# /fight log has the rest.")
    head, tail = "\n".join(_by(played)), "\n".join(filter(None, [*asked, late]))
    told = story(events, _ROOM - sum(map(width, (head, state, tail))))
    parts = [state.strip(), told] if played.action == "start" else [told, state]
    body = "\n".join(filter(None, [head, "\n\n".join(filter(None, parts)), tail]))
    embed = discord.Embed(title=title, description=body, colour=_colour(fight, events))
    return Reply(embed=embed.set_footer(text=footer(played)), controls=controls(stored), uploads=uploads)


def behind_the_screen(played: Played, chance: Chance | None) -> Reply:
    """What the GM of a hidden fight sees besides."""
    fight = played.stored.fight
    state, _ = fit(_standing(fight, unveiled=True), 1_600, "-# /fight status has the rest.")
    tail = "\n".join([state, *prompts(fight, chance)])
    told = story([e for e in played.events if e.veiled is not None], _ROOM - width(tail))
    embed = discord.Embed(title="🔒 Behind the screen", description=f"{told}\n\n{tail}".strip(), colour=GREY)
    return Reply(embed=embed, private=True)
