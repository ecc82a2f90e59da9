"""Checks and bookkeeping that many rules share."""

from collections.abc import Callable

from companion.core.entry import entry
from companion.core.refusal import Json, Refusal, fix
from companion.core.state import Outcome
from companion.core.words import sentence_case
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.effects import FollowUp
from companion.games.gaia.components.factions import FACTIONS, Ability
from companion.games.gaia.components.planets import PLANETS, Planet
from companion.games.gaia.components.tiles import BOOSTERS, TECH_TILES, Component
from companion.games.gaia.counts import has_institute, off_the_board
from companion.games.gaia.state import GaiaState, Player


def placing(seat: int, planet: str, building: str | None) -> Json:
    return entry("place", seat, planet=planet) | {"building": building}


def need_expansion(state: GaiaState, what: str) -> None:
    if not state.setup.spaceships:
        raise Refusal(f"{what} belongs to Interplanetary Spaceships, which is off. It can be turned on in the setup.")


def need_in_box(state: GaiaState, component: Component) -> None:
    if component.expansion:
        need_expansion(state, f"“{sentence_case(component.name)}”")


def need_ability(state: GaiaState, seat: int, ability: Ability, what: str) -> None:
    if not state.players[seat].can(ability):
        able = next(faction.name for faction in FACTIONS.values() if faction.ability is ability)
        raise Refusal(
            f"Only the {able} can {what}, and {state.name(seat)} plays the {state.players[seat].faction.name}."
        )


def planet_on_map(state: GaiaState, planet_id: str) -> Planet:
    planet = PLANETS[planet_id]
    if planet.sector not in state.setup.map:
        raise Refusal(f"Sector {planet.sector} is not on this table's map. The sectors can be changed in the setup.")
    if planet.lost and (lost := state.lost_planet) and lost != planet_id:
        cleared = (placing(seat, lost, None) for seat in state.seats if lost in state.players[seat].structures)
        raise Refusal(f"The Lost Planet already lies in sector {PLANETS[lost].sector}.", fix("It does not", *cleared))
    return planet


def act(state: GaiaState, seat: int, out: Outcome, follows: Callable[[FollowUp], bool] | None = None) -> bool:
    """Notes a player's move. One that `follows` from their last uses up that offer; any other ends all offers."""
    player = state.players[seat]
    if follows and (offer := next(filter(follows, player.follow_ups), None)):
        player.follow_ups.remove(offer)
        return True
    player.follow_ups.clear()
    player.received, player.back_from_gaia = (), 0
    player.settle_income()
    warn_if_passed(state, seat, out)
    return False


def warn_if_passed(state: GaiaState, seat: int, out: Outcome) -> None:
    if seat in state.passed:
        out.warn(f"{state.name(seat)} has already passed in round {state.round}.")


def own_actions(player: Player) -> list[str]:
    """The once-a-round actions that this player holds."""
    held = [TECH_TILES[tile].action for tile in player.tiles]
    if player.booster:
        held.append(BOOSTERS[player.booster].action)
    if off_the_board(player, "action-academy"):
        held.append("academy")
    if (own := player.faction.action) and (has_institute(player) or not ACTIONS[own].needs_institute):
        held.append(own)
    return [name for name in held if name]


def spend_action(state: GaiaState, seat: int, name: str, out: Outcome) -> None:
    player, action = state.players[seat], ACTIONS[name]
    if action.on_board:
        if name in state.taken:
            out.warn(f"{state.name(state.taken[name])} has already taken this action in this round.")
        state.taken[name] = seat
        return
    if name not in own_actions(player):
        source = "institute" if action.needs_institute else "tile, booster or building"
        out.warn(f"The log does not show the {source} that gives {state.name(seat)} this action.")
    elif name in player.used:
        out.warn(f"{state.name(seat)} has already used this action in this round.")
    player.used.add(name)
