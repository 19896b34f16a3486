"""Stage 6: kinds become members, and a summary line's dice and hit points are shared among them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from rules import limits
from rules.creatures import Abilities, Condition, Member, Stats
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.errors import GroupfightError, ReadError
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural, keys_of, spoken
from rules.reading import hit_points, values
from rules.reading.fields import condition_of, score_for
from rules.reading.figures import NO_DICE, Kind
from rules.reading.hit_points import Points
from rules.reading.normalise import flat
from rules.reading.traits import hit_point_rule
from rules.reading.writing import hd_text
from rules.sharing import apportion, share_dice
from rules.words import key, listed, quote, shorten

_NUMBER_ROOM = 7


@dataclass
class Band:
    """The members of one kind, side by side."""

    kind: Kind
    count: int
    stats: list[Stats] = field(default_factory=list)
    points: list[Points] = field(default_factory=list)
    said: list[str] = field(default_factory=list)  # the pieces of its note


@dataclass
class Muster:
    bestiary: Bestiary
    dice: Dice | None
    rule: str
    players: bool
    notes: list[str] = field(default_factory=list)

    def bands(self, kinds: list[Kind]) -> list[Band]:
        bands = [Band(kind, self._count(kind)) for kind in kinds]
        limits.within(sum(band.count for band in bands), limits.GROUP_MEMBERS, "creatures in a group")
        start = 0
        for end, band in enumerate(bands, 1):
            if {"ad", "ghp"} & band.kind.block.fields.keys() or end == len(bands):
                self._summarise(bands[start:end])
                start = end
        for band in bands:
            self.notes += band.kind.notes
            if band.said:
                self.notes.append(f"{band.kind.name}: {'; '.join(band.said)}.")
        return bands

    def _count(self, kind: Kind) -> int:
        block = kind.block
        if block.count is None:
            return self._implied_count(kind)
        count = block.count.bonus
        if block.count.dice:
            limits.within(block.count.lowest, limits.GROUP_MEMBERS, "creatures in a group")
            throw = block.count.throw(self.dice, f"number of {block.name}") if self.dice else None
            count = max(1, throw.total) if throw else hit_points.average(block.count)
            self.notes.append(
                f"Number of {block.name}: {throw or f'{block.count} counts as its mean, {count:,}'}."
            )
            block.shown = f"{count:,} {kind.name if count == 1 else block.name}"
        if count < 1:
            raise ReadError(
                f"{block.place('count')}{quote(block.shown)} is nobody. Type a number from 1 up: 6 orcs."
            )
        return count

    def _implied_count(self, kind: Kind) -> int:
        block, count = kind.block, 1
        typed = flat(block.fields.get("hp", ""))
        if typed and not block.row and not kind.figures.get("classes") and not hit_points.typed_dice(typed):
            count = len(hit_points.typed_points(typed, None))
            why = "one for each hit point value"
        if count == 1 and "ad" in block.fields:
            dice = values.attack_dice(flat(block.fields["ad"])).count
            each = 1 if "pcs" in block.fields else kind.dice.count if is_plural(block.name) else 0
            count, why = (dice // each if each and dice % each == 0 else 1), "going by the dice"
        if count > 1:
            self.notes.append(f"No number was typed for {quote(block.shown)}, so there are {count:,}, {why}.")
        elif (
            not block.named and not kind.figures.get("classes") and (is_plural(block.name) or "each" in typed)
        ):
            self.notes.append(f"No number was typed for {quote(block.shown)}, so it is one creature.")
        return count

    def _summarise(self, bands: list[Band]) -> None:
        last = bands[-1]
        fields = last.kind.block.fields
        typed = values.attack_dice(flat(fields["ad"])) if "ad" in fields else None
        apart = not last.kind.block.listed or last.kind.block.joiner in (";", "\n", "")
        if typed and len(bands) > 1 and apart and typed == last.kind.dice.times(last.count):
            self._summarise(bands[:-1])
            last.said.append("the AD and gHP are theirs alone")
            bands = [last]
        if typed:
            self._share_dice(bands, typed)
        for band in bands:
            if not typed:
                self._own_dice(band)
            self._looked_up(band, dice=not typed)
            try:
                self._points(band, quiet="ghp" in fields)
            except GroupfightError as error:
                raise type(error)(f"{band.kind.block.place('hp')}{error}") from None
        if "ghp" in fields:
            self._share_points(bands, flat(fields["ghp"]))

    def _own_dice(self, band: Band) -> None:
        kind, block = band.kind, band.kind.block
        if "hit_dice" not in kind.figures:
            if block.row and "class" in block.columns and not self.bestiary.matches(block.name):
                raise ReadError(
                    f"{block.place('class')}there is no class or Hit Dice. Type one, such as Fighter."
                )
            if not block.name or "pcs" in block.fields:
                raise ReadError(
                    f"{block.place()}I need a name and dice. Type a group such as 6 orcs, 4 guards HD 1, "
                    "or 10 PCs AD: 5d8+5d6 gHP: 50."
                )
            name = shorten(block.name, 40)
            form = f"{name} Fighter 2 hp 11" if self.players else f"{band.count} {name} HD 2"
            raise ReadError(f"{block.place()}{self.bestiary.refusal(block.name)} Or give its dice: {form}.")
        limits.within(kind.dice.count * band.count, limits.GROUP_DICE, "dice in a group")
        band.stats = [kind.stats()] * band.count

    def _share_dice(self, bands: list[Band], typed: Pool) -> None:
        last = bands[-1].kind
        bonuses = {side: last.figures.pop(side, None) for side in ("melee_bonus", "missile_bonus")}
        if self.players:
            if typed.bonus and bonuses["melee_bonus"] not in (None, typed.bonus):
                raise ReadError(
                    f"There are two melee bonuses: {typed.bonus:+} in the AD, and {bonuses['melee_bonus']:+}. Keep one."
                )
            bonuses["melee_bonus"] = typed.bonus or bonuses["melee_bonus"]
            typed = Pool(typed.dice)
        elif typed.bonus and bonuses["melee_bonus"] in (None, typed.bonus):
            missile = bonuses["missile_bonus"]
            bonuses = {
                "melee_bonus": None,
                "missile_bonus": None if missile is None else missile - typed.bonus,
            }
        everyone = sum(band.count for band in bands)
        hands = iter(_deal(typed, bands))
        melee, missile_shares = (iter(share_dice(Pool(bonus=n or 0), everyone)) for n in bonuses.values())
        hardy = _constitution(last)
        made: dict[tuple[object, ...], Stats] = {}
        for band in bands:
            kind = band.kind
            for _ in range(band.count):
                hand = (
                    next(hands),
                    next(melee).bonus,
                    next(missile_shares).bonus,
                    hardy.pop() if hardy else 0,
                )
                if (kind, hand) not in made:
                    made[kind, hand] = _with_share(kind, *hand, self._level(kind, hand[0], typed, everyone))
                band.stats.append(made[kind, hand])

    def _level(self, kind: Kind, hand: Pool, typed: Pool, everyone: int) -> int:
        if hand == kind.dice or "level" in kind.block.fields:
            return int(kind.figures.get("level", 1))
        return max(1, round(typed.count / everyone + 1e-9)) if self.players else values.level_of(hand)

    def _looked_up(self, band: Band, dice: bool) -> None:
        kind = band.kind
        if not kind.monster:
            return
        taken = [f"HD {hd_text(kind.stats())}"] if dice and "hit_dice" in kind.looked_up else []
        taken += (
            [f"morale {kind.figures['morale']}"] if "morale" in kind.looked_up and not self.players else []
        )
        name = spoken(kind.monster.name)
        same = keys_of(name)[0] == keys_of(kind.name)[0]
        taken += (
            [] if same else [word for word in ("undead",) if word in kind.looked_up and kind.figures[word]]
        )
        if "resists" in kind.looked_up and kind.figures["resists"]:
            taken.append("immunity to normal weapons")
        if taken:
            band.said.append(f"{listed(taken)} from the monster list{'' if same else f', as {name}'}")

    def _points(self, band: Band, quiet: bool) -> None:
        kind, fields = band.kind, band.kind.block.fields
        typed = flat(fields.get("hp", fields.get("max_hp", "")))
        pool = hit_points.typed_dice(typed) if typed else None
        if typed and not pool:
            points = hit_points.typed_points(typed, band.count)
            if "max_hp" in fields:
                most = values.number(flat(fields["max_hp"]), "max_hp")
                points = [hit_points.checked(now, most, f"{now}/{most}") for now, _ in points]
            band.points, assumed = hit_points.for_each(typed, points, band.count, kind.dice)
            band.said += [assumed] if assumed else []
            if (
                not all(most for _, most in band.points)
                and fields.keys() & {"condition"}
                and "max_hp" not in fields
            ):
                band.points = [(0, hit_points.average(kind.dice))] * band.count
                band.said.append("no maximum hp was typed, so the average")
            if not all(most for _, most in band.points):
                raise ReadError(
                    f"{quote(typed + ' hp')} leaves no hit points. Type 1 or more, or current/maximum: 0/8."
                )
            return
        rule = hit_point_rule(" ".join(kind.block.traits)) or self.rule
        each = " each" if band.count > 1 else ""
        maxima: list[int] = []
        if kind.fixed_hp and not pool:
            maxima, said = [kind.fixed_hp] * band.count, f"{kind.fixed_hp:,} hp{each}, from the monster list"
        elif rule == "rolled" and self.dice and not quiet:
            throws = []
            for dice, count in _runs([pool or stats.hit_dice for stats in band.stats]):
                totals, throw = hit_points.rolled(dice, count, self.dice, f"hit points of {kind.name}")
                maxima += totals
                throws.append(str(throw))
            said = f"hit points rolled, {', '.join(throws)}"
        else:
            for dice, count in _runs([pool or stats.hit_dice for stats in band.stats]):
                maxima += [hit_points.average(dice, rule)] * count
            how = (
                "as veterans"
                if rule == "veteran"
                else "the mean in place of a roll"
                if rule == "rolled"
                else "the average"
            )
            said = (
                f"{maxima[0]:,} hp{each}, {how}"
                if len(set(maxima)) == 1
                else f"{sum(maxima):,} hp in all, {how}"
            )
        band.points = [(most, most) for most in maxima]
        band.said += [] if quiet else [said]

    def _share_points(self, bands: list[Band], plain: str) -> None:
        parts = [values.number(part.strip(), "ghp", 0, 10**15) for part in re.split("/|of", plain)]
        now, most = hit_points.checked(parts[0], parts[-1], plain)
        if not now:
            raise ReadError(
                f"A group with gHP {plain} has no hit points to fight with. Type 1 or more: gHP: 20."
            )
        own = [pair for band in bands for pair in band.points]
        if all("hp" in band.kind.block.fields for band in bands):
            has, could = (sum(column) for column in zip(*own, strict=True))
            if (has, could) == (now, most) or (len(parts) == 1 and has == now):
                return
            if could != most:
                raise ReadError(
                    f"The hit points add up to {could:,}, but gHP says {most:,}. Correct one, or leave one out."
                )
        shares = iter(hit_points.share(now, most, [maximum for _, maximum in own]))
        for band in bands:
            band.points = [next(shares) for _ in range(band.count)]


def _runs(pools: list[Pool]) -> list[tuple[Pool, int]]:
    return [(pool, len(list(same))) for pool, same in groupby(pools)]


def _deal(typed: Pool, bands: list[Band]) -> list[Pool]:
    """Kinds keep their own dice where these fit what was typed, and the unknown kinds share the rest."""
    own = Pool.total(band.kind.dice.times(band.count) for band in bands)
    unknown = sum(band.count for band in bands if band.kind.dice == NO_DICE)
    left = Counter({sides: n for n, sides in typed.dice})
    left.subtract({sides: n for n, sides in own.dice})
    rest = Pool(
        tuple((n, sides) for sides, n in sorted(left.items(), reverse=True) if n), typed.bonus - own.bonus
    )
    if all(n >= 0 for n in left.values()) and (rest.count >= unknown > 0):
        spare = iter(share_dice(rest, unknown))
        return [next(spare) if b.kind.dice == NO_DICE else b.kind.dice for b in bands for _ in range(b.count)]
    hands = [band.kind.dice for band in bands for _ in range(band.count)]
    if not unknown and not rest.dice:
        return [
            hand.plus(extra.bonus) for hand, extra in zip(hands, share_dice(rest, len(hands)), strict=True)
        ]
    if len(bands) == 1 or typed.count < len(hands):
        return share_dice(typed, len(hands))
    # Larger creatures still take the larger share, and the larger dice.
    extra = apportion(typed.count - len(hands), [max(1, hand.count) ** 2 for hand in hands])
    sides = [size for n, size in reversed(typed.dice) for _ in range(n)]
    bonuses = share_dice(Pool(bonus=typed.bonus), len(hands))
    for at in sorted(range(len(hands)), key=lambda at: -hands[at].mean):
        hands[at] = Pool.total(Pool.of(1, sides.pop()) for _ in range(1 + extra[at])).plus(bonuses[at].bonus)
    return hands


def _constitution(kind: Kind) -> list[int]:
    """A summary's `CON +2` is the whole group's, so it is dealt out to the first few."""
    typed = re.fullmatch(r"\(?\+ ?([0-9]{1,3})\)?", flat(kind.block.fields.get("constitution", "")))
    if not typed:
        return []
    kind.figures.pop("abilities", None)
    threes, rest = divmod(int(typed[1]), 3)
    return [rest] + [3] * threes


def _with_share(kind: Kind, dice: Pool, melee: int, missile: int, hardy: int, level: int) -> Stats:
    changes: dict[str, object] = {"hit_dice": dice, "level": level}
    # The typed bonus is the whole of it, so a member's own STR and magic must not add again.
    own = kind.stats()
    if melee != own.melee:
        changes["melee_bonus"] = melee - own.magic_weapon * (
            melee >= own.magic_weapon or own.melee > own.magic_weapon
        )
    if missile:
        changes["missile_bonus"] = missile
    if hardy:
        changes["abilities"] = Abilities(constitution=score_for(hardy))
    if dice != kind.dice:
        changes |= {figure: None for figure in ("xp", "save_as", "attack_bonus") if figure in kind.looked_up}
    return kind.stats(**changes)


def members_of(bands: list[Band]) -> tuple[Member, ...]:
    """Several of a name are numbered: Orc 1, Orc 2."""
    totals: Counter[str] = Counter()
    for band in bands:
        totals[key(band.kind.name)] += band.count
    taken = {name for name, count in totals.items() if count == 1}
    numbers: Counter[str] = Counter()
    members = []
    for band in bands:
        name, block = shorten(band.kind.name, limits.NAME), band.kind.block
        same, fields = key(band.kind.name), block.fields
        place = "condition"
        try:
            condition = condition_of(flat(fields.get("condition", "standing")))
            place = "wounds"
            wounds = values.number(flat(fields.get("wounds", "0")), high=limits.GROUP_DICE)
        except ReadError as error:
            raise ReadError(f"{block.place(place)}{error}") from None
        stem = shorten(name, limits.NAME - _NUMBER_ROOM)
        for stats, (now, most) in zip(band.stats, band.points, strict=True):
            if totals[same] > 1:
                numbers[same] += 1
                while f"{same} {numbers[same]}" in taken:
                    numbers[same] += 1
                name = f"{stem} {numbers[same]}"
            now = 0 if condition is Condition.DEAD and "hp" not in fields else now
            members.append(
                Member(name=name, stats=stats, hp=now, max_hp=most, condition=condition, wounds=wounds)
            )
    return tuple(members)
