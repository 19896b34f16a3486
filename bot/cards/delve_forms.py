"""The forms that a delve's controls open."""

from bot.cards.adventure_forms import form
from bot.cards.characters import options_for
from bot.cards.delve_controls import known_as
from bot.cards.forms import Field, Form
from bot.cards.room import description, pages
from bot.services.delves import Shown
from bot.services.party_lookup import as_typed
from rules.campaign.delve.ways import elsewhere, ways
from rules.model.adventure import Room
from rules.model.house_rules import Rules
from rules.reading.adventures.read_aloud import split_private
from rules.rulebook import SYSTEM, SYSTEMS
from rules.tables.checks import ABILITIES, CHECKS

BY_HOUSE_RULE = "house-rule"
_CHOICES = 25


def key_form(shown: Shown) -> Form:
    adventure, delve = shown.adventure, shown.delve
    rooms = [*(way.room for way in ways(adventure, delve)), *elsewhere(adventure, delve)]
    near = list({str(room.id): known_as(room, delve) for room in rooms}.items())[:_CHOICES]
    fields = [Field("key", "Its key", "12a"), *[Field("room", "Or pick one", choices=near)] * bool(near)]
    return form("Enter a room", ("delve", shown.stored.id, "keyed"), fields)


def effect_form(shown: Shown) -> Form:
    fields = [
        Field("name", "What, as the table will see it", "Wen's Light", True),
        Field("turns", "Turns that it lasts", "6 is an hour. 0 ends it", True),
    ]
    return form("Time a spell or effect", ("delve", shown.stored.id, "timed"), fields)


def settings_form(shown: Shown, rules: Rules) -> Form:
    systems = [(name, each.title) for name, each in SYSTEMS.items()]
    usual = (BY_HOUSE_RULE, f"{SYSTEMS[SYSTEM.of(rules)].title}, by the house rule")
    fields = [
        Field("system", "System for its fights", choices=[usual, *systems]),
        Field("level", "Dungeon level, for the book's tables", "Empty for the adventure's own"),
    ]
    filled = {"system": shown.delve.system or BY_HOUSE_RULE, "level": str(shown.delve.level or "")}
    return form("This delve", ("delve", shown.stored.id, "set"), fields, **filled)


def tell_form(shown: Shown, room: Room, *, guess: bool = False) -> Form:
    """It holds the room's likely opening as a `guess`, if there is one, and otherwise its first page."""
    offered = (guess and description(room)[0]) or pages(split_private(room.text)[0])[0]
    words = Field("words", "Take out what they must not know", required=True, lines=True)
    return form("Reveal to the table", ("delve", shown.stored.id, "told", room.id), [words], words=offered)


def _who(shown: Shown) -> Field:
    """By id, since two members may have one name."""
    standing = [member for member in shown.party.members if member.standing]
    options = {as_typed(int(option.value)): option for option in options_for(standing)}
    return Field(
        "who",
        "Who, or nobody for all",
        choices=[(value, option.label) for value, option in options.items()],
        notes={value: option.description for value, option in options.items() if option.description},
    )


def check_form(shown: Shown) -> Form:
    """Two lists, since one holds only 25."""
    others = [(name, name.capitalize()) for name in CHECKS if name not in ABILITIES]
    fields = [
        Field("what", "Save or check", choices=others),
        Field("ability", "Or an ability roll", choices=[(name, name.capitalize()) for name in ABILITIES]),
        _who(shown),
    ]
    return form("Roll a save or a check", ("delve", shown.stored.id, "checked"), fields)


def damage_form(shown: Shown) -> Form:
    amount = Field("amount", "How much", "1d6", True)
    return form("Take damage", ("delve", shown.stored.id, "damaged"), [amount, _who(shown)], amount="1d6")
