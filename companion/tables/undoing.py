"""What is undone, or redone, along with an entry."""

from collections.abc import Sequence

from companion.core.changes import Change
from companion.core.entry import Entry, Finish
from companion.tables.table import Table
from companion.tables.whole_moves import leading_in


def _copies(table: Table, targets: Sequence[str]) -> list[str]:
    """If two phones both started a round, undoing one start undoes the other too."""
    wanted = [(step.item.entry, step.round) for step in map(table.step, targets)]
    return [s.item.id for s in table.replay.steps if s.outcome.redundant and (s.item.entry, s.round) in wanted]


def _about_the_result(table: Table, targets: Sequence[str]) -> list[str]:
    """Reopening a game undoes what was said about its result, such as a tie-break."""
    end = table.replay.phase
    if end not in targets or not isinstance(table.step(end).item.entry, Finish):
        return []
    later = (step.item for step in table.replay.steps[table.history.position(end) :] if step.counts)
    return [item.id for item in later if isinstance(item.entry, Entry) and item.entry.goes_with_the_end]


def _deals(table: Table, targets: Sequence[str], redo: bool) -> list[str]:
    """Dealt cards are undone and redone with their whole tap. Undoing only one would be a way to draw another."""
    items = [table.step(target).item for target in targets]
    taps = {item.change for item in items if not item.imported}
    taps |= {revision.change for item in items for revision in item.revisions if revision.op == "amend"}
    together = [item for item in table.history.items if item.change in taps and not item.imported]
    dealing = {item.change for item in together if item.implied or item.secret}
    dealt = [item for item in together if item.change in dealing]
    if not redo:
        return [item.id for item in dealt if not item.undone]
    # Cards that a change of the entry has replaced stay undone.
    undone_by = {item.revisions[-1].change for item in items if item.undone}
    return [item.id for item in dealt if item.undone and item.revisions[-1].change in undone_by]


def all_targets(table: Table, change: Change) -> list[str]:
    targets = change.targets
    if change.op == "undo":
        targets = [*targets, *_copies(table, targets), *_about_the_result(table, targets)]
    if change.op in ("undo", "redo"):
        targets = [*targets, *(item.id for target in change.targets for item in leading_in(table, target))]
    if change.op in ("undo", "redo") and table.game.dealer:
        targets = [*targets, *_deals(table, targets, change.op == "redo")]
    return list(dict.fromkeys(targets))
