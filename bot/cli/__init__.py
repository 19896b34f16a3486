"""The `groupfight` program."""

import io
import sys

import typer

from bot.cli import hosting, playing
from rules.errors import GroupfightError
from storage.errors import StorageError

app = typer.Typer(
    help="A Discord dice-and-combat bot for old-school D&D and Basic Fantasy.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(hosting.run)
for _command in (playing.fight, playing.odds, playing.parse, playing.roll):
    # A pasted bullet list, like -1+d6, begins with a dash and is no option.
    app.command(context_settings={"ignore_unknown_options": True})(_command)
for _other in (playing.verify, hosting.doctor, hosting.backup):
    app.command()(_other)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console lacks → and −
    try:
        app(prog_name="groupfight")
    except (GroupfightError, StorageError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
