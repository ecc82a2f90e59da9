"""The statistics page: of the group, a game, a person, or a person in one game."""

from collections.abc import Sequence
from datetime import date, timedelta

from babel.dates import format_skeleton
from flask import Blueprint, abort, request

from companion.core.language import spoken
from companion.core.messages import Message, Text, id_of
from companion.core.names import name_key
from companion.core.refusal import Json
from companion.core.scores import Row
from companion.groups import statistics
from companion.groups.ledger import Selection
from companion.groups.overview import overview
from companion.groups.ratings import START, over_time
from companion.tables.threads import in_thread
from companion.web.context import groups_of, tables_of
from companion.web.groups.visit import TO_READ, Visit
from companion.web.http.paging import paged
from companion.web.screen import charts

routes = Blueprint("figures", __name__)

_MOST_LINES = 5
_ON_THE_PODIUM = 4
_IN_A_LIST = 6


def _day(name: str) -> str:
    text = request.args.get(name, "")
    try:
        return text and date.fromisoformat(text).isoformat()
    except ValueError:
        abort(400)


def _periods(today: date) -> dict[Text, str]:
    """By name, the day on which each begins. Twelve months are this one and the eleven before."""
    year, month = divmod(today.year * 12 + today.month - 12, 12)
    return {
        Message("All time"): "",
        Message("12 months"): date(year, month + 1, 1).isoformat(),
        Message("30 days"): (today - timedelta(29)).isoformat(),
    }


def _ratings(at: Visit, chosen: Selection, regulars: Sequence[str]) -> Json:
    steps = groups_of().rate(at.group, at.ledger, chosen.game)
    rated = {person for step in steps for person in step.skills}
    people = [person for person in regulars if person in rated][:_MOST_LINES]
    latest, course = over_time(steps, people, chosen.since, chosen.until)
    rows = [
        Row(day, list(values), [format_skeleton("yMMM", date.fromisoformat(day), locale=spoken().locale)])
        for day, values in course
    ]
    lines = charts.line_chart(rows, most_labels=4, start=START) if people and len(rows) > 1 else None
    return {"ratings": latest, "lines": lines, "charted": people}


def _drawn(at: Visit, chosen: Selection, found: Json) -> Json:
    highlights, ranked = found["highlights"], found["ranked"]
    enough = statistics.enough_plays(found["careers"].values())
    podium = [pair for pair in ranked[:_ON_THE_PODIUM] if pair[1].contested >= enough]
    lists = {name: found.get(name, ()) for name in ("games", "rivals", "averages", "expansions", "against_computers")}
    lists |= {"people": ranked[len(podium) :], "roles": highlights.roles if chosen.game else ()}
    emblems = highlights.rules.emblems if highlights.rules else {}
    return _ratings(at, chosen, list(found["careers"])) | {
        "podium": podium,
        "enough": {"people": enough, "roles": statistics.enough_plays(career for _, career in highlights.roles)},
        "pages": {name: paged(items, name, _IN_A_LIST) for name, items in lists.items()},
        # The page then has this game's icons and colours.
        "game": highlights.rules,
        "emblems": {role: emblems.get(id_of(role)) for role, _ in highlights.roles},
    }


@routes.get(f"{TO_READ}/statistics")
def figures(at: Visit) -> str:
    game, person = name_key(request.args.get("game", "")), request.args.get("person")
    ledger, tables = at.ledger, tables_of()
    if game and game not in ledger.games:
        abort(404)
    chosen = Selection(game, at.person(person).id if person else "", _day("since"), _day("until"))
    today, found = date.fromtimestamp(tables.clock()), {}
    if plays := chosen.of(ledger.counting):
        found = in_thread(lambda: overview(plays, chosen, ledger.people, tables.games), slow=ledger.is_large)
        found |= _drawn(at, chosen, found)
    tonight = None if game or person or chosen.until else at.evening
    return at.show(
        "figures", chosen=chosen, count=len(plays), periods=_periods(today), today=today, tonight=tonight, **found
    )
