"""One module or package for each combat system. rules/rulebook.py registers them."""
