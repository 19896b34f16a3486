"""Each kind gets its number, its dice and its hit points."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import cycle, groupby, islice

from msgspec.structs import replace

from rules import limits
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.errors import ReadError
from rules.model.creatures import ASSUMABLE
from rules.monsters.bestiary import Bestiary
from rules.monsters.names import is_plural, keys_of, singular, spoken
from rules.reading import hit_points, values
from rules.reading.callings import CLASS_OF_WORD
from rules.reading.draft import SUMMARY, Block
from rules.reading.kinds import Kind, rank_and_file
from rules.reading.members import Band
from rules.reading.summary import share_out_dice, share_out_points
from rules.reading.tokens import words_in
from rules.reading.vocabulary import ROLES
from rules.reading.writing import hd_text
from rules.text import reading as say
from rules.text import reading_notes
from rules.text.message import Message


@dataclass
class GroupBuilder:
    bestiary: Bestiary
    dice: Dice | None
    rule: str
    players: bool
    notes: list[Message]
    counts: dict[Block, int] = field(default_factory=dict)

    def bands(self, kinds: list[Kind]) -> list[Band]:
        bands = [Band(kind, self.counts.setdefault(kind.block, self._count(kind))) for kind in kinds]
        limits.within(sum(band.count for band in bands), limits.GROUP_MEMBERS, "creatures in a group")
        start = 0
        for end, band in enumerate(bands, 1):
            if SUMMARY & band.kind.block.fields.keys() or end == len(bands):
                self._summarise(bands[start:end])
                start = end
        self.notes += [note for kind in kinds for note in kind.notes]
        return bands

    def _count(self, kind: Kind) -> int:
        block = kind.block
        if block.rider in self.counts and block.rider:
            self.notes.append(reading_notes.one_mount_each(self.counts[block.rider], block.name))
            return self.counts[block.rider]
        if block.count is None:
            return self._implied_count(kind)
        count = block.count.bonus
        if block.count.dice:
            limits.within(block.count.lowest, limits.GROUP_MEMBERS, "creatures in a group")
            factor, times = block.factor, f" × {block.factor}" * (block.factor > 1)
            pool = Pool(tuple((n // factor, sides) for n, sides in block.count.dice), count // factor)
            throw = pool.throw(self.dice, f"number of {block.name}") if self.dice else None
            count = max(1, throw.total * factor) if throw else hit_points.average(block.count)
            self.notes.append(
                reading_notes.number_rolled(block.name, f"{throw}{times}", throw.total < 1)
                if throw
                else reading_notes.number_averaged(block.name, f"{pool}{times}", count)
            )
            block.shown = f"{count:,} {kind.name if count == 1 else block.name or kind.name}"
        if count < 1:
            with block.place("count"):
                raise ReadError(say.count_of_none(block.shown))
        return count

    def _implied_count(self, kind: Kind) -> int:
        block, count = kind.block, 1
        typed, person = block.fields.get("hp"), kind.figures.get("classes") and not is_plural(block.name)
        person = person and not (block.shared or (typed and typed.values > 2))
        if typed and not block.row and not person and not hit_points.typed_dice(typed):
            count = len(hit_points.typed_points(typed, None))
        if count == 1 and "ad" in block.fields:
            dice = values.attack_dice(block.fields["ad"]).count
            each = 1 if "pcs" in block.fields else kind.dice.count if is_plural(block.name) else 0
            count, typed = dice // each if each and dice % each == 0 else 1, None
        if count > 1 or (
            not block.named
            and not person
            and (is_plural(block.name) or (typed and "each" in words_in(typed.value)))
        ):
            self.notes.append(reading_notes.count_assumed(block.shown, count, bool(typed)))
        return count

    def _summarise(self, bands: list[Band]) -> None:
        last = bands[-1]
        fields = last.kind.block.fields
        typed = values.attack_dice(fields["ad"]) if "ad" in fields else None
        apart = not last.kind.block.listed or last.kind.block.joiner in (";", "\n", "")
        if typed and len(bands) > 1 and apart and typed == last.kind.dice.times(last.count):
            self._summarise(bands[:-1])
            last.kind.notes.append(reading_notes.summary_is_theirs(last.kind.name))
            bands = [last]
        if typed:
            share_out_dice(bands, typed, self.players)
        for band in bands:
            if not typed:
                self._own_dice(band)
            self._looked_up(band.kind, dice=not typed)
            with band.kind.block.place("hp"):
                typed_points = self._typed_points(band)
                if not typed_points:
                    self._untyped_points(band, quiet="ghp" in fields)
            _mark_assumed(band, typed_points or "ghp" in fields)
        if "ghp" in fields:
            share_out_points(bands, fields["ghp"])

    def _own_dice(self, band: Band) -> None:
        kind, block = band.kind, band.kind.block
        if "hit_dice" not in kind.figures and not (rank_and_file(kind) or _dice_from_points(kind)):
            with block.place("class" * (not self.bestiary.matches(block.name))):
                if block.row and "class" in block.columns and not self.bestiary.matches(block.name):
                    raise ReadError(say.no_class())
                if not block.name or "pcs" in block.fields:
                    raise ReadError(say.no_name_or_dice())
                raise ReadError(
                    say.no_dice(self._why_unknown(block.name), block.name, band.count, self.players)
                )
        limits.within(kind.dice.count * band.count, limits.GROUP_DICE, "dice in a group")
        band.stats = [kind.stats()] * band.count

    def _why_unknown(self, name: str) -> Message:
        why = self.bestiary.why_unknown(name)
        misspelt = get_close_matches(singular(name).lower(), CLASS_OF_WORD, n=1, cutoff=0.8)
        if why.kind == "unknown_monster" and misspelt and singular(name).lower() not in ROLES:
            return say.unknown_monster(name, (misspelt[0].title(), *why.facts["near"]))
        return why

    def _looked_up(self, kind: Kind, dice: bool) -> None:
        if not kind.monster:
            return
        name = spoken(kind.monster.name)
        same = keys_of(name)[0] == keys_of(kind.name)[0]
        wanted = {"hit_dice": dice, "morale": not self.players, "undead": not same, "resists": True}
        taken = {
            key: kind.figures[key]
            for key in wanted
            if wanted[key] and key in kind.looked_up and kind.figures[key]
        }
        taken |= {"hit_dice": hd_text(kind.stats())} if "hit_dice" in taken else {}
        if taken:
            kind.notes.append(
                reading_notes.looked_up(kind.name, taken)
                if same
                else reading_notes.looked_up_as(kind.name, taken, name)
            )

    def _typed_points(self, band: Band) -> bool:
        kind, fields = band.kind, band.kind.block.fields
        typed = fields.get("current_hp") or fields.get("hp") or fields.get("max_hp")
        if not typed or hit_points.typed_dice(typed):
            return False
        points = hit_points.typed_points(typed, band.count)
        full = fields.get("max_hp") or ("current_hp" in fields and fields.get("hp"))
        if full:
            most = hit_points.typed_points(full, 1)[0][1]
            points = [hit_points.checked(now, most, f"{now}/{most}") for now, _ in points]
        if len(points) > 1 and kind.block.count and kind.block.count.dice:
            points = list(islice(cycle(points), band.count))  # a module prints enough for the highest roll
        band.points, assumed = hit_points.for_each(typed, points, band.count, kind.dice)
        kind.notes += [reading_notes.points_are_each_ones(kind.name, points[0][1])] * assumed
        if not all(most for _, most in band.points):
            if "condition" not in fields or full:
                raise ReadError(say.no_hit_points(typed.text))
            band.points = [(0, hit_points.average(kind.dice))] * band.count
            kind.notes.append(reading_notes.maximum_assumed(kind.name))
        return True

    def _untyped_points(self, band: Band, quiet: bool) -> None:
        kind, rule = band.kind, band.kind.hit_points or self.rule
        pool = hit_points.typed_dice(kind.block.fields["hp"]) if "hp" in kind.block.fields else None
        runs = [
            (dice, len(list(same))) for dice, same in groupby(pool or stats.hit_dice for stats in band.stats)
        ]
        if kind.fixed_hp and not pool:
            maxima, note = (
                [kind.fixed_hp] * band.count,
                reading_notes.points_assumed(kind.name, (kind.fixed_hp,), band.count, "listed"),
            )
        elif rule == "rolled" and self.dice and not quiet:
            rolls = [
                hit_points.rolled(dice, count, self.dice, f"hit points of {kind.name}")
                for dice, count in runs
            ]
            maxima = [total for totals, _ in rolls for total in totals]
            note = reading_notes.points_rolled(
                kind.name, tuple((str(throw), sum(each) - throw.total, sum(each)) for each, throw in rolls)
            )
        else:
            maxima = [most for dice, count in runs for most in [hit_points.average(dice, rule)] * count]
            note = reading_notes.points_assumed(
                kind.name, tuple(maxima[: 1 if len(set(maxima)) == 1 else None]), band.count, rule
            )
        band.points = [(most, most) for most in maxima]
        counts_hits = "hits" in kind.block.fields and rule != "rolled"
        kind.notes += [note] * (not quiet and not counts_hits)


def _dice_from_points(kind: Kind) -> bool:
    """A stat block with no Hit Dice has as many as its hit points suggest."""
    fields = kind.block.fields
    stat_block = fields.keys() & {"ac", "aac", "thac0"} or kind.block.by_points
    if "hp" not in fields or not stat_block or kind.block.row:
        return False
    dice = hit_points.typed_dice(fields["hp"]) or hit_points.dice_beside(fields["hp"])
    if fields.keys() & {"pcs", "class", "level"} or (fields.keys() & {"strength", "abilities"} and not dice):
        return False  # a character, whose class was not understood
    if not dice:
        points = [most for _, most in hit_points.typed_points(fields["hp"], None)]
        dice = Pool.of(max(1, round(sum(points) / len(points) / 4.5)), 8)
    kind.figures |= {"hit_dice": dice, "level": values.level_of(dice)}
    kind.notes.append(reading_notes.dice_from_points(kind.name, str(dice)))
    return True


def _mark_assumed(band: Band, typed_points: bool) -> None:
    """Averaged hits must know which of a monster's figures nobody typed."""
    kind, fields = band.kind, band.kind.block.fields
    listed = {figure for figure in kind.looked_up if kind.figures.get(figure)}
    changes: dict[str, object] = {}
    if "hits" in listed:  # so its other figures were typed in hits, when it was added to the list
        changes = {"hits": 0} if typed_points else {}
    elif not (kind.figures.get("classes") or "pcs" in fields):
        untyped = not (typed_points or kind.fixed_hp or fields.keys() & {"hp", "hits"})
        assumed = tuple(each for each in ASSUMABLE if (untyped if each == "hp" else each in listed))
        changes = {"assumed": assumed} if assumed else {}
    if changes:
        marked = {stats: replace(stats, **changes) for stats in set(band.stats)}
        band.stats = [marked[stats] for stats in band.stats]
