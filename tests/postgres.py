import secrets
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import create_async_engine

from storage.database import read_url


async def administer(server_url, statement):
    engine = create_async_engine(read_url(server_url), isolation_level="AUTOCOMMIT")
    try:
        async with engine.connect() as connection:
            await connection.exec_driver_sql(statement)
    finally:
        await engine.dispose()


@asynccontextmanager
async def scratch_postgres(server_url):
    name = f"groupfight_{secrets.token_hex(6)}"
    await administer(server_url, f"CREATE DATABASE {name}")
    try:
        yield read_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        await administer(server_url, f"DROP DATABASE {name} WITH (FORCE)")
