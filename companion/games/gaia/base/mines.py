"""What a mine on a planet takes, pays and sets off."""

from dataclasses import dataclass, field
from enum import Enum

from companion.core.kit import Price, Term, costs
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import ANY_DISTANCE, NOTHING, Gain, Grant, When
from companion.games.gaia.base.components.phrases import payment, payment_and_range
from companion.games.gaia.base.components.planets import Planet, terraforming_steps
from companion.games.gaia.base.components.prices import goods_in, paid_for, priced
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tracks import STEP_ORE
from companion.games.gaia.base.counts import has_institute, planet_types
from companion.games.gaia.base.entries import Founding, Mine
from companion.games.gaia.base.sources import BUILDING, GAIA_PLANETS, RANGE, TERRAFORMING
from companion.games.gaia.base.state import GaiaState


@dataclass(slots=True)
class Terms:
    shared: bool
    steps: int = 0
    free_steps: int = 0
    # Of the mine itself.
    price: Gain = STRUCTURES["mine"].price
    reward: Gain = NOTHING
    # Whether the log can tell how many QIC its range takes.
    knows_range: bool = False
    # What it sets off, once each, beside being a mine and its steps.
    events: list[Enum] = field(default_factory=list)
    # What a picker should say of it, beside its price.
    remarks: list[Term] = field(default_factory=list)


def places_lost_planet(state: GaiaState, planet: Planet) -> bool:
    """A mine that shares it is like any other."""
    return planet.lost and state.owner(planet.id) is None


def grant_for(state: GaiaState, sent: Founding) -> Grant | None:
    """The better terms that this mine or gaiaformer has."""
    if not sent.takes_grants or places_lost_planet(state, state.rules.planets[sent.planet]):
        return None
    return state.players[sent.seat].grant(sent.kind)


def mine_terms(state: GaiaState, seat: int, planet: Planet, takes_grants: bool = True) -> Terms:
    """Before it is built."""
    player, terms = state.players[seat], Terms(shared=state.owner(planet.id) is not None)
    if not terms.shared:
        terms.steps = terraforming_steps(player.faction.home, planet)
        terms.events += [When.GAIA_MINE] * (planet.type == "gaia")
    reward = player.faction.for_sharing if terms.shared else player.faction.for_new_type
    if any(reward) and has_institute(player) and (terms.shared or planet.type not in planet_types(player)):
        terms.reward = reward
    slots.MINE_TERMS.ask(state.rules, state, seat, planet, terms)
    if places_lost_planet(state, planet):
        terms.price = NOTHING
    elif takes_grants and (grant := player.grant("mine")):
        terms.price = NOTHING if grant.free else terms.price
        terms.free_steps = min(terms.steps, grant.steps)
        terms.knows_range |= grant.range == ANY_DISTANCE
    return terms


def price_of_mine(state: GaiaState, sent: Mine) -> Price:
    """But for range, which a map adds."""
    player, planet = state.players[sent.seat], state.rules.planets[sent.planet]
    terms = mine_terms(state, sent.seat, planet, sent.takes_grants)
    ore = (terms.steps - terms.free_steps) * STEP_ORE[player.research["terraforming"]]
    fee = player.faction.gaia_fee if planet.printed == "gaia" and not terms.shared else NOTHING
    return priced(terms.price, BUILDING) + costs(TERRAFORMING, ore=ore) + priced(fee, GAIA_PLANETS)


def bill(terms: Terms, price: Price) -> Term:
    goods = goods_in(paid_for(price, BUILDING, TERRAFORMING, GAIA_PLANETS, RANGE)).words
    if not terms.knows_range:
        return payment_and_range(goods) if goods else Term("pay-and-range", "Pay only QIC for range, if any.")
    return payment(goods) if goods else Term("pay", "The mine is free.")
