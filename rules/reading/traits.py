"""Traits and abilities, which come only from clauses that are understood whole: `poison bite`, `sword +1`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rules.monsters.names import is_plural
from rules.reading.tokens import Fate, Token, Tokens, mark, trimmed, word_set, words_in
from rules.reading.vocabulary import ALIGNMENTS, ARMOUR, ATTACKS, FILLERS, WEAPONS

_ABILITIES = {
    word: ability
    for ability, words in {
        "breath": "breath breathe",
        "energy-drain": "energydrain leveldrain drainlevel drainenergy drainlife lifedrain",
        "paralysis": "paralysis paralyze paralyse paralyzing paralysing paralyzation paralysation paralytic paralyzed",
        "petrification": "petrification petrify petrifying petrifaction turnstone",
        "poison": "poison poisonous poisoned venom venomous",
        "regeneration": "regeneration regenerate regenerating",
        "spells": "spell spellcasting spellcaster",
    }.items()
    for word in words.split()
}
_TROOPS = {
    "LF": "light (?:foot|infantry)", "HF": "heavy (?:foot|infantry)", "AF": "armou?red (?:foot|infantry)",
    "LH": "light (?:horse|cavalry)", "MH": "medium (?:horse|cavalry)", "HH": "heavy (?:horse|cavalry)",
}  # fmt: skip
# Words that may stand beside an ability, or beside arms, without turning the clause into something else.
_BESIDE_ABILITY = ATTACKS | WEAPONS | word_set(
    "cause causing inflict cast use on a an the hit successful or die death save vs versus against for per each "
    "all every round rd turn day hour hp point pt of to fire fiery flame frost cold acid ga gas lightning cone "
    "line cloud life lethal non deadly weak mild it its special damage dmg x level can see below if plus "
    "chlorine mu cleric clerical druid"
)  # fmt: skip
_BESIDE_ARMS = WEAPONS | ARMOUR | word_set(
    "a an as the or by wield wielding wear wearing carry carrying armed ha has have each in silver silvered tipped "
    "magic magical enchanted two handed h concealable great long short battle hand war light heavy small large "
    "medium wooden wood steel iron bronze round kite tower studded scale ring splint banded padded bastard broad "
    "pole morning star throwing rusty of x lf hf af lh mh hh"
)  # fmt: skip
_GRIPS = word_set("hug constrict constriction squeeze")
_DETAILS = word_set(
    "gaze fire fiery flame frost cold acid ga gas chlorine lightning non weak mild two double"
)
_NO_BREATH = "hold holds holding no bad foul without vs resist resists"
_DEFENCES = word_set("immune immunity unaffected resistant resist resistance unharmed vulnerable cure")
_ARMS = rf"(?:{'|'.join(sorted(WEAPONS))}|two handed|concealable)"
_WORN = r"(?:armou?r|plate(?: ?mail)?|chain(?: ?mail)?|mail|leather|shield)"
_MAGIC = r"(?:magic(?:al)?|enchanted)"
_SPECIAL = r"(?:silver|magic|\+ [0-9]|enchanted|a magic)"
_HURT = r"(?:hit|harmed|hurt|damaged|struck|injured|wounded)"
# These patterns are matched against `_said`: singular words and marks, one space apart.
_RESISTS = re.compile(
    rf"^[†‡]$|\b(?:only (?:be )?{_HURT}|{_HURT} only) (?:by|with) {_SPECIAL}|\bmundane damage immunity"
    r"|\b(?:immune to|resist) (?:normal|mundane|non ?magic(?:al)?) (?:weapon|attack|damage)"
    rf"|{_SPECIAL}[\w +]{{0,30}}weapon (?:needed |required )?to hit"
)
# Read from the left, each plus has one owner: `sword +1 plate +2`, `+1 sword +2 plate`.
_PLUS = re.compile(
    rf"\b({_ARMS}|{_WORN}) (?:\( )?\+ ([1-9])\b"
    rf"|(?:\+ ([1-9])|\b{_MAGIC}(?![a-z ]{{1,20}}\+)) (?:[a-z]+ ){{0,2}}?({_ARMS}|{_WORN})\b"
)
_TAG = re.compile(
    rf"(?:(?:{_ARMS}|{_WORN}) \+ [1-9]|\+ [1-9] (?:{_ARMS}|{_WORN})|(?:two|2) handed|concealable"
    rf"|(?:silver|{_MAGIC}) (?:{_ARMS}|{_WORN})|{'|'.join(_TROOPS).lower()}|{'|'.join(_TROOPS.values())})\b"
)
_LACKS = re.compile(
    rf"(?:^| )(?:but |ha |has |wear )?(?:no|not wearing|without|w / o|minus|lost) (?:an? |any |his |her |my )?"
    rf"{_WORN}(?: {_WORN})?(?: n?or {_WORN})?$|(?:^| ){_WORN} : (?:no|none|false)$"
)
_UNDEAD = re.compile(
    r"(?:(?:is|are|a|an|small|medium|large) )*undead(?: (?:creature|immunity|trait|mindless|sentient).*)?"
    r"|turn(?:ed)? as .*|like (?:all|other) undead"
)
_IS_UNDEAD = re.compile(
    r"^(?:\w+ ){1,4}(?:is|are) (?:(?!not|no)\w+ ){0,3}undead\b(?! (?:hunt|slay))"
    r"|\b(?:like|as with) (?:all|other|most) (?:other )?undead\b|^(?:small|medium|large) undead\b"
)
_IS_NOT_UNDEAD = re.compile(r"(?:^(?:\w+ ){1,4}|\b(?:it|they) )(?:is|are) not (?:\w+ly )?undead\b")
_AC = {"leather": 13, "chain": 15, "chainmail": 15, "plate": 17, "platemail": 17}


def _said(tokens: Tokens) -> str:
    return " ".join(t.singular for t in tokens if t.plain != "-" or not t.glued)


def is_within_a_denial(tokens: Tokens, at: int) -> bool:
    """The mark in `w/o shield` and in `Shield: no`."""
    if not 0 < at < len(tokens) - 1 or tokens[at].plain not in ("/", ":"):
        return False
    before, token, after = tokens[at - 1 : at + 2]
    if token.plain == "/":
        return before.plain == "w" and after.plain == "o"
    if before.plain != "shield" or not after.among("no none false"):
        return False
    return all(each.kind != "WORD" or each.breaks for each in tokens[at + 2 : at + 3])


def clauses_of(tokens: Tokens, in_attack: bool = False) -> Iterator[Tokens]:
    """In an attack, each thing that a plus or a bracket adds is a clause too."""
    start = skip = 0
    for at, token in enumerate(tokens):
        figures = token.closes and not any(t.kind == "WORD" for t in tokens[at : at + token.closes][:9])
        skip = max(skip - 1, (token.closes + 1) * bool(figures and not in_attack))
        if token.closes == 2 and tokens[at + 1 : at + 2] and tokens[at + 1].among("m s") and not token.glued:
            yield from filter(None, [trimmed(tokens[start:at]), tokens[at : at + 3]])
            start, skip = at + 3, 3
        plus = (
            token.plain in ("+", "or")
            and in_attack
            and tokens[at + 1 : at + 2]
            and tokens[at + 1].kind == "WORD"
        )
        cut = token.plain in (",", ";", ":", "/", "|", "(", ")", "[", "]", "&", "and", "with", "plus") or plus
        cut = cut and not is_within_a_denial(tokens, at)
        if (cut or token.breaks == 2 or (token.plain == "." and tokens[at - 1].plain != "vs")) and not skip:
            yield from filter(None, [trimmed(tokens[start:at])])
            start = at + bool(cut)
    yield from filter(None, [trimmed(tokens[start:])])


def traits_of(clause: Tokens, owned: bool = False) -> dict[str, Any] | None:
    """Figures of Stats, or None if the clause is not understood. `owned` says that it is in a list of gear."""
    found = _traits_of(clause, owned) if clause else None
    if found is None and 1 < len(clause) < 8:  # tags may be typed with no commas: `undead HF shield`
        for tag, rest in ((clause[:1], clause[1:]), (clause[-1:], clause[:-1])):
            if (one := _traits_of(tag, owned)) and (
                (others := traits_of(rest, owned))
                or (others == {} and len(rest) + (rest[0].kind == "DICE") > 1 and not words_in(rest))
            ):
                return one | others
    return found


def _traits_of(clause: Tokens, owned: bool) -> dict[str, Any] | None:
    if _said(clause[:4]) in ("( m )", "( s )"):
        return {"resists": True}
    clause = clause[1:-1] if clause and clause[0].closes == len(clause) - 1 > 1 else clause
    said = _said(clause[:60])
    words = set(said.split()) & {token.singular for token in clause if token.kind == "WORD"}
    if _RESISTS.search(said):
        return {"resists": True}
    if lacks := _LACKS.search(said):
        had = clause[: len(said[: lacks.start()].split())]
        return _traits_of(had, owned) if had else {}
    if _UNDEAD.fullmatch(said):
        return {"undead": True}
    if troop := next((t for t, name in _TROOPS.items() if re.fullmatch(f"{t.lower()}|{name}", said)), ""):
        return {"troop": troop}
    if said in ("veteran", "rolled"):
        return {"hit_points": said}
    squeezed = re.sub(
        r"\b(energy|level|life) (drain)|(drain) (?:\w+ )??(level|energy|life)|(turn) (?:\w+ )?to (stone)",
        r"\1\2\3\4\5\6",
        said,
    )
    named = {word for word in squeezed.split() if word in _ABILITIES}
    others = {word for word in squeezed.split() if word.isalpha()} - named
    defence = (
        clause[-1].kind == "NUMBER" and "breath" not in words and len(clause) < 5
    )  # `Poison 12` is a saving throw
    defence |= (
        "+" in said.partition(" v")[0]
        and not words.isdisjoint({"vs", "v", "versus", "against"})
        and "die" not in words
    )
    defence |= "save" in words and ("+" in said.partition("save")[0] or said.endswith(("spell", "breath")))
    sort_of_breath = len(clause) == 2 and said.endswith(" breath") and not clause[0].among(_NO_BREATH)
    if named and (others <= _BESIDE_ABILITY or sort_of_breath) and not defence and not owned:
        return {"specials": tuple(sorted({_ABILITIES[word] for word in named}))}
    armed = words & (WEAPONS | ARMOUR | {"handed", "concealable"})
    stray = len(clause) > 1 and clause[-1].kind == "NUMBER" and clause[-2].singular in WEAPONS | ARMOUR
    if armed and (
        (words <= _BESIDE_ARMS and not stray) or (owned and not words & {"no", "not", "without", "of"})
    ):
        return _arms(said, words)
    plain = (
        words
        and words <= FILLERS | ALIGNMENTS | (ATTACKS - {"swallow", "drain"}) | {"x", "point", "no"} | armed
    )
    return {} if plain or not (words or said.strip("0123456789 +-×*d")) else None


def _arms(said: str, words: set[str]) -> dict[str, Any]:
    found: dict[str, Any] = {"shield": True} if "shield" in words else {}
    if troops := [troop for troop in _TROOPS if troop.lower() in words]:
        found["troop"] = troops[-1]
    for plus in _PLUS.finditer(said):
        if re.fullmatch(_WORN, plus[1] or plus[4]):
            found["magic_armour"] = True
            found["armour_plus"] = int(plus[2] or plus[3] or 0) * (words.isdisjoint({"shield"}))
        elif "by weapon" not in said and not said.startswith("or weapon"):
            found["magic_weapon"] = max(found.get("magic_weapon", 0), int(plus[2] or plus[3] or 1))
    if words & {"silver", "silvered"} and words & WEAPONS:
        found["silver_weapon"] = True
    if re.search(r"(?:two|2) (?:handed|h)\b|great ?(?:sword|axe)|pole ?arm|halberd", said):
        found["weapon"] = "two-handed"
    elif "concealable" in words:
        found["weapon"] = "concealable"
    found["arms"] = words & WEAPONS
    return found | {"worn": max(_AC[word] for word in words & _AC.keys())} if words & _AC.keys() else found


def _is_of_a_word(token: Token) -> bool:
    return token.kind == "WORD" or (token.plain == "-" and token.glued)


def _is_defence(clause: Tokens) -> bool:
    """`immune to sleep`, or `+2 on saves vs. paralysis`."""
    bonus = clause[0].plain == "+" and any(token.among("vs v versus against") for token in clause[:8])
    return bonus or any(token.singular in _DEFENCES for token in clause[:3])


def _has_details(clause: Tokens, traits: dict[str, Any], *, several: bool) -> bool:
    """What `rules.monsters.described` reads later: a breath's element, which of `several` attacks is poisonous."""
    words = {token.singular for token in clause}
    if "resists" in traits:
        return "silver" not in words and not words.isdisjoint({"m", "magic", "magical", "enchanted", "+"})
    specials = traits.get("specials", ())
    detailed = several or len(specials) > 1 or not words.isdisjoint(_DETAILS)
    return bool(specials and detailed) or not words.isdisjoint(_GRIPS)


