"""The pad's cells, and who has won."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.core.game import BY_HAND
from companion.core.kit import (
    Checked,
    Contest,
    Entry,
    Outcome,
    Refusal,
    ScoreLine,
    State,
    Term,
    Warn,
    exact,
    isolated,
    nothing,
    read_score,
)
from companion.games.pad.entries import MOST_ROUNDS, Scores, SidePoints, Winner, shown
from companion.games.pad.setup import PadSetup

_ROUNDS = Term("rounds", "Rounds")


@dataclass
class Pad(State[PadSetup]):
    # By round or category, and then by a side's first seat: the score as it was typed.
    cells: dict[int, dict[int, str]] = field(default_factory=dict)
    # None until someone says.
    winners: set[int] | None = None


def _row(state: Pad, sent: Scores) -> int:
    if sent.category is not None:
        return sent.category
    taken = any(state.setup.side(seat)[0] in state.cells.get(state.round, ()) for seat in sent.by_seat)
    return sent.round or max(1, state.round + taken)


def _check_points(state: Pad, sent: Entry, warn: Warn) -> None:
    if state.setup.scoring == "winner":
        raise Refusal("This game has no points. Correct the setup to give it some.", code="no-points")


def _check_scores(state: Pad, sent: Scores, warn: Warn) -> None:
    setup = state.setup
    _check_points(state, sent, warn)
    if not sent.scores:
        raise Refusal("Give at least one score.", code="no-scores")
    if (last := max(sent.by_seat)) not in state.seats:
        raise Refusal(f"There is no seat {last}: the seats run from 0 to {state.seats[-1]}.", code="unknown-seat")
    if len({setup.side(seat)[0] for seat in sent.by_seat}) < len(sent.scores):
        raise Refusal("Those who play together have one score, and this gives them several.", code="one-score-a-side")
    if setup.scoring == "rounds" and sent.category is not None:
        raise Refusal("This game is scored by rounds, and has no categories.", code="wrong-row")
    if setup.scoring == "categories" and (sent.round or sent.category not in range(len(setup.categories))):
        raise Refusal("This game is scored by categories, and this names none of them.", code="wrong-row")
    if _row(state, sent) > MOST_ROUNDS:
        raise Refusal(f"The pad has {MOST_ROUNDS} rounds. Use points by hand from here on.", code="pad-full")


def _scores(state: Pad, sent: Scores, out: Outcome) -> None:
    setup, row = state.setup, _row(state, sent)
    cells, by_rounds = state.cells.setdefault(row, {}), sent.category is None
    source = _ROUNDS if by_rounds else isolated(setup.categories[row])
    for seat, typed in sent.by_seat.items():
        side = setup.side(seat)
        was, cells[side[0]] = read_score(cells.get(side[0], "")), typed
        gain = exact((read_score(typed) or 0) - (was or 0))
        out.lines += tuple(ScoreLine(one, gain, source, "", round=row if by_rounds else None) for one in side)
        if was is not None and gain:
            out.note(f"{setup.side_name(seat)} had {shown(was)}.")
    if by_rounds:
        state.round = max(state.round, row)


def _points(state: Pad, sent: SidePoints, out: Outcome) -> None:
    for seat in state.setup.side(sent.seat):
        out.score(seat, sent.vp, BY_HAND, "")


def _winner(state: Pad, sent: Winner, out: Outcome) -> None:
    side, so_far = set(state.setup.side(sent.seat)), state.winners or set()
    state.winners = so_far | side if sent.won else so_far - side
    if not state.winners and len(state.setup.sides) > 1:
        state.winners = None  # the totals decide again


RULES: Mapping[type[Entry], Checked[Pad]] = {
    Scores: Checked(_check_scores, _scores),
    SidePoints: Checked(_check_points, _points),
    Winner: Checked(nothing, _winner),
}


def contest(state: Pad) -> Contest:
    setup = state.setup
    must_be_said = setup.together or setup.scoring == "winner"
    return Contest(
        title=setup.title.strip(),
        wins=setup.wins,
        has_points=setup.scoring != "winner",
        teams=[player.team or "" for player in setup.players],
        together=setup.together,
        winners=state.winners or () if must_be_said else state.winners,
    )
