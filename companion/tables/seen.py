"""What a phone had seen when it tapped, and what the tap meant there."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.changes import Change
from companion.core.entry import Entry
from companion.core.items import Arrival, Item, entry_json, read_entry
from companion.core.refusal import Json
from companion.core.replay import Replay, fold
from companion.tables.table import Table


class Seen(NamedTuple):
    """None stands for the table as it is now."""

    version: int | None = None
    phase: str | None = None
    # The entries of the phone's earlier taps that the server has asked about. Its player counts on them.
    unanswered: Sequence[Json] = ()

    def missed(self, arrival: Arrival) -> bool:
        return self.version is not None and arrival.version > self.version


UP_TO_DATE = Seen()


def _as_its_player_knew_it(table: Table, change: Change, seen: Seen) -> Replay:
    """The game at the change's place, without what other phones had added, changed or undone unseen."""

    def unknown(arrival: Arrival) -> bool:
        return seen.missed(arrival) and arrival.phone != change.phone

    items = table.history.items
    ahead = items[: table.history.position(change.before)] if change.before else items
    known = [item.before(unknown) for item in ahead if not unknown(item.added)]
    replay = table.replay if known == items else fold(table.game, table.replay.setup, known)
    unanswered = () if change.before else seen.unanswered
    return replay.then(Item("", read_entry(table.game, sent)) for sent in unanswered)


def _moved_along(table: Table, sent: Json, seen: Seen) -> Json:
    """An entry that names its place, such as a pad's round, follows that place past insertions that it missed."""
    entry = moved = read_entry(table.game, sent)
    for arrival, inserted in table.history.made_room:
        if seen.missed(arrival) and isinstance(moved, Entry):
            moved = moved.making_room_for(inserted)
    return sent if moved == entry else sent | entry_json(moved)


def pinned(table: Table, change: Change, seen: Seen) -> Change:
    """Fills in what the entries left open, such as a pad's round, from the game as their player saw it."""
    if table.history.made_room:
        change = change.model_copy(update={"entries": [_moved_along(table, sent, seen) for sent in change.entries]})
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
        # What has come to stand there unseen may be this very entry, which is for the check of clashes to ask.
        place_is_taken = any(s.counts and s.in_the_way_of(last) and not seen.missed(s.item.added) for s in later)
    return change.model_copy(update={"entries": complete, "makes_room": place_is_taken})
