"""Whether what an entry names is in this game at all."""

from companion.core.refusal import Refusal
from companion.core.words import isolated, listing, quoted
from companion.games.truckin.state import TruckinState


def check_galaxy(state: TruckinState) -> None:
    if not state.setup.planets:
        raise Refusal("This table is a score sheet, with no galaxy to play in.", code="no-galaxy")


def check_route(state: TruckinState, index: int) -> None:
    if index in state.rerouted and not state.rerouted[index]:
        raise Refusal(f"The table has closed the route {state.setup.route_name(index)}.", code="route-closed")
    if index not in state.rerouted and index >= len(state.setup.routes):
        raise Refusal(f"There is no route {index} in this galaxy.", code="unknown-route")


def check_planets(state: TruckinState, *indexes: int | None) -> None:
    for index in indexes:
        if index is not None and index >= len(state.setup.planets):
            raise Refusal(f"There is no planet {index} in this galaxy.", code="unknown-planet")


def check_colours(state: TruckinState, *colours: str) -> None:
    for colour in colours:
        if colour not in state.setup.colours:
            known = listing(map(isolated, state.setup.colours))
            raise Refusal(f"There is no colour {quoted(colour)} in this game, only {known}.", code="unknown-colour")
