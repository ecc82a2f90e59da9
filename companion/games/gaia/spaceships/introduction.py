"""A minute on how trade works, and the demo's lead through a first delivery."""

from collections.abc import Iterator

from companion.core.kit import Ask, Choice, Message, Prompt, Sheet, Viewer, link
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, TRADE_TOKENS
from companion.games.gaia.spaceships.state import options_of, trade_of

_INTRODUCTION = Choice(Message("Trade in one minute"), link("introduction"))
_OPEN_TRADE = Choice(Message("Open Trade"), link("trade"), primary=True)


def introduction(state: GaiaState, ask: Ask) -> Sheet:
    figures = {"boost": QIC_RANGE_BOOST, "tokens": TRADE_TOKENS}
    return Sheet(_INTRODUCTION.label, template="spaceships/introduction", data=figures, for_all=True)


def invitation(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    """While the others set up. Later the Trade board leads to it."""
    if viewer.seat is not None and not (state.round or state.counting or state.players[viewer.seat].starts):
        yield Prompt(Message("New to Spaceships?"), [_INTRODUCTION], key="introduction")


def lead(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    if not options_of(state).guided or 0 not in viewer.answers_for or state.counting:
        return
    if not state.setup.logs_moves:
        return  # it leads through the map, which Only the trade does not show
    trade = trade_of(state)
    if not trade.visited[0]:
        how = Message("Open Trade, tap Fly, and then a gold planet.")
        yield Prompt(Message("Make your first delivery"), [_OPEN_TRADE, _INTRODUCTION], detail=how, key="lead.fly")
    elif len(trade.visited[0]) == 1:
        if any(delivery.sender == 0 for delivery in trade.deliveries):
            yield Prompt(Message("Delivered. Now answer for the planet's owner."), key="lead.answer")
        else:
            rest = Message("Now play on for everyone: tap a planet to build.")
            yield Prompt(Message("Your first trade token is in the race"), [_OPEN_TRADE], detail=rest, key="lead.race")
