"""An answer follows the entry that it answers, when that is changed, undone or redone.

What becomes of it is stored with that change, so the fold needs no links and a record holds plain entries.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from companion.core.changes import Change, Following, Redeal
from companion.core.entry import SeatEntry
from companion.core.items import BY_COMPUTER, UNASKED, Item, entry_json, read_entry
from companion.core.messages import Message
from companion.core.refusal import Json
from companion.core.replay import Step, fold
from companion.core.state import Answerable
from companion.tables.errors import Question
from companion.tables.seen import Seen
from companion.tables.table import Table


def _answers(steps: Sequence[Step]) -> Iterator[tuple[Step, str]]:
    """Each answer with the id of the entry that it answers, even if the two were undone together."""
    offered_by: dict[Answerable, list[str]] = defaultdict(list)
    for step in steps:
        if (answered := step.outcome.answered) and offered_by[answered]:
            yield step, offered_by[answered].pop()
        elif step.item.undone and (cause := step.item.revisions[-1].follows):
            yield step, cause
        for offer in step.outcome.to_answer:
            offered_by[offer].append(step.item.id)


def _as_given(answer: Item) -> Json:
    """As its player last left it, so that a charge which has shrunk grows again when the move is changed back."""
    given = answer.entry
    for revision in reversed(answer.revisions):
        if not revision.follows:
            break
        given = revision.was or given
    return entry_json(given)


def _fitted(given: Json, cause: Step) -> Json | None:
    return next(filter(None, (offer.answer_like(given) for offer in cause.outcome.to_answer)), None)


def _is_the_same_move(was: Step, now: Step) -> bool:
    return (was.item.entry, was.outcome.deeds) == (now.item.entry, now.outcome.deeds)


def _followed(answer: Step, was: Step, now: Step) -> Json | None:
    """The answer once its cause has gone from `was` to `now`; None if there is nothing left to answer."""
    fitted, standing = _fitted(_as_given(answer.item), now), entry_json(answer.item.entry)
    same_offer = _is_the_same_move(was, now) or answer.outcome.answered in now.outcome.to_answer
    return standing if fitted and same_offer else fitted


def _before_they_left(before: Table, after: Table) -> tuple[Sequence[Step], set[str]]:
    """The entries that a correction of the setup brings back, and the game as it was when they last counted."""
    back = [
        now.item for was, now in zip(before.replay.steps, after.replay.steps, strict=True) if now.counts > was.counts
    ]
    since = Seen(max((item.touched.version for item in back), default=None))
    items = [item.before(since.missed) for item in after.history.items] if back else []
    return fold(after.game, after.replay.setup, items).steps, {item.id for item in back}


def _at_stake(before: Table, after: Table, change: Change) -> Iterator[tuple[Step, Step, Step]]:
    """Each answer that may have to follow, with its cause as it was and as it is now."""
    new = {step.item.id: step for step in after.replay.steps}

    def with_causes(steps: Sequence[Step]) -> Iterator[tuple[Step, Step, Step]]:
        old = {step.item.id: step for step in steps}
        return ((answer, old[cause], new[cause]) for answer, cause in _answers(steps))

    if change.op != "setup":
        yield from with_causes(before.replay.steps)
        return
    # What people did stays as it was logged, but a computer's pieces go where the corrected setup has them.
    steps, returning = _before_they_left(before, after)
    yield from ((answer, was, now) for answer, was, now in with_causes(steps) if answer.item.id in returning)
    for answer, was, now in with_causes(before.replay.steps):
        if was.outcome.deeds != now.outcome.deeds:
            yield answer, was, now


def with_answers(before: Table, after: Table, change: Change) -> Change:
    """Adds to the change what it does to answers: those to any entry that it alters, undoes or brings back."""
    if change.at_the_end:
        return change
    following, own = [], {*change.targets, *(change.redeal.replaced if change.redeal else ())}
    for answer, was, now in _at_stake(before, after, change):
        if answer.item.id in own or (was.counts == now.counts and _is_the_same_move(was, now)):
            continue
        followed = _followed(answer, was, now)
        if followed != (None if answer.item.undone else entry_json(answer.item.entry)):
            following.append(Following(id=answer.item.id, follows=was.item.id, entry=followed))
    return change.but(answers=following)


def _given_ahead(after: Table, move: Step, answer: Json) -> bool:
    """Whether its player may have logged it by hand already, while the move was on its way."""
    meant, mover = read_entry(after.game, answer), getattr(move.item.entry, "seat", None)
    for step in reversed(after.replay.steps[: after.history.position(move.item.id)]):
        if not step.counts or step.item.change == move.item.change:
            continue
        sent = step.item.entry
        if step.opens_phase or (isinstance(sent, SeatEntry) and sent.seat == mover and step.outcome.to_answer):
            break
        if meant.may_repeat(sent):
            return not step.outcome.answered
    return False


def with_obvious_answers(after: Table, change: Change) -> Change:
    """Adds to a move the answers that nobody needs to be asked for. Records and programs give their own."""
    made_here = change.phone or change.id.startswith(BY_COMPUTER)
    if not (made_here and (change.op == "amend" or (change.op == "add" and change.at_the_end))):
        return change
    found = (
        sent
        for step in after.steps_of(change)
        for offer in step.outcome.to_answer
        if (sent := after.game.obvious_answer(after.state, offer)) and not _given_ahead(after, step, sent)
    )
    # They have no author, so the tap's receipt and its Undo stay about the move.
    answers = [sent | {"id": f"{change.id}{UNASKED}{number}", "by": None} for number, sent in enumerate(found)]
    if not answers or after.state.finished:
        return change
    if change.op == "amend":
        replaced = change.redeal.replaced if change.redeal else []
        return change.but(redeal=Redeal(cards=answers, before=None, replaced=replaced))
    return change.but(entries=[*change.entries, *answers])


def with_late_answer(table: Table, change: Change, seen: Seen) -> Change:
    """Adapts an answer whose entry was corrected while it was on its way. Asks if nothing is left to answer."""
    if change.op != "add" or change.before or len(change.entries) > 1 or not seen.missed(table.history.last):
        return change
    revised = (item for item in table.history.items if item.revisions)
    as_seen = {item.id: was for item in revised if (was := item.before(seen.missed)) != item}
    if not as_seen:
        return change
    [sent] = change.entries
    items = [*(as_seen.get(item.id, item) for item in table.history.items), Item("", read_entry(table.game, sent))]
    then = fold(table.game, table.replay.setup, items)
    cause = next((cause for answer, cause in _answers(then.steps) if answer is then.steps[-1]), None)
    if cause not in as_seen:
        return change
    if fitted := _fitted(sent, table.step(cause)):
        return change.but(entries=[fitted])
    message = Message("This answers a move that no longer stands: {entry}.", entry=then.describe(as_seen[cause]))
    raise Question(message, (Message("Count it anyway"), {"anyway": True}), code="answers-nothing")
