"""The `score` command."""

import json
from pathlib import Path

import click
import wcwidth

from companion.core.documents import MAX_BYTES, read_json
from companion.core.record import explain, read_record
from companion.core.refusal import Refusal
from companion.core.replay import Replay
from companion.core.scores import score_sheet, summary
from companion.core.words import isolated, ordinal
from companion.games import GAMES


def _read(file: Path) -> Replay:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.", code="unreadable-file") from None
    return read_record(read_json(data), GAMES).replay


def _sheet(replay: Replay) -> str:
    sheet, players = score_sheet(replay), replay.setup.players
    rows = [["", *map(replay.setup.name, replay.state.seats)]]
    if any(player.role for player in players):
        rows.append(["", *(str(player.role) for player in players)])
    rows += [[str(row.label), *map(str, row.values)] for row in sheet.parts]
    rows.append(
        ["Total" if replay.state.finished else "Total if it ended now", *(str(s.score) for s in sheet.standings)]
    )
    rows.append(["Place", *(ordinal(standing.place) for standing in sheet.standings)])
    widths = [max(map(wcwidth.width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([wcwidth.ljust(label, widths[0]), *map(wcwidth.rjust, cells, widths[1:])]) for label, *cells in rows
    ]
    warnings = [f"Note on entry {note['entry']}: {note['message']}" for note in summary(replay)["warnings"]]
    return "\n".join(lines + warnings)


def print_score(file: Path, as_json: bool) -> bool:
    """Returns whether the record was accepted."""
    try:
        replay = _read(file)
    except Refusal as refusal:
        if as_json:
            click.echo(json.dumps({"error": str(refusal.message), "code": refusal.code, "entry": refusal.entry}))
        else:
            click.echo(f"{file}: {explain(refusal)}", err=True)
        return False
    title = isolated(replay.game.contest(replay.state).title or replay.game.title)
    progress = "finished" if replay.state.finished else f"round {replay.state.round}"
    click.echo(json.dumps(summary(replay)) if as_json else f"{file}: {title}, {progress}\n{_sheet(replay)}\n")
    return True
