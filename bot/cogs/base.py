"""What the cogs share."""

import logging
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Groupfight
from bot.responder import request_of
from bot.retrying import first_response
from bot.services.request import Request
from rules.errors import GroupfightError
from rules.text.words import key, shorten
from storage.errors import UnavailableError, UnreadableError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Groupfight]
Choices = list[app_commands.Choice[str]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]
Suggestion = str | tuple[str, str]  # a value, or a value and its label
T = TypeVar("T")
Suggest = Callable[[Request, str, app_commands.Namespace], Awaitable[Iterable[T]]]

PRIVATE = {"private": True}  # for a command's `extras`: its answer, or its options, are not for the channel
_ANY_LABEL = re.compile(r": | \(|…")


class Cog(commands.Cog):
    def __init__(self, bot: Groupfight) -> None:
        self.bot = bot


def choices(values: Iterable[str]) -> Choices:
    return [app_commands.Choice(name=value, value=value) for value in values]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    wanted = key(typed)
    return sorted(
        (name for name in names if wanted in key(name)), key=lambda name: not key(name).startswith(wanted)
    )


async def _suggested(suggest: Suggest[Suggestion], interaction: Interaction, typed: str) -> dict[str, str]:
    """Labels by their values. discord.py only logs an autocomplete's errors, and leaves the user's list loading."""
    try:
        found = await suggest(request_of(interaction, interaction.client.deps), typed, interaction.namespace)
    except (GroupfightError, UnavailableError, UnreadableError):
        return {}
    except Exception:
        log.exception("Failed an autocomplete (interaction %d)", interaction.id)
        return {}
    return dict((each, each) if isinstance(each, str) else each for each in found)


def _completer(suggest: Suggest[Suggestion]) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        labels = await _suggested(suggest, interaction, typed) if len(typed) <= 100 else {}
        fitting = [value for value in labels if 0 < len(value) <= 100][:25]
        found = [app_commands.Choice(name=shorten(labels[value], 100), value=value) for value in fitting]
        await first_response(lambda: interaction.response.autocomplete(found))
        # Or discord.py would answer again, where a reset hid that Discord took it.
        interaction.response._response_type = discord.InteractionResponseType.autocomplete_result
        return found

    return complete


def completer(suggest: Suggest[str]) -> Completer:
    return _completer(suggest)


def labelled_completer(suggest: Suggest[tuple[str, str]], like: re.Pattern[str] = _ANY_LABEL) -> Completer:
    """For labels such as `value: note` and `value (note)`. With nothing typed, `suggest` must give them all.

    Only what is `like` a label is looked up.
    """

    async def value_of(interaction: Interaction, sent: str) -> str:
        if len(sent) > 100 or not like.search(sent):
            return sent
        labels, wanted = await _suggested(suggest, interaction, ""), key(sent)
        if wanted in map(key, labels):
            return sent
        return next((value for value, label in labels.items() if key(shorten(label, 100)) == wanted), sent)

    complete = _completer(suggest)
    vars(complete)["value_of"] = value_of  # for bot.labels
    return complete
