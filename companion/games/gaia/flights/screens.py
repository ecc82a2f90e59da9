"""Ships on the play screen and in sheets."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.kit import (
    Ask,
    Choice,
    Counted,
    Group,
    Link,
    Message,
    Prompt,
    Region,
    Sheet,
    Text,
    Viewer,
    capital,
    entry,
    joined,
    link,
)
from companion.games.gaia.base.asking import accepted
from companion.games.gaia.base.components.effects import Gain, total
from companion.games.gaia.base.components.phrases import in_power, with_points
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.plans import Plan, paying, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import building
from companion.games.gaia.base.view.faces import Glyph, glyphs
from companion.games.gaia.board.galaxy import Laid
from companion.games.gaia.board.hexes import Hex, distance, within, written
from companion.games.gaia.flights.offers import Launch, flight, launch_of, placings, ships_are_on_the_map, ships_on_map
from companion.games.gaia.flights.rules import unplaced
from companion.games.gaia.spaceships.board import Berth, Fleet, trade_sheet
from companion.games.gaia.spaceships.components import MOVE_ALL, QIC_RANGE_BOOST, REWARDS, TWO_SHIPS_RANGE
from companion.games.gaia.spaceships.deliveries import reward_words
from companion.games.gaia.spaceships.entries import Deliver
from companion.games.gaia.spaceships.fleet import can_set_out, is_under_way, ship_range, voyage_of
from companion.games.gaia.spaceships.offers import deliveries_to, planets_of_rivals
from companion.games.gaia.spaceships.state import trade_of, volume
from companion.games.gaia.starmap.drawing import centre
from companion.games.gaia.starmap.looks import Look, plain_look
from companion.games.gaia.starmap.pieces import Piece, picker, piece
from companion.games.gaia.starmap.planets import OnPlanet
from companion.games.gaia.starmap.screen import in_brief
from companion.games.gaia.starmap.sheets import hex_name
from companion.games.gaia.starmap.state import galaxy_of, hex_of, planet_at

_BOOSTS = {"qic": Gain(qic=1).words, "power": in_power(1)}
_NO_ACTION = Message("no action left to move it")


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
        None if launch.is_allowed else _NO_ACTION,
    )


def _arrival(state: GaiaState, launch: Launch, number: int, origin: Hex, at: Hex, last: tuple[str, ...]) -> Choice:
    """One tap where there is one thing to do, or a delivery with the rewards of `last` time."""
    seat, place, planet, length = launch.seat, hex_name(state, at), planet_at(state, at), distance(origin, at)
    boosts, *other_boosts = launch.boosts(length)
    way, terms = launch.way(origin, boosts), _terms(launch, length, boosts)
    if not planet or (planet in state.players[seat].structures and state.owner(planet) == seat):
        to = link("fly", ship=number, to=written(at)) if other_boosts else paying(state, flight(state, seat, at, way))
        return Choice(Message("Fly to {place}", place=place), to, terms)
    deliveries = deliveries_to(state, seat, planet, way) if state.owner(planet) is not None else []
    usual = [one for one in deliveries if len(deliveries) == 1 or one.move.rewards == last]
    # A hex has no room for a price, so a delivery that has one is made on the planet's card.
    if len(usual) == 1 and not terms:
        [delivery] = plans(state, usual)
        reward = with_points(reward_words(delivery.move.rewards), delivery.points)
        return Choice(Message("Deliver for {reward} to {place}", reward=reward, place=place), delivery.to, icon="trade")
    return Choice(place, link("planet", planet=planet, ship=number), terms, "trade" if deliveries else "")


def _which_boost(state: GaiaState, launch: Launch, origin: Hex, at: Hex) -> Sheet:
    """A power or a QIC buys the one hex more, and only the player knows which can be spared."""
    ways = (launch.way(origin, boosts) for boosts in launch.boosts(distance(origin, at)))
    choices = [
        Choice(price_words(one.price), one.to, one.remarks, primary=one.can_pay)
        for one in plans(state, (flight(state, launch.seat, at, way) for way in ways))
    ]
    return Sheet(
        Message("How to pay"), [Group("", choices, "row")], Message("Fly to {place}", place=hex_name(state, at))
    )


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
    launch = launch_of(state, seat)
    most, hexes = launch.reach, [at for at in within(origin, launch.farthest + TWO_SHIPS_RANGE * far) if at in tiles]
    if goal := next((at for at in hexes if written(at) == ask.params.get("to")), None):
        return _which_boost(state, launch, origin, goal)
    # Whoever changes a delivery may be after another reward.
    last = () if "from" in ask.params else trade_of(state).last_rewards.get(seat, ())
    choices = {at: _arrival(state, launch, number, origin, at, last) for at in hexes}
    rings = {at: "far" if distance(at, origin) > most else "wanted" if choices[at].icon else "near" for at in hexes}
    note: Text = Message(
        "Range {most}; dotted hexes take a QIC (+{qic_range_boost}) or a power (+1). Gold planets take a delivery.",
        most=most,
        qic_range_boost=QIC_RANGE_BOOST,
    )
    if price := price_words(launch.begun.price):
        note = joined("sentences", Message("This takes the action to move all ships, for {price}.", price=price), note)
    if last:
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
    sheet = picker(state, Message("Ship {number}", number=number), choices, rings | {origin: "chosen"}, set(), note)
    return replace(sheet, groups=further, tabs=tabs if len(tabs) > 1 else ())


def look(state: GaiaState, plan: Plan, built: Look) -> Look | None:
    sent, move = plan.entries[-1], plan.move
    if move.kind == "ship":
        return plain_look(Message("Place a ship here"), "ships")
    if isinstance(move, Deliver):
        gain = total(*(REWARDS[reward] for reward in move.rewards))
        label = Message("Deliver for {reward}", reward=gain.words)
        shown = Look(
            label, price_words(plan.price), Message("Deliver"), glyphs(gain), scores_as=(plan.price, move.wild)
        )
    elif move.kind == "fly":
        shown = plain_look(Message("Only fly there"), "ships", price_words(plan.price))._replace(minor=True)
    elif sent.get("by_ship"):
        label = Message("{move} by ship", move=built.label)
        shown = built._replace(label=label, caption=label, picture=(Glyph("ships"),))
    else:
        return None
    ships, origin = ships_on_map(state, sent["seat"]), tuple(sent.get("from", ()))
    allowed = not origin or bool(plan.action) or is_under_way(state, sent["seat"])
    remarks = (
        Message("ship {number}", number=ships.index(origin) + 1) if len(set(ships)) > 1 and origin in ships else None,
        Message("wild token") if sent.get("wild") else None,
        Message("moves all ships") if plan.action in MOVE_ALL else None,
        Message("beyond its range") if "out-of-range" in plan.warnings else None,
        None if allowed else _NO_ACTION,
    )
    return shown._replace(
        detail=joined("commas", shown.detail, *remarks),
        remark=joined("commas", shown.remark, *remarks),
        fits=shown.fits and allowed,
    )


def on_planet(state: GaiaState, ask: Ask, picked: Planet) -> OnPlanet:
    """The ways to the moves of each other ship that can get there, and to the flights of one that stands there."""
    ships, chosen, at = ships_on_map(state, ask.seat), _chosen_ship(state, ask), hex_of(state, picked.id)
    if not (at and ships):
        return OnPlanet()
    launch = launch_of(state, ask.seat)
    near = [ships.index(origin) + 1 for origin in launch.origins if distance(origin, at) <= launch.farthest]
    number = chosen or min(near, key=lambda n: distance(ships[n - 1], at), default=None)
    asides = [
        Choice(Message("Ship {number}", number=n), link("planet", planet=picked.id, ship=n), icon="ships")
        for n in sorted({*near} - {number})
        if chosen or state.owner(picked.id) != ask.seat
    ]
    if at in ships and not chosen:
        moored = ships.index(at) + 1
        asides.append(Choice(Message("Fly ship {number}", number=moored), link("fly", ship=moored), icon="ships"))
    return OnPlanet(asides, chosen)


def place(state: GaiaState, ask: Ask) -> Sheet:
    """A ship that flew before the table had a map, or whose placing was not logged, can stand on any planet."""
    sheet, planet = building.place(state, ask), ask.maybe("planet", state.setup.planets)
    if not (planet and ships_are_on_the_map(state) and unplaced(state, ask.seat)):
        return sheet
    placing = Choice(
        Message("Place a ship here"), accepted(state, entry("ship", ask.seat, planet=planet)), icon="ships"
    )
    return replace(sheet, groups=[*sheet.groups, Group("", [placing])])


def placing_prompts(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    if not state.round and any(player.starts < len(player.faction.starts) for player in state.players):
        return
    for seat in viewer.answers_for:
        if sites := placings(state, seat):
            choices = [
                Choice(capital(planet.name), sites[planet.id].to, icon=f"planet-{planet.type}", tone=planet.type)
                for planet in state.setup.planets.values()
                if planet.id in sites
            ]
            text = Counted("Place {count} ship", "Place {count} ships", count=unplaced(state, seat))
            key = f"ships.{seat}.{state.round}.{len(state.players[seat].tiles)}"
            yield Prompt(text, in_brief(state, choices), seat, key=key)


def _next_to_fly(state: GaiaState, seat: int) -> Link | None:
    """Of the ships that have not had their move, the one that is nearest to a delivery."""
    ships, visited = ships_on_map(state, seat), trade_of(state).visited[seat]
    unvisited = (hex_of(state, planet) for planet in planets_of_rivals(state, seat) if planet not in visited)
    markets = [at for at in unvisited if at]
    waiting = (at for at in ships if at not in voyage_of(state, seat).arrived)
    best = min(waiting, key=lambda at: min((distance(at, market) for market in markets), default=0), default=None)
    return link("fly", ship=ships.index(best) + 1) if best else None


def _fleet(state: GaiaState, seat: int) -> Fleet:
    ships = ships_on_map(state, seat)
    berths = [
        Berth(
            Choice(Message("Ship {number}", number=number), link("fly", ship=number), hex_name(state, at)),
            tile.sector if isinstance(tile := galaxy_of(state).tile_at[at], Laid) else "",
        )
        for number, at in enumerate(ships, 1)
    ]
    berths += [Berth()] * unplaced(state, seat)
    flying = Choice(Message("Fly"), _next_to_fly(state, seat), primary=can_set_out(state, seat))
    return Fleet(berths, max(0, volume(state.players[seat]).fleet - len(berths)), [flying], ship_range(state, seat))


def trade(state: GaiaState, ask: Ask) -> Sheet:
    return trade_sheet(state, ask, _fleet(state, ask.seat) if ships_are_on_the_map(state) else None)


def regions(state: GaiaState, seat: int | None) -> Iterator[tuple[str, Region]]:
    """A target on the map for each ship that stands in empty space."""
    if seat is not None and state.round:
        in_space = [
            (centre(at), Choice(Message("Ship {number}", number=number), link("fly", ship=number)))
            for number, at in enumerate(ships_on_map(state, seat), 1)
            if not planet_at(state, at)
        ]
        yield "more-targets", Region("flights/targets", in_space[::-1])
