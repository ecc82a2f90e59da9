"""The state of a Gaia Project game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.state import State
from companion.games.gaia.bowls import GAIA_AREA, Bowls
from companion.games.gaia.components.effects import FollowUp
from companion.games.gaia.components.factions import FACTIONS, Ability, Faction
from companion.games.gaia.components.tiles import ROUND_TILES, STARTING_TILE, Tile
from companion.games.gaia.components.tracks import TRACKS, Level
from companion.games.gaia.setup import GaiaSetup


class Delivery(NamedTuple):
    """A delivery that its planet's owner has not answered yet."""

    sender: int
    owner: int
    planet: str
    power: int
    round: int
    # True if the building was named and not logged, so that its power value may be higher.
    estimated: bool


@dataclass(slots=True)
class Player:
    faction_id: str
    research: dict[str, int]
    structures: dict[str, str] = field(default_factory=dict)
    # The planets on which this player's mine is a guest.
    shared: set[str] = field(default_factory=set)
    starts: int = 0
    booster: str | None = None
    booster_paid: bool = False
    tiles: list[str] = field(default_factory=list)
    covered: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    green_tokens: int = 0
    ships: int = 0
    visited: list[str] = field(default_factory=list)
    wild: list[str] = field(default_factory=list)
    # By tally figure: what it has on top of that which the pieces above show.
    extra: dict[str, int] = field(default_factory=dict)
    bowls: Bowls = field(default_factory=Bowls)
    # This round's actions, and what the last ones still bring.
    used: set[str] = field(default_factory=set)
    follow_ups: list[FollowUp] = field(default_factory=list)
    # This round's income, for its checklist, until the player acts.
    received: tuple[int, ...] = ()
    # The bowls after each order of that income, while another can be chosen. `bowls` is one of them.
    income_orders: list[Bowls] = field(default_factory=list)
    back_from_gaia: int = 0
    # Tokens that count for bowl I, but stay in the Gaia area while the Itars buy tiles.
    held_back: int = 0
    # The score track as it was last read, and the figures that counts have asked for or given.
    track_read: int | None = None
    counted_figures: set[str] = field(default_factory=set)

    @property
    def faction(self) -> Faction:
        return FACTIONS[self.faction_id]

    def can(self, ability: Ability) -> bool:
        return self.faction.ability is ability

    def level(self, track: str) -> Level:
        return TRACKS[track].levels[self.research.get(track, 0)]

    @property
    def shown_bowls(self) -> Bowls:
        return self.as_shown(self.bowls)

    def as_shown(self, bowls: Bowls) -> Bowls:
        bowls = bowls.copy()
        bowls.move(1, GAIA_AREA, self.held_back)
        return bowls

    def gain_power(self, charge: int, tokens: int) -> None:
        for bowls in self.income_orders or [self.bowls]:
            bowls.tokens[1] -= self.held_back
            bowls.charge(charge)
            bowls.tokens[1] += self.held_back + tokens

    def settle_income(self) -> None:
        """The bowls are in use, so their income is final and the Gaia area has been emptied."""
        self.income_orders, self.held_back = [], 0

    def add(self, figure: str, amount: int) -> None:
        self.extra[figure] = self.extra.get(figure, 0) + amount


@dataclass
class GaiaState(State[GaiaSetup]):
    players: list[Player] = field(default_factory=list)
    order: list[int] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)
    deliveries: list[Delivery] = field(default_factory=list)
    # The owner and building that a delivery last named for a planet: a hint for the star chart, never scored.
    named: dict[str, tuple[int, str]] = field(default_factory=dict)
    # This round's board actions, and who took each.
    taken: dict[str, int] = field(default_factory=dict)

    @property
    def round_tile(self) -> Tile | None:
        drawn = self.setup.round_tiles
        return ROUND_TILES[drawn[self.round - 1]] if drawn and self.round else None

    @property
    def next_order(self) -> list[int]:
        if not self.passed:
            return self.order
        if self.setup.options.passing_order:
            return self.passed + [seat for seat in self.order if seat not in self.passed]
        return [(self.passed[0] + step) % len(self.players) for step in self.seats]

    def owner(self, planet: str) -> int | None:
        for seat, player in enumerate(self.players):
            if planet in player.structures and planet not in player.shared:
                return seat
        return None

    @property
    def lost_planet(self) -> str | None:
        built = (planet for player in self.players for planet in player.structures)
        return next((planet for planet in built if planet.endswith("-lost")), None)


def new_state(setup: GaiaSetup) -> GaiaState:
    state = GaiaState(setup, order=list(range(len(setup.players))))
    for seated in setup.players:
        faction = FACTIONS[seated.faction]
        player = Player(seated.faction, {track: int(track == faction.track) for track in setup.tracks})
        if setup.spaceships:
            player.ships, player.tiles = 1, [STARTING_TILE]
        if setup.options.track_bowls:
            player.bowls.tokens[1], player.bowls.tokens[2] = faction.bowls
            player.bowls.stone = int(player.can(Ability.BRAINSTONE))
        state.players.append(player)
    return state
