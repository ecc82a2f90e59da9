"""What a phone had seen when it tapped, and what the tap meant there."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.changes import Change
from companion.core.entry import Entry
from companion.core.items import Arrival, Item, read_entry
from companion.core.refusal import Json
from companion.core.replay import Replay, fold
from companion.tables.table import Table


class Seen(NamedTuple):
    """None stands for the table as it is now."""

    version: int | None = None
    phase: str | None = None
    # The entries of the phone's earlier taps that wait for an answer. Its player takes them as written.
    unanswered: Sequence[Json] = ()

    def missed(self, arrival: Arrival) -> bool:
        return self.version is not None and arrival.version > self.version


UP_TO_DATE = Seen()


def _as_its_player_knew_it(table: Table, change: Change, seen: Seen) -> Replay:
    """The game at the change's place, without what other phones had added unseen."""
    if change.before:
        return table.replay.up_to(table.history.position(change.before))
    known = [item for item in table.history.items if not seen.missed(item.added) or item.added.phone == change.phone]
    whole = len(known) == len(table.history.items)
    replay = table.replay if whole else fold(table.game, table.replay.setup, known)
    return replay.then(Item("", read_entry(table.game, sent)) for sent in seen.unanswered)


def pinned(table: Table, change: Change, seen: Seen) -> Change:
    """The change with what its entries left to the rules, such as a pad's round, as its player meant it."""
    entries = [read_entry(table.game, sent) for sent in change.entries] if change.op == "add" else []
    if not any(isinstance(entry, Entry) and entry.pinned(table.state.round) for entry in entries):
        return change
    steps = _as_its_player_knew_it(table, change, seen).then(Item("", entry) for entry in entries).steps
    pins = [
        entry.pinned(step.round) if isinstance(entry, Entry) and step.counts else {}
        for entry, step in zip(entries, steps[-len(entries) :], strict=True)
    ]
    complete = [sent | pin for sent, pin in zip(change.entries, pins, strict=True)]
    place_is_taken = False
    if change.before and pins[-1] and isinstance(last := read_entry(table.game, complete[-1]), Entry):
        later = table.replay.steps[table.history.position(change.before) :]
        place_is_taken = any(step.counts and step.in_the_way_of(last) for step in later)
    return change.model_copy(update={"entries": complete, "makes_room": place_is_taken})
