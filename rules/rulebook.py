"""The register of combat systems and house rules."""

import re

from rules.combat.system import System
from rules.errors import RuleError
from rules.model.campaign_rules import CAMPAIGN, GAME
from rules.model.house_rules import GM_ROLE, SHARED, HouseRule, Rules, spelt
from rules.systems.attack_dice import AttackDice
from rules.systems.averaged_hits import AveragedHits
from rules.systems.by_the_book import ByTheBook
from rules.systems.by_the_book.options import BX
from rules.systems.chainmail import Chainmail
from rules.systems.damage_matrix import DamageMatrix
from rules.systems.fighter_units import FighterUnits
from rules.systems.red_white_blue import RedWhiteBlue
from rules.text.house_rules import HELP, not_in_this_system, unknown_rule
from rules.text.rule_values import MEANINGS, OTHER_NAMES
from rules.text.words import key, nearest

SYSTEMS: dict[str, System] = {
    system.name: system
    for system in (
        AttackDice(),
        FighterUnits(),
        Chainmail(),
        AveragedHits(),
        RedWhiteBlue(),
        DamageMatrix(),
        ByTheBook(),
    )
}

ALL_SYSTEMS = "all"
SYSTEM = HouseRule("system", tuple(SYSTEMS), HELP["system"])

HOUSE_RULES: dict[str, HouseRule] = {
    rule.name: rule
    for rule in (
        SYSTEM,
        *SHARED,
        GM_ROLE,
        *CAMPAIGN,
        *(r for system in SYSTEMS.values() for r in system.house_rules),
    )
}


_OTHER_NAMES = {other: name for name, others in OTHER_NAMES.items() for other in others.split()}
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "by", "for", "in", "is", "of", "on", "or", "rule", "the", "to")
)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", key(text))} - _SMALL_WORDS - {""}


def _near_rules(typed: str) -> list[str]:
    """Those with most of its words in their name or description; or else those spelt like it."""
    words, scores = _words(typed[:200]), {}
    for name, rule in HOUSE_RULES.items():
        named = words & _words(f"{name} {OTHER_NAMES.get(name, '')}")
        described = words & _words(" ".join([rule.help, *MEANINGS.get(name, {}).values()]))
        if 2 * len(named | described) > len(words) or named:
            scores[name] = len(named | described) + len(named)
    best = sorted(scores, key=lambda name: -scores[name])[:3]
    return best or nearest(typed, HOUSE_RULES)


def find_rule(typed: str) -> HouseRule:
    name = spelt(typed, HOUSE_RULES) or _OTHER_NAMES.get(spelt(typed, _OTHER_NAMES) or "")
    if name is None:
        raise RuleError(unknown_rule(typed, list(HOUSE_RULES), _near_rules(typed)))
    return HOUSE_RULES[name]


def read_rules(typed: Rules) -> dict[str, str]:
    return {rule.name: rule.read(value) for name, value in typed.items() for rule in [find_rule(name)]}


def departures(rules: Rules) -> list[str]:
    """The rules of a fight that are not the defaults, in words."""
    known = [HOUSE_RULES[name] for name in rules if name in HOUSE_RULES and name != SYSTEM.name]
    return [f"{rule.name} {rule.of(rules)}" for rule in known if rule.of(rules) != rule.default]


def rules_for(standing: Rules, chosen: Rules) -> dict[str, str]:
    """Every rule of one fight, defaults written out so that it keeps them.

    `chosen` is typed for this fight alone, and wins over the standing house rules.
    """
    picked = read_rules(chosen)
    rules = {**standing, **picked}
    rules = (BX if GAME.of(rules) == "bx" else {}) | rules
    system = SYSTEMS[SYSTEM.of(rules)]
    relevant = {rule.name: rule.of(rules) for rule in (SYSTEM, *SHARED, *system.house_rules)}
    relevant |= {rule.name: rules[rule.name] for rule in CAMPAIGN if rule.name in rules}
    for name, value in picked.items():
        if name not in relevant and value != HOUSE_RULES[name].default:
            raise RuleError(not_in_this_system(name, system.name))
    return relevant


def each_system(standing: Rules, chosen: Rules) -> list[dict[str, str]]:
    """The rules of the system chosen, or with "all" those of every one."""
    if chosen.get(SYSTEM.name) != ALL_SYSTEMS:
        return [rules_for(standing, chosen)]
    picked = {**standing, **read_rules({n: v for n, v in chosen.items() if n != SYSTEM.name})}
    return [rules_for(picked, {SYSTEM.name: name}) for name in SYSTEMS]
