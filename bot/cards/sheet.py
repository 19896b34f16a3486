"""A character's sheet."""

from collections import Counter
from collections.abc import Iterator

import discord

from bot.cards.components import Option, Select
from bot.cards.conditions import CONDITION_ICONS
from bot.cards.reply import Control, Reply, button, control_id, listing
from bot.cards.text import bar, plain, small
from bot.services.character_lookup import calling
from bot.services.characters import Sheet
from rules.campaign.coins import coins_of, other_gear
from rules.campaign.levelling import can_level, next_level_at, xp_of
from rules.model import figures, gear, slots
from rules.model.creatures import Member, Stats
from rules.model.figures import Strike
from rules.tables.checks import ABILITIES, CHECKS, SAVES
from rules.tables.classes import THIEF, ability_bonus
from rules.tables.gear import NOTHING
from rules.tables.levels import THIEF_SKILLS, thief_skill
from rules.tables.spells import find_spell
from rules.text.characters import coins
from rules.text.words import count, listed

_SAVES = ("poison", "wands", "paralysis", "breath", "spells")
_LABELS = {"spells": "Save vs spells"}
_ROW = 5


def _keep(text: str) -> str:
    """So that a narrow screen does not part a figure from its name."""
    return text.replace(" ", "\u00a0")


def hit_points(member: Member) -> str:
    state = "" if member.standing else f" · {CONDITION_ICONS[member.condition]} *{member.condition}*"
    return f"{member.shown_hp}/{member.max_hp} hp{state}"


def experience(member: Member) -> str:
    needs = next_level_at(member.stats)
    return f"{xp_of(member):,}" + (f"/{needs:,}" if needs and member.stats.level else "") + " XP"


def _strike(strike: Strike) -> str:
    damage = "/".join(map(str, strike.damage)) + " (assumed)" * strike.assumed
    return f"{plain(strike.weapon.name) + ': ' if strike.weapon else ''}{strike.bonus:+} to hit, {damage}"


def attacks(stats: Stats) -> Iterator[str]:
    yield f"⚔️ {_strike(figures.melee(stats))}"
    if (shot := figures.missile(stats)) and shot.weapon and shot.weapon.launcher:
        yield f"🏹 {_strike(shot)}"


def scores(stats: Stats) -> list[str]:
    """Three to a line."""
    known = [(name[:3].upper(), score) for name in ABILITIES if (score := getattr(stats.abilities, name))]
    said = [
        f"{name} {score}" + f" ({ability_bonus(score):+})" * bool(ability_bonus(score))
        for name, score in known
    ]
    return [" · ".join(map(_keep, said[at : at + 3])) for at in range(0, len(said), 3)]


def _saves(stats: Stats) -> str:
    """What the die must show, with race and CON worked in."""

    def needs(check: str) -> int:
        number, bonus = figures.saving_throw(stats, SAVES[check], check)
        return number - bonus

    names = ["death ray"] * (needs("death ray") != needs("poison")) + list(_SAVES)
    return "**Saves** " + ", ".join(_keep(f"{name} {needs(name)}") for name in names)


def _several(names: list[str]) -> str:
    return ", ".join(name + f" ×{n}" * (n > 1) for name, n in Counter(names).items())


def spell_lines(member: Member) -> Iterator[str]:
    room, left = slots.slots_of(member), slots.slots_left(member)
    if room:
        yield "**Slots left** " + ", ".join(_keep(f"level {n}: {left[n]}/{room[n]}") for n in sorted(room))
        if ready := slots.ready(member):
            yield f"✨ {plain(_several(ready))}"
        elif left and not member.prepared:
            yield small("None prepared: /character prepare chooses them.")
    if member.spent:
        yield small(f"Cast today: {plain(_several(list(member.spent)))}")


def _figures(member: Member) -> Iterator[str]:
    stats = member.stats
    yield from scores(stats)
    yield _saves(stats)
    if THIEF in stats.classes:
        yield "**Skills** " + ", ".join(
            f"{skill}\u00a0{thief_skill(skill, stats.level)}%" for skill in THIEF_SKILLS
        )
    yield from spell_lines(member)


