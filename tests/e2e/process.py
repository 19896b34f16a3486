"""The real bot process on the loopback Discord."""

import json
import re
import sys
from pathlib import Path

from sqlalchemy import make_url

from tests.wire import Wire

ROOT = Path(__file__).parents[2]
ENDLESS = {"side": "Wall AD: 8d8 gHP: 900000", "versus": "Tide AD: 8d8 gHP: 900000"}


def bot_process(database_url, folder, *, env=None, **options):
    settings = {
        "GROUPFIGHT_DATABASE_URL": database_url,
        "WIRE_ALSO_PORTS": str(make_url(database_url).port or ""),
        "PYTHONPATH": str(ROOT),
        "HOME": str(folder),
    }
    return Wire([sys.executable, "-m", "bot", "run"], cwd=folder, env=settings | (env or {}), **options)


async def log_of(wire, **where):
    (message,) = (await wire.slash("fight log", **where)).messages
    files = {Path(a["filename"]).suffix: wire.files[a["id"]] for a in message["attachments"]}
    assert ".json" in files, "\n".join([message["content"] or "", *wire.log[-80:]])
    return json.loads(files[".json"])


def head_of(result):
    found = re.search(r"chain (\w+)", result.text)
    return found and found[1]


def errors_of(wire):
    return [line for line in wire.log if " ERROR " in line or "Traceback" in line]


async def settled(wire, acting, messages):
    """The result of an interaction, once it has so many messages."""
    result = await acting
    assert await wire._until(lambda: len(result.messages) == messages, wire.timeout), result.text
    return result
