"""Reading one value: a number, Hit Dice, an armour class, a weapon."""

import itertools
import re
from typing import Any

from rules import limits
from rules.dice.pool import Pool
from rules.errors import ReadError
from rules.model.conditions import WRITTEN
from rules.model.creatures import Abilities, Condition
from rules.reading import grammar
from rules.reading.counts import roll
from rules.reading.field import Field
from rules.reading.labels import RULES
from rules.reading.shapes import Value
from rules.reading.tokens import Tokens, joined, tokens_of, trimmed, words_in
from rules.reading.traits import traits_of
from rules.text import reading as say

Figures = dict[str, Any]
ABILITIES = Abilities.__struct_fields__
_STRICT = {"hd", "hp", "max_hp", "ad", "ghp", "count", "level", "wounds", "abilities", "heads", *ABILITIES}
_FRACTIONS = {"½": 4, "1/2": 4, "0.5": 4, ".5": 4, "half": 4, "¾": 4, "3/4": 4}
_FRACTIONS |= dict.fromkeys(("¼", "⅓", "⅛", "1/3", "1/4", "1/6", "1/8", "0.25", ".25"), 2)
_CONDITIONS = dict.fromkeys(("ok", "alive", "active", "healthy", "wounded"), "standing")
_CONDITIONS |= {
    "down": "fallen",
    "unconscious": "fallen",
    "paralyzed": "paralysed",
    "killed": "dead",
    "deceased": "dead",
}


def unreadable(key: str, text: str) -> ReadError:
    return ReadError(say.unreadable("ability" if key in ABILITIES else key, text))


def cell(key: str, text: str) -> tuple[Field, Tokens]:
    """A value that stands by itself, and whatever is left over after it."""
    tokens = trimmed(tokens_of(text), ".,;")
    rule = {"level": "number", "class": ""}.get(key, RULES.get(key, ""))
    parsed = grammar.parse(rule, tokens) if rule else None
    rest = tokens[len(parsed.tokens) :] if parsed else ()
    if parsed and rest and key in _STRICT and joined(rest) not in ("hp", "hpeach"):
        parsed, rest = None, ()
    return Field(
        key, 0, len(tokens), parsed.tokens if parsed else tokens, parsed
    ), rest if key not in _STRICT else ()


def number(plain: str, key: str = "", low: int = 0, high: int = 10**9) -> int:
    digits = re.sub(r"[.,]0{1,2}$", "", plain).replace(",", "")
    if not re.fullmatch("[+-]?[0-9]{1,15}", digits) or not low <= int(digits) <= high:
        raise unreadable(key, plain)
    return int(digits)


def numbers(tokens: Tokens) -> list[int]:
    """With their signs."""
    signs = ["", *("-" * (token.plain == "-") for token in tokens)]
    return [
        number(sign + t.plain.partition(".")[0], low=-(10**15), high=10**15)
        for sign, t in zip(signs, tokens, strict=False)
        if t.kind == "NUMBER"
    ]


def first_number(field: Field, low: int = 0, high: int = 10**9) -> int:
    found = numbers(field.value)[:1]
    if not found or not low <= found[0] <= high:
        raise unreadable(field.key, field.text)
    return found[0]


def whole(field: Field) -> Value:
    if not field.parsed:
        raise unreadable(field.key, field.text)
    return field.parsed


def level_of(dice: Pool) -> int:
    """A monster's whole Hit Dice."""
    return 0 if dice.count == 1 and dice.dice[0][1] <= 4 else dice.count


def is_range(value: Value) -> bool:
    """`7-9` and `3 to 7` are ranges; `1-1` and `3-3` are modifiers, and `1-4 hp` is a die."""
    size = value.all("size")[0]
    base, plus = size.text("base"), size.text("plus")
    rising = base.isdecimal() and plus[1:].isdecimal() and plus[0] == "-" and int(plus[1:]) > int(base)
    return (
        len(value.parts) > 1
        or ("/" in base and base[-3:] not in _FRACTIONS)
        or (rising and size.text("unit") != "hp")
    )


def lowest_size(field: Field) -> str:
    size = whole(field).all("size")[0]
    base = size.text("base")
    if (rolled := whole(field).text("rolled")) and base.isdecimal():  # `6 HD + 1d6 HD`
        return str(int(base) + roll(rolled).lowest)
    rising = size.text("plus")[:1] == "-" or ("/" in base and base not in _FRACTIONS)
    return base.partition("/")[0] if rising else base + size.text("plus") + "*" * len(size.all("STAR"))


