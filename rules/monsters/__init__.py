"""Monsters that can be called by name."""

from rules.monsters.bestiary import Bestiary, Monster
from rules.monsters.starter_list import starter

__all__ = ["Bestiary", "Monster", "starter"]
