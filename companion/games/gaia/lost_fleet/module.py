"""The Lost Fleet as a module, with one more for each side of the Economy overlay."""

from functools import partial

from companion.core.kit import Message
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.lost_fleet import counts, demo, reference, setup_form, state
from companion.games.gaia.lost_fleet.components import actions, effects, factions, space, tiles
from companion.games.gaia.lost_fleet.offers import OFFERS, explorations_with_actions, moves_on
from companion.games.gaia.lost_fleet.rules import RULES, mines, wrecks
from companion.games.gaia.lost_fleet.view import screens
from companion.games.gaia.lost_fleet.view.wrecks import exploring
from companion.games.gaia.ruleset import Module
from companion.games.gaia.starmap import slots as map_slots

_TITLE = Message("The Lost Fleet")
# An institute with the power value 4 tile and a ring.
_HIGHEST_POWER = STRUCTURES["institute"].power + 1 + factions.RING_POWER

_FLEET = Module(
    id=state.ID,
    title=_TITLE,
    mark=reference.MARK,
    factions=factions.FACTIONS,
    planets=space.PLANETS,
    type_names=space.TYPE_NAMES,
    boosters=tiles.BOOSTERS,
    round_tiles=tiles.ROUND_TILES,
    final_tiles=tiles.FINAL_TILES,
    standard_tiles=tiles.STANDARD_TILES,
    advanced_tiles=tiles.ADVANCED_TILES,
    tokens=tiles.TOKENS,
    actions=actions.ACTIONS,
    figures=tiles.FIGURES,
    pieces=counts.PIECES,
    per=counts.PER,
    takes={effects.READY_TOKENS: wrecks.gain_ready_tokens},
    amends={
        "factions": factions.AMENDED,
        "actions": actions.AMENDED,
        "figures": tiles.AMENDED_FIGURES,
        "final_tiles": tiles.AMENDED_FINAL_TILES,
    },
    rules=RULES,
    begin=state.begin,
    sheets=screens.SHEETS,
    adds=[
        slots.OFFERS.add(lambda: OFFERS),
        slots.TURNS.add(explorations_with_actions),
        slots.MINE_TERMS.add(mines.amend_mine),
        slots.EFFECTS.add(lambda: effects.EFFECTS),
        slots.POWER_BONUS.add(counts.ring_bonus),
        slots.HIGHEST_POWER.add(lambda: _HIGHEST_POWER),
        slots.INCOME.add(counts.artifact_income),
        slots.OWN_ACTIONS.add(lambda player: state.holdings(player).tinkering),
        slots.PLANET_TYPES.add(counts.artifact_mines),
        slots.ADVANCED_TILE_CHECK.add(wrecks.check_seventh),
        slots.NOT_IN_THE_LOG.add(counts.unmeasured),
        slots.SUMMARY.add(counts.summarise),
        slots.REGIONS.add(screens.regions),
        slots.REMINDERS.add(screens.distance_prompts),
        slots.PLANET_MARKS.add(screens.marks),
        slots.TECH_SHELVES.add(screens.tiles_on_wrecks),
        slots.ACTION_PANELS.add(screens.decks),
        slots.ACTION_GROUPS.add(exploring),
        slots.GRANTED_GROUPS.add(screens.granted_exploring),
        slots.POWER_GROUPS.add(screens.ore_for_token),
        slots.MORE_TO_LOG.add(screens.wreck_links),
        slots.FIGURES_TO_CORRECT.add(screens.figures_to_correct),
        slots.HOLDINGS.add(screens.held),
        slots.ON_THE_TABLE.add(screens.tiles_in_play),
        slots.SETUP_FORM.add(setup_form.FleetForm),
        slots.REFERENCE.add(reference.reference),
        slots.DEMO.add(lambda: (state.ID, _TITLE, demo.demo)),
        map_slots.SMALL_TILES.add(space.SMALL_TILES.items),
        map_slots.UNDER_PIECES.add(screens.rings),
        map_slots.PIECES.add(screens.shuttles),
        map_slots.MOVES_ON.add(moves_on),
        map_slots.LOOKS.add(screens.look),
    ],
)


def _overlay(side: str) -> Module:
    return Module(
        id=f"economy-{side}",
        title=Message("The Economy overlay"),
        on=lambda chosen: chosen.economy == side,
        amends={"tracks": {"economy": partial(tiles.overlaid, side)}},
    )


LOST_FLEET = (_FLEET, *map(_overlay, tiles.ECONOMY))
