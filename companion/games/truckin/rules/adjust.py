"""Setting the board to what the table shows."""

from companion.core.kit import Message, Outcome, Refusal, Warn
from companion.games.truckin.components import ROUTES
from companion.games.truckin.entries import NOBODY, Adjust
from companion.games.truckin.rules.known import check_colours, check_planets, check_route
from companion.games.truckin.state import TruckinState


def check_adjust(state: TruckinState, sent: Adjust, warn: Warn) -> None:
    check_colours(state, *sent.hold, *sent.cargo, *sent.demand)
    check_planets(state, sent.freighter, sent.planet)
    if sent.planet is None and (sent.cargo or sent.demand):
        raise Refusal(Message("“cargo” and “demand” go with a “planet”."), code="missing-field")
    if sent.owner is not None and sent.owner >= len(state.players):
        raise Refusal(Message("There is no seat {seat} to control a route.", seat=sent.owner), code="unknown-seat")
    if sent.route is not None:
        check_route(state, sent.route)
    elif (sent.owner, sent.mined, sent.attack_ship) != (None, None, None):
        raise Refusal(Message("“owner”, “mined” and “attack_ship” go with a “route”."), code="missing-field")


def _counted_beyond_map(state: TruckinState, seat: int, length: int) -> bool:
    """Whether the player scores more routes of this length than the map gives them."""
    on_map = [*map(state.worth, state.routes_of(seat)), *state.players[seat].closed]
    return state.players[seat].lengths.count(length) > on_map.count(length)


def _hand_over(state: TruckinState, index: int, owner: int | None, out: Outcome) -> None:
    """The points follow, unless a tally has moved them already."""
    length, former = state.worth(index), state.owners.get(index)
    if former == owner:
        return
    state.set_owner(index, None)
    if former is not None and _counted_beyond_map(state, former, length):
        state.players[former].lengths.remove(length)
        out.score(former, -length, ROUTES, Message("route from {name}", name=state.name(former)))
    if owner is not None and not _counted_beyond_map(state, owner, length):
        state.players[owner].lengths.append(length)
        out.score(owner, length, ROUTES, Message("route to {name}", name=state.name(owner)))
    state.set_owner(index, owner)
    if owner is not None and length != state.routes[index].length:
        state.scored_as[index] = length


def _adjust_route(state: TruckinState, sent: Adjust, index: int, out: Outcome) -> None:
    if sent.owner is not None:
        _hand_over(state, index, None if sent.owner == NOBODY else sent.owner, out)
    if sent.mined is not None:
        state.mined = state.mined | {index} if sent.mined else state.mined - {index}
    if sent.attack_ship in ("there", "blocking"):
        state.attack_ship, state.blocked = index, index if sent.attack_ship == "blocking" else None
    elif sent.attack_ship and state.attack_ship == index:
        state.attack_ship = state.blocked = None


def adjust(state: TruckinState, sent: Adjust, out: Outcome) -> None:
    player = state.players[sent.seat]
    if sent.route is not None:
        _adjust_route(state, sent, sent.route, out)
    if sent.planet is not None:
        state.cargo[sent.planet] |= sent.cargo
        state.demand[sent.planet] |= sent.demand
    player.hold |= sent.hold
    player.at = player.at if sent.freighter is None else sent.freighter
    state.chips = state.chips if sent.chips is None else sent.chips
