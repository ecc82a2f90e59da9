"""Where ships stand, and the entries that say so. Positions are optional, so a ship's place may be unknown."""

from typing import cast

from pydantic import ConfigDict, Field

from companion.core.entry import Entry, SeatEntry
from companion.core.messages import Counted, Message, Text
from companion.core.refusal import Json, Refusal
from companion.core.rules import Checked, Warn, nothing
from companion.core.state import Outcome
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.entries import PlanetEntry, Tally
from companion.games.gaia.base.rules.turns import check_turn, planet_on_map
from companion.games.gaia.base.setup import GaiaOptions, GaiaSetup
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.board.hexes import Hex, distance, written
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, VOLUME
from companion.games.gaia.spaceships.entries import Deliver, GaiaformerByShip, MineByShip
from companion.games.gaia.spaceships.fleet import ship_sites
from companion.games.gaia.spaceships.state import volume
from companion.games.gaia.starmap.entries import Positioned
from companion.games.gaia.starmap.setup import MapSetup, Position
from companion.games.gaia.starmap.state import hex_of, need_on_map

# What a QIC and a power add, and the most that a tile adds on top.
BOOSTS = QIC_RANGE_BOOST + 1
_TILE_BOOST = 4


class FlightOptions(GaiaOptions):
    titles = {"ships_off_map": Message("Ships off map")}
    ships_off_map: bool = False


class Leaving(Positioned):
    model_config = ConfigDict(serialize_by_alias=True)
    origin: Position | None = Field(None, alias="from")


class DeliverFrom(Deliver, Leaving): ...


class MineFrom(MineByShip, Leaving): ...


class GaiaformerFrom(GaiaformerByShip, Leaving): ...


class Ship(PlanetEntry):
    kind = "ship"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} placed a ship on {planet}", name=setup.name(self.seat), planet=self.where)


class Fly(Leaving):
    kind = sheet = "fly"
    origin: Position = Field(alias="from")
    to: Position

    def sheet_params(self) -> dict[str, str]:
        return {"from": written(self.origin)}

    def describe(self, setup: MapSetup) -> Text:
        galaxy = setup.galaxy
        if planet := galaxy.planet_at.get(self.to):
            return Message(
                "{name} flew a ship to {planet}", name=setup.name(self.seat), planet=self.all_rules.planets[planet].name
            )
        if landmark := galaxy.landmarks.get(self.to):
            return Message(
                "{name} flew a ship to the {landmark}", name=setup.name(self.seat), landmark=landmark.tile.name
            )
        if tile := galaxy.tile_at.get(self.to):
            return Message(
                "{name} flew a ship into {place}",
                name=setup.name(self.seat),
                place=self.all_rules.sectors[tile.sector][0].place,
            )
        return Message("{name} flew a ship", name=setup.name(self.seat))


def ships_of(state: GaiaState, seat: int) -> list[Hex]:
    return cast("list[list[Hex]]", state.parts["flights"])[seat]


def unplaced(state: GaiaState, seat: int) -> int:
    return max(0, figure(state.players[seat], "ships") - len(ships_of(state, seat)))


def ship_range(player: Player) -> int:
    return player.range + volume(player).extra_range


def check_ship(state: GaiaState, sent: Ship, warn: Warn) -> None:
    planet, name = planet_on_map(state, sent.planet), state.name(sent.seat)
    if hex_of(state, planet.id) is None:
        raise Refusal(
            Message("The log does not have the Lost Planet's hex. Change its entry to give one."), code="not-on-map"
        )
    if planet.id not in ship_sites(state.players[sent.seat]):
        warn(
            Message(
                "Ships start on their player's mines, and the log shows none of {name} on {planet}.",
                name=name,
                planet=planet.name,
            ),
            "not-a-site",
        )
    if not unplaced(state, sent.seat):
        warn(Message("The log shows no ship of {name} that is still to be placed.", name=name), "no-ship")


def ship(state: GaiaState, sent: Ship, out: Outcome) -> None:
    ships = ships_of(state, sent.seat)
    ships.append(hex_of(state, sent.planet) or (0, 0))
    del ships[: -VOLUME[-1].fleet]


def _check_flight(state: GaiaState, seat: int, origin: Hex, to: Hex | None, warn: Warn) -> None:
    need_on_map(state, origin)
    if origin not in ships_of(state, seat):
        raise Refusal(
            Message("The log shows no ship of {name} on the hex that this one leaves.", name=state.name(seat)),
            code="no-ship-there",
        )
    if to and (length := distance(origin, to)) > ship_range(state.players[seat]) + BOOSTS + _TILE_BOOST:
        warn(
            Counted(
                "This ship flies {count} hex, which is beyond its range.",
                "This ship flies {count} hexes, which is beyond its range.",
                count=length,
            ),
            "out-of-range",
        )


def check_fly(state: GaiaState, sent: Fly, warn: Warn) -> None:
    need_on_map(state, sent.to)
    _check_flight(state, sent.seat, sent.origin, sent.to, warn)
    check_turn(state, sent.seat, warn)


def fly(state: GaiaState, sent: Fly, out: Outcome) -> None:
    ships = ships_of(state, sent.seat)
    ships[ships.index(sent.origin)] = sent.to
    state.moved_last = sent.seat


def _uses_a_ship(sent: DeliverFrom | MineFrom | GaiaformerFrom) -> bool:
    return isinstance(sent, DeliverFrom) or bool(sent.by_ship)


def check_landing(state: GaiaState, sent: DeliverFrom | MineFrom | GaiaformerFrom, warn: Warn) -> None:
    if sent.origin and not _uses_a_ship(sent):
        raise Refusal(Message("“from” goes with a delivery, or with building by ship."), code="wrong-fields")
    if sent.origin:
        _check_flight(state, sent.seat, sent.origin, hex_of(state, sent.planet), warn)


def _forget_ships_gone(state: GaiaState, sent: SeatEntry, out: Outcome, near: Hex | None = None) -> None:
    """A ship has left without its hex being named: it was the nearest one."""
    ships = ships_of(state, sent.seat)
    while len(ships) > figure(state.players[sent.seat], "ships"):
        ships.remove(min(ships, key=lambda at: distance(at, near)) if near else ships[-1])


def landing(state: GaiaState, sent: DeliverFrom | MineFrom | GaiaformerFrom, out: Outcome) -> None:
    if sent.origin:
        ships_of(state, sent.seat).remove(sent.origin)
    elif _uses_a_ship(sent):
        _forget_ships_gone(state, sent, out, hex_of(state, sent.planet))


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    if "flights" in state.parts:
        summary["ships_at"] = sorted(map(list, ships_of(state, seat)))


RULES: dict[type[Entry], Checked[GaiaState]] = {
    Ship: Checked(check_ship, ship),
    Fly: Checked(check_fly, fly),
    DeliverFrom: Checked(check_landing, landing),
    MineFrom: Checked(check_landing, landing),
    GaiaformerFrom: Checked(check_landing, landing),
    Tally: Checked(nothing, _forget_ships_gone),
}
