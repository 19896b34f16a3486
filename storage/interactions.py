"""What is kept for a while about single interactions: receipts, and what their buttons will need."""

from typing import TypeVar

from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.codec import FORMAT, pack, unpack
from storage.database import now
from storage.errors import RepeatedError
from storage.models import receipts, stashes

T = TypeVar("T")
DAY = 86_400
STASH_DAYS = 30


async def receive(connection: AsyncConnection, interaction_id: int) -> None:
    try:
        await connection.execute(insert(receipts), {"interaction_id": interaction_id, "at": now()})
    except IntegrityError:
        raise RepeatedError from None


async def stash(
    connection: AsyncConnection, interaction_id: int, scope_id: int, user_id: int, content: object
) -> None:
    row = {"interaction_id": interaction_id, "scope_id": scope_id, "user_id": user_id, "at": now()}
    await connection.execute(insert(stashes), row | {"format": FORMAT, "content": pack(content)})


async def stashed(connection: AsyncConnection, interaction_id: int, kind: type[T]) -> T | None:
    row = (await connection.execute(select(stashes).filter_by(interaction_id=interaction_id))).first()
    return unpack(row.content, kind, row.format) if row else None


async def prune(connection: AsyncConnection) -> None:
    await connection.execute(delete(receipts).where(receipts.c.at < now() - DAY))
    await connection.execute(delete(stashes).where(stashes.c.at < now() - STASH_DAYS * DAY))
