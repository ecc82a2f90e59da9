"""The expansion's part of the setup and of the state. Ships and trade tokens are figures of the player's."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self, cast

from pydantic import model_validator

from companion.core.kit import Invalid, Json, Message
from companion.games.gaia.base.setup import GaiaOptions, GaiaSetup, Mode
from companion.games.gaia.base.state import GaiaState, Player, part
from companion.games.gaia.spaceships.components import BONUS, VOLUME, Bonus, Volume

TRADE_ONLY = Mode("trade_only", Message("only the trade"), logs_moves=False)


class TradeOptions(GaiaOptions):
    modes = (*GaiaOptions.modes, TRADE_ONLY)
    titles = {
        **GaiaOptions.titles,
        "wild_tokens": Message("Wild tokens"),
        "free_delivery_charge": Message("Free delivery charge"),
    }
    trade_only: bool = False
    wild_tokens: bool = False
    free_delivery_charge: bool = False
    # Set by the demo, which leads the first seat through a delivery.
    guided: bool = False


class TradeSetup(GaiaSetup):
    spaceships: bool
    options: TradeOptions = TradeOptions()

    @property
    def only_counts(self) -> bool:
        """A table that does not log its moves has nothing else to do without Spaceships."""
        return super().only_counts or not (self.logs_moves or self.spaceships)

    @model_validator(mode="after")
    def _trade_needs_ships(self) -> Self:
        if self.options.trade_only and not self.spaceships:
            raise Invalid(Message("Logging only trade needs Interplanetary Spaceships, which is off."), "module-off")
        return self


class Delivery(NamedTuple):
    """A delivery that its planet's owner has not answered yet."""

    sender: int
    owner: int
    planet: str
    power: int
    round: int
    # True if the building was named and not logged, so that its power value may be higher.
    estimated: bool

    def answer_like(self, given: Json) -> Json | None:
        if (given["kind"], given["seat"]) != ("receive", self.owner):
            return None
        smaller = {"power": self.power} if (given.get("power") or 0) > self.power else {}
        return given | {"planet": self.planet, "sender": self.sender} | smaller


@dataclass(slots=True)
class Voyage:
    """A player's latest move of ships."""

    tile_range: int = 0
    paid_qic: bool = False
    # For the next ship, by an entry of the bowls.
    paid_power: bool = False
    # Where those ships stand that have had their move, if the table logs that.
    arrived: list[tuple[int, int]] = field(default_factory=list)


@dataclass(slots=True)
class TradeState:
    # By seat, the planets that hold their own tokens and their wild ones.
    visited: list[list[str]]
    wild: list[list[str]]
    deliveries: list[Delivery] = field(default_factory=list)
    # The owner and building that a delivery last named for a planet: a hint for the star chart, never scored.
    named: dict[str, tuple[int, str]] = field(default_factory=dict)
    voyages: dict[int, Voyage] = field(default_factory=dict)
    last_rewards: dict[int, tuple[str, ...]] = field(default_factory=dict)


def begin(state: GaiaState) -> TradeState:
    for player in state.players:
        player.add("ships", 1)
    return TradeState([[] for _ in state.seats], [[] for _ in state.seats])


trade_of = part("spaceships", TradeState)


def options_of(state: GaiaState) -> TradeOptions:
    return cast(TradeOptions, state.setup.options)


def bonus(player: Player) -> Bonus:
    return BONUS[player.research["trade-bonus"]]


def volume(player: Player) -> Volume:
    return VOLUME[player.research["trade-volume"]]
