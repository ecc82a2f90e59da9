"""What each kind of entry needs and does, whoever's move it is."""

from companion.core.entry import Entry
from companion.core.rules import Checked, Rulebook, Warn
from companion.games.truckin import entries
from companion.games.truckin.rules import adjust, attack, changes, control, demand, hands, protect, ship, stages, tally
from companion.games.truckin.state import TruckinState


def _until_the_end(rule: Checked[TruckinState]) -> Checked[TruckinState]:
    """Once the game is over, only the last arrivals' sales are left."""

    def check(state: TruckinState, sent: Entry, warn: Warn) -> None:
        rule.check(state, sent, warn)
        if reason := state.exhausted:
            warn(f"The game was over. {reason}.", "game-over")

    return Checked(check, rule.effect)


_PLAY: dict[type[Entry], Checked[TruckinState]] = {
    entries.DrawStage: Checked(stages.check_draw, stages.draw),
    entries.Demand: Checked(demand.check_demand, demand.demand),
    entries.Control: Checked(control.check_control, control.control),
    entries.Move: Checked(ship.check_move, ship.move),
    entries.Load: Checked(ship.check_load, ship.load),
    entries.Protect: Checked(protect.check_protect, protect.protect),
    entries.Roll: Checked(attack.check_roll, attack.roll),
    entries.Attack: Checked(attack.check_attack, attack.attack),
    entries.Clear: Checked(attack.check_clear, attack.clear),
}
IN_ANY_ORDER: dict[type[Entry], Checked[TruckinState]] = {
    **{kind: _until_the_end(rule) for kind, rule in _PLAY.items()},
    entries.Sell: Checked(ship.check_sell, ship.sell),
    entries.Draw: Checked(hands.check_draw, hands.draw),
    entries.Discard: Checked(hands.check_discard, hands.discard),
    entries.Done: Checked(stages.check_done, stages.done),
    entries.NewRules: Checked(changes.check_new_rules, changes.new_rules),
    entries.TakeHand: Checked(changes.check_take_hand, changes.take_hand),
    entries.Adjust: Checked(adjust.check_adjust, adjust.adjust),
    entries.Tally: Checked(tally.check_tally, tally.tally),
}
RULEBOOK = Rulebook(IN_ANY_ORDER)
