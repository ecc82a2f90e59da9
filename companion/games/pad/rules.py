"""The pad's cells, and who has won."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from companion.core.game import BY_HAND, no_such_seat
from companion.core.kit import (
    Checked,
    Contest,
    Entry,
    Finish,
    Message,
    Outcome,
    Refusal,
    ScoreLine,
    State,
    Term,
    Warn,
    exact,
    isolated,
    nothing,
    quoted,
    read_score,
)
from companion.core.sums import is_doubtful
from companion.games.pad.entries import FirstPlayer, Pause, Place, Scores, SidePoints, StartClock, Winner
from companion.games.pad.setup import MOST_ROUNDS, PadSetup

_ROUNDS = Term("rounds", "Rounds")


@dataclass
class Pad(State[PadSetup]):
    # By round or category, and then by seat: the score as it was typed. A side's cell adds up its seats'.
    cells: dict[int, dict[int, str]] = field(default_factory=dict)
    # None until someone says.
    winners: set[int] | None = None
    # Those of the winners who only won a tie.
    by_tie_break: set[int] = field(default_factory=set)
    # By row, each side's score as a number. The screen needs them all at every change.
    rows: dict[int, tuple[float | None, ...]] = field(default_factory=dict)
    # By seat, the points that stand in no row.
    by_hand: dict[int, float] = field(default_factory=dict)
    # The sides that have been given a place, the best first. Those of one list share theirs.
    order: list[list[int]] = field(default_factory=list)
    first_player: int | None = None
    clock_started: bool = False
    paused: bool = False

    @property
    def begun(self) -> bool:
        return bool(self.cells or self.by_hand or self.order) or self.winners is not None

    @property
    def timed(self) -> bool:
        """Scores that are all written at the end span only the counting, so they give the game no length."""
        return self.clock_started or self.round > 1

    def rank(self, seat: int) -> int | None:
        """How many of the given places are ahead of that seat's; None if it has none."""
        side = self.setup.side(seat)[0]
        return next((rank for rank, sides in enumerate(self.order) if side in sides), None)

    def lacking(self, row: int) -> list[int]:
        return [side for side in self.setup.sides if not self.cell(row, side)]

    def cell(self, row: int, seat: int) -> str:
        """The score of that seat's side; empty for none."""
        cells = self.cells.get(row, {})
        shares = [cells[one] for one in self.setup.side(seat) if one in cells]
        return "".join(shares) if len(shares) < 2 else str(exact(sum(read_score(share) or 0 for share in shares)))

    @property
    def unscored(self) -> list[int]:
        """The sides that have no score at all while others have, if that would win them the game."""
        sides = self.setup.sides
        blank = [
            side
            for column, side in enumerate(sides)
            if side not in self.by_hand and all(row[column] is None for row in self.rows.values())
        ]
        return blank if len(blank) < len(sides) and self.leads(blank) else []

    def leads(self, seats: Collection[int]) -> bool:
        """Whether one of them has the best total."""
        best = (min if self.setup.wins == "lowest" else max)(self.points)
        return any(self.points[seat] == best for seat in seats)


def _row(state: Pad, sent: Scores) -> int:
    if sent.category is not None:
        return sent.category
    if sent.shares:
        taken = not state.cells.get(state.round, {}).keys().isdisjoint(sent.by_seat)
    else:
        taken = any(state.cell(state.round, seat) for seat in sent.by_seat)
    return sent.round or max(1, state.round + taken)


def _check_points(state: Pad, sent: Entry, warn: Warn) -> None:
    if not state.setup.has_points:
        raise Refusal(Message("This game has no points. Correct the setup to give it some."), code="no-points")


def _check_scores(state: Pad, sent: Scores, warn: Warn) -> None:
    setup = state.setup
    _check_points(state, sent, warn)
    if not sent.scores:
        raise Refusal(Message("Give at least one score."), code="no-scores")
    if (last := max(sent.by_seat)) not in state.seats:
        raise no_such_seat(last, state.seats)
    if not sent.shares and len({setup.side(seat)[0] for seat in sent.by_seat}) < len(sent.scores):
        raise Refusal(
            Message("Those who play together have one score, and this gives them several."), code="one-score-a-side"
        )
    if setup.scoring == "rounds" and sent.category is not None:
        raise Refusal(Message("This game is scored by rounds, and has no categories."), code="wrong-row")
    if setup.scoring == "categories" and (sent.round or sent.category not in range(len(setup.categories))):
        raise Refusal(Message("This game is scored by categories, and this names none of them."), code="wrong-row")
    if _row(state, sent) > MOST_ROUNDS:
        raise Refusal(
            Message("The pad has {most} rounds. Use points by hand from here on.", most=MOST_ROUNDS), code="pad-full"
        )
    for typed in filter(is_doubtful, filter(None, sent.scores.values())):
        message = Message(
            "{typed} counts as {score}. If you mean another number, type it in plain digits.",
            typed=quoted(typed),
            score=read_score(typed),
        )
        warn(message, "doubtful-score")


