"""What Discord and its client do that their reference does not lead one to expect. Forms are in test_forms.py."""

import pytest

from tests.e2e.process import ENDLESS, log_of, settled
from tests.wire import EPHEMERAL, Impossible, limits

ORCS = {"side": "Ann F9 hp 900; Bo F9 hp 900", "versus": "Tide AD: 8d8 gHP: 9000"}


def options(card):
    return [o["label"] for c in limits.walk(card.messages[-1]["components"]) for o in c.get("options", ())]


async def test_an_autocompleted_label_does_what_its_value_does(wire):
    await wire.slash("roll", {"dice": "1d1+6", "save-as": "axe: the big one", "times": 2})
    await wire.slash("roll", {"dice": "+".join(["1d1"] * 40), "save-as": "long"})
    for typed, title in (("axe", "🎲 7, 7"), ("long", "🎲 40")):
        label = await wire.label_of("roll", "dice", typed)
        assert title in (await wire.slash("roll", {"dice": label})).text
    assert "Forgot" in (await wire.slash("roll", {"dice": label, "forget": True})).text

    rule = await wire.label_of("houserules set", "rule", "stakes")
    value = await wire.label_of("houserules set", "value", "", {"rule": rule})
    assert (rule, value) != ("stakes", "retreat")
    assert (await wire.autocomplete("houserules set", "rule", rule)).choices[0]["value"] == "stakes"
    done = await wire.slash("houserules set", {"value": value, "rule": rule}, admin=True)
    assert "`stakes` **retreat**" in done.text
    assert "It was retreat" in (await wire.slash("houserules reset", {"rule": rule}, admin=True)).text


async def test_a_label_that_the_user_changed_is_not_taken_for_its_value(wire):
    await wire.slash("roll", {"dice": "1d1+6", "save-as": "axe"})
    assert "🎲 7" not in (await wire.slash("roll", {"dice": "axe: 1d1+60"})).text


async def test_the_test_discord_sends_no_second_pick_from_a_menu_that_was_not_cleared(wire):
    card = await wire.slash("groupfight", ORCS)
    wire.fault("PATCH", 404, 10008, times=9)  # odds that come late edit the card too
    await wire.click(card, "More…", ["Saving throw"])
    assert await wire.logged("Could not clear the menu")
    with pytest.raises(Impossible, match="already shows"):
        await wire.click(card, "More…", ["Saving throw"])


def as_shown(part):
    """Without what discord.py spells out and Discord takes for granted. `required` matters only in a form."""
    if isinstance(part, dict):
        return {
            key: as_shown(value) for key, value in part.items() if value is not False and key != "required"
        }
    return list(map(as_shown, part)) if isinstance(part, list) else part


async def test_more_is_cleared_after_every_pick_wherever_the_card_is(wire):
    wire.add_without_bot("botless")
    wire.unseen.add("cellar")
    public = [
        await wire.slash("groupfight", ORCS | {"hidden": True}, **where)
        for where in (
            {},
            {"channel": "dm"},
            {"channel": "cellar"},
            {"user_install": True},
            {"guild": "botless"},
        )
    ]
    assert await wire._until(lambda: all(result.followups for result in public), 10)
    private = await wire.slash("fight status")
    assert private.private and await wire._until(lambda: "to win" in private.text, 20)
    picks = [(card.followups[0], "alice", pick) for card in public for pick in ("log", "Saving throw")]
    picks += [(private.original, "alice", pick) for pick in ("log", "Saving throw")]
    picks += [(card.followups[0], "bo", "rest") for card in (public[0], public[3])]
    for message, user, pick in picks:
        before = as_shown(message["components"])
        picked = await wire.click(message, "More…", [pick], user=user)
        assert picked.modal or picked.ack_type == 4 or picked.followups
        assert await wire._until(lambda: not wire.shown_picks, 10)
        assert as_shown(message["components"]) == before


async def test_a_card_keeps_its_file_when_its_menu_is_cleared(wire):
    roster = "; ".join(
        f"Hero Alexandrina Montmorency {chr(65 + n % 26)}{chr(97 + n // 26)}q F1 hp 5" for n in range(135)
    )
    await wire.slash("groupfight", {"side": roster, "versus": "6 orcs"})
    card = await wire.slash("fight status")
    await wire.click(card, "More…", ["Saving throw"])
    assert await wire._until(lambda: not wire.shown_picks, 5)
    files = [c["file"]["url"] for c in limits.walk(card.original["components"]) if c["type"] == 13]
    assert files and files == [a["url"] for a in card.original["attachments"]]


async def test_moves_that_more_has_no_room_for_are_one_pick_away(wire):
    await wire.slash("groupfight", ORCS)
    for n in range(12):
        card = await wire.slash("fight reinforce", {"troops": f"Band {chr(65 + n)} AD: 2d8 gHP: 9"})
    assert len(options(card)) == 8 and not any("Band L" in label for label in options(card))
    rest = await wire.click(card, "More…", ["rest"])
    menus = [c for c in limits.walk(rest.original["components"]) if c["type"] == 3]
    menu = next(m for m in menus if "Missiles: Band L" in str(m))
    form = await wire.click(rest, menu["custom_id"], ["Missiles: Band L"])
    assert "Band L" in (await wire.submit(form, {})).text
    assert (await log_of(wire))["rounds"] == 1


