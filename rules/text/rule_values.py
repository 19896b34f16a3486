"""What each value of each house rule does, for someone who has not read the manual."""

MEANINGS = {
    "system": {
        "attack-dice": "Each side rolls all its Hit Dice at once. Quick, for hordes; armour is ignored.",
        "fighter-units": "Each group attacks as one fighter, with a d20 against armour class.",
        "chainmail": "Handfuls of d6s by troop type, and each hit kills a man.",
        "averaged-hits": "A d20 to hit and no damage roll: hit points are counted in hits.",
        "red-white-blue": "Duels with hands of d6s, in which defenders choose to block or parry.",
        "damage-matrix": "One roll settles both hit and damage, by Hit Dice against armour.",
        "by-the-book": "Basic Fantasy's own combat: initiative, a d20 to hit, weapons and spells.",
    },
    "stakes": {
        "retreat": "A party beaten in group combat limps away alive. Those who died stay dead.",
        "deadly": "A party that is beaten is killed to the last.",
        "heroic": "No character ever dies. A beaten party limps away.",
    },
    "prisoners": {
        "off": "Defeated monsters are all slain.",
        "on": "One or two of each defeated group of monsters are taken alive.",
    },
    "surprise": {
        "none": "Nobody is surprised.",
        "side": "The first side surprises its foes, who deal no damage in round 1.",
        "versus": "The foes surprise the first side, which deals no damage in round 1.",
        "roll": "Each side rolls a d6, and is surprised on 1 or 2.",
        "side-ambush": "The first side lies in ambush: its foes are surprised on 1 to 4 of a d6.",
        "versus-ambush": "The foes lie in ambush: the first side is surprised on 1 to 4 of a d6.",
    },
    "hit-points": {
        "average": "Creatures whose hit points are not typed get the average: 5 for an orc.",
        "veteran": "Creatures whose hit points are not typed get 7½ for each d8: 8 for an orc.",
        "rolled": "Creatures whose hit points are not typed roll them as the fight starts.",
    },
    "monster-saves": {
        "average": "A group of monsters saves as a Fighter of its average Hit Dice.",
        "strongest": "A group of monsters saves as a Fighter of its highest Hit Dice.",
    },
    "who-rolls": {
        "anyone": "Anyone in the channel may roll a round, cast or tend.",
        "party": "Only a fight's GMs and those with a character in it may roll, cast or tend.",
        "gm": "Only a fight's GMs may roll a round, cast or tend.",
    },
    "game": {
        "basic-fantasy": "Initiative, morale, wandering monsters, light and XP follow Basic Fantasy.",
        "bx": "Initiative, morale, wandering monsters and light follow B/X, and gold gives XP.",
    },
    "gold-xp": {"off": "Gold gives no XP.", "on": "Each gold piece awarded also gives 1 XP."},
    "one-level": {
        "on": "One award raises a character one level at most: it stops 1 XP short of the next.",
        "off": "One award may raise a character several levels.",
    },
    "award": {
        "ask": "A fight's XP and coins are given when someone presses Award.",
        "auto": "A fight's XP and coins are given as soon as it ends.",
    },
    "variant": {
        "mixed": "Each creature rolls its own Hit Dice. The loser takes twice the difference.",
        "d6-only": "Every Hit Die is rolled as a d6, or as the house rule die says.",
        "fives-and-sixes": "Only d6s, counting 5s and 6s. The loser takes 5 for each one fewer.",
        "last-man-standing": "No hit points: only 5s and 6s roll again, until one side has no dice.",
    },
    "die": {f"d{n}": f"Every Hit Die is rolled as a d{n}." for n in (4, 6, 8, 10, 12, 20)},
    "sum-faces": {
        "off": "Each 5 or 6 that the loser cannot match deals 5 damage.",
        "on": "Each 5 or 6 that the loser cannot match deals what it shows.",
    },
    "cap-penalty": {
        "off": "A group's penalty to damage counts in full: −10 for ten goblins.",
        "on": "A group's penalty to damage is −4 at worst.",
    },
    "minimum-damage": {
        "off": "A winner with a large penalty may deal no damage.",
        "on": "The winner of a round always deals at least 5.",
    },
    "last-man-tie": {
        "draw": "If both sides lose their last dice together, the fight is a draw.",
        "reroll": "If both sides would lose their last dice together, they roll again.",
    },
    "morale": {
        "on": "Monsters who are badly hurt roll 2d6, and flee if it is over their morale.",
        "off": "Monsters never flee: they fight to the last.",
    },
    "pursuit": {
        "off": "Victors hold their ground when their foes flee.",
        "on": "Monsters whose foes flee check morale, and on a failure give chase for 1d6 rounds.",
    },
    "kill-shock": {
        "a": "A party that loses half its hit points at a blow saves once, or a character falls.",
        "b": "When a party loses half its hit points at a blow, one character saves or falls.",
        "c": "When a party loses half its hit points at a blow, every character saves or falls.",
        "off": "No character falls until the whole party is beaten.",
    },
    "kill-shock-save": {
        "death-ray": "To stay standing after a heavy blow takes a save against death ray.",
        "armour": "To stay standing after a heavy blow takes a d20 at or under armour class.",
    },
    "kill-shock-result": {
        "fallen": "A character felled by a heavy blow bleeds, and lives if tended in time.",
        "dead": "A character felled by a heavy blow is killed at once.",
    },
    "monster-abilities": {
        "off": "In Attack Dice, monsters use breath, poison and the like only when the GM says.",
        "on": "In Attack Dice, monsters use breath, poison and the like by themselves.",
    },
    "corridor": {"off": "Everyone can fight at once.", "on": "Only three of each side can fight at once."},
    "extra-hit-die": {
        "off": "Everyone has their usual hit points.",
        "on": "Creatures of half a Hit Die have 1d6 hit points, and everyone else 1d6 more.",
    },
    "as-written": {
        "off": "A unit makes one attack, for 1d6 plus its Hit Dice.",
        "on": "A unit makes one attack for each Hit Die, each for 1d6, as in OD&D.",
    },
    "skirmish-morale": {
        "off": "In the systems with no morale of their own, monsters fight to the last.",
        "book": "Monsters check morale after round 1, and when down to half.",
        "first-death": "Monsters check morale after their first death, and when down to half.",
    },
    "hit-value": {
        "3.5": "One hit is 3½ hit points, the average of a d6.",
        "4.5": "One hit is 4½ hit points, the average of a d8.",
    },
    "character-dice": {
        "d20": "Player characters, and those who attack them, roll a d20 and damage.",
        "chainmail": "Player characters, and those who attack them, roll Chainmail's d6s.",
    },
    "defence": {
        "roll": "A block or parry works only if its die equals or beats the attacker's red die.",
        "automatic": "A block or parry always works.",
    },
    "recast": {
        "off": "A fighter's dice stay as they fell until the round ends.",
        "on": "A fighter who loses a white die rolls the hand again.",
    },
    "last-white": {
        "dead": "A player character who loses the last white die is dead.",
        "fallen": "A player character who loses the last white die is down, and can be tended.",
    },
    "attack-roll": {
        "d12": "A d12 and the matrix die: if they total over 10, the matrix die is the damage.",
        "direct": "No roll to hit: the table's die is the damage.",
        "d20-matrix": "Damage is a d20 plus the matrix die, less 20.",
        "kubular": "Damage is a d20 plus descending armour class and Hit Dice, less 20.",
        "chaos-reigns": "2d6 under the foe's descending armour class deals its total.",
        "higher-die": "2d6 under the foe's descending armour class deals its higher die.",
    },
    "initiative": {
        "each": "Every creature rolls its own initiative each round, with its Dexterity.",
        "side": "Each side rolls one initiative die each round.",
    },
    "book-morale": {
        "book": "Monsters check morale after round 1, and when down to half.",
        "first-death": "Monsters check morale after their first death, and when down to half.",
    },
    "death": {
        "zero": "A character on 0 hit points is dead.",
        "save": "A character on 0 hit points saves against death ray, to be dying instead of dead.",
        "negative": "A character on 0 hit points or less is dying, and is dead at −10.",
    },
    "ping-turn": {
        "off": "The card names whose turn it is, and pings nobody.",
        "on": "The card pings the player whose turn it is.",
    },
}
# The rules that count under one variant alone.
ONLY_WITH = {
    "die": "d6-only",
    "sum-faces": "fives-and-sixes",
    "cap-penalty": "fives-and-sixes",
    "minimum-damage": "fives-and-sixes",
    "last-man-tie": "last-man-standing",
}


