"""An installed copy has its migrations and its pages inside."""

import asyncio

from bot.cards.help import help_card
from bot.config import load_settings
from bot.running import hosting


async def main() -> None:
    async with hosting(load_settings()):
        assert "/data erase" in "".join(help_card("privacy", None, None).sections)


asyncio.run(main())
