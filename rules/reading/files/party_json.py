"""A party's JSON export, as a grid."""

import json
from typing import Any

from rules import limits
from rules.errors import ReadError
from rules.reading.files.grid import Grid
from rules.reading.files.workbooks import cell_text
from rules.text import reading_files as say

PARTY_FORMAT, PARTY_VERSION = "groupfight-party", 1


def _unfenced(text: str) -> str:
    return text.strip().removeprefix("```json").removeprefix("```").removesuffix("```")


def is_json(text: str) -> bool:
    return "".join(_unfenced(text[:200]).split()).startswith(('{"', "[{", "{}", "{/", "//", "{'"))


def json_grid(text: str) -> Grid:
    try:
        document = json.loads(_unfenced(text), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise ReadError(say.broken_json(error.lineno, error.colno, error.msg)) from None
    except (ValueError, RecursionError):
        raise ReadError(say.json_too_deep()) from None
    name, members = "", document
    if isinstance(document, dict):
        if document.get("format") != PARTY_FORMAT:
            raise ReadError(say.not_a_party_export(PARTY_FORMAT))
        if (version := cell_text(document.get("version"))) != str(PARTY_VERSION):
            raise ReadError(say.other_version(version, PARTY_VERSION))
        name, members = cell_text(document.get("name")), document.get("members")
    if not (isinstance(members, list) and members and all(isinstance(member, dict) for member in members)):
        raise ReadError(say.json_needs_members())
    limits.within(len(members), limits.SERVER_MONSTERS, "entries")
    header = list(dict.fromkeys(key for member in members for key in member))
    limits.within(len(header), limits.COLUMNS, "different keys")
    rows = [
        (number, [cell_text(member.get(key)) for key in header]) for number, member in enumerate(members, 1)
    ]
    return Grid([name] if name else [], header, rows)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (first := found.setdefault(key.strip().lower(), value)) is not value and first != value:
            raise ReadError(say.key_twice(key))
    return found
