"""The map on the setup page: tap a place, its tile, and the picture that lies like the one on the table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import NamedTuple

from companion.core.kit import Json, Message, Refusal, Values
from companion.games.gaia.base.draft import Draft, ModuleForm, Part
from companion.games.gaia.board import dealing
from companion.games.gaia.board.galaxy import PRINTED, SECTOR_RADIUS, Laid, SmallTile
from companion.games.gaia.board.hexes import DIRECTIONS, Hex, distance, minus, plus, turned
from companion.games.gaia.starmap import drawing
from companion.games.gaia.starmap.setup import MOST_TILES, small_tiles

_SECTORS = 10
# From the middle of a sector, and of one hex, to just beyond its corners.
_SECTOR_ROOM, _HEX_ROOM = 90, 22


class Place(NamedTuple):
    """A sector has its centre and a turn. A small tile has its hexes, with its planets on the first of them."""

    # Empty until it is known.
    tile: str
    hexes: tuple[Hex, ...]
    turn: int | None = None

    @property
    def points(self) -> list[drawing.Point]:
        return list(map(drawing.centre, self.hexes))

    def lying(self, way: int) -> "Place":
        if self.turn is not None:
            return self._replace(turn=way)
        hexes, step = sorted(self.hexes), 1 if way < 3 else -1
        return self._replace(hexes=tuple(hexes[(way + step * n) % len(hexes)] for n in range(len(hexes))))

    def as_tile(self) -> Json:
        at, *also = map(list, self.hexes)
        how = {"turn": self.turn} if self.turn is not None else {"also": also} if also else {}
        return {"sector": self.tile, "at": at} | how


def _written(places: Iterable[Place]) -> Values:
    """The page holds the map in one field: `sector,q,r,turn` for a sector, and `tile,q,r…` for a small tile."""
    rows = ((tile, *chain(*hexes), *([] if turn is None else [turn])) for tile, hexes, turn in places)
    return {"map": " ".join(",".join(map(str, row)) for row in rows)}


def map_field(laid: Iterable[Laid], small: Iterable[tuple[str, Sequence[Hex]]] = ()) -> Values:
    sectors = [Place(sector, (at,), turn) for sector, at, turn in laid]
    return _written(sectors + [Place(tile, tuple(hexes)) for tile, hexes in small])


def _read_place(text: str) -> Place | None:
    tile, *rest = text.split(",")
    numbers = [int(one) for one in rest if re.fullmatch(r"-?[0-9]{1,3}", one)]
    if len(numbers) < len(rest) or len(numbers) not in ((3,) if tile in PRINTED else (2, 3, 4, 6)):
        return None
    hexes = tuple(zip(numbers[::2], numbers[1::2], strict=False))
    return Place(tile, hexes, numbers[2] if len(numbers) == 3 else None)


def _laying(places: list[Place], index: int, tile: str) -> None:
    """If the tile lies elsewhere, with either side up, the two change places."""
    was = places[index].tile
    for other, place in enumerate(places):
        if place.tile.removesuffix("b") == tile.removesuffix("b"):
            places[other] = place._replace(tile=was)
    places[index] = places[index]._replace(tile=tile)


@dataclass(frozen=True)
class MapPart(Part):
    """The field `place` holds an index, and `step` whether that tile is being turned or the shape changed."""

    template = "starmap/setup"
    # The fields of the map with no tile on it yet, and of the rulebook's first game if there is one.
    empty: Values = field(default_factory=dict)
    first_game: Values = field(default_factory=dict)
    small: Mapping[str, SmallTile] = field(default_factory=dict)

    @property
    def art(self) -> drawing.SectorArt:
        return drawing.sector_art()

    def laid(self, values: Values) -> list[Place]:
        """Nothing, if the field cannot be read."""
        written = values.get("map", "").split()
        places = list(filter(None, map(_read_place, written[:MOST_TILES])))
        return places if len(places) == len(written) else []

    def lying(self, values: Values) -> dict[str, str]:
        return {str(index): place.tile for index, place in enumerate(self.laid(values)) if place.tile}

    def gaps(self, values: Values) -> list[str]:
        return [str(index) for index, place in enumerate(self.laid(values)) if not place.tile]

    def marked(self, values: Values) -> str:
        indexes = list(map(str, range(len(self.laid(values)))))
        return next((place for place in (values.get("place"), *self.gaps(values)) if place in indexes), "")

    def to_enter(self) -> Values:
        return self.empty

    def tiles_for(self, place: Place) -> list[Place]:
        """Each tile that fits there, as it would lie."""
        if place.turn is not None:
            return [place._replace(tile=sector, turn=0) for sector in PRINTED]
        return [place._replace(tile=name) for name, tile in self.small.items() if tile.size == len(place.hexes)]

    def ways(self, place: Place) -> list[Place]:
        """The ways in which a tile can lie that look different."""
        if not (small := self.small.get(place.tile)):
            return [place.lying(way) for way in range(6)]
        return [place.lying(way) for way in range(small.size * len(small.planets))]

    def free(self, places: Sequence[Place]) -> list[Place]:
        """Where a further sector fits snugly, in the way that those on the table fit together."""
        centres = [place.hexes[0] for place in places if place.turn is not None]
        step = (3, 2) if any(minus(one, other) == (3, 2) for one in centres for other in centres) else (2, 3)
        found: list[Hex] = []
        for at in (plus(centre, turned(step, side)) for centre in centres for side in range(6)):
            if len(centres) < _SECTORS and all(distance(at, other) > 2 * SECTOR_RADIUS for other in centres + found):
                found.append(at)
        return [Place("", (at,), 0) for at in found]

    def view_box(self, places: Iterable[Place]) -> str:
        rooms = [(at, _HEX_ROOM if place.turn is None else _SECTOR_ROOM) for place in places for at in place.points]
        left, top = (min(at[axis] - room for at, room in rooms) for axis in (0, 1))
        right, bottom = (max(at[axis] + room for at, room in rooms) for axis in (0, 1))
        return f"{left} {top} {right - left} {bottom - top}"

    def act(self, draft: Draft, verb: str, tile: str) -> Values:
        places, marked, done = self.laid(draft.values), self.marked(draft.values), {"place": "", "step": ""}
        if verb in ("copy", "first-game"):
            return (self.empty if verb == "copy" else self.first_game) | done
        if verb == "mirror":
            return _written(place._replace(hexes=tuple((q, -q - r) for q, r in place.hexes)) for place in places)
        if verb == "add":
            added = [place for index, place in enumerate(self.free(places)) if str(index) == tile]
            return _written(places + added) | done
        if not marked:
            return {}
        place = places[index := int(marked)]
        if verb == "put" and tile in (one.tile for one in self.tiles_for(place)):
            _laying(places, index, tile)
            return _written(places) | ({"place": marked, "step": "turn"} if self.ways(places[index])[1:] else done)
        if verb == "remove":
            return _written(places[:index] + places[index + 1 :]) | {"place": ""}
        if tile not in list("012345"):
            return {}
        if verb == "move":
            places[index] = place._replace(hexes=tuple(plus(at, DIRECTIONS[int(tile)]) for at in place.hexes))
            return _written(places)
        places[index] = place.lying(int(tile))
        return _written(places) | done

    def fields(self, values: Values) -> Json:
        if not values.get("map"):
            return {}
        if not (places := self.laid(values)):
            raise Refusal(Message("The map could not be read. Lay it out again."), field="map", code="wrong-value")
        if self.gaps(values):
            why = Message("A place on the map has no tile. Give it one, or leave the map out.")
            raise Refusal(why, field="map", code="missing-field")
        return {"map": [place.as_tile() for place in places]}


def map_part(draft: Draft, empty: Values, first_game: Values) -> MapPart:
    small = small_tiles(draft.rules.all_rules)
    return MapPart("map", Message("The map"), {"map": ""}, empty=empty, first_game=first_game, small=small)


class MapForm(ModuleForm):
    def parts(self, draft: Draft) -> list[Part]:
        first = dealing.first_game(len(draft.rows))
        return [map_part(draft, map_field(tile._replace(sector="") for tile in first), map_field(first))]

    def deal(self, draft: Draft, rng: Random) -> Values:
        return map_field(dealing.deal(rng, len(draft.rows)))

    def to_setup(self, draft: Draft, setup: Json) -> Json:
        ticked = [sector for sector in draft.rules.sectors if draft.values.get(f"sector.{sector}")]
        return setup | {"sectors": ticked} if ticked and "map" not in setup and not draft.brief else setup

    def from_setup(self, setup: Json) -> Values:
        places = (
            Place(
                tile["sector"],
                (tile["at"], *tile.get("also", ())),
                tile.get("turn", 0) if tile["sector"] in PRINTED else None,
            )
            for tile in setup.get("map") or ()
        )
        return _written(places) | {f"sector.{sector}": "on" for sector in setup.get("sectors") or ()}
