"""Checks and bookkeeping that many rules share."""

from collections.abc import Callable
from enum import Enum

from companion.core.kit import Json, Message, Outcome, Refusal, Text, Warn, entry, fix, joined
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import NOTHING, FollowUp
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import has_institute, off_the_board
from companion.games.gaia.base.entries import Done
from companion.games.gaia.base.state import GaiaState, Player

# Whether a move is the one that a follow-up stands for.
Follows = Callable[[FollowUp], bool]
_MOST_SKIPPED = 8


def placing(seat: int, planet: str, building: str | None) -> Json:
    return entry("place", seat, planet=planet) | {"building": building}


def need_faction(state: GaiaState, seat: int, faction: str) -> None:
    if (player := state.players[seat]).faction_id != faction:
        only, name, own = state.rules.factions[faction].name, state.name(seat), player.faction.name
        why = Message("Only the {faction} have that. {name} plays the {own}.", faction=only, name=name, own=own)
        raise Refusal(why, code="wrong-faction")


def need_ability(state: GaiaState, seat: int, ability: Enum) -> None:
    if not state.players[seat].can(ability):
        need_faction(state, seat, next(name for name, row in state.rules.factions.items() if row.ability is ability))


def logged_before(why: Text, code: str) -> Refusal:
    return Refusal(joined("sentences", why, Message("If not, change the entry in the log.")), code=code)


def none_left(why: Text, seat: int, figure: str, most: int) -> Refusal:
    one_fewer = entry("tally", seat, counts={figure: most - 1})
    return Refusal(why, fix(Message("One was still left"), one_fewer), code="none-left")


def planet_on_map(state: GaiaState, planet_id: str) -> Planet:
    planet = state.rules.planets[planet_id]
    if planet_id not in state.setup.planets:
        if planet.sector in state.setup.sectors_in_play:
            raise Refusal(Message("This table's map does not have {planet}.", planet=planet.name), code="not-on-map")
        why = Message("Sector {sector} is not on this table's map. The setup can change that.", sector=planet.sector)
        raise Refusal(why, code="not-on-map")
    if planet.lost and (lost := state.lost_planet) and lost != planet_id:
        cleared = (placing(seat, lost, None) for seat in state.seats if lost in state.players[seat].structures)
        why = Message("The Lost Planet already lies in {place}.", place=state.rules.planets[lost].place)
        raise Refusal(why, fix(Message("It does not"), *cleared), code="lost-planet-placed")
    return planet


def check_turn(state: GaiaState, seat: int, warn: Warn, follows: Follows | None = None) -> None:
    if seat in state.passed and not (follows and any(map(follows, state.players[seat].follow_ups))):
        warn(
            Message("{name} has already passed in round {round}.", name=state.name(seat), round=state.round),
            "already-passed",
        )


def skip_follow_ups(player: Player) -> None:
    if player.follow_ups:
        late = [due for due in player.follow_ups if due.can_be_late]
        player.skipped, player.follow_ups = (player.skipped + late)[-_MOST_SKIPPED:], []


def carry_on(state: GaiaState, seat: int) -> None:
    """Notes a move that ends nothing that is due."""
    player = state.players[seat]
    player.received, player.paid_to_gaia, state.moved_last = NOTHING, 0, seat
    player.settle_income()


def done(state: GaiaState, sent: Done, out: Outcome) -> None:
    """It is no move, so the turn goes on from where it was."""
    player = state.players[sent.seat]
    skip_follow_ups(player)
    player.extra_turns = 0
    player.settle_income()


def act(state: GaiaState, seat: int, follows: Follows | None = None, late: bool = True) -> None:
    """Notes a player's move. One that `follows` from their last uses up that follow-up; any other ends them all.

    If it can be `late`, it may also be what an earlier move brought.
    """
    player = state.players[seat]
    for waiting in (player.follow_ups, player.skipped if late else []):
        if waiting and follows and (due := next(filter(follows, waiting), None)):
            waiting.remove(due)
            return
    skip_follow_ups(player)
    player.extra_turns = max(0, player.extra_turns - 1)
    carry_on(state, seat)


def own_actions(player: Player) -> list[str]:
    """The once-a-round actions that this player holds."""
    rules = player.rules
    held = [rules.tech_tiles[tile].action for tile in player.tiles]
    if player.booster:
        held.append(rules.boosters[player.booster].action)
    if off_the_board(player, "action-academy"):
        held.append("academy")
    if (own := player.faction.action) and (has_institute(player) or not rules.actions[own].needs_institute):
        held.append(own)
    held += slots.OWN_ACTIONS.gather(rules, player)
    return [name for name in held if name]


def check_institute(state: GaiaState, seat: int, warn: Warn) -> None:
    if not has_institute(state.players[seat]):
        warn(Message("The log does not show the institute of {name}.", name=state.name(seat)), "action-not-held")


def check_action(state: GaiaState, seat: int, name: str, warn: Warn) -> None:
    player, action = state.players[seat], state.rules.actions[name]
    if not (action.on_board or name in own_actions(player)):
        why = Message("The log shows no tile, booster or building that gives {name} this.", name=state.name(seat))
        warn(why, "action-not-held")
    elif name in state.taken or name in player.used:
        user = state.name(state.taken.get(name, seat))
        warn(Message("{name} has already used this action in this round.", name=user), "action-used")


def spend_action(state: GaiaState, seat: int, name: str) -> None:
    if state.rules.actions[name].on_board:
        state.taken[name] = seat
    else:
        state.players[seat].used.add(name)
