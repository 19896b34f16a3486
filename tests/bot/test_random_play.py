"""Random legal actions, with undo and reloads, keep a fight's books straight and its cards within limits."""

import asyncio

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.cards.controls import menu_actions
from bot.cards.fight import fight_card, gm_card
from bot.cards.forms import form_for, modal_of
from bot.cards.status import status_card
from bot.cards.text import width
from bot.services.odds import Chance
from bot.services.playing import Played
from rules import engine
from rules.combat import actions
from rules.dice.pool import Pool
from rules.dice.source import SeededDice
from rules.errors import GroupfightError
from rules.model.creatures import Condition
from rules.model.groups import Side
from rules.model.house_rules import PRISONERS, STAKES, SURPRISE
from rules.reading import read_group
from rules.record.chain import Chain
from rules.systems.attack_dice.options import HOUSE_RULES
from storage.codec import FORMAT, pack_fight, unpack_fight
from storage.fights import FightLocation, StoredFight
from tests.rules.fights import BRINGERS, COMPANY, ORCS, ROSTER
from tests.wire import limits

GROUPS = [
    *(
        COMPANY,
        ORCS,
        ROSTER,
        BRINGERS,
        "1 ogre and 10 kobolds",
        "8 skeletons and 2 ghouls",
        "12 rats",
        "300 orcs",
    ),
    *(
        "Odile C12 hp 40 silver mace; Wen MU2 hp 3",
        "1 wight",
        "2 stone giants",
        f"{'🎲_#' * 30} (40 PCs) AD: 40d8 gHP: 99",
    ),
]
RULES = st.fixed_dictionaries(
    {r.name: st.sampled_from([r.default, *r.values]) for r in (*HOUSE_RULES, STAKES, PRISONERS, SURPRISE)}
)


def within_limits(reply):
    top = reply.view().to_components()
    every = list(limits.walk(top))
    texts = [c["content"] for c in every if "content" in c]
    assert not limits.message({"components": top, "embeds": [], "content": reply.content, "flags": limits.V2})
    assert all(texts) and sum(map(width, texts)) <= 4000
    for control in every:
        options = control.get("options", [])
        assert len(control.get("custom_id", "")) <= 100 and width(control.get("label", "")) <= 80
        assert len(options) <= 25 and all(width(option["label"]) <= 100 for option in options)


def books(fight, side):
    groups = fight.of_side(side)
    return (
        sum(m.hp - m.borrowed for g in groups for m in g.members),
        sum(g.max_ghp for g in groups),
        Pool.total(g.attack_dice for g in groups),
    )


class RandomPlay(RuleBasedStateMachine):
    @initialize(
        side=st.sampled_from(GROUPS), versus=st.sampled_from(GROUPS), rules=RULES, seed=st.integers(0, 999)
    )
    def start(self, side, versus, rules, seed):
        self.dice, self.earlier, self.action = SeededDice(seed), [], "start"
        readings = read_group(side, first_side=True), read_group(versus)
        self.fight, self.events = engine.start(*readings, rules, self.dice, hidden=seed % 4 == 0)

    def attempt(self, action):
        if self.fight.over:
            self.undo()
        before = self.fight
        try:
            self.fight, self.events = engine.step(before, action, self.dice)
        except GroupfightError:
            return None
        self.earlier.append((before, pack_fight(before)))
        self.action = action.verb()
        return before

    def group(self, data):
        return data.draw(st.sampled_from([g.name for g in self.fight.groups]))

    def member(self, data):
        return data.draw(st.sampled_from([m.name for g in self.fight.groups for m in g.members[:12]]))

    @rule()
    def round(self):
        before = self.attempt(actions.Round())
        rolls = {e.who: e.facts["total"] for e in self.events if "total" in e.facts}
        if before and not before.waiting and before.system == "attack-dice":
            for hurt in (e.who for e in self.events if e.kind == "damaged"):
                assert rolls[hurt] < max(rolls.values()), "only a round's loser is hurt"

    @rule(data=st.data())
    def take_a_menu_action(self, data):
        if not self.fight.over:
            self.attempt(data.draw(st.sampled_from(menu_actions(self.fight))).action)

    @rule(data=st.data(), amount=st.sampled_from(["1", "2d6", "30"]), one=st.booleans())
    def rule_on_something(self, data, amount, one):
        who = self.member(data) if one else self.group(data)
        choices = [
            *(actions.Damage(amount, who), actions.Heal(amount, who), actions.Auto(), actions.Tend()),
            actions.Cast("Bolt", who, damage=amount, bonus=1),
            actions.Special("", who, dice=amount, effect=actions.Effect.PARALYSIS),
            actions.SavingThrow(None, who, damage=amount, effect=actions.Effect.PETRIFICATION),
            actions.TurnUndead(who, confined=one, level=12),
            actions.Adjust(who, ghp=int(one), max_ghp=12),
            actions.Adjust(who, condition=data.draw(st.sampled_from(Condition))),
            actions.Missile(who),
            actions.Retreat(who),
        ]
        self.attempt(data.draw(st.sampled_from(choices)))

    @rule(troops=st.sampled_from(GROUPS), side=st.sampled_from(Side))
    def reinforce(self, troops, side):
        self.attempt(actions.Reinforce(read_group(troops), side=side))

    @rule(data=st.data())
    def regrouping_conserves_dice_and_hit_points(self, data):
        member, group = self.member(data), self.group(data)
        choices = [actions.Leave(member), actions.Split(member), actions.Split("2", group)]
        choices += [actions.Rejoin(group), actions.Rejoin(), actions.Reinforce(merge=group)]
        if before := self.attempt(data.draw(st.sampled_from(choices))):
            assert [books(self.fight, side) for side in Side] == [books(before, side) for side in Side]

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        state, stored = self.earlier.pop()
        self.fight, self.events = unpack_fight(stored, FORMAT), ()
        assert self.fight == state, "no later step changes an earlier state"

    @rule()
    def reload(self):
        loaded = unpack_fight(pack_fight(self.fight), FORMAT)
        assert loaded == self.fight
        self.fight = loaded

    @invariant()
    def nobody_is_above_their_maximum_or_below_0(self):
        assert all(0 <= m.hp <= m.max_hp for g in self.fight.groups for m in g.members)

    @invariant()
    def no_card_breaks_discords_limits(self):
        chain = Chain(("00" * 32,), "f" * 64, 50_000)
        stored = StoredFight(2**62, FightLocation(1, 1, None, 1, False), chain, 0, None, "", self.fight)
        played = Played(stored, self.action, self.events, "*" * 32, gm=True, new_secret=True)

        async def draw():
            for card in (fight_card, status_card, gm_card):
                within_limits(card(played, Chance(0.5, 0.1)))
            for entry in (
                menu_actions(self.fight) if not self.fight.over and self.action == "reinforce" else ()
            ):
                assert (
                    not entry.asks
                    or len(modal_of(form_for(1, self.fight, type(entry.action), {})).children) <= 5
                )

        asyncio.run(draw())


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=60, stateful_step_count=25)
