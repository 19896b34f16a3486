"""Whose figures these are: the name and number that go with a run of fields."""

from dataclasses import dataclass, replace

from rules.monsters.names import is_plural
from rules.monsters.starter_list import other_games
from rules.reading.callings import calling_at, calling_of
from rules.reading.counts import count_at
from rules.reading.field import Field
from rules.reading.mentions import LONGEST_NAME, Mention, Source
from rules.reading.nouns import mentions_in, noun_at_end
from rules.reading.phrases import Phrase
from rules.reading.tokens import mark, typed, words_in
from rules.reading.vocabulary import RANKS, ROLES, free_words, is_gear

_NEARBY = 16  # phrases
_DESCRIPTION = 200  # tokens


@dataclass
class Head:
    mention: Mention
    phrases: list[Phrase]  # those that it fills; none where it was found inside a sentence
    adjacent: bool = True  # nothing but tags stands between it and the figures


def adjacent_head(source: Source, phrases: list[Phrase], lenient: bool, document: bool) -> Head | None:
    """The name just before the figures, past any gear or traits. With `lenient`, a sword may be a creature."""
    near = phrases[-_NEARBY:]
    at = next((at for at in reversed(range(len(near))) if not _is_aside(near[at])), None)
    if at is None:
        last = near[-1] if near and lenient else None
        on_its_line = last and last.hard and last.after != "\n" and len(last.tokens) > 1
        named = last and on_its_line and words_in(last.mention.name) and not calling_of(last.tokens)
        return Head(last.mention, [last]) if last and named else None
    at = _past_adjectives(near, at) if document else at
    at -= at > 0 and _says_who(near[at - 1], near[at])
    last, mention = near[at], near[at].mention
    if not last.named or (
        last.in_prose and not (last.first.breaks or mention.count or last.first.raw.istitle())
    ):
        return None
    if document:
        rest = last.tokens[mention.end - last.start :]
        says_more = len(free_words(rest)) > 1 and not is_gear(rest)
        sentence_ends = near[-1].after == "." and last.in_prose
        sentence_ends |= last.after == "." and not (last.known or mention.count or not at or last.first.keyed)
        goes_on = says_more and (last.prose or noun_at_end(source, last.start, last.end, plainly=True))
        if goes_on or sentence_ends or len(mention.name) > LONGEST_NAME:
            return None
    return _with_qualifiers(source, near, at)


def _past_adjectives(phrases: list[Phrase], end: int) -> int:
    """`6 boars, covered in wounds, hungry for blood` names boars."""
    at = end
    while at and phrases[at].joiner in (",", "with", ":") and phrases[at].first.raw.islower():
        if phrases[at].known or phrases[at].mention.count:
            break
        at -= 1
    plain = phrases[at].mention.many or (at < end and phrases[at].known and phrases[at + 1].joiner == "with")
    person = phrases[at].first.breaks and phrases[at].first.raw.istitle() and phrases[end].after == ":"
    return at if (plain or (person and not phrases[at].prose)) and phrases[at].named else end


def before_with(head: Head, phrases: list[Phrase]) -> Phrase | None:
    """For the `Iron Jaw` of `Ogre with Iron Jaw`, which nothing shows to be a creature: the name before it."""
    first, words = head.phrases[0], head.mention.name
    if first.joiner != "with" or first is phrases[0] or head.mention.count or first.known:
        return None
    owner = phrases[phrases.index(first) - 1]
    somebody = any(word.singular in ROLES | RANKS for word in words)
    return owner if owner.named and not (somebody or owner.prose or owner.in_prose) else None


def _says_who(name: Phrase, phrase: Phrase) -> bool:
    """`Pearl, a cutpurse` is one person, and `Orc, an ogre` are two."""
    described = (
        phrase.joiner == "," and phrase.first.among("a an") and not phrase.source.listed(phrase.mention.name)
    )
    described |= (
        phrase.joiner == "-" and len(phrase.mention.name) == 1 and phrase.first.plain in RANKS | ROLES
    )
    described |= phrase.joiner in (",", "-", "\n") and phrase.level is not None
    begins = name.first.raw.istitle() and (name.hard or not name.start)
    return described and begins and not (name.known or name.mention.count or name.prose)


def _is_aside(phrase: Phrase) -> bool:
    if phrase.joiner == "" and phrase.start and phrase.first.closes and not phrase.first.breaks:
        return True  # `Cleric 3 (Thor): AC 4`
    doing = not (phrase.named or phrase.prose or phrase.hard or phrase.in_prose)
    return phrase.clause or doing or (phrase.labelled and not (phrase.known or phrase.mention.count))


