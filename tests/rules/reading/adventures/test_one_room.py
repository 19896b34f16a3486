"""A text that is given as one room."""

import pytest

from rules.errors import ReadError
from rules.reading.adventures import read_room


@pytest.mark.parametrize(
    "text",
    [
        "# Barrow\n\nAn old grave.\n\n## 1. Hall\n\n3 goblins.\n\n## 2. Cell\n\nBare.\n\n## 3. Well\n\nAn ogre.",
        "## Room 1: Hall\nBare.\n## Room 2: Cell\nBare.",
        "**1. Hall.** Three goblins sit here.\n\n**2. Cell.** Bare.",
        "1. Guard Post. Three goblins sit here.\n2. Old Cell. Bare.\n3. Well. Deep.",
        "An old grave.\n\n1. Guard Post. Three goblins sit here.\n\n2. Old Cell. Two orcs sleep here.",
    ],
)
def test_several_keyed_rooms_are_not_merged(text):
    with pytest.raises(ReadError) as refusal:
        read_room("1", text)
    assert refusal.value.kind == "several_rooms"


@pytest.mark.parametrize(
    "text",
    [
        "## 4. Hall\n\nThree levers.\n\n1. **Red.** It opens the door.\n2. **Blue.** It floods the room.",
        "Three levers.\n1. Red Lever. It opens the door.\n2. Blue Lever. It floods the room.",
        "## 4. Hall\nBare.\n### 4a. Alcove\n2 orcs.\n### 4b. Niche\n3 goblins.",
        "## Hall\nBare.\n### The Altar\nStone.\n### Tactics\nThey flee.",
        "Roll 1d4:\n1. 2 orcs\n2. 3 goblins\n3. Nothing\n4. An ogre",
        "1 ogre\n2 orcs\n3 goblins",
        "1 Ogre: AC 15, HD 4\n2 Orcs: AC 14, HD 1",
        "1 Ogre\nAC 15, HD 4\n\n2 Orcs\nAC 14, HD 1",
        "**1 Ogre** AC 15, HD 4\n\n**2 Orcs** AC 14, HD 1",
        "## 4. Hall\nBare.\n### 1 Ogre\nAC 15, HD 4\n### 2 Orcs\nAC 14, HD 1",
    ],
)
def test_a_rooms_own_lists_and_parts_are_no_rooms(text):
    assert read_room("4", text).text
