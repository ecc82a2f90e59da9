"""The web app."""

import hashlib
from collections.abc import MutableMapping
from datetime import timedelta
from typing import Any

from flask import Flask, Response
from flask.templating import Environment
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from companion import paths
from companion.core import words
from companion.core.game import Catalog
from companion.core.messages import capital
from companion.games import GAMES
from companion.groups.access import Purger
from companion.groups.service import Groups
from companion.settings import Settings
from companion.tables.access import DAYS_KEPT
from companion.tables.service import Tables
from companion.tables.threads import in_thread
from companion.web import (
    access,
    api,
    assets,
    calculators,
    errors,
    groups,
    guards,
    held,
    home,
    pages,
    preview,
    regions,
    setup,
    sheets,
    streams,
    taps,
    view,
)
from companion.web.addresses import play_url
from companion.web.context import Services
from companion.web.groups.visit import group_url

_LARGE_REPLY = 500_000


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked at every include and import, which costs a tenth of a live update.
        return {**self.globals, **(d or {})}


def create_app(settings: Settings, games: Catalog = GAMES) -> Flask:
    """The database must be migrated already: see `companion.store.schema`."""
    app = Flask(__name__, template_folder=paths.TEMPLATES, static_folder=None)
    tables = Tables.in_database(settings.database, games)
    secret = tables.signing_secret()
    app.config.update(
        SECRET_KEY=secret,
        DEBUG=False,
        # Cookies ignore ports, so two servers on one machine need different names for theirs.
        SESSION_COOKIE_NAME=f"companion-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        MAX_CONTENT_LENGTH=guards.MAX_REQUEST_BYTES,
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_STREAMS=False,
        COMPRESS_REGISTER=False,
    )
    app.extensions["companion"] = Services(settings, tables, Groups(tables))
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        icon=view.icon,
        region=regions.region,
        asset=assets.url,
        play_url=play_url,
        group_url=group_url,
        days_kept=DAYS_KEPT,
    )
    app.jinja_env.filters.update(
        capital=capital,
        signed=words.signed,
        figure=words.figure,
        initial=lambda name: view.initials((name,))[0],
        ordinal=words.ordinal,
        plural=words.plural,
        listing=words.listing,
        isolated=words.isolated,
        json=view.json_attribute,
    )
    compress = Compress(app)

    @app.after_request
    def compressed(response: Response) -> Response:
        large = (response.content_length or 0) > _LARGE_REPLY
        return in_thread(lambda: compress.after_request(response), slow=large)

    guards.install(app)
    errors.install(app)
    app.before_request(Purger(tables))
    for module in (assets, home, setup, pages, sheets, held, preview, streams, taps, calculators, api, groups, access):
        app.register_blueprint(module.routes)
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops)  # type: ignore[method-assign]
    return app
