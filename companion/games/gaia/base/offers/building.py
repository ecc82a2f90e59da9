"""Moves that put something on the map: plainly, or together with the action that brings them."""

from collections.abc import Collection, Iterable, Iterator

from companion.core.kit import Offer, entry, link, of_kind
from companion.games.gaia.base.asking import PLAINLY, Way, fits, is_open, nearby, offer, offer_by, on_a_map, sheets_for
from companion.games.gaia.base.components.effects import LOST_PLANET, Grant
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import RANGE_A_QIC
from companion.games.gaia.base.counts import figure, spare_gaiaformers
from companion.games.gaia.base.entries import Upgrade
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.offers.actions import action, open_actions
from companion.games.gaia.base.plans import SHORTAGES, plans
from companion.games.gaia.base.rules.power import lacks_tokens, project_tokens
from companion.games.gaia.base.rules.structures import in_supply, upgrades_of
from companion.games.gaia.base.state import GaiaState

_GRANTED = [link("granted")]


def starts(state: GaiaState, seat: int) -> list[Offer]:
    homes = (planet.id for planet in state.setup.planets.values() if planet.type == state.players[seat].faction.home)
    found = (offer(state, entry("start", seat, planet=planet), sheets=[link("start")]) for planet in homes)
    return [move for move in found if move and fits(move, "too-many-starts")]


def mine_on(state: GaiaState, seat: int, planet: str, way: Way = PLAINLY) -> Offer | None:
    return offer_by(state, way, entry("mine", seat, planet=planet))


def is_unformed(state: GaiaState, seat: int, planet: Planet) -> bool:
    """Whether it takes a gaiaformer before this player's mine, as far as the log tells."""
    formed = state.players[seat].gaiaformers
    return planet.printed == "transdim" and planet.id not in formed and state.owner(planet.id) is None


def granted_kind(state: GaiaState, seat: int, grant: Grant, planet: Planet) -> str:
    """The kind of move that these terms bring on a planet. Offers and sheets both go by this."""
    return "gaiaformer" if "gaiaformer" in grant.kinds and is_unformed(state, seat, planet) else grant.kinds[0]


def mine_sites(state: GaiaState, seat: int) -> list[Planet]:
    """None if the player has no mine left. Without a map, any transdim planet may have been formed."""
    player, built = state.players[seat], state.built
    if not in_supply(player, "mine"):
        return []
    shares, unformed = player.can(Ability.SHARE), "transdim" if on_a_map(state) else None
    return [
        planet
        for planet in state.setup.planets.values()
        if (
            shares
            if planet.id in built
            else not planet.lost and (planet.printed != unformed or planet.id in player.gaiaformers)
        )
    ]


def _in_reach(state: GaiaState, seat: int, grant: Grant | None, usual: bool) -> Collection[str]:
    if not usual:
        return state.setup.planets
    return {*nearby(state, seat, grant.range if grant else 0), *state.players[seat].gaiaformers}


def mines(state: GaiaState, seat: int, usual: bool) -> Iterator[Offer | None]:
    player, grant = state.players[seat], state.players[seat].grant("mine")
    in_reach = _in_reach(state, seat, grant, usual)
    for planet in mine_sites(state, seat):
        if planet.id in in_reach and (not grant or granted_kind(state, seat, grant, planet) == "mine"):
            sheets = _GRANTED if grant else sheets_for(state, planet.id, link("mine"))
            yield mine_on(state, seat, planet.id, Way(sheets=sheets))
    if LOST_PLANET in player.follow_ups and not on_a_map(state):
        places = (planet.id for planet in state.setup.planets.values() if planet.lost)
        yield from (mine_on(state, seat, place, Way(sheets=[link("mine", how="lost")])) for place in places)


