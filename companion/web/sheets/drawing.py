"""The sheets that open over a table's page: the app's own, and each game's."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, current_app, request

from companion.core.entry import Entry
from companion.core.items import entry_json
from companion.core.messages import Message, Text
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Form, Group, Sheet, Viewer, link
from companion.core.state import State
from companion.tables.seen import phase_name, place_for_forgotten
from companion.tables.threads import in_thread
from companion.tables.whole_moves import start_of
from companion.web.context import PLAY, PLAY_OR_WATCH, phone, table_for
from companion.web.phone.seating import Place, place_of
from companion.web.phone.view import View, view_for
from companion.web.sheets import common
from companion.web.sheets.points import points_sheet

routes = Blueprint("sheets", __name__)

# With one of these in its query, a sheet corrects the log.
CORRECTING = {"edit", "before", "into"}
_FOR_WATCHERS = ("log", "breakdown", "replay")


def _every_move(view: View, state: State[Any], ask: Ask) -> Sheet:
    """The play screen's choices as a sheet, for an earlier moment of the game."""
    screen = view.table.game.screen(state, Viewer(ask.seat, (ask.seat,)))
    waiting = [Group(prompt.text, prompt.choices, "grid") for prompt in screen.prompts]
    by_hand = Choice(Message("±Points"), link("points"), icon="star")
    dock = [choice for choice in screen.dock if choice.to and choice.to != by_hand.to]
    groups = [
        *screen.moves,
        Group("", [*dock, by_hand], "grid"),
        *common.seldom_needed(view.table.game, state, ask.seat),
    ]
    return Sheet(Message("What happened?"), [*waiting, *groups])


def _at_that_moment(view: View, args: Mapping[str, str]) -> tuple[View, State[Any], Text]:
    """A sheet that changes or inserts an entry works on the game as it was there."""
    table = view.table
    place: str | None
    if edited := args.get("edit"):
        old, place = table.step(edited).item, start_of(table, edited)
        if old.entry.written_over:
            end = {"before": table.replay.phase} if table.state.finished else {}
            return replace(view, placement=end), view.state, ""
        view = replace(view, carried={"edit": edited}, placement={"op": "amend", "targets": [edited]})
        banner = Message("Changing: {entry}", entry=table.replay.describe(old))
    elif later := args.get("before"):
        place = start_of(table, later)
        view = replace(view, carried={"before": place}, placement={"before": place})
        banner = Message("Inserting before: {entry}", entry=table.replay.describe(table.step(place).item))
    elif (phase := args.get("into")) is not None:
        place = place_for_forgotten(table, phase, view.seat)
        view = replace(view, carried={"into": phase}, placement={"before": place} if place else {})
        banner = Message("Adding to {phase}", phase=phase_name(table, phase))
    else:
        return view, view.state, ""
    index = table.history.position(place) if place else len(table.replay.steps)
    state = in_thread(lambda: table.replay.up_to(index).state, slow=table.is_long)
    return view, table.game.seen_by(state, view.place.sight), banner


def _entry_shown_again(view: View, name: str, args: Mapping[str, str]) -> Entry | None:
    """The entry being changed, if this is its own sheet and step. On any other, nothing of it may linger unseen."""
    old = view.table.step(view.carried["edit"]).item.entry if "edit" in view.carried else None
    if old and not old.secret and old.sheet == name and old.sheet_params().items() <= args.items():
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


def for_the_seat_in(args: Mapping[str, str], view: View) -> View:
    """A sheet is for the seat that its address names, or else for the phone's own."""
    seat = {str(seat): seat for seat in view.table.state.seats}.get(args.get("seat", ""), view.my_seat or 0)
    return view if seat == view.seat else view_for(view.table, view.access, view.place._replace(seat=seat))


def draw_sheet(view: View, name: str, args: Mapping[str, str], built: Sheet | None = None) -> str:
    """`built` is the game's sheet, where the caller has it already."""
    view = for_the_seat_in(args, view)
    table, seat, template = view.table, view.seat or 0, current_app.jinja_env.get_template
    if not view.plays and name not in _FOR_WATCHERS:
        abort(404)
    if name in common.SHEETS:
        return template(f"sheets/{name}.html").render(v=view, game=table.game, **common.SHEETS[name](view, args))
    own: dict[str, Callable[[State[Any], Ask], Sheet]] = {
        "points": lambda state, ask: points_sheet(view.names, ask.seat),
        "moves": lambda state, ask: _every_move(view, state, ask),
    }
    build = own.get(name) or table.game.sheets.get(name) or abort(404)
    view, state, banner = _at_that_moment(view, args)
    shown = built or build(state, Ask(seat, args))
    old = _entry_shown_again(view, name, args)
    parts = shown.data.values() if isinstance(shown.data, dict) else shown.data if isinstance(shown.data, tuple) else ()
    for part in (shown.form, *parts):
        if old and isinstance(part, Form):
            _preset(part, entry_json(old))
    frame = template("sheets/points.html" if name == "points" else "sheets/sheet.html")
    whole = common.sheet_of_the_move(table, view.carried["edit"]) if "edit" in view.carried else None
    kept = old.sheet_params() if old else whole[1] if whole and whole[0] == name else {}
    return frame.render(v=view, game=table.game, state=state, sheet=shown, name=name, banner=banner, kept=kept)


@routes.get(f"{PLAY_OR_WATCH}/sheet/<name>")
def sheet(access: str, key: str, name: str) -> str:
    table = table_for(access, key)
    place = place_of(table, phone()) if access == PLAY else Place()
    return draw_sheet(view_for(table, access, place), name, request.args.to_dict())
