import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.services.files import verify_file
from rules import engine, limits
from rules.dice.stream import commitment, draw
from rules.engine import Outcome
from rules.errors import ReadError
from rules.events import Event
from rules.model.fight import Fight
from rules.reading import read_group
from rules.record.chain import Chain, Recorder, link, sealed_part
from rules.record.log import log_json
from rules.record.solo import fight_to_the_end
from rules.record.verify import verify
from tests.rules.fights import refused

PAGE = Path(__file__).parents[3] / "docs" / "fair-dice.md"


@pytest.fixture
def log():
    def begin(dice):
        side = read_group("Crème “Brûlée” 🎲 (300 PCs) AD: 300d4 gHP: 900")
        return engine.start(side, read_group("2d4+165 orcs", dice=dice), {"kill-shock": "b"}, dice)

    return json.loads(log_json(fight_to_the_end(b"\x07" * 32, begin)[0]))


def fault(log):
    return verify(json.dumps(log)).fault


def checker_accepts(log, tmp_path):
    """The manual's own checker, run with nothing but the standard library."""
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "log.json").write_text(log if isinstance(log, str) else json.dumps(log))
    done = subprocess.run(
        [sys.executable, "-S", "-c", code, tmp_path / "log.json"], capture_output=True, text=True
    )
    return (
        done.returncode == 0 and json.loads((tmp_path / "log.json").read_text())["head"][:12] in done.stdout
    )


def test_a_true_log_passes_however_it_is_laid_out(log, tmp_path):
    verdict = verify(json.dumps(log, indent=4, sort_keys=True, ensure_ascii=False))
    assert (verdict.fault, verdict.head, verdict.rolls) == ("", log["head"], len(log["rolls"]))
    assert any(roll["sides"] > 255 for roll in log["rolls"]) and checker_accepts(log, tmp_path)


def altered(log):
    log["rolls"][3]["faces"][5] = log["rolls"][3]["faces"][5] % 4 + 1


def reordered(log):
    log["rolls"][3], log["rolls"][5] = log["rolls"][5], log["rolls"][3]


TAMPERINGS = {
    "altered": (altered, "Roll 4 .* die 6"),
    "reordered": (reordered, "Roll 4 "),
    "dropped": (lambda log: log["rolls"].pop(3), "Roll 4 "),
    "last dropped": (lambda log: log["rolls"].pop(), "is missing"),
    "added": (lambda log: log["rolls"].append(log["rolls"][0]), "belongs to no step"),
    "a die dropped": (lambda log: log["rolls"][3]["faces"].pop(), "Step 1 "),
    "event": (lambda log: log["steps"][1]["events"][3].update(text="won by 99."), "Step 1 "),
    "rules": (lambda log: log["fight"]["rules"].update(morale="off"), "Step 0 "),
    "secret": (lambda log: log["secrets"][0].update(secret="00" * 32), "Secret 1"),
    "interaction": (lambda log: log["steps"][1].update(interaction="5"), "Roll 2 "),
}


@pytest.mark.parametrize("name", TAMPERINGS)
def test_tampering_is_caught_and_named(log, name, tmp_path):
    tamper, named = TAMPERINGS[name]
    tamper(log)
    assert re.search(named, fault(log))
    assert not checker_accepts(log, tmp_path)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda log: log.update(winner=None),
        lambda log: log.update(rounds=1),
        lambda log: log.update(head="0" * 64),
        lambda log: log["rolls"][2].update(undone=True),
        lambda log: log["rolls"][2].update(sides=0),
        lambda log: log["rolls"][2].update(faces="many"),
        lambda log: log["steps"].pop(0),
        lambda log: log["steps"].pop(),
        lambda log: log["secrets"][0].update(secret=None),
    ],
)
def test_no_other_part_of_a_log_can_be_changed_either(log, tamper):
    tamper(log)
    assert fault(log)


@pytest.mark.parametrize("name", ["winner", "faces", "text", "hash", "title", "by"])
@pytest.mark.parametrize("spelling", [str, lambda name: f"\\u{ord(name[0]):04x}{name[1:]}"])
def test_a_key_given_twice_is_refused_at_any_depth(log, name, spelling, tmp_path):
    text = json.dumps(log).replace(f'"{name}":', f'"{spelling(name)}": null, "{name}":', 1)
    assert json.loads(text) == log and f"“{name}”" in verify(text).fault
    assert not checker_accepts(text, tmp_path)


def test_a_secret_that_no_step_used_is_refused(log, tmp_path):
    """Or a forger could list the real fight's hash beside the secret of the forged rolls."""
    log["secrets"].append({"hash": commitment(bytes(32)), "secret": "00" * 32})
    assert "Secret 2" in fault(log) and not checker_accepts(log, tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_may_be_larger_than_other_files(log, encoding):
    text = json.dumps(log) + " " * limits.FILE_BYTES
    assert verify_file(text.encode(encoding)).head == log["head"]


def test_a_name_can_be_erased_without_breaking_the_chain(log):
    log["steps"][0]["by"] = "someone"
    assert not fault(log)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("# A Markdown log", "not_a_log"),
        ("[" * 100_000, "not_a_log"),
        ('{"format": "groupfight-party", "version": 1}', "another_format"),
        ('{"format": "groupfight-log", "version": 99}', "newer_log"),
    ],
)
def test_what_is_no_log_is_refused_rather_than_called_altered(text, kind):
    with refused(kind, ReadError):
        verify(text)


def test_the_dice_depend_on_the_secret_the_interaction_and_the_counter():
    keys = [(b"a" * 32, 1, 0), (b"b" * 32, 1, 0), (b"a" * 32, 2, 0), (b"a" * 32, 1, 1)]
    assert len({tuple(draw(*key, 20, 20)) for key in keys}) == 4


@pytest.mark.parametrize(
    "text", ["34 → 28", "🎲é\u2028", '\x7f\x00\x1f\n\\"/', "half \ud83c a pair", "~\x80"]
)
def test_a_step_is_sealed_as_the_standard_library_would_seal_it(text):
    chain = Chain(("ab" * 32,), "cd" * 32, 1)
    events = (Event("note", text, text, {"z": 10**30, "é": text, "a": None, "B": True}),)
    _, step = Recorder(chain, 5).seal("round", Outcome(Fight(system="", rules={}), events))
    assert step.hash == link(chain.secret, chain.head, sealed_part(step), [])
