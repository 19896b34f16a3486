"""Timing us against a peer, turn and turn about, so that both meet the same machine."""

import gc
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple

_TURN = 0.05  # seconds


class Result(NamedTuple):
    ratio: float
    target: str
    detail: dict[str, object]


def _time(work: Callable[[], object], calls: int) -> float:
    gc.collect()
    began = perf_counter()
    for _ in range(calls):
        work()
    return (perf_counter() - began) / calls


def interleave(contenders: dict[str, Callable[[], object]], turns: int = 15) -> dict[str, list[float]]:
    """The seconds that a call took, in each of each contender's turns."""
    for work in contenders.values():
        work()
    calls = {name: max(1, round(_TURN / _time(work, 3))) for name, work in contenders.items()}
    seconds = {name: [] for name in contenders}
    for turn in range(turns):
        for name in reversed(contenders) if turn % 2 else contenders:
            seconds[name].append(_time(contenders[name], calls[name]))
    return seconds


def ratio(seconds: dict[str, list[float]], ours: str, peer: str) -> float:
    return median(theirs / mine for mine, theirs in zip(seconds[ours], seconds[peer], strict=True))


def microseconds(seconds: dict[str, list[float]]) -> dict[str, object]:
    return {f"{name}_us": round(median(turns) * 1e6, 1) for name, turns in seconds.items()}
