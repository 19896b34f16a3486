"""The words by which an adventure's prose and headings are understood."""

import re

from rules.reading.tokens import word_set
from rules.reading.vocabulary import BANDS, DETERMINERS, FILLERS, LINKS, RANKS, ROLES, VERBS

# People and beings that a monster list may lack.
PEOPLE = RANKS | ROLES - BANDS - {"war", "elite", "alpha"} | word_set(
    "acolyte adventurer apprentice bandit beast brigand captive creature cultist demon devil dwarf elf fanatic "
    "ghost halfling horror human knight man mercenary merchant miner monk monster noble peasant pilgrim pirate "
    "priest priestess prisoner robber slave smuggler spirit thug villager witch woman necromancer hound "
    "alchemist adept torturer jailer hermit gnome humanoid male female young mate"
)  # fmt: skip
ANYONE = word_set("man woman human humanoid creature monster beast")
# Whose figures are those of the people that they live among.
OF_A_TRIBE = word_set("male female young mate guard warrior chief chieftain leader sentry bodyguard")
PEACEFUL = word_set(
    "prisoner captive hostage slave merchant villager peasant farmer townsfolk townsman commoner child baby "
    "infant whelp noncombatant innkeeper barmaid pilgrim horse pony mule"
)
# After one of these, `of` brings in no living creature; and `goblin statues` are none.
LIFELESS = word_set(
    "depict depicts "
    "dead slain corpse body carcass skull bone statue statuette carving painting mural tapestry idol effigy image "
    "head hide pelt skin egg track footprint remain figurine mosaic stuffed carved painted fresco relief picture "
    "portrait drawing sign scent smell sound stench omen form shape likeness mask trophy tooth claw blood dung "
    "dropping web meat illusion illusory illusionary petrified butchered roasted murdered rumor rumour tale story "
    "fear tomb grave symbol temple god sculpture engraving bust model toy depiction scene fur scale feather"
)
THINGS = word_set(
    "door gate portcullis chest box crate barrel cask sack bag table chair bed bunk pillar column wall lock rope "
    "chain torch brazier altar throne room chamber cell cave exit corridor passage tunnel stair step window alcove "
    "niche shelf book coffin sarcophagus lever button jar bottle vial pot urn pit trap pool bridge tower bench "
    "banner armor armour quarter barrack lair den camp territory language letter"
)
# Where a noun's adjectives cannot begin or go on.
STOPS = FILLERS | VERBS | LINKS | DETERMINERS | word_set(
    "some several many few no more other than like so then now still just if unless until else any every being "
    "plus including containing holding reveals reveal find finds see sees meet encounter encounters hold house "
    "houses shelters hiding conceals led called named up down out off such very too what how why whose him "
    "itself himself herself themselves your our my between along across behind past toward towards without vs "
    "although though neither either release releases summon become becomes kill kills slay fight fights"
) - {"special"}  # fmt: skip
# What a creature does in its own room.
PRESENT = re.compile(
    r"(?i)\b(?:attack|lurk|guard|wait|await|hid(?:e|es|ing|den)|sleep|asleep|liv(?:e|es|ing)\b|lair|dwell|nest|roost"
    r"|inhabit|occup|resid|ambush|patrol|stands?\b|sits?\b|sitting|crouch|feed|feast|gnaw|prowl|haunt|ris(?:e|es)\b"
    r"|animate|emerg|charg|leap|drops?\b|camp|rest(?:s|ing)?\b|play|argu|eat(?:s|ing)?\b|cling|hunker|home to"
    r"|(?:is|are) here)"
)
# What only a living thing does, or one that has been made to move.
DEEDS = word_set(
    "ambush animate argue attack babble bask beg bicker brawl breed browse burrow cackle chant chatter chew "
    "chitter cook cower crawl creep croak crouch dance devour dig dine doze drink dwell eat feast feed fight flee "
    "flit forage frolic gamble gibber gnaw gossip graze growl grovel haunt hibernate hiss howl hunt inhabit "
    "laugh loiter lounge lurk meditate mutter nap nest patrol play pounce pray prowl quarrel roam roost "
    "rummage scamper scavenge scurry scuttle shamble sing skitter skulk sleep slither slumber snarl snore squabble "
    "stalk swim talk toil torture wander weep worship wrestle"
)
HOSTILE = re.compile(
    r"(?i)\b(?:attack|lurk|guard(?:s|ed|ing)?\b|ambush|animat|ris(?:e|es)\b|hostile|fights?\b|undead)"
)
PLACE = re.compile(
    r"(?i)\b(?:rooms?|chambers?|doors?|corridors?|caves?|caverns?|stair\w*|passage\w*|hall\w*|tunnels?|walls?|floor"
    r"|ceiling|entrance|chests?|altar|pit|crypt|cells?|tower|gate|bridge|pool|statues?|empty|shed|cellar|vault"
    r"|kitchen|library|shrine|throne|courtyard|barracks|lair|tomb|traps?|here|north|south|east|west"
    r"|nest|larder|pen|cage|den|stores?|storeroom|stables?|quarters|chapel|temple|well|ladder|alcove|niche|pillars?"
    r"|path|clearing|ruins?|hut|house|inn|camp|crates?|barrels?|corpses?|sarcophag\w+)\b"
)

# Headings, and the words that lead up to a list:
WANDERING = re.compile(
    r"(?i)\bwander(?:ing|ers)\b|\brandom (?:\w+ )?(?:encounter|monster)"
    r"|\bencounters? (?:table|chart|check|\(?[0-9]?d[0-9])"
    r"|^(?!placed|keyed|set|fixed)(?:\w+ ){0,2}encounters:?$"
)
ROLLED = re.compile(
    r"(?i)(?<![\w])[0-9]?[dw](?:[0-9]{1,3}|%)\b|\b(?:tables?|charts?|roll|random|rumou?rs?)\b"
)
KEY_TO_ROOMS = re.compile(
    r"(?i)^(?:the |dungeon |map |encounter |keyed |numbered |placed )*(?:(?:room|area|location)s?|keys?|maps?)"
    r"(?: (?:keys?|descriptions?|details|list))?:?$|^key to\b"
)
FIGURES_LIST = re.compile(
    r"(?i)^(?:appendix\b.{0,8})?(?:the |new |monster |creature |npc )*"
    r"(?:stats|statistics|stat ?blocks|bestiary|monsters|creatures|npcs|roster)(?: (?:and|&) \w+)?[:.]?$"
)
# Matter that stands before or after the rooms.
NO_ROOM = re.compile(
    r"(?i)^(?:the |adventure |gm'?s? |dm'?s? |referee'?s? |table of |new |player'?s?'? )*"
    r"(?:introduction|intro|background|backstory"
    r"|overview|summary|synopsis|contents|credits|hooks?|rumou?rs|history|conclu\w+|aftermath|epilogue|appendi\w+|index"
    r"|licen[cs]e|open game|copyright|legal|factions?|pre-?gen\w*|pre-?rolled|magic items|spells|notes|running|about"
    r"|preparation|setup|setting|how to|timeline|handouts?|acknowledg\w+|rules|further"
    r"|wrapping up|ending|getting started)\b"
)
# The parts of one room's text.
WITHIN_ROOM = re.compile(
    r"(?i)^(?:room )?(?:treasures?|loot|tactics|developments?|traps?|monsters?|creatures?|encounter|exits?|doors?"
    r"|secrets?|secret door|features|description|details|read[- ]aloud|boxed text|contents|occupants"
    r"|inhabitants|rewards?|notes?|hazards?|npcs?|enemies|combat|stats|(?:north|south|east|west) entry.*)[:.]?$"
)
