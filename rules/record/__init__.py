"""The record of a fight, which anyone can check. docs/fair-dice.md gives the format."""
