"""A minute on how trade works, and the demo's lead through a first delivery."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Message, Prompt, Sheet, Text, Viewer, link
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Glyph
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, TRADE_TOKENS
from companion.games.gaia.spaceships.state import options_of, trade_of

_INTRODUCTION = Choice(Message("Trade in one minute"), link("introduction"))
_OPEN_TRADE = Choice(Message("Open Trade"), link("trade"), primary=True)


class Lesson(NamedTuple):
    icon: str
    title: Text
    text: Text
    picture: tuple[Glyph, ...]


_LESSONS = (
    Lesson(
        "income",
        Message("Ships come as income"),
        Message("You own three. Each round places one on a mine of yours, and more as you climb Trading Volume."),
        (Glyph("ships", "+1"), Glyph("to"), Glyph("mine")),
    ),
    Lesson(
        "ships",
        Message("Fly once a round"),
        Message("It takes a turn, and goes as far as your range. A QIC adds {range}.", range=QIC_RANGE_BOOST),
        (Glyph("qic", "1"), Glyph("to"), Glyph("range", f"+{QIC_RANGE_BOOST}")),
    ),
    Lesson(
        "delivery",
        Message("Deliver to another player's planet"),
        Message("Take a reward, leave a trade token, and take the ship back. On a free planet it can build a mine."),
        (Glyph("knowledge", "2"), Glyph(text="/"), Glyph("credits", "3"), Glyph(text="/"), Glyph("ore", "1")),
    ),
    Lesson(
        "power",
        Message("The owner gains too"),
        Message("They charge as from a neighbour, or take a new power token."),
        (Glyph("power", "+2"), Glyph(text="/"), Glyph("tokens", "+1")),
    ),
    Lesson(
        "flag",
        Message("Two more races"),
        Message(
            "Each planet takes one of your {tokens} tokens. Culture Level adds up what you have built. Either can be a "
            "final tile.",
            tokens=TRADE_TOKENS,
        ),
        (Glyph("trade"), Glyph("culture"), Glyph("to"), Glyph("vp", "18")),
    ),
)


def introduction(state: GaiaState, ask: Ask) -> Sheet:
    return Sheet(_INTRODUCTION.label, template="spaceships/introduction", data=_LESSONS, for_all=True)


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
