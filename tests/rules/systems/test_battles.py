"""Mass battles: several units a side, in standing pairings."""

import random

import pytest

from rules import engine
from rules.combat.actions import (
    ArmyVariant,
    Auto,
    Cast,
    Damage,
    Missile,
    Order,
    Pair,
    Reinforce,
    Retreat,
    Round,
    Split,
    Switch,
    Variant,
)
from rules.dice.source import SeededDice
from rules.errors import RuleError
from rules.events import attack_dice as events
from rules.events.battle import Paired
from rules.events.fight import Damaged, Won
from rules.model.groups import Side, Status
from rules.odds import odds
from rules.odds.condensed import condensed
from rules.reading import read_group
from rules.reading.armies import read_side
from rules.rulebook import SYSTEMS, rules_for
from rules.systems.attack_dice.battle import suggested_variants
from storage.codec import FORMAT, pack_fight, unpack_fight
from tests.rules.fights import Play, refused


def army(text):
    return read_side(text, read_group, units=True)


def units(*names, dice="1d20", ghp=100):
    return "\n".join(f"{name}: 1 man AD: {dice} gHP: {ghp} ML 7" for name in names)


class Battle(Play):
    def __init__(self, side, versus, hidden=False, unseen=False, **rules):
        self.fight, self.events = engine.start(
            army(side), army(versus), rules_for({}, rules), SeededDice(0), hidden=hidden, unseen=unseen
        )

    @property
    def pairings(self):
        return [
            " v ".join("".join(self.fight.group(at).name for at in p.of(side)) for side in Side)
            for p in self.fight.battle.pairings
        ]

    @property
    def ghp(self):
        return [group.ghp for group in self.fight.groups]


@pytest.fixture
def battle():
    return Battle(units("A", "B"), units("X", "Y"))


def test_units_pair_off_in_order_and_one_round_fights_them_all(battle):
    assert battle.pairings == ["A v X", "B v Y"] and battle.fight.title.count("and allies") == 2
    battle.do(Round(), 15, 10, 3, 10)
    assert (battle.fight.round, battle.ghp, battle.pairings) == (1, [100, 86, 90, 100], ["A v X", "B v Y"])


def test_a_round_that_names_its_pair_is_theirs_alone_and_changes_no_pairing(battle):
    battle.do(Round("A", "Y"), 15, 10)
    assert (battle.ghp, battle.pairings) == ([100, 100, 100, 90], ["A v X", "B v Y"])
    assert battle.do(Missile("B"), 12, 10).ghp == [100, 100, 100, 86]


def test_groups_that_came_one_at_a_time_fight_a_pair_a_round_until_they_are_paired_off():
    play = Play("A AD: 1d20 gHP: 100", "X AD: 1d20 gHP: 100")
    for name, side in (("B", Side.SIDE), ("Y", Side.VERSUS)):
        play.do(Reinforce(read_group(f"{name} AD: 1d20 gHP: 100"), side=side))
    assert play.do(Round(), 15, 10).fight.battle is None
    assert len(play.do(Pair()).do(Round(), 15, 10, 3, 10).happened(Damaged)) == 2


def test_a_new_pairing_stands_and_those_it_leaves_face_each_other(battle):
    assert battle.do(Pair("A", "Y")).pairings == ["A v Y", "B v X"] and len(battle.happened(Paired)) == 2
    battle.do(Round(), 15, 10, 10, 10).do(Round(), 15, 10, 10, 10)
    assert (battle.ghp, battle.pairings) == ([100, 100, 100, 80], ["A v Y", "B v X"])


def test_a_unit_with_no_foe_left_gangs_up_and_the_damage_is_shared_by_dice(battle):
    battle.do(Retreat("X"))
    assert battle.pairings == ["BA v Y"]
    assert battle.do(Round(), 10, 8, 12).ghp == [100, 100, 100, 88]
    assert battle.do(Round(), 2, 3, 15).ghp == [90, 90, 100, 88]


def test_a_spare_unit_joins_where_its_side_is_weakest():
    assert Battle(units("A", "B", "C"), f"{units('X')}\n{units('Y', dice='3d20')}").pairings == [
        "A v X",
        "BC v Y",
    ]


