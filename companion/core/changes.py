"""A change: one stored step of a table's log."""

from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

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
    """For a changed entry that deals cards: its new `cards`, and the ids of the ones that they replace.

    In a game without cards, it holds the answers that the changed entry has made obvious, and replaces the other
    parts of its whole move.
    """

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
    """Stored as JSON, so no field may change its meaning. `entries` have an `id`, and may have `at` and `by`."""

    op: Literal["add", "amend", "undo", "redo", "setup", "sit", "pass", "export", "next"]
    id: str
    at: Moment = None
    by: Author = None
    entries: list[Json] = []
    before: str | None = None
    # With an insertion: the other entries make room for it, as the later rounds of a pad do. With its undoing they
    # move back, and with its redoing on again.
    makes_room: bool = False
    redeal: Redeal | None = None
    # The ids of the entries to change, undo or redo. With a setup: the id of the correction that this one undoes.
    targets: list[str] = []
    answers: list[Following] = []
    # With a correction: by id, the rounds of imported entries that name none, to which they are `pinned` from here on.
    rounds: dict[str, int] = {}
    setup: Json | None = None
    # With a setup: where players and the like have moved. Old logs have None, and their entries keep their indexes.
    moved: Moved | None = None
    # With a setup: what an earlier correction removed and this one puts back, with its new index. None in old logs.
    returned: list[tuple[LastSeen, int]] | None = None
    phone: str | None = None
    # With a setup: the seat that has chosen its faction or the like. A correction has none.
    seat: int | None = None
    # The `key` and `title` of the table that these players went on to.
    sequel: dict[str, str] | None = None

    def but(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    @property
    def at_the_end(self) -> bool:
        """Whether it leaves all earlier entries as they were."""
        return self.before is None if self.op == "add" else self.op in ("sit", "pass", "export", "next")
