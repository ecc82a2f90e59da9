"""What a phone had seen when it tapped, and the place and phase that the tap was meant for."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from companion.core.changes import Change
from companion.core.entry import SeatEntry
from companion.core.items import Arrival, entry_json, read_entry
from companion.core.messages import Message, Text, joined
from companion.core.refusal import Json, Refusal
from companion.core.replay import Replay, fold
from companion.tables.errors import Answer, Question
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
    return replay.trying(*(read_entry(table.game, sent) for sent in unanswered))


def _moved_along(table: Table, sent: Json, seen: Seen) -> Json:
    """An entry that names its place, such as a pad's round, follows that place past insertions that it missed."""
    entry = moved = read_entry(table.game, sent)
    for arrival, inserted, by, _ in table.history.made_room:
        if seen.missed(arrival):
            if by < 0 and moved.sheet_params() == inserted.sheet_params():
                raise Refusal(Message("Its round has been undone meanwhile."), code="round-undone")
            moved = moved.making_room_for(inserted, by)
    return sent if moved == entry else sent | entry_json(moved)


def _takes_its_room_along(table: Table, change: Change) -> bool:
    """The place that was made for an insertion goes with the last entry there, and comes back with any of them."""
    item, room_of = table.step(change.targets[0]).item, table.history.room_of
    if change.op == "redo":
        return item.undone and room_of(item) < 0
    sharing = table.history.sharing(item.entry, table.history.items)
    return [one for one in sharing if not one.undone] == [item] and any(map(room_of, sharing))


def pinned(table: Table, change: Change, seen: Seen) -> Change:
    """Fills in what the entries left open, such as a pad's round, from the game as their player saw it."""
    if change.op != "setup" and not change.at_the_end:
        # A record's entries are stored as they came, and would slip into the place of one that is undone or inserted.
        loose = (step for step in table.replay.steps if step.counts and step.item.entry.pinned(step.round))
        change = change.but(rounds={step.item.id: step.round for step in loose})
    if table.history.made_room:
        change = change.but(entries=[_moved_along(table, sent, seen) for sent in change.entries])
        if change.op in ("undo", "redo"):
            return change.but(makes_room=_takes_its_room_along(table, change))
    entries = [read_entry(table.game, sent) for sent in change.entries] if change.op == "add" else []
    if not any(entry.pinned(table.state.round) for entry in entries):
        return change
    steps = _as_its_player_knew_it(table, change, seen).trying(*entries).steps[-len(entries) :]
    pins = [step.item.entry.pinned(step.round) if step.counts else {} for step in steps]
    complete = [sent | pin for sent, pin in zip(change.entries, pins, strict=True)]
    last, later = (
        read_entry(table.game, complete[-1]),
        table.steps_from(change.before) if change.before and pins[-1] else (),
    )
    # What has come to stand there unseen may be this very entry, which is for the check of clashes to ask.
    place_is_taken = any(s.counts and s.in_the_way_of(last) and not seen.missed(s.item.added) for s in later)
    return change.but(entries=complete, makes_room=place_is_taken)


def insertion_point(table: Table, phase: str, seat: object) -> str | None:
    """The entry ahead of which a forgotten one of that phase goes; None for the end of the log."""
    for step in table.steps_from(phase)[1:] if phase else table.replay.steps:
        entry = step.item.entry
        left = isinstance(entry, SeatEntry) and entry.leaves_phase and entry.seat == seat and step.counts
        if left or step.opens_phase:
            return step.item.id
    return None


def place_for_forgotten(table: Table, phase: str, seat: int | None) -> str | None:
    """As `insertion_point`, but ahead of the players whose turn came later, as far as the seat's own entries allow."""
    end, opener = insertion_point(table, phase, seat), table.step(phase).item.entry if phase else None
    if seat is None or not isinstance(opener, SeatEntry):
        return end
    order = [*table.state.seats[opener.seat :], *table.state.seats[: opener.seat]]
    later, place = order[order.index(seat) + 1 :], None
    for step in takewhile(lambda step: step.item.id != end, table.steps_from(phase)):
        if step.counts and isinstance(entry := step.item.entry, SeatEntry):
            if entry.seat == seat and not entry.accepted_after_finish:
                place = None
            elif entry.in_turn and entry.seat in later:
                place = place or step.item.id
    return place or end


def phase_name(table: Table, phase: str) -> Message:
    if not phase:
        return Message("the setup")
    step = table.step(phase)
    # A phase that a player opens is one of several in its round.
    if isinstance(step.item.entry, SeatEntry):
        return Message("round {number} ({entry})", number=step.round, entry=table.replay.describe(step.item))
    return Message("round {number}", number=step.round)


def in_its_phase(table: Table, change: Change, made_in: str | None) -> Change:
    """If the phase on its phone's screen is over, the change as an insertion into it. Otherwise it is unchanged."""
    if change.op != "add" or change.before or made_in is None or made_in == table.replay.phase:
        return change
    if made_in and not any(step.item.id == made_in and step.opens_phase for step in table.replay.steps):
        return change  # that phase has been undone
    place = insertion_point(table, made_in, change.entries[-1].get("seat"))
    return change.but(before=place) if place else change


def asked_when_it_happened(table: Table, change: Change, made_in: str | None) -> Change:
    """A tap can arrive after its phase has ended. Where that makes a difference, its sender is asked."""
    inserted = in_its_phase(table, change, made_in)
    if inserted is change or not (place := inserted.before):
        return change
    then = table.after([inserted])
    steps = then.steps_of(change)
    if not all(step.counts for step in steps) or steps[-1].opens_phase:
        return change
    now = table.after([change])
    if then.state == now.state:
        return change
    last, following = steps[-1].item.entry, then.step(place)
    if last.leaves_phase and (following.opens_phase or following.outcome.redundant):
        return inserted
    late = Message(
        "This was tapped in {phase}, and the game has gone on since.", phase=phase_name(table, made_in or "")
    )
    if not made_in and following.item.id == table.replay.phase and table.state.finished:
        # The game has no phases, so there was no setup to tap in.
        late = Message("This was tapped before the game ended.")
    if not all(step.counts for step in now.steps_of(change)):
        raise Question(late, (Message("Count it back then"), {"before": place}), code="late-tap")
    answers: list[Answer] = [
        (Message("Back then"), {"before": place}),
        (Message("Just now"), {"phase": table.replay.phase}),
    ]
    raise Question(joined("sentences", late, Message("When did it happen?")), *answers, code="late-tap")


def ask_if_overtaken(table: Table, change: Change, seen: Seen) -> None:
    """A tap that gets a warning only for what its phone had missed, such as another player taking the same tile."""
    if not (change.op == "add" and change.at_the_end and seen.missed(table.history.last)):
        return
    entries = [read_entry(table.game, sent) for sent in change.entries]

    def warnings(replay: Replay) -> dict[str, Text]:
        steps = replay.trying(*entries).steps[-len(entries) :]
        return {one.id: one for step in steps for one in step.outcome.warnings} if all(s.counts for s in steps) else {}

    if now := warnings(table.replay):
        known = warnings(_as_its_player_knew_it(table, change, seen))
        if new := [text for code, text in now.items() if code not in known]:
            raise Question(new[0], (Message("Count it anyway"), {"seen": table.version}), code="overtaken")
