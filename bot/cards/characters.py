"""What is said when characters are made, changed, listed, claimed or brought into a party."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import discord

from bot.cards.components import Option, Select
from bot.cards.reply import GOLD, Control, Reply, button, control_id, listing
from bot.cards.sheet import attacks, brief, experience, hit_points, level_button, sheet_card, spell_lines
from bot.cards.text import bold, clip, plain, small
from bot.services.character_lookup import calling
from bot.services.characters import Changed, Sheet
from bot.services.membership import Claimed, Joined
from bot.services.new_characters import Made
from rules.campaign.coins import coins_of, other_gear
from rules.campaign.levelling import Gain, can_level
from rules.model import figures, slots
from rules.model.creatures import Member
from rules.tables.checks import ABILITIES
from rules.text.characters import coins
from rules.text.words import listed, shorten
from storage.characters import Character
from storage.history import Change

_OPTIONS, _ROWS = 25, 5
_PRIMARY = discord.ButtonStyle.primary


def menus(options: Sequence[Option], placeholder: str, *route: object, first_row: int = 0) -> list[Control]:
    """As many as it takes, and there is room for. Each one's id ends with its row."""
    return [
        Select(
            custom_id=control_id(*map(str, route), row),
            placeholder=clip(f"From {options[at].label}", 100) if at else placeholder,
            options=list(options[at : at + _OPTIONS]),
            row=row,
        )
        for row, at in zip(range(first_row, _ROWS), range(0, len(options), _OPTIONS), strict=False)
    ]


def options_for(members: Sequence[Member]) -> list[Option]:
    return [
        Option(
            label=clip(m.name, 100),
            value=str(m.character),
            description=clip(
                " · ".join(filter(None, [calling(m), m.stats.player and f"Player: {m.stats.player}"])), 100
            )
            or None,
        )
        for m in members
    ]


def picker(question: str, members: Sequence[Member], *route: object) -> Reply:
    rest = small(f"The first {_OPTIONS * _ROWS}: /character show finds any.") * (
        len(members) > _OPTIONS * _ROWS
    )
    return Reply(
        sections=[f"{question}\n{rest}"], controls=menus(options_for(members), "Who?", *route), private=True
    )


def _hit_dice(gains: Sequence[Gain]) -> str:
    def rolled(gain: Gain) -> str:
        if not gain.sides:
            return f"{gain.bonus} flat"
        bonus = f" {'+' if gain.bonus > 0 else '−'} {abs(gain.bonus)} CON" * bool(gain.bonus)
        return f"d{gain.sides} ({gain.face}){bonus}" + ", at least 1" * (gain.face + gain.bonus < 1)

    return clip(small(f"🎲 Hit points: {' · '.join(map(rolled, gains))}"), 600)


def _joining(joined: Joined) -> str:
    names, party = plain(listed(c.member.name for c in joined.characters)), bold(joined.party.name)
    if joined.waits:
        keeper = f"<@{joined.party.owner_id}>" if joined.party.owner_id else "A GM"
        return f"🤝 {names} would like to join {party}. {keeper} or another keeper can agree."
    return (
        f"🤝 {party} is a new party, which others can `/party join`."
        if joined.founded
        else f"🤝 {names} joined {party}."
    )


def _agree(joined: Joined | None, asked_id: int) -> list[Control]:
    return [button("Agree", "agree-join", asked_id, style=_PRIMARY)] if joined and joined.waits else []


def joined_card(joined: Joined, asked_id: int = 0) -> Reply:
    lines = [_joining(joined), *(line for c in joined.characters[:10] for line in brief(c.member))]
    return Reply(sections=[clip("\n".join(lines), 3_900)], controls=_agree(joined, asked_id))


def _new(member: Member) -> Iterator[str]:
    yield from brief(member)
    if known := [
        f"{name[:3].upper()}\u00a0{score}"
        for name in ABILITIES
        if (score := getattr(member.stats.abilities, name))
    ]:
        yield small(" ".join(known))


def made_card(made: Made, asked_id: int) -> Reply:
    notes = [small(f"📝 {plain(note)}") for note in made.notes] + [
        _joining(made.joined) if made.joined else ""
    ]
    if len(made.characters) == 1:
        rolled = [_hit_dice(made.gains)] if made.gains else []
        card = sheet_card(Sheet(made.characters[0], made.employer), tuple(filter(None, [*rolled, *notes])))
    else:
        members = [c.member for c in made.characters]
        card = listing(
            f"📜 {len(members)} characters", [*(line for m in members for line in _new(m)), "", *notes]
        )
        card.controls = menus(options_for(members), "Open a sheet…", "sheet", first_row=1)
    card.controls = [*_agree(made.joined, asked_id), *card.controls]
    return card


