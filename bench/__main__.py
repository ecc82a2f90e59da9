"""Measures the product beside its floor, on 127.0.0.1. Needs Linux, Chromium and the tools of `./run test`."""

import asyncio
import json
import os
import platform
import re
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click

from bench import browser, groups, holding
from bench.games import different_games
from bench.phones import LOGGED, Phone, Table
from companion.core import game
from companion.core.changes import Change
from companion.core.entry import entry
from companion.core.history import History
from companion.core.refusal import Json
from companion.games import GAMES
from companion.store.engine import connect
from companion.store.tables import Store
from companion.tables.service import Tables
from tests.replays.games import whole_game
from tests.support import postgres
from tests.support.records import pad, row
from tests.support.server import APP, ROOT, Server

_TAPS_A_GAME = 50
_CLUB_TABLES, _HALL_TABLES, _RATE, _SECONDS = 250, 1000, 50, 20
# A game of 450 entries in two and a half hours makes one every 20 seconds. This is twice that pace.
_NIGHT_TABLES, _SECONDS_A_TAP, _NIGHT_TAPS = 10, 10, 12


@contextmanager
def _serving(floor: bool = False, cluster: Any = None) -> Iterator[Any]:
    """One worker on SQLite, or two on a PostgreSQL cluster."""
    command = (sys.executable, "-m", "bench.floor") if floor else APP
    with tempfile.TemporaryDirectory() as folder:
        options = (cluster.new_database(), "--workers", "2") if cluster else (f"sqlite:///{folder}/t.db",)
        with Server(*options, command=command, cwd=ROOT) as server:
            yield server


def _processes(server: Any) -> list[Path]:
    master = server.process.pid
    return [
        Path(f"/proc/{pid}") for pid in (master, *Path(f"/proc/{master}/task/{master}/children").read_text().split())
    ]


def _megabytes(server: Any) -> int:
    """Resident memory of the master and its workers together."""
    return (
        sum(int(re.findall(r"VmRSS:\s*(\d+)", (one / "status").read_text())[0]) for one in _processes(server)) // 1000
    )


def _processor_seconds(server: Any) -> float:
    """By each process's clock, with Linux's id for it, since that also counts the threads that have ended."""
    return sum(time.clock_gettime((~int(one.name) << 3) | 2) for one in _processes(server))


