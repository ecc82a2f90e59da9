"""The sheets that open over a table's page: the app's own, and each game's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, render_template, request

from companion.core.entry import MAX_POINTS, Entry, entry
from companion.core.history import entry_json
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Field, Form, Group, Sheet, Viewer, link
from companion.core.state import State
from companion.core.words import signed
from companion.tables.aside import aside
from companion.tables.phases import insertion_point, phase_name
from companion.web import table_sheets
from companion.web.addresses import addresses
from companion.web.context import PLAY_OR_WATCH, phone, table_for
from companion.web.view import View, view_for

routes = Blueprint("sheets", __name__)

_QUICK_POINTS = (*range(1, 13), -1, -2, -3, -4)
_FOR_WATCHERS = ("log", "breakdown")


def points_sheet(state: State[Any], seat: int) -> Sheet:
    who = Field("seat", "For", seat, "pick", options=[(state.name(other), other) for other in state.seats])
    amount = Field("vp", "Another amount", 10, low=-MAX_POINTS, high=MAX_POINTS, steps=(-10, -1, 1, 10))
    submits = [Choice(signed(vp), {"vp": vp}) for vp in _QUICK_POINTS]
    return Sheet(
        "Points by hand", form=Form(entry("points"), {"": [who, amount, Field("note", "Note", "", "text")]}, submits)
    )


def _every_move(view: View, state: State[Any], ask: Ask) -> Sheet:
    """The play screen's choices as a sheet, for an earlier moment of the game."""
    screen = view.table.game.screen(state, Viewer(ask.seat, (ask.seat,)))
    waiting = [Group(prompt.text, prompt.choices, "grid") for prompt in screen.prompts]
    dock = screen.dock or [Choice("±VP", link("points"), icon="star")]
    return Sheet("What happened?", [*waiting, *screen.moves, Group("", [c for c in dock if c.to], "grid")])


def _at_that_moment(view: View) -> tuple[View, State[Any], str]:
    """A sheet that changes or inserts an entry works on the game as it was there."""
    table, args = view.table, request.args
    place: str | None
    if place := args.get("edit"):
        carried, placement, why = {"edit": place}, {"op": "amend", "targets": [place]}, "Changing"
    elif place := args.get("before"):
        carried, placement, why = {"before": place}, {"before": place}, "Inserting before"
    elif (phase := args.get("into")) is not None:
        place = insertion_point(table, phase, view.seat)
        carried, placement, why = {"into": phase}, {"before": place} if place else {}, ""
    else:
        return view, table.state, ""
    index = table.history.position(place) if place else len(table.replay.steps)
    banner = (
        f"{why}: {view.describe(table.history.items[index])}"
        if why
        else f"Adding to {phase_name(table, carried['into'])}"
    )
    state = aside(lambda: table.replay.up_to(index).state, slow=table.is_long)
    return replace(view, carried=carried, placement=placement), state, banner


def _entry_shown_again(view: View, name: str) -> Entry | None:
    """The entry being changed, if this is its own sheet and step. On any other, nothing of it may linger unseen."""
    old = view.table.step(view.carried["edit"]).item.entry if "edit" in view.carried else None
    if isinstance(old, Entry) and old.sheet == name and old.sheet_params().items() <= request.args.to_dict().items():
        return old
    return None


def _preset(form: Form, old: Json) -> None:
    """A form that changes an entry starts from that entry."""
    kept = old if form.changed_only else {name: old[name] for name in form.entry if name in old}
    form.entry |= {name: value for name, value in kept.items() if name != "seat"}
    for field in (field for fields in form.sections.values() for field in fields):
        value: Any = old
        for key in field.keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            field.value = value


@routes.get(f"{PLAY_OR_WATCH}/sheet/<name>")
def sheet(access: str, key: str, name: str) -> str:
    table = table_for(access, key)
    my_seat, asked = table.seat_of(phone()), request.args.get("seat", type=int)
    seat = asked if asked is not None and asked in table.state.seats else my_seat or 0
    view = view_for(table, addresses(table, access), my_seat, seat)
    if not view.plays and name not in _FOR_WATCHERS:
        abort(404)
    if name in table_sheets.SHEETS:
        return render_template(f"sheets/{name}.html", v=view, game=table.game, **table_sheets.SHEETS[name](view))
    own: dict[str, Callable[[State[Any], Ask], Sheet]] = {
        "points": lambda state, ask: points_sheet(state, ask.seat),
        "moves": lambda state, ask: _every_move(view, state, ask),
    }
    build = own.get(name) or table.game.sheets.get(name) or abort(404)
    view, state, banner = _at_that_moment(view)
    shown = build(state, Ask(seat, request.args))
    old = _entry_shown_again(view, name)
    if old and shown.form:
        _preset(shown.form, entry_json(old))
    template = "sheets/points.html" if name == "points" else "sheets/sheet.html"
    context = {"sheet": shown, "name": name, "banner": banner, "kept": old.sheet_params() if old else {}}
    return render_template(template, v=view, game=table.game, state=state, **context)
