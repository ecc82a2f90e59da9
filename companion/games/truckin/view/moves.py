"""The legal moves of one player, as buttons. Each picker lists candidates, and the rules' checks decide."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, link
from companion.core.words import isolated, listing, sentence_case, signed
from companion.games.truckin.components import CARDS, DIE_SIDES, STAGES, Cost, card_words
from companion.games.truckin.entries import cargo_words
from companion.games.truckin.rules import control, protect, ship
from companion.games.truckin.rules.book import RULEBOOK
from companion.games.truckin.setup import MOST_CARGO, Route
from companion.games.truckin.state import Sale, TruckinState


@dataclass(slots=True)
class Moves:
    """Moves by where they are tapped: on a route, on a planet, or beside the map."""

    hint: str = ""
    routes: dict[int, Choice] = field(default_factory=dict)
    planets: dict[int, Choice] = field(default_factory=dict)
    other: list[Choice] = field(default_factory=list)
    # Routes that only the cards are lacking for. These cannot be tapped.
    too_dear: dict[int, Choice] = field(default_factory=dict)
    # By the length of such routes and those on offer: what they cost, and what of that is missing.
    prices: dict[int, tuple[Cost, Cost]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.routes or self.planets or self.other)


def stage_choices(state: TruckinState) -> dict[str, Choice]:
    """By stage, the cards that the next drawer can take."""
    draws = {stage: entry("stage", state.next_drawer, stage=stage) for stage in STAGES}
    return {
        stage: Choice(STAGES[stage].name, sent, icon=f"stage-{stage}")
        for stage, sent in draws.items()
        if RULEBOOK.allows(state, sent, despite=("cards-due",))
    }


def _with_more(state: TruckinState, kind: str, seat: int, cargo: dict[str, int], colour: str) -> list[dict[str, int]]:
    """This cargo, and then with one more of the colour after another, for as long as the rules allow."""
    grown = [cargo]
    for count in range(1, MOST_CARGO + 1):
        if not RULEBOOK.allows(state, entry(kind, seat, cargo=cargo | {colour: count})):
            break
        grown.append(cargo | {colour: count})
    return grown


def _sale_lines(state: TruckinState, seat: int, cargo: dict[str, int]) -> list[Sale]:
    return [Sale(state.demand[state.freighter(seat)][colour], count) for colour, count in cargo.items()]


def sales(state: TruckinState, seat: int) -> list[Choice]:
    """Every sale that can be made here, the best first."""
    options: list[dict[str, int]] = [{}]
    for colour in state.setup.colours:
        options = [grown for cargo in options for grown in _with_more(state, "sell", seat, cargo, colour)]

    lines = partial(_sale_lines, state, seat)

    def points(cargo: dict[str, int]) -> int:
        return sum(sale.points for sale in lines(cargo))

    return [
        Choice(
            f"Sell {cargo_words(cargo)}",
            entry("sell", seat, cargo=cargo),
            f"{' + '.join(f'{sale.demand} × {sale.cargo}' for sale in lines(cargo))} = {signed(points(cargo))}",
            primary=not rank,
        )
        for rank, cargo in enumerate(sorted(options[1:], key=lambda cargo: (-points(cargo), sum(cargo.values()))))
    ]


def suggested_load(state: TruckinState, seat: int) -> dict[str, int]:
    """As much as is allowed, in the colours most in demand. Empty if nothing can be loaded."""
    planet = state.players[seat].at
    there = {} if planet is None else state.cargo[planet]
    load: dict[str, int] = {}
    for colour in sorted(there, key=lambda colour: (-sum(chips[colour] for chips in state.demand), -there[colour])):
        load = _with_more(state, "load", seat, load, colour)[-1]
    return load


def demand_choices(state: TruckinState, seat: int, planet: int) -> dict[str, Choice]:
    """By colour."""
    return {
        colour: Choice(isolated(colour), sent, f"demand {count} → {count + 1}")
        for colour, count in state.demand[planet].items()
        if RULEBOOK.allows(state, sent := entry("demand", seat, planet=planet, colour=colour))
    }


def die_faces(state: TruckinState, seat: int) -> Iterator[Choice]:
    for die in range(1, DIE_SIDES + 1):
        if RULEBOOK.allows(state, sent := entry("roll", seat, die=die)):
            yield Choice(str(die), sent)


def _allowed(state: TruckinState, kind: str, seat: int, routes: Iterable[int]) -> Iterator[tuple[int, Route, Json]]:
    for index in routes:
        if RULEBOOK.allows(state, sent := entry(kind, seat, route=index)):
            yield index, state.routes[index], sent


def suggested_discard(state: TruckinState, seat: int) -> dict[str, int]:
    """Mines first, which score nothing, and then whatever the hand has most of."""
    kept = state.cards.hands[seat].copy() if state.cards else Counter[str]()
    given = Counter[str]()
    for _ in range(state.due("attack").get(seat, 0)):
        card = "mines" if kept["mines"] else max(CARDS, key=lambda card: kept[card])
        kept[card] -= 1
        given[card] += 1
    return dict(given)


def _priced(
    hint: str,
    state: TruckinState,
    seat: int,
    candidates: Iterable[int],
    kind: str,
    price: Callable[[TruckinState, int, int], Cost],
    label: Callable[[int], str],
) -> Moves:
    """The routes that the rules would allow with cards enough, sorted into those that the hand can and cannot pay."""
    moves = Moves(hint)
    for index, route, sent in _allowed(replace(state, cards=None), kind, seat, candidates):
        cost, gain = price(state, seat, route.length), f"+{route.length} " * (kind == "control")
        missing = Cost(**state.cards.missing(seat, cost._asdict())) if state.cards else Cost()
        moves.prices[route.length] = cost, missing
        if any(missing):
            moves.too_dear[index] = Choice(label(index), None, f"{gain}for {cost}; you lack {missing}")
        else:
            moves.routes[index] = Choice(label(index), sent, f"{gain}for {cost}")
    return moves


def _demand(state: TruckinState, seat: int) -> Moves:
    moves, colours = Moves("Tap a planet to add demand"), state.setup.colours
    for index, colour in product(range(len(state.setup.planets)), colours[:1]):
        if RULEBOOK.allows(state, sent := entry("demand", seat, planet=index, colour=colour)):
            to = link("demand", planet=index) if len(colours) > 1 else sent
            moves.planets[index] = Choice(state.setup.planet_name(index), to)
    return moves


def _control(state: TruckinState, seat: int) -> Moves:
    routes = state.routes
    longest_first = sorted(routes, key=lambda index: -routes[index].length)
    hint = "Tap a route to take it"
    return _priced(hint, state, seat, longest_first, "control", control.price, state.setup.route_name)


def _ship(state: TruckinState, seat: int) -> Moves:
    def flight(route: int) -> str:
        return f"Fly to {state.setup.planet_name(state.routes[route].other_end(state.freighter(seat)))}"

    moves = _priced("Tap a route to fly it", state, seat, state.routes_of(seat), "move", ship.price, flight)
    options, load = sales(state, seat), suggested_load(state, seat)
    for best in options[:1]:
        sold = best.entries[0]["cargo"]
        points = sum(sale.points for sale in _sale_lines(state, seat, sold))
        moves.other.append(replace(best, label=f"Sell {signed(points)}", detail=cargo_words(sold)))
    if load:
        moves.other.append(Choice("Load", entry("load", seat, cargo=load), cargo_words(load), primary=not options))
    if len(options) > 1:
        moves.other.append(Choice("Choose", link("sell"), icon="edit"))
    elif load and sum(state.cargo[state.freighter(seat)].values()) > 1:
        moves.other.append(Choice("Choose", link("load"), icon="edit"))
    if moves.other:
        verbs = (("sell", options), ("load", load), ("fly on", moves.routes))
        moves.hint = sentence_case(listing((verb for verb, possible in verbs if possible), "or"))
    return moves


def _protect(state: TruckinState, seat: int) -> Moves:
    hint = "Tap a route to mine it"
    return _priced(hint, state, seat, state.routes_of(seat), "protect", protect.price, state.setup.route_name)


def _discard(state: TruckinState, seat: int, cards: dict[str, int]) -> Moves:
    moves = Moves(f"Discard {sum(cards.values())} of your cards")
    moves.other.append(Choice("Discard", entry("discard", seat, cards=cards), card_words(cards), primary=True))
    if state.cards and len(+state.cards.hands[seat]) > 1:
        moves.other.append(Choice("Choose", link("discard"), icon="edit"))
    return moves


def _attack(state: TruckinState, seat: int) -> Moves:
    if cards := suggested_discard(state, seat):
        return _discard(state, seat, cards)
    moves = Moves("Tap a route to attack it")
    if any(die_faces(state, seat)):
        moves.hint = "Roll for the attack ship"
        moves.other.append(
            Choice("Roll the die", entry("roll", seat), "", "die", primary=True, roll={"die": DIE_SIDES})
        )
        if not state.cards:
            moves.other.append(Choice("We rolled our own", link("roll"), icon="edit"))
    if RULEBOOK.allows(state, clear := entry("clear", seat)):
        moves.hint = "Take the attack ship off?"
        moves.other.append(Choice("Take the attack ship off", clear, primary=True))
    rivals_first = sorted(state.routes, key=lambda index: state.owners.get(index) in (None, seat))
    for index, _, sent in _allowed(state, "attack", seat, rivals_first):
        owner = state.name(state.owners[index]) if index in state.owners else "free"
        detail = f"{owner}: clears its mines" if index in state.mined else f"{owner}: blocks it"
        moves.routes[index] = Choice(state.setup.route_name(index), sent, detail)
    return moves


_BY_STAGE = {"demand": _demand, "control": _control, "ship": _ship, "protect": _protect, "attack": _attack}


def moves_of(state: TruckinState, seat: int) -> Moves:
    """There are none to be had for a hand that is face down."""
    if not state.turn or state.finished or state.counting or (state.cards and not state.cards.shows(seat)):
        return Moves()
    return _BY_STAGE[state.turn.stage](state, seat)
