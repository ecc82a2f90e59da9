"""A table's pages and downloads."""

from flask import Blueprint, Response, abort, current_app, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from companion.tables.exports import record_json, score_csv
from companion.tables.table import Table
from companion.web import invites
from companion.web.context import EITHER_DOOR, PLAY, WATCH, phone, table_behind, tables_of
from companion.web.live import render_live, view_of
from companion.web.sheets import points_sheet

routes = Blueprint("pages", __name__)


def _page(table: Table, door: str, shared: bool) -> str:
    view = view_of(table, door, phone(), request.args.get("as", type=int), shared)
    return render_template(
        "table.html",
        v=view,
        game=table.game,
        live=render_live(current_app.jinja_env, view),
        offline_sheet=points_sheet(table.state, view.seat or 0),
    )


@routes.get(EITHER_DOOR)
def play(door: str, key: str) -> str:
    table, me = table_behind(door, key), phone()
    session.modified = True  # each visit renews the cookie that holds this phone's seats
    if door == PLAY:
        tables_of().note_visit(me, table)
    return _page(table, door, shared=False)


@routes.get(f"/{PLAY}/<key>/screen")
def screen(key: str) -> str:
    return _page(tables_of().open(key), PLAY, shared=True)


@routes.get(f"{EITHER_DOOR}/qr.svg")
def qr(door: str, key: str) -> Response:
    table = table_behind(door, key)
    path = f"{WATCH}/{table.watch_key}" if "watch" in request.args else f"{door}/{key}"
    return Response(invites.qr_svg(f"{invites.chosen_origin()}/{path}"), mimetype="image/svg+xml")


def _download(table: Table, content: bytes, kind: str, suffix: str) -> Response:
    name = f"{table.game.id}-{table.id[:6]}.{suffix}"
    return Response(content, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@routes.get(f"/{PLAY}/<key>/record.json")
def record(key: str) -> Response:
    table = tables_of().open(key)
    return _download(table, record_json(table), "application/json", "json")


@routes.get(f"/{PLAY}/<key>/scores.csv")
def scores(key: str) -> Response:
    table = tables_of().open(key)
    return _download(table, score_csv(table.replay), "text/csv", "csv")


@routes.get(f"/{PLAY}/<key>/print")
def printable(key: str) -> str:
    table = tables_of().open(key)
    if not table.game.printable:
        abort(404)
    view = view_of(table, PLAY, "", None, shared=True)
    return render_template("print.html", game=table.game, data=table.game.printable(table.state), v=view)


@routes.route(f"/{PLAY}/<key>/delete", methods=["GET", "POST"])
def delete(key: str) -> ResponseReturnValue:
    tables = tables_of()
    table = tables.open(key)
    if request.method != "POST":
        return render_template("delete.html", table=table)
    if request.form.get("for") == "everyone":
        tables.delete(table)
    else:
        tables.forget_visit(phone(), table)
    return redirect("/", 303)
