"""Whether a change may join a table's log."""

from collections.abc import Sequence

from companion.core.entry import Entry, SeatEntry
from companion.core.history import Change
from companion.core.record import MAX_ENTRIES
from companion.core.refusal import Json, Refusal
from companion.core.replay import Replay, Step
from companion.core.words import plural
from companion.tables.table import Table

MAX_CHANGES = 3 * MAX_ENTRIES
_MOST_LISTED = 6


class Question(Refusal):
    """A change that waits for an answer. Each answer is a label and the fields to send it again with."""

    def __init__(self, message: str, details: Sequence[str], answers: Sequence[tuple[str, Json]]) -> None:
        super().__init__(message)
        self.details = details
        self.answers = answers


def insertion_point(replay: Replay, round_number: int, seat: int | None) -> str | None:
    """The entry ahead of which a forgotten one of that round goes; None for the end of the log."""
    for step in replay.steps:
        entry = step.item.entry
        left = isinstance(entry, SeatEntry) and entry.leaves_round and entry.seat == seat and step.round == round_number
        ends = isinstance(entry, Entry) and entry.kind in ("count", "finish")
        if step.counts and (left or ends or step.round > round_number):
            return step.item.id
    return None


def with_echoes(table: Table, targets: list[str]) -> list[str]:
    """An entry that two phones sent is one entry to the players, so undoing it undoes both."""
    steps = [table.replay.steps[table.history.position(target)] for target in targets]
    wanted = [(step.item.entry, step.round) for step in steps]
    echoes = (s.item.id for s in table.replay.steps if s.outcome.redundant and (s.item.entry, s.round) in wanted)
    return list(dict.fromkeys([*targets, *echoes]))


def _own_steps(table: Table, change: Change) -> list[Step]:
    """The steps that this change wants to count, in the order of its entries."""
    ids = [sent["id"] for sent in change.entries]
    if change.op in ("amend", "redo"):
        ids = ids[:-1] + change.targets
    return [table.replay.steps[table.history.position(entry_id)] for entry_id in ids]


def _refuse_own(table: Table, change: Change) -> None:
    for index, step in enumerate(_own_steps(table, change)):
        if step.refusal:
            raise Refusal(step.refusal.message, *step.refusal.fixes, entry=index)


def _ask_if_it_breaks(before: Table, after: Table) -> None:
    counted = {step.item.id for step in before.replay.steps if step.counts}
    broken = [(step.item, step.refusal) for step in after.replay.steps if step.refusal and step.item.id in counted]
    if broken:
        details = [f"{before.replay.describe(item)}: {why.message}" for item, why in broken[:_MOST_LISTED]]
        details += [f"And {len(broken) - _MOST_LISTED} more."] * (len(broken) > _MOST_LISTED)
        raise Question(
            f"This makes {plural(len(broken), 'other entry', 'other entries')} impossible. "
            f"{'It stays' if len(broken) == 1 else 'They stay'} in the log, marked as not counting.",
            details,
            [("Do it anyway", {"anyway": True})],
        )


def _ask_if_late(before: Table, after: Table, change: Change, made_in: int) -> None:
    """A tap that waited in an outbox may arrive a round late. That matters only if it would score otherwise."""
    place = insertion_point(before.replay, made_in, change.entries[-1].get("seat"))
    then, now = (
        _own_steps(before.after([change.model_copy(update={"before": place})]), change),
        _own_steps(after, change),
    )
    if all(s.counts for s in then) and [s.outcome.lines for s in then] != [s.outcome.lines for s in now]:
        raise Question(
            f"This was tapped in round {made_in} and has arrived in round {before.state.round}, where it scores "
            "otherwise.",
            (),
            [(f"Count it in round {made_in}", {"before": place}), ("Count it now", {"anyway": True})],
        )


def judged(table: Table, change: Change, anyway: bool, made_in: int | None = None) -> Table:
    """The table after a change that the rules accept. With `anyway`, nothing is asked first."""
    if len(table.history.items) + len(change.entries) > MAX_ENTRIES or table.version >= MAX_CHANGES:
        raise Refusal(f"This table is full: it holds {MAX_ENTRIES:,} entries at most. Start a new one.")
    if change.op == "sit" and change.seat is not None and change.seat not in table.state.seats:
        raise Refusal("That seat is no longer at this table.")
    after = table.after([change])
    appended = change.op == "add" and change.before is None
    if appended and not anyway and made_in is not None and made_in < table.state.round:
        _ask_if_late(table, after, change, made_in)
    _refuse_own(after, change)
    if not (anyway or appended or change.op == "sit"):
        _ask_if_it_breaks(table, after)
    return after
