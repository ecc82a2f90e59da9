"""A Space Truckin' setup: the players and their galaxy."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from companion.core.kit import (
    Facts,
    Index,
    Invalid,
    Message,
    Model,
    Name,
    Options,
    Player,
    Setup,
    Text,
    isolated,
    joined,
    one_of,
    quoted,
)
from companion.games.truckin.components import (
    CARDS,
    CARDS_OF_A_KIND,
    COLOURS,
    DEMAND_CHIPS,
    LEVELS,
    STAGES,
    cargo_words,
    colour_name,
)

MOST_PLANETS = 30
MOST_ROUTES = 90
LONGEST_ROUTE = 99
MOST_CARGO = 99
MOST_CHIPS = 999
MOST_ROUNDS = 999
MOST_DRAWS = len(CARDS) * CARDS_OF_A_KIND
LARGEST_MAP = 1500
_PER_PLANET = 100
_SHAPES = ("hexagon", "diamond", "shield", "square", "spool")

Cargo = dict[str, Annotated[int, Field(ge=0, le=MOST_CARGO)]]
Length = Annotated[int, Field(ge=1, le=LONGEST_ROUTE)]
Card = Annotated[str, one_of(CARDS, Message("card"))]
Hand = dict[Card, Annotated[int, Field(ge=0, le=CARDS_OF_A_KIND)]]
Level = Annotated[str, one_of(LEVELS, Message("difficulty"))]
NEEDS_CARDS = Message("A computer can play only with the cards on the phones.")


class Trucker(Player):
    home: Index | None = None
    hand: Hand | None = None
    # Left out when absent, so that a game keeps the fingerprint by which groups know it.
    bot: Level | None = Field(default=None, exclude_if=lambda given: given is None)

    @property
    def computer(self) -> Text:
        return LEVELS[self.bot] if self.bot else ""


class Planet(Model):
    name: Name
    cargo: Cargo = {}


class Route(Model):
    a: Index
    b: Index
    length: Length

    @property
    def ends(self) -> tuple[int, int]:
        return self.a, self.b

    def other_end(self, planet: int) -> int:
        return self.b if planet == self.a else self.a


def route_between(one: int, other: int) -> int:
    """The number of a route that is opened in play: 702 joins planets 7 and 2. No Undo can give it to another."""
    return max(one, other) * _PER_PLANET + min(one, other)


Coordinate = Annotated[int, Field(ge=1, le=LARGEST_MAP)]


class Map(Model):
    """Where the planets are drawn, if they were dealt there or a correction has changed the routes that decided it."""

    width: Coordinate
    height: Coordinate
    places: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=MOST_PLANETS)]


class TruckinOptions(Options):
    cheap_fuel: bool = False
    cards: bool = False
    draws: Annotated[int, Field(ge=1, le=MOST_DRAWS)] = 1
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    titles = {
        "cheap_fuel": Message("Cheap fuel"),
        "cards": Message("Cards"),
        "draws": Message("Draws"),
        "rounds": Message("Rounds"),
    }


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
        elif any(player.bot for player in self.players):
            raise Invalid(NEEDS_CARDS, code="cards-on-paper")
        return self

    @property
    def has_secrets(self) -> bool:
        return self.options.cards and bool(self.planets)

    def shape(self, seat: int) -> str:
        return _SHAPES[seat % len(_SHAPES)]

    def _check_hands(self) -> None:
        for seat, player in enumerate(self.players):
            if player.hand is None:
                why = Message("With the option “cards”, {name} needs a “hand”.", name=self.name(seat))
                raise Invalid(why, code="no-hand")
        for card in CARDS:
            if sum((player.hand or {}).get(card, 0) for player in self.players) > (n := CARDS_OF_A_KIND):
                why = Message("The deck has {n} cards of the kind “{card}”, and the hands hold more.", n=n, card=card)
                raise Invalid(why, code="not-in-deck")

    def _check_cargo(self) -> None:
        if not self.colours or len(set(self.colours)) < len(self.colours):
            raise Invalid(Message("A galaxy needs one to five different colours of cargo."), code="wrong-colours")
        for planet in self.planets:
            for colour in planet.cargo.keys() - set(self.colours):
                why = Message(
                    "{planet} has cargo of the colour {colour}, which is not in this game.",
                    planet=isolated(planet.name),
                    colour=quoted(colour),
                )
                raise Invalid(why, code="unknown-colour")

    def _check_routes(self) -> None:
        for route in self.routes:
            if max(route.ends) >= len(self.planets):
                why = Message("A route leads to planet {number}, which does not exist.", number=max(route.ends))
                raise Invalid(why, code="unknown-planet", field="routes")
            if route.a == route.b:
                planet = self.planet_name(route.a)
                why = Message("A route leads from {planet} to itself. It must join two planets.", planet=planet)
                raise Invalid(why, code="route-to-itself", field="routes")
        reached = reachable(0, self.routes)
        if apart := [self.planet_name(index) for index in range(len(self.planets)) if index not in reached]:
            why = Message(
                "The galaxy is not connected: no chain of routes leads from {first} to {apart:or}.",
                first=self.planet_name(0),
                apart=apart,
            )
            raise Invalid(why, code="galaxy-not-connected", field="routes")

    def _check_homes(self) -> None:
        homes: dict[int, int] = {}
        for seat, player in enumerate(self.players):
            if player.home is None or player.home >= len(self.planets):
                why = Message("{name} needs one of the planets as a home.", name=self.name(seat))
                raise Invalid(why, code="no-home")
            if (other := homes.setdefault(player.home, seat)) != seat:
                names, home = [self.name(other), self.name(seat)], self.planet_name(player.home)
                why = Message("{names} cannot share the home {planet}.", names=names, planet=home)
                raise Invalid(why, code="shared-home")

    def _check_map(self) -> None:
        if not self.map:
            return
        inside = {(x, y) for x, y in self.map.places if x < self.map.width and y < self.map.height}
        if not len(inside) == len(self.map.places) == len(self.planets):
            why = Message("Each planet needs a place of its own within the map.")
            raise Invalid(why, code="wrong-value", field="map")

    @cached_property
    def numbered_routes(self) -> dict[int, Route]:
        return dict(enumerate(self.routes))

    def ends(self, route: int) -> tuple[int, int] | None:
        """The planets of a route of the setup, or of one that can be opened in play."""
        if route < len(self.routes):
            return self.routes[route].ends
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

    def planet_name(self, index: int) -> Text:
        return isolated(self.planets[index].name) if index < len(self.planets) else Message("planet {n}", n=index)

    def between(self, one: int, other: int) -> Text:
        return Message("{one}–{other}", one=self.planet_name(one), other=self.planet_name(other))

    def route_name(self, index: int) -> Text:
        return self.between(*ends) if (ends := self.ends(index)) else Message("route {number}", number=index)

    def changes_from(self, old: Setup) -> list[Text]:
        """A new name is one change, though it stands in the facts of the planet's cargo and routes too."""
        assert isinstance(old, TruckinSetup)
        if len(old.planets) != len(self.planets) or old.all_ends != self.all_ends:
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
    def all_ends(self) -> tuple[tuple[int, int], ...]:
        return tuple(route.ends for route in self.routes)

    def facts(self) -> Facts:
        facts = super().facts() | {
            Message("Homes"): joined("commas", *(self.planet_name(p.home) for p in self.players if p.home is not None)),
            Message("Colours"): joined("commas", *map(colour_name, self.colours)),
            Message("Demand chips"): str(self.demand_chips),
        }
        if computers := [(isolated(player.name), player.computer) for player in self.players if player.computer]:
            levels = (Message("{name} ({role})", name=name, role=level) for name, level in computers)
            facts[Message("Computers")] = joined("commas", *levels)
        for planet in self.planets:
            cargo = cargo_words(planet.cargo, "commas") if any(planet.cargo.values()) else Message("empty")
            facts[Message("Planet {name}", name=isolated(planet.name))] = cargo
        for index, route in enumerate(self.routes):
            facts[Message("Route {name}", name=self.route_name(index))] = Message("length {n}", n=route.length)
        return facts
