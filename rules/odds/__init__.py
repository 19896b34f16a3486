"""The odds of a fight. docs/odds.md gives the method."""

from rules.odds.budget import A_SECOND
from rules.odds.even import EvenFight, even_fight
from rules.odds.methods import has_exact_method, matchup, odds, quick_chance
from rules.odds.result import Odds

__all__ = [
    "A_SECOND",
    "EvenFight",
    "Odds",
    "even_fight",
    "has_exact_method",
    "matchup",
    "odds",
    "quick_chance",
]
