"""A message that is ready to send, and its parts.

A card is built of Discord's layout components, which have rules between sections and small print, and show
for users who have turned embeds off.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import discord

from bot.cards import components
from bot.cards.components import Button, Components, Payload
from bot.cards.components import Control as Control
from bot.cards.text import fit, plain, unescaped
from bot.charts import Chart

BLUE, ORANGE, GOLD, GREY, RED = 0x4C8DF6, 0xF08C2E, 0xE9C046, 0x8A919C, 0xD9534F
ROOM = 3_950  # for all of a card's text
_CHART = "chart.png"
_SECTIONS = 8


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


@dataclass
class Reply:
    """Either a line of `content`, or a card of `sections`."""

    content: str = ""
    sections: Sequence[str] = ()
    footer: str = ""
    colour: int = BLUE
    controls: list[Control] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    private: bool = False
    pings: Sequence[int] = ()  # the only users whom its mentions notify

    def with_chart(self, chart: Chart) -> "Reply":
        self.uploads.append(Upload(_CHART, chart.png, chart.alt))
        return self

    def view(self) -> Components:
        if not self.sections:
            return Components(components.rows(sorted(self.controls, key=lambda control: control.row)))
        card = components.container(list(self._card()), self.colour)
        return Components([card, *components.rows(self.controls)])

    def _card(self) -> Iterable[Payload]:
        for at, section in enumerate(filter(None, map(str.strip, self.sections))):
            if at:
                yield components.separator()
            yield components.text(section)
        for name, _, alt in self.uploads:
            yield components.picture(name, alt) if name == _CHART else components.file(name)
        if self.footer:
            yield components.text(self.footer)

    @property
    def size(self) -> int:
        return sum(len(upload.data) for upload in self.uploads)

    def zipped(self) -> "Reply":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for upload in self.uploads:
                archive.writestr(upload.name, upload.data)
        return replace(self, uploads=[Upload("groupfight.zip", packed.getvalue())])

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(u.data), u.name, description=u.alt) for u in self.uploads]


def file_name(name: str, extension: str) -> str:
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name).strip('-').lower()[:60] or 'groupfight'}.{extension}"


def control_id(route: str, *arguments: object) -> str:
    return ":".join(map(str, ("gf", route, *arguments)))


def button(
    label: str,
    route: str,
    *arguments: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    row: int = 0,
) -> Control:
    return Button(label, control_id(route, *arguments), style, row)


def notice(text: str) -> Reply:
    return Reply(plain(text), private=True)


def confirmation(question: str, label: str, route: str, *arguments: object) -> Reply:
    confirm = button(label, route, *arguments, style=discord.ButtonStyle.danger)
    return Reply(question, controls=[confirm, button("Cancel", "cancel")], private=True)


def fitted(lines: list[str], room: int) -> tuple[list[str], list[Upload]]:
    """Sections, parted where a line is empty. What there is no room for goes in a file."""
    text, whole = fit(lines, room, "-# The attached file has all of it.")
    uploads = [] if whole else [Upload("in-full.txt", unescaped("\n".join(lines)).encode())]
    return text.split("\n\n", _SECTIONS - 1), uploads


def listing(
    title: str, lines: list[str], colour: int = BLUE, *, private: bool = False, room: int = ROOM
) -> Reply:
    sections, uploads = fitted([f"### {title}", *lines], room)
    return Reply(sections=sections, colour=colour, uploads=uploads, private=private)
