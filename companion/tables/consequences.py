"""What a change would do to the rest of the log. Its sender is told all of it first, in one question."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.core.changes import Change
from companion.core.correction import SEATS
from companion.core.messages import Counted, Message, Text, joined
from companion.core.replay import Step
from companion.core.scores import standings
from companion.core.screen import Viewer
from companion.core.setup import fact_changed
from companion.core.stored import changes_between
from companion.core.words import figure, signed
from companion.tables.errors import Question
from companion.tables.table import Table

_MOST_LISTED = 6


class _Finding(NamedTuple):
    code: str
    sentence: Text
    # Empty if there is nothing to tell.
    details: Sequence[Text]


def _first_few(entries: Sequence[Text]) -> list[Text]:
    rest = len(entries) - _MOST_LISTED
    return [*entries[:_MOST_LISTED], *([Message("And {count} more.", count=rest)] if rest > 0 else [])]


def _with_reason(table: Table, step: Step, reason: Text) -> Message:
    return Message("{entry}: {reason}", entry=table.replay.describe(step.item), reason=reason)


def _made_impossible(before: Table, after: Table) -> _Finding:
    counted = {step.item.id for step in before.replay.steps if step.counts}
    broken = [
        _with_reason(after, step, step.refusal.message)
        for step in after.replay.steps
        if step.refusal and step.item.id in counted
    ]
    sentence = Counted(
        "This makes {count} other entry impossible. Whatever is impossible stays in the log, marked as not counting.",
        "This makes {count} other entries impossible. Whatever is impossible stays in the log, marked as not counting.",
        count=len(broken),
    )
    return _Finding("breaks-entries", sentence, _first_few(broken))


def _other_deeds(before: Table, after: Table) -> _Finding:
    """What the rules have worked out for a computer can come out otherwise, after its pieces were moved."""
    were = {step.item.id: step.outcome.deeds for step in before.replay.steps}
    changed = [
        Message("{now} It was: {was}", now=joined("sentences", *now), was=joined("sentences", *was))
        for step in after.replay.steps
        if (now := step.outcome.deeds) and (was := were.get(step.item.id)) and now != was
    ]
    sentence = Counted(
        "This changes {count} move of the computer. Put its pieces right on the table.",
        "This changes {count} moves of the computer. Put its pieces right on the table.",
        count=len(changed),
    )
    return _Finding("changes-deeds", sentence, _first_few(changed))


def _made_doubtful(before: Table, after: Table) -> _Finding:
    odd = [
        _with_reason(after, now, now.outcome.warnings[0])
        for was, now in zip(before.replay.steps, after.replay.steps, strict=True)
        if was.counts and now.outcome.warnings and not was.outcome.warnings
    ]
    sentence = Counted(
        "This makes {count} other entry look wrong. It still counts, and can be changed from the log.",
        "This makes {count} other entries look wrong. They still count, and can be changed from the log.",
        count=len(odd),
    )
    return _Finding("casts-doubt", sentence, _first_few(odd))


def _names(table: Table) -> list[str]:
    return [table.state.name(seat) for seat in table.state.seats]


def _new_names(before: Table, after: Table, change: Change) -> dict[str, str]:
    """By their old names, the players who stay."""
    new = _names(after)
    seats = (change.moved or {}).get(SEATS, range(len(new)))
    return {was: new[seat] for was, seat in zip(_names(before), seats, strict=False) if seat is not None}


def _changing_hands(before: Table, after: Table, change: Change) -> _Finding:
    old, renamed = _names(before), _new_names(before, after, change).items()
    handed = [
        Message("What {was} did goes to {now}.", was=was, now=now) for was, now in renamed if was != now and now in old
    ]
    sentence = Message("These names change places, and entries and phones stay with their seats.")
    return _Finding("changes-hands", sentence, handed)


def _totals(table: Table) -> dict[str, float]:
    """By name, the figures that the screen shows."""
    state = table.state
    return {state.name(row.seat): row.score if state.finished else row.points for row in standings(table.replay)}


def _partial(table: Table) -> Collection[int]:
    """The seats whose points the log has only some of."""
    return () if table.state.finished else table.game.screen(table.state, Viewer(None)).partial


def _changed_totals(before: Table, after: Table, change: Change) -> _Finding:
    was, now = _totals(before), _totals(after)
    renamed = {old: new for old, new in _new_names(before, after, change).items() if old not in now and new not in was}
    was = {renamed.get(name, name): total for name, total in was.items()}
    opening, names = before.game.opening_points, list(was | now)

    def shown(totals: dict[str, float], name: str) -> Text:
        return figure(totals[name]) if name in totals else Message("not playing")

    changed = any(was.get(name, opening) != now.get(name, opening) for name in names)
    lines: list[Text] = [fact_changed(name, shown(was, name), shown(now, name)) for name in names]
    if _partial(before) and _partial(after):
        gains = {name: now.get(name, opening) - was.get(name, opening) for name in names}
        lines = [Message("{name}: {points}", name=name, points=signed(gain)) for name, gain in gains.items() if gain]
    return _Finding("changes-totals", Message("This changes the totals."), lines if changed else [])


def _not_followed(before: Table, after: Table) -> _Finding:
    """For a table that goes back to keeping the score, after playing on without."""
    corrections, last = before.history.setup_changes, before.replay.steps[-1].item.id
    played_on = before.state.round and not (corrections and corrections[-1].after == last)
    behind = played_on and _partial(before) and not _partial(after)
    sentence = Message("The app has missed moves, so its scores and boards are not those on the table.")
    how = Message("Correct every player's figures from the menu before you play on.")
    return _Finding("not-followed", sentence, [how] if behind else [])


def _given_up(before: Table, after: Table) -> _Finding:
    sentence = Message("Put these on the cardboard first. The app will keep them no longer.")
    return _Finding("gives-up", sentence, before.game.given_up(before.state, after.state))


def _later_corrections(before: Table, change: Change) -> _Finding:
    """Undoing a correction goes back to the setup before it."""
    ids = [one.change.id for one in before.history.setup_changes]
    later = before.history.setup_changes[ids.index(change.targets[0]) + 1 :] if change.targets else ()
    undone = changes_between(before.game, before.history.setup, later[0].was) if later else []
    return _Finding("undoes-more", Message("This also undoes what has been corrected since."), undone)


def ask_about_consequences(before: Table, after: Table, change: Change) -> None:
    if change.at_the_end:
        return
    findings = [_made_impossible(before, after), _other_deeds(before, after)]
    if change.op == "setup":
        if before.replay.steps:
            findings = [_changing_hands(before, after, change), *findings, _made_doubtful(before, after)]
        if before.replay.steps and before.playable:
            findings[:0] = (
                _changed_totals(before, after, change),
                _not_followed(before, after),
                _given_up(before, after),
            )
        findings.append(_later_corrections(before, change))
    if found := [finding for finding in findings if finding.details]:
        codes, sentences, details = zip(*found, strict=True)
        lines = [line for some in details for line in some]
        answer = Message("Do it anyway"), {"anyway": True}
        raise Question(joined("sentences", *sentences), answer, code=codes[0], details=lines)
