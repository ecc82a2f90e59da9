"""How pickers ask the rules. A picker lists candidates, and keeps those that these let through."""

from collections.abc import Callable

from companion.core.refusal import Json
from companion.games.gaia.base.state import GaiaState


def doubts(state: GaiaState, *entries: Json) -> set[str] | None:
    """The codes of their warnings; None if refused. Who has passed may still have a move to catch up on."""
    found = state.rules.book.doubts(state, *entries)
    return found and found - {"already-passed"}


def accepted(state: GaiaState, sent: Json) -> Json | None:
    """The entry, unless it is refused."""
    return None if doubts(state, sent) is None else sent


def fitting(state: GaiaState, sent: Json, *despite: str) -> Json | None:
    """The entry, if it gets no warning but those of these codes."""
    return sent if (found := doubts(state, sent)) is not None and found.issubset(despite) else None


def largest_charge(state: GaiaState, offered: int, taking: Callable[[int], Json]) -> int:
    """An offered charge, shrunk to what the bowls can take and the player can pay for."""
    # A table that does not log every move may keep its points on the board.
    despite = () if state.setup.logs_moves else ("too-few-points",)
    return next((power for power in range(offered, 0, -1) if fitting(state, taking(power), *despite)), 0)
