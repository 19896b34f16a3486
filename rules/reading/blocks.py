"""Text becomes blocks, one for each kind of creature."""

from contextlib import suppress

from rules.errors import ReadError
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural
from rules.reading import grammar, heads, lists, prose, typed_lists
from rules.reading.callings import calling_of
from rules.reading.counts import count_at, count_starts, factor_of
from rules.reading.draft import SUMMARY, Block, Draft
from rules.reading.field import DICE_AND_HP, LISTS, Field
from rules.reading.fields import find_fields
from rules.reading.files.obsidian import with_statblocks_as_lines
from rules.reading.heads import Head
from rules.reading.hits import is_chainmail_dice, relabel_hits_and_dice
from rules.reading.keys import without_keys
from rules.reading.labels import UNITS, labels_at
from rules.reading.languages import translate_labels
from rules.reading.lookup import kinship, recognise
from rules.reading.mentions import Source
from rules.reading.phrases import Phrase
from rules.reading.placing import Placing, is_sheet, says_the_same
from rules.reading.quoting import unquoted
from rules.reading.runs import IDENTITY, TELLING, Run, is_document, runs_of
from rules.reading.tables import with_tables_as_lines
from rules.reading.tokens import Fate, Token, content, joined, mark, tokenise, trimmed, typed, words_in
from rules.reading.values import is_condition
from rules.text import reading as say
from rules.text import reading_notes

_NO_EFFECT = {"other", "move", "alignment"}
_OTHER_ARMOUR = "/ shield shieldless rear touch naked unarmored unarmoured base surprised"
_A_LINE = 60  # tokens
_FLAGS = {"pcs", "npcs", "as_typed", "title"}


def read_blocks(text: str, bestiary: Bestiary) -> Draft:
    draft = _read(text, bestiary, document=False)
    if _is_row_with_remarks(draft, bestiary):
        with suppress(ReadError):
            as_prose = _read(text, bestiary, document=True)
            if any(block.count for block in as_prose.blocks) or not any(
                block.count for block in draft.blocks
            ):
                return as_prose
    return draft


def _is_row_with_remarks(draft: Draft, bestiary: Bestiary) -> bool:
    """Nobody types a key, so in `3. 2d4 ghouls, foppish, and hungry` an unknown word is no creature."""
    if draft.document or any(block.fields.keys() & SUMMARY or block.joiner == "|" for block in draft.blocks):
        return False
    keyed = [token.keyed for token in draft.tokens].count(True) == 1
    for block in draft.blocks:
        if not block.fields and not recognise(block.name, bestiary):
            several = block.count and block.count.highest > 1 and is_plural(block.name)
            listed = several and len(block.words) < 4 and block.joiner != "with"
            sentence = len(block.phrase) > 4 and any(bestiary.exact(word.plain) for word in block.words[:-1])
            if (keyed and not listed) or (sentence and len(draft.blocks) == 1):  # `a lone troll wanders by`
                return True
    return False


def _read(text: str, bestiary: Bestiary, *, document: bool) -> Draft:
    draft = Draft(tokens=tokenise(with_statblocks_as_lines(text)))
    translate_labels(draft.tokens, draft.notes)
    relabel_hits_and_dice(content(draft.tokens))
    tokens = without_keys(with_tables_as_lines(content(draft.tokens), draft.notes), draft.notes)
    source = Source(tokens, count_starts(tokens, bestiary), {}, bestiary)
    # A listed name may hold anything, commas and labels included.
    counted = count_at(tokens, 0) if 0 in source.counts or tokens[0].kind != "WORD" else None
    name = tokens[counted.end if counted else 0 : source.length]
    if source.listed(name) and not any(token.breaks for token in name[1:]) and name[-1].plain != "heads":
        mark(tokens)
        block = Block(typed(name), counted and counted.pool, words=name, shown=typed(tokens[: source.length]))
        block.factor = factor_of(counted.figures) if counted else 1
        block.named = not counted and not is_plural(block.name)
        draft.blocks.append(block)
        return draft
    runs, rest = runs_of(source, find_fields(tokens, source.counts))
    draft.document = document or is_document(source, runs, rest)
    _Reader(source, draft, draft.document).read(runs, rest)
    # In `ML 8 (NPCs)` and `Gang (4 NPCs)` the word is part of another field.
    brackets = (tokens[at + 1 : at + t.closes] for at, t in enumerate(tokens) if t.closes in (2, 3))
    if any(words_in(inside) == ["npcs"] for inside in brackets):
        draft.said.add("npcs")
    return draft


