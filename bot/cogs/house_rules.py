"""/houserules."""

import re
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from bot.cards.house_rules import rule_line, rules_card, set_lines
from bot.cards.reply import listing, notice
from bot.cards.text import plain
from bot.client import Groupfight
from bot.cogs import completing as complete
from bot.cogs.base import PRIVATE, Cog, Interaction, choices
from bot.responder import Responder
from bot.services import house_rules
from rules.errors import RuleError
from rules.model.house_rules import GM_ROLE, HouseRule
from rules.rulebook import HOUSE_RULES, SYSTEM, find_rule
from rules.text.house_rules import values_explained
from rules.text.words import key, one_line

Scope = Literal["server", "channel"]
_SCOPE = "The whole server, if left out, or only this channel"


def _role_id(interaction: Interaction, typed: str) -> str | None:
    """An id survives the role's renaming. A name that no role has yet is kept as a name."""
    if mention := re.fullmatch(r"<@&([0-9]+)>|([0-9]{15,20})", one_line(typed)):
        return mention[1] or mention[2]
    if interaction.guild_id and not interaction.client.get_guild(interaction.guild_id):
        raise RuleError(
            "I am not a member of this server, so I cannot see roles' names. Pick one with the option role."
        )
    names = (key(typed), key(typed).removeprefix("@"))
    return next(
        (str(r.id) for r in (interaction.guild.roles if interaction.guild else ()) if key(r.name) in names),
        None,
    )


def _require_one_value(rule: HouseRule, value: str, role: discord.Role | None) -> None:
    if role and rule is not GM_ROLE:
        raise RuleError(f"The option role is only for gm-role. Give {rule.name} a value.")
    if role and value and key(value).removeprefix("@") not in (key(role.name), role.mention, str(role.id)):
        raise RuleError("Give either role or value, not both.")
    if not (role or value):
        wanted = (
            "the option role." if rule is GM_ROLE else f"a value: {values_explained(rule.name, rule.values)}"
        )
        raise RuleError(f"{rule.name} needs {wanted}")


def _whom(interaction: Interaction, scope: Scope) -> str:
    return "you" if scope == "server" and interaction.guild_id is None else f"this {scope}"


class HouseRulesCog(Cog):
    houserules = app_commands.Group(name="houserules", description="This table's rules")

    @houserules.command(description="Show the house rules in force here", extras=PRIVATE)
    @describe(system="Whose rules to show")
    @app_commands.choices(system=choices(SYSTEM.values))
    async def show(self, interaction: Interaction, system: str | None = None) -> None:
        responder = Responder.of(interaction)
        await responder.send(rules_card(await house_rules.show(responder.request), system))

    @houserules.command(description="Set a house rule, for fights that start from now on")
    @describe(rule="Which", value="Its value", scope=_SCOPE, role="For gm-role: the role")
    @autocomplete(rule=complete.house_rule, value=complete.house_rule_value)
    async def set(
        self,
        interaction: Interaction,
        rule: str,
        value: str = "",
        scope: Scope = "server",
        role: discord.Role | None = None,
    ) -> None:
        responder = Responder.of(interaction)
        remarks = []
        _require_one_value(find_rule(rule), value, role)
        if find_rule(rule) is GM_ROLE:
            role_id = str(role.id) if role else _role_id(interaction, value)
            value = role_id or value.strip().removeprefix("@")
            remarks += ["⚠️ I see no role of that name. It will count once there is one."] * (role_id is None)
        changed, rules = await house_rules.set_rule(
            responder.request, rule, value, channel=scope == "channel"
        )
        if scope == "server" and changed.name in rules.channel:
            remarks.append("⚠️ It is set, but this channel has its own value, which wins here.")
        title = f"📜 Set for {_whom(interaction, scope)}"
        await responder.send(listing(title, set_lines(changed, rules) + remarks))

    @houserules.command(description="Put a house rule, or all but gm-role, back to the default")
    @describe(rule="Which; all, if left out", scope=_SCOPE)
    @autocomplete(rule=complete.house_rule)
    async def reset(self, interaction: Interaction, rule: str = "", scope: Scope = "server") -> None:
        responder = Responder.of(interaction)
        had, rules = await house_rules.reset(responder.request, rule, channel=scope == "channel")
        if had:
            lines = [
                f"{rule_line(HOUSE_RULES[name], rules)} It was {plain(was)}." for name, was in had.items()
            ]
            await responder.send(listing(f"📜 Reset for {_whom(interaction, scope)}", lines))
        else:
            await responder.send(
                notice(
                    f"Nothing of that was set for {_whom(interaction, scope)}. /houserules show marks what is."
                )
            )


async def setup(bot: Groupfight) -> None:
    await bot.add_cog(HouseRulesCog(bot))
