"""A group as one JSON file, and its plays as one CSV."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from companion.core.record import record_file, write_record
from companion.core.refusal import Json
from companion.groups import files
from companion.groups.ledger import Ledger
from companion.groups.plays import Play
from companion.groups.service import Group, Groups
from companion.tables.errors import NoSuchTable
from companion.tables.exports import as_text, csv_file
from companion.tables.reading import read_table
from companion.tables.threads import in_thread

_COLUMNS = (
    *("Play", "Date", "Game", "Expansions", "Location", "Minutes", "Status", "Note"),
    *("Player", "Guest", "Team", "Role", "Score", "As typed", "Place", "Won"),
)


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value or name in ("people", "players")}


def _result(play: Play) -> Json:
    players = [
        _given({"name": name, "place": seat.place or 2, "typed": seat.typed, "role": seat.role, "team": seat.team})
        | ({} if seat.score is None else {"score": seat.score})
        for seat, (name, _) in zip(play.seats, play.links, strict=True)
    ]
    wins = "lowest" if play.lowest_wins else ""
    about = {"expansions": play.expansions, "wins": wins, "together": play.together, "minutes": play.minutes}
    return _given({"title": play.title, "players": players, **about})


def _record(groups: Groups, play: Play) -> Json | None:
    """None for a table whose record would be refused, which must not keep all others from being imported."""
    tables = groups.tables
    if play.table and (row := tables.store.by_key(play.table.key)) and row.game in tables.games:
        with suppress(NoSuchTable):
            table = read_table(tables.store, row, tables.games[row.game])
            if not table.objection and len(table.state.seats) == len(play.seats):
                return in_thread(partial(write_record, table.replay, table.history.setup), slow=table.is_long)
    return None


def group_json(groups: Groups, group: Group) -> bytes:
    """It holds no key. Deleted plays are left out."""
    ledger = groups.ledger(group)
    records = {play.id: _record(groups, play) for play in ledger.shown if play.table}

    def written(play: Play) -> Json:
        people = [person if person in ledger.people.stored else None for _, person in play.links]
        fields = {"id": play.id, "played": play.played, "location": play.location, "note": play.note, "people": people}
        if record := records.get(play.id):
            return _given(fields | {"ignored": play.ignored, "demo": play.status == "demo", "record": record})
        return _given(fields | {"ignored": bool(play.status), "result": _result(play)})

    def file() -> bytes:
        people = [_given(person._asdict()) for person in ledger.people.stored.values()]
        plays = list(map(written, ledger.shown))
        return record_file({"format": files.FORMAT, "group": {"name": group.name}, "people": people, "plays": plays})

    return in_thread(file)


def _rows(ledger: Ledger) -> Iterator[Sequence[object]]:
    yield _COLUMNS
    for number, play in enumerate(ledger.shown, 1):
        words = map(as_text, (play.title, "; ".join(play.expansions), play.location))
        about = [
            number,
            play.date,
            *words,
            play.minutes or "",
            play.status.capitalize() or "Counts",
            as_text(play.note),
        ]
        for seat in play.seats:
            who = as_text(seat.name), "no" if seat.person else "yes", as_text(seat.team), as_text(seat.role)
            won = ("yes" if seat.place == 1 else "no") if seat.place else ""
            yield [*about, *who, seat.score, as_text(seat.typed), seat.place or "", won]
        if not play.seats:
            yield [*about, *[""] * (len(_COLUMNS) - len(about))]


def plays_csv(ledger: Ledger) -> bytes:
    """A row for each player of each play."""
    return in_thread(lambda: csv_file(_rows(ledger)))
