"""Lists of items as they are typed: `rope, 6 torches, -tinderbox`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules import limits
from rules.campaign.coins import one_sum
from rules.errors import ReadError, RuleError
from rules.model import gear
from rules.monsters.names import is_plural, plural, singular
from rules.reading.vocabulary import NUMBER_WORDS
from rules.tables.gear import NOTHING
from rules.text import characters as say
from rules.text.words import key, one_line, without_marks

_PARTS = re.compile(r"[;\n]|,(?![0-9]{3}\b)(?![^(),]{0,200}(?:,[^(),]{0,200}){0,5}\))")
_COUNTED = re.compile(
    r"([1-9][0-9]{0,5}) ?[x×]? (?!(?:ft|feet|foot|lbs?|[pgesc]p|gold)\b)([^\W0-9].*)", re.IGNORECASE
)
_WHO = r"(?:(?:i|he|she|they|we) )?(?:(?:has|have) )?"
# `a drop of poison` and `remove curse` are things.
_REMOVES = re.compile(
    rf"(?i){_WHO}(?:remove(?! (?:curse|fear|blindness|paralysis))|removed|drop(?:s|ped)?|loses?|lost|sells?|sold"
    r"|used?(?: up)?|discard(?:ed)?|deleted?|ate|drank|broke|spent|forg[eo]t|gave(?: away)?|give away"
    r"|thr[eo]w (?:away|out)|take (?:away|out)|g[eo]t rid of|minus|without"
    r"|no(?: more| longer ha(?:s|ve))?):? (?!of )(.+)"
)
_GONE = re.compile(r"(?i)(.+?) (?:(?:is|are|was|were) )?(?:lost|gone|removed|dropped|sold|stolen|used up)")
_ADDS = re.compile(
    rf"(?i){_WHO}(?:add(?:ed)?|buys?|bought|found|g[eo]t|gain(?:s|ed)?|learn(?:s|t|ed)?|pick(?:s|ed)? up|plus):? (.+)"
)
_SWAPS = re.compile(rf"(?i){_WHO}(?:swap(?:ped)?|traded?|replaced?|exchanged?) .+ (?:for|with) ")
_WHICH = re.compile(r"(?i)^(?:all (?:of )?)?(?:(?:an?|one(?!.handed)|the|my|his|her|their|our) )?")
_AND = re.compile(r"(?i)( (?:and|&) )(?![^()]*\))")
_ANOTHER = re.compile(r"(?i)[+-]?[0-9]|[+-]|(?:an?|some) ")
_EVERYDAY = re.compile(
    r"(?i)ropes?|torch(?:es)?|lanterns?|rations?|backpack|tinderbox|w(?:ater|ine)skin|bedroll|crowbar|spellbook"
)


def items_in(text: str) -> list[str]:
    """Parted by commas, semicolons and lines, but not inside brackets or numbers."""
    items = [item for part in _PARTS.split(text) if (item := one_line(part))]
    for item in items:
        limits.within(len(item), limits.ITEM_LENGTH, say.ITEM_LENGTH)
    return items


def _fitting(typed: str, items: Sequence[str], *, counting: bool = False) -> list[int]:
    if counting and (same := [at for at, item in enumerate(items) if _kind(item) == _kind(typed)]):
        return same
    words = set(re.findall(r"\w+", key(typed)))
    exact = [at for at, item in enumerate(items) if key(typed) in (key(item), key(gear.unmarked(item)))]
    return exact or [
        at for at, item in enumerate(items) if words and words <= set(re.findall(r"\w+", key(item)))
    ]


def find_item(who: str, typed: str, items: Sequence[str]) -> int:
    """Its place, by its whole name or by words of it."""
    fits = _fitting(typed, items)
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


def _in_figures(item: str) -> str:
    """`two torches`, but not a `two handed sword`."""
    first, _, rest = item.partition(" ")
    number = NUMBER_WORDS.get(key(first))
    return f"{number} {rest}" if number and number > 1 and rest and is_plural(rest) else item


def _in_words(item: str) -> tuple[str, str] | None:
    """The sign that `lost my shield` or `bought rope` stands for, and the thing."""
    for sign, verb in (("-", _REMOVES), ("+", _ADDS), ("-", _GONE)):
        if not signed(item)[0] and (found := verb.fullmatch(item)):
            return sign, _WHICH.sub("", found[1])
    return None


def _are_two(left: str, right: str) -> bool:
    """`rope and 3 torches` are, and `flint and steel` is not."""
    many, name = _counted(_in_figures(left))
    if _ANOTHER.match(_in_figures(right)) or _in_words(right) or (many > 1 and is_plural(name)):
        return True
    return bool(_EVERYDAY.fullmatch(left.rpartition(" ")[2]) or _EVERYDAY.fullmatch(right))


def _things(text: str, carried: Sequence[str] | None) -> list[str]:
    """Parted at `and`. Of what is `carried`, only the name of one item stays whole."""
    first, *rest = _AND.split(text)
    things = [first]
    for joint, right in zip(rest[::2], rest[1::2], strict=True):
        whole = things[-1] + joint + right
        two = _are_two(things[-1], right) if carried is None else not _fitting(_counted(whole)[1], carried)
        things[-1:] = [things[-1], right] if two else [whole]
    return things


def _with_signs(who: str, items: Sequence[str], text: str) -> Iterator[str]:
    """One thing at a time, with a sign for any verb. `items` is read afresh for each."""
    removing = False
    for item in (re.sub("(?i)^and +", "", part) for part in items_in(text)):
        if _SWAPS.match(item):
            raise ReadError(say.no_swapping(item))
        said = _in_words(item)
        sign, names = said or signed(item)
        if removing and not sign:
            raise ReadError(say.added_or_removed(item))
        for at, thing in enumerate(_things(names, items if sign == "-" else None)):
            typed_sign = not (at or said)
            if at and (own := _in_words(thing) or signed(thing))[0]:
                said, (sign, thing) = _in_words(thing), own
                typed_sign = not said
            name = _in_figures(_WHICH.sub("", thing) if at else thing)
            if said and sign == "-" and not _fitting(_counted(name)[1], items, counting=True):
                raise RuleError(say.nothing_to_remove(who, item, name, items))
            # A plus that was not typed must not make `1 sword` a magic one.
            yield sign + name if typed_sign or sign == "-" else name
        removing = bool(said) and sign == "-"


def changed_list(
    who: str, items: Sequence[str], text: str, *, counting: bool = False, phrases: bool = True
) -> tuple[str, ...]:
    """Each item is added, or with a minus before it taken away. `phrases` allows `drop rope and 3 torches`."""
    if key(text) in NOTHING:
        return ()
    kept = list(items)
    for item in _with_signs(who, kept, text) if phrases else items_in(text):
        sign, name = signed(item)
        magic = sign == "+" and name[:1].isdecimal() and not is_plural(name) and gear.is_arms(name)
        if counting and not magic and _restocked(who, kept, sign, name):
            continue
        if sign == "-":
            del kept[find_item(who, name, kept)]
        else:
            kept += gear.parted(item if magic else name)
    return tuple(kept)


def _counted(item: str) -> tuple[int, str]:
    found = _COUNTED.fullmatch(item)
    return (int(found[1]), found[2]) if found else (1, item)


def _kind(item: str) -> str:
    return singular(key(gear.unmarked(_counted(item)[1])))


def gained(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """What there is more of: `2 torches`, where 4 have become 6."""
    more = Counter[str]()
    for sign, items in ((1, after), (-1, before)):
        for item in items:
            more[_kind(item)] += sign * _counted(item)[0]
    found = []
    for item in sorted(map(gear.unmarked, after), key=before.__contains__):
        has, name = _counted(item)
        if (many := min(has, more[_kind(item)])) > 0:
            more[_kind(item)] -= many
            found.append(item if many == has else f"{many} {singular(name) if many == 1 else name}")
    return found


def _restocked(who: str, items: list[str], sign: str, typed: str) -> bool:
    """Changes the count of what they carry: `-1 torch` of `6 torches`. False if that is not what is asked."""
    many, name = _counted(typed)
    stock = [(at, *_counted(item)) for at, item in enumerate(items)]
    fits = [each for each in stock if singular(key(gear.unmarked(each[2]))) == singular(key(name))]
    if not fits or one_sum(typed) or (name == typed and (sign != "-" or key(name) != singular(key(name)))):
        return False
    at, had, called = fits[0]
    left = had + (-many if sign == "-" else many)
    if left < 0:
        raise RuleError(say.too_few_items(who, items[at], many))
    mark = called.removeprefix(bare := gear.unmarked(called))
    bare = singular(bare) if left == 1 else plural(singular(bare)) if had == 1 else bare
    items[at : at + 1] = [f"{left} {bare}{mark}"] * bool(left)
    return True
