"""Ships on the play screen and in sheets."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.messages import Counted, Message, Text, capital, joined
from companion.core.screen import Ask, Choice, Group, Prompt, Region, Sheet, Viewer, link
from companion.games.gaia.base.asking import Way
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.phrases import in_power, with_points
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.offers.building import mine_on, project_on
from companion.games.gaia.base.plans import paying, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex, distance, within, written
from companion.games.gaia.flights.offers import Launch, flight, launches_of, placings, ships_on_map
from companion.games.gaia.flights.rules import unplaced
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, TWO_SHIPS_RANGE
from companion.games.gaia.spaceships.deliveries import reward_choices, reward_words
from companion.games.gaia.spaceships.offers import by_any_ship, deliveries_to
from companion.games.gaia.spaceships.state import trade_of
from companion.games.gaia.starmap.drawing import centre
from companion.games.gaia.starmap.pieces import Piece, picker, piece
from companion.games.gaia.starmap.planets import OnPlanet, gaiaformer_choice, mine_choice
from companion.games.gaia.starmap.screen import in_brief
from companion.games.gaia.starmap.sheets import hex_name
from companion.games.gaia.starmap.state import galaxy_of, hex_of, planet_at

_BOOSTS = {"qic": Gain(qic=1).words, "power": in_power(1)}


def pieces(state: GaiaState, seat: int) -> Iterator[Piece]:
    trade, ships = trade_of(state), ships_on_map(state, seat)
    planets = dict.fromkeys(trade.visited[seat] + trade.wild[seat])
    yield from (piece(at, "marker") for planet in planets if (at := hex_of(state, planet)))
    for at in dict.fromkeys(ships):
        count = str(ships.count(at)) if ships.count(at) > 1 else ""
        yield piece(at, "moored" if planet_at(state, at) else "ship", "ship", count)


def _terms(launch: Launch, length: int, boosts: tuple[str, ...]) -> Text:
    """What a flight takes: its action, if that has a price, and its boosts."""
    action = price_words(launch.begun.price)
    return joined(
        "commas",
        action and Message("{price} to move all ships", price=action),
        (boosts and Message("{boosts} for range", boosts=[_BOOSTS[name] for name in boosts])) or None,
        Message("beyond its range") if length > launch.farthest else None,
    )


def _deliveries(state: GaiaState, seat: int, planet: str, way: Way, place: Text = "") -> list[Choice]:
    """Their labels name the `place`, if there is one."""
    deliveries = plans(state, deliveries_to(state, seat, planet, way) if state.owner(planet) is not None else [])
    choices = reward_choices(deliveries)
    for choice in choices:
        choice.detail = deliveries[0].payment.words
        # The reward has no bearing on the points.
        reward, choice.primary = with_points(choice.label, deliveries[0].points), True
        choice.label = (
            Message("Deliver for {reward} to {place}", reward=reward, place=place)
            if place
            else Message("Deliver for {reward}", reward=reward)
        )
    return choices


def _landings(state: GaiaState, seat: int, planet: str, way: Way) -> list[Choice]:
    """What a ship can do on a planet."""
    choices, by_ship = _deliveries(state, seat, planet, way), way._replace(fields={**way.fields, "by_ship": True})
    if project := project_on(state, seat, planet, by_ship):
        choices.append(gaiaformer_choice(state, seat, project, Message("Gaiaformer by ship")))
    if mine := mine_on(state, seat, planet, by_ship):
        choices.append(mine_choice(state, seat, state.rules.planets[planet], mine, Message("Mine by ship")))
    return choices


def _arrival(state: GaiaState, launch: Launch, number: int, origin: Hex, at: Hex) -> Choice:
    """One tap where there is one thing to do, or a delivery with the reward of last time."""
    seat, place, planet, length = launch.seat, hex_name(state, at), planet_at(state, at), distance(origin, at)
    way, terms = launch.way(origin, boosts := launch.boosts(length)[0]), _terms(launch, length, boosts)
    if not planet or (planet in state.players[seat].structures and state.owner(planet) == seat):
        return Choice(Message("Fly to {place}", place=place), paying(state, flight(state, seat, at, way)), terms)
    deliveries = _deliveries(state, seat, planet, way, place)
    last = trade_of(state).last_rewards.get(seat)
    usual = [choice for choice in deliveries if len(deliveries) == 1 or tuple(choice.entries[-1]["rewards"]) == last]
    # A hex has no room for a price, so a delivery that has one is made on the planet's card.
    if len(usual) == 1 and not terms:
        return Choice(usual[0].label, usual[0].to, terms, "trade")
    return Choice(place, link("planet", planet=planet, ship=number), terms, "trade" if deliveries else "")


def _chosen_ship(state: GaiaState, ask: Ask) -> int | None:
    """By its number or, for a flight that is changed, by where it stood."""
    places = [written(at) for at in ships_on_map(state, ask.seat)]
    if origin := ask.params.get("from"):
        return places.index(origin) + 1 if origin in places else 1 if places else None
    number = ask.maybe("ship", [str(number) for number in range(1, len(places) + 1)])
    return int(number) if number else None


def fly(state: GaiaState, ask: Ask) -> Sheet:
    seat = ask.seat
    if not (number := _chosen_ship(state, ask)):
        return Sheet(Message("Ships"), note=Message("The log has no ship of this player on the map."))
    origin, tiles, far = ships_on_map(state, seat)[number - 1], galaxy_of(state).tile_at, "far" in ask.params
    launch = launches_of(state, seat, most=1)[0]
    most, hexes = launch.reach, [at for at in within(origin, launch.farthest + TWO_SHIPS_RANGE * far) if at in tiles]
    choices = {at: _arrival(state, launch, number, origin, at) for at in hexes}
    rings = {at: "far" if distance(at, origin) > most else "wanted" if choices[at].icon else "near" for at in hexes}
    note: Text = Message(
        "Range {most}; dotted hexes take a QIC (+{qic_range_boost}) or a power (+1). Gold planets take a delivery.",
        most=most,
        qic_range_boost=QIC_RANGE_BOOST,
    )
    if price := price_words(launch.begun.price):
        note = joined("sentences", Message("This takes the action to move all ships, for {price}.", price=price), note)
    if last := trade_of(state).last_rewards.get(seat):
        reward = reward_words(last)
        again = Message(
            "Its reward is {reward}, as last time; for another, tap the planet on the play screen.", reward=reward
        )
        note = joined("sentences", note, again)
    further = (
        [] if far else [Group("", [Choice(Message("Further, with a tile's range"), link("fly", ship=number, far=1))])]
    )
    tabs = [
        Choice(Message("Ship {number}", number=n), link("fly", ship=n), primary=n == number)
        for n in range(1, len(ships_on_map(state, seat)) + 1)
    ]
    return Sheet(
        Message("Ship {number}", number=number),
        further,
        note,
        tabs if len(tabs) > 1 else (),
        template="starmap/picker",
        data=picker(state, choices, rings | {origin: "chosen"}),
    )


def on_planet(state: GaiaState, ask: Ask, picked: Planet, has_moves: bool) -> OnPlanet:
    seat, planet, tabs = ask.seat, picked.id, []
    if not (at := hex_of(state, planet)):
        return OnPlanet()
    ships, chosen = ships_on_map(state, seat), _chosen_ship(state, ask)
    launch = next(iter(launches_of(state, seat, most=1)), None)
    near = (
        [ships.index(origin) + 1 for origin in launch.origins if distance(origin, at) <= launch.farthest]
        if launch
        else []
    )
    number = chosen or min(near, key=lambda n: distance(ships[n - 1], at), default=None)
    ours = [
        Choice(Message("Place a ship here"), placing.to, icon="ships", primary=True)
        for site, placing in placings(state, seat).items()
        if site == planet
    ]
    if number and launch:
        length = distance(origin := ships[number - 1], at)
        landings = []
        for boosts in launch.boosts(length):
            found = _landings(state, seat, planet, way := launch.way(origin, boosts))
            if origin != at and (chosen or found):
                found.append(
                    Choice(Message("Only fly there"), paying(state, flight(state, seat, at, way)), icon="ships")
                )
            ship, terms = Message("ship {number}", number=number), _terms(launch, length, boosts)
            landings += [replace(one, detail=joined("semicolons", ship, terms, one.detail)) for one in found]
        others = {ships[n - 1]: n for n in reversed(near)} | {origin: number}
        if len(others) > 1 and landings:
            tabs = [
                Choice(Message("Ship {number}", number=n), link("planet", planet=planet, ship=n), primary=n == number)
                for n in sorted(others.values())
            ]
    else:
        unknown = figure(state.players[seat], "ships") > len(ships)
        landings = _landings(state, seat, planet, by_any_ship(state, seat)) if unknown else []
    for choice in landings if has_moves and not chosen else ():
        choice.primary = any(sent["kind"] == "deliver" for sent in choice.entries)
    moored = [
        Choice(Message("Fly ship {number}", number=n), link("fly", ship=n), icon="ships")
        for n, of in enumerate(ships, 1)
        if of == at
    ]
    return OnPlanet(ours, landings if chosen else landings + moored[:1], tabs, alone=bool(chosen))


def _placing_prompt(state: GaiaState, seat: int) -> Iterator[Prompt]:
    if not state.round and any(player.starts < len(player.faction.starts) for player in state.players):
        return
    sites = placings(state, seat)
    choices = [
        Choice(capital(planet.name), sites[planet.id].to, icon=f"planet-{planet.type}", tone=planet.type)
        for planet in (state.setup.planets.values() if sites else ())
        if planet.id in sites
    ]
    if choices:
        text = Counted("Place {count} ship", "Place {count} ships", count=unplaced(state, seat))
        key = f"ships.{seat}.{state.round}.{len(state.players[seat].tiles)}"
        yield Prompt(text, in_brief(state, choices), seat, key=key)


def placing_prompts(state: GaiaState, viewer: Viewer) -> list[Prompt]:
    return [prompt for seat in viewer.answers_for for prompt in _placing_prompt(state, seat)]


def regions(state: GaiaState, seat: int | None) -> Iterator[tuple[str, Region]]:
    """A button for the ships under the map, and a target on the map for each that stands in empty space."""
    if seat is None or not state.round:
        return
    ships = [
        (at, Choice(Message("Ship {number}", number=number), link("fly", ship=number)))
        for number, at in enumerate(ships_on_map(state, seat), 1)
    ]
    in_space = [(centre(at), choice) for at, choice in reversed(ships) if not planet_at(state, at)]
    yield "map-tools", Region("flights/ships", [choice for _, choice in ships])
    yield "more-targets", Region("flights/targets", in_space)
