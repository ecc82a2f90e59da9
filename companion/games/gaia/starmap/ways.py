"""Every way to make a move on a planet, and the planets where one can be paid for."""

from collections.abc import Callable, Iterable, Iterator

from companion.core.kit import Offer
from companion.games.gaia.base.asking import PLAINLY, Way, fits, is_open, nearby
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.offers.building import (
    is_unformed,
    mine_on,
    mine_sites,
    project_on,
    project_sites,
    swap_on,
    upgrades_on,
)
from companion.games.gaia.base.offers.granted import granted_move, helped, open_grants, opening, payable_grants
from companion.games.gaia.base.plans import Plan, planner, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import distance
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.state import bases, galaxy_of


def _own_moves(state: GaiaState, seat: int, planet: Planet) -> Iterator[Offer | None]:
    """Plainly, and with each action that helps."""
    player = state.players[seat]
    if planet.id in player.structures:
        yield from upgrades_on(state, seat, planet.id)
        yield fits(swap_on(state, seat, planet.id)) if player.can(Ability.SWAP) else None
    elif state.owner(planet.id) is None or player.can(Ability.SHARE):
        yield project_on(state, seat, planet.id)
        yield mine_on(state, seat, planet.id)
    else:
        return
    for name, grant in open_grants(state, seat).items():
        if any(helped(state, seat, grant, [planet])) and (way := opening(state, seat, name)):
            yield granted_move(state, seat, grant, planet, way) if way.begun and is_open(way.begun.warnings) else None


def plans_on(state: GaiaState, seat: int, planet: str, ship: int | None = None) -> list[Plan]:
    """With the number of a `ship`, only what that one can do there."""
    row = state.rules.planets[planet]
    own = () if ship else _own_moves(state, seat, row)
    return plans(state, [*own, *map_slots.MOVES_ON.gather(state.rules, state, seat, row, ship)])


def _alike(state: GaiaState, seat: int) -> Iterable[list[Planet]]:
    """The planets to build on, grouped so that only their distance tells their prices apart."""
    player, built = state.players[seat], {planet for other in state.players for planet in other.structures}
    taken = {planet for other in state.players for planet in other.gaiaformers if other is not player}
    taken.update(player.forming, player.structures)
    groups: dict[object, list[Planet]] = {}
    for planet in dict.fromkeys((*mine_sites(state, seat), *project_sites(state, seat))):
        if planet.id not in taken:
            kind = "shared" if planet.id in built else "formed" if planet.id in player.gaiaformers else planet.printed
            groups.setdefault(kind, []).append(planet)
    return groups.values()


def lit_planets(state: GaiaState, seat: int) -> set[str]:
    """Where the seat can pay for a mine or a gaiaformer now, in any way. Without stocks, that is within one QIC."""
    if not state.round or state.counting or state.finished or seat in state.passed:
        return set()
    planned: Callable[[Offer], Plan] = planner(state, seat)
    player, hexes, own = state.players[seat], galaxy_of(state).hex_of, bases(state, seat)
    grants = payable_grants(state, seat, ("mine", "gaiaformer")) if state.setup.keeps_stocks else {}
    openings = [(grant, way) for name, grant in grants.items() if (way := opening(state, seat, name))]
    ferries, near = map_slots.FERRIES.gather(state.rules, state, seat), nearby(state, seat)

    def can_build(planet: Planet, way: Way) -> bool:
        build = project_on if is_unformed(state, seat, planet) else mine_on
        return bool((move := build(state, seat, planet.id, way)) and is_open(move.warnings) and planned(move).can_pay)

    def length(planet: Planet) -> int:
        return min(distance(hexes[planet.id], base) for base in own) if own and planet.id in hexes else 0

    lit: set[str] = set()
    for group in _alike(state, seat):
        lengths = {planet: length(planet) for planet in group if state.setup.keeps_stocks or planet.id in near}
        nearest, takes_steps = sorted(lengths, key=lengths.__getitem__), mine_terms(state, seat, group[0]).steps
        ways = [PLAINLY, *(way for grant, way in openings if takes_steps or not grant.steps)]
        # Range only ever adds to the price, so each way goes on from where the one before it fell short.
        reached = 0
        for way in ways:
            while reached < len(nearest) and can_build(nearest[reached], way):
                alike = max(lengths[nearest[reached]], player.range)
                reached = sum(lengths[planet] <= alike for planet in nearest)
        lit.update(planet.id for planet in nearest[:reached])
        for way, within_reach in ferries:
            dark = [planet for planet in group if planet.id in within_reach and planet.id not in lit]
            lit.update(planet.id for planet in (dark if dark and can_build(dark[0], way) else ()))
    return lit
