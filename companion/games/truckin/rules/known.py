"""Whether what an entry names is in this game at all, and is its player's."""

from companion.core.kit import Message, Refusal, isolated, quoted
from companion.games.truckin.state import TruckinState


def check_galaxy(state: TruckinState) -> None:
    if not state.setup.planets:
        raise Refusal(Message("This table is a score sheet, with no galaxy to play in."), code="no-galaxy")


def check_route(state: TruckinState, index: int) -> None:
    if index in state.rerouted and not state.rerouted[index]:
        why = Message("The table has closed the route {route}.", route=state.setup.route_name(index))
        raise Refusal(why, code="route-closed")
    if index not in state.rerouted and index >= len(state.setup.routes):
        raise Refusal(Message("There is no route {number} in this galaxy.", number=index), code="unknown-route")


def check_own_route(state: TruckinState, seat: int, index: int) -> None:
    check_route(state, index)
    if state.owners.get(index) != seat:
        name, route = state.name(seat), state.setup.route_name(index)
        why = Message(
            "Players fly and mine only their own routes, and {name} does not control {route}.", name=name, route=route
        )
        raise Refusal(why, code="not-own-route")


def check_planets(state: TruckinState, *indexes: int | None) -> None:
    for index in indexes:
        if index is not None and index >= len(state.setup.planets):
            raise Refusal(Message("There is no planet {number} in this galaxy.", number=index), code="unknown-planet")


def check_colours(state: TruckinState, *colours: str) -> None:
    for colour in colours:
        if colour not in state.setup.colours:
            known = map(isolated, state.setup.colours)
            why = Message("There is no colour {colour} in this game, only {known}.", colour=quoted(colour), known=known)
            raise Refusal(why, code="unknown-colour")
