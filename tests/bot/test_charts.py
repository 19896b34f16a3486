import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from bot.charts import fight_chart, odds_chart, percent, printable, systems_chart
from rules.odds import Odds, odds
from tests.rules.fights import COMPANY, ORCS, Play

BLUE, ORANGE = (86, 170, 245), (245, 158, 50)


def picture(chart):
    assert len(chart.png) < 30_000
    assert 0 < len(chart.alt) <= 1_000
    return Image.open(io.BytesIO(chart.png)).convert("RGB")


def row(image, y):
    return [image.getpixel((x, y)) for x in range(image.width)]


def test_the_bar_is_shared_as_the_chances_are():
    chart = odds_chart(Odds(win=0.6, lose=0.2, draw=0.2, exact=False, margin=0.031), "Us", "Them")
    bar = row(picture(chart), 125)
    assert bar.count(BLUE) / bar.count(ORANGE) == pytest.approx(3, abs=0.05)
    assert bar.index(BLUE) < bar.index(ORANGE)
    assert chart.alt == "Odds (draw 20%, simulated, ±4%): Us 60%, Them 20%."


def test_the_odds_chart_tells_its_curve():
    chart = odds_chart(odds(Play(COMPANY, ORCS).fight), "Company", "Orcs")
    assert "Company 97%, Orcs 3%" in chart.alt
    assert chart.alt.endswith("97% and 3%.")


def test_the_fight_chart_draws_each_side_at_its_strength():
    play = Play(COMPANY, ORCS).round(40, 33).round(45, 30)
    chart = fight_chart(play.fight)
    image = picture(chart)
    end = [image.getpixel((682, y)) for y in range(100, image.height)]
    assert end.index(BLUE) < 60 < 200 < end.index(ORANGE)
    assert chart.alt == (
        "Both sides' gHP over 2 rounds: The Wandering Company went from 65 to 65; "
        "6 Orcs plus War Leader went from 34 to 0."
    )


def test_a_fight_with_no_rounds_is_charted_in_its_own_unit():
    chart = fight_chart(Play(COMPANY, ORCS, variant="last-man-standing").fight)
    picture(chart)
    assert "dice over 0 rounds" in chart.alt


def test_every_system_is_told_however_long_the_names():
    rows = [(f"System {n}", Odds(win=n / 10, lose=1 - n / 10, rounds=10.0**n)) for n in range(6)]
    chart = systems_chart(rows, "W" * 900, "龍" * 900)
    assert not any(pixel in (BLUE, ORANGE) for pixel in row(picture(chart), 35)[:20])
    assert chart.alt.endswith("System 5: 50% to 50% (exact).")


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Ælfríc’s 🐉 Band", "Aelfric's Band"), ("6 драконов", "Side"), ("🐉", "Side"), ("a\nb", "a b")],
)
def test_names_are_drawn_with_the_glyphs_that_the_font_has(name, shown):
    assert printable(name, "Side") == shown


def test_a_doubt_is_never_rounded_away():
    assert [percent(chance) for chance in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_threads_draw_the_same_charts():
    def draw(n):
        return odds_chart(Odds(win=n / 20, lose=1 - n / 20), f"Side {n}", "Orcs")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(12))) == list(map(draw, range(12)))
