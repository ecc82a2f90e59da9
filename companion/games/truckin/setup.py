"""A Space Truckin' setup: the players and their galaxy."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from companion.core.entry import Index
from companion.core.messages import Message, Text
from companion.core.setup import Facts, Options, Player, Setup
from companion.core.validation import Invalid, Model, Name, one_of
from companion.core.words import isolated, listing, quoted
from companion.games.truckin.components import CARDS, CARDS_OF_A_KIND, COLOURS, DEMAND_CHIPS, STAGES

MOST_PLANETS = 30
MOST_ROUTES = 90
LONGEST_ROUTE = 99
MOST_CARGO = 99
MOST_CHIPS = 999
MOST_ROUNDS = 999
MOST_DRAWS = len(CARDS) * CARDS_OF_A_KIND
LARGEST_MAP = 1500
_PER_PLANET = 100

Cargo = dict[str, Annotated[int, Field(ge=0, le=MOST_CARGO)]]
Length = Annotated[int, Field(ge=1, le=LONGEST_ROUTE)]
Card = Annotated[str, one_of(CARDS, "card")]
Hand = dict[Card, Annotated[int, Field(ge=0, le=CARDS_OF_A_KIND)]]


class Trucker(Player):
    home: Index | None = None
    hand: Hand | None = None


class Planet(Model):
    name: Name
    cargo: Cargo = {}


class Route(Model):
    a: Index
    b: Index
    length: Length

    def other_end(self, planet: int) -> int:
        return self.b if planet == self.a else self.a


def route_between(one: int, other: int) -> int:
    """The number of a route that is opened in play: 702 joins planets 7 and 2. No Undo can give it to another."""
    return max(one, other) * _PER_PLANET + min(one, other)


Coordinate = Annotated[int, Field(ge=1, le=LARGEST_MAP)]


class Map(Model):
    """Where the planets are drawn, once a correction has changed the routes that decided it."""

    width: Coordinate
    height: Coordinate
    places: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=MOST_PLANETS)]


class TruckinOptions(Options):
    cheap_fuel: bool = False
    cards: bool = False
    draws: Annotated[int, Field(ge=1, le=MOST_DRAWS)] = 1
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None


def reachable(start: int, routes: Iterable[Route]) -> set[int]:
    ends, found = [{route.a, route.b} for route in routes], {start}
    while grown := [pair for pair in ends if len(pair & found) == 1]:
        found.update(*grown)
    return found


class TruckinSetup(Setup):
    players: Annotated[tuple[Trucker, ...], Field(min_length=2, max_length=len(STAGES))]
    colours: Annotated[tuple[Name, ...], Field(max_length=len(COLOURS))] = ()
    planets: Annotated[tuple[Planet, ...], Field(max_length=MOST_PLANETS)] = ()
    routes: Annotated[tuple[Route, ...], Field(max_length=MOST_ROUTES)] = ()
    demand_chips: Annotated[int, Field(ge=0, le=MOST_CHIPS)] = DEMAND_CHIPS
    options: TruckinOptions = TruckinOptions()
    # The table entered or edited the galaxy, so a rematch keeps it.
    own_board: bool = False
    # Left out when absent, so that a game keeps the fingerprint by which groups know it.
    map: Map | None = Field(default=None, exclude_if=lambda given: given is None)
    secret_fields = frozenset({"hand"})

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.planets or self.routes:
            self._check_cargo()
            self._check_routes()
            self._check_homes()
            self._check_map()
        if self.has_secrets:
            self._check_hands()
        return self

    @property
    def has_secrets(self) -> bool:
        return self.options.cards and bool(self.planets)

    def _check_hands(self) -> None:
        for player in self.players:
            if player.hand is None:
                raise Invalid(f"With the option “cards”, {isolated(player.name)} needs a “hand”.", code="no-hand")
        for card in CARDS:
            if sum((player.hand or {}).get(card, 0) for player in self.players) > CARDS_OF_A_KIND:
                raise Invalid(
                    f"The deck has {CARDS_OF_A_KIND} cards of the kind “{card}”, and the hands hold more.",
                    code="not-in-deck",
                )

    def _check_cargo(self) -> None:
        if not self.colours or len(set(self.colours)) < len(self.colours):
            raise Invalid("A galaxy needs one to five different colours of cargo.", code="wrong-colours")
        for planet in self.planets:
            for colour in planet.cargo.keys() - set(self.colours):
                raise Invalid(
                    f"{isolated(planet.name)} has cargo of the colour {quoted(colour)}, which is not in this game.",
                    code="unknown-colour",
                )

    def _check_routes(self) -> None:
        for route in self.routes:
            if max(route.a, route.b) >= len(self.planets):
                raise Invalid(
                    f"A route leads to planet {max(route.a, route.b)}, which does not exist.",
                    code="unknown-planet",
                    field="routes",
                )
            if route.a == route.b:
                raise Invalid(
                    f"A route leads from {self.planet_name(route.a)} to itself. It must join two planets.",
                    code="route-to-itself",
                    field="routes",
                )
        joined = reachable(0, self.routes)
        if apart := [self.planet_name(index) for index in range(len(self.planets)) if index not in joined]:
            raise Invalid(
                f"The galaxy is not connected: no chain of routes leads from {self.planet_name(0)} "
                f"to {listing(apart, 'or')}.",
                code="galaxy-not-connected",
                field="routes",
            )

    def _check_homes(self) -> None:
        homes: dict[int, Trucker] = {}
        for player in self.players:
            if player.home is None or player.home >= len(self.planets):
                raise Invalid(f"{isolated(player.name)} needs one of the planets as a home.", code="no-home")
            if (other := homes.setdefault(player.home, player)) is not player:
                raise Invalid(
                    f"{isolated(other.name)} and {isolated(player.name)} cannot share "
                    f"the home {self.planet_name(player.home)}.",
                    code="shared-home",
                )

    def _check_map(self) -> None:
        if not self.map:
            return
        inside = {(x, y) for x, y in self.map.places if x < self.map.width and y < self.map.height}
        if not len(inside) == len(self.map.places) == len(self.planets):
            raise Invalid("Each planet needs a place of its own within the map.", code="wrong-value", field="map")

    @cached_property
    def numbered_routes(self) -> dict[int, Route]:
        return dict(enumerate(self.routes))

    def ends(self, route: int) -> tuple[int, int] | None:
        """The planets of a route of the setup, or of one that can be opened in play."""
        if route < len(self.routes):
            return self.routes[route].a, self.routes[route].b
        higher, lower = divmod(route, _PER_PLANET)
        return (lower, higher) if lower < higher < len(self.planets) else None

    @cached_property
    def drawn(self) -> list[Any]:
        """Where the map keeps its layout."""
        return []

    @cached_property
    def without_hands(self) -> Self:
        players = tuple(player.model_copy(update={"hand": None}) for player in self.players)
        return self.model_copy(update={"players": players, "drawn": self.drawn})

    def planet_name(self, index: int) -> str:
        return isolated(self.planets[index].name) if index < len(self.planets) else f"planet {index}"

    def route_name(self, index: int) -> str:
        return "–".join(map(self.planet_name, ends)) if (ends := self.ends(index)) else f"route {index}"

    def changes_from(self, old: Setup) -> list[Text]:
        """A new name is one change, though it stands in the facts of the planet's cargo and routes too."""
        assert isinstance(old, TruckinSetup)
        if len(old.planets) != len(self.planets) or old.joined != self.joined:
            return super().changes_from(old)
        pairs = list(zip(old.planets, self.planets, strict=True))
        renames = [
            Message("Planet: {was} → {now}", was=isolated(was.name), now=isolated(now.name))
            for was, now in pairs
            if was.name != now.name
        ]
        renamed = tuple(was.model_copy(update={"name": now.name}) for was, now in pairs)
        return [*renames, *super().changes_from(old.model_copy(update={"planets": renamed}))]

    @property
    def joined(self) -> tuple[tuple[int, int], ...]:
        return tuple((route.a, route.b) for route in self.routes)

    def facts(self) -> Facts:
        cargo = {
            isolated(p.name): ", ".join(f"{n} {isolated(colour)}" for colour, n in p.cargo.items() if n) or "empty"
            for p in self.planets
        }
        return {
            **super().facts(),
            "Homes": ", ".join(self.planet_name(p.home) for p in self.players if p.home is not None),
            "Colours": ", ".join(map(isolated, self.colours)),
            "Demand chips": str(self.demand_chips),
            **{f"Planet {name}": words for name, words in cargo.items()},
            **{f"Route {self.route_name(index)}": f"length {route.length}" for index, route in enumerate(self.routes)},
        }
