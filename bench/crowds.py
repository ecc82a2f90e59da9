"""Many tables at once: a game night, a club, and a hall on PostgreSQL."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Any

import click

from bench.games import different_games
from bench.measuring import (
    beside,
    cut,
    late_in,
    megabytes,
    processor_seconds,
    seated_table,
    serving,
    spread,
)
from bench.phones import Table
from companion.core.refusal import Json
from tests.support import postgres

_CLUB_TABLES, _HALL_TABLES, _RATE, _SECONDS = 250, 1000, 50, 20
# A game of 450 entries in two and a half hours makes one every 20 seconds. This is twice that pace.
_NIGHT_TABLES, _SECONDS_A_TAP, _NIGHT_TAPS = 10, 10, 12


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
        tables += await asyncio.gather(
            *(seated_table(server, records[n % len(records)]) for n in range(start, start + 5))
        )
    found = []
    for fetching in rounds:
        for table in tables if fetching else ():
            table.hold_sheets()
        begun, used = time.perf_counter(), processor_seconds(server)
        found.append(taps := await _at_a_pace(tables, _RATE, _sized(_RATE * _SECONDS)))
        answered = sum(len(phone.fetches) for table in tables for phone in table.phones)
        each = (processor_seconds(server) - used) / len(taps) * 1000
        fetches = f", {answered / (time.perf_counter() - begun):.0f} fetches a second" if fetching else ""
        click.echo(f"  {megabytes(server)} MB, {each:.1f} ms of processor a tap{fetches}")
    for table in tables:
        table.leave()
    return found


def _crowds(records: list[Json], count: int, cluster: Any = None) -> None:
    with serving(cluster=cluster) as server:
        click.echo(f"{count} tables of {min(count, len(records))} different games:")
        ours = asyncio.run(_crowd(server, records, count, (False, True)))
    with serving(floor=True, cluster=cluster) as server:
        click.echo("The floor:")
        [bare] = asyncio.run(_crowd(server, records, count, (False,)))
    for name, times in zip(("Taps", "Taps while all phones fetch sheets"), ours, strict=True):
        click.echo(f"{name} / floor: {beside(times, bare)}; {times.count(None)} of {len(times)} lost")


def _sized(full: int) -> int:
    return max(1, full // 50) if click.get_current_context().params["small"] else full


def club(records: list[Json]) -> None:
    _crowds(different_games(_sized(_CLUB_TABLES)), _sized(_CLUB_TABLES))


def on_postgresql(records: list[Json]) -> None:
    with postgres.Cluster(postgres.find_programs()) as cluster:
        _crowds(different_games(_sized(_CLUB_TABLES)), _sized(_HALL_TABLES), cluster)


async def game_night(records: list[Json]) -> None:
    """The time between taps counts too, in which every stream still gets its heartbeats."""
    with serving() as server:
        games = islice(cycle(records), _NIGHT_TABLES)
        tables = [await seated_table(server, record, logged=late_in(record)) for record in games]
        for table in tables:
            table.hold_sheets()
            await table.tap()
            await table.fetched(1)  # a page's first fetch, of all its sheets, comes once a night
        begun, used = time.perf_counter(), processor_seconds(server)
        times = await _at_a_pace(tables, _NIGHT_TABLES / _SECONDS_A_TAP, _NIGHT_TABLES * _sized(_NIGHT_TAPS))
        for table in tables:
            await table.fetched(1 + _sized(_NIGHT_TAPS))
        share = (processor_seconds(server) - used) / (time.perf_counter() - begun)
        click.echo(
            f"{_NIGHT_TABLES} tables, each with a tap every {_SECONDS_A_TAP} s: {share:.1%} of a core, "
            f"{megabytes(server)} MB; p95 {spread(times)[1]:.0f} ms, {times.count(None)} of {len(times)} lost"
        )
        for table in tables:
            table.leave()


def memory(records: list[Json]) -> None:
    with serving() as server:
        readings = []
        for number, record in enumerate(islice(cycle(records), 2000), 1):
            key = server.create(cut(record))
            server.request("GET", f"/t/{key}")
            server.stream(f"/t/{key}/events").close()
            if number % 500 == 0:
                readings.append(f"{megabytes(server)} MB after {number}")
    click.echo(f"Tables opened and left: {', '.join(readings)}")
