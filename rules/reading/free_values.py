"""Where a value with no fixed shape ends: a list of attacks, a treasure, a remark."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from rules.monsters.names import singular_word
from rules.reading.vocabulary import DIE, GEAR, WORD, is_gear

_END_OF_VALUE = re.compile(r"[;|()\[\]\n]|\.(?=\s|$)")
_WRAPPED = re.compile(r"(?:[,/+:×-]|\b(?:or|and|by|plus|wild|lair|in|per)|^)\s*$")
_RUNS_ON = re.compile(
    rf"\s*(?:[/+(×]|{DIE}(?! [a-z]+s\b)|[0-9]+\s*(?:[-×'\"/]|x )|(?:or|by|in|wild|lair|each)\b)"
)
_SUMMONED = re.compile(r"\b(?:summon|call|control|command|create|of|as|by|to|or|into)s?\s+$")
_LONGEST_VALUE = 300


@dataclass
class FreeValues:
    plain: str
    counts: dict[int, bool]  # where a number begins a creature, and whether its kind is known
    count_starts: list[int]

    def end(self, key: str, start: int, limit: int) -> int:
        limit = min(limit, start + _LONGEST_VALUE)
        if heading := re.compile(r"\s[a-z]+:\s+[a-z]").search(self.plain, start, limit):
            limit = limit if key == "traits" else heading.start()
        for at in self.count_starts[
            bisect_right(self.count_starts, start) : bisect_left(self.count_starts, limit)
        ]:
            before = self.plain[max(start, at - 16) : at]
            listed = re.search(r"(?:[,;&\n]|\band|\bplus|\bwith)\s*$", before)
            inside = self.plain.count("(", start, at) > self.plain.count(")", start, at)
            rest = re.split(r"[,;:(/\n]| or | and ", self.plain[at : min(limit, at + 60)])[0]
            if (
                not inside
                and not _SUMMONED.search(before)
                and (self.counts[at] or listed or not is_gear(rest))
            ):
                limit = start + len(re.sub(r"(?:\b(?:and|plus|with)\s+|&\s*)$", "", self.plain[start:at]))
                break
        depth = 0
        for mark in _END_OF_VALUE.finditer(self.plain, start, limit):
            depth += (mark[0] in "([") - (mark[0] in ")]")
            if depth < 0 or (depth == 0 and mark[0] not in ")]" and self._ends_at(key, start, mark, limit)):
                return mark.start()
        return limit

    def _ends_at(self, key: str, start: int, mark: re.Match[str], limit: int) -> bool:
        rest = self.plain[mark.end() : min(limit, mark.end() + 60)]
        if mark[0] == ";":
            return not re.match(r"\s*(?:\w+,? )+in lair", rest)
        if mark[0] != "\n":
            return True
        first = WORD.search(rest.split("\n")[0])
        armed = first and singular_word(first[0]) in GEAR and key in ("attacks", "damage", "traits")
        gear = armed and is_gear(re.split(r"[,;\n/]", rest)[0])
        line = self.plain[max(start, mark.start() - 12) : mark.start()]
        return not (gear or _WRAPPED.search(line) or _RUNS_ON.match(rest))
