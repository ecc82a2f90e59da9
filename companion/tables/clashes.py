"""One thing that happened counts once: a tap is asked about if it clashes with what its phone had not seen."""

from collections.abc import Iterator
from itertools import islice

from companion.core.changes import Change
from companion.core.entry import BaseTally, Entry
from companion.core.items import Item, read_entry
from companion.core.messages import Message, Text
from companion.core.refusal import Json, Refusal
from companion.core.replay import Step
from companion.tables.errors import Answer, Question
from companion.tables.replies import is_a_move
from companion.tables.seen import Seen, in_its_phase
from companion.tables.table import Table
from companion.tables.whole_moves import is_unasked

_MOST_ANSWERS = 3


class DoneAlready(Refusal):
    """Another phone has done just what this tap wanted, such as starting the round. Nobody needs to be told."""


def _who_was_first(table: Table, change: Change, rival: Item, changed: bool) -> Message:
    by, entry = rival.revisions[-1].by if changed else rival.by, table.replay.describe(rival)
    name: Text = table.state.name(by) if isinstance(by, int) else Message("Someone")
    if change.phone and rival.touched.phone == change.phone:
        name = Message("This phone")
    if is_unasked(rival) or rival.by_computer:
        name = Message("The app")
    if changed:
        return Message("{name} has changed this meanwhile: {entry}.", name=name, entry=entry)
    return Message("{name} has entered this already: {entry}.", name=name, entry=entry)


class Clash(Question):
    def __init__(self, table: Table, change: Change, rival: Item, answers: list[Answer], changed: bool = False) -> None:
        # The answer counts as having seen this version, so that the same clash is not asked about twice.
        answers = [(label, fields | {"seen": table.version}) for label, fields in answers]
        super().__init__(_who_was_first(table, change, rival, changed), *answers, code="written-twice")


def _rivals(table: Table, change: Change, entry: Entry, seen: Seen) -> list[Step]:
    """Entries that the phone had not seen and that may be the same event: an equal one first, then the latest."""

    def clashes(step: Step) -> bool:
        if not (seen.missed(step.item.touched) and step.counts and step.is_news):
            return False
        # A player may well log two of a kind in a row, but not two passes, or two scores for one cell.
        may_be_twice = step.item.touched.phone != change.phone or entry.leaves_phase or is_unasked(step.item)
        return (may_be_twice and entry.may_repeat(step.item.entry)) or step.in_the_way_of(entry)

    # What stands behind an insertion that makes room will move out of its way.
    end = table.history.position(change.before) if change.before and change.makes_room else None
    return sorted(filter(clashes, reversed(table.replay.steps[:end])), key=lambda step: step.item.entry != entry)


def _meanings(table: Table, change: Change, entry: Entry, rival: Step) -> Iterator[Answer]:
    """The game's ways to settle a clash, without those that would be refused or would overwrite a third entry."""
    there = table.replay_before(change.before)
    for label, meant in entry.meanings_after(rival.item.entry, rival.round) or ():
        step = there.trying(other := read_entry(table.game, meant)).steps[-1]
        if not step.counts:
            continue
        if rival.in_the_way_of(other) or not any(s.counts and s.in_the_way_of(other) for s in table.replay.steps):
            yield (
                label or Message("Mine is {entry}", entry=table.replay.describe(step.item)),
                {"entries": [meant], "before": change.before},
            )


def _ask_about_added(table: Table, change: Change, seen: Seen) -> None:
    entries = [read_entry(table.game, sent) for sent in change.entries]
    own = [entry for entry in entries if not entry.implied]
    clashing = [(entry, rivals[0]) for entry in own if (rivals := _rivals(table, change, entry, seen))]
    if not clashing:
        return
    entry, rival = clashing[-1]
    placed = change if entry.opens_phase else in_its_phase(table, change, seen.phase)
    if rival.in_the_way_of(entry) and len(entries) == 1:
        raise Clash(table, change, rival.item, list(islice(_meanings(table, placed, entry, rival), _MOST_ANSWERS)))
    after = table.after([placed])
    steps = after.steps_of(placed)
    refused = not all(step.counts for step in steps)
    equal = len(clashing) == len(own) and all(one == step.item.entry for one, step in clashing)
    needless = any(step.outcome.redundant for step in (*steps, after.step(rival.item.id)))
    if equal and (needless or (refused and entry.opens_phase and entry.settles)):
        raise DoneAlready(Message("Another phone has done this already."), code="done-already")
    if (refused and not equal) or (not refused and not entry.leaves_phase and after.state == table.state):
        return  # the rules will refuse it with a better reason, or it changes nothing
    if isinstance(entry, BaseTally) and (once := table.replay.trying(entry)).trying(entry).state == once.state:
        # Its figures are written over the other's, whose further figures stay.
        raise Clash(table, change, rival.item, [(Message("Mine replaces it"), {})])
    answers: list[Answer] = []
    # Only the last entry of a tap that deals no cards can replace another, and never a computer's.
    replaces = entry is entries[-1] and len(own) == len(entries) and not (entry.secret or rival.item.by_computer)
    if replaces and entry != rival.item.entry:
        answers.append((Message("Mine replaces it"), {"op": "amend", "targets": [rival.item.id], "before": None}))
    if entry.leaves_phase and placed is not change:
        answers.append((Message("It happened again just now"), {"phase": table.replay.phase}))
    elif not refused and not entry.leaves_phase:
        answers.append((Message("It happened twice"), {}))
    raise Clash(table, change, rival.item, answers)


def _tell_of_missed_deeds(table: Table, change: Change, seen: Seen) -> None:
    """A screen lists what to move for the computer only until the next move, so this one would hide it unseen."""
    missed = (step for step in table.replay.steps if step.item.by_computer and seen.missed(step.item.added))
    deeds = [deed for step in missed for deed in step.outcome.deeds]
    if deeds and any(is_a_move(read_entry(table.game, sent)) for sent in change.entries):
        answer = Message("Count mine after that"), {"seen": table.version}
        raise Question(Message("The computer has moved meanwhile."), answer, code="computer-moved", details=deeds)


def ask_if_it_clashes(table: Table, change: Change, seen: Seen) -> None:
    if not seen.missed(table.history.last):
        return
    if change.op == "add":
        _ask_about_added(table, change, seen)
        if change.at_the_end:
            _tell_of_missed_deeds(table, change, seen)
    elif change.op in ("amend", "undo"):
        for item in (table.step(target).item for target in change.targets):
            amended = item.revisions and item.revisions[-1].op == "amend"
            if amended and seen.missed(item.touched) and item.touched.phone != change.phone:
                raise Clash(table, change, item, [(Message("Do it anyway"), {})], changed=True)


def ask_if_written_over(after: Table, change: Change) -> None:
    """A changed or inserted entry would count for nothing under a later one that takes its place."""
    if change.at_the_end or not change.entries:
        return
    own = after.steps_of(change)[-1].item
    for step in after.steps_from(own.id)[1:]:
        if step.counts and step.in_the_way_of(own.entry):
            end = after.replay.phase if after.state.finished else None
            over_it: Json = {"op": "add", "targets": [], "before": end, "entries": change.entries[-1:]}
            over_it["seen"] = after.version - 1  # its place is the one that it has now
            message = Message("A later entry takes its place: {entry}.", entry=after.replay.describe(step.item))
            raise Question(message, (Message("Write mine over that"), over_it), code="written-over")
