import pytest

from bot.cards.components import Option, Select
from bot.cards.reply import Reply, button, file_name
from bot.cards.story import story
from bot.cards.text import bar, clip, percent, plain, unescaped, width
from bot.services.workers import Allowance, Workers
from rules.errors import LimitError
from rules.events import Event


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("[a](b) **bold** [c](d)", r"\[a\](b) \*\*bold\*\* \[c\](d)"),
        ("@everyone <@1> <#2>", "@\u200beveryone \\<@\u200b1\\> \\<\\#2\\>"),
        ("2*3*4 ||x|| `y` __z__ ~~w~~ \\", r"2\*3\*4 \|\|x\|\| \`y\` \_\_z\_\_ \~\~w\~\~ \\"),
        ("  # big\n- list\n1. one\n> quote", "  \\# big\n\\- list\n1\\. one\n\\> quote"),
        ("https://example.org :smile:", r"https\://example.org \:smile:"),
        ("5d8+2d6-1 (10 PCs)", "5d8+2d6-1 (10 PCs)"),
    ],
)
def test_users_text_stays_text(typed, sent):
    assert (plain(typed), unescaped(sent)) == (sent, typed)


def test_a_clipped_line_never_ends_in_half_an_escape_or_half_an_emoji():
    assert (clip(plain("ab*cd"), 4), clip("a🎲🎲", 3)) == ("ab…", "a…")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (1.0, "100%"),
        (0.99999, "over 99.9%"),
        (0.974, "97.4%"),
        (0.5, "50%"),
        (1e-9, "under 0.1%"),
        (0.0, "0%"),
    ],
)
def test_a_likely_thing_is_never_shown_as_certain(chance, shown):
    assert percent(chance) == shown


def test_a_bar_is_full_only_when_unhurt_and_empty_only_at_0():
    assert [bar(now, 1000, "#").count("#") for now in (1000, 999, 500, 1, 0)] == [7, 6, 4, 1, 0]


def test_a_long_story_keeps_its_end_and_says_where_the_rest_is():
    events = [
        event
        for n in range(1, 200)
        for event in (
            Event("round", f"Round {n}", facts={"number": n}),
            Event("damaged", f"took {n}.", "Orcs"),
        )
    ]
    told = story(events, 500)
    assert width(told) <= 500 and told.endswith("took 199.") and "/fight log" in told


def test_a_file_name_is_only_letters_digits_and_dashes():
    assert (file_name("../../The “Best” Party!", "csv"), file_name("🎲", "csv")) == (
        "the-best-party.csv",
        "groupfight.csv",
    )


def test_an_allowance_comes_back_after_a_minute():
    now = 0
    allowance = Allowance(2, "things", clock=lambda: now)
    for now in (0, 30, 60):  # noqa: B007
        allowance.require(1)
        allowance.spend(1)
    with pytest.raises(LimitError, match="in 30 s"):
        allowance.require(1)
    allowance.require(2)


async def test_only_slow_play_counts_against_a_user(monkeypatch):
    workers = Workers(1)
    assert [await workers.play.run(1, int) for _ in range(3)] == [0, 0, 0]
    monkeypatch.setattr("bot.services.workers._SLOW", -1)
    await workers.play.run(1, int)
    with pytest.raises(LimitError, match="huge fights"):
        await workers.play.run(1, int)
    workers.close()


async def test_controls_that_overfill_their_row_go_on_the_next():
    buttons = [button(str(n), "round", n, row=1) for n in range(6)]
    menu = Select("menu", "Pick", [Option("a", "a")], row=1)
    controls = [*buttons, menu, button("a", "a", row=1), button("b", "b", row=2)]
    _, *rows = Reply(sections=["A card"], controls=controls).view().to_components()
    assert [len(row["components"]) for row in rows] == [5, 1, 1, 1, 1]
