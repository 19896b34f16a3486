"""Stage 4: fields and phrases become blocks, one for each kind of creature."""

import re
from dataclasses import dataclass, field

from rules.errors import ReadError
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural
from rules.reading import values
from rules.reading.lookup import recognise
from rules.reading.normalise import Text, flat
from rules.reading.phrases import Phrase, check_count, read_phrase, shown, split
from rules.reading.scan import Field, check_after, scan
from rules.reading.sheet import Block, Sheet, unquoted
from rules.reading.traits import without_traits
from rules.reading.vocabulary import DIE, FILLERS, GEAR, NUMBER, ROLL, WORD, is_gear, words
from rules.words import quote

_HARD = ("\n", ";", ".", "!", "?", "|", "☐", ")", "]")
_AND = ("and", "plus", "&", "+", "led by", "accompanied by")
_ADDS_UP = ("traits", "other", "aside", "purse", "total_xp", "pcs", "npcs", "as_typed", "title")
_DECISIVE = (
    "hd",
    "hp",
    "ad",
    "ghp",
    "max_hp",
    "morale",
    "ac",
    "level",
    "class",
    "strength",
    "dexterity",
    "count",
)
_OPENS = ("hd", "hp", "ac", "ad", "name", "troop")


@dataclass
class _Gap:
    phrases: list[Phrase]
    heads: set[int] = field(default_factory=set)


def read_blocks(text: Text, bestiary: Bestiary) -> Sheet:
    fields = scan(text, bestiary)
    gaps = [_Gap([read_phrase(phrase) for phrase in split(f.before)]) for f in fields]
    splitter = _Splitter(fields, gaps, bestiary)
    splitter.find_heads()
    return splitter.sheet()