def add_trait(found: dict[str, Any], figure: str, value: Any) -> None:
    """Abilities and arms add up. Of two other values the higher stands."""
    if figure == "specials":
        found[figure] = tuple(sorted({*found.get(figure, ()), *value}))
    elif figure == "arms":
        found[figure] = found.get(figure, set()) | value
    else:
        found[figure] = max(found.get(figure, value), value)


def read_traits(passages: Iterable[tuple[Tokens, str]]) -> tuple[dict[str, Any], list[Tokens]]:
    """The figures of some passages, each with its field's key; and the clauses that say more than those."""
    found: dict[str, Any] = {}
    left: list[list[Token]] = []
    in_defence = False
    for passage, key in passages:
        places, run_start = {token: at for at, token in enumerate(passage)}, None
        several = key in ("attacks", "damage") and sum(token.kind == "DICE" for token in passage) > 1
        for clause in clauses_of(passage, key in ("attacks", "damage")):
            traits = traits_of(clause, owned=key == "gear")
            # In `immune to sleep, poison` the second clause is one more immunity.
            bare = traits is not None and "specials" in traits and len(clause) == 1
            traits = None if in_defence and bare else traits
            in_defence = (in_defence and not traits and clause[0].breaks < 2) or _is_defence(clause)
            whole = traits is not None and ("specials" not in traits or all(map(_is_of_a_word, clause)))
            whole = whole and not _has_details(clause, traits or {}, several=several)
            whole = whole and not (
                len(passage) == 1 and not key and passage[0].kind == "NUMBER"
            )  # `HD 2 and 3`
            mark(clause, Fate.USED if whole else Fate.KEPT)
            if whole:
                run_start = None
            elif run_start is None or passage[places[clause[0]] - 1].plain != "/":
                run_start = places[clause[0]]
                left.append(list(clause))
            else:  # `regenerates 2 hp/round` is kept in one piece
                left[-1] += passage[run_start + len(left[-1]) : places[clause[-1]] + 1]
            for figure, value in (traits or {}).items():
                if (
                    figure == "magic_weapon"
                    and key in ("attacks", "damage")
                    and clause[0].plain.startswith("weapon")
                ):
                    continue  # in `1d6 or weapon +1` the plus is strength
                add_trait(found, figure, value)
    arms = found.pop("arms", set()) - {"weapon", "arrow", "sling", "bow", "shortbow", "longbow", "crossbow"}
    if arms and arms <= {"dagger", "knife"}:
        found.setdefault("weapon", "concealable")
    return found, list(left)


def described_traits(sentence: Tokens) -> dict[str, Any]:
    """A description gives only being undead, an immunity to normal weapons, and what heads a paragraph."""
    heading = next((at for at, token in enumerate(sentence[:5]) if token.plain == ":"), 0)
    traits = (
        (traits_of(sentence[:heading]) or {})
        if heading and sentence[0].breaks and len(sentence) > heading + 3
        else {}
    )
    said = _said(sentence)
    if _IS_NOT_UNDEAD.search(said):
        traits["undead"] = False
    elif _IS_UNDEAD.search(said):
        traits["undead"] = True
    resists = {"resists": True} if _RESISTS.search(said) else {}
    return {figure: traits[figure] for figure in ("specials", "undead") if figure in traits} | resists


def tag_at(name: Tokens) -> int:
    """Where the tags begin that follow a name and are no part of it: `Hero AF`, `Brom sword +1`."""
    for at in range(1, min(len(name), 12)):
        spelt = " ".join(t.plain for t in name[at : at + 4] if t.plain != "-")
        trait = is_plural(name[at - 1].raw) and traits_of(name[at : at + 1])
        if not name[at].glued and (_TAG.match(spelt) or trait or spelt in ("rolled", "veteran")):
            return at
    return len(name)
