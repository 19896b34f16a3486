"""A round of a mass battle: every pairing fights. Units that gang up roll as if they had merged."""

from collections.abc import Sequence

from rules.combat.abilities.other_systems import cast_spell
from rules.combat.actions import ArmyVariant, Round, Variant
from rules.combat.moves.rounds import begin_round
from rules.combat.system import ActionContext
from rules.dice.pool import Pool, Throw
from rules.errors import RuleError
from rules.events import Who
from rules.events import attack_dice as events
from rules.events.battle import Clashed, VariantChosen
from rules.model.battle import ARMY, HORDE, Pairing, size
from rules.model.fight import Fight
from rules.model.groups import Group, Side, Status
from rules.model.sharing import apportion
from rules.systems.attack_dice import abilities, clash, variants
from rules.systems.attack_dice.clash import Effort
from rules.systems.attack_dice.last_man import last_man_round
from rules.systems.attack_dice.options import MORALE, PURSUIT, VARIANT
from rules.systems.attack_dice.wounds import blow
from rules.text import battle as say
from rules.text.words import listed


def _units(fight: Fight, pairing: Pairing) -> list[list[Group]]:
    return [[fight.group(at) for at in pairing.of(side)] for side in Side]


def _can_hurt(fight: Fight, ours: Sequence[Group], theirs: Sequence[Group]) -> bool:
    if len(ours) == len(theirs) == 1 or variants.counts_successes(fight.rules):
        return any(not clash.deadlocked(fight, one, other) for one in ours for other in theirs)
    own, other = (Pool.total(variants.dice_of(g, fight.rules) for g in units) for units in (ours, theirs))
    return own.highest > other.lowest and any(variants.can_harm(a, b) for a in ours for b in theirs)


def _is_live(fight: Fight, pairing: Pairing) -> bool:
    ours, theirs = _units(fight, pairing)
    return _can_hurt(fight, ours, theirs) or _can_hurt(fight, theirs, ours)


def melee(table: ActionContext, action: Round) -> None:
    """A round that names its pair is theirs alone. So is one in which no pairing could hurt anyone."""
    fight = table.fight
    pairings = fight.battle.pairings if fight.battle and not (action.group or action.target) else ()
    if any(_is_live(fight, pairing) for pairing in pairings):
        fight_them_all(table)
    else:
        clash.melee(table, action)


def fight_them_all(table: ActionContext, kind: str = "") -> None:
    assert table.fight.battle
    pairings = table.fight.battle.pairings
    begin_round(table, kind)
    table.update(engaged=(pairings[0].side[0], pairings[0].versus[0]))
    for pairing in pairings:
        fight = table.fight
        ours, theirs = _units(fight, pairing)
        table.emit(Clashed([g.who() for g in ours], [g.who() for g in theirs]))
        if variants.last_man(fight.rules):
            safe = [all(clash.defending(fight, g) for g in foes) for foes in (theirs, ours)]
            last_man_round(table, [*((g, safe[0]) for g in ours), *((g, safe[1]) for g in theirs)])
            continue
        first, second = ([clash.effort(fight, g) for g in units] for units in (ours, theirs))
        clash.close_in(table, *ours, *theirs)
        if len(first) == len(second) == 1:
            clash.exchange(table, first[0], second[0])
        else:
            _gang_up(table, first, second)
    clash.close_round(table)


def _together(throws: Sequence[Throw]) -> Throw:
    return Throw(Pool.total(t.pool for t in throws), tuple(faces for t in throws for faces in t.faces))


