"""`me` and `my party`, as a side of a fight."""

import re

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import character_lookup, membership, new_characters
from bot.services.errors import AmbiguousError, NotFoundError
from bot.services.group_lookup import own_parties, party_called
from bot.services.party_lookup import MOST_OFFERED, as_typed, is_my_party, new_party
from bot.services.request import Request
from bot.services.sample_party import unless_sample
from rules.names import unused
from rules.text.words import key, shorten
from storage import characters as stored
from storage import parties

RECRUITS = 4
_ME = re.compile(r"me|myself|i|my (?:character|char|pc|hero)")


class NobodyOfTheirsError(NotFoundError):
    """The user has no party, or no character, to fight with."""

    def __init__(self, *, alone: bool, has_character: bool = False) -> None:
        super().__init__(
            "You have no character here yet. /character create saves one, and /character roll rolls one."
            if alone
            else "You have no party here yet. /party create saves one, and /character roll can roll one."
        )
        self.alone, self.has_character = alone, has_character


def is_me(text: str) -> bool:
    return len(text) < 30 and bool(_ME.fullmatch(key(text).strip(".!")))


async def _character(connection: AsyncConnection, request: Request, text: str) -> str:
    try:
        return as_typed((await character_lookup.find(connection, request, "")).id)
    except NotFoundError:
        raise NobodyOfTheirsError(alone=True) from None
    except AmbiguousError as doubt:
        raise AmbiguousError(str(doubt), text, doubt.choices) from None


async def resolved(request: Request, text: str) -> str:
    """What stands for their own character or party. Any other text comes back as it is."""
    if not (is_me(text) or is_my_party(text)):
        return text
    async with request.read() as connection:
        if party_called(text, await parties.names(connection, request.scope_id)):
            return text
        if is_me(text):
            return await _character(connection, request, text)
        names = unless_sample(await own_parties(connection, request))
        if not names:
            own = await stored.of_user(connection, request.scope_id, request.user_id)
            raise NobodyOfTheirsError(alone=False, has_character=any(not c.retired for c in own))
    if len(names) > 1:
        raise AmbiguousError(
            "Which of your parties?", text, {shorten(n, 80): n for n in names[:MOST_OFFERED]}
        )
    return names[0]


async def give_a_party(request: Request, character_id: int) -> None:
    """A fight writes wounds and awards home to a party, so one's own character who is in none founds one."""
    # Not `request.write`, which allows an interaction one write: this may follow a roll, and is safe to repeat.
    async with request.deps.database.write(request.scope_id) as connection:
        character = await stored.by_id(connection, request.scope_id, character_id)
        if character is None or character.party_id or character.member.owner != request.user_id:
            return
        taken = set(map(key, await parties.names(connection, request.scope_id)))
        name = unused(f"{shorten(character.member.name, 80)}'s party", taken, {})
        party = await new_party(connection, request, name, ())
        band = [character, *await character_lookup.followers(connection, character)]
        await membership.enter_or_ask(connection, request, party, [c for c in band if not c.retired])


async def roll(request: Request, *, alone: bool) -> tuple[str, new_characters.Made]:
    """New first-level characters of the user's, and what stands for them."""
    made = await new_characters.roll(request, 1 if alone else RECRUITS, "", "", 1, "", "")
    return made.joined.party.name if made.joined else as_typed(made.characters[0].id), made
