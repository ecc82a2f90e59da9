"""The state of a Gaia Project game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Self, TypeVar, cast

from companion.core.kit import State
from companion.games.gaia.base.bowls import GAIA_AREA, Bowls
from companion.games.gaia.base.components.effects import NOTHING, FollowUp, Gain, Grant
from companion.games.gaia.base.components.factions import UNNAMED, Ability, Faction
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tiles import Tile
from companion.games.gaia.base.components.tracks import Level
from companion.games.gaia.base.setup import BY_ROUND, GaiaSetup
from companion.games.gaia.ruleset import Ruleset

T = TypeVar("T")


@dataclass
class Player:
    rules: Ruleset = field(repr=False)
    faction_id: str
    research: dict[str, int]
    # False for an opponent that has no resources, power, income or gaiaformers, and for which no tile scores.
    has_economy: bool = True
    structures: dict[str, str] = field(default_factory=dict)
    # The planets on which this player's mine is a guest.
    shared: set[str] = field(default_factory=set)
    # The planets that hold this player's gaiaformers, where those are logged.
    gaiaformers: list[str] = field(default_factory=list)
    # Those of them that become Gaia planets only when the next round begins.
    forming: set[str] = field(default_factory=set)
    # Gaiaformers that were converted, and are back with the next round.
    converted_gaiaformers: int = 0
    starts: int = 0
    booster: str | None = None
    booster_paid: bool = False
    tiles: list[str] = field(default_factory=list)
    covered: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    green_tokens: int = 0
    # By figure, how far a tally has set it above or below what the logged pieces add up to.
    extra: dict[str, int] = field(default_factory=dict)
    # The part of `extra` that stands for starting pieces, at a table that does not log them.
    assumed: dict[str, int] = field(default_factory=dict)
    bowls: Bowls = field(default_factory=Bowls)
    # The actions used in this round, and what the latest move still lets the player take.
    used: set[str] = field(default_factory=set)
    follow_ups: list[FollowUp] = field(default_factory=list)
    # The moves that an action still lets the player make before the turn passes on.
    extra_turns: int = 0
    # Follow-ups that the player moved on from without logging them.
    skipped: list[FollowUp] = field(default_factory=list)
    # This round's income, for its prompt, until the player acts.
    received: Gain = NOTHING
    # Income's charges and new tokens can be taken in any order. These are the possible results, `bowls` among them.
    income_orders: list[Bowls] = field(default_factory=list)
    # The tokens that this round's Gaia phase returns, until that phase is over.
    back_from_gaia: int = 0
    # The tokens that went to the Gaia area since the player's last move, which pay for a Gaia project.
    paid_to_gaia: int = 0
    # Tokens that count for bowl I, but stay in the Gaia area while the Itars buy tiles.
    held_back: int = 0
    # The score track as it was last read, and the figures that counts have asked for or given.
    track_read: int | None = None
    counted_figures: set[str] = field(default_factory=set)
    # A record can give them in a tally that is not final.
    gave_leftovers: bool = False
    # Where not every move is logged: the round in which this player's board was last counted.
    counted_in: int | None = None
    # What a module keeps for this player, by the module's id.
    parts: dict[str, object] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, object]:
        """Copies of a state share the rules: see `GaiaState.copy`."""
        return vars(self) | {"rules": None}

    @property
    def faction(self) -> Faction:
        return self.rules.factions.get(self.faction_id, UNNAMED)

    def can(self, ability: Enum) -> bool:
        return self.faction.ability is ability

    def level(self, track: str) -> Level:
        return self.rules.tracks[track].levels[self.research[track]]

    @property
    def range(self) -> int:
        return self.level("navigation").range + sum(self.rules.tech_tiles[tile].range for tile in self.tiles)

    def grant(self, kind: str, to: str = "") -> Grant | None:
        """The better terms that such a move would have now."""
        return next((due.grant for due in self.follow_ups if due.grants(kind, to)), None)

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
        self.income_orders, self.held_back, self.back_from_gaia = [], 0, 0

    def add(self, figure: str, amount: int) -> None:
        self.extra[figure] = self.extra.get(figure, 0) + amount


@dataclass
class GaiaState(State[GaiaSetup]):
    players: list[Player] = field(default_factory=list)
    order: list[int] = field(default_factory=list)
    passed: list[int] = field(default_factory=list)
    moved_last: int | None = None
    # This round's board actions, and who took each.
    taken: dict[str, int] = field(default_factory=dict)
    # After going over to a lighter way: the seats whose score marker is not on the cardboard yet.
    markers_to_place: set[int] = field(default_factory=set)
    # Each module's own part, by the module's id.
    parts: dict[str, object] = field(default_factory=dict)

    def copy(self) -> Self:
        twin = super().copy()
        for player in twin.players:
            player.rules = self.rules
        return twin

    @property
    def rules(self) -> Ruleset:
        return self.setup.rules

    @property
    def is_over(self) -> bool:
        """Whether play has ended, counted or not."""
        return self.counting or self.finished

    @property
    def round_tile(self) -> Tile | None:
        drawn = self.setup.round_tiles
        return self.rules.round_tiles[drawn[self.round - 1]] if drawn and self.round else None

    @property
    def next_order(self) -> list[int]:
        if not self.passed:
            return self.order
        if self.setup.options.passing_order:
            return self.passed + [seat for seat in self.order if seat not in self.passed]
        return [(self.passed[0] + step) % len(self.players) for step in self.seats]

    @property
    def to_move(self) -> int | None:
        """Whose turn it is, as far as the log tells."""
        start = 0 if self.moved_last is None else self.order.index(self.moved_last) + 1
        return next((seat for seat in self.order[start:] + self.order[:start] if seat not in self.passed), None)

    def owner(self, planet: str) -> int | None:
        for seat, player in enumerate(self.players):
            if planet in player.structures and planet not in player.shared:
                return seat
        return None

    @property
    def built(self) -> set[str]:
        """The planets that hold a structure."""
        return {planet for player in self.players for planet in player.structures}

    @property
    def occupied(self) -> set[str]:
        """Those that hold a structure or a gaiaformer."""
        return self.built.union(*(player.gaiaformers for player in self.players))

    @property
    def lost_planet(self) -> str | None:
        ids = self.rules.lost_planets
        return next((planet for player in self.players for planet in ids.intersection(player.structures)), None)


def part(module: str, kind: type[T]) -> Callable[[GaiaState | Player], T]:
    """Reads what a module keeps in `parts`."""
    return lambda owner: cast(T, owner.parts[module])


def new_state(setup: GaiaSetup) -> GaiaState:
    state, rules = GaiaState(setup, order=list(range(len(setup.players))), counting=setup.only_counts), setup.rules
    for seated in setup.players:
        faction = rules.factions.get(seated.faction, UNNAMED)
        player = Player(rules, seated.faction, {track: int(track == faction.track) for track in rules.tracks})
        player.tiles = [name for name, tile in rules.standard_tiles.items() if tile.held_from_start]
        if setup.options.track_bowls:
            player.bowls.tokens[1], player.bowls.tokens[2] = faction.bowls
            player.bowls.stone = int(player.can(Ability.BRAINSTONE))
        if setup.mode is BY_ROUND:
            player.assumed = {STRUCTURES[faction.starts[0]].figure: len(faction.starts), "planet-types": 1}
            player.extra = dict(player.assumed)
        state.players.append(player)
    for module in rules.modules:
        state.parts[module.id] = module.begin(state)
    return state
