"""What may be typed for a house rule's value."""

import pytest

from rules.errors import RuleError
from rules.rulebook import HOUSE_RULES, read_rules
from rules.text.rule_values import SYNONYMS


def test_a_synonym_becomes_the_value():
    typed = {"system": "Book", "death": "-10", "initiative": "group", "who-rolls": "players", "game": "OSE"}
    assert list(read_rules(typed).values()) == ["by-the-book", "negative", "side", "party", "bx"]


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_value_and_synonym_means_one_value(name):
    rule, others = HOUSE_RULES[name], SYNONYMS.get(name, {})
    assert others.keys() <= set(rule.values) and SYNONYMS.keys() <= HOUSE_RULES.keys()
    for value in rule.values:
        assert {rule.read(word) for word in (value, *others.get(value, "").split())} == {value}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("game", "basic"),
        ("system", "d20"),
        ("death", "-5"),
        ("surprise", "on"),
        ("kill-shock", "yes"),
        ("game", ""),
    ],
)
def test_a_doubtful_word_is_refused(name, typed):
    with pytest.raises(RuleError) as refusal:
        read_rules({name: typed})
    assert refusal.value.kind == "unknown_value"
