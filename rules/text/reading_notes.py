"""The reader's notes: what it assumed, and what it did not use."""

from collections.abc import Mapping, Sequence

from rules.text.message import Message, message, routine
from rules.text.words import listed, quote

_ENCODINGS = {
    "cp1250": "Windows-1250 (Central European)", "cp1251": "Windows-1251 (Cyrillic)",
    "cp1252": "Windows-1252 (Western)", "cp1253": "Windows-1253 (Greek)", "cp1254": "Windows-1254 (Turkish)",
    "mac_roman": "Mac Roman", "cp932": "Shift JIS",
}  # fmt: skip


def _taken(figures: Mapping[str, object]) -> str:
    words = {
        "hit_dice": "HD {}",
        "morale": "morale {}",
        "undead": "undead",
        "resists": "immunity to normal weapons",
    }
    return listed(words[key].format(value) for key, value in figures.items())


@message
def not_used(passages: Sequence[str]) -> str:
    return f"Not used: {listed(map(quote, passages), most=4)}."


@routine
def description_not_used(passages: Sequence[str]) -> str:
    return f"Taken as description, with no effect on the fight: {listed(map(quote, passages), most=2)}."


@message
def taken_as_key(text: str) -> str:
    return f"{quote(text)} is taken as the number of a room or a table's row, not as a count."


@message
def said_of_all(figures: str, names: Sequence[str]) -> str:
    return f"{quote(figures)} is taken for each of {listed(map(quote, names), most=4)}."


@message
def taken_as_title(text: str) -> str:
    return f"{quote(text)} is taken as the group's name, not as a creature."


@routine
def taken_as_damage(text: str) -> str:
    return f"{quote(text)} has no label, so it is taken as damage."


@message
def figures_are_for(text: str) -> str:
    return f"The figures are taken as those of {quote(text)}."


@message
def count_from_prose(text: str) -> str:
    return f"The stat block gives no number, so it is taken from {quote(text)}."


@message
def points_from_prose(name: str, text: str) -> str:
    return f"{name}: the stat block gives no hit points, so they are taken from the text: {quote(text)}."


@message
def found_in_prose(found: Sequence[str]) -> str:
    return f"There is no stat block, so these were found in the text: {listed(map(quote, found))}."


@message
def one_mount_each(number: int, name: str) -> str:
    are = "is" if number == 1 else "are"
    return f"Each rider has one mount, so there {are} {number:,} of {quote(name)}, which fight too."


@message
def count_assumed(text: str, number: int, by_points: bool) -> str:
    return f"No number was typed for {quote(text)}, so " + (
        "it is one creature."
        if number == 1
        else f"there are {number:,}, {'one for each hit point value' if by_points else 'going by the dice'}."
    )


@message
def number_rolled(name: str, throw: str, raised: bool = False) -> str:
    return f"Number of {name}: {throw}{', raised to 1' if raised else ''}."


@message
def number_averaged(name: str, dice: str, mean: int) -> str:
    return f"Number of {name}: {dice} counts as its mean, {mean:,}."


@message
def not_all_characters() -> str:
    return (
        "Not all of these have a class, so they fight as NPCs, who may flee. Add (PCs) if they are a party."
    )


@message
def names_repeated(names: Sequence[str]) -> str:
    return f"More than one member is called {listed(names)}, so they are numbered."


@message
def summary_is_theirs(name: str) -> str:
    return f"{name}: the typed dice (AD) and hit points (gHP) are taken as theirs, not the whole group's."


@message
def class_assumed(name: str, typed: str, taken: str) -> str:
    if typed:
        return f"{name}: {typed} counts as {taken}."
    return f"No class was typed, so {taken}." if name == taken else f"{name}: no class was typed, so {taken}."


@message
def level_assumed(name: str) -> str:
    return f"{name}: no level was typed, so level 1."


@message
def dice_from_points(name: str, dice: str) -> str:
    return f"{name}: no Hit Dice were typed, so {dice}, to suit the hit points."


@message
def dice_of_a_soldier(name: str, dice: str) -> str:
    return f"{name}: no level or Hit Dice were typed, so a 1st-level Fighter ({dice})."


@message
def magic_weapon_adds(name: str, bonus: int) -> str:
    return f"{name}: a magic weapon adds {bonus:+} to the roll."


@message
def morale_not_used(name: str, text: str) -> str:
    return f"{name}: morale {quote(text)} is not a 2d6 rating, so it is not used."


@routine
def armour_worked_out(name: str, ac: int) -> str:
    return f"{name}: AC {ac}, from armour, any shield and DEX."


