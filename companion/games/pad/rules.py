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
from companion.games.pad.entries import MOST_ROUNDS, Scores, SidePoints, Winner, shown
from companion.games.pad.setup import PadSetup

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
    if state.setup.scoring == "winner":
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
            score=shown(read_score(typed)),
        )
        warn(message, "doubtful-score")


def _scores(state: Pad, sent: Scores, out: Outcome) -> None:
    setup, row = state.setup, _row(state, sent)
    cells, by_rounds = state.cells.setdefault(row, {}), sent.category is None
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
            out.note(Message("{names} had {score}.", names=setup.side_name(seat), score=shown(was)))
    state.rows[row] = tuple(read_score(state.cell(row, side)) for side in setup.sides)
    if by_rounds:
        state.round = max(state.round, row)


def _points(state: Pad, sent: SidePoints, out: Outcome) -> None:
    for seat in state.setup.side(sent.seat):
        state.by_hand[seat] = state.by_hand.get(seat, 0) + sent.vp
        out.score(seat, sent.vp, BY_HAND, "")


def _winner(state: Pad, sent: Winner, out: Outcome) -> None:
    side, so_far = set(state.setup.side(sent.seat)), state.winners or set()
    state.winners = so_far | side if sent.won else so_far - side
    state.by_tie_break = state.by_tie_break | side if sent.tie_break else state.by_tie_break - side
    if not state.winners and len(state.setup.sides) > 1:
        state.winners = None  # the totals decide again


def _check_finish(state: Pad, sent: Finish, warn: Warn) -> None:
    if blank := state.unscored:
        names = map(state.setup.side_name, blank)
        warn(Message("No score was written for {names}, which counts as 0.", names=names), "no-score")


def _finish(state: Pad, sent: Finish, out: Outcome) -> None:
    state.finished = True


RULES: Mapping[type[Entry], Checked[Pad]] = {
    Scores: Checked(_check_scores, _scores),
    SidePoints: Checked(_check_points, _points),
    Winner: Checked(nothing, _winner),
    Finish: Checked(_check_finish, _finish),
}


def winners(state: Pad) -> set[int]:
    """Those who are said to have won. A tie-break counts only while that side still has the best total."""
    return {seat for seat in state.winners or () if seat not in state.by_tie_break or state.leads([seat])}


def contest(state: Pad) -> Contest:
    setup = state.setup
    must_be_said = setup.together or setup.scoring == "winner"
    return Contest(
        title=setup.title.strip(),
        wins=setup.wins,
        has_points=setup.scoring != "winner",
        teams=[player.team or "" for player in setup.players],
        together=setup.together,
        winners=winners(state) if must_be_said or state.winners == set() else winners(state) or None,
    )
