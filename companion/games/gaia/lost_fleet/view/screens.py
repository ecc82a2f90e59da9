"""What the expansion adds to the screens and sheets of other modules."""

from collections.abc import Callable
from typing import cast

from companion.core.entry import entry
from companion.core.messages import Message, Text, capital, joined
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Link, Prompt, Region, Screen, Sheet, Viewer, link
from companion.games.gaia.base.components.phrases import all_of, qic_for_range
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import Disc, chart
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.base.view.figures import figure_fields
from companion.games.gaia.base.view.offers import accepted, fitting
from companion.games.gaia.base.view.screen import ACTIONS, MORE, POINTS
from companion.games.gaia.lost_fleet.components.actions import ECLIPSE_MINE, WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.factions import RING_POWER, Trait
from companion.games.gaia.lost_fleet.components.tiles import ECONOMY, SEVENTH_NEEDS, STANDARD_TILES
from companion.games.gaia.lost_fleet.counts import unmeasured
from companion.games.gaia.lost_fleet.rules.mines import hard_colours
from companion.games.gaia.lost_fleet.state import explored, explorers, holdings, setup_of
from companion.games.gaia.lost_fleet.view import pictures, wrecks
from companion.games.gaia.starmap.pieces import Pieces, piece
from companion.games.gaia.starmap.planets import mine_choice
from companion.games.gaia.starmap.sheets import on_the_map
from companion.games.gaia.starmap.state import hex_of, qic_to_reach

_HOW_FAR = Message("How far is it from the institute to the farther academy?")
# Across the map for four.
_FARTHEST = 21


def amend_screen(state: GaiaState, viewer: Viewer, screen: Screen) -> None:
    screen.regions = {**screen.regions, "art": Region("lost_fleet/art")}
    if state.round and all(choice.to != ACTIONS.to for choice in screen.dock) and not state.setup.options.by_round:
        # The wrecks are under Actions. Where every move is logged, points by hand are the rarer need.
        rest = [
            choice for choice in screen.dock if choice is not MORE and not (choice is POINTS and state.setup.logs_moves)
        ]
        screen.dock = [*rest, ACTIONS, MORE]
    for prompt in [prompt for prompt in screen.prompts if prompt.key.startswith("offer.")][:1]:
        if isinstance(to := prompt.choices[0].to, Link) and to.sheet == "granted":
            prompt.opens = to
    for seat in viewer.answers_for if state.setup.logs_moves and not state.counting else ():
        if unmeasured(state, seat):
            count = [Choice(Message("Count the hexes"), link("distance", seat=seat), primary=True)]
            key = f"distance.{seat}.{figure(state.players[seat], 'academies')}"
            screen.prompts = [
                *screen.prompts,
                Prompt(_HOW_FAR, count, seat, Message("It is for the final tile."), key=key),
            ]


def distance_sheet(state: GaiaState, ask: Ask) -> Sheet:
    hexes = [
        Choice(str(count), entry("tally", ask.seat, counts={"distance": count})) for count in range(1, _FARTHEST + 1)
    ]
    return Sheet(
        Message("Distance"),
        [Group("", hexes, "row")],
        joined("sentences", _HOW_FAR, Message("Neighbouring hexes are 1 apart.")),
    )


def amend_pieces(state: GaiaState, everyone: list[Pieces]) -> None:
    landmarks = setup_of(state).galaxy.landmarks
    for own in everyone:
        player, aboard = state.players[own.seat], explored(state, own.seat)
        ringed = (hex_of(state, planet) for planet in holdings(player).rings if planet in player.structures)
        own.pieces[:0] = [piece(at, "ringed", "ring", " ") for at in ringed if at]
        own.pieces.extend(piece(at, "marker") for at, tile in landmarks.items() if tile.id in aboard)


def amend_disc(state: GaiaState, disc: Disc) -> None:
    if disc.owner is not None and disc.planet.id in holdings(state.players[disc.owner]).rings:
        disc.facts.append(Message("with a ring"))


def ring_sheet(state: GaiaState, ask: Ask) -> Sheet:
    none = Message("The log shows no structure without a ring.")
    sheet = chart(
        state,
        Message("A ring under"),
        lambda one: accepted(state, entry("ring", ask.seat, planet=one.id)),
        if_none=none,
    )
    if setup_of(state).map:
        on_the_map(state, ask, sheet)
    return sheet


