"""PostgreSQL as hosts offer it: their URLs, certificates and poolers, and a server that is late."""

import asyncio
import subprocess

import pytest
from sqlalchemy import make_url, text

from storage import servers
from storage.backup import back_up
from storage.database import Database
from storage.errors import NotUpError, StorageError, UnavailableError
from storage.schema import check_health, migrate, revision_of
from storage.urls import read_url, warnings_about
from tests.pgbouncer import certificate
from tests.postgres import administer


async def ask(url, question):
    database = Database(url)
    try:
        await database.wait_until_up(0)
        await migrate(database)
        async with database.write() as connection:
            return await connection.scalar(text(question))
    finally:
        await database.close()


@pytest.mark.parametrize(
    "options",
    [
        "",
        "pgbouncer=true&connection_limit=1",
        "sslmode=require&channel_binding=require",
        "sslmode=require&supa=base-pooler.x&connect_timeout=15",
        "ssl=true&schema=public&keepalives=1",
        "ssl=require&prepared_statement_cache_size=0&target_session_attrs=any",
        "sslmode=verify-full&sslrootcert={root}&application_name=my bot",
    ],
)
async def test_a_hosts_url_serves_the_bot_and_its_backup(pgbouncer, postgres_url, tmp_path, options):
    url = pgbouncer.url(postgres_url, options.format(root=pgbouncer.certificate))
    assert await ask(url, "SHOW application_name") == ("my bot" if "my bot" in options else "groupfight")
    if "channel_binding" not in options:  # pg_dump insists on it, and PgBouncer has none
        back_up(read_url(url), tmp_path / "dump")
        listing = await asyncio.to_thread(subprocess.check_output, ["pg_restore", "-l", tmp_path / "dump"])
        assert b"TABLE DATA public fights" in listing


async def test_options_reach_the_server(postgres_url):
    assert await ask(f"{postgres_url}?options=-c%20work_mem%3D7MB", "SHOW work_mem") == "7MB"


@pytest.mark.parametrize("options", ["sslmode=verify-full&sslrootcert=system", "sslmode=verify-full"])
async def test_the_systems_certificates_can_vouch_for_the_server(
    pgbouncer, postgres_url, monkeypatch, tmp_path, options
):
    monkeypatch.setenv("HOME", str(tmp_path))
    url = pgbouncer.url(postgres_url, options)
    with pytest.raises(StorageError, match="certificate verify failed"):
        await ask(url, "SELECT 1")
    monkeypatch.setenv("SSL_CERT_FILE", str(pgbouncer.certificate))
    assert await ask(url, "SELECT 1") == 1
    back_up(read_url(url), tmp_path / "dump")


async def test_what_waiting_cannot_mend_is_refused_at_once(pgbouncer, postgres_url, tmp_path):
    stranger, key = certificate(tmp_path, "stranger")
    for url, cause in [
        (pgbouncer.url(postgres_url, password="hunter2"), "authentication failed"),
        (pgbouncer.url(postgres_url, f"sslmode=verify-full&sslrootcert={stranger}"), "verify failed"),
        (pgbouncer.url(postgres_url, f"sslmode=require&sslrootcert={key}"), "no certificate"),
        (pgbouncer.url(postgres_url, "options=-c work_mem=7MB"), "unsupported startup parameter"),
        (f"{postgres_url}_missing", "does not exist"),
        (f"{postgres_url}?sslmode=require", "rejected SSL"),
    ]:
        with pytest.raises(StorageError, match=cause) as refusal:
            await ask(url, "SELECT 1")
        assert refusal.type is not NotUpError and "hunter2" not in str(refusal.value)


