"""What the sheets that every game shares need: the log, a total's parts, invitations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from werkzeug.datastructures import MultiDict

from companion.core.entry import BeginCount, Finish, SeatEntry
from companion.core.game import AnyGame
from companion.core.items import Item
from companion.core.messages import Term, terms_in
from companion.core.refusal import Json
from companion.core.replay import Step
from companion.core.scores import score_sheet
from companion.core.screen import Ask, Group, Link, Viewer, link
from companion.core.seating import Export, Handover
from companion.core.setup_changes import SetupChange
from companion.core.state import State
from companion.tables.table import Table
from companion.tables.threads import in_thread
from companion.tables.whole_moves import end_of, leading_in
from companion.web.context import PLAY, WATCH, page_of, tables_of
from companion.web.pages import invites
from companion.web.phone.view import View

LOG_PAGE = 80
_MOST_SCORED = 400


def _log_lines(table: Table) -> Iterator[tuple[int, Step | Handover | Export | SetupChange]]:
    """Each with its round. Who has held which phone matters only where there are secrets."""
    history = table.history
    between: dict[str, list[Handover | Export | SetupChange]] = {
        after: [line for line in some if table.replay.setup.has_secrets or isinstance(line, Export)]
        for after, some in history.seating.handovers.items()
    }
    for correction in history.setup_changes:
        between.setdefault(correction.after, []).append(correction)
    yield from ((0, line) for line in between.get("", ()))
    for step in table.replay.steps:
        if step.is_news:
            yield step.round, step
        for line in between.get(step.item.id, ()):
            yield step.round, line


def _named(view: View, line: object, term_id: str) -> Term | None:
    terms = terms_in(view.wording.describe(line.item)) if isinstance(line, Step) else ()
    return next((term for term in terms if term.id == term_id), None)


def _log(view: View, args: Mapping[str, str]) -> Json:
    """With `about`, only the entries that name the term of that id, such as a planet."""
    lines, subject = list(_log_lines(view.table)), None
    if about := args.get("about", ""):
        lines = [(number, line) for number, line in lines if _named(view, line, about)]
        subject = _named(view, lines[0][1], about) if lines else None
    until = min(len(lines), max(0, MultiDict(args).get("until", len(lines), type=int)))
    start = max(0, until - LOG_PAGE)
    rounds = groupby(reversed(lines[start:until]), lambda line: line[0])
    shown = [(number, [line for _, line in some]) for number, some in rounds]
    return {"rounds": shown, "earlier": start, "subject": subject, "about": {"about": about} if about else {}}


def sheet_of_the_move(table: Table, move: str) -> tuple[str, dict[str, str]] | None:
    parts = (item.entry for item in (*leading_in(table, move), table.step(move).item))
    return next(filter(None, (part.sheet_of_its_move() for part in parts)), None)


def _editor(table: Table, part: Item) -> Link | None:
    """**Change** on any part of a whole move opens the sheet on which all of it is chosen again."""
    move = table.step(end_of(table, part.id).id)
    entry = move.item.entry.model_copy(update=move.item.entry.pinned(move.round))
    sheet, params = sheet_of_the_move(table, move.item.id) or (entry.sheet, entry.sheet_params())
    fixed = part.entry.secret or part.by_computer or isinstance(entry, Finish)
    if fixed or sheet in table.game.idle_sheets(table.state):
        return None
    return link(sheet if sheet == "points" or sheet in table.game.sheets else "moves", edit=move.item.id, **params)


def _entry(view: View, args: Mapping[str, str]) -> Json:
    step = view.table.step(args.get("id", ""))
    entry = step.item.entry
    seat = entry.seat if isinstance(entry, SeatEntry) and entry.seat in view.table.state.seats else view.seat
    return {
        "step": step,
        "seat": seat,
        # What was forgotten ahead of a computer's move is a person's.
        "inserting_for": view.seat if seat in view.table.state.computers else seat,
        "editor": _editor(view.table, step.item),
        "revisions": [(change, change.was and view.describe(Item("", change.was))) for change in step.item.revisions],
    }


def _forgotten(view: View, args: Mapping[str, str]) -> Json:
    opened = (step for step in reversed(view.table.replay.steps) if step.opens_phase)
    return {"phases": [step for step in opened if not isinstance(step.item.entry, BeginCount | Finish)][:LOG_PAGE]}


def _breakdown(view: View, args: Mapping[str, str]) -> Json:
    table, screen = view.table, view.table.game.screen(view.state, Viewer(None))
    scored = [
        (step, lines)
        for step in table.replay.steps
        if (lines := [line for line in step.outcome.lines if line.seat == view.seat])
    ]
    return {
        "sheet": score_sheet(table.replay),
        "rounds": [
            (number, list(some))
            for number, some in groupby(reversed(scored[-_MOST_SCORED:]), lambda pair: pair[0].round)
        ],
        "holdings": table.game.holdings(view.state, view.seat or 0),
        "more": len(scored) > _MOST_SCORED,
        "projects": table.state.finished or (screen.projects and not table.state.counting),
        "partial": view.seat in screen.partial and not table.state.finished,
        "to_come": table.game.to_come(view.state).get(view.seat or 0, 0),
    }


def _replay(view: View, args: Mapping[str, str]) -> Json:
    """The game after its first so many entries, which the game's `moment.html` draws."""
    table = view.table
    counting = [index for index, step in enumerate(table.replay.steps) if step.counts and not step.outcome.redundant]
    at = min(len(counting), max(0, MultiDict(args).get("step", 0, type=int)))
    then = in_thread(lambda: table.replay.up_to(counting[at - 1] + 1 if at else 0), slow=table.is_long)
    phases = [0, *(n for n, index in enumerate(counting, 1) if table.replay.steps[index].opens_phase), len(counting)]
    state = table.game.seen_by(then.state, None)
    return {
        "state": state,
        "screen": table.game.screen(state, Viewer(None)),
        "step": then.steps[-1] if at else None,
        "ways": {
            "earlier_phase": max((n for n in phases if n < at), default=None),
            "earlier": at - 1 if at else None,
            "later": at + 1 if at < len(counting) else None,
            "later_phase": min((n for n in phases if n > at), default=None),
        },
    }


def seldom_needed(game: AnyGame, state: State[Any], seat: int) -> Sequence[Group]:
    """The game's own part of the menu."""
    return game.sheets["more"](state, Ask(seat)).groups if "more" in game.sheets else ()


def _menu(view: View, args: Mapping[str, str]) -> Json:
    playing = view.my_seat is not None and not (view.covered or view.state.counting or view.state.finished)
    return {"of_the_game": seldom_needed(view.table.game, view.state, view.seat or 0) if playing else ()}


def _invite(view: View, args: Mapping[str, str]) -> Json:
    watch = "watch" in args
    return invites.reach() | {
        "url": invites.chosen_origin() + page_of(view.table, WATCH if watch else PLAY),
        "watch": watch,
        "code": None if watch else tables_of().join_code(view.table),
    }


SHEETS: dict[str, Callable[[View, Mapping[str, str]], Json]] = {
    "log": _log,
    "entry": _entry,
    "breakdown": _breakdown,
    "replay": _replay,
    "invite": _invite,
    "forgotten": _forgotten,
    "acting": lambda view, args: {},
    "seats": lambda view, args: {},
    "menu": _menu,
}
