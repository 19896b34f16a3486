import asyncio
import json
import os
import random
import resource
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import make_url

from rules.record.verify import verify
from storage import fights, parties
from storage.database import Database
from tests.conftest import POSTGRES
from tests.e2e.process import ENDLESS, ROOT, bot_process, errors_of, head_of, log_of
from tests.postgres import administer, scratch_postgres
from tests.rules.fights import ROSTER

KILLS = int(os.environ.get("TEST_KILLS", "6"))
CHANNELS = ["a", "b", "c", "d"]


async def play_on(wire, channel, shown, luck):
    """Fights with a saved party, ends, reopens and heals, until cancelled."""
    moves = {"groupfight": {"side": channel, "versus": "9 orcs"}, "party heal": {"name": channel}}
    while True:
        command = luck.choice(["groupfight", "party heal", "fight undo", "fight end", *["fight round"] * 4])
        shown.append(await wire.slash(command, moves.get(command), channel=channel))


async def test_sigkill_at_random_moments_loses_nothing_shown_and_repeats_nothing(each_database_url, tmp_path):
    luck = random.Random(7)
    async with bot_process(each_database_url, tmp_path, quiet=0) as wire:
        for channel in CHANNELS:
            await wire.slash("party create", {"name": channel, "members": ROSTER}, channel=channel)
        for _ in range(KILLS):
            shown = []
            tables = [asyncio.create_task(play_on(wire, channel, shown, luck)) for channel in CHANNELS]
            await wire._until(lambda shown=shown: len(shown) > 15, 20)
            await asyncio.sleep(luck.uniform(0, 0.1))
            os.killpg(wire.proc.pid, signal.SIGKILL)
            for table in tables:
                table.cancel()
            await wire.restart(signal.SIGKILL)
    cards = {
        head_of(result): int(result.payload["id"]) for result in wire.results.values() if head_of(result)
    }
    assert len(cards) > KILLS * 3 and not errors_of(wire)
    kept = await check_the_books(each_database_url)
    assert cards.items() <= kept.items()
    assert len(set(kept.values())) == len(kept)


async def check_the_books(database_url):
    """Every party agrees with its fights. Returns each step's short head and its interaction."""
    database, kept = Database(database_url), {}
    async with database.read() as connection:
        every = [
            await fights.by_id(connection, n)
            for n in await fights.ids(connection, fights.fights.c.id > 0, 0, 9999)
        ]
        for stored in every:
            steps = (await fights.record_of(connection, stored)).unpack().steps
            assert [step.number for step in steps] == list(range(stored.chain.steps))
            kept |= {step.hash[:12]: step.interaction for step in steps}
        for party in await parties.where(connection):
            theirs = [stored for stored in every if party.id in stored.fight.parties]
            assert [s.id for s in theirs if not s.fight.over] == list(filter(None, [party.fight_id]))
            summaries = [summary.ghp for _, summary in await parties.history(connection, party.id)]
            assert summaries == [s.fight.groups[0].ghp for s in theirs if s.fight.over]
    await database.close()
    return kept


@pytest.mark.parametrize("status", [429, 500])
async def test_a_round_is_shown_once_after_discord_turns_the_first_answer_away(wire, status):
    await wire.slash("groupfight", ENDLESS)
    wire.fault("/callback", status)
    assert "Round 1" in (await wire.slash("fight round")).text
    assert (await log_of(wire))["rounds"] == 1


async def test_a_round_whose_answer_was_lost_shows_in_the_status(wire):
    await wire.slash("groupfight", ENDLESS)
    wire.fault("/callback", 404, 10062)
    assert not (await wire.slash("fight round")).messages
    assert wire.violations.pop() == "fight: no acknowledgement within 3 s"
    status = await wire.slash("fight status")
    assert "Round 1" in status.text and "8d8 (" in status.text
    assert "Round 2" in (await wire.click(status, "Next round")).text


async def test_play_goes_on_after_the_gateway_drops(wire):
    card = await wire.slash("groupfight", ENDLESS)
    assert await wire.reconnect()
    assert "Round 1" in (await wire.click(card, "Next round")).text


