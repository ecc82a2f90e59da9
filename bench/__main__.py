"""Measures the product beside its floor, on 127.0.0.1. Needs Linux, Chromium and the tools of `./run test`."""

import asyncio
import json
import os
import platform
import resource
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from bench import crowds, groups, holding, one_table
from bench.measuring import (
    TAPS_A_GAME,
    late_in,
    megabytes,
    serving,
)
from bench.phones import LOGGED
from companion.core.refusal import Json
from tests.replays.games import whole_game


def _holding(records: list[Json]) -> None:
    with serving() as server:
        for line in holding.measure(server):
            click.echo(f"{line}; {megabytes(server)} MB")


def _groups(records: list[Json]) -> None:
    with serving() as server:
        for line in groups.measure(server):
            click.echo(line)


_PARTS: dict[str, Callable[[list[Json]], None]] = {
    "table": lambda records: asyncio.run(one_table.tap_times(records)),
    "updates": lambda records: asyncio.run(one_table.updates(records)),
    "processor": one_table.processor,
    "night": lambda records: asyncio.run(crowds.game_night(records)),
    "club": crowds.club,
    "postgresql": crowds.on_postgresql,
    "open": one_table.opening,
    "corrections": one_table.corrections,
    "holding": _holding,
    "groups": _groups,
    **{f"browser-{kind}": partial(one_table.in_chromium, kind) for kind in one_table.KINDS},
    "memory": crowds.memory,
}


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(list(_PARTS)), multiple=True)
@click.option("--small", is_flag=True, help="Runs night, club and postgresql briefly, only to see that they work.")
def main(files: tuple[Path, ...], only: tuple[str, ...], small: bool) -> None:
    """FILES are records, of which the long four-player games are used. Without any, the project's own on a map."""
    given = (json.loads(file.read_bytes()) for file in files)
    records = [r for r in given if len(r["setup"]["players"]) == 4 and late_in(r) == LOGGED]
    records = records if files else [whole_game("map"), whole_game("resources")]
    if not records:
        raise click.ClickException(f"None of these has four players and over {LOGGED + TAPS_A_GAME + 5} entries.")
    click.echo(
        f"{len(records)} games; Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}"
    )
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # a socket for every phone
    for name in only or _PARTS:
        _PARTS[name](records)


if __name__ == "__main__":
    main()
