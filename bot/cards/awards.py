"""Awards, rolled treasure and a party's purse."""

from collections.abc import Iterator, Sequence

import discord
from msgspec.structs import replace

from bot.cards.characters import menus
from bot.cards.components import Option
from bot.cards.reply import GOLD, GREY, Control, Reply, button, listing
from bot.cards.sheet import experience, level_button
from bot.cards.text import bold, clip, plain, small
from bot.services.awards import PurseShown, Treasure, item_id
from bot.services.ledger import Given, in_words, share_in_words
from rules.campaign.awards import Purse
from rules.campaign.levelling import can_level
from rules.campaign.treasure import Haul, Item
from rules.model.creatures import Member
from rules.model.figures import armour_class, derived_ac
from rules.model.gear import armour_in
from rules.text.characters import coins, typed_ac_stays, worth
from rules.text.words import count, listed, shorten

_ROW, _ROWS = 5, 5
_PRIMARY = discord.ButtonStyle.primary


def level_buttons(members: Sequence[Member], first_row: int = 0, rows: int = 3) -> list[Control]:
    ready = [m for m in members if can_level(m)][: _ROW * rows]
    return [
        level_button(m, f"Level up {shorten(m.name, 30)}", first_row + at // _ROW)
        for at, m in enumerate(ready)
    ]


def purse_line(purse: Purse) -> str:
    items = sum(item.count for item in purse.loot)
    held = ", ".join(filter(None, [coins(purse.coins), count(items, "item") * bool(items)]))
    return held and f"💰 Party purse: {held}"


def _headline(haul: Haul) -> str:
    many = Item(count(sum(item.count for item in haul.items), "item"))
    return plain(in_words(haul if len(haul.items) <= 2 else replace(haul, items=(many,))))


def _shares(given: Given) -> Iterator[str]:
    """Coins that are the same for all are said once."""
    now, shares = {m.character: m for m in given.party.members}, given.award.shares
    alike = len(shares) > 1 and all(share.coins == shares[0].coins for share in shares)
    if alike and shares[0].coins:
        yield f"🪙 {coins(shares[0].coins)} each"
    for share in shares:
        got = share_in_words(replace(share, coins={}) if alike else share)
        if (member := now.get(share.character)) and got:
            total = f" ({experience(member).removesuffix(' XP')})" * bool(share.xp)
            yield f"{bold(member.name, 40)} +{plain(got)}{total}"


def _working(given: Given) -> Iterator[str]:
    award, now = given.award, {m.character: m for m in given.party.members}
    takers = [now[share.character] for share in award.shares if share.xp and share.character in now]
    facts = [f"{award.for_gold:,} more XP for the treasure"] * bool(award.for_gold)
    facts += ["humans add 10%"] * any(m.stats.race == "Human" for m in takers)
    facts += ["a retainer has half a share"] * any(
        now[s.character].retainer for s in award.shares if s.character in now
    )
    if capped := [f"{share.name} loses {share.lost:,} XP" for share in award.shares if share.lost]:
        facts.append(f"one level at most, so {listed(capped, most=6)}")
    for member in [
        now[s.character] for s in award.shares if s.character in now and any(map(armour_in, s.gear))
    ]:
        if (ac := armour_class(member.stats)) != (derived := derived_ac(member.stats)):
            yield small(plain(str(typed_ac_stays(ac, derived))))
    if said := "; ".join(facts):
        yield small(plain(f"{said[0].upper()}{said[1:]}."))


def award_card(given: Given) -> Reply:
    party, award = given.party, given.award
    can = [m.name for m in party.members if can_level(m)]
    lines = [plain(" · ".join(filter(None, [party.name, award.note])))]
    lines += [f"⬆️ {plain(listed(can))} can level up."] * bool(can)
    lines += ["", *_shares(given), *filter(None, [purse_line(party.purse)]), *_working(given)]
    card = listing(clip(f"🏆 {_headline(award.haul)}", 400), lines, GOLD)
    card.controls = [
        *level_buttons(party.members),
        *[button("Purse", "purse", party.id, row=3)] * bool(party.purse.coins or party.purse.loot),
        button("Undo", "unaward", given.id, row=3),
    ]
    return card


def taken_back_card(given: Given) -> Reply:
    said = f"↩️ Taken back from {bold(given.party.name)}: {clip(plain(in_words(given.award.haul)), 1_500)}."
    return Reply(sections=[said], colour=GREY)


def _contents(haul: Haul) -> Iterator[str]:
    if haul.coins:
        yield f"🪙 {coins(haul.coins)}"
    for item in sorted(haul.items, key=lambda item: (bool(item.value), -item.value)):
        yield f"{'💎' if item.value else '✨'} {plain(str(item))}"


def treasure_card(treasure: Treasure, roll_id: int, note: str = "") -> Reply:
    haul = treasure.haul
    lines = [*_contents(haul), small(plain(f"Treasure {treasure.types}. {note}".strip()))]
    title = (
        worth(haul.value) + " and magic" * any(not item.value for item in haul.items)
        if haul.value
        else "Magic"
    )
    card = listing(f"💰 {title if haul else 'No treasure'}", lines, GOLD if haul else GREY)
    label = f"Award to {shorten(treasure.party_name, 40)}" if treasure.party_id else "Award"
    card.controls = [button(label, "treasure", roll_id, style=_PRIMARY)] * bool(haul)
    return card


def purse_card(shown: PurseShown) -> Reply:
    party, purse = shown.party, shown.party.purse
    haul = Haul(0, purse.coins, purse.loot)
    lines = [f"📝 {plain(shown.note)}"] * bool(shown.note) + [f"Worth {worth(haul.value)}"] * bool(haul.value)
    card = listing(
        f"💰 {plain(party.name)}", [*lines, *(_contents(haul) if haul else ["The purse is empty."])], GOLD
    )
    loot = sorted(purse.loot, key=lambda item: bool(item.value))
    options = {
        item_id(item): Option(
            label=clip(str(item), 100),
            value=item_id(item),
            description=f"Gives one of the {item.count:,}" if item.count > 1 else None,
        )
        for item in loot
    }
    card.controls = [
        *[button("Share out the coins", "share-out", party.id, 0, style=_PRIMARY)] * bool(purse.coins),
        *[button("Sell valuables and share out", "share-out", party.id, 1)]
        * any(item.value for item in loot),
        *menus(list(options.values())[:50], "Give an item…", "loot", party.id, first_row=1),
    ]
    return card
