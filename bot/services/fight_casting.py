"""/cast, by someone who is in this channel's fight."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import fights as fight_service
from bot.services import rights
from bot.services.character_lookup import find, is_gm_of
from bot.services.errors import NotFoundError, RightsError
from bot.services.party_lookup import id_in
from bot.services.playing import Card, Played
from bot.services.request import Request
from rules.combat.actions import Cast
from rules.model import slots
from rules.model.creatures import Member
from rules.model.lookup import find_among
from rules.tables.spells import find_spell, require_spell
from rules.text.words import key
from storage import characters, fights, parties, players
from storage.fights import StoredFight


def can_cast(member: Member, typed: str) -> bool:
    spell, can = find_spell(typed), slots.castable(member)
    return member.standing and (spell.name in can if spell else bool(can))


async def _caster(
    connection: AsyncConnection,
    request: Request,
    stored: StoredFight,
    seated: dict[str, int],
    spell: str,
    who: str,
) -> Member | None:
    """None if a stored character is meant who is not in the fight."""
    members = stored.fight.members
    fighting = {m.character: m for m in members if m.character}
    if who.strip() and not id_in(who) and (named := [m for m in members if key(m.name) == key(who)]):
        return named[0]
    if not who.strip() and not any(m.owner == request.user_id for m in members):
        own = [m for m in members if seated.get(key(m.name)) == request.user_id]
        if own or not await characters.count(connection, request.scope_id, request.user_id):
            party = own or [m for g in stored.fight.groups if g.players for m in g.members]
            return next(
                (m for m in party if can_cast(m, spell)), next((m for m in party if slots.slots_of(m)), None)
            )
    try:
        found = await find(
            connection,
            request,
            who,
            within=fighting,
            able=lambda m: can_cast(fighting.get(m.character, m), spell),
        )
    except NotFoundError:
        return await request.play(lambda: find_among(who, members))
    return fighting.get(found.id)


async def _require_player(
    connection: AsyncConnection, request: Request, stored: StoredFight, caster: Member, player: int | None
) -> None:
    """Slots that nobody keeps, of a character who was only typed in, are anyone's to spend."""
    party = await parties.by_id(connection, caster.origin[0]) if caster.origin else None
    if request.user_id in (player, caster.owner) or not (player or caster.owner or party):
        return
    if not await is_gm_of(connection, request, party) and not await rights.is_fight_gm(
        connection, request, stored
    ):
        raise RightsError(f"Only the player of {caster.name} or the GM may cast their spells.")


async def cast(request: Request, spell: str, target: str, who: str, *, free: bool = False) -> Played | None:
    """None if the caster is in no fight here."""
    async with request.read() as connection:
        if (stored := await fights.running(connection, request.channel_id)) is None:
            return None
        seated = await players.of_channel(connection, stored.location.scope_id, request.channel_id)
        if (caster := await _caster(connection, request, stored, seated, spell, who)) is None:
            return None
        await _require_player(connection, request, stored, caster, seated.get(key(caster.name)))
    name = require_spell(spell, slots.castable(caster)).name
    return await fight_service.act(
        request, Cast(name, caster.name, target, own=True, free=free), Card(stored.id)
    )
