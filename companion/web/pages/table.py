"""A table's pages and downloads."""

from flask import Blueprint, Response, abort, current_app, render_template, request, session

from companion.groups.seats import find_seat
from companion.tables.exports import note_export, record_json, score_csv
from companion.tables.table import Table
from companion.web import assets
from companion.web.context import PLAY, PLAY_OR_WATCH, WATCH, groups_of, page_of, phone, table_for, tables_of
from companion.web.http.transfer import download
from companion.web.pages import invites
from companion.web.phone.view import view_of
from companion.web.screen import regions
from companion.web.screen.live import draw_live

routes = Blueprint("pages", __name__)


def _page(table: Table, access: str, shared: bool) -> str:
    view = view_of(table, access, phone(), request.args.get("as", type=int), shared)
    live = draw_live(current_app.jinja_env, view)
    inputs = {"live": live, "html": regions.nested(live.regions), "build": assets.page_build()}
    return render_template("table.html", v=view, game=table.game, **inputs)


@routes.get(PLAY_OR_WATCH)
def play(access: str, key: str) -> str:
    table, me = table_for(access, key), phone()
    session.modified = True  # each visit renews the cookie that holds this phone's seats
    if access == PLAY:
        tables_of().note_visit(me, table)
        table = find_seat(groups_of(), table, me)
    return _page(table, access, shared=False)


@routes.get(f"/{PLAY}/<key>/screen")
def screen(key: str) -> str:
    return _page(tables_of().open(key), PLAY, shared=True)


@routes.get(f"{PLAY_OR_WATCH}/qr.svg")
def qr(access: str, key: str) -> Response:
    table = table_for(access, key)
    path = page_of(table, WATCH if "watch" in request.args else access)
    return Response(invites.qr_svg(invites.chosen_origin() + path), mimetype="image/svg+xml")


def _file_name(table: Table, suffix: str) -> str:
    return f"{table.game.id}-{table.id[:6]}.{suffix}"


@routes.get(f"/{PLAY}/<key>/record.json")
def record(key: str) -> Response:
    table = tables_of().open_as_stored(key)
    note_export(tables_of(), table, phone())
    return download(record_json(tables_of(), table), _file_name(table, "json"), "application/json")


@routes.get(f"/{PLAY}/<key>/scores.csv")
def scores(key: str) -> Response:
    table = tables_of().open(key)
    return download(score_csv(table.replay), _file_name(table, "csv"), "text/csv")


@routes.get(f"/{PLAY}/<key>/print")
def printable(key: str) -> str:
    table = tables_of().open(key)
    if not table.game.printable:
        abort(404)
    view = view_of(table, PLAY, "", None, shared=True)
    return render_template("print.html", game=table.game, data=table.game.printable(view.state), v=view)
