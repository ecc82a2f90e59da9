"""What each player's tab shows."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.messages import Text
from companion.core.scores import Standing
from companion.core.screen import Screen
from companion.web.phone.view import View


class Tab(NamedTuple):
    points: float
    # The total if the game ended now, where that is known and differs.
    projected: float | None
    badge: Text
    badge_icon: str
    to_move: bool
    # Whether it says "You" in place of the name.
    mine: bool
    passed: bool
    partial: bool


def tabs(view: View, screen: Screen, standings: Sequence[Standing]) -> list[Tab]:
    table, place = view.table, view.place
    to_move, to_come = screen.to_move or table.game.awaited(table.state), table.game.to_come(view.state)
    # A phone that is passed round is whoever's holds it, if the log knows that.
    mine = None if view.goes_round else place.sight
    # During the count, a forecast would give the winner away.
    projects, found = screen.projects and not table.state.counting, []
    for seat, row in enumerate(standings):
        forecast, partial = row.score + to_come.get(seat, 0), seat in screen.partial
        found.append(
            Tab(
                points=row.points,
                projected=forecast if projects and forecast != row.points and not partial else None,
                badge=screen.badges.get(seat, ""),
                badge_icon=screen.badge_icon,
                to_move=seat in to_move,
                mine=seat == mine and seat in table.people,
                passed=seat in screen.passed,
                partial=partial,
            )
        )
    return found
