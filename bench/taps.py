"""Enters whole games with maps through the screens, and counts the taps: `python -m bench.taps FILE...`."""

import json
import statistics
import tempfile
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import sync_playwright

from companion.core.refusal import Json
from tests.support import map_taps
from tests.support.phone import Phone, launch
from tests.support.records import scored
from tests.support.server import Server

_SAFARI = (390, 664)


def _enter(browser: Any, server: Any, record: Json) -> float:
    key = server.create(record | {"entries": []})
    phones = [Phone(browser, server.port, _SAFARI).sit(key, player["name"]) for player in record["setup"]["players"]]
    for phone in phones:
        # Fetching sheets ahead changes no tap, and four phones doing it after each would take most of the time.
        phone.context.route("**/held", lambda request: request.abort())
    taps, scrolls = map_taps.play(phones, record)
    for phone in phones:
        phone.context.close()
    entered, given = (
        [player["score"] for player in summary["players"]] for summary in (server.summary(key), scored(record))
    )
    if entered != given:
        raise click.ClickException(f"The screens gave {entered}, and the record {given}.")
    click.echo("  " + ", ".join(f"{kind} {statistics.mean(counts):.1f}" for kind, counts in taps.items()))
    click.echo(f"  scrolls: {dict(+scrolls) or 'none'}")
    return float(sum(map(sum, taps.values())) / len(record["entries"]))


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    found: dict[bool, list[float]] = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/t.db") as server,
        sync_playwright() as driver,
    ):
        browser = launch(driver)
        for file in files:
            click.echo(file.name)
            record = json.loads(file.read_bytes())
            found.setdefault(record["setup"]["spaceships"], []).append(each := _enter(browser, server, record))
            click.echo(f"  {each:.2f} taps an entry, of {len(record['entries'])}")
    for spaceships, figures in sorted(found.items()):
        click.echo(f"Spaceships {spaceships}: median {statistics.median(figures):.2f} of {len(figures)} games")


main()
