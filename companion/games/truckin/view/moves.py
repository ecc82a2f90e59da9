"""The legal moves of one player, as buttons."""

from dataclasses import dataclass, field
from itertools import product

from companion.core.entry import entry
from companion.core.screen import Choice, link
from companion.core.words import isolated, signed
from companion.games.truckin import components as game
from companion.games.truckin.entries import cargo_words
from companion.games.truckin.rules import load_limit, network
from companion.games.truckin.state import TruckinState, Turn


@dataclass(slots=True)
class Moves:
    """Moves by where they are tapped: on a route, on a planet, or beside the map."""

    hint: str = ""
    routes: dict[int, Choice] = field(default_factory=dict)
    planets: dict[int, Choice] = field(default_factory=dict)
    other: list[Choice] = field(default_factory=list)
    # What the routes on offer cost, by their length.
    prices: dict[int, game.Cost] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.routes or self.planets or self.other)


def sales(state: TruckinState, seat: int) -> list[Choice]:
    """Every sale that can be made here, the best first."""
    player = state.players[seat]
    if player.at is None or not state.turn or seat not in state.turn.may_sell:
        return []
    chips = state.demand[player.at]
    wanted = [colour for colour in chips if chips[colour] and player.hold[colour]]
    amounts = product(*(range(min(player.hold[colour], game.MOST_SOLD) + 1) for colour in wanted))
    options = [{c: n for c, n in zip(wanted, a, strict=True) if n} for a in amounts if 0 < sum(a) <= game.MOST_SOLD]

    def points(cargo: dict[str, int]) -> int:
        return sum(chips[colour] * count for colour, count in cargo.items())

    return [
        Choice(
            f"Sell {cargo_words(cargo)}",
            entry("sell", seat, cargo=cargo),
            f"{' + '.join(f'{chips[colour]} × {count}' for colour, count in cargo.items())} = {signed(points(cargo))}",
            primary=not rank,
        )
        for rank, cargo in enumerate(sorted(options, key=lambda cargo: (-points(cargo), sum(cargo.values()))))
    ]


def suggested_load(state: TruckinState, seat: int) -> dict[str, int]:
    """As much as is allowed, in the colours most in demand. Empty if nothing can be loaded."""
    planet = state.players[seat].at
    if planet is None or not state.turn or seat not in state.turn.may_load:
        return {}
    there, load = state.cargo[planet], {}
    room = load_limit(there)
    for colour in sorted(there, key=lambda colour: (-sum(chips[colour] for chips in state.demand), -there[colour])):
        if count := min(room, there[colour]):
            load[colour], room = count, room - count
    return load


def demand_choices(state: TruckinState, seat: int, planet: int) -> list[Choice]:
    chips = state.demand[planet]
    return [
        Choice(isolated(colour), entry("demand", seat, planet=planet, colour=colour), f"demand {count} → {count + 1}")
        for colour, count in chips.items()
    ]


def _demand(state: TruckinState, turn: Turn, seat: int) -> Moves:
    moves = Moves("Tap a planet for the demand chip")
    if seat == turn.drawer and not turn.acted and state.chips:
        for index in range(len(state.setup.planets)):
            only = demand_choices(state, seat, index)[0].to if len(state.setup.colours) == 1 else None
            moves.planets[index] = Choice(state.setup.planet_name(index), only or link("demand", planet=index))
    return moves


def _route_choice(state: TruckinState, kind: str, seat: int, index: int, detail: str) -> Choice:
    return Choice(state.setup.route_name(index), entry(kind, seat, route=index), detail)


def _control(state: TruckinState, turn: Turn, seat: int) -> Moves:
    moves, reach = Moves("Tap a route to take it"), set() if seat in turn.acted else network(state, seat)
    for index, route in sorted(enumerate(state.setup.routes), key=lambda pair: -pair[1].length):
        if index not in state.owners and {route.a, route.b} & reach:
            cost = moves.prices[route.length] = game.control_cost(route.length, turn.discount(seat))
            moves.routes[index] = _route_choice(state, "control", seat, index, f"+{route.length} for {cost}")
    return moves


def _ship(state: TruckinState, turn: Turn, seat: int) -> Moves:
    moves, at = Moves("Tap a route to fly it"), state.players[seat].at
    if options := sales(state, seat):
        moves.other.append(options[0])
        if len(options) > 1:
            moves.other.append(Choice("Other sales", link("sell")))
    if load := suggested_load(state, seat):
        moves.other.append(Choice(f"Load {cargo_words(load)}", entry("load", seat, cargo=load), "up to half"))
        moves.other.append(Choice("Choose cargo", link("load")))
    for index, route in enumerate(state.setup.routes):
        if at is not None and at in (route.a, route.b) and state.owners.get(index) == seat and index != state.blocked:
            cost = game.travel_cost(route.length, state.setup.options.cheap_fuel, turn.discount(seat))
            moves.prices[route.length] = cost
            to = state.setup.planet_name(route.other_end(at))
            moves.routes[index] = Choice(f"Fly to {to}", entry("move", seat, route=index), f"for {cost}")
    return moves


def _protect(state: TruckinState, turn: Turn, seat: int) -> Moves:
    moves = Moves("Tap a route to mine it")
    for index, owner in sorted(state.owners.items()):
        if owner == seat and index not in state.mined:
            length = state.setup.routes[index].length
            cost = moves.prices[length] = game.protect_cost(length, turn.discount(seat))
            moves.routes[index] = _route_choice(state, "protect", seat, index, f"for {cost}")
    return moves


def _attack(state: TruckinState, turn: Turn, seat: int) -> Moves:
    moves = Moves(f"The die shows {turn.die}: tap a route for the attack ship")
    if seat != turn.drawer or turn.acted:
        return moves
    if not turn.die:
        moves.other = [
            Choice("Roll the die", entry("roll", seat), icon="die", primary=True, roll={"die": game.DIE_SIDES}),
            Choice("We rolled our own", link("roll")),
        ]
    elif turn.die in game.CLEAR_ROLLS and state.attack_ship is not None:
        moves.other = [Choice("Take the attack ship off", entry("clear", seat), primary=True)]
    elif turn.die in game.ATTACK_ROLLS:
        for index in sorted(range(len(state.setup.routes)), key=lambda i: state.owners.get(i) in (None, seat)):
            owner = state.name(state.owners[index]) if index in state.owners else "free"
            effect = "clears its mines" if index in state.mined else "blocks it"
            moves.routes[index] = _route_choice(state, "attack", seat, index, f"{owner}: {effect}")
    return moves


_BY_STAGE = {"demand": _demand, "control": _control, "ship": _ship, "protect": _protect, "attack": _attack}


def moves_of(state: TruckinState, seat: int) -> Moves:
    if not state.turn or state.finished or state.counting:
        return Moves()
    return _BY_STAGE[state.turn.stage](state, state.turn, seat)
