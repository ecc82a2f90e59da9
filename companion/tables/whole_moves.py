"""What is undone and changed as one: a move, what leads in to it, its cards, and answers that nobody was asked for."""

from collections.abc import Iterator, Sequence

from companion.core.changes import Change, Redeal
from companion.core.entry import Finish, SeatEntry
from companion.core.items import UNASKED, Item
from companion.tables.table import Table


def is_unasked(item: Item) -> bool:
    """Whether the server gave this answer, and its player has not changed it."""
    by_hand = any(revision.op == "amend" and not revision.follows for revision in item.revisions)
    return item.id.startswith(item.change + UNASKED) and not by_hand


def leads_in(item: Item) -> bool:
    return item.entry.leads_in and not item.imported


def leading_in(table: Table, target: str) -> list[Item]:
    """What its tap put ahead of a move to prepare it, as far as that stands or was undone with it."""
    items, place = table.history.items, table.history.position(target)
    move, found = items[place], []
    taps = {move.change, *(revision.change for revision in move.revisions if revision.op == "amend")}
    for item in (items[index] for index in reversed(range(place))):
        if item.change not in taps or not leads_in(item):
            break
        if item.undone == move.undone and (not move.undone or item.touched == move.touched):
            found.append(item)
    return found[::-1]


def start_of(table: Table, target: str) -> str:
    """The first entry of the whole move that this one ends."""
    return next((item.id for item in leading_in(table, target)), target)


def end_of(table: Table, target: str) -> Item:
    """The move that this entry leads in to, or else the entry itself."""
    place, items = table.history.position(target), table.history.items
    end = place
    while leads_in(items[end]) and end + 1 < len(items):
        end += 1
    moves = (items[index] for index in range(end, place, -1))
    return next((move for move in moves if items[place] in leading_in(table, move.id)), items[place])


def _fresh_answers(table: Table, target: str) -> Iterator[Item]:
    """Those that were given to this move unasked, if their players have done nothing since."""
    move, *later = table.steps_from(target)
    open_offers, fresh = set(move.outcome.to_answer), dict[int, Item]()
    for step in (step for step in later if step.counts) if open_offers else ():
        if step.opens_phase:
            return
        if isinstance(sent := step.item.entry, SeatEntry):
            fresh.pop(sent.seat, None)
            if step.outcome.answered in open_offers and is_unasked(step.item):
                fresh[sent.seat] = step.item
        open_offers.discard(step.outcome.answered)
    yield from fresh.values()


def replacing_the_whole(table: Table, change: Change) -> Change:
    """A changed move brings its own action and payment. What was obvious about the old one may be so no longer."""
    if change.op != "amend" or not change.phone:
        return change
    parts = [*leading_in(table, change.targets[0]), *_fresh_answers(table, change.targets[0])]
    replaced = [item.id for item in parts if not item.undone]
    return change.but(redeal=Redeal(cards=[], before=None, replaced=replaced)) if replaced else change


def _copies(table: Table, targets: Sequence[str]) -> list[str]:
    """If two phones both started a round, undoing one start undoes the other too. One that it displaced is no copy."""
    return [
        other.item.id
        for step in map(table.step, targets)
        for other in table.replay.steps
        if other.outcome.redundant
        and (other.item.entry, other.round) == (step.item.entry, step.round)
        and other.item.touched.version >= step.item.touched.version
    ]


def _about_the_result(table: Table, targets: Sequence[str]) -> list[str]:
    """Reopening a game undoes what was said about its result, such as a tie-break."""
    end = table.replay.phase
    if end not in targets or not isinstance(table.step(end).item.entry, Finish):
        return []
    return [step.item.id for step in table.steps_from(end) if step.counts and step.item.entry.goes_with_the_end]


def _deals(table: Table, targets: Sequence[str], redo: bool) -> list[str]:
    """Dealt cards are undone and redone with their whole tap. Undoing only one would be a way to draw another."""
    items = [table.step(target).item for target in targets]
    taps = {item.change for item in items if not item.imported}
    taps |= {revision.change for item in items for revision in item.revisions if revision.op == "amend"}
    together = [item for item in table.history.items if item.change in taps and not item.imported]
    dealing = {item.change for item in together if item.entry.implied or item.entry.secret}
    dealt = [item for item in together if item.change in dealing]
    if not redo:
        return [item.id for item in dealt if not item.undone]
    # Cards that a change of the entry has replaced stay undone.
    undone_by = {item.revisions[-1].change for item in items if item.undone}
    return [item.id for item in dealt if item.undone and item.revisions[-1].change in undone_by]


def all_targets(table: Table, change: Change) -> list[str]:
    """With all that is undone, or redone, along with them."""
    targets = list(change.targets)
    if change.op == "undo":
        targets += _copies(table, targets) + _about_the_result(table, targets)
    if change.op in ("undo", "redo"):
        targets += (item.id for target in change.targets for item in leading_in(table, target))
        targets += _deals(table, targets, change.op == "redo") if table.game.dealer else []
    return list(dict.fromkeys(targets))
