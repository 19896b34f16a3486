"""Copying a database safely, even while the bot is writing to it."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from storage.errors import StorageError


def back_up(url: URL, target: Path) -> None:
    """It never replaces a file, and never leaves half of one."""
    if target.exists():
        raise StorageError(f"{target} exists already. Choose a new name for the backup.")
    partial = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        partial.touch(mode=0o600)
        (_copy_sqlite if url.get_backend_name() == "sqlite" else _dump_postgres)(url, partial)
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"The backup {target} could not be made: {error}") from error
    finally:
        if partial.is_file():
            partial.unlink()


def _copy_sqlite(url: URL, target: Path) -> None:
    file = Path(url.database or "")
    if not file.is_file():
        raise StorageError(f"There is no database at {file} to back up.")
    with closing(sqlite3.connect(file, timeout=30)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _dump_postgres(url: URL, target: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise StorageError("Backing up PostgreSQL needs its pg_dump program, which is not installed here.")
    query = {"sslmode" if name == "ssl" else name: value for name, value in url.query.items()}
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database, query)
    # In the environment, where other users' `ps` cannot see it.
    password = {"PGPASSWORD": url.password} if url.password else {}
    command = [program, "--format=custom", "--no-password", f"--file={target}", f"--dbname={address}"]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True, check=False)
    if done.returncode:
        raise StorageError(f"pg_dump failed: {done.stderr.strip()}")
