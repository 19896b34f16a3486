"""One action in five full-size lines, unless more need the GM, and a run of rounds in a line each."""

from collections.abc import Mapping, Sequence

from bot.cards import casualties
from bot.cards.fallen import horde_lines
from bot.cards.names import short_name, short_names
from bot.cards.parts import SIDE_ICONS, harm_of, meter, question_line, status_of, system_lines
from bot.cards.story import ICONS, line
from bot.cards.text import bold, clip, plain, small, unescaped
from rules.events import Event, GameEvent, GroupEvent, abilities, attack_dice, individual, red_white_blue
from rules.events import fight as common
from rules.events.battle import VariantChosen
from rules.model.fight import Fight
from rules.model.groups import Group, Side
from rules.rulebook import SYSTEMS
from rules.text.words import listed

FULL_SIZE_LINES = 5
_PHONE = 32  # characters in a full-size line, 400 pixels wide
_ROUNDS_SHOWN = 30
_FACES_SHOWN = 30
_NO_DAMAGE = "no damage"

_PAUSES = (common.PausedForTending, common.PausedForLoss, common.PausedUndecided, attack_dice.PausedUnarmed)
# What else a round may say at full size, the most pressing first.
_NEWS = (
    (common.Defeated,),
    (abilities.Unaffected, abilities.EffectEnded, abilities.Recovered),
    (attack_dice.MoraleChecked, attack_dice.PursuitBegan, attack_dice.PursuitEnded),
    (attack_dice.SpellResolved, attack_dice.SpellWaits, attack_dice.RoundWon, individual.Breathed),
    (individual.Losses, attack_dice.KillShock, attack_dice.LastDiceTied, red_white_blue.RedDieHeld),
)
_WORKING = (
    attack_dice.DiceRolled,
    common.AmountRolled,
    common.EffectDamageRolled,
    common.Noted,
    common.SurpriseRolled,
)
# Each begins a state, which the system's own lines give on later cards.
_LASTING = (
    attack_dice.UndeadHeld,
    attack_dice.UndeadFoughtOn,
    attack_dice.PursuitBegan,
    attack_dice.SpellWaits,
)
_OF_SPELLS = (abilities.Affected, abilities.Drained, abilities.SpellLeftToGM, abilities.NotCounted)
_NEW_DICE = (VariantChosen, common.Adjusted, common.Arrived, common.Undone)


def _data(events: Sequence[Event]) -> list[GameEvent]:
    return [event.data for event in events if event.data]


def _hurt(blows: Sequence[common.Damaged], names: Mapping[int, str]) -> str:
    groups = {blow.who.group for blow in blows}
    return plain(names[groups.pop()]) if len(groups) == 1 else f"{len(groups)} groups"


def _result(events: Sequence[GameEvent], names: Mapping[int, str]) -> str:
    """Where both sides were hurt, as the first side sees it. "" if nothing came of the round."""
    blows = [e for e in events if isinstance(e, common.Damaged) and harm_of([e])]
    taken, dealt = (harm_of([blow for blow in blows if blow.who.side == side]) for side in Side)
    ours, theirs = (_hurt([blow for blow in blows if blow.who.side == side], names) for side in Side)
    if taken and dealt and len(names) == 2:
        return f"{ours} dealt {dealt}, took {taken}"
    if blows:
        return ", ".join(f"{who} took {what}" for who, what in ((ours, taken), (theirs, dealt)) if what)
    if kept := [f"{e.dice:,}" for e in events if isinstance(e, attack_dice.DiceKept)]:
        return f"{' to '.join(kept)} dice left"
    tied = [e for e in events if isinstance(e, attack_dice.StandOff)]
    return "" if not tied else "a miss" if tied[0].missed else "a stand-off"


def round_title(fight: Fight, events: Sequence[Event]) -> str:
    result = _result(_data(events), short_names(fight))
    if not result and question_line(fight):
        return f"Round {fight.round:,}"
    return f"Round {fight.round:,} · {result or _NO_DAMAGE}"


def _gauge(fight: Fight, group: Group, name: str, total: int | None, *, dice: bool) -> str:
    strength = ""
    if dice and not fight.disguises(group):
        strength = f" · {clip(plain(SYSTEMS[fight.system].gauge(fight, group).strength), 80)}"
    rolled = "" if total is None else f" 🎲{total:,}"
    left = meter(fight, group, with_unit=total is None)
    return f"{SIDE_ICONS[group.side]} {bold(name)}{rolled}{strength}{status_of(group)} {left}".rstrip()


def gauges(fight: Fight, events: Sequence[Event], *, dice: bool = False) -> tuple[list[str], list[str]]:
    """For the group of each side that was most involved; and, in small print, for the others."""
    data, names = _data(events), short_names(fight)
    totals = {e.who.group: e.total for e in data if isinstance(e, attack_dice.OpposedRoll)}
    involved = {e.who.group for e in data if isinstance(e, GroupEvent)}
    chief: list[str] = []
    others: list[str] = []
    for side in Side:
        groups = sorted(
            fight.of_side(side), key=lambda g: (g.id not in totals, g.id not in involved, not g.in_play)
        )
        first, *rest = (_gauge(fight, g, names[g.id], totals.get(g.id), dice=dice) for g in groups)
        chief.append(first)
        others += map(small, rest)
    return chief, others + horde_lines(fight)


def _is_said_elsewhere(fight: Fight, event: GameEvent | None, blows: int) -> bool:
    """By the title, the gauges or the line of casualties."""
    if isinstance(event, attack_dice.RoundWon):
        return not (event.defending or event.resisted_by)
    if isinstance(event, attack_dice.GroupDamaged):
        return blows == 1
    if isinstance(event, individual.FiguresDamaged):
        return bool(blows) and not event.left and len(fight.groups) == 2
    return isinstance(event, (common.RoundBegan, attack_dice.StandOff, *casualties.TOLD))


