"""What each kind of entry needs, costs and does, whoever's move it is."""

from dataclasses import replace

from companion.core.kit import Checked, Entry, Message, Rulebook, SeatEntry, Warn, joined
from companion.games.truckin import entries
from companion.games.truckin.rules import adjust, attack, changes, hands, routes, ship, stages, tally
from companion.games.truckin.state import TruckinState


def _move(stage: str, rule: Checked[TruckinState]) -> Checked[TruckinState]:
    """The rule for a move of that stage, or for drawing a stage card. Once the game is over, only sales are left."""

    def check(state: TruckinState, sent: SeatEntry, warn: Warn) -> None:
        if stage:
            stages.check_stage(state, stage, sent.seat)
        rule.check(state, sent, warn)
        if not isinstance(sent, entries.Sell) and (reason := state.exhausted):
            warn(joined("sentences", Message("The game was over."), reason), "game-over")

    return replace(rule, check=check)


IN_ANY_ORDER: dict[type[Entry], Checked[TruckinState]] = {
    entries.DrawStage: _move("", Checked(stages.check_draw, stages.draw)),
    entries.Demand: _move("demand", Checked(ship.check_demand, ship.place_demand)),
    entries.Control: _move("control", Checked(routes.check_control, routes.control, routes.price_of_control)),
    entries.Move: _move("ship", Checked(ship.check_move, ship.move, ship.price_of_move)),
    entries.Load: _move("ship", Checked(ship.check_load, ship.load)),
    entries.Protect: _move("protect", Checked(routes.check_protect, routes.protect, routes.price_of_protect)),
    entries.Roll: _move("attack", Checked(attack.check_roll, attack.roll)),
    entries.Attack: _move("attack", Checked(attack.check_attack, attack.attack)),
    entries.Clear: _move("attack", Checked(attack.check_clear, attack.clear)),
    entries.Sell: _move("ship", Checked(ship.check_sell, ship.sell, ship.price_of_sell)),
    entries.Draw: Checked(hands.check_draw, hands.draw),
    entries.Discard: Checked(hands.check_discard, hands.discard, hands.price_of_discard),
    entries.Done: Checked(stages.check_done, stages.done),
    entries.NewRules: Checked(changes.check_new_rules, changes.new_rules),
    entries.TakeHand: Checked(changes.check_take_hand, changes.take_hand),
    entries.TakeOver: Checked(changes.check_take_over, changes.take_over),
    entries.Adjust: Checked(adjust.check_adjust, adjust.adjust),
    entries.Tally: Checked(tally.check_tally, tally.tally),
}
RULEBOOK = Rulebook(IN_ANY_ORDER)
