"""What is being played, and how it is decided."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.core.messages import Text
from companion.core.words import listing

Wins = Literal["highest", "lowest"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    """Unless a game says otherwise, each plays alone and the highest total wins."""

    # Where it is not the game's own.
    title: Text = ""
    expansions: Sequence[Text] = ()
    wins: Wins = "highest"
    has_points: bool = True
    # By seat; empty for a player who has no team.
    teams: Sequence[str] = ()
    # Everyone wins or loses together.
    together: bool = False
    # Where the players say who won, whatever the totals are.
    winners: Collection[int] | None = None
    # Seats whose final count the result cannot do without.
    uncounted: Collection[int] = ()

    def team(self, seat: int) -> str:
        return self.teams[seat] if self.teams else ""

    def side(self, seat: int) -> str | int:
        """The same for seats that share a place."""
        return "" if self.together else self.team(seat) or seat

    def places(self, scores: Sequence[float]) -> list[int]:
        """Ties share the better place. The first place is a win, so nobody has it in a game that all have lost."""
        sign = 1 if self.wins == "lowest" else -1
        marks = [
            (False, 0) if seat in (self.winners or ()) else (True, sign * score) for seat, score in enumerate(scores)
        ]
        sides = {self.side(seat): mark for seat, mark in enumerate(marks)}.values()
        first = 1 if self.winners is None or self.winners else 2
        return [first + sum(other < mark for other in sides) for mark in marks]


def verdict(winners: Sequence[str], as_one: bool, provisional: bool) -> str:
    """Who won, in a few words. `as_one` is for winners of one team."""
    verb = "lead" if provisional else "win"
    if len(winners) <= 1:
        return f"{listing(winners) or 'Nobody'} {verb}s"
    return f"{listing(winners)} {verb if as_one else f'share the {verb}'}"
