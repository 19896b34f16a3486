"""The reader's refusals of a text, each with the cause and a form that works."""

from collections.abc import Sequence

from rules.text.message import Message, message
from rules.text.words import count, listed, quote, shorten

UNNAMED = "Unnamed group"
_MONSTER = "Bog Imp: AC 13, HD 2, Dam 1d6, ML 8"
_FORMS = {
    "hd": ("Hit Dice", "HD 2, HD 4+1, HD 1-1, HD 1/2 or HD 1d4"),
    "hp": ("hit points", "a number from 0 up: hp 9, hp 5/9, 4 hp each or hp 6, 4, 3"),
    "max_hp": ("hit points", "a whole number such as 9"),
    "ad": ("Attack Dice", "AD: 5d8+2d6+3"),
    "ghp": ("group hit points", "gHP: 65 or gHP: 40/65"),
    "ac": ("an armour class", "AC 14, AC 6 or AC 6 [13]"),
    "morale": ("morale", "a rating from 2 to 12, such as ML 8"),
    "level": ("a level", "a whole number from 0 to 99"),
    "class": ("a class", "Fighter, Cleric, Magic-User, Thief or two of them, such as MU/Thief"),
    "count": ("a number of creatures", "6, six or 2d4"),
    "ability": ("an ability score", "a score from 3 to 18, or a bonus such as +2"),
    "abilities": ("ability scores", "six scores in the order STR INT WIS DEX CON CHA"),
    "condition": ("a condition", "standing, fallen, paralysed, petrified or dead"),
    "shield": ("yes or no", "yes or no"),
    "weapon": ("a weapon", "silver, +1, two-handed +2, concealable or none"),
}


def characters_in_name(name: str) -> str:
    return f"characters in the name {quote(name)}"


def and_more(name: str, more: int) -> str:
    return f"{name} and {more:,} more"


@message
def in_row(row: int, name: str, column: str, cause: Message | str) -> str:
    return f"Row {row}{f' ({shorten(name, 40)})' * bool(name)}{f', column {column}' * bool(column)}: {cause}"


@message
def unreadable(key: str, text: str) -> str:
    return "I cannot read {} as {}. Type {}.".format(
        quote(text), *_FORMS.get(key, ("a number", "a whole number"))
    )


@message
def endless_word(word: str) -> str:
    return f"{quote(word)} is too long for a name or a figure. Put spaces between the words."


@message
def backward_range(text: str) -> str:
    return f"I cannot read {quote(text)} as a range. Type the lower number first, or dice: 2d4."


@message
def broken_figure(text: str) -> str:
    return f"I cannot read {quote(text)} as one figure. Type, for example: 6 orcs HD 1+1, 5 hp each."


@message
def range_of_hit_dice(text: str, lowest: str) -> str:
    return (
        f"{quote(text)} is a range of Hit Dice. Type the one you want, such as HD {lowest}; "
        "for less than one die, type HD 1d4 or HD 1-4 hp."
    )


@message
def how_many(text: str) -> str:
    return f"How many is {quote(text)}? Type a whole number or dice: 6 orcs, 2d4 wolves."


@message
def counted_already(text: str) -> str:
    return (
        f"I cannot tell whether {quote(text)} is counted already. "
        "Type each kind with its own number: 5 orcs and 1 shaman HD 2."
    )


@message
def so_many_each(text: str) -> str:
    return (
        f"{quote(f'each with {text}')} leaves their number open. Type how many in all: 6 orcs and 12 wolves."
    )


@message
def no_multiplying(text: str) -> str:
    return f"I do not work out {quote(text)}. Type how many there are in all, as in 12 orcs."


@message
def count_of_none(text: str) -> str:
    return f"{quote(text)} counts nobody. Type a number from 1 up: 6 orcs."


@message
def one_or_several(text: str) -> str:
    return (
        f"How many characters is {quote(text)}? Put a comma between two of them, and a slash between one's "
        "classes: fighter 3, cleric 2, elf fighter/mage 2."
    )


@message
def names_alone(names: Sequence[str]) -> str:
    typed = ", ".join(
        f"{name} {calling} 1" for name, calling in zip(names, ("Fighter", "Cleric"), strict=False)
    )
    return f"If those are characters, give each a class and level: {typed}. Or type {len(names)} PCs."


@message
def whose_level(text: str) -> str:
    return f"I cannot tell who is of which level in {quote(text)}. Give one each: 3 PCs, levels 1, 1 and 3."


@message
def band_of_what(text: str) -> str:
    return f"I cannot tell who {quote(text)} are. Type their number and kind: 5 PCs level 2, or 5 bandits."


@message
def name_unclear(text: str) -> str:
    return f"I cannot tell where the name begins in {quote(text)}. Put a semicolon before the name."


@message
def two_values(key: str, first: str, second: str) -> str:
    return (
        f"There are two values for { {'ghp': 'gHP', 'morale': 'ML'}.get(key, key.upper() if len(key) < 3 else key) }: "
        f"{quote(first)} and {quote(second)}. Keep one, "
        "or put a name before each creature's figures: "
        + ("Ana Fighter 3; Bo Cleric 2." if key in ("class", "level") else "6 orcs HD 1; Chief HD 2.")
    )