def _belongings(sheet: Sheet) -> Iterator[str]:
    member = sheet.character.member
    stats = member.stats
    yield f"💰 {coins(coins_of(stats)) or 'No money'}"
    if items := other_gear(stats.gear):
        yield small(f"🎒 {plain(', '.join(items))}")
    at_hand = {*slots.ready(member), *member.spent}
    if not all(
        (spell := find_spell(slots.counted(name)[0])) and spell.name in at_hand for name in stats.spells
    ):
        yield small(f"📖 {plain(', '.join(stats.spells))}")
    if sheet.hirelings:
        yield f"🤝 Employs {plain(listed(sheet.hirelings))}"
    if stats.remarks and stats.remarks not in NOTHING:
        yield f"📝 {plain(stats.remarks)}"


def _heading(sheet: Sheet) -> Iterator[str]:
    character = sheet.character
    member, stats = character.member, character.member.stats
    player = (
        f"<@{member.owner}>"
        if member.owner
        else f"unclaimed{f', played by {plain(stats.player)}' * bool(stats.player)}"
    )
    yield " · ".join(
        filter(
            None, [plain(calling(member)), player, plain(character.party_name), "retired" * character.retired]
        )
    )
    if member.retainer:
        yield f"Retainer of {plain(sheet.employer) or 'the party'} · loyalty {member.loyalty}"
    wounds = f" · {count(member.wounds, 'wound')}" * bool(member.wounds)
    health = f"{bar(member.hp, member.max_hp, '▰', 5, '▱')} **{hit_points(member)}**{wounds}"
    yield f"{health} · AC {figures.armour_class(stats)} · AB {figures.attack_bonus(stats):+}"
    yield from attacks(stats)
    if effects := [effect.name for effect in member.effects if not effect.quiet]:
        yield f"🌀 {plain(_several(effects))}"
    yield f"{'⬆️' if can_level(member) else '⭐'} {experience(member)}" + " · can level up" * can_level(member)
    if sheet.fighting_in:
        yield small(f"In a fight in <#{sheet.fighting_in}>.")


def level_button(member: Member, label: str, row: int) -> Control:
    return button(
        label, "level-up", member.character, member.stats.level, style=discord.ButtonStyle.success, row=row
    )


def _controls(member: Member) -> list[Control]:
    who = member.character
    first = [level_button(member, "Level up", 0)] * can_level(member)
    first += [button("Claim", "claim", who, style=discord.ButtonStyle.primary)] * (
        member.owner is None and not member.npc
    )
    rolls = [*_SAVES, *THIEF_SKILLS * (THIEF in member.stats.classes)]
    others = [
        check
        for check in CHECKS
        if check not in (*rolls, *THIEF_SKILLS, *["loyalty"] * (not member.retainer))
    ]
    options = [
        Option(label=check.capitalize(), value=check)
        for check in ["listen"] * ("listen" not in rolls) + others
    ]
    options += [
        Option(label=f"Cast {name}", value=f"cast:{name}") for name in dict.fromkeys(slots.ready(member))
    ]
    menu = Select(
        custom_id=control_id("sheet-more", who),
        placeholder="More…",
        options=[*options[:24], Option(label="History", value="history")],
        row=4,
    )
    return [
        *first,
        *(
            button(_LABELS.get(c, c.capitalize()), "check", who, c, row=1 + at // _ROW)
            for at, c in enumerate(rolls)
        ),
        menu,
    ]


def sheet_card(sheet: Sheet, notes: tuple[str, ...] = ()) -> Reply:
    member = sheet.character.member
    lines = [
        *_heading(sheet),
        "",
        *_figures(member),
        "",
        *_belongings(sheet),
        *(["", *notes] if notes else ()),
    ]
    card = listing(f"📜 {plain(member.name)}", lines)
    card.controls = _controls(member)
    return card


def brief(member: Member) -> Iterator[str]:
    """A character among several."""
    stats, weapon = member.stats, gear.melee_weapon(member.stats)
    yield f"**{plain(member.name)}** {plain(calling(member))} · {hit_points(member)}" + " ⬆️" * can_level(
        member
    )
    facts = [
        f"AC {figures.armour_class(stats)}",
        weapon.name if weapon else "",
        _several(slots.ready(member)),
    ]
    yield small(plain(" · ".join(filter(None, [*facts, "retainer" * member.retainer]))))
