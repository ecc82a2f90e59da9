"""Where ships stand, and the entries that say so. Positions are optional, so a ship's place may be unknown."""

from collections.abc import Iterator
from typing import cast

from pydantic import ConfigDict, Field

from companion.core.items import entry_json
from companion.core.kit import (
    Checked,
    Counted,
    Entry,
    Fix,
    Json,
    Message,
    Outcome,
    Price,
    Refusal,
    SeatEntry,
    Warn,
    costs,
    fix,
    joined,
    nothing,
    quoted,
)
from companion.games.gaia.base.components.phrases import payment
from companion.games.gaia.base.components.prices import paid_for, price_words
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.entries import PlanetEntry, Power
from companion.games.gaia.base.rules.turns import check_turn, planet_on_map
from companion.games.gaia.base.setup import GaiaOptions, GaiaSetup
from companion.games.gaia.base.sources import RANGE
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.board.hexes import Hex, distance, written
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, TWO_SHIPS_RANGE, VOLUME
from companion.games.gaia.spaceships.entries import Deliver, GaiaformerByShip, MineByShip
from companion.games.gaia.spaceships.fleet import (
    is_under_way,
    note_ship_moved,
    ship_range,
    ship_sites,
    ships_to_move,
    voyage_of,
)
from companion.games.gaia.spaceships.state import volume
from companion.games.gaia.starmap.entries import Positioned
from companion.games.gaia.starmap.setup import MapSetup, Position
from companion.games.gaia.starmap.state import hex_of, need_on_map, sector_words

# What a QIC and a power add together.
BOOSTS = QIC_RANGE_BOOST + 1


class FlightOptions(GaiaOptions):
    titles = {"ships_off_map": Message("Ships off map")}
    ships_off_map: bool = False


class Leaving(Positioned):
    model_config = ConfigDict(serialize_by_alias=True)
    origin: Position | None = Field(None, alias="from")


class Landing(Leaving):
    def sheet_of_its_move(self) -> tuple[str, dict[str, str]] | None:
        """Only the ship's own sheet knows where it starts, and so what its boosts cost."""
        return ("fly", {"from": written(self.origin)}) if self.origin else super().sheet_of_its_move()


class DeliverFrom(Deliver, Landing): ...


class MineFrom(MineByShip, Landing): ...


class GaiaformerFrom(GaiaformerByShip, Landing): ...


_Landed = DeliverFrom | MineFrom | GaiaformerFrom


class Ship(PlanetEntry):
    kind = "ship"
    sentence = Message("{name} placed a ship on {planet}")


class Fly(Leaving):
    kind = sheet = "fly"
    # A table that keeps its ships on the cardboard gives neither hex.
    to: Position | None = None

    def sheet_params(self) -> dict[str, str]:
        return {"from": written(self.origin)} if self.origin else {}

    def wording(self, setup: GaiaSetup) -> Message:
        assert isinstance(setup, MapSetup)
        if self.to not in (galaxy := setup.galaxy).tile_at:
            return Message("{name} flew a ship")
        if planet := galaxy.planet_at.get(self.to):
            return Message("{name} flew a ship to {planet}", planet=self.all_rules.planets[planet].name)
        if landmark := galaxy.landmarks.get(self.to):
            return Message("{name} flew a ship to the {landmark}", landmark=landmark.tile.name)
        sector = self.all_rules.sectors[galaxy.tile_at[self.to].sector]
        return Message("{name} flew a ship into {place}", place=sector[0].place)


def ships_of(state: GaiaState, seat: int) -> list[Hex]:
    return cast("list[list[Hex]]", state.parts["flights"])[seat]


def unplaced(state: GaiaState, seat: int) -> int:
    return max(0, figure(state.players[seat], "ships") - len(ships_of(state, seat)))


def boosts_for(state: GaiaState, seat: int, length: int) -> tuple[str, ...]:
    """The least that takes a ship so far. For a flight that is beyond them all, it is all of them."""
    beyond = length - ship_range(state, seat)
    qic = beyond > 1 and not voyage_of(state, seat).paid_qic
    return ("qic",) * qic + ("power",) * (beyond > QIC_RANGE_BOOST * qic)


def _starting_at(state: GaiaState, sent: Json, origin: Hex, to: Hex | None) -> Json:
    """The same move from this hex, with the boosts that it takes now."""
    named = to and state.setup.options.track_resources and boosts_for(state, sent["seat"], distance(origin, to))
    bare = {name: value for name, value in sent.items() if name != "boosts"} | {"from": list(origin)}
    return bare | {"boosts": list(named)} if named else bare


def qic_once(state: GaiaState, tapped: list[Json]) -> list[Json]:
    """One QIC serves all ships of a move, but offline each ship's tap names the boosts that it would need alone."""
    *ahead, sent = tapped
    if not (sent.get("boosts") and sent.get("from") and is_under_way(state, sent["seat"])):
        return tapped
    to = sent["to"] if sent["kind"] == "fly" else hex_of(state, sent["planet"])
    if not (to and voyage_of(state, sent["seat"]).paid_qic):
        return tapped
    return [*ahead, _starting_at(state, sent, sent["from"], to)]


