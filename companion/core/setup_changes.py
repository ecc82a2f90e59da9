"""The corrections of a table's setup, and where each earlier setup's players, routes and so on are today."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from companion.core.changes import Change, LastSeen
from companion.core.correction import Correction
from companion.core.refusal import Json
from companion.core.setup import Setup


@dataclass(frozen=True, slots=True)
class SetupChange:
    change: Change
    # The id of the entry that was last at the time; empty before the first.
    after: str
    # The setup before it, as stored and as read, and who sat where.
    was: Json
    was_read: Setup
    phones: Mapping[int, str]
    # For the lists of that setup: each item's index today, or where it was last seen.
    today: Mapping[str, list[int | LastSeen]]

    def following(self, later: Change, number: int) -> Self:
        """A copy whose `today` takes in a later correction. `number` is that one's index among all corrections."""
        step, returned = later.moved or {}, dict(later.returned or ())

        def place(part: str, old: int | LastSeen) -> int | LastSeen:
            if isinstance(old, LastSeen):
                return returned.get(old, old)
            new = step[part][old] if old < len(step.get(part, ())) else old
            return LastSeen(part, number, old) if new is None else new

        so_far = {part: list(range(len(places))) for part, places in step.items()} | dict(self.today)
        return replace(self, today={part: [place(part, old) for old in places] for part, places in so_far.items()})

    def up_to(self, now: Setup) -> Correction:
        """This correction and all later ones as one."""
        moved = {part: [at if isinstance(at, int) else None for at in places] for part, places in self.today.items()}
        return Correction(self.was_read, now, moved)

    def can_be_undone_from(self, setup: Json) -> bool:
        """Not if the setup is as it was, or if the correction is from an old log that did not store what moved."""
        return self.change.moved is not None and setup != self.was

    @property
    def gone(self) -> list[tuple[LastSeen, int]]:
        """What the setup before it had and today's lacks, each with its index back then."""
        places = (enumerate(places) for places in self.today.values())
        return [(place, index) for part in places for index, place in part if isinstance(place, LastSeen)]
