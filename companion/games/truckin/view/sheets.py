"""Every sheet by its name."""

from companion.core.kit import (
    Ask,
    Choice,
    Field,
    Form,
    Group,
    Message,
    Option,
    Sheet,
    Text,
    entry,
    joined,
    link,
    of_kind,
)
from companion.games.truckin import offers
from companion.games.truckin.components import (
    CARDS,
    DEMAND_CHIPS,
    DIE_SIDES,
    MOST_SOLD,
    ROUTES,
    SALES,
    cargo_words,
    colour_name,
    stages,
)
from companion.games.truckin.entries import Demand, Discard, Load, Sell
from companion.games.truckin.rules.book import RULEBOOK
from companion.games.truckin.rules.order import busy
from companion.games.truckin.rules.ship import sales_of
from companion.games.truckin.rules.stages import last_cards
from companion.games.truckin.setup import LONGEST_ROUTE
from companion.games.truckin.state import Sale, TruckinState
from companion.games.truckin.view.changes import COMPUTERS, TO_COMPUTERS, rules
from companion.games.truckin.view.corrections import adjust, cargo_fields
from companion.games.truckin.view.galaxy import planet_facts, route_facts, routes_by_planet
from companion.games.truckin.view.heaps import cargo_icons
from companion.games.truckin.view.moves import moves_of, stage_choices

_LONGEST_USUAL, _HIGHEST_USUAL_DEMAND, _HIGHEST_DEMAND = 12, 8, 99
_FOR_EVERYONE = Message("for everyone; it can be reopened")


def _waiting(state: TruckinState) -> Text:
    return Message("{names} may still move.", names=map(state.name, seats)) if (seats := busy(state)) else ""


def _last_stage(state: TruckinState) -> Sheet:
    longer = Choice(Message("Play one more round"), entry("rules", rounds=state.round + 1))
    choices = [longer] if state.last_round_drawn and not state.exhausted else []
    choices.append(Choice(Message("End the game now"), entry("finish"), _FOR_EVERYONE, "flag"))
    note = joined("sentences", state.end_reason or Message("The game is over."), _waiting(state))
    return Sheet(Message("No stage follows"), [Group("", choices)], note)


def _computer_draws(state: TruckinState) -> Sheet:
    """It picks its own card, so all that a phone can do is end the turns that it waits for."""
    slow = [entry("done", seat) for seat in busy(state) if seat not in state.bots and seat not in state.due("attack")]
    choices = [Choice(Message("End the stage"), slow, icon="next")] if slow else []
    choices.append(Choice(Message("Let a computer take over"), TO_COMPUTERS, Message("for someone who has left")))
    return Sheet(Message("{name} draws", name=state.name(state.next_drawer)), [Group("", choices)], _waiting(state))


def stage(state: TruckinState, ask: Ask) -> Sheet:
    choices, cards = stage_choices(state), stages(state.options.draws, last_cards(state))
    for name, choice in choices.items():
        choice.detail = joined("sentences", cards[name].rule, cards[name].perk)
    if not choices:
        return _last_stage(state)
    if state.next_drawer in state.bots:
        return _computer_draws(state)
    notes = [waiting, Message("Drawing ends the stage for everyone.")] if (waiting := _waiting(state)) else []
    if due := state.due("attack"):
        notes.append(Message("The app then discards at random for {names}.", names=map(state.name, due)))
    title = Message("{name} draws", name=state.name(state.next_drawer))
    return Sheet(title, [Group("", list(choices.values()))], joined("sentences", *notes))


def demand(state: TruckinState, ask: Ask) -> Sheet:
    planets = moves_of(state, ask.seat).planets if state.drawn[-1:] == ["demand"] else {}
    if not (picked := ask.maybe("planet", [str(index) for index in planets])):
        note = "" if planets else Message("No chip to place.")
        return Sheet(Message("Demand"), [Group("", list(planets.values()), "grid")], note)
    planet, icons, choices = int(picked), cargo_icons(state.setup), []
    for offer in of_kind(Demand, offers.in_this_stage(state, ask.seat)):
        if offer.move.planet == planet:
            colour, chips = offer.move.colour, state.demand[planet][offer.move.colour]
            detail = Message("{now} → {then}", now=chips, then=chips + 1)
            choices.append(Choice(colour_name(colour), offer.to, detail, icons[colour]))
    title = Message("Demand on {planet}", planet=state.setup.planet_name(planet))
    return Sheet(title, [Group("", choices, "row")], shape="card")


def _trades(state: TruckinState, seat: int, shown: str) -> list[Choice]:
    """Tabs, for an arrival that can both sell and load."""
    tabs = {"sell": Message("Sell"), "load": Message("Load")}
    both = any(offers.sales(state, seat)) and any(offers.loads(state, seat))
    return [Choice(label, link(name), primary=name == shown) for name, label in tabs.items() if both]


