"""How long a game took, and each player's turns, from the times in its log."""

from collections import Counter
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from companion.core.entry import Finish, Points, SeatEntry
from companion.core.replay import Replay, Step
from companion.tables.times import moment

# A longer wait for an entry, such as a meal, is part of the game and nobody's turn.
LONGEST_TURN = timedelta(minutes=30)
# After a longer one, the game had been put aside.
LONGEST_PAUSE = timedelta(hours=5)
_MINUTE = timedelta(minutes=1)


class Durations(NamedTuple):
    """In minutes."""

    game: int
    by_seat: dict[int, int]


def _mover(step: Step) -> int | None:
    entry = step.item.entry
    return entry.seat if isinstance(entry, SeatEntry) and not (entry.settles or isinstance(entry, Points)) else None


def durations(replay: Replay) -> Durations:
    """The wait for a move is its player's time. An answer to another's move comes in between, and stops no clock."""
    if replay.setup.options.score_sheet:
        return Durations(0, {})
    steps = [step for step in replay.steps if step.counts and not step.outcome.answered]
    end = next((index for index, step in enumerate(steps) if isinstance(step.item.entry, Finish)), len(steps))
    # A forgotten entry has the time at which it was added.
    timed = [(at, _mover(step)) for step in steps[: end + 1] if (at := moment(step.item.at))]
    timed.sort(key=lambda pair: pair[0])
    game, turns = 0.0, Counter[int]()
    for (before, _), (at, seat) in pairwise(timed):
        if (wait := at - before) <= LONGEST_PAUSE:
            game += wait / _MINUTE
        if wait <= LONGEST_TURN and seat is not None:
            turns[seat] += wait.seconds
    return Durations(round(game), {seat: round(seconds / 60) for seat, seconds in turns.items()})