def meaning(rule: str, value: str) -> str:
    return MEANINGS.get(rule, {}).get(value, "")


# What else may be typed for a value, where nothing else could be meant. Case, spaces and hyphens do not count.
SYNONYMS = {
    "system": {"by-the-book": "book btb", "red-white-blue": "rwb red-white-and-blue red,white-and-blue"},
    "stakes": {
        "deadly": "lethal",
        "retreat": "withdraw",
        "heroic": "no-deaths no-death nobody-dies no-one-dies",
    },
    "surprise": {"none": "off no false nobody", "roll": "rolled random", "versus": "vs"},
    "hit-points": {"average": "avg mean", "rolled": "roll random"},
    "monster-saves": {"average": "avg mean", "strongest": "highest best"},
    "who-rolls": {
        "anyone": "anybody everyone everybody all any",
        "gm": "gms dm dms referee the-gm the-dm gm-only gms-only dm-only only-gm only-gms only-dm only-the-gm "
        "only-the-dm only-me just-me me-only not-players no-players not-the-players",
        "party": "players player pcs the-party",
    },
    "game": {
        "basic-fantasy": "bf bfrpg basic-fantasy-rpg",
        "bx": "b/x ose old-school-essentials moldvay basic/expert",
    },
    "award": {"auto": "automatic automatically", "ask": "manual button"},
    "variant": {"fives-and-sixes": "5s-and-6s", "last-man-standing": "last-man"},
    "die": {f"d{n}": f"{n} 1d{n}" for n in (4, 6, 8, 10, 12, 20)},
    "last-man-tie": {"draw": "tie", "reroll": "roll-again"},
    "kill-shock-save": {"death-ray": "death", "armour": "ac armour-class armor-class"},
    "kill-shock-result": {"fallen": "down bleeding dying", "dead": "death killed"},
    "last-white": {"fallen": "down bleeding dying", "dead": "death killed"},
    "hit-value": {"3.5": "3,5 d6", "4.5": "4,5 d8"},
    "defence": {"roll": "rolled", "automatic": "auto always"},
    "skirmish-morale": {"book": "by-the-book"},
    "book-morale": {"book": "by-the-book"},
    "initiative": {
        "each": "individual individually per-creature",
        "side": "group sides team per-side by-side",
    },
    "death": {
        "zero": "0 0-hp at-0 at-zero at-0-hp dead-at-0 dead-at-zero dead-at-0-hp die-at-0 die-at-zero",
        "save": "saving-throw death-save death-saves save-at-0 save-at-zero save-vs-death",
        "negative": "-10 −10 –10 minus-10 minus-ten negative-10 at-10 at-minus-10 at-minus-ten dead-at-10 "
        "dead-at-minus-10 dead-at-minus-ten dead-at-negative-10 die-at-10 die-at-minus-10",
    },
}

# What else may be typed for a rule's name, on the same terms.
OTHER_NAMES = {
    "system": "combat-system",
    "gold-xp": "xp-for-gold gold-for-xp gold-as-xp xp-gold xp-from-gold gp-xp xp-for-gp xp-for-treasure",
    "initiative": "init",
    "hit-points": "hp",
    "defence": "defense",
    "gm-role": "dm-role",
    "who-rolls": "who-can-roll who-may-roll",
}
