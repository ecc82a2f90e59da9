"""A whole game on paper: the board, the cards and every piece."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.core.refusal import Json
from companion.core.validation import validate
from companion.core.words import isolated
from companion.games.truckin.components import CARDS, CARDS_OF_A_KIND, COLOURS, STAGES, stages
from companion.games.truckin.new_galaxy import LONGEST, SHORTEST, USUAL_COLOURS, deal
from companion.games.truckin.reference import costs
from companion.games.truckin.setup import TruckinSetup
from companion.games.truckin.state import TruckinState, new_state
from companion.games.truckin.view.galaxy import galaxy, tones
from companion.games.truckin.view.moves import Moves

# No more chips of one colour are printed, however large the supply is.
_MOST_OF_A_COLOUR = 40


class Piece(NamedTuple):
    icon: str
    tone: str
    label: str
    copies: int


def _any_galaxy() -> TruckinSetup:
    """For all five seats, whose players pick their homes."""
    dealt = deal(Random(1), [str(seat + 1) for seat in range(len(STAGES))], COLOURS[:USUAL_COLOURS])
    return validate(TruckinSetup, json.dumps(dealt))


def _pieces(setup: TruckinSetup, routes: int) -> Iterator[Piece]:
    cargo = sum((Counter(planet.cargo) for planet in setup.planets), Counter[str]())
    for colour, tone in tones(setup).items():
        yield Piece(f"cargo-{tone}", tone, "cargo", cargo[colour])
    for tone in tones(setup).values():
        yield Piece(f"cargo-{tone}", tone, "demand", min(setup.demand_chips, _MOST_OF_A_COLOUR))
    for seat in range(len(setup.players)):
        yield Piece("stage-control", setup.tone(seat), f"route {seat + 1}", routes)
        yield Piece("stage-ship", setup.tone(seat), f"freighter {seat + 1}", 1)
        yield Piece("home", setup.tone(seat), f"home {seat + 1}", 1)
    yield Piece("stage-protect", "", "mines", routes)
    yield Piece("stage-attack", "red", "attack ship", 1)
    yield Piece("flag", "", "First Fleet", 1)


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
        "cards": dict.fromkeys(CARDS, CARDS_OF_A_KIND),
        "costs": costs(lengths, start.options.cheap_fuel),
        "pieces": list(_pieces(setup, len(start.routes))),
    }