class _Splitter:
    def __init__(self, fields: list[Field], gaps: list[_Gap], bestiary: Bestiary) -> None:
        self.fields, self.gaps, self.bestiary = fields, gaps, bestiary
        self.result = Sheet()
        self.passed_over: set[int] = set()

    def find_heads(self) -> None:
        """A block begins where a phrase plainly names creatures, or else before a field comes round again."""
        seen: dict[str, int] = {}
        for at, (this, gap) in enumerate(zip(self.fields, self.gaps, strict=True)):
            first = not seen and not any(earlier.heads for earlier in self.gaps[max(0, at - 4) : at])
            if at:
                check_after(self.fields[at - 1], this.before)
            self._plain_heads(gap, this, first, seen)
            if gap.heads or (this.key == "name" and ("name" in seen or "as_typed" in seen)):
                seen = {}
            if this.key in seen and this.key not in _ADDS_UP:
                start = self._name_between(seen[this.key], at)
                if start is not None:
                    seen = {f.key: n for n, f in enumerate(self.fields[start:at], start)}
            if this.key not in ("title", "npcs", "aside") and (this.key != "pcs" or this.value):
                seen.setdefault(this.key, at)

    def _plain_heads(self, gap: _Gap, following: Field, first: bool, seen: dict[str, int]) -> None:
        in_remark = False
        for n, phrase in enumerate(gap.phrases):
            if phrase.joiner in _HARD:
                in_remark = False
            last = n == len(gap.phrases) - 1
            if first:
                if (
                    self._names_creatures(phrase)
                    or (not gap.heads and phrase.name and not _is_filler(phrase))
                    or (self._namelike(phrase) and not phrase.joiner.endswith("with") and not in_remark)
                ):
                    gap.heads.add(n)
                in_remark |= phrase.prose
            elif (not in_remark or (last and self._full_block(following))) and self._begins(phrase, n, seen):
                gap.heads.add(n)
                before = gap.phrases[n - 1]
                if n and not phrase.name and phrase.count is None and self._namelike(before):
                    gap.heads.add(n - 1)
            elif last and not in_remark and self._introduces(phrase, following, seen):
                gap.heads.add(n)
            else:
                in_remark |= phrase.prose or (not last and gap.phrases[n + 1].joiner in (":", ""))

    def _full_block(self, following: Field) -> bool:
        return following.key in _OPENS and not following.postfix

    def _names_creatures(self, phrase: Phrase) -> bool:
        if self.bestiary.exact(phrase.name) and (phrase.count is not None or not phrase.prose):
            return True
        if phrase.calling.is_character:
            return not phrase.prose or phrase.count is not None or len(phrase.name.split()) < 4
        if phrase.gear or is_gear(flat(phrase.name)) or not WORD.search(phrase.name):
            return False
        if phrase.text.plain.startswith(("a ", "an ")) and (phrase.prose or phrase.joiner in _HARD):
            return recognise(phrase.name, self.bestiary) is not None
        return phrase.count is not None or bool(phrase.terse)

    def _begins(self, phrase: Phrase, n: int, seen: dict[str, int]) -> bool:
        if phrase.calling.code and not self._namelike(phrase):
            return not {"hd", "ac"} & set(seen) or bool(
                phrase.joiner and phrase.count and not phrase.count.dice
            )
        if phrase.prose and not self.bestiary.exact(phrase.name) and not phrase.calling.level:
            return False
        joined = phrase.joiner in _AND and self._namelike(phrase) and n == 0
        return joined or self._names_creatures(phrase)

    def _introduces(self, phrase: Phrase, following: Field, seen: dict[str, int]) -> bool:
        """`6 orcs ML 8; Grunk HD 3`: no field comes twice, yet Grunk is not an orc's remark."""
        colon = following.before.plain.rstrip(" \n").endswith((":", "(", "["))
        apart = (
            phrase.joiner in (*_HARD, ",") and following.key in ("hd", "ad") and not {"ac", "hd"} & set(seen)
        )
        return (
            self._namelike(phrase)
            and following.key in _OPENS
            and (apart or (colon and following.key != "hp"))
        )

    def _namelike(self, phrase: Phrase) -> bool:
        name = flat(phrase.name)
        return (
            bool(name)
            and not (phrase.prose or phrase.gear or is_gear(name))
            and not re.match(rf"[0-9+(-]|{DIE}", name)
        )

    def _name_between(self, earlier: int, again: int) -> int | None:
        this = self.fields[again]
        for at in range(again, max(earlier, again - 12), -1):
            gap = self.gaps[at]
            named = [n for n, phrase in enumerate(gap.phrases) if self._namelike(phrase)]
            whole = self._full_block(this) and not self.gaps[again + 1].phrases and self.fields[again + 1].key
            if any(phrase.prose for phrase in gap.phrases[-1:]) and not whole:
                break
            if named or (whole and any(phrase.prose for phrase in gap.phrases)):
                gap.heads.update(_heading(gap, named))
                return at
            if self.fields[at - 1].free and (name := _name_at_end(self.fields[at - 1])):
                gap.phrases.insert(0, read_phrase(Phrase(name, "")))
                gap.heads.add(0)
                return at
        if (
            this.key not in _DECISIVE
            or self.fields[again - 1].free
            or any(p.prose for p in self.gaps[again].phrases)
        ):
            self.passed_over.add(again)
        return None

    def sheet(self) -> Sheet:
        sheet = self.result
        for at, (this, gap) in enumerate(zip(self.fields, self.gaps, strict=True)):
            opened = len(sheet.blocks)
            for n, phrase in enumerate(gap.phrases):
                if n in gap.heads:
                    self._head(phrase, len(sheet.blocks) > opened)
                else:
                    self._remark(phrase)
            if len(sheet.blocks) > opened:
                sheet.blocks[opened].heading = shown(_trimmed(this.before))
            if at in self.passed_over or this.key == "aside":
                if this.key in ("hd", "hp", "ad", "ghp"):
                    sheet.unused.append(f"{this.key.upper()} {this.value.raw}")
            elif this.key:
                self._field(this)
        return sheet

    def _current(self) -> Block:
        if not self.result.blocks:
            self.result.blocks.append(Block())
        return self.result.blocks[-1]

    def _head(self, phrase: Phrase, same_gap: bool) -> None:
        check_count(phrase)
        last = self.result.blocks[-1] if self.result.blocks else None
        calling = {
            "class": phrase.calling.classes,
            "level": phrase.calling.level,
            "race": phrase.calling.race,
        }
        typed = {key: value for key, value in calling.items() if value}
        if not phrase.calling.is_character and (
            phrase.name and len(phrase.calling.spans) and not _only_race(phrase)
        ):
            typed = {}
        if typed and self.bestiary.exact(whole := re.sub(r"^[0-9]\S* |^an? ", "", shown(phrase.text))):
            typed, phrase.name = {}, whole
        describes = typed and phrase.count is None and (not phrase.name or _only_race(phrase))
        if last and describes and phrase.joiner not in _AND and not set(typed) & set(last.fields):
            last.fields |= typed
        elif last and same_gap and self._qualifies(last, phrase):
            last.name = last.shown = f"{last.name}, {phrase.name}"
            last.count = last.count or phrase.count
        else:
            last = Block(
                phrase.name, phrase.count, typed | phrase.terse, joiner=phrase.joiner, listed=same_gap
            )
            last.shown = phrase.name if typed and phrase.name and not phrase.count else shown(phrase.text)
            last.shown = re.sub(r"(?i)\s+(?:each|having|has|have)$", "", last.shown)
            last.prose = phrase.prose
            self.result.blocks.append(last)
        last.traits.append(phrase.text.plain)

    def _qualifies(self, last: Block, phrase: Phrase) -> bool:
        """`Rat, Giant` is one name."""
        if phrase.joiner != "," or phrase.calling.spans or last.fields or phrase.text.plain[0].isdigit():
            return False
        if self.bestiary.find(f"{last.name} {phrase.name}"):
            return True
        one_kind = last.count is None and not is_plural(last.name)
        return (
            one_kind
            and not phrase.text.plain.startswith(("a ", "an "))
            and not self.bestiary.exact(phrase.name)
        )

    def _remark(self, phrase: Phrase) -> None:
        plain = flat(phrase.text.plain)
        if _is_filler(phrase) and not self.result.blocks:
            self.result.said.append(plain)
            return
        block = self._current()
        if (
            re.fullmatch(rf"\(?[x×]? ?{NUMBER}\)?", plain)
            and block.count is None
            and (not block.fields or plain[0] in "(x×")
        ):
            block.count = values.amount(plain.strip("(x×) "))
        elif phrase.calling.code and not phrase.prose:
            block.fields.setdefault("save", phrase.calling.code)
        elif phrase.calling.race and _only_race(phrase):
            block.fields.setdefault("race", phrase.calling.race)
        elif not phrase.gear or re.search(r"\b(?:hp|hd|hit points?)\b", plain):
            if (
                not phrase.prose
                or re.search("[0-9]", plain)
                or any(map(self.bestiary.exact, plain.split()[:40]))
            ):
                block.unused.append(phrase.text.raw)
        if re.search(ROLL, plain) and not phrase.prose:
            block.loose_dice.append(re.sub(rf"\b{phrase.calling.code}\b", "", plain).strip())
            if (
                re.fullmatch(rf"{ROLL}(?:/{ROLL})*", block.loose_dice[-1])
                and phrase.text.raw in block.unused[-1:]
            ):
                block.unused.pop()
        (block.remarks if phrase.prose else block.traits).append(plain)

    def _field(self, this: Field) -> None:
        sheet, key, value = self.result, this.key, this.value.strip(" \n,").raw
        if key not in ("name", "treasure", "kind", "race", "title"):
            value = this.value.plain.strip(" \n,")
        if key == "title":
            sheet.title = unquoted(value)
        elif key in ("npcs", "as_typed") or (key == "pcs" and not value):
            sheet.said.append(key)
            if key == "pcs" and sheet.blocks and not sheet.blocks[-1].fields:
                sheet.blocks[-1].fields[key] = ""
        elif key == "name":
            if not sheet.blocks or sheet.blocks[-1].name:
                sheet.blocks.append(Block())
            sheet.blocks[-1].name = sheet.blocks[-1].shown = unquoted(value)
            sheet.blocks[-1].named = True
        elif key == "traits":
            self._current().traits.append(flat(value))
        elif key not in _ADDS_UP or key == "pcs":
            fields = self._current().fields
            if flat(fields.setdefault(key, value)) != flat(value):
                label = {"ghp": "gHP", "morale": "ML"}.get(key, key.upper() if len(key) < 3 else key)
                raise ReadError(
                    f"There are two values for {label}: {quote(fields[key])} and {quote(value)}. Keep one, "
                    "or put a name before each creature's figures: 6 orcs HD 1; Chief HD 2."
                )


