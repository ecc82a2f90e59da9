"""Every sheet by its name."""

from companion.core.entry import entry
from companion.core.screen import Ask, Choice, Field, Form, Group, Option, Sheet, link
from companion.core.words import listing
from companion.games.truckin.components import CARDS, DEMAND_CHIPS, MOST_SOLD, stages
from companion.games.truckin.rules.order import busy
from companion.games.truckin.rules.stages import last_cards
from companion.games.truckin.setup import LONGEST_ROUTE
from companion.games.truckin.state import Sale, TruckinState
from companion.games.truckin.view.changes import rules
from companion.games.truckin.view.corrections import adjust, cargo_fields
from companion.games.truckin.view.galaxy import planet_facts, route_facts, routes_by_planet, tones
from companion.games.truckin.view.moves import (
    demand_choices,
    die_faces,
    moves_of,
    sales,
    stage_choices,
    suggested_discard,
    suggested_load,
)
from companion.games.truckin.view.screen import NEXT_STAGE, POINTS

_LONGEST_USUAL, _HIGHEST_USUAL_DEMAND, _HIGHEST_DEMAND = 12, 8, 99


def _waiting(state: TruckinState) -> str:
    return f"{listing(map(state.name, seats))} may still move." if (seats := busy(state)) else ""


def _last_stage(state: TruckinState) -> Sheet:
    longer = entry("rules", rounds=state.round + 1)
    choices = [Choice("Play one more round", longer)] if state.last_round_drawn and not state.exhausted else []
    choices.append(Choice("End the game now", entry("finish"), "for everyone; it can be reopened", "flag"))
    return Sheet(
        "No stage follows", [Group("", choices)], f"{state.end_reason or 'The game is over'}. {_waiting(state)}"
    )


def stage(state: TruckinState, ask: Ask) -> Sheet:
    choices, cards = stage_choices(state), stages(state.options.draws, last_cards(state))
    for name, choice in choices.items():
        choice.detail = f"{cards[name].rule} {cards[name].perk}"
    if not choices:
        return _last_stage(state)
    note = f"{waiting} Drawing ends the stage for everyone." if (waiting := _waiting(state)) else ""
    if due := state.due("attack"):
        note += f" The app then discards at random for {listing(map(state.name, due))}."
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


def _trades(state: TruckinState, seat: int, shown: str) -> list[Choice]:
    """Tabs, for an arrival that can both sell and load."""
    both = sales(state, seat) and suggested_load(state, seat)
    return [Choice(name.title(), link(name), primary=name == shown) for name in ("sell", "load") if both]


def load(state: TruckinState, ask: Ask) -> Sheet:
    if not (suggested := suggested_load(state, ask.seat)):
        return Sheet("Load", note="Nothing can be loaded now.")
    planet = state.freighter(ask.seat)
    there, most = state.cargo[planet], sum(suggested.values())
    fields = cargo_fields(state, "cargo", {colour: suggested.get(colour, 0) for colour in there if there[colour]})
    for field in fields:
        field.high, field.hint = there[field.keys[-1]], f"{there[field.keys[-1]]} there"
    form = Form(entry("load", ask.seat), {"": fields}, [Choice("Load these", primary=True)], most_in_all=most)
    title = f"Load at {state.setup.planet_name(planet)}"
    return Sheet(title, note=f"Up to {most} in all.", tabs=_trades(state, ask.seat, "load"), form=form)


def sell(state: TruckinState, ask: Ask) -> Sheet:
    options = sales(state, ask.seat)
    note = "Demand × cargo, the best first." if options else "Nothing sells now."
    return Sheet("Sell", [Group("", options)], note, _trades(state, ask.seat, "sell"))


