"""The odds of a match-up, and the chance that goes on each card."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from bot.services.house_rules import in_force
from bot.services.mustering import muster
from bot.services.request import Request
from rules.fight import Fight
from rules.forecast import Forecast, forecast
from rules.house import Rules
from rules.odds import A_SECOND, has_exact_method, odds, quick_chance
from rules.rulebook import each_system

T = TypeVar("T")
_BACKLOG = 32


async def weigh(request: Request, side_text: str, versus_text: str, chosen: Rules) -> Forecast:
    request.charge()
    async with request.read() as connection:
        rulesets = each_system((await in_force(connection, request)).merged, chosen)
        known = await muster(connection, request, side_text, versus_text, copies=True)

    def work() -> Forecast:
        side = known.read(side_text, rulesets[0], None, first_side=True)
        versus = known.read(versus_text, rulesets[0], None)
        return forecast(side, versus, rulesets)

    return await request.costly(work)


class Chance(NamedTuple):
    win: float
    margin: float | None = None  # an estimate's


class Oddsmaker:
    """Works out each card's chance on threads of its own, and gives up rather than fall behind."""

    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(1, "chance")
        self._slow = ThreadPoolExecutor(1, "slow-chance")
        self._queued = {self._quick: 0, self._slow: 0}

    async def chance(self, fight: Fight) -> Chance | None:
        if fight.over or not has_exact_method(fight) or self._queued[self._quick] >= _BACKLOG:
            return None
        if (win := await self._run(self._quick, lambda: quick_chance(fight))) is not None:
            return Chance(win)
        if self._queued[self._slow] >= 2:
            return None
        found = await self._run(self._slow, lambda: odds(fight, budget=A_SECOND // 5))
        return Chance(found.win, None if found.exact else found.margin)

    async def _run(self, pool: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        self._queued[pool] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work)
        finally:
            self._queued[pool] -= 1

    def close(self) -> None:
        for pool in self._queued:
            pool.shutdown(wait=False, cancel_futures=True)