def _is_filler(phrase: Phrase) -> bool:
    return not re.search(r"\w", without_traits(phrase.text.plain)) and bool(WORD.search(phrase.text.plain))


def _only_race(phrase: Phrase) -> bool:
    return (
        bool(phrase.calling.race)
        and len(re.findall(r"[\w-]+", phrase.name)) <= 1
        and not phrase.calling.is_character
    )


def _heading(gap: _Gap, named: list[int]) -> list[int]:
    """The last line or sentence that is a name: all of `Rat, Giant`, and none of a description."""
    if not named:
        return [max(n for n, phrase in enumerate(gap.phrases) if phrase.prose)]
    starts = [n for n in named if n == 0 or gap.phrases[n].joiner in _HARD]
    alone = [
        n for n in starts if not any(p.prose and p.joiner not in _HARD for p in gap.phrases[n + 1 : n + 3])
    ]
    start = (alone or starts or named)[-1]
    return [start, start + 1] if start + 1 in named and gap.phrases[start + 1].joiner == "," else [start]


def _name_at_end(free: Field) -> Text | None:
    """Takes back a name that a value ran on into: `Damage: 1d6 or by weapon Imp Boss`."""
    value = free.value.strip(" \n:([-")
    start = len(value)
    for word in reversed(list(re.finditer(r"\S+", value.plain))[1:][-5:]):
        said = words(word[0])
        if not re.fullmatch(r"[^\W\d_][\w'*-]+,?|\([0-9]+\)|[x×][0-9]+", word[0]) or set(said) & (
            GEAR | FILLERS | {"lair"}
        ):
            break
        start = word.start()
    if start == len(value):
        return None
    free.value = value[:start]
    return value[start:]


def _trimmed(heading: Text) -> Text:
    return heading.strip(" \n:;,([-|.")
