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


def _with_old_replies(table: Table, redo: Change) -> Change:
    """Replies come back in their places, ahead of any later move that is still to be redone.

    If anyone has moved since, or they are no longer possible, the computer thinks again.
    """
    undone = [item for item in (table.step(target).item for target in redo.targets) if item.undone]
    if not undone:
        return redo
    undos = {item.revisions[-1].change for item in undone}
    later = table.steps_from(min((item.id for item in undone), key=table.history.position))
    gone = (step.item for step in later if step.item.by_computer and step.item.undone)
    replies = [item.id for item in gone if item.revisions[-1].change in undos]
    if not replies or any(is_a_move(step.item.entry) for step in later if not step.item.undone):
        return redo
    whole = redo.but(targets=[*redo.targets, *replies])
    return whole if all(step.counts for step in table.after([whole]).steps_of(whole)) else redo


def _without_computers(table: Table, targets: Sequence[str]) -> list[str]:
    """Without the computers' moves, unless a correction has made one impossible."""
    found = [step.item.id for step in map(table.step, targets) if not step.item.by_computer or step.refusal]
    if not found:
        why = Message("The computer makes its own moves. Undo your move before it, and it will think again.")
        raise Refusal(why, code="computers-move")
    return found


def with_replies(table: Table, change: Change) -> Change:
    """A move that is undone or changed takes its replies back. Redo brings them again."""
    if change.op not in ("undo", "redo", "amend"):
        return change
    targets = _without_computers(table, change.targets)
    if change.op == "redo":
        return _with_old_replies(table, change.but(targets=targets))
    if not (replies := _replies(table, targets)):
        return change.but(targets=targets)
    if change.op == "undo":
        return change.but(targets=list(dict.fromkeys([*targets, *replies])))
    redeal = change.redeal or Redeal(cards=[], before=None, replaced=[])
    return change.but(redeal=redeal.model_copy(update={"replaced": [*redeal.replaced, *replies]}))
