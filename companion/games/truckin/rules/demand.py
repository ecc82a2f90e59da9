"""The Demand stage."""

from companion.core.kit import Message, Outcome, Refusal, Warn
from companion.games.truckin.entries import Demand
from companion.games.truckin.rules.known import check_colours, check_planets
from companion.games.truckin.state import TruckinState


def check_demand(state: TruckinState, sent: Demand, warn: Warn) -> None:
    check_colours(state, sent.colour)
    check_planets(state, sent.planet)
    if state.playing.acted:
        raise Refusal(Message("The Demand stage places one chip, and it is placed."), code="chip-placed")
    if not state.chips:
        raise Refusal(Message("The supply of demand chips is empty."), code="no-chips")


def demand(state: TruckinState, sent: Demand, out: Outcome) -> None:
    state.playing.acted.add(sent.seat)
    state.chips -= 1
    state.demand[sent.planet][sent.colour] += 1
