"""Whether a change may join a table's log."""

from collections.abc import Sequence

from companion.core.entry import Entry, SeatEntry
from companion.core.history import Change
from companion.core.record import MAX_ENTRIES
from companion.core.refusal import Json, Refusal
from companion.core.replay import Step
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


def insertion_point(table: Table, phase: str, seat: object) -> str | None:
    """The entry ahead of which a forgotten one of that phase goes; None for the end of the log."""
    for step in table.replay.steps[table.history.position(phase) + 1 if phase else 0 :]:
        entry = step.item.entry
        left = isinstance(entry, SeatEntry) and entry.leaves_phase and entry.seat == seat and step.counts
        if left or step.opens_phase:
            return step.item.id
    return None


def phase_name(table: Table, phase: str) -> str:
    if not phase:
        return "the setup"
    step = table.replay.steps[table.history.position(phase)]
    # A phase that a player opens is one of several in its round.
    opened_by_player = isinstance(step.item.entry, SeatEntry)
    return f"round {step.round}" + f" ({table.replay.describe(step.item)})" * opened_by_player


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


def _ask_about(entries: list[str], message: str) -> None:
    if entries:
        details = entries[:_MOST_LISTED] + [f"And {len(entries) - _MOST_LISTED} more."] * (len(entries) > _MOST_LISTED)
        count = plural(len(entries), "other entry", "other entries")
        raise Question(message.format(count), details, [("Do it anyway", {"anyway": True})])


def _ask_if_it_breaks(before: Table, after: Table, change: Change) -> None:
    counted = {step.item.id: step for step in before.replay.steps if step.counts}
    steps = [
        (step, before.replay.describe(step.item))
        for step in after.replay.steps
        if step.item.id in counted and (step.refusal or step.outcome.warnings)
    ]
    _ask_about(
        [f"{words}: {step.refusal.message}" for step, words in steps if step.refusal],
        "This makes {} impossible. Whatever is impossible stays in the log, marked as not counting.",
    )
    if change.op == "setup":
        odd = [
            f"{words}: {step.outcome.warnings[0]}"
            for step, words in steps
            if not counted[step.item.id].outcome.warnings
        ]
        _ask_about(odd, "This makes {} look wrong. They still count, and can be changed from the log.")


def placed_in_its_phase(table: Table, change: Change, made_in: str | None) -> Change:
    """A tap can arrive after its round or stage has ended. Where that makes a difference, its sender is asked."""
    if change.op != "add" or change.before or made_in is None or made_in == table.replay.phase:
        return change
    phases = ["", *(step.item.id for step in table.replay.steps if step.opens_phase)]
    if made_in not in phases:
        return change
    inserted = change.model_copy(update={"before": insertion_point(table, made_in, change.entries[-1].get("seat"))})
    then = table.after([inserted])
    steps = _own_steps(then, change)
    if not all(step.counts for step in steps) or steps[-1].opens_phase or then.state == table.after([change]).state:
        return change
    last = steps[-1].item.entry
    if isinstance(last, Entry) and last.leaves_phase and not steps[-1].outcome.warnings:
        return inserted
    raise Question(
        f"This was tapped in {phase_name(table, made_in)}, and the game has gone on since. When did it happen?",
        (),
        [("Back then", {"before": inserted.before}), ("Just now", {"anyway": True})],
    )


def judged(table: Table, change: Change, anyway: bool) -> Table:
    """The table after a change that the rules accept."""
    if len(table.history.items) + len(change.entries) > MAX_ENTRIES or table.version >= MAX_CHANGES:
        raise Refusal(f"This table is full: it holds {MAX_ENTRIES:,} entries at most. Start a new one.")
    if change.op == "sit" and change.seat is not None and change.seat not in table.state.seats:
        raise Refusal("That seat is no longer at this table.")
    after = table.after([change])
    _refuse_own(after, change)
    if not (anyway or change.at_the_end):
        _ask_if_it_breaks(table, after, change)
    return after
