"""Making a group, inviting to it, renaming and deleting it."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups.files import MAX_BYTES
from companion.web.context import groups_of
from companion.web.groups.visit import READ, TO_KEEP, TO_READ, Visit, group_url
from companion.web.http import invitation, rates
from companion.web.http.paging import paged
from companion.web.pages import invites

routes = Blueprint("managing", __name__)


@routes.post("/groups")
def create() -> ResponseReturnValue:
    invitation.require()
    rates.count_creation()
    return redirect(group_url(groups_of().create(request.form["name"])), 303)


def _link(at: Visit) -> str:
    read_only = url_for("groups.plays.home", access=READ, key=at.group.watch_key)
    return invites.chosen_origin() + (read_only if "read" in request.args else at.url())


@routes.get(f"{TO_READ}/invite")
def invite(at: Visit) -> str:
    return at.show("invite", url=_link(at), read="read" in request.args or not at.keeps, **invites.reach())


@routes.get(f"{TO_READ}/qr.svg")
def qr(at: Visit) -> Response:
    return Response(invites.qr_svg(_link(at)), mimetype="image/svg+xml")


@routes.get(f"{TO_READ}/more")
def more(at: Visit) -> str:
    deleted = [play for play in reversed(at.ledger.by_id.values()) if play.status == "deleted" and at.keeps]
    return at.show("more", deleted=paged(deleted, "gone", 10), most_bytes=MAX_BYTES)


@routes.post(f"{TO_KEEP}/rename")
def rename(at: Visit) -> ResponseReturnValue:
    if name := at.form(name=request.form["name"]).edited:
        groups_of().rename(at.group, **name)
    return at.go()