def discard(state: TruckinState, ask: Ask) -> Sheet:
    if not (state.cards and state.cards.shows(ask.seat) and (suggested := suggested_discard(state, ask.seat))):
        return Sheet("Discard", note="There is nothing for you to discard.")
    hand, due = state.cards.hands[ask.seat], sum(suggested.values())
    fields = [
        Field(
            ("cards", card), card.title(), suggested.get(card, 0), high=count, hint=f"of {count}", icon=f"card-{card}"
        )
        for card in CARDS
        if (count := hand[card])
    ]
    form = Form(entry("discard", ask.seat), {"": fields}, [Choice("Discard these", primary=True)], most_in_all=due)
    return Sheet(f"Discard {due} cards", note="One more of a kind is one fewer of another.", form=form)


def roll(state: TruckinState, ask: Ask) -> Sheet:
    faces = [] if state.cards else list(die_faces(state, ask.seat))
    return Sheet("What does the die show?", [Group("", faces, "row")], "" if faces else "There is no die to roll.")


def _sale_option(pair: list[int]) -> Option:
    sale = Sale(demand=pair[0], cargo=pair[1])
    return Option(f"{sale.demand} × {sale.cargo}", pair, sale.points)


def count(state: TruckinState, ask: Ask) -> Sheet:
    player = state.players[ask.seat]
    longest = max(_LONGEST_USUAL, max((route.length for route in state.routes.values()), default=LONGEST_ROUTE))
    highest = min(_HIGHEST_DEMAND, max(DEMAND_CHIPS, state.setup.demand_chips))
    lengths = [Option(str(length), length, length) for length in range(1, longest + 1)]
    lines = [_sale_option([chips, cargo]) for chips in range(1, highest + 1) for cargo in range(1, MOST_SOLD + 1)]
    usual = _HIGHEST_USUAL_DEMAND * MOST_SOLD
    routes = Field("counts.routes", "Routes", list(player.lengths), "list", options=lengths[:_LONGEST_USUAL])
    sold = Field("counts.sales", "Sales", [[s.demand, s.cargo] for s in player.sales], "list", options=lines[:usual])
    routes.rare_options, sold.rare_options, sold.option_for = lengths[_LONGEST_USUAL:], lines[usual:], _sale_option
    routes.hint, sold.hint = (
        "Tap each length; tap it in the box to take it back",
        "Tap demand × cargo for each colour sold",
    )
    tally = entry("tally", ask.seat, counts={}, final=state.counting or None)
    # Two phones that both fill in an empty score sheet mean the same lines, and not twice as many.
    if state.setup.planets or routes.value or sold.value:
        tally["was"] = {"routes": routes.value, "sales": sold.value}
    form = Form(tally, {"": [routes, sold]}, [Choice("Save the count", primary=True)])
    return Sheet("Routes and sales", form=form)


def _facts(state: TruckinState) -> list[tuple[str, list[str]]]:
    """Each planet, with the routes that leave it."""
    return [
        (planet_facts(state, planet), [route_facts(state, route, name) for route, name in routes.items()])
        for planet, routes in enumerate(routes_by_planet(state))
    ]


def facts(state: TruckinState, ask: Ask) -> Sheet:
    return Sheet("The map in words", template="facts", data=_facts(state))


def more(state: TruckinState, ask: Ask) -> Sheet:
    choices = [
        *([NEXT_STAGE] if stage_choices(state) else []),
        POINTS,
        Choice("The map in words", link("facts"), icon="log"),
        Choice("Correct points", link("figures"), "routes and sales", "edit"),
        Choice("Correct the board", link("adjust"), "holds, planets, routes", "edit"),
        Choice("Change from now on", link("rules"), "rules and routes", "next"),
    ]
    stop = Choice("End the game", entry("finish"), _waiting(state) or "for everyone; it can be reopened", "flag")
    return Sheet("More", [Group("", choices, "grid"), Group("Stop early", [stop])])


SHEETS = {
    "stage": stage,
    "demand": demand,
    "load": load,
    "sell": sell,
    "roll": roll,
    "discard": discard,
    "count": count,
    "figures": count,
    "adjust": adjust,
    "rules": rules,
    "facts": facts,
    "more": more,
}
