"""A whole game on paper: the board, the cards and every piece."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.core.kit import Json, Message, Text, isolated
from companion.core.validation import validate
from companion.games.truckin.components import CARDS, CARDS_OF_A_KIND, COLOURS, STAGES, stages
from companion.games.truckin.new_galaxy import LONGEST, SHORTEST, USUAL_COLOURS, deal
from companion.games.truckin.reference import price_list
from companion.games.truckin.setup import TruckinSetup
from companion.games.truckin.state import TruckinState, new_state
from companion.games.truckin.view.galaxy import galaxy
from companion.games.truckin.view.heaps import cargo_icons
from companion.games.truckin.view.moves import Moves

# No more chips of one colour are printed, however large the supply is.
_MOST_OF_A_COLOUR = 40


class Piece(NamedTuple):
    kind: str
    icon: str
    tone: str
    label: Text
    copies: int


def _any_galaxy() -> TruckinSetup:
    """For all five seats, whose players pick their homes."""
    dealt = deal(Random(1), [str(seat + 1) for seat in range(len(STAGES))], COLOURS[:USUAL_COLOURS])
    return validate(TruckinSetup, json.dumps(dealt))


def _pieces(setup: TruckinSetup, routes: int) -> Iterator[Piece]:
    cargo = sum((Counter(planet.cargo) for planet in setup.planets), Counter[str]())
    for colour, icon in cargo_icons(setup).items():
        yield Piece("cargo", icon, "", Message("cargo"), cargo[colour])
    for icon in cargo_icons(setup).values():
        yield Piece("demand", icon, "", Message("demand"), min(setup.demand_chips, _MOST_OF_A_COLOUR))
    for seat in range(len(setup.players)):
        yield Piece("route", "stage-control", setup.tone(seat), Message("route {number}", number=seat + 1), routes)
        yield Piece("freighter", "stage-ship", setup.tone(seat), Message("freighter {number}", number=seat + 1), 1)
        yield Piece("home", "home", setup.tone(seat), Message("home {number}", number=seat + 1), 1)
    yield Piece("mines", "mines", "", Message.in_context("explosives", "mines"), routes)
    yield Piece("attack", "stage-attack", "red", Message("attack ship"), 1)
    yield Piece("marker", "flag", "", Message("First Fleet"), 1)


def printable(state: TruckinState | None) -> Json:
    own = state.setup if state and state.setup.planets else None
    setup = own or _any_galaxy()
    # With nobody on it, the map has every planet's cargo and no piece.
    start = new_state(setup.model_copy(update={"players": (), "drawn": setup.drawn}))
    if state and own:
        start.agreed, start.rerouted = state.agreed, state.rerouted
    lengths = sorted({*range(SHORTEST, LONGEST + 1), *(route.length for route in start.routes.values())})
    return {
        "galaxy": galaxy(start, Moves()),
        "homes": [(isolated(p.name), setup.planet_name(p.home or 0)) for p in own.players] if own else [],
        "chips": setup.demand_chips,
        "rounds": start.options.rounds,
        "stages": stages(start.options.draws),
        "prices": price_list(lengths, start.options.cheap_fuel),
        "pieces": list(_pieces(setup, len(start.routes))),
        "cards": CARDS,
        "of_each_card": CARDS_OF_A_KIND,
    }
