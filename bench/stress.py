"""Races, kills and restarts, on both databases: `python -m bench.stress`.

Two clients send every entry of each game and every play of a group at the same time, each until it is answered.
"""

import http.client
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random
from typing import Any

import click

from companion.core.refusal import Json
from tests.support import postgres
from tests.support.fleet_moves import random_fleet
from tests.support.groups import long_history
from tests.support.records import finished, pad, random_gaia, random_truckin, row, scored
from tests.support.server import Server

_MOST_KILLS, _MOST_TRIES, _PLAYS = 12, 600, 600


def _send(server: Any, path: str, bodies: Iterable[Json]) -> None:
    for body in bodies:
        for _ in range(_MOST_TRIES):
            try:
                status, reply = server.request("POST", path, body)
            except (OSError, http.client.HTTPException):
                status, reply = 503, "no answer"
            if status != 503:
                break
            time.sleep(0.1)
        if status not in (200, 201):
            raise click.ClickException(f"{status} for {str(body)[:200]}: {reply}")


def _stress(server: Any, records: list[Json], rng: Random) -> None:
    keys = [server.create(record | {"entries": []}) for record in records]
    logs = [[sent | {"id": f"e{n}"} for n, sent in enumerate(record["entries"])] for record in records]
    group = server.request("POST", "/api/groups", {"name": "Stress"})[1]["key"]
    history = long_history(_PLAYS)
    plays = [history | {"plays": history["plays"][:end]} for end in range(50, _PLAYS + 1, 50)]
    plays += [finished(pad(row("1", "2", str(number)))) for number in range(20)]
    work = [
        *((f"/api/tables/{key}/entries", log) for key, log in zip(keys, logs, strict=True)),
        (f"/api/groups/{group}/plays", plays),
    ]
    kills = 0
    with ThreadPoolExecutor(2 * len(work)) as pool:
        sending = [pool.submit(_send, server, path, bodies) for path, bodies in work * 2]
        while kills < _MOST_KILLS and wait(sending, rng.uniform(0.3, 1.5)).not_done:
            server.kill()
            server.start()
            kills += 1
    for sender in sending:
        sender.result()
    for key, record, log in zip(keys, records, logs, strict=True):
        stored = [sent["id"] for sent in server.entries(key)]
        if stored != [sent["id"] for sent in log] or server.summary(key)["players"] != scored(record)["players"]:
            raise click.ClickException(
                f"A table of {record['game']} has {len(stored)} of {len(log)} entries, or other scores."
            )
    if (counted := server.request("GET", f"/api/groups/{group}")[1]["plays"]) != _PLAYS + 20:
        raise click.ClickException(f"The group has {counted} of {_PLAYS + 20} plays.")
    click.echo(f"  {sum(map(len, logs))} entries and {counted} plays, each stored once, through {kills} kills")


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    records = [
        random_gaia(seed, with_map=True),
        random_fleet(seed),
        random_truckin(seed, 60, cards=True),
        pad(*(row(str(number), "3+4", "-1", round=number) for number in range(1, 60))),
    ]
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/t.db") as server:
        click.echo("SQLite")
        _stress(server, records, Random(seed))
    with (
        postgres.Cluster(postgres.find_programs()) as cluster,
        Server(cluster.new_database(), "--workers", "2") as server,
    ):
        click.echo("PostgreSQL, two workers")
        _stress(server, records, Random(seed))


main()