def _cut(record: Json, padding: int = 0, logged: int = LOGGED) -> Json:
    by_hand = [entry("points", n // 2 % 4, vp=(1, -1)[n % 2]) for n in range(padding)]
    return record | {"entries": by_hand + record["entries"][:logged]}


def _late_in(record: Json) -> int:
    """How many entries a table starts with, so that enough are left to tap."""
    return min(LOGGED, len(record["entries"]) - _TAPS_A_GAME - 5)


async def _table(server: Any, record: Json, padding: int = 0, logged: int = LOGGED) -> Table:
    key = await asyncio.to_thread(server.create, _cut(record, padding, logged))
    table = Table([Phone(server.port, key) for _ in record["setup"]["players"]], record["entries"][logged:])
    await table.sit_down()
    return table


def _spread(times: Sequence[float | None]) -> tuple[float, float]:
    cuts = statistics.quantiles([time for time in times if time is not None], n=20)
    return cuts[9], cuts[18]


def _beside(times: Sequence[float | None], floor: Sequence[float | None]) -> str:
    pairs = zip(("p50", "p95"), _spread(times), _spread(floor), strict=True)
    return ", ".join(f"{name} {ours:.1f} ms / {bare:.1f} ms = {ours / bare:.2f}x" for name, ours, bare in pairs)


async def _one_table(records: list[Json]) -> None:
    """The three take turns tap by tap, so that whatever else the machine does hits them alike."""
    times: list[list[float | None]] = [[], [], []]
    with _serving() as server, _serving(floor=True) as floor:
        for record in islice(cycle(records), 6):
            where = (server, 0), (floor, 0), (server, 3600)
            tables = [await _table(at, record, padding, _late_in(record)) for at, padding in where]
            for _ in range(_TAPS_A_GAME):
                for table, measured in zip(tables, times, strict=True):
                    measured.append(await table.tap())
                    await asyncio.sleep(0.02)
            for table in tables:
                table.leave()
    click.echo(f"One table / floor: {_beside(times[0], times[1])}")
    click.echo(f"A log of 4,000 / one of 400: {_beside(times[2], times[0])}")


_KINDS = ("gaia", "map", "resources", "truckin")


async def _updates(records: list[Json]) -> None:
    with _serving() as server:
        for name in _KINDS:
            record = whole_game(name)
            table = await _table(server, record, logged=_late_in(record))
            for _ in range(_TAPS_A_GAME - 5):
                await table.tap()
            table.hold_sheets()
            for count in range(1, 6):
                await table.tap()
                await table.fetched(count)
            table.leave()
            shares = [size / phone.sizes[0][1] for phone in table.phones for _, size in phone.sizes[1:]]
            sent = [size for phone in table.phones for size, _ in phone.sizes[1:]]
            first, *later = table.phones[0].fetches
            click.echo(f"{name}: the median update is {statistics.median(shares):.0%} of the first event")
            click.echo(f"  an update as sent: median {statistics.median(sent):.0f} bytes, at most {max(sent)}")
            click.echo(f"  sheets: {first} bytes, then a median of {statistics.median(later):.0f} a change")


def _processor(records: list[Json]) -> None:
    def long_pad(rounds: int) -> Json:
        rows = [row(*range(number, number + 12), round=number + 1) for number in range(rounds)]
        record: Json = pad(*rows, *(row(score, round=rounds) for score in range(_TAPS_A_GAME)), names="ABCDEFGHIJKL")
        return record

    with _serving() as server:
        cost, used = partial(browser.processor_for_a_tap, server), partial(_processor_seconds, server)
        for name in ("map", "resources"):
            record = whole_game(name)
            none, four = (cost(record, _late_in(record), pages, used) for pages in (0, 4))
            click.echo(
                f"{name}: processor for a tap, four pages / none: {four:.1f} / {none:.1f} ms = {four / none:.1f}x"
            )
        short, long = (cost(long_pad(rounds), rounds, 4, used) for rounds in (20, 200))
        click.echo(f"On a pad of 12 players, 200 rounds / 20: {long:.1f} / {short:.1f} ms = {long / short:.2f}x")


async def _at_a_pace(tables: Iterable[Table], rate: float, count: int) -> list[float | None]:
    """Times of so many taps, at `rate` a second and at each table in turn."""
    begun, taps = time.perf_counter(), []
    for number, table in enumerate(islice(cycle(tables), count)):
        await asyncio.sleep(begun + number / rate - time.perf_counter())
        taps.append(asyncio.create_task(table.tap()))
    return list(await asyncio.gather(*taps))


async def _crowd(server: Any, records: list[Json], count: int, rounds: Sequence[bool]) -> list[list[float | None]]:
    """Times of taps at a steady rate, for each round. In a round that is true, phones also fetch their sheets."""
    tables: list[Table] = []
    for start in range(0, count, 5):
        tables += await asyncio.gather(*(_table(server, records[n % len(records)]) for n in range(start, start + 5)))
    found = []
    for fetching in rounds:
        for table in tables if fetching else ():
            table.hold_sheets()
        begun, used = time.perf_counter(), _processor_seconds(server)
        found.append(taps := await _at_a_pace(tables, _RATE, _sized(_RATE * _SECONDS)))
        answered = sum(len(phone.fetches) for table in tables for phone in table.phones)
        each = (_processor_seconds(server) - used) / len(taps) * 1000
        fetches = f", {answered / (time.perf_counter() - begun):.0f} fetches a second" if fetching else ""
        click.echo(f"  {_megabytes(server)} MB, {each:.1f} ms of processor a tap{fetches}")
    for table in tables:
        table.leave()
    return found


def _crowds(records: list[Json], count: int, cluster: Any = None) -> None:
    with _serving(cluster=cluster) as server:
        click.echo(f"{count} tables of {min(count, len(records))} different games:")
        ours = asyncio.run(_crowd(server, records, count, (False, True)))
    with _serving(floor=True, cluster=cluster) as server:
        click.echo("The floor:")
        [bare] = asyncio.run(_crowd(server, records, count, (False,)))
    for name, times in zip(("Taps", "Taps while all phones fetch sheets"), ours, strict=True):
        click.echo(f"{name} / floor: {_beside(times, bare)}; {times.count(None)} of {len(times)} lost")


def _sized(full: int) -> int:
    return max(1, full // 50) if click.get_current_context().params["small"] else full


def _club(records: list[Json]) -> None:
    _crowds(different_games(_sized(_CLUB_TABLES)), _sized(_CLUB_TABLES))


def _on_postgresql(records: list[Json]) -> None:
    with postgres.Cluster(postgres.find_programs()) as cluster:
        _crowds(different_games(_sized(_CLUB_TABLES)), _sized(_HALL_TABLES), cluster)


async def _game_night(records: list[Json]) -> None:
    """The time between taps counts too, in which every stream still gets its heartbeats."""
    with _serving() as server:
        games = islice(cycle(records), _NIGHT_TABLES)
        tables = [await _table(server, record, logged=_late_in(record)) for record in games]
        for table in tables:
            table.hold_sheets()
            await table.tap()
            await table.fetched(1)  # a page's first fetch, of all its sheets, comes once a night
        begun, used = time.perf_counter(), _processor_seconds(server)
        times = await _at_a_pace(tables, _NIGHT_TABLES / _SECONDS_A_TAP, _NIGHT_TABLES * _sized(_NIGHT_TAPS))
        for table in tables:
            await table.fetched(1 + _sized(_NIGHT_TAPS))
        share = (_processor_seconds(server) - used) / (time.perf_counter() - begun)
        click.echo(
            f"{_NIGHT_TABLES} tables, each with a tap every {_SECONDS_A_TAP} s: {share:.1%} of a core, "
            f"{_megabytes(server)} MB; p95 {_spread(times)[1]:.0f} ms, {times.count(None)} of {len(times)} lost"
        )
        for table in tables:
            table.leave()


def _opening(records: list[Json]) -> None:
    with _serving() as server:
        store = Store(connect(server.database))
        for padding in (0, 3600):
            record = _cut(records[0], padding)
            key, times = server.create(record | {"entries": []}), []
            for sent in record["entries"]:
                server.request("POST", f"/t/{key}/taps", {"id": os.urandom(8).hex(), "entries": [sent]})
            for _ in range(15):
                game.forget_parsed_entries()
                tables, start = Tables(store, GAMES), time.perf_counter()
                opened = tables.open(key)
                times.append((time.perf_counter() - start) * 1000)
            click.echo(f"Opening {len(opened.replay.steps)} entries: {statistics.median(times):.1f} ms")


def _memory(records: list[Json]) -> None:
    with _serving() as server:
        readings = []
        for number, record in enumerate(islice(cycle(records), 2000), 1):
            key = server.create(_cut(record))
            server.request("GET", f"/t/{key}")
            server.stream(f"/t/{key}/events").close()
            if number % 500 == 0:
                readings.append(f"{_megabytes(server)} MB after {number}")
    click.echo(f"Tables opened and left: {', '.join(readings)}")


def _in_chromium(kind: str, records: list[Json]) -> None:
    record = whole_game(kind)
    with _serving() as server:
        size, delays = browser.measure(server, record | {"entries": record["entries"][:-55][:LOGGED]})
    click.echo(f"{kind}: {size} bytes before the play screen is usable")
    for what, times in delays.items():
        click.echo("  {}: p50 {:.0f} ms, p95 {:.0f} ms".format(what, *_spread(times)))


def _holding(records: list[Json]) -> None:
    with _serving() as server:
        for line in holding.measure(server):
            click.echo(f"{line}; {_megabytes(server)} MB")


def _groups(records: list[Json]) -> None:
    with _serving() as server:
        for line in groups.measure(server):
            click.echo(line)


def _corrections(records: list[Json]) -> None:
    for count in (1_000, 10_000):
        adding = [Change(op="add", id=f"a{n}", entries=[entry("points", 0, vp=1, id=f"a{n}")]) for n in range(count)]
        undoing = [Change(op="undo", id=f"u{n}", targets=[f"a{n}"]) for n in range(count)]
        times = []
        for _ in range(5):
            start = time.perf_counter()
            History(GAMES["gaia"], records[0]["setup"]).after(adding + undoing)
            times.append((time.perf_counter() - start) * 1000)
        click.echo(f"Resolving {count} entries and as many undos: {statistics.median(times):.0f} ms")


_PARTS: dict[str, Callable[[list[Json]], None]] = {
    "table": lambda records: asyncio.run(_one_table(records)),
    "updates": lambda records: asyncio.run(_updates(records)),
    "processor": _processor,
    "night": lambda records: asyncio.run(_game_night(records)),
    "club": _club,
    "postgresql": _on_postgresql,
    "open": _opening,
    "corrections": _corrections,
    "holding": _holding,
    "groups": _groups,
    **{f"browser-{kind}": partial(_in_chromium, kind) for kind in _KINDS},
    "memory": _memory,
}


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(list(_PARTS)), multiple=True)
@click.option("--small", is_flag=True, help="Runs night, club and postgresql briefly, only to see that they work.")
def main(files: tuple[Path, ...], only: tuple[str, ...], small: bool) -> None:
    """FILES are records, of which the long four-player games are used. Without any, the project's own on a map."""
    given = (json.loads(file.read_bytes()) for file in files)
    records = [r for r in given if len(r["setup"]["players"]) == 4 and _late_in(r) == LOGGED]
    records = records if files else [whole_game("map"), whole_game("resources")]
    if not records:
        raise click.ClickException(f"None of these has four players and over {LOGGED + _TAPS_A_GAME + 5} entries.")
    click.echo(
        f"{len(records)} games; Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}"
    )
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # a socket for every phone
    for name in only or _PARTS:
        _PARTS[name](records)


if __name__ == "__main__":
    main()