class _Reader:
    def __init__(self, source: Source, draft: Draft, document: bool) -> None:
        self.source, self.tokens, self.draft, self.document = source, source.tokens, draft, document
        self.lister = lists.Lister(source, draft, document)
        self.pending: list[Phrase] = []  # since the last figures that were used
        self.strays: list[Run] = []  # figures in prose
        self.keys: set[str] = set()  # of the current block

    def read(self, runs: list[Run], rest: list[Phrase]) -> None:
        no_stat_block = not any(run.is_stat_block for run in runs)
        for run in runs:
            self.pending += run.before
            if not self._place(run, no_stat_block):
                self.strays.append(run)
                self.pending.append(Phrase(self.source, run.fields[0].start, run.fields[-1].end, "", True))
        self.lister.add([*self.pending, *rest])
        if self.document:
            prose.settle(self.source, self.draft, self.strays, [*self.pending, *rest])
        else:
            typed_lists.settle(self.source, self.draft)

    def _place(self, run: Run, no_stat_block: bool) -> bool:
        """False if it is prose."""
        block = self.lister.current
        head = heads.adjacent_head(
            self.source, self.pending, not block or bool(run.keys & self.keys), self.document
        )
        placing = Placing(run, self.pending, head, block, self.keys)
        flagged = run.keys & _FLAGS and "name" not in run.keys and (not block or run.fields[0].key in _FLAGS)
        if flagged and not (self.document and len(self.pending) > 3):
            self._of_group(run)
        elif self.document and placing.is_prose(no_stat_block):
            return False
        elif not block or (placing.is_another_in_document if self.document else placing.is_another_in_list)(
            block
        ):
            self._begin(run, self._past_feature(run, self._head(run, head)))
        else:
            self._continue(run, block)
        return True

    def _head(self, run: Run, head: Head | None) -> Head | None:
        source, pending = self.source, self.pending
        if "name" in run.keys:
            return head if head and head.mention.count and not self.document else None
        if run.apart and run.fields[0].key == "class" and not (head and head.phrases[0].first.breaks):
            return heads.heading_of(source, pending[-3:]) if self.document else None
        if not self.document:
            return head
        if person := heads.introduced(source, pending):
            return person
        if run.in_sentence:
            return head or heads.head_in_sentence(source, pending, run.points)
        colon = head.phrases[-1].end if head and head.phrases[0].first.breaks == 2 else 0
        announced = self.tokens[colon].plain == ":" and colon + 1 == run.fields[0].start
        entry = "appearing" in run.keys or run.has_scores
        # The last words of a description may name a monster too: `friendly with dwarves and gnomes`.
        below = bool(self.tokens[run.fields[0].start].breaks) and run.labels > 4
        ends_description = (
            below and head is not None and not (head.phrases[0].first.breaks or head.mention.many)
        )
        plain = (
            head
            and (head.mention.count or head.phrases[-1].known)
            and not (entry and head.phrases[0].in_prose)
            and not ends_description
        )
        if head and (not run.apart or plain or announced):
            return head
        return heads.distant_head(source, pending, run.points, entry) or head

    def _past_feature(self, run: Run, head: Head | None) -> Head | None:
        """`Ogre with Iron Jaw` is one creature and `6 orcs with Grishnak` seven. A note says which it was."""
        owner = heads.before_with(head, self.pending) if head and head.phrases else None
        if not head or not owner or run.keys & {*SUMMARY, "class", "level"}:
            return head
        words, listed = head.mention.name, recognise(typed(owner.mention.name), self.source.bestiary)
        dice = next((field.value[0].plain for field in run.fields if field.key == "hd"), "")
        others_dice = listed is not None and dice not in ("", str(listed.stats.level))
        leads = others_dice if owner.mention.many else len(words) == 1 and (others_dice or run.labels < 3)
        head = head if leads and words[-1].raw.istitle() else Head(owner.mention, [owner])
        self.draft.notes.append(reading_notes.figures_are_for(typed(head.mention.name)))
        return head

    def _of_group(self, run: Run) -> None:
        """`The Wandering Company (10 PCs)`: all that stands before that is the name."""
        name = self.tokens[self.pending[0].start : run.fields[0].start] if self.pending else ()
        if self.lister.current or self._lists_creatures(run):
            self.lister.add(self.pending)
            name = ()
        mark(name := trimmed(name, ',;:.|-"'))
        self.pending = []
        if run.keys & SUMMARY or (run.keys - _FLAGS and any(f.key == "pcs" and f.value for f in run.fields)):
            block, self.keys = self.lister.begin(Block(typed(name), shown=typed(name), named=True)), set()
        else:
            self.draft.title = self.draft.title or typed(name)
            self.draft.said |= run.keys & _FLAGS
            block = self.lister.current or (self.lister.begin(Block()) if run.keys - _FLAGS else Block())
        self._continue(run, block)

    def _lists_creatures(self, run: Run) -> bool:
        """`6 orcs (NPCs)` is no name."""
        if not self.pending or run.keys != {"npcs"}:
            return False
        last = not any(
            t.kind in ("WORD", "NUMBER") for t in self.tokens[run.fields[-1].end : self.source.length]
        )
        return last or bool(self.pending[0].known and self.pending[0].mention.count)

    def _begin(self, run: Run, head: Head | None) -> None:
        filled = head.phrases if head else []
        at = self.pending.index(filled[0]) if filled else len(self.pending)
        entry = self._entry_above(head, at)
        self.lister.add(self.pending[:entry], joined_to=head if head and head.adjacent else None)
        block = self.lister.begin(lists.block_of(self.source, head) if head else Block())
        in_prose = run.in_sentence or run.bracketed
        counted = head and head.mention.count and (head.mention.many or not in_prose)
        if self.document and run.points > 1 and not counted and not run.has_scores and "name" not in run.keys:
            block.count, block.shared = None, True  # `Each has a dog (hp 12, 11)`
        title = head and not head.adjacent and head.phrases and head.phrases[0].first.keyed
        if self.document and run.bracketed and (not head or title) and any(p.prose for p in self.pending):
            self.draft.notes.append(
                reading_notes.whose_figures(typed(self.tokens[run.fields[0].start : run.fields[-1].end][:12]))
            )
        for phrase in self.pending[entry + 1 : at]:
            self.lister.describe(block, phrase)
        mark(self.pending[entry].tokens if entry < at else ())
        if head and not filled and not head.adjacent:
            self.draft.notes.append(reading_notes.figures_are_for(block.shown))
        # Lines of figures between the name and the stat block are its own after all.
        early: list[Field] = []
        while (
            filled
            and self.strays
            and self.strays[-1].fields[0].start > filled[0].start
            and self.strays[-1].apart
        ):
            early[:0] = self.strays.pop().fields
        starts = {field.start for field in early}
        self.pending = [phrase for phrase in self.pending[at + len(filled) :] if phrase.start not in starts]
        run.fields, self.keys = [*run.fields, *early], {field.key for field in early}
        self._continue(run, block)

    def _entry_above(self, head: Head | None, end: int) -> int:
        """Where a heading with the same name begins a description that stands above the figures; else `end`."""
        if not (self.document and head and head.phrases) or head.mention.count:
            return end
        name = typed(head.mention.name)
        for at, phrase in enumerate(self.pending[:end]):
            heading = phrase.first.breaks and phrase.after == "\n" and not phrase.first.keyed
            if (
                heading
                and len(phrase.tokens) <= len(head.mention.name)
                and kinship(typed(phrase.tokens), name) == 2
            ):
                return at
        return end

    def _continue(self, run: Run, block: Block) -> None:
        spread_out = is_sheet(block) or bool(self.pending) or run.apart or "appearing" in self.keys
        strictly = not (self.document and (spread_out or len(self.keys | run.keys) > 5))
        self.lister.attach(self.pending, block)
        self.pending, self.lister.listing = [], False
        self.lister.attach(run.among, block)
        self.keys |= run.keys
        for field in run.fields:
            mark(self.tokens[field.start : field.end], self._put(block, field, strictly))
            _check_end(self.source, field)

    def _put(self, block: Block, field: Field, strictly: bool) -> Fate:
        """With `strictly`, a second value for a figure is a contradiction; else the first stands."""
        key, first = field.key, block.fields.get(field.key)
        if key == "title":
            self.draft.title = unquoted(field.text)
        elif key in _FLAGS and not field.value:
            self.draft.said.add(key)
        elif key in _NO_EFFECT or not field.value:
            return Fate.NO_EFFECT
        elif key == "condition" and self.document and not is_condition(joined(field.value)):
            return Fate.UNREAD  # a sheet's `Status` may be anything
        elif key in LISTS:
            block.lists.append(field)
        elif self.document and _is_not_its_own(field, block):
            return Fate.UNREAD
        elif first and says_the_same(first, field):
            block.fields[key] = max(first, field, key=_says_more)  # `Cleric of Set (Clr7)`
        elif not first or (first.form == "free" and field.parsed):
            block.fields[key] = field
            if key == "name":
                block.name = block.shown = unquoted(field.text)
                block.named, block.words = True, field.value
        elif key == "hp" and field.form == first.form == "unit" and block.count and block.count.highest > 1:
            value = [*first.value, Token("MARK", ",", ","), *field.value]  # 2 ogres (19 hp, 22 hp)
            block.fields[key] = Field(key, first.start, field.end, value, grammar.parse(key, value), "unit")
        elif joined(first.value) != joined(field.value):
            chainmail = key == "damage" and "hits" in block.fields
            if chainmail and is_chainmail_dice(block, field):
                return Fate.NO_EFFECT
            unlabelled = self.document and field.form in ("unit", "bare")
            qualified = key == "ac" and self.tokens[field.start - 1].among(_OTHER_ARMOUR)
            unlabelled |= (
                self.document and key in ("attacks", "damage", "save") and self.source.length > _A_LINE
            )
            if strictly and key in TELLING | IDENTITY and not (chainmail or unlabelled or qualified):
                raise ReadError(say.two_values(key, first.text, field.text))
            block.clauses += [field.value] * (key == "name")  # Obsidian names each trait
            return Fate.UNREAD
        return Fate.USED


