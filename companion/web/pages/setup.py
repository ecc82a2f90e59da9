"""The setup page: for a new table, a rematch, or correcting a table's setup."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion import chance
from companion.core.changes import Change
from companion.core.game import AnyGame
from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.core.setup_form import Values
from companion.groups import onward, table_plays
from companion.groups.service import Group, NoSuchGroup
from companion.tables import corrections, keys, sequels
from companion.tables.errors import NoSuchTable, Question, StoreError
from companion.web.context import PLAY, game_or_404, groups_of, phone, play_url, tables_of
from companion.web.http import invitation, rates
from companion.web.http.errors import try_again

routes = Blueprint("setup", __name__)

_MOST_FACES = 200
_OVERTAKEN = Message("Another phone has just changed the setup to what is below. Make your correction again.")


def _group_of(values: Values, table_key: str) -> Group | None:
    """The group whose key the form holds; or that of the table before or being corrected, if this phone knows it."""
    with suppress(NoSuchGroup, NoSuchTable, StoreError):
        if key := values.get("group"):
            return groups_of().open(key)
        home = table_plays.home_of(groups_of(), tables_of().open_as_stored(table_key or values.get("after", "")))
        return home.group if home and home.group.id in (group.id for group in groups_of().known_to(phone())) else None
    return None


def _group_to_join(values: Values) -> Group | None:
    try:
        return groups_of().open(values["group"]) if values.get("group") else None
    except NoSuchGroup:
        del values["group"]  # so that the form can be sent again as it is
        why = Message(
            "The group's link no longer works. Start again to play without it, "
            "and add the table to the group from its menu once you have the new link."
        )
        raise Refusal(why, code="no-such-group") from None


def _is_a_rematch(values: Values) -> bool:
    with suppress(NoSuchTable):
        return bool(tables_of().row(values.get("after", "")))
    return False


def _phones_clock(values: Values) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(values.get("now", "")).replace(tzinfo=None)
    return datetime.fromtimestamp(tables_of().clock())


def setup_page(game: AnyGame, values: Values, problem: Refusal | None = None, table_key: str = "") -> str:
    if request.method != "POST" and not table_key:
        values = game.setup_form.opened(values, chance.new_rng())
    group = _group_of(values, table_key)
    ledger = groups_of().ledger(group) if group else None
    return render_template(
        [f"games/{game.id}/setup/page.html", "setup.html"],
        game=game,
        values=values,
        problem=problem,
        table_key=table_key,
        group=group,
        faces=ledger.regulars()[:_MOST_FACES] if ledger else (),
        remembered=onward.remembered(ledger, values.get("title", "")) if ledger else onward.Remembered(),
        acted=request.form.get("action", ""),
        score_sheet=bool(values.get("options.score_sheet")),
        **game.setup_form.context(values),
    )


def _submit(
    game: AnyGame, values: Values, save: Callable[[Values, bool], str], table_key: str = ""
) -> ResponseReturnValue:
    """`save` stores the setup and returns its table's key. On any problem the page comes back as filled in."""
    action = values.pop("action", "save")
    try:
        if action == "refresh":
            return setup_page(game, values, table_key=table_key)
        if action not in ("save", "anyway"):
            return setup_page(game, game.setup_form.act(values, action, chance.new_rng()), table_key=table_key)
        return redirect(play_url(save(values, action == "anyway")), 303)
    except Refusal as refusal:
        return setup_page(game, values, refusal, table_key), 409 if isinstance(refusal, Question) else 422
    except StoreError as error:
        return setup_page(game, values, Refusal(try_again(error), code="database-unavailable"), table_key), 503


@routes.route("/new/<game_id>", methods=["GET", "POST"])
def new_table(game_id: str) -> ResponseReturnValue:
    game = game_or_404(game_id)
    if request.method != "POST":
        invitation.require()
        form = game.setup_form
        values = form.for_one() if "alone" in request.args else {}
        values = values or form.blank() | ({"options.score_sheet": "on"} if "sheet" in request.args else {})
        return setup_page(game, values)

    def create(values: Values, anyway: bool) -> str:
        setup = game.setup_form.to_setup(values, chance.new_rng())
        game.parse_setup(setup)
        group = _group_to_join(values)
        if not group and not _is_a_rematch(values):
            invitation.require()
        rates.count_creation()
        start = onward.Start(phone(), _phones_clock(values), group, values.get("after", ""), anyway)
        table = onward.start_table(groups_of(), game, setup, start)
        if table.state.computers and len(table.people) == 1 and not table.history.phones:
            tables_of().change(table.key, Change(op="sit", id=keys.new_id(), phone=phone(), seat=table.people[0]))
        return table.key

    return _submit(game, request.form.to_dict(), create)


@routes.get(f"/{PLAY}/<key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    table = tables_of().open_as_stored(key)
    offer = sequels.offer_at(table, tables_of().clock())
    if offer and phone() in offer.phones and sequels.running_rematch(tables_of(), table):
        return redirect(url_for("groups.tables.sequel", key=key))
    form = table.game.setup_form
    values = form.from_setup(table.history.setup) | table_plays.names_today(groups_of(), table)
    return setup_page(table.game, form.rematch(values) | {"after": key})


@routes.route(f"/{PLAY}/<key>/setup", methods=["GET", "POST"])
def correct(key: str) -> ResponseReturnValue:
    table = tables_of().open_as_stored(key)
    if request.method != "POST":
        return setup_page(table.game, corrections.fields(table), table_key=key)
    values = {"corrections": str(len(table.history.setup_changes))} | request.form.to_dict()

    def save(values: Values, anyway: bool) -> str:
        corrections.correct(tables_of(), key, values, phone(), anyway)
        table_plays.follow_correction(groups_of(), tables_of().open_as_stored(key))
        return key

    try:
        return _submit(table.game, values, save, key)
    except corrections.Overtaken:
        problem = Refusal(_OVERTAKEN, code="setup-overtaken")
        return setup_page(table.game, corrections.fields(tables_of().open_as_stored(key)), problem, key), 409
