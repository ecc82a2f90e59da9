"""Deliveries and their answers, and building by a ship whose place the log lacks."""

from collections.abc import Collection, Iterable, Iterator

from companion.core.kit import Json, Link, Offer, entry, link, of_kind
from companion.games.gaia.base.asking import (
    PLAINLY,
    Lister,
    Way,
    fits,
    largest_charge,
    offer,
    offer_by,
    on_a_map,
)
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.offers.building import mine_on, mine_sites
from companion.games.gaia.base.plans import SHORTAGES
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.spaceships.components import DELIVERY_TILE
from companion.games.gaia.spaceships.entries import Deliver, Receive
from companion.games.gaia.spaceships.fleet import launches
from companion.games.gaia.spaceships.state import Delivery, bonus, options_of, trade_of

_DESPITE = ("no-ship", "out-of-range", *SHORTAGES)


def by_any_ship(state: GaiaState, seat: int, **fields: object) -> Way:
    """For a ship whose place the log lacks. Its pickers show no price, so they begin no action that has one."""
    return Way(fields, begun=next(launches(state, seat, free_only=True)))


def each_delivery_to(state: GaiaState, seat: int, planet: str, way: Way, usual: bool = False) -> Iterator[Offer]:
    """For each reward, with a token of the player's own and then with a wild one.

    All are on one sheet. The last reward is enough to hold that, since it is another whenever the choice has grown.
    """
    options = bonus(state.players[seat]).options
    for wild in (None, True) if options_of(state).wild_tokens else (None,):
        for rewards in options[-1:] if usual else options:
            sent = entry("deliver", seat, planet=planet, wild=wild, rewards=list(rewards))
            if not (move := fits(offer_by(state, way, sent), *_DESPITE)):
                break  # no other reward would fare better
            yield move


def deliveries_to(state: GaiaState, seat: int, planet: str, way: Way = PLAINLY) -> list[Offer[Deliver]]:
    return of_kind(Deliver, each_delivery_to(state, seat, planet, way))


def to_any_owner(state: GaiaState, seat: int, planet: str, way: Way, usual: bool = False) -> Iterator[Offer]:
    """Where the log has no owner, the next player's mine stands in until the picker has asked."""
    unlogged = {"owner": (seat + 1) % len(state.players), "building": "mine"} if state.owner(planet) is None else {}
    return each_delivery_to(state, seat, planet, way._replace(fields=unlogged), usual)


def planets_of_rivals(state: GaiaState, seat: int) -> list[str]:
    rivals = (player for player in state.players if player is not state.players[seat])
    return [planet for player in rivals for planet in player.structures if planet not in player.shared]


def delivery_sheet(state: GaiaState, seat: int, planet: str) -> Link:
    """A phone holds a sheet until its address or its offers change, so the address has what else this one shows."""
    if state.setup.logs_moves:
        return link("deliver", planet=planet)
    player, named = state.players[seat], trade_of(state).named.get(planet, ())
    shown = (int(DELIVERY_TILE in player.tiles), player.booster or "", player.research["trade-bonus"], *named)
    return link("deliver", planet=planet, assuming=".".join(map(str, shown)))


def _deliveries(state: GaiaState, seat: int, usual: bool) -> Iterator[Offer]:
    """To the planets that the log has an owner for, or to any if the table does not log who builds where."""
    anywhere = (one.id for one in state.setup.planets.values() if not one.lost or state.owner(one.id) is not None)
    way = by_any_ship(state, seat)
    for planet in planets_of_rivals(state, seat) if state.setup.logs_moves else anywhere:
        sheets = [link("deliver"), delivery_sheet(state, seat, planet)]
        yield from to_any_owner(state, seat, planet, way._replace(sheets=sheets), usual and not state.setup.logs_moves)


def _mines(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    way = by_any_ship(state, seat, by_ship=True)._replace(sheets=[link("mine"), link("mine", how="ship")])
    for planet in mine_sites(state, seat) if figure(state.players[seat], "ships") else ():
        yield mine_on(state, seat, planet.id, way)


def answers_to(state: GaiaState, delivery: Delivery, offered: int) -> list[Offer[Receive]]:
    """Each charge that can be taken, the largest first; a token; nothing."""

    def taking(take: str, power: int | None = None) -> Json:
        return entry("receive", delivery.owner, take=take, power=power, planet=delivery.planet, sender=delivery.sender)

    most = largest_charge(state, offered, lambda power: taking("charge", power))
    answers = (*(taking("charge", power) for power in range(most, 0, -1)), taking("token"), taking("nothing"))
    return of_kind(Receive, (move for sent in answers if (move := offer(state, sent))))


def _answers(state: GaiaState, seat: int) -> Iterator[Offer]:
    waiting = (delivery for delivery in trade_of(state).deliveries if delivery.owner == seat)
    return (move for delivery in waiting for move in answers_to(state, delivery, delivery.power))


def by_a_ship_anywhere(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterator[Offer | None]:
    if "deliver" in kinds:
        yield from _deliveries(state, seat, usual)
    # On a map, these would make the card of every free planet a usual one.
    if "mine" in kinds and not (usual and on_a_map(state)):
        yield from _mines(state, seat)


def turns(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterable[Offer | None]:
    return () if on_a_map(state) else by_a_ship_anywhere(state, seat, kinds, usual)


OFFERS: dict[str, Lister] = {"receive": _answers}
