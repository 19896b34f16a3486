"""From what a GM typed to a group: a saved party by its name, or else text for the reader."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.errors import BusyError, SeveralMonstersError
from bot.services.request import Request
from bot.services.rights import require_keeper
from bot.services.sample_party import is_sample
from rules.campaign.parties import party_as_group
from rules.dice.source import Dice
from rules.errors import ReadError
from rules.model.groups import Reading
from rules.model.house_rules import HIT_POINTS, Rules
from rules.monsters import Bestiary
from rules.reading import completions, read_group
from rules.reading.armies import read_side
from rules.reading.army_text import split_army
from rules.reading.choices import each_way
from rules.text.parties import copy_of_party, on_their_own, saved_party
from rules.text.reading import names_alone
from rules.text.words import key, quote, shorten, suggest
from storage import characters, fights, monsters, parties
from storage.characters import Character
from storage.parties import Party

OWN_PARTY = "(your party)"
_MOST_BUTTONS = 22
_NAME = re.compile(r"[A-Z][a-z'-]{1,20}(?: [A-Z][a-z'-]{1,20})?")


async def bestiary_of(connection: AsyncConnection, request: Request) -> Bestiary:
    own = await monsters.of_scope(connection, request.scope_id)
    return request.deps.bestiary.over(own) if own else request.deps.bestiary


async def require_free(connection: AsyncConnection, party: Party) -> None:
    if party.fight_id is not None:
        raise BusyError(
            f"{party.name} is in a fight. Finish it, or end it from here with /party release.",
            await fights.channel_of(connection, party.fight_id),
        )


def party_called(typed: str, names: list[str]) -> str | None:
    """A leading "The" makes no difference, unless it is all that tells two parties apart."""
    wanted = key(typed)
    exact = [name for name in names if key(name) == wanted]
    loose = [name for name in names if key(name).removeprefix("the ") == wanted.removeprefix("the ")]
    return next(iter(exact or loose), None)


class GroupBuilder(NamedTuple):
    """All that reading some texts needs from the database."""

    bestiary: Bestiary
    party_names: list[str]
    parties: dict[str, Party]  # by the text that names each
    copies: bool
    units: bool = False  # each line of a text is a unit
    alone: Mapping[str, Character] = MappingProxyType({})  # those who fight without the rest of their party

    @property
    def versions(self) -> dict[int, int]:
        return {} if self.copies else {party.id: party.version for party in self.parties.values()}

    def read(self, text: str, rules: Rules, dice: Dice | None, *, first_side: bool = False) -> Reading:
        """One group, or an army of several."""
        try:
            return read_side(
                text,
                lambda part: self._group(part, rules, dice, first_side=first_side),
                units=self.units,
                is_party=lambda part: party_called(part, self.party_names) is not None,
            )
        except ReadError as error:
            name, ways = each_way(text, error) or ("", {})
            if not 0 < len(ways) <= _MOST_BUTTONS:
                raise
            raise SeveralMonstersError(str(error), f"Which one is {quote(name)}?", text, ways) from None

    def _group(self, text: str, rules: Rules, dice: Dice | None, *, first_side: bool) -> Reading:
        if party := self.parties.get(text):
            note = (copy_of_party if self.copies else saved_party)(party.name)
            group = party_as_group(party.name, party.members, None if self.copies else party.id)
            if character := self.alone.get(text):
                band = [m for m in group.members if character.id in (m.character, m.retainer and m.employer)]
                group = replace(group, name=character.member.name, members=tuple(band))
                note = on_their_own(character.member.name, self.copies)
            return Reading(group, (str(note),), (note,))
        try:
            return read_group(
                text,
                bestiary=self.bestiary,
                dice=dice,
                first_side=first_side,
                hit_points=HIT_POINTS.of(rules),
            )
        except ReadError as error:
            words = f" {key(text)} "
            if named := next((name for name in self.party_names if f" {key(name)} " in words), None):
                advice = (
                    f"If {named} is the saved party, it must be named alone; /fight reinforce adds others."
                )
            elif re.match(r" (?:me|my party)(?:,| and| plus| with) ", words):
                raise ReadError(
                    "“me” or “my party” must be the whole side. Start with that alone, and add the others with "
                    "/fight reinforce."
                ) from error
            elif first_side and error.kind == "no_dice" and len(names := _names_in(text)) > 1:
                raise ReadError(names_alone(names)) from error
            else:
                advice = suggest(text[:100], self.party_names).replace("you mean", "you mean the party")
                if not advice and first_side and error.kind == "no_dice" and _NAME.fullmatch(text):
                    advice = f"For a character, add the class and level: {text} Fighter 1."
            if not advice:
                raise
            raise ReadError(f"{error} {advice.strip()}") from error


def _names_in(text: str) -> list[str]:
    """Of `Tom, Sue & Raj`; none if it says anything more."""
    names = re.split(r"[,;\n] ?(?:and |& )?| (?:and|&) ", text.strip(" ."))
    return names if all(map(_NAME.fullmatch, names)) else []


def id_in(typed: str) -> int | None:
    found = re.fullmatch("#([0-9]{14,18})", typed.strip())
    return int(found[1]) if found else None


async def _character(connection: AsyncConnection, request: Request, text: str) -> Character | None:
    wanted = id_in(text)
    return await characters.by_id(connection, request.scope_id, wanted) if wanted else None


async def _party_of(connection: AsyncConnection, character: Character, *, copies: bool) -> Party:
    if party := await parties.by_id(connection, character.party_id) if character.party_id else None:
        return party
    if not copies:
        raise ReadError(
            f"{character.member.name} is in no party. Anyone may use a copy, with practice: True."
        )
    return Party(0, character.scope_id, character.member.name, None, 0, None, (character.member,))


async def own_parties(connection: AsyncConnection, request: Request) -> list[str]:
    """The names of those that the user keeps or has a character in.

    That of the character in use comes first, and the sample's last.
    """
    theirs = await characters.of_user(connection, request.scope_id, request.user_id)
    playing = [c.party_name for c in sorted(theirs, key=lambda c: not c.in_use) if c.party_id]
    kept = [name for _, name in await parties.kept_by(connection, request.scope_id, request.user_id)]
    return sorted(dict.fromkeys(playing + kept), key=is_sample)


async def look_up_groups(
    connection: AsyncConnection, request: Request, *texts: str, copies: bool, units: bool = False
) -> GroupBuilder:
    """Anyone may fight with a copy of a party. The party itself must be theirs to take, and free."""
    names = await parties.names(connection, request.scope_id)
    found, alone = {}, {}

    def unit_texts() -> list[str]:
        armies = (split_army(t, asked=units, is_party=lambda t: bool(party_called(t, names))) for t in texts)
        return [unit.text for army in armies if army and army.certain for unit in army.units]

    for text in dict.fromkeys([*texts, *(await request.play(unit_texts) if names else ())]):
        name = party_called(text, names)
        party = await parties.by_name(connection, request.scope_id, name) if name else None
        if character := None if party else await _character(connection, request, text):
            alone[text], party = character, await _party_of(connection, character, copies=copies)
        if party:
            found[text] = party
            if not party.members:
                raise ReadError(f"{party.name} has no members yet. Players bring theirs with /party join.")
            if not copies:
                await require_keeper(
                    connection,
                    request,
                    party,
                    "take it into a fight",
                    "Anyone may use a copy, with practice: True.",
                )
                await require_free(connection, party)
    return GroupBuilder(await bestiary_of(connection, request), names, found, copies, units, alone)


async def preview(request: Request, text: str) -> tuple[Reading, list[str]]:
    """How foes are read, with nothing rolled; and the user's own parties."""
    async with request.read() as connection:
        known = await look_up_groups(connection, request, text, copies=True)
        own = await own_parties(connection, request)
    return await request.play(lambda: known.read(text, {}, None)), own


