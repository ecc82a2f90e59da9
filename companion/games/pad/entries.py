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
    Message,
    Refusal,
    SeatEntry,
    Text,
    entry,
    isolated,
    joined,
    quoted,
    read_score,
)
from companion.core.words import figure
from companion.games.pad.setup import MOST_CATEGORIES, MOST_PLAYERS, MOST_ROUNDS, PadSetup

_SEATS = [str(seat) for seat in range(MOST_PLAYERS)]
_Typed = str | int | float | None


def _readable(typed: object) -> object:
    if typed is not None and (
        isinstance(typed, bool) or not isinstance(typed, str | int | float) or read_score(typed) is None
    ):
        message = Message("{typed} is no score. Give a number, or a sum such as 3+6-2.", typed=quoted(typed))
        raise Invalid(message, "unreadable-score")
    return typed


def _a_seat(key: str) -> str:
    if key not in _SEATS:
        raise Invalid(Message("There is no seat {seat}.", seat=quoted(key)), "unknown-seat")
    return key


def shown(score: float | None) -> str:
    return "" if score is None else figure(score)


def _heir(correction: Correction, seat: int) -> int | None:
    """The seat that gets this seat's scores after a correction: one in the same team, or else a former team-mate."""
    was: PadSetup = correction.was
    now: PadSetup = correction.now
    if seat >= len(was.players):
        return seat
    team = was.players[seat].team
    left = [new for old in (seat, *was.side(seat)) if (new := correction.find(SEATS, old)) is not None]
    loyal = [new for new in left if now.players[new].team == team]
    # If all have left the team, its new members get the scores, unless those who left have only renamed it.
    if team and not loyal and correction.joins_scores and not (left and set(left) >= set(now.side(left[0]))):
        loyal = [new for new, player in enumerate(now.players) if player.team == team]
    return next(iter(loyal + left), None)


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
    written_over = True
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    category: Index | None = None
    # By seat, as typed. None empties the cell.
    scores: dict[Annotated[str, AfterValidator(_a_seat)], Annotated[_Typed, BeforeValidator(_readable)]] = {}
    # Set when a correction has since made a team of these players. Their scores then add up to the team's cell.
    shares: bool = False

    @property
    def by_seat(self) -> dict[int, str | None]:
        return {int(seat): None if typed is None else str(typed) for seat, typed in self.scores.items()}

    def describe(self, setup: PadSetup) -> Text:
        def cell(seat: int, typed: str | None) -> Message:
            name = setup.name(seat) if self.shares else setup.side_name(seat)
            if typed is None:
                return Message("{name} blank", name=name)
            return Message("{name} {score}", name=name, score=read_score(typed))

        written = (cell(*one) for one in sorted(self.by_seat.items()) if one[1] is not None or not self.shares)
        cells = joined("commas", *written) or Message("No scores")
        if self.category is not None and self.category < len(setup.categories):
            return Message("{category}: {cells}", category=isolated(setup.categories[self.category]), cells=cells)
        return Message("Round {number}: {cells}", number=self.round, cells=cells) if self.round else cells

    def sheet_params(self) -> dict[str, str]:
        row = {"round": self.round, "category": self.category}
        return {name: str(value) for name, value in row.items() if value is not None}

    def pinned(self, round: int) -> Json:
        return {} if self.sheet_params() else {"round": round}

    def making_room_for(self, inserted: Entry, by: int) -> Self:
        if not (isinstance(inserted, Scores) and inserted.round and self.round):
            return self
        # An undone insertion may wait in the very row that closes, and must not move up into the one before.
        moves = self.round >= inserted.round if by > 0 else self.round > inserted.round
        return self.model_copy(update={"round": self.round + by}) if moves else self

    def may_repeat(self, other: Entry) -> bool:
        return False  # equal scores in two rows are two scores

    def meanings_after(self, earlier: Entry, round: int) -> list[tuple[Text, Json]] | None:
        if not isinstance(earlier, Scores) or self.sheet_params() != (earlier.sheet_params() or {"round": str(round)}):
            return None
        sent, theirs = entry("scores", scores=self.scores, shares=self.shares or None), earlier.by_seat
        if self.scores.keys().isdisjoint(earlier.scores):
            # A team's cell stands under one of its seats, and may hold this player's own score already.
            row = {name: int(value) for name, value in self.sheet_params().items()}
            return [(Message("Add mine to it"), sent | row)] if self.shares and not earlier.shares else None
        agree = all(
            read_score(theirs.get(s, typed) or "") == read_score(typed or "") for s, typed in self.by_seat.items()
        )
        same_row = Message("It is the same") if agree else Message("Mine replaces it")
        if self.category is None:
            return [(same_row, sent | {"round": self.round}), (Message("Mine is the next round"), sent)]
        later = (("", sent | {"category": row}) for row in range(self.category + 1, MOST_CATEGORIES))
        return [(same_row, sent | {"category": self.category}), *later]

    def carried_over(self, correction: Correction) -> Self:
        """A side that has left takes only its own cell along. The scores of sides that are joined add up."""
        scores: dict[str, _Typed] = {}
        shares = self.shares
        for seat, typed in ((int(seat), typed) for seat, typed in self.scores.items()):
            if (heir := correction.find(SEATS, seat) if self.shares else _heir(correction, seat)) is None:
                continue
            if correction.joins_scores and not self.shares and seat < len(correction.was.players):
                side = set(correction.now.side(heir))
                mates = side & {correction.find(SEATS, old) for old in correction.was.side(seat)}
                shares |= mates != side
                scores = {str(mate): None for mate in sorted(mates)} | scores
            scores[str(heir)] = typed
        if not scores:
            raise Refusal(Message("Its player is no longer in the setup."), code="removed-from-setup")
        if not shares:
            own = {str(_heir(correction, int(seat))) for seat in self.scores}
            scores = {seat: typed for seat, typed in scores.items() if seat in own}
        return (
            super()
            .carried_over(correction)
            .model_copy(update={"scores": scores} | ({"shares": True} if shares else {}))
        )


