"""A room's creatures become a group to fight."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from rules import limits
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.errors import ReadError
from rules.model.adventure import Creatures
from rules.model.creatures import Member, Stats
from rules.model.groups import Group, Reading
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import plural
from rules.monsters.starter_list import starter
from rules.reading import hit_points as points
from rules.reading.group import read_group
from rules.reading.lookup import of_another_game, recognise
from rules.text import adventure_files as refuse
from rules.text import limits as counted
from rules.text import reading_notes as say
from rules.text.message import Message
from rules.text.words import key, listed, shorten


def counted_name(creatures: Creatures) -> str:
    """`6 Orcs`, `1d4 Wolves`, `Orc Chief`."""
    return creatures.name if creatures.number == 1 else f"{creatures.count} {_several(creatures.name)}"


def _several(name: str) -> str:
    """The noun may come first: `Eaters of Hearts`, `Men-at-Arms`."""
    noun, *rest = re.split(r"( of |-at-|, | \()", name, maxsplit=1)
    if re.search(r"(?i)(?:[^s]s|folk|fish|sheep|deer|young|[0-9])$", noun):
        return name
    regular = re.search(r"(?i)(?:human|shaman|caiman)$", noun)
    return (
        noun + "s" if regular else noun + "ren" if noun.lower().endswith("child") else plural(noun)
    ) + "".join(rest)


def with_figures(creatures: Creatures, text: str, bestiary: Bestiary | None = None) -> Creatures:
    """The answer to "what are its figures?": a stat line, or a listed monster to stand for it."""
    try:
        member = read_group(text, bestiary=bestiary).group.members[0]
    except ReadError as error:
        if error.kind != "no_name_or_dice":
            raise
        member = read_group(f"{creatures.name}: {text}", bestiary=bestiary).group.members[0]
    typed = () if "hp" in member.stats.assumed else (member.max_hp,)
    return replace(creatures, stats=replace(member.stats, kind=creatures.name), hp=typed or creatures.hp)


def stand_in(creatures: Creatures, level: int = 1) -> Creatures:
    """Plain figures for one that has none: by its printed hit points, or else as many Hit Dice as `level`."""
    if creatures.hp:
        level = round(sum(creatures.hp) / len(creatures.hp) / 4.5)
    elif creatures.count.mean > 4:
        level = (level + 1) // 2
    level = min(max(1, level), 20)
    stats = Stats(
        kind=creatures.name,
        hit_dice=Pool.of(level, 8),
        level=level,
        ac=13 + level // 3,
        damage=(Pool.of(1 + level // 5, 6),),
        save_as=("Fighter", level),
        morale=8,
    )
    return replace(creatures, stats=stats)


def looked_up(creatures: Creatures, bestiary: Bestiary) -> Creatures:
    """The monster list may have gained it since the import."""
    monster = (
        None if creatures.stats else recognise(creatures.name, bestiary) or of_another_game(creatures.name)
    )
    if not monster:
        return creatures
    fixed = (monster.hp,) if monster.hp else ()
    return replace(creatures, stats=replace(monster.stats, kind=creatures.name), hp=creatures.hp or fixed)


def roll_creatures(
    creatures: Sequence[Creatures],
    dice: Dice | None = None,
    *,
    bestiary: Bestiary | None = None,
    hit_points: str = "average",
) -> Reading:
    """Without dice, a rolled number counts as its mean. One with no figures is refused as `needs_figures`."""
    if not creatures:
        raise ReadError(refuse.nobody_to_fight())
    notes: list[Message] = []
    kinds = [looked_up(each, bestiary or starter()) for each in creatures]
    if lacking := next((each for each in kinds if not each.stats), None):
        raise ReadError(refuse.needs_figures(lacking.name))
    kinds = [replace(each, count=Pool(bonus=_number(each, dice, notes))) for each in kinds]
    limits.within(sum(each.count.bonus for each in kinds), limits.GROUP_MEMBERS, counted.GROUP_MEMBERS)
    members = [
        Member(name=each.name, stats=each.stats, hp=most, max_hp=most)
        for each in kinds
        if each.stats
        for most in _points(each, each.stats.hit_dice, dice, hit_points, notes)
    ]
    name = shorten(listed(map(counted_name, kinds), most=4), limits.NAME)
    group = Group(name=name, members=_numbered(members))
    group.check_size()
    return Reading(group, tuple(map(str, notes)), tuple(notes))


def _number(creatures: Creatures, dice: Dice | None, notes: list[Message]) -> int:
    count, name = creatures.count, _several(creatures.name)
    if not count.dice:
        return count.bonus
    if not dice:
        notes.append(say.number_averaged(name, str(count), points.average(count)))
        return points.average(count)
    throw = count.throw(dice, f"number of {name}")
    notes.append(say.number_rolled(name, str(throw), throw.total < 1))
    return max(1, throw.total)


def _points(
    creatures: Creatures, pool: Pool, dice: Dice | None, rule: str, notes: list[Message]
) -> list[int]:
    number = creatures.count.bonus
    if creatures.hp:
        return list(islice(cycle(creatures.hp), number))
    if rule == "rolled" and dice:
        totals, throw = points.rolled(pool, number, dice, f"hit points of {creatures.name}")
        notes.append(
            say.points_rolled(creatures.name, ((str(throw), sum(totals) - throw.total, sum(totals)),))
        )
        return totals
    notes.append(say.points_assumed(creatures.name, (points.average(pool, rule),), number, rule))
    return [points.average(pool, rule)] * number


def _numbered(members: list[Member]) -> tuple[Member, ...]:
    totals, numbers = Counter(key(member.name) for member in members), Counter[str]()
    named = []
    for member in members:
        same, name = key(member.name), member.name
        if totals[same] > 1:
            numbers[same] += 1
            while f"{same} {numbers[same]}" in totals:
                numbers[same] += 1
            name = f"{shorten(name, limits.NAME - 7)} {numbers[same]}"
        named.append(replace(member, name=name))
    return tuple(named)
