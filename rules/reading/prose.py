"""What prose adds. Beside a stat block: only a count or hit points that it lacks. Without one: known monsters."""

from bisect import bisect_left
from itertools import chain, groupby

from rules.dice.pool import Pool
from rules.errors import ReadError
from rules.monsters.names import is_plural, words_of
from rules.reading.counts import Count, count_at, factor_of
from rules.reading.draft import Block, Draft
from rules.reading.heads import Head
from rules.reading.lists import block_of
from rules.reading.lookup import kinship, likeness, recognise
from rules.reading.mentions import Mention, Source
from rules.reading.nouns import mentions_in
from rules.reading.phrases import AND, Phrase
from rules.reading.runs import Run
from rules.reading.strays import BRACKET, DICE, bracket_round, stray_figures, told_in_words, with_points_alone
from rules.reading.tokens import PADDING, Fate, joined, mark, typed, word_set
from rules.reading.vocabulary import ATTACKS, BANDS, ROLES
from rules.text import reading as say
from rules.text import reading_notes

_NOT_ALIVE = word_set(
    "dead slain corpse body carcass skull bone statue carving painting mural tapestry idol effigy image head "
    "hide pelt skin egg track footprint remain figurine mosaic stuffed carved painted fresco dried omen "
    "butchered slaughtered killed roasted roasting stench smell scent odor odour spoor dropping sign trace "
    "petrified"
)
_NOT_HERE = "area room summon summons resemble resembles depict depicts depicting into per every than"
_GIVE_DICE = {"hd", "ad", "hits", "class", "code", "level"}


def settle(source: Source, draft: Draft, strays: list[Run], last: list[Phrase]) -> None:
    spans = groupby(range(source.length), lambda at: source.tokens[at].fate is Fate.UNREAD)
    places = [list(span) for unread, span in spans if unread]
    mentions = [
        m for span in places for m in mentions_in(source, span[0], span[-1] + 1) if _is_here(source, m)
    ]
    _number_in_row(source, draft)
    if any(block.fields.keys() & DICE for block in draft.blocks):
        _counts(source, draft, mentions)
        if not any("appearing" in block.fields for block in draft.blocks):
            with_points_alone(source, draft, mentions, strays)
        _drop_those_with_no_dice(source, draft)
        if all(block.fields.keys() <= {"class", "level", "race"} for block in draft.blocks):
            # A class and level are no stat block, so the others who are counted are there too.
            others = [m for m in mentions if m.many or not m.start]
            if any(source.tokens[m.end - 1].fate is Fate.UNREAD and source.known(m) for m in others):
                _without_a_block(source, draft, others, last, [])
    else:
        _without_a_block(source, draft, mentions, last, strays)
    stray_figures(source, draft, strays)
    told_in_words(source, draft)


def _number_in_row(source: Source, draft: Draft) -> None:
    """In `3. Orcs (No. Appearing: 2d4)` that is how many are met, as it is not in a bestiary."""
    for block in draft.blocks:
        field, points = block.fields.get("appearing"), block.fields.get("hp")
        if not field or block.count or not (block.head and block.head[0].keyed and is_plural(block.name)):
            continue
        first = min(each.start for each in block.fields.values())
        counted = count_at([*field.value, *PADDING], 0)
        if counted and source.tokens[first - 1].plain == "(" and not (points and points.values > 1):
            block.count, block.factor = counted.pool, factor_of(counted.figures)
            block.shown = f"{typed(counted.figures)} {block.name}"
            draft.notes.append(reading_notes.count_from_prose(block.shown))


