"""The web app."""

import hashlib
from datetime import timedelta

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from companion import paths
from companion.core.game import Catalog
from companion.games import GAMES
from companion.groups.access import Purger
from companion.groups.service import Groups
from companion.settings import Settings
from companion.tables.service import Tables
from companion.tables.threads import in_thread
from companion.web import api, assets, groups, languages, templating, wording
from companion.web.context import Services
from companion.web.http import errors, guards, invitation
from companion.web.pages import access, home, host, setup, table
from companion.web.phone import held, streams, taps
from companion.web.sheets import drawing

_LARGE_REPLY = 500_000


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or super().get_cookie_secure(app)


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
    app.session_interface = _Sessions()
    app.extensions["companion"] = Services(settings, tables, Groups(tables))
    app.json.sort_keys = False  # type: ignore[attr-defined]
    templating.install(app)
    wording.install(app)
    languages.install(app)
    compress = Compress(app)

    @app.after_request
    def compressed(response: Response) -> Response:
        large = (response.content_length or 0) > _LARGE_REPLY
        return in_thread(lambda: compress.after_request(response), slow=large)

    guards.install(app)
    errors.install(app)
    app.before_request(Purger(tables, clears_unplayed=bool(settings.invite_code)))
    for module in (assets, home, setup, table, drawing, held, streams, taps, api, groups, access, invitation, host):
        app.register_blueprint(module.routes)
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops, x_host=hops)  # type: ignore[method-assign]
    return app
