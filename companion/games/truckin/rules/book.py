"""What each kind of entry needs, costs and does, whoever's move it is."""

from dataclasses import replace

from companion.core.kit import Checked, Entry, Message, Rulebook, Warn, joined
from companion.games.truckin import entries
from companion.games.truckin.rules import adjust, attack, changes, control, demand, hands, protect, ship, stages, tally
from companion.games.truckin.state import TruckinState


def _until_the_end(rule: Checked[TruckinState]) -> Checked[TruckinState]:
    """Once the game is over, only the last arrivals' sales are left."""

    def check(state: TruckinState, sent: Entry, warn: Warn) -> None:
        rule.check(state, sent, warn)
        if reason := state.exhausted:
            warn(joined("sentences", Message("The game was over."), reason), "game-over")

    return replace(rule, check=check)


IN_ANY_ORDER: dict[type[Entry], Checked[TruckinState]] = {
    entries.DrawStage: _until_the_end(stages.DRAW),
    entries.Demand: _until_the_end(demand.DEMAND),
    entries.Control: _until_the_end(control.CONTROL),
    entries.Move: _until_the_end(ship.MOVE),
    entries.Load: _until_the_end(ship.LOAD),
    entries.Protect: _until_the_end(protect.PROTECT),
    entries.Roll: _until_the_end(attack.ROLL),
    entries.Attack: _until_the_end(attack.ATTACK),
    entries.Clear: _until_the_end(attack.CLEAR),
    entries.Sell: ship.SELL,
    entries.Draw: hands.DRAW,
    entries.Discard: hands.DISCARD,
    entries.Done: stages.DONE,
    entries.NewRules: changes.NEW_RULES,
    entries.TakeHand: changes.TAKE_HAND,
    entries.Adjust: adjust.ADJUST,
    entries.Tally: tally.TALLY,
}
RULEBOOK = Rulebook(IN_ANY_ORDER)