def _drop_those_with_no_dice(source: Source, draft: Draft) -> None:
    """Beside a whole stat block, a word or two with a figure is no reason to refuse the text."""
    if not any(block.fields.keys() & _GIVE_DICE for block in draft.blocks):
        return
    blocks, draft.blocks = draft.blocks, []
    entry = any("appearing" in block.fields for block in blocks)  # whose description tells of leaders
    for block in blocks:
        stands = block.fields.keys() & _GIVE_DICE or block.by_points or {"hp", "ac"} <= block.fields.keys()
        if entry and block.fields.keys() <= {"class", "level"} and block.fields:
            mark(
                [*block.head, *(token for field in block.fields.values() for token in field.value)],
                Fate.UNREAD,
            )
        elif stands or block.rider or source.known(Mention(0, 0, block.words)):
            draft.blocks.append(block)
        else:
            figures = [token for field in block.fields.values() for token in field.value]
            mark([*block.head, *figures], Fate.UNREAD)
            draft.notes.append(reading_notes.left_out(block.shown or typed(figures[:9])))


def _is_here(source: Source, mention: Mention) -> bool:
    """Not `a statue of a dragon`, `three goblin corpses` or `as a 2 HD monster`."""
    tokens, before = source.tokens, source.tokens[mention.start - 1]
    near = [
        tokens[mention.end],
        *(tokens[max(0, mention.start - 3) : mention.start] if before.plain == "of" else ()),
    ]
    near += () if source.listed(mention.name) else mention.name
    opening = bracket_round(source, mention.start)
    near += [tokens[opening - 1]] * (opening < mention.start)  # `4 heads (an ogre, 3 wolves)`
    its_attack = (
        not mention.many and tokens[mention.end].singular in ATTACKS and tokens[mention.end + 1].closes
    )
    owner = "'" in joined([*mention.name[-1:], tokens[mention.end]])
    elsewhere = before.among(_NOT_HERE) or (not mention.many and before.among("as like on eating devouring"))
    then = tokens[mention.end : mention.end + 3]
    elsewhere |= then[0].among("in from of") and then[1].among("room area cave") and then[2].kind == "NUMBER"
    elsewhere |= joined(tokens[max(0, mention.start - 2) : mention.start]) in ("thatof", "thoseof", "sizeof")
    elsewhere |= any(token.among("headed faced shaped") for token in then[:2])
    elsewhere |= then[0].among("lived dwelt laired once formerly died fled")
    elsewhere |= not mention.many and any(token.among("nest den lair") for token in mention.name[1:])
    return not (owner or its_attack or elsewhere or any(token.singular in _NOT_ALIVE for token in near))


def _counts(source: Source, draft: Draft, mentions: list[Mention]) -> None:
    """Each mention goes to the block that it names best."""
    tokens, ours = source.tokens, dict[Block, list[Mention]]()
    by_word: dict[str, list[Block]] = {}
    for block in draft.blocks:
        for word in words_of(block.name):
            by_word.setdefault(word, []).append(block)
    for mention in mentions:
        # A verb may have passed for the end of the name: `9 lizard samurai marches`.
        may_end_in_verb = mention.many and not any(token.glued for token in mention.name[-1:])
        names = [typed(mention.name[:n]) for n in range(len(mention.name), 0, -1)][
            : 2 if may_end_in_verb else 1
        ]
        near = [block for word in words_of(names[0] if names else "") for block in by_word.get(word, ())[:20]]
        ranks = {
            block: max((kinship(name, block.name), -n) for n, name in enumerate(names)) for block in near
        }
        if (
            ranks
            and ranks[best := max(ranks, key=ranks.__getitem__)][0]
            and _may_count(source, best, mention)
        ):
            ours.setdefault(best, []).append(mention)
    plurals = {token.singular for token in tokens if token.fate is Fate.UNREAD and is_plural(token.raw)}
    for block in draft.blocks:
        uncounted = not (
            block.count or block.named or ("hp" in block.fields and block.fields["hp"].values > 1)
        )
        counted = max(ours.get(block, ()), key=lambda m: (m.many, tokens[m.end - 1].bold), default=None)
        uncounted &= not _one_in_each(source, draft, block)
        if counted and uncounted:
            said = block_of(source, Head(counted, []))
            block.head = [*block.head, *said.head]
            block.count, block.shown = (said.count, said.shown) if counted.many else (None, block.shown)
            block.factor = said.factor
            draft.notes += [reading_notes.count_from_prose(said.shown)] * counted.many
        elif uncounted and len(draft.blocks) == 1 and (these := _so_many_of_these(source, block)):
            block.count, block.shown = these.pool, f"{block.shown} ×{these.pool}"
            draft.notes.append(
                reading_notes.count_from_prose(typed(tokens[these.end - len(these.figures) : these.end + 2]))
            )
        elif uncounted and block.words and block.words[-1].singular in plurals and _may_count(source, block):
            draft.notes.append(reading_notes.count_assumed(block.shown, 1, False))
        for mention in ours.get(block, ()):
            if mention.count and mention.count.pool == block.count:
                mark(tokens[mention.start : mention.end])


