"""Interplanetary Spaceships as a module."""

from companion.core.kit import Checked, Message, Term, Values, nothing
from companion.games.gaia.base import slots
from companion.games.gaia.base.draft import ModuleForm
from companion.games.gaia.base.entries import Research, Round, Tech, Use
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.ruleset import Module
from companion.games.gaia.spaceships import (
    board,
    calculator,
    components,
    counts,
    deliveries,
    fleet,
    introduction,
    kit,
    reference,
    rules,
    screens,
    state,
)
from companion.games.gaia.spaceships.entries import Deliver, GaiaformerByShip, MineByShip, Receive
from companion.games.gaia.spaceships.offers import OFFERS, turns


class _TradeForm(ModuleForm):
    def rematch(self, values: Values) -> Values:
        """New tables no longer log once a round. With trade, the nearest way is to log only that."""
        lighter = values.get("options.by_round") and values.get("spaceships")
        return {"options.trade_only": "on", "options.score_sheet": ""} if lighter else {}


SPACESHIPS = Module(
    id="spaceships",
    title=Message("Interplanetary Spaceships"),
    mark="✦",
    tracks=components.TRACKS,
    boosters=components.BOOSTERS,
    round_tiles=components.ROUND_TILES,
    final_tiles=counts.FINAL_TILES,
    standard_tiles=components.STANDARD_TILES,
    advanced_tiles=components.ADVANCED_TILES,
    tokens=components.TOKENS,
    actions=components.ACTIONS,
    figures=components.FIGURES,
    per=counts.PER,
    takes={components.SHIPS: fleet.gain_ships},
    rules={
        Deliver: Checked(rules.check_deliver, rules.deliver, rules.price_of_deliver),
        Receive: Checked(rules.check_receive, rules.receive),
        MineByShip: Checked(fleet.check_by_ship, fleet.by_ship, fleet.price_by_ship),
        GaiaformerByShip: Checked(fleet.check_by_ship, fleet.by_ship, fleet.price_by_ship),
        Round: Checked(nothing, fleet.ship_income),
        Use: Checked(nothing, fleet.use),
        Tech: Checked(nothing, fleet.tech),
        Research: Checked(nothing, rules.research),
        Tally: Checked(rules.check_tally, nothing),
    },
    begin=state.begin,
    sheets={
        "trade": board.trade_sheet,
        "deliver": deliveries.deliver,
        "receive": deliveries.receive,
        "introduction": introduction.introduction,
    },
    adds=[
        slots.OFFERS.add(lambda: OFFERS),
        slots.TURNS.add(turns),
        slots.PAID_ONCE.add(fleet.action_once),
        slots.INCOME_LIMIT.add(fleet.limit_income),
        slots.IDLE_ACTIONS.add(fleet.idle_actions),
        slots.SUMMARY.add(counts.summarise),
        slots.SCREEN.add(screens.only_the_trade),
        slots.QUESTIONS.add(introduction.lead),
        slots.REMINDERS.add(introduction.invitation),
        slots.QUESTIONS.add(screens.delivery_prompts),
        slots.QUESTIONS.add(screens.voyage_prompts),
        slots.UNSETTLED.add(screens.yet_to_answer),
        slots.DOCK_MOVES.add(screens.dock),
        slots.STARTING_PIECES.add(lambda: [Term("ship", "ship")]),
        slots.COUNTERS.add(lambda: ["ships", "trade-tokens"]),
        slots.PLANET_MARKS.add(screens.marks),
        slots.MINE_TABS.add(lambda: [screens.BY_SHIP]),
        slots.FIGURES_TO_CORRECT.add(lambda state: [("", ["ships", "trade-tokens"])]),
        slots.FIGURE_LIMITS.add(lambda state: [("trade-tokens", rules.most_tokens(state))]),
        slots.BREAKDOWNS.add(screens.culture_breakdown),
        slots.SETUP_FORM.add(_TradeForm),
        slots.REFERENCE.add(reference.reference),
        slots.CALCULATORS.add(calculator.calculators),
        slots.FEATS.add(lambda: counts.FEATS),
        slots.PRINTABLE.add(lambda all_rules: ("spaceships", kit.printable(all_rules))),
        slots.OFF_THE_RESULT.add(lambda: ["no-ship"]),
    ],
)
