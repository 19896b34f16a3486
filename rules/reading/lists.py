"""Phrases that have no figures after them: more creatures in a list, remarks on the last one, or description."""

from rules import limits
from rules.errors import ReadError
from rules.model.conditions import WRITTEN
from rules.monsters.names import is_plural
from rules.reading import heads
from rules.reading.callings import calling_of
from rules.reading.counts import amount, factor_of, figure_end
from rules.reading.draft import Block, Draft
from rules.reading.field import Field
from rules.reading.heads import Head
from rules.reading.lookup import kinship
from rules.reading.mentions import Source
from rules.reading.phrases import AND, RIDING, Phrase
from rules.reading.tokens import Fate, Tokens, joined, mark, trimmed, typed, words_in
from rules.reading.traits import traits_of
from rules.reading.vocabulary import BANDS, DETERMINERS, FILLERS, LINKS, RANKS, ROLES, is_gear, is_prose
from rules.text import reading as say
from rules.text import reading_notes

_FOLLOWERS = (RANKS | ROLES) - BANDS - {"war"}
_HIT_POINTS = ("veteran", "rolled")


def block_of(source: Source, head: Head) -> Block:
    mention = head.mention
    mark(tokens := source.tokens[mention.start : mention.end])
    name = typed([token for token in mention.name if not token.among("† ‡")]).rstrip("* ")
    name = name[1:] if name.count('"') == 1 and name[0] == '"' else name
    limits.within(len(name), limits.NAME, say.characters_in_name(name))
    block = Block(name, mention.count and mention.count.pool, {field.key: field for field in mention.fields})
    terse = [field.start for field in mention.fields if field.key == "hd" and field.form == "bare"]
    block.shown = typed(tokens[: terse[0] - mention.start] if terse else tokens).rstrip("* ")
    block.factor = factor_of(mention.count.figures) if mention.count else 1
    block.head, block.words = tokens, mention.name
    block.clauses += [[token] for token in mention.name if token.among("† ‡")]
    if head.phrases:
        block.joiner, block.phrase = head.phrases[0].joiner, head.phrases[0].tokens
    if head.phrases and (rest := source.tokens[mention.end : head.phrases[-1].end]):
        tags = not (is_prose(rest) or rest[0].plain in LINKS) and traits_of(trimmed(rest)) is not None
        (block.clauses if tags or is_gear(rest) or not words_in(rest) else block.description).append(rest)
        if tags and not terse and len(rest) < 6 and rest[-1].plain not in (*_HIT_POINTS, *FILLERS):
            block.shown = typed([*tokens, *rest])
    return block


def is_luggage(phrase: Phrase, block: Block) -> bool:
    """After a character, `3 candles`."""
    person = phrase.known or any(word.singular in _FOLLOWERS for word in phrase.mention.name)
    return (
        bool(block.fields.keys() & {"class", "code", "level"})
        and phrase.joiner in (",", "with")
        and not person
    )


def _is_class(word: Tokens) -> bool:
    calling = calling_of(word)
    return bool(calling and calling.classes)


def _is_determiner(phrase: Phrase) -> bool:
    """The `their` of `ogres and their 3 wolves`."""
    return all(token.plain in DETERMINERS for token in phrase.tokens)


