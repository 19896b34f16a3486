"""Refusals. Each message is plain text for the user: the cause, and what would work."""


class GroupfightError(Exception):
    """Something a user asked for cannot be done. Nothing has changed."""


class DiceError(GroupfightError):
    """Dice notation that cannot be read or rolled."""


class ReadError(GroupfightError):
    """A text or file that cannot be read without guessing."""


class RuleError(GroupfightError):
    """An action or house rule that the rules do not allow."""


class LimitError(GroupfightError):
    """Something past a stated limit."""
