"""What the play screen says about the last few entries."""

from dataclasses import dataclass

from companion.core.changes import Change
from companion.core.items import Item, Unreadable, entry_json
from companion.core.messages import Message, Text
from companion.core.refusal import Json
from companion.core.replay import Step
from companion.core.setup_changes import SetupChange
from companion.core.state import Outcome
from companion.tables.table import Table
from companion.tables.whole_moves import is_unasked, leading_in, leads_in

_RECEIPT_WINDOW = 120
_MOST_LATE = 5


@dataclass(slots=True)
class Receipt:
    """A phone's last tap that stands, and the tap that takes it back."""

    step: Step
    undo: Json | None
    heading: Text = ""
    # False once the game has gone on or a later tap was undone, when what it said to take or pay is no longer due.
    current: bool = True
    inserted_before: str | None = None
    # The action and the payment that the same tap put ahead of the move.
    ahead: tuple[Step, ...] = ()

    @property
    def outcome(self) -> Outcome:
        whole = Outcome()
        for step in (*self.ahead, self.step):
            whole.add(step.outcome)
        return whole


def _undoing(steps: list[Step]) -> Json:
    return {"op": "undo", "targets": [step.item.id for step in steps]}


def _ahead_of(table: Table, move: Step) -> tuple[Step, ...]:
    steps = (table.step(item.id) for item in leading_in(table, move.item.id))
    return tuple(step for step in steps if step.counts)


def latest(table: Table, count: int) -> list[Step | SetupChange]:
    """The newest first. A correction is news too, however old its entry is."""
    found: list[Step | SetupChange] = []
    for touched in reversed(table.history.recent):
        news = table.step(touched) if isinstance(touched, str) else table.history.setup_changes[touched]
        if not isinstance(news, Step) or news.is_news:
            found.append(news)
        if len(found) == count:
            break
    return found


def news(table: Table, own: Receipt | None) -> Step | None:
    """The last thing that a player did, unless this phone's receipt says it."""
    recent = reversed(table.replay.steps[-_RECEIPT_WINDOW:])
    last = next((step for step in recent if step.counts and step.is_news and not is_unasked(step.item)), None)
    return None if last and own and own.step.item.change == last.item.change else last


def undone(table: Table, seat: int | None) -> tuple[Item, list[str]] | None:
    """What this phone has just undone, and the entries that a redo brings back."""
    change = table.history.latest.get(seat)
    if change and change.op == "undo" and change.targets[0] in table.history.recent:
        item = table.step(change.targets[0]).item
        # Dealt cards come back with their tap, and a computer makes its moves again.
        items = (table.step(target).item for target in change.targets)
        own = [one.id for one in items if not (one.by_computer or one.entry.implied)] or change.targets
        return (item, own) if item.undone else None
    return None


def corrected(table: Table, seat: int | None) -> SetupChange | None:
    """The correction of the setup that this phone has just made. Its choice of a faction, only until play begins."""
    history, change = table.history, table.history.latest.get(seat)
    if change and len(history.setup_changes) - 1 in history.recent and history.setup_changes[-1].change.id == change.id:
        return history.setup_changes[-1] if change.seat is None or not table.replay.phase else None
    return None


def _correction_receipt(table: Table, change: Change) -> Receipt | None:
    """For a change or an insertion that is still news, and that nobody has touched since."""
    ids = [sent["id"] for sent in change.entries] if change.op == "add" else change.targets
    steps = [step for step in map(table.step, ids) if not step.item.entry.implied]
    if not steps or steps[-1].item.id not in table.history.recent:
        return None
    *earlier, revision = steps[-1].item.revisions
    if revision.change != change.id or not steps[-1].counts:
        return None
    ahead = _ahead_of(table, steps[-1])
    if not revision.was:
        return Receipt(steps[-1], _undoing(steps), Message("Added earlier"), inserted_before=change.before, ahead=ahead)
    if earlier and earlier[-1].was == steps[-1].item.entry:
        return Receipt(steps[-1], None, Message("Changed back"), ahead=ahead)
    # One tap cannot also take back a correction that came with the change, or undo the entry again.
    simple = all(leads_in(table.step(sent["id"]).item) for sent in change.entries[:-1])
    simple = simple and not (earlier and earlier[-1].op == "undo")
    simple = simple and not (isinstance(revision.was, Unreadable) or revision.was.secret)
    replaced = (table.step(part).item for part in (change.redeal.replaced if change.redeal else ()))
    whole = [*(item.entry for item in replaced if leads_in(item)), revision.was]
    back = {"op": "amend", "targets": ids, "entries": list(map(entry_json, whole))}
    return Receipt(steps[-1], back if simple else None, Message("Changed"), ahead=ahead)


def receipt(table: Table, seat: int | None) -> Receipt | None:
    if not (change := table.history.latest.get(seat)) or corrected(table, seat):
        return None
    if change.entries and not change.at_the_end:
        return _correction_receipt(table, change)
    mine: list[Step] = []
    current = change.op != "undo"
    for step in reversed(table.replay.steps[-_RECEIPT_WINDOW:]):
        item = step.item
        if mine and item.change != mine[0].item.change:
            break
        if item.by == seat and not item.imported and step.counts and step.is_news:
            mine.append(step)
        elif current and not mine and step.opens_phase:
            current = False
    if not mine or mine[0].round < table.state.round - 1:
        return None
    heading = "" if current else Message("Earlier")
    # A tap can make two moves, as a flight and its sale. What the first one cost must be said too.
    paid_for = tuple(step for step in reversed(mine[1:]) if step.outcome.paid and not step.item.entry.secret)
    return Receipt(mine[0], _undoing(mine), heading, current, ahead=_ahead_of(table, mine[0]) or paid_for)


def since_the_end(table: Table) -> list[Step]:
    """What has changed a finished game's result, other than the count."""
    after = table.steps_from(table.replay.phase)[1:]
    return [step for step in after if step.counts and not step.item.entry.settles][-_MOST_LATE:]
