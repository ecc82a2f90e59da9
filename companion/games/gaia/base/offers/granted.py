"""Moves that an action brings, each together with that action."""

from collections.abc import Collection, Iterable, Iterator

from companion.core.kit import Offer, entry, link
from companion.games.gaia.base.asking import Way, is_open, nearby, on_a_map, sheets_for
from companion.games.gaia.base.components.effects import Grant
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import RANGE_A_QIC
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.offers.actions import action, open_actions
from companion.games.gaia.base.offers.building import (
    granted_kind,
    is_unformed,
    mine_on,
    mine_sites,
    project_on,
    project_sites,
    upgrades_on,
)
from companion.games.gaia.base.plans import plans
from companion.games.gaia.base.state import GaiaState


def opening(state: GaiaState, seat: int, name: str) -> Way | None:
    """The way of a move that begins with this action, which is tried once for all planets."""
    begun = state.rules.book.begin(state, entry("use", seat, action=name))
    return Way(sheets=[link("actions"), link("granted", action=name)], begun=begun) if begun else None


def open_grants(state: GaiaState, seat: int) -> dict[str, Grant]:
    """By action, what those bring that the player can still take in this round. Their own come first."""
    return {name: grant for name in open_actions(state, seat, "use") if (grant := state.rules.actions[name].grant)}


def payable_grants(state: GaiaState, seat: int, kinds: Collection[str]) -> dict[str, Grant]:
    """Those of them that bring a move of these kinds, and that the player can pay for."""
    grants = {name: grant for name, grant in open_grants(state, seat).items() if not set(grant.kinds).isdisjoint(kinds)}
    taking = zip(grants, plans(state, (action(state, seat, name) for name in grants)), strict=True)
    return {name: grants[name] for name, one in taking if is_open(one.warnings) and one.can_pay}


def granted_move(state: GaiaState, seat: int, grant: Grant, planet: Planet, way: Way) -> Offer | None:
    """What these terms let the player do on a planet."""
    kind = granted_kind(state, seat, grant, planet)
    if kind == "upgrade":
        return next((one for one in upgrades_on(state, seat, planet.id, way) if one.move.to == grant.to), None)
    return (mine_on if kind == "mine" else project_on)(state, seat, planet.id, way)


def helped(state: GaiaState, seat: int, grant: Grant, planets: Iterable[Planet]) -> Iterator[Planet]:
    """Those of these planets where a move has any use for these terms."""
    player = state.players[seat]
    due = player.grant("mine") or player.grant("gaiaformer")
    in_range = nearby(state, seat, (due.range if due else 0) - RANGE_A_QIC) if grant.range else ()
    for planet in planets:
        if "upgrade" in grant.kinds:
            helps = player.structures.get(planet.id) == player.faction.upgrades_from[grant.to]
        elif planet.id in player.structures or planet.id in player.gaiaformers:
            helps = False
        elif grant.steps:
            terms = mine_terms(state, seat, planet)
            helps = min(grant.steps, terms.steps) > terms.free_steps
        else:
            helps = planet.id not in in_range if grant.range else planet.printed == "transdim"
        if helps:
            yield planet


def _sites(state: GaiaState, seat: int, grant: Grant, kinds: Collection[str]) -> Iterator[Planet]:
    wanted = set(grant.kinds).intersection(kinds)
    if "upgrade" in wanted:
        yield from (state.rules.planets[planet] for planet in state.players[seat].structures)
    if "mine" in wanted:
        yield from (planet for planet in mine_sites(state, seat) if not is_unformed(state, seat, planet))
    if "gaiaformer" in wanted:
        yield from project_sites(state, seat, takes_tokens=not grant.free)


def with_actions(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterator[Offer | None]:
    """Only on a map are any usual: on each planet nearby, that with the first action that helps there."""
    if not (on_a_map(state) if usual else state.setup.logs_moves) or not (grants := payable_grants(state, seat, kinds)):
        return
    left = set(nearby(state, seat) if usual else state.rules.planets)
    for name, grant in grants.items():
        planets = list(helped(state, seat, grant, (one for one in _sites(state, seat, grant, kinds) if one.id in left)))
        if planets and (way := opening(state, seat, name)):
            for planet in planets:
                sheets = sheets_for(state, planet.id, *way.sheets)
                yield granted_move(state, seat, grant, planet, Way(sheets=sheets, begun=way.begun))
        if usual:
            left -= {planet.id for planet in planets}
