"""The controls with which turns are taken. They work on any card of their round, so nobody waits for a fresh one."""

import discord

from bot.cards.components import Option, Select
from bot.cards.reply import Control, button, control_id
from bot.cards.text import clip
from rules.systems.by_the_book.initiative import played_by_hand, waited_for
from rules.systems.by_the_book.state import Board
from rules.systems.by_the_book.whose import coming_round, left_to_the_gm, turn_menu
from storage.fights import StoredFight

_Style = discord.ButtonStyle


def turn_buttons(stored: StoredFight) -> list[Control]:
    """Attack and Next round, of which the one that this table will mostly press comes first."""
    fight, card = stored.fight, (stored.id, stored.chain.steps)
    board = Board.of(fight)
    by_turns = bool(fight.played or board.numbers)
    next_round = button(
        "Next round", "round", *card, style=_Style.secondary if by_turns else _Style.primary, row=1
    )
    if not played_by_hand(fight, board.fighters):
        return [next_round]
    style = _Style.primary if by_turns else _Style.secondary
    attack = button("Attack", "attack", *card, coming_round(fight), style=style, row=1)
    if not by_turns:
        return [next_round, attack]
    waited = waited_for(fight)
    quickest = max(board.numbers.values(), default=0)
    due = waited and (
        waited[0].id in board.up if board.under_way else board.numbers.get(waited[0].id) == quickest
    )
    return [attack, *([] if due else [button("Go on", "proceed", *card, row=1)]), next_round]


def save_button(stored: StoredFight, row: int) -> list[Control]:
    """For an ability that the GM rules on."""
    saves = [] if stored.fight.unseen else [a.save for _, a in left_to_the_gm(stored.fight) if a.save]
    return [button("Call a save", "call-save", stored.id, saves[0].column, row=row)] if saves else []


def turn_select(stored: StoredFight) -> list[Control]:
    options = [Option(label=clip(label, 100), value=key) for key, label in turn_menu(stored.fight)]
    custom_id = control_id("turn", stored.id, stored.chain.steps, coming_round(stored.fight))
    if not options:
        return []
    return [Select(custom_id=custom_id, placeholder="Another target, a spell, flee…", options=options, row=0)]
