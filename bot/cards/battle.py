"""A mass battle's card: a line for each unit, pairing by pairing."""

from collections.abc import Mapping, Sequence

from bot.cards.components import Option, Select
from bot.cards.fallen import ESTIMATED, fallen_of
from bot.cards.forms import Form, form_for
from bot.cards.names import short_names, side_name
from bot.cards.parts import SIDE_ICONS, harm_of, limped_away, system_lines
from bot.cards.reply import Control, button, control_id
from bot.cards.story import ICONS, line
from bot.cards.text import bold, clip, plain, small
from rules.combat.actions import Order, Pair
from rules.events import Event, GameEvent, attack_dice, battle
from rules.events import fight as common
from rules.events.abilities import DamageChanged
from rules.events.individual import FiguresDamaged, Losses
from rules.model.battle import Pairing
from rules.model.fight import Fight
from rules.model.groups import Group, Side, Status
from rules.rulebook import SYSTEMS
from rules.systems.attack_dice.battle import suggested_variants
from rules.text.battle import ORDERS, VARIANTS
from rules.text.words import listed
from storage.fights import StoredFight

_ROUNDS_SHOWN = 12
_LONG = 80  # characters
_SAID_BY_THE_LINES = (
    battle.Clashed,
    common.RoundBegan,
    attack_dice.DiceRolled,
    attack_dice.DiceKept,
    attack_dice.GroupDamaged,
    attack_dice.StandOff,
)
_PRESSING = (
    common.Stricken,
    common.Fell,
    common.Killed,
    common.BledToDeath,
    common.PausedForTending,
    attack_dice.SpellResolved,
    attack_dice.PausedUnarmed,
)


def _unit_line(fight: Fight, group: Group, name: str, *, dice: bool) -> str:
    now, most, unit, strength = SYSTEMS[fight.system].gauge(fight, group)
    if fight.conceals(group):
        left = f"❔ {unit} hidden"
    elif group.status is Status.DEFEATED or limped_away(fight, group):
        left = ""
    else:
        left = f"{now:,} {unit}" if now == most else f"{now:,}/{most:,}"
    shown = clip(plain(strength), 60) if dice and not fight.disguises(group) else ""
    state = "" if group.status is Status.FIGHTING else f"*{group.status}*"
    facts = " · ".join(filter(None, [shown, state, left, fallen_of(fight, group)]))
    return f"{SIDE_ICONS[group.side]} {bold(name)} {facts}"


def unit_lines(
    fight: Fight, results: Mapping[Pairing, str] | None = None, *, dice: bool = False
) -> list[str]:
    """Pairings are parted by empty lines. `results` has those of the round just fought, each with its outcome."""
    assert fight.battle
    names, here = short_names(fight), {g.id: g for g in fight.groups}
    blocks: list[list[str]] = []
    standing = dict.fromkeys(() if fight.over else fight.battle.pairings, "")
    for pairing, result in (results or standing).items():
        units = [here.pop(at) for at in (*pairing.side, *pairing.versus) if at in here]
        blocks.append(
            [*(_unit_line(fight, g, names[g.id], dice=dice) for g in units), *filter(None, [result])]
        )
    others = [
        _unit_line(fight, g, names[g.id], dice=dice) + " · *in reserve*" * (g.id in fight.battle.reserve)
        for g in sorted(here.values(), key=lambda g: (g.side, not g.in_play))
    ]
    return [text for block in (*blocks, others) if block for text in (*block, "")][:-1]


def _losses(events: Sequence[GameEvent], names: Mapping[Side, str] = SIDE_ICONS) -> str:
    """What each army took. There is room for a name if only one was hurt."""
    if kept := [e for e in events if isinstance(e, attack_dice.DiceKept)]:
        left = (f"{SIDE_ICONS[side]} {sum(e.dice for e in kept if e.who.side == side):,}" for side in Side)
        return f"{' to '.join(left)} dice left"
    blows = [e for e in events if isinstance(e, common.Damaged)]
    taken = {side: harm_of([blow for blow in blows if blow.who.side == side]) for side in Side}
    names = SIDE_ICONS if all(taken.values()) else names
    return ", ".join(f"{names[side]} took {what}" for side, what in taken.items() if what) or "no damage"


def _result(events: Sequence[GameEvent], names: Mapping[int, str]) -> str:
    rolls = [e for e in events if isinstance(e, attack_dice.DiceRolled)]
    totals = " to ".join(f"{sum(e.total for e in rolls if e.who.side == side):,}" for side in Side)
    blows = [e for e in events if isinstance(e, attack_dice.GroupDamaged)]
    hurt = ", ".join(f"{plain(names.get(e.who.group, e.who.name))} took {e.damage:,}" for e in blows)
    tied = "a stand-off" * any(isinstance(e, attack_dice.StandOff) for e in events)
    return small(clip(f"🎲 {' · '.join(filter(None, [totals, hurt, tied]))}", 300))


def _results(fight: Fight, events: Sequence[GameEvent]) -> dict[Pairing, str]:
    fought: dict[Pairing, list[GameEvent]] = {}
    current: list[GameEvent] = []
    for event in events:
        if isinstance(event, battle.Clashed):
            sides = (tuple(who.group for who in units) for units in (event.side, event.versus))
            current = fought[Pairing(*sides)] = []
        current.append(event)
    return {pairing: _result(happened, short_names(fight)) for pairing, happened in fought.items()}


