"""What the answer to an edit says was replaced."""

import pytest

from bot.services.edit_words import what_changed
from rules.campaign.sheets import edit_sheet
from tests.rules.campaign.people import person


@pytest.mark.parametrize(("typed", "shield_named"), [("chainmail", False), ("chainmail, no shield", True)])
def test_only_the_armour_that_came_off_is_named(typed, shield_named):
    was = person("Bo F1 hp 5, leather armor, shield")
    old = what_changed(was, edit_sheet(was, {"armour": typed})[0], {"armour": typed}).partition(typed)[2]
    assert ("leather" in old, "shield" in old) == (True, shield_named)
