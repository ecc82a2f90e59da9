"""Measures the product beside its floor, on 127.0.0.1. Needs Linux, Chromium and the tools of `./run test`."""

import asyncio
import json
import os
import platform
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click

from bench import browser, holding
from bench.phones import LOGGED, Phone, Table
from companion.core import game
from companion.core.entry import entry
from companion.core.history import Change, History
from companion.core.refusal import Json
from companion.games import GAMES
from companion.store.engine import connect
from companion.store.log import Store
from companion.tables.service import Tables
from tests.support.records import random_gaia, random_truckin
from tests.support.server import APP, ROOT, Server

_TAPS_A_GAME = 50
_CLUB_TABLES, _CLUB_RATE, _CLUB_SECONDS = 250, 50, 20


@contextmanager
def _serving(floor: bool = False) -> Iterator[Any]:
    command = (sys.executable, "-m", "bench.floor") if floor else APP
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/t.db", command=command, cwd=ROOT) as server,
    ):
        yield server


def _megabytes(server: Any) -> int:
    """Resident memory of the master and its worker together."""
    master = server.process.pid
    pids = [master, *Path(f"/proc/{master}/task/{master}/children").read_text().split()]
    return sum(int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) for pid in pids) // 1000


def _cut(record: Json, padding: int = 0) -> Json:
    by_hand = [entry("points", n // 2 % 4, vp=(1, -1)[n % 2]) for n in range(padding)]
    return record | {"entries": by_hand + record["entries"][:LOGGED]}


async def _table(server: Any, record: Json, padding: int = 0) -> Table:
    key = server.create(_cut(record, padding))
    table = Table([Phone(server.port, key) for _ in record["setup"]["players"]], record["entries"][LOGGED:])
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
    sizes = []
    with _serving() as server, _serving(floor=True) as floor:
        for record in islice(cycle(records), 6):
            tables = [await _table(server, record), await _table(floor, record), await _table(server, record, 3600)]
            for _ in range(_TAPS_A_GAME):
                for table, measured in zip(tables, times, strict=True):
                    measured.append(await table.tap())
                    await asyncio.sleep(0.02)
            sizes += [size for phone in tables[0].phones for size in phone.sizes]
            for table in tables:
                table.leave()
        truckin = await _table(server, random_truckin(1, 60))
        truckin.leave()
    click.echo(f"One table / floor: {_beside(times[0], times[1])}")
    click.echo(f"A log of 4,000 / one of 400: {_beside(times[2], times[0])}")
    click.echo(f"Largest live update: {max(sizes)} bytes; late in Space Truckin' {max(truckin.phones[0].sizes)} bytes")


async def _club(records: list[Json], floor: bool) -> tuple[list[float | None], int]:
    with _serving(floor) as server:
        tables = [await _table(server, record) for record in islice(cycle(records), _CLUB_TABLES)]
        start, taps = time.perf_counter(), []
        for number, table in enumerate(islice(cycle(tables), _CLUB_RATE * _CLUB_SECONDS)):
            await asyncio.sleep(start + number / _CLUB_RATE - time.perf_counter())
            taps.append(asyncio.create_task(table.tap()))
        times, memory = await asyncio.gather(*taps), _megabytes(server)
        for table in tables:
            table.leave()
    return times, memory


def _clubs(records: list[Json]) -> None:
    (ours, memory), (bare, bare_memory) = (asyncio.run(_club(records, floor)) for floor in (False, True))
    click.echo(f"250 tables / floor: {_beside(ours, bare)}; {ours.count(None)} of {len(ours)} lost")
    click.echo(f"250 tables: {memory} MB; the floor {bare_memory} MB")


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


def _in_chromium(records: list[Json]) -> None:
    with _serving() as server:
        for name, record in (("Gaia Project", _cut(records[0])), ("Space Truckin'", random_truckin(1, 60))):
            size, delays = browser.measure(server, record)
            click.echo(f"{name}: first load {size} bytes")
            for slowed, times in delays.items():
                click.echo("  tap to paint, {}: p50 {:.0f} ms, p95 {:.0f} ms".format(slowed, *_spread(times)))


def _holding(records: list[Json]) -> None:
    with _serving() as server:
        for line in holding.measure(server):
            click.echo(f"{line}; {_megabytes(server)} MB")


def _corrections(records: list[Json]) -> None:
    for count in (1_000, 10_000):
        adding = [Change(op="add", id=f"a{n}", entries=[entry("points", 0, vp=1, id=f"a{n}")]) for n in range(count)]
        undoing = [Change(op="undo", id=f"u{n}", targets=[f"a{n}"]) for n in range(count)]
        start = time.perf_counter()
        History(GAMES["gaia"], records[0]["setup"]).after(adding + undoing)
        click.echo(f"Resolving {count} entries and as many undos: {(time.perf_counter() - start) * 1000:.0f} ms")


_PARTS = {
    "table": lambda records: asyncio.run(_one_table(records)),
    "club": _clubs,
    "open": _opening,
    "corrections": _corrections,
    "holding": _holding,
    "browser": _in_chromium,
    "memory": _memory,
}


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(list(_PARTS)), multiple=True)
def main(files: tuple[Path, ...], only: tuple[str, ...]) -> None:
    """FILES are records, of which the long four-player games are used. Without any, games are made up."""
    given = [json.loads(file.read_bytes()) for file in files] or [random_gaia(seed, turns=16) for seed in range(12)]
    records = [r for r in given if len(r["setup"]["players"]) == 4 and len(r["entries"]) > LOGGED + _TAPS_A_GAME + 5]
    if not records:
        raise click.ClickException(f"None of these has four players and over {LOGGED + _TAPS_A_GAME + 5} entries.")
    click.echo(
        f"{len(records)} games; Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}"
    )
    for name in only or _PARTS:
        _PARTS[name](records)


main()