def _differences(was: Member, now: Member) -> Iterator[str]:
    """The figures that a change led to."""
    old, new = was.stats, now.stats
    if (was.hp, was.max_hp, was.condition) != (now.hp, now.max_hp, now.condition):
        yield f"❤️ {hit_points(now)}"
    if figures.armour_class(old) != figures.armour_class(new):
        yield f"🛡️ AC {figures.armour_class(new)}"
    yield from (line for line in attacks(new) if line not in attacks(old))
    if experience(was) != experience(now):
        yield f"⭐ {experience(now)}"
    if coins_of(old) != coins_of(new):
        yield f"💰 {coins(coins_of(new)) or 'No money'}"
    if other_gear(old.gear) != other_gear(new.gear):
        yield small(f"🎒 {plain(', '.join(other_gear(new.gear))) or 'No gear'}")
    if old.spells != new.spells:
        yield small(f"📖 {plain(', '.join(new.spells)) or 'No spells'}")
    if (slots.slots_of(was), was.prepared, was.spent) != (slots.slots_of(now), now.prepared, now.spent):
        yield from spell_lines(now)


def changed_card(changed: Changed) -> Reply:
    was, now = changed.before, changed.character.member
    risen = now.stats.level > was.stats.level
    lines = [*_differences(was, now), *(f"📝 {plain(note)}" for note in changed.notes)]
    lines += [_hit_dice(changed.gains)] if changed.gains else []
    if risen and slots.slots_of(now) != slots.slots_of(was) and now.prepared:
        lines.append(small("/character prepare fills the new slots."))
    if risen:
        lines = [plain(changed.said)] * changed.typed + lines
        card = listing(f"⬆️ {plain(now.name)} is level {now.stats.level}", lines, GOLD)
    else:
        card = listing(f"✏️ {plain(now.name)}", [plain(changed.said), *lines])
    card.controls = [
        *[level_button(now, "Level up", 0)] * can_level(now),
        button("Sheet", "sheet", now.character),
    ]
    return card


def own_card(characters: Sequence[Character], user_id: int) -> Reply:
    lines = [small(f"Of <@{user_id}>")]
    for each in sorted(characters, key=lambda c: c.retired):
        first, second = brief(each.member)
        facts = [
            experience(each.member),
            plain(each.party_name),
            "retired" * each.retired,
            "in use" * each.in_use,
        ]
        lines += [first, " · ".join(filter(None, [second, *facts]))]
    none = ["None yet. `/character create` reads one, and `/character roll` rolls one."] * (not characters)
    card = listing("📜 Characters", [*lines, *none])
    card.controls = menus(options_for([c.member for c in characters]), "Open a sheet…", "sheet")
    return card


def claimed_card(claimed: Claimed) -> Reply:
    member = claimed.character.member
    if not claimed.waits:
        return Reply(f"🤝 {bold(member.name)} is now played by <@{claimed.user_id}>.")
    listed_as = f" The roster's player is {bold(member.stats.player)}." * bool(member.stats.player)
    return Reply(
        f"🙋 <@{claimed.user_id}> claims {bold(member.name)}.{listed_as} "
        f"A keeper of {bold(claimed.character.party_name)} can confirm it.",
        controls=[button("Confirm", "agree-claim", member.character, claimed.user_id, style=_PRIMARY)],
    )


def change_lines(changes: Sequence[Change]) -> list[str]:
    """What one person did in one second has one line of when and who."""
    lines = []
    for change, following in zip_longest(changes, changes[1:]):
        whom = f" <@{change.user_id}>" if change.user_id else ""
        last = not following or (following.at, following.actor_name) != (change.at, change.actor_name)
        lines.append(
            plain(shorten(change.text, 600))
            + whom
            + f"\n-# <t:{change.at}:d> · {plain(change.actor_name)}" * last
        )
    return lines


def past_card(past: tuple[Character, list[Change]]) -> Reply:
    character, changes = past
    return listing(f"📖 {plain(character.member.name)}", change_lines(changes) or ["No changes yet."])
