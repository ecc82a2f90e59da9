"""Rules for ships: placing them, using them up, and how many may still move and how far."""

from collections.abc import Iterator

from companion.core.kit import Counted, Json, Message, Outcome, Price, Term, Text, Warn, costs, entry, in_all
from companion.core.rules import Begun
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import FollowUp, Gain
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.counts import figure, has_institute
from companion.games.gaia.base.rules.turns import own_actions
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.spaceships.components import (
    MOVE_ALL,
    QIC_RANGE_BOOST,
    SHIPS,
    STARTING_TILE,
    TWO_SHIPS,
    TWO_SHIPS_RANGE,
)
from companion.games.gaia.spaceships.entries import GaiaformerByShip, MineByShip
from companion.games.gaia.spaceships.state import Voyage, trade_of, volume

# One is due for each ship that may still move.
SHIP_MOVE = FollowUp("ship-move")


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


def ships_to_move(state: GaiaState, seat: int) -> int:
    return state.players[seat].follow_ups.count(SHIP_MOVE)


def voyage_of(state: GaiaState, seat: int) -> Voyage:
    return trade_of(state).voyages[seat] if ships_to_move(state, seat) else Voyage()


def ship_range(state: GaiaState, seat: int) -> int:
    """With what a tile or a QIC has added to the move that is under way."""
    player, voyage = state.players[seat], voyage_of(state, seat)
    return player.range + volume(player).extra_range + voyage.tile_range + QIC_RANGE_BOOST * voyage.paid_qic


def idle_actions(player: Player) -> list[str]:
    return [] if figure(player, "ships") else [STARTING_TILE, *MOVE_ALL]


def _set_out(state: GaiaState, seat: int, ships: int, tile_range: int = 0) -> None:
    if state.setup.logs_moves:
        trade_of(state).voyages[seat] = Voyage(tile_range)
        state.players[seat].follow_ups[:0] = [SHIP_MOVE] * ships


def use(state: GaiaState, sent: entries.Use, out: Outcome) -> None:
    player = state.players[sent.seat]
    if sent.action in MOVE_ALL:
        _set_out(state, sent.seat, figure(player, "ships"))
    elif sent.action == STARTING_TILE:
        _set_out(state, sent.seat, min(figure(player, "ships"), volume(player).ships))


def tech(state: GaiaState, sent: entries.Tech, out: Outcome) -> None:
    if sent.tile == TWO_SHIPS:
        placed = sum(line.amount for line in out.resources if line.resource == SHIPS.id)
        _set_out(state, sent.seat, placed, TWO_SHIPS_RANGE)


def note_ship_moved(state: GaiaState, seat: int, out: Outcome) -> None:
    if ships_to_move(state, seat):
        voyage_of(state, seat).paid_qic |= bool(range_qic(out.paid))
        voyage_of(state, seat).paid_power = False
        state.players[seat].follow_ups.remove(SHIP_MOVE)


def is_under_way(state: GaiaState, seat: int) -> bool:
    """Ships that were left standing may still be logged, until the turn has come round to their player again."""
    return bool(ships_to_move(state, seat)) and (state.moved_last == seat or state.to_move != seat)


def action_once(state: GaiaState, tapped: list[Json]) -> list[Json]:
    """Offline, each ship's tap brings an action, though an earlier tap has begun the move."""

    def repeats(sent: Json) -> bool:
        if sent["kind"] != "use" or (action := sent["action"]) not in (STARTING_TILE, *MOVE_ALL):
            return False
        seat = sent["seat"]
        spent = action in state.players[seat].used or state.taken.get(action) == seat
        return is_under_way(state, seat) and (spent or state.moved_last == seat)

    return [sent for sent in tapped[:-1] if not repeats(sent)] + tapped[-1:]


def can_set_out(state: GaiaState, seat: int) -> bool:
    """Whether a ship can move now for free. It tries no move, so it is cheap enough for every screen."""
    player = state.players[seat]
    free = {STARTING_TILE, *MOVE_ALL}.intersection(own_actions(player)) - player.used
    return is_under_way(state, seat) or bool(free and figure(player, "ships") and seat not in state.passed)


def launches(state: GaiaState, seat: int, free_only: bool = False) -> Iterator[Begun[GaiaState]]:
    """The ways to begin a ship's move, the usual one first.

    Each is an action, unless the move is under way. The last is always to log the ship alone.
    """
    player, names = state.players[seat], []
    if state.setup.logs_moves and not is_under_way(state, seat):
        board = (name for name in MOVE_ALL if state.rules.actions[name].on_board and not free_only)
        left = {*own_actions(player), *board} - player.used - state.taken.keys()
        names = [name for name in (STARTING_TILE, *MOVE_ALL) if name in left]
    yield from filter(None, (state.rules.book.begin(state, entry("use", seat, action=name)) for name in names))
    yield Begun(state, state)
