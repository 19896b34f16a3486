"""Connections and transactions."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Table, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.errors import ConflictError, StorageError, UnavailableError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_LOCK_SECONDS = 5
_QUEUE_SECONDS = 30
_FORMS = "Use sqlite+aiosqlite:///path/to/file.db or postgresql+asyncpg://user:password@host/database."


def now() -> int:
    return int(time.time())


def read_url(text: str) -> URL:
    """Takes the usual spellings of each database, with or without a driver."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StorageError(f"The database URL cannot be read. {_FORMS}") from None
    if url.get_backend_name() not in _DRIVERS:
        raise StorageError(
            f"The database URL names {url.get_backend_name()}, which is not supported. {_FORMS}"
        )
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    if url.get_backend_name() != "sqlite":
        query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
        return url.set(query=query)
    if not url.database or url.database == ":memory:":
        raise StorageError(f"The database URL names no file, so nothing would be kept. {_FORMS}")
    return url.set(database=str(Path(url.database).expanduser()))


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
        cursor = connection.cursor()
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres_engine(url: URL) -> AsyncEngine:
    limits = {"lock_timeout": f"{_LOCK_SECONDS}s", "idle_in_transaction_session_timeout": "60s"}
    try:
        return create_async_engine(
            url,
            pool_size=10,
            max_overflow=0,
            pool_timeout=_QUEUE_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"timeout": _LOCK_SECONDS, "command_timeout": 60, "server_settings": limits},
        )
    except ModuleNotFoundError:
        raise StorageError(
            "PostgreSQL needs asyncpg: install groupfight with the extra [postgres]."
        ) from None


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        if self.file:
            self._writer = _sqlite_engine(self.url, 1)
            # Every call is a hop to the driver's thread, a needless rollback included.
            self._direct = _sqlite_engine(
                self.url, 3, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True, pool_use_lifo=True
            )
        else:
            self._writer = _postgres_engine(self.url)
            self._direct = self._writer.execution_options(isolation_level="AUTOCOMMIT")
        self._one_writer = asyncio.Lock()

    def __str__(self) -> str:
        return str(self.file or self.url.set(query={}).render_as_string(hide_password=True))

    async def close(self) -> None:
        await self._writer.dispose()
        await self._direct.dispose()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with _translated(), self._direct.connect() as connection:
            yield connection

    @asynccontextmanager
    async def write(self, lock: int | None = None) -> AsyncIterator[AsyncConnection]:
        """One transaction, rolled back on any error.

        No two with the same `lock` overlap, in any process. One without must rest on a unique key.
        """
        async with _translated(), self._turn(), self._writer.connect() as connection:
            if self.file:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif lock is not None:
                await connection.execute(select(func.pg_advisory_xact_lock(lock)))
            yield connection
            async with _translated(in_doubt=not self.file):
                await connection.commit()

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[AsyncConnection]:
        """For a single statement, which is its own transaction and takes a third of the time."""
        async with (
            _translated(),
            self._turn(),
            self._direct.connect() as connection,
            _translated(in_doubt=not self.file),
        ):
            yield connection

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """SQLite has one writer at a time, and is far slower at queueing them than a lock is."""
        async with AsyncExitStack() as stack:
            if self.file:
                async with asyncio.timeout(_QUEUE_SECONDS):
                    await stack.enter_async_context(self._one_writer)
            yield


@asynccontextmanager
async def _translated(*, in_doubt: bool = False) -> AsyncIterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise ConflictError(str(error.orig)) from error
    except ProgrammingError:
        raise
    except DBAPIError as error:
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
    insert = (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)
    keys = [column.name for column in table.primary_key]
    changes = {name: insert.excluded[name] for name in rows[0] if name not in keys}
    if changes:
        await connection.execute(insert.on_conflict_do_update(index_elements=keys, set_=changes), rows)
    else:
        await connection.execute(insert.on_conflict_do_nothing(), rows)
