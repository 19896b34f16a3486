"""The full dice roller: read the notation, throw the dice, show the working. See docs/rolling.md."""

from msgspec import Struct

from rules.dice import working
from rules.dice.notation import Notation, parse
from rules.dice.source import Dice
from rules.dice.throwing import Repeat, throw


class Rolled(Struct, frozen=True):
    notation: Notation
    repeats: list[Repeat]

    @property
    def expression(self) -> str:
        """One repeat in its usual spelling, which reads back as the same roll."""
        return self.notation.expression

    @property
    def label(self) -> str:
        return self.notation.label

    @property
    def totals(self) -> list[int]:
        return [repeat.total for repeat in self.repeats]

    @property
    def total(self) -> int:
        return sum(self.totals)

    @property
    def faces(self) -> list[int]:
        """Every die in the order rolled, dropped and rerolled ones too. A Fudge die is −1, 0 or 1."""
        return [face for repeat in self.repeats for thrown in repeat.thrown for face in thrown.faces]

    def lines(self, room: int | None = None) -> list[str]:
        """The working of each repeat, in at most `room` characters once joined by line breaks."""
        return working.lines(self.notation, self.repeats, room)


def roll(text: str, dice: Dice, *, times: int = 1) -> Rolled:
    notation = parse(text, times)
    return Rolled(notation, throw(notation, dice))


def check(text: str) -> None:
    """Raises what `roll` would, without rolling."""
    parse(text)
