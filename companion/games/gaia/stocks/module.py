"""Resources as two modules: their entries, which stay valid whatever a table does later, and keeping the stocks."""

from companion.core.messages import Message
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.ruleset import AFTER_EFFECTS, BEFORE_EFFECTS, Module
from companion.games.gaia.stocks import keeping, rules, state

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
    adds=[
        BEFORE_EFFECTS.add(keeping.note_corrections),
        AFTER_EFFECTS.add(keeping.settle),
        slots.LEFTOVERS.add(keeping.convertible_gaiaformers),
        slots.SUMMARY.add(keeping.summarise),
        slots.FIGURES_TO_CORRECT.add(lambda state: [("", list(RESOURCES))]),
    ],
)
STOCKS = (_ENTRIES, _KEEPING)
