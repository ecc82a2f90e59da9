"""Chance that Undo cannot try again: at one table, the same question always gets the same answer."""

from dataclasses import dataclass
from hashlib import sha256
from random import Random


@dataclass(frozen=True, slots=True)
class Luck:
    # The table's own, and known to no phone.
    seed: str

    def of(self, *question: object) -> Random:
        """`question` names what is drawn, as in `("card", 17)`, by nothing that a player could do differently."""
        return Random(" ".join(map(str, (self.seed, *question))))

    def apart(self, purpose: str) -> "Luck":
        """Other luck, from which this one's answers cannot be worked out."""
        return Luck(sha256(f"{self.seed} {purpose}".encode()).hexdigest())
