"""/cast: a character's own spell, outside a fight."""

from typing import NamedTuple

from bot.services import delves
from bot.services.character_lookup import find, find_in, is_gm_of, party_of, require_may_change
from bot.services.characters import store
from bot.services.errors import RightsError
from bot.services.fight_casting import can_cast
from bot.services.history import record
from bot.services.house_rules import in_force
from bot.services.party_lookup import require_out_of_fight
from bot.services.request import Request
from rules.campaign.casting import aids, cast_between_fights
from rules.events import Event
from rules.model import slots
from rules.model.creatures import Member
from rules.model.effects import TURN
from rules.tables.spells import SPELLS, require_spell
from rules.text.delve import whose
from rules.text.words import shorten
from storage import fights
from storage.history import Change

_OVERRIDE = "Only the GM may override a caster's slots."


class SpellCast(NamedTuple):
    caster: Member
    spell: str
    events: tuple[Event, ...]
    changed: tuple[Member, ...]  # those whose hit points it changed
    free: bool


async def cast(request: Request, typed: str, target: str, who: str, *, free: bool = False) -> SpellCast:
    async with request.write() as connection:
        character = await find(connection, request, who, able=lambda m: can_cast(m, typed))
        caster, party = character.member, await party_of(connection, character)
        await require_may_change(connection, request, caster, party, "cast their spells")
        if free and not await is_gm_of(connection, request, party):
            raise RightsError(_OVERRIDE)
        if party:
            await require_out_of_fight(connection, request, party)
        spell, before = (
            require_spell(typed, slots.castable(caster)).name,
            party.members if party else (caster,),
        )
        patient = find_in(target, before) if target.strip() and aids(spell) else None
        rules = (await in_force(connection, request)).merged
        after, events = cast_between_fights(before, caster, spell, patient, request.dice(), rules, free=free)
        await store(connection, party, after)
        turns = (SPELLS[spell].rounds(caster.stats.level) or 0) // TURN
        if party and turns and not any(effect.name == spell for m in after for effect in m.effects):
            await delves.time_spell(connection, request, party, whose(shorten(caster.name, 40), spell), turns)
        changed = [(was, now) for was, now in zip(before, after, strict=True) if was.hp != now.hp]
        did = "".join(f" {now.name}: {now.hp - was.hp:+} hp." for was, now in changed)
        said = f"{caster.name} cast {spell}{' with no slot' * free}.{did}"
        await record(connection, request, Change(said, character.party_id, character.id))
    caster = next(m for m in after if m.character == character.id)
    return SpellCast(caster, spell, tuple(events), tuple(now for _, now in changed), free)


async def spells_for(request: Request, who: str, *, preparing: bool = False) -> list[str]:
    """For autocomplete: what they can cast now, or could prepare."""
    async with request.read() as connection:
        member = (await find(connection, request, who, able=lambda m: bool(slots.slots_of(m)))).member
        stored = await fights.running(connection, request.channel_id)
    if preparing:
        room = slots.slots_of(member)
        return [
            name
            for name in dict.fromkeys((*slots.known(member), *SPELLS))
            if room[slots.level_of(member, name)]
        ]
    fighting = [m for m in stored.fight.members if m.character == member.character] if stored else []
    return slots.castable(fighting[0] if fighting else member)
