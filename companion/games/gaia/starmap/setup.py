"""The map in a setup, and on the setup page."""

from functools import cached_property
from itertools import combinations
from random import Random
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.core.refusal import Json, Refusal
from companion.core.setup_form import Values
from companion.core.validation import Invalid, Model, one_of
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.board import dealing
from companion.games.gaia.board.galaxy import PRINTED, SECTOR_RADIUS, Galaxy, Laid, galaxy
from companion.games.gaia.board.hexes import distance
from companion.games.gaia.starmap import drawing

FARTHEST = 60
Coordinate = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
Position = tuple[Coordinate, Coordinate]


class Sector(Model):
    sector: Annotated[str, one_of(PRINTED, "sector")]
    at: Position
    turn: Annotated[int, Field(ge=0, le=5)] = 0


class MapSetup(GaiaSetup):
    map: Annotated[tuple[Sector, ...], Field(min_length=1, max_length=len(PRINTED))] | None = None

    @cached_property
    def galaxy(self) -> Galaxy:
        return galaxy(tuple(Laid(tile.sector, tile.at, tile.turn) for tile in self.map or ()))

    def chosen_sectors(self) -> tuple[str, ...] | None:
        return (
            tuple(sorted((tile.sector for tile in self.map), key=list(PRINTED).index))
            if self.map
            else super().chosen_sectors()
        )

    @model_validator(mode="after")
    def _can_be_laid(self) -> Self:
        for one, other in combinations(self.map or (), 2):
            if distance(one.at, other.at) <= 2 * SECTOR_RADIUS:
                raise Invalid(f"Sectors {one.sector} and {other.sector} overlap.", "sectors-overlap", "map")
        if self.map and self.sectors and set(self.sectors) != set(self.sectors_in_play):
            raise Invalid("The map and “sectors” name different sectors. Leave “sectors” out.", "wrong-fields", "map")
        return self

    def facts(self) -> dict[str, str]:
        laid = {f"Sector {tile.sector}": f"at {tile.at[0]},{tile.at[1]}, turned {tile.turn}" for tile in self.map or ()}
        return super().facts() | laid


def _field(laid: list[Laid]) -> Values:
    return {"map": " ".join(f"{sector},{q},{r},{turn}" for sector, (q, r), turn in laid)}


class MapForm:
    """The page holds the map in one field, as `sector,q,r,turn` for each place. An empty place has no sector."""

    def act(self, values: Values, action: str, players: int, rng: Random) -> Values:
        if action in ("draw", "draw-map"):
            return values | _field(dealing.deal(rng, players))
        if action == "copy-map":
            return values | _field([tile._replace(sector="") for tile in dealing.first_game(players)])
        return values | {"first-map": _field(dealing.first_game(players)), "no-map": {"map": ""}}.get(action, {})

    def to_setup(self, values: Values, setup: Json) -> Json:
        try:
            tiles = [
                (sector, int(q), int(r), int(turn))
                for sector, q, r, turn in (tile.split(",") for tile in values.get("map", "").split())
            ]
        except ValueError:
            raise Refusal("The map could not be read. Lay it out again.", field="map", code="wrong-value") from None
        if not all(sector for sector, *_ in tiles):
            raise Refusal(
                "A place on the map has no sector. Give it one, or remove it.", field="map", code="missing-field"
            )
        if not tiles:
            return setup
        laid = [{"sector": sector, "at": [q, r], "turn": turn} for sector, q, r, turn in tiles]
        return {name: part for name, part in setup.items() if name != "sectors"} | {"map": laid}

    def from_setup(self, setup: Json) -> Values:
        return _field([Laid(tile["sector"], tile["at"], tile.get("turn", 0)) for tile in setup.get("map") or ()])

    def context(self, values: Values) -> Json:
        return {"sector_art": drawing.sector_art()}
