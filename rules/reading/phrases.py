"""The text between fields, cut into phrases. Each is prose, a clause about a creature, or a name."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from rules.monsters.names import is_plural
from rules.reading.callings import Calling, calling_at, calling_of
from rules.reading.counts import count_at
from rules.reading.field import Field
from rules.reading.labels import labels_at
from rules.reading.lookup import likeness
from rules.reading.mentions import Mention, Source
from rules.reading.tokens import Token, Tokens, joined, trimmed, typed, words_in
from rules.reading.traits import clauses_of, is_within_a_denial, traits_of
from rules.reading.vocabulary import (
    ALIGNMENTS,
    ATTACKS,
    DETERMINERS,
    LINKS,
    SUBHEADINGS,
    UNITS,
    is_gear,
    is_prose,
)

AND = ("and", "plus", "&", "+", "led by", "accompanied by")
RIDING = ("riding", "mounted on", "on")
_WORDS = {*AND, *RIDING, "with", "along with", "together with", "w /"} - {"+", "on"}
_HARD = ("\n", ";", "|", "☐", ")", "]", ".")
_NOBODY = ("each", "both", "all", "it", "he", "she", "they")
_LINE = 24  # tokens; no longer line is searched for a label


@dataclass(eq=False)
class Phrase:
    source: Source
    start: int
    end: int
    joiner: str  # what came before it: punctuation, a line break, `and`, `with`, or nothing
    in_prose: bool = False  # part of a sentence that began in an earlier phrase

    @cached_property
    def tokens(self) -> Tokens:
        return self.source.tokens[self.start : self.end]

    @property
    def first(self) -> Token:
        return self.source.tokens[self.start]

    @property
    def hard(self) -> bool:
        """More than a comma sets it apart."""
        return self.joiner in _HARD or bool(self.first.breaks)

    @property
    def after(self) -> str:
        """The mark that ends it."""
        token = self.source.tokens[self.end]
        return "\n" if token.breaks else token.plain

    @cached_property
    def prose(self) -> bool:
        return is_prose(self.tokens)

    @cached_property
    def mention(self) -> Mention:
        return self.source.mention_at(self.start, self.end)

    @cached_property
    def known(self) -> bool:
        return self.source.known(self.mention)

    @cached_property
    def calling(self) -> Calling | None:
        """Where it says what someone is, and no more: `Elf`, `Fighter (Noble)`, `a human Cleric of Thor`."""
        tokens, described = self.source.tokens, self.joiner == "," and self.first.among("a an")
        at = self.start + described
        while tokens[at].plain in ALIGNMENTS or (
            described and at < self.start + 3 and not calling_at(tokens, at)
        ):
            at += 1
        found = calling_at(tokens, at) if at < self.end else None
        if found and self.joiner in (",", "and") and self.start > 1:
            before = calling_of(tokens[self.start - 2 : self.start - 1])
            if before and self._is_another(before, found, described):
                return None
        rest = tokens[found.end : self.end] if found else ()
        return (
            found
            if not rest or rest[0].plain == "(" or (rest[0].plain == "of" and self.joiner == ",")
            else None
        )

    def _is_another(self, before: Calling, found: Calling, described: bool) -> bool:
        """`3 fighters, a cleric`, `elf, dwarf` and `a ranger, an elf` are lists. `Sylva, Elf, Fighter` is not."""
        if before.race and found.race and before.race != found.race:
            return True
        tokens, word = self.source.tokens, self.start - 2
        if (
            before.classes
            and found.classes
            and (before.classes, before.stands_in) != (found.classes, found.stands_in)
        ):
            return before.classes != found.classes or found.level is None
        counted = word > 0 and (tokens[word - 1].among("a an") or is_plural(tokens[word].raw))
        return described and counted

    @property
    def level(self) -> Field | None:
        """Of `6th-level hill barbarian`, which says what someone is in words that are not all known."""
        found = self.mention.fields[:1]
        return found[0] if found and found[0].key == "level" and not self.mention.count else None

    @cached_property
    def labelled(self) -> bool:
        """It is a part of a line such as `Diet: goblins`, whose label is unknown."""
        tokens = self.source.tokens
        start = next(
            (at for at in range(self.start, self.start - _LINE, -1) if tokens[at].breaks), self.start
        )
        colon = next(
            (at for at in range(start + 1, start + 7) if tokens[at].plain == ":" or tokens[at].breaks), 0
        )
        end = next((at for at in range(self.end, self.end + _LINE) if tokens[at].breaks), 0)
        if not colon or tokens[colon].breaks or end <= colon + 1 or not (start or tokens[end].plain):
            return False
        numbered = count_at(tokens, start) or any(token.figure for token in tokens[start:colon])
        if numbered or calling_at(tokens, colon + 1) or calling_at(tokens, colon - 1):
            return False
        ends = (stop for at in range(start, end) for label, stop in labels_at(tokens, at) if label.rule)
        return not any(tokens[stop + (tokens[stop].plain == ":")].figure for stop in ends)

    @cached_property
    def clause(self) -> bool:
        """Gear, a trait, a figure or a class: something said of a creature, and no name."""
        tokens, mention, words = self.tokens, self.mention, words_in(self.tokens)
        if self.start and likeness(tokens, self.source.bestiary):
            return True
        if self.prose and not self._understood:
            return False
        if mention.fields or self.source.listed(mention.name):
            return False
        if mention.count and calling_of(mention.name) and not self.calling:
            return False
        if words[:1] in (["small"], ["medium"], ["large"]) and self.source.tokens[self.end + 1].among(
            "sentient mindless semi"
        ):
            return True  # Dolmenwood's `Large Bug—Sentient`
        if not words:
            return all(token.plain.isascii() for token in tokens)
        figure = (
            max(map(len, words)) < 3 and self.first.kind == "WORD" and trimmed(tokens)[-1].figure
        )  # `DF +2`
        measure = mention.count and mention.name and mention.name[0].singular in UNITS  # `5 feet tall`
        before_class = self.start and self.first.breaks and calling_at(self.source.tokens, self.end)
        race = self.after == "\n" and self.calling and not self.calling.classes
        if not self.start and (self.first.heading or race) and not set(words) <= SUBHEADINGS:
            return False  # `# Crawling Claw`, `# Dwarf`
        gear = is_gear(tokens) and not self._heads_figures
        if figure or measure or gear or (before_class and words[0] in ALIGNMENTS):
            return True
        return not mention.many and (
            self.calling is not None or set(words) <= SUBHEADINGS or self._understood
        )

    @property
    def _heads_figures(self) -> bool:
        """`Orm Iron-fist: AC 5, HD 3` is somebody, whatever his name ends in; `Plate Mail: AC 3` is not."""
        if self.after != ":" or len(self.tokens) < 2 or not all(t.raw.istitle() for t in self.tokens[:2]):
            return False
        line = takewhile(lambda token: not token.breaks, self.source.tokens[self.end : self.end + _LINE])
        return {"ac", "hd"} <= {token.plain for token in line}

    @property
    def _understood(self) -> bool:
        return all(traits_of(clause) is not None for clause in clauses_of(trimmed(self.tokens)))

    @property
    def proper(self) -> bool:
        """It is set apart, and begins as a name does."""
        return self.joiner in (";", "\n", *AND) and (self.first.raw.istitle() or self.first.plain == "the")

    @cached_property
    def named(self) -> bool:
        """It begins with something that could be a name."""
        name, first = self.mention.name, self.first
        if self.clause or not name:
            return not self.clause and bool(self.mention.fields)
        if self.mention.count and self.known:
            return True
        acting = first.plain.endswith("ing") and first.raw.islower() and self.start and self.tokens[1:]
        if (acting and self.tokens[1].plain in DETERMINERS) or (self.prose and joined(name) in _NOBODY):
            return False  # `hunting a stag`, `Each has`
        if name[0].figure and joined(name[1:2]) == "%":
            return False  # `50% sleeping`
        linked = name[0].plain in LINKS and not (name[1:] and name[1].raw[0].isupper() and self.hard)
        if is_prose(name) or name[0].kind == "DICE" or linked or name[0].among("or vs when"):
            return False
        if self.mention.count:  # among figures, `1d6 cold` and `2×kick` are attacks
            attack = (first.kind == "DICE" or name[0].glued) and not self.hard and not is_plural(typed(name))
            letter = len(name[0].plain) == 1 and name[-1].figure and name[0].plain.isascii()  # `2d6 M 9`
            return not (attack or is_gear(name) or name[0].closes or letter)
        verb = self.tokens[first.plain.endswith("ly") and len(self.tokens) > 2]
        doing = (verb.plain.endswith(("ing", "ed")) or verb.plain == "lost") and not first.raw.istitle()
        return self.hard or self.known or not doing


def cut(source: Source, start: int, end: int, in_prose: bool = False) -> list[Phrase]:
    tokens, phrases = source.tokens, list[Phrase]()
    joiner, first, at = "" if start else "\n", start, start
    in_prose = in_prose and not tokens[start].breaks
    while at <= end:
        if at < end and (length := _whole(source, at, first, end)):
            at += length
            continue
        mark, length = _separator(source, at, first, end) if at < end else ("\n", 1)
        if mark is None:
            at += 1
            continue
        if at > first:
            in_prose = in_prose and joiner != "." and tokens[first].breaks < 2
            phrases.append(Phrase(source, first, at, joiner, in_prose))
            in_prose, joiner = in_prose or phrases[-1].prose, ""
        weaker = mark in ("(", "[", "\n") if joiner in _WORDS else joiner in (*_HARD, ":")
        joiner = mark if mark and (mark in _WORDS or mark == "." or not weaker) else joiner
        first = at = at + length
    return phrases


def _whole(source: Source, at: int, first: int, end: int) -> int:
    """The length of what cannot be cut here: a count, a field inside a name, or a bracket."""
    tokens, token = source.tokens, source.tokens[at]
    if at > first and token.breaks and not _wrapped(source, at, first):
        return 0
    if at in source.inner and at + 1 < end:
        return source.inner[at].end - at
    if at == first and (counted := count_at(tokens, at)) and counted.end <= end:
        return counted.end - at
    if token.plain == "(" and at > first and at + token.closes >= end and source.count_after(at, end):
        return 2
    if not 0 < token.closes < min(40, end - at):
        return 0
    lists_creatures = {at + 1, at + 2} & source.counts.keys() and not is_gear(
        tokens[at + 1 : at + token.closes]
    )
    return 0 if lists_creatures and "as" not in words_in(tokens[at : at + 3]) else token.closes + 1


def _separator(source: Source, at: int, first: int, end: int) -> tuple[str | None, int]:
    """The mark that ends a phrase here, if any, and its length."""
    tokens = source.tokens
    before, token, after = tokens[at - 1], tokens[at], tokens[at + 1]
    if at > first and token.breaks and not _wrapped(source, at, first):
        return "\n", 0
    next_cell = ("\t" in token.lead or " " * 5 in token.lead) and not token.breaks
    if at > first and next_cell and first not in source.counts:
        return "|", 0
    if is_within_a_denial(tokens, at) or (token.plain == "w" and is_within_a_denial(tokens, at + 1)):
        return None, 0
    for length in (2, 1):
        words, then = joined(tokens[at : at + length], " "), tokens[at + length]
        in_a_name = (then.plain == "-" and then.glued) or (words == "riding" and then.singular == "dog")
        if words in _WORDS and not in_a_name and at + length <= end:
            return "with" if words.endswith(("with", "/")) else words, length
    spaced = token.among("- / *") and not token.glued and not after.glued
    dash = token.raw in ("—", "–") and after.kind == before.kind == "WORD"
    emoji = after.glued and after.kind == "WORD" and tokens[at + 2].plain == ":"
    if (
        token.kind == "BOX"
        or token.among(", ; | ( ) [ ] →")
        or spaced
        or dash
        or (token.plain == ":" and not emoji)
    ):
        return token.plain[0], 1
    if token.among(". ! ?") and (not after.glued or after.among("\" ' )")):
        initial = len(before.plain) == 1 and before.kind == "WORD" and not after.breaks
        return None if initial or before.among("mr mrs dr st vs no ft p pp ea") else ".", 1
    if token.plain == "+" and (after.kind == "WORD" or at + 1 in source.counts):
        return None if before.kind == "DICE" and is_gear([after]) else "+", 1
    return "" if at > first and _runs_together(source, at, first) else None, 0


def _runs_together(source: Source, at: int, first: int) -> bool:
    """Lines that lost their breaks: `Orcs x6 Ogre`, `6 orcs 2 ogres`, `Ogre 2 claws 1d4`."""
    tokens = source.tokens
    before, token, so_far = tokens[at - 1], tokens[at], tokens[max(first, at - 9) : at]
    bracketed = before.among(") ]") and tokens[at - 2].figure
    if token.kind == "WORD" and (bracketed or (before.figure and tokens[at - 2].among("x ×"))):
        return at > first + 1 and tokens[first].kind == "WORD" and not is_gear(so_far)
    if token.kind == "NUMBER" and tokens[at + 1].singular in ATTACKS and before.kind == "WORD":
        return True
    owned = before.among("level lvl room area no # x × + - the in every or to") or before.kind == "NUMBER"
    return at in source.counts and not (token.among("a an one") or owned or is_prose(so_far))


def _wrapped(source: Source, at: int, first: int) -> bool:
    """A line break in mid-phrase, as a PDF has."""
    tokens = source.tokens
    before, token = tokens[at - 1], tokens[at]
    if token.breaks == 2 or token.heading:
        return False
    if (counted := count_at(tokens, first)) and counted.end == at:  # or else it is the number of a page
        counts = first in source.counts and (tokens[first].breaks or not token.raw.istitle())
        rolled = tokens[first].kind == "DICE" and at in source.inner  # `1d4` over `3 HD hydras`
        return rolled or (token.kind == "WORD" and bool(counts or tokens[first].kind == "WORD"))
    if at - 1 in source.counts and token.raw.islower():
        return True
    if before.plain in LINKS or before.plain in DETERMINERS or before.among("of -") or token.plain == "(":
        return True
    line = next((n for n in range(at - 1, max(0, at - 30), -1) if tokens[n].breaks), max(0, at - 30))
    long_line = before.start - tokens[line].start > 30
    return long_line and token.raw.islower() and at not in source.counts and not labels_at(tokens, at)
