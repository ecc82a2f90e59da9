"""Which phone sits where, and who has held it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.changes import Change, Moment
from companion.core.correction import SEATS, Correction

# The log keeps at most this many between two entries.
_MOST_HANDOVERS = 50


class Handover(NamedTuple):
    """A phone began to show a player's secrets. The names are as they were then."""

    at: Moment
    player: str
    # Whose phone it was; empty if it had no seat, and took this one from another phone.
    owner: str
    for_good: bool


class Export(NamedTuple):
    """A phone saved the record of a running game, with everyone's secrets."""

    at: Moment
    # Whose phone it was; empty if it had no seat.
    owner: str


@dataclass
class Seating:
    phones: dict[int, str] = field(default_factory=dict)
    # By phone, the seat that it has been passed to, until it takes a seat anew.
    passed: dict[str, int] = field(default_factory=dict)
    # By seat, the phone that was last passed to it.
    borrowed: dict[int, str] = field(default_factory=dict)
    # By the id of the entry that was last at the time; empty before the first.
    handovers: dict[str, tuple[Handover | Export, ...]] = field(default_factory=dict)
    # By phone, the table's version when it was last passed on. Void once that player has taken a phone of their own.
    passed_at: dict[str, int] = field(default_factory=dict)

    def copy(self) -> "Seating":
        return Seating(**{name: part.copy() for name, part in vars(self).items()})

    def sit(self, phone: str, seat: int | None) -> None:
        self.passed.pop(phone, None)
        self.passed_at = {other: at for other, at in self.passed_at.items() if self.passed.get(other, seat) != seat}
        self.phones = {other: holder for other, holder in self.phones.items() if holder != phone}
        if seat is not None and phone:
            self.phones[seat] = phone

    def resolve(self, change: Change, version: int, after: str, names: Sequence[str]) -> None:
        """A seat taken, a phone passed on, or a record exported, following the entry `after`."""
        phone, seat = change.phone or "", change.seat
        if line := self._line(change, dict(enumerate(names))):
            self.handovers[after] = (*self.handovers.get(after, ())[1 - _MOST_HANDOVERS :], line)
        if change.op == "sit":
            self.sit(phone, seat)
        elif seat is not None and phone:
            self.passed[phone], self.passed_at[phone], self.borrowed[seat] = seat, version, phone

    def _line(self, change: Change, names: Mapping[int | None, str]) -> Handover | Export | None:
        """The log's line for this change. A phone that takes a free seat as its first gets none."""
        own = next((seat for seat, holder in self.phones.items() if holder == change.phone), None)
        if change.op == "export":
            return Export(change.at, names.get(own, ""))
        seat, for_good = change.seat, change.op == "sit"
        if seat is None or (for_good and seat == own) or (own is None and seat not in self.phones):
            return None
        return Handover(change.at, names.get(seat, ""), names.get(own, ""), for_good)

    def follow(self, correction: Correction) -> None:
        """Phones stay with their players when a correction of the setup moves the seats."""

        def by_new_seat(phones: dict[int, str]) -> dict[int, str]:
            return {seat: phone for old, phone in phones.items() if (seat := correction.find(SEATS, old)) is not None}

        self.phones, self.borrowed = by_new_seat(self.phones), by_new_seat(self.borrowed)
        passed = ((phone, correction.find(SEATS, old)) for phone, old in self.passed.items())
        self.passed = {phone: seat for phone, seat in passed if seat is not None}
