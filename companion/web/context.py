"""What a request can reach: the app's services, its phone and its table."""

import hashlib
from dataclasses import dataclass

from flask import Flask, abort, current_app, session

from companion.core.game import AnyGame
from companion.groups.service import Groups
from companion.settings import Settings
from companion.tables import keys
from companion.tables.service import Tables
from companion.tables.table import Table

# What a link gives access to, as the first part of its path.
PLAY, WATCH = "t", "w"
# The start of a route that the playing key and the watch key both open. Such a route only reads.
PLAY_OR_WATCH = f"/<any({PLAY}, {WATCH}):access>/<key>"


@dataclass
class Services:
    settings: Settings
    tables: Tables
    groups: Groups


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["companion"]
    return found


def tables_of(app: Flask | None = None) -> Tables:
    return services(app).tables


def groups_of(app: Flask | None = None) -> Groups:
    return services(app).groups


def phone() -> str:
    """The id of this browser, from a signed cookie."""
    if "phone" not in session:
        session["phone"] = keys.new_key()
        session.permanent = True
    return str(session["phone"])


def phone_tag() -> str:
    """Lets a page notice that its browser has lost the cookie, without telling scripts what is in it."""
    return hashlib.sha256(phone().encode()).hexdigest()[:8]


def table_for(access: str, key: str) -> Table:
    return tables_of().open(key) if access == PLAY else tables_of().watch(key)


def game_or_404(game_id: str) -> AnyGame:
    return tables_of().games.get(game_id) or abort(404)


def play_url(key: str) -> str:
    return f"/{PLAY}/{key}"


def page_of(table: Table, access: str) -> str:
    """All of a table's addresses begin with this. Unlike `url_for`, it works in a stream, whose request has ended."""
    return play_url(table.key) if access == PLAY else f"/{WATCH}/{table.watch_key}"
