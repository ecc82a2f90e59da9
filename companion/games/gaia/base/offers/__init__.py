"""What lists a seat's moves, for each kind of entry. Pickers show the moves of the same functions."""

from collections.abc import Collection, Iterator

from companion.core.kit import Offer
from companion.games.gaia.base.asking import Lister, as_a_turn
from companion.games.gaia.base.offers import actions, building, research
from companion.games.gaia.base.state import GaiaState

OFFERS: dict[str, Lister] = {
    "start": lambda state, seat: () if state.round else building.starts(state, seat),
    "booster": actions.first_boosters,
    "power": research.tile_purchases,
    "tech": research.tiles,
    "research": as_a_turn(research.steps),
    "upgrade": as_a_turn(building.upgrades),
    "swap": as_a_turn(building.swaps),
    "space-station": as_a_turn(building.stations),
    "federation": as_a_turn(actions.federations),
    "use": as_a_turn(actions.uses),
    "action": as_a_turn(actions.scoring_actions),
    "done": as_a_turn(actions.declining),
    "pass": as_a_turn(actions.passes),
}


def turns(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterator[Offer | None]:
    if "mine" in kinds:
        yield from building.mines(state, seat, usual)
    if "gaiaformer" in kinds:
        yield from building.projects(state, seat, usual)
    yield from building.with_actions(state, seat, kinds, usual)