def _one_in_each(source: Source, draft: Draft, block: Block) -> bool:
    """`Three coffins stand here. Each coffin holds a skeleton`, or `three coffins, each with a ghoul`."""
    if not block.head or (block.count != Pool(bonus=1) and block.head[0].plain != "each"):
        return False
    head = bisect_left(source.tokens, block.head[0].start, hi=source.length, key=lambda token: token.start)
    each = next((at for at in range(max(0, head - 4), head + 1) if source.tokens[at].plain == "each"), 0)
    things = [m for m in mentions_in(source, max(0, each - BRACKET), each) if m.many and m.name]
    named = (m for m in things if m.name[-1].singular == source.tokens[each + 1].plain)
    just_before = (m for m in things[-1:] if source.tokens[each - 1].plain == "," and each - m.end < 6)
    found = next(chain(named, just_before), None)
    if not found or not found.count or source.known(found):
        return False
    block.count, block.shown = found.count.pool, f"{block.name} ×{found.count.pool}"
    draft.notes.append(reading_notes.count_from_prose(block.shown))
    return True


def _so_many_of_these(source: Source, block: Block) -> Count | None:
    """`There are 13 of these creatures`; in a bestiary's entry, only before the figures."""
    tokens, figures = source.tokens, min(field.start for field in block.fields.values())
    for at in range(2, figures if "appearing" in block.fields else source.length):
        counted = joined(tokens[at - 2 : at]) == "thereare" and count_at(tokens, at)
        if counted and any(
            joined(tokens[n : n + 2]) in ("ofthese", "ofthem") for n in (counted.end - 1, counted.end)
        ):
            mark(tokens[at : counted.end])
            return counted
    return None


def _may_count(source: Source, block: Block, mention: Mention | None = None) -> bool:
    """A bestiary's description counts nobody; what leads up to a block, and the rest of a keyed room, may."""
    first, begins = source.tokens[0], block.head[0].start if block.head else 0
    if first.keyed or (mention and source.tokens[mention.start].start < begins):
        return True
    return "appearing" not in block.fields and begins > first.start and not (first.heading and mention)