def _with_qualifiers(source: Source, phrases: list[Phrase], at: int) -> Head:
    """`Newt, Cave, Huge` and `2 Rats, Giant` are one name each."""
    head = Head(phrases[at].mention, [phrases[at]])
    name_end = phrases[at].start + len(head.mention.name)
    while at and len(head.phrases) < 3 and _qualifies(source, phrases[at - 1], head):
        at -= 1
        first = phrases[at].mention
        name = source.tokens[first.end - len(first.name) : name_end]
        whole = replace(head.mention, start=first.start, name=name, count=first.count or head.mention.count)
        head = Head(whole, [phrases[at], *head.phrases])
    return head


def with_qualifiers_after(source: Source, phrases: list[Phrase]) -> Head:
    """The longest name that begins with the first of these."""
    heads = (
        _with_qualifiers(source, phrases, at)
        for at in reversed(range(len(phrases)))
        if not at or phrases[at].named
    )
    return next(head for head in heads if head.phrases[0] is phrases[0])


def _qualifies(source: Source, before: Phrase, head: Head) -> bool:
    first, family, name = head.phrases[0], before.mention, head.mention.name
    if first.joiner != "," or count_at(source.tokens, first.start) or before.prose or before.in_prose:
        return False
    if not family.name or family.end < before.end or family.fields or before.labelled:
        return False
    if all((calling := calling_of(each)) and calling.classes for each in (family.name, name)):
        return False  # `fighter, cleric` are two
    ends_in_a_class = family.name[1:] and (own := calling_of(family.name[-1:])) and own.classes
    if ends_in_a_class and (calling_of(name[-1:]) or calling_at(source.tokens, head.phrases[-1].end)):
        return False  # `Tom Fighter, Sue Cleric`
    whole = f"{typed(family.name)} {typed(name)}"
    if source.bestiary.find(whole) or ("(" in typed(name) and source.bestiary.exact(whole.partition("(")[0])):
        return True
    if source.is_monster(name) and source.is_monster(family.name) and not other_games().find(whole):
        return before.first.keyed and source.listed(name)
    if source.listed(name):
        return (
            not source.listed(family.name) and not family.many and not is_plural(typed(family.name))
        ) or before.first.keyed
    if before.known and calling_at(source.tokens, head.phrases[-1].end):
        return False  # `Ogre, Tam T3`
    return not family.many and not is_plural(typed(family.name)) and (before.hard or before.joiner == ",")


def head_in_sentence(source: Source, phrases: list[Phrase], points: int) -> Head | None:
    """For figures in mid-sentence. `points` is how many hit point values they have."""
    near = phrases[-_NEARBY:]
    if near[1:] and near[-1].clause and near[-1].joiner == ":":
        near = near[:-1]  # `Waldu: male human`
    end = near[-1].end
    begins = [at for at, phrase in enumerate(near) if phrase.joiner == "." or phrase.first.breaks == 2]
    sentence = near[begins[-1] :] if begins else near
    if plain := noun_at_end(source, near[-1].start, end, plainly=True):
        return Head(plain, [])
    if best := _likeliest(source, max(sentence[0].start, end - 120), end, points):
        return Head(best, [], adjacent=False)
    earlier = list(mentions_in(source, max(near[0].start, end - 120), sentence[0].start))
    if earlier and sentence[0].first.among("it he she they each both"):
        return Head(earlier[-1], [], adjacent=False)
    noun = noun_at_end(source, near[-1].start, end)
    if noun and end - noun.start < 5 and len(sentence) < 3:
        return Head(noun, [])
    return distant_head(source, phrases, points, entry=False) or (Head(noun, []) if noun else None)


def introduced(source: Source, phrases: list[Phrase]) -> Head | None:
    """`Orm, reeve of the mill, as a 3rd-level hill fighter:` is Orm, with that class and level."""
    near = phrases[-_NEARBY:]
    name = next(
        (phrase for phrase in reversed(near) if phrase.joiner == "." or phrase.first.breaks == 2), None
    )
    if not name or not (name.after == near[-1].joiner == "," and near[-1].after == ":"):
        return None
    said, proper = near[-1], len(name.tokens) < 4 and all(token.raw.istitle() for token in name.tokens)
    if not (proper and name.named and said.first.plain == "as" and said.start + 2 in source.inner):
        return None
    figures = [source.inner[said.start + 2]]
    if figures[0].key == "level" and (calling := calling_of(said.tokens[-1:])) and calling.classes:
        figures.append(Field("class", said.end - 1, said.end, said.tokens[-1:], form="bare"))
    mark(token for field in figures for token in field.value)
    return Head(replace(name.mention, fields=figures), [])


