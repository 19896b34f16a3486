"""Steps, each sealed to the one before by a hash."""

import json
import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.dice.stream import StreamDice
from rules.engine import Outcome
from rules.events import Event
from rules.model.fight import Fight

_PAST_TILDE = re.compile(r"[^\x00-~]+")
SHORT_HEAD = 12


class Roll(Struct, frozen=True, omit_defaults=True):
    sides: int
    faces: tuple[int, ...]
    purpose: str
    secret: bool = False


class Step(Struct, frozen=True, kw_only=True):
    number: int
    action: str
    interaction: int
    secret: int  # which of the fight's secrets; reopening a fight adds one
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...]
    round: int
    over: bool
    winner: str | None
    undoes: int | None
    hash: str = ""


class Chain(Struct, frozen=True):
    """All that is needed to add a step."""

    secrets: tuple[str, ...]
    head: str = ""
    steps: int = 0
    rolls: int = 0  # the stream's counter: it never goes back
    dice: int = 0

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.secrets[-1])

    def reopened(self, secret: str) -> "Chain":
        return replace(self, secrets=(*self.secrets, secret))


class Recorder:
    """The dice of one step, keeping every roll."""

    def __init__(self, chain: Chain, interaction: int) -> None:
        self._chain = chain
        self._interaction = interaction
        self._stream = StreamDice(chain.secret, interaction, chain.rolls)
        self._rolls: list[Roll] = []

    def roll(self, count: int, sides: int, purpose: str = "", *, secret: bool = False) -> Sequence[int]:
        faces = self._stream.roll(count, sides)
        self._rolls.append(Roll(sides, tuple(faces), purpose, secret))
        return faces

    def seal(self, action: str, outcome: Outcome, undoes: int | None = None) -> tuple[Chain, Step]:
        chain, fight = self._chain, outcome.fight
        step = Step(
            number=chain.steps,
            action=action,
            interaction=self._interaction,
            secret=len(chain.secrets) - 1,
            events=outcome.events,
            rolls=tuple(self._rolls),
            round=fight.round,
            over=fight.over,
            winner=fight.winner.value if fight.winner else None,
            undoes=undoes,
        )
        before = chain.head or digest(heading(fight))
        rolls = [[r.sides, r.faces, r.purpose] for r in step.rolls]
        head = link(chain.secret, before, sealed_part(step), rolls, encode=_canonical_without_floats)
        dice = chain.dice + sum(len(r.faces) for r in step.rolls)
        grown = Chain(chain.secrets, head, chain.steps + 1, chain.rolls + len(step.rolls), dice)
        return grown, replace(step, hash=head)


def heading(opening: Fight) -> dict[str, Any]:
    return {"title": opening.title, "system": opening.system, "rules": opening.rules}


def sealed_part(step: Step) -> dict[str, Any]:
    """Who acted is left out, so that a user's name can be erased without breaking the chain."""
    return {
        "number": step.number,
        "action": step.action,
        "interaction": str(step.interaction),
        "secret": step.secret,
        "events": msgspec.to_builtins(step.events),
        "rolls": len(step.rolls),
        "round": step.round,
        "over": step.over,
        "winner": step.winner,
        "undoes": step.undoes,
    }


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def _canonical_without_floats(value: object) -> bytes:
    """The same bytes, sooner. msgspec differs only in floats, and in the characters past `~`."""
    try:
        text = msgspec.json.encode(value, order="sorted").decode()
    except UnicodeEncodeError:  # half of a surrogate pair
        return _canonical(value)
    return _PAST_TILDE.sub(lambda run: json.dumps(run[0])[1:-1], text).encode()


def digest(value: object) -> str:
    return sha256(_canonical(value)).hexdigest()


def link(
    secret: bytes,
    before: str,
    step: dict[str, Any],
    rolls: Sequence[object],
    *,
    encode: Callable[[object], bytes] = _canonical,
) -> str:
    """The secret goes in so that nobody can guess hidden hit points from a card's head."""
    return sha256(secret + encode([before, step, rolls])).hexdigest()
