"""The labels, notes and refusals of combat by the book."""

from collections.abc import Iterable, Sequence

from rules.text.message import message
from rules.text.words import listed, quote, suggest

TITLE = "By the book"
FEET, ROCK = "feet", "rock"
DEFAULT_MORALE = "morale 7"
EFFECTS = "effects on one creature"
TO_ATTACK, TO_TURN = "attack", "try to turn the undead"
DECLARED = {
    "withdraw": "withdraw",
    "flee": "flee",
    "break-free": "try to break free",
    "skip": "do nothing",
    "default": "leave this turn to the bot",
}


TURN_UNDEAD = "Turn undead"
ATTACK_ANOTHER_WAY = "Shoot, charge, sneak, subdue…"
CAST_ANOTHER = "Cast a spell at someone…"
ANY_SPECIAL = "Special attack (GM)"
SITUATIONS = {
    "set-spear": "Set a spear against a charge",
    "sneak": "Sneak attack, for a thief",
    "subdue": "Subdue, to take them alive",
    "missile": "Shoot or throw",
    "quarter-concealed": "Target is a quarter concealed",
    "half-concealed": "Target is half concealed",
    "mostly-concealed": "Target is mostly concealed",
    "nearly-hidden": "Target is nearly hidden",
    "quarter-cover": "Target is a quarter behind cover",
    "half-cover": "Target is half behind cover",
    "most-cover": "Target is mostly behind cover",
    "nearly-full-cover": "Target is almost wholly behind cover",
    "cannot-see": "Attacker cannot see the target",
    "disrupt": "Wait for a caster, to spoil the spell",
    "withdraw": "Attack, then withdraw to the rear",
}
ORDER, TO_ACT = "Order", "To act"
CHOICES = {
    "WAIT": "Wait until the others have acted",
    "WITHDRAW": "Withdraw to the rear",
    "REAR": "Start in the rear",
    "FRONT": "Step up to the front",
    "FLEE": "Flee the fight",
    "BREAK_FREE": "Break free",
    "DEFAULT": "Leave this turn to the bot",
}


def attack_on(foe: str, condition: str) -> str:
    return f"Attack {foe}" + ("" if condition == "standing" else f" ({condition})")


def cast(spell: str, caster: str) -> str:
    return f"Cast {spell} ({caster})"


def use(ability: str, user: str) -> str:
    return f"{ability}: {user} (GM)"


def to_use(name: str, *, spell: bool) -> str:
    return f"{'cast' if spell else 'use'} {name}"


def several(names: Iterable[str]) -> list[str]:
    """Those who are numbered after one word share an entry: Orc 1 and Orc 4 are 2 × Orc."""
    alike: dict[str, list[str]] = {}
    for name in names:
        stem, _, number = name.rpartition(" ")
        alike.setdefault(f"{stem} " if stem and number.isdecimal() else name, []).append(name)
    return [some[0] if len(some) == 1 else f"{len(some):,} × {stem.strip()}" for stem, some in alike.items()]


def unarmoured(ac: int) -> str:
    return f"no armour (AC {ac})"


def default_damage(dice: str) -> str:
    return f"one attack for {dice}"


def to_hit(bonuses: Iterable[int]) -> str:
    low, *others = sorted(set(bonuses))
    return f"{low:+} to {others[-1]:+} to hit" if others else f"{low:+} to hit"


def damage(routines: Iterable[Sequence[str]]) -> str:
    return f"damage {listed(dict.fromkeys('/'.join(routine) for routine in routines), 'or', most=4)}"


@message
def situations_clash(one: str, other: str) -> str:
    return f"An attack cannot be both {one} and {other}. Choose one."


@message
def out_of_range(distance: int, most: int) -> str:
    return f"{distance:,} is out of range: that weapon reaches {most:,} feet, or as many yards outdoors."


@message
def unknown_situation(typed: str, known: Sequence[str]) -> str:
    return (
        f"There is no way to attack called {quote(typed)}.{suggest(typed, known)} "
        f"Give a distance, such as 60 ft, or any of {listed(known, most=len(known))}."
    )


@message
def no_such_weapon(member: str, typed: str, carried: Sequence[str]) -> str:
    has = (
        f"They have {listed([*carried, 'their fists'])}."
        if carried
        else "Name one of the book's, such as spear."
    )
    return f"{member} has no weapon called {quote(typed)}. {has}"


