"""Damaged records, BG Stats files and typed sums, under a cap on memory and time: `python -m bench.fuzz`.

Whatever is accepted is also shown, with every sheet that its page leads to.
"""

import json
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

import click

from companion.core.refusal import Json
from companion.core.sums import read_score
from companion.settings import Settings
from companion.store.schema import migrate, opened
from companion.web import create_app
from tests.support.fleet_moves import random_fleet
from tests.support.groups import long_history
from tests.support.records import finished, pad, random_gaia, random_truckin, row
from tests.support.web import sheets_in, tap

_MOST_BYTES, _MOST_SECONDS = 2_000_000_000, 2
_ODD: list[Any] = [
    None,
    True,
    False,
    0,
    1,
    3,
    -1,
    10**30,
    0.5,
    1e308,
    "",
    "\0",
    "\ud800",
    "x" * 5000,
    "=1+1",
    [],
    [[]],
    {},
    [0, 0],
]


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def _damaged(document: Json, rng: Random) -> bytes:
    document = deepcopy(document)
    places = list(_places(document if rng.random() < 0.6 else document.get("setup", document)))
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    kin = [one[name] for one, name in places if name == key]
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = deepcopy(rng.choice([rng.choice(_ODD), rng.choice(kin), other[other_key]]))
    text = json.dumps(document).encode()
    cut = rng.randrange(len(text))
    return text if rng.random() < 0.9 else text[:cut] + rng.randbytes(2) + text[cut + rng.randrange(9) :]


def _try(client: Any, document: Json, rng: Random) -> Iterator[Any]:
    body = _damaged(document, rng)
    group = client.post("/api/groups", json={"name": "Fuzz"}).json["key"]
    yield client.post(f"/api/groups/{group}/plays", data=body)
    yield client.get(f"/g/{group}")
    yield (made := client.post("/api/tables", data=body))
    if made.status_code == 201:
        yield tap(client, made.json["key"], op="sit", seat=0)
        yield (page := client.get(f"/t/{made.json['key']}"))
        yield from map(client.get, sorted(set(sheets_in(page.text)))[:12])


@click.command()
@click.option("--tries", default=1500)
@click.option("--seed", default=1)
def main(tries: int, seed: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    rng, statuses, slowest = Random(seed), Counter[int](), 0.0
    documents = [
        random_gaia(seed, rounds=2, turns=2, with_map=True),
        random_fleet(seed, rounds=1, turns=3),
        finished(random_gaia(seed, rounds=1, turns=1, players=2, by_round=True)),
        random_truckin(seed, 8, cards=True),
        finished(pad(row("1", "3+4", "-1", round=1))),
        long_history(4),
    ]
    with tempfile.TemporaryDirectory() as folder:
        with opened(database := f"sqlite:///{folder}/t.db") as engine:
            migrate(engine)
        app = create_app(Settings(database=database))
        for number in range(tries):
            client, begun = app.test_client(), time.process_time()
            # Each try comes from an address of its own, since one may start only so many tables.
            client.environ_base["REMOTE_ADDR"] = f"127.1.{number // 250}.{number % 250}"
            statuses.update(reply.status_code for reply in _try(client, rng.choice(documents), rng))
            for _ in range(100):
                read_score("".join(rng.choices("0123456789+-*/().,½ ²٣e", k=rng.choice((3, 8, 199)))))
            slowest = max(slowest, time.process_time() - begun)
    click.echo(
        f"Replies by status: {dict(sorted(statuses.items()))}. The slowest try took {slowest:.2f} s of processor."
    )
    if max(statuses) >= 500 or slowest > _MOST_SECONDS:
        raise click.ClickException("A try gave a server error, or took too long.")


main()