def _is_news(event: Event, *, clashed: bool) -> bool:
    data = event.data
    if data is None or isinstance(data, Losses | FiguresDamaged) or event.kind in ("attack", "miss"):
        return False
    if event.kind == "initiative" and len(event.text) > _LONG:
        return False
    if isinstance(data, attack_dice.RoundWon):
        return not clashed or bool(data.defending or data.resisted_by)
    if isinstance(data, common.Defeated):
        return data.fate != "destroyed"
    return not isinstance(data, _SAID_BY_THE_LINES if clashed else common.RoundBegan)


def _gone(events: Sequence[GameEvent], names: Mapping[int, str]) -> list[str]:
    routed = [
        e for e in events if isinstance(e, attack_dice.MoraleChecked) and e.check == "rout" and not e.held
    ]
    beaten = [e for e in events if isinstance(e, common.Defeated)]
    return [
        f"{icon} {plain(listed((names.get(e.who.group, e.who.name) for e in some), most=3))} {fate}"
        for icon, some, fate in ((ICONS["morale"], routed, "fled"), (ICONS["defeated"], beaten, "fell"))
        if some
    ]


def _a_line_a_round(fight: Fight, events: Sequence[GameEvent]) -> list[str]:
    rounds: dict[int, list[GameEvent]] = {}
    current: list[GameEvent] = []
    for event in events:
        if isinstance(event, common.RoundBegan):
            current = rounds.setdefault(event.number, [])
        current.append(event)
    names = short_names(fight)
    return ["⋯"] * (len(rounds) > _ROUNDS_SHOWN) + [
        small(clip(f"`{number}` {' · '.join([_losses(happened), *_gone(happened, names)])}", 200))
        for number, happened in list(rounds.items())[-_ROUNDS_SHOWN:]
    ]


def told(fight: Fight, events: Sequence[Event], said: tuple[type, ...]) -> tuple[str, list[str], list[str]]:
    """The title of one round or of several ("" for anything else), the lines at full size, and the small print.

    `said` are the kinds of event that the rest of the card tells.
    """
    data, names = [e.data for e in events if e.data], short_names(fight)
    begun = [e.number for e in data if isinstance(e, common.RoundBegan)]
    results = _results(fight, data) if len(begun) == 1 else {}
    units = unit_lines(fight, results, dice=not fight.round)
    estimated = any("≈" in fallen_of(fight, group) for group in fight.groups)
    rest = [*system_lines(fight), *[small(ESTIMATED)] * estimated]
    if len(begun) > 1:
        return f"Rounds {begun[0]:,} to {fight.round:,}", units, _a_line_a_round(fight, data) + rest
    news = [e for e in events if _is_news(e, clashed=bool(results)) or not begun]
    news = [e for e in news if not isinstance(e.data, said)]
    held = [e.data for e in news if isinstance(e.data, attack_dice.MoraleChecked) and e.data.held]
    if len(held) > 2:
        news = [e for e in news if e.data not in held]
        rest.insert(
            0, small(f"{ICONS['morale']} {plain(listed(names[e.who.group] for e in held))} held firm.")
        )
    harmless = [e.data for e in news if isinstance(e.data, DamageChanged) and not e.data.left]
    if len(harmless) > 2:
        news = [e for e in news if e.data not in harmless]
        proof = plain(listed(dict.fromkeys(names[e.who.group] for e in harmless)))
        rest.insert(0, small(f"🛡️ {len(harmless):,} blows did no harm to {proof}."))
    pressing = [e for e in news if isinstance(e.data, _PRESSING) or not (begun or e.kind == "roll")]
    full = [line(e, names=names) for e in pressing]
    rest[:0] = [
        small(line(e, names=names, emphasis=False)) for e in news if not any(e is p for p in pressing)
    ]
    armies = {side: plain(side_name(fight, side)) for side in Side}
    title = f"Round {fight.round:,} · {_losses(data, armies)}" if begun else ""
    return title, [*full, *[""] * bool(full), *units], rest


def as_read(fight: Fight) -> list[str]:
    armies = " against ".join(f"{SIDE_ICONS[side]} {plain(side_name(fight, side))}" for side in Side)
    return [small(armies), *unit_lines(fight, dice=True)]


def pairings_form(stored: StoredFight) -> Form:
    """It covers the card, so its lists say each unit's side and present foe."""
    fight = stored.fight

    def place(unit: Group) -> str:
        foes = listed(fight.group(at).name for at in fight.paired_with(unit))
        return clip(
            f"Facing {foes}" if foes else "In reserve" if fight.in_reserve(unit) else "Not fighting", 100
        )

    here = [g for g in fight.groups if g.present]
    units = [(g.name, f"{SIDE_ICONS[g.side]} {g.name}") for g in here]
    places = {g.name: place(g) for g in here}
    form = form_for(stored.id, fight, Pair, {"order": Order.FACE})
    fields = [
        field._replace(notes=ORDERS) if field.name == "order" else field._replace(choices=units, notes=places)
        for field in form.fields
    ]
    return form._replace(title="Pairings", fields=fields)


def controls(stored: StoredFight, row: int) -> tuple[list[Control], list[Control]]:
    """Pairings, and for armies that have yet to fight, the variants that suit them."""
    fight, card = stored.fight, (stored.id, stored.chain.steps)
    pairings = (
        [button("Pairings", "pairings", *card, row=row)] if fight.battle and len(fight.fighting()) > 2 else []
    )
    if suggested := suggested_variants(fight):
        options = [
            Option(label=title, value=each.value, description=effect[0].upper() + effect[1:])
            for each in suggested
            for title, effect in [VARIANTS[each]]
        ]
        menu = Select(
            custom_id=control_id("variant", *card), placeholder="Variants for armies…", options=options, row=0
        )
        return pairings, [menu]
    return pairings, []
