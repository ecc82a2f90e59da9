"""What the parts of the benchmark share: servers, their memory and time, tables in play, and percentiles."""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bench.phones import LANGUAGES, LOGGED, Phone, Table
from companion.core.entry import entry
from companion.core.refusal import Json
from tests.support.server import APP, ROOT, Server

TAPS_A_GAME = 50


@contextmanager
def serving(floor: bool = False, cluster: Any = None) -> Iterator[Any]:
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


def megabytes(server: Any) -> int:
    """Resident memory of the master and its workers together."""
    return (
        sum(int(re.findall(r"VmRSS:\s*(\d+)", (one / "status").read_text())[0]) for one in _processes(server)) // 1000
    )


def processor_seconds(server: Any) -> float:
    """By each process's clock, with Linux's id for it, since that also counts the threads that have ended."""
    return sum(time.clock_gettime((~int(one.name) << 3) | 2) for one in _processes(server))


def cut(record: Json, padding: int = 0, logged: int = LOGGED) -> Json:
    by_hand = [entry("points", n // 2 % 4, vp=(1, -1)[n % 2]) for n in range(padding)]
    return record | {"entries": by_hand + record["entries"][:logged]}


def late_in(record: Json) -> int:
    """How many entries a table starts with, so that enough are left to tap."""
    return min(LOGGED, len(record["entries"]) - TAPS_A_GAME - 5)


async def seated_table(server: Any, record: Json, padding: int = 0, logged: int = LOGGED) -> Table:
    key = await asyncio.to_thread(server.create, cut(record, padding, logged))
    languages = LANGUAGES[: len(record["setup"]["players"])]
    table = Table([Phone(server.port, key, language) for language in languages], record["entries"][logged:])
    await table.sit_down()
    return table


def spread(times: Sequence[float | None]) -> tuple[float, float]:
    cuts = statistics.quantiles([time for time in times if time is not None], n=20)
    return cuts[9], cuts[18]


def beside(times: Sequence[float | None], floor: Sequence[float | None]) -> str:
    pairs = zip(("p50", "p95"), spread(times), spread(floor), strict=True)
    return ", ".join(f"{name} {ours:.1f} ms / {bare:.1f} ms = {ours / bare:.2f}x" for name, ours, bare in pairs)
