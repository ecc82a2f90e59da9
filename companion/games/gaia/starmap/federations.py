"""Federations on the map: what one is worth, what is wrong with it, and the best that a player could form."""

from collections.abc import Collection
from functools import lru_cache

from companion.core.kit import Counted, Message, Warn
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.counts import has_institute
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board import federations as search
from companion.games.gaia.board.hexes import Hex, clusters, grown, neighbours
from companion.games.gaia.starmap.state import galaxy_of, map_of, power_values, sites

FEDERATION_POWER = 7
SUGGESTIONS = 4
# Beyond these, checking for waste would take too long.
_MOST_CLUSTERS, _MOST_SATELLITES = 7, 24


def extends(state: GaiaState, seat: int) -> bool:
    """Whether the player has one federation, and makes it larger."""
    return state.players[seat].can(Ability.SPACE_STATIONS)


def power_needed(state: GaiaState, seat: int) -> int:
    player = state.players[seat]
    if extends(state, seat):
        return FEDERATION_POWER * (map_of(state).players[seat].federations + 1)
    return FEDERATION_POWER - player.faction.federation_discount * has_institute(player)


def _members(state: GaiaState, seat: int) -> dict[Hex, int]:
    """What can be a member, with its power value."""
    federated, values = map_of(state).players[seat].federated, power_values(state, seat)
    if extends(state, seat):
        return dict.fromkeys(federated, 0) | values
    return {at: value for at, value in values.items() if at not in federated}


def _free(state: GaiaState, seat: int) -> frozenset[Hex]:
    """Where satellites can go."""
    own = map_of(state).players[seat]
    beside = () if extends(state, seat) else (at for held in own.federated for at in neighbours(held))
    return frozenset(galaxy_of(state).space).difference([map_of(state).lost_hex], own.stations, own.federated, beside)


def new_satellites(state: GaiaState, seat: int, hexes: Collection[Hex]) -> set[Hex]:
    own = map_of(state).players[seat]
    return set(hexes) - sites(state, seat).keys() - set(own.stations) - own.federated


def whole(state: GaiaState, seat: int, hexes: Collection[Hex]) -> set[Hex]:
    """The federation that these hexes would make, with all that joins it by touching."""
    start = {*hexes, *(map_of(state).players[seat].federated if extends(state, seat) else ())}
    return grown(start, _members(state, seat))


def power_of(state: GaiaState, seat: int, hexes: Collection[Hex]) -> int:
    members = _members(state, seat)
    return sum(members.get(at, 0) for at in whole(state, seat, hexes))


_fewest = lru_cache(maxsize=256)(search.fewest_satellites)


def check_shape(state: GaiaState, seat: int, hexes: Collection[Hex], warn: Warn) -> None:
    members, free, joined = _members(state, seat), _free(state, seat), whole(state, seat, hexes)
    satellites, held = new_satellites(state, seat, hexes), frozenset(joined & members.keys())
    if (power := sum(members[at] for at in held)) < (needed := power_needed(state, seat)):
        warn(
            Message("This federation has a power value of {power}, and needs {needed}.", power=power, needed=needed),
            "federation-weak",
        )
    if len(clusters(joined)) > 1:
        warn(Message("This federation is not all in one piece."), "federation-loose")
    elif joined - members.keys() - free:
        warn(Message("This federation touches an earlier one of {name}.", name=state.name(seat)), "federation-touches")
    elif held and 0 < len(satellites) <= _MOST_SATELLITES and len(clusters(held)) <= _MOST_CLUSTERS:
        fewest = _fewest(held, frozenset(members), free, len(satellites) - 1)
        if fewest is not None:
            warn(
                Counted(
                    "These structures need only {count} satellite.",
                    "These structures need only {count} satellites.",
                    count=fewest,
                ),
                "federation-wasteful",
            )


@lru_cache(maxsize=256)
def _best(
    members: tuple[tuple[Hex, int], ...], free: frozenset[Hex], needed: int, extending: Hex | None
) -> list[search.Federation]:
    return search.best_federations(dict(members), free, needed, SUGGESTIONS, extending)


def suggestions(state: GaiaState, seat: int) -> list[list[Hex]]:
    """The hexes that each of the best federations would newly join."""
    members, needed = _members(state, seat), power_needed(state, seat)
    if sum(members.values()) < needed:
        return []
    federated = map_of(state).players[seat].federated
    extending = min(federated, default=None) if extends(state, seat) else None
    found = _best(tuple(sorted(members.items())), _free(state, seat), needed, extending)
    return [sorted((one.members | one.satellites) - federated) for one in found]
