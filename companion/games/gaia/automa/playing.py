"""When the app moves for the Automa, and the cards that it turns up."""

from companion.core.kit import ComputerMove, Luck, entry
from companion.games.gaia.automa import deck
from companion.games.gaia.automa.components import AUTOMA, CARDS, PLAYER
from companion.games.gaia.automa.rules import has_a_mine_to_place
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.screen import awaited, next_to_set_up
from companion.games.gaia.starmap.offers import charges
from companion.games.gaia.starmap.state import map_of


def waits_for_a_charge(state: GaiaState) -> bool:
    """Going on alone, it could otherwise build over an offer before the player has seen it."""
    asked = (one for one in map_of(state).players[PLAYER].offers if one.power > 1 or state.setup.options.track_bowls)
    return PLAYER in state.passed and any(charges(state, offered) for offered in asked)


def next_move(state: GaiaState, seat: int, luck: Luck) -> ComputerMove | None:
    automa = state.players[AUTOMA]
    if (awaited(state) if state.round else next_to_set_up(state)) != [AUTOMA] or waits_for_a_charge(state):
        return None
    # It catches up on these if the player has skipped the setup.
    if has_a_mine_to_place(state):
        move = entry("automa-start", AUTOMA, card=luck.of("start", automa.starts).choice(list(CARDS)))
    elif not automa.booster:
        move = entry("automa-booster", AUTOMA, card=luck.of("booster").choice(list(CARDS)))
    else:
        move = entry("automa", AUTOMA, cards=deck.draw(state, luck))
    return ComputerMove([move])
