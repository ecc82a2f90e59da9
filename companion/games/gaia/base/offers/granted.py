"""Moves that an action brings, each together with that action."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from companion.core.kit import Offer, entry, link
from companion.core.rules import Begun
from companion.games.gaia.base.asking import Way, is_open, nearby, on_a_map, sheets_for
from companion.games.gaia.base.components.effects import Grant
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import RANGE_A_QIC
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.offers.actions import action, open_actions
from companion.games.gaia.base.offers.building import mine_on, mine_sites, project_on, project_sites, upgrades_on
from companion.games.gaia.base.plans import Plan, plans
from companion.games.gaia.base.state import GaiaState


class Opening(NamedTuple):
    """An action that brings a move, tried once for all planets."""

    name: str
    grant: Grant
    begun: Begun[GaiaState]


def opening(state: GaiaState, seat: int, name: str) -> Opening | None:
    grant = state.rules.actions[name].grant
    begun = state.rules.book.begin(state, entry("use", seat, action=name)) if grant else None
    return Opening(name, grant, begun) if grant and begun else None


def actions_that_bring(state: GaiaState, seat: int, payable_only: bool = False, kind: str = "") -> list[str]:
    """Those that the player can still take in this round, their own first; with a `kind`, those that bring it."""
    grants = {name: state.rules.actions[name].grant for name in open_actions(state, seat, "use")}
    names = [name for name, grant in grants.items() if grant and (not kind or kind in grant.kinds)]
    taking = zip(names, plans(state, (action(state, seat, name) for name in names)), strict=True)
    return [name for name, one in taking if is_open(one.warnings) and (one.can_pay or not payable_only)]


def granted_move(state: GaiaState, seat: int, grant: Grant, planet: Planet, way: Way) -> Offer | None:
    """What these terms let the player do on a planet."""
    if "upgrade" in grant.kinds:
        return next((one for one in upgrades_on(state, seat, planet.id, way) if one.move.to == grant.to), None)
    unformed = planet.printed == "transdim" and planet.id not in state.players[seat].gaiaformers
    if unformed and "gaiaformer" in grant.kinds and state.owner(planet.id) is None:
        return project_on(state, seat, planet.id, way)
    return mine_on(state, seat, planet.id, way) if "mine" in grant.kinds else None


def brought_by(state: GaiaState, seat: int, name: str) -> dict[str, Plan]:
    """By planet, the action with each move that it can bring."""
    if not (first := opening(state, seat, name)):
        return {}
    move_on = partial(granted_move, state, seat, first.grant, way=Way(begun=first.begun))
    found = {
        planet.id: move for planet in state.setup.planets.values() if not planet.lost and (move := move_on(planet))
    }
    return dict(zip(found, plans(state, found.values()), strict=True))


def helped(state: GaiaState, seat: int, grant: Grant, planets: Iterable[str]) -> Iterator[Planet]:
    """Those of these planets where a move has any use for these terms."""
    player = state.players[seat]
    due = player.grant("mine") or player.grant("gaiaformer")
    in_range = nearby(state, seat, (due.range if due else 0) - RANGE_A_QIC) if grant.range else ()
    for planet in map(state.rules.planets.__getitem__, planets):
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


def _sites(state: GaiaState, seat: int, grant: Grant, kind: str) -> Iterable[str]:
    player = state.players[seat]
    if kind == "upgrade":
        return player.structures
    if kind == "mine":
        sites = mine_sites(state, seat)
        return (planet.id for planet in sites if planet.printed != "transdim" or state.owner(planet.id) is not None)
    # An instant project takes no tokens.
    formable = (planet.id for planet in state.setup.planets.values() if planet.printed == "transdim")
    return (site for site in (formable if grant.free else project_sites(state, seat)) if state.owner(site) is None)


def with_actions(state: GaiaState, seat: int, kind: str, usual: bool = True) -> Iterator[Offer]:
    """On a map, the usual way to a planet nearby is with the first action that helps there."""
    if not (state.setup.logs_moves and (on_a_map(state) or not usual)):
        return
    names = actions_that_bring(state, seat, payable_only=True, kind=kind)
    near = set(nearby(state, seat)) if names and on_a_map(state) else set()
    for name in names:
        grant = state.rules.actions[name].grant
        assert grant
        sites = [site for site in _sites(state, seat, grant, kind) if site in near or not usual]
        planets = list(helped(state, seat, grant, sites))
        wanted = [planet for planet in planets if (planet.id in near) == usual]
        near.difference_update(planet.id for planet in planets)
        if wanted and (first := opening(state, seat, name)):
            for planet in wanted:
                sheets = sheets_for(state, planet.id, link("actions"), link("granted", action=name))
                if move := granted_move(state, seat, grant, planet, Way(sheets=sheets, begun=first.begun)):
                    yield move
