"""The bot: it takes each interaction in, hands it to a cog, and knows when all are done."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.reply import notice
from bot.config import Settings
from bot.confirmations import Confirmations
from bot.drafts import Drafts
from bot.labels import options_of, turn_labels_into_values
from bot.recent import Recent
from bot.responder import Responder
from bot.services.errors import BusyError
from bot.services.odds import Oddsmaker
from bot.services.request import Dependencies
from bot.sync import sync_if_changed

log = logging.getLogger(__name__)

Route = Callable[..., Awaitable[None]]  # takes the responder, then the parts of the control's id
_COGS = (
    "opening",
    "fight",
    "card",
    "battle",
    "turns",
    "party",
    "characters",
    "sheet",
    "awards",
    "checks",
    "monster",
    "roll",
    "odds",
    "house_rules",
    "travel",
    "adventure",
    "delve",
    "random_table",
    "about",
    "samples",
    "message_commands",
    "upkeep",
)
_SECRET_OPTIONS = ("hidden", "unseen", "secret", "region", "inhabitants", "lair")
_CROWD = 100  # interactions under way, past which a new one is deferred at once
_REMEMBERED = 5_000
_DRAIN_SECONDS = 20


class Tree(app_commands.CommandTree["Groupfight"]):
    async def interaction_check(self, interaction: discord.Interaction["Groupfight"]) -> bool:
        sent = options_of(interaction)
        if interaction.type is not discord.InteractionType.autocomplete:
            command = interaction.command
            private = bool(command and command.extras.get("private")) or any(
                option["value"] for name, option in sent.items() if name in _SECRET_OPTIONS
            )
            if await self.client.admit(interaction, private=private) is None:
                return False
        if sent:
            await turn_labels_into_values(interaction, sent)
        return True

    async def on_error(
        self, interaction: discord.Interaction["Groupfight"], error: app_commands.AppCommandError
    ) -> None:
        if "responder" not in interaction.extras:
            log.error("Failed interaction %d", interaction.id, exc_info=error)
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await Responder.of(interaction).fail(
                BusyError("That command has changed. Reload Discord and try again.")
            )
        else:
            await Responder.of(interaction).fail(getattr(error, "original", error))


class Groupfight(commands.AutoShardedBot):
    def __init__(self, settings: Settings, deps: Dependencies) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            **shards,
        )
        self.settings = settings
        self.deps = deps
        self._answering: set[asyncio.Task[Any]] = set()
        self.oddsmaker = Oddsmaker(busy=lambda: bool(self._answering))
        self.command_ids: dict[str, int] = {}  # for making a command tappable
        self.drafts = Drafts()
        self.confirmations = Confirmations()
        self.routes: dict[str, Route] = {"draft": self.drafts.reopen, "confirm": self.confirmations.answered}
        self._under_way: set[asyncio.Task[Any]] = set()
        self._seen = Recent[bool](_REMEMBERED)
        self._stopping = False

    async def setup_hook(self) -> None:
        await self.load_cogs()
        self.command_ids = await sync_if_changed(self.tree, self.deps.database)

    async def load_cogs(self) -> None:
        for name in _COGS:
            await import_module(f"bot.cogs.{name}").setup(self)

    async def admit(self, interaction: discord.Interaction[Any], *, private: bool) -> Responder | None:
        if self._seen.get(interaction.id):
            log.info("Ignored interaction %d, which arrived twice", interaction.id)
            return None
        self._seen.put(interaction.id, True)
        responder = Responder(interaction, self.deps, private=private, crowded=len(self._under_way) > _CROWD)
        task = asyncio.current_task()
        assert task
        self._track(task)
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)
        task.add_done_callback(lambda _: responder.close())
        if self._stopping:
            restarting = notice("I am restarting. Nothing was changed: try again in a moment.")
            await responder.send(responder.with_what_was_typed(restarting))
            await responder.finish()
            return None
        return responder

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    def later(self, work: Coroutine[Any, Any, None]) -> None:
        """Work that follows an answer."""
        self._track(asyncio.create_task(work))

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """A command has the tree's task, and needs no second one."""
        if event_name != "interaction" or "custom_id" in (args[0].data or ()):
            super().dispatch(event_name, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        """Buttons, menus and forms carry all that they need in their ids."""
        data: dict[str, Any] = dict(interaction.data or {})
        name, *arguments = data["custom_id"].removeprefix("gf:").split(":")
        if responder := await self.admit(interaction, private=False):
            try:
                if name not in self.routes:
                    raise BusyError("That control no longer works. /fight status shows a fresh card.")
                await self.routes[name](responder, *arguments)
                self.drafts.forget(responder)
            except Exception as error:
                await responder.fail(error)
            await responder.finish()

    async def drain(self) -> None:
        """Turns new interactions away, and waits for those under way."""
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while self._under_way:
                    await asyncio.wait(self._under_way)

    async def close(self) -> None:
        await super().close()
        self.oddsmaker.close()