@message
def two_levels(name: str, first: object, second: object) -> str:
    return f"{quote(name)} has two levels, {first} and {second}. Keep one."


@message
def two_melee_bonuses(in_the_dice: int, other: int | None) -> str:
    return f"There are two melee bonuses: {in_the_dice:+} in the AD, and {other:+}. Keep one."


@message
def figure_with_no_label(text: str) -> str:
    return (
        f"I cannot tell what the figure in {quote(text)} is. Give it a label: "
        "HD 2, hp 9, damage 1d6, or AD: 6d8 gHP: 30."
    )


@message
def not_one_group(text: str) -> str:
    return f"{quote(text)} is not one group. Type one side at a time: 6 orcs and an ogre."


@message
def nobody() -> str:
    return "I found nobody to fight in that. Type a group, such as 6 orcs or 4 adventurers, or paste a stat block."


@message
def nobody_in_the_party() -> str:
    return "I found no character in that. Type one on each line, such as: Garrick Fighter 4 STR 17 hp 26."


@message
def nobody_in_prose(counted: Sequence[str]) -> str:
    return "This text has no stat block, and gives no number for any monster that I know. " + (
        f"If {listed(map(quote, counted), 'or', 4)} should fight, type that with its Hit Dice, as in 3 bog imps HD 2."
        if counted
        else "Type who fights, such as 6 orcs, or 3 bog imps HD 2."
    )


@message
def no_name_or_dice() -> str:
    return "I cannot tell who these are. Type a group such as 6 orcs, 4 adventurers or 4 guards HD 1."


@message
def no_class() -> str:
    return "there is no class or Hit Dice. Type one, such as Fighter."


@message
def empty_name() -> str:
    return "the name is empty. Give every member a name."


@message
def no_dice(why: Message, name: str, number: int, players: bool) -> str:
    name = name[4:] if name.lower().startswith("the ") and not players else name
    return f"{why} For one of your own, add its {'class' if players else 'Hit Dice'}, as in: " + (
        f"{shorten(name, 40)} Fighter 2 hp 11." if players else f"{number} {shorten(name, 40)} HD 2."
    )


@message
def unknown_monster(name: str, near: Sequence[str]) -> str:
    return f"I know no monster called {quote(name)}." + f" Did you mean {listed(near, 'or')}?" * bool(near)


@message
def could_be(name: str, choices: Sequence[str]) -> str:
    advice = "If so, type that." if len(choices) == 1 else "Type the one you mean."
    return f"{quote(name)} could be {listed(choices, 'or')}. {advice}"


@message
def names_two_monsters(name: str, first: str, second: str) -> str:
    return (
        f"{quote(name)} names both {first} and {second}. "
        f"Put a comma between two kinds, or give one creature its Hit Dice: {shorten(name, 40)} HD 3."
    )


@message
def above_the_maximum(text: str) -> str:
    return f"{quote(text)} is more hit points than the maximum. Type current/maximum, as in 5/9."


@message
def points_for_another_count(text: str, values: int, creatures: int) -> str:
    return (
        f"{quote(text)} is {count(values, 'hit point value')} for {count(creatures, 'creature')}. "
        "Type one value for each, or one for all: 4 hp each."
    )


@message
def each_or_in_all(points: int, dice: str, creatures: int) -> str:
    return (
        f"“{points} hp” is more than one creature's dice ({dice}) can give. "
        f"Type “{points} hp each”, or “gHP {points}” for all {creatures:,} together."
    )


@message
def no_hit_points(text: str) -> str:
    return f"{quote(text + ' hp')} leaves no hit points. Type 1 or more, or current/maximum: 0/8."


@message
def no_hit_points_at_all() -> str:
    return "Nobody in this group has any hit points. Type 1 or more: 4 hp each, or gHP: 20."


@message
def points_do_not_add_up(total: int, typed: int) -> str:
    return f"The hit points add up to {total:,}, but gHP says {typed:,}. Correct one, or leave one out."


@message
def no_monster() -> str:
    return f"There is no monster here. Paste a stat block, such as {_MONSTER}."


@message
def monster_needs_a_name() -> str:
    return f"A monster needs a name before its figures, as in {_MONSTER}."


@message
def monster_needs_hit_dice(name: str) -> str:
    return f"{quote(name)} has no Hit Dice. Give them, as in {_MONSTER}."


@message
def no_such_figure(key: str, keys: Sequence[str]) -> str:
    return f"A member has no {quote(key)}. You can change {listed(keys, 'or', len(keys))}."


@message
def too_many_wounds(name: str, wounds: int) -> str:
    return f"{name} cannot have {wounds:,} wounds: the most is one for each Hit Die."


@message
def edited_above_the_maximum(name: str, hp: int, most: int) -> str:
    return f"{name} cannot have {hp:,} hp with a maximum of {most:,}. Change hp and max-hp together."
