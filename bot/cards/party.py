"""A saved party, the list of them, and a party's history."""

from collections.abc import Hashable, Iterator, Sequence

import discord

from bot.cards.awards import level_buttons, purse_line
from bot.cards.characters import change_lines
from bot.cards.conditions import CONDITION_ICONS
from bot.cards.names import like_members
from bot.cards.reply import Control, Reply, button, confirmation, listing
from bot.cards.sheet import experience
from bot.cards.text import bar, bold, plain
from bot.services.character_lookup import calling
from bot.services.parties import Shown
from rules.campaign.coins import coins_of, other_gear
from rules.campaign.levelling import can_level
from rules.campaign.parties import are_npcs, party_as_group
from rules.model.creatures import Member
from rules.model.figures import armour_class
from rules.model.groups import Group
from rules.reading import describe, sheet_lines
from rules.text.characters import coins
from rules.text.words import count, listed
from storage.history import Change
from storage.parties import FightSummary, Party

_RESULTS = {"won": "🏆", "lost": "💀"}


def _fit_to_fight(party: Party) -> Group:
    return party_as_group(party.name, [m for m in party.members if m.standing])


def _details(member: Member) -> Iterator[str]:
    """A player has the rest on their sheet. For anyone else this is how they were read."""
    stats = member.stats
    if member.owner and stats.classes:
        facts = [calling(member), f"AC {armour_class(stats)}", experience(member), coins(coins_of(stats))]
        yield f"-# {plain(' · '.join(filter(None, facts)))}"
        return
    yield f"-# {plain(describe(stats))}"
    lines, books = sheet_lines(stats), []
    if stats.classes and not member.npc:
        books = [experience(member) * (stats.experience is not None), coins(coins_of(stats))]
        lines |= {"Earned XP": "", "Gold": "", "Gear": "; ".join(other_gear(stats.gear))}
    if kept := [*filter(None, books), *(f"{label}: {text}" for label, text in lines.items() if text)]:
        yield f"-# {plain(' · '.join(kept))}"


def _members(members: list[Member], before: Sequence[Member] = ()) -> Iterator[str]:
    """The figures of those who were in `before` are left out, unless they have changed."""
    unchanged = {(m.character, m.stats) for m in before}

    def likeness(m: Member) -> Hashable:
        return m.stats, m.condition, m.shown_hp, m.max_hp, m.wounds, m.owner, m.retainer

    for name, ((member, _), *others) in like_members([(m, None) for m in members], likeness):
        state = "" if member.standing else f" · *{member.condition}*"
        wounds = f" · {count(member.wounds, 'wound')}" if member.wounds else ""
        hp = f"{member.shown_hp}/{member.max_hp} hp{' each' * bool(others)}"
        who = (
            " · retainer" * member.retainer
            + (f" · <@{member.owner}>" if member.owner else "")
            + " ⬆️" * can_level(member)
        )
        yield f"{CONDITION_ICONS[member.condition]} {bold(name)} {hp}{wounds}{state}{who}"
        yield from () if (member.character, member.stats) in unchanged else _details(member)


def party_card(shown: Shown) -> Reply:
    party, group = shown.party, _fit_to_fight(shown.party)
    notes = [f"📝 {plain(note)}" for note in shown.notes]
    if not party.members:
        return listing(
            f"🛡️ {plain(party.name)}", [*notes, "No members yet. Players bring theirs with `/party join`."]
        )
    lines = [
        f"{len(group.members)} of {len(party.members)} standing · AD {group.attack_dice}"
        + " · NPCs" * are_npcs(party.members),
        f"{bar(group.ghp, group.max_ghp, '🟦')} **{group.ghp:,}**/{group.max_ghp:,} gHP",
        f"-# Missiles {group.missile_dice}" + (f" · kept by <@{party.owner_id}>" if party.owner_id else ""),
        *notes,
    ]
    if shown.fighting_in:
        lines.append(f"⚔️ In a fight in <#{shown.fighting_in}>. This is how they went in.")
    if any(m.standing and not m.hp for m in party.members):
        lines.append("-# Anyone standing shows at least 1 hp. The gHP is the true total.")
    if held := purse_line(party.purse):
        lines += [] if shown.before else [held]
    card = listing(
        f"🛡️ {plain(party.name)}",
        [*lines, "", *_members([m for m in party.members if m not in shown.before], shown.before)],
    )
    card.controls = _controls(shown)
    return card


def _controls(shown: Shown) -> list[Control]:
    party = shown.party
    if shown.unrolled:
        member, was = shown.unrolled
        state = member.character, was, member.stats.level, member.max_hp
        return [button("Roll hit points", "roll-hp", *state, style=discord.ButtonStyle.primary)]
    if shown.before or are_npcs(party.members):
        return []
    unowned = any(m.owner is None for m in party.members)
    return [
        *[button("Claim", "unclaimed", party.id)] * unowned,
        button("Sheets", "sheets", party.id),
        *[button("Purse", "purse", party.id)] * bool(party.purse.coins or party.purse.loot),
        *level_buttons(party.members, first_row=1),
    ]


def parties_card(parties: list[Party]) -> Reply:
    lines = [
        f"{bold(party.name)}{' ⚔️ in a fight' * bool(party.fight_id)}\n"
        f"-# {len(group.members)} standing · AD {group.attack_dice} · {group.ghp:,}/{group.max_ghp:,} gHP"
        if party.members
        else f"{bold(party.name)}\n-# {'No members yet' if party.readable else 'Its members cannot be read'}."
        for party in parties
        for group in [_fit_to_fight(party)]
    ]
    return listing("🛡️ Parties", lines or ["None yet. `/party create` or `/party import` makes one."])


def _summary(ended_at: int, summary: FightSummary) -> str:
    facts = [f"<t:{ended_at}:d>", count(summary.rounds, "round"), f"{summary.ghp:,} gHP left"]
    facts += [f"{summary.xp:,} XP"] * bool(summary.xp) + [summary.treasure] * bool(summary.treasure)
    facts += [
        f"{how}: {plain(listed(who))}"
        for how, who in (("fell", summary.fallen), ("died", summary.dead))
        if who
    ]
    headline = (
        f"{_RESULTS.get(summary.result, '🏁')} {summary.result.capitalize()} against {bold(summary.foes)}"
    )
    return f"{headline}\n-# {' · '.join(facts)}"


def history_card(
    party: Party, summaries: list[tuple[int, FightSummary]], changes: Sequence[Change] = ()
) -> Reply:
    """Newest first. In one second, what was changed is taken to have followed the fight."""
    xp = sum(summary.xp for _, summary in summaries)
    total = count(len(summaries), "fight") + f", worth {xp:,} XP" * bool(summaries)
    entries = [*zip((change.at for change in changes), change_lines(changes), strict=True)]
    entries += [(at, _summary(at, each)) for at, each in summaries]
    entries.sort(key=lambda entry: -entry[0])
    return listing(f"📖 {plain(party.name)}", [total, "", *(text for _, text in entries)])


def deletion_question(party: Party) -> Reply:
    going = [m.name for m in party.members if m.owner is None]
    staying = [m.name for m in party.members if m.owner is not None]
    lines = [f"Delete {bold(party.name)}, its purse and its history for good?"]
    lines += [f"Deleted with it, having no player: {plain(listed(going, most=5))}."] * bool(going)
    lines += [f"Kept by their players, in no party: {plain(listed(staying, most=5))}."] * bool(staying)
    return confirmation(
        "\n".join([*lines, "`/party export` keeps a copy."]), "Delete", "delete-party", party.id
    )
