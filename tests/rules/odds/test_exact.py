"""The exact odds against recorded cases, icepool, and every way that a real round can fall."""

import json
import math
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from icepool import Die, d
from msgspec.structs import replace

from rules import engine
from rules.combat.actions import Round
from rules.model.creatures import Condition
from rules.model.groups import Status
from rules.odds import endurance, odds, quick_chance, race
from rules.odds.spread import sum_of_dice
from tests.rules.odds.setups import begin, character, pair, party, trio

CASES = json.loads((Path(__file__).parents[2] / "cases" / "odds.json").read_text())["fights"]
FIGURES = ("win", "lose", "draw", "rout", "routed", "rounds", "ghp_left", "casualty")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["versus"])
def test_the_recorded_cases(case):
    found = odds(begin(case["side"], case["versus"], **dict(rule.split("=") for rule in case["rules"])))
    assert found.exact
    for figure in set(FIGURES) & set(case):
        assert getattr(found, figure) == pytest.approx(case[figure], rel=1e-8, abs=1e-8), figure


@pytest.mark.parametrize("variant", ["mixed", "fives-and-sixes"])
def test_icepool_agrees_on_a_small_fight_with_morale(variant):
    if variant == "mixed":
        lead = 3 @ d(8) + 1 - 4 @ d(6)
        damage = lead.map(lambda by: 2 * by)
    else:
        lead = 3 @ (d(6) >= 5) - 4 @ (d(6) >= 5)
        damage = lead.map(lambda by: 5 * by + (by > 0))
    damage = damage.reroll([0], depth="inf")

    def struck(held, dealt, morale, broken, goes_on):
        if dealt >= held:
            return broken
        return (
            (2 @ d(6) <= morale).if_else(goes_on(), f"{broken} by rout") if 2 * dealt >= held else goes_on()
        )

    @cache
    def end(ours, theirs):
        ways = [
            struck(theirs, n, 9, "win", lambda n=n: end(ours, theirs - n))
            if n > 0
            else struck(ours, -n, 6, "lose", lambda n=n: end(ours + n, theirs))
            for n in damage
        ]
        return Die(ways, times=damage.quantities())

    chance = end(17, 22).probability
    found = odds(begin("Guards AD: 3d8+1 gHP: 17 ML 6", "Thugs AD: 4d6 gHP: 22 ML 9", variant=variant))
    expected = chance("win"), chance("win by rout"), chance("lose by rout")
    assert (found.win - found.rout, found.rout, found.routed) == pytest.approx(tuple(map(float, expected)))


class Forking:
    """Follows one path through the dice, and notes the paths that branch off it."""

    def __init__(self, path, branches):
        self.path, self.branches, self.at, self.chance = path, branches, 0, 1.0

    def roll(self, count, sides, purpose="", *, secret=False):
        if self.at == len(self.path):
            first, *others = product(range(1, sides + 1), repeat=count)
            self.branches += [[*self.path, faces] for faces in others]
            self.path.append(first)
        self.at, self.chance = self.at + 1, self.chance / sides**count
        return self.path[self.at - 1]


def every_next_round(fight):
    chances, fights, paths = defaultdict(float), {}, [[]]
    while paths:
        dice = Forking(paths.pop(), paths)
        after = engine.step(fight, Round(), dice).fight
        state = after.trace, tuple((g.status, *(m.condition for m in g.members)) for g in after.groups)
        chances[state] += dice.chance
        fights[state] = after
    return [(chances[state], after) for state, after in fights.items()]


def with_fallen(fight, name):
    group = fight.groups[0]
    fallen = (replace(m, condition=Condition.FALLEN) for m in group.members if m.name == name)
    return replace(fight, groups=(group.with_members(fallen), fight.groups[1]))


