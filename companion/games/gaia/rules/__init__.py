"""The rule for each kind of entry."""

from companion.core.entry import BeginCount, Entry
from companion.core.game import Rule
from companion.games.gaia import entries
from companion.games.gaia.rules import actions, building, power, research, rounds, tallies, trade
from companion.games.gaia.state import GaiaState

RULES: dict[type[Entry], Rule[GaiaState]] = {
    entries.Start: building.start,
    entries.Mine: building.mine,
    entries.Upgrade: building.upgrade,
    entries.Swap: building.swap,
    entries.Place: building.place,
    entries.SpaceStation: building.space_station,
    entries.Research: research.research,
    entries.Tech: research.tech,
    entries.Federation: actions.federation,
    entries.ScoringAction: actions.scoring_action,
    entries.Use: actions.use,
    entries.Charge: power.charge,
    entries.Power: power.power,
    entries.IncomeOrder: power.income_order,
    entries.Deliver: trade.deliver,
    entries.Receive: trade.receive,
    entries.Booster: rounds.booster,
    entries.Pass: rounds.pass_round,
    entries.Round: rounds.begin_round,
    BeginCount: rounds.begin_count,
    entries.Tally: tallies.tally,
}