def _scores(state: Pad, sent: Scores, out: Outcome) -> None:
    setup, row = state.setup, _row(state, sent)
    cells, by_rounds = state.cells.setdefault(row, {}), sent.category is None
    state.paused = False
    source = _ROUNDS if by_rounds else isolated(setup.categories[row])
    for seat, typed in sent.by_seat.items():
        side = setup.side(seat)
        was = read_score(state.cell(row, seat))
        for one in [seat] if sent.shares else side:
            cells.pop(one, None)
        if typed is not None:
            cells[seat] = typed
        gain = exact((read_score(state.cell(row, seat)) or 0) - (was or 0))
        out.lines += tuple(ScoreLine(one, gain, source, "", round=row if by_rounds else None) for one in side)
        if was is not None and gain and not sent.shares:
            out.note(Message("{names} had {score}.", names=setup.side_name(seat), score=was))
    state.rows[row] = tuple(read_score(state.cell(row, side)) for side in setup.sides)
    if by_rounds:
        state.round = max(state.round, row)


def _points(state: Pad, sent: SidePoints, out: Outcome) -> None:
    state.paused = False
    for seat in state.setup.side(sent.seat):
        state.by_hand[seat] = state.by_hand.get(seat, 0) + sent.vp
        out.score(seat, sent.vp, BY_HAND, "")


def _check_winner(state: Pad, sent: Winner, warn: Warn) -> None:
    if state.setup.by_places:
        raise Refusal(Message("In this game the first place wins. Give the places."), code="by-places")


def _winner(state: Pad, sent: Winner, out: Outcome) -> None:
    state.paused = False
    side, so_far = set(state.setup.side(sent.seat)), state.winners or set()
    state.winners = so_far | side if sent.won else so_far - side
    state.by_tie_break = state.by_tie_break | side if sent.tie_break else state.by_tie_break - side
    if not state.winners and len(state.setup.sides) > 1:
        state.winners = None  # the totals decide again


def _check_place(state: Pad, sent: Place, warn: Warn) -> None:
    if not state.setup.by_places:
        raise Refusal(Message("This game is not scored by places."), code="no-places")


def _place(state: Pad, sent: Place, out: Outcome) -> None:
    side, state.paused = state.setup.side(sent.seat)[0], False
    if sent.placed == (state.rank(side) is not None):
        out.redundant = True
    elif not sent.placed:
        state.order = [left for sides in state.order if (left := [one for one in sides if one != side])]
    elif sent.tied and state.order:
        state.order[-1].append(side)
    else:
        state.order.append([side])


def _check_first_player(state: Pad, sent: FirstPlayer, warn: Warn) -> None:
    if sent.player > len(state.seats):
        raise Refusal(Message("There is no player {number}.", number=sent.player), code="unknown-seat")


def _first_player(state: Pad, sent: FirstPlayer, out: Outcome) -> None:
    state.first_player = sent.player - 1
    state.clock_started, state.paused = True, False


def _start_clock(state: Pad, sent: StartClock, out: Outcome) -> None:
    out.redundant = state.timed and not state.paused
    state.clock_started, state.paused = True, False


def _pause(state: Pad, sent: Pause, out: Outcome) -> None:
    out.redundant, state.paused = state.paused, True


def _check_finish(state: Pad, sent: Finish, warn: Warn) -> None:
    if blank := state.unscored:
        names = map(state.setup.side_name, blank)
        warn(Message("No score was written for {names}, which counts as 0.", names=names), "no-score")


def _finish(state: Pad, sent: Finish, out: Outcome) -> None:
    state.finished = True


RULES: Mapping[type[Entry], Checked[Pad]] = {
    Scores: Checked(_check_scores, _scores),
    SidePoints: Checked(_check_points, _points),
    Winner: Checked(_check_winner, _winner),
    Place: Checked(_check_place, _place),
    FirstPlayer: Checked(_check_first_player, _first_player),
    StartClock: Checked(nothing, _start_clock),
    Pause: Checked(nothing, _pause),
    Finish: Checked(_check_finish, _finish),
}


def winners(state: Pad) -> set[int]:
    """Those who are said to have won. A tie-break counts only while that side still has the best total."""
    return {seat for seat in state.winners or () if seat not in state.by_tie_break or state.leads([seat])}


def _said_to_have_won(state: Pad) -> set[int] | None:
    """None where the totals or the places decide."""
    if state.order:
        return None
    must_be_said = state.setup.together or not state.setup.has_points
    return winners(state) if must_be_said or state.winners == set() else winners(state) or None


def contest(state: Pad) -> Contest:
    setup = state.setup
    # Those who were given no place share the last.
    ranks = [len(state.order) if rank is None else rank for rank in map(state.rank, state.seats)] if state.order else ()
    return Contest(
        title=setup.title.strip(),
        expansions=setup.expansions,
        wins=setup.wins,
        has_points=setup.has_points,
        teams=[player.team or "" for player in setup.players],
        roles=[player.plays_as or "" for player in setup.players],
        together=setup.together,
        winners=_said_to_have_won(state),
        ranks=ranks,
        first_player=state.first_player or 0,
        timed=state.timed,
    )
