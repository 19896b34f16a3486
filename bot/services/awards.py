"""XP and treasure: awarding them, undoing that, and a party's purse."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services import ledger, rights
from bot.services.character_lookup import find_in
from bot.services.errors import NotFoundError
from bot.services.fights import find
from bot.services.history import record
from bot.services.house_rules import in_force
from bot.services.ledger import Given
from bot.services.party_lookup import find_party, kept_party, own_party, party_by_id
from bot.services.playing import Card
from bot.services.request import Request
from rules import limits
from rules.campaign.awards import Award, handed_over, shared, shared_out
from rules.campaign.coins import one_sum, read_coins
from rules.campaign.fight_awards import parties_offered
from rules.campaign.items import find_item
from rules.campaign.purse import edited_purse
from rules.campaign.treasure import Haul, Item, roll_treasure
from rules.errors import RuleError
from rules.model.campaign_rules import CAMPAIGN
from rules.text import characters as say
from rules.text.words import one_line, shorten
from storage import awards, interactions, parties
from storage.fights import Actor, StoredFight
from storage.history import Change
from storage.parties import Party


class Treasure(Struct, frozen=True):
    """As it was rolled, until it is awarded."""

    types: str
    haul: Haul
    party_id: int = 0
    party_name: str = ""


class PurseShown(NamedTuple):
    party: Party
    note: str = ""


def _actor(request: Request) -> Actor:
    return Actor(request.user_id, request.user_name)


async def give(
    connection: AsyncConnection, request: Request, party: Party, haul: Haul, *, key: str, note: str = ""
) -> Given:
    """In the caller's transaction, which has read the party and checked rights. A key is given once."""
    rules = (await in_force(connection, request)).merged
    return await ledger.enter(
        connection, _actor(request), party, shared(haul, party.members, rules, note=note), key
    )


async def take_back(connection: AsyncConnection, request: Request, party: Party, key: str) -> Given:
    if (entry := await ledger.entry_of(connection, party.id, key)) is None:
        raise RuleError(say.award_is_gone())
    return await ledger.reverse(connection, _actor(request), party, entry)


