"""A result as a picture and as text. The phone draws the picture, since it has fonts for its players' names."""

from datetime import date
from typing import NamedTuple

from babel.dates import format_date
from flask import Response, make_response, render_template

from companion.core.language import spoken
from companion.core.messages import Message, joined, punctuation
from companion.core.refusal import Json
from companion.core.screen import Viewer
from companion.core.words import figure, isolated, ordinal
from companion.groups.plays import Play
from companion.tables.table import Table
from companion.web.context import WATCH, tables_of
from companion.web.http import guards
from companion.web.phone.view import view_for
from companion.web.wording import titled


class _Row(NamedTuple):
    place: str
    name: str
    role: str
    score: str
    won: bool

    def __str__(self) -> str:
        who = Message("{name} ({role})", name=self.name, role=self.role) if self.role else self.name
        return punctuation(": ").join(filter(None, (f"{self.place} {who}".lstrip(), self.score)))


def _final_board(table: Table) -> Json:
    """What the game's `moment.html` needs to draw it."""
    view = view_for(table, WATCH, shared=True)
    return {"v": view, "game": table.game, "state": view.state, "screen": table.game.screen(view.state, Viewer(None))}


def share_page(play: Play, back: str, table: Table | None = None) -> Response:
    ranked = not play.together and (play.has_ranks or play.has_scores)
    rows = [
        _Row(
            ordinal(seat.place) if ranked else "",
            isolated(seat.name),
            str(isolated(seat.role or seat.team_name)),
            isolated(seat.typed) if seat.score is None else figure(seat.score),
            seat.place == 1,
        )
        for seat in play.by_place
    ]
    named = [titled(tables_of().games, name, play.title) for name in play.expansions]
    expansions = Message("with {expansions}", expansions=named) if play.expansions else None
    provisional = Message("provisional") if play.status == "provisional" else None
    day = format_date(date.fromisoformat(play.date), locale=spoken().locale)
    about = joined("dots", day, isolated(play.location), expansions, provisional)
    card = {
        "title": str(titled(tables_of().games, play.title)),
        "about": str(about),
        "verdict": str(play.verdict),
    }
    text = "\n".join((*card.values(), *map(str, rows)))
    board = _final_board(table) if table else {}
    page = render_template("share.html", card=card | {"rows": rows}, text=text, back=back, date=play.date, **board)
    return guards.allow_drawn_images(make_response(page))
