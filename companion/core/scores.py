"""Totals, places and breakdowns, all from score lines."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import add
from typing import NamedTuple

from companion.core.messages import Message, Term, Text, capital, in_english, key_of
from companion.core.refusal import Json
from companion.core.replay import Replay
from companion.core.state import ScoreLine

OPENING = Term("opening", "At the start")
_START, _FINAL = Message.in_context("of the game, on a chart", "Start"), Message("Final")


def round_name(number: int) -> Message:
    return Message("Round {number}", number=number)


class Standing(NamedTuple):
    seat: int
    points: float
    score: float
    place: int


class Row(NamedTuple):
    """A label and a figure for each seat."""

    label: Text
    values: list[float]
    details: Sequence[Text] = ()


def standings(replay: Replay) -> list[Standing]:
    points = replay.state.points
    scores = points.copy()
    for line in replay.game.final_lines(replay.state):
        scores[line.seat] += line.vp
    placed = replay.game.contest(replay.state).places(scores)
    return [Standing(seat, points[seat], scores[seat], place) for seat, place in enumerate(placed)]


def yet_to_count(replay: Replay) -> dict[int, Sequence[Text]]:
    """What makes a result provisional. By seat, the figures that its count lacks; none where it has not counted."""
    uncounted: dict[int, Sequence[Text]] = dict.fromkeys(replay.game.contest(replay.state).uncounted, ())
    return dict(sorted((uncounted | dict(replay.game.missing_figures(replay.state))).items()))


def played_lines(replay: Replay) -> Iterator[tuple[int, ScoreLine]]:
    """Every point scored in play, with its round."""
    for seat in replay.state.seats:
        if opening := replay.game.opening_points + replay.setup.head_start(seat):
            yield 0, ScoreLine(seat, opening, OPENING, OPENING)
    for step in replay.steps:
        for line in step.outcome.lines:
            yield line.round or step.round, line


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    standings: list[Standing]
    played: list[Row]
    final: list[Row]
    by_source: list[Row]
    by_round: list[Row]

    @property
    def parts(self) -> list[Row]:
        """Rows that add up to the totals."""
        return self.played + self.final


def _rows(lines: Iterable[tuple[Text, ScoreLine]], seats: int) -> list[Row]:
    """Sums the lines under their headings, which are told apart by id."""
    rows: dict[Hashable, Row] = {}
    for heading, line in lines:
        if (key := key_of(heading)) not in rows:
            rows[key] = Row(capital(heading), [0] * seats)
        rows[key].values[line.seat] += line.vp
    return list(rows.values())


def _by_round(played: Iterable[tuple[int, ScoreLine]], rounds: int, seats: int) -> list[Row]:
    """Running totals. Each row's one detail is a short label for the chart's axis."""
    gained: list[list[float]] = [[0] * seats for _ in range(rounds + 1)]
    for number, line in played:
        gained[number][line.seat] += line.vp
    start, *later = accumulate(gained, lambda so_far, gains: list(map(add, so_far, gains)))
    return [Row(_START, start, [_START]), *(Row(round_name(n), sums, [str(n)]) for n, sums in enumerate(later, 1))]


def score_sheet(replay: Replay) -> ScoreSheet:
    seats, table = len(replay.state.points), standings(replay)
    played, final = list(played_lines(replay)), replay.game.final_lines(replay.state)
    # A total that was read off the score track includes the opening points, which leaves their row at zero.
    in_play = [
        row
        for row in _rows(((line.source, line) for _, line in played), seats)
        if key_of(row.label) != key_of(OPENING) or any(row.values)
    ]
    on_paper = sorted((line for _, line in played), key=lambda line: line.round or math.inf)
    in_rows = _rows(((round_name(line.round) if line.round else line.source, line) for line in on_paper), seats)
    last = [Row(_FINAL, [standing.score for standing in table], [_FINAL])] if final else []
    by_seat = sorted(final, key=lambda line: line.seat)
    return ScoreSheet(
        standings=table,
        played=in_rows if on_paper and on_paper[0].round else in_play,
        final=[
            row._replace(details=[line.detail for line in by_seat if key_of(capital(line.label)) == key_of(row.label)])
            for row in _rows(((line.label, line) for line in final), seats)
        ],
        by_source=in_play + _rows(((line.source, line) for line in final), seats),
        by_round=_by_round(played, replay.state.round, seats) + last,
    )


def summary(replay: Replay) -> Json:
    """What the API and `score --json` return. An `entry` is an index into the record, so it skips undone ones."""
    own = dict(replay.game.summary(replay.state))
    extras = own.pop("players", [{}] * len(replay.state.points))
    counting = [step for step in replay.steps if step.counts]
    return {
        "game": replay.game.id,
        "round": replay.state.round,
        "finished": replay.state.finished,
        "provisional": replay.state.finished and bool(yet_to_count(replay)),
        **own,
        "players": [
            {"name": replay.setup.players[row.seat].name, "score": row.score, "place": row.place, **extra}
            for row, extra in zip(standings(replay), extras, strict=True)
        ],
        "warnings": [
            {"entry": index, "message": in_english(warning), "code": warning.id}
            for index, step in enumerate(counting)
            for warning in step.outcome.warnings
        ],
        "not_counting": [
            {"id": step.item.id, "message": in_english(step.refusal.message), "code": step.refusal.code}
            for step in replay.steps
            if step.refusal
        ],
    }
