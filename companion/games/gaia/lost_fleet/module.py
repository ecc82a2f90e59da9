"""The Lost Fleet as a module, with one more for each side of the Economy overlay."""

from functools import partial

from companion.core.messages import Message
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.lost_fleet import counts, demo, reference, setup, setup_form, state
from companion.games.gaia.lost_fleet.components import actions, effects, factions, space, tiles
from companion.games.gaia.lost_fleet.rules import RULES, artifacts, mines, wrecks
from companion.games.gaia.lost_fleet.view import screens
from companion.games.gaia.ruleset import Module

_FLEET = Module(
    id=state.ID,
    title=Message("The Lost Fleet"),
    mark=reference.MARK,
    setup=setup.FleetSetup,
    player=setup.FleetPlayer,
    form=setup_form.FleetForm(),
    factions=factions.FACTIONS,
    planets=space.PLANETS,
    type_names=space.TYPE_NAMES,
    small_tiles=space.SMALL_TILES,
    boosters=tiles.BOOSTERS,
    round_tiles=tiles.ROUND_TILES,
    final_tiles=tiles.FINAL_TILES,
    standard_tiles=tiles.STANDARD_TILES,
    advanced_tiles=tiles.ADVANCED_TILES,
    tokens=tiles.TOKENS,
    actions=actions.ACTIONS,
    figures=tiles.FIGURES,
    effects=effects.EFFECTS,
    icons=effects.ICONS,
    pieces=counts.PIECES,
    per=counts.PER,
    per_figures=counts.PER_FIGURES,
    takes={effects.READY_TOKENS: artifacts.gain_ready_tokens},
    amends={
        "factions": factions.AMENDED,
        "actions": actions.AMENDED,
        "figures": tiles.AMENDED_FIGURES,
        "final_tiles": tiles.AMENDED_FINAL_TILES,
    },
    rules=RULES,
    begin=state.begin,
    power_bonus=counts.ring_bonus,
    # An institute with the power value 4 tile and a ring.
    highest_power=STRUCTURES["institute"].power + 1 + factions.RING_POWER,
    amend_mine=mines.amend_mine,
    more_income=counts.artifact_income,
    more_actions=lambda player: state.holdings(player).tinkering,
    more_planets=counts.artifact_mines,
    always_read=counts.artifact_figures,
    not_in_the_log=counts.unmeasured,
    check_advanced=wrecks.check_seventh,
    summarise=counts.summarise,
    sheets=screens.SHEETS,
    amend_screen=screens.amend_screen,
    amend_sheets=screens.AMEND_SHEETS,
    amend_disc=screens.amend_disc,
    amend_pieces=screens.amend_pieces,
    reference=reference.reference,
    demo=demo.demo,
)


def _overlay(side: str) -> Module:
    return Module(
        id=f"economy-{side}",
        title=Message("The Economy overlay"),
        on=lambda chosen: chosen.economy == side,
        amends={"tracks": {"economy": partial(tiles.overlaid, side)}},
    )


LOST_FLEET = (_FLEET, *map(_overlay, tiles.ECONOMY))
