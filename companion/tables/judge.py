"""Whether a change may join a table's log."""

from collections.abc import Sequence

from companion.core.correction import SEATS
from companion.core.entry import Entry
from companion.core.history import Change
from companion.core.refusal import Json, Refusal
from companion.core.replay import Step
from companion.core.words import plural
from companion.tables.errors import Unplayable
from companion.tables.table import Table
from companion.tables.times import within

_MOST_LISTED = 6
# In entries, and in seconds.
_LOOKED_BACK, _AT_THE_SAME_TIME = 24, 120
_ANYWAY = [("Do it anyway", {"anyway": True})]


class Question(Refusal):
    """A change that waits for an answer. Each answer is a label and the fields to send it again with."""

    def __init__(self, message: str, details: Sequence[str], answers: Sequence[tuple[str, Json]], *, code: str) -> None:
        super().__init__(message, code=code)
        self.details = details
        self.answers = answers


def with_redundant_copies(table: Table, targets: list[str]) -> list[str]:
    """An entry that two phones sent is one entry to the players, so undoing it undoes both."""
    steps = [table.step(target) for target in targets]
    wanted = [(step.item.entry, step.round) for step in steps]
    copies = (s.item.id for s in table.replay.steps if s.outcome.redundant and (s.item.entry, s.round) in wanted)
    return list(dict.fromkeys([*targets, *copies]))


def own_steps(table: Table, change: Change) -> list[Step]:
    """The steps that this change wants to count, in the order of its entries."""
    ids = [sent["id"] for sent in change.entries]
    if change.op in ("amend", "redo"):
        ids = ids[:-1] + change.targets
    return [table.step(entry_id) for entry_id in ids]


def _refuse_own(table: Table, change: Change) -> None:
    for index, step in enumerate(own_steps(table, change)):
        if step.refusal:
            raise Refusal(step.refusal.message, *step.refusal.fixes, entry=index, code=step.refusal.code)


def _ask_about(entries: list[str], message: str, code: str) -> None:
    if not entries:
        return
    details = entries[:_MOST_LISTED]
    if len(entries) > _MOST_LISTED:
        details.append(f"And {len(entries) - _MOST_LISTED} more.")
    raise Question(message.format(plural(len(entries), "other entry", "other entries")), details, _ANYWAY, code=code)


def _ask_if_it_breaks(before: Table, after: Table) -> None:
    counted = {step.item.id for step in before.replay.steps if step.counts}
    broken = [
        f"{after.replay.describe(step.item)}: {step.refusal.message}"
        for step in after.replay.steps
        if step.refusal and step.item.id in counted
    ]
    _ask_about(
        broken,
        "This makes {} impossible. Whatever is impossible stays in the log, marked as not counting.",
        "breaks-entries",
    )


def _ask_if_entries_change_hands(before: Table, after: Table, change: Change) -> None:
    old, new = ([table.state.name(seat) for seat in table.state.seats] for table in (before, after))
    seats = zip(old, (change.moved or {}).get(SEATS, range(len(new))), strict=False)
    handed = [
        f"What {was} did goes to {new[seat]}."
        for was, seat in seats
        if seat is not None and was != new[seat] and new[seat] in old
    ]
    if handed and before.replay.steps:
        raise Question(
            "These names change places, and entries and phones stay with their seats.",
            handed,
            _ANYWAY,
            code="changes-hands",
        )


def _ask_if_it_looks_wrong(before: Table, after: Table) -> None:
    odd = [
        f"{after.replay.describe(now.item)}: {now.outcome.warnings[0]}"
        for was, now in zip(before.replay.steps, after.replay.steps, strict=True)
        if was.counts and now.outcome.warnings and not was.outcome.warnings
    ]
    _ask_about(odd, "This makes {} look wrong. They still count, and can be changed from the log.", "casts-doubt")


def _ask_if_written_twice(table: Table, change: Change, step: Step) -> None:
    """Two people may both write down what has just happened."""
    if not isinstance(sent := step.item.entry, Entry) or not isinstance(change.by, int):
        return
    for earlier in reversed(table.replay.steps[-_LOOKED_BACK:]):
        item = earlier.item
        if (
            earlier.counts
            and isinstance(item.entry, Entry)
            and (meanings := sent.meanings_after(item.entry, earlier.round))
        ):
            if isinstance(item.by, int) and item.by != change.by and within(_AT_THE_SAME_TIME, item.at, step.item.at):
                raise Question(
                    f"{table.state.name(item.by)} has just entered: {table.replay.describe(item)}.",
                    (),
                    [(label, {"entries": [meant], "anyway": True}) for label, meant in meanings],
                    code="written-twice",
                )
            return


def pinned(after: Table, change: Change) -> Change:
    """The change with what its entries left to the rules, as that came out."""
    if change.op != "add":
        return change
    pins = [s.item.entry.pinned(s.round) if isinstance(s.item.entry, Entry) else {} for s in own_steps(after, change)]
    entries = [sent | pin for sent, pin in zip(change.entries, pins, strict=True)]
    return change.model_copy(update={"entries": entries}) if any(pins) else change


def judged(table: Table, change: Change, anyway: bool) -> Table:
    """The table after a change that the rules accept."""
    if change.op in ("sit", "pass") and change.seat is not None and change.seat not in table.state.seats:
        raise Refusal("That seat is no longer at this table.", code="unknown-seat")
    if change.setup is not None:
        table.game.parse_setup(change.setup)  # only a setup that is stored already is spared this
    after = table.after([change])
    if not after.playable:
        raise Unplayable(after)
    _refuse_own(after, change)
    if not anyway and change.at_the_end and len(change.entries) == 1:
        _ask_if_written_twice(table, change, after.replay.steps[-1])
    if anyway or change.at_the_end:
        return after
    if change.op == "setup":
        _ask_if_entries_change_hands(table, after, change)
    _ask_if_it_breaks(table, after)
    if change.op == "setup":
        _ask_if_it_looks_wrong(table, after)
    return after
