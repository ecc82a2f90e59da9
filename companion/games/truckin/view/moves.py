"""The legal moves of one player, as buttons. Each picker lists candidates, and the rules' checks decide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Choice, link
from companion.core.words import isolated, signed
from companion.games.truckin.components import DIE_SIDES, STAGES, Cost
from companion.games.truckin.entries import cargo_words
from companion.games.truckin.rules import RULEBOOK, control, protect, ship
from companion.games.truckin.setup import MOST_CARGO, Route
from companion.games.truckin.state import Sale, TruckinState


@dataclass(slots=True)
class Moves:
    """Moves by where they are tapped: on a route, on a planet, or beside the map."""

    hint: str = ""
    routes: dict[int, Choice] = field(default_factory=dict)
    planets: dict[int, Choice] = field(default_factory=dict)
    other: list[Choice] = field(default_factory=list)
    # What the routes on offer cost, by their length.
    prices: dict[int, Cost] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.routes or self.planets or self.other)


def stage_choices(state: TruckinState) -> dict[str, Choice]:
    """By stage, the cards that the next drawer can take."""
    draws = {stage: entry("stage", state.next_drawer, stage=stage) for stage in STAGES}
    return {
        stage: Choice(STAGES[stage].name, sent, icon=f"stage-{stage}")
        for stage, sent in draws.items()
        if RULEBOOK.allows(state, sent)
    }


def _with_more(state: TruckinState, kind: str, seat: int, cargo: dict[str, int], colour: str) -> list[dict[str, int]]:
    """This cargo, and then with one more of the colour after another, for as long as the rules allow."""
    grown = [cargo]
    for count in range(1, MOST_CARGO + 1):
        if not RULEBOOK.allows(state, entry(kind, seat, cargo=cargo | {colour: count})):
            break
        grown.append(cargo | {colour: count})
    return grown


def sales(state: TruckinState, seat: int) -> list[Choice]:
    """Every sale that can be made here, the best first."""
    options: list[dict[str, int]] = [{}]
    for colour in state.setup.colours:
        options = [grown for cargo in options for grown in _with_more(state, "sell", seat, cargo, colour)]

    def lines(cargo: dict[str, int]) -> list[Sale]:
        return [Sale(state.demand[state.freighter(seat)][colour], count) for colour, count in cargo.items()]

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
            yield index, state.setup.routes[index], sent


def _demand(state: TruckinState, seat: int) -> Moves:
    moves, colours = Moves("Tap a planet for the demand chip"), state.setup.colours
    for index, colour in product(range(len(state.setup.planets)), colours[:1]):
        if RULEBOOK.allows(state, sent := entry("demand", seat, planet=index, colour=colour)):
            to = link("demand", planet=index) if len(colours) > 1 else sent
            moves.planets[index] = Choice(state.setup.planet_name(index), to)
    return moves


def _control(state: TruckinState, seat: int) -> Moves:
    moves, routes = Moves("Tap a route to take it"), state.setup.routes
    longest_first = sorted(range(len(routes)), key=lambda index: -routes[index].length)
    for index, route, sent in _allowed(state, "control", seat, longest_first):
        cost = moves.prices[route.length] = control.price(state, seat, route.length)
        moves.routes[index] = Choice(state.setup.route_name(index), sent, f"+{route.length} for {cost}")
    return moves


def _ship(state: TruckinState, seat: int) -> Moves:
    moves = Moves("Tap a route to fly it")
    if options := sales(state, seat):
        moves.other.append(options[0])
        if len(options) > 1:
            moves.other.append(Choice("Other sales", link("sell")))
    if load := suggested_load(state, seat):
        moves.other.append(Choice(f"Load {cargo_words(load)}", entry("load", seat, cargo=load), "up to half"))
        moves.other.append(Choice("Choose cargo", link("load")))
    for index, route, sent in _allowed(state, "move", seat, state.routes_of(seat)):
        cost = moves.prices[route.length] = ship.price(state, seat, route.length)
        to = state.setup.planet_name(route.other_end(state.freighter(seat)))
        moves.routes[index] = Choice(f"Fly to {to}", sent, f"for {cost}")
    return moves


def _protect(state: TruckinState, seat: int) -> Moves:
    moves = Moves("Tap a route to mine it")
    for index, route, sent in _allowed(state, "protect", seat, state.routes_of(seat)):
        cost = moves.prices[route.length] = protect.price(state, seat, route.length)
        moves.routes[index] = Choice(state.setup.route_name(index), sent, f"for {cost}")
    return moves


def _attack(state: TruckinState, seat: int) -> Moves:
    moves = Moves(f"The die shows {state.playing.die}: tap a route for the attack ship")
    if any(die_faces(state, seat)):
        moves.other += [
            Choice("Roll the die", entry("roll", seat), icon="die", primary=True, roll={"die": DIE_SIDES}),
            Choice("We rolled our own", link("roll")),
        ]
    if RULEBOOK.allows(state, clear := entry("clear", seat)):
        moves.other.append(Choice("Take the attack ship off", clear, primary=True))
    rivals_first = sorted(range(len(state.setup.routes)), key=lambda index: state.owners.get(index) in (None, seat))
    for index, _, sent in _allowed(state, "attack", seat, rivals_first):
        owner = state.name(state.owners[index]) if index in state.owners else "free"
        detail = f"{owner}: clears its mines" if index in state.mined else f"{owner}: blocks it"
        moves.routes[index] = Choice(state.setup.route_name(index), sent, detail)
    return moves


_BY_STAGE = {"demand": _demand, "control": _control, "ship": _ship, "protect": _protect, "attack": _attack}


def moves_of(state: TruckinState, seat: int) -> Moves:
    if not state.turn or state.finished or state.counting:
        return Moves()
    return _BY_STAGE[state.turn.stage](state, seat)
