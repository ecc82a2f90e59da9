"""The map in a setup."""

from collections import Counter
from functools import cached_property
from itertools import combinations
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from companion.core.kit import Counted, Invalid, Message, Model, Setup, Text, quoted
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.board.galaxy import PRINTED, SECTOR_RADIUS, Galaxy, Laid, Small, SmallTile, galaxy
from companion.games.gaia.board.hexes import Hex, distance, within
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.starmap import slots as map_slots

FARTHEST = 60
Coordinate = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
Position = tuple[Coordinate, Coordinate]
MOST_TILES = 40


class Tile(Model):
    sector: str
    # A sector's centre, or a small tile's first hex.
    at: Position
    turn: Annotated[int, Field(ge=0, le=5)] = 0
    # A small tile's other hexes.
    also: Annotated[tuple[Position, ...], Field(max_length=2)] = ()

    @property
    def hexes(self) -> list[Hex]:
        return within(self.at, SECTOR_RADIUS) if self.sector in PRINTED else [self.at, *self.also]


def small_tiles(rules: Ruleset) -> dict[str, SmallTile]:
    return dict(map_slots.SMALL_TILES.gather(rules))


def _check_shape(all_rules: Ruleset, tile: Tile, field: str) -> None:
    if tile.sector in PRINTED:
        if tile.also:
            raise Invalid(
                Message("“also” goes with a small tile, and a sector has only its centre."), "wrong-fields", field
            )
        return
    if not (small := small_tiles(all_rules).get(tile.sector)):
        raise Invalid(
            Message("There is no sector {value}.", value=quoted(tile.sector)), "unknown-id", f"{field}.sector"
        )
    if tile.turn or len(tile.hexes) != small.size or any(distance(*two) != 1 for two in combinations(tile.hexes, 2)):
        why = Counted(
            "The tile {tile} takes one hex, in “at”, and no “turn”.",
            "The tile {tile} takes {count} hexes that all touch, in “at” and “also”, and no “turn”.",
            count=small.size,
            tile=quoted(tile.sector),
        )
        raise Invalid(why, "wrong-fields", "map")


class MapSetup(GaiaSetup):
    map: Annotated[tuple[Tile, ...], Field(min_length=1, max_length=MOST_TILES)] | None = None

    @cached_property
    def galaxy(self) -> Galaxy:
        tiles, small = self.map or (), small_tiles(self.all_rules)
        return galaxy(
            tuple(Laid(tile.sector, tile.at, tile.turn) for tile in tiles if tile.sector not in small),
            tuple(Small(tile.sector, small[tile.sector], tuple(tile.hexes)) for tile in tiles if tile.sector in small),
        )

    def chosen_sectors(self) -> tuple[str, ...] | None:
        """Several small tiles can make up one sector."""
        laid = [*(tile.sector for tile in self.galaxy.laid), *{tile.sector for tile in self.galaxy.small}]
        return tuple(sorted(laid, key=list(self.all_rules.sectors).index)) or super().chosen_sectors()

    @field_validator("map")
    @classmethod
    def _tiles_known(cls, tiles: tuple[Tile, ...] | None) -> tuple[Tile, ...] | None:
        for index, tile in enumerate(tiles or ()):
            _check_shape(cls.all_rules, tile, f"map.{index}")
        return tiles

    @model_validator(mode="after")
    def _can_be_laid(self) -> Self:
        for name, count in Counter(tile.id for tile in self.galaxy.small).items():
            module = next(one for one in self.all_rules.modules if name in small_tiles(self.all_rules.only([one])))
            self._check_in_the_game(small_tiles(self.all_rules)[name].name, module, count == 1, "map")
        covered: dict[Hex, Tile] = {}
        for tile in self.map or ():
            for at in tile.hexes:
                if (other := covered.setdefault(at, tile)) is not tile:
                    raise Invalid(
                        Message("Sectors {one} and {other} overlap.", one=other.sector, other=tile.sector),
                        "sectors-overlap",
                        "map",
                    )
        named, laid = set(self.sectors or ()), {tile.sector for tile in self.galaxy.laid}
        if self.map and named and not laid <= named <= set(self.sectors_in_play):
            raise Invalid(
                Message("The map and “sectors” name different sectors. Leave “sectors” out."), "wrong-fields", "map"
            )
        return self

    def changes_from(self, old: Setup) -> list[Text]:
        """A tile's coordinates would tell a player nothing."""
        moved = isinstance(old, MapSetup) and old.map != self.map
        return [*super().changes_from(old), *([Message("The map")] if moved else [])]
