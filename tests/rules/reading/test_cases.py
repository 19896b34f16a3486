import json

import pytest

from rules.errors import LimitError, ReadError
from rules.reading import write_group
from tests.rules.reading.totals import CASES, read

GROUPS = [json.loads(line) for line in (CASES / "groups.jsonl").read_text(encoding="utf-8").splitlines()]
SPELLINGS = {
    "as typed": str,
    "upper": str.upper,
    "lower": str.lower,
    "flattened": lambda text: text.replace("\n", " "),
    "windows": lambda text: text.replace("\n", "\r\n"),
    "dashes": lambda text: text.replace("1-1", "1–1").replace(" -1", " −1"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "wide spacing": lambda text: f"  {text.replace(' ', '  ')}\n\n",
    "code block": lambda text: f"```\n{text}\n```",
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_every_case_reads_however_it_is_spelt(spell):
    for case in GROUPS:
        if "refused" in case:
            with pytest.raises((ReadError, LimitError)):
                read(spell(case["text"]))
            continue
        group = read(spell(case["text"]))
        found = {"count": len(group.members), "attack_dice": str(group.attack_dice), "ghp": group.ghp}
        found |= {"morale": group.morale, "text": case["text"]}
        assert {key: found[key] for key in case} == case


def test_every_case_reads_back_once_printed():
    for group in (read(case["text"]) for case in GROUPS if "refused" not in case):
        assert read(write_group(group)) == group
