"""The totals and places that a count would give, while it is being filled in."""

from flask import Blueprint, render_template

from companion.core.entry import BaseTally
from companion.core.messages import Message
from companion.core.refusal import Json, Refusal
from companion.core.replay import Replay
from companion.core.scores import standings
from companion.core.validation import Model
from companion.web.addresses import addresses
from companion.web.context import PLAY, tables_of
from companion.web.http.transfer import body_as
from companion.web.phone.view import view_for

routes = Blueprint("preview", __name__)


class Unsaved(Model):
    entries: list[Json]


@routes.post(f"/{PLAY}/<key>/preview")
def preview(key: str) -> str:
    """Only reads."""
    table = tables_of().open(key, trust_cache=True)
    sent = body_as(Unsaved).entries
    state = table.state.copy()
    for tally in map(table.game.parse_entry, sent[: len(state.points)]):
        if not isinstance(tally, BaseTally):
            raise Refusal(Message("Only a count can be previewed."), code="unknown-kind")
        table.game.apply(state, tally)
    rows = standings(Replay(table.game, state))
    view, seen = view_for(table, addresses(table, PLAY)), table.game.seen_by(state, None)
    return render_template("sheets/preview.html", v=view, rows=rows, state=seen)
