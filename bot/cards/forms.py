"""Forms to paste and type into. What they send back is routed by their ids, so they outlive a restart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

import discord

from bot.cards.names import one_of_each_first
from bot.cards.reply import control_id
from bot.cards.text import clip, width
from rules.combat.actions import Special
from rules.combat.declaration import Action, Input, Names
from rules.errors import LimitError
from rules.model.creatures import Condition
from rules.model.fight import Fight
from rules.model.groups import Side
from rules.rulebook import SYSTEMS
from rules.text.actions import WORDS
from rules.text.by_the_book import SITUATIONS
from rules.text.words import shorten

PASTE = 4_000
_CHOICES = 25
_ROWS = 5
_UPLOAD = 19  # the type of component


class Field(NamedTuple):
    name: str
    label: str
    hint: str = ""
    required: bool = False
    long: bool = False  # for a paste, so it also takes a file
    choices: Sequence[tuple[str, str]] = ()  # value and label
    lines: bool = False  # it has several, and takes no file
    several: bool = False  # of its choices may be picked, which come with commas between
    notes: Mapping[str, str] = MappingProxyType({})  # on its choices, by their values


class Held(NamedTuple):
    """A text that a form cannot show again. It counts if its field is left empty."""

    source: str
    text: str


class Form(NamedTuple):
    title: str
    route: tuple[str, ...]
    fields: Sequence[Field]
    filled: Mapping[str, Any]
    held: Mapping[str, Held] = MappingProxyType({})
    from_files: frozenset[str] = frozenset()  # the fields whose text is a file's
    draft_id: int = 0  # under which it is kept, with what it holds

    @property
    def fits(self) -> bool:
        return all(width(str(value)) <= PASTE for value in self.filled.values())

    def having(self, name: str, given: Held) -> "Form":
        """With that text in its field, or held if it would fill it."""
        others = {n: held for n, held in self.held.items() if n != name}
        if width(given.text) < PASTE:
            return self._replace(filled={**self.filled, name: given.text}, held=others)
        return self._replace(filled={**self.filled, name: ""}, held=others | {name: given})


class UploadSlot(NamedTuple):
    field: str
    draft_id: int
    file_id: str | None


Row = discord.ui.Label[Any]


def typed_id(name: str) -> str:
    """Of the box that goes with a list too long to show."""
    return f"typed:{name}"


def _box(
    custom_id: str, value: str, hint: str, *, required: bool, long: bool = False
) -> discord.ui.Item[Any]:
    return discord.ui.TextInput(
        custom_id=custom_id,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
        placeholder=clip(hint, 100) or None,
        default=value or None,
        required=required,
        max_length=PASTE,
    )


def _list(field: Field, value: str, *, required: bool) -> discord.ui.Item[Any]:
    picked = value.split(",") if field.several else [value]
    options = [
        discord.SelectOption(
            label=clip(label, 100),
            value=choice,
            description=field.notes.get(choice),
            default=choice in picked,
        )
        for choice, label in field.choices[:_CHOICES]
    ]
    return discord.ui.Select(
        custom_id=field.name,
        options=options,
        required=required,
        min_values=int(required),
        max_values=len(options) if field.several else 1,
    )


def _paste_rows(form: Form, field: Field, value: str) -> list[Row]:
    held = form.held.get(field.name)
    note = held and clip(f"Leave it empty to use {held.source}", 100)
    upload: discord.ui.Item[Any] = discord.ui.FileUpload(
        custom_id=f"file:{field.name}:{form.draft_id}", required=False, min_values=0, max_values=1
    )
    box = _box(field.name, value, field.hint, required=False, long=True)
    return [
        Row(text=field.label, description=note, component=box),
        Row(
            text=shorten(f"{field.label}: or a file", 45),
            description=f"Text, CSV or a spreadsheet. Discord cuts a paste at {PASTE:,} characters.",
            component=upload,
        ),
    ]


def _choice_rows(field: Field, value: str, *, spare_row: bool) -> list[Row]:
    """Whoever a list has no room for can be typed: under the list, or in a full form instead of it."""
    shown = dict(field.choices[:_CHOICES])
    if len(field.choices) <= _CHOICES:
        listed = _list(field, value, required=field.required)
        return [Row(text=field.label, description=field.hint if field.several else None, component=listed)]
    if not spare_row:
        examples = ", ".join(sorted(list(shown)[:8], key=len))
        box = _box(field.name, value, examples, required=field.required)
        return [Row(text=field.label, description="Type a name, or a word of it.", component=box)]
    box = _box(typed_id(field.name), "" if value in shown else value, field.choices[-1][0], required=False)
    return [
        Row(text=field.label, component=_list(field, value, required=False)),
        Row(
            text="Or type a name",
            description=f"The list has {_CHOICES} of {len(field.choices):,}. A name here is used instead.",
            component=box,
        ),
    ]


def modal_of(form: Form) -> discord.ui.Modal:
    if not form.fits:
        raise LimitError(
            f"A form holds {PASTE:,} characters a field. Give every option in the command itself."
        )
    modal = discord.ui.Modal(title=shorten(form.title, 40), custom_id=control_id(*form.route))
    spare = _ROWS - sum(1 + field.long for field in form.fields)
    for field in form.fields:
        value = str(form.filled.get(field.name) or "")
        if field.long:
            rows = _paste_rows(form, field, value)
        elif field.choices:
            rows = _choice_rows(field, value, spare_row=spare > 0)
            spare -= len(rows) - 1
        else:
            box = _box(field.name, value, field.hint, required=field.required, long=field.lines)
            rows = [Row(text=field.label, component=box)]
        for row in rows:
            modal.add_item(row)
    modal.stop()
    return modal


def _inputs(components: Iterable[Any]) -> Iterator[Any]:
    for component in components:
        yield from _inputs([*component.get("components", ()), *filter(None, [component.get("component")])])
        if "custom_id" in component:
            yield component


def _value(component: Any) -> str | None:
    return component.get("value") or ",".join(component.get("values") or ())


def answers(components: Iterable[Any]) -> dict[str, str]:
    """What was typed and picked in a submitted form."""
    return {
        c["custom_id"]: value
        for c in _inputs(components)
        if c.get("type") != _UPLOAD and (value := _value(c))
    }


def upload_slots(components: Iterable[Any]) -> list[UploadSlot]:
    uploads = [(c["custom_id"].split(":"), _value(c)) for c in _inputs(components) if c["type"] == _UPLOAD]
    return [UploadSlot(field, int(draft_id), file_id) for (_, field, draft_id), file_id in uploads]


OPENING = (
    Field("side", "Side", "Yours: my party, 4 adventurers, a party's name, or pasted characters", True, True),
    Field("versus", "Versus", "The foes: 6 orcs and 1 ogre, or stat blocks from your module", True, True),
)
PARTY = (
    Field("name", "Name", "The Wandering Company", True),
    Field(
        "members",
        "Members",
        "A table from your spreadsheet, or a line each: Garrick F4 STR 17 hp 26",
        True,
        True,
    ),
)
MONSTERS = (Field("text", "Stat blocks", "Bog Walker: AC 12, HD 2, Dam 1d8, ML 12", True, True),)


def _mode_label(mode: str) -> str:
    return SITUATIONS.get(mode) or (mode.replace("-", " ").capitalize() if mode[-1].isalpha() else mode)


def _choices(fight: Fight, asked: Input) -> Sequence[tuple[str, str]]:
    if asked.kind is Side:
        return [(side.value, fight.name_of(side)) for side in Side]
    if issubclass(asked.kind, StrEnum):
        return [(choice.value, choice.value.capitalize()) for choice in asked.kind]
    if asked.names is Names.SYSTEM:
        return [(name, system.title) for name, system in SYSTEMS.items() if name != fight.system]
    if asked.names is Names.ATTACK_MODE:
        return [(mode, _mode_label(mode)) for mode in SYSTEMS[fight.system].attack_modes]
    here = [g for g in fight.groups if g.present] or fight.groups
    groups = [g.name for g in here]
    if asked.field == "target" and SYSTEMS[fight.system].takes_turns:
        foes_first = [m for g in sorted(here, key=lambda g: g.players) for m in g.members]
        alive = one_of_each_first(m.name for m in foes_first if m.condition is not Condition.DEAD)
        return [(name, name) for name in dict.fromkeys([*alive, *groups])]
    members = [m.name for g in sorted(here, key=lambda g: not g.players) for m in g.members]
    if len(groups) + len(members) > _CHOICES:
        members = one_of_each_first(members)
    lists: dict[Names | None, Sequence[str]] = {
        Names.GROUP: groups,
        Names.ANYONE: groups + members,
    }
    return [(name, name) for name in dict.fromkeys(lists.get(asked.names, ()))] if asked.listed else []


def form_for(fight_id: int, fight: Fight, kind: type[Action], filled: Mapping[str, Any]) -> Form:
    assert kind.form
    words, fields = WORDS[kind.verb()].fields, []
    for name in kind.form.fields:
        if SYSTEMS[fight.system].takes(kind, name):
            asked = kind.inputs()[name]
            required, long = asked.required or name in kind.form.required, asked.names is Names.TROOPS
            label = words[name].label
            if name in ("attacker", "caster") and SYSTEMS[fight.system].takes_turns and kind is not Special:
                label, required = "Who, if not your own character", False
            fields.append(Field(name, label, words[name].hint, required, long, _choices(fight, asked)))
    return Form(kind.verb().capitalize(), ("act", str(fight_id), kind.verb()), fields, filled)
