"""Starting a fight and taking a step in it: (state, action, dice) -> (state, events)."""

from collections.abc import Callable
from typing import NamedTuple

from rules import limits
from rules.combat.actions import Auto, Cast, End, Reveal, Round, Switch, Tend
from rules.combat.declaration import Action
from rules.combat.moves.casualties import names_by_id, tend
from rules.combat.moves.endings import conclude, end, finish
from rules.combat.moves.regrouping import enter
from rules.combat.moves.rounds import roll_surprise
from rules.combat.moves.slots import spend_slot
from rules.combat.moves.unseen import reveal
from rules.combat.switching import switch
from rules.combat.system import ActionContext, Move
from rules.dice.source import Dice
from rules.errors import RuleError, UnconfirmedError
from rules.events import Event
from rules.events.fight import PausedForLoss, PausedForTending, PausedUndecided
from rules.model.battle import Battle
from rules.model.creatures import DOWN, Member
from rules.model.fight import Close, Fight, TrueNames
from rules.model.groups import Reading, Side
from rules.model.house_rules import Rules
from rules.rulebook import SYSTEM, SYSTEMS, rules_for
from rules.text import fight as say

# Dice rolled, plus creatures and events for each round: about a second's worth.
_AUTO_WORK = 1_000_000
_WORK_AN_EVENT = 100


class Outcome(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]


def start(
    side: Reading,
    versus: Reading,
    rules: Rules,
    dice: Dice,
    *,
    hidden: bool = False,
    unseen: bool = False,
    has_a_player: Callable[[Member], bool] | None = None,
) -> Outcome:
    """`hidden` keeps the foes' hit points from the players, and `unseen` their names and dice as well."""
    rules = rules_for(rules, {})
    foes = Side.SIDE if versus.group.players and not side.group.players else Side.VERSUS
    system = SYSTEMS[SYSTEM.of(rules)]
    table = ActionContext(
        system,
        Fight(
            system=system.name,
            rules=rules,
            hidden=foes if hidden or unseen else None,
            unseen=TrueNames() if unseen else None,
        ),
        dice,
    )
    reserve = []
    for reading, to in ((side, Side.SIDE), (versus, Side.VERSUS)):
        for unit in reading.units or [reading]:
            reserve += [enter(table, unit, to).id] * unit.in_reserve
    if side.units or versus.units:
        armies = (side.group.name * bool(side.units), versus.group.name * bool(versus.units))
        table.update(battle=Battle(armies, reserve=tuple(reserve)))
    roll_surprise(table)
    conclude(table)
    if has_a_player:
        table.update(played=tuple(m.id for m in table.fight.members if has_a_player(m)))
        system.ready(table)
    return Outcome(table.fight, table.rendered())


def step(fight: Fight, action: Action, dice: Dice) -> Outcome:
    table = play(fight, action, dice)
    return Outcome(table.fight, table.rendered())


def play(fight: Fight, action: Action, dice: Dice) -> ActionContext:
    """A step whose events are not yet put into words, which a simulation has no use for."""
    if fight.over:
        raise RuleError(say.fight_is_over())
    system = SYSTEMS[fight.system]
    table = ActionContext(system, fight, dice)
    move = system.moves.get(type(action)) or IN_EVERY_SYSTEM.get(type(action))
    if move is None:
        raise RuleError(say.not_in_this_system(action.verb(), system.name))
    if isinstance(action, Cast) and action.own and not action.free and not system.takes_turns:
        spend_slot(table, action)
    if isinstance(action, Round) and system.stalemate(fight):
        finish(table, Close.STALEMATE)
    else:
        move(table, action)
        conclude(table)
    return table


def _fight_it_out(table: ActionContext, action: Auto) -> None:
    creatures = table.fight.headcount * table.system.work_a_creature
    characters = {m.id for g in table.fight.groups if g.players for m in g.members if m.condition not in DOWN}
    for played in range(limits.AUTO_ROUNDS + 1):
        down = table.fight.bleeding
        if down and action.tend:
            tend(table, Tend())
        elif any(m.id not in table.fight.warned for m in down):
            table.update(warned=tuple(m.id for m in down))
            table.emit(PausedForTending(names_by_id(down)))
            if not action.confirmed:
                table.system.pause(table)
            return
        if table.fight.over:
            return
        if played and table.system.pauses_at_a_loss and not action.tend:
            party = [m for g in table.fight.groups if g.players for m in g.members]
            if lost := [m for m in party if m.id in characters and m.condition in DOWN]:
                table.emit(PausedForLoss(names_by_id(lost)))
                return
        if table.system.stalemate(table.fight):
            finish(table, Close.STALEMATE)
            return
        if not action.confirmed and table.system.pause(table):
            return
        work = table.dice_rolled + played * creatures + len(table.emitted) * _WORK_AN_EVENT
        if played == limits.AUTO_ROUNDS or (played and work > _AUTO_WORK):
            table.emit(PausedUndecided(played))
            return
        table.system.play_on(table)


def _switch(table: ActionContext, action: Switch) -> None:
    """The fight keeps its house rules. One that only the new system has is as it was when last there, or else
    as `Fight.rules` has it, into which the bot puts those that stand in the channel."""
    system = SYSTEMS[SYSTEM.read(action.system)]
    if system is table.system:
        raise RuleError(say.in_that_system(system.name))
    if table.system.mid_round(table.fight):
        if not action.confirmed:
            raise UnconfirmedError(say.round_under_way(table.fight.round))
        table.system.play_on(table)
    if not table.fight.over:
        shelf, own = table.fight.shelves.get(system.name), rules_for(table.rules, {})
        rules = rules_for(
            {**table.rules, **(shelf.rules if shelf else {}), **own}, {SYSTEM.name: system.name}
        )
        table.update(rules=own)
        switch(table, system, rules)


IN_EVERY_SYSTEM: dict[type[Action], Move] = {Auto: _fight_it_out, End: end, Switch: _switch, Reveal: reveal}
