"""The real process on the loopback Discord: how fast, how many at once, how big, and for how long.

Times run from an interaction's dispatch to its answer's arrival. Memory is read from /proc, so it needs Linux.
"""

import asyncio
import functools
import os
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from sqlalchemy import func, select

from storage.database import Database
from storage.models import steps
from tests.benchmarks.measure import Result
from tests.e2e.process import ROOT, bot_process
from tests.postgres import scratch_postgres
from tests.rules.fights import COMPANY, ORCS, ROSTER
from tests.wire import Wire, limits

FIGHT = {"side": COMPANY, "versus": ORCS}
SPARRING = {"side": "Wall AD: 2d4 gHP: 90 ML 12", "versus": "Tide AD: 2d4 gHP: 90 ML 12"}
CROWDS = (500, 1_000, 1_500, 2_000, 3_000, 4_000, 5_000)
DIRECT = 4  # Discord's code for an answer that was not deferred


def benchmark(measure):
    @functools.wraps(measure)
    def run():
        limits.SPEC = "off"  # checking payloads against the schema costs more than the bot does
        with tempfile.TemporaryDirectory() as folder:
            return asyncio.run(measure(Path(folder)))

    return run


def on_sqlite(folder, name="bot"):
    return bot_process(f"sqlite:///{folder / name}.db", folder, quiet=0)


async def next_round(wire, channel="general"):
    """A round of the Company against the orcs, in a new fight whenever the last is over."""
    result = await wire.slash("fight round", channel=channel)
    if result.private:
        await wire.slash("groupfight", FIGHT, channel=channel)
        result = await wire.slash("fight round", channel=channel)
    return result


def forget(wire):
    for kept in (wire.results, wire.messages, wire.requests, wire.files):
        kept.clear()


def compared(ours, other, target, **detail):
    figures = {"ours_ms": round(median(ours), 2), "other_ms": round(median(other), 2)}
    return Result(median(ours) / median(other), f"at most {target}", figures | detail)


@benchmark
async def round_vs_bare(folder):
    bare_bot = Wire([sys.executable, str(ROOT / "tests/wire/bare_bot.py")], quiet=0)
    async with on_sqlite(folder) as wire, bare_bot as bare:
        await asyncio.sleep(2.5)
        rounds, pings = [], []
        for _ in range(450):
            rounds.append(await next_round(wire))
            pings.append((await bare.slash("ping")).ack_ms)
    whole = [
        r.ack_type == DIRECT
        and not r.original["edited_timestamp"]
        and ("to win" in r.text or "Secret:" in r.text)
        for r in rounds
    ]
    times = [r.ack_ms for r in rounds[50:]]
    running = [r.ack_ms for r in rounds[50:] if "to win" in r.text]
    detail = {
        "direct_with_odds": f"{sum(whole)} of {len(whole)}",
        "ours_p95_ms": round(quantiles(times, n=20)[-1], 2),
        "without_last_rounds_ms": round(median(running), 2),
    }
    return compared(times, pings[50:], 3, **detail)


async def rounds_stored(url):
    database = Database(url)
    async with database.read() as connection:
        stored = await connection.scalar(select(func.count()).where(steps.c.action == "round"))
    await database.close()
    return stored


async def crowd(url, folder):
    """Ever more channels roll at the same moment, until one is acknowledged late or lost."""
    held, detail = 0, {}
    async with bot_process(url, folder, quiet=0, timeout=90) as wire:
        await asyncio.sleep(2.5)
        for size in CROWDS:
            tables = [
                {"channel": f"{size}-{n}", "user": f"gm{n}", "guild": f"server{n % 50}"} for n in range(size)
            ]
            for at in range(0, size, 50):
                await asyncio.gather(
                    *(wire.slash("groupfight", FIGHT, **where) for where in tables[at : at + 50])
                )
            forget(wire)
            before = await rounds_stored(url)
            results = await asyncio.gather(*(wire.slash("fight round", **where) for where in tables))
            shown = sum("8d8 (" in r.text for r in results)
            if wire.violations or (shown, await rounds_stored(url) - before) != (size, size):
                detail["failed_at"] = size
                break
            held, detail[f"slowest_ack_of_{size}_ms"] = size, max(r.ack_ms for r in results)
    return Result(held / CROWDS[0], "at least 4", {"channels_held": held} | detail)