class Winner(_OfASide):
    """Says that a player won, with their team, whatever the totals are."""

    kind = sheet = "winner"
    accepted_after_finish = settles = goes_with_the_end = True
    won: bool = True
    # It holds only while that side has the best total.
    tie_break: bool = False

    def may_repeat(self, other: Entry) -> bool:
        return self == other

    def describe(self, setup: PadSetup) -> Text:
        names = setup.side_name(self.seat)
        if self.tie_break:
            return Message("{names} won the tie", names=names)
        return Message("{names} won", names=names) if self.won else Message("{names} lost", names=names)


class Place(_OfASide):
    """Gives a side the next place. It names no number, so a phone that is offline can tap several in a row."""

    kind = "place"
    sheet = "winner"
    accepted_after_finish = settles = goes_with_the_end = True
    # It shares the place that was given last.
    tied: bool = False
    # False takes its place away, and those behind it move up.
    placed: bool = True

    def describe(self, setup: PadSetup) -> Text:
        names = setup.side_name(self.seat)
        if not self.placed:
            return Message("The place of {names} was taken back", names=names)
        if self.tied:
            return Message("{names} shared the place", names=names)
        return Message("{names} took the next place", names=names)


class FirstPlayer(Entry):
    kind = "first"
    starts_clock = True
    # Counted from 1, as the die is that the server rolls for it.
    player: Annotated[int, Field(ge=1, le=MOST_PLAYERS)]

    def describe(self, setup: PadSetup) -> Text:
        return Message("{name} was drawn to start", name=setup.name(self.player - 1))

    def may_repeat(self, other: Entry) -> bool:
        return isinstance(other, FirstPlayer)

    def carried_over(self, correction: Correction) -> Self:
        return self.model_copy(update={"player": correction.index(SEATS, self.player - 1) + 1})


class StartClock(Entry):
    kind = "start-clock"
    starts_clock = True

    def describe(self, setup: PadSetup) -> Text:
        return Message("The clock was started")


class Pause(Entry):
    """Stops the clock until the next entry."""

    kind = "pause"
    stops_clock = True

    def describe(self, setup: PadSetup) -> Text:
        return Message("The clock was paused")
