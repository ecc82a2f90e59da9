"""What lists a seat's moves, for each kind of entry. Pickers show the moves of the same functions."""

from functools import partial
from itertools import chain

from companion.games.gaia.base.asking import Lister, as_a_turn
from companion.games.gaia.base.offers import actions, building, granted, research


def _and_with_actions(kind: str, plain: Lister, near: bool = True) -> Lister:
    return as_a_turn(lambda state, seat: chain(plain(state, seat), granted.with_actions(state, seat, kind, near)))


OFFERS: dict[str, Lister] = {
    "start": lambda state, seat: () if state.round else building.starts(state, seat),
    "booster": actions.first_boosters,
    "power": research.tile_purchases,
    "tech": research.tiles,
    "research": as_a_turn(research.steps),
    "upgrade": _and_with_actions("upgrade", building.upgrades),
    "mine": _and_with_actions("mine", building.mines),
    "gaiaformer": _and_with_actions("gaiaformer", building.projects),
    "swap": as_a_turn(building.swaps),
    "space-station": as_a_turn(building.stations),
    "federation": as_a_turn(actions.federations),
    "use": as_a_turn(actions.uses),
    "action": as_a_turn(actions.scoring_actions),
    "done": as_a_turn(actions.declining),
    "pass": as_a_turn(actions.passes),
}
RARE_OFFERS: dict[str, Lister] = {
    "upgrade": _and_with_actions("upgrade", lambda state, seat: (), near=False),
    "mine": _and_with_actions("mine", partial(building.mines, near=False), near=False),
    "gaiaformer": _and_with_actions("gaiaformer", partial(building.projects, near=False), near=False),
}
