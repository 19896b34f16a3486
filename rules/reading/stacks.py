"""How many of a thing an item of gear is, however that is written: `2 potions`, `potion x2`, `torches (6)`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.model.gear import armour_in, unmarked
from rules.monsters.names import is_plural, plural, singular, singular_word
from rules.reading.vocabulary import NUMBER_WORDS
from rules.text.words import key

_SMALL = "|".join(word for word, number in NUMBER_WORDS.items() if 0 < number < 10)
_TENS = "|".join(word for word, number in NUMBER_WORDS.items() if number >= 20)
_WORDS = "|".join(word for word, number in NUMBER_WORDS.items() if number)
_WORN_IN_PAIRS = r"(?:\w+ )?(?:boots|shoes|sandals|gloves|gauntlets|bracers|manacles|trousers|tongs|dice)"
NUMBER = (
    rf"(?:[1-9][0-9]{{0,5}}|(?:half an? |an? |(?:{_SMALL}) )?dozen|(?:{_TENS})[- ](?:{_SMALL})|{_WORDS}"
    rf"|(?:an? )?(?:pair|couple|brace) of(?! {_WORN_IN_PAIRS}))"
)
_N = f"(?P<n>{NUMBER})"
_PORTIONS = ("day", "flask", "vial", "bottle", "piece", "stick")
_PORTION = f"(?:{'|'.join(_PORTIONS)})"
_NO_THING = r"(?!(?:ft|feet|foot|lbs?|[pgesc]p|gold|handed)\b)"
_NAME = r"(?P<name>.*?[^\s:,-])"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_NAME},? (?:- )?[x×*] ?{_N}(?: \([^()]*\))?",
        rf"{_NAME}×{_N}",
        rf"{_NAME},? {_N} ?[x×]",
        rf"[x×] ?{_N} (?P<name>.+)",
        rf"[(\[]{_N}[)\]] (?P<name>.+)",
        rf"{_N}(?: ?[x×] | ?×| )(?:of )?{_NO_THING}(?P<name>(?:\+[1-9] )?[^\W0-9].*)",
        rf"(?:an? )?(?:quiver|case|bag|pouch|bundle|box)(?: of | with | \(){_N} {_NO_THING}(?P<name>[^()]+s)\)?",
        rf"{_NAME} ?[(\[][x×]? ?{_N} ?(?:[x×]|{_PORTION}s?|(?P<charges>charge|use|dose)s?)?(?: left)?[)\]]",
        rf"{_NAME}(?: ?:|(?<=s) -|(?<=[^s]s)) {_N}(?: {_PORTION}s?)?",
    )
)
_COUNT_ALONE = re.compile(r"(?i)[x×] ?[0-9]{1,6}|[0-9]{1,6} ?[x×]")
_CHARGED = re.compile(r"(?i)\b(?:wand|rod|staff of)\b.*[(\[][0-9]+[)\]]")
_LEADING_PORTION = re.compile(rf"(?i)({_PORTION})s?(?:['’]s?)?(?= )")
_HEAD = re.compile(r"(.*?)((?: of | ?\(| [+-][0-9]).*)?")


class Stack(NamedTuple):
    many: int
    name: str
    figure: tuple[int, int] | None = None  # where the count is written, if it is
    charged: bool = False  # the count is of one thing's uses


def number_in(text: str) -> int:
    """Of text that matches `NUMBER`."""
    words = re.split("[- ]", key(text))
    number = sum(int(word) if word.isdecimal() else NUMBER_WORDS.get(word, 0) for word in words)
    if "dozen" in words:
        return 6 if "half" in words else 12 * (number or 1)
    return number or 2


def stack_of(item: str) -> Stack:
    bare = unmarked(item)
    for form in _FORMS:
        if not (found := form.fullmatch(bare)):
            continue
        name, many = found["name"], number_in(found["n"])
        in_words = not found.start("n") and not found["n"].isdecimal()
        # `seven league boots` are a pair, and `chain mail (5)` gives its AC.
        if in_words and re.match(r"(?i)league|\w+ed\b(?<!red)(?<!ted) \w*[^s]$", name):
            continue
        if armour_in(name) and re.fullmatch(r"\W+[0-9]+\W*", bare.removeprefix(name).replace("×", "x")):
            continue
        return Stack(
            many, name, found.span("n"), bool(found.groupdict().get("charges") or _CHARGED.search(bare))
        )
    return Stack(1, bare)


def with_counts(items: Iterable[str]) -> list[str]:
    """`potion, x2` is one item."""
    found: list[str] = []
    for item in items:
        if found and _COUNT_ALONE.fullmatch(item):
            found[-1] += f" {item}"
        else:
            found.append(item)
    return found


def words_of(name: str) -> frozenset[str]:
    words = re.findall(r"(?:(?<!\w)[+-](?=[0-9]))?\w+", re.sub(r"['’]s?(?!\w)", "", key(name)))
    return frozenset(map(singular_word, words)) - {"of", "a", "an", "the", "worth"}


def kind_of(name: str) -> frozenset[str]:
    """The same for `flasks of oil` and `oil`, and for `healing potion` and `potions of healing`."""
    words = words_of(name)
    return words.difference(_PORTIONS) or words


def named_for(many: int, name: str) -> str:
    """`day rations` or `days rations`; `potion of healing` or `potions of healing`."""
    if portion := _LEADING_PORTION.match(name):
        return portion[1] + "s" * (many != 1) + name[portion.end() :]
    found = _HEAD.fullmatch(name)
    assert found
    head = singular(found[1]) if many == 1 else found[1] if is_plural(found[1]) else plural(found[1])
    return head + (found[2] or "")


def recounted(item: str, many: int) -> str:
    """The count stays where it was written."""
    stack, bare = stack_of(item), unmarked(item)
    if stack.figure and stack.figure[0]:
        return f"{item[: stack.figure[0]]}{many}{item[stack.figure[1] :]}"
    name = stack.name if stack.figure else re.sub("(?i)^an? ", "", stack.name)
    return f"{many} {named_for(many, name)}{item.removeprefix(bare)}"
