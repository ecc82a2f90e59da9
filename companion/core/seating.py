"""Which phone sits where, and who has held it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.changes import Moment
from companion.core.correction import SEATS, Correction

# The log shows this many between two entries.
_MOST_HANDOVERS = 50


class Handover(NamedTuple):
    """A phone began to show a player's secrets. The names are as they were then."""

    at: Moment
    player: str
    # Whose phone it was; empty if it had no seat, and took this one from another phone.
    owner: str
    for_good: bool


@dataclass
class Seating:
    phones: dict[int, str] = field(default_factory=dict)
    # By phone, the seat that it has been passed to, until it takes a seat anew.
    passed: dict[str, int] = field(default_factory=dict)
    # By seat, the phone that was last passed to it.
    borrowed: dict[int, str] = field(default_factory=dict)
    # By the id of the entry that was last at the time; empty before the first.
    handovers: dict[str, tuple[Handover, ...]] = field(default_factory=dict)

    def copy(self) -> "Seating":
        return Seating(self.phones.copy(), self.passed.copy(), self.borrowed.copy(), self.handovers.copy())

    def sit(self, phone: str, seat: int | None) -> None:
        self.passed.pop(phone, None)
        self.phones = {other: holder for other, holder in self.phones.items() if holder != phone}
        if seat is not None and phone:
            self.phones[seat] = phone

    def pass_on(self, phone: str, seat: int | None) -> None:
        if seat is not None and phone:
            self.passed[phone], self.borrowed[seat] = seat, phone

    def note_handover(
        self, phone: str, seat: int | None, for_good: bool, at: Moment, after: str, names: Sequence[str]
    ) -> None:
        """A phone's first seat, if that was free, is not worth a line."""
        own = next((other for other, holder in self.phones.items() if holder == phone), None)
        if seat is None or (for_good and seat == own) or (own is None and seat not in self.phones):
            return
        owner, player = ("" if one is None else dict(enumerate(names)).get(one, "") for one in (own, seat))
        earlier = self.handovers.get(after, ())[1 - _MOST_HANDOVERS :]
        self.handovers[after] = (*earlier, Handover(at, player, owner, for_good))

    def follow(self, correction: Correction) -> None:
        """Phones stay with their players when a correction of the setup moves the seats."""

        def by_new_seat(phones: dict[int, str]) -> dict[int, str]:
            return {seat: phone for old, phone in phones.items() if (seat := correction.find(SEATS, old)) is not None}

        self.phones, self.borrowed = by_new_seat(self.phones), by_new_seat(self.borrowed)
        passed = ((phone, correction.find(SEATS, old)) for phone, old in self.passed.items())
        self.passed = {phone: seat for phone, seat in passed if seat is not None}
