"""Every way to make a move on a planet, and the planets where one can be paid for."""

from collections.abc import Callable, Iterable, Iterator

from companion.core.kit import Offer
from companion.games.gaia.base.asking import PLAINLY, Way, fits, is_open, nearby
from companion.games.gaia.base.components.effects import Grant
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.offers.building import (
    mine_on,
    mine_sites,
    project_on,
    project_sites,
    swap_on,
    upgrades_on,
)
from companion.games.gaia.base.offers.granted import actions_that_bring, granted_move, helped, opening
from companion.games.gaia.base.plans import Plan, planner, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import distance
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.state import hex_of, map_of, sites


def _plain_moves(state: GaiaState, seat: int, planet: Planet) -> Iterator[Offer | None]:
    if planet.id in state.players[seat].structures:
        yield from upgrades_on(state, seat, planet.id)
        yield fits(swap_on(state, seat, planet.id)) if state.players[seat].can(Ability.SWAP) else None
    else:
        yield project_on(state, seat, planet.id)
        yield mine_on(state, seat, planet.id)


def own_moves_on(state: GaiaState, seat: int, planet: Planet) -> Iterator[Offer | None]:
    """Plainly, and with each action that helps."""
    yield from _plain_moves(state, seat, planet)
    if state.owner(planet.id) not in (None, seat) and not state.players[seat].can(Ability.SHARE):
        return
    for name in actions_that_bring(state, seat):
        grant = state.rules.actions[name].grant
        if grant and any(helped(state, seat, grant, [planet.id])) and (first := opening(state, seat, name)):
            yield granted_move(state, seat, grant, planet, Way(begun=first.begun))


def plans_on(state: GaiaState, seat: int, planet: str, ship: int | None = None) -> list[Plan]:
    """With the number of a `ship`, only what that one can do there."""
    row = state.rules.planets[planet]
    own = () if ship else own_moves_on(state, seat, row)
    return plans(state, [*own, *map_slots.MOVES_ON.gather(state.rules, state, seat, row, ship)])


def _alike(state: GaiaState, seat: int) -> Iterable[list[Planet]]:
    """The planets to build on, grouped so that only their distance tells their prices apart."""
    player, built = state.players[seat], {planet for other in state.players for planet in other.structures}
    taken = {planet for other in state.players for planet in other.gaiaformers if other is not player}
    taken.update(player.forming, player.structures)
    formable = (state.rules.planets[planet] for planet in project_sites(state, seat) if planet not in built)
    groups: dict[object, list[Planet]] = {}
    for planet in {planet.id: planet for planet in (*mine_sites(state, seat), *formable)}.values():
        if planet.id not in taken:
            kind = "shared" if planet.id in built else "formed" if planet.id in player.gaiaformers else planet.printed
            groups.setdefault(kind, []).append(planet)
    return groups.values()


def _openings(state: GaiaState, seat: int) -> Iterator[tuple[Grant, Way]]:
    for name in actions_that_bring(state, seat, payable_only=True):
        if (first := opening(state, seat, name)) and "upgrade" not in first.grant.kinds:
            yield first.grant, Way(begun=first.begun)


def lit_planets(state: GaiaState, seat: int) -> set[str]:
    """Where the seat can pay for a mine or a gaiaformer now, in any way. Without stocks, that is within one QIC."""
    if not state.round or state.counting or state.finished or seat in state.passed:
        return set()
    planned: Callable[[Offer], Plan] = planner(state, seat)
    player, bases = state.players[seat], (*sites(state, seat), *map_of(state).players[seat].stations)
    openings = list(_openings(state, seat)) if state.setup.keeps_stocks else []
    ferries, near = map_slots.FERRIES.gather(state.rules, state, seat), nearby(state, seat)

    def can_build(planet: Planet, way: Way) -> bool:
        unformed = planet.printed == "transdim" and planet.id not in player.gaiaformers
        build = project_on if unformed and state.owner(planet.id) is None else mine_on
        return bool((move := build(state, seat, planet.id, way)) and is_open(move.warnings) and planned(move).can_pay)

    def length(planet: Planet) -> int:
        at = hex_of(state, planet.id)
        return min(distance(at, base) for base in bases) if at and bases else 0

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