@message
def nobody_left_to_act() -> str:
    return "Nobody has a turn left in this round. Press Next round."


@message
def turn_taken(who: str) -> str:
    return f"{who} has no turn left in this round. Declare again when the next one comes."


@message
def declared_already(who: str) -> str:
    return f"That is already declared for {who}, and happens on their turn."


@message
def on_both_sides() -> str:
    return "Those are on different sides. Give each side its orders in turn."


@message
def no_wild_cards() -> str:
    return "The option dice is only for Attack Dice. Give damage instead, or leave it out."


@message
def nothing_to_shoot(who: str) -> str:
    return f"{who} has nothing to shoot or throw."


@message
def not_for_melee(weapon: str) -> str:
    return f"That needs a melee weapon, which {quote(weapon)} is not."


@message
def reloading(member: str, ready: int) -> str:
    return f"{member} is reloading, and can shoot again in round {ready}."


@message
def no_room_in_front(member: str) -> str:
    return f"Three already fight side by side, so {member} can only shoot or cast."


@message
def needs_a_long_weapon(member: str) -> str:
    return f"{member} needs a spear, lance or pole arm to charge, or to set against a charge."


@message
def no_thief(member: str) -> str:
    return f"{member} is not a thief, so cannot sneak attack. Anyone can attack from-behind, at +2."


@message
def sneaked_already(member: str, foe: str) -> str:
    return (
        f"{foe} is wary of {member} now: a sneak attack works once on each foe. From-behind still gives +2."
    )


@message
def whom_to_disrupt() -> str:
    return "Name the one caster to wait for, as the target."


@message
def out_of_reach(who: str) -> str:
    return f"{who} cannot be reached in the rear while their front stands. Shoot, or name someone else."


@message
def no_cleric_to_turn() -> str:
    return "No cleric has a turn left in this round. For someone whose class is not given, name them and a level."


@message
def failed_to_turn(cleric: str, again: int) -> str:
    return f"{cleric} failed to turn them, and must wait a full turn: until round {again}."


@message
def cannot_turn(cleric: str) -> str:
    return f"Those undead are too strong for {cleric} to turn."


@message
def no_undead_here() -> str:
    return "No undead stand among those foes."


@message
def nothing_to_wait_for(who: str) -> str:
    return f"{who} has nothing to wait for: they do not act before that one anyway."


@message
def not_here(who: str) -> str:
    return f"{who} is down, or out of the fight."


@message
def name_a_target() -> str:
    return "Name a standing foe as their target."


@message
def waiting_for(who: str) -> str:
    return f"It is the turn of {who}. The GM can play for them, skip them, or press Next round."


@message
def not_held(who: str) -> str:
    return f"{who} has nothing to break free of."


@message
def held_fast(who: str) -> str:
    return f"{who} is held fast, and must break free first: pick Break free as their move."


@message
def silenced(caster: str) -> str:
    return f"{caster} is silenced, and a spell needs a voice."


@message
def which_spell(caster: str, spells: Sequence[str]) -> str:
    has = f"{caster} has {listed(spells)}." if spells else f"{caster} has none ready."
    return f"Name the spell, or give its damage or effect. {has}"


@message
def no_such_special(user: str, own: Sequence[str]) -> str:
    has = f"has {listed(own)}" if own else "has no special attack that takes a turn"
    return f"{user} {has}. For any other, give its damage or effect."


@message
def special_not_ready(user: str, name: str) -> str:
    return f"{user} cannot use {name} now: it is used up, or was used too lately."


@message
def unknown_change(typed: str) -> str:
    return (
        f"I cannot apply {quote(typed)}. I can apply a plus or minus to attack, damage, AC, saves, initiative "
        "or morale; damage, as in 1d6 a round; and asleep, paralysed, stunned, entangled, charmed, fleeing, "
        "blind, deaf, invisible, "
        "silenced, confused, hasted or slowed. Anything else can go in the effect's name."
    )


@message
def unknown_duration(typed: str) -> str:
    return f"I cannot read {quote(typed)} as a duration. Try 3, 1d6 rounds, 2 turns, 1 hour or end."


@message
def no_such_effect(name: str, known: Sequence[str]) -> str:
    has = f"They have {listed(known)}." if known else "They have none."
    return f"There is no effect called {quote(name)} to end. {has}"