def _gang_up(table: ActionContext, first: list[Effort], second: list[Effort]) -> None:
    throws = {each.group.id: clash.roll(table, each) for each in (*first, *second)}

    def score(efforts: Sequence[Effort]) -> int:
        return sum(variants.score(throws[each.group.id], table.rules) for each in efforts)

    spells = [each.spell for each in (*first, *second) if each.spell]
    if score(first) == score(second):
        table.emit(events.StandOff())
        for spell in spells:
            table.emit(events.SpellWaits(spell.name))
        return
    table.update(waiting=tuple(s for s in table.fight.waiting if s not in spells))
    winners, losers = (first, second) if score(first) > score(second) else (second, first)
    strikers = [each for each in winners if not each.defending and clash.strikes(each)]
    victims = [e.group for e in losers if any(clash.harms(each, e.group) for each in strikers)]
    leader = winners[0].group
    who = Who(listed(each.group.name for each in winners), leader.side, leader.id)
    defending = winners[0].defending if all(each.defending for each in winners) else ""
    resisted_by = losers[0].group.who() if strikers and not victims else None
    table.emit(events.RoundWon(who, score(winners) - score(losers), defending, resisted_by))
    for spell in [each.spell for each in losers if each.spell]:
        table.emit(events.SpellResolved(spell.name, worked=False))
    attackers, foes = [each for each in winners if not each.defending], [each.group for each in losers]
    strikers = [each for each in strikers if not _before_the_blow(table, each, foes)]
    for each in attackers:
        if each.spell and not clash.strikes(each):
            _before_the_blow(table, each, foes)
    # A unit that can only defend helps to win the round, and adds nothing to the damage.
    difference, victims = score(attackers) - score(losers), _still_up(table, victims)
    if strikers and victims and difference > 0:
        thrown = _together([throws[each.group.id] for each in attackers])
        _share(table, strikers, victims, variants.damage_dealt(thrown, difference, table.rules))
    for each in attackers:
        if each.spell:
            clash.take_effect(table, each.spell, _aimed_at(table, each, foes))
        elif each in strikers and abilities.are_on(table.fight):
            abilities.after_a_blow(table, each.group, _aimed_at(table, each, foes))


def _still_up(table: ActionContext, groups: Sequence[Group]) -> list[Group]:
    return [g for g in map(table.fresh, groups) if g.in_play and not table.system.beaten(g)]


def _aimed_at(table: ActionContext, winner: Effort, foes: Sequence[Group]) -> Group:
    named = [g for g in foes if winner.spell and g.id == winner.spell.target]
    return table.fresh((named or _still_up(table, foes) or foes)[0])


def _before_the_blow(table: ActionContext, winner: Effort, foes: Sequence[Group]) -> bool:
    """A spell of the book goes off, or a monster breathes. Returns whether that was in place of its blow."""
    foe = _aimed_at(table, winner, foes)
    if winner.spell is None:
        able = abilities.are_on(table.fight) and bool(_still_up(table, [foe]))
        return able and abilities.instead_of_a_blow(table, winner.group, foe)
    clash.tell_worked(table, winner.spell)
    if winner.spell.level:
        cast_spell(table, winner.spell, foe.members)
    return False


def _share(table: ActionContext, strikers: Sequence[Effort], victims: Sequence[Group], damage: int) -> None:
    """In proportion to their dice: shares by gHP would give a hidden side's away."""
    shares = apportion(damage, [max(1, round(2 * g.hit_dice.mean)) for g in victims])
    for victim, share in zip(victims, shares, strict=True):
        here = [g for each in strikers if (g := table.fresh(each.group)).status is Status.FIGHTING]
        if share:
            blow(table, victim, share, next(iter(here), None))


def suggested_variants(fight: Fight) -> list[ArmyVariant]:
    """For an army, before the first round."""
    if fight.round or fight.over or VARIANT.name not in fight.rules:
        return []
    largest = max(sum(size(g) for g in fight.of_side(side) if not g.players) for side in Side)
    if largest < (HORDE if fight.battle else ARMY):
        return []
    offered = [ArmyVariant.FIVES_AND_SIXES]
    # It kills a group to the last die and knows no spells, so it is no game for player characters.
    offered += [ArmyVariant.LAST_MAN_STANDING] * (not any(g.players for g in fight.groups))
    offered += [ArmyVariant.MIXED] * variants.counts_successes(fight.rules)
    checks_morale = MORALE.on(fight.rules) and not variants.last_man(fight.rules)
    offered += [ArmyVariant.PURSUIT] * bool(fight.battle and checks_morale and not PURSUIT.on(fight.rules))
    return [each for each in offered if each != VARIANT.of(fight.rules)]


def choose_variant(table: ActionContext, action: Variant) -> None:
    if table.fight.round:
        raise RuleError(say.variant_too_late())
    pursuit = action.variant is ArmyVariant.PURSUIT
    rule, value = (PURSUIT.name, "on") if pursuit else (VARIANT.name, action.variant.value)
    table.update(rules={**table.rules, rule: value})
    table.emit(VariantChosen(rule, value))
    table.concluded = None