def _needs_the_gm(event: GameEvent | None) -> bool:
    """Such a line is full size however much else there is to say."""
    if isinstance(event, attack_dice.SpellResolved):
        return event.gm_decides and event.worked
    return isinstance(event, (common.Stricken, *_PAUSES, *_OF_SPELLS))


def _urgency(event: GameEvent | None, *, in_a_round: bool) -> int | None:
    """None for what is always small print."""
    rank = next((at for at, kinds in enumerate(_NEWS) if isinstance(event, kinds)), None)
    return len(_NEWS) if rank is None and not in_a_round and not isinstance(event, _WORKING) else rank


def action_lines(fight: Fight, events: Sequence[Event], *, in_a_round: bool) -> tuple[list[str], list[str]]:
    """The full-size lines that follow the title, and the small print."""
    data, names = _data(events), short_names(fight)
    chief, others = gauges(fight, events, dice=any(isinstance(e, _NEW_DICE) for e in data))
    blows = sum(isinstance(e, common.Damaged) for e in data) if in_a_round else 0
    told = [e for e in events if not _is_said_elsewhere(fight, e.data, blows)]
    full = {at: line(e, names=names) for at, e in enumerate(told) if _needs_the_gm(e.data)}
    if hurt := casualties.casualties_line(fight, events):
        full[len(told)] = hurt
    asked = list(filter(None, [question_line(fight)]))

    def height(text: str) -> int:
        return -(-len(unescaped(text)) // _PHONE) if in_a_round else 1

    room = FULL_SIZE_LINES - 1 - len(chief) - len(asked) - sum(map(height, full.values()))
    ranks = {at: _urgency(e.data, in_a_round=in_a_round) for at, e in enumerate(told) if at not in full}
    for _, at in sorted((rank, at) for at, rank in ranks.items() if rank is not None):
        text = line(told[at], names=names)
        if height(text) <= room or not (full or asked):
            full[at] = text
            room -= height(text)
    news = [full[at] for at in sorted(full)]
    rest = [
        plain(e.about[0].upper() + e.about[1:]) for e in data if isinstance(e, common.RoundBegan) and e.about
    ]
    brief = sum(isinstance(e, individual.Attacked) for e in data) > 1
    rest += [_small_print(e, names, brief=brief) for at, e in enumerate(told) if at not in full]
    lines = chief + news if in_a_round else news + chief
    just_told = {e.who for e in events if isinstance(e.data, _LASTING)}
    return lines + asked, [*others, *map(small, rest), *system_lines(fight, just_told)]


def _small_print(event: Event, names: Mapping[int, str], *, brief: bool) -> str:
    if isinstance(roll := event.data, attack_dice.OpposedRoll):
        return clip(f"{plain(roll.who.name)}: {plain(roll.thrown.terms)}", 900)
    if brief and isinstance(event.data, individual.Attacked) and (rolled := _d20s(event.data)):
        return clip(f"{ICONS[event.kind]} {plain(short_name(event.who))}: {rolled}", 900)
    return line(event, names=names, emphasis=False)


def _d20s(attack: individual.Attacked) -> str:
    """Each die against what it needed, the hits in bold, and any damage. "" where there is more to say."""
    volleys = [volley for band in attack.bands.values() for volley in band]
    if len(attack.bands) > 1 or not all(v.needed and len(v.faces) <= _FACES_SHOWN for v in volleys):
        return ""
    return ", ".join(
        f"{' '.join(f'**{face}**' if face >= v.needed else str(face) for face in v.faces)} vs {v.needed}"
        + (f" for {plain(v.damage.terms)}" if v.damage else "")
        for v in volleys
    )


def _consequence(event: GameEvent, names: Mapping[int, str]) -> str:
    if isinstance(event, individual.Losses):
        return f"{event.count:,} {'slain' if isinstance(event, individual.Slain) else 'down'}"
    if isinstance(event, common.Killed | common.BledToDeath | common.Fell):
        return (
            f"{listed(event.members.values(), most=3)} {'fell' if isinstance(event, common.Fell) else 'died'}"
        )
    if isinstance(event, attack_dice.MoraleChecked) and event.check == "rout":
        return "held" if event.held else "fled"
    if isinstance(event, attack_dice.SpellResolved):
        return f"{event.spell} {'worked' if event.worked else 'failed'}"
    if isinstance(event, common.Stricken):
        return f"{event.who.name} {event.condition}"
    return f"tended {listed(event.members.values(), most=3)}" if isinstance(event, common.Tended) else ""


def a_line_a_round(fight: Fight, events: Sequence[Event]) -> list[str]:
    names = short_names(fight)
    rounds: dict[int, list[GameEvent]] = {}
    number = next(
        (e.number - (not e.continued) for e in _data(events) if isinstance(e, common.RoundBegan)), 0
    )
    for event in _data(events):
        number = event.number if isinstance(event, common.RoundBegan) else number
        if isinstance(event, common.RoundBegan | common.Damaged) or number in rounds:
            rounds.setdefault(number, []).append(event)
    lines = ["⋯"] * (len(rounds) > _ROUNDS_SHOWN)
    for number, happened in list(rounds.items())[-_ROUNDS_SHOWN:]:
        totals = "–".join(f"{e.total:,}" for e in happened if isinstance(e, attack_dice.OpposedRoll))
        after = [f"{ICONS[e.kind]} {plain(said)}" for e in happened if (said := _consequence(e, names))]
        parts = [totals, _result(happened, names) or _NO_DAMAGE, " ".join(after)]
        lines.append(clip(f"`{number}` {' · '.join(filter(None, parts))}", 250))
    return lines
