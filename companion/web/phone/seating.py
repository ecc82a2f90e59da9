"""Whom a phone plays for, and whose secrets it may show."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from companion.core.entry import Points, SeatEntry
from companion.tables.table import Table

# In entries.
_LATELY = 40


class Place(NamedTuple):
    """A phone's seats. All are None for an onlooker."""

    mine: int | None = None
    # The seat that it logs for now, and the one that it would if nobody had chosen another.
    seat: int | None = None
    usual: int | None = None
    # Who has the phone in their hand, as far as the log knows. It is shown no secret but theirs.
    holder: int | None = None
    # Who had it last, if they may ask for it back.
    last: int | None = None

    @property
    def sight(self) -> int | None:
        """The seat whose secrets are shown: none while the phone is on its way to another player."""
        return self.seat if self.seat == self.holder else None


def _one_phone_logs_for_all(table: Table) -> bool:
    """An undone move tells that too: its player still has the phone, and is about to log another."""
    people = table.people
    return len(table.history.phones) == 1 and any(
        isinstance(item.by, int) and sent.seat != item.by and sent.seat in people
        for step in table.replay.steps[-_LATELY:]
        if isinstance(sent := (item := step.item).entry, SeatEntry) and not isinstance(sent, Points)
    )


def awaited(table: Table) -> Sequence[int]:
    return () if table.game.guesses_turns and not _one_phone_logs_for_all(table) else table.game.awaited(table.state)


def unattended(table: Table) -> list[int]:
    return [seat for seat in table.people if seat not in table.history.phones]


def has_begun(table: Table) -> bool:
    """Until then, a seat without a phone is most likely about to get one."""
    return bool(table.history.seating.passed) or any(not step.item.by_computer for step in table.replay.steps)


def _usual(table: Table, mine: int, holder: int) -> int:
    """A phone follows the turn among its own seat and those that have no phone and share no other."""
    seating = table.history.seating
    others = [phone for seat, phone in seating.phones.items() if seat != mine]
    sharing = [seat for seat in unattended(table) if seating.borrowed.get(seat) not in others]
    looked_after = {mine, *sharing} if has_begun(table) else {mine}
    # While a computer thinks, the phone stays where it is. Nor does it go back to an owner who has left.
    people = [seat for seat in awaited(table) if seat not in table.state.computers]
    due = [seat for seat in people if seat in looked_after]
    nobody_to_go_to = not people or (not due and mine in table.state.computers)
    stays = holder in due or (holder in looked_after and nobody_to_go_to)
    return holder if stays else next(iter(due), mine)


def _still_holds(table: Table, phone: str, holder: int, usual: int) -> bool:
    """Once the cover has been up, anybody may have the phone, so it has to be passed again."""
    if holder == usual and table.state.has_secrets:
        return True
    if (passed_at := table.history.seating.passed_at.get(phone)) is None:
        return False
    since = list(takewhile(lambda item: item.added.version > passed_at, reversed(table.history.items)))
    in_one_turn = table.state.has_secrets and holder in awaited(table)
    return not since or (in_one_turn and all(item.added.phone == phone for item in since))


def place_of(table: Table, phone: str, chosen: int | None = None) -> Place:
    if (mine := table.seat_of(phone)) is None:
        return Place()
    holder = table.history.seating.passed.get(phone, mine)
    holder = holder if holder in table.state.seats else mine
    usual = _usual(table, mine, holder)
    holds = not table.replay.setup.has_secrets or _still_holds(table, phone, holder, usual)
    last = holder if holder == mine or holder in unattended(table) else None
    return Place(mine, chosen if chosen in table.people else usual, usual, holder if holds else None, last)
