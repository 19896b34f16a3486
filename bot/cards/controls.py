"""The fight card's buttons and its More… menu."""

from functools import cache

import discord

from bot.cards import battle
from bot.cards.more import menu_key as menu_key
from bot.cards.more import more
from bot.cards.reply import Control, button
from bot.cards.turn_controls import save_button, turn_buttons, turn_select
from rules.campaign.fight_awards import parties_offered
from rules.combat.actions import ACTIONS, End
from rules.combat.declaration import Action, MenuAction, Right
from rules.engine import IN_EVERY_SYSTEM
from rules.model.fight import Fight
from rules.rulebook import SYSTEMS
from storage.fights import StoredFight

_Style = discord.ButtonStyle


@cache
def _in_the_menu(system: str, *, asking: bool, whole: bool) -> tuple[list[type[Action]], list[type[Action]]]:
    """The actions that go before the system's own, and those that go after."""
    moves = SYSTEMS[system].moves
    offered = [End] if asking else [k for k in ACTIONS.values() if k in moves or k in IN_EVERY_SYSTEM]
    first, last = (
        [kind for kind in offered if kind.menu and kind.menu.first is top] for top in (True, False)
    )
    while last and not whole and last[-1].right is Right.GM:
        last.pop()
    return first, last


def menu_actions(fight: Fight, *, whole: bool = True) -> list[MenuAction]:
    """What makes sense right now: the system's own moves, then those that all systems share.

    Unless it is `whole`, it stops after the last that a player could take.
    """
    system = SYSTEMS[fight.system]
    offered = _in_the_menu(fight.system, asking=bool(system.question(fight)), whole=whole)
    first, last = ([entry for kind in kinds for entry in kind.menu_actions(fight)] for kinds in offered)
    return first + system.menu_actions(fight) + last


def controls(stored: StoredFight) -> list[Control]:
    fight, card = stored.fight, (stored.id, stored.chain.steps)
    undo = button("Undo", "undo", *card, row=1)
    if fight.over:
        award = [button("Award", "award", *card, style=_Style.success, row=1)] * bool(parties_offered(fight))
        return [
            *award,
            undo,
            button("Log", "log", stored.id, row=1),
            button("Verify", "verify", stored.id, row=1),
        ]
    if question := SYSTEMS[fight.system].question(fight):
        first = [
            button(label, "choose", *card, option, style=_Style.primary) for option, label in question.options
        ]
    elif SYSTEMS[fight.system].takes_turns:
        first = turn_buttons(stored)
    else:
        first = [button("Next round", "round", *card, style=_Style.primary, row=1)]
    pressing = [button("Tend the fallen", "tend", *card, style=_Style.success, row=3)] * bool(fight.bleeding)
    pressing += [
        button(entry.label, "pressing", *card, place, style=_Style.success, row=3)
        for place, entry in enumerate(SYSTEMS[fight.system].buttons(fight))
    ]
    turn: list[Control] = []
    if SYSTEMS[fight.system].takes_turns:
        turn = [*save_button(stored, row=1 if len(first) < 3 else 4), *turn_select(stored)]
    pairings, variants = battle.controls(stored, row=3 if turn else 1)
    usual = [*first, button("Fight it out", "auto", *card, row=1), undo]
    return [*variants, *pressing, *usual, *turn, *pairings, more(stored, menu_actions(fight, whole=False))]
