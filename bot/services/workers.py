"""Threads for work that would block the event loop, shared fairly among users."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from rules.errors import LimitError

T = TypeVar("T")
_MINUTE = 60


class Turns:
    """A lock for each id, which lasts only while somebody holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Workers:
    """Play has threads of its own, so that no queue of odds or imports can hold up a fight."""

    def __init__(self, costly_a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._allowance = costly_a_minute
        self._clock = clock
        self._spent: OrderedDict[int, deque[float]] = OrderedDict()
        self._play = ThreadPoolExecutor(2, "play")
        self._costly = ThreadPoolExecutor(1, "costly")
        self._playing, self._waiting = Turns(), Turns()

    def charge(self, user_id: int) -> None:
        """Counts one costly command against a user's allowance."""
        now = self._clock()
        while self._spent and next(iter(self._spent.values()))[-1] <= now - _MINUTE:
            self._spent.popitem(last=False)
        spent = self._spent.setdefault(user_id, deque(maxlen=self._allowance))
        if len(spent) == self._allowance and spent[0] > now - _MINUTE:
            raise LimitError(
                f"That is more than {self._allowance} costly commands in a minute (odds, imports, exports, "
                f"logs, huge fights). Try again in {math.ceil(spent[0] + _MINUTE - now)} s. Rounds still work."
            )
        spent.append(now)
        self._spent.move_to_end(user_id)

    async def play(self, user_id: int, work: Callable[[], T]) -> T:
        async with self._playing[user_id]:
            return await asyncio.get_running_loop().run_in_executor(self._play, work)

    async def costly(self, user_id: int, work: Callable[[], T]) -> T:
        """Each user has one place in the queue at a time. Call `charge` first."""
        async with self._waiting[user_id]:
            return await asyncio.get_running_loop().run_in_executor(self._costly, work)

    def close(self) -> None:
        for pool in (self._play, self._costly):
            pool.shutdown(wait=False, cancel_futures=True)
