"""The sheets that set the board to what the table shows."""

from collections.abc import Mapping

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Field, Form, Group, Sheet, link
from companion.core.words import isolated
from companion.games.truckin.entries import NOBODY
from companion.games.truckin.setup import MOST_CHIPS
from companion.games.truckin.state import TruckinState
from companion.games.truckin.view.galaxy import routes_by_planet, tones


def cargo_fields(state: TruckinState, name: str, counts: Mapping[str, int]) -> list[Field]:
    tone_of = tones(state.setup)
    return [
        Field((name, colour), isolated(colour), count, icon=f"cargo-{tone_of[colour]}", tone=tone_of[colour])
        for colour, count in counts.items()
    ]


def _form(title: str, adjusted: Json, sections: dict[str, list[Field]], note: str = "") -> Sheet:
    return Sheet(title, note=note, form=Form(adjusted, sections, [Choice("Save", primary=True)], changed_only=True))


def _planet(state: TruckinState, seat: int, planet: int) -> Sheet:
    sections = {
        "Cargo": cargo_fields(state, "cargo", state.cargo[planet]),
        "Demand": cargo_fields(state, "demand", state.demand[planet]),
    }
    return _form(state.setup.planet_name(planet), entry("adjust", seat, planet=planet), sections)


def _route(state: TruckinState, seat: int, route: int) -> Sheet:
    owners = [("Nobody", NOBODY), *((state.name(owner), owner) for owner in state.seats)]
    places = [("Not here", "away"), ("Blocks it", "blocking"), ("Here, route open", "there")]
    place = "blocking" if route == state.blocked else "there" if route == state.attack_ship else "away"
    fields = [
        Field("owner", "Controlled by", state.owners.get(route, NOBODY), "pick", options=owners),
        Field("attack_ship", "The attack ship", place, "pick", options=places),
        Field("mined", "It has mines", route in state.mined, "toggle"),
    ]
    note = f"It scores {state.worth(route)} for whoever controls it."
    return _form(state.setup.route_name(route), entry("adjust", seat, route=route), {"": fields}, note)


def _freighter(state: TruckinState, seat: int) -> Sheet:
    player, planets = state.players[seat], [(state.setup.planet_name(n), n) for n in range(len(state.cargo))]
    sections = {
        "Hold": cargo_fields(state, "hold", player.hold),
        "": [Field("freighter", "It is at", player.at, "pick", options=planets)],
    }
    return _form(f"{state.name(seat)}'s freighter", entry("adjust", seat), sections)


def adjust(state: TruckinState, ask: Ask) -> Sheet:
    setup = state.setup
    planets, routes = range(len(setup.planets)), state.routes
    if not planets:
        return Sheet("Correct the board", note="A score sheet has no board.")
    if planet := ask.maybe("planet", [str(index) for index in planets]):
        return _planet(state, ask.seat, int(planet))
    if route := ask.maybe("route", [str(index) for index in routes]):
        return _route(state, ask.seat, int(route))
    if "freighter" in ask.params:
        return _freighter(state, ask.seat)
    if "supply" in ask.params:
        chips = Field("chips", "Demand chips in supply", state.chips, high=MOST_CHIPS)
        return _form("The supply", entry("adjust", ask.seat), {"": [chips]})
    groups = {
        "Freighters": [Choice(state.name(seat), link("adjust", seat=seat, freighter=1)) for seat in state.seats],
        "Planets": [Choice(setup.planet_name(index), link("adjust", planet=index)) for index in planets],
        "Supply": [Choice("Demand chips", link("adjust", supply=1))],
    }
    by_planet = [
        (f"Routes from {setup.planet_name(planet)}", [Choice(name, link("adjust", route=n)) for n, name in own.items()])
        for planet, own in enumerate(routes_by_planet(state))
    ]
    sections = (*groups.items(), *by_planet)
    return Sheet("Correct the board", [Group(title, choices, "grid") for title, choices in sections])
