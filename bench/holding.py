"""How long the heaviest requests keep another table waiting."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from companion.core.documents import MAX_BYTES, MAX_VALUES
from companion.core.entry import entry
from companion.core.record import MAX_ENTRIES
from companion.core.refusal import Json
from tests.support.records import gaia, random_gaia, truckin


def _galaxy(seed: int) -> object:
    rng = Random(seed)
    ends = [(rng.randrange(n), n) for n in range(1, 30)] + [tuple(rng.sample(range(30), 2)) for _ in range(61)]
    planets = [{"name": f"World {n}"} for n in range(30)]
    return truckin(planets=planets, routes=[{"a": a, "b": b, "length": 3} for a, b in ends])


def _files() -> Iterator[tuple[str, Callable[[], object]]]:
    def sales(n: int) -> Json:
        return entry("tally", 0, counts={"sales": [[(n + line) % 999, 1] for line in range(999)]})

    def figures(n: int) -> Json:
        return entry("tally", n % 2, counts={"vp": n % 9999, "ore": n % 999, "research": {"gaia": n % 4}})

    yield "30 planets and 90 routes", lambda: _galaxy(1)
    yield "20,000 long notes", lambda: gaia(*(entry("points", 0, vp=1, note=f"{n:500}") for n in range(MAX_ENTRIES)))
    yield "20,000 tallies", lambda: gaia(*map(figures, range(MAX_ENTRIES)))
    yield "110 tallies of 999 sales", lambda: truckin(*map(sales, range(110)))
    yield "200,000 unknown ids", lambda: gaia(sectors=["x"] * 200_000)
    yield "20,000 wrong entries", lambda: gaia(*[entry("deliver", 0, rewards=["x"] * 40)] * MAX_ENTRIES)
    yield "140,000 lists", lambda: gaia() | {"more": [[]] * (MAX_VALUES // 7 - 100)}
    yield "too many lists", lambda: [[]] * (MAX_BYTES // 5)
    yield "long numbers", lambda: [10**4000] * 3900


def ask(server: Any, method: str, path: str, body: bytes | None = None) -> tuple[int, bytes]:
    with closing(server.connection()) as connection:
        connection.timeout = 300
        connection.request(method, path, body, {"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        return response.status, response.read()


def _use(server: Any, key: str) -> None:
    """The heaviest things that a table can be asked for."""
    for path in ("screen", "sheet/log", "sheet/breakdown", "record.json", "scores.csv", "sheet/moves?into="):
        ask(server, "GET", f"/t/{key}/{path}")
    taps: tuple[Json, ...] = (
        {"entries": [entry("tally", 0, counts={})]},
        {"op": "undo", "targets": ["0"]},
        {"entries": [entry("finish")]},
    )
    for number, tap in enumerate(taps):
        ask(server, "POST", f"/t/{key}/taps", json.dumps({"id": str(number), **tap}).encode())
    ask(server, "GET", f"/t/{key}")


def longest_wait(server: Any, bystander: str, work: Callable[[], object]) -> tuple[float, float]:
    """In milliseconds: the slowest of the taps at another table while `work` runs, and `work` itself."""
    worker, waits, began = threading.Thread(target=work), [0.0], time.perf_counter()
    worker.start()
    while worker.is_alive() and len(waits) < 5000:
        start = time.perf_counter()
        server.add(bystander, entry("points", 0, vp=0))
        waits.append(time.perf_counter() - start)
        time.sleep(0.005)
    worker.join()
    return max(waits) * 1000, (time.perf_counter() - began) * 1000


def measure(server: Any) -> Iterator[str]:
    for name, make in _files():
        body, replies = json.dumps(make()).encode(), list[tuple[int, bytes]]()
        bystander = server.create(random_gaia(1, 2))
        wait, took = longest_wait(server, bystander, partial(_import, server, body, replies))
        line = f"{name}: {replies[0][0]} in {took:.0f} ms, others waited {wait:.0f} ms"
        if replies[0][0] == 201:
            server.kill()
            server.start().request("GET", f"/t/{bystander}/screen")
            wait, _ = longest_wait(server, bystander, partial(_use, server, json.loads(replies[0][1])["key"]))
            line += f"; {wait:.0f} ms while it was opened, read and corrected"
        yield line


def _import(server: Any, body: bytes, replies: list[tuple[int, bytes]]) -> None:
    replies.append(ask(server, "POST", "/api/tables", body))
