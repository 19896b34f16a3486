"""A delve's fights. Each is an ordinary fight, which the delve notes in the transaction that starts it."""

from collections.abc import Callable, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import delves, fights, monsters
from bot.services.delves import Card
from bot.services.errors import BusyError
from bot.services.fights import Opening
from bot.services.playing import Played
from bot.services.request import Request
from rules.campaign.delve import battles, rooms
from rules.campaign.delve.context import DelveContext, dungeon_level, room_by_id
from rules.campaign.delve.meetings import require_meeting
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.model.adventure import Creatures, Room
from rules.model.groups import Reading
from rules.model.house_rules import HIT_POINTS, SURPRISE, Rules
from rules.reading.adventures import roll_creatures, stand_in
from rules.rulebook import SYSTEM
from rules.text.words import listed, quote
from storage.delves import Step
from storage.fights import StoredFight

Give = Callable[[Creatures], Creatures]


class NeedsFiguresError(RuleError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(f"There are no figures for {listed(map(quote, names))}.")
        self.names = names


async def _ready(request: Request, card: Card) -> tuple[delves.Shown, DelveContext]:
    async with request.read() as connection:
        shown = await delves.load(connection, request, card)
        delves.require_gm(shown)
        delves.require_no_fight(shown)
        context = await delves.context_of(connection, request, shown)
    rooms.stock(context)
    return shown, context


async def lacking_figures(request: Request, card: Card, room_id: int) -> list[str]:
    _, context = await _ready(request, card)
    return battles.without_figures(require_meeting(context, room_id), context.bestiary)


async def start(
    request: Request, card: Card, room_id: int, give: Give | None = None, *, stand_ins: bool = False
) -> Played:
    """Room 0 stands for the wanderers. `give` supplies figures to those who have none."""
    shown, context = await _ready(request, card)
    meeting, level = require_meeting(context, room_id), dungeon_level(shown.adventure, shown.delve)
    if stand_ins:
        meeting = battles.figures_given(
            meeting, lambda creatures: stand_in(creatures, level), context.bestiary
        )
    elif give:
        meeting = battles.figures_given(meeting, give, context.bestiary)
    if names := battles.without_figures(meeting, context.bestiary):
        raise NeedsFiguresError(names)
    delve, readings = context.delve.with_meeting(room_id, meeting), list[Reading]()

    def foes(rules: Rules, dice: Dice) -> Reading:
        room = room_by_id(shown.adventure, room_id)
        readings.append(battles.as_reading(meeting, dice, context.bestiary, HIT_POINTS.of(rules), room))
        return readings[-1]

    async def note(connection: AsyncConnection, fight: StoredFight) -> None:
        if await delves.has_moved(connection, shown.stored):
            raise BusyError("The delve has just moved on. Nothing was changed: try again.")
        after = battles.joined(delve, room_id, readings[-1], fight.id, fight.fight)
        await delves.save_step(connection, shown.stored._replace(delve=after), Step("fight", shown.delve))

    rules = {SURPRISE.name: str((meeting.hostile and meeting.surprise) or "none")}
    rules |= {SYSTEM.name: delve.system} if delve.system else {}
    return await fights.start(
        request, Opening(shown.party.name, "", rules, hidden=delve.hidden, foes=foes), note
    )


async def start_apart(
    request: Request, party: str, creatures: Sequence[Creatures], room: Room | None = None
) -> Played:
    """A saved encounter or a table's row, of which no delve keeps track."""
    bestiary = await monsters.bestiary(request)
    kinds = [each for each in creatures if not each.peaceful] or creatures

    def foes(rules: Rules, dice: Dice) -> Reading:
        quiet = [battles.without_remarks(each) for each in kinds]
        rolled = roll_creatures(quiet, dice, bestiary=bestiary, hit_points=HIT_POINTS.of(rules))
        return battles.with_printed_coins(rolled, room)

    return await fights.start(request, Opening(party, "", {}, foes=foes))
