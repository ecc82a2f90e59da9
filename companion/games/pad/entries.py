"""What is written on the pad."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field

from companion.core.entry import Points
from companion.core.kit import (
    SEATS,
    Correction,
    Entry,
    Index,
    Invalid,
    Json,
    Refusal,
    SeatEntry,
    entry,
    isolated,
    quoted,
    read_score,
)
from companion.core.words import figure
from companion.games.pad.setup import MOST_PLAYERS, PadSetup

MOST_ROUNDS = 200
_SEATS = [str(seat) for seat in range(MOST_PLAYERS)]


def _readable(typed: object) -> object:
    if type(typed) not in (str, int, float) or read_score(typed) is None:  # type: ignore[arg-type]
        raise Invalid(f"{quoted(typed)} is no score. Give a number, or a sum such as 3+6-2.", "unreadable-score")
    return typed


def _a_seat(key: str) -> str:
    if key not in _SEATS:
        raise Invalid(f"There is no seat {quoted(key)}.", "unknown-seat")
    return key


def shown(score: float | None) -> str:
    return "" if score is None else figure(score)


def _heir(correction: Correction, seat: int) -> int | None:
    """A score is its side's, so it goes to whoever is still in that team, or else to whoever is left of it."""
    was: PadSetup = correction.was
    if seat >= len(was.players):
        return seat
    left = [new for old in (seat, *was.side(seat)) if (new := correction.find(SEATS, old)) is not None]
    loyal = (new for new in left if correction.now.players[new].team == was.players[seat].team)
    return next(loyal, left[0] if left else None)


class _OfASide(SeatEntry):
    def carried_over(self, correction: Correction) -> Self:
        heir = _heir(correction, self.seat)
        return super().carried_over(correction) if heir is None else self.model_copy(update={"seat": heir})


class SidePoints(_OfASide, Points):
    """Points by hand, for a player's whole side."""


class Scores(Entry):
    """Fills cells of one row. With neither `round` nor `category`, that is the first round with room for them all."""

    kind = sheet = "scores"
    refers_to = {"category": "categories"}
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    category: Index | None = None
    # By seat, as typed.
    scores: dict[Annotated[str, AfterValidator(_a_seat)], Annotated[str | int | float, BeforeValidator(_readable)]] = {}

    @property
    def by_seat(self) -> dict[int, str]:
        return {int(seat): str(typed) for seat, typed in self.scores.items()}

    def describe(self, setup: PadSetup) -> str:
        row = f"Round {self.round}: " if self.round else ""
        if self.category is not None and self.category < len(setup.categories):
            row = f"{isolated(setup.categories[self.category])}: "
        cells = (f"{setup.side_name(seat)} {shown(read_score(typed))}" for seat, typed in sorted(self.by_seat.items()))
        return row + (", ".join(cells) or "No scores")

    def sheet_params(self) -> dict[str, str]:
        return {name: str(value) for name in ("round", "category") if (value := getattr(self, name)) is not None}

    def pinned(self, round: int) -> Json:
        return {} if self.sheet_params() else {"round": round}

    def meanings_after(self, earlier: Entry, round: int) -> list[tuple[str, Json]] | None:
        if self.sheet_params() or not isinstance(earlier, Scores) or self.scores.keys().isdisjoint(earlier.scores):
            return None
        sent, row = entry("scores", scores=self.scores), earlier.round or round
        agree = all(
            read_score(earlier.scores.get(seat, typed)) == read_score(typed) for seat, typed in self.scores.items()
        )
        same_row = f"Mine is round {row} too" if agree else f"Mine replaces it in round {row}"
        return [(same_row, sent | {"round": row}), ("Mine is the next round", sent)]

    def carried_over(self, correction: Correction) -> Self:
        """A side that has left takes only its own cell along."""
        moved = {_heir(correction, int(seat)): typed for seat, typed in self.scores.items()}
        if list(moved) == [None]:
            raise Refusal("Its player is no longer in the setup.", code="removed-from-setup")
        scores = {str(seat): typed for seat, typed in moved.items() if seat is not None}
        return super().carried_over(correction).model_copy(update={"scores": scores})


class Winner(_OfASide):
    """Says that a player won, with their team, whatever the totals are."""

    kind = sheet = "winner"
    accepted_after_finish = settles = True
    won: bool = True

    def describe(self, setup: PadSetup) -> str:
        return f"{setup.side_name(self.seat)} {'won' if self.won else 'lost'}"
