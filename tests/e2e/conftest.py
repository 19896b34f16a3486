import asyncio
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest
from sqlalchemy import make_url

from tests.e2e.process import bot_process, errors_of

collect_ignore_glob = ["*"] if sys.platform == "win32" else []


@pytest.fixture
async def wire(database_url, tmp_path):
    async with bot_process(database_url, tmp_path) as wire:
        yield wire
    assert not wire.violations
    assert not errors_of(wire), "\n".join(wire.log)


@pytest.fixture
def locked(database_url):
    """Holds the database's write lock, as another program might, for at most so many seconds."""

    @asynccontextmanager
    async def hold(seconds):
        with closing(sqlite3.connect(make_url(database_url).database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            release = asyncio.get_running_loop().call_later(seconds, other.rollback)
            yield
            release.cancel()

    return hold
