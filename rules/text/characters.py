"""Refusals and notes about characters, their money and their spells, and what their rolls are for."""

from collections.abc import Mapping, Sequence

from rules.text.message import message
from rules.text.words import count, listed, quote, suggest

RULE_HELP = {
    "game": "Whose initiative, morale, wandering checks, light and gold as XP: Basic Fantasy's or B/X's.",
    "gold-xp": "Each gold piece awarded gives 1 XP. With game bx it is on unless set.",
    "one-level": "An award stops 1 XP short of a second level.",
    "award": "A fight's XP and coins wait for the Award button, or are given as it ends.",
}

GEAR_ITEMS = "items of gear"
ITEM_LENGTH = "characters in an item"
SPELLS_KNOWN = "spells on a sheet"
EXPERIENCE = "XP"
COINS = "coins of one kind"
LOOT_ITEMS = "entries in a loot list"
NOTES = "characters in the notes"
ATTACK_BONUS = "attack bonus"
LOYALTY = "loyalty"
ATTACKS = "attacks"
BODIES = "bodies to search"
TREASURE_TYPES = "treasure types at once"
ROLLED_AT_ONCE = "characters to roll at once"

FOR_TREASURE = "treasure"
FOR_A_CHARACTER = "a new character"
FOR_HIT_POINTS = "hit points"
FOR_A_CHECK = "a check"
FOR_A_SPELL = "a spell"

MAGIC_POTION = "Potion of {}"
MAGIC_SCROLL = "Scroll of {}"
MAGIC_THING = "{} of {}"
SILVER = "Silver {}"
FISTS = "Fists 1d3"


