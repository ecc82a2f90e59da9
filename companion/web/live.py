"""The part of a table's page that every change redraws."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from companion.core.refusal import Json
from companion.core.scores import score_sheet, standings
from companion.core.screen import Viewer
from companion.tables.exports import bg_stats_link
from companion.tables.table import Table
from companion.web import charts, counting, notices
from companion.web.addresses import Addresses
from companion.web.view import View, view_for


def view_of(table: Table, at: Addresses, phone: str, acting: int | None, shared: bool) -> View:
    if shared or not at.plays:
        return view_for(table, at, shared=True)
    my_seat = table.seat_of(phone)
    return view_for(table, at, my_seat, acting if my_seat is not None and acting in table.state.seats else my_seat)


def _mode(view: View) -> str:
    state = view.table.state
    if state.finished:
        return "result"
    if view.shared:
        return "screen"
    if view.my_seat is None and not state.setup.options.score_sheet:
        return "join"
    return "count" if state.counting else "play"


@lru_cache(maxsize=8)
def _common(table: Table) -> dict[object, Any]:
    """A change is drawn for all of its table's phones in a row, and much of that work is the same."""
    return {}


def _viewer(view: View) -> Viewer:
    """A seat with no phone of its own is looked after by everyone else's."""
    if view.seat is None or view.my_seat is None:
        return Viewer(None, (), _common(view.table))
    unattended = (seat for seat in view.table.state.seats if seat not in view.table.history.phones)
    return Viewer(view.seat, tuple(dict.fromkeys((view.seat, view.my_seat, *unattended))), _common(view.table))


def _result(table: Table) -> Json:
    sheet = score_sheet(table.replay)
    return {
        "sheet": sheet,
        "lines": charts.line_chart(sheet.by_round) if table.state.round else None,
        "bars": charts.bar_chart(sheet.by_source),
        "bg_stats": bg_stats_link(table),
    }


def render_live(templates: Environment, view: View) -> Markup:
    table, mode, viewer = view.table, _mode(view), _viewer(view)

    def once(name: str, caller: Callable[[], Markup]) -> Markup:
        """`{% call once(name) %}` shares its body between phones, so that must show nothing of one seat's own."""
        return viewer.shared(
            (name, view.plays, view.shared, mode, None if view.seat == view.my_seat else view.seat), caller
        )

    news = 6 if view.shared or mode == "count" else 3
    context: Json = {
        "once": once,
        "v": view,
        "mode": mode,
        "game": table.game,
        "state": table.state,
        "screen": table.game.screen(table.state, viewer),
        "standings": viewer.shared(standings, lambda: standings(table.replay)),
        "logs_for_others": len(viewer.answers_for) > 1,
        "latest": viewer.shared((notices.latest, news), lambda: notices.latest(table, news)),
        "receipt": notices.receipt(table, view.my_seat),
        "undone": notices.undone(table, view.my_seat),
        "logged_twice": viewer.shared(notices.logged_twice, lambda: notices.logged_twice(table))
        if mode == "play"
        else None,
    }
    if mode == "result":
        context["missing"] = table.game.missing_figures(table.state)
        context["uncounted"] = counting.yet_to_count(table) if table.state.counted else {}
        context |= viewer.shared(_result, lambda: _result(table))
    if mode == "count":
        context["count"] = counting.count(table, context["screen"], view.my_seat)
    return Markup(templates.get_template("live/live.html").render(context))
