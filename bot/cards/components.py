"""A message's components, as Discord takes them.

discord.py's own classes are made to receive presses, which we route by id instead. Building them was an eighth
of a round's time.
"""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import discord
from msgspec import Struct

Payload = dict[str, Any]
_Type = discord.ComponentType
_ROW, _BUTTON, _MENU = _Type.action_row.value, _Type.button.value, _Type.string_select.value
_TEXT, _SEPARATOR, _CONTAINER = _Type.text_display.value, _Type.separator.value, _Type.container.value
_ROW_WIDTH = 5


class Button(Struct):
    label: str
    custom_id: str
    style: discord.ButtonStyle
    row: int
    width: ClassVar[int] = 1

    def payload(self) -> Payload:
        return {"type": _BUTTON, "style": self.style.value, "label": self.label, "custom_id": self.custom_id}


class Option(Struct):
    label: str
    value: str
    description: str | None = None
    default: bool = False

    def payload(self) -> Payload:
        payload: Payload = {"label": self.label, "value": self.value}
        if self.description:
            payload["description"] = self.description
        if self.default:
            payload["default"] = True
        return payload


class Select(Struct):
    custom_id: str
    placeholder: str
    options: Sequence[Option]
    row: int
    max_values: int = 1
    width: ClassVar[int] = _ROW_WIDTH

    def payload(self) -> Payload:
        return {
            "type": _MENU,
            "custom_id": self.custom_id,
            "placeholder": self.placeholder,
            "min_values": 1,
            "max_values": self.max_values,
            "options": [option.payload() for option in self.options],
        }


Control = Button | Select


def rows(controls: Iterable[Control]) -> list[Payload]:
    """Neighbours that ask for one row share it, and those that it has no room for go on the next."""
    found: list[Payload] = []
    row, room = None, 0
    for control in controls:
        if control.width > room or control.row != row:
            found.append({"type": _ROW, "components": []})
            row, room = control.row, _ROW_WIDTH
        found[-1]["components"].append(control.payload())
        room -= control.width
    return found


def text(content: str) -> Payload:
    return {"type": _TEXT, "content": content}


def separator() -> Payload:
    return {"type": _SEPARATOR, "divider": True, "spacing": 1}


def picture(name: str, alt: str | None) -> Payload:
    item = {"media": {"url": f"attachment://{name}"}} | ({"description": alt} if alt else {})
    return {"type": _Type.media_gallery.value, "items": [item]}


def file(name: str) -> Payload:
    return {"type": _Type.file.value, "file": {"url": f"attachment://{name}"}}


def container(components: list[Payload], colour: int) -> Payload:
    return {"type": _CONTAINER, "accent_color": colour, "components": components}


class Components(discord.ui.LayoutView):
    """For discord.py's `view`. It is finished from the start, so it needs nothing that waits for presses."""

    timeout = None

    def __init__(self, components: list[Payload]) -> None:
        self._payloads = components

    def __repr__(self) -> str:
        return f"Components({self._payloads})"

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Payload]:
        return self._payloads

    def has_components_v2(self) -> bool:
        return any(component["type"] != _ROW for component in self._payloads)
