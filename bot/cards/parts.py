"""The lines that a fight's cards share."""

from collections.abc import Container, Iterable, Sequence

from bot.cards.fallen import estimate_of
from bot.cards.names import side_name
from bot.cards.text import bar, bold, clip, percent, plain, small
from bot.services.odds import Chance
from bot.services.playing import Played
from rules.dice.stream import commitment
from rules.events.fight import Damaged
from rules.events.individual import FiguresDamaged
from rules.model.creatures import Member
from rules.model.fight import Fight
from rules.model.groups import Group, Side, Status
from rules.record.chain import SHORT_HEAD
from rules.rulebook import SYSTEMS, departures
from rules.text.individual import harm
from rules.text.words import count, listed

SIDE_ICONS = {Side.SIDE: "🔷", Side.VERSUS: "🔶"}
_DID = {"start": "Started", "round": "Rolled", "auto": "Fought out", "undo": "Undone", "attack": "Played"}
_CELLS = 5


def limped_away(fight: Fight, group: Group) -> bool:
    """Beaten figure by figure, and on their feet only to leave: their strength would read as a fight's."""
    pooled = SYSTEMS[fight.system].pools_hit_points
    return group.status is Status.DEFEATED and bool(group.standing) and not pooled


def meter(fight: Fight, group: Group, *, unredacted: bool = False, with_unit: bool = True) -> str:
    now, most, unit, _ = SYSTEMS[fight.system].gauge(fight, group)
    if fight.conceals(group) and not unredacted:
        return f"❔ {unit} hidden"
    if limped_away(fight, group):
        return ""
    filled = f"{bar(now, most, '▰', _CELLS, '▱')} " if group.status is Status.FIGHTING else ""
    return f"{filled}{now:,}/{most:,}" + f" {unit}" * with_unit


def status_of(group: Group) -> str:
    return "" if group.status is Status.FIGHTING else f" · *{group.status}*"


def gauge(fight: Fight, group: Group, *, unredacted: bool = False, dice: bool = True) -> str:
    """A group in full: its name, what it fights with and what it has left."""
    dice = dice and (unredacted or not fight.disguises(group))
    strength = f" · {clip(plain(SYSTEMS[fight.system].gauge(fight, group).strength), 80)}" * dice
    name = f"{SIDE_ICONS[group.side]} {bold(group.name, 50)}{status_of(group)}"
    if limped_away(fight, group):
        return name
    fallen = estimate_of(fight, group, unredacted=unredacted)
    return f"{name}{strength}\n{meter(fight, group, unredacted=unredacted)}" + f" · {fallen}" * bool(fallen)


def countdowns(members: Iterable[Member]) -> str:
    """Whoever has least time comes first."""
    by_time = sorted(members, key=lambda m: m.bleeding)
    return clip(listed(f"{bold(m.name, 30)} ({count(m.bleeding, 'round')} left)" for m in by_time), 700)


def bleeding_line(members: Iterable[Member]) -> str:
    return f"🩸 Bleeding: {clocks}" if (clocks := countdowns(members)) else ""


def question_line(fight: Fight) -> str:
    question = None if fight.over else SYSTEMS[fight.system].question(fight)
    return clip(f"❓ {plain(question.text)}", 400) if question else ""


def odds_line(fight: Fight, chance: Chance | None) -> str:
    if not chance:
        return ""
    side = plain(side_name(fight, Side.SIDE))
    how = "" if chance.margin is None else f" (simulated, ±{chance.margin:.0%})"
    shown = percent(chance.win, exact=chance.margin is None)
    if (chance.margin or 0) > 0.01 and not 0.01 <= chance.win <= 0.99:
        shown = f"about {chance.win:.0%}"  # so few fights cannot show that it is "under 1%"
    return small(f"📈 {side} to win: **{shown}**{how}")


def system_lines(fight: Fight, just_told: Container[str] = ()) -> list[str]:
    """`just_told` names those whose state the card has given already."""
    shown = [] if fight.over else SYSTEMS[fight.system].display(fight)
    shown = [(who, what) for who, what in shown if who not in just_told]
    return [small(clip(f"{bold(who, 50) if who else ''} {plain(what)}".strip(), 300)) for who, what in shown]


def prompts(fight: Fight, chance: Chance | None) -> list[str]:
    return list(filter(None, [bleeding_line(fight.bleeding), question_line(fight), odds_line(fight, chance)]))


def terms(fight: Fight, practice: bool) -> str:
    said = [SYSTEMS[fight.system].title, *departures(fight.rules)]
    said += ["practice"] * practice + ["foes unseen" if fight.unseen else "foes' hit points hidden"] * (
        fight.hidden is not None
    )
    return small(f"📜 {plain(' · '.join(said))}")


def footer(played: Played) -> str:
    chain, fight = played.stored.chain, played.stored.fight
    by = f"{_DID.get(played.action, 'Called')} by {plain(played.by)} · " if played.by else ""
    lines = [f"{by}chain {chain.head[:SHORT_HEAD]}"]
    if played.new_secret:
        lines.append(f"Secret's hash: {commitment(chain.secret)} (it lets /verify prove the dice)")
    if fight.over:
        lines.append(f"Secret: {chain.secrets[-1]}")
    return "\n".join(map(small, lines))


def harm_of(blows: Sequence[Damaged]) -> str:
    damage = sum(blow.damage for blow in blows)
    half_hits = sum(blow.half_hits for blow in blows if isinstance(blow, FiguresDamaged))
    return harm(damage, half_hits) if half_hits else f"{damage:,}" if damage else ""
