"""Interplanetary Spaceships as a module."""

from companion.core.messages import Message, Term
from companion.core.rules import Checked, nothing
from companion.games.gaia.base.entries import Research, Round, Tally
from companion.games.gaia.ruleset import Module
from companion.games.gaia.spaceships import (
    calculator,
    components,
    counts,
    deliveries,
    fleet,
    kit,
    reference,
    rules,
    screens,
    state,
)
from companion.games.gaia.spaceships.entries import Deliver, GaiaformerByShip, MineByShip, Receive

SPACESHIPS = Module(
    id="spaceships",
    title=Message("Interplanetary Spaceships"),
    mark="✦",
    setup=state.TradeSetup,
    options=state.TradeOptions,
    tracks=components.TRACKS,
    boosters=components.BOOSTERS,
    round_tiles=components.ROUND_TILES,
    final_tiles=counts.FINAL_TILES,
    standard_tiles=components.STANDARD_TILES,
    advanced_tiles=components.ADVANCED_TILES,
    tokens=components.TOKENS,
    actions=components.ACTIONS,
    figures=components.FIGURES,
    icons=components.ICONS,
    per=counts.PER,
    per_figures={components.Trade.VISITED: ()},
    takes={components.SHIPS: fleet.gain_ships},
    rules={
        Deliver: Checked(rules.check_deliver, rules.deliver),
        Receive: Checked(rules.check_receive, rules.receive),
        MineByShip: Checked(fleet.check_by_ship, fleet.by_ship),
        GaiaformerByShip: Checked(fleet.check_by_ship, fleet.by_ship),
        Round: Checked(nothing, fleet.ship_income),
        Research: Checked(nothing, rules.research),
        Tally: Checked(rules.check_tally, nothing),
    },
    begin=state.begin,
    limit_income=fleet.limit_income,
    summarise=counts.summarise,
    off_the_result=("no-ship",),
    starting_pieces=(Term("ship", "ship"),),
    sheets={"deliver": deliveries.deliver, "receive": deliveries.receive},
    amend_screen=screens.amend_screen,
    amend_sheets=screens.AMEND_SHEETS,
    amend_disc=screens.amend_disc,
    reference=reference.reference,
    printable=kit.printable,
    calculators=calculator.calculators,
)
