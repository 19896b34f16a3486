"""The party that /help rolls for its solo delve, which gives way to any that the user made or joined."""

import re

NAME = "The Volunteers"


def is_sample(name: str) -> bool:
    """A name that was taken is numbered. Renaming the party makes it an ordinary one."""
    return bool(re.fullmatch(f"{NAME}(?: [0-9]+)?", name))


def unless_sample(names: list[str]) -> list[str]:
    """The sample counts only where there is no other."""
    return [name for name in names if not is_sample(name)] or names
