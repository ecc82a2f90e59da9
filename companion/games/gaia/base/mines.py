"""What a mine on a planet takes, pays and sets off."""

from dataclasses import dataclass, field
from enum import Enum

from companion.core.messages import Counted, Message, Term
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import ANY_DISTANCE, NOTHING, Gain, When, total
from companion.games.gaia.base.components.phrases import payment, payment_and_range
from companion.games.gaia.base.components.planets import Planet, terraforming_steps
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tracks import STEP_ORE
from companion.games.gaia.base.counts import has_institute, planet_types
from companion.games.gaia.base.state import GaiaState, Player


@dataclass(slots=True)
class Terms:
    shared: bool
    steps: int = 0
    price: Gain = STRUCTURES["mine"].price
    reward: Gain = NOTHING
    # The QIC for range of a mine that was granted, if a module can tell.
    range_qic: int | None = None
    # What it sets off, once each, beside its steps.
    events: list[Enum] = field(default_factory=lambda: [When.MINE])
    # What the price is made of, and what else the mine takes.
    remarks: list[Term] = field(default_factory=list)

    @property
    def triggers(self) -> list[tuple[Enum, int]]:
        first, *others = ((event, 1) for event in self.events)
        return [first, (When.TERRAFORM, self.steps), *others]

    @property
    def bill(self) -> Term:
        goods = total(self.price, Gain(qic=self.range_qic or 0)).words
        if self.range_qic is None:
            return payment_and_range(goods) if goods else Term("pay-and-range", "Pay only QIC for range, if any.")
        return payment(goods) if goods else Term("pay", "The mine is free.")


def _add_prices(player: Player, planet: Planet, terms: Terms) -> None:
    grant, each = player.grant("mine"), STEP_ORE[player.research["terraforming"]]
    if grant and grant.free:
        terms.price = NOTHING
    if grant and grant.range == ANY_DISTANCE:
        terms.range_qic = 0
    free_steps = min(terms.steps, grant.steps if grant else 0)
    if free_steps:
        terms.remarks.append(Term("free-steps", Counted("{count} free step", "{count} free steps", count=free_steps)))
    if steps := terms.steps - free_steps:
        terms.price = total(terms.price, Gain(ore=steps * each))
        paid = Counted("{count} step at {ore} ore", "{count} steps at {ore} ore", count=steps, ore=each)
        terms.remarks.append(Term("steps", paid))
    if planet.printed == "gaia" and not terms.shared:
        terms.price = total(terms.price, player.faction.gaia_fee)
        terms.remarks.append(Term("gaia-fee", Message("{fee} for a Gaia planet", fee=player.faction.gaia_fee.words)))


def unpriced_terms(state: GaiaState, seat: int, planet: Planet) -> Terms:
    """Before it is built: all that scoring it needs."""
    player, terms = state.players[seat], Terms(shared=state.owner(planet.id) is not None)
    if not terms.shared:
        terms.steps = terraforming_steps(player.faction.home, planet)
        terms.events += [When.GAIA_MINE] * (planet.type == "gaia")
    reward = player.faction.for_sharing if terms.shared else player.faction.for_new_type
    if any(reward) and has_institute(player) and (terms.shared or planet.type not in planet_types(player)):
        terms.reward = reward
    slots.MINE_TERMS.ask(state.rules, state, seat, planet, terms)
    return terms


def mine_terms(state: GaiaState, seat: int, planet: Planet) -> Terms:
    """With the price, which leaves out QIC for range."""
    terms = unpriced_terms(state, seat, planet)
    _add_prices(state.players[seat], planet, terms)
    return terms
