"""Sheets to look at: final tiles, the tracks, the layout, and the menu that leads to them."""

from dataclasses import dataclass

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.scores import places
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.core.words import sentence_case
from companion.games.gaia.components import tiles
from companion.games.gaia.components.tracks import TOP_LEVEL, TRACKS
from companion.games.gaia.counts import culture
from companion.games.gaia.final import contenders, tile_points
from companion.games.gaia.income import income
from companion.games.gaia.state import GaiaState
from companion.games.gaia.view.rounds import going_on


@dataclass(slots=True)
class Rank:
    # None for the neutral player.
    seat: int | None
    count: int
    place: int
    vp: int


def knows_counts(state: GaiaState) -> bool:
    return not state.setup.options.trade_only or state.counting or state.finished


def ranking(state: GaiaState, tile: str) -> list[Rank]:
    counts = contenders(state, tile)
    rows = zip([*state.seats, None], counts, places(counts), tile_points(counts), strict=False)
    return sorted((Rank(*row) for row in rows), key=lambda rank: rank.place)


def races(state: GaiaState) -> dict[str, list[Rank] | None]:
    """Each final tile's ranking by the tile's name; None where the log cannot know it."""
    return {
        tiles.FINAL_TILES[tile].name: ranking(state, tile) if knows_counts(state) or tile == "trade-tokens" else None
        for tile in state.setup.final_tiles
    }


def markers(state: GaiaState, track: str) -> list[list[int]]:
    """The seats on each level."""
    levels = [player.research[track] for player in state.players]
    return [[seat for seat in state.seats if levels[seat] == level] for level in range(TOP_LEVEL + 1)]


def final_standing(state: GaiaState) -> Json:
    """The races on the final tiles, and each part of everyone's Culture Level where that is known."""
    options = state.setup.options
    logged = state.setup.spaceships and not (options.score_sheet or options.trade_only)
    known = logged or ("culture" in state.setup.final_tiles and knows_counts(state))
    parts = [own | {"Culture Level": sum(own.values())} for own in map(culture, state.players)] if known else []
    return {
        "races": races(state),
        "culture": {part: [own[part] for own in parts] for part in (parts[0] if parts else ())},
    }


def final_tiles(state: GaiaState, ask: Ask) -> Sheet:
    note = "Each count, and the VP that it would bring if the game ended now."
    return Sheet("Final tiles", note=note, template="final_tiles", data=final_standing(state))


def tracks(state: GaiaState, ask: Ask) -> Sheet:
    rows = [(track, markers(state, name)) for name, track in state.setup.tracks.items()]
    return Sheet("Research board", template="tracks", data=sorted(rows, key=lambda row: not row[0].expansion))


def holdings(state: GaiaState, ask: Ask) -> Sheet:
    player = state.players[ask.seat]
    rows = {} if state.setup.options.trade_only else {"Next income": [sentence_case(str(income(player)))]}
    rows["Booster"] = [tiles.BOOSTERS[player.booster].text] if player.booster else []
    rows["Tech tiles"] = [tiles.TECH_TILES[tile].text for tile in player.tiles]
    rows["Covered tiles"] = [tiles.TECH_TILES[tile].name for tile in player.covered]
    tokens = [sentence_case(tiles.FEDERATION_TOKENS[token].name) for token in player.tokens]
    rows[f"Federation tokens ({player.green_tokens} green)"] = tokens
    return Sheet("Income and tiles", template="lists", data=rows)


def layout(state: GaiaState, ask: Ask) -> Sheet:
    setup, drawn = state.setup, state.setup.layout
    standard = tiles.in_box(tiles.STANDARD_TILES, setup.spaceships)
    free = [tile for name, tile in standard.items() if name not in (*drawn.tech.values(), tiles.STARTING_TILE)]
    rounds = enumerate(setup.round_tiles or (), 1)
    spots = {
        "Round tiles": [(f"Round {number}", tiles.ROUND_TILES[tile].name) for number, tile in rounds],
        "Final tiles": [
            (place, tiles.FINAL_TILES[t].name) for place, t in zip(("Upper", "Lower"), setup.final_tiles, strict=True)
        ],
        "Advanced tiles, above the tracks": [
            (TRACKS[t].name, tiles.TECH_TILES[n].text) for t, n in drawn.advanced.items()
        ],
        "Tech tiles, under the tracks": [(TRACKS[t].name, standard[name].text) for t, name in drawn.tech.items()],
        "Tech tiles in the free row": [(t.name, t.text) for t in free if len(drawn.tech) == len(setup.tracks)],
        "Federation token": [("On Terraforming 5", tiles.SUPPLY_TOKENS[drawn.token].name)] if drawn.token else [],
        "Boosters": [(tiles.BOOSTERS[name].name, tiles.BOOSTERS[name].text) for name in drawn.boosters],
        "Map": [("Sectors", ", ".join(setup.map))],
    }
    return Sheet("Tiles in play", template="layout", data=spots)


def more(state: GaiaState, ask: Ask) -> Sheet:
    trade_only, ships = state.setup.options.trade_only, state.players[ask.seat].ships
    log = [
        Choice("Tech tile", link("tech"), icon="tile"),
        Choice("Once a round", link("actions"), "QIC, power, own", "star"),
    ]
    correct = [Choice("Figures", link("figures"), "VP, levels, ships", "edit")]
    if trade_only:
        log.append(Choice("Charge", link("charge"), "from a neighbour", "charge"))
        if ships:
            built = entry("tally", ask.seat, counts={"ships": ships - 1})
            log.append(Choice("A ship built a mine", built, "it leaves the map", "ships"))
    else:
        log.insert(0, Choice("Federation", link("federation"), icon="federation"))
        correct += [Choice("Structure", link("place"), icon="mine"), Choice("Booster", link("booster"), icon="tile")]
    if state.setup.options.track_bowls:
        log.append(Choice("Power", link("power"), "spend, burn, gain", "tokens"))
    look = [
        Choice("Star chart", link("chart"), icon="planet-gaia", tone="gaia"),
        Choice("Research board", link("tracks"), icon="research"),
        Choice("Final tiles", link("final-tiles"), icon="flag"),
        Choice("Income and tiles", link("holdings"), icon="credits"),
        Choice("Tiles in play", link("layout"), icon="tile"),
    ]
    groups = {"Log": log, "Look": look, "Correct": correct, "Go on": going_on(state)}
    return Sheet("More", [Group(title, choices, "grid") for title, choices in groups.items()])