def _with_tokens(state: GaiaState, seat: int, way: Way) -> Way:
    """Where the app holds the bowls, a gaiaformer's tokens are an entry of their own, as far as they go.

    With resources the gaiaformer takes them itself, all but the brainstone.
    """
    player, options = way.then(state).players[seat], state.setup.options
    with_stone = player.bowls.needs_stone(needed := project_tokens(player))
    amount = int(with_stone) if options.track_resources else min(needed, player.bowls.in_bowls)
    if not (options.track_bowls and amount):
        return way
    sent = entry("power", seat, move="gaia", amount=amount, brainstone=with_stone or None)
    return way._replace(begun=state.rules.book.begin(way.begun or state, sent) or way.begun)


def project_on(state: GaiaState, seat: int, planet: str, way: Way = PLAINLY) -> Offer | None:
    if state.rules.planets[planet].printed != "transdim":
        return None
    return offer_by(state, _with_tokens(state, seat, way), entry("gaiaformer", seat, planet=planet))


def project_sites(state: GaiaState, seat: int, takes_tokens: bool = True) -> list[Planet]:
    """None if the player lacks a gaiaformer or the tokens, which spares a trial of each. Ore can buy tokens."""
    player = state.players[seat]
    bought = figure(player, "ore") if state.setup.keeps_stocks else 0
    if not spare_gaiaformers(player) or (takes_tokens and lacks_tokens(state, seat, project_tokens(player) - bought)):
        return []
    taken = state.occupied
    return [one for one in state.setup.planets.values() if one.printed == "transdim" and one.id not in taken]


def projects(state: GaiaState, seat: int, usual: bool) -> Iterator[Offer | None]:
    grant = state.players[seat].grant("gaiaformer")
    if (grant or on_a_map(state)) and (sites := project_sites(state, seat, not (grant and grant.free))):
        in_reach, begun = _in_reach(state, seat, grant, usual), _with_tokens(state, seat, PLAINLY).begun
        for planet in (planet.id for planet in sites if planet.id in in_reach):
            sheets = _GRANTED if grant else sheets_for(state, planet)
            yield offer(state, entry("gaiaformer", seat, planet=planet), sheets=sheets, begun=begun)


def upgrades_on(state: GaiaState, seat: int, planet: str, way: Way = PLAINLY) -> list[Offer[Upgrade]]:
    player, found = state.players[seat], []
    if not (standing := player.structures.get(planet)):
        return []
    possible = upgrades_of(player, planet)
    pickers = [link("upgrade")] if standing == "mine" else [link("upgrade"), link("upgrade", planet=planet)]
    for to in player.faction.upgrades_from:
        if to in possible and in_supply(player, to):
            sheets = way.sheets or (_GRANTED if player.grant("upgrade", to) else sheets_for(state, planet, *pickers))
            move = offer(state, entry("upgrade", seat, planet=planet, to=to), sheets=sheets, begun=way.begun)
            found.append(fits(move, "action-used", *SHORTAGES))
    return of_kind(Upgrade, filter(None, found))


def upgrades(state: GaiaState, seat: int) -> Iterator[Offer]:
    return (move for planet in state.players[seat].structures for move in upgrades_on(state, seat, planet))


def swap_on(state: GaiaState, seat: int, planet: str) -> Offer | None:
    sheets = sheets_for(state, planet, link("actions"), link("swap"))
    return offer(state, entry("swap", seat, planet=planet), sheets=sheets)


def swaps(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    player = state.players[seat]
    return (swap_on(state, seat, planet) for planet in player.structures if player.can(Ability.SWAP))


def stations(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    """On a map, that lists them with their hexes."""
    if state.players[seat].can(Ability.SPACE_STATIONS) and not on_a_map(state):
        yield offer(state, entry("space-station", seat), sheets=[link("actions")])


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
    taking = plans(state, (action(state, seat, name) for name in grants))
    payable = {one.entries[-1]["action"] for one in taking if is_open(one.warnings) and one.can_pay}
    return {name: grant for name, grant in grants.items() if name in payable}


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
