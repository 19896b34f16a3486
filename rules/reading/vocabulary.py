"""The words of the games, as the reader meets them in folded text."""

import re
from functools import lru_cache

from rules.monsters.names import singular_word
from rules.tables.classes import CLERIC, FIGHTER, MAGIC_USER, THIEF


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)"
DIE = r"[0-9]*d(?:[0-9]+|%)"
ROLL = rf"(?:{DIE}(?: ?[+-] ?[0-9]+(?![0-9d]))?|[0-9]+ ?- ?[0-9]+(?:\+[0-9]+)?)"
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")

NUMBER_WORDS = {
    word: n
    for n, word in enumerate(
        re.findall(
            r"\w+",
            "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
            "sixteen seventeen eighteen nineteen twenty",
        )
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
MULTIPLES = {
    "pair": 2,
    "couple": 2,
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
    "million": 10**6,
}
ORDINALS = ("zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")

CLASS_NAMES = {
    FIGHTER: r"fighters?|fighting[ -]m[ae]n|ftr",
    CLERIC: r"clerics?|clr",
    MAGIC_USER: r"magic[ -]{0,3}users?|m[-.]?u|mages?|wizards?",
    THIEF: r"thief|thieves|thf",
}
# Classes of other games, and the one whose dice and saves they take.
KINDRED_CLASSES = {
    FIGHTER: r"paladins?|rangers?|barbarians?",
    CLERIC: r"druids?|monks?",
    MAGIC_USER: r"illusionists?|sorcer(?:ers?|ess)",
    THIEF: r"assassins?|rogues?|bards?",
}
RACE_NAMES = {
    "Half-Elf": r"half[ -]?el(?:f|ves|ven)",
    "Half-Orc": r"half[ -]?orcs?",
    "Human": r"humans?",
    "Dwarf": r"dwar(?:fs?|ves|ven)",
    "Elf": r"el(?:f|ves|ven|vish)",
    "Halfling": r"halflings?|hobbits?",
}
ALIGNMENT = r"(?:lawful|chaotic|neutral(?:ity)?|law|chaos|good|evil|any|unaligned|[lnc][gne]?)\b"

ATTACKS = _set(
    "attack claw bite horn hoof tusk tail sting stinger "
    "beak talon tentacle fist touch gaze gore butt kick hug "
    "trample slam punch pincer spit spray breath strike limb leg fin spike cane swarm pseudopod constrict "
    "constriction crush swallow grab drain tongue wing rake snakebite entangle rock boulder bludgeon mandible"
)
GEAR = ATTACKS | _set(
    "weapon sword longsword shortsword broadsword greatsword scimitar axe battleaxe handaxe mace club spear "
    "ax battleax handax "
    "dagger knife bow shortbow longbow crossbow sling staff "
    "quarterstaff hammer warhammer flail polearm halberd "
    "pike lance javelin dart arrow bolt morningstar maul trident whip net cudgel blade shield armor armour "
    "mail chainmail chain plate leather helm helmet unarmored unarmoured potion scroll ring wand spell torch "
    "gp sp cp ep pp gold silver copper coin gem jewel ration poison paralysis disease damage dmg"
)
UNITS = _set(
    "each ea apiece total point pt round turn day hour minute foot feet ft yard mile level time per none nil "
    "melee missile hit hp hd xp ac ml mv morale save move vs versus bonus year lb dice"
)
FILLERS = _set(
    "each ea apiece all total having has have with and or by the a an of at only combat for stats in "
    "male female none nil see below above special"
)
ROLES = _set(
    "leader war chief chieftain boss king queen lord captain "
    "sergeant lieutenant champion warrior archer guard "
    "scout shaman raider soldier sentry ally minion brute bodyguard spearman bowman swordsman crossbowman "
    "slinger skirmisher berserker patrol band pack horde warband tribe gang alpha elite grunt mook servant "
    "fighter cleric thief mage wizard sorcerer ranger assassin barbarian druid"
)
# Soldiers whom no monster list has, and who are one man each.
RANKS = _set(
    "hireling henchman retainer mercenary footman infantry militia militiaman levy cavalry horseman "
    "archer bowman longbowman crossbowman slinger spearman pikeman swordsman axeman"
)
VERBS = _set(
    "is are was were will be been has have can cannot may must they it who which that if when there while "
    "attack attacks lurk lurks wait waits hide hides appear "
    "appears stand stands sit sits charge holds contains"
)
LINKS = _set("from in on at into to for by near inside behind armed wielding wearing carrying guarding using")


def words(plain: str) -> list[str]:
    return list(map(singular_word, WORD.findall(plain)))


@lru_cache(maxsize=512)
def is_gear(plain: str) -> bool:
    """`2 claws` and `a silver dagger` are; `3 rock baboons` and `2 sword spiders` are not."""
    nouns = words(re.sub(rf"\b{DIE}|\(.*|\b(?:each|ea|of|or|per|for|in)\b.*", " ", plain, flags=re.S))
    if nouns[-2:] in ([weight, "foot"] for weight in ("light", "heavy", "armored", "armoured")):
        return False
    return bool(nouns) and (nouns[-1] in GEAR or nouns[-1] in UNITS)


@lru_cache(maxsize=512)
def is_prose(plain: str) -> bool:
    said = WORD.findall(re.sub(r"\([^()]*\)", "", plain))
    verbs = sum(word in VERBS for word in said[1:])
    return len(said) > 8 or verbs > 0 or (len(said) > 4 and any(word in LINKS for word in said))
