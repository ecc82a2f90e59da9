"""The steps that a change goes through before it is stored, in order."""

from companion.core.changes import Change
from companion.core.items import ENVELOPE, body_of
from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.tables.answers import with_answers, with_late_answer, with_obvious_answers
from companion.tables.clashes import ask_if_it_clashes, ask_if_written_over
from companion.tables.consequences import ask_about_consequences
from companion.tables.errors import Question, Unplayable
from companion.tables.replies import with_replies
from companion.tables.seen import Seen, ask_if_overtaken, asked_when_it_happened, pinned
from companion.tables.table import Table
from companion.tables.times import timestamp
from companion.tables.whole_moves import all_targets, replacing_the_whole


def _is_a_reversal(change: Change) -> bool:
    """A step in withdrawing a tap. It puts back what was, even if that did not count. No tap's id can hold a tilde."""
    return change.op != "add" and "~" in change.id


def _judged(table: Table, change: Change) -> Table:
    """The table after a change that the rules accept."""
    if change.op in ("sit", "pass") and change.seat is not None and change.seat not in table.state.seats:
        raise Refusal(Message("That seat is no longer at this table."), code="unknown-seat")
    # A phone keeps a seat that a computer has taken over from it, so that its player can come back.
    own = table.seat_of(change.phone or "")
    if change.op in ("sit", "pass") and change.seat in table.state.computers and change.seat != own:
        why = Message("The computer plays for {name}.", name=table.state.name(change.seat))
        raise Refusal(why, code="computers-seat")
    if change.setup is not None:
        table.game.parse_setup(change.setup)  # a new setup must be valid, though a stored one need not be
    after = table.after([change])
    if not after.playable:
        raise Unplayable(after)
    for index, step in enumerate(() if _is_a_reversal(change) else after.steps_of(change)):
        if step.refusal:
            raise step.refusal.at(index)
    return after


def _paid_once(table: Table, change: Change) -> Change:
    """A phone that is offline cannot know that its earlier tap has begun this move. Programs send what they mean."""
    if not (table.game.paid_once and change.op == "add" and change.phone):
        return change
    sent = list(map(body_of, change.entries))
    if (meant := table.game.paid_once(table.replay_before(change.before).state, sent)) == sent:
        return change
    envelopes = ({name: one[name] for name in ENVELOPE if name in one} for one in change.entries)
    return change.but(entries=[one | envelope for one, envelope in zip(meant, envelopes, strict=False)])


def accepted(table: Table, change: Change, now: float, anyway: bool, seen: Seen) -> tuple[Table, Change]:
    """The table after a change, and the change as it is to be stored. With `anyway`, no question is asked."""
    if not table.playable and change.op != "setup":
        raise Unplayable(table)
    if any(sent["id"] in table.history.ids for sent in change.entries):
        raise Refusal(Message("An entry with that id is in the log already."), code="repeated-id")
    change = change.but(at=timestamp(now), targets=all_targets(table, change))
    tapped, change = change, pinned(table, change, seen)
    if not anyway:
        try:
            change = with_late_answer(table, change, seen)
            ask_if_it_clashes(table, change, seen)
            change = asked_when_it_happened(table, change, seen.phase)
            ask_if_overtaken(table, change, seen)
        except Question as question:
            if change.entries != tapped.entries:
                question.keep_meaning(change.entries, table.version)
            raise
    change = with_replies(table, replacing_the_whole(table, change))
    after = _judged(table, change)
    if (meant := _paid_once(table, change)) is not change:
        after, change = _judged(table, meant), meant
    if (change := with_answers(table, after, change)).answers:
        after = table.after([change])
    if not anyway:
        ask_if_written_over(after, change)
        ask_about_consequences(table, after, change)
    if (answered := with_obvious_answers(after, change)) is not change:
        return table.after([answered]), answered
    return after, change
