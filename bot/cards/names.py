"""Names that fit a phone's line: a group's in short, and like members as one."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from rules.model.creatures import Member
from rules.model.fight import Fight
from rules.model.groups import Side
from rules.monsters.names import plural
from rules.reading.tokens import word_set
from rules.reading.vocabulary import MULTIPLES, NUMBER_WORDS
from rules.text.words import key, shorten

T = TypeVar("T")

_ID_AND_NAME = attrgetter("id", "name")
_SHORT = 16
_AFTER_THE_HEAD = re.compile(r"[,;:]| \(| (?:and|plus|with|of|the|led|from|&|\+) ", re.IGNORECASE)
_LEVEL = re.compile(r" ?\b(?:(?:level|lvl|lv) ?[0-9]+|[0-9]+(?:st|nd|rd|th)[- ]level):?", re.IGNORECASE)
_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")
_NUMBER = rf"(?:[0-9][0-9,]*(?<!,)|half|{'|'.join([*NUMBER_WORDS, *MULTIPLES])})"
_COUNT = re.compile(rf"(?:(?:{_NUMBER}(?:-{_NUMBER})?|an?|the)(?: of| [x×])? )+", re.IGNORECASE)
_ARTICLES = ("a", "an", "the")
# A name that begins with one of these is known by its last word.
_TITLES = word_set(
    "king queen emperor empress prince princess lord lady sir dame baron count duke chief captain brother "
    "sister father mother old mad giant great"
)
_RUNS_SHOWN = 6


@lru_cache(1_000)
def short_name(name: str) -> str:
    """The Wandering Company is Company, and 6 Orcs plus War Leader are 6 Orcs+."""
    if len(name) <= _SHORT:
        return name
    name = _LEVEL.sub("", name).strip() or name
    number = counted[0] if (counted := _COUNT.match(name)) else ""
    head, *rest = _AFTER_THE_HEAD.split(name[len(number) :], maxsplit=1)
    words = head.split() or [name]
    if number:
        number = "" if number.strip().lower() in _ARTICLES else number
        head = head if len(number + head) <= _SHORT else words[-1]
        head = number + head if len(number + head) <= _SHORT + 3 else head
    elif words[-1].isdigit():
        head = f"{words[0]} {words[-1]}" if len(words) > 2 and len(head) > _SHORT else head
    elif len(head) > (_SHORT - 4 if rest else _SHORT):
        head = words[0] if rest and words[0].lower() not in _TITLES else words[-1]
    return shorten(head or name, _SHORT + 3) + "+" * bool(rest)


def name_counts(name: str, kind: str, number: int) -> bool:
    """Whether a group's name says that it has so many of a kind, as "6 skeletons and two ghouls" does."""
    numbers = [f"{number}", f"{number:,}", *(word for word, n in NUMBER_WORDS.items() if n == number)]
    noun = re.escape(key(kind if number == 1 else plural(kind)))
    how_many = "" if number == 1 else f"(?:{'|'.join(numbers)}) "
    return bool(kind and re.search(rf"(?<![\w-]){how_many}{noun}(?!\w)", key(name)))


def short_names(fight: Fight) -> Mapping[int, str]:
    """Each group's short name, by its id. Groups whose short names would be the same keep their own."""
    return _told_apart(*map(_ID_AND_NAME, fight.groups))


@lru_cache(256)
def _told_apart(*groups: tuple[int, str]) -> Mapping[int, str]:
    taken = [short_name(name).rstrip("+") for _, name in groups]
    return {
        at: short_name(name) if taken.count(stem) == 1 else shorten(name, 50)
        for (at, name), stem in zip(groups, taken, strict=True)
    }


def side_name(fight: Fight, side: Side) -> str:
    """An army's name, or else the short one of the side's first group."""
    return shorten(fight.name_of(side), 40) if fight.battle else short_names(fight)[fight.of_side(side)[0].id]


def one_of_each_first(names: Iterable[str]) -> list[str]:
    """For a list that will be cut short: the ogre comes before the second of 20 orcs."""
    seen: dict[str, int] = {}

    def rank(name: str) -> int:
        stem = numbered[1] if (numbered := _NUMBERED.fullmatch(name)) else name
        seen[stem] = seen.get(stem, 0) + 1
        return seen[stem]

    return sorted(names, key=rank)


def like_members(
    entries: Sequence[tuple[Member, T]], likeness: Callable[[Member], Hashable]
) -> list[tuple[str, list[tuple[Member, T]]]]:
    """Those who are numbered after one word and are alike share a name: 6 orcs, or 4 orcs (1–3, 6)."""
    alike: dict[Hashable, list[tuple[Member, T]]] = {}
    totals: dict[str, int] = {}
    for at, entry in enumerate(entries):
        if numbered := _NUMBERED.fullmatch(entry[0].name):
            totals[numbered[1]] = totals.get(numbered[1], 0) + 1
        alike.setdefault((numbered[1], likeness(entry[0])) if numbered else at, []).append(entry)
    named = []
    for run in alike.values():
        name = run[0][0].name
        if len(run) > 1:
            stem = name.rpartition(" ")[0]
            numbers = sorted(int(m.name.rpartition(" ")[2]) for m, _ in run)
            name = f"{len(run):,} {_several(stem)}" + (
                "" if len(run) == totals[stem] else f" ({_runs(numbers)})"
            )
        named.append((name, run))
    return named


def _several(kind: str) -> str:
    return f"{kind}s" if kind.isupper() else plural(kind).lower()


def _runs(numbers: Iterable[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(spans[:_RUNS_SHOWN]) + "…" * (len(spans) > _RUNS_SHOWN)