async def test_a_user_who_may_not_make_tables_is_told_so(postgres_url):
    url = make_url(postgres_url)
    await administer(postgres_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(StorageError, match=r"cannot be written: permission denied for schema public$"):
        await ask(
            url.update_query_dict({"options": "-c role=pg_monitor"}).render_as_string(False), "SELECT 1"
        )


async def test_the_search_path_that_pg_dump_leaves_on_a_poolers_connection_does_no_harm(
    pgbouncer, postgres_url
):
    url = pgbouncer.url(postgres_url)
    before, after = Database(url), Database(url)
    try:
        await migrate(before)
        async with before.read() as connection:
            await connection.execute(text("SELECT set_config('search_path', '', false)"))
        for database in (before, after):
            assert await revision_of(database)
            await migrate(database)
            await check_health(database)
            async with database.write(7) as connection:
                await servers.set_mark(connection, "n", "1")
            async with database.read() as connection:
                assert await servers.mark(connection, "n") == "1"
                assert await connection.scalar(text("SHOW search_path")) in ("", '""')
    finally:
        await before.close()
        await after.close()


@pytest.mark.parametrize("spoilt", [1, 99])
async def test_a_dump_that_would_not_restore_is_made_again_or_refused(
    postgres_url, tmp_path, monkeypatch, spoilt
):
    await ask(postgres_url, "SELECT 1")
    run, dump, left = subprocess.run, tmp_path / "dump", [None] * spoilt

    def as_if_moved(command, **options):
        done = run(command, **options)
        if left and not left.pop():
            (partial,) = tmp_path.glob("*.part")
            partial.write_bytes(partial.read_bytes().replace(b"REFERENCES public.", b"REFERENCES "))
        return done

    monkeypatch.setattr(subprocess, "run", as_if_moved)
    if spoilt == 1:
        back_up(read_url(postgres_url), dump)
        assert b"REFERENCES public." in dump.read_bytes()
    else:
        with pytest.raises(StorageError):
            back_up(read_url(postgres_url), dump)
        assert not dump.exists()


async def test_a_crowd_shares_a_poolers_connections_and_leaves_nothing_on_them(pgbouncer, postgres_url):
    database = Database(pgbouncer.url(postgres_url))
    await migrate(database)

    async def count_up():
        async with database.write(7) as connection:
            await servers.set_mark(connection, "n", str(int(await servers.mark(connection, "n") or 0) + 1))
        async with database.read() as connection:
            left = "SELECT count(*) FROM pg_prepared_statements"
            assert [await connection.scalar(text(q)) for q in (left, "SHOW lock_timeout")] == [0, "0"]
            return int(await servers.mark(connection, "n"))

    try:
        assert max(await asyncio.gather(*(count_up() for _ in range(100)))) == 100
    finally:
        await database.close()


@pytest.mark.parametrize("pooled", [False, True])
async def test_no_write_waits_long_for_a_lock(pgbouncer, postgres_url, monkeypatch, pooled):
    monkeypatch.setattr("storage.database._LOCK_SECONDS", 1)
    database = Database(pgbouncer.url(postgres_url) if pooled else postgres_url)
    await migrate(database)
    async with database.write(7) as holder:
        await servers.set_mark(holder, "n", "mine")
        for writing in (database.write(7), database.write_once()):
            with pytest.raises(UnavailableError, match="lock timeout"):
                async with writing as connection:
                    await servers.set_mark(connection, "n", "theirs")
    await database.close()


async def test_a_server_that_is_late_is_waited_for(pgbouncer, postgres_url, caplog):
    pgbouncer.stop()
    database = Database(pgbouncer.url(postgres_url))
    with pytest.raises(NotUpError):
        await database.wait_until_up(0)
    waiting = asyncio.create_task(database.wait_until_up(60))
    while "Waiting for the database" not in caplog.text:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    pgbouncer.start()
    await waiting
    await migrate(database)
    await database.close()


def test_channel_binding_is_not_dropped_in_silence():
    url = "psql 'postgresql://me@db/x?channel_binding=require&sslmode={}'"
    assert warnings_about(read_url(url.format("require")))
    assert not warnings_about(read_url(url.format("verify-full")))