def test_the_gm_gangs_units_up():
    battle = Battle(units("A", "B", "C"), units("X", "Y"))
    assert battle.pairings == ["AC v X", "B v Y"]
    assert battle.do(Pair("C", "Y", Order.JOIN)).pairings == ["A v X", "BC v Y"]


def test_a_reserve_waits_until_it_is_sent_in_or_is_all_that_is_left(battle):
    assert battle.do(Pair("B", order=Order.RESERVE)).pairings == ["A v XY"]
    with refused("last_in_line"):
        battle.do(Pair("A", order=Order.RESERVE))
    assert battle.do(Round(), 1, 5, 5).ghp == [82, 100, 100, 100]
    held = battle.fight
    assert battle.do(Pair("B")).pairings == ["AB v XY"]
    battle.fight = held
    assert battle.do(Retreat("A")).pairings == ["B v XY"] and not battle.fight.battle.reserve


@pytest.mark.parametrize("held", ["B: 9 orcs in reserve", "B: 9 orcs (reserve)", "The Reserve: 9 orcs"])
def test_a_unit_that_is_typed_as_a_reserve_starts_there(held):
    battle = Battle(f"A: 9 orcs\n{held}", units("X", "Y"))
    assert battle.pairings == ["A v XY"]
    battle.do(Reinforce(army(f"C: 9 orcs\n{held.replace('B', 'Rear')}"), side=Side.VERSUS))
    groups = battle.fight.groups
    assert battle.fight.battle.reserve == (groups[1].id, groups[5].id)


def test_an_army_of_nothing_but_reserves_fights():
    assert Battle("A: 9 orcs in reserve\nB: 9 orcs in reserve", units("X", "Y")).pairings == [
        "A v X",
        "B v Y",
    ]


def test_each_unit_checks_its_own_morale_and_the_army_wins_by_name():
    battle = Battle("North:\n" + units("A", "B"), units("X", "Y", ghp=30))
    battle.do(Round(), 20, 10, [6, 6], 11, 10)
    assert [g.status for g in battle.fight.of_side(Side.VERSUS)] == [Status.ROUTED, Status.FIGHTING]
    battle.do(Round(), 20, 20, 1)
    assert battle.happened(Won)[0].who.name == "North"


def test_a_spell_is_cast_within_the_round_of_them_all(battle):
    battle.do(Cast("Bless", "B", bonus=2), 15, 10, 12, 10)
    assert (battle.fight.group(2).bonus, battle.ghp[2], battle.fight.waiting) == (2, 90, ())


@pytest.mark.parametrize(("faces", "worked"), [((9, 9, 5), [True]), ((2, 2, 5), [False]), ((2, 3, 5), [])])
def test_a_spell_of_units_that_gang_up_goes_by_their_total(faces, worked):
    battle = Battle(units("A", "B"), units("X")).do(Cast("Bless", "B", bonus=2), *faces)
    assert [e.worked for e in battle.happened(events.SpellResolved)] == worked
    assert len(battle.fight.waiting) == (not worked)


def test_surprise_holds_for_every_pairing():
    battle = Battle(units("A", "B", "C"), units("X", "Y"), surprise="versus")
    assert battle.do(Round(), 20, 20, 1, 20, 1).ghp == [100] * 5


def test_one_silver_weapon_serves_all_who_gang_up():
    wraith = "X: 1 wraith AD: 1d20 gHP: 100"
    assert Battle(units("A", "B"), wraith).do(Round(), 10, 10, 5).ghp[2] == 100
    armed = Battle(units("A") + "\nB: 1 man AD: 1d20 gHP: 100 silver sword", wraith)
    assert armed.do(Round(), 10, 10, 5).ghp[2] == 70


def test_pairings_that_can_hurt_nobody_give_way_to_a_pair_that_can():
    battle = Battle(
        f"{units('A', dice='1d1')}\n{units('B', dice='9d1')}",
        f"{units('X', dice='1d1')}\n{units('Y', dice='9d1')}",
    )
    assert any(e.damage for e in battle.do(Round(), [1] * 10).happened(Damaged))


