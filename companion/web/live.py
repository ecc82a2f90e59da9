"""The part of a table's page that every change redraws."""

from collections.abc import Iterator
from itertools import combinations

from jinja2 import Environment
from markupsafe import Markup

from companion.core.refusal import Json
from companion.core.replay import Step
from companion.core.scores import score_sheet, standings
from companion.core.screen import Viewer
from companion.tables.exports import bg_stats_link, moment
from companion.tables.table import Table
from companion.web import charts
from companion.web.context import PLAY
from companion.web.view import View

# How far back the play screen looks, so that drawing it costs the same however long the log is.
_RECENT = 120
_TWIN_WINDOW = 6
_TWIN_SECONDS = 20


def view_of(table: Table, door: str, phone: str, acting: int | None, shared: bool) -> View:
    if shared or door != PLAY:
        return View(table, door, shared=True)
    my_seat = table.seat_of(phone)
    return View(table, door, my_seat, acting if my_seat is not None and acting in table.state.seats else my_seat)


def _phase(view: View) -> str:
    state = view.table.state
    if state.finished:
        return "result"
    if view.shared:
        return "screen"
    if view.my_seat is None and not state.setup.options.score_sheet:
        return "join"
    return "count" if state.counting else "play"


def _viewer(view: View) -> Viewer:
    """A seat with no phone of its own is looked after by everyone else's."""
    if view.seat is None or view.my_seat is None:
        return Viewer(None)
    unattended = (seat for seat in view.table.state.seats if seat not in view.table.history.phones)
    return Viewer(view.seat, tuple(dict.fromkeys((view.seat, view.my_seat, *unattended))))


def _recent(table: Table) -> Iterator[Step]:
    return (step for step in reversed(table.replay.steps[-_RECENT:]) if not step.outcome.redundant)


def _receipt(view: View) -> Json:
    """This phone's last tap that stands, and its last undo if that came later."""
    table, latest = view.table, view.table.history.latest.get(view.my_seat)
    receipt: Json = {"steps": [], "undone": None}
    if view.my_seat is None or not latest:
        return receipt
    if latest.op == "undo":
        undone = table.history.items[table.history.position(latest.targets[0])]
        receipt["undone"] = (undone, latest.targets) if undone.undone else None
    # An insertion can lie far back, but its receipt is due now.
    if latest.op == "add" and latest.before:
        steps = [table.replay.steps[table.history.position(sent["id"])] for sent in latest.entries]
    else:
        # A record's entries name their authors too, but were not this phone's taps.
        mine = [s for s in _recent(table) if s.item.by == view.my_seat and s.item.id.startswith(s.item.change)]
        last = next((step.item.change for step in mine if step.counts), None)
        steps = [step for step in reversed(mine) if step.item.change == last]
    receipt["steps"] = [step for step in steps if step.counts]
    return receipt


def _twins(table: Table) -> tuple[Step, Step] | None:
    """The same entry from two people within seconds, which is most likely one move logged twice."""
    last = [step for step in table.replay.steps[-_TWIN_WINDOW:] if step.counts and not step.outcome.redundant]
    for first, second in combinations(last, 2):
        if first.item.by != second.item.by and first.item.entry == second.item.entry:
            earlier, later = moment(first.item.at), moment(second.item.at)
            if earlier and later and abs((later - earlier).total_seconds()) <= _TWIN_SECONDS:
                return first, second
    return None


def _result(view: View) -> Json:
    sheet = score_sheet(view.table.replay)
    ending = (step.item.id for step in reversed(view.table.replay.steps) if step.counts and _is(step, "finish"))
    return {
        "sheet": sheet,
        "lines": charts.line_chart(sheet.by_round) if view.table.state.round else None,
        "bars": charts.bar_chart(sheet.by_source),
        "finish": next(ending),
        "bg_stats": bg_stats_link(view.table),
    }


def _is(step: Step, kind: str) -> bool:
    return getattr(step.item.entry, "kind", None) == kind


def render_live(templates: Environment, view: View) -> Markup:
    table, phase = view.table, _phase(view)
    viewer, recent = _viewer(view), _recent(table)
    context = {
        "v": view,
        "phase": phase,
        "game": table.game,
        "state": table.state,
        "screen": table.game.screen(table.state, viewer),
        "standings": standings(table.replay),
        "latest": [step for _, step in zip(range(6 if view.shared else 3), recent, strict=False)],
        "receipt": _receipt(view),
        "logs_for_others": len(viewer.answers_for) > 1,
        "twins": None if view.shared else _twins(table),
    }
    if phase == "result":
        context |= _result(view)
    if phase == "count":
        context["count_began"] = next((s.item.id for s in _recent(table) if s.counts and _is(s, "count")), None)
    return Markup(templates.get_template("live/live.html").render(context))
