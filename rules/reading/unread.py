"""Accounting for every token: what was neither used nor ignored by a rule is reported."""

from itertools import groupby, takewhile

from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural
from rules.reading.callings import calling_at
from rules.reading.counts import Count, count_at, name_words
from rules.reading.draft import Block, Draft
from rules.reading.labels import labels_at
from rules.reading.tokens import PADDING, Fate, Token, Tokens, mark, trimmed, typed, word_set
from rules.reading.units import NOT_ITS_OWN
from rules.reading.vocabulary import BANDS, FILLERS, RANKS, ROLES, is_gear
from rules.text import reading_notes as say

_JOINING = FILLERS | word_set("plus led accompanied along together riding mounted on w")
_TYPED = 12  # tokens; in so short a text, any number that is left over may matter
_FEW = 4  # tokens
_PEOPLE = RANKS | ROLES - BANDS
_FOLK = word_set("knight squire noble priest priestess acolyte cultist monk pilgrim thug villager peasant")
_COMPANIES = BANDS | word_set("retinue garrison escort company crew clan army force mob colony")
_GIVEN_BY = {
    "ac": ("ac", "aac", "att_ac"),
    "hp": ("hp", "max_hp", "current_hp", "ghp"),
    "hd": ("hd", "ad", "class", "level"),
    "ml": ("morale",),
}
_ALIVE = (
    "attack wait lurk hide live sleep dwell inhabit emerge roam patrol guard fight charge arrive eat play who "
    "waiting lurking hiding sleeping guarding fighting eating playing wielding armed asleep"
)
_LIKENING = "as save saves cast casts spells"
_FIGURES = ("hd", "hp", "ac", "ad", "ghp", "morale")


def passages(tokens: list[Token]) -> list[Tokens]:
    """Each run of tokens that are still to be reported. Any others now have a rule's name."""
    found: list[Tokens] = []
    seen = [token for token in tokens if token.fate is not Fate.MARKUP]
    for left, run in groupby(seen, lambda token: token.fate in (Fate.UNREAD, Fate.KEPT)):
        passage = list(run) if left else []
        if all(
            t.plain in _JOINING or (t.kind in ("MARK", "BOX") and (t.plain.isascii() or t.kind == "BOX"))
            for t in passage
        ):
            mark(passage, Fate.PUNCTUATION)
        else:
            found.append(trimmed(passage))
    return found


def report(draft: Draft, bestiary: Bestiary) -> tuple[str, ...]:
    """Adds the notes. A passage that holds creatures or figures could change the fight, so its note is not routine."""
    found = passages(draft.tokens)
    weighty = [part for passage in found for part in _weighty(passage, bestiary)]
    if not any("appearing" in block.fields for block in draft.blocks):  # an entry tells of others besides
        weighty += _unknown_company(draft)
    weighty += _figures_passed_over(draft)
    draft.notes += [say.figures_are_for(block.shown) for block in draft.blocks if _has_odd_name(block)]
    if len(draft.tokens) <= _TYPED:
        weighty += [typed(p) for p in found if all(t.figure or t.plain in _JOINING for t in p)]
        weighty += [typed(p) for p in found if p[0].plain == "as" and any(t.among("hd level") for t in p)]
        weighty += [typed(p) for p in found if any(t.figure and t.fate is Fate.UNREAD for t in p)]
    texts = (*draft.unread, *map(typed, found))
    if weighty or draft.unread:
        draft.notes.append(say.not_used((*draft.unread, *dict.fromkeys(weighty))))
    said = {*weighty, *draft.unread}
    if rest := tuple(text for text in texts if text not in said):
        draft.notes.append(say.description_not_used(rest))
    return texts


def _figures_passed_over(draft: Draft) -> list[str]:
    """A figure that no creature has, though the text gives it: inside another field, say, or in a broken table."""
    given = {key for block in draft.blocks for key in block.fields}
    missing = [label for label, keys in _GIVEN_BY.items() if given.isdisjoint(keys)]
    tokens = [
        *(token for token in draft.tokens if token.kind != "MARKUP" and not token.among(": | =")),
        *PADDING,
    ]
    found: dict[str, str] = {}
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        valued = after.kind == "NUMBER" and not before.figure and not after.breaks
        if token.plain in missing and (valued or (after.plain in _GIVEN_BY and not before.figure)):
            found.setdefault(token.plain, f"{token.raw} {after.raw}")
    return list(found.values())


def _has_odd_name(block: Block) -> bool:
    """The number in `2 keys per room Eli Shanks` may count something else."""
    words = [token for token in block.words[:-1] if token.kind == "WORD"]
    several = block.count is not None and block.count.highest > 1 and not block.named
    return (
        several
        and len(words) > 2
        and any(is_plural(word.raw) for word in words[:2])
        and (not any(token.among("of , ( -") for token in block.words))
    )


