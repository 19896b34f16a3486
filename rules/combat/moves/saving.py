"""Saving throws, for a group or one member, and what they save against."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.combat.actions import SavingThrow
from rules.combat.moves.subjects import find_subject
from rules.combat.system import ActionContext
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.events import fight as events
from rules.model.creatures import Effect, Member, Stats
from rules.model.groups import Group, Side
from rules.model.house_rules import MONSTER_SAVES, Rules
from rules.tables.classes import FIGHTER
from rules.tables.saves import Save, race_bonus, save_number
from rules.text import purposes
from rules.text.fight import cannot_save


def group_save(group: Group, save: Save, rules: Rules) -> tuple[int, int]:
    """The number to reach, and the bonus to the roll."""
    if group.players:
        return party_save(group.standing, save)
    levels = [m.stats.level for m in group.standing]
    strongest = MONSTER_SAVES.of(rules) == "strongest"
    return save_number([FIGHTER], max(levels) if strongest else sum(levels) // len(levels), save), 0


def party_save(standing: Sequence[Member], save: Save) -> tuple[int, int]:
    number = save_number([FIGHTER], max([m.stats.level for m in standing]), save)
    return number, sum([m.stats.constitution_bonus for m in standing]) if save is Save.DEATH else 0


def own_save(stats: Stats, save: Save) -> tuple[int, int]:
    if stats.saves:
        number = stats.saves[save.column if len(stats.saves) == len(Save) else 0]
    elif stats.save_as:
        number = save_number([stats.save_as[0]], stats.save_as[1], save)
    else:
        number = save_number(stats.classes or [FIGHTER], stats.level, save)
    # A character sheet's own numbers, like a monster's, have the racial bonus in them already.
    racial = 0 if stats.saves else race_bonus(stats.race, save)
    return number, racial + (stats.constitution_bonus if save is Save.DEATH else 0)


def saves_on(face: int, number: int, bonus: int) -> bool:
    return face == 20 or (face > 1 and face + bonus >= number)


def roll_save(table: ActionContext, who: str, save: Save, number: int, bonus: int) -> bool:
    face = table.die(20, purposes.save(who, save))
    saved = saves_on(face, number, bonus)
    table.emit(events.SaveRolled(who, save, face, bonus, number, saved))
    return saved


def suffer(
    table: ActionContext,
    group: Group,
    save: Save,
    *,
    member: Member | None = None,
    damage: Pool | None = None,
    effect: Effect | None = None,
    modifier: int = 0,
) -> None:
    """A save for half the damage, and against an effect, which strikes one random standing member."""
    struck = member or (table.pick(group.standing, purposes.struck_by(effect)) if effect else None)
    number, bonus = own_save(struck.stats, save) if struck else group_save(group, save, table.rules)
    saved = roll_save(table, (struck or group).name, save, number, bonus + modifier)
    if effect and struck and not saved:
        struck = replace(struck, condition=effect.condition)
        table.change_members(group, struck)
        group, member = group.with_members([struck]), member and struck
        table.emit(events.Stricken(group.who(struck), effect.condition))
    if damage:
        thrown = table.throw(damage, purposes.DAMAGE)
        amount = max(0, thrown.total) // (2 if saved else 1)
        table.emit(events.EffectDamageRolled(thrown, amount if saved else None))
        table.system.hurt(table, group, member, amount)


def saving_throw(table: ActionContext, action: SavingThrow) -> None:
    group, member = find_subject(table, action.who, Side.SIDE)
    if not (member.standing if member else group.standing):
        down = member or group.members[0]
        raise RuleError(cannot_save(down.name, down.condition))
    suffer(
        table,
        group,
        action.category or (Save.PARALYSIS if action.effect else Save.DEATH),
        member=member,
        damage=Pool.parse(action.damage) if action.damage else None,
        effect=action.effect,
        modifier=action.modifier,
    )
