"""Races, kills and restarts, on both databases: `python -m bench.stress`.

Two clients send every entry of each game and every play of a group at the same time, each until it is answered. Two
more play each game against computers, which must go move for move as it does on a server that is left alone.
"""

import http.client
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from random import Random
from typing import Any

import click

from companion.core.luck import Luck
from companion.core.refusal import Json
from companion.core.screen import Viewer
from tests.support import alone, postgres
from tests.support.choices import choices_in
from tests.support.fleet_moves import random_fleet
from tests.support.groups import long_history
from tests.support.records import finished, pad, random_gaia, random_truckin, replay_of, row, scored
from tests.support.server import ROOT, SEEDED_APP, Server

_MOST_KILLS, _MOST_TRIES, _MOST_TURNS, _PLAYS = 12, 600, 1000, 600


def _ask(server: Any, method: str, path: str, body: Json | None = None) -> Any:
    for _ in range(_MOST_TRIES):
        try:
            status, reply = server.request(method, path, body)
        except (OSError, http.client.HTTPException):
            status, reply = 503, "no answer"
        if status != 503:
            break
        time.sleep(0.1)
    if status not in (200, 201):
        raise click.ClickException(f"{status} for {str(body)[:200]}: {reply}")
    return reply


def _send(server: Any, path: str, bodies: Iterable[Json]) -> None:
    for body in bodies:
        _ask(server, "POST", path, body)


def _short_moves(replay: Any) -> list[Json]:
    """The first seat's moves of one entry: no computer can move in the middle of those."""
    game, state = replay.game, replay.state
    prompts = game.screen(state, Viewer(0, (0,), sees_board=False)).prompts
    buttons = [choice for prompt in prompts for choice in choices_in(list(prompt.choices))]
    answers = [choice.entries[0] for choice in buttons if len(choice.entries) == 1]
    return answers or [offer.entries[0] for offer in game.usual_offers(state, 0) if len(offer.entries) == 1]


def _play_against_computers(server: Any, key: str) -> list[Json]:
    """Reading lets them move. The person's move depends only on the log so far, so two clients send the same."""
    for _ in range(_MOST_TURNS):
        record = _ask(server, "GET", f"/api/tables/{key}/record")
        replay, count = replay_of(record), len(record["entries"])
        if replay.state.counting or replay.state.finished:
            return [sent | {"id": None, "at": None} for sent in record["entries"]]
        if not replay.game.next_computer_move(replay.state, Luck("any")):
            move = Random(count).choice(_short_moves(replay))
            _ask(server, "POST", f"/api/tables/{key}/entries", move | {"id": f"e{count}"})
    raise click.ClickException("A game against computers did not end.")


def _with_computers(seed: int) -> list[Json]:
    truckers = random_truckin(seed, 0, cards=True, rounds=8)
    for player, level in zip(truckers["setup"]["players"], ("hard", "easy", "hard"), strict=True):
        player["bot"] = level
    return [truckers, alone.alone() | {"setup": alone.drawn_setup(seed)}]


def _stress(server: Any, records: list[Json], seed: int) -> None:
    keys = [server.create(record | {"entries": []}) for record in records]
    logs = [[sent | {"id": f"e{n}"} for n, sent in enumerate(record["entries"])] for record in records]
    left_alone = [_play_against_computers(server, server.create(record)) for record in _with_computers(seed)]
    computer_keys = [server.create(record) for record in _with_computers(seed)]
    group = server.request("POST", "/api/groups", {"name": "Stress"})[1]["key"]
    history = long_history(_PLAYS)
    plays = [history | {"plays": history["plays"][:end]} for end in range(50, _PLAYS + 1, 50)]
    plays += [finished(pad(row("1", "2", str(number)))) for number in range(20)]
    work = [
        *((f"/api/tables/{key}/entries", log) for key, log in zip(keys, logs, strict=True)),
        (f"/api/groups/{group}/plays", plays),
    ]
    kills, rng = 0, Random(seed)
    with ThreadPoolExecutor(2 * (len(work) + len(computer_keys))) as pool:
        sending: list[Future[Any]] = [pool.submit(_send, server, path, bodies) for path, bodies in work * 2]
        playing = [pool.submit(_play_against_computers, server, key) for key in computer_keys * 2]
        while kills < _MOST_KILLS and wait(sending + playing, rng.uniform(0.3, 1.5)).not_done:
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
    if [player.result() for player in playing] != left_alone * 2:
        raise click.ClickException("A game against computers went differently.")
    if (counted := server.request("GET", f"/api/groups/{group}")[1]["plays"]) != _PLAYS + 20:
        raise click.ClickException(f"The group has {counted} of {_PLAYS + 20} plays.")
    sent, played = sum(map(len, logs)), sum(map(len, left_alone))
    click.echo(
        f"  {sent} entries, {played} with computers, and {counted} plays, each stored once, through {kills} kills"
    )


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    records = [
        random_gaia(seed, with_map=True, track_resources=True),
        random_fleet(seed),
        random_truckin(seed, 60, cards=True),
        pad(*(row(str(number), "3+4", "-1", round=number) for number in range(1, 60))),
    ]
    # With the same cards and dice at every table, and computers that do not pause.
    app = {"command": SEEDED_APP, "cwd": ROOT}
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/t.db", **app) as server:
        click.echo("SQLite")
        _stress(server, records, seed)
    with (
        postgres.Cluster(postgres.find_programs()) as cluster,
        Server(cluster.new_database(), "--workers", "2", **app) as server,
    ):
        click.echo("PostgreSQL, two workers")
        _stress(server, records, seed)


main()