def test_newcomers_and_those_who_split_off_find_their_place(battle):
    battle.do(Reinforce(army("P: 4 orcs\nQ: 4 orcs"), side=Side.VERSUS))
    assert battle.pairings == ["A v XP", "B v YQ"]
    assert battle.do(Split("2 orcs", "Q", "R")).pairings == ["A v XP", "B v YQR"]
    assert battle.do(Reinforce(merge="R", into="P")).pairings == ["A v XP", "B v YQ"]
    with refused("army_merged"):
        battle.do(Reinforce(army("4 orcs; 4 orcs"), into="X"))


def test_a_variant_is_taken_up_before_the_first_round_only():
    battle = Battle("2 units of 30 orcs", "60 goblins")
    assert set(suggested_variants(battle.fight)) == set(ArmyVariant) - {ArmyVariant.MIXED}
    battle.do(Variant(ArmyVariant.LAST_MAN_STANDING))
    assert battle.fight.trace == ((0, 60, 60),)
    battle.do(Round(), [5] * 3, [1] * 27, [6] * 2, [1] * 28, [5] * 4, [2] * 56)
    assert [e.dice for e in battle.happened(events.DiceKept)] == [3, 2, 4] and not suggested_variants(
        battle.fight
    )
    with refused("variant_too_late"):
        battle.do(Variant(ArmyVariant.MIXED))
    assert not suggested_variants(Play("8 orcs", "20 goblins").fight)
    assert suggested_variants(Play("Host AD: 300d8 gHP: 1400", "20 goblins").fight)


def test_an_unseen_army_keeps_its_names_back():
    battle = Battle(units("A", "B"), "Host of Gruul:\nVan: 9 orcs\nRear: 9 goblins", unseen=True)
    said = battle.fight.title + " ".join(map(str, battle.happened(Paired)))
    assert not any(name in said for name in ("Gruul", "Van", "Rear"))


@pytest.mark.parametrize("name", [name for name in SYSTEMS if name != "attack-dice"])
def test_in_every_system_a_unit_fights_its_own_foe_and_a_reserve_is_left_alone(name):
    def troops(*names):
        return "\n".join(f"{name}: 7 men HD 6 AC 11 hp 48 ML 12" for name in names)

    battle = Battle(troops(*"ABC"), troops(*"XYZ"), system=name, surprise="side")
    battle.do(Pair("B", "Z")).do(Pair("C", order=Order.RESERVE))
    assert battle.pairings == ["A v XY", "B v Z"]
    battle.do(Pair("Y", order=Order.RESERVE))
    hurt = set()
    for seed in range(20):
        after = engine.step(battle.fight, Round(), SeededDice(seed))
        hurt |= {e.data.who.group for e in after.events if isinstance(e.data, Damaged)}
        assert "C" not in [e.who for e in after.events]
    assert {battle.fight.group(at).name for at in hurt} == {"X", "Z"}


def untouchable(*names):
    return "\n".join(f"{name}: 2 men HD 1 AC 35 hp 8 ML 12" for name in names)


def champions(*names, ac=11):
    return "\n".join(f"{name}: 1 man HD 30 AC {ac} hp 200 ML 12" for name in names)


def ghosts(*names):
    return "\n".join(f"{name}: 2 men HD 1 hp 8 ML 12, hit only by silver or magic" for name in names)


def silvered(*names):
    return "\n".join(f"{name}: 1 man HD 30 hp 200 ML 12, silver sword" for name in names)


@pytest.mark.parametrize(
    ("name", "proof", "able"),
    [
        ("fighter-units", untouchable, champions),
        ("averaged-hits", untouchable, champions),
        ("by-the-book", ghosts, silvered),
    ],
)
def test_units_that_cannot_hurt_each_other_are_paired_anew(name, proof, able):
    def after_a_round(battle):
        battle.fight = engine.step(battle.fight, Round(), SeededDice(1)).fight
        return battle

    idle = Battle(f"{proof('A')}\n{able('B')}", f"{proof('X')}\n{able('Y')}", system=name)
    assert idle.pairings == ["A v X", "B v Y"]
    assert after_a_round(idle).pairings == ["BA v YX"]

    waiting = Battle(f"{proof('A')}\n{able('B')}", proof("X"), system=name).do(Pair("B", order=Order.RESERVE))
    assert after_a_round(waiting).pairings == ["AB v X"]
    assert engine.step(waiting.fight, Auto(), SeededDice(1)).fight.over


