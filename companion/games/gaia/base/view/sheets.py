"""Every sheet by its name."""

from companion.games.gaia.base.view import (
    actions,
    building,
    chart,
    figures,
    final_count,
    marker,
    menu,
    overview,
    power,
    research,
    rounds,
)
from companion.games.gaia.base.view.actions_board import actions_board
from companion.games.gaia.base.view.research_board import research_board

SHEETS = {
    "start": building.start,
    "mine": building.mine,
    "upgrade": building.upgrade,
    "granted": building.granted,
    "swap": building.swap,
    "place": building.place,
    "chart": chart.star_chart,
    "research": research_board,
    "tech": research.tech,
    "booster": rounds.booster,
    "pass": rounds.passing,
    "round": rounds.round_sheet,
    "federation": actions.federation,
    "actions": actions_board,
    "rescore": actions.rescore,
    "charge": power.charge,
    "power": power.power,
    "figures": figures.figures,
    "count": final_count.count,
    "going-over": marker.going_over,
    "count-all": final_count.count_all,
    "final-tiles": overview.final_tiles,
    "layout": overview.layout,
    "more": menu.more,
}
