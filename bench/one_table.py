"""What one table costs: a tap, its update, opening it, and resolving its corrections."""

import asyncio
import os
import statistics
import time
from functools import partial
from itertools import cycle, islice

import click

from bench import browser
from bench.measuring import (
    TAPS_A_GAME,
    beside,
    cut,
    late_in,
    processor_seconds,
    seated_table,
    serving,
    spread,
)
from bench.phones import LOGGED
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
from tests.support.records import pad, row

KINDS = ("gaia", "map", "resources", "truckin")


async def tap_times(records: list[Json]) -> None:
    """The three take turns tap by tap, so that whatever else the machine does hits them alike."""
    times: list[list[float | None]] = [[], [], []]
    with serving() as server, serving(floor=True) as floor:
        for record in islice(cycle(records), 6):
            where = (server, 0), (floor, 0), (server, 3600)
            tables = [await seated_table(at, record, padding, late_in(record)) for at, padding in where]
            for _ in range(TAPS_A_GAME):
                for table, measured in zip(tables, times, strict=True):
                    measured.append(await table.tap())
                    await asyncio.sleep(0.02)
            for table in tables:
                table.leave()
    click.echo(f"One table / floor: {beside(times[0], times[1])}")
    click.echo(f"A log of 4,000 / one of 400: {beside(times[2], times[0])}")


async def updates(records: list[Json]) -> None:
    with serving() as server:
        for name in KINDS:
            record = whole_game(name)
            table = await seated_table(server, record, logged=late_in(record))
            for _ in range(TAPS_A_GAME - 5):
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


def processor(records: list[Json]) -> None:
    def long_pad(rounds: int) -> Json:
        rows = [row(*range(number, number + 12), round=number + 1) for number in range(rounds)]
        record: Json = pad(*rows, *(row(score, round=rounds) for score in range(TAPS_A_GAME)), names="ABCDEFGHIJKL")
        return record

    with serving() as server:
        cost, used = partial(browser.processor_for_a_tap, server), partial(processor_seconds, server)
        for name in ("map", "resources"):
            record = whole_game(name)
            none, four = (cost(record, late_in(record), pages, used) for pages in (0, 4))
            click.echo(
                f"{name}: processor for a tap, four pages / none: {four:.1f} / {none:.1f} ms = {four / none:.1f}x"
            )
        short, long = (cost(long_pad(rounds), rounds, 4, used) for rounds in (20, 200))
        click.echo(f"On a pad of 12 players, 200 rounds / 20: {long:.1f} / {short:.1f} ms = {long / short:.2f}x")


def opening(records: list[Json]) -> None:
    with serving() as server:
        store = Store(connect(server.database))
        for padding in (0, 3600):
            record = cut(records[0], padding)
            key, times = server.create(record | {"entries": []}), []
            for sent in record["entries"]:
                server.request("POST", f"/t/{key}/taps", {"id": os.urandom(8).hex(), "entries": [sent]})
            for _ in range(15):
                game.forget_parsed_entries()
                tables, start = Tables(store, GAMES), time.perf_counter()
                opened = tables.open(key)
                times.append((time.perf_counter() - start) * 1000)
            click.echo(f"Opening {len(opened.replay.steps)} entries: {statistics.median(times):.1f} ms")


def corrections(records: list[Json]) -> None:
    for count in (1_000, 10_000):
        adding = [Change(op="add", id=f"a{n}", entries=[entry("points", 0, vp=1, id=f"a{n}")]) for n in range(count)]
        undoing = [Change(op="undo", id=f"u{n}", targets=[f"a{n}"]) for n in range(count)]
        times = []
        for _ in range(5):
            start = time.perf_counter()
            History(GAMES["gaia"], records[0]["setup"]).after(adding + undoing)
            times.append((time.perf_counter() - start) * 1000)
        click.echo(f"Resolving {count} entries and as many undos: {statistics.median(times):.0f} ms")


def in_chromium(kind: str, records: list[Json]) -> None:
    record = whole_game(kind)
    with serving() as server:
        size, delays = browser.measure(server, record | {"entries": record["entries"][:-55][:LOGGED]})
    click.echo(f"{kind}: {size} bytes before the play screen is usable")
    for what, times in delays.items():
        click.echo("  {}: p50 {:.0f} ms, p95 {:.0f} ms".format(what, *spread(times)))
