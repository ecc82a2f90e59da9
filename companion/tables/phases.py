"""An entry for a round or stage that is over, for the table or for its player."""

from companion.core.changes import Change
from companion.core.entry import Entry, SeatEntry
from companion.core.messages import Message, joined
from companion.tables.judge import Answer, Question, own_steps
from companion.tables.table import Table


def insertion_point(table: Table, phase: str, seat: object) -> str | None:
    """The entry ahead of which a forgotten one of that phase goes; None for the end of the log."""
    for step in table.replay.steps[table.history.position(phase) + 1 if phase else 0 :]:
        entry = step.item.entry
        left = isinstance(entry, SeatEntry) and entry.leaves_phase and entry.seat == seat and step.counts
        if left or step.opens_phase:
            return step.item.id
    return None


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
    return change.model_copy(update={"before": place}) if place else change


def asked_when_it_happened(table: Table, change: Change, made_in: str | None) -> Change:
    """A tap can arrive after its phase has ended. Where that makes a difference, its sender is asked."""
    inserted = in_its_phase(table, change, made_in)
    if inserted is change or not (place := inserted.before):
        return change
    then = table.after([inserted])
    steps = own_steps(then, change)
    if not all(step.counts for step in steps) or steps[-1].opens_phase:
        return change
    now = table.after([change])
    if then.state == now.state:
        return change
    last, following = steps[-1].item.entry, then.step(place)
    if isinstance(last, Entry) and last.leaves_phase and (following.opens_phase or following.outcome.redundant):
        return inserted
    late = Message(
        "This was tapped in {phase}, and the game has gone on since.", phase=phase_name(table, made_in or "")
    )
    if not made_in and following.item.id == table.replay.phase and table.state.finished:
        # The game has no phases, so there was no setup to tap in.
        late = Message("This was tapped before the game ended.")
    if not all(step.counts for step in own_steps(now, change)):
        raise Question(late, (), [(Message("Count it back then"), {"before": place})], code="late-tap")
    answers: list[Answer] = [
        (Message("Back then"), {"before": place}),
        (Message("Just now"), {"phase": table.replay.phase}),
    ]
    raise Question(joined("sentences", late, Message("When did it happen?")), (), answers, code="late-tap")
