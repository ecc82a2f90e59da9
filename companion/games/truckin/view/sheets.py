"""Every sheet by its name."""

from companion.core.entry import entry
from companion.core.screen import Ask, Choice, Field, Form, Group, Option, Sheet, link
from companion.core.words import listing
from companion.games.truckin.components import MOST_SOLD, STAGES
from companion.games.truckin.state import Sale, TruckinState
from companion.games.truckin.view.corrections import adjust, cargo_fields
from companion.games.truckin.view.galaxy import galaxy, tones
from companion.games.truckin.view.moves import (
    Moves,
    demand_choices,
    die_faces,
    moves_of,
    sales,
    stage_choices,
    suggested_load,
)
from companion.games.truckin.view.screen import busy

_LONGEST_OFFERED, _HIGHEST_DEMAND_OFFERED = 12, 8


def stage(state: TruckinState, ask: Ask) -> Sheet:
    choices = stage_choices(state)
    for name, choice in choices.items():
        choice.detail = f"{STAGES[name].rule} {STAGES[name].perk}"
    waiting = [state.name(seat) for seat in busy(state)]
    note = f"{listing(waiting)} may still move. Drawing ends the stage for everyone." if waiting else ""
    return Sheet(f"{state.name(state.next_drawer)} draws", [Group("", list(choices.values()))], note)


def demand(state: TruckinState, ask: Ask) -> Sheet:
    planets = moves_of(state, ask.seat).planets
    if not (picked := ask.maybe("planet", [str(index) for index in planets])):
        return Sheet("Demand", [Group("", list(planets.values()), "grid")], "" if planets else "No chip to place.")
    planet = int(picked)
    choices, tone_of = demand_choices(state, ask.seat, planet), tones(state.setup)
    for colour, choice in choices.items():
        choice.icon, choice.tone = f"cargo-{tone_of[colour]}", tone_of[colour]
    return Sheet(f"Demand on {state.setup.planet_name(planet)}", [Group("", list(choices.values()))])


def load(state: TruckinState, ask: Ask) -> Sheet:
    if not (suggested := suggested_load(state, ask.seat)):
        return Sheet("Load", note="Nothing can be loaded now.")
    planet = state.freighter(ask.seat)
    there, most = state.cargo[planet], sum(suggested.values())
    fields = cargo_fields(state, "cargo", {colour: suggested.get(colour, 0) for colour in there if there[colour]})
    for field in fields:
        field.high, field.hint = there[field.keys[-1]], f"{there[field.keys[-1]]} there"
    form = Form(entry("load", ask.seat), {"": fields}, [Choice("Load", primary=True)], most_in_all=most)
    return Sheet(f"Load at {state.setup.planet_name(planet)}", note=f"Up to {most} in all.", form=form)


def sell(state: TruckinState, ask: Ask) -> Sheet:
    options = sales(state, ask.seat)
    return Sheet("Sell", [Group("", options)], "Demand × cargo, the best first." if options else "Nothing sells now.")


def roll(state: TruckinState, ask: Ask) -> Sheet:
    faces = list(die_faces(state, ask.seat))
    return Sheet("What does the die show?", [Group("", faces, "row")], "" if faces else "There is no die to roll.")


def _sale_option(pair: list[int]) -> Option:
    sale = Sale(demand=pair[0], cargo=pair[1])
    return Option(f"{sale.demand} × {sale.cargo}", pair, sale.points)


def count(state: TruckinState, ask: Ask) -> Sheet:
    player = state.players[ask.seat]
    numbers = range(1, _LONGEST_OFFERED + 1)
    lines = [
        _sale_option([chips, cargo]) for chips in numbers[:_HIGHEST_DEMAND_OFFERED] for cargo in range(1, MOST_SOLD + 1)
    ]
    routes = Field(
        "counts.routes", "Routes", list(player.lengths), "list", options=[Option(str(n), n, n) for n in numbers]
    )
    sold = Field("counts.sales", "Sales", [[s.demand, s.cargo] for s in player.sales], "list", options=lines)
    sold.option_for = _sale_option
    routes.hint, sold.hint = (
        "Tap each length; tap it in the box to take it back",
        "Tap demand × cargo for each colour sold; split a larger demand",
    )
    tally = entry("tally", ask.seat, counts={}, final=state.counting or None)
    # Two phones that both fill in an empty score sheet mean the same lines, and not twice as many.
    if state.setup.planets or routes.value or sold.value:
        tally["was"] = {"routes": routes.value, "sales": sold.value}
    form = Form(tally, {"": [routes, sold]}, [Choice("Save the count", primary=True)])
    return Sheet("Routes and sales", form=form)


def facts(state: TruckinState, ask: Ask) -> Sheet:
    return Sheet("The map in words", template="facts", data=galaxy(state, Moves()) if state.setup.planets else {})


def more(state: TruckinState, ask: Ask) -> Sheet:
    choices = [
        Choice("The map in words", link("facts"), icon="log"),
        Choice("Correct points", link("figures"), "routes and sales", "edit"),
        Choice("Correct the board", link("adjust"), "holds, planets, routes", "edit"),
    ]
    stop = Choice("End the game", entry("finish"), "for everyone; it can be reopened", "flag")
    return Sheet("More", [Group("", choices, "grid"), Group("Stop early", [stop])])


SHEETS = {
    "stage": stage,
    "demand": demand,
    "load": load,
    "sell": sell,
    "roll": roll,
    "count": count,
    "figures": count,
    "adjust": adjust,
    "facts": facts,
    "more": more,
}