async def complete_party(request: Request, typed: str) -> list[tuple[str, str]]:
    """Values and labels, the user's own first."""
    async with request.read() as connection:
        names = await parties.names(connection, request.scope_id)
        own = await own_parties(connection, request)
    wanted = key(typed)
    fitting = sorted((n for n in names if wanted in key(n)), key=lambda n: not key(n).startswith(wanted))
    first = [name for name in own if name in fitting or "my party".startswith(wanted)]
    return [(n, f"{shorten(n, 87)} {OWN_PARTY}") for n in first] + [(n, n) for n in fitting if n not in own]


def _adventurers(typed: str) -> list[tuple[str, str]]:
    """So that someone with no party is not offered only monsters for their own side."""
    found = re.fullmatch("([2-9])? ?([a-z]*)", key(typed))
    if not found or not "adventurers".startswith(found[2]):
        return []
    text = f"{found[1] or 4} adventurers"
    return [(text, text)]


async def complete_side(request: Request, typed: str, *, first_side: bool = False) -> list[tuple[str, str]]:
    async with request.read() as connection:
        bestiary = await bestiary_of(connection, request)
    monsters = await request.play(lambda: completions(typed, bestiary))
    ready_made = _adventurers(typed) if first_side else []
    return await complete_party(request, typed) + ready_made + [(text, text) for text in monsters]


async def complete(request: Request, typed: str) -> list[str]:
    return [value for value, _ in await complete_side(request, typed)]
