"""What the end of a game shows: the final count, and the result."""

from companion.core.contest import verdict
from companion.core.entry import BeginCount, entry
from companion.core.messages import Counted, Message, Text
from companion.core.refusal import Json
from companion.core.replay import Step
from companion.core.scores import score_sheet, yet_to_count
from companion.core.screen import Choice, Screen, link
from companion.tables.durations import durations
from companion.tables.exports import bg_stats_link
from companion.tables.table import Table
from companion.web.screen import charts, notices


def count_of(table: Table, screen: Screen, my_seat: int | None) -> Json:
    """Who counts, who must wait, and whether the result can be shown."""
    state, sheets, phase = table.state, table.game.sheets, table.replay.phase
    uncounted = {*table.game.missing_figures(state), *(set(state.seats) - state.counted)}
    waiting = set() if screen.counts_itself else uncounted

    def player(seat: int) -> Choice:
        if seat in screen.unsettled:
            return Choice(Message("Answer above first"))
        if seat in waiting:
            return Choice(Message("Count"), link("count", seat=seat), primary=seat == my_seat)
        return Choice(Message("Counted"), link("count", seat=seat), icon="check")

    players = list(map(player, state.seats)) if "count" in sheets and not screen.counts_itself else []
    finish = Choice(Message("Show the result"), None if screen.unsettled else entry("finish"), icon="trophy")
    finish.primary = not waiting
    if waiting and players:
        finish.detail = Counted(
            "{count} player has not counted yet", "{count} players have not counted yet", count=len(waiting)
        )
    together = Choice(Message("One sheet for everyone"), None if screen.unsettled else link("count-all"), icon="edit")
    return {
        "players": players,
        "finish": finish,
        "together": together if "count-all" in sheets else None,
        # The entry whose undoing goes back to the game.
        "begun_by": phase if phase and isinstance(table.step(phase).item.entry, BeginCount) else None,
    }


def _warned(table: Table) -> list[Step]:
    """The entries with a warning that may bear on a total."""
    left_out = table.game.off_the_result
    return [step for step in table.replay.steps if any(one.id not in left_out for one in step.outcome.warnings)]


def _length(minutes: int) -> Text:
    if minutes < 60:
        return Message("{minutes} min", minutes=minutes)
    return Message("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)


def result_of(table: Table, screen: Screen) -> Json:
    took = durations(table.replay)
    # A log without all of a player's moves cannot time them.
    timed = {seat: minutes for seat, minutes in took.by_seat.items() if minutes and seat not in screen.partial}
    sheet, contest, uncounted = score_sheet(table.replay), table.contest, yet_to_count(table.replay)
    winners = [row.seat for row in sheet.standings if row.place == 1]
    as_one = len(set(map(contest.side, winners))) == 1
    return {
        "verdict": verdict(list(map(table.state.name, winners)), as_one, bool(uncounted)),
        "length": _length(took.game) if took.game else "",
        "times": {seat: _length(minutes) for seat, minutes in timed.items()},
        "won": bool(winners),
        "late": notices.since_the_end(table),
        "warned": _warned(table),
        "contest": contest,
        "accounts": table.game.accounts(
            table.state, (line for step in table.replay.steps for line in step.outcome.resources)
        ),
        "sheet": sheet,
        "lines": charts.line_chart(sheet.by_round) if table.state.round and not screen.partial else None,
        "bars": charts.bar_chart(sheet.by_source),
        "bg_stats": bg_stats_link(table),
        "uncounted": uncounted,
    }
