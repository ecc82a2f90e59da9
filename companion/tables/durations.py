"""How long a game took, and each player's turns, from the times in its log."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from companion.core.entry import Entry, Finish, Points, SeatEntry
from companion.core.replay import Replay
from companion.tables.times import NIGHT, moment

# A longer wait for an entry, such as a meal, is part of the game and nobody's turn.
LONGEST_TURN = timedelta(minutes=30)
# After a longer one, the game had been put aside.
LONGEST_PAUSE = timedelta(hours=5)


class Durations(NamedTuple):
    """In minutes."""

    game: int
    by_seat: dict[int, int]


class Clock(NamedTuple):
    """Of a running game: the seconds that it has taken up to its last entry, and how long it may run on from there."""

    seconds: int
    last: datetime
    runs_for: int


def _mover(entry: Entry) -> int | None:
    return entry.seat if isinstance(entry, SeatEntry) and not (entry.settles or isinstance(entry, Points)) else None


def _longest_wait(after: Entry) -> timedelta:
    if after.stops_clock:
        return timedelta()
    return timedelta(seconds=NIGHT) if after.starts_clock else LONGEST_PAUSE


def _timed(replay: Replay) -> list[tuple[datetime, Entry]]:
    """The entries up to the end, in the order of their times. A forgotten one has the time at which it was added."""
    if replay.setup.options.score_sheet or not replay.game.contest(replay.state).timed:
        return []
    items = [step.item for step in replay.steps if step.counts and not step.outcome.answered]
    timed: list[tuple[datetime, Entry]] = []
    for at, item in sorted(((at, item) for item in items if (at := moment(item.at))), key=lambda pair: pair[0]):
        # A forgotten entry stands ahead of a pause in the log, and so does not end it.
        if not (timed and timed[-1][1].stops_clock and any(one.op == "insert" for one in item.revisions)):
            timed.append((at, item.entry))
        if isinstance(item.entry, Finish):
            break
    for end in (step.item for step in replay.steps if step.item.undone and isinstance(step.item.entry, Finish)):
        # The clock stood still until that end was taken back, and then went on as it had before.
        ended, reopened = moment(end.at), moment(end.revisions[-1].at)
        if ended and reopened and (before := [pair for pair in timed if pair[0] <= ended]):
            after = [pair for pair in timed[len(before) :] if pair[0] >= reopened]
            timed = [*before, (ended, end.entry), (reopened, before[-1][1]), *after]
    return timed


def _seconds(timed: list[tuple[datetime, Entry]]) -> int:
    waits = ((at - before, _longest_wait(entry)) for (before, entry), (at, _) in pairwise(timed))
    return sum(wait.seconds for wait, longest in waits if wait <= longest)


def durations(replay: Replay) -> Durations:
    """The wait for a move is its player's time. An answer to another's move comes in between, and stops no clock."""
    timed, turns = _timed(replay), Counter[int]()
    for (before, last), (at, entry) in pairwise(timed):
        if (wait := at - before) <= LONGEST_TURN and not last.stops_clock and (seat := _mover(entry)) is not None:
            turns[seat] += wait.seconds
    return Durations(round(_seconds(timed) / 60), {seat: round(seconds / 60) for seat, seconds in turns.items()})


def clock(replay: Replay) -> Clock | None:
    if not (timed := _timed(replay)):
        return None
    last, entry = timed[-1]
    return Clock(_seconds(timed), last, _longest_wait(entry).seconds)
