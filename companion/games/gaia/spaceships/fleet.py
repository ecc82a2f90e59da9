"""Rules for ships: placing them, and using them up."""

from companion.core.kit import Counted, Message, Outcome, Price, Term, Text, Warn, costs, in_all
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.counts import figure, has_institute
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.spaceships.components import SHIPS
from companion.games.gaia.spaceships.entries import GaiaformerByShip, MineByShip
from companion.games.gaia.spaceships.state import volume
from companion.games.gaia.spaceships.voyages import note_ship_moved


def ship_sites(player: Player) -> list[str]:
    return [
        planet
        for planet, building in player.structures.items()
        if (building == "mine" and (planet not in player.shared or has_institute(player)))
        or (building == "institute" and building in player.faction.starts)
    ]


def _has_site(player: Player) -> bool:
    if "board-mines" in player.counted_figures:
        return bool(figure(player, "mines")) or "institute" in player.faction.starts
    return not player.structures or bool(ship_sites(player))  # without any, the table does not log buildings


def _placeable(player: Player, wanted: int) -> int:
    """How many the fleet and the player's sites allow."""
    return max(0, min(wanted, volume(player).fleet - figure(player, "ships"))) if _has_site(player) else 0


def limit_income(player: Player, paid: Gain) -> Gain:
    return paid._replace(others=tuple((dict(paid.others) | {SHIPS: _placeable(player, paid.of(SHIPS))}).items()))


def gain_ships(state: GaiaState, seat: int, wanted: int, out: Outcome) -> int:
    placed = _placeable(state.players[seat], wanted)
    state.players[seat].add("ships", placed)
    placing = Term("place-ships", Counted("Place {count} ship.", "Place {count} ships.", count=placed))
    out.note(placing if placed else Term("no-ship-placed", "No ship can be placed."))
    return placed


def ship_income(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    if out.redundant:
        return
    placings: list[Text] = []
    for seat in state.order:
        player = state.players[seat]
        player.received = limit_income(player, player.received)
        player.add("ships", placed := player.received.of(SHIPS))
        out.gain(seat, SHIPS.id, placed, sources.INCOME)
        if placed:
            placings.append(Counted("{name} {count} ship", "{name} {count} ships", count=placed, name=state.name(seat)))
        elif player.has_economy and not _has_site(player):
            placings.append(Message("{name} none (no mine in the log)", name=state.name(seat)))
    if placings:
        out.note(Term("ship-income", Message("Place in turn order: {placings:commas}.", placings=placings)))


def check_ship(state: GaiaState, seat: int, warn: Warn) -> None:
    if not figure(state.players[seat], "ships"):
        warn(Message("The log shows no ship on the map for {name}.", name=state.name(seat)), "no-ship")


def ship_price(player: Player, source: Text) -> Price:
    """A ship leaves the map, if the log has one there."""
    return costs(source, ships=min(1, figure(player, "ships")))


def use_ship(state: GaiaState, seat: int, out: Outcome) -> None:
    state.players[seat].add("ships", -in_all(out.paid)["ships"])
    note_ship_moved(state, seat, out)


def check_by_ship(state: GaiaState, sent: MineByShip | GaiaformerByShip, warn: Warn) -> None:
    if sent.by_ship:
        check_ship(state, sent.seat, warn)


def price_by_ship(state: GaiaState, sent: MineByShip | GaiaformerByShip) -> Price:
    return ship_price(state.players[sent.seat], sources.BUILDING) if sent.by_ship else ()


def by_ship(state: GaiaState, sent: MineByShip | GaiaformerByShip, out: Outcome) -> None:
    if sent.by_ship:
        use_ship(state, sent.seat, out)
