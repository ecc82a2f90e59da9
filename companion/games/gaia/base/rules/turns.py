"""Checks and bookkeeping that many rules share."""

from collections.abc import Callable

from companion.core.kit import Json, Message, Outcome, Refusal, Text, Warn, entry, fix, joined
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import NOTHING, FollowUp
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import has_institute, off_the_board
from companion.games.gaia.base.entries import Done
from companion.games.gaia.base.state import GaiaState, Player

# Whether a move is one that an earlier move has offered.
Follows = Callable[[FollowUp], bool]
_MOST_SKIPPED = 8


def placing(seat: int, planet: str, building: str | None) -> Json:
    return entry("place", seat, planet=planet) | {"building": building}


def wrong_faction(state: GaiaState, seat: int, rule: Text) -> Refusal:
    plays = Message("{name} plays the {faction}.", name=state.name(seat), faction=state.players[seat].faction.name)
    return Refusal(joined("sentences", rule, plays), code="wrong-faction")


def planet_on_map(state: GaiaState, planet_id: str) -> Planet:
    planet = state.rules.planets[planet_id]
    if planet_id not in state.setup.planets:
        if planet.sector in state.setup.sectors_in_play:
            raise Refusal(Message("This table's map does not have {planet}.", planet=planet.name), code="not-on-map")
        raise Refusal(
            Message(
                "Sector {sector} is not on this table's map. The sectors can be changed in the setup.",
                sector=planet.sector,
            ),
            code="not-on-map",
        )
    if planet.lost and (lost := state.lost_planet) and lost != planet_id:
        cleared = (placing(seat, lost, None) for seat in state.seats if lost in state.players[seat].structures)
        place = state.rules.planets[lost].place
        raise Refusal(
            Message("The Lost Planet already lies in {place}.", place=place),
            fix(Message("It does not"), *cleared),
            code="lost-planet-placed",
        )
    return planet


def check_turn(state: GaiaState, seat: int, warn: Warn, follows: Follows | None = None) -> None:
    if seat in state.passed and not (follows and any(map(follows, state.players[seat].follow_ups))):
        warn(
            Message("{name} has already passed in round {round}.", name=state.name(seat), round=state.round),
            "already-passed",
        )


def skip_follow_ups(player: Player) -> None:
    if player.follow_ups:
        late = [offer for offer in player.follow_ups if offer.can_be_late]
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
    """Notes a player's move. One that `follows` from their last uses up that offer; any other ends all offers.

    If it can be `late`, it may also be what an earlier move brought.
    """
    player = state.players[seat]
    for offers in (player.follow_ups, player.skipped if late else []):
        if offers and follows and (offer := next(filter(follows, offers), None)):
            offers.remove(offer)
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


def check_action(state: GaiaState, seat: int, name: str, warn: Warn) -> None:
    player, action, who = state.players[seat], state.rules.actions[name], state.name(seat)
    if action.on_board:
        if name in state.taken:
            warn(
                Message("{name} has already taken this action in this round.", name=state.name(state.taken[name])),
                "action-used",
            )
    elif name in own_actions(player):
        if name in player.used:
            warn(Message("{name} has already used this action in this round.", name=who), "action-used")
    elif action.needs_institute:
        warn(Message("The log does not show the institute that gives {name} this action.", name=who), "action-not-held")
    else:
        warn(
            Message("The log does not show the tile, booster or building that gives {name} this action.", name=who),
            "action-not-held",
        )


def spend_action(state: GaiaState, seat: int, name: str) -> None:
    if state.rules.actions[name].on_board:
        state.taken[name] = seat
    else:
        state.players[seat].used.add(name)
