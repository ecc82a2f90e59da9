"""Every sheet by its name."""

from companion.games.gaia.base.view import actions, building, figures, final_count, overview, power, research, rounds

SHEETS = {
    "start": building.start,
    "mine": building.mine,
    "upgrade": building.upgrade,
    "granted": building.granted,
    "swap": building.swap,
    "place": building.place,
    "chart": building.star_chart,
    "research": research.research,
    "tech": research.tech,
    "booster": rounds.booster,
    "pass": rounds.passing,
    "round": rounds.round_sheet,
    "federation": actions.federation,
    "actions": actions.actions,
    "rescore": actions.rescore,
    "charge": power.charge,
    "power": power.power,
    "figures": figures.figures,
    "count": final_count.count,
    "count-all": final_count.count_all,
    "final-tiles": overview.final_tiles,
    "tracks": overview.tracks,
    "holdings": overview.holdings,
    "layout": overview.layout,
    "more": overview.more,
}