def _actions(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    own, *others = sheet.groups
    for choice in own.choices:
        if any(sent.get("action") in holdings(state.players[ask.seat]).tinkering for sent in choice.entries):
            choice.detail = Message("as this round's tile")
    aboard = (
        Group(Message("The {wreck}", wreck=WRECKS[wreck]), wrecks.actions_aboard(state, ask.seat, wreck), "row")
        for wreck in explored(state, ask.seat)
    )
    sheet.title, sheet.groups = Message("Actions"), [own, *aboard, wrecks.exploring(state, ask.seat), *others]


def _granted(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if state.players[ask.seat].grant("explore"):
        sheet.groups = [*sheet.groups, wrecks.exploring(state, ask.seat)]


def _planet(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    seat, planet, main = ask.seat, state.setup.planets.get(ask.params.get("planet", "")), sheet.groups[0]
    if not (planet and (at := hex_of(state, planet.id))) or "ship" in ask.params:
        return
    if sent := wrecks.eclipse_mine(state, seat, planet):
        qic, choice = (
            qic_to_reach(state, seat, at),
            mine_choice(state, seat, planet, sent, 0, Message("Mine by the Eclipse")),
        )
        choice.detail = all_of(state.rules.actions[ECLIPSE_MINE].cost, qic_for_range(qic))
        main.choices = [*main.choices, choice]
    if state.players[seat].can(Trait.RINGS) and (sent := fitting(state, entry("ring", seat, planet=planet.id))):
        main.choices = [
            *main.choices,
            Choice(
                Message("Ring"), sent, Message("power value +{ring_power}, once a round", ring_power=RING_POWER), "ring"
            ),
        ]


def _tech(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if "tile" in ask.params or "show" in ask.params:
        return
    places = {name: WRECKS[wreck] for wreck, name in setup_of(state).fleet_layout.tiles.items()}
    tiles = [
        pictured(state.rules, "tech_tiles", name, sent, places.get(name, ""))
        for name in STANDARD_TILES
        if (sent := fitting(state, entry("tech", ask.seat, tile=name)))
    ]
    shelves = cast(list[Shelf], sheet.data)
    shelves.insert(1, Shelf(Message("On the ships"), tiles, shelves[0].columns))


def _power(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if sheet.groups and (sent := accepted(state, entry("ore-for-token", ask.seat))):
        sheet.groups = [
            Group("", [Choice(Message("A token into bowl III"), sent, Message("for 1 ore"), "ready-tokens")]),
            *sheet.groups,
        ]


def _more(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    log, look, *others = sheet.groups
    if state.setup.logs_moves and not setup_of(state).map:
        log.choices = [*log.choices, Choice(Message("±Points"), link("points"), Message("by hand"), "star")]
    ships = [
        Choice(WRECKS[wreck], link("wreck", at=wreck), wrecks.who_is_aboard(state, wreck), wreck)
        for wreck in explorers(state)
    ]
    sheet.groups = [log, look, Group(Message("The Lost Fleet"), ships, "row"), *others]


def _colours(state: GaiaState, colours: tuple[str, ...]) -> Text:
    return all_of(*(state.rules.type_names[colour] for colour in colours))


def _holdings(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    player, hard = state.players[ask.seat], hard_colours(state, ask.seat)
    cast(dict[Text, list[Text]], sheet.data).update(
        {
            Message("Shuttles"): [
                Message("On the {wreck}", wreck=WRECKS[wreck]) for wreck in explored(state, ask.seat)
            ],
            Message("Artifacts"): [ARTIFACTS[name].text(state.rules.actions) for name in holdings(player).artifacts],
            Message("Hard colours"): [capital(_colours(state, hard))] if hard else [],
        }
    )


def _layout(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    setup, data = setup_of(state), cast(Json, sheet.data)
    data["shelves"] += pictures.laid_out(state.rules, setup.fleet_layout)
    data["facts"].append((Message("The seventh tile needs"), SEVENTH_NEEDS[setup.seventh_needs]))
    data["facts"] += [
        (Message("Economy {level}", level=level), gain.words)
        for level, gain in enumerate(ECONOMY.get(setup.economy or "", ()), 3)
    ]
    data["facts"] += [
        (Message("Hard for the {faction}", faction=player.faction.name), _colours(state, hard))
        for seat, player in enumerate(state.players)
        if (hard := hard_colours(state, seat))
    ]


def _figures(state: GaiaState, ask: Ask, sheet: Sheet) -> None:
    if sheet.form and not (sheet.form.entry.get("final") or sheet.form.layout):
        measured = "distance" in state.setup.final_tiles and not setup_of(state).galaxy.small
        fields = figure_fields(state, ask.seat, ["used-gaiaformers", *["distance"] * measured])
        sheet.form.sections = {**sheet.form.sections, Message("The Lost Fleet"): fields}


SHEETS = {
    "wreck": wrecks.wreck_sheet,
    "artifact": wrecks.artifact_sheet,
    "eclipse": wrecks.eclipse_sheet,
    "ring": ring_sheet,
    "distance": distance_sheet,
}
AMEND_SHEETS: dict[str, Callable[[GaiaState, Ask, Sheet], None]] = {
    "actions": _actions,
    "granted": _granted,
    "planet": _planet,
    "tech": _tech,
    "power": _power,
    "more": _more,
    "holdings": _holdings,
    "layout": _layout,
    "figures": _figures,
}