async def test_a_reset_connection_loses_no_answer_and_repeats_none(wire, locked):
    await wire.slash("groupfight", ENDLESS)
    for number, taken in enumerate((False, True), 1):
        wire.reset("/callback", taken=taken)
        card = await wire.slash("fight round")
        assert f"Round {number}" in card.text and len(card.messages) == 1
        wire.reset("/callback", taken=taken)
        assert (await wire.autocomplete("monster show", "name", "orc")).choices
    wire.reset("/callback", times=2)
    assert (await log_of(wire))["rounds"] == 2
    wire.reset("/callback")
    assert (await wire.slash("party create")).modal
    wire.reset("/cdn/", times=2)
    assert (
        "Ann" in (await wire.slash("party import", {"name": "Us", "file": ("us.txt", b"Ann F1 hp 5")})).text
    )
    wire.reset("/callback")
    wire.reset("PATCH")
    async with locked(1.5):
        late = await wire.slash("fight round")
    assert late.ack_type == 5 and "Round 3" in late.text
    wire.reset("POST /webhooks")
    hidden = await wire.slash("groupfight", ENDLESS | {"hidden": True}, channel="other")
    assert await wire._until(lambda: len(hidden.messages) == 2, 5)
    assert not any(reset["times"] for reset in wire.resets)


async def test_an_automod_block_is_named_and_the_answer_shown_privately(wire, locked):
    wire.automod.append("Tide")
    started = await settled(wire, wire.slash("groupfight", ENDLESS), 2)
    async with locked(1.5):
        late = await settled(wire, wire.slash("fight round"), 2)
    for result, card in ((started, "To arms"), (late, "Round 1")):
        assert result.private and "AutoMod" in result.text and "did take effect" in result.text
        assert card in result.text
    secret = await wire.slash("roll", {"dice": "1d6", "label": "Tide", "secret": True})
    blocked = await wire.click(secret, "Reveal")
    assert (
        "AutoMod" in blocked.text and "did take effect" not in blocked.text and "Revealed" not in blocked.text
    )
    wire.automod.clear()
    assert "Round 2" in (await wire.click(late, "Next round")).text


async def test_an_answer_that_discord_made_private_says_so_once_in_each_channel(wire, locked):
    def run(command, options=None, **where):
        return wire.slash(command, options, user_install=True, **where)

    assert len((await run("roll", {"dice": "1d6"})).messages) == 1
    wire.external_apps = False
    assert len((await run("roll", {"dice": "1d6", "secret": True})).messages) == 1
    told = [await settled(wire, run("roll", {"dice": "1d6"}), 2)]
    assert len((await run("roll", {"dice": "1d6"})).messages) == 1
    told.append(await settled(wire, run("groupfight", ENDLESS | {"hidden": True}, channel="b"), 3))
    async with locked(1.5):
        told.append(await settled(wire, run("groupfight", ENDLESS, channel="c"), 2))
    assert all("Use External Apps" in result.messages[-1]["content"] for result in told)


async def test_a_roll_that_discord_keeps_private_is_not_marked_revealed(wire):
    wire.external_apps = False
    secret = await wire.slash("roll", {"dice": "1d6", "secret": True}, user_install=True)
    pressed = await settled(wire, wire.click(secret, "Reveal"), 3)
    assert "still secret" in pressed.text and "Revealed." not in secret.text
    assert all(m["flags"] & EPHEMERAL for m in pressed.messages)


@pytest.mark.parametrize("guild", ["main", "botless"])
async def test_gm_role_takes_a_role_and_its_holder_can_erase_the_server(wire, guild):
    def set_rule(**options):
        return wire.slash("houserules set", options, guild=guild, admin=True)

    def erase(**who):
        return wire.slash("data erase", {"scope": "server"}, guild=guild, user="bo", **who)

    wire.add_without_bot("botless")
    assert "<@&" in (await set_rule(rule="gm-role", role="Referees")).text
    refused = [
        await set_rule(rule="gm-role"),
        await set_rule(rule="stakes"),
        await set_rule(rule="stakes", value="deadly", role="Referees"),
        await set_rule(rule="gm-role", value="Players", role="Referees"),
        await erase(),
    ]
    if guild == "botless":
        refused.append(await set_rule(rule="gm-role", value="Players"))
    assert all(each.private and each.text.startswith("⚠️") for each in refused)
    await wire.slash("party create", {"name": "Us", "members": "Ann F1 hp 5"}, guild=guild)
    await wire.click(await erase(roles=["Referees"]), "Erase", user="bo", roles=["Referees"])
    assert "Us" not in (await wire.slash("party list", guild=guild)).text
    assert "no bot user" in (await wire.slash("help", {"topic": "privacy"}, guild=guild)).text
