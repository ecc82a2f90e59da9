"""Enters whole games of Gaia Project through the screens, and counts the taps: `python -m bench.taps FILE...`.

Each game has a map.
"""

import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import sync_playwright

from companion.core.refusal import Json
from tests.support import map_taps, stock_taps
from tests.support.phone import Phone, launch
from tests.support.records import scored
from tests.support.server import Server

_SAFARI = (390, 664)


def _on_the_map(phones: list[Any], record: Json, server: Any) -> dict[str, list[float]]:
    name = "an entry, with Spaceships" if record["setup"].get("spaceships") else "an entry"
    if record["setup"].get("options", {}).get("track_resources"):
        table = stock_taps.play(phones, record, server)
        taps, scrolls = table.taps, table.scrolls
        click.echo(f"  without a button, and sent through the API: {table.without_a_button or 'none'}")
        click.echo(f"  free charges that the record declines, put back through the API: {table.put_back}")
        name += ", with resources"
    else:
        taps, scrolls = map_taps.play(phones, record)
    click.echo("  " + ", ".join(f"{kind} {statistics.mean(counts):.1f}" for kind, counts in taps.items()))
    click.echo(f"  scrolls: {dict(+scrolls) or 'none'}")
    return {name: [sum(map(sum, taps.values())) / sum(map(len, taps.values()))]}


def _enter(browser: Any, server: Any, record: Json) -> dict[str, list[float]]:
    key = server.create(record | {"entries": []})
    phones = [Phone(browser, server.port, _SAFARI).sit(key, player["name"]) for player in record["setup"]["players"]]
    for phone in phones:
        # Fetching sheets ahead changes no tap, and four phones doing it after each would take most of the time.
        phone.context.route("**/held", lambda request: request.abort())
    taps = _on_the_map(phones, record, server)
    for phone in phones:
        phone.context.close()
    entered, given = (
        [(player["score"], player.get("resources")) for player in one["players"]]
        for one in (server.summary(key), scored(record))
    )
    if entered != given:
        raise click.ClickException(f"The screens gave {entered}, and the record {given}.")
    return taps


def _medians(found: dict[str, list[float]]) -> str:
    return "; ".join(
        f"{name}: {statistics.median(taps):.2f} (of {len(taps)}, at most {max(taps):.2f})"
        for name, taps in found.items()
    )


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    found: dict[str, list[float]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/t.db") as server,
        sync_playwright() as driver,
    ):
        browser = launch(driver)
        for file in files:
            click.echo(file.name)
            taps = _enter(browser, server, json.loads(file.read_bytes()))
            click.echo(f"  {_medians(taps)}")
            for name, figures in taps.items():
                found[name] += figures
    click.echo(f"Median taps of all. {_medians(found)}")


main()
