"""Playing one step of a stored fight, on the event loop if it is small and else in a thread."""

from typing import NamedTuple

from bot.services.request import Request
from bot.services.steps import Taken, take
from rules import engine, limits
from rules.combat.actions import Auto, End
from rules.combat.declaration import Action
from rules.errors import LimitError
from rules.events import Event
from rules.model.fight import Fight
from rules.rulebook import SYSTEMS
from rules.systems.by_the_book.whose import coming_round
from storage.fights import Actor, StoredFight

_QUICK = 300  # creatures and dice that a step can handle on the event loop
_SHORT = 500  # characters of an action that can be looked up on the event loop


class Card(NamedTuple):
    """The card whose button was pressed. With no `steps`, any card of that fight will do."""

    fight_id: int
    steps: int | None = None
    round: int | None = None  # by the book, any card of this round will do


class Played(NamedTuple):
    stored: StoredFight
    action: str
    events: tuple[Event, ...]
    by: str = ""
    gm: bool = False  # the fight is hidden, and whoever acted may see the foes' hit points
    new_secret: bool = False
    pings: tuple[int, ...] = ()  # the players whose turn has come


def is_small(fight: Fight) -> bool:
    return sum(len(g.members) + g.hit_dice.count for g in fight.groups) <= _QUICK


def actor_of(request: Request) -> Actor:
    return Actor(request.user_id, request.user_name, request.id)


def is_of_this_round(card: Card, fight: Fight) -> bool:
    takes_turns = card.round is not None and SYSTEMS[fight.system].takes_turns
    return takes_turns and not fight.over and card.round == coming_round(fight)


def require_room(stored: StoredFight) -> None:
    actions = min(limits.FIGHT_STEPS, limits.FIGHT_SIZE // stored.fight.headcount)
    if stored.chain.steps >= actions or stored.chain.dice >= limits.FIGHT_DICE:
        raise LimitError(
            f"A fight of this size holds at most {actions:,} actions and {limits.FIGHT_DICE:,} dice, and this "
            "one is full. End it with /fight end, and start another from where it stands."
        )


async def play(request: Request, stored: StoredFight, action: Action) -> Taken:
    def work() -> Taken:
        return take(stored, request.id, action.verb(), lambda dice: engine.step(stored.fight, action, dice))

    if not isinstance(action, End):
        require_room(stored)
    slow = isinstance(action, Auto) or not is_small(stored.fight) or len(repr(action)) > _SHORT
    return await request.play(work) if slow else work()
