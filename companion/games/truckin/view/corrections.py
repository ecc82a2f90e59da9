"""The sheets that set the board to what the table shows."""

from collections.abc import Mapping

from companion.core.kit import Ask, Choice, Field, Form, Group, Json, Message, Sheet, Text, entry, link
from companion.games.truckin.components import colour_name
from companion.games.truckin.entries import NOBODY
from companion.games.truckin.setup import MOST_CHIPS
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import routes_by_planet
from companion.games.truckin.view.heaps import cargo_icons


def cargo_fields(state: TruckinState, name: str, counts: Mapping[str, int]) -> list[Field]:
    icons = cargo_icons(state.setup)
    return [Field((name, colour), colour_name(colour), count, icon=icons[colour]) for colour, count in counts.items()]


def _form(title: Text, adjusted: Json, sections: Mapping[Text, list[Field]], note: Text = "") -> Sheet:
    return Sheet(
        title, note=note, form=Form(adjusted, sections, [Choice(Message("Save"), primary=True)], changed_only=True)
    )


def _planet(state: TruckinState, seat: int, planet: int) -> Sheet:
    sections: dict[Text, list[Field]] = {
        Message("Cargo"): cargo_fields(state, "cargo", state.cargo[planet]),
        Message("Demand"): cargo_fields(state, "demand", state.demand[planet]),
    }
    return _form(state.setup.planet_name(planet), entry("adjust", seat, planet=planet), sections)


def _route(state: TruckinState, seat: int, route: int) -> Sheet:
    owners: list[tuple[Text, int]] = [
        (Message("Nobody"), NOBODY),
        *((state.name(owner), owner) for owner in state.seats),
    ]
    places = [(Message("Not here"), "away"), (Message("Blocks it"), "blocking"), (Message("Here, route open"), "there")]
    place = "blocking" if route == state.blocked else "there" if route == state.attack_ship else "away"
    fields = [
        Field("owner", Message("Controlled by"), state.owners.get(route, NOBODY), "pick", options=owners),
        Field("attack_ship", Message("The attack ship"), place, "pick", options=places),
        Field("mined", Message("It has mines"), route in state.mined, "toggle"),
    ]
    note = Message("It scores {points} for whoever controls it.", points=state.worth(route))
    return _form(state.setup.route_name(route), entry("adjust", seat, route=route), {"": fields}, note)


def _freighter(state: TruckinState, seat: int) -> Sheet:
    player, planets = state.players[seat], [(state.setup.planet_name(n), n) for n in range(len(state.cargo))]
    sections: dict[Text, list[Field]] = {
        Message.in_context("of a freighter", "Hold"): cargo_fields(state, "hold", player.hold),
        "": [Field("freighter", Message("It is at"), player.at, "pick", options=planets)],
    }
    return _form(Message("{name}'s freighter", name=state.name(seat)), entry("adjust", seat), sections)


def adjust(state: TruckinState, ask: Ask) -> Sheet:
    setup = state.setup
    planets, routes = range(len(setup.planets)), state.routes
    if not planets:
        return Sheet(Message("Correct the board"), note=Message("A score sheet has no board."))
    if planet := ask.maybe("planet", [str(index) for index in planets]):
        return _planet(state, ask.seat, int(planet))
    if route := ask.maybe("route", [str(index) for index in routes]):
        return _route(state, ask.seat, int(route))
    if "freighter" in ask.params:
        return _freighter(state, ask.seat)
    if "supply" in ask.params:
        chips = Field("chips", Message("Demand chips in supply"), state.chips, high=MOST_CHIPS)
        return _form(Message("The supply"), entry("adjust", ask.seat), {"": [chips]})
    freighters = [Choice(state.name(seat), link("adjust", seat=seat, freighter=1)) for seat in state.seats]
    groups = [
        Group(Message("Freighters"), freighters, "grid"),
        Group(Message("Planets"), [Choice(setup.planet_name(n), link("adjust", planet=n)) for n in planets], "grid"),
        Group(Message("Supply"), [Choice(Message("Demand chips"), link("adjust", supply=1))], "grid"),
    ]
    for start, own in enumerate(routes_by_planet(state)):
        choices = [Choice(name, link("adjust", route=number)) for number, name in own.items()]
        groups.append(Group(Message("Routes from {planet}", planet=setup.planet_name(start)), choices, "grid"))
    return Sheet(Message("Correct the board"), groups)
