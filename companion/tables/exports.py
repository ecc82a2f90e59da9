"""A game's record and result, as files and in other programs' formats."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import quote

from companion.core.changes import Change
from companion.core.messages import in_english
from companion.core.names import name_key
from companion.core.record import record_file, write_record
from companion.core.refusal import Refusal
from companion.core.replay import Replay
from companion.core.scores import score_sheet, standings, yet_to_count
from companion.core.setup_form import flatten
from companion.tables import keys
from companion.tables.durations import durations
from companion.tables.errors import StoreError
from companion.tables.service import Tables
from companion.tables.table import Table
from companion.tables.threads import in_thread
from companion.tables.times import moment

SOURCE_NAME = "Table Companion"
_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte order mark, Excel misreads names such as Zoë.
    return out.getvalue().encode("utf-8-sig")


def record_json(tables: Tables, table: Table) -> bytes:
    demo = {"demo": True} if tables.listed(table).demo else {}
    return in_thread(lambda: record_file(write_record(table.replay, table.history.setup) | demo), slow=table.is_long)


def note_export(tables: Tables, table: Table, phone: str) -> None:
    """The log says who has saved the secrets of a running game. A table that takes no change can still be saved."""
    fields = {name for path in flatten(table.history.setup) for name in path.split(".")}
    if fields & table.game.setup_model.secret_fields and not table.state.finished:
        with suppress(Refusal, StoreError):
            tables.change(table.key, Change(op="export", id=keys.new_id(), phone=phone))


def score_csv(replay: Replay) -> bytes:
    sheet = score_sheet(replay)
    status = ["Running"] if not replay.state.finished else ["Provisional"] if yet_to_count(replay) else []
    labels = (as_text(in_english(row.label)) for row in sheet.parts)
    rows: list[Sequence[object]] = [["Player", "Role", *["Status"] * len(status), *labels, "Total", "Place"]]
    has_points = replay.game.contest(replay.state).has_points
    for player, standing in zip(replay.setup.players, sheet.standings, strict=True):
        parts, total = (row.values[standing.seat] for row in sheet.parts), standing.score if has_points else ""
        rows.append([as_text(player.name), as_text(in_english(player.role)), *status, *parts, total, standing.place])
    return csv_file(rows)


def bg_stats_link(table: Table) -> str:
    """For a finished game, whose last phase is its finishing entry."""
    created = datetime.fromtimestamp(table.created_at, UTC)
    ended = moment(table.step(table.replay.phase).item.at) or created
    contest = table.contest
    game = {
        "name": in_english(table.title),
        "sourceGameId": f"{table.game.id}:{name_key(in_english(contest.title))}" if contest.title else table.game.id,
        "highestWins": contest.wins == "highest",
        "noPoints": not contest.has_points,
        "bggId": table.game.bgg_id or 0,
    }
    # The Android app fails on a missing field, even an optional one.
    play = {
        "sourceName": SOURCE_NAME,
        "sourcePlayId": table.id,
        "playDate": ended.strftime("%Y-%m-%d %H:%M:%S"),
        "durationMin": durations(table.replay).game,
        "game": game,
        # The link has no field for expansions. This one is shown as the board or variant.
        "board": ", ".join(map(in_english, contest.expansions)),
        "location": "",
        "comments": "",
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": name_key(player.name),
                "score": standing.score,
                "rank": standing.place,
                "role": in_english(contest.roles[standing.seat] if contest.roles else "") or in_english(player.role),
                "winner": standing.place == 1,
                "startPlayer": standing.seat == contest.first_player,
            }
            for player, standing in zip(table.replay.setup.players, standings(table.replay), strict=True)
        ],
    }
    return _BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")
