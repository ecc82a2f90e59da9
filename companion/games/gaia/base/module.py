"""The base game as a module."""

from companion.core.kit import Message
from companion.games.gaia.base import counts, reference, slots
from companion.games.gaia.base.components import tiles
from companion.games.gaia.base.components.actions import ACTIONS
from companion.games.gaia.base.components.factions import FACTIONS
from companion.games.gaia.base.components.figures import FIGURES
from companion.games.gaia.base.components.planets import PLANETS, TYPE_NAMES
from companion.games.gaia.base.components.tracks import TRACKS
from companion.games.gaia.base.offers import OFFERS, turns
from companion.games.gaia.base.rules import RULES, marker
from companion.games.gaia.base.view import (
    actions,
    building,
    figures,
    final_count,
    going_over,
    menu,
    overview,
    power,
    research,
    rounds,
)
from companion.games.gaia.ruleset import Module

_SHEETS = {
    "start": building.start,
    "mine": building.mine,
    "gaiaformer": building.gaiaformer,
    "upgrade": building.upgrade,
    "granted": building.granted,
    "swap": building.swap,
    "place": building.place,
    "research": research.research_board,
    "tech": research.tech,
    "booster": rounds.booster,
    "pass": rounds.passing,
    "round": rounds.round_sheet,
    "federation": actions.federation,
    "actions": actions.actions_board,
    "rescore": actions.rescore,
    "charge": power.charge,
    "power": power.power,
    "figures": figures.figures,
    "count": final_count.count,
    "count-all": final_count.count_all,
    "final-tiles": overview.final_tiles,
    "layout": overview.layout,
    "more": menu.more,
}


BASE = Module(
    id="base",
    title=Message("Gaia Project"),
    on=lambda setup: True,
    factions=FACTIONS,
    planets=PLANETS,
    type_names=TYPE_NAMES,
    tracks=TRACKS,
    boosters=tiles.BOOSTERS,
    round_tiles=tiles.ROUND_TILES,
    final_tiles=tiles.FINAL_TILES,
    standard_tiles=tiles.STANDARD_TILES,
    advanced_tiles=tiles.ADVANCED_TILES,
    tokens=tiles.FEDERATION_TOKENS,
    actions=ACTIONS,
    figures=FIGURES,
    pieces=counts.FROM_PIECES,
    rules=RULES,
    sheets=_SHEETS,
    adds=[
        slots.OFFERS.add(lambda: OFFERS),
        slots.TURNS.add(turns),
        slots.AFTER_ENTRY.add(marker.drop_assumed_pieces),
        slots.AFTER_ENTRY.add(marker.follow_the_marker),
        slots.QUESTIONS.add(going_over.marker_prompts),
        slots.IDLE_SHEETS.add(lambda state: [] if state.setup.options.track_bowls else ["power"]),
        slots.OFF_THE_RESULT.add(lambda: (*final_count.RESTATED, "last-round")),
        slots.REFERENCE.add(reference.reference),
    ],
)
