"""A whole move: the entries that lead in to it, the move itself, and the answers that nobody was asked for."""

from collections.abc import Iterator

from companion.core.changes import Change, Redeal
from companion.core.entry import Entry, SeatEntry
from companion.core.items import Item
from companion.tables.table import Table

_UNASKED = "+answer"


def unasked_id(change: Change, number: int) -> str:
    """No tap's id can hold a plus."""
    return f"{change.id}{_UNASKED}{number}"


def is_unasked(item: Item) -> bool:
    """Whether the server gave this answer, and its player has not changed it."""
    by_hand = any(revision.op == "amend" and not revision.follows for revision in item.revisions)
    return item.id.startswith(item.change + _UNASKED) and not by_hand


def leads_in(item: Item) -> bool:
    return isinstance(item.entry, Entry) and item.entry.leads_in and not item.imported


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
    place, steps = table.history.position(target), table.replay.steps
    open_offers, fresh = set(steps[place].outcome.to_answer), dict[int, Item]()
    for step in (step for step in steps[place + 1 :] if step.counts) if open_offers else ():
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
    if not (replaced := [item.id for item in parts if not item.undone]):
        return change
    return change.model_copy(update={"redeal": Redeal(cards=[], before=None, replaced=replaced)})
