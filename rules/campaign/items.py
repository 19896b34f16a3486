"""Lists of items as they are typed: `rope, 6 torches, -tinderbox`."""

import re
from collections.abc import Sequence

from rules import limits
from rules.errors import RuleError
from rules.model import gear
from rules.reading.stacks import with_counts
from rules.text import characters as say
from rules.text.words import key, one_line, without_marks

_PARTS = re.compile(r"[;\n]|,(?![0-9]{3}\b)(?![^(),]{0,200}(?:,[^(),]{0,200}){0,5}\))")


def items_in(text: str) -> list[str]:
    """Parted by commas, semicolons and lines, but not inside brackets or numbers."""
    items = with_counts(item for part in _PARTS.split(text) if (item := one_line(part)))
    for item in items:
        limits.within(len(item), limits.ITEM_LENGTH, say.ITEM_LENGTH)
    return items


def fitting(typed: str, items: Sequence[str]) -> list[int]:
    words = set(re.findall(r"\w+", key(typed)))
    exact = [at for at, item in enumerate(items) if key(typed) in (key(item), key(gear.unmarked(item)))]
    return exact or [
        at for at, item in enumerate(items) if words and words <= set(re.findall(r"\w+", key(item)))
    ]


def find_item(who: str, typed: str, items: Sequence[str]) -> int:
    """Its place, by its whole name or by words of it."""
    fits = fitting(typed, items)
    if len({items[at] for at in fits}) > 1:
        raise RuleError(say.which_item(typed, [items[at] for at in fits]))
    if not fits:
        raise RuleError(say.not_listed(who, typed, items))
    return fits[0]


def signed(text: str) -> tuple[str, str]:
    """Any + or − before it, and the rest."""
    plain = without_marks(text).strip()
    sign = key(plain[:1])
    return (sign, plain[1:].strip()) if sign in ("+", "-") else ("", plain)
