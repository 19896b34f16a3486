"""Connecting to PostgreSQL, directly or through a pooler such as PgBouncer."""

import ssl
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, event, func, select, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from storage.errors import StorageError
from storage.urls import ADDRESS, LIBPQ

_CONNECTIONS = 10
_COMING_UP = ("08", "53300", "57P0")  # SQLSTATEs: no connection; too many; starting or stopping
# A pooler gives these the state of a lost connection, and asyncpg makes the last a ConnectionError.
_FOR_GOOD = ("authentication", "no such", "not allowed", "unsupported", "does not exist", "SSL")
# pg_dump empties the search path of whichever connections a pooler lends it, and leaves them so.
_USUAL_PATH = "set_config('search_path', NULLIF(current_setting('search_path'), ''), true)"
_OUR_SCHEMA = """SELECT coalesce(
    (SELECT nspname FROM pg_namespace n JOIN pg_class c ON n.oid = relnamespace WHERE c.oid = to_regclass('fights')),
    current_schema())"""


class Postgres:
    """A pooler gives each transaction another connection to the server, so nothing may be left on one."""

    def __init__(self, url: URL, lock_seconds: int, queue_seconds: int) -> None:
        self.pooled = True  # until a connection shows otherwise
        self._schema: str | None = None
        self._said_pooled = url.query.get("pgbouncer") in ("true", "1")
        limits = {"lock_timeout": f"{lock_seconds}s", "idle_in_transaction_session_timeout": "60s"}
        self._limits = limits
        address = {name: value for name, value in url.query.items() if name in ADDRESS}
        options = {name: value for name, value in url.query.items() if isinstance(value, str)}
        arguments = _libpq_arguments(options) | {
            "timeout": int(options.get("connect_timeout", lock_seconds)) or None,
            "command_timeout": 60,
            "statement_cache_size": 0,
            "prepared_statement_cache_size": int(options.get("prepared_statement_cache_size", 100)),
            # asyncpg sends a statement with no name afresh each time.
            "prepared_statement_name_func": lambda: "" if self.pooled else None,
        }
        try:
            self.engine = create_async_engine(
                url.set(query=address),
                pool_size=min(_CONNECTIONS, int(options.get("connection_limit", _CONNECTIONS))),
                max_overflow=0,
                pool_timeout=queue_seconds,
                pool_pre_ping=True,
                hide_parameters=True,
                connect_args=arguments,
            )
        except ModuleNotFoundError:
            raise StorageError(
                "PostgreSQL needs asyncpg: install groupfight with the extra [postgres]."
            ) from None
        except (ArgumentError, ValueError):
            raise StorageError("The database URL's options host and port cannot be read.") from None
        event.listen(self.engine.sync_engine, "connect", lambda link, _: link.run_async(self._set_up))

    async def _set_up(self, driver: Any) -> None:
        # A pooler makes up the process id that it greets us with.
        direct = await driver.fetchval("SELECT pg_backend_pid()") == driver.get_server_pid()
        self.pooled = self._said_pooled or not direct
        if self.pooled:
            async with driver.transaction():
                await driver.execute(f"SELECT {_USUAL_PATH}")
                self._schema = await driver.fetchval(_OUR_SCHEMA)
        else:
            await driver.execute("; ".join(f"SET {name} = '{value}'" for name, value in self._limits.items()))

    async def without_transaction(self, connection: AsyncConnection) -> None:
        """Where nothing can be set first, each table is named with its schema."""
        if self.pooled:
            await connection.execution_options(schema_translate_map={None: self._schema})

    async def begin(self, connection: AsyncConnection, lock: int | None) -> None:
        if self.pooled:
            await connection.execute(
                select(*(func.set_config(*limit, True) for limit in self._limits.items()), text(_USUAL_PATH))
            )
        if lock is not None:
            await connection.execute(select(func.pg_advisory_xact_lock(lock)))


def _libpq_arguments(options: dict[str, str]) -> dict[str, Any]:
    passed = {"application_name": "groupfight"} | {name: options[name] for name in LIBPQ if name in options}
    arguments: dict[str, Any] = {"ssl": options.get("ssl")}
    if passed.get("sslrootcert") == "system":
        arguments["ssl"] = _checking_with_system_roots(options)
    return arguments | {"dsn": options.get("dsn") or f"postgresql://?{urlencode(passed)}"}


def _checking_with_system_roots(options: dict[str, str]) -> ssl.SSLContext:
    """asyncpg would take "system" for a file. As in libpq, it means verify-full."""
    if options.get("ssl", "verify-full") not in ("require", "verify-ca", "verify-full"):
        raise StorageError("The database URL's sslrootcert=system needs sslmode=verify-full.")
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    context.minimum_version = ssl.TLSVersion[
        options.get("ssl_min_protocol_version", "TLSv1.2").replace(".", "_")
    ]
    try:
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword", ""))
        if "sslcrl" in options:
            context.load_verify_locations(options["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError as error:
        raise StorageError(f"The database URL's certificate files cannot be used: {error}") from None
    return context


def may_come_up(error: BaseException | None) -> bool:
    """Whether waiting could mend this failure to connect. It cannot mend a password or a certificate."""
    error = getattr(error, "orig", error)
    if isinstance(error, ssl.SSLError | PermissionError) or any(words in str(error) for words in _FOR_GOOD):
        return False
    return isinstance(error, OSError) or (getattr(error, "sqlstate", None) or "").startswith(_COMING_UP)
