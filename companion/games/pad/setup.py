"""Which game is played, by whom, and how its sheet is ruled."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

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

MOST_PLAYERS = 12
MOST_CATEGORIES = 40
SCORINGS = {"rounds": Message("By rounds"), "categories": Message("By categories"), "winner": Message("Just who won")}
_SCORED = {"rounds": Message("by rounds"), "categories": Message("by categories"), "winner": Message("just who won")}
_BEST = {"highest": Message("the highest total"), "lowest": Message("the lowest total")}


class PadPlayer(Player):
    team: Name | None = None

    @property
    def role(self) -> str:
        return self.team or ""


class PadSetup(Setup):
    title: Title
    players: Annotated[tuple[PadPlayer, ...], Field(min_length=1, max_length=MOST_PLAYERS)]
    wins: Wins = "highest"
    scoring: Literal["rounds", "categories", "winner"] = "rounds"
    categories: Annotated[tuple[Name, ...], Field(max_length=MOST_CATEGORIES)] = ()
    together: bool = False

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
        return self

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
            Term("scoring", "Scoring"): _SCORED[self.scoring],
            Term("categories", "Categories"): joined("commas", *map(isolated, self.categories)) or Message("none"),
            Term("winner", "Winner"): Message("all together") if self.together else _BEST[self.wins],
        }
