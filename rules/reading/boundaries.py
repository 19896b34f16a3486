"""Stage 4: which phrases begin a new kind of creature."""

import re
from dataclasses import dataclass, field

from rules.monsters.bestiary import Bestiary
from rules.reading.lookup import recognise
from rules.reading.normalise import Text, flat
from rules.reading.phrases import Phrase, read_phrase, split
from rules.reading.scan import Field, check_after
from rules.reading.traits import without_traits
from rules.reading.vocabulary import DIE, FILLERS, GEAR, RANKS, ROLES, WORD, is_gear, words

_HARD = ("\n", ";", ".", "!", "?", "|", "☐", ")", "]")
AND = ("and", "plus", "&", "+", "led by", "accompanied by")
ADDS_UP = ("traits", "other", "purse", "total_xp", "pcs", "npcs", "as_typed", "title")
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
_FOLLOWERS = (RANKS | ROLES) - {"pack", "band", "war"}
_OPENS = ("hd", "hp", "ac", "ad", "name", "troop")


@dataclass
class Gap:
    phrases: list[Phrase]
    heads: set[int] = field(default_factory=set)


class Boundaries:
    def __init__(self, fields: list[Field], bestiary: Bestiary) -> None:
        self.fields, self.bestiary = fields, bestiary
        self.gaps = [Gap([read_phrase(phrase) for phrase in split(f.before)]) for f in fields]
        self.passed_over: set[int] = set()  # fields that come a second time, in a description
        self.after_character = False
        self._find_heads()

    def _find_heads(self) -> None:
        """A block begins where a phrase plainly names creatures, or else before a field comes round again."""
        seen: dict[str, int] = {}
        for at, (this, gap) in enumerate(zip(self.fields, self.gaps, strict=True)):
            first = not seen and not any(earlier.heads for earlier in self.gaps[max(0, at - 4) : at])
            if at:
                check_after(self.fields[at - 1], this.before)
            self._plain_heads(gap, this, first, seen)
            if gap.heads:
                self.after_character = gap.phrases[max(gap.heads)].calling.is_character
            if gap.heads or (this.key == "name" and ("name" in seen or "as_typed" in seen)):
                seen = {}
            if this.key in seen and this.key not in ADDS_UP:
                start = self._name_between(seen[this.key], at)
                if start is not None:
                    seen = {f.key: n for n, f in enumerate(self.fields[start:at], start)}
            if this.key not in ("title", "npcs") and (this.key != "pcs" or this.value):
                seen.setdefault(this.key, at)

    def _plain_heads(self, gap: Gap, following: Field, first: bool, seen: dict[str, int]) -> None:
        in_remark = in_prose = False
        for n, phrase in enumerate(gap.phrases):
            if phrase.joiner in _HARD and not (in_prose and phrase.joiner == "\n"):
                in_remark = in_prose = False
            in_prose |= phrase.prose and not first
            last = n == len(gap.phrases) - 1
            phrase.in_description = in_prose
            labelled = last and bool(following.key)
            if first:
                heads = self._opens(phrase, gap, labelled, in_remark)
                in_remark |= phrase.prose
            elif in_remark:
                heads = last and self._full_block(following) and self._begins(phrase, n, seen)
            elif self._namelike(phrase) and _calling_follows(gap.phrases[n + 1 : n + 3]):
                heads = True
            else:
                heads = self._begins(phrase, n, seen) and not self._is_carried(phrase, labelled)
                heads = heads or (last and self._introduces(phrase, following, seen))
                runs_on = not last and gap.phrases[n + 1].joiner in (":", "")
                in_remark = not heads and (phrase.prose or runs_on)
            if heads:
                gap.heads.add(n)

    def _opens(self, phrase: Phrase, gap: Gap, has_fields: bool, in_remark: bool) -> bool:
        """Before the first field, whatever could be a name is one."""
        if not gap.heads and phrase.name and (has_fields or not only_traits(phrase)):
            return True
        listed = self._namelike(phrase) and not phrase.joiner.endswith("with") and not in_remark
        return listed or self._names_creatures(phrase)

    def _is_carried(self, phrase: Phrase, has_fields: bool) -> bool:
        """After a character, `3 candles` is luggage."""
        listed = phrase.joiner in (",", "with") and not has_fields and phrase.count is not None
        return (
            self.after_character
            and listed
            and not phrase.calling.spans
            and _FOLLOWERS.isdisjoint(words(flat(phrase.name)))
            and not recognise(phrase.name, self.bestiary)
        )

    def _full_block(self, following: Field) -> bool:
        return following.key in _OPENS and not following.postfix

    def _names_creatures(self, phrase: Phrase) -> bool:
        if self.bestiary.exact(phrase.name) and (phrase.count is not None or not phrase.prose):
            return True
        sentence = phrase.prose and phrase.joiner in _HARD and phrase.text.plain.startswith(("a ", "an "))
        if phrase.calling.is_character and sentence:
            return False  # a 1st-level cleric cannot help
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
        joined = phrase.joiner in AND and self._namelike(phrase) and n == 0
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
            set_off = re.search(r"[(\[:\n.]\s*$", self.fields[at].before.plain[-9:])
            if any(phrase.prose for phrase in gap.phrases[-1:]) and not (whole and set_off):
                self.passed_over.update(range(at, again + 1))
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


def _calling_follows(phrases: list[Phrase]) -> bool:
    """What comes after `Sue` in `Sue: human, thief 2`."""
    for phrase in phrases:
        if phrase.count is not None or phrase.joiner in AND or not phrase.calling.spans:
            return False
        if phrase.calling.is_character:
            return not phrase.name
    return False


def only_traits(phrase: Phrase) -> bool:
    return not re.search(r"\w", without_traits(phrase.text.plain)) and bool(WORD.search(phrase.text.plain))


def _heading(gap: Gap, named: list[int]) -> list[int]:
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
