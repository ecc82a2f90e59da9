"""The sheet on which a computer takes over a seat, or hands it back."""

from companion.core.kit import Choice, Group, Message, Sheet, Text, entry, link
from companion.games.truckin.components import LEVELS
from companion.games.truckin.setup import NEEDS_CARDS
from companion.games.truckin.state import TruckinState

TITLE = Message("Computer players")
LINK = link("rules", computers=1)


def _players(state: TruckinState, seat: int) -> list[Choice]:
    """The one who plays the seat now cannot be tapped."""
    levels: list[tuple[str | None, Text]] = [(None, Message("A person")), *LEVELS.items()]
    return [
        Choice(name, primary=True) if level == state.bots.get(seat) else Choice(name, entry("bot", seat, bot=level))
        for level, name in levels
    ]


def sheet(state: TruckinState) -> Sheet:
    if not state.cards:
        return Sheet(TITLE, note=NEEDS_CARDS)
    groups = [Group(state.name(seat), _players(state, seat), "row") for seat in state.seats]
    return Sheet(TITLE, groups, Message("A computer plays on with that seat's cards and points."))