@benchmark
async def crowd_on_sqlite(folder):
    return await crowd(f"sqlite:///{folder / 'bot.db'}", folder)


@benchmark
async def crowd_on_postgres(folder):
    async with scratch_postgres(os.environ["TEST_POSTGRES_URL"]) as url:
        return await crowd(url, folder)


async def first_round(wire, channel):
    await wire.slash("groupfight", SPARRING, channel=channel)
    result = await wire.slash("fight round", channel=channel)
    await wire.slash("fight end", channel=channel)
    return result.ack_ms


async def heal_both(wire):
    for side in ("side", "versus"):
        await wire.slash("fight heal", {"amount": "all", "who": side})


@benchmark
async def round_1000_vs_first(folder):
    async with on_sqlite(folder, "old") as old, on_sqlite(folder, "new") as new:
        await old.slash("groupfight", SPARRING)
        for number in range(999):
            await old.slash("fight round")
            if number % 5 == 0:
                await heal_both(old)
        late, first = [], []
        for _ in range(150):
            await heal_both(old)
            result = await old.slash("fight round")
            late.append(result.ack_ms)
            first.append(await first_round(new, "general"))
        assert "Round 1,149" in result.text
    return compared(late, first, 1.5)


def fill(file, fights):
    """Copies the database's one finished fight into so many, over 1,000 channels and the one that is timed."""
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("CREATE TEMP TABLE n (n)")
        db.executemany("INSERT INTO n VALUES (?)", ((n,) for n in range(2, fights + 1)))
        copies = {
            "fights": {"id": "n", "channel_id": "channel_id + n % 1000"},
            "steps": {"fight_id": "n", "interaction_id": "n * 1000 + seq"},
        }
        for table, changed in copies.items():
            columns = [
                changed.get(row[1], f'"{row[1]}"') for row in db.execute(f"PRAGMA table_info({table})")
            ]
            db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM n, {table}")
        assert db.execute("SELECT count(*) FROM fights WHERE ended_at").fetchone() == (fights,)


@benchmark
async def full_database_vs_empty(folder):
    async with on_sqlite(folder, "full") as wire:
        while "Secret:" not in (await next_round(wire)).text:
            pass
    fill(folder / "full.db", 100_000)
    async with on_sqlite(folder, "full") as full, on_sqlite(folder, "empty") as empty:
        await asyncio.sleep(2.5)
        times = [[await first_round(wire, "general") for wire in (full, empty)] for _ in range(200)]
    megabytes = (folder / "full.db").stat().st_size // 1_000_000
    return compared(*zip(*times, strict=True), 1.5, database_mb=megabytes)


def resident_mb(wire, which="VmRSS"):
    return round(
        int(re.search(rf"{which}:\s+(\d+)", Path(f"/proc/{wire.proc.pid}/status").read_text())[1]) * 1.024e-3,
        1,
    )


@benchmark
async def memory_over_20000_rounds(folder):
    async with on_sqlite(folder) as wire:
        await wire.slash("party create", {"name": "Us", "members": ROSTER})
        await wire.slash("odds", FIGHT)
        await wire.slash("odds", FIGHT | {"system": "all"})
        readings = {}
        for played in range(10, 20_001, 10):
            await asyncio.gather(*(next_round(wire, f"table{n}") for n in range(10)))
            forget(wire)
            if played in (2_000, 10_000, 20_000):
                readings[f"mb_after_{played}"] = resident_mb(wire)
        assert not wire.violations
        readings["peak_mb"] = resident_mb(wire, "VmHWM")
    growth = readings["mb_after_20000"] / readings["mb_after_2000"]
    return Result(growth, "about 1, and a peak under 150 MB", readings)


BENCHMARKS = {
    measure.__name__: measure
    for measure in (
        round_vs_bare,
        crowd_on_sqlite,
        *[crowd_on_postgres] * ("TEST_POSTGRES_URL" in os.environ),
        round_1000_vs_first,
        full_database_vs_empty,
        memory_over_20000_rounds,
    )
}
