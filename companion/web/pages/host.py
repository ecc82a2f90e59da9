"""The host's page. Its key is in every address and in no cookie, so no other site can act in the host's name."""

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.core.messages import Message
from companion.groups import hosting
from companion.web.context import services, tables_of
from companion.web.http.paging import paged
from companion.web.pages import invites

routes = Blueprint("host", __name__, url_prefix="/host")

_FITS_A_QR_CODE = 2000


@routes.before_request
def only_with_the_key() -> None:
    if not hosting.is_host_key(tables_of(), (request.view_args or {}).get("host_key", "")):
        abort(403, Message("This page opens only with the host's link. On the server, “companion tables” shows it."))


@routes.get("")
@routes.get("/<host_key>")
def page(host_key: str) -> str:
    tables, code = tables_of(), services().settings.invite_code
    found = hosting.search(tables, typed := request.args.get("search", ""))
    return render_template(
        "host.html",
        host_key=host_key,
        origin=invites.chosen_origin(),
        invitation=code and url_for("invitation.enter", code=code),
        typed=typed,
        groups=paged(found.groups, "groups", 10),
        tables=paged(found.tables, "tables", 10),
        deleted=paged(found.deleted, "deleted", 5),
        backups=[(day, file.stat().st_size) for day, file in reversed(hosting.backups(tables).items())],
        disk=hosting.disk(tables),
    )


@routes.get("/<host_key>/qr.svg")
def qr(host_key: str) -> Response:
    """A table's own would have to fold its log, and a group's would put it on this phone's list."""
    link = invites.chosen_origin() + request.args["path"]
    if len(link.encode()) > _FITS_A_QR_CODE:
        abort(400)
    return Response(invites.qr_svg(link), mimetype="image/svg+xml")


@routes.get("/<host_key>/backups/<day>")
def backup(host_key: str, day: str) -> Response:
    file = {str(made): file for made, file in hosting.backups(tables_of()).items()}.get(day) or abort(404)
    response = send_file(file.absolute(), "application/octet-stream", as_attachment=True)
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.post("/<host_key>/link")
def replace_link(host_key: str) -> ResponseReturnValue:
    return redirect(url_for("host.page", host_key=hosting.replace_host_key(tables_of())), 303)
