"""The flow of the final count: who counts, who must wait, and when the result can be shown."""

from dataclasses import dataclass

from companion.core.entry import BeginCount, entry
from companion.core.messages import Counted, Message, Text
from companion.core.screen import Choice, Screen, link
from companion.tables.table import Table


@dataclass(slots=True)
class Count:
    # By seat; empty in a game without a sheet to count on.
    players: list[Choice]
    finish: Choice
    # One sheet for every player, in a game that has it.
    together: Choice | None
    # The entry whose undoing goes back to the game.
    begun_by: str | None


def still_counting(table: Table) -> dict[int, list[Text]]:
    """By seat, the figures that its count lacks; an empty list where it has not counted at all."""
    state, missing = table.state, table.game.missing_figures(table.state)
    return {seat: list(missing.get(seat, ())) for seat in state.seats if seat in missing or seat not in state.counted}


def count(table: Table, screen: Screen, my_seat: int | None) -> Count:
    waiting = {} if screen.counts_itself else still_counting(table)

    def player(seat: int) -> Choice:
        if seat in screen.unsettled:
            return Choice(Message("Answer above first"))
        if seat in waiting:
            return Choice(Message("Count"), link("count", seat=seat), primary=seat == my_seat)
        return Choice(Message("Counted"), link("count", seat=seat), icon="check")

    players = list(map(player, table.state.seats)) if "count" in table.game.sheets and not screen.counts_itself else []
    uncounted = Counted(
        "{count} player has not counted yet", "{count} players have not counted yet", count=len(waiting)
    )
    detail = uncounted if waiting and players else ""
    finish = Choice(
        Message("Show the result"), None if screen.unsettled else entry("finish"), detail, "trophy", "", not waiting
    )
    phase = table.replay.phase
    together = Choice(Message("One sheet for everyone"), None if screen.unsettled else link("count-all"), icon="edit")
    offered = together if "count-all" in table.game.sheets else None
    return Count(
        players, finish, offered, phase if phase and isinstance(table.step(phase).item.entry, BeginCount) else None
    )
