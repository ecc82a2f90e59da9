"""A change: one stored step of a table's log."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from companion.core.correction import Moved
from companion.core.refusal import Json

# A seat when a seated phone made the change; a record or a program may give a name instead.
Author = int | str | None
Moment = str | int | float | None


class LastSeen(NamedTuple):
    """A player, a route or the like that a correction of the setup has removed."""

    # The list of the setup that held it, the number of that correction, and its index until then.
    part: str
    correction: int
    was_at: int


class Redeal(BaseModel):
    """What follows a changed entry: the `cards` that it deals now, in place of those that it had dealt."""

    cards: list[Json]
    # The entry that came next; None at the end of the log.
    before: str | None
    replaced: list[str]


class Following(BaseModel):
    """What becomes of an answer when the entry that it `follows` is corrected. With no `entry`, it is undone."""

    id: str
    follows: str
    entry: Json | None = None


class Change(BaseModel):
    """`entries` carry their `id`, and may carry `at` and `by`."""

    op: Literal["add", "amend", "undo", "redo", "setup", "sit", "pass", "export", "next"]
    id: str
    at: Moment = None
    by: Author = None
    entries: list[Json] = Field(default_factory=list)
    before: str | None = None
    # With an insertion: the other entries make room for it, as the later rounds of a pad do.
    makes_room: bool = False
    redeal: Redeal | None = None
    # Entries; or, with a setup, the correction that this one undoes.
    targets: list[str] = Field(default_factory=list)
    answers: list[Following] = Field(default_factory=list)
    setup: Json | None = None
    # With a setup: earlier entries follow these moves. The first stored format has none, and they keep their indexes.
    moved: Moved | None = None
    # With a setup: what it puts back, each with its new index. The second stored format has None here.
    returned: list[tuple[LastSeen, int]] | None = None
    phone: str | None = None
    seat: int | None = None
    # The `key` and `title` of the table that these players went on to.
    sequel: dict[str, str] | None = None

    @property
    def at_the_end(self) -> bool:
        """Whether it leaves all earlier entries as they were."""
        return self.before is None if self.op == "add" else self.op in ("sit", "pass", "export", "next")
