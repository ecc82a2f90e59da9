"""Ships on the map as a module."""

from companion.core.messages import Message
from companion.games.gaia.flights import rules, screens
from companion.games.gaia.ruleset import Module

FLIGHTS = Module(
    id="flights",
    title=Message("Ships on the map"),
    on=lambda chosen: bool(chosen.map and chosen.spaceships),
    needs=Message(
        "This gives a ship's position, which needs a map and Interplanetary Spaceships. Both are in the setup."
    ),
    options=rules.FlightOptions,
    rules=rules.RULES,
    begin=lambda state: [[] for _ in state.seats],
    summarise=rules.summarise,
    off_the_result=("not-a-site",),
    sheets={"fly": screens.fly},
    amend_sheets=screens.AMEND_SHEETS,
    amend_screen=screens.amend_screen,
    amend_pieces=screens.amend_pieces,
)
