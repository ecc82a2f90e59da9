"""The base game as a module."""

from companion.core.kit import Message
from companion.games.gaia.base import counts, reference, slots
from companion.games.gaia.base.components import tiles
from companion.games.gaia.base.components.actions import ACTIONS
from companion.games.gaia.base.components.factions import FACTIONS
from companion.games.gaia.base.components.figures import FIGURES
from companion.games.gaia.base.components.planets import PLANETS, TYPE_NAMES
from companion.games.gaia.base.components.structures import HIGHEST_POWER_VALUE
from companion.games.gaia.base.components.tracks import TRACKS
from companion.games.gaia.base.offers import OFFERS, turns
from companion.games.gaia.base.rules import RULES, by_round, marker
from companion.games.gaia.base.view.doubts import RESTATED
from companion.games.gaia.base.view.marker import marker_prompts
from companion.games.gaia.base.view.sheets import SHEETS
from companion.games.gaia.ruleset import Module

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
    per_figures=counts.PER_FIGURES,
    rules=RULES,
    sheets=SHEETS,
    adds=[
        slots.OFFERS.add(lambda: OFFERS),
        slots.TURNS.add(turns),
        slots.AFTER_ENTRY.add(by_round.after_entry),
        slots.AFTER_ENTRY.add(marker.after_entry),
        slots.QUESTIONS.add(marker_prompts),
        slots.POWER_BONUS.add(counts.titanium_bonus),
        slots.HIGHEST_POWER.add(lambda: HIGHEST_POWER_VALUE),
        slots.OFF_THE_RESULT.add(lambda: (*RESTATED, "last-round")),
        slots.REFERENCE.add(reference.reference),
    ],
)
