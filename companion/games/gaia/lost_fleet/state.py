"""The expansion's part of the state."""

from dataclasses import dataclass, field
from typing import cast

from companion.games.gaia.base.state import GaiaState, part
from companion.games.gaia.lost_fleet.components.factions import Trait
from companion.games.gaia.lost_fleet.setup import FleetSetup

ID = "lost_fleet"


@dataclass(slots=True)
class Holdings:
    """What one player has of the expansion."""

    artifacts: list[str] = field(default_factory=list)
    # The planets that hold a ring.
    rings: list[str] = field(default_factory=list)
    # The Tinkeroids' tiles that can be this round's, and those that have been used.
    tinkering: list[str] = field(default_factory=list)
    tinkered: set[str] = field(default_factory=set)
    # From the institute to the farther academy, where a map shows it.
    distance: int = 0


def begin(state: GaiaState) -> dict[str, list[int]]:
    shuttles: dict[str, list[int]] = {wreck: [] for wreck in setup_of(state).wrecks}
    for seat, player in enumerate(state.players):
        player.parts[ID] = Holdings()
        if player.can(Trait.NEW_SECTORS):
            player.research["economy"] = 1
        if player.can(Trait.RINGS):
            shuttles["tf-mars"].append(seat)
    return shuttles


def setup_of(state: GaiaState) -> FleetSetup:
    return cast(FleetSetup, state.setup)


holdings = part(ID, Holdings)


# For each wreck in play, the seats in the order of their arrival.
explorers = part(ID, dict[str, list[int]])


def explored(state: GaiaState, seat: int) -> list[str]:
    return [wreck for wreck, seats in explorers(state).items() if seat in seats]