async def test_play_goes_on_after_a_card_is_deleted_before_its_odds_arrive(wire):
    wire.fault("PATCH", 404, 10008)
    card = await wire.slash(
        "groupfight", {"side": "5000 Militia AD: 5000d8 gHP: 22500", "versus": "9000 kobolds"}
    )
    assert await wire.logged("Could not add the odds")
    card.original["deleted"] = True
    assert "Round 1" in (await wire.click(await wire.slash("groupfight"), "Next round")).text


async def test_an_interaction_that_arrives_twice_acts_once_even_across_a_restart(wire):
    await wire.slash("party create", {"name": "Us", "members": "Ann F1 hp 1/20"})
    started = await wire.slash("groupfight", ENDLESS)
    results = [started, await wire.click(started, "Next round"), await wire.slash("fight round")]
    results.append(await wire.slash("party rest", {"name": "Us"}))
    for deliveries in (4, 8):
        for result in results:
            await wire.deliver_again(result)
        assert await wire._until(
            lambda n=deliveries: sum("arrived twice" in line for line in wire.log) == n, 10
        )
        await wire.restart(signal.SIGKILL)
    assert (await log_of(wire))["rounds"] == 2
    assert "2/20 hp" in (await wire.slash("party show", {"name": "Us"})).text


async def fails_and_recovers(wire, outage):
    await wire.slash("groupfight", ENDLESS)
    async with outage():
        refusal = await wire.slash("fight round")
        await wire._until(lambda: "Nothing was changed" in refusal.text and refusal.private, 10)
    assert refusal.private and "Nothing was changed" in refusal.text
    assert "Round 1" in (await wire.slash("fight round")).text
    await wire.slash("fight end")
    assert not verify(json.dumps(await log_of(wire))).fault


async def test_a_locked_database(wire, locked):
    await fails_and_recovers(wire, lambda: locked(30))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
async def test_a_full_disk(wire, database_url):
    @asynccontextmanager
    async def full():
        limits = resource.prlimit(wire.proc.pid, resource.RLIMIT_FSIZE)
        journal = os.stat(f"{make_url(database_url).database}-wal").st_size
        resource.prlimit(wire.proc.pid, resource.RLIMIT_FSIZE, (journal, limits[1]))
        yield
        resource.prlimit(wire.proc.pid, resource.RLIMIT_FSIZE, limits)

    await fails_and_recovers(wire, full)


@pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL is not set")
async def test_postgres_away_for_a_while(tmp_path):
    async with scratch_postgres(POSTGRES) as url, bot_process(url, tmp_path) as wire:
        name = make_url(url).database

        @asynccontextmanager
        async def away():
            await administer(POSTGRES, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            await administer(
                POSTGRES, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
            )
            yield
            await administer(POSTGRES, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

        await fails_and_recovers(wire, away)
    assert not wire.violations and not errors_of(wire)


async def test_a_backup_taken_during_play_restores(each_database_url, tmp_path):
    copy = tmp_path / "copy.db"
    async with bot_process(each_database_url, tmp_path, quiet=0) as wire:
        await wire.slash("groupfight", ENDLESS)
        await wire.slash("fight round")
        settings = os.environ | {"GROUPFIGHT_DATABASE_URL": each_database_url}
        backup = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", "backup", copy, env=settings, cwd=ROOT
        )
        while backup.returncode is None:
            await wire.slash("fight round")
        played = await log_of(wire)
    assert backup.returncode == 0
    async with restored(each_database_url, copy) as url, bot_process(url, tmp_path) as wire:
        kept = await log_of(wire)
        assert kept["rounds"] >= 1 and kept["steps"] == played["steps"][: len(kept["steps"])]
        assert f"Round {kept['rounds'] + 1:,}" in (await wire.slash("fight round")).text


@asynccontextmanager
async def restored(original, copy):
    if original.startswith("sqlite"):
        yield f"sqlite:///{copy}"
        return
    async with scratch_postgres(POSTGRES) as url:
        await asyncio.to_thread(
            subprocess.run, ["pg_restore", "-d", url.replace("+asyncpg", ""), copy], check=True
        )
        yield url
