"""A player's offers as buttons."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.core.kit import Choice, Message, Offer, Text, entry, in_all, link, of_kind
from companion.games.truckin import offers
from companion.games.truckin.components import MOST_SOLD, STAGES, card_words, cargo_words
from companion.games.truckin.entries import (
    Attack,
    Clear,
    Control,
    Demand,
    Discard,
    DrawStage,
    Load,
    Move,
    Protect,
    Roll,
    RouteEntry,
    Sell,
)
from companion.games.truckin.rules.ship import sales_of
from companion.games.truckin.state import Sale, TruckinState
from companion.games.truckin.view.heaps import by_icon


@dataclass(frozen=True, slots=True)
class RoutePrice:
    length: int
    cards: Counter[str]
    missing: Counter[str]

    @property
    def words(self) -> Text:
        cards = card_words(self.cards)
        return (
            Message("{cards}; you lack {more}", cards=cards, more=card_words(self.missing)) if self.missing else cards
        )


class Button(NamedTuple):
    choice: Choice
    # By icon, the cards or cargo that it shows in place of its detail.
    things: Mapping[str, int] = {}


@dataclass(slots=True)
class Moves:
    """Moves by where they are tapped: on a route, on a planet, or under the map."""

    hint: Text = ""
    routes: dict[int, Choice] = field(default_factory=dict)
    planets: dict[int, Choice] = field(default_factory=dict)
    buttons: list[Button] = field(default_factory=list)
    # By length, of the routes on offer and those that only the cards are lacking for.
    prices: dict[int, RoutePrice] = field(default_factory=dict)
    # By planet, what the player's hold would sell for.
    takings: dict[int, int] = field(default_factory=dict)
    # The sale that the first button makes, and the route that it flies to get there.
    sale: list[Sale] = field(default_factory=list)
    course: int | None = None
    # The cards that the first button pays, or else those that any route on offer takes.
    paying: Counter[str] = field(default_factory=Counter)

    def __bool__(self) -> bool:
        return bool(self.routes or self.planets or self.buttons)


def _choose(sheet: str) -> Button:
    return Button(Choice(Message("Choose"), link(sheet), icon="edit"))


def best_sale(state: TruckinState, seat: int, planet: int) -> list[Sale]:
    """From the hold as it is, the cargo in most demand there."""
    hold, demand = state.players[seat].hold, state.demand[planet]
    wanted = sorted((colour for colour in demand if demand[colour]), key=lambda colour: -demand[colour])
    sold = Counter([colour for colour in wanted for _ in range(min(MOST_SOLD, hold[colour]))][:MOST_SOLD])
    return [Sale(demand[colour], count, colour, planet) for colour, count in sold.items()]


def stage_choices(state: TruckinState) -> dict[str, Choice]:
    cards = {offer.move.stage: offer for offer in of_kind(DrawStage, offers.stage_cards(state))}
    return {stage: Choice(STAGES[stage].name, card.to, icon=f"stage-{stage}") for stage, card in cards.items()}


def _add_route(moves: Moves, state: TruckinState, offer: Offer[RouteEntry]) -> None:
    seat, number, route = offer.move.seat, offer.move.route, state.routes[offer.move.route]
    cards, label = in_all(offer.price), state.setup.route_name(number)
    price = RoutePrice(route.length, cards, state.cards.missing(seat, cards) if state.cards else Counter())
    detail = Message("for {price}", price=price.words)
    if isinstance(offer.move, Control):
        detail = Message("{points:signed} for {price}", points=offer.points, price=price.words)
    elif isinstance(offer.move, Move):
        label = Message("Fly to {planet}", planet=state.setup.planet_name(route.other_end(state.freighter(seat))))
    moves.prices[route.length] = price
    if not price.missing:
        moves.routes[number] = Choice(label, offer.to, detail)
        moves.paying |= cards


def _add_trips(moves: Moves, state: TruckinState, seat: int, suggests: bool) -> None:
    """A tap on a planet flies there by the shortest route, and sells. The trip that sells for most gets a button."""
    routes, here = state.routes, state.freighter(seat)
    ways = {routes[n].other_end(here): n for n in sorted(moves.routes, key=lambda n: -routes[n].length)}
    for planet in sorted(ways, key=lambda planet: (-moves.takings[planet], routes[ways[planet]].length)):
        moves.planets[planet] = flight = moves.routes[ways[planet]]
        if not (sales := best_sale(state, seat, planet)):
            continue
        entries = [*flight.entries, entry("sell", seat, cargo={sale.colour: sale.cargo for sale in sales})]
        label = Message("Fly to {planet} and sell", planet=state.setup.planet_name(planet))
        fare = moves.prices[routes[ways[planet]].length].cards
        detail = Message("{points:signed} for {price}", points=moves.takings[planet], price=card_words(fare))
        moves.planets[planet] = Choice(label, entries, detail)
        if suggests and not moves.buttons:
            moves.hint = Message("tap a route or a planet")
            moves.buttons.append(Button(Choice(Message("Fly, sell"), entries, detail, primary=True), fare))
            moves.sale, moves.course, moves.paying = sales, ways[planet], fare


def _add_trade(
    moves: Moves, state: TruckinState, seat: int, sales: list[Offer[Sell]], loads: list[Offer[Load]]
) -> None:
    here = state.freighter(seat)
    if sales:
        moves.sale, moves.paying = sales_of(state, seat, sales[0].move.cargo), Counter()
        label = Message("Sell {points:signed}", points=moves.takings[here])
        moves.planets[here] = Choice(label, sales[0].to, cargo_words(sales[0].move.cargo))
        moves.buttons.append(Button(Choice(Message("Sell"), sales[0].to, primary=True)))
    for load in loads[:1]:
        choice = Choice(Message("Load"), load.to, cargo_words(load.move.cargo), primary=not sales)
        moves.buttons.append(Button(choice, by_icon(state.setup, load.move.cargo)))
    if len(sales) > 1 or (loads and sum(state.cargo[here].values()) > 1):
        moves.buttons.append(_choose("sell" if len(sales) > 1 else "load"))
    ways = ((Message("sell"), sales), (Message("load"), loads), (Message("fly on"), moves.routes))
    moves.hint = Message("{ways:or}", ways=[way for way, possible in ways if possible])


def _add(moves: Moves, state: TruckinState, offer: Offer) -> None:
    match offer.move:
        case Demand(planet=planet):
            moves.planets[planet] = Choice(state.setup.planet_name(planet), next(iter(offer.sheets), offer.to))
        case Discard(seat=seat, cards=cards):
            moves.hint = Message("discard {count} of your cards", count=sum(cards.values()))
            moves.buttons.append(Button(Choice(Message("Discard"), offer.to, card_words(cards), primary=True), cards))
            moves.paying = Counter(cards)
            if state.cards and len(+state.cards.hands[seat]) > 1:
                moves.buttons.append(_choose("discard"))
        case Roll():
            moves.hint = Message("roll for the attack ship")
            roll = Choice(Message("Roll the die"), offer.to, icon="die-5", primary=True, roll=offer.roll)
            moves.buttons += map(Button, [roll, *(Choice(Message("We rolled our own"), to) for to in offer.sheets)])
        case Clear():
            moves.hint = Message("take the attack ship off?")
            moves.buttons.append(Button(Choice(Message("Take the attack ship off"), offer.to, primary=True)))
        case Attack(route=route):
            owner = (
                state.name(state.owners[route])
                if route in state.owners
                else Message.in_context("a route without an owner", "free")
            )
            detail = Message("{owner}: blocks it", owner=owner)
            if route in state.mined:
                detail = Message("{owner}: clears its mines", owner=owner)
            moves.routes[route] = Choice(state.setup.route_name(route), offer.to, detail)


_HINTS = {
    "demand": Message("tap a planet to add demand"),
    "control": Message("tap a route to take it"),
    "ship": Message("tap a route to fly it"),
    "protect": Message("tap a route to mine it"),
    "attack": Message("tap a route to attack it"),
}


def moves_of(state: TruckinState, seat: int, in_turn: bool = True) -> Moves:
    takings = {n: sum(sale.points for sale in best_sale(state, seat, n)) for n in range(len(state.demand))}
    if not (state.turn and offers.may_move(state, seat)):
        return Moves(takings=takings)
    # Paper cards can pay for anything, so this finds the routes that are too dear as well.
    found = list(offers.in_this_stage(state if state.turn.stage == "attack" else replace(state, cards=None), seat))
    moves = Moves(_HINTS[state.turn.stage], takings=takings)
    for offer in found:
        _add(moves, state, offer)
    for on_route in of_kind(RouteEntry, found):
        if isinstance(on_route.move, Control | Move | Protect):
            _add_route(moves, state, on_route)
    sales, loads = of_kind(Sell, found), of_kind(Load, found)
    if sales or loads:
        _add_trade(moves, state, seat, sales, loads)
    if state.turn.stage == "ship":
        _add_trips(moves, state, seat, in_turn)
    if not in_turn:
        moves.paying = Counter()
    return moves
