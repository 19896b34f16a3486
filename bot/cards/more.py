"""A fight card's More… menu. It is the same for everyone, so it has only what players may do."""

from collections.abc import Container
from itertools import islice

from bot.cards.components import Option, Select
from bot.cards.reply import Control, Reply, control_id
from bot.cards.text import clip
from rules.combat.declaration import MenuAction
from rules.combat.rights import GmOnly, reserved_for
from rules.errors import RuleError
from rules.model.fight import Fight
from rules.model.house_rules import WHO_ROLLS
from rules.rulebook import SYSTEMS
from storage.fights import StoredFight

REST = "rest"
AT_FIRST = 8
_OPTIONS = 25
_ROWS = 5
_ALWAYS = [
    Option(label=label, value=value, description=note)
    for value, label, note in (
        (REST, "All my moves…", "For the GM: damage, heal, reinforce, switch, end…"),
        ("status", "Status: each member's hit points", None),
        ("log", "Log: every die, as a file", None),
    )
]


def menu_key(place: int, entry: MenuAction) -> str:
    return f"{entry.action.verb()}:{place}"


def _option(place: int, entry: MenuAction) -> Option:
    return Option(label=clip(entry.label, 100), value=menu_key(place, entry))


def _is_for_players(fight: Fight, entry: MenuAction) -> bool:
    system = SYSTEMS[fight.system]
    if entry.action.needs_gm or WHO_ROLLS.of(fight.rules) == "gm":
        return False
    try:
        return not system.takes_turns or reserved_for(system, fight, entry.action) is not GmOnly.MONSTERS
    except RuleError:  # nobody could take it
        return False


def open_to_players(stored: StoredFight, entries: list[MenuAction]) -> list[tuple[int, MenuAction]]:
    """The first few, each with its place among them all."""
    theirs = ((place, entry) for place, entry in enumerate(entries) if _is_for_players(stored.fight, entry))
    return list(islice(theirs, AT_FIRST - len(_ALWAYS)))


def more(stored: StoredFight, entries: list[MenuAction], row: int = 2) -> Control:
    options = [_option(place, entry) for place, entry in open_to_players(stored, entries)]
    return Select(
        custom_id=control_id("more", stored.id, stored.chain.steps),
        placeholder="More…",
        options=options + _ALWAYS,
        row=row,
    )


def all_my_moves(stored: StoredFight, entries: list[MenuAction], allowed: Container[int]) -> Reply:
    """For one user alone. `allowed` has the places of those that are theirs to take."""
    options = [_option(at, entry) for at, entry in enumerate(entries) if at in allowed]
    pages: list[Control] = [
        Select(
            custom_id=control_id("more", stored.id, stored.chain.steps, row),
            placeholder=clip(f"From {options[at].label}", 100) if at else "Pick a move",
            options=options[at : at + _OPTIONS],
            row=row,
        )
        for row, at in enumerate(range(0, len(options), _OPTIONS)[:_ROWS])
    ]
    said = "What you can do in this fight just now:" if pages else "Just now, every other move is the GM's."
    return Reply(sections=[said], controls=pages, private=True)
