"""What comes of losing half one's gHP at a blow: morale for monsters, kill-shock for characters.

Neither depends on the gHP left, so all that matters is how many shocks a group has had.
"""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.combat.moves.saving import own_save, party_save, saves_on
from rules.model.creatures import Member
from rules.model.groups import Group
from rules.model.house_rules import Rules
from rules.odds.budget import Budget
from rules.odds.spread import Floats
from rules.systems.attack_dice.kill_shock import armour_of
from rules.systems.attack_dice.morale import rating
from rules.systems.attack_dice.options import KILL_SHOCK, KILL_SHOCK_SAVE, MORALE
from rules.tables.saves import Save

_TWO_DICE = sorted(one + other for one, other in product(range(1, 7), repeat=2))


class Shocks(NamedTuple):
    """A group's chances are followed on several tracks at once, and weighed together at the end.

    Tracks are counts of shocks if `fade` is empty. Otherwise each shock multiplies each track by its fade,
    which is the same thing in fewer tracks, where the chances fall geometrically. The first of these
    is then the chance of holding.
    """

    holding: tuple[float, ...]  # the weights that give the chance of being in the fight still
    unhurt: tuple[float, ...]  # and of being in it with nobody fallen
    fade: tuple[float, ...] = ()

    @property
    def start(self) -> Floats:
        return np.ones(len(self.fade)) if self.fade else np.eye(len(self.holding))[0]

    @property
    def step(self) -> Floats:
        """Multiplies the tracks of those who take a shock."""
        return np.diag(self.fade) if self.fade else np.eye(len(self.holding), k=-1)


def _fading(holds: float) -> Shocks:
    return Shocks((1.0,), (1.0,), (holds,))


UNSHAKEN = _fading(1.0)


def shocks_of(group: Group, rules: Rules, most: int, budget: Budget) -> Shocks:
    """`most` is the number of shocks that the group's gHP allows."""
    if not most or not (KILL_SHOCK if group.players else MORALE).on(rules):
        return UNSHAKEN
    if not group.players:
        return _fading(bisect_right(_TWO_DICE, rating(group)) / len(_TWO_DICE))
    standing, method = group.standing, KILL_SHOCK.of(rules)
    by_armour = KILL_SHOCK_SAVE.of(rules) == "armour"
    together = method == "a" and not by_armour
    saves = [] if together else [_own_chance(member, by_armour) for member in standing]
    if method == "c":
        return _everyone_saves(saves, most)
    if len(standing) > most:
        saved = _group_chance(standing) if together else sum(saves) / len(saves)
        return Shocks((1.0, 0.0), (0.0, 1.0), (1.0, saved))
    if together:
        alike: Sequence[object] = [(m.stats.level, m.stats.constitution_bonus) for m in standing]
    else:
        alike = saves
    return _one_at_a_time(standing, alike, saves, most, budget)


@lru_cache(maxsize=256)
def _d20_chance(number: int, bonus: int) -> float:
    return sum(saves_on(face, number, bonus) for face in range(1, 21)) / 20


def _own_chance(member: Member, by_armour: bool) -> float:
    if by_armour:
        return min(20, max(0, armour_of(member))) / 20
    return _d20_chance(*own_save(member.stats, Save.DEATH))


def _group_chance(standing: Sequence[Member]) -> float:
    return _d20_chance(*party_save(standing, Save.DEATH))


def _everyone_saves(saves: list[float], most: int) -> Shocks:
    """Method C: each character's fate is their own."""
    alike, shocks = Counter(saves).items(), range(most + 1)
    all_fallen = [math.prod([(1 - save**n) ** many for save, many in alike]) for n in shocks]
    all_save = math.prod(saves)
    return Shocks(tuple([1 - chance for chance in all_fallen]), tuple([all_save**n for n in shocks]))


def _one_at_a_time(
    standing: Sequence[Member], alike: Sequence[object], saves: list[float], most: int, budget: Budget
) -> Shocks:
    """Methods A and B for a party small enough to fall to the last: follows how many of each kind stand.

    With no `saves` of their own they save together, as whoever is left.
    """
    kinds = Counter(alike)
    firsts = [alike.index(kind) for kind in kinds]
    budget.reserve(math.prod([n + 1 for n in kinds.values()]) * (15 + most * len(kinds) / 4))
    whole = tuple(kinds.values())
    moves: dict[tuple[int, ...], list[tuple[tuple[int, ...], float]]] = {}

    def after_a_shock(left: tuple[int, ...]) -> list[tuple[tuple[int, ...], float]]:
        if saves:
            saved = [saves[at] for at in firsts]
        else:
            members = [standing[at] for at, n in zip(firsts, left, strict=True) for _ in range(n)]
            saved = [_group_chance(members)] * len(left)
        falls = [
            ((*left[:kind], n - 1, *left[kind + 1 :]), n / sum(left) * (1 - saved[kind]))
            for kind, n in enumerate(left)
            if n
        ]
        return [(left, 1 - sum([chance for _, chance in falls])), *(f for f in falls if any(f[0]))]

    parties = {whole: 1.0}
    holding, unhurt = [1.0], [1.0]
    for _ in range(most):
        later: dict[tuple[int, ...], float] = defaultdict(float)
        for left, chance in parties.items():
            if left not in moves:
                moves[left] = after_a_shock(left)
            for fewer, step in moves[left]:
                later[fewer] += chance * step
        holding.append(sum(later.values()))
        unhurt.append(later[whole])
        parties = later
    return Shocks(tuple(holding), tuple(unhurt))