@routine
def armour_converted(name: str, text: str, ac: int) -> str:
    return f"{name}: AC {text} in its own game is {ac} in Basic Fantasy."


@routine
def looked_up(name: str, figures: Mapping[str, object]) -> str:
    return f"{name}: {_taken(figures)} from the monster list."


@message
def looked_up_as(name: str, figures: Mapping[str, object], monster: str) -> str:
    return f"{name}: {_taken(figures)} from the monster list, as {monster}."


@routine
def points_are_each_ones(name: str, points: int) -> str:
    return f"{name}: {points:,} hp is taken as each one's."


@message
def maximum_assumed(name: str) -> str:
    return f"{name}: no maximum hp was typed, so the average."


@routine
def points_rolled(name: str, throws: Sequence[tuple[str, int, int]]) -> str:
    """Each throw comes with what the floor of 1 added to it, and the total then."""
    workings = (
        f"{throw}, + {added:,} so that each has at least 1 = {total:,}" if added else throw
        for throw, added, total in throws
    )
    return f"{name}: hit points rolled, {'; '.join(workings)}."


@routine
def points_assumed(name: str, points: Sequence[int], creatures: int, rule: str) -> str:
    return f"{name}: {sum(points):,} hp{' in all' if len(points) > 1 else ' each' * (creatures > 1)}, " + {
        "listed": "from the monster list.",
        "veteran": "as veterans.",
        "rolled": "the mean in place of a roll.",
    }.get(rule, "the average.")


@message
def encoding_assumed(encoding: str) -> str:
    return (
        f"The file is not UTF-8, so it was read as {_ENCODINGS.get(encoding, encoding)}. "
        "If a name looks wrong, save it as UTF-8."
    )


@message
def columns_not_used(headings: Sequence[str]) -> str:
    return f"Columns kept as words, and not used as figures: {listed(map(quote, headings))}."


@message
def rows_left_out(rows: Sequence[tuple[int, str]]) -> str:
    return f"Rows left out, as they hold no figures: {listed((f'{n} ({quote(text)})' for n, text in rows), most=5)}."


@message
def number_column(heading: str, numbering: bool) -> str:
    return f"The column {quote(heading)} is taken as " + (
        "row numbers; head it Count if it says how many." if numbering else "how many there are."
    )


# The choices made in importing a monster


@message
def choices_made(row: int, name: str, choices: Sequence[tuple[str, Message]]) -> str:
    return (
        (f"Row {row} ({name}), " if row else f"{name}: ")
        + "; ".join(f"column {column}: " * bool(column) + str(choice) for column, choice in choices)
        + "."
    )


@message
def replaces_an_earlier_one() -> str:
    return "an earlier one has this name, and is replaced"


@message
def lowest_of_a_range(text: str, lowest: str) -> str:
    return f"{quote(text)} is a range, so HD {lowest} is used"


@message
def gives_no_figure(text: str, key: str) -> str:
    return f"{quote(text)} gives no {'armour class' if key == 'ac' else key}, so it has none"


@message
def one_of_several_ratings(rating: int) -> str:
    return f"of several morale ratings, {rating} is used"


@message
def breath_assumed(dice: str) -> str:
    return f"its breath has no dice, so its Hit Dice, {dice}, are used"


@message
def points_differ() -> str:
    return "the hit points differ, so the average of its dice is used"


@message
def several_columns(first: str, second: str) -> str:
    return (
        f"This row offers both {quote(first)} and {quote(second)}. Paste the one column that you rolled on."
    )


@message
def every_row_is_taken() -> str:
    return "This is a table to roll on, and every row is taken. For one encounter, paste its row alone."


@message
def whose_figures(text: str) -> str:
    return f"I cannot tell whose the figures {quote(text)} are, so check their name and number."


@message
def left_out(text: str) -> str:
    return f"{quote(text)} has no Hit Dice and is no monster that I know, so it is left out."


@message
def prose_not_read() -> str:
    return "I read the labels of this language but not its sentences, so check the names and numbers."


@message
def cells_assumed(cells: Mapping[str, str]) -> str:
    taken = (f"{quote(cell)} as {label}" for label, cell in cells.items())
    return f"The row has no header, so I take {listed(taken)}."


@message
def morale_when_engaged(name: str, rating: int) -> str:
    return f"{name}: of several morale ratings, {rating} is used, the one for a fight under way."


@message
def columns_assumed() -> str:
    return "The row has no header, so it is read as number, AC, HD, move, attacks, damage, save, morale and alignment."
