"""Static files, from memory and under the hash of this build, so that a phone fetches each once."""

import hashlib
import mimetypes
import re
from functools import cache

import deflate
from flask import Blueprint, Response, abort, request, url_for

from companion import paths

routes = Blueprint("assets", __name__)

_HTMX = "vendor/htmx-4.0.1.min.js"
# Windows takes its types from the registry, where these can be wrong.
_TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}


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
def _packed(name: str) -> bytes:
    """Packed once, so harder than a page can be."""
    return bytes(deflate.gzip_compress(_files()[name], 12))


@cache
def build() -> str:
    """Changes with any script, style or template, and so tells a page that it is out of date."""
    templates = (path.read_bytes() for path in sorted(paths.TEMPLATES.rglob("*.html")))
    return hashlib.sha256(b"\0".join((*_files().values(), *templates))).hexdigest()[:8]


def url(name: str) -> str:
    """Empty if there is no such file."""
    return url_for("assets.static", name=name, v=build()) if name in _files() else ""


def _file(name: str, version: str | None = None) -> Response:
    if name not in _files():
        abort(404)
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
    keep = "max-age=31536000, immutable" if version == build() else "no-cache"
    if name.endswith((".js", ".css")) and request.accept_encodings["gzip"]:
        return Response(_packed(name), mimetype=kind, headers={"Cache-Control": keep, "Content-Encoding": "gzip"})
    return Response(_files()[name], mimetype=kind, headers={"Cache-Control": keep})


@routes.get("/static/<path:name>")
def static(name: str) -> Response:
    return _file(name, request.args.get("v"))


@routes.get("/service-worker.js")
def service_worker() -> Response:
    """At the top, since a worker serves only the pages below its own address."""
    return _file("worker/service-worker.js")


@routes.get("/robots.txt")
def robots() -> Response:
    return Response("User-agent: *\nDisallow: /\n", mimetype="text/plain")
