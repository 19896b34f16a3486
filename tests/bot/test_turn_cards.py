"""Whatever is pressed by the book, its card can be drawn and the fight can go on."""

import random
from collections import Counter

from msgspec.structs import replace

from bot.cards.controls import menu_actions
from bot.cards.fight import fight_card, gm_card
from bot.cards.reply import ROOM
from bot.cards.status import status_card
from bot.cards.text import width
from bot.services.playing import Played
from rules import engine
from rules.combat.actions import Attack, Proceed, Round
from rules.dice.source import SeededDice
from rules.errors import GroupfightError
from rules.reading import read_group
from rules.record.chain import Chain
from rules.rulebook import SYSTEMS
from rules.systems.by_the_book.initiative import waited_for
from rules.systems.by_the_book.whose import action_of, turn_menu
from storage.fights import FightLocation, StoredFight
from tests.rules.systems.test_every_system import any_action, any_declared_action, any_rules, check_hit_points

BOOK = SYSTEMS["by-the-book"]
PARTIES = (
    "Garrick F6 STR 17 hp 46, plate mail, spear, longbow\nTam T4 hp 23, leather, silver dagger, light crossbow\n"
    "Odile C9 hp 39, mace, Spells: Cure Light Wounds, Hold Person, Bless, Spiritual Hammer\n"
    "Wen MU9 hp 21, Spells: Sleep, Web, Fireball, Haste, Mirror Image, Confusion, Light",
    "\n".join(f"{chr(65 + n)}{'na' * 48} C3 hp 20" for n in range(12)),
    "40 PCs AD: 40d8",
)
FOES = (
    "a troll and two ghouls",
    "30 goblins",
    "1 medusa, 3 stirges, 1 python and 2 wights",
    "red dragon",
    "9 skeletons and 3 zombies",
    "1 hill giant; Zed MU5 hp 14, Spells: Fireball",
)


def drawn(fight, action, events):
    stored = StoredFight(
        1, FightLocation(1, 1, None, 1, False), Chain(("00",), "ab", 1), 0, None, action, fight
    )
    played = Played(stored, action, events, "gm")
    for card in (fight_card(played), gm_card(played, None), status_card(played, None)):
        assert sum(map(width, (*card.sections, card.footer))) <= ROOM + 50
        card.view().to_components()


def any_press(chance, fight):
    turns, more = turn_menu(fight), menu_actions(fight)
    return chance.choice(
        [
            *[Attack()] * 4,
            Proceed(),
            *[action_of(chance.choice(turns)[0]).action for _ in range(4) if turns],
            chance.choice([entry.action for entry in more if entry.action.verb() != "end"]),
            any_action(chance, fight),
            any_declared_action(chance, fight, chance.choice(list(BOOK.moves))),
        ]
    )


def test_random_presses():
    taken = Counter()
    for seed in range(36):
        chance, dice = random.Random(seed), SeededDice(seed)
        sides = read_group(PARTIES[seed % 5 % 3], first_side=True), read_group(FOES[seed % 6])
        secrecy = {"hidden": seed % 4 == 1, "unseen": seed % 7 == 2}
        fight, events = engine.start(
            *sides, any_rules(chance, BOOK.name), dice, **secrecy, has_a_player=lambda m: m.id < 4
        )
        drawn(fight, "start", events)
        for _ in range(30):
            action = any_press(chance, fight)
            try:
                fight, events = engine.step(fight, action, dice)
            except GroupfightError:
                continue
            taken[action.verb()] += 1
            drawn(fight, action.verb(), events)
            if fight.over or fight.system != BOOK.name:
                break
            check_hit_points(fight)
            assert all(m.standing for m in waited_for(fight))
            after = engine.step(replace(fight, played=()), Round(), dice).fight
            assert after.over or not BOOK.mid_round(after)
    assert all(taken[verb] > 3 for verb in ("attack", "cast", "declare", "proceed", "turn-undead")), taken