OGRE, IMP = "Ogre AD: 1d6+1 gHP: 9 ML 12", "Imp AD: 1d6 gHP: 11 ML 12"
FIVES = {"variant": "fives-and-sixes", "morale": "off"}
LAST_MAN = {"variant": "last-man-standing"}
WIGHT = "1 Wight HD 1 hp 9 ML 12, only silver or magic"
STATES = {
    "morale on both sides": lambda: begin("A AD: 1d4 gHP: 5 ML 5", "B AD: 1d3 gHP: 4 ML 9"),
    "method a": lambda: begin(pair(hp=5), OGRE),
    "method a, deadly": lambda: begin(pair(hp=5), OGRE, stakes="deadly"),
    "method a, one fallen": lambda: with_fallen(begin(pair(hp=5), OGRE), "Ada"),
    "method a by armour": lambda: begin(pair(hp=5), OGRE, kill_shock_save="armour"),
    "method b": lambda: begin(pair(hp=5), OGRE, kill_shock="b", kill_shock_result="dead"),
    "method c": lambda: begin(pair("1d2", 4), "B AD: 1d3 gHP: 4 ML 12", kill_shock="c"),
    "too many to fall": lambda: begin("Band (6 PCs) AD: 1d3 gHP: 6", "B AD: 1d3 gHP: 7 ML 12"),
    "two parties": lambda: begin(pair("1d3", 2), party(character("Di", "Cleric", 1, 5, "1d4"))),
    "surprise": lambda: begin(pair(hp=5), OGRE, surprise="versus"),
    "turned": lambda: begin(pair(hp=5), OGRE, turned=(0, 3)),
    "turned, and surprising": lambda: begin(pair(hp=5), OGRE, turned=(0, 2), surprise="versus"),
    "resisting": lambda: begin("A AD: 1d6 gHP: 12 ML 12", WIGHT),
    "one die": lambda: begin("3 Kobolds HD 1d4 ML 12", IMP, variant="d6-only", die="d4"),
    "fives": lambda: begin("A AD: 2d8-6 gHP: 14", IMP, **FIVES),
    "fives, capped": lambda: begin("A AD: 2d8-6 gHP: 14", IMP, cap_penalty="on", **FIVES),
    "fives, at least": lambda: begin("A AD: 2d8-3 gHP: 14", IMP, minimum_damage="on", **FIVES),
    "fives, summed": lambda: begin("A AD: 3d8 gHP: 6", "B AD: 1d8 gHP: 17", sum_faces="on", **FIVES),
    "last man": lambda: begin(pair("2d8"), IMP, stakes="deadly", **LAST_MAN),
    "last man, rerolled": lambda: begin("A AD: 2d8 gHP: 9", IMP, last_man_tie="reroll", **LAST_MAN),
    "last man, surprised": lambda: begin(pair(), IMP, last_man_tie="reroll", surprise="side", **LAST_MAN),
    "last man, no dice": lambda: begin(pair("1"), IMP, last_man_tie="reroll", **LAST_MAN),
}


@pytest.mark.parametrize("state", STATES)
def test_the_odds_are_the_mean_of_the_odds_after_every_possible_round(state):
    fight = STATES[state]()
    now, expected = odds(fight), defaultdict(float)
    for chance, after in every_next_round(fight):
        then = odds(after)
        fell = any(
            was.standing and not member.standing
            for before, group in zip(fight.groups, after.groups, strict=True)
            for was, member in zip(before.members, group.members, strict=True)
            if group.players
        )
        for figure in ("win", "lose", "draw", "rout", "routed"):
            expected[figure] += chance * getattr(then, figure)
        expected["rounds"] += chance * (1 + then.rounds)
        expected["ghp"] += chance * then.win * then.ghp_left
        expected["casualty"] += chance * (1 if fell else then.casualty or 0)
        expected["first round"] += chance * (after.over and then.win)
    derived = {"ghp": now.win * now.ghp_left, "casualty": now.casualty or 0, "first round": now.curve[1][1]}
    assert now.exact
    assert now.win + now.lose + now.draw == pytest.approx(1)
    assert {f: derived[f] if f in derived else getattr(now, f) for f in expected} == pytest.approx(
        expected, abs=1e-8
    )
    assert quick_chance(fight) == pytest.approx(now.win, abs=1e-12)


