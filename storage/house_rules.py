"""House rules of a server and its channels."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import upsert
from storage.models import house_rules

EVERYWHERE = 0


async def of_channels(connection: AsyncConnection, scope_id: int, *channel_ids: int) -> list[dict[str, str]]:
    """One set of rules for each channel asked for."""
    query = select(house_rules).where(
        house_rules.c.scope_id == scope_id, house_rules.c.channel_id.in_(channel_ids)
    )
    rows = (await connection.execute(query)).all()
    return [{row.name: row.value for row in rows if row.channel_id == wanted} for wanted in channel_ids]


async def put(connection: AsyncConnection, scope_id: int, channel_id: int, name: str, value: str) -> None:
    row = {"scope_id": scope_id, "channel_id": channel_id, "name": name, "value": value}
    await upsert(connection, house_rules, [row])


async def remove(connection: AsyncConnection, scope_id: int, channel_id: int, names: list[str]) -> None:
    here = (house_rules.c.scope_id == scope_id) & (house_rules.c.channel_id == channel_id)
    await connection.execute(delete(house_rules).where(here, house_rules.c.name.in_(names)))
