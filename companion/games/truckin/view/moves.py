"""A player's offers as buttons."""

from collections import Counter
from dataclasses import dataclass, field, replace

from companion.core.kit import Choice, Message, Offer, Text, in_all, link, of_kind
from companion.games.truckin import offers
from companion.games.truckin.components import STAGES, card_words, cargo_words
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
from companion.games.truckin.state import TruckinState

_CHOOSE = Message("Choose")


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


@dataclass(slots=True)
class Moves:
    """Moves by where they are tapped: on a route, on a planet, or beside the map."""

    hint: Text = ""
    routes: dict[int, Choice] = field(default_factory=dict)
    planets: dict[int, Choice] = field(default_factory=dict)
    other: list[Choice] = field(default_factory=list)
    # Routes that only the cards are lacking for. These cannot be tapped.
    too_dear: dict[int, Choice] = field(default_factory=dict)
    # Of such routes and those on offer, by length.
    prices: dict[int, RoutePrice] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.routes or self.planets or self.other)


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
    if price.missing:
        moves.too_dear[number] = Choice(label, None, detail)
    else:
        moves.routes[number] = Choice(label, offer.to, detail)


def _add_trade(moves: Moves, state: TruckinState, sales: list[Offer[Sell]], loads: list[Offer[Load]]) -> None:
    for best in sales[:1]:
        label = Message("Sell {points:signed}", points=best.points)
        moves.other.append(Choice(label, best.to, cargo_words(best.move.cargo), primary=True))
    for load in loads[:1]:
        moves.other.append(Choice(Message("Load"), load.to, cargo_words(load.move.cargo), primary=not sales))
    if len(sales) > 1:
        moves.other.append(Choice(_CHOOSE, link("sell"), icon="edit"))
    elif loads and sum(state.cargo[state.freighter(loads[0].move.seat)].values()) > 1:
        moves.other.append(Choice(_CHOOSE, link("load"), icon="edit"))
    ways = ((Message("sell"), sales), (Message("load"), loads), (Message("fly on"), moves.routes))
    moves.hint = Message("{ways:or}", ways=[way for way, possible in ways if possible])


def _add(moves: Moves, state: TruckinState, offer: Offer) -> None:
    match offer.move:
        case Demand(planet=planet):
            moves.planets[planet] = Choice(state.setup.planet_name(planet), next(iter(offer.sheets), offer.to))
        case Discard(seat=seat, cards=cards):
            moves.hint = Message("discard {count} of your cards", count=sum(cards.values()))
            moves.other.append(Choice(Message("Discard"), offer.to, card_words(cards), primary=True))
            if state.cards and len(+state.cards.hands[seat]) > 1:
                moves.other.append(Choice(_CHOOSE, link("discard"), icon="edit"))
        case Roll():
            moves.hint = Message("roll for the attack ship")
            moves.other.append(Choice(Message("Roll the die"), offer.to, icon="die", primary=True, roll=offer.roll))
            moves.other += [Choice(Message("We rolled our own"), sheet, icon="edit") for sheet in offer.sheets]
        case Clear():
            moves.hint = Message("take the attack ship off?")
            moves.other.append(Choice(Message("Take the attack ship off"), offer.to, primary=True))
        case Attack(route=route):
            owner = state.name(state.owners[route]) if route in state.owners else Message("free")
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


def moves_of(state: TruckinState, seat: int) -> Moves:
    if not (state.turn and offers.may_move(state, seat)):
        return Moves()
    # Paper cards can pay for anything, so this finds the routes that are too dear as well.
    found = list(offers.in_this_stage(state if state.turn.stage == "attack" else replace(state, cards=None), seat))
    moves = Moves(_HINTS[state.turn.stage])
    for offer in found:
        _add(moves, state, offer)
    for on_route in of_kind(RouteEntry, found):
        if isinstance(on_route.move, Control | Move | Protect):
            _add_route(moves, state, on_route)
    sales, loads = of_kind(Sell, found), of_kind(Load, found)
    if sales or loads:
        _add_trade(moves, state, sales, loads)
    return moves
