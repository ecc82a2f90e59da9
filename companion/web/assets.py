"""Static files, from memory and under their content's hash, so that a phone fetches each once."""

import hashlib
import mimetypes
from functools import cache

from flask import Blueprint, Response, abort, request, url_for
from rcssmin import cssmin
from rjsmin import jsmin

from companion import paths

routes = Blueprint("assets", __name__)

# Written as several files and sent as one, which keeps the first load small.
_BUNDLES = {
    "app.css": ("css/theme.css", "css/controls.css", "css/sheet.css", "css/table.css", "css/result.css"),
    "pages.css": ("css/theme.css", "css/controls.css", "css/pages.css"),
    "table.js": tuple(
        f"js/{part}.js" for part in ("steady", "outbox", "stream", "sheet", "forms", "drafts", "waiting", "table")
    ),
}
# Windows takes its types from the registry, where these can be wrong.
_TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}


@cache
def _files() -> dict[str, bytes]:
    found = (path for path in paths.STATIC.rglob("*") if path.is_file())
    files = {path.relative_to(paths.STATIC).as_posix(): path.read_bytes() for path in found}
    return files | {
        name: (jsmin if name.endswith(".js") else cssmin)(b"\n".join(files[part] for part in parts))
        for name, parts in _BUNDLES.items()
    }


@cache
def _hash(name: str) -> str:
    return hashlib.sha256(_files()[name]).hexdigest()[:8]


def url(name: str) -> str:
    """Empty if there is no such file."""
    return url_for("assets.static", name=name, v=_hash(name)) if name in _files() else ""


@routes.get("/static/<path:name>")
def static(name: str) -> Response:
    if name not in _files():
        abort(404)
    keep = "public, max-age=31536000, immutable" if request.args.get("v") == _hash(name) else "no-cache"
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
    return Response(_files()[name], mimetype=kind, headers={"Cache-Control": keep})
