"""What one entry offers another player, such as a charge, and a later entry answers."""

from typing import Protocol

from companion.core.refusal import Json


class Answerable(Protocol):
    """It is equal to any offer of the same thing, as a named tuple is."""

    def __hash__(self) -> int: ...

    def answer_like(self, given: Json) -> Json | None:
        """What an answer to another offer comes to for this one. None if it is not this one's player's, or kind."""
