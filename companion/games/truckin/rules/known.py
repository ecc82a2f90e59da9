"""Whether what an entry names is in this game at all."""

from companion.core.refusal import Refusal
from companion.core.words import isolated, listing, quoted
from companion.games.truckin.state import TruckinState


def check_route(state: TruckinState, index: int) -> None:
    if index >= len(state.setup.routes):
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
