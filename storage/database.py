"""Connections and transactions."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Table, event
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.errors import ConflictError, NotUpError, StorageError, UnavailableError
from storage.inserts import Inserts, Row
from storage.postgres import Postgres, may_come_up
from storage.urls import read_url as read_url

log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 24)  # the first with ON CONFLICT DO UPDATE
_LOCK_SECONDS = 5
_QUEUE_SECONDS = 30
_RETRY_SECONDS = 1


def now() -> int:
    return int(time.time())


_last_id = 0


def fresh_id() -> int:
    """The time in microseconds. Buttons hold ids, and a counter would give the same ones again after a restore."""
    global _last_id
    _last_id = max(_last_id + 1, time.time_ns() // 1000)
    return _last_id


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and groupfight needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a newer Python, or use PostgreSQL."
        )


def _sqlite_engine(url: URL, connections: int, **options: Any) -> AsyncEngine:
    # With the driver's own transactions off, reads hold no lock and `write` says BEGIN IMMEDIATE itself.
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=_QUEUE_SECONDS,
        hide_parameters=True,
        connect_args={"isolation_level": None, "timeout": _LOCK_SECONDS},
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        _configure(connection)

    return engine


def _configure(connection: Any) -> None:
    cursor = connection.cursor()
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _connect(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file, isolation_level=None, timeout=_LOCK_SECONDS)
    _configure(connection)
    return connection


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._postgres = self._inserts = None
        if self.file:
            _require_recent_sqlite()
            self._writer = _sqlite_engine(self.url, 1)
            # Every call is a hop to the driver's thread, a needless rollback included.
            self._direct = _sqlite_engine(
                self.url, 3, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True, pool_use_lifo=True
            )
            self._inserts = Inserts(partial(_connect, self.file), self._turn)
        else:
            self._postgres = Postgres(self.url, _LOCK_SECONDS, _QUEUE_SECONDS)
            self._writer = self._postgres.engine
            self._direct = self._writer.execution_options(isolation_level="AUTOCOMMIT")
        self._one_writer = asyncio.Lock()
        self._emptying: asyncio.Task[None] | None = None

    def __str__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    async def wait_until_up(self, seconds: float) -> None:
        """Only for a server that is away or starting. Any other failure is left to the first real query."""
        deadline, told = time.monotonic() + seconds, ""
        while self._postgres:
            try:
                async with self.read() as connection:
                    await connection.exec_driver_sql("SELECT 1")
                return
            except UnavailableError as error:
                if not may_come_up(error.__cause__):
                    return
                if time.monotonic() >= deadline:
                    raise NotUpError(
                        f"The database {self} did not come up in {seconds:g} s: {error}"
                    ) from error
                if str(error) != told:
                    log.warning("Waiting for the database %s: %s", self, told := str(error))
            await asyncio.sleep(_RETRY_SECONDS)

    async def empty_wal(self) -> None:
        """What is deleted stays in SQLite's -wal file until then. A backup can delay it, but delays no player."""
        if self.file and not await self._checkpoint() and (not self._emptying or self._emptying.done()):
            self._emptying = asyncio.create_task(self._keep_trying_to_checkpoint())

    async def _keep_trying_to_checkpoint(self) -> None:
        while not await self._checkpoint():  # noqa: ASYNC110 (it waits for another process)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _checkpoint(self) -> bool:
        with suppress(UnavailableError):
            async with self.write_once() as connection:
                await connection.exec_driver_sql("PRAGMA busy_timeout=50")
                try:
                    return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
                finally:
                    if not connection.invalidated:  # as it is when the bot stops meanwhile
                        await connection.exec_driver_sql(f"PRAGMA busy_timeout={_LOCK_SECONDS * 1000}")
        return False

    async def close(self) -> None:
        if self._emptying:
            self._emptying.cancel()
            await asyncio.wait([self._emptying])
        if self._inserts:
            await self._inserts.close()
        await self._writer.dispose()
        await self._direct.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with _translated(), self._direct.connect() as connection:
            if self._postgres:
                await self._postgres.without_transaction(connection)
            yield connection

    @asynccontextmanager
    async def write(self, lock: int | None = None) -> AsyncIterator[AsyncConnection]:
        """One transaction, rolled back on any error.

        No two with the same `lock` overlap, in any process. One without must rest on a unique key.
        """
        async with _translated(), self._turn(), self._writer.connect() as connection:
            if self._postgres:
                await self._postgres.begin(connection, lock)
            else:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            async with _translated(in_doubt=not self.file):
                await connection.commit()

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[AsyncConnection]:
        """For a single statement, which is its own transaction and takes a third of the time."""
        if self._postgres and self._postgres.pooled:  # where only a transaction can limit the wait for a lock
            async with self.write() as connection:
                yield connection
            return
        async with (
            _translated(),
            self._turn(),
            self._direct.connect() as connection,
            _translated(in_doubt=not self.file),
        ):
            yield connection

    def insert(self, table: Table, row: Row) -> asyncio.Future[None]:
        """Begins to write one row by itself. It has every column, as a number, text, bytes or None."""

        async def write() -> None:
            async with self.write_once() as connection:
                await connection.execute(table.insert(), row)

        return self._inserts.add(table, row) if self._inserts else asyncio.create_task(write())

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """SQLite has one writer at a time, and is far slower at queueing them than a lock is."""
        if not self.file:
            yield
            return
        async with asyncio.timeout(_QUEUE_SECONDS) if self._one_writer.locked() else nullcontext():
            await self._one_writer.acquire()
        try:
            yield
        finally:
            self._one_writer.release()


@asynccontextmanager
async def _translated(*, in_doubt: bool = False) -> AsyncIterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise ConflictError(str(error.orig)) from error
    except DBAPIError as error:
        if isinstance(error, ProgrammingError) and error.statement:  # without one, it is from connecting
            raise
        raise UnavailableError(str(error.orig), in_doubt=in_doubt) from error
    except (OSError, PoolTimeoutError) as error:
        raise UnavailableError(str(error) or "no answer in time", in_doubt=in_doubt) from error
    except Exception as error:
        # asyncpg's errors on connecting ("the database system is starting up") reach us unwrapped.
        if type(error).__module__.startswith("asyncpg"):
            raise UnavailableError(str(error), in_doubt=in_doubt) from error
        raise


async def upsert(connection: AsyncConnection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if not rows:
        return
    insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    keys = [column.name for column in table.primary_key]
    changes = {name: insert.excluded[name] for name in rows[0] if name not in keys}
    if changes:
        await connection.execute(insert.on_conflict_do_update(index_elements=keys, set_=changes), rows)
    else:
        await connection.execute(insert.on_conflict_do_nothing(), rows)
