"""Totals, places and breakdowns, all from score lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.refusal import Json
from companion.core.replay import Replay
from companion.core.state import ScoreLine
from companion.core.words import sentence_case

OPENING = "At the start"


class Standing(NamedTuple):
    seat: int
    points: int
    score: int
    place: int


class Row(NamedTuple):
    """A label and a figure for each seat."""

    label: str
    values: list[int]
    details: Sequence[str] = ()


def places(values: Sequence[int]) -> list[int]:
    """Highest first; ties share the better place."""
    return [1 + sum(other > value for other in values) for value in values]


def standings(replay: Replay) -> list[Standing]:
    points = replay.state.points
    scores = points.copy()
    for line in replay.game.final_lines(replay.state):
        scores[line.seat] += line.vp
    return [Standing(seat, points[seat], scores[seat], place) for seat, place in enumerate(places(scores))]


def played_lines(replay: Replay) -> Iterator[tuple[int, ScoreLine]]:
    """Every point scored in play, with its round."""
    if opening := replay.game.opening_points:
        yield from ((0, ScoreLine(seat, opening, OPENING, OPENING)) for seat in replay.state.seats)
    for step in replay.steps:
        for line in step.outcome.lines:
            yield step.round, line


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


def score_sheet(replay: Replay) -> ScoreSheet:
    seats = len(replay.state.points)

    def rows(lines: Sequence[tuple[str, ScoreLine]]) -> list[Row]:
        sums: dict[str, list[int]] = {}
        for label, line in lines:
            sums.setdefault(label, [0] * seats)[line.seat] += line.vp
        return [Row(sentence_case(label), values) for label, values in sums.items()]

    played = list(played_lines(replay))
    final = replay.game.final_lines(replay.state)
    gained = [[0] * seats for _ in range(replay.state.round + 1)]
    for number, line in played:
        gained[number][line.seat] += line.vp
    by_round, running = [], [0] * seats
    for number, gains in enumerate(gained):
        running = [so_far + gain for so_far, gain in zip(running, gains, strict=True)]
        by_round.append(Row(f"Round {number}" if number else "Start", running))
    table = standings(replay)
    if final:
        by_round.append(Row("Final", [standing.score for standing in table]))
    # A score track that was read as a whole has taken the opening points in.
    in_play = [
        row for row in rows([(line.source, line) for _, line in played]) if row.label != OPENING or any(row.values)
    ]
    return ScoreSheet(
        standings=table,
        played=in_play,
        final=[
            row._replace(details=[line.detail for line in sorted(final) if sentence_case(line.label) == row.label])
            for row in rows([(line.label, line) for line in final])
        ],
        by_source=in_play + rows([(line.source, line) for line in final]),
        by_round=by_round,
    )


def summary(replay: Replay) -> Json:
    """The summary of the public contract. Indexes are those of the record, which holds what counts."""
    own = dict(replay.game.summary(replay.state))
    extras = own.pop("players", [{}] * len(replay.state.points))
    counting = [step for step in replay.steps if step.counts]
    return {
        "game": replay.game.id,
        "round": replay.state.round,
        "finished": replay.state.finished,
        **own,
        "players": [
            {"name": replay.setup.players[row.seat].name, "score": row.score, "place": row.place, **extra}
            for row, extra in zip(standings(replay), extras, strict=True)
        ],
        "warnings": [
            {"entry": index, "message": message}
            for index, step in enumerate(counting)
            for message in step.outcome.warnings
        ],
        "not_counting": [
            {"id": step.item.id, "message": step.refusal.message} for step in replay.steps if step.refusal
        ],
    }
