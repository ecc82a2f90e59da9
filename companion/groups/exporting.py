"""A group as one file, and its plays as one CSV."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from companion.core.documents import values_in
from companion.core.messages import in_english
from companion.core.record import record_file, write_record
from companion.core.refusal import Json
from companion.core.sums import MAX_SCORE
from companion.groups import files
from companion.groups.ledger import Ledger
from companion.groups.people import People
from companion.groups.plays import Play, Seat
from companion.groups.service import Group, Groups
from companion.groups.text import label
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


def _player(seat: Seat, name: str) -> Json:
    """A table can hold what a result cannot: a total beyond any score, or a name that today's rules refuse."""
    fits = seat.score is not None and abs(seat.score) <= MAX_SCORE
    typed = seat.typed if fits or seat.score is None else str(seat.score)
    texts = {"typed": label(typed), "role": label(in_english(seat.role)), "team": label(seat.team)}
    player = _given({"name": label(name, "Unnamed"), "place": seat.place or 2} | texts)
    return player | {"score": seat.score} if fits else player


def _result(play: Play) -> Json:
    players = [_player(seat, name) for seat, (name, _) in zip(play.seats, play.links, strict=True)]
    wins = "lowest" if play.lowest_wins else ""
    about = {"expansions": play.expansions, "wins": wins, "together": play.together, "minutes": play.minutes}
    return _given({"title": label(play.title, "Unnamed game"), "players": players, **about, "bgg_id": play.bgg_id})


def _record(groups: Groups, play: Play) -> Json | None:
    """None for a table whose record would be refused, which must not keep all others from being imported."""
    tables = groups.tables
    if play.table:
        with suppress(NoSuchTable):
            row = tables.row(play.table.key)
            table = read_table(tables.store, row, tables.games[row.game])
            if not table.objection and len(table.state.seats) == len(play.seats):
                return in_thread(partial(write_record, table.replay, table.history.setup), slow=table.is_long)
    return None


def _written(play: Play, record: Json | None, people: People) -> Json:
    persons = [person if person in people.stored else None for _, person in play.links]
    fields = {"id": play.id, "played": play.played, "location": play.location, "note": play.note, "people": persons}
    unchanged = play.origin.as_imported == play.details
    origin = {"also": play.origin.also, "modified": play.origin.modified if unchanged else ""}
    if record:
        return _given(fields | origin | {"ignored": play.ignored, "demo": play.status == "demo", "record": record})
    return _given(fields | origin | {"ignored": bool(play.status), "result": _result(play)})


def _size(document: Json) -> tuple[int, int]:
    """In bytes and in values, each a little more than it takes up in a file."""
    file = record_file(document)
    return len(file), values_in(file.decode(), most=files.MAX_VALUES)


def _parts(head: Json, plays: Sequence[Json]) -> Iterator[bytes]:
    """Files that each keep to an import's limits. Any one play does, since a table's own limits are far lower."""
    head = head | {"all_parts": [play["id"] for play in plays]}
    part: list[Json] = []
    size, values = empty = _size(head | {"plays": []})
    for play in plays:
        own_size, own_values = _size({"play": play})
        if part and (size + own_size > files.MAX_BYTES or values + own_values > files.MAX_VALUES):
            yield record_file(head | {"plays": part})
            part, (size, values) = [], empty
        part.append(play)
        size, values = size + own_size, values + own_values
    yield record_file(head | {"plays": part})


def group_file(groups: Groups, group: Group) -> tuple[bytes, str]:
    """Its content and its suffix: JSON, or an archive of several where an import could not take it as one.

    It holds no key. Deleted plays are left out.
    """
    ledger = groups.ledger(group)
    records = {play.id: _record(groups, play) for play in ledger.shown if play.table}

    def file() -> tuple[bytes, str]:
        people = [_given(one._asdict() | {"name": label(one.name, "Unnamed")}) for one in ledger.people.stored.values()]
        head = {"format": files.FORMAT, "group": {"name": group.name}, "people": people}
        plays = [_written(play, records.get(play.id), ledger.people) for play in ledger.shown]
        whole, most = record_file(head | {"plays": plays}), files.MAX_VALUES
        if len(whole) <= files.MAX_BYTES and values_in(whole.decode(), most, most) <= most:
            return whole, "json"
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for number, part in enumerate(_parts(head, plays), 1):
                archive.writestr(f"part-{number}.json", part)
        return packed.getvalue(), "zip"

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
            who = as_text(seat.name), "no" if seat.person else "yes", as_text(seat.team), as_text(in_english(seat.role))
            won = ("yes" if seat.place == 1 else "no") if seat.place else ""
            yield [*about, *who, seat.score, as_text(seat.typed), seat.place or "", won]
        if not play.seats:
            yield [*about, *[""] * (len(_COLUMNS) - len(about))]


def plays_csv(ledger: Ledger) -> bytes:
    """A row for each player of each play."""
    return in_thread(lambda: csv_file(_rows(ledger)))
