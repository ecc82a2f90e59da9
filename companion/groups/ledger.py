"""All of one group at one moment. It never changes, so requests share it."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.groups.people import People, Person
from companion.groups.plays import Play

MAX_PLAYS = 50_000
# Going through this many plays takes some 50 ms.
_MANY_PLAYS = 3_000


def group_full() -> Refusal:
    return Refusal(
        Message("Nothing was added: a group can have {most:,} plays at most.", most=MAX_PLAYS), code="group-full"
    )


def is_many(plays: int) -> bool:
    return plays > _MANY_PLAYS


class Selection(NamedTuple):
    """Empty fields leave nothing out. Dates are ISO 8601, and both are included."""

    game: str = ""
    person: str = ""
    since: str = ""
    until: str = ""

    def of(self, plays: Iterable[Play]) -> list[Play]:
        if not any(self):
            return list(plays)
        # "U" sorts after the "T" that comes before a time, so all of the last day is included.
        game, person, since, after = self.game, self.person, self.since, f"{self.until or '9999-12-31'}U"
        return [
            play
            for play in plays
            if since <= play.played < after and game in ("", play.game) and (not person or play.seat_of(person))
        ]


class Ledger:
    def __init__(self, people: People, plays: Iterable[Play]) -> None:
        self.people = people
        self.by_id = {play.id: play for play in sorted(plays, key=attrgetter("played", "position"))}
        # These are the oldest first.
        self.shown = [play for play in self.by_id.values() if play.status != "deleted"]
        self.counting = [play for play in self.shown if not play.status]
        # The latest play of each game, the newest first.
        self.games: dict[str, Play] = {}
        for play in reversed(self.shown):
            self.games.setdefault(play.game, play)

    @property
    def is_large(self) -> bool:
        return is_many(len(self.by_id))

    def regulars(self) -> list[Person]:
        """Everyone who is not hidden, with those who played lately first."""
        lately = dict.fromkeys(
            seat.person for play in reversed(self.shown[-200:]) for seat in play.seats if seat.person
        )
        everyone = lately | dict.fromkeys(self.people.listed)
        return [self.people.listed[person] for person in everyone if self.people.is_shown(person)]
