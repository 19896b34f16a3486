"""/odds, and the book's figure beside that of Attack Dice."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.names import short_names
from bot.cards.reply import ROOM, Control, Reply, button, listing
from bot.cards.text import bold, percent, plain, width
from bot.charts import Chart, odds_chart, systems_chart
from rules.model.groups import Group
from rules.odds import Odds
from rules.odds.forecast import Forecast
from rules.odds.left_out import is_assumed
from rules.rulebook import SYSTEMS
from rules.systems.by_the_book import ByTheBook
from rules.text.words import shorten
from storage.fights import StoredFight

_SWITCH = "Switch to the book"
_NAMED = 12  # characters whose chances of dying are listed
_FOR_THE_BOOK = 250  # characters of a card


def _chance(odds: Odds, of: float) -> str:
    return "too big to tell" if odds.vague else percent(of, exact=odds.exact)


def _dying(odds: Odds) -> list[str]:
    """Those most at risk come first."""
    mean = f" ({odds.deaths:,.1f} on average)" if (odds.deaths or 0) >= 0.05 else ""
    lines = [f"💀 A character dies: **{percent(odds.death or 0, exact=False)}**{mean}"]
    ranked = sorted(odds.dying, key=lambda each: -each[1])
    if len(ranked) > 1 and ranked[0][1] >= 0.01:
        lines += [f"-# {percent(of, exact=False)} {plain(shorten(name, 40))}" for name, of in ranked[:_NAMED]]
        if rest := ranked[_NAMED:]:
            lines.append(f"-# {max(0.01, rest[0][1]):.0%} at most for {len(rest):,} more")
    if odds.helpless >= 0.05:
        lines.append(
            f"-# In {odds.helpless:.0%} of fights the beaten lie helpless, and are not counted as dead."
        )
    return lines


def _one_system(forecast: Forecast) -> list[str]:
    (line,) = forecast.lines
    odds, side, versus = line.odds, forecast.side.group, forecast.versus.group

    unit = "hp" if line.system == ByTheBook.name else "gHP"

    def chance(of: float) -> str:
        return _chance(odds, of)

    def by_rout(of: float) -> str:
        return f" ({chance(of)} by rout)" if of else ""

    lines = [
        f"🟦 {bold(side.name)} · {plain(line.strengths[0])}",
        f"Win **{chance(odds.win)}**{by_rout(odds.rout)}",
        f"🟧 {bold(versus.name)} · {plain(line.strengths[1])}",
        f"Win **{chance(odds.lose)}**{by_rout(odds.routed)}",
        *[f"🏁 Draw or stalemate **{chance(odds.draw)}**"] * (odds.draw > 1e-9),
        "",
        f"⏱️ {odds.rounds:,.1f} rounds on average",
        *[f"❤️ {odds.ghp_left:,.1f} {unit} left after a win, on average"] * (odds.win > 0),
    ]
    by_the_book = line.system == ByTheBook.name
    if odds.casualty is not None and not (by_the_book and odds.casualty - (odds.death or 0) < 0.005):
        lines.append(f"🩸 A character falls: {chance(odds.casualty)}")
    if odds.death is not None and not odds.vague and (by_the_book or odds.death):
        lines += _dying(odds)
    even = forecast.even
    if even and 0.05 <= even.win <= 0.95:  # one dragon against a kobold is no guide
        close = "An even fight" if 0.3 <= even.win <= 0.7 else "The nearest to an even fight"
        lines.append(
            f"⚖️ {close}: **{even.count:,}** of these foes ({percent(even.win, exact=even.exact)} to win)"
        )
    terms = " · ".join([SYSTEMS[line.system].title, line.method, *line.house_rules])
    return [*lines, f"-# {plain(terms)}"]


def _every_system(forecast: Forecast) -> list[str]:
    lines = [f"{bold(forecast.side.group.name)} to beat {bold(forecast.versus.group.name)}", ""]
    for line in forecast.lines:
        lines.append(f"**{_chance(line.odds, line.odds.win)}** {SYSTEMS[line.system].title}")
        lines.append(f"-# {line.odds.rounds:,.1f} rounds · {line.method}")
    return lines


def odds_card(forecast: Forecast) -> Reply:
    lines = _one_system(forecast) if len(forecast.lines) == 1 else _every_system(forecast)
    reply = listing(
        "📈 Odds",
        [*lines, "", *(f"-# 📝 {plain(note)}" for note in forecast.notes)],
        room=ROOM - _FOR_THE_BOOK,
    )
    return reply.with_chart(_chart(forecast))


def _beside_the_book(card: Reply, side: str, groups: Sequence[Group], book: Odds, switch: Control) -> Reply:
    """It ends the card's first section, which is left as it is if the card is full."""
    line = f"📖 By the book instead, {plain(shorten(side, 40))} to win: **{percent(book.win, exact=False)}**"
    if book.death is not None:
        line += f". A character dies: {percent(book.death, exact=False)}"
    if any(map(is_assumed, groups)):
        line += "\n-# Armour or damage that nobody gave is taken as AC 11 and 1d6."
    first, *rest = card.sections
    fits = sum(map(width, (*card.sections, card.footer, line))) < ROOM
    return replace(
        card, sections=[f"{first}\n{line}" if fits else first, *rest], controls=[*card.controls, switch]
    )


def odds_beside_the_book(card: Reply, forecast: Forecast, book: Odds, asked: int) -> Reply:
    groups = forecast.side.group, forecast.versus.group
    return _beside_the_book(card, groups[0].name, groups, book, button(_SWITCH, "book-odds", asked))


def fight_beside_the_book(card: Reply, stored: StoredFight, book: Odds) -> Reply:
    switch = button(_SWITCH, "switch", stored.id, stored.chain.steps, ByTheBook.name, row=4)
    groups = stored.fight.groups
    return _beside_the_book(card, short_names(stored.fight)[groups[0].id], groups, book, switch)


def _chart(forecast: Forecast) -> Chart:
    names = forecast.side.group.name, forecast.versus.group.name
    if len(forecast.lines) == 1:
        return odds_chart(forecast.lines[0].odds, *names)
    return systems_chart([(SYSTEMS[line.system].title, line.odds) for line in forecast.lines], *names)
