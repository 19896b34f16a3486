"""What each house rule does, and the refusals of one."""

from collections.abc import Sequence

from rules.text.message import message
from rules.text.rule_values import meaning
from rules.text.words import did_you_mean, listed, quote

HELP = {
    "stakes": "A beaten party withdraws on 1 gHP, is all killed, or loses nobody at all.",
    "prisoners": "1d2 of each defeated group of monsters are taken alive.",
    "surprise": "Who has the advantage of surprise; or roll 1-2 on a d6, 1-4 against an ambush.",
    "hit-points": "Hit points not typed: the mean, 7½ a d8, or rolled.",
    "monster-saves": "Monsters save as a Fighter of their mean or highest HD.",
    "who-rolls": "Who may roll, cast and tend: anyone, GMs, or GMs and the fight's players.",
    "gm-role": "A role whose members are GMs, beside those with Manage Server.",
    "system": "The combat system of a fight that names none.",
    "variant": "The dice as they are, all of one size, counting 5s and 6s, or dice alone.",
    "die": "The one die of the d6-only variant.",
    "sum-faces": "5s and 6s: damage is the faces left uncancelled, not 5 each.",
    "cap-penalty": "5s and 6s: a penalty to damage is −4 at worst.",
    "minimum-damage": "5s and 6s: a winner deals at least 5.",
    "last-man-tie": "Last Man Standing: when both sides lose their last dice together.",
    "morale": "Monsters check morale. In Attack Dice, on losing half their gHP at a blow.",
    "pursuit": "Non-player victors who fail morale chase a rout for 1d6 rounds.",
    "kill-shock": "On losing half its gHP: the party saves, one character saves, or all do.",
    "kill-shock-save": "Save against death ray, or roll d20 at or under AC.",
    "kill-shock-result": "Whoever fails is down and bleeding, or killed instantly.",
    "monster-abilities": "Attack Dice: monsters who win a round use their breath, poison and the like.",
    "character-dice": "Chainmail: what player characters, and those who attack them, roll.",
    "attack-roll": "Damage matrix: d12 + the matrix die over 10, or another roll.",
    "corridor": "Fighter units and by the book: only three a side can fight at once.",
    "extra-hit-die": "Fighter units: ½ HD has 1d6 hp, everyone else 1d6 more.",
    "as-written": "Fighter units: one attack for 1d6 for each HD, as in OD&D.",
    "hit-value": "The hit points in one hit: the mean of a d6, or of a d8.",
    "defence": "Red, white and blue: must a block or parry match the red die?",
    "last-white": "Red, white and blue: a player character who loses the last white die.",
    "recast": "Red, white and blue: losing a white die casts the hand again.",
    "skirmish-morale": "Morale for systems with none: after round 1 or a first death, and at half.",
    "initiative": "By the book: each creature rolls, with its DEX, or each side does.",
    "book-morale": "By the book: check after round 1, or after the first death; and at half.",
    "death": "By the book: 0 hp is dead; or a save may leave you dying; or dead at −10.",
    "ping-turn": "By the book: mention the player whose turn it is.",
}


@message
def unknown_rule(typed: str, rules: Sequence[str], near: Sequence[str] = ()) -> str:
    others = did_you_mean(near) or f" The rules are {listed(rules, most=len(rules))}."
    return f"There is no house rule {quote(typed)}.{others}"


def values_explained(rule: str, values: Sequence[str]) -> str:
    """The values, and then what each does."""
    each = (f" {value}: {does}" for value in values if (does := meaning(rule, value)))
    return f"{listed(values, 'or')}.{''.join(each)}"


@message
def unknown_value(rule: str, typed: str, values: Sequence[str]) -> str:
    return f"{rule} cannot be {quote(typed)}. It can be {values_explained(rule, values)}"


@message
def not_in_this_system(rule: str, system: str) -> str:
    return f"{rule} does not apply to the {system} system. Leave it out, or choose another system."
