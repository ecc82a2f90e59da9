"""Static files, from memory and under the hash of this build, so that a phone fetches each once."""

import hashlib
import json
import mimetypes
import re
from functools import cache

from flask import Blueprint, Response, abort, request, url_for

from companion import paths, translations
from companion.core.language import ENGLISH, spoken
from companion.core.messages import Message
from companion.web import languages

routes = Blueprint("assets", __name__)

_HTMX = "vendor/htmx-4.0.1.min.js"
# Windows takes its types from the registry, where these can be wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


@cache
def _files() -> dict[str, bytes]:
    found = sorted(path for path in paths.STATIC.rglob("*") if path.is_file())
    # `npm run build` bundles what all games share. A game's own files are sent as they are written.
    files = {path.relative_to(paths.STATIC).as_posix().removeprefix("built/"): path.read_bytes() for path in found}
    # A table's page takes one script and one style sheet, which also pack better together than apart.
    files["table.js"] = b"\n".join((files[_HTMX], b"window.htmx = htmx;", files["table.js"]))
    for name in [name for name in files if re.fullmatch(r"games/[^/]+\.css", name)]:
        # A game's style sheet goes on in the folder of its name, if it has one.
        game = name.removesuffix(".css")
        files[name] += b"".join(files[part] for part in files if part.startswith(f"{game}/") and part.endswith(".css"))
        files[f"{game}.app.css"] = files["app.css"] + files[name]
    return files


@cache
def build() -> str:
    """Changes with any script, style, template or catalogue."""
    others = (*sorted(paths.TEMPLATES.rglob("*.html")), *translations.files().values())
    return hashlib.sha256(b"\0".join((*_files().values(), *(path.read_bytes() for path in others)))).hexdigest()[:8]


def page_build() -> str:
    """Tells a page, and its offline copy, that it is out of date or in another language."""
    return build() if spoken() is ENGLISH else f"{build()}-{spoken().tag}"


def url(name: str) -> str:
    """Empty if there is no such file."""
    return f"/static/{name}?v={build()}" if name in _files() else ""


def words_url() -> str:
    """Empty for English, which the scripts have in them."""
    return url_for("assets.words", tag=spoken().tag, v=build()) if spoken().script else ""


def _reply(content: bytes | str, name: str) -> Response:
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
    keep = "max-age=31536000, immutable" if request.args.get("v") == build() else "no-cache"
    return Response(content, mimetype=kind, headers={"Cache-Control": keep})


@routes.get("/static/<path:name>")
def static(name: str) -> Response:
    return _reply(_files()[name], name) if name in _files() else abort(404)


@routes.get("/static/words/<tag>.js")
def words(tag: str) -> Response:
    return _reply(languages.language(tag).script, "words.js") if tag in translations.files() else abort(404)


@routes.get("/app.webmanifest")
def manifest() -> Response:
    about = {
        "name": "Table Companion",
        "short_name": "Companion",
        "description": str(Message("Keeps score for the board game on your table.")),
        "lang": spoken().tag,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#0a0f1c",
        "theme_color": "#0a0f1c",
        "icons": [
            {"src": "/static/icon-192.png", "sizes": "192x192", "type": "image/png"},
            {"src": "/static/icon-512.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"},
        ],
    }
    return Response(json.dumps(about), mimetype="application/manifest+json")


@routes.get("/service-worker.js")
def service_worker() -> Response:
    """At the top, since a worker serves only the pages below its own address."""
    return static("worker/service-worker.js")


@routes.get("/robots.txt")
def robots() -> Response:
    return Response("User-agent: *\nDisallow: /\n", mimetype="text/plain")
