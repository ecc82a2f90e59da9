"""What is being played, and how it is decided."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.core.messages import Counted, Message, Text

Wins = Literal["highest", "lowest"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    """Unless a game says otherwise, each plays alone and the highest total wins."""

    # For a game that scores other games, as the pad does: the title of the one being played.
    title: Text = ""
    expansions: Sequence[Text] = ()
    wins: Wins = "highest"
    has_points: bool = True
    # By seat; empty for a player who has no team.
    teams: Sequence[str] = ()
    # By seat, for a game in which a player's `role` also names their team: the role alone.
    roles: Sequence[Text] = ()
    # Everyone wins or loses together.
    together: bool = False
    # The seats that the players have named as winners, whatever the totals are. With None, the totals decide.
    winners: Collection[int] | None = None
    # By seat, for a game that has places and no points. Lower is better, and they stand in for the totals.
    ranks: Sequence[int] = ()
    first_player: int = 0
    # False if the log does not span the game, so that its times say nothing of the game's length.
    timed: bool = True
    # Seats whose final count the result cannot do without.
    uncounted: Collection[int] = ()

    def team(self, seat: int) -> str:
        return self.teams[seat] if self.teams else ""

    def side(self, seat: int) -> str | int:
        """A key that is equal for seats that win or lose together."""
        return "" if self.together else self.team(seat) or seat

    def places(self, scores: Sequence[float]) -> list[int]:
        """Ties share the better place. The first place is a win, so nobody has it in a game that all have lost."""
        sign = 1 if self.wins == "lowest" else -1
        ranks: Sequence[float] = self.ranks or [sign * score for score in scores]
        marks = [(False, 0) if seat in (self.winners or ()) else (True, rank) for seat, rank in enumerate(ranks)]
        sides = {self.side(seat): mark for seat, mark in enumerate(marks)}.values()
        first = 1 if self.winners is None or self.winners else 2
        return [first + sum(other < mark for other in sides) for mark in marks]


def team_name(stored: str) -> Text:
    """The app's own names for teams are stored in English, as "Team A" or "Team 1". Any other is a user's text."""
    own = re.fullmatch("Team ([A-Z]|[0-9]+)", stored)
    return Message("Team {letter}", letter=own[1]) if own else stored


def verdict(winners: Sequence[str], as_one: bool, provisional: bool) -> Message:
    """Who won, in a few words. `as_one` is for winners of one team."""
    if not winners:
        return Message("Nobody leads") if provisional else Message("Nobody wins")
    names, count = list(winners), len(winners)
    if as_one or count == 1:
        if provisional:
            return Counted("{names} leads", "{names} lead", count=count, names=names)
        return Counted("{names} wins", "{names} win", count=count, names=names)
    if provisional:
        return Message("{names} share the lead", names=names)
    return Message("{names} share the win", names=names)