def _is_not_its_own(field: Field, block: Block) -> bool:
    """A spell's level, a class among a monster's saving throws, or `at 0 hp`."""
    if field.key == "hp":
        return field.form == "unit" and field.text == "0"
    saves = field.key == "class" and {"hd", "save"} <= block.fields.keys()
    return field.form == "bare" and (saves or (field.key == "level" and len(block.fields) > 2))


def _says_more(field: Field) -> bool:
    calling = calling_of(field.value)
    return field.text.endswith("*") or (calling is not None and calling.level is not None)


def _check_end(source: Source, field: Field) -> None:
    """Refuses the broken end of a figure, as in `HD 2d`, `gHP 3O` or `HD 2 6`."""
    after, then, third = source.tokens[field.end : field.end + 3]
    if field.key not in DICE_AND_HP or field.form != "label" or after.breaks or not field.text[-1:].isdigit():
        return
    more = (
        then.kind == "DICE" if after.plain == "-" else third.kind != "WORD" and then.kind in ("NUMBER", "END")
    )
    dangling = after.among("+ × ^ -") and more and field.end + 1 not in source.counts
    stuck = after.glued and after.kind == "WORD" and len(after.plain) < 3 and then.kind != "NUMBER"
    next_label = field.key == "hd" and then.plain not in UNITS and labels_at(source.tokens, field.end + 1)
    if stuck or dangling or (after.kind == "NUMBER" and (then.plain in (",", ";", "") or next_label)):
        raise ReadError(say.broken_figure(typed([*field.value, after, *[then] * dangling])))
