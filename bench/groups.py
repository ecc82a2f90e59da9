"""Importing a group's history, and opening its pages."""

import json
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from bench.holding import ask, longest_wait
from companion.core.entry import entry
from tests.support.groups import long_history
from tests.support.records import pad, row

_SIZES = (2_000, 20_000)
_REPEATS = 5


def _cpu(server: Any) -> float:
    """The worker's processor time in milliseconds, which other programs on the machine do not add to."""
    master = server.process.pid
    worker = Path(f"/proc/{master}/task/{master}/children").read_text().split()[0]
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{worker}/task").glob("*/schedstat")) / 1e6


def _open(server: Any, path: str) -> tuple[float, float]:
    start, cpu = time.perf_counter(), _cpu(server)
    if (status := ask(server, "GET", path)[0]) != 200:
        raise RuntimeError(f"{path}: {status}")
    return (time.perf_counter() - start) * 1000, _cpu(server) - cpu


def _pages(server: Any, url: str) -> dict[str, str]:
    figures, plays = (server.request("GET", url + page)[1] for page in ("/statistics", ""))
    return {
        "plays": url,
        "a play": re.findall(rf"{url}/plays/\w+", plays)[0],
        "statistics": f"{url}/statistics",
        "of a person": re.findall(rf"{url}/statistics\?person=[\w-]+", figures)[0],
        "of a game": re.findall(rf"{url}/statistics\?game=[\w+]+", figures)[0],
        "people": f"{url}/people",
        "a setup": f"{url}/start?title=Game+5",
    }


def _shown(times: list[tuple[float, float]]) -> str:
    return "{:.0f} ms ({:.0f} CPU)".format(*map(statistics.median, zip(*times, strict=True)))


def measure(server: Any) -> Iterator[str]:
    for size in _SIZES:
        key = server.request("POST", "/api/groups", {"name": "Club"})[1]["key"]
        url, file, bystander = f"/g/{key}", json.dumps(long_history(size)).encode(), server.create(pad())
        send = partial(ask, server, "POST", f"/api/groups/{key}/plays", file)
        cpu = _cpu(server)
        wait, took = longest_wait(server, bystander, send)
        cpu, added = _cpu(server) - cpu, server.request("GET", f"/api/groups/{key}")[1]["plays"]
        if added != size:
            raise RuntimeError(f"Only {added} of {size} plays were imported.")
        yield f"{added} plays, {len(file) / 1e6:.1f} MB: {took:.0f} ms ({cpu:.0f} CPU), others waited {wait:.0f} ms"
        pages = _pages(server, url)
        table = _start(server, f"group={key}&title=Game+5&players.0.name=Player+1&players.1.name=Player+2")
        server.add(table, row(1, 2))
        server.add(table, entry("finish"))
        for name, path in pages.items():
            changed, again = [], []
            for number in range(_REPEATS):
                server.add(table, entry("points", number % 2, vp=10 * number))  # the winner changes
                changed.append(_open(server, path))
                again.append(_open(server, path))
            yield f"  {name}: {_shown(changed)} after a change, {_shown(again)} otherwise"
        server.kill()
        server.start().request("GET", f"/t/{bystander}/screen")
        yield f"  statistics, as the first page after a restart: {_shown([_open(server, pages['statistics'])])}"


def _start(server: Any, fields: str) -> str:
    with closing(server.connection()) as connection:
        connection.request("POST", "/new/pad", fields, {"Content-Type": "application/x-www-form-urlencoded"})
        return str(connection.getresponse().getheader("Location")).removeprefix("/t/")
