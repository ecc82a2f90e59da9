"""The state of a Space Truckin' game. The app holds the whole board."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.kit import Message, State, Text
from companion.games.truckin.cards import Cards, deck_without
from companion.games.truckin.components import LEVELS, colour_name
from companion.games.truckin.setup import Route, TruckinOptions, TruckinSetup, reachable


class Sale(NamedTuple):
    demand: int
    cargo: int
    colour: str = ""
    planet: int | None = None

    @property
    def points(self) -> int:
        return self.demand * self.cargo

    @property
    def colour_name(self) -> Text:
        return colour_name(self.colour)


@dataclass(slots=True)
class Player:
    at: int | None
    hold: dict[str, int]
    # The home planet, and those that a chain of the player's routes joins to it.
    network: set[int] = field(default_factory=set)
    paid: Counter[str] = field(default_factory=Counter)
    # What scores. A tally replaces these, and leaves the map alone.
    lengths: list[int] = field(default_factory=list)
    sales: list[Sale] = field(default_factory=list)
    # What the routes scored that were closed while the player had them.
    closed: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Turn:
    """The stage in play, and what has been done in it."""

    stage: str
    drawer: int
    # Whether this table plays the stage for the first time.
    first: bool = False
    # By seat, the cards that are still to be drawn, or to be discarded.
    due: dict[int, int] = field(default_factory=dict)
    # In a Demand stage: the cards a draw as it began, and how many the deck had if those were too few.
    draws: int = 1
    last_cards: int | None = None
    # Seats that have paid for a move, and so have taken their turn.
    moved: set[int] = field(default_factory=set)
    discount_left: bool = True
    die: int | None = None
    # Seats that have made this stage's one move.
    acted: set[int] = field(default_factory=set)
    may_load: set[int] = field(default_factory=set)
    may_sell: set[int] = field(default_factory=set)
    done: set[int] = field(default_factory=set)

    def discount(self, seat: int) -> bool:
        return seat == self.drawer and self.discount_left


@dataclass
class TruckinState(State[TruckinSetup]):
    players: list[Player] = field(default_factory=list)
    cargo: list[dict[str, int]] = field(default_factory=list)
    demand: list[dict[str, int]] = field(default_factory=list)
    chips: int = 0
    owners: dict[int, int] = field(default_factory=dict)
    mined: set[int] = field(default_factory=set)
    attack_ship: int | None = None
    blocked: int | None = None
    drawn: list[str] = field(default_factory=list)
    turn: Turn | None = None
    # The die lies on the Attack card until the round is over.
    rolled: int | None = None
    stages_played: set[str] = field(default_factory=set)
    cards: Cards | None = None
    # Only where hands are concealed: the seats that have a move, which all may know.
    able: frozenset[int] | None = None
    # What the table has changed since the setup. A closed route is None.
    agreed: TruckinOptions | None = None
    rerouted: dict[int, Route | None] = field(default_factory=dict)
    # For a route whose length was changed after it was taken: what it scored.
    scored_as: dict[int, int] = field(default_factory=dict)
    # After the table has gone over to paper cards: by seat, the hands that have yet to be picked from them.
    hands_to_take: dict[int, Counter[str]] = field(default_factory=dict)
    # By seat, the level of the computer that plays it now.
    bots: dict[int, str] = field(default_factory=dict)

    @property
    def computers(self) -> dict[int, Text]:
        return {seat: LEVELS[level] for seat, level in sorted(self.bots.items())}

    @property
    def options(self) -> TruckinOptions:
        """As they are now. Those of the setup are how the game began."""
        return self.agreed or self.setup.options

    @property
    def routes(self) -> Mapping[int, Route]:
        """The routes that are open now, by number."""
        if not self.rerouted:
            return self.setup.numbered_routes
        return {number: route for number, route in (self.setup.numbered_routes | self.rerouted).items() if route}

    @property
    def has_secrets(self) -> bool:
        return bool(self.cards or self.hands_to_take)

    def worth(self, route: int) -> int:
        return self.scored_as.get(route, self.routes[route].length)

    @property
    def playing(self) -> Turn:
        """The stage in play, once a check has found that there is one."""
        assert self.turn
        return self.turn

    def freighter(self, seat: int) -> int:
        """Its planet, in a game with a galaxy."""
        planet = self.players[seat].at
        assert planet is not None
        return planet

    def routes_of(self, seat: int) -> dict[int, Route]:
        routes = self.routes
        return {index: routes[index] for index in sorted(self.owners) if self.owners[index] == seat}

    def set_owner(self, route: int, owner: int | None) -> None:
        former = self.owners.pop(route, None)
        if owner is not None:
            self.owners[route] = owner
        else:
            self.scored_as.pop(route, None)
        for seat in (former, owner):
            if seat is not None:
                home = self.setup.players[seat].home or 0
                self.players[seat].network = reachable(home, self.routes_of(seat).values())

    @property
    def round_complete(self) -> bool:
        return len(self.drawn) in (0, len(self.players))

    @property
    def marker(self) -> int:
        """Who holds the First Fleet marker."""
        return max(0, self.round - 1) % len(self.players)

    @property
    def next_drawer(self) -> int:
        return (self.round if self.round_complete else self.marker + len(self.drawn)) % len(self.players)

    @property
    def cargo_left(self) -> int:
        return sum(sum(cargo.values()) for cargo in self.cargo)

    @property
    def free_routes(self) -> int:
        return len(self.routes) - len(self.owners)

    @property
    def last_round_drawn(self) -> bool:
        return self.round_complete and self.round == self.options.rounds

    @property
    def exhausted(self) -> Message | None:
        """Why the galaxy has nothing left to play for, if that is so."""
        if not self.setup.planets:
            return None
        if not any(any(cargo.values()) for cargo in self.cargo):
            return Message("No cargo is left on any planet.")
        if not self.free_routes and not self.chips:
            return Message("Every route is controlled and the demand chips are used up.")
        return None

    @property
    def end_reason(self) -> Message | None:
        last = Message("This is the last stage of the agreed last round.") if self.last_round_drawn else None
        return self.exhausted or last

    def due(self, stage: str) -> dict[int, int]:
        """By seat, the cards that this stage still has to deal or to take, if it is in play."""
        if not (self.cards and self.turn and self.turn.stage == stage):
            return {}
        return self.turn.due if stage != "demand" or self.cards.to_draw_from.total() else {}


def new_state(setup: TruckinSetup) -> TruckinState:
    empty = dict.fromkeys(setup.colours, 0)
    state = TruckinState(setup, counting=not setup.planets, chips=setup.demand_chips)
    state.cargo = [empty | planet.cargo for planet in setup.planets]
    state.demand = [empty.copy() for _ in setup.planets]
    for player in setup.players:
        if not setup.planets:
            state.players.append(Player(None, empty.copy()))
        else:
            assert player.home is not None
            state.players.append(Player(player.home, state.cargo[player.home], {player.home}))
            state.cargo[player.home] = empty.copy()
    if setup.has_secrets:
        hands = [Counter(player.hand) for player in setup.players]
        state.cards = Cards(hands, deck_without(hands))
        state.bots = {seat: player.bot for seat, player in enumerate(setup.players) if player.bot}
    return state