def test_wights_and_wraiths_leave_each_other_for_the_living():
    battle = Battle(f"A: 2 wights\n{champions('B')}", f"X: 2 wraiths\n{champions('Y')}", system="by-the-book")
    battle.fight = engine.step(battle.fight, Round(), SeededDice(1)).fight
    assert battle.pairings == ["BA v YX"]


def test_two_pairings_in_a_stand_off_swap_foes():
    def knights(name):
        return f"{name}: 2 men HD 12 AC 45 hp 90 ML 12"

    def pikes(name):
        return f"{name}: 9 men HD 1 AC 35 hp 8 ML 12"

    battle = Battle(f"{knights('A')}\n{pikes('B')}", f"{knights('X')}\n{pikes('Y')}", system="fighter-units")
    after = engine.step(battle.fight, Round(), SeededDice(1))
    battle.fight = after.fight
    assert battle.pairings == ["A v Y", "B v X"]


@pytest.mark.parametrize("name", SYSTEMS)
def test_whatever_is_ordered_every_unit_has_one_place_and_the_battle_ends(name):
    chance = random.Random(name)
    for seed in range(6):
        dice = SeededDice(seed)
        rules = {rule.name: chance.choice(rule.values) for rule in SYSTEMS[name].house_rules}
        fight = Battle("3 units of 6 orcs", "9 goblins; 2 ogres", system=name, **rules).fight
        for _ in range(12):
            one, other = (chance.choice(fight.groups).name for _ in range(2))
            orders = [Pair(one, other, chance.choice(list(Order))), Split("1", one), Damage("9", one)]
            action = chance.choice([*orders, *orders, Round(), Switch(chance.choice(list(SYSTEMS)), True)])
            try:
                fight = engine.step(fight, action, dice).fight
            except RuleError:
                continue
            if fight.over:
                break
            placed = [at for p in fight.battle.pairings for at in p.side + p.versus] + [*fight.battle.reserve]
            assert sorted(placed) == [g.id for g in fight.fighting()] or not all(map(fight.fighting, Side))
            assert unpack_fight(pack_fight(fight), FORMAT) == fight
        for _ in range(3):
            fight = fight if fight.over else engine.step(fight, Auto(tend=True, confirmed=True), dice).fight
        assert fight.over


@pytest.mark.parametrize("variant", ["mixed", "d6-only", "fives-and-sixes", "last-man-standing"])
def test_the_battle_that_odds_are_found_from_plays_die_for_die_as_the_real_one(variant):
    sides = "31 kobolds and 2 ogres; 20 fighters STR 16; 9 wights", "40 goblins; 30 orcs and 1 troll"
    fight = Battle(*sides, variant=variant, pursuit="on").fight
    assert condensed(fight).headcount == 7
    for seed in range(10):
        real, quick = (
            engine.step(f, Auto(confirmed=True), SeededDice(seed)).fight for f in (fight, condensed(fight))
        )
        assert real.trace == quick.trace and [g.status for g in real.groups] == [
            g.status for g in quick.groups
        ]


def test_equal_armies_have_even_odds():
    found = odds(Battle("3 units of 100 orcs", "3 units of 100 orcs").fight)
    assert not found.vague and abs(found.win - 0.5) < found.margin


def test_a_dragon_among_allies_still_breathes_and_a_book_spell_still_resolves():
    def after(side, action, **rules):
        fight = Battle(side, "X: 3 orcs AD: 1d2 gHP: 900", **rules).fight
        return [type(e.data).__name__ for e in engine.step(fight, action, SeededDice(1)).events]

    assert "AbilityUsed" in after("1 red dragon; 9 orcs", Round(), monster_abilities="on")
    assert "AbilityUsed" not in after("1 red dragon; 9 orcs", Round())
    assert "Affected" in after("Wen MU3 hp 9 (PCs); 9 orcs", Cast("Sleep", "Wen"))