def hit_dice(field: Field) -> Figures:
    value = whole(field)
    if value.text() == "1or2hp":
        return {"hit_dice": Pool.of(1, 2), "level": 0}
    if is_range(value):
        raise ReadError(say.range_of_hit_dice(field.text, lowest_size(field).rstrip("*")))
    base, plus, points = value.text("base"), value.text("plus"), value.text("unit") == "hp"
    figures: Figures = {"stars": stars} if (stars := len(value.all("STAR"))) else {}
    for aside in (joined(aside.tokens[1:-1]) for aside in value.all("ASIDE")):
        if re.fullmatch(r"\+[0-9]{1,2}", aside):
            figures["attack_bonus"] = int(aside)
        elif base in _FRACTIONS and (small := re.fullmatch(r"(1?d[0-9]|1-[2-8])(?:hp)?", aside)):
            return figures | {"hit_dice": roll(small[1]), "level": 0}
    if points and base.isdecimal() and plus[:1] in ("", "-"):
        dice, plus = roll(base + plus), ""
    elif base in _FRACTIONS or "d" in base:
        dice = Pool.of(1, _FRACTIONS[base]) if base in _FRACTIONS else roll(base)
    else:
        count = re.sub(r"(?:½|1/2|\.5)$", "", base)
        limits.within(number(count, "hd", high=10**15), limits.GROUP_DICE, "dice")
        dice = Pool.of(number(count), 8) + Pool.of(count != base, 4)
        figures |= {"level": number(count)} if count != base or ("d" in plus and number(count)) else {}
    dice += (
        roll(plus.removeprefix("+")) if plus[:1] == "+" else Pool(bonus=number(plus or "0", "hd", -(10**6)))
    )
    if base == "0" and not plus and field.start:
        dice = Pool.of(1, 4)  # a normal man's, or less
    if dice.highest < 1 and base != "0d8":
        raise unreadable("hd", field.text)
    level = 0 if points and dice.count < 2 and dice.highest < 8 else level_of(dice)
    level = round(dice.bonus / 4.5) if points and not dice.dice and dice.bonus > 8 else level  # `HD 50 hp`
    return {"hit_dice": dice, "level": level} | figures


def attack_dice(field: Field) -> Pool:
    terms = ["+" if t.plain in (",", "&", "and") else t.plain for t in whole(field).tokens if t.plain != "*"]
    return roll(
        "".join(
            f"+{term}" if n and "d" in terms[n - 1] and "d" in term else term for n, term in enumerate(terms)
        )
    )


def armour_class(field: Field) -> tuple[int, bool]:
    """On Basic Fantasy's scale, and whether it is a lone ascending figure, whose scale depends on the game."""
    first, second = [*numbers(whole(field).tokens)[:2], None][:2] if numbers(field.value) else (None, None)
    said = words_in(field.value)
    if first is None or not -20 <= first <= 50 or "." in field.value[0].plain.removesuffix(".0"):
        raise unreadable("ac", field.text)
    if field.key == "aac" or field.value[0].plain == "[":
        return first + 1, False
    if "ascending" in said:
        return first, False
    if (
        second is not None
        and first + second == 19
        and ("[" in joined(field.value) or abs(first - second) > 1)
    ):
        return 20 - (first if first <= 10 else second), False
    return (
        (20 - first, False)
        if "descending" in said or first < 10
        else (max(first, 11), first > 10 and second is None)
    )


def is_condition(plain: str) -> bool:
    return _CONDITIONS.get(plain, plain) in WRITTEN


def condition_of(plain: str) -> Condition:
    if not is_condition(plain):
        raise unreadable("condition", plain)
    return Condition(_CONDITIONS.get(plain, plain))


def yes_or_no(plain: str) -> bool:
    yes = plain in ("yes", "y", "true", "1", "x", "✓", "✔", "shield", "on")
    if not yes and plain not in ("no", "n", "false", "0", "", "-", "none", "off"):
        raise unreadable("shield", plain)
    return yes


def weapon_of(tokens: Tokens) -> Figures:
    """A spreadsheet keeps `+1` as the number 1."""
    said, arms = words_in(tokens), traits_of(tokens, owned=True) or {}
    plus = re.search(
        r"(?:^|\+)([0-9])(?:\.0)?$|^\+([0-9])(?![0-9d])",
        joined([t for t in tokens if t.kind != "DICE" and t.plain not in "()"]),
    )
    dice_bonus = any(a.kind == "DICE" and b.plain == "+" for a, b in itertools.pairwise(tokens))
    magic = not {"magic", "magical", "enchanted"}.isdisjoint(said)
    return {
        "magic_weapon": arms.get("magic_weapon")
        or (int(plus[1] or plus[2]) if plus and not dice_bonus else int(magic)),
        "silver_weapon": "silver" in said or "silvered" in said,
        "weapon": arms.get("weapon", "concealable" if arms.get("arms") in ({"dagger"}, {"knife"}) else ""),
    }


def is_gold(coins: Value) -> bool:
    return coins.text("COIN") in ("", "gp", "gold")
