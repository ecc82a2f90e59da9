"""The sheets that change the rules, the routes or who plays a seat, from now on."""

from dataclasses import replace

from companion.core.kit import Ask, Choice, Counted, Field, Form, Group, Message, Sheet, Text, entry, joined, link
from companion.games.truckin.components import LEVELS, card_count
from companion.games.truckin.new_galaxy import SHORT_GAMES, SHORTEST
from companion.games.truckin.rules.book import RULEBOOK
from companion.games.truckin.setup import LONGEST_ROUTE, MOST_DRAWS, MOST_ROUNDS, NEEDS_CARDS, route_between
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import routes_by_planet

_TITLE, _PAPER = Message("From now on"), Message("Paper cards")
COMPUTERS, TO_COMPUTERS = Message("Computer players"), link("rules", computers=1)


def _presets(state: TruckinState) -> list[Choice]:
    short, now = SHORT_GAMES[len(state.seats)], {"draws": state.options.draws, "rounds": state.options.rounds or 0}
    return [
        Choice(name, sent, joined("commas", Message("{cards} a draw", cards=card_count(figures["draws"])), length))
        for name, figures, length in (
            (Message("Short game"), short, Counted("{count} round", "{count} rounds", count=short["rounds"])),
            (Message("As written"), {"draws": 1, "rounds": 0}, Message("no last round")),
        )
        if figures != now and RULEBOOK.allows(state, sent := entry("rules") | figures)
    ]


def _figures(state: TruckinState) -> Sheet:
    options, cheaper = state.options, Message("Every flight costs 1 fuel less.")
    fields = [
        Field(
            "rounds", Message("Agreed rounds"), options.rounds or 0, high=MOST_ROUNDS, hint=Message("0 for no limit")
        ),
        Field("draws", Message("Cards a draw"), options.draws, low=1, high=MOST_DRAWS),
        Field("cheap_fuel", Message("Cheap fuel"), options.cheap_fuel, "toggle", hint=cheaper),
    ]
    save = Choice(Message("Save"), primary=True)
    return Sheet(_TITLE, form=Form(entry("rules"), {"": fields}, [save], changed_only=True))


def _paper(state: TruckinState) -> Sheet:
    if not state.cards:
        return Sheet(_PAPER, note=Message("The cards are on paper."))
    note = Message(
        "Each player is shown their own hand, to take it from the paper cards. "
        "The app then keeps no hands, and only Undo gives them back to it."
    )
    return Sheet(_PAPER, [Group("", [Choice(Message("Go over to paper cards"), entry("rules", cards=False))])], note)


def _route(state: TruckinState, number: int) -> Sheet:
    route, owner = state.routes.get(number), state.owners.get(number)
    length = Field(
        "length",
        Message.in_context("of a route", "Length"),
        route.length if route else SHORTEST,
        low=1,
        high=LONGEST_ROUTE,
    )
    submits = [Choice(Message("Save the length") if route else Message("Open the route"), primary=True)]
    submits += [Choice(Message("Close the route"), {"length": 0}, icon="trash")] if route else []
    sheet = Sheet(state.setup.route_name(number), form=Form(entry("rules", route=number), {"": [length]}, submits))
    if owner is not None:
        points = Counted("{count} point", "{count} points", count=state.worth(number))
        sheet.note = Message("{name} keeps the {points} it scored.", name=state.name(owner), points=points)
    return sheet


def _routes_from(state: TruckinState, planet: int) -> Sheet:
    setup, routes = state.setup, state.routes
    own = routes_by_planet(state)[planet]
    near = {planet, *(routes[number].other_end(planet) for number in own)}
    # A route of the setup that was closed comes back under its number, and so in its place on the map.
    closed = {route.other_end(planet): n for n, route in setup.numbered_routes.items() if planet in route.ends}
    existing = [
        Choice(name, link("rules", route=n), Message("length {length}", length=routes[n].length))
        for n, name in own.items()
    ]
    new = [
        Choice(setup.planet_name(other), link("rules", route=closed.get(other, route_between(planet, other))))
        for other in range(len(setup.planets))
        if other not in near
    ]
    groups = [Group(Message("Change or close"), existing, "grid"), Group(Message("Open a route to"), new, "grid")]
    return Sheet(Message("Routes from {planet}", planet=setup.planet_name(planet)), groups)


def _players(state: TruckinState, seat: int) -> list[Choice]:
    """The one who plays the seat now cannot be tapped."""
    levels: list[tuple[str | None, Text]] = [(None, Message("A person")), *LEVELS.items()]
    return [
        Choice(name, primary=True) if level == state.bots.get(seat) else Choice(name, entry("bot", seat, bot=level))
        for level, name in levels
    ]


def _computers(state: TruckinState) -> Sheet:
    if not state.cards:
        return Sheet(COMPUTERS, note=NEEDS_CARDS)
    groups = [Group(state.name(seat), _players(state, seat), "row") for seat in state.seats]
    return Sheet(COMPUTERS, groups, Message("A computer plays on with that seat's cards and points."))


def _sheet(state: TruckinState, ask: Ask) -> Sheet:
    setup = state.setup
    planets = range(len(setup.planets))
    if not planets:
        return Sheet(_TITLE, note=Message("A score sheet has no rules or routes to change."))
    numbers = [*setup.numbered_routes, *(route_between(a, b) for a in planets for b in range(a))]
    if route := ask.maybe("route", list(map(str, numbers))):
        return _route(state, int(route))
    if planet := ask.maybe("planet", list(map(str, planets))):
        return _routes_from(state, int(planet))
    if "figures" in ask.params:
        return _figures(state)
    if "computers" in ask.params:
        return _computers(state)
    if "paper" in ask.params:
        return _paper(state)
    options = [*_presets(state), Choice(Message("Rounds, draws and fuel"), link("rules", figures=1))]
    options += [Choice(_PAPER, link("rules", paper=1))] if state.cards and not state.bots else []
    ends = [Choice(setup.planet_name(planet), link("rules", planet=planet)) for planet in planets]
    groups = [Group(Message("Rules"), options, "grid"), Group(Message("Routes from"), ends, "grid")]
    return Sheet(_TITLE, groups, Message("What has been scored and paid stays as it is."))


def rules(state: TruckinState, ask: Ask) -> Sheet:
    return replace(_sheet(state, ask), for_all=True)
