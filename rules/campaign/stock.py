"""Adding to what someone carries and taking from it, by the count where there is one."""

import re
from collections import Counter
from collections.abc import Sequence

from rules.campaign.coins import Coins, one_sum
from rules.campaign.item_phrases import Change, changes_in
from rules.campaign.items import find_item, items_in, signed
from rules.errors import ReadError, RuleError
from rules.model import gear
from rules.monsters.names import is_plural
from rules.reading.gear_runs import things_in
from rules.reading.stacks import kind_of, named_for, recounted, stack_of, words_of
from rules.tables.gear import NOTHING
from rules.text import characters as say
from rules.text.words import key


def changed_spells(who: str, spells: Sequence[str], text: str) -> tuple[str, ...]:
    if key(text) in NOTHING:
        return ()
    kept = list(spells)
    for change in changes_in(who, kept, text):
        if change.money:
            raise ReadError(say.no_price_here(text))
        if change.sign == "-":
            del kept[find_item(who, change.name, kept)]
        else:
            kept.append(change.name)
    return tuple(kept)


def changed_gear(
    who: str, items: Sequence[str], text: str, *, phrases: bool = True
) -> tuple[tuple[str, ...], list[Coins]]:
    """What they then carry, and the sums received or, below 0, paid. `phrases` allows `drop rope and 3 torches`."""
    if key(text) in NOTHING:
        return (), []
    kept, sums = list(items), []
    plain = (Change(*signed(item)) for item in items_in(text))
    for change in changes_in(who, kept, text) if phrases else plain:
        name = change.name
        if change.sign == "-":
            _take(who, kept, change)
        elif change.sign and name[:1].isdecimal() and not is_plural(name) and gear.is_arms(name):
            kept += things_in(f"+{name}")
        else:
            for thing in things_in(name):
                _add(kept, change._replace(name=thing))
        sums += [change.money] if change.money else []
    return tuple(kept), sums


def _heads(name: str) -> frozenset[str]:
    """`flask of oil` is a flask and is oil, but an `oil lamp` is no oil."""
    parts = re.split(r"(?i) of | ?\(.*| [+-][0-9].*", name)
    return words_of(" ".join(part.rpartition(" ")[2] for part in parts))


def _stacks(typed: str, items: Sequence[str], *, loosely: bool) -> list[int]:
    """The places of that kind of thing, or `loosely` of the only kind that has its words."""
    names, words = [stack_of(item).name for item in items], words_of(typed)
    same = [at for at, name in enumerate(names) if words and words_of(name) == words]
    same = same or [at for at, name in enumerate(names) if words and kind_of(name) == kind_of(typed)]
    if same or not loosely:
        return same
    fits = [at for at, name in enumerate(names) if kind_of(typed) <= words_of(name) and words & _heads(name)]
    if len({kind_of(names[at]) for at in fits}) > 1:
        raise RuleError(say.which_item(typed, [items[at] for at in fits]))
    return fits


def _is_uncounted(item: str) -> bool:
    """`torches` are some number that nobody has given."""
    stack = stack_of(item)
    return not stack.figure and is_plural(stack.name)


def _add(items: list[str], change: Change) -> None:
    typed = stack_of(change.name)
    many = change.many or typed.many
    counted = bool(change.many or typed.figure)
    if not (one_sum(change.name) or typed.charged or gear.unmarked(change.name) != change.name):
        for at in _stacks(typed.name, items, loosely=change.more):
            had = stack_of(items[at])
            known = counted or (had.figure and not is_plural(typed.name))
            if known and not had.charged and not _is_uncounted(items[at]):
                items[at] = recounted(items[at], had.many + many)
                return
    items.append(recounted(change.name, many) if many != typed.many else change.name)


def _take(who: str, items: list[str], change: Change) -> None:
    typed = stack_of(change.name)
    many = change.many or typed.many
    counted = bool(change.many or typed.figure)
    places = _stacks(typed.name, items, loosely=True)
    if not places:
        at = find_item(who, change.name, items)
        if change.using and stack_of(items[at]).many > 1:
            raise RuleError(say.not_listed(who, change.name, items))
        del items[at]
        return
    # A copy that is named in full, as `dagger (packed)` is, goes first.
    places.sort(key=lambda at: key(items[at]) != key(change.name))
    first, had = items[places[0]], stack_of(items[places[0]])
    if change.every and not counted:
        items[:] = [item for at, item in enumerate(items) if at not in places]
    elif not counted and (is_plural(typed.name) or (had.charged and not change.using)):
        if change.using and (had.many > 1 or "week" in words_of(first)):
            raise ReadError(say.how_many(change.name))
        del items[places[0]]
    elif _is_uncounted(first) or "week" in words_of(first) - words_of(change.name):
        raise RuleError(say.no_count_of(who, first))
    else:
        _count_down(who, items, places, many)


def _count_down(who: str, items: list[str], places: Sequence[int], many: int) -> None:
    if many > sum(stack_of(items[at]).many for at in places):
        raise RuleError(say.too_few_items(who, ", ".join(items[at] for at in places), many))
    for at in places:
        had = stack_of(items[at]).many
        if taken := min(had, many):
            items[at] = recounted(items[at], had - taken) if had > taken else ""
            many -= taken
    items[:] = filter(None, items)


def gained(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """What there is more of: `2 torches`, where 4 have become 6."""
    more = Counter[frozenset[str]]()
    for sign, items in ((1, after), (-1, before)):
        for stack in map(stack_of, items):
            more[kind_of(stack.name)] += sign * stack.many
    found = []
    for item in sorted(map(gear.unmarked, after), key=before.__contains__):
        has, name, _, charged = stack_of(item)
        if (many := min(has, more[kind_of(name)])) > 0:
            more[kind_of(name)] -= many
            part = say.uses_of(many, name) if charged else f"{many} {named_for(many, name)}"
            found.append(item if many == has else part)
    return found