class Lister:
    def __init__(self, source: Source, draft: Draft, document: bool) -> None:
        self.source, self.draft, self.document = source, draft, document
        self.current: Block | None = None
        self.listing = False  # no field has come since the current block was named

    def begin(self, block: Block) -> Block:
        self.draft.blocks.append(block)
        limits.within(len(self.draft.blocks), limits.GROUP_MEMBERS, "creatures in a group")
        block.listed, self.current, self.listing = self.listing, block, True
        return block

    def add(self, phrases: list[Phrase], joined_to: Head | None = None) -> None:
        """In a document, only a list that touches a stat block adds creatures: `6 orcs and an ogre (HD 4+1)`."""
        prose = [at for at, p in enumerate(phrases) if p.prose or p.in_prose or p.first.heading]
        paragraphs = (at for at, phrase in enumerate(phrases) if phrase.first.breaks == 2)
        touch_last = min([*prose[:1], next(paragraphs, len(phrases))]) if self.current else 0
        touch_next = (prose[-1] + 1 if prose else 0) if joined_to else len(phrases)
        at = 0
        while at < len(phrases):
            phrase, length = phrases[at], 1
            touches = not touch_last <= at < touch_next and self._joins_a_block(phrase, joined_to)
            if (self.document and not touches) or self._is_its_count(phrase) or not self._begins(phrase):
                self.attach([phrase], self.current)
            else:
                head = heads.with_qualifiers_after(self.source, phrases[at : at + 3])
                self._list(head)
                length = len(head.phrases)
            at += length

    def _joins_a_block(self, phrase: Phrase, head: Head | None) -> bool:
        if not self.document or not phrase.mention.count or phrase.prose or phrase.first.keyed:
            return False
        name, last = typed(phrase.mention.name), self.current or Block()
        same = 2 in (kinship(name, typed(head.mention.name) if head else ""), kinship(name, last.name))
        unknown = self.listing and phrase.joiner in AND and is_plural(name)
        aside = phrase.joiner in (":", "(", "|") or "strength" in last.fields
        return (phrase.known or unknown) and not same and not aside

    def _begins(self, phrase: Phrase) -> bool:
        mention, last = phrase.mention, self.current
        if not last:
            return bool(mention.name or mention.fields) and joined(phrase.tokens[:2]) not in _HIT_POINTS
        if mention.count and joined(phrase.tokens[1:3]) in ("ofthem", "ofthese", "ofwhich", "ofwhom"):
            raise ReadError(say.counted_already(typed(phrase.tokens)))
        if (
            last.count
            and phrase.joiner == ","
            and phrase.after == "with"
            and phrase.first.plain.isdecimal()
            and not phrase.tokens[1:]
        ):
            raise ReadError(say.counted_already(typed(self.source.tokens[phrase.start : phrase.end + 2])))
        if not phrase.named or _is_determiner(phrase) or (phrase.in_prose and not mention.many):
            return False
        listed = self.source.is_monster(mention.name)
        next_cell = phrase.joiner == "|" and self.source.tokens[0].keyed and not phrase.first.breaks
        if next_cell and (listed or (mention.count and phrase.known)):
            raise ReadError(reading_notes.several_columns(last.shown, typed(mention.name)))
        if mention.count:
            return not is_luggage(phrase, last) and (
                phrase.after != ":" or phrase.start in self.source.counts
            )
        if next_cell:
            return False
        if mention.fields or listed or (phrase.known and (phrase.hard or phrase.joiner in AND)):
            return True
        if phrase.proper and len(phrase.tokens) < 5 and not last.fields.keys() >= {"hd", "ac"}:
            return True
        if phrase.joiner == "and" and last.clauses and not is_plural(typed(mention.name)):
            return False  # `orcs, lost and hungry`
        return phrase.joiner != "with" and (
            self.listing or (phrase.joiner in (*AND, *RIDING) and not last.clauses)
        )

    def _list(self, head: Head) -> None:
        last, block = self.current, self.begin(block_of(self.source, head))
        block.rider = last if block.joiner in RIDING and not block.count else None
        at, end = head.mention.end, head.phrases[-1].end
        if at + 1 < end and self.source.tokens[at].plain == "on":
            mount = Phrase(self.source, at + 1, end, "on")
            if mount.known and (mount.mention.count or is_plural(typed(mount.mention.name))):
                block.description, block.clauses = [], []
                self._list(Head(mount.mention, [mount]))

    def _is_its_count(self, phrase: Phrase) -> bool:
        """`Orcs: 6`, `Goblin | 2d4`, `Orc HD 1 (x6)`, `4th-level Fighters (6)`."""
        block, tokens, bracket = self.current, self.source.tokens, phrase.first.plain == "("
        times = "x × #" if phrase.joiner == ":" else "x ×"  # `Orc #5` is the fifth, and `Orc: #5` five
        first = phrase.start + bracket + tokens[phrase.start + bracket].among(times)
        end = figure_end(tokens, first)
        remark = tokens[end].closes + 1 if tokens[end].closes and tokens[0].keyed else 0  # `2d4 (see p. 3)`
        if not block or block.count or not first < end == phrase.end - bracket - remark:
            return False
        rolled, in_row = tokens[first].kind == "DICE", tokens[0].keyed
        if first > phrase.start and not rolled:
            return not self.document or self.listing or is_plural(tokens[phrase.start - 1].raw)
        after_name = self.listing and not phrase.first.breaks and not self.document
        return after_name and (in_row or is_plural(block.name) or not (rolled or phrase.joiner == "|"))

    def attach(self, phrases: list[Phrase], block: Block | None) -> None:
        """As a block's count, class or condition; or as a remark or a description."""
        for phrase in phrases:
            said, calling = joined(phrase.tokens[:2]), phrase.calling
            key = ("class" if calling.classes else "race") if calling else ""
            key = "condition" if said in WRITTEN else key
            heading = phrase.first.breaks and (phrase.after == ":" or phrase.first.heading)
            if not block:
                self.draft.said |= {said} & {*_HIT_POINTS}
                mark(phrase.tokens if said in _HIT_POINTS else ())
            elif self._is_its_count(phrase):
                first = next(at for at in range(phrase.start, phrase.end) if self.source.tokens[at].figure)
                end = figure_end(self.source.tokens, first)
                block.count = amount(self.source.tokens[first:end])
                block.shown = block.shown and f"{block.shown} ×{block.count}"
                mark(self.source.tokens[phrase.start : end])
            elif phrase.level and not phrase.in_prose and not block.fields.keys() & {"level", "class", "hd"}:
                words = phrase.mention.name
                known = next((words[n : n + 1] for n in range(len(words)) if _is_class(words[n : n + 1])), ())
                block.fields["level"] = phrase.level
                block.fields["class"] = Field("class", phrase.start, phrase.end, known or words, form="free")
                mark(self.source.tokens[phrase.start : phrase.level.end])
            elif (
                key
                and key not in block.fields
                and not phrase.prose
                and not (self.document and block.fields.keys() & {"hd", "code"})
            ):
                start, end = (calling.start, calling.end) if calling else (phrase.start, phrase.end)
                block.fields[key] = Field(key, start, end, self.source.tokens[start:end], form="bare")
                mark(self.source.tokens[phrase.start : end])
            elif phrase.in_prose or (phrase.prose and not phrase.clause) or (self.document and heading):
                self.describe(block, phrase)
            elif _is_determiner(phrase):
                mark(phrase.tokens, Fate.PUNCTUATION)
            else:
                block.clauses.append(phrase.tokens)

    def describe(self, block: Block, phrase: Phrase) -> None:
        """A description is kept by sentences, with the marks between their phrases."""
        tokens, last = self.source.tokens, block.description[-1] if block.description else ()
        gap = next((n for n in range(1, 5) if last and tokens[phrase.start - n] is last[-1]), 0)
        if gap and isinstance(last, list) and phrase.first.breaks < 2 and phrase.joiner != ".":
            last += tokens[phrase.start - gap + 1 : phrase.end]
        else:
            block.description.append(list(phrase.tokens))
