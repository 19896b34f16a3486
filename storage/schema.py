"""Bringing a database up to this version."""

import asyncio
import os
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, inspect, text
from sqlalchemy.exc import ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.backup import back_up
from storage.database import Database, now
from storage.errors import StorageError, UnavailableError
from storage.health import damaged, require_sound_file
from storage.models import metadata, tables_of

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 1  # no Discord id is this small
_VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def revisions() -> list[str]:
    """Oldest first. Each file is named after its revision, so a current database needs no Alembic loaded."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found not in revisions():
        raise StorageError(
            f"The database is from a newer groupfight (schema {found}; this one has {revisions()[-1]}). "
            "It was left untouched. Upgrade groupfight, or restore a backup."
        )
    return found


def _inspecting(database: Database) -> AbstractAsyncContextManager[AsyncConnection]:
    """Behind a pooler, only a transaction can be sure of PostgreSQL's search path."""
    return database.read() if database.file else database.write()


async def revision_of(database: Database) -> str | None:
    """None for a database that is yet to be made. Refuses one from a newer version."""
    if database.file and not os.path.exists(database.file):  # noqa: ASYNC240 (once, at start)
        return None
    try:
        async with _inspecting(database) as connection:
            return await connection.run_sync(_revision)
    except (UnavailableError, ProgrammingError) as error:
        if "malformed" in str(error):
            raise damaged(database, error) from error
        raise StorageError(f"The database {database} cannot be opened: {_one_line(error)}") from error


def _one_line(error: Exception) -> str:
    return " ".join(str(getattr(error, "orig", error)).split())


def _upgrade(connection: Connection, file: Path | None) -> Path | None:
    found = _revision(connection)  # again, now that no other process can be migrating
    if found == revisions()[-1]:
        # A write that changes nothing finds out now, not mid-game, that the database is read-only.
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        return None
    if not found:
        _make_tables(connection)
        return None
    from alembic import command

    copy = None
    if file:
        copy = file.with_name(f"{file.name}.schema-{found}-{now()}.bak")
        back_up(connection.engine.url, copy)
    command.upgrade(alembic_config(connection), "head")
    return copy


def _make_tables(connection: Connection) -> None:
    """As the migrations would, but without Alembic, which would hold 10 MB until the bot is next started."""
    metadata.create_all(connection, checkfirst=False)
    _VERSION.create(connection, checkfirst=True)
    connection.execute(_VERSION.insert().values(version_num=revisions()[-1]))


def _create(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)  # it holds the secrets of running fights


async def migrate(database: Database) -> Path | None:
    """Safe when several processes start together. Returns the backup, if an upgrade called for one."""
    await revision_of(database)
    try:
        if database.file:
            _create(database.file)
        for patience in range(60, -1, -1):
            try:
                return await _migrate(database)
            except UnavailableError as error:
                if not patience or "lock" not in str(error):
                    raise
                await asyncio.sleep(0.2)
    except (OSError, UnavailableError, ProgrammingError) as error:
        raise StorageError(f"The database {database} cannot be written: {_one_line(error)}") from error
    return None


async def _migrate(database: Database) -> Path | None:
    if database.file:
        async with database.read() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    async with database.write(MIGRATION_LOCK) as connection:
        return await connection.run_sync(_upgrade, database.file)


async def check_health(database: Database) -> None:
    """SQLite's whole file; PostgreSQL looks after its own. Either must have every table of its schema."""
    revision = await revision_of(database)
    if database.file and os.path.exists(database.file):  # noqa: ASYNC240 (once, at start)
        await asyncio.to_thread(require_sound_file, database.file)
    if revision:
        async with _inspecting(database) as connection:
            has = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        if missing := sorted(tables_of(revision) - set(has)):
            raise damaged(database, f"it has no table {missing[0]}")
