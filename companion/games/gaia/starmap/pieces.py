"""What stands on the map, as the templates draw it."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.core.kit import Choice, Message, Sheet, Text
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.drawing import Point, centre, gathered, links, sky, touch_areas
from companion.games.gaia.starmap.state import galaxy_of, hex_of, map_of, sites

_SMALL = ("guest", "marker", "shuttle", "ship", "moored")
# Several players can have these on one hex.
_SHARING = {"satellite": "satellite", "ship": "ship", "moored": "ship"}


class Piece(NamedTuple):
    at: Point
    # "structure", "guest", "lost", "former", "station", "satellite", or a module's own.
    kind: str
    icon: str = ""
    text: str = ""
    # Whether it has to keep to its seat's corner of the hex.
    crowded: bool = False


class Pieces(NamedTuple):
    """One player's pieces, and a path along their federations."""

    seat: int
    federations: str
    pieces: list[Piece]

    @property
    def large(self) -> "Pieces":
        return Pieces(self.seat, "", [one for one in self.pieces if one.kind not in _SMALL])

    @property
    def small(self) -> "Pieces":
        """Those that share a hex with others, and lie above everyone's large ones."""
        return Pieces(self.seat, "", [one for one in self.pieces if one.kind in _SMALL])

    @property
    def alike(self) -> dict[tuple[str, str, str, bool], str]:
        """The points of the pieces that look the same, by all that says how."""
        return gathered(((one.kind, one.icon, one.text, one.crowded), one.at) for one in self.pieces)


class Target(NamedTuple):
    id: str
    at: Point
    area: str
    choice: Choice
    # How it is ringed: "" not at all, "near", or "far" for what takes something extra.
    ring: str = ""


@lru_cache(maxsize=4096)
def piece(at: Hex, kind: str, icon: str = "", text: str = "") -> Piece:
    """Cached, since every phone makes all of them after each tap, and compares them with those that it shows."""
    return Piece(centre(at), kind, icon, text)


def _own_pieces(state: GaiaState, seat: int) -> Pieces:
    player, own, lost_hex = state.players[seat], map_of(state).players[seat], map_of(state).lost_hex
    pieces = map_slots.UNDER_PIECES.gather(state.rules, state, seat)
    pieces += [piece(at, "satellite") for at in sorted(own.satellites)]
    pieces += [piece(at, "station", "station") for at in own.stations]
    pieces += [piece(at, "former", "gaiaformer") for planet in player.gaiaformers if (at := hex_of(state, planet))]
    for at, planet in sites(state, seat).items():
        kind = "guest" if planet in player.shared else "lost" if at == lost_hex else "structure"
        pieces.append(piece(at, kind, player.structures[planet]))
    pieces += map_slots.PIECES.gather(state.rules, state, seat)
    return Pieces(seat, links(frozenset(own.federated)), pieces)


def pieces_of(state: GaiaState) -> list[Pieces]:
    everyone = [_own_pieces(state, seat) for seat in state.seats]
    alike = Counter((one.at, _SHARING[one.kind]) for own in everyone for one in own.pieces if one.kind in _SHARING)
    taken = {one.at for own in everyone for one in own.pieces if one.kind in ("satellite", "station")}

    def with_room(one: Piece) -> Piece:
        if one.kind in _SHARING and alike[one.at, _SHARING[one.kind]] > 1:
            return one._replace(crowded=True)
        return one._replace(kind="moored") if one.kind == "ship" and one.at in taken else one

    return [own._replace(pieces=list(map(with_room, own.pieces))) for own in everyone]


def _settled(state: GaiaState) -> dict[str, None]:
    """The planets with a structure, or with a gaiaformer that has done its work."""
    built = {name: None for player in state.players for name in player.structures}
    return built | {name: None for player in state.players for name in player.gaiaformers if name not in player.forming}


def new_worlds(state: GaiaState) -> dict[str, str]:
    """Planets that no sector tile shows, by type: the Lost Planet, and transdim ones that have been formed."""
    planets = state.rules.planets
    new = (planets[name] for name in _settled(state) if planets[name].printed in ("lost", "transdim"))
    return gathered((planet.type, centre(at)) for planet in new if (at := hex_of(state, planet.id)))


def as_drawn(state: GaiaState, planet: Planet) -> Planet:
    """To name and picture a planet as the map shows it now."""
    if planet.printed != "transdim" or planet.id not in _settled(state):
        return planet
    return planet._replace(printed="gaia", words=Message("new gaia in {place}", place=planet.place))


def targets(choices: Mapping[Hex, Choice], rings: Mapping[Hex, str] | None = None) -> list[Target]:
    return [
        Target(f"{at[0]}_{at[1]}", centre(at), area, choice, (rings or {}).get(at, ""))
        for (at, choice), area in zip(choices.items(), touch_areas(choices), strict=True)
    ]


def focus(hexes: set[Hex]) -> str:
    return " ".join(str(centre(at)) for at in sorted(hexes))


class MapPicture:
    """A map for a sheet. The page's own drawing serves, if it has one, unless the sheet is about an earlier moment."""

    def __init__(self, state: GaiaState) -> None:
        self._state = state
        self.sky = sky(galaxy_of(state))
        self.on_the_page = state.setup.logs_everything

    def __repr__(self) -> str:
        """What it draws itself. A phone's copy of a sheet is drawn again whenever this changes."""
        return "MapPicture()" if self.on_the_page else f"MapPicture({self.pieces!r}, {self.worlds!r})"

    @cached_property
    def pieces(self) -> list[Pieces]:
        return pieces_of(self._state)

    @cached_property
    def worlds(self) -> dict[str, str]:
        return new_worlds(self._state)


class MapPicker(NamedTuple):
    picture: MapPicture
    targets: list[Target]
    # The points that the map frames.
    focus: str


def picker(
    state: GaiaState, title: Text, choices: Mapping[Hex, Choice], rings: Mapping[Hex, str], framed: set[Hex], note: Text
) -> Sheet:
    """With nothing `framed`, the map frames all the choices."""
    data = MapPicker(MapPicture(state), targets(choices, rings), focus(framed or set(choices)))
    return Sheet(title, note=note, template="starmap/picker", data=data)