def _likeliest(source: Source, start: int, end: int, points: int) -> Mention | None:
    figures = source.tokens[end : end + 30]
    several = any(a.plain == "hp" and b.among("each ea") for a, b in zip(figures, figures[2:], strict=False))

    def signs(mention: Mention) -> tuple[bool, ...]:
        pool = mention.count.pool if mention.count else None
        fits = bool(points > 1 and pool and pool.lowest <= points <= pool.highest)
        last, following = source.tokens[mention.end - 1], source.tokens[mention.end : mention.end + 60]
        subject = last.bold and any(token.singular == last.singular for token in following)
        return fits, source.known(mention), subject, mention.many and (several or end - mention.end < 30)

    best = max(reversed(list(mentions_in(source, start, end))[-_NEARBY:]), key=signs, default=None)
    return best if best and any(signs(best)) else None


def distant_head(source: Source, phrases: list[Phrase], points: int, entry: bool) -> Head | None:
    """For figures under a description: its heading, or whom it counts. `entry` marks a bestiary's or a sheet's."""
    if not phrases:
        return None
    heading = heading_of(source, phrases)
    title = heading is None or heading.phrases[0].first.keyed  # a room's title names nobody
    if heading and not title and (entry or heading.phrases[0].known):
        return heading
    start = heading.phrases[-1].end if heading else phrases[0].start
    counted = None if entry else _likeliest(source, start, phrases[-1].end, points)
    if heading and not title and not (counted and counted.many) and _is_proper(source, heading):
        return heading
    if counted and (title or source.known(counted) or points > 1):
        return Head(counted, [], adjacent=False)
    if heading and (
        heading.phrases[-1].after != "," or (heading.phrases[0].known and not heading.phrases[1:])
    ):
        return heading
    # Without its line break, a heading runs on into the description, whose first word has a capital too.
    tokens, first = source.tokens, phrases[0].start
    ends = range(min(first + 4, phrases[0].end), first, -1)
    capitals = (
        end - 1 for end in ends if end > first + 1 and all(t.raw[0].isupper() for t in tokens[first:end])
    )
    end = next((end for end in ends if source.listed(tokens[first:end])), None) or next(capitals, None)
    return Head(Mention(first, end, tokens[first:end]), [], adjacent=False) if end else None


def _is_proper(source: Source, heading: Head) -> bool:
    """The text below it spells its last word with a capital too, as it would not a room's."""
    last, end = heading.mention.name[-1:], heading.phrases[-1].end
    below = (token for token in source.tokens[end : end + _DESCRIPTION] if not token.breaks)
    return bool(last) and last[0].raw.istitle() and any(token.raw == last[0].raw for token in below)


def heading_of(source: Source, phrases: list[Phrase]) -> Head | None:
    """The last line that is only a name. Of a name and the lines under it, the name."""
    sections = sum(phrase.first.heading for phrase in phrases)
    if sections > 3 and not phrases[0].start and phrases[0].first.heading:
        phrases = phrases[:1]  # a page about one person
    found: Head | None = None
    for at in reversed(range(len(phrases))):
        phrase, marked = phrases[at], found and found.phrases[0].first
        if found and phrase in found.phrases:
            continue  # the `Giant` of `Giant, Hill`
        if not (head := _as_heading(source, phrases, at)):
            sentence = (phrase.prose or phrase.in_prose) and not phrase.clause and len(phrase.tokens) > 4
            if marked and sentence and (marked.heading or marked.bold or marked.raw.istitle()):
                break
            continue
        first = head.phrases[0].first
        if marked and (first.keyed or (marked.heading, marked.bold) > (first.heading, first.bold)):
            break
        if marked and marked.heading and len(head.phrases) > 1:
            break  # `Lizard, Giant` over `Draco`
        found = head
        if (
            phrase.known
            or phrase.mention.many
            or any(word.singular in ROLES for word in head.mention.name[-1:])
        ):
            break
    return found


def _as_heading(source: Source, phrases: list[Phrase], at: int) -> Head | None:
    phrase = phrases[at]
    if not phrase.named or phrase.prose or phrase.in_prose or len(phrase.tokens) >= LONGEST_NAME:
        return None
    if (phrase.labelled and not (phrase.first.bold and phrase.first.breaks == 2)) or (
        phrase.after == "." and at
    ):
        return None
    head = _with_qualifiers(source, phrases, at)
    first = head.phrases[0].first
    alone = phrase.after in ("\n", "-", "|") or first.keyed or first.heading or not at
    return replace(head, adjacent=False) if first.breaks and alone else None
