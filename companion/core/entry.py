"""Entries: what happened at the table, never what it scored."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from companion.core.correction import SEATS, Correction
from companion.core.messages import Message, Text, joined
from companion.core.refusal import Json
from companion.core.validation import Model, Note
from companion.core.words import isolated

Index = Annotated[int, Field(ge=0)]
MAX_POINTS = 9999


class Entry(Model):
    kind: ClassVar[str]
    # The sheet on which such an entry is changed; without one, the list of all moves.
    sheet: ClassVar[str] = ""
    accepted_after_finish: ClassVar[bool] = False
    # A phase is a round or a stage. A forgotten move goes into one, ahead of the entry with which its player left it.
    opens_phase: ClassVar[bool] = False
    leaves_phase: ClassVar[bool] = False
    # Players make it one after the other, from whoever opened the phase. A forgotten one goes ahead of later players'.
    in_turn: ClassVar[bool] = False
    # Set for corrections, the count and the end, which a table accepts even when it is too full for moves.
    settles: ClassVar[bool] = False
    # Its fields are for its player's eyes, so `describe` leaves them out, and no sheet shows or changes them.
    secret: ClassVar[bool] = False
    # Set for what the app adds to a tap, such as dealt cards. The log hides it, and it is undone with that tap.
    implied: ClassVar[bool] = False
    # Ahead of a move in one tap, it only prepares that move, as paying does. It is undone and changed with it.
    leads_in: ClassVar[bool] = False
    # Where it leads in and is refused, the move may be logged without it.
    dispensable: ClassVar[bool] = True
    # Logged after the end, it is about that result, and is undone when the game is reopened.
    goes_with_the_end: ClassVar[bool] = False
    # It is put right by writing over it, as a cell is. **Change** then opens its sheet on the game as it is now.
    written_over: ClassVar[bool] = False
    # For a game's length: the wait after one that starts the clock counts even if it is long, and after a pause not.
    starts_clock: ClassVar[bool] = False
    stops_clock: ClassVar[bool] = False
    # Its fields that hold an index into a list of the setup, and that list's name.
    refers_to: ClassVar[Mapping[str, str]] = {}

    def describe(self, setup: Any) -> Text:
        """The entry as a sentence, for the log. `setup` is untyped here so that a game can declare its own type."""
        raise NotImplementedError

    def sheet_params(self) -> dict[str, str]:
        """Opens `sheet` at the step that this entry was made on."""
        return {}

    def sheet_of_its_move(self) -> tuple[str, dict[str, str]] | None:
        """The sheet, with its parameters, on which its whole move is chosen again, if `sheet` offers only a part."""
        return None

    def pinned(self, round: int) -> Json:
        """Fields that the rules filled in, such as its round. They are stored, so that no Undo can change them."""
        return {}

    def making_room_for(self, inserted: "Entry", by: int) -> Self:
        """This entry, moved if need be: by 1 when another is put into a `pinned` place, and by -1 when that leaves."""
        return self

    def may_repeat(self, other: "Entry") -> bool:
        """Whether the two may tell of one thing that happened, if two phones sent them unaware of each other."""
        return self == other

    def meanings_after(self, earlier: "Entry", round: int) -> list[tuple[Text, Json]] | None:
        """None unless this would overwrite `earlier`. Otherwise the entries to offer instead, labelled or not."""
        return None

    def carried_over(self, correction: Correction) -> Self:
        """This entry with its indexes moved to fit a corrected setup. Refused if what it names is gone."""
        moved = {
            field: now
            for field, part in {"seat": SEATS, **self.refers_to}.items()
            if (index := getattr(self, field, None)) is not None and (now := correction.index(part, index)) != index
        }
        return self.model_copy(update=moved) if moved else self


class SeatEntry(Entry):
    seat: Index

    def describe(self, setup: Any) -> Text:
        return joined("sentences", setup.name(self.seat), self.deed(setup))

    def may_repeat(self, other: Entry) -> bool:
        return isinstance(other, SeatEntry) and (other.kind, other.seat) == (self.kind, self.seat)

    def deed(self, setup: Any) -> Text:
        """What the player did, as in "built a mine". A game with several languages has `describe` say it whole."""
        raise NotImplementedError


class Points(SeatEntry):
    kind = "points"
    sheet = "points"
    accepted_after_finish = True
    vp: Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
    note: Note | None = None

    def may_repeat(self, other: Entry) -> bool:
        return isinstance(other, Points) and (other.seat, other.vp) == (self.seat, self.vp)

    def describe(self, setup: Any) -> Text:
        name = setup.name(self.seat)
        if self.note:
            return Message("{name} got {vp:signed} by hand: {note}", name=name, vp=self.vp, note=isolated(self.note))
        return Message("{name} got {vp:signed} by hand", name=name, vp=self.vp)


class BaseTally(SeatEntry):
    """Figures read off the table. Each game adds its own `counts`."""

    kind = "tally"
    sheet = "figures"
    accepted_after_finish = settles = True
    final: bool = False

    @property
    def figures_given(self) -> set[str]:
        return set(self.model_dump(exclude_unset=True, exclude_none=True).get("counts", ()))

    def may_repeat(self, other: Entry) -> bool:
        """Two phones that count different things for a player complete each other."""
        if not isinstance(other, BaseTally) or other.seat != self.seat:
            return False
        return not self.figures_given.isdisjoint(other.figures_given)


class BeginCount(Entry):
    kind = "count"
    opens_phase = settles = True

    def describe(self, setup: Any) -> Text:
        return Message("The final count began")


class Finish(Entry):
    kind = "finish"
    opens_phase = settles = stops_clock = True

    def describe(self, setup: Any) -> Text:
        return Message("The game ended")


def entry(kind: str, seat: int | None = None, **fields: object) -> Json:
    """An entry as it stands in a record. Fields that are None are left out."""
    return {name: value for name, value in {"kind": kind, "seat": seat, **fields}.items() if value is not None}
