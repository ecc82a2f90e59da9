"""The Demand stage."""

from companion.core.refusal import Refusal
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.games.truckin.entries import Demand
from companion.games.truckin.rules.known import check_colours, check_planets
from companion.games.truckin.rules.stages import check_drawer, check_stage
from companion.games.truckin.state import TruckinState


def check_demand(state: TruckinState, sent: Demand, warn: Warn) -> None:
    check_stage(state, "demand", "Placing demand belongs to the Demand stage.")
    check_drawer(state, sent.seat)
    check_colours(state, sent.colour)
    check_planets(state, sent.planet)
    if state.playing.acted:
        raise Refusal("The Demand stage places one chip, and it is placed.", code="chip-placed")
    if not state.chips:
        raise Refusal("The supply of demand chips is empty.", code="no-chips")


def demand(state: TruckinState, sent: Demand, out: Outcome) -> None:
    state.playing.acted.add(sent.seat)
    state.chips -= 1
    state.demand[sent.planet][sent.colour] += 1
