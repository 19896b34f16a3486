"""What an author marked for the players is all that they are shown."""

import time

import pytest

from rules.campaign.delve.description import split_description
from rules.reading.adventures import read_adventure, read_room
from rules.reading.adventures.read_aloud import is_sure

HALL, MIMIC = "A hall with a chest.", "The chest is a mimic. It bites whoever opens it."
MARKED = [
    (f"> {HALL}\n\n{MIMIC}", HALL),
    (f">{HALL}\n{MIMIC}", HALL),
    (f"{MIMIC}\n> *{HALL}*", HALL),
    (f"> A hall with\n> a chest.\n{MIMIC}", HALL),
    (
        f"> {HALL}\n>\n> A secret smile is carved on it.\n\n{MIMIC}",
        f"{HALL}\nA secret smile is carved on it.",
    ),
    (f"> {HALL}\n\nIf it is opened:\n\n> {MIMIC}", HALL),
    (f"> {HALL}\n\n> **GM note:** {MIMIC}", HALL),
    (f"> **Note:** {MIMIC}\n\nThey come in.\n\n> {HALL}", HALL),
    (f"> {HALL}\n\n> The mimic\n> AC 14, HD 3, Dam 1d8", HALL),
    (f"> {HALL}\n\n> [!warning] Careful\n> {MIMIC}", HALL),
    (f"> [!read-aloud]\n> {HALL}\n\n{MIMIC}", HALL),
    (f"> [!info] Read aloud\n> {HALL}\n\n{MIMIC}", HALL),
    (f"> **Read aloud:** {HALL}\n\n{MIMIC}", HALL),
    (f'Read aloud: "{HALL}"\n{MIMIC}', HALL),
    (f"Read aloud: “{HALL}” {MIMIC}", HALL),
    (f'Read aloud: "{HALL}\n\nIt is cold."\n\n{MIMIC}', f"{HALL}\nIt is cold."),
    (f'Read aloud: "Halt!" cries a voice.\n{MIMIC}', '"Halt!" cries a voice.'),
    (f"{MIMIC} Read aloud: {HALL}", HALL),
    (f"**Boxed text:** {HALL} GM: {MIMIC}", HALL),
    (f"READ-ALOUD TEXT:\n{HALL}\n\n{MIMIC}", HALL),
    (f"#### Boxed text\n{HALL}\n\n{MIMIC}", HALL),
    (f"Read aloud:\n\n> {HALL}\n\n{MIMIC}", HALL),
    *(
        (f'{label}: "{HALL}" Don\'t tell them this. {MIMIC}', HALL)
        for label in ("Read to players", "read to the party", "Tell the players", "**Flavour text**", "Say")
    ),
    (f"For the players: {HALL} Do not tell them that it is a mimic.", HALL),
    (f"> {HALL} ||{MIMIC}||", HALL),
    ("> A hall ||and a mimic|| with a chest.", HALL),
    (f"> {HALL}\n> ||{MIMIC}||", HALL),
    (f"> {HALL} ||It waits.\n>\n> {MIMIC}||", HALL),
    (f"> {HALL} ||{MIMIC}", HALL),
    (f"> {HALL} %%{MIMIC}%%", HALL),
    (f">!{MIMIC}!<\n\n> {HALL}", HALL),
    (f"> ||{MIMIC}||\n\nThey come in.\n\n> {HALL}", HALL),
    (f'Read aloud: "{HALL} ||{MIMIC}||"', HALL),
    ("> A hall with a chest (GM: a mimic).", HALL[:-1]),
    (f"> {HALL}\n> [!warning]\n> {MIMIC}", HALL),
    (f"> {HALL} (The players don't know that it is a mimic.)", HALL),
    (f"> {HALL} [A mimic (HD unknown), if the party asks.]", HALL),
    ("> A hall (the PCs miss the mimic) with a chest.", HALL),
    ("> A hall with a chest (a mimic, at the referee's whim).", HALL),
    (f"> {HALL} Unknown to the party, it is a mimic.", HALL),
    (f"> DM note: {MIMIC}\n\n> {HALL}", HALL),
    (f"> DM note: {MIMIC}\n> {HALL}", HALL),
]
CALLOUTS = ["[!warning] Spoiler", "[!note]", "[!gm-only]- Hidden", "[!tip|wide] Osk", "[!danger] Careful\n>"]


@pytest.mark.parametrize(("text", "marked"), MARKED)
def test_only_what_is_marked_is_told(text, marked):
    module = f"# Keep\n\n## 1. Hall\n\n{text}\n\n## 2. Cell\n\nBare.\n\n## 3. Well\n\nDeep."
    for room in (read_room("1", text), read_adventure("keep.md", module.encode()).rooms[0]):
        told, kept = split_description(room.text)
        assert told == marked
        assert ("mimic" in kept) == ("mimic" in text)


@pytest.mark.parametrize(
    ("text", "sure"),
    [
        (f"> {HALL}\n\nThe players (all of them) may look.", True),
        (f"> {HALL} (The players don't know that it is a mimic.)", True),
        (f"> {HALL} (It is a mimic.)", False),
        (f"Read aloud: {HALL} [mimic]", False),
        (f"> {HALL} It bites if the PCs open it.", False),
        ("> GM: It is a mimic.\n>\n> It bites.", False),
        (HALL, False),
    ],
)
def test_a_passage_that_may_hold_an_aside_needs_a_second_look(text, sure):
    assert is_sure(read_room("1", text).text) == sure


@pytest.mark.parametrize("callout", CALLOUTS)
@pytest.mark.parametrize("layout", ["{0}\n\n{1}", "{1}\n\n{0}"])
def test_a_callout_is_no_part_of_the_guess(layout, callout):
    text = layout.format(f"> {callout}\n> {MIMIC}\n>\n> It sleeps by day.", HALL)
    module = f"# Keep\n\n## 1. Hall\n\n{text}\n\n## 2. Cell\n\nBare.\n\n## 3. Well\n\nDeep."
    for room in (read_room("1", text), read_adventure("keep.md", module.encode()).rooms[0]):
        told, kept = split_description(room.text)
        assert told == HALL and MIMIC in kept


def test_a_spoiler_is_no_part_of_the_guess():
    assert split_description(read_room("1", f"||{MIMIC}||\n\n{HALL}").text)[0] == HALL


def test_a_room_that_is_quoted_whole_marks_nothing():
    text = f"> **1. Hall.** {HALL}\n>\n> A secret door is north."
    module = f"{text}\n>\n> **2. Cell.** Bare.\n>\n> **3. Well.** Deep."
    for room in (read_room("1", text), read_adventure("keep.md", module.encode()).rooms[0]):
        assert split_description(room.text)[0] == HALL


def test_creatures_in_a_blockquote_are_still_found():
    assert read_room("1", "> Four goblins sit here.\n\nThey are bored.").count == 4


@pytest.mark.parametrize(
    "piece",
    [
        "> ",
        ">\n",
        "> GM: x\ny\n",
        "\n",
        " ",
        '"',
        ". ",
        "> a\n\n",
        "||",
        "||a|| ",
        "(",
        "(a) ",
        "([",
        "> GM: x\n",
    ],
)
@pytest.mark.parametrize("start", ["", "> a", "Read aloud: "])
def test_marks_are_found_in_linear_time(start, piece):
    began = time.process_time()
    split_description(start + piece * (40_000 // len(piece)) + "x")
    assert time.process_time() - began < 1
