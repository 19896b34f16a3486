"""Words and figures that only some may see, and the watch for them in all that the bot sends."""

import re
from dataclasses import dataclass

from tests.soak import texts
from tests.soak.loopback import Fault
from tests.soak.rows import read_fight
from tests.wire.fake import TOKEN, stable_id

GMS = frozenset({"gm", "admin", "referee"})  # nobody else is ever shown the secret adventure or table
USERS = {"gm": 48, "admin": 10, "referee": 4, "ann": 18, "bob": 12, "stranger": 8}  # and how often they act
NAMES = {int(stable_id("user", name)): name for name in USERS}


@dataclass
class Foe:
    name: str
    hit_points: int
    fight_id: int = 0


class Secrets:
    def __init__(self):
        self.keepers = dict.fromkeys(texts.SECRET_WORDS, GMS)  # who may see each
        self._foes, self._labels, self._made = [], {}, 0

    def _word(self, stem):
        self._made += 1
        return stem + "".join("bcdfghjklm"[int(digit)] for digit in f"{self._made:03}") + "o"

    def hidden_foe(self, *, unseen):
        # Far enough apart that one foe's wounds never bring it down to another's secret figure.
        foe = Foe(self._word("Zorbl"), 71_003 + 1_009 * self._made)
        self._foes.append(foe)
        self.keepers[str(foe.hit_points)] = GMS
        if unseen:
            self.keepers[foe.name] = GMS
        return f"{foe.name}: HD 3, AC 14, Dam 1d8, hp {foe.hit_points}, ML 12"

    def label(self, user):
        """For a secret roll."""
        self.keepers[word := self._word("Hushr")] = frozenset({user})
        return word

    def follow(self, played, payload):
        """Lets go of whatever the action was meant to make known."""
        rows = played.after
        for table, key, was, now in played.changes:
            if table == "steps" and not was and not now.seq:
                opening = repr(read_fight(now.state))
                for foe in (foe for foe in self._foes if foe.name in opening):
                    foe.fight_id = key[0]
        for foe in (foe for foe in self._foes if foe.fight_id in rows["fights"]):
            row, fight = rows["fights"][foe.fight_id], rows.fight(foe.fight_id)
            for word, known in (
                (str(foe.hit_points), fight.over),
                (foe.name, fight.over or not fight.unseen),
            ):
                self._share(word, None if known else {NAMES.get(row.gm_id)} - {None})
        for word in re.findall(r"Hushr\w+", str(payload["data"].get("options"))):
            self._labels[payload["id"]] = word
        route, _, roll_id = payload["data"].get("custom_id", "").removeprefix("gf:").partition(":")
        if route == "reveal" and played.outcome != "refused":
            self._share(self._labels.get(roll_id), None)
        if route == "to-gm" and played.outcome != "refused":
            running = rows.where("fights", live_channel_id=int(payload["channel_id"]))
            # Whoever is handed that fight later may open it too.
            self._share(self._labels.get(roll_id), GMS | (USERS.keys() - {"stranger"} if running else set()))

    def _share(self, word, users):
        if word in self.keepers and users is None:
            del self.keepers[word]
        elif word in self.keepers:
            self.keepers[word] |= users

    def check(self, played):
        running = [row for row in played.after["fights"].values() if row.live_channel_id]
        keepers = self.keepers | {row.secrets.split()[-1]: () for row in running} | {TOKEN: ()}
        for shown in played.shown:
            for word, users in keepers.items():
                if shown.viewer not in users and (found := _find(word, shown.everything)) >= 0:
                    around = shown.everything[max(0, found - 200) : found + 100]
                    raise Fault("leak", f"{shown.viewer or 'the channel'} saw {word} in {around!r}")

    def check_log(self, lines):
        log = "\n".join(lines)
        for word in (TOKEN, "Zorbl", "Hushr", *texts.SECRET_WORDS):
            if word in log:
                raise Fault("leak", f"the log has {word}")


def _find(word, text):
    if not word.isdigit() or len(word) > 6:
        return text.find(word)
    found = word[-3:] in text and re.search(rf"(?<![\w.,]){word[:-3]},?{word[-3:]}(?!\w)", text)
    return found.start() if found else -1
