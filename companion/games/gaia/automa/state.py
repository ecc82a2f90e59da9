"""The Automa's part of the state. Its structures, levels and booster are a player's like any other."""

from dataclasses import dataclass, field
from typing import NamedTuple, cast

from companion.core.kit import Text
from companion.games.gaia.automa.components import AUTOMA
from companion.games.gaia.automa.setup import AutomaSetup
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.count_questions import asked
from companion.games.gaia.base.state import GaiaState, part
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.lost_fleet.state import explorers

ID = "automa"


class Reason(NamedTuple):
    """One step of a choice, and how many candidates it left, if it is among planets."""

    text: Text
    left: int | None = None


class Deed(NamedTuple):
    """One thing to move on the table."""

    icon: str
    text: Text
    reasons: tuple[Reason, ...]
    remark: Text = ""
    # On the map: where it is, and where else it could have been.
    at: Hex | None = None
    passed_over: tuple[Hex, ...] = ()
    # Set for what the end of the round takes away again.
    lapses: bool = False


class Report(NamedTuple):
    """What one entry of the Automa's came to."""

    # The numbers of its cards. Setting out has no action card, and nor has a pass with an empty deck.
    action: int | None
    support: int
    deeds: tuple[Deed, ...]
    points: tuple[tuple[Text, int], ...]


@dataclass(slots=True)
class AutomaState:
    # The boosters that nobody holds, from the left.
    row: list[str]
    # This round's cards in the order in which they were turned up, and all of the reserve's that ever were.
    turned: list[int] = field(default_factory=list)
    joined: set[int] = field(default_factory=set)
    # What it has done since the player's last move, and whether they have answered a charge of that since.
    reports: list[Report] = field(default_factory=list)
    answered: bool = False


def setup_of(state: GaiaState) -> AutomaSetup:
    return cast(AutomaSetup, state.setup)


def begin(state: GaiaState) -> AutomaState:
    """It gives up all that the other modules have dealt its seat, and needs no final count."""
    automa = state.players[AUTOMA]
    automa.has_economy, automa.extra, automa.tiles, automa.bowls = False, {}, [], Bowls()
    automa.counted_figures.update(asked(state.setup, AUTOMA))
    state.counted.add(AUTOMA)
    if wreck := setup_of(state).players[AUTOMA].wreck:
        explorers(state)[wreck].append(AUTOMA)
    return AutomaState(list(state.setup.layout.boosters))


automa_of = part(ID, AutomaState)
