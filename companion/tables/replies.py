"""A computer's moves stand and fall with the person's move that they reply to."""

from collections.abc import Sequence

from companion.core.changes import Change, Redeal
from companion.core.entry import Entry, Points
from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.tables.table import Table


def is_a_move(entry: Entry) -> bool:
    """Corrections and dealt cards are none."""
    return entry.opens_phase or not (entry.settles or entry.implied or isinstance(entry, Points))


def _replies(table: Table, targets: Sequence[str]) -> list[str]:
    """The computers' moves since these. Once a person has played on from them, they stay like anyone's."""
    moves = [step.item.id for step in map(table.step, targets) if step.counts and is_a_move(step.item.entry)]
    if not moves:
        return []
    later = table.steps_from(min(moves, key=table.history.position))
    others = (step for step in later if step.counts and not step.item.by_computer and step.item.id not in targets)
    if any(is_a_move(step.item.entry) and not step.outcome.answered for step in others):
        return []
    return [step.item.id for step in later if step.item.by_computer and not step.item.undone]


def _peoples(table: Table, targets: Sequence[str]) -> list[str]:
    """Without the computers' moves, unless a correction has made one impossible."""
    found = [step.item.id for step in map(table.step, targets) if not step.item.by_computer or step.refusal]
    if not found:
        why = Message("The computer makes its own moves. Undo your move before it, and it will think again.")
        raise Refusal(why, code="computers-move")
    return found


def with_replies(table: Table, change: Change) -> Change:
    """A move that is undone or changed takes its replies back. After Redo, the computer simply makes them again."""
    if change.op not in ("undo", "redo", "amend"):
        return change
    targets = _peoples(table, change.targets)
    if change.op == "redo" or not (replies := _replies(table, targets)):
        return change.but(targets=targets)
    if change.op == "undo":
        return change.but(targets=list(dict.fromkeys([*targets, *replies])))
    redeal = change.redeal or Redeal(cards=[], before=None, replaced=[])
    return change.but(redeal=redeal.model_copy(update={"replaced": [*redeal.replaced, *replies]}))
