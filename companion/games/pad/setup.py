"""Which game is played, by whom, and how its sheet is ruled."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.core.contest import team_name
from companion.core.kit import (
    Facts,
    Invalid,
    Message,
    Name,
    Player,
    Setup,
    Term,
    Text,
    Title,
    Wins,
    isolated,
    joined,
)
from companion.core.names import name_key
from companion.core.setup import NONE

MOST_PLAYERS = 12
MOST_CATEGORIES = 40
MOST_ROUNDS = 200
MOST_EXPANSIONS = 20
HIGHEST_TARGET = 999_999
SCORINGS = {
    "rounds": Message("By rounds"),
    "categories": Message("By categories"),
    "places": Message("Just places"),
    "winner": Message("Just who won"),
}
_BEST = {"highest": Message("the highest total"), "lowest": Message("the lowest total")}
# The names that the setup page offers, as they are stored.
TEAMS = [f"Team {letter}" for letter in "ABCDEF"]


class PadPlayer(Player):
    team: Name | None = None
    plays_as: Name | None = None

    @property
    def role(self) -> Text:
        if isinstance(team := team_name(self.team or ""), Message):
            return joined("dots", team, isolated(self.plays_as))
        return " · ".join(filter(None, (self.team, self.plays_as)))


class PadSetup(Setup):
    title: Title
    players: Annotated[tuple[PadPlayer, ...], Field(min_length=1, max_length=MOST_PLAYERS)]
    wins: Wins = "highest"
    scoring: Literal["rounds", "categories", "places", "winner"] = "rounds"
    categories: Annotated[tuple[Name, ...], Field(max_length=MOST_CATEGORIES)] = ()
    together: bool = False
    expansions: Annotated[tuple[Title, ...], Field(max_length=MOST_EXPANSIONS)] = ()
    # With either, the pad offers the result when it is reached. Neither ends the game.
    last_round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    target: Annotated[int, Field(ge=1, le=HIGHEST_TARGET)] | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if (self.scoring == "categories") != bool(self.categories):
            raise Invalid(
                Message("Scoring by categories needs their names, and no other has any."), "categories", "categories"
            )
        if len(set(self.categories)) < len(self.categories):
            raise Invalid(Message("Two categories have the same name."), "same-name", "categories")
        if self.together and any(player.team for player in self.players):
            raise Invalid(Message("Those who all play together have no teams."), "teams-together", "players")
        if len(set(map(name_key, self.expansions))) < len(self.expansions):
            raise Invalid(Message("Two expansions have the same name."), "same-name", "expansions")
        if self.scoring != "rounds" and (self.last_round or self.target):
            raise Invalid(Message("Only scoring by rounds has a last round or a target."), "no-rounds", "scoring")
        return self

    @property
    def has_points(self) -> bool:
        return self.scoring in ("rounds", "categories")

    @property
    def by_places(self) -> bool:
        """A single side has no places. It wins or loses."""
        return self.scoring == "places" and len(self.sides) > 1

    def side(self, seat: int) -> list[int]:
        """The seats that have one score and one place with this one."""
        if team := self.players[seat].team:
            return [other for other, player in enumerate(self.players) if player.team == team]
        return list(range(len(self.players))) if self.together else [seat]

    @property
    def sides(self) -> list[int]:
        """The first seat of each side."""
        return [seat for seat in range(len(self.players)) if self.side(seat)[0] == seat]

    def side_name(self, seat: int) -> Text:
        if seat >= len(self.players):
            return self.name(seat)
        if self.together and len(self.players) > 1:
            return Message("Everyone")
        return joined("and", *map(self.name, self.side(seat)))

    def tone(self, seat: int) -> str:
        return super().tone(seat if self.together else self.side(seat)[0])

    def facts(self) -> Facts:
        return super().facts() | {
            Term("game", "Game"): isolated(self.title),
            Term("scoring", "Scoring"): SCORINGS[self.scoring],
            Term("categories", "Categories"): joined("commas", *map(isolated, self.categories)) or NONE,
            Term("winner", "Winner"): Message("all together") if self.together else _BEST[self.wins],
            Term("expansions", "Expansions"): joined("commas", *map(isolated, self.expansions)) or NONE,
            Term("last-round", "Last round"): str(self.last_round or "") or NONE,
            Term("target", "Target score"): str(self.target or "") or NONE,
        }
