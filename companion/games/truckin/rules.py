"""The rule for each kind of entry. Here the app holds the board, so whatever is forbidden is refused."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from companion.core.entry import Entry, entry
from companion.core.game import Rule
from companion.core.refusal import Refusal, fix
from companion.core.state import Outcome
from companion.core.words import isolated, listing, plural, quoted
from companion.games.truckin import components as game
from companion.games.truckin import entries
from companion.games.truckin.components import STAGES, Cost
from companion.games.truckin.setup import MOST_CHIPS, MOST_ROUTES, Route, reachable
from companion.games.truckin.state import Sale, TruckinState, Turn

K = TypeVar("K")
L = TypeVar("L")


def network(state: TruckinState, seat: int) -> set[int]:
    owned = (state.setup.routes[index] for index, owner in state.owners.items() if owner == seat)
    return reachable(state.setup.players[seat].home or 0, owned)


def load_limit(cargo: Mapping[str, int]) -> int:
    return (sum(cargo.values()) + 1) // 2


def stages_left(state: TruckinState) -> list[str]:
    return [stage for stage in STAGES if state.round_complete or stage not in state.drawn]


def _turn(state: TruckinState, stage: str, what: str, only_drawer: int | None = None) -> Turn:
    turn = state.turn
    if not turn or turn.stage != stage:
        now = f"this is the {STAGES[turn.stage].name} stage" if turn else "no stage has been drawn yet"
        can_draw = state.setup.planets and stage in stages_left(state) and not state.last_round_drawn
        draw = entry("stage", state.next_drawer, stage=stage)
        fixes = (
            [fix(f"Start a new {STAGES[stage].name} stage ({state.name(state.next_drawer)} draws)", draw)]
            if can_draw
            else []
        )
        raise Refusal(f"{what} belongs to the {STAGES[stage].name} stage, and {now}.", *fixes)
    if only_drawer not in (None, turn.drawer):
        raise Refusal(f"{what} is for the player who drew the stage, who is {state.name(turn.drawer)}.")
    return turn


def _route(state: TruckinState, index: int) -> Route:
    if index >= len(state.setup.routes):
        raise Refusal(f"There is no route {index} in this galaxy.")
    return state.setup.routes[index]


def _own_route(state: TruckinState, sent: entries.RouteEntry, verb: str) -> Route:
    route = _route(state, sent.route)
    if state.owners.get(sent.route) != sent.seat:
        name = state.setup.route_name(sent.route)
        raise Refusal(
            f"Players {verb} only routes that they control, and {state.name(sent.seat)} does not control {name}."
        )
    return route


def _planets(state: TruckinState, *indexes: int | None) -> None:
    for index in indexes:
        if index is not None and index >= len(state.setup.planets):
            raise Refusal(f"There is no planet {index} in this galaxy.")


def _colours(state: TruckinState, *colours: str) -> None:
    for colour in colours:
        if colour not in state.setup.colours:
            raise Refusal(
                f"There is no colour {quoted(colour)} in this game, only {listing(map(isolated, state.setup.colours))}."
            )


def _pay(state: TruckinState, turn: Turn, seat: int, cost: Cost, out: Outcome) -> None:
    state.players[seat].paid = state.players[seat].paid.plus(cost)
    turn.done.discard(seat)
    out.note(f"Pay {cost}.")


def draw_stage(state: TruckinState, sent: entries.DrawStage, out: Outcome) -> None:
    if not state.setup.planets:
        raise Refusal("This table is a score sheet, with no galaxy to play in.")
    if state.last_round_drawn:
        end = fix("End the game", entry("finish"), instead=True)
        raise Refusal(f"The table agreed on {plural(state.round, 'round')}. The setup can allow more.", end)
    if sent.seat != state.next_drawer:
        raise Refusal(f"Stages are drawn in turn from the First Fleet marker: {state.name(state.next_drawer)} is next.")
    if sent.stage not in stages_left(state):
        raise Refusal(f"Each stage card is drawn once a round, and {STAGES[sent.stage].name} is taken.")
    if state.round_complete:
        state.round, state.drawn = state.round + 1, []
    state.drawn.append(sent.stage)
    state.turn = Turn(sent.stage, sent.seat)


def demand(state: TruckinState, sent: entries.Demand, out: Outcome) -> None:
    turn = _turn(state, "demand", "Placing demand", sent.seat)
    _colours(state, sent.colour)
    _planets(state, sent.planet)
    if turn.acted:
        raise Refusal("The Demand stage places one chip, and it is placed.")
    if not state.chips:
        raise Refusal("The supply of demand chips is empty.")
    turn.acted.add(sent.seat)
    state.chips -= 1
    state.demand[sent.planet][sent.colour] += 1


def control(state: TruckinState, sent: entries.Control, out: Outcome) -> None:
    seat, name = sent.seat, state.setup.route_name(sent.route)
    turn, route = _turn(state, "control", "Taking a route"), _route(state, sent.route)
    if sent.route in state.owners:
        raise Refusal(f"A route has one owner, and {state.name(state.owners[sent.route])} controls {name}.")
    if seat in turn.acted:
        raise Refusal(f"Each player takes one route in a Control stage, and {state.name(seat)} has taken one.")
    if not {route.a, route.b} & network(state, seat):
        raise Refusal(f"A new route must touch the home planet or a chain of routes from it, and {name} does not.")
    turn.acted.add(seat)
    state.owners[sent.route] = seat
    state.players[seat].lengths.append(route.length)
    out.score(seat, route.length, "Routes", "")
    _pay(state, turn, seat, game.control_cost(route.length, turn.discount(seat)), out)


def move(state: TruckinState, sent: entries.Move, out: Outcome) -> None:
    seat, player, name = sent.seat, state.players[sent.seat], state.setup.route_name(sent.route)
    turn, route = _turn(state, "ship", "Flying"), _own_route(state, sent, "fly")
    if player.at is None or player.at not in (route.a, route.b):
        raise Refusal(
            f"The freighter is at {state.setup.planet_name(player.at or 0)}, and {name} does not lead from there."
        )
    if sent.route == state.blocked:
        raise Refusal(f"The attack ship blocks {name}, and a blocked route cannot be travelled.")
    cheap = state.setup.options.cheap_fuel
    cost = game.travel_cost(route.length, cheap, turn.discount(seat))
    turn.discount_left &= cost == game.travel_cost(route.length, cheap)
    player.at = route.other_end(player.at)
    out.note(f"Now at {state.setup.planet_name(player.at)}.")
    turn.may_load.add(seat)
    turn.may_sell.add(seat)
    _pay(state, turn, seat, cost, out)


def _trade(state: TruckinState, sent: entries.Load | entries.Sell, verb: str, allowed: set[int]) -> int:
    """Checks what loading and selling share. Returns the planet."""
    _colours(state, *sent.cargo)
    if sent.seat not in allowed or (planet := state.players[sent.seat].at) is None:
        raise Refusal(
            f"A freighter may {verb} once each time that it arrives at a planet, and this one has no arrival left "
            "to use."
        )
    if not any(sent.cargo.values()):
        raise Refusal(f"Pick at least one cargo to {verb}.")
    return planet


def load(state: TruckinState, sent: entries.Load, out: Outcome) -> None:
    turn = _turn(state, "ship", "Loading")
    planet = _trade(state, sent, "load", turn.may_load)
    there, name = state.cargo[planet], state.setup.planet_name(planet)
    if sum(sent.cargo.values()) > load_limit(there):
        raise Refusal(f"A freighter loads up to half of the cargo there, rounded up: {load_limit(there)} on {name}.")
    if any(count > there[colour] for colour, count in sent.cargo.items()):
        raise Refusal(f"{name} holds {entries.cargo_words(there)}.")
    turn.may_load.remove(sent.seat)
    for colour, count in sent.cargo.items():
        there[colour] -= count
        state.players[sent.seat].hold[colour] += count


def sell(state: TruckinState, sent: entries.Sell, out: Outcome) -> None:
    turn, player = _turn(state, "ship", "Selling"), state.players[sent.seat]
    planet = _trade(state, sent, "sell", turn.may_sell)
    sold, chips = {colour: count for colour, count in sent.cargo.items() if count}, state.demand[planet]
    if sum(sold.values()) > game.MOST_SOLD:
        raise Refusal(f"A freighter sells up to {game.MOST_SOLD} cargo at a planet.")
    for colour, count in sold.items():
        if not chips[colour]:
            raise Refusal(
                f"Only colours in demand are sold, and {state.setup.planet_name(planet)} wants no {isolated(colour)}."
            )
        if count > player.hold[colour]:
            raise Refusal(f"{state.name(sent.seat)}'s hold has {entries.cargo_words(player.hold)}.")
    turn.may_sell.remove(sent.seat)
    for colour, count in sold.items():
        sale = Sale(chips[colour], count, colour, planet)
        player.sales.append(sale)
        out.score(sent.seat, sale.points, "Sales", f"demand {sale.demand} × {count} {isolated(colour)}")
        player.hold[colour] -= count
        chips[colour] = 0


def protect(state: TruckinState, sent: entries.Protect, out: Outcome) -> None:
    turn, route = _turn(state, "protect", "Laying mines"), _own_route(state, sent, "mine")
    if sent.route in state.mined:
        raise Refusal(f"A route is mined once, and {state.setup.route_name(sent.route)} has its mines.")
    state.mined.add(sent.route)
    _pay(state, turn, sent.seat, game.protect_cost(route.length, turn.discount(sent.seat)), out)
    turn.discount_left &= sent.seat != turn.drawer


def roll(state: TruckinState, sent: entries.Roll, out: Outcome) -> None:
    turn = _turn(state, "attack", "Rolling", sent.seat)
    if turn.die:
        raise Refusal(f"The die is rolled once in a stage, and it showed {turn.die}.")
    turn.die = sent.die


def _attack_turn(state: TruckinState, seat: int, what: str, rolls: tuple[int, ...]) -> Turn:
    turn = _turn(state, "attack", what, seat)
    if turn.die not in rolls:
        shown = f"showed {turn.die}" if turn.die else "has not been rolled"
        raise Refusal(f"{what} needs a {listing(map(str, rolls), 'or')}, and the die {shown}.")
    if turn.acted:
        raise Refusal("The attack ship moves once in a stage, and it has moved.")
    return turn


def attack(state: TruckinState, sent: entries.Attack, out: Outcome) -> None:
    turn = _attack_turn(state, sent.seat, "Moving the attack ship", game.ATTACK_ROLLS)
    _route(state, sent.route)
    turn.acted.add(sent.seat)
    mined = sent.route in state.mined
    state.attack_ship, state.blocked = sent.route, None if mined else sent.route
    state.mined.discard(sent.route)
    out.note("The route loses its mines and stays open." if mined else "The route is blocked.")


def clear(state: TruckinState, sent: entries.Clear, out: Outcome) -> None:
    turn = _attack_turn(state, sent.seat, "Removing the attack ship", game.CLEAR_ROLLS)
    if state.attack_ship is None:
        raise Refusal("The attack ship is not on the map.")
    turn.acted.add(sent.seat)
    state.attack_ship = state.blocked = None


def done(state: TruckinState, sent: entries.Done, out: Outcome) -> None:
    if not state.turn:
        raise Refusal("No stage has been drawn yet.")
    out.redundant = sent.seat in state.turn.done
    state.turn.done.add(sent.seat)


def _counted_beyond_map(state: TruckinState, seat: int, length: int) -> bool:
    """Whether the player scores more routes of this length than the map gives them."""
    on_map = [state.setup.routes[index].length for index, owner in state.owners.items() if owner == seat]
    return state.players[seat].lengths.count(length) > on_map.count(length)


def _set_owner(state: TruckinState, index: int, owner: int | None, out: Outcome) -> None:
    """The points follow, unless a tally has moved them already."""
    length = state.setup.routes[index].length
    if state.owners.get(index) == owner:
        return
    if (former := state.owners.pop(index, None)) is not None and _counted_beyond_map(state, former, length):
        state.players[former].lengths.remove(length)
        out.score(former, -length, "Routes", f"route from {state.name(former)}")
    if owner is not None:
        if not _counted_beyond_map(state, owner, length):
            state.players[owner].lengths.append(length)
            out.score(owner, length, "Routes", f"route to {state.name(owner)}")
        state.owners[index] = owner


def _adjust_route(state: TruckinState, sent: entries.Adjust, index: int, out: Outcome) -> None:
    if sent.owner is not None:
        _set_owner(state, index, None if sent.owner == entries.NOBODY else sent.owner, out)
    if sent.mined is not None:
        state.mined = state.mined | {index} if sent.mined else state.mined - {index}
    if sent.attack_ship in ("there", "blocking"):
        state.attack_ship, state.blocked = index, index if sent.attack_ship == "blocking" else None
    elif sent.attack_ship and state.attack_ship == index:
        state.attack_ship = state.blocked = None


def adjust(state: TruckinState, sent: entries.Adjust, out: Outcome) -> None:
    player = state.players[sent.seat]
    _colours(state, *sent.hold, *sent.cargo, *sent.demand)
    _planets(state, sent.freighter, sent.planet)
    if sent.planet is None and (sent.cargo or sent.demand):
        raise Refusal("“cargo” and “demand” go with a “planet”.")
    if sent.owner is not None and sent.owner >= len(state.players):
        raise Refusal(f"There is no seat {sent.owner} to control a route.")
    if sent.route is not None:
        _route(state, sent.route)
        _adjust_route(state, sent, sent.route, out)
    elif (sent.owner, sent.mined, sent.attack_ship) != (None, None, None):
        raise Refusal("“owner”, “mined” and “attack_ship” go with a “route”.")
    if sent.planet is not None:
        state.cargo[sent.planet] |= sent.cargo
        state.demand[sent.planet] |= sent.demand
    player.hold |= sent.hold
    player.at = player.at if sent.freighter is None else sent.freighter
    state.chips = state.chips if sent.chips is None else sent.chips


def _recounted(
    held: list[L],
    line_of: Callable[[L], K],
    was: Sequence[K] | None,
    now: Sequence[K],
    new: Callable[[K], L],
    out: Outcome,
) -> list[L]:
    if was is None:
        return list(map(new, now))
    removed, added = entries.difference(was, now)
    to_remove, kept = Counter(removed), []
    for item in reversed(held):
        if to_remove[line_of(item)]:
            to_remove[line_of(item)] -= 1
        else:
            kept.append(item)
    if to_remove.total():
        out.warn("A line that this removes was gone already.")
    return kept[::-1] + list(map(new, added))


def tally(state: TruckinState, sent: entries.Tally, out: Outcome) -> None:
    player, counts, was = state.players[sent.seat], sent.counts, sent.was or entries.Counts()
    lengths, sales = player.lengths, player.sales
    if counts.routes is not None:
        lengths = _recounted(lengths, int, was.routes, counts.routes, int, out)
    if counts.sales is not None:
        sales = _recounted(
            sales, lambda sale: (sale.demand, sale.cargo), was.sales, counts.sales, lambda line: Sale(*line), out
        )
    if sent.was and (
        len(lengths) > max(MOST_ROUTES, len(player.lengths)) or len(sales) > max(MOST_CHIPS, len(player.sales))
    ):
        raise Refusal(f"A player can have {MOST_ROUTES} routes and {MOST_CHIPS} sales at most.")
    out.score(sent.seat, sum(lengths) - sum(player.lengths), "Routes", "")
    out.score(sent.seat, sum(sale.points for sale in sales) - sum(sale.points for sale in player.sales), "Sales", "")
    player.lengths, player.sales = lengths, sales


RULES: dict[type[Entry], Rule[TruckinState]] = {
    entries.DrawStage: draw_stage,
    entries.Demand: demand,
    entries.Control: control,
    entries.Move: move,
    entries.Load: load,
    entries.Sell: sell,
    entries.Protect: protect,
    entries.Roll: roll,
    entries.Attack: attack,
    entries.Clear: clear,
    entries.Done: done,
    entries.Adjust: adjust,
    entries.Tally: tally,
}