def _unknown_company(draft: Draft) -> list[str]:
    """Whoever may be there though no list has them: someone with a class and level, or a number of anything
    that is listed with the creatures, rolled, spelt with a capital, or doing what the living do."""
    tokens = [*(token for token in draft.tokens if token.fate is not Fate.MARKUP), *PADDING]
    heads = {token for block in draft.blocks for token in block.head}
    ours = {token.singular for token in heads}
    classed = any("class" in block.fields or "level" in block.fields for block in draft.blocks)
    alone = any(block.count is None and "hp" not in block.fields for block in draft.blocks)
    found, at = [], 0
    while tokens[at].plain:
        end = at + 1
        if tokens[at].fate in (Fate.UNREAD, Fate.KEPT) and not tokens[at].glued:
            calling, counted = calling_at(tokens, at), count_at(tokens, at)
            if calling and calling.classes and calling.level is not None and not calling.code:
                end = calling.end
                likened = any(token.among(_LIKENING) for token in tokens[max(0, at - 5) : at])
                found += [typed(tokens[at:end])] * (not likened or tokens[at - 2].plain == ",")
            elif alone and counted and not counted.one and _stands_for_them(tokens, at, counted.end):
                found.append(typed(tokens[at : (end := counted.end + 2)]))
            elif counted and (noun := _noun_of(tokens, at, counted)) and noun.singular not in ours:
                end = tokens.index(noun, at) + 1
                listed = _is_listed(tokens, at, end, heads)
                proper = noun.raw.istitle() and not classed and not counted.one
                living = proper or tokens[at].kind == "DICE" or _lives(tokens, at, end)
                found += [typed(tokens[at:end])] * (listed or living)
        at = end
    return found


def _noun_of(tokens: Tokens, at: int, counted: Count) -> Token | None:
    """Of `12 longhorn knights`, `by 9 Marshfolk` and `1 Acolyte`; not of `a door`."""
    name = name_words(tokens, counted.end, 3)
    if counted.one:
        nouns = [word for word in name[-1:] if counted.figures[0].figure and word.raw.istitle()]
    else:
        nouns = [word for word in name if is_plural(word.raw) or word.plain.endswith("folk")]
        if not at or tokens[at].bold or tokens[at - 1].among("by with and of against"):
            nouns = nouns or list(takewhile(lambda word: word.raw.istitle(), name))[-1:]
    return nouns[0] if nouns and not is_gear(nouns[:1]) else None


def _is_listed(tokens: Tokens, at: int, end: int, heads: set[Token]) -> bool:
    """With the creatures that were read, past any bracket."""
    end += tokens[end].closes + bool(tokens[end].closes)
    near = [*_sentence(tokens[max(0, at - 12) : at][::-1]), *_sentence(tokens[end : end + 4])]
    joins = tokens[at - 1].among("and , plus &") or tokens[end].among("and , plus &")
    # The numbers in `18 shorthorns and 22 humans (Level 1 fighters)` are of one sort.
    beside = not heads.isdisjoint(near) or (
        tokens[end + 1].figure and not heads.isdisjoint(_sentence(tokens[end : end + 9]))
    )
    return joins and beside and tokens[at].fate is Fate.UNREAD


def _lives(tokens: Tokens, at: int, end: int) -> bool:
    """They are people, or make a band, or do what the living do."""
    band = tokens[at - 1].plain == "of" and tokens[at - 2].singular in _COMPANIES
    people = tokens[end - 1].singular in _FOLK
    return band or people or any(token.among(_ALIVE) for token in _sentence(tokens[end : end + 3]))


def _stands_for_them(tokens: Tokens, at: int, end: int) -> bool:
    """`five will rise`, `3 of them`."""
    after = tokens[end]
    spelt = tokens[at].kind == "WORD" and tokens[at - 1].plain != "the"
    return (spelt and after.among("are will have more others")) or after.among("them these")


def _sentence(tokens: Tokens) -> list[Token]:
    return list(takewhile(lambda token: token.plain != ".", tokens))


def _weighty(passage: Tokens, bestiary: Bestiary) -> list[str]:
    """A short passage is quoted whole, and of a long one only the parts that matter."""
    tokens, parts, at = [*passage, *PADDING], [], 0
    while at < len(passage):
        if end := _creatures_end(tokens, at, len(passage) < _FEW, bestiary):
            parts.append(passage[at:end])
        elif _is_figure(tokens, at, len(passage) < _FEW):
            parts.append(passage[max(0, at - 4) : (end := at + 3)])
        at = max(at, end) + 1
    return [typed(passage)] if parts and len(passage) < _TYPED else [typed(trimmed(part)) for part in parts]


def _creatures_end(tokens: Tokens, at: int, alone: bool, bestiary: Bestiary) -> int:
    """Of `3 ogres`, of `and 2 snorgles`, or of a known name that stands alone; else 0."""
    counted = count_at(tokens, at)
    start = counted.end if counted else at
    name = name_words(tokens, start) if counted else name_words(tokens, at, 1) if alone else []
    for length, word in enumerate(name, 1):
        if word.singular in _PEOPLE or bestiary.exact(word.plain) or bestiary.exact(typed(name[:length])):
            return start + length
    listed = at == 1 and tokens[0].among("and plus") and counted and not counted.one
    return start + 1 if listed and name and is_plural(name[0].raw) else 0


def _is_figure(tokens: Tokens, at: int, alone: bool) -> bool:
    if tokens[at].plain == "[" and tokens[at].closes == 2 and tokens[at - 1].figure and tokens[at + 1].figure:
        return True  # `6 [13]`, under a label that is not known
    if not any(label.key in _FIGURES for label, _ in labels_at(tokens, at)):
        return False
    beside_number = any(tokens[n].kind == "NUMBER" for n in (at - 1, at + 1, at + 2))
    its_own = tokens[at - 2].singular not in NOT_ITS_OWN  # unlike in `regenerates 2 hp`
    return its_own and (beside_number or alone or bool(labels_at(tokens, at + 1)))
