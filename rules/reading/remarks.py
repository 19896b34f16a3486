"""What a block says beyond its numbers: traits, a character's possessions, and words kept as they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules import limits
from rules.model.gear import armour_in, unmarked, weapon_in
from rules.model.slots import counted
from rules.reading import values
from rules.reading.draft import Block
from rules.reading.gear_runs import is_kit, things_in
from rules.reading.meanings import read_field
from rules.reading.quoting import unquoted
from rules.reading.stacks import with_counts
from rules.reading.tokens import COMMA, Fate, Tokens, joined, mark, trimmed, typed, words_in
from rules.reading.traits import add_trait, described_traits, read_traits
from rules.reading.values import Figures
from rules.reading.vocabulary import ARMOUR, COINS, WEAPONS, is_gear
from rules.tables.gear import IN_HAND
from rules.tables.spells import find_spell

_MAY_BE_WORDS = ("class", "morale", "save", "thac0", "ab", "xp", "missile", "melee")
_HUNTERS = ("hunter", "hunters", "slayer", "slayers")
_FIELDS_OF_A_SHEET = 7
_GOLD = re.compile("([0-9][0-9,]{0,9}) ?(?:gp|gold(?: pieces)?)", re.IGNORECASE)
_COIN = f"(?:{'|'.join(sorted(COINS))})(?: pieces| coins)?"
_SUM = re.compile(rf"[0-9][0-9,]{{0,12}} ?{_COIN}", re.IGNORECASE)
_SUMS = re.compile(rf"(?:{_SUM.pattern} ?){{1,5}}", re.IGNORECASE)
_COIN_FIRST = re.compile(rf"(?i)({_COIN}) ?[:=]? ?([0-9][0-9,]{{0,12}})")
_BETWEEN_WEAPONS = re.compile(
    r"(?i)[,;/()\[\]]|\b(?:or|and|by|with)\b|\b[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|^[0-9]+ ?[x×]?"
)
_OF_HIT_POINTS = {"each", "ea", "total", "in", "all", "rolled", "hp", "max", "maximum"}
_NOTHING = ("", "none", "nil")


@dataclass
class Words:
    block: Block
    figures: Figures  # those already read
    unlabelled_attacks: list[Tokens]
    as_typed: bool  # a line that the bot wrote, in which nothing is implied

    def read(self, *, with_description: bool) -> Figures:
        found, unexplained = self._traits()
        found |= self._possessions()
        described = [words for words in self.block.description if not self._is_kit(words)]
        found["remarks"] = self._remarks(unexplained, described if with_description else [])
        return {figure: value for figure, value in found.items() if value or figure == "undead"}

    @property
    def _is_character(self) -> bool:
        said = self.block.fields.keys()
        return "classes" in self.figures or (
            "level" in said and not ("hd" in said or {"morale", "save"} <= said)
        )

    def _is_kit(self, words: Tokens) -> bool:
        return self._is_character and not self.block.row and is_kit(typed(trimmed(words)))

    def _listed(self, *keys: str) -> list[Tokens]:
        return [field.value for key in keys for field in self.block.lists if field.key == key]

    def _attacks(self) -> list[tuple[Tokens, str]]:
        return [(field.value, key) for key in ("attacks", "damage") if (field := self.block.fields.get(key))]

    def _loose_clauses(self) -> list[Tokens]:
        attacks = {id(clause) for clause in self.unlabelled_attacks}
        return [clause for clause in self.block.clauses if id(clause) not in attacks]

    def _passages(self) -> list[tuple[Tokens, str]]:
        """Whatever may hold a trait, with the key of the field that it belongs to."""
        passages = self._attacks() + [(clause, "attacks") for clause in self.unlabelled_attacks]
        for key, field in self.block.fields.items():
            if field.parsed and key == "hp":
                asides = (aside.tokens for aside in field.parsed.all("ASIDE"))
                passages += [(aside, key) for aside in asides if set(words_in(aside)) - _OF_HIT_POINTS]
            elif field.parsed and key != "save":
                asides = (aside.tokens for aside in field.parsed.all("ASIDE"))
                passages += [
                    (aside, key)
                    for aside in asides
                    if words_in(aside) and joined(aside[-2:-1]) not in ("hp", "npcs")
                ]
            elif not field.parsed and key in ("ac", "armour"):
                passages.append((field.value, "gear"))
        passages += [(clause, "") for clause in self._loose_clauses() + self._listed("traits")]
        return passages if self.as_typed else passages + [(gear, "gear") for gear in self._listed("gear")]

    def _traits(self) -> tuple[Figures, list[Tokens]]:
        found, unexplained = read_traits(self._passages())
        if self._is_character and len(self.block.fields) >= _FIELDS_OF_A_SHEET and not self.as_typed:
            # On a sheet, a loose `poison` or `breath` is the name of a saving throw.
            labelled, _ = read_traits(self._attacks() + [(words, "") for words in self._listed("traits")])
            found["specials"] = labelled.get("specials", ())
        for implied in self._implied():
            for figure, value in implied.items():
                add_trait(found, figure, value)
        return found | self._traits_of_name(), unexplained

    def _implied(self) -> list[Figures]:
        monster = not self._is_character
        implied = [described_traits(sentence) for sentence in self.block.description if monster]
        if self.as_typed:
            return implied
        spells = self._listed("spells")
        if monster and spells and joined(spells[0][:1]) not in _NOTHING:
            implied.append({"specials": ("spells",)})
        if "breath" in self.figures and "breath" not in self.block.fields:
            implied.append({"specials": ("breath",)})
        return implied

    def _traits_of_name(self) -> Figures:
        """`undead knights` are undead, and `undead hunters` are not. `heavy foot` is a troop type."""
        name = self.block.words
        found: Figures = {}
        if "undead" in words_in(name[:-1]) and words_in(name)[-1] not in _HUNTERS:
            found["undead"] = True
        if len(name) == 2 and name[-1].plain in ("foot", "horse", "infantry", "cavalry"):
            found |= read_traits([(name, "")])[0]
        mark(name)
        return found

    def _possessions(self) -> Figures:
        carried = self._listed("gear", "carried")
        if self._is_character and not self.block.row:
            loose = (clause for clause in self._loose_clauses() if words_in(clause))
            carried += [c for c in loose if is_gear(c) or c[0].kind == "NUMBER" or self._is_kit(c)]
            carried += filter(self._is_kit, self.block.description)
        spells = self._listed("spells")
        for passage in carried + spells:
            mark(passage)
        gear, known = _items(carried), _items(spells)
        if self._is_character and not self.as_typed:
            strays = [item for item in known if not self.block.row and _is_no_spell(item)]
            known = tuple(item for item in known if item not in strays)
            items = (
                each for item in (*with_counts(gear), *strays) for each in _sums(item) or things_in(item)
            )
            gear = self._with_attacks_weapons(list(items))
        purse = [int(coins[1].replace(",", "")) for item in gear if (coins := _GOLD.fullmatch(item))]
        return {
            "gear": (*gear, *self._small_change()),
            "spells": known,
            "gold": 0 if self.as_typed else sum(purse),
        }

    def _with_attacks_weapons(self, gear: list[str]) -> tuple[str, ...]:
        """A character carries the battle axe of `battle axe 1d8`, and among several it is the one in hand."""
        attacks = [*self.unlabelled_attacks, *(value for value, _ in self._attacks())]
        parts = (
            part.strip(" .:") for attack in attacks for part in _BETWEEN_WEAPONS.split(typed(attack[:40]))
        )
        named = {weapon.kind: weapon for part in parts if (weapon := weapon_in(part))}
        carried = {weapon.kind for item in gear if (weapon := weapon_in(item))}
        gear = [*(weapon.name for kind, weapon in named.items() if kind not in carried), *gear]
        melee = {
            at: weapon.kind
            for at, item in enumerate(gear)
            if (weapon := weapon_in(item)) and not weapon.launcher
        }
        held = next((at for kind in named for at in melee if melee[at] == kind), None)
        if held is not None and len(melee) > 1:
            gear[held] = f"{unmarked(gear[held])} {IN_HAND}"
        return tuple(gear)

    def _small_change(self) -> Iterator[str]:
        """What a purse holds beside whole gold pieces."""
        purse = self.block.fields.get("gold")
        for coins in purse.parsed.all("coins") if purse and purse.parsed else ():
            if not values.is_gold(coins):
                yield typed(coins.tokens)
            elif part := coins.text("NUMBER").partition(".")[2].rstrip("0"):
                yield f"0.{part} gp"

    def _remarks(self, unexplained: list[Tokens], description: list[Tokens]) -> str:
        worded = [
            field.value
            for key, field in self.block.fields.items()
            if field.form == "free" and key in _MAY_BE_WORDS and not read_field(field)
        ]
        passages = worded + self._listed("notes") + description
        for passage in passages:
            mark(passage, Fate.KEPT)
        # One clause of an attack says little alone, so the whole attack is kept.
        attacks = [value for value, _ in self._attacks() if any(token.fate is Fate.KEPT for token in value)]
        in_attacks = {token for value in attacks for token in value}
        passages += attacks + [c for c in unexplained if c[0].fate is Fate.KEPT and c[0] not in in_attacks]
        remarks = [unquoted(typed(words)) for words in self._listed("words")]
        remarks += [_text(passage) for passage in sorted(filter(None, passages), key=lambda p: p[0].start)]
        text = "; ".join(dict.fromkeys(filter(None, remarks)))
        limits.within(len(text), limits.TEXT, "characters about one creature")
        return text


def _sums(item: str) -> list[str]:
    """Those of `30 gp 5 sp` or `Silver: 12`, each with its number first."""
    if found := _COIN_FIRST.fullmatch(item):
        return [f"{found[2]} {found[1].lower()}"]
    return _SUM.findall(item) if _SUMS.fullmatch(item) else []


def _is_no_spell(item: str) -> bool:
    """Money or one of the book's arms, typed after the spells. Spiritual Hammer is no hammer."""
    arms = weapon_in(item) or armour_in(item)
    plain = arms and set(item.lower().split()) - {"+1", "+2", "+3", "silver", "a"} <= WEAPONS | ARMOUR
    return bool(_sums(item) or (plain and not find_spell(counted(item)[0])))


def _text(passage: Tokens) -> str:
    quoted = len(passage) == 1 and passage[0].kind == "QUOTED"
    return unquoted(passage[0].raw) if quoted else typed(trimmed(passage))


def _items(lists: list[Tokens]) -> tuple[str, ...]:
    """Commas and lines part the items, but not inside brackets."""
    items: list[str] = []
    for tokens in lists:
        if len(tokens) == 1 and tokens[0].kind == "QUOTED":
            items += unquoted(tokens[0].raw).split("; ")
            continue
        start = bracketed = 0
        for at, token in enumerate([*tokens, COMMA]):
            new_line = token.breaks == 2 or (token.breaks and not token.raw.islower())
            if (token.plain in ",;" or new_line) and not bracketed:
                items.append(typed(trimmed(tokens[start:at])).replace(";", ","))
                start = at
            bracketed = max(bracketed - 1, token.closes)
    return tuple(item for item in items if item.lower() not in _NOTHING)
