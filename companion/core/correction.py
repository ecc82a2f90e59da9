"""A correction of the setup, and where it has moved what entries refer to by index."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.core.messages import Message
from companion.core.refusal import Refusal

SEATS = "players"
# For lists of the setup, by name: the new index of each old item, or None if it is gone.
Moved = dict[str, list[int | None]]


@dataclass(frozen=True, slots=True)
class Correction:
    # The game's own kind of `Setup`, before and after.
    was: Any
    now: Any
    moved: Moved
    # Whether players who become a team add up their scores. False for a correction that was stored without
    # `Change.returned`: those kept only one of the scores, and must still give the same totals.
    joins_scores: bool = True

    def find(self, part: str, index: int) -> int | None:
        """The new index, or None if the item is gone. One out of range, such as -1 for nobody, stays as it is."""
        places = self.moved.get(part, ())
        return places[index] if 0 <= index < len(places) else index

    def index(self, part: str, index: int) -> int:
        if (found := self.find(part, index)) is None:
            raise Refusal(Message("It names something that the setup no longer has."), code="removed-from-setup")
        return found


def matched(old: Sequence[Hashable], new: Mapping[int, Hashable]) -> list[int | None]:
    """Where each old item is among the new ones, which are given by the row of the form that held them.

    An item is matched with an equal one, even in another row. Failing that, it was edited, and keeps its row.
    """
    unclaimed, rows = dict(new), {}
    for same_row, same_item in ((True, True), (False, True), (True, False)):
        for index, item in enumerate(old):
            fitting = (
                row for row, other in unclaimed.items() if (row == index) == same_row and (other == item) == same_item
            )
            if index not in rows and (row := next(fitting, None)) is not None:
                rows[index] = row
                del unclaimed[row]
    return [list(new).index(rows[index]) if index in rows else None for index in range(len(old))]
