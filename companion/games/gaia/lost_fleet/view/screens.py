"""What the expansion adds to the screens and sheets of other modules."""

from collections.abc import Iterator

from companion.core.kit import (
    Ask,
    Choice,
    Group,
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
from companion.games.gaia.base import sources
from companion.games.gaia.base.asking import Way, accepted, fits, to
from companion.games.gaia.base.components.phrases import all_of, qic_for_range
from companion.games.gaia.base.components.prices import paid_for, price_words, range_qic
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.offers import research
from companion.games.gaia.base.plans import Plan
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import Mark, pick_planet
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.base.view.overview import LaidOut, columns
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.factions import RING_POWER, Trait
from companion.games.gaia.lost_fleet.components.tiles import ECONOMY, SEVENTH_NEEDS, STANDARD_TILES
from companion.games.gaia.lost_fleet.counts import unmeasured
from companion.games.gaia.lost_fleet.offers import ring_on
from companion.games.gaia.lost_fleet.rules.mines import hard_colours
from companion.games.gaia.lost_fleet.state import explored, explorers, holdings, setup_of
from companion.games.gaia.lost_fleet.view import wrecks
from companion.games.gaia.starmap.looks import Look, plain_look
from companion.games.gaia.starmap.pieces import Piece, piece
from companion.games.gaia.starmap.state import hex_of

_HOW_FAR = Message("How far is it from the institute to the farther academy?")
# Across the map for four.
_FARTHEST = 21


def regions(state: GaiaState, seat: int | None) -> Iterator[tuple[str, Region]]:
    yield "art", Region("lost_fleet/art")
    if seat is None and state.setup.logs_moves and not state.finished:
        decks = [wrecks.shown_deck(state, one) for one in explorers(state)]
        yield "more-boards", Region("lost_fleet/shown_decks", decks)


def distance_prompts(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    for seat in viewer.answers_for if state.setup.logs_moves and not state.counting else ():
        if unmeasured(state, seat):
            count = [Choice(Message("Count the hexes"), link("distance", seat=seat), primary=True)]
            key = f"distance.{seat}.{figure(state.players[seat], 'academies')}"
            yield Prompt(_HOW_FAR, count, seat, Message("It is for the final tile."), key=key)


def distance_sheet(state: GaiaState, ask: Ask) -> Sheet:
    hexes = [
        Choice(str(count), entry("tally", ask.seat, counts={"distance": count})) for count in range(1, _FARTHEST + 1)
    ]
    return Sheet(
        Message("Distance"),
        [Group("", hexes, "row")],
        joined("sentences", _HOW_FAR, Message("Neighbouring hexes are 1 apart.")),
    )


def rings(state: GaiaState, seat: int) -> list[Piece]:
    player = state.players[seat]
    ringed = (hex_of(state, planet) for planet in holdings(player).rings if planet in player.structures)
    return [piece(at, "ringed", "ring") for at in ringed if at]


def shuttles(state: GaiaState, seat: int) -> list[Piece]:
    aboard = explored(state, seat)
    return [piece(at, "shuttle") for at, tile in setup_of(state).galaxy.landmarks.items() if tile.id in aboard]


def marks(state: GaiaState, planet: str) -> Iterator[Mark]:
    if (owner := state.owner(planet)) is not None and planet in holdings(state.players[owner]).rings:
        yield Mark(Message("with a ring"))


def ring_sheet(state: GaiaState, ask: Ask) -> Sheet:
    title, none = Message("A ring under"), Message("The log shows no structure without a ring.")
    return pick_planet(state, ask.seat, title, lambda planet: to(ring_on(state, ask.seat, planet.id)), if_none=none)


def decks(state: GaiaState, seat: int) -> Region:
    return Region("lost_fleet/decks", [wrecks.deck(state, seat, wreck) for wreck in explored(state, seat)])


def granted_exploring(state: GaiaState, seat: int, way: Way) -> Iterator[Group]:
    if way.then(state).players[seat].grant("explore"):
        yield wrecks.exploring(state, seat, way)


def look(state: GaiaState, plan: Plan, built: Look) -> Look | None:
    if plan.entries[-1].get("eclipse"):
        price = all_of(price_words(paid_for(plan.price, sources.ACTIONS)), qic_for_range(range_qic(plan.price)))
        return plain_look(Message("Mine by the Eclipse"), "eclipse", price)
    if plan.move.kind == "ring":
        remark = Message("power value +{power}, once a round", power=RING_POWER)
        return plain_look(Message("Ring"), "ring", remark=remark)
    if plan.entries[-1].get("to") == "institute" and state.players[plan.entries[-1]["seat"]].can(Trait.GIANTS):
        return plain_look(built.label, "institute", built.detail, Message("with a tech tile"))
    return None


def tiles_on_wrecks(state: GaiaState, seat: int) -> Iterator[Shelf]:
    places = {name: WRECKS[wreck] for wreck, name in setup_of(state).fleet_layout.tiles.items()}
    tiles = [
        pictured(state.rules, "tech_tiles", name, sent, places.get(name, ""))
        for name in STANDARD_TILES
        if (sent := to(fits(research.tile(state, seat, name))))
    ]
    yield Shelf(Message("On the ships"), tiles, columns(state.rules))


def ore_for_token(state: GaiaState, seat: int) -> Iterator[Group]:
    if sent := accepted(state, entry("ore-for-token", seat)):
        yield Group("", [Choice(Message("A token into bowl III"), sent, Message("for 1 ore"), "ready-tokens")])


def wreck_links(state: GaiaState, seat: int) -> Iterator[Choice]:
    """On a map, a tap on the wreck leads there."""
    for wreck in explorers(state) if state.setup.logs_moves and not setup_of(state).map else ():
        yield Choice(WRECKS[wreck], link("wreck", at=wreck), icon=wreck)


def _colours(state: GaiaState, colours: tuple[str, ...]) -> Text:
    return all_of(*(state.rules.type_names[colour] for colour in colours))


def held(state: GaiaState, seat: int) -> Iterator[tuple[Text, list[Text]]]:
    artifacts, hard = holdings(state.players[seat]).artifacts, hard_colours(state, seat)
    yield Message("Shuttles"), [Message("On the {wreck}", wreck=WRECKS[wreck]) for wreck in explored(state, seat)]
    yield Message("Artifacts"), [ARTIFACTS[name].text(state.rules.actions) for name in artifacts]
    yield Message("Hard colours"), [capital(_colours(state, hard))] if hard else []


def tiles_in_play(state: GaiaState) -> LaidOut:
    setup = setup_of(state)
    facts: list[tuple[Text, Text]] = [(Message("The seventh tile needs"), SEVENTH_NEEDS[setup.seventh_needs])]
    for level, gain in enumerate(ECONOMY.get(setup.economy or "", ()), 3):
        facts.append((Message("Economy {level}", level=level), gain.words))
    for seat, player in enumerate(state.players):
        if hard := hard_colours(state, seat):
            facts.append((Message("Hard for the {faction}", faction=player.faction.name), _colours(state, hard)))
    return LaidOut(wrecks.laid_out(state.rules, setup.fleet_layout), facts)


def figures_to_correct(state: GaiaState) -> Iterator[tuple[Text, list[str]]]:
    by_hand = "distance" in state.setup.final_tiles and not setup_of(state).galaxy.small
    yield Message("The Lost Fleet"), ["used-gaiaformers", *(["distance"] if by_hand else [])]


SHEETS = {
    "wreck": wrecks.wreck_sheet,
    "artifact": wrecks.artifact_sheet,
    "eclipse": wrecks.eclipse_sheet,
    "ring": ring_sheet,
    "distance": distance_sheet,
}
