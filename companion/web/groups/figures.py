"""The statistics page: of the group, a game, a person, or a person in one game."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from flask import Blueprint, abort, request

from companion.core.messages import Message, Text
from companion.core.names import name_key
from companion.core.refusal import Json
from companion.core.scores import Row
from companion.groups import statistics
from companion.groups.ledger import Selection
from companion.groups.plays import Play
from companion.groups.ratings import START
from companion.tables.threads import in_thread
from companion.web.context import groups_of
from companion.web.groups.visit import TO_READ, Visit
from companion.web.http.paging import paged
from companion.web.phone.marks import initials
from companion.web.screen import charts

routes = Blueprint("figures", __name__)

_MOST_LINES = 5
_MOST_SOURCES = 20


def _day(name: str) -> str:
    text = request.args.get(name, "")
    try:
        return text and date.fromisoformat(text).isoformat()
    except ValueError:
        abort(400)


def _periods() -> dict[Text, str]:
    today = date.fromtimestamp(groups_of().tables.clock())
    back = {Message("12 months"): 365, Message("30 days"): 30}
    return {Message("All time"): "", **{name: (today - timedelta(days - 1)).isoformat() for name, days in back.items()}}


def _of_a_game(plays: Sequence[Play], person: str) -> Json:
    usual = statistics.sources(plays, lambda seat: True)
    own = statistics.sources(plays, lambda seat: seat.person == person if person else seat.place == 1)
    sources = [(source, own.get(source, 0), average) for source, average in usual.items() if own]
    return {
        "roles": list(statistics.by_role(plays, person).items()),
        "expansions": statistics.by_expansion(plays, person),
        "lowest_wins": any(statistics.lowest_wins(plays).values()),
        "both_ways": len({play.lowest_wins for play in plays}) > 1,
        "top_scores": statistics.top_scores(plays, person),
        "sources": sources[:_MOST_SOURCES],
    }


def _figures(plays: Sequence[Play], chosen: Selection) -> Json:
    days, played = Counter(play.date for play in plays), Counter(play.game for play in plays)
    figures = {
        "count": len(plays),
        "hours": round(sum(play.minutes for play in plays) / 60),
        "days": days,
        "over_time": statistics.over_time(plays),
        "careers": statistics.by_person(plays),
        "rivals": list(statistics.head_to_head(plays, chosen.person).items()) if chosen.person else [],
    }
    if chosen.game:
        return figures | _of_a_game(plays, chosen.person)
    by_game = statistics.careers(plays, lambda play, seat: play.game, chosen.person)
    return figures | {"games": [(game, count, by_game.get(game)) for game, count in played.most_common()]}


def _ratings(at: Visit, chosen: Selection, regulars: Sequence[str]) -> Json:
    plays, steps = groups_of().rate(at.group, at.ledger, chosen.game)
    rated = {person for step in steps for person in step.skills}
    people = [person for person in regulars if person in rated][:_MOST_LINES]
    ratings = statistics.rated(plays, steps, people, chosen.since, chosen.until)
    rows = [Row(day, list(values), [f"{date.fromisoformat(day):%b %Y}"]) for day, values in ratings.course]
    lines = charts.line_chart(rows, most_labels=4, start=START) if people and len(rows) > 1 else None
    marks = initials(tuple(at.ledger.people.listed[person].label for person in people))
    return {"ratings": ratings.latest, "lines": lines, "charted": people, "initials": marks}


@routes.get(f"{TO_READ}/statistics")
def figures(at: Visit) -> str:
    game, person = name_key(request.args.get("game", "")), request.args.get("person")
    ledger = at.ledger
    if game and game not in ledger.games:
        abort(404)
    chosen = Selection(game, at.person(person).id if person else "", _day("since"), _day("until"))
    found = in_thread(lambda: _figures(chosen.of(ledger.counting), chosen), slow=ledger.is_large)
    careers = found["careers"]
    found |= _ratings(at, chosen, [chosen.person] if chosen.person else list(careers))
    lists = {name: found.get(name, ()) for name in ("games", "rivals", "roles", "expansions")}
    lists["people"] = list(careers.items())
    pages = {name: paged(items, name, 10) for name, items in lists.items()}
    return at.show("figures", chosen=chosen, periods=_periods(), pages=pages, **found)
