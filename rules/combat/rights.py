"""Whose action it is. The bot then works out whether the user is that person."""

from enum import Enum, auto

from rules.combat.actions import Auto, Choose, Round, Special
from rules.combat.declaration import Action, Right
from rules.combat.system import System
from rules.model.creatures import Member
from rules.model.fight import Fight
from rules.model.house_rules import WHO_ROLLS


class GmOnly(Enum):
    RULING = auto()
    HOUSE_RULE = auto()
    SEVERAL_FIGHTERS = auto()
    MONSTERS = auto()
    PLAYERS_TO_ACT = auto()
    OR_THE_PARTY = auto()  # or anyone who has a character in the fight


def players_decide(system: System) -> bool:
    return Choose in system.moves


def reserved_for(system: System, fight: Fight, action: Action) -> GmOnly | Member | None:
    """The GM, and why; or a fighter, whose player may take it as well as the GM; or None if anyone may."""
    if action.needs_gm:
        return GmOnly.RULING
    if (
        system.takes_turns and action == Special()
    ):  # the menu's entry, for whichever monster the GM then names
        return GmOnly.MONSTERS
    deciders: list[Member] = []
    if system.takes_turns and (takers := system.turn_takers(fight, action)):
        if isinstance(action, Round | Auto):
            return GmOnly.PLAYERS_TO_ACT
        party = {m.id for g in fight.groups if g.players for m in g.members}
        if any(m.id not in party and m.id not in fight.played for m in takers):
            return GmOnly.MONSTERS
        deciders += takers if any(m.id in fight.played for m in takers) else ()
    if action.right is Right.DECIDERS and players_decide(system):
        question = system.question(fight)
        asked = next((m for m in fight.members if m.id == question.member), None) if question else None
        deciders += action.deciders(fight, asked)
    if len(deciders) == 1:
        return deciders[0]
    if WHO_ROLLS.of(fight.rules) == "gm":
        return GmOnly.HOUSE_RULE
    if deciders:
        return GmOnly.SEVERAL_FIGHTERS
    return GmOnly.OR_THE_PARTY if WHO_ROLLS.of(fight.rules) == "party" else None
