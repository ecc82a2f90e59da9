"""Chance that Undo cannot try again: at one table, the same question always gets the same answer."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Luck:
    # The table's own, and known to no phone.
    seed: str

    def of(self, *question: object) -> Random:
        """`question` names what is drawn, as in `("card", 17)`, by nothing that a player could do differently."""
        return Random(" ".join(map(str, (self.seed, *question))))
