"""Discord's client sometimes sends an autocompleted option's label in place of its value."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

ValueOf = Callable[[discord.Interaction[Any], str], Awaitable[str]]
Options = dict[str, dict[str, Any]]
_SUBCOMMANDS = (
    discord.AppCommandOptionType.subcommand.value,
    discord.AppCommandOptionType.subcommand_group.value,
)


def options_of(interaction: discord.Interaction[Any]) -> Options:
    """As Discord sent them, whichever subcommand they are under."""
    data: Any = interaction.data or {}
    options = data.get("options", ())
    while options and options[0]["type"] in _SUBCOMMANDS:
        options = options[0].get("options", ())
    return {option["name"]: option for option in options}


async def turn_labels_into_values(interaction: discord.Interaction[Any], sent: Options) -> None:
    """Before the command or its autocomplete runs, so that neither ever sees a label."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    # In the command's order, since what is offered for one option may depend on those before it.
    for parameter in command._params.values():
        value_of: ValueOf | None = getattr(parameter.autocomplete, "value_of", None)
        if value_of and (option := sent.get(parameter.display_name)):
            option["value"] = await value_of(interaction, option["value"])
            setattr(interaction.namespace, parameter.display_name, option["value"])