async def total_since(connection: AsyncConnection, party_id: int, after_id: int) -> Haul:
    """All that a party was awarded after that id was made, leaving out what was only moved from its purse."""
    entries = await awards.since(connection, party_id, after_id // 1_000_000 - 1)
    earned = [e.award for e in entries if e.id > after_id and not e.key.startswith("purse:")]
    return sum((award.haul + Haul(award.for_gold) for award in earned), Haul())


async def award(request: Request, name: str, xp: int, gold: str, note: str) -> Given:
    haul, note = Haul(xp, read_coins(gold) if gold.strip() else {}), one_line(note)
    limits.within(len(note), limits.ITEM_LENGTH, "characters in the note")
    async with request.write() as connection:
        party = await kept_party(connection, request, name, "award it XP or treasure")
        return await give(connection, request, party, haul, key=f"award:{request.id}", note=note)


async def award_fight(request: Request, card: Card) -> list[Given]:
    async with request.write() as connection:
        stored = await find(connection, request, card)
        await rights.require_fight_gm(connection, request, stored, "award its XP and treasure")
        if not parties_offered(stored.fight) or stored.location.scope_id != request.scope_id:
            raise RuleError(say.nothing_to_award())
        own = {
            rule.name: stored.fight.rules[rule.name] for rule in CAMPAIGN if rule.name in stored.fight.rules
        }
        rules = (await in_force(connection, request)).merged | own
        if entered := await ledger.enter_fight(connection, _actor(request), stored, rules):
            return entered
        had = await awards.by_key(connection, ledger.fight_key(stored.id))
        raise RuleError(say.awarded_already() if had else say.nobody_to_share())


async def was_awarded(request: Request, stored: StoredFight) -> bool:
    async with request.read() as connection:
        return bool(await awards.by_key(connection, ledger.fight_key(stored.id)))


async def of_fight(request: Request, stored: StoredFight) -> list[Given]:
    async with request.read() as connection:
        entries = await awards.by_key(connection, ledger.fight_key(stored.id))
        found = [(await parties.by_id(connection, entry.party_id), entry) for entry in entries]
    return [Given(party, entry.id, entry.award) for party, entry in found if party]


async def undo(request: Request, award_id: int) -> Given:
    async with request.write() as connection:
        if (entry := await awards.by_id(connection, award_id)) is None:
            raise RuleError(say.award_is_gone())
        party = await party_by_id(connection, request, entry.party_id, "take an award back")
        return await ledger.reverse(connection, _actor(request), party, entry)


async def roll(request: Request, types: str, party_name: str, age: int, hit_dice: int) -> Treasure:
    haul = await request.play(lambda: roll_treasure(types, request.dice(), age=age, hit_dice=hit_dice))
    async with request.write() as connection:
        party = await (
            find_party(connection, request, party_name) if party_name else own_party(connection, request)
        )
        treasure = Treasure(
            shorten(one_line(types).upper().replace("LEVEL", "level"), 60),
            haul,
            *((party.id, party.name) if party else ()),
        )
        if haul:
            await interactions.stash(connection, request.id, request.scope_id, request.user_id, treasure)
        return treasure


async def award_treasure(request: Request, roll_id: int, party_name: str = "") -> Given:
    """To the party that it was rolled for, or else to the presser's."""
    async with request.write() as connection:
        stash = await interactions.stash_of(connection, roll_id, Treasure)
        if stash is None or stash.scope_id != request.scope_id:
            raise NotFoundError(
                f"That treasure is gone: a roll is kept for {interactions.STASH_DAYS} days. /treasure rolls another."
            )
        treasure, key, to = stash.content, f"treasure:{roll_id}", "award it treasure"
        if await awards.by_key(connection, key):
            raise RuleError(say.awarded_already())
        if treasure.party_id:
            party = await party_by_id(connection, request, treasure.party_id, to)
        else:
            party = await kept_party(connection, request, party_name, to)
        return await give(
            connection, request, party, treasure.haul, key=key, note=f"treasure {treasure.types}"
        )


async def purse(request: Request, name: str, change: str = "") -> PurseShown:
    if not change.strip():
        async with request.read() as connection:
            return PurseShown(await find_party(connection, request, name))
    async with request.write() as connection:
        party = await kept_party(connection, request, name, "change its purse")
        after = await request.play(lambda: edited_purse(party.purse, change))
        note = f"Changed the purse: {shorten(one_line(change), 300)}."
        await record(connection, request, Change(note, party.id))
        return PurseShown(await parties.save(connection, party._replace(purse=after), books_only=True), note)


async def _from_purse(request: Request, name: str, plan: Callable[[Party], tuple[Award, str]]) -> Given:
    async with request.write() as connection:
        party = await kept_party(connection, request, name, "hand out what is in its purse")
        planned, did = plan(party)
        return await ledger.enter(connection, _actor(request), party, planned, f"purse:{request.id}", did)


async def share_out(request: Request, name: str, *, selling: bool) -> Given:
    did = "Sold the gems and jewellery, and shared out" if selling else "Shared out"
    return await _from_purse(
        request, name, lambda party: (shared_out(party.purse, party.members, selling=selling), did)
    )


def item_id(item: Item) -> str:
    """For a menu, which must not hand over another item when the list has changed."""
    return f"#{crc32(f'{item.name}/{item.value}'.encode())}"


async def hand_over(request: Request, name: str, member: str, what: str) -> Given:
    """Coins, or one of an item."""

    def plan(party: Party) -> tuple[Award, str]:
        taker, loot = find_in(member, party.members), party.purse.loot
        if coins := one_sum(what) or one_sum(f"{what.strip()}gp"):
            if not all(0 < n <= party.purse.coins.get(coin, 0) for coin, n in coins.items()):
                raise RuleError(say.cannot_pay(party.name, party.purse.coins, coins))
            return handed_over(taker, coins=coins), f"Gave {taker.name}"
        item = next((item for item in loot if item_id(item) == what), None)
        if item is None and what.startswith("#"):
            raise NotFoundError("That is no longer in the loot list. /party purse shows what is.")
        item = item or loot[find_item(party.name, what, [str(replace(item, count=1)) for item in loot])]
        note = f"one of {item.count:,}, leaving {item.count - 1:,} in the purse" * (item.count > 1)
        return replace(handed_over(taker, replace(item, count=1)), note=note), f"Gave {taker.name}"

    return await _from_purse(request, name, plan)
