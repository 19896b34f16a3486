from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import limits
from rules.errors import GroupfightError
from rules.reading import (
    export_party,
    read_group,
    read_monster_file,
    read_monsters,
    read_party_file,
    write_group,
)
from tests.rules.reading.totals import read

PIECES = (
    "0|1|2|6|12|3d6|d8|1d4|1-1|1-4|7-9|½|4+1|+2|-1|two|a|orcs|ogre|wolves|hydra|Blob|Zoë|fighter|clerics|MU/Thief|"
    "elf|F3|Lv2|level|HD|HD 2|hp|hp 5|5/8|each|AD:|AD 4d8+1|gHP|gHP 20|AC|AC 6|ML 8|STR 16|DEX +1|CON +2|PCs|Dam|"
    "Att|Save|XP|TT|heads|claws|sword +1|shield|undead|veteran|rolled|and|with|is|Name:|Class:|Count:|Level:|"
    'Name|Class|hits:|melee|missile|,|;|:|.|(|)|[|]|\n|\t|*|**|"|x2|☐|/|-'
)
SOUP = st.lists(st.sampled_from([*PIECES.split("|"), "|"]), max_size=14).map(" ".join)
CREATURE = st.builds(
    "{} {} {}".format,
    st.sampled_from(["", "1", "3", "2d4"]),
    st.sampled_from(["orcs", "ghoul", "Blob HD 2", "Zoë Elf Thief 2", "Band AD: 5d6+2", "red dragon"]),
    st.lists(st.sampled_from(PIECES.split("|")), max_size=3).map(" ".join),
)
TEXT = st.one_of(SOUP, st.lists(CREATURE, min_size=1, max_size=3).map("; ".join), st.text(max_size=60))


@settings(max_examples=400)
@given(TEXT, st.booleans())
def test_any_text_is_refused_or_gives_a_group_that_reads_back(text, first_side):
    try:
        group = read_group(text, first_side=first_side).group
    except GroupfightError:
        return
    assert 0 < len(group.name) <= limits.NAME
    assert len({m.name.casefold() for m in group.members}) == len(group.members)
    assert all(0 <= m.hp <= m.max_hp > 0 for m in group.members)
    assert read(write_group(group)) == group
    if len(group.members) <= limits.PARTY_MEMBERS:
        for form in ("json", "csv"):
            assert read_party_file("x", export_party("x", group.members, form)).group.members == group.members


@given(TEXT)
def test_any_text_gives_monsters_or_our_own_error(text):
    with suppress(GroupfightError):
        read_monsters(text)


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b'{"', b"Name,Class,HP\n"]), st.binary(max_size=60))
def test_any_file_is_read_or_refused(start, rest):
    for read_file in (read_party_file, read_monster_file):
        with suppress(GroupfightError):
            read_file("x", start + rest)
