"""The expansion's check, effect and price for each kind of entry."""

from companion.core.kit import Checked, Entry, nothing
from companion.games.gaia.base import entries
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.lost_fleet.entries import Explore, MineByEclipse, OreForToken, Ring, TakeArtifact
from companion.games.gaia.lost_fleet.rules import factions, mines, wrecks

RULES: dict[type[Entry], Checked[GaiaState]] = {
    Explore: Checked(wrecks.check_explore, wrecks.explore, wrecks.price_of_explore),
    TakeArtifact: Checked(wrecks.check_artifact, wrecks.artifact, wrecks.price_of_artifact),
    Ring: Checked(factions.check_ring, factions.ring),
    OreForToken: Checked(factions.check_ore_for_token, factions.ore_for_token, factions.price_of_token),
    MineByEclipse: Checked(mines.check_mine, mines.mine, mines.price_of_mine),
    entries.Upgrade: Checked(nothing, factions.upgrade),
    entries.Swap: Checked(nothing, mines.moved),
    entries.StructureCorrection: Checked(nothing, mines.moved),
    entries.Tech: Checked(wrecks.check_tech, nothing),
    entries.Federation: Checked(wrecks.check_federation, nothing),
    entries.ScoringAction: Checked(wrecks.check_action, wrecks.scoring_action),
    entries.Use: Checked(factions.check_use, factions.use),
    entries.Round: Checked(factions.check_round, factions.begin_round),
}