@pytest.mark.parametrize(
    ("side", "versus", "rules"),
    [
        (trio(), "Troll AD: 4d8 gHP: 41", {}),
        (trio(), "Troll AD: 4d8 gHP: 41", {"kill_shock": "c", "surprise": "side", "stakes": "deadly"}),
        ("A AD: 1d4 gHP: 300", "B AD: 1d4 gHP: 290", {"turned": (4, 0)}),
        ("A AD: 60d8 gHP: 301", "B AD: 61d8 gHP: 280", {}),
        ("A AD: 30d4 gHP: 60", "B AD: 2d6 gHP: 310", {}),
        ("A AD: 9d8+1 gHP: 150", "B AD: 9d8-2 gHP: 130", {"variant": "fives-and-sixes", "sum_faces": "on"}),
    ],
)
def test_the_ways_for_armies_agree_with_the_ways_for_handfuls(side, versus, rules, monkeypatch):
    fight = begin(side, versus, **rules)
    by_matrix = odds(fight)
    monkeypatch.setattr(endurance, "_BY_MATRIX", 0)
    monkeypatch.setattr(endurance, "_SMALL_TRIANGLE", 5)
    monkeypatch.setattr(race, "_ROWS", 3)
    monkeypatch.setattr(race, "_COLUMNS", 16)
    by_convolution = odds(fight)
    assert by_matrix.exact
    assert by_convolution.exact
    for figure in FIGURES:
        assert getattr(by_convolution, figure) == pytest.approx(getattr(by_matrix, figure), abs=1e-8), figure


@pytest.mark.parametrize("army", ["AD: 1d4 gHP: 10000", "AD: 2000d8 gHP: 9000"])
def test_twin_armies_are_exactly_even(army):
    found = odds(begin(f"A {army}", f"B {army}"))
    assert found.exact
    assert (found.win, found.lose) == pytest.approx((0.5, 0.5), abs=1e-9)
    assert 0 < found.rout == pytest.approx(found.routed)


def test_the_curve_of_a_fight_that_one_blow_ends_is_geometric():
    found = odds(begin("A AD: 1d4 gHP: 1", "B AD: 1d2 gHP: 1"))
    rounds, won, lost = np.array(found.curve).T
    assert won == pytest.approx(5 / 6 * (1 - 0.25**rounds))
    assert lost == pytest.approx(1 / 6 * (1 - 0.25**rounds))
    assert won[-1] + lost[-1] > 0.99


def test_rerolled_ties_between_armies_leave_no_draw():
    found = odds(begin("A AD: 900d8 gHP: 9", "B AD: 900d8 gHP: 9", last_man_tie="reroll", **LAST_MAN))
    assert (found.win, found.lose, found.draw) == pytest.approx((0.5, 0.5, 0), abs=1e-9)
    assert found.rounds > math.log(900, 3)


@pytest.mark.parametrize(
    ("side", "versus", "rules"),
    [
        ("A AD: 1d1 gHP: 5", "B AD: 1d1 gHP: 5", {}),
        ("A AD: 2d8-10 gHP: 5", "B AD: 2d8-10 gHP: 5", {"variant": "fives-and-sixes"}),
        ("A AD: 20d8 gHP: 50", WIGHT, {}),
    ],
)
def test_a_stalemate_is_a_draw(side, versus, rules):
    found = odds(begin(side, versus, **rules))
    assert (found.draw, found.win, found.lose, found.rounds, found.exact) == (1, 0, 0, 0, True)


def test_a_group_that_stands_apart_does_not_count():
    fight = begin(trio(), "Troll AD: 4d8 gHP: 41")
    onlookers = replace(fight.groups[1], id=9, status=Status.APART)
    assert odds(replace(fight, groups=(*fight.groups, onlookers))) == odds(fight)


def test_a_chance_is_the_same_whichever_rounds_were_worked_out_before():
    strengths = [(40, 30), (33, 30), (33, 4), (1, 1), (60, 4), (9, 55), (40, 30)]
    fights = [begin(f"Us AD: 3d8 gHP: {us} ML 8", f"Them AD: 4d6 gHP: {them} ML 7") for us, them in strengths]
    assert [quick_chance(f) for f in fights] == pytest.approx([odds(f).win for f in fights], abs=1e-12)


@pytest.mark.parametrize(
    "dice",
    [
        [(5, 8), (2, 6), (3, 4)],
        [(32, 2)],
        [(31, 2), (1, 2)],
        [(11, 8), (9, 4)],
        [(4, 1), (2, 100)],
        [(30, 8)],
    ],
)
def test_a_sum_of_dice_on_either_side_of_what_fits_in_one_number(dice):
    expected = sum((count @ d(sides) for count, sides in dice), Die([0]))
    spread = sum_of_dice(expected.min_outcome(), dice)
    found = dict(enumerate(spread.chances, spread[0]))
    for total in expected.outcomes():
        assert found.get(total, 0) == pytest.approx(float(expected.probability(total)), abs=1e-12)
