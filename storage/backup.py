"""Copying a database safely, even while the bot is writing to it."""

import os
import re
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlencode

from sqlalchemy import URL

from storage.errors import StorageError
from storage.health import damaged, require_sound
from storage.urls import LIBPQ

_FOR_PG_DUMP = (*LIBPQ, "host", "port", "user", "ssl", "database", "connect_timeout", "channel_binding")
_TRIES = 5
_CONTENTS_BYTES = 1_000_000  # a dump opens with its definitions, uncompressed
_WITHOUT_SCHEMA = re.compile(rb"FOREIGN KEY \([\w, ]+\) REFERENCES \w+\(")


def back_up(url: URL, target: Path) -> None:
    """It never replaces a file, and never leaves half of one or a damaged one."""
    if target.exists():
        raise StorageError(f"{target} exists already. Choose a new name for the backup.")
    partial = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        partial.touch(mode=0o600)
        (_copy_sqlite if url.get_backend_name() == "sqlite" else _dump_postgres)(url, partial)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if "malformed" in str(error):
            raise damaged(url.database, error) from error
        why = getattr(error, "strerror", None) or error
        raise StorageError(f"The backup {target} could not be made: {why}") from error
    finally:
        if partial.is_file():
            partial.unlink()


def _copy_sqlite(url: URL, target: Path) -> None:
    file = Path(url.database or "")
    if not file.is_file():
        raise StorageError(f"There is no database at {file} to back up.")
    with closing(sqlite3.connect(file, timeout=30)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        require_sound(copy, file)
        if not copy.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError(f"The database {file} is empty, so there is nothing to back up.")
        copy.execute("PRAGMA journal_mode=DELETE")


def _dump_postgres(url: URL, target: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise StorageError("Backing up PostgreSQL needs its pg_dump program, which is not installed here.")
    secret = url.password or url.query.get("password")
    # In the environment, where other users' `ps` cannot see it.
    password = {"PGPASSWORD": str(secret)} if secret else {}
    command = [program, "--format=custom", "--no-password", f"--file={target}", f"--dbname={_for_libpq(url)}"]
    for _ in range(_TRIES):
        done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True, check=False)
        if done.returncode:
            raise StorageError(f"pg_dump failed: {' '.join(done.stderr.split())}")
        if _names_its_schemas(target):
            return
    raise StorageError(
        "The pooler kept changing pg_dump's connection, so the backup would not restore. "
        "Back up with the server's direct URL, or while the bot is stopped."
    )


def _names_its_schemas(dump: Path) -> bool:
    """It does not if a pooler moved pg_dump to another connection after it had emptied its search path."""
    with dump.open("rb") as file:
        return not _WITHOUT_SCHEMA.search(file.read(_CONTENTS_BYTES))


def _for_libpq(url: URL) -> str:
    query = {
        {"ssl": "sslmode", "database": "dbname"}.get(name, name): value
        for name, value in url.query.items()
        if name in _FOR_PG_DUMP
    }
    roots = ssl.get_default_verify_paths().cafile
    if query.get("sslrootcert") == "system" and roots:  # a word that pg_dump knows only from version 16
        query |= {"sslrootcert": roots, "sslmode": "verify-full"}
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return f"{address}?{urlencode(query, doseq=True, quote_via=quote)}".removesuffix("?")
