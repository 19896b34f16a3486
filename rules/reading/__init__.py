"""Text and files become groups, parties and monsters.

Text goes through normalise, scan, phrases and blocks; a table through grid and rows. Both give a Sheet
of blocks, which figures interprets and assemble turns into members.
"""

from rules.reading.editing import edit_member
from rules.reading.files import decode_text
from rules.reading.group import read_group
from rules.reading.monster_lists import MonsterImport, read_monster_file, read_monsters
from rules.reading.parties import export_party, file_text, read_party_file, read_roster
from rules.reading.writing import describe, write_group

__all__ = [
    "MonsterImport",
    "decode_text",
    "describe",
    "edit_member",
    "export_party",
    "file_text",
    "read_group",
    "read_monster_file",
    "read_monsters",
    "read_party_file",
    "read_roster",
    "write_group",
]
