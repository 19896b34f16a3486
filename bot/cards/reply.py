"""A message that is ready to send, and its parts."""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.cards.text import fit, plain
from bot.charts import Chart

BLUE, ORANGE, GOLD, GREY, RED = 0x4C8DF6, 0xF08C2E, 0xE9C046, 0x8A919C, 0xD9534F
_DESCRIPTION = 4_000


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


@dataclass
class Reply:
    content: str = ""
    embed: discord.Embed | None = None
    controls: list[discord.ui.Item[Any]] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    private: bool = False

    def with_chart(self, chart: Chart) -> "Reply":
        assert self.embed
        self.uploads.append(Upload("chart.png", chart.png, chart.alt))
        self.embed.set_image(url="attachment://chart.png")
        return self

    def view(self) -> discord.ui.View:
        """Stopped, so that discord.py keeps nothing: presses are routed by their ids, and outlive a restart."""
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(control)
        view.stop()
        return view

    def files(self, size_limit: int) -> list[discord.File]:
        uploads = self.uploads
        if sum(len(upload.data) for upload in uploads) > size_limit:
            uploads = [Upload("groupfight.zip", zipped(uploads))]
        return [discord.File(io.BytesIO(u.data), u.name, description=u.alt) for u in uploads]


def zipped(uploads: Iterable[Upload]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for upload in uploads:
            archive.writestr(upload.name, upload.data)
    return packed.getvalue()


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
) -> discord.ui.Button[Any]:
    return discord.ui.Button(label=label, style=style, custom_id=control_id(route, *arguments), row=row)


def notice(text: str, *, private: bool = True) -> Reply:
    """One plain-text message."""
    return Reply(plain(text), private=private)


def confirmation(question: str, label: str, route: str, *arguments: object) -> Reply:
    confirm = button(label, route, *arguments, style=discord.ButtonStyle.danger)
    return Reply(question, controls=[confirm, button("Cancel", "cancel")], private=True)


def unescaped(text: str) -> str:
    """A card's text, for a file."""
    return re.sub(r"\\(.)|\*\*|^-# |^### |\u200b", lambda found: found[1] or "", text, flags=re.MULTILINE)


def listing(title: str, lines: list[str], colour: int = BLUE, *, private: bool = False) -> Reply:
    """A card of lines. What it has no room for goes in a file."""
    text, whole = fit(lines, _DESCRIPTION, "-# The attached file has all of it.")
    uploads = [] if whole else [Upload("in-full.txt", unescaped("\n".join(lines)).encode())]
    embed = discord.Embed(title=title, description=text, colour=colour)
    return Reply(embed=embed, uploads=uploads, private=private)
