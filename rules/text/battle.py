"""The words of mass battles."""

from rules.text.message import message
from rules.text.words import quote

# A title, and what it does to a battle.
VARIANTS = {
    "fives-and-sixes": (
        "5s and 6s",
        "a longer battle, with time to give orders, in which the winner bleeds too",
    ),
    "last-man-standing": (
        "Last Man Standing",
        "about five rounds, heavy losses on both sides, and either may win",
    ),
    "pursuit": ("Pursuit", "a unit that routs its foe may chase it off the field"),
    "mixed": ("Ordinary Attack Dice", "the larger unit nearly always wins, and unhurt"),
}
ORDERS = {
    "face that foe": "The two fight alone, and those they leave face each other",
    "gang up on that foe": "It joins whoever is fighting that foe",
    "wait in reserve": "It stays out of the fight until it is sent in. Pick no foe.",
}
PAIR_OFF = "Fight every group each round (GM)"
UNITS = "units in one army"


def allies(first: str) -> str:
    return f"{first} and allies"


@message
def in_unit(unit: str, fault: Exception) -> str:
    return f"In the unit {quote(unit)}: {fault}"


@message
def sent_in_by_the_gm(unit: str) -> str:
    return f"{unit} will wait in reserve whatever the round, until the GM sends them in."


@message
def empty_unit(unit: str) -> str:
    return f"Nobody is listed under {quote(unit)}. Type its creatures after it, such as 100 orcs."


@message
def units_run_together(text: str) -> str:
    return f"I cannot tell where one unit ends in {quote(text)}. Put a semicolon between units."


@message
def army_merged(into: str) -> str:
    return (
        f"Several units cannot all merge into {into}. List them as one group, or leave out the option into."
    )


@message
def nothing_to_pair() -> str:
    return "Each side has only one unit fighting, so there is nothing to pair. /fight reinforce adds more."


@message
def last_in_line(unit: str) -> str:
    return f"{unit} cannot go into reserve: no other unit of that side is fighting."


@message
def no_unit_named() -> str:
    return "Say which unit the order is for, in the option unit."


@message
def gang_up_on_whom(unit: str) -> str:
    return f"Say whom {unit} should gang up on: pick a foe too."


@message
def variant_too_late() -> str:
    return "A variant can be chosen only before the first round. Undo back to there, or start again."
