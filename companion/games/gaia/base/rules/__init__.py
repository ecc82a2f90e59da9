"""The check, effect and price for each kind of entry."""

from companion.core.kit import BeginCount, Checked, Entry, nothing
from companion.games.gaia.base import entries
from companion.games.gaia.base.mines import price_of_mine
from companion.games.gaia.base.rules import (
    actions,
    building,
    marker,
    power,
    research,
    rounds,
    structures,
    tallies,
    turns,
)
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally

RULES: dict[type[Entry], Checked[GaiaState]] = {
    entries.Start: Checked(building.check_start, building.start),
    entries.Mine: Checked(building.check_mine, building.mine, price_of_mine),
    entries.Gaiaformer: Checked(building.check_gaiaformer, building.gaiaformer, building.price_of_gaiaformer),
    entries.Upgrade: Checked(building.check_upgrade, building.upgrade, building.price_of_upgrade),
    entries.Swap: Checked(building.check_swap, building.swap),
    entries.StructureCorrection: Checked(structures.check_place, structures.place),
    entries.SpaceStation: Checked(building.check_space_station, building.space_station),
    entries.Research: Checked(research.check_research, research.research, research.price_of_research),
    entries.Tech: Checked(research.check_tech, research.tech),
    entries.Federation: Checked(actions.check_federation, actions.federation, actions.price_of_federation),
    entries.ScoringAction: Checked(actions.check_scoring_action, actions.scoring_action, actions.price_of_action),
    entries.Use: Checked(actions.check_use, actions.use, actions.price_of_action),
    entries.Done: Checked(nothing, turns.done),
    entries.Charge: Checked(power.check_charge, power.charge),
    entries.Power: Checked(power.check_power, power.power, power.price_of_power),
    entries.IncomeOrder: Checked(power.check_income_order, power.income_order),
    entries.Booster: Checked(rounds.check_booster, rounds.booster),
    entries.Pass: Checked(rounds.check_pass_round, rounds.pass_round),
    entries.Round: Checked(rounds.check_begin_round, rounds.begin_round),
    entries.MarkersPlaced: Checked(nothing, marker.markers_placed),
    BeginCount: Checked(rounds.check_begin_count, rounds.begin_count),
    Tally: Checked(tallies.check_tally, tallies.tally),
}
