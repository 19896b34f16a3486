"""How a house rule is declared, and those that every system shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.errors import RuleError
from rules.text.house_rules import HELP, unknown_value
from rules.text.rule_values import SYNONYMS
from rules.text.words import key

Rules = Mapping[str, str]
OFF_ON = ("off", "on")
_SPELLINGS = {
    **dict.fromkeys(("true", "yes", "enable", "enabled", "yes-please", "yep", "yeah", "turn-on"), "on"),
    **dict.fromkeys(
        (
            "false",
            "no",
            "disable",
            "disabled",
            "none",
            "never",
            "no-thanks",
            "no-thank-you",
            "nope",
            "turn-off",
        ),
        "off",
    ),
    "armor": "armour",
}


def slug(text: str) -> str:
    return key(text.replace("_", " ").replace("-", " ")).replace(" ", "-")


def spelt(typed: str, names: Iterable[str]) -> str | None:
    """The name that is meant by `Kill Shock`, `kill_shock` or `killshock`."""
    wanted = slug(typed).replace("-", "")
    return next((name for name in names if name.replace("-", "") == wanted), None)


@dataclass(frozen=True)
class HouseRule:
    name: str
    values: tuple[str, ...]  # the default first; none for free text
    help: str

    @property
    def default(self) -> str:
        return self.values[0] if self.values else ""

    def of(self, rules: Rules) -> str:
        return rules.get(self.name, self.default)

    def on(self, rules: Rules) -> bool:
        return self.of(rules) != "off"

    def read(self, typed: str) -> str:
        if not self.values:
            return typed.strip()
        usual = _SPELLINGS.get(slug(typed.replace(",", " ").rstrip(".!")), typed)
        others = {
            word: value for value, words in SYNONYMS.get(self.name, {}).items() for word in words.split()
        }
        value = (
            spelt(typed, self.values) or spelt(usual, self.values) or others.get(spelt(usual, others) or "")
        )
        if value is None:
            raise RuleError(unknown_value(self.name, typed, self.values))
        return value


STAKES = HouseRule(
    "stakes",
    ("retreat", "deadly", "heroic"),
    HELP["stakes"],
)
PRISONERS = HouseRule("prisoners", OFF_ON, HELP["prisoners"])
SURPRISE = HouseRule(
    "surprise",
    ("none", "side", "versus", "roll", "side-ambush", "versus-ambush"),
    HELP["surprise"],
)
HIT_POINTS = HouseRule("hit-points", ("average", "veteran", "rolled"), HELP["hit-points"])
MONSTER_SAVES = HouseRule("monster-saves", ("average", "strongest"), HELP["monster-saves"])
WHO_ROLLS = HouseRule("who-rolls", ("anyone", "gm", "party"), HELP["who-rolls"])
GM_ROLE = HouseRule("gm-role", (), HELP["gm-role"])

SHARED = (STAKES, PRISONERS, SURPRISE, HIT_POINTS, MONSTER_SAVES, WHO_ROLLS)
