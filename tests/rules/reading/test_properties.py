import itertools
import json
import re
import sys
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules import limits
from rules.errors import GroupfightError
from rules.monsters import starter
from rules.reading import (
    export_party,
    read_group,
    read_monster_file,
    read_monsters,
    read_party_file,
    write_group,
)
from rules.reading.group import build_group, read_draft
from rules.reading.tokens import Fate, clean, tokenise
from tests.rules.reading.totals import CASES, read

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
@example("Orcs 2d6 (3 4) = 7 successes", False)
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


PASTED = [
    case["text"]
    for name in ("groups", "pastes")
    for case in map(json.loads, (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
]


@given(st.one_of(TEXT, st.sampled_from(PASTED)))
def test_the_tokens_hold_every_character(text):
    with suppress(GroupfightError):
        written = "".join(token.raw for token in tokenise(text))
        assert re.sub(r"[\s*_]", "", written) == re.sub(r"[\s*_]", "", clean(text))


@settings(max_examples=300)
@given(st.one_of(CREATURE, st.sampled_from(PASTED)))
def test_every_token_is_used_ignored_by_a_rule_or_reported(text):
    with suppress(GroupfightError):
        draft = read_draft(text, starter())
        reported = " ".join(build_group(draft, starter()).unread)
        left = [
            token for token in draft.tokens if token.fate in (Fate.UNREAD, Fate.KEPT) and token.kind != "MARK"
        ]
        assert [token.raw for token in left if token.raw not in reported] == []


@settings(max_examples=250)
@given(st.sampled_from(PASTED), st.integers(0, 400))
def test_a_strange_word_never_vanishes(text, place):
    """It is in a refusal, a name, the words kept or the passages reported; or in a field that no fight uses."""
    words = re.split("(?<= )", text)
    words.insert(place % len(words), "zyzzyva ")
    with suppress(GroupfightError):
        draft = read_draft("".join(words), starter())
        reading = build_group(draft, starter())
        ignored = any(t.plain == "zyzzyva" and t.fate is Fate.NO_EFFECT for t in draft.tokens)
        assert ignored or "zyzzyva" in repr((reading.group, reading.unread, reading.notes)).lower()


def calls_to_read(text):
    """A measure of work that, unlike time, is the same on every run."""
    calls = itertools.count()
    sys.setprofile(lambda *_: next(calls))
    try:
        with suppress(GroupfightError):
            read_group(text)
    finally:
        sys.setprofile(None)
    return next(calls)


@settings(max_examples=25)
@given(
    st.sampled_from(["", "6 orcs Dam ", "Orc HD 1 hp ", "It is here. Bo F1 Gear: ", "Name HD HP "]),
    st.lists(st.sampled_from([*PIECES.split("|"), "|", "The orc is here."]), min_size=1, max_size=3).map(
        " ".join
    ),
)
@example("Orc HD 1 hp ", "1,")
@example("6 orcs Dam ", "-")
def test_work_grows_no_faster_than_the_text(start, piece):
    half, whole = (calls_to_read(f"{start}{f'{piece} ' * times}!x") for times in (100, 200))
    assert whole < 2.5 * half + 20_000
