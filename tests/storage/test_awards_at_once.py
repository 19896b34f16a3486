"""Two processes keep one party's books at once, and no coin is lost or doubled."""

import asyncio
import itertools

import pytest

from bot.config import Settings
from bot.running import hosting
from bot.services import awards, characters, fights, new_parties, parties, party_members
from bot.services.fights import Opening
from bot.services.playing import Card
from bot.services.request import Request
from rules.campaign.coins import coins_of, total
from rules.campaign.levelling import xp_of
from rules.combat.actions import Damage
from rules.errors import GroupfightError

SERVER, GM = 10**17, 10**17 + 1


@pytest.fixture
async def ask(each_database_url):
    """Makes requests, of each process in turn."""
    settings, ids = Settings(database_url=each_database_url), itertools.count(1)
    async with hosting(settings) as first, hosting(settings) as second:

        def request():
            n = next(ids)
            return Request((first, second)[n % 2], n, GM, "gm", channel_id=1, server_id=SERVER)

        await new_parties.create(request(), "Us", "Al F9 hp 8 XP 0; Bo F9 hp 8 XP 0; Cy F9 hp 8 XP 0")
        yield request


async def books(ask):
    party = (await parties.show(ask(), "Us")).party
    return sum(map(xp_of, party.members)), total(
        party.purse.coins, *(coins_of(m.stats) for m in party.members)
    )


async def at_once(*work):
    """What succeeded. Anything else must have been a refusal."""
    done = await asyncio.gather(*work, return_exceptions=True)
    assert all(isinstance(each, GroupfightError) for each in done if isinstance(each, BaseException)), done
    return [each for each in done if not isinstance(each, BaseException)]


async def won(ask):
    await fights.start(ask(), Opening("Us", "Raider: HD 1, 1 hp, XP 300, Treasure S", {}))
    stored = (await fights.act(ask(), Damage(amount="9"))).stored
    return Card(stored.id, stored.chain.steps), stored.fight.ending.found


async def test_awards_edits_and_sharing_out_all_count(ask):
    work = [awards.award(ask(), "Us", 30, "10", "") for _ in range(10)]
    work += [characters.edit(ask(), "Bo", {"gold": "+1 sp"}) for _ in range(5)]
    work += [awards.share_out(ask(), "Us", selling=False) for _ in range(3)]
    work += [party_members.damage(ask(), "Us", "1") for _ in range(3)]
    await at_once(*work)
    assert await books(ask) == (300, {"gp": 100, "sp": 5})


async def test_a_fight_is_awarded_once_and_taken_back_once(ask):
    card, found = await won(ask)
    ((given,),) = await at_once(*(awards.award_fight(ask(), card) for _ in range(6)))
    assert await books(ask) == (300, found)
    assert len(await at_once(*(awards.undo(ask(), given.id) for _ in range(6)))) == 1
    assert await books(ask) == (0, {})


async def test_a_fight_that_is_undone_as_it_is_awarded_leaves_nothing(ask):
    for delay in (0, 0.002, 0.005, 0.01, 0.02):
        card, _ = await won(ask)

        async def award(delay=delay, card=card):
            await asyncio.sleep(delay)
            await awards.award_fight(ask(), card)

        await at_once(award(), fights.undo(ask()))
        assert await books(ask) == (0, {})
        await parties.release(ask(), "Us")


async def test_a_fight_that_ends_during_awards_writes_none_over(ask):
    await fights.start(ask(), Opening("Us", "2 orcs", {}))
    work = [awards.award(ask(), "Us", 3, "3", "") for _ in range(8)]
    await at_once(*work[:4], parties.release(ask(), "Us"), *work[4:])
    assert await books(ask) == (24, {"gp": 24})


async def test_an_award_that_fails_half_way_gives_nothing(ask, monkeypatch):
    async def fail(*_):
        raise ZeroDivisionError

    monkeypatch.setattr("storage.awards.add", fail)
    with pytest.raises(ZeroDivisionError):
        await awards.award(ask(), "Us", 30, "10", "")
    assert await books(ask) == (0, {})