def coins(amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{amount:,} {coin}" for coin, amount in amounts.items() if amount)


def worth(copper: int) -> str:
    return f"{copper // 100:,} gp" if copper % 100 == 0 else f"{copper / 100:,.2f}".rstrip("0") + " gp"


def item(name: str, value: int, many: int) -> str:
    price = f" ({worth(value)}{' each' * (many > 1)})" if value else ""
    return f"{many:,} × {name}{price}" if many > 1 else f"{name}{price}"


def company_of(leader: str) -> str:
    return f"{leader}'s Company"


@message
def how_to_give_spells() -> str:
    return (
        "Spells count under a label, as in “Spells: sleep, magic missile”. To add them now, use /character edit "
        "with spells; /character prepare readies today's, such as “cure light wounds x2”."
    )


@message
def how_to_give_money() -> str:
    return "Money counts under a label, as in “Gold: 12”. To set it now, use /character edit with gold."


@message
def not_coins(typed: str) -> str:
    return f"I cannot read {quote(typed)} as money. Give whole coins, such as 120, or 20 gp and 5 sp."


@message
def cannot_pay(who: str, has: Mapping[str, int], cost: Mapping[str, int]) -> str:
    return f"{who} has {coins(has) or 'no money'}, and cannot pay {coins(cost)}."


@message
def not_a_number(what: str, typed: str) -> str:
    return f"The {what} must be a whole number, not {quote(typed)}."


@message
def out_of_range(what: str, number: int, low: int, high: int) -> str:
    return f"The {what} must be from {low:,} to {high:,}, not {number:,}."


@message
def not_armour(typed: str) -> str:
    return (
        f"{quote(typed)} is not in the book's list: leather armour, chain mail, plate mail and shield, with any plus, "
        "or none. For anything else, give the option ac."
    )


@message
def worn_and_not(armour: str) -> str:
    return f"That says both to wear {quote(armour)} and not to. Give only what they are to wear."


@message
def not_a_weapon(typed: str) -> str:
    return (
        f"{quote(typed)} is not in the book's list of weapons. Give its dice too, as in katana 1d10; "
        "or type silver, +1, two-handed, concealable or none."
    )


@message
def too_few_items(who: str, has: str, wanted: int) -> str:
    return f"{who} has only {has}, and cannot drop {wanted:,}."


@message
def hit_points_stay(most: int) -> str:
    return f"Hit points stay at {most:,}: set max-hp to lower them."


@message
def not_listed(who: str, typed: str, has: Sequence[str]) -> str:
    return f"{who} has no {quote(typed)}.{suggest(typed, has)}"


@message
def nothing_to_remove(who: str, phrase: str, typed: str, has: Sequence[str]) -> str:
    return (
        f"{who} has no {quote(typed)} to remove.{suggest(typed, has)} "
        f"If {quote(phrase)} is the name of something new, put + before it."
    )


@message
def added_or_removed(typed: str) -> str:
    return f"Is {quote(typed)} to be removed too, or added? Put - or + before it."


@message
def how_many(typed: str) -> str:
    return f"How many is {quote(typed)}? Give a number."


@message
def no_count_of(who: str, has: str) -> str:
    return f"{who} has {quote(has)}, which does not say how many. Give -{has}, and then what is left."


@message
def bought_or_sold(typed: str) -> str:
    return f"Was {quote(typed)} bought or sold? Begin with that word, or with + if it is all a name."


@message
def one_price(typed: str) -> str:
    return f"Put a comma between the deals in {quote(typed)}, as in: sold axe for 3 gp, bought rope for 1 gp."


@message
def price_or_money(typed: str) -> str:
    return f"Is {quote(typed)} part of the price before it? If so leave out the comma, and if not put + before it."


@message
def no_price_here(typed: str) -> str:
    return f"Give {quote(typed)} without its price, and pay with gold."


@message
def price_and_gold() -> str:
    return "The price in gear changes their money already. Leave out either that or gold."


def uses_of(many: int, name: str) -> str:
    return f"{many:,} {'use' if many == 1 else 'uses'} of {name}"


@message
def no_swapping(typed: str) -> str:
    return f"Give {quote(typed)} as what goes and what comes, as in: -sword, +axe."


@message
def hit_points_take_no_sign(typed: str, hp: int) -> str:
    return (
        f"hp sets their hit points, now {hp:,}, so it cannot be {quote(typed)}. "
        "Give the new number, or use /party damage or /party heal."
    )


@message
def takes_no_sign(field: str, typed: str) -> str:
    return f"{field} cannot be {quote(typed)}. Give the new number, with no sign."


@message
def taken_as_descending(typed: int, ac: int) -> str:
    return f"AC {typed} was taken as descending, which is {ac} on Basic Fantasy's rising scale."


@message
def taken_as_ac(typed: str, ac: int) -> str:
    return f"AC {quote(typed)} is {ac} on Basic Fantasy's scale, where no armour is 11."


@message
def which_item(typed: str, fits: Sequence[str]) -> str:
    return f"{quote(typed)} could be {listed(fits, 'or')}. Give more of its name."


@message
def against_the_book(who: str, thing: str) -> str:
    return f"By the book, {who}'s class or race does not use {thing}."


@message
def typed_ac_stays(ac: int, derived: int) -> str:
    return f"AC stays {ac}, as it was typed. Gear and DEX give {derived}: set ac to auto to follow them."


@message
def unknown_treasure(typed: str) -> str:
    return (
        f"{quote(typed)} is not a treasure type. Give a lair's (A to O), bodies' (P to V, as in 6 Q) "
        "or a dungeon level's (level 3). Several go with commas."
    )


@message
def nothing_to_award() -> str:
    return "There is nothing to award. Give xp or gold."


@message
def nobody_to_share() -> str:
    return "Nobody in the party is alive to take a share."


@message
def nothing_to_share() -> str:
    return "The purse holds too little to give everyone a coin."


@message
def awarded_already() -> str:
    return "That has been awarded already. /party history shows it."


@message
def award_is_gone() -> str:
    return "That award has been taken back already."


@message
def has_left(who: str) -> str:
    return f"The award cannot be taken back: {who} is no longer in the party."


@message
def has_levelled(who: str, level: int) -> str:
    return f"The award cannot be taken back: {who} has reached level {level} with it."


@message
def has_spent(who: str, given: str) -> str:
    return f"The award cannot be taken back: {who} no longer has the {given} that it gave."


THE_PURSE = "the party's purse"


@message
def no_class(who: str) -> str:
    return f"{who} has no class. /character edit can give them one."


@message
def top_level(who: str, level: int) -> str:
    return f"{who} is level {level}, and the book's tables go no higher."


@message
def too_little_xp(who: str, has: int, needs: int, level: int) -> str:
    return f"{who} has {has:,} XP, and level {level} takes {needs:,}."


@message
def cannot_act(who: str, condition: str) -> str:
    return f"{who} is {condition}, and cannot do that."


@message
def unknown_class(typed: str, known: Sequence[str]) -> str:
    return f"{quote(typed)} is not one of the book's classes: {listed(known, 'or')}."


@message
def unknown_race(typed: str, known: Sequence[str]) -> str:
    return f"{quote(typed)} is not one of the book's races: {listed(known, 'or')}."


@message
def class_not_for_race(calling: str, race: str, races: Sequence[str]) -> str:
    return f"By the book no {race} is a {calling}. The race may be {listed(races, 'or')}."


@message
def too_many_retainers(who: str, most: int) -> str:
    return f"{who} can have {count(most, 'retainer')} at most: 4, and their CHA bonus."


@message
def retainer_cannot_employ(who: str) -> str:
    return f"{who} cannot be both a retainer and an employer."


@message
def retainer_outranks(who: str, employer: str) -> str:
    return f"By the book a retainer has at most half their employer's level, and {who} has more than half {employer}'s."


@message
def not_their_spell(who: str, calling: str, spell: str) -> str:
    return (
        f"{spell} is not a {calling} spell, so {who} cannot cast it."
        if calling
        else f"{who} casts no spells."
    )


@message
def no_slots(who: str, spell: str, level: int) -> str:
    return f"{spell} is a level {level} spell, and {who} has no slots of that level yet."


@message
def slots_spent(who: str, spell: str, level: int) -> str:
    return f"{who} has no level {level} slot left today for {spell}. A night's rest restores them."


@message
def not_prepared(who: str, spell: str, ready: Sequence[str]) -> str:
    return f"{who} does not have {spell} ready, only {listed(ready)}. /character prepare changes that."


@message
def too_many_spells(who: str, level: int, wanted: int, slots: int) -> str:
    return (
        f"That is {count(wanted, 'spell')} of level {level}, and {who} has {count(slots, 'slot')} for them."
    )


@message
def unknown_check(typed: str, known: Sequence[str]) -> str:
    return f"No check is called {quote(typed)}.{suggest(typed, known)} Try {listed(known, 'or', most=len(known))}."


@message
def not_a_thief(who: Sequence[str], skill: str) -> str:
    return (
        f"Only a thief can {skill}, and {'none of them is one' if len(who) > 1 else who[0] + ' is not one'}."
    )


@message
def no_score(who: str, ability: str) -> str:
    return f"{who} has no {ability} score to roll under. /character edit can give one."


@message
def no_damage(typed: str) -> str:
    return f"I cannot use {quote(typed)} as damage. Give dice or a number above 0."


@message
def no_retainers(who: Sequence[str]) -> str:
    return f"Only a retainer has loyalty, and {'none of them is one' if len(who) > 1 else who[0] + ' is not one'}."


@message
def nobody_is_hurt(named: str) -> str:
    return f"{named + ' has no wounds to heal' if named else 'Nobody is hurt'}, so the spell was not cast."


@message
def name_the_dead(spell: str) -> str:
    return f"{spell} needs one dead character as its target."


@message
def nobody_stands() -> str:
    return "Nobody in the party is standing. /party heal or /party rest mends the living."


@message
def not_scores(typed: str) -> str:
    return f"I cannot read {quote(typed)} as ability scores. Give them as STR 16, DEX 9, or all six in order."


@message
def needs_a_class(name: str) -> str:
    return f"What class is {quote(name)}? Type it after the name, with the level: Fighter 2, or Elf Magic-User 1."
