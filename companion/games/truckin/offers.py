"""The moves that a seat can make, the likeliest first. Each function lists candidates, and the rules decide."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from companion.core.kit import Json, Link, Offer, entry, link
from companion.games.truckin.components import CARDS, DIE_SIDES, MOST_SOLD, STAGES
from companion.games.truckin.rules.book import RULEBOOK
from companion.games.truckin.rules.ship import most_loaded, sales_of
from companion.games.truckin.state import TruckinState


def _legal(state: TruckinState, candidates: Iterable[Json], *sheets: Link) -> Iterator[Offer]:
    for sent in candidates:
        offer = RULEBOOK.offer(state, sent, sheets=sheets, roll={"die": DIE_SIDES} if sent["kind"] == "roll" else None)
        # The dealer settles the cards that are due as the next stage is drawn.
        if offer and offer.warnings <= {"cards-due"}:
            yield offer


def stage_cards(state: TruckinState) -> Iterator[Offer]:
    """Those that the next drawer can take."""
    return _legal(state, (entry("stage", state.next_drawer, stage=stage) for stage in STAGES), link("stage"))


def _demand(state: TruckinState, seat: int) -> Iterator[Offer]:
    colours = state.setup.colours
    for planet in range(len(state.demand)) if seat == state.playing.drawer and not state.playing.acted else ():
        chips = (entry("demand", seat, planet=planet, colour=colour) for colour in colours)
        yield from _legal(state, chips, *[link("demand", planet=planet)] * (len(colours) > 1))


def _control(state: TruckinState, seat: int) -> Iterator[Offer]:
    routes, network = state.routes, state.players[seat].network
    near = (n for n, route in routes.items() if n not in state.owners and not network.isdisjoint(route.ends))
    return _legal(state, (entry("control", seat, route=n) for n in sorted(near, key=lambda n: -routes[n].length)))


def sales(state: TruckinState, seat: int) -> Iterator[Offer]:
    """For the most points first, and then for the least cargo."""
    if not (state.turn and seat in state.turn.may_sell):
        return
    wanted = [colour for colour, chips in state.demand[state.freighter(seat)].items() if chips]
    amounts = (counts for counts in product(range(MOST_SOLD + 1), repeat=len(wanted)) if 0 < sum(counts) <= MOST_SOLD)
    cargoes = [{colour: n for colour, n in zip(wanted, counts, strict=True) if n} for counts in amounts]
    cargoes.sort(key=lambda cargo: (-sum(sale.points for sale in sales_of(state, seat, cargo)), sum(cargo.values())))
    yield from _legal(state, (entry("sell", seat, cargo=cargo) for cargo in cargoes), link("sell"))


def loads(state: TruckinState, seat: int) -> Iterator[Offer]:
    """Of the countless ways to load, the full ones that begin with each colour. Those most in demand come first."""
    if not (state.turn and seat in state.turn.may_load):
        return
    there = state.cargo[state.freighter(seat)]
    colours = sorted(there, key=lambda colour: (-sum(chips[colour] for chips in state.demand), -there[colour]))
    heaps = (
        [one for colour in dict.fromkeys([first, *colours]) for one in [colour] * there[colour]] for first in colours
    )
    cargoes = dict.fromkeys(tuple(sorted(heap[: most_loaded(there)], key=colours.index)) for heap in heaps)
    yield from _legal(state, (entry("load", seat, cargo=dict(Counter(cargo))) for cargo in cargoes), link("load"))


def _ship(state: TruckinState, seat: int) -> Iterator[Offer]:
    yield from sales(state, seat)
    yield from loads(state, seat)
    yield from _legal(state, (entry("move", seat, route=route) for route in state.routes_of(seat)))


def _protect(state: TruckinState, seat: int) -> Iterator[Offer]:
    return _legal(state, (entry("protect", seat, route=route) for route in state.routes_of(seat)))


def discards(state: TruckinState, seat: int, fuel: int = 0) -> Iterator[Offer]:
    """One way to halve the hand: mines first, which score nothing, then what it has most of. It keeps this `fuel`."""
    if state.cards and state.cards.shows(seat) and (due := state.due("attack").get(seat)):
        kept, given = state.cards.hands[seat].copy(), Counter[str]()
        for _ in range(due):
            spare = (card for card in CARDS if card != "fuel" or kept[card] > fuel)
            card = "mines" if kept["mines"] else max(spare, key=kept.__getitem__)
            kept[card] -= 1
            given[card] += 1
        yield from _legal(state, [entry("discard", seat, cards=dict(given))], link("discard"))


def _attack(state: TruckinState, seat: int) -> Iterator[Offer]:
    if seat in state.due("attack"):
        yield from discards(state, seat)
    elif seat == state.playing.drawer:
        yield from _legal(state, [entry("roll", seat)], *[link("roll")] * (not state.cards))
        rivals_first = sorted(state.routes, key=lambda route: state.owners.get(route) in (None, seat))
        yield from _legal(state, [entry("clear", seat), *(entry("attack", seat, route=n) for n in rivals_first)])


_BY_STAGE = {"demand": _demand, "control": _control, "ship": _ship, "protect": _protect, "attack": _attack}


def in_this_stage(state: TruckinState, seat: int) -> Iterator[Offer]:
    return _BY_STAGE[state.turn.stage](state, seat) if state.turn else iter(())


def may_move(state: TruckinState, seat: int) -> bool:
    """Not after the end, nor for a hand that is face down."""
    return not (state.finished or state.counting) and (not state.cards or state.cards.shows(seat))


def offers(state: TruckinState, seat: int) -> list[Offer]:
    """Whoever's turn it is, since a move out of order counts too."""
    if not may_move(state, seat):
        return []
    found = list(in_this_stage(state, seat))
    if found and seat not in state.playing.done and seat not in state.due("attack"):
        found += _legal(state, [entry("done", seat)])
    if seat in state.hands_to_take:
        found += _legal(state, [entry("take-hand", seat)])
    return [*found, *stage_cards(state)] if seat == state.next_drawer else found
