"""Autocomplete. It offers names only, and only those of this server and this channel's fight."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from discord.app_commands import Namespace

from bot.cards.names import one_of_each_first
from bot.cogs.base import Completer, completer, labelled_completer, matching
from bot.services import fight_queries, group_lookup, monsters, parties, rolls
from bot.services.group_lookup import OWN_PARTY
from bot.services.request import Request
from rules.model.fight import Fight
from rules.model.groups import Status
from rules.reading import completions
from rules.rulebook import HOUSE_RULES, SYSTEMS, find_rule
from rules.text.rule_values import meaning
from rules.text.words import key


def _in_order(names: list[str]) -> list[str]:
    return one_of_each_first(names) if len(names) > 25 else names


def _in_fight(names: Callable[[Fight], Iterable[str]], *, several: bool = False) -> Completer:
    async def suggest(request: Request, typed: str, _: Namespace) -> list[str]:
        fight = await fight_queries.running(request)
        if fight is None:
            return []
        earlier, comma, last = typed.rpartition(",") if several else ("", "", typed)
        named = set(map(key, earlier.split(",")))
        return await request.play(
            lambda: [
                f"{earlier}{comma and ', '}{name}"
                for name in matching(last, _in_order(list(names(fight))))
                if key(name) not in named
            ]
        )

    return completer(suggest)


def _groups(fight: Fight) -> list[str]:
    return [g.name for g in fight.groups if g.present]


def _members(fight: Fight) -> list[str]:
    return [m.name for g in fight.groups if g.present for m in g.members]


groups = _in_fight(_groups)
members = _in_fight(_members, several=True)
anyone = _in_fight(lambda fight: _groups(fight) + _members(fight))
targets = _in_fight(lambda fight: _groups(fight) + _members(fight), several=True)
fallen = _in_fight(lambda fight: (m.name for m in fight.bleeding), several=True)
absent = _in_fight(
    lambda fight: (g.name for g in fight.groups if g.status is Status.APART or (g.present and g.home))
)
attack_modes = _in_fight(lambda fight: SYSTEMS[fight.system].attack_modes, several=True)


_with_own_parties = partial(labelled_completer, like=re.compile(re.escape(OWN_PARTY), re.IGNORECASE))


@_with_own_parties
async def troops(request: Request, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return await group_lookup.complete_side(request, typed)


@_with_own_parties
async def own_side(request: Request, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return await group_lookup.complete_side(request, typed, first_side=True)


@_with_own_parties
async def party(request: Request, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return await group_lookup.complete_party(request, typed)


@completer
async def party_member(request: Request, typed: str, options: Namespace) -> list[str]:
    return matching(typed, (m.name for m in (await parties.show(request, options.name or "")).party.members))


@completer
async def monster(request: Request, typed: str, _: Namespace) -> list[str]:
    bestiary = await monsters.bestiary(request)
    return await request.play(
        lambda: matching(typed, (m.name for m in bestiary.monsters)) or completions(typed, bestiary)
    )


@completer
async def own_monster(request: Request, typed: str, _: Namespace) -> list[str]:
    return matching(typed, (m.name for m in await monsters.own(request)))


@labelled_completer
async def saved_roll(request: Request, typed: str, _: Namespace) -> list[tuple[str, str]]:
    mine = {roll.name: roll.dice for roll in (await rolls.saved(request)).values()}
    return [(name, f"{name}: {mine[name]}") for name in matching(typed, mine)]


@labelled_completer
async def house_rule(request: Request, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(name, f"{name}: {HOUSE_RULES[name].help}") for name in matching(typed, HOUSE_RULES)]


@labelled_completer
async def house_rule_value(request: Request, typed: str, options: Namespace) -> list[tuple[str, str]]:
    rule = find_rule(options.rule or "")
    return [
        (value, f"{value}{' (default)' * (value == rule.default)}: {meaning(rule.name, value)}")
        for value in matching(typed, rule.values)
    ]
