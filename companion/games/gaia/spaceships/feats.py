"""What the expansion adds to a group's statistics. A figure that the table never counted is left out, and is not 0."""

from companion.core.kit import Feat, Message
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.final import is_logged
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.spaceships.counts import culture


def _has_ships(state: GaiaState) -> bool:
    return any(module.id == "spaceships" for module in state.rules.modules)


def _deliveries(state: GaiaState, seat: int) -> int | None:
    """Each leaves one trade token."""
    player, logged = state.players[seat], state.round > 0 and not state.setup.only_counts
    known = logged or "trade-tokens" in player.counted_figures
    return figure(player, "trade-tokens") if known and _has_ships(state) else None


def _culture(state: GaiaState, seat: int) -> int | None:
    known = is_logged(state, seat) or "culture" in state.setup.final_tiles
    return culture(state.players[seat]) if known and _has_ships(state) else None


FEATS = {
    "deliveries": Feat(Message("Most deliveries"), Message("Average deliveries"), "delivery", _deliveries),
    "culture": Feat(Message("Best Culture Level"), Message("Average Culture Level"), "culture", _culture),
}
