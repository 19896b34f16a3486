"""Changes to a list of items, in words: `drank a potion`, `shield broke`, `bought rope for 1 gp`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.campaign.coins import Coins, negated, one_sum, read_coins
from rules.campaign.items import fitting, items_in, signed
from rules.errors import ReadError, RuleError
from rules.monsters.names import is_plural
from rules.reading.stacks import NUMBER, number_in, stack_of, words_of
from rules.text import characters as say

_WHO = r"(?:(?:i|he|she|they|we) )?(?:(?:has|have) )?"
# `a drop of poison` and `remove curse` are things.
_REMOVES = re.compile(
    rf"(?i){_WHO}(?:remove(?! (?:curse|fear|blindness|paralysis))|removed|drop(?:s|ped)?|loses?|lost|sells?|sold"
    r"|used?(?: up)?|discard(?:ed)?|deleted?|ate|eat|drank|drink|drunk|quaff(?:ed)?|consumed?|broke"
    r"|spent|forg[eo]t|gave(?: away)?|give away"
    r"|thr[eo]w (?:away|out)|take (?:away|out)|g[eo]t rid of|minus|without"
    r"|no(?: more| longer ha(?:s|ve))?):? (?!of )(.+)"
)
_GONE = re.compile(
    r"(?i)(.+?) (?:(?:is|are|was|were|got|gets|(?:has|have)(?: been)?) )?(?:lost|gone|removed|dropped|sold|stolen"
    r"|used(?: up)?|broken?|breaks|shatter(?:s|ed)|snapped|splintered|smashed|sundered|destroyed|ruined|eaten|drunk"
    r"|(?:burn(?:s|t|ed)|ran|went) out)[.!]?"
)
_USES = re.compile(r"(?i)\b(?:used?(?! up)|ate|eat(?:en)?|dr[aiu]nk|quaff(?:ed)?|consumed?)\b")
_ALL = re.compile(r"(?i)(?:^|[ -])all (?!but|except)")
_ONE = re.compile(r"(?i)\b(?:an?|one) (?:day|week|of)\b")
_MORE = re.compile(
    rf"(?i)(?:another(?: ({NUMBER}))?|(?:({NUMBER}) )?more|({NUMBER}) (?:extra|additional)) (.+)"
)
_BUYS = re.compile(rf"(?i){_WHO}(?:buys?|bought|purchased?)\b")
_SELLS = re.compile(rf"(?i){_WHO}(?:sells?|sold)\b|.* sold$")
_COIN = r"(?:[pgesc]ps?|gold|silver|copper|electrum|platinum)(?:\s(?:piece|coin)s?)?"
_EACH = r"(?P<each>\s(?:each|apiece|ea))?"
_PRICED = re.compile(rf"(?i)(?P<what>.+) (?:for|at|@) (?P<price>(?:.*[0-9 ])?{_COIN}|[0-9,]+){_EACH}\.?")
_TAGGED = re.compile(rf"(?i)(?P<what>.+?) (?:\(|- ?)?(?P<price>[0-9][0-9,]* ?{_COIN}){_EACH}\)?")
_SPENDS = re.compile(rf"(?i){_WHO}(?:spen[dt]|pay|paid) (.+?{_COIN}) (?:on|for) (.+)")
_ADDS = re.compile(
    rf"(?i){_WHO}(?:add(?:ed)?|buys?|bought|purchased?|found|g[eo]t|gain(?:s|ed)?"
    r"|learn(?:s|t|ed)?|pick(?:s|ed)? up|plus):? (.+)"
)
_SWAPS = re.compile(rf"(?i){_WHO}(?:swap(?:ped)?|traded?|replaced?|exchanged?) .+ (?:for|with) ")
_WHICH = re.compile(
    r"(?i)^(?:all (?:of )?)?"
    r"(?:(?:one of (?:the|my|his|her|their|our)|an?(?! dozen)|one(?!.handed)|the|my|his|her|their|our) )?"
)
_AND = re.compile(r"(?i)( (?:and|&) )(?![^()]*\))")
_ANOTHER = re.compile(r"(?i)[+-]?[0-9]|[+-]|(?:an?|some) ")
_EVERYDAY = re.compile(
    r"(?i)ropes?|torch(?:es)?|lanterns?|rations?|backpack|tinderbox|w(?:ater|ine)skin|bedroll|crowbar|spellbook"
)


class Change(NamedTuple):
    sign: str  # a plus only if one was typed, since that makes `1 sword` a magic one
    name: str
    many: int | None = None  # if the words round the name say so
    every: bool = False
    using: bool = False  # it was eaten, drunk or used, and not parted with
    more: bool = False  # of something that they have
    money: Coins | None = None  # received for it, or below 0 paid


def _in_figures(item: str) -> str:
    """`two torches`, but not a `two handed sword`."""
    many, name, figure, _ = stack_of(item)
    return f"{many}{item[figure[1] :]}" if figure and not figure[0] and is_plural(name) else item


def _in_words(item: str) -> tuple[str, str] | None:
    """The sign that `lost my shield` or `bought rope` stands for, and the thing."""
    for sign, verb in (("-", _REMOVES), ("+", _ADDS), ("-", _GONE)):
        if not signed(item)[0] and (found := verb.fullmatch(item)):
            return sign, _WHICH.sub("", found[1])
    return None


def _are_two(left: str, right: str) -> bool:
    """`rope and 3 torches` are, and `flint and steel` is not."""
    many, name, *_ = stack_of(left)
    if _ANOTHER.match(_in_figures(right)) or _in_words(right) or (many > 1 and is_plural(name)):
        return True
    return bool(_EVERYDAY.fullmatch(left.rpartition(" ")[2]) or _EVERYDAY.fullmatch(right))


def _things(text: str, carried: Sequence[str] | None) -> list[str]:
    """Parted at `and`. Of what is `carried`, only the name of one item stays whole."""
    first, *rest = _AND.split(text)
    things = [first]
    for joint, right in zip(rest[::2], rest[1::2], strict=True):
        whole = things[-1] + joint + right
        two = _are_two(things[-1], right) if carried is None else not fitting(stack_of(whole).name, carried)
        things[-1:] = [things[-1], right] if two else [whole]
    return things


def _price(text: str) -> Coins:
    return read_coins(re.sub(rf"(?i)\b{NUMBER}(?= )", lambda found: str(number_in(found[0])), text))


def _priced(item: str) -> tuple[str, Coins | None, bool]:
    """The phrase without its price, what that does to their money, and whether it is for each."""
    if spent := _SPENDS.fullmatch(item):
        return _WHICH.sub("", spent[2]), negated(_price(spent[1])), False
    found = _PRICED.fullmatch(item) or (_BUYS.match(item) and _TAGGED.fullmatch(item))
    if not found or signed(item)[0] == "+":
        return item, None, False
    what = found["what"]
    if not _BUYS.match(what) and not _SELLS.match(what):
        if found["price"][-1].isdecimal():
            return item, None, False
        raise ReadError(say.bought_or_sold(item))
    price = _price(found["price"])
    return what, negated(price) if _BUYS.match(what) else price, bool(found["each"])


def _is_carried(name: str, items: Sequence[str]) -> bool:
    words = words_of(stack_of(name).name)
    return any(words <= words_of(item) for item in items) or bool(fitting(name, items))


def _change(sign: str, name: str, phrase: str) -> Change:
    """`phrase` is what had the verb, if there was one."""
    if sign != "-" and (more := _MORE.fullmatch(name)):
        number = more[1] or more[2] or more[3]
        if not number and is_plural(more[4]):
            raise ReadError(say.how_many(name))
        return Change("", more[4], number_in(number) if number else 1, more=True)
    one = 1 if _ONE.search(phrase) and not stack_of(name).figure else None
    return Change(sign, name, one, bool(_ALL.search(phrase)), bool(_USES.search(phrase)))


def changes_in(who: str, items: Sequence[str], text: str) -> Iterator[Change]:
    """One thing at a time, with a sign for any verb. `items` is read afresh for each."""
    removing, money = False, None
    for part in items_in(text):
        if _SWAPS.match(whole := re.sub("(?i)^and +", "", part)):
            raise ReadError(say.no_swapping(whole))
        if money and one_sum(whole):
            raise ReadError(say.price_or_money(whole))
        item, money, each = _priced(whole)
        said = _in_words(item)
        sign, names = said or signed(item)
        if removing and not sign:
            raise ReadError(say.added_or_removed(item))
        things, phrase = _things(names, items if sign == "-" else None), item if said else ""
        for at, thing in enumerate(things):
            typed_sign = not (at or said)
            if len(things) > 1 and (_PRICED.fullmatch(thing) or (money and at and _in_words(thing))):
                raise ReadError(say.one_price(whole))
            if at and (own := _in_words(thing) or signed(thing))[0]:
                said, phrase, (sign, thing) = _in_words(thing), thing, own
                typed_sign = not said
            name = _in_figures(_WHICH.sub("", thing) if at else thing)
            if said and sign == "-" and not _is_carried(name, items):
                raise RuleError(say.nothing_to_remove(who, item, name, items))
            change = _change(sign if typed_sign or sign == "-" else "", name, phrase)
            if money and each:
                many = change.many or stack_of(change.name).many
                if many == 1 and (change.every or is_plural(change.name)):
                    raise ReadError(say.how_many(name))
                change = change._replace(money={coin: many * amount for coin, amount in money.items()})
            elif not at:
                change = change._replace(money=money)
            yield change
        removing = bool(said) and sign == "-"
