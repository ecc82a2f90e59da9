"""What one entry offers another player, such as a charge, and a later entry answers."""

from typing import Protocol

from companion.core.refusal import Json


class Answerable(Protocol):
    """Two offers of the same thing must be equal. A named tuple will do."""

    def __hash__(self) -> int: ...

    def answer_like(self, given: Json) -> Json | None:
        """An answer that was given to another offer, adapted to this one. None if it is of another seat or kind."""