def _without_a_block(
    source: Source, draft: Draft, mentions: list[Mention], phrases: list[Phrase], strays: list[Run]
) -> None:
    tokens, last = source.tokens, None
    draft.blocks = [block for block in draft.blocks if block.name]
    with_points_alone(source, draft, mentions, strays)
    # Where the text gives hit points for those who are there, `a gnome` with none is only spoken of.
    pointed = any(block.by_points for block in draft.blocks)
    mentions = [
        m
        for m in mentions
        if tokens[m.end - 1].fate is Fate.UNREAD
        and (m.many or not pointed or not tokens[m.start].among("a an"))
    ]
    kinds = {words_of(block.name)[-1:] for block in draft.blocks}
    kind_of = [words_of(typed(mention.name))[-1:] for mention in mentions]
    titled = (
        mentions and not mentions[0].start and tokens[mentions[0].end].breaks and kind_of[0] in kind_of[1:]
    )
    for mention in mentions[bool(titled) :]:  # `2-5 Bats` may be a key and a title
        name = typed(mention.name)
        # Listed with a known kind, an unknown one is refused later: `6 orcs and 2 snorgles are here`.
        listed = last and not last.start and last.end + 1 == mention.start and tokens[last.end].plain in AND
        known = source.known(mention) if mention.many or mention.fields else recognise(name, source.bestiary)
        remark = tokens[mention.end : mention.end + tokens[mention.end].closes]
        likened = not known and likeness(remark, source.bestiary)
        others = words_of(name)[-1:] not in kinds or joined(mention.name[:1]) in ("more", "other")
        others |= bool(last and last.end + 1 == mention.start and tokens[last.end].plain in (",", *AND))
        if (known or likened or (listed and mention.many)) and others:
            kinds.add(words_of(name)[-1:])
            draft.blocks.append(block_of(source, Head(last := mention, [])))
            _one_in_each(source, draft, draft.blocks[-1])
            draft.blocks[-1].clauses += [remark] if likened else []
            draft.blocks += _mounts(source, mention, draft.blocks[-1])
    unknown = [m for m in mentions if _is_somebody(source, m) and tokens[m.end - 1].fate is Fate.UNREAD]
    if unknown and all(joined(block.head[:1]) in ("a", "an") and not block.fields for block in draft.blocks):
        # In `20 snorgles chase a unicorn` the unicorn alone is not the fight.
        draft.blocks, mentions = [], unknown if draft.blocks else mentions
    if not draft.blocks:
        opening = [mention for mention in mentions[:1] if not mention.start and mention.many]
        title = [
            p.mention for p in phrases[:1] if p.known and not p.prose and not is_plural(typed(p.mention.name))
        ]
        title = [mention for mention in title if _is_here(source, mention)]
        title = title or _the_monster(source)
        if not (opening or title):
            raise ReadError(
                say.nobody_in_prose(tuple(typed(tokens[m.start : m.end]) for m in mentions if m.many))
            )
        draft.blocks.append(block_of(source, Head((opening or title)[0], [])))
    draft.blocks.sort(key=lambda block: block.head[0].start if block.head else 0)
    draft.notes.append(reading_notes.found_in_prose(tuple(block.shown for block in draft.blocks)))


def _is_somebody(source: Source, mention: Mention) -> bool:
    """Of a number of something unknown: it opens the text, has a capital or a role, or is rolled."""
    if not (mention.many and mention.name and mention.count) or source.known(mention):
        return False
    last, rolled = mention.name[-1], mention.count.figures[0].kind == "DICE"
    named = is_plural(last.raw) and (last.raw.istitle() or last.singular in ROLES - BANDS or rolled)
    return named or (not mention.start and last.bold)


def _the_monster(source: Source) -> list[Mention]:
    """In a keyed room where nobody is counted, a sentence about one: `The troll sleeps here`."""
    tokens = source.tokens
    for at in range(source.length if tokens[0].keyed else 0):
        if tokens[at].raw.istitle() and (tokens[at - 1].among(". :") or tokens[at].breaks):
            found = source.mention_at(
                at + (tokens[at].plain == "the"), min(source.length, at + 5), in_prose=True
            )
            one = found.name and not found.count and not is_plural(typed(found.name))
            acts = tokens[found.end].among("is will that who from") or is_plural(tokens[found.end].raw)
            if (
                one
                and acts
                and tokens[found.end].raw.islower()
                and source.listed(found.name)
                and _is_here(source, found)
            ):
                return [found]
    return []


def _mounts(source: Source, riders: Mention, block: Block) -> list[Block]:
    if not source.tokens[riders.end].among("on riding mounted"):
        return []
    start = riders.end + 1 + (source.tokens[riders.end].plain == "mounted")
    mounts = source.mention_at(start, min(source.length, start + 4), in_prose=True)
    if mounts.count or not is_plural(typed(mounts.name)) or not source.known(mounts):
        return []
    found = block_of(source, Head(mounts, []))
    found.rider = block
    return [found]
