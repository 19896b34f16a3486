"""Figures from the rulebooks. Basic Fantasy's are CC BY-SA 4.0, © Chris Gonnerman: see CREDITS.md."""