def load(state: TruckinState, ask: Ask) -> Sheet:
    if not (loads := of_kind(Load, offers.loads(state, ask.seat))):
        return Sheet(Message("Load"), note=Message("Nothing can be loaded now."))
    planet, suggested = state.freighter(ask.seat), loads[0].move.cargo
    there, most = state.cargo[planet], sum(suggested.values())
    fields = cargo_fields(state, "cargo", {colour: suggested.get(colour, 0) for colour in there if there[colour]})
    for field in fields:
        field.high, field.hint = there[field.keys[-1]], Message("{count} there", count=there[field.keys[-1]])
    form = Form(entry("load", ask.seat), {"": fields}, [Choice(Message("Load these"), primary=True)], most_in_all=most)
    title = Message("Load at {planet}", planet=state.setup.planet_name(planet))
    return Sheet(title, (), Message("Up to {most} in all.", most=most), _trades(state, ask.seat, "load"), form)


def sell(state: TruckinState, ask: Ask) -> Sheet:
    choices: list[Choice] = []
    for offer in of_kind(Sell, offers.sales(state, ask.seat)):
        sums = " + ".join(f"{sale.demand} × {sale.cargo}" for sale in sales_of(state, ask.seat, offer.move.cargo))
        label = Message("Sell {cargo}", cargo=cargo_words(offer.move.cargo))
        detail = Message("{sums} = {points:signed}", sums=sums, points=offer.points)
        choices.append(Choice(label, offer.to, detail, primary=not choices))
    note = Message("Demand × cargo, the best first.") if choices else Message("Nothing sells now.")
    return Sheet(Message("Sell"), [Group("", choices, "grid")], note, _trades(state, ask.seat, "sell"), shape="card")


def discard(state: TruckinState, ask: Ask) -> Sheet:
    if not (state.cards and (ways := of_kind(Discard, offers.discards(state, ask.seat)))):
        return Sheet(Message("Discard"), note=Message("There is nothing for you to discard."))
    hand, suggested = state.cards.hands[ask.seat], ways[0].move.cards
    fields = [
        Field(("cards", card), name, suggested.get(card, 0), high=n, hint=Message("of {n}", n=n), icon=card)
        for card, name in CARDS.items()
        if (n := hand[card])
    ]
    due, submit = sum(suggested.values()), Choice(Message("Discard these"), primary=True)
    return Sheet(
        Message("Discard {count} cards", count=due),
        note=Message("One more of a kind is one fewer of another."),
        form=Form(entry("discard", ask.seat), {"": fields}, [submit], most_in_all=due, exact=True),
    )


def roll(state: TruckinState, ask: Ask) -> Sheet:
    """For a die that was rolled on the table."""
    rolls = (entry("roll", ask.seat, die=die) for die in range(1, DIE_SIDES + 1))
    allowed = (sent for sent in rolls if not state.cards and RULEBOOK.allows(state, sent))
    faces = [Choice(str(sent["die"]), sent, icon=f"die-{sent['die']}") for sent in allowed]
    note = "" if faces else Message("There is no die to roll.")
    return Sheet(Message("What does the die show?"), [Group("", faces, "row")], note, shape="card")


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
    routes = Field("counts.routes", ROUTES, list(player.lengths), "list", options=lengths[:_LONGEST_USUAL])
    sales = [[sale.demand, sale.cargo] for sale in player.sales]
    sold = Field("counts.sales", SALES, sales, "list", options=lines[:usual])
    routes.rare_options, sold.rare_options, sold.option_for = lengths[_LONGEST_USUAL:], lines[usual:], _sale_option
    routes.hint = Message("Tap each length; tap it in the box to take it back")
    sold.hint = Message("Tap demand × cargo for each colour sold")
    tally = entry("tally", ask.seat, counts={}, final=state.counting or None)
    # Two phones that both fill in an empty score sheet mean the same lines, and not twice as many.
    if state.setup.planets or routes.value or sold.value:
        tally["was"] = {"routes": routes.value, "sales": sold.value}
    form = Form(tally, {"": [routes, sold]}, [Choice(Message("Save the count"), primary=True)])
    return Sheet(Message("Routes and sales"), form=form)


def facts(state: TruckinState, ask: Ask) -> Sheet:
    """Each planet, with the routes that leave it."""
    planets = [
        (planet_facts(state, planet), [route_facts(state, route, name) for route, name in routes.items()])
        for planet, routes in enumerate(routes_by_planet(state))
    ]
    return Sheet(Message("The map in words"), template="facts", data=planets)


def more(state: TruckinState, ask: Ask) -> Sheet:
    next_stage = Choice(Message("Next stage"), link("stage"), Message("without waiting"), "next")
    choices = [
        *([next_stage] if state.setup.planets and not state.finished else []),
        Choice(Message("The map in words"), link("facts"), icon="log"),
        Choice(Message("Correct points"), link("figures"), Message("routes and sales"), "edit"),
        Choice(Message("Correct the board"), link("adjust"), Message("holds, planets, routes"), "edit"),
        Choice(Message("Change from now on"), link("rules"), Message("rules and routes"), "next"),
        *([Choice(COMPUTERS, TO_COMPUTERS, Message("take over, hand back"), "seat")] if state.cards else []),
    ]
    stop = Choice(Message("End the game"), entry("finish"), _waiting(state) or _FOR_EVERYONE, "flag")
    return Sheet(Message("Menu"), [Group("", choices, "grid"), Group(Message("Stop early"), [stop])])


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