def farthest(state: GaiaState, seat: int) -> int:
    """With every boost that can still be bought."""
    return ship_range(state, seat) + (1 if voyage_of(state, seat).paid_qic else BOOSTS)


def price_of_flight(state: GaiaState, sent: Fly | _Landed) -> Price:
    """By its length. With resources the entry names its boosts instead, and the bowls have an entry of their own."""
    options, to = state.setup.options, sent.to if isinstance(sent, Fly) else hex_of(state, sent.planet)
    if options.track_resources or not (sent.origin and to):
        return ()
    boosts = boosts_for(state, sent.seat, distance(sent.origin, to))
    if not options.track_bowls:
        return costs(RANGE, **dict.fromkeys(boosts, 1))
    voyage = voyage_of(state, sent.seat)
    lacks_power = "power" in boosts and ships_to_move(state, sent.seat) > 0 and not voyage.paid_power
    return costs(RANGE, qic=int("qic" in boosts or (lacks_power and not voyage.paid_qic)))


def note_power(state: GaiaState, sent: Power, out: Outcome) -> None:
    voyage_of(state, sent.seat).paid_power |= sent.move == "spend"


def _note_boosts(out: Outcome) -> None:
    if due := price_words(paid_for(out.paid, RANGE)):
        out.note(payment(due))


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


def _by_other_ships(state: GaiaState, sent: Leaving, to: Hex | None) -> Iterator[Fix]:
    """Offline, a planet's card keeps offering the nearest ship, even after that has gone elsewhere."""
    ships, move = ships_of(state, sent.seat), entry_json(sent)
    for at in dict.fromkeys(ships):
        meant = _starting_at(state, move, at, to)
        price = price_words(costs(RANGE, **dict.fromkeys(meant.get("boosts", ()), 1)))
        label = joined("commas", Message("Ship {number}", number=ships.index(at) + 1), sector_words(state, at), price)
        yield fix(label, meant, instead=True)


def _check_flight(state: GaiaState, sent: Leaving, origin: Hex, to: Hex | None, warn: Warn) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    need_on_map(state, origin)
    if origin not in ships_of(state, seat):
        raise Refusal(
            Message("The log shows no ship of {name} on the hex that this one leaves.", name=state.name(seat)),
            *_by_other_ships(state, sent, to),
            code="no-ship-there",
        )
    if to and (length := distance(origin, to)) > player.range + volume(player).extra_range + BOOSTS + TWO_SHIPS_RANGE:
        warn(
            Counted(
                "This ship flies {count} hex, which is beyond its range.",
                "This ship flies {count} hexes, which is beyond its range.",
                count=length,
            ),
            "out-of-range",
        )


def check_fly(state: GaiaState, sent: Fly, warn: Warn) -> None:
    if sent.origin and sent.to:
        need_on_map(state, sent.to)
        _check_flight(state, sent, sent.origin, sent.to, warn)
    elif sent.origin or sent.to or not cast(FlightOptions, state.setup.options).ships_off_map:
        missing = quoted("to" if sent.origin else "from")
        raise Refusal(Message("The field {field} is missing.", field=missing), code="missing-field")
    check_turn(state, sent.seat, warn)


def fly(state: GaiaState, sent: Fly, out: Outcome) -> None:
    state.moved_last = sent.seat
    _note_boosts(out)
    if sent.origin and sent.to:
        ships = ships_of(state, sent.seat)
        ships[ships.index(sent.origin)] = sent.to
        voyage_of(state, sent.seat).arrived.append(sent.to)
        note_ship_moved(state, sent.seat, out)


def _uses_a_ship(sent: _Landed) -> bool:
    return isinstance(sent, DeliverFrom) or bool(sent.by_ship)


def check_landing(state: GaiaState, sent: _Landed, warn: Warn) -> None:
    if sent.origin and not _uses_a_ship(sent):
        raise Refusal(Message("“from” goes with a delivery, or with building by ship."), code="wrong-fields")
    if sent.origin:
        _check_flight(state, sent, sent.origin, hex_of(state, sent.planet), warn)


def _forget_ships_gone(state: GaiaState, sent: SeatEntry, out: Outcome, near: Hex | None = None) -> None:
    """A ship has left without its hex being named: it was the nearest one."""
    ships = ships_of(state, sent.seat)
    while len(ships) > figure(state.players[sent.seat], "ships"):
        ships.remove(min(ships, key=lambda at: distance(at, near)) if near else ships[-1])


def landing(state: GaiaState, sent: _Landed, out: Outcome) -> None:
    if sent.origin:
        ships_of(state, sent.seat).remove(sent.origin)
        _note_boosts(out)
    elif _uses_a_ship(sent):
        _forget_ships_gone(state, sent, out, hex_of(state, sent.planet))


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    if "flights" in state.parts:
        summary["ships_at"] = sorted(map(list, ships_of(state, seat)))


RULES: dict[type[Entry], Checked[GaiaState]] = {
    Ship: Checked(check_ship, ship),
    Fly: Checked(check_fly, fly, price_of_flight),
    **dict.fromkeys((DeliverFrom, MineFrom, GaiaformerFrom), Checked(check_landing, landing, price_of_flight)),
    Power: Checked(nothing, note_power),
    Tally: Checked(nothing, _forget_ships_gone),
}
