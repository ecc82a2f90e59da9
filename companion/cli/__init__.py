"""The `companion` command.

Commands import what they need when they run: gevent has to patch the standard library before the
database drivers load, and `score` should start quickly.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from companion import __version__, paths
from companion.core.words import isolated, plural
from companion.settings import Settings
from companion.store.errors import StoreError

DEFAULT_PORT = 8000
# Its link has to fit into a QR code.
LONGEST_CODE = 128


class _Commands(click.Group):
    """It serves by default, and tells a fault of the database in one line."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        no_command = not args or (args[0].startswith("-") and args[0] not in (*ctx.help_option_names, "--version"))
        return super().parse_args(ctx, ["serve", *args] if no_command else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except StoreError as error:
            raise click.ClickException(str(error)) from None


def _origin(_ctx: click.Context, _param: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    wrong = click.BadParameter("give a scheme and a host, and no path, as in https://games.example.org")
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 (raises for a port that is no number)
    except ValueError:
        raise wrong from None
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise wrong
    return f"{parts.scheme}://{parts.netloc}"


def _code(_ctx: click.Context, _param: click.Parameter, code: str | None) -> str | None:
    if code is not None and not 0 < len(code.strip()) <= LONGEST_CODE:
        raise click.BadParameter(f"give 1 to {LONGEST_CODE} characters, such as three words with dashes")
    return code and code.strip()


def _option(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(f"--{name}", envvar=f"COMPANION_{name.upper().replace('-', '_')}", **details)


_database = _option(
    "database", default=paths.default_database, metavar="URL", help="SQLite in your data folder by default."
)
_port = _option("port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
_public_url = _option("public-url", callback=_origin, metavar="URL", help="The address that links and QR codes hold.")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="Table Companion %(version)s")
def main() -> None:
    """Table Companion keeps score at the table. Without a command, it serves."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to stop


@main.command()
@_option("host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@_port
@_database
@_option("workers", type=click.IntRange(1), default=1, show_default=True, help="More than one needs PostgreSQL.")
@_public_url
@_option("proxies", type=click.IntRange(0), default=0, help="How many proxies' X-Forwarded headers to believe.")
@_option("invite-code", callback=_code, metavar="CODE", help="Starting a table or a group needs it, once a phone.")
@_option("server", type=click.Choice(["gunicorn", "gevent"]), help="gunicorn by default, and gevent on Windows.")
def serve(port: int, workers: int, server: str | None, **settings: Any) -> None:
    """Serve the app, and show a QR code to open it."""
    from companion.cli import serving

    usual = "gevent" if sys.platform == "win32" else "gunicorn"
    serving.serve(Settings(**settings), port, workers, server or usual)


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path), metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a file.")
def score(files: tuple[Path, ...], as_json: bool) -> None:
    """Print the score sheet of each record."""
    from companion.cli.scoring import print_score

    accepted = [print_score(file, as_json) for file in files]
    sys.exit(0 if all(accepted) else 1)


@main.command()
@_database
@_port
@_public_url
def tables(database: str, port: int, public_url: str | None) -> None:
    """List this host's groups and tables with their links, and the link to the host's page."""
    from companion import network
    from companion.games import GAMES
    from companion.store.access import host_key
    from companion.store.models import GroupRow
    from companion.store.schema import opened, require_known
    from companion.store.tables import Store
    from companion.tables.digests import listed
    from companion.tables.reading import by_todays_rules

    with opened(database, create=False) as engine:
        require_known(engine)
        store = Store(engine)
        found = listed(by_todays_rules(store, store.all_tables(), GAMES, keep=False), GAMES)
        groups = sorted(store.in_any_schema(GroupRow), key=lambda row: (row.name.lower(), row.id))
        key = host_key(store)
    origin = public_url or next(iter(network.reachable_origins("0.0.0.0", port)), network.origin("localhost", port))
    for group in groups:
        click.echo(f"Group: {isolated(group.name)}")
        click.echo(f"  play   {origin}/g/{group.key}\n  read   {origin}/r/{group.watch_key}")
    for table in found:
        names = ", ".join(isolated(player["name"]) for player in table.players)
        progress = str(table.progress).lower()
        click.echo(f"{table.changed.astimezone():%Y-%m-%d %H:%M}  {isolated(table.title)}, {progress}: {names}")
        click.echo(f"  play   {origin}/t/{table.key}\n  watch  {origin}/w/{table.watch_key}")
    if not found:
        click.echo("There are no tables yet.")
    click.echo(f"The host's page: {origin}/host/{key}")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@_database
def backup(file: Path, database: str) -> None:
    """Copy every table and group to FILE. Safe while serving."""
    from companion.store.backup import back_up
    from companion.store.schema import opened

    with opened(database, create=False) as engine:
        back_up(engine, file)
    click.echo(f"Copied to {file}.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@_database
def restore(file: Path, database: str) -> None:
    """Copy the backup FILE into a database that has no tables or groups. With -, it is read from the input."""
    from companion.store.models import GroupRow
    from companion.store.restore import restore as copy_in
    from companion.store.schema import opened
    from companion.store.tables import Store

    with tempfile.TemporaryDirectory() as folder, opened(database) as engine:
        # A container, or a service's own user, cannot open the host's files.
        if file == Path("-"):
            with (file := Path(folder, "input")).open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        restored, groups = plural(copy_in(file, engine), "table"), Store(engine).in_any_schema(GroupRow)
        click.echo(f"Restored {restored} and {plural(len(groups), 'group')}." if groups else f"Restored {restored}.")
