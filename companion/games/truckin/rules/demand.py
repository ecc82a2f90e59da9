"""The Demand stage."""

from companion.core.kit import Checked, Message, Outcome, Refusal, Warn
from companion.games.truckin.entries import Demand
from companion.games.truckin.rules.known import check_colours, check_planets
from companion.games.truckin.rules.stages import check_drawer, check_stage
from companion.games.truckin.state import TruckinState


def check_demand(state: TruckinState, sent: Demand, warn: Warn) -> None:
    check_stage(state, "demand", Message("Placing demand belongs to the Demand stage."))
    check_drawer(state, sent.seat)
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


DEMAND = Checked(check_demand, demand)
