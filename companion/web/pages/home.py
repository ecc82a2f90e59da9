"""The home page and what starts from it."""

import re
from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from companion import chance
from companion.core.changes import Change
from companion.core.documents import MAX_BYTES
from companion.core.messages import Message, Text
from companion.core.record import explain
from companion.core.refusal import Refusal
from companion.core.setup_form import number
from companion.groups import access
from companion.groups.overview import by_name
from companion.tables import keys
from companion.tables.threads import in_thread
from companion.tables.times import moment
from companion.web.context import PLAY, WATCH, game_or_404, groups_of, phone, play_url, tables_of
from companion.web.groups.visit import KEEP, READ
from companion.web.http import guards, invitation, rates
from companion.web.http.paging import paged

routes = Blueprint("home", __name__)

_LINK = re.compile(rf"/[{PLAY}{WATCH}{KEEP}{READ}]/{keys.KEY.pattern}")


def _home(**problems: Text) -> str:
    tables = tables_of()
    mine = tables.visited_by(phone())
    finished = sorted(
        (one for one in mine if one.finished), key=lambda one: moment(one.ended) or one.changed, reverse=True
    )
    deleted = access.deleted(tables, phone=phone())
    return render_template(
        "home.html",
        games=tables.games,
        groups=paged(groups_of().known_to(phone()), "groups", 10),
        running=paged([one for one in mine if not one.finished], "running", 10),
        finished=paged(finished, "finished", 10),
        careers=paged(list(by_name(finished).items()), "careers", 3),
        deleted=paged(deleted, "deleted", 5),
        undo=deleted[0] if deleted and "undo" in request.args else None,
        problems=problems,
    )


@routes.get("/")
def home() -> str:
    return _home()


@routes.post("/join")
def join() -> ResponseReturnValue:
    """It takes links too: an app on the iOS home screen has no address bar, and links open in Safari instead."""
    typed = request.form.get("code", "")
    if link := _LINK.search(typed.lower()):
        # Only the path, so that it never leads to another site.
        return redirect(link[0], 303)
    if code := invitation.code_in_link(typed):
        return redirect(url_for("invitation.enter", code=code), 303)
    rates.check_code_guesses()
    if key := tables_of().key_for_code(typed):
        return redirect(play_url(key), 303)
    rates.count_wrong_code()
    if "/" in typed:
        return _home(code=Message("This is not the whole link of a table or a group. Copy it again.")), 404
    unknown = Message("No table has this code. Check its six characters; a code lapses after a day without play.")
    return _home(code=unknown), 404


@routes.post("/import")
def import_record() -> ResponseReturnValue:
    invitation.require()
    rates.count_creation()
    try:
        guards.limit_body(MAX_BYTES + guards.MAX_REQUEST_BYTES)
        if not (file := request.files.get("record")):
            raise Refusal(Message("Choose a record's file first."), code="no-file")
        table = tables_of().import_file(file.read())
    except Refusal as refusal:
        return _home(record=explain(refusal)), 422
    except RequestEntityTooLarge:
        too_large = Message("That file is larger than {most} MB, which no game record is.", most=MAX_BYTES // 1_000_000)
        return _home(record=too_large), 413
    return redirect(play_url(table.key), 303)


@routes.post("/demo/<game_id>")
def demo(game_id: str) -> ResponseReturnValue:
    game = game_or_404(game_id)
    _, play = game.more_demos.get(request.form.get("with", ""), ("", game.demo))
    if not play:
        abort(404)
    invitation.require()
    rates.count_creation()
    setup, entries = in_thread(lambda: play(game, chance.new_rng()))
    table = tables_of().create(game, setup, entries, demo=True)
    tables_of().change(table.key, Change(op="sit", id=keys.new_id(), phone=phone(), seat=0))
    return redirect(play_url(table.key), 303)


@routes.get("/rules/<game_id>")
def rules(game_id: str) -> str:
    return render_template("rules.html", game=game_or_404(game_id))


@routes.get("/rules/<game_id>/print")
def printable(game_id: str) -> str:
    game = game_or_404(game_id)
    return render_template("print.html", game=game, data=game.printable(None)) if game.printable else abort(404)


@routes.get("/calculate/<game_id>/<name>")
def calculate(game_id: str, name: str) -> str:
    game = game_or_404(game_id)
    calculator = game.calculators.get(name) or abort(404)
    questions = {str(one.path): one for one in calculator.questions}
    answers = {name: number(request.args, name, one.label, 0, one.high, 0) for name, one in questions.items()}
    answered = [replace(one, value=answers[name]) for name, one in questions.items()]
    parts = calculator.parts(answers)
    return render_template("calculator.html", game=game, calculator=calculator, answered=answered, parts=parts)
