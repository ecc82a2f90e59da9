"""A planet's card: each way to make a move there, with its price, its payment, its points and who may charge."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Message, Offer, Sheet, capital, in_all, joined, link
from companion.games.gaia.base.asking import fits, is_open
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import with_points
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.offers.building import (
    granted_move,
    helped,
    mine_on,
    open_grants,
    opening,
    project_on,
    swap_on,
    upgrades_on,
)
from companion.games.gaia.base.plans import Payment, Plan, pay_otherwise, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import disc_of
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.lights import card_spot
from companion.games.gaia.starmap.looks import Look, look_of
from companion.games.gaia.starmap.pieces import as_drawn
from companion.games.gaia.starmap.state import charges_offered, hex_of, who_may_charge

_IN_A_ROW = 3


class Button(NamedTuple):
    choice: Choice
    look: Look
    points: float
    price: Mapping[str, int]
    payment: Payment


class PlanetCard(NamedTuple):
    ways: list[Button]
    # What the first way would change in the stock, if it is lit.
    change: Mapping[str, int]
    otherwise: list[Choice]
    asides: list[Choice]


class OnPlanet(NamedTuple):
    """What a module adds under the moves on a planet's card."""

    asides: Sequence[Choice] = ()
    # The number of the module's piece that the card was opened for. It then has only that one's moves.
    piece: int | None = None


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


def _ways(shown: list[tuple[Look, Plan]]) -> Iterator[Button]:
    tried = {look.scores_as: plan for look, plan in reversed(shown) if look.scores_as}
    for look, plan in shown:
        points = tried.get(look.scores_as, plan).points
        label, detail = with_points(look.label, points), joined("semicolons", look.detail, plan.payment.words)
        choice = Choice(label, plan.to, detail, primary=look.fits and plan.can_pay)
        yield Button(choice, look, points, in_all(plan.price), plan.payment)


def _shown(state: GaiaState, planet: Planet, plans: list[Plan]) -> list[tuple[Look, Plan]]:
    """The lit ones first. An action that cannot be paid for only fills up the first row, as Actions has it too."""
    looks = [(look_of(state, planet, plan), plan) for plan in plans]
    spare = [(look, plan) for look, plan in looks if look.octagon and not plan.can_pay]
    others = [(look, plan) for look, plan in looks if plan.can_pay or not look.octagon]
    others.sort(key=lambda pair: (pair[0].minor, not (pair[0].fits and pair[1].can_pay)))
    return others + spare[: max(0, _IN_A_ROW - len(others))]


def planet(state: GaiaState, ask: Ask) -> Sheet:
    picked = state.setup.planets[ask.maybe("planet", state.setup.planets) or next(iter(state.setup.planets))]
    correct = Choice(Message("Correct what stands here"), link("place", planet=picked.id), icon="edit")
    drawn = as_drawn(state, picked)
    title = capital(disc_of(state, drawn).choice.label)
    if not (at := hex_of(state, picked.id)):
        return Sheet(title, [Group("", [correct])])
    asides, piece = map_slots.PLANET_CARD.first(state.rules, state, ask, picked) or OnPlanet()
    shown = _shown(state, picked, plans_on(state, ask.seat, picked.id, piece))
    ways = list(_ways(shown))
    card = PlanetCard(
        ways,
        shown[0][1].change if ways and ways[0].choice.primary and state.setup.keeps_stocks else {},
        pay_otherwise((look.label, plan) for look, plan in shown),
        [*asides, correct],
    )
    builds = any(plan.move.kind in ("mine", "upgrade") for _, plan in shown)
    offered = charges_offered(state, ask.seat, at) if builds else {}
    return Sheet(
        title,
        note=who_may_charge(state, offered) if offered else "",
        template="starmap/card",
        data=card,
        shape="card",
        spot=card_spot(state, at, offered),
        icon=f"planet-{drawn.printed}",
        tone=drawn.printed,
    )
