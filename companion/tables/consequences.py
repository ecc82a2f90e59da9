"""What a change would do to the rest of the log. Its sender is told all of it first, in one question."""

from companion.core.changes import Change
from companion.core.correction import SEATS
from companion.core.scores import standings
from companion.core.stored import changes_between
from companion.core.words import figure, plural
from companion.tables.judge import Question
from companion.tables.table import Table

_MOST_LISTED = 6
# A code, a sentence, and the details.
_Finding = tuple[str, str, list[str]]


def _about_entries(code: str, sentence: str, entries: list[str]) -> _Finding:
    more = [f"And {len(entries) - _MOST_LISTED} more."] if len(entries) > _MOST_LISTED else []
    return code, sentence.format(plural(len(entries), "other entry", "other entries")), entries[:_MOST_LISTED] + more


def _made_impossible(before: Table, after: Table) -> _Finding:
    counted = {step.item.id for step in before.replay.steps if step.counts}
    broken = [
        f"{after.replay.describe(step.item)}: {step.refusal.message}"
        for step in after.replay.steps
        if step.refusal and step.item.id in counted
    ]
    sentence = "This makes {} impossible. Whatever is impossible stays in the log, marked as not counting."
    return _about_entries("breaks-entries", sentence, broken)


def _made_doubtful(before: Table, after: Table) -> _Finding:
    odd = [
        f"{after.replay.describe(now.item)}: {now.outcome.warnings[0]}"
        for was, now in zip(before.replay.steps, after.replay.steps, strict=True)
        if was.counts and now.outcome.warnings and not was.outcome.warnings
    ]
    sentence = "This makes {} look wrong. They still count, and can be changed from the log."
    return _about_entries("casts-doubt", sentence, odd)


def _names(table: Table) -> list[str]:
    return [table.state.name(seat) for seat in table.state.seats]


def _new_names(before: Table, after: Table, change: Change) -> dict[str, str]:
    """By their old names, the players who stay."""
    new = _names(after)
    seats = (change.moved or {}).get(SEATS, range(len(new)))
    return {was: new[seat] for was, seat in zip(_names(before), seats, strict=False) if seat is not None}


def _changing_hands(before: Table, after: Table, change: Change) -> _Finding:
    old, renamed = _names(before), _new_names(before, after, change).items()
    handed = [f"What {was} did goes to {now}." for was, now in renamed if was != now and now in old]
    return "changes-hands", "These names change places, and entries and phones stay with their seats.", handed


def _totals(table: Table) -> dict[str, float]:
    """By name, the figures that the screen shows."""
    final = table.state.finished or table.state.counting
    return {table.state.name(row.seat): row.score if final else row.points for row in standings(table.replay)}


def _changed_totals(before: Table, after: Table, change: Change) -> _Finding:
    was, now = _totals(before), _totals(after)
    renamed = {old: new for old, new in _new_names(before, after, change).items() if old not in now and new not in was}
    was = {renamed.get(name, name): total for name, total in was.items()}
    opening, names = before.game.opening_points, list(was | now)

    def shown(totals: dict[str, float], name: str) -> str:
        return figure(totals[name]) if name in totals else "not playing"

    changed = any(was.get(name, opening) != now.get(name, opening) for name in names)
    lines = [f"{name}: {shown(was, name)} → {shown(now, name)}" for name in names]
    return "changes-totals", "This changes the totals.", lines if changed else []


def _later_corrections(before: Table, change: Change) -> _Finding:
    """Undoing a correction goes back to the setup before it."""
    ids = [one.change.id for one in before.history.setup_changes]
    later = before.history.setup_changes[ids.index(change.targets[0]) + 1 :] if change.targets else ()
    undone = changes_between(before.game, before.history.setup, later[0].was) if later else []
    return "undoes-more", "This also undoes what has been corrected since.", undone


def ask_about_consequences(before: Table, after: Table, change: Change) -> None:
    if change.at_the_end:
        return
    findings = [_made_impossible(before, after)]
    if change.op == "setup":
        if before.replay.steps:
            totals = [_changed_totals(before, after, change)] if before.playable else []
            findings = [*totals, _changing_hands(before, after, change), *findings, _made_doubtful(before, after)]
        findings.append(_later_corrections(before, change))
    if found := [finding for finding in findings if finding[2]]:
        codes, sentences, details = zip(*found, strict=True)
        lines = [line for some in details for line in some]
        raise Question(" ".join(sentences), lines, [("Do it anyway", {"anyway": True})], code=codes[0])
