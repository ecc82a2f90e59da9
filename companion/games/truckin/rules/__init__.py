"""The rule for each kind of entry. Here the app holds the board, so whatever is forbidden is refused."""

from companion.core.entry import Entry
from companion.core.rules import Checked, Rulebook
from companion.games.truckin import entries
from companion.games.truckin.rules import adjust, attack, control, demand, protect, ship, stages, tally
from companion.games.truckin.state import TruckinState

RULES: dict[type[Entry], Checked[TruckinState]] = {
    entries.DrawStage: Checked(stages.check_draw, stages.draw),
    entries.Done: Checked(stages.check_done, stages.done),
    entries.Demand: Checked(demand.check_demand, demand.demand),
    entries.Control: Checked(control.check_control, control.control),
    entries.Move: Checked(ship.check_move, ship.move),
    entries.Load: Checked(ship.check_load, ship.load),
    entries.Sell: Checked(ship.check_sell, ship.sell),
    entries.Protect: Checked(protect.check_protect, protect.protect),
    entries.Roll: Checked(attack.check_roll, attack.roll),
    entries.Attack: Checked(attack.check_attack, attack.attack),
    entries.Clear: Checked(attack.check_clear, attack.clear),
    entries.Adjust: Checked(adjust.check_adjust, adjust.adjust),
    entries.Tally: Checked(tally.check_tally, tally.tally),
}
RULEBOOK = Rulebook(RULES)
