"""A table's addresses, looked up once in a request, since its stream draws long after that has ended."""

from functools import partial
from typing import NamedTuple

from flask import url_for

from companion.tables.table import Table
from companion.web.context import PLAY


class Addresses(NamedTuple):
    plays: bool
    page: str
    events: str
    qr: str
    # A sheet's name and query follow this.
    sheets: str
    # A static file's name follows this.
    static: str
    # These are empty for a watcher, who must not learn the playing key.
    taps: str = ""
    held: str = ""
    screen: str = ""
    rematch: str = ""
    scores: str = ""
    share: str = ""
    group: str = ""
    sequel: str = ""


def play_url(key: str) -> str:
    return url_for("pages.play", access=PLAY, key=key)


def addresses(table: Table, access: str) -> Addresses:
    key = table.key if access == PLAY else table.watch_key
    either = partial(url_for, access=access, key=key)
    found = Addresses(
        access == PLAY,
        either("pages.play"),
        either("streams.events"),
        either("pages.qr"),
        either("sheets.sheet", name=""),
        url_for("assets.static", name=""),
    )
    if not found.plays:
        return found
    return found._replace(
        taps=url_for("taps.tap", key=key),
        held=url_for("held.held", key=key),
        screen=url_for("pages.screen", key=key),
        rematch=url_for("setup.rematch", key=key),
        scores=url_for("pages.scores", key=key),
        share=url_for("groups.tables.share", key=key),
        group=url_for("groups.tables.group_of", key=key),
        sequel=url_for("groups.tables.sequel", key=key),
    )
