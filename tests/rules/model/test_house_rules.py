"""What may be typed for a house rule's value."""

import pytest

from rules.errors import RuleError
from rules.rulebook import HOUSE_RULES, find_rule, read_rules
from rules.text.rule_values import MEANINGS, OTHER_NAMES, SYNONYMS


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
        ("death", "unconscious at 0"),
        ("death", "not at zero"),
        ("surprise", "on"),
        ("kill-shock", "yes"),
        ("game", ""),
    ],
)
def test_a_doubtful_word_is_refused(name, typed):
    with pytest.raises(RuleError) as refusal:
        read_rules({name: typed})
    assert refusal.value.kind == "unknown_value"


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("death", "dead at minus 10", {"death": "negative"}),
        ("init", "group", {"initiative": "side"}),
        ("xp for gold", "yes", {"gold-xp": "on"}),
        ("morale", "No, thanks", {"morale": "off"}),
        ("who rolls", "only me", {"who-rolls": "gm"}),
        ("who-rolls", "not players", {"who-rolls": "gm"}),
        ("stakes", "no deaths", {"stakes": "heroic"}),
    ],
)
def test_own_words_with_one_meaning_are_taken(name, typed, meant):
    assert read_rules({name: typed}) == meant


def test_every_other_name_means_its_rule():
    for name, others in OTHER_NAMES.items():
        assert {find_rule(other).name for other in others.split()} == {name}


@pytest.mark.parametrize(
    ("typed", "near"),
    [("gold gives experience", ["gold-xp"]), ("dying", ["death"]), ("moral", ["morale"]), ("fumbles", [])],
)
def test_a_rule_is_suggested_by_its_words_or_its_description(typed, near):
    with pytest.raises(RuleError) as refusal:
        find_rule(typed)
    assert refusal.value.facts["near"][:1] == near


@pytest.mark.parametrize("name", MEANINGS)
def test_a_refused_value_says_what_each_does(name):
    with pytest.raises(RuleError) as refusal:
        read_rules({name: "banana"})
    assert all(meaning in str(refusal.value) for meaning in MEANINGS[name].values())
