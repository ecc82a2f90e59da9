"""Resources as two modules: their entries, which stay valid whatever a table does later, and keeping the stocks."""

from companion.core.kit import Message
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.ruleset import AFTER_EFFECTS, BEFORE_EFFECTS, Module
from companion.games.gaia.stocks import keeping, offers, outlook, paying, rules, screens, state, tray

_TITLE = Message("Resources in the app")
_ENTRIES = Module(
    id=state.ID,
    title=_TITLE,
    on=lambda chosen: chosen.options.track_resources,
    needs=Message("This table keeps its resources on the faction boards. That can be changed in the setup."),
    refusal_code="option-off",
    rules=rules.RULES,
    begin=state.open_accounts,
    adds=[BEFORE_EFFECTS.add(rules.pay_from_the_bowls)],
)
_KEEPING = Module(
    id="stocks",
    title=_TITLE,
    on=lambda chosen: chosen.keeps_stocks,
    begin=state.deal_stocks,
    needs=Message("This table keeps no stocks. That can be changed in the setup."),
    sheets={"stock": tray.stock_sheet, "pay": screens.pay},
    adds=[
        BEFORE_EFFECTS.add(keeping.note_corrections),
        AFTER_EFFECTS.add(keeping.settle),
        slots.PAYER.add(paying.Purse),
        slots.OFFERS.add(lambda: offers.OFFERS),
        slots.OBVIOUS_ANSWER.add(offers.free_charge),
        slots.BEFORE_THE_FIRST_MOVE.add(offers.in_their_gaia_phase),
        slots.ACCOUNTS.add(outlook.accounts),
        slots.QUESTIONS.add(screens.questions),
        slots.REMINDERS.add(screens.reminders),
        slots.COUNTS_ITSELF.add(screens.counts_itself),
        slots.STOCK.add(tray.stock_region),
        slots.ACTION_PANELS.add(tray.convert_shelf),
        slots.BOOSTER_REMARKS.add(screens.wasted_with),
        slots.BEFORE_PASSING.add(screens.before_passing),
        slots.LEFTOVERS.add(keeping.convertible_gaiaformers),
        slots.SUMMARY.add(keeping.summarise),
        slots.FIGURES_TO_CORRECT.add(lambda state: [("", list(RESOURCES))]),
    ],
)
STOCKS = (_ENTRIES, _KEEPING)
