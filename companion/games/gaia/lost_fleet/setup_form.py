"""The expansion's parts of the setup page."""

from collections.abc import Iterator
from random import Random

from companion.core.kit import Json, Message, Refusal, Values, capital, flatten
from companion.games.gaia.base.components.factions import FACTIONS as BASE_FACTIONS
from companion.games.gaia.base.components.planets import TYPE_NAMES, WHEEL
from companion.games.gaia.base.draft import SEATS, Draft, ModuleForm, Part
from companion.games.gaia.base.setup_parts import faces, numbered
from companion.games.gaia.base.view.faces import Band, Face, Glyph, glyphs, tile_face
from companion.games.gaia.lost_fleet.components import space, tiles
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, WRECKS, wrecks_for
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.factions import FACTIONS, HARD_COLOURS, WITH_HARD_COLOURS
from companion.games.gaia.lost_fleet.dealing import deal_hard_colours, deal_layout, deal_map, empty_map
from companion.games.gaia.lost_fleet.state import ID
from companion.games.gaia.starmap.setup_form import map_field, map_part

_SIDES = {"charge": Message("The side with power charge"), "points": Message("The side with VP")}
_OVERLAYS = {
    side: Face("overlay", name, "", tuple(Band("income", glyphs(gain)) for gain in reversed(tiles.ECONOMY[side])))
    for side, name in _SIDES.items()
}
_COLOURS = {
    colour: Face(f"colour tone-{colour}", capital(TYPE_NAMES[colour]), "", (Band("", (Glyph(f"planet-{colour}"),)),))
    for colour in WHEEL
}


def _homes(draft: Draft) -> list[str]:
    """Those of the base factions that are chosen, which are hard colours in any case."""
    return list(dict.fromkeys(BASE_FACTIONS[name].home for name in draft.factions.values() if name in BASE_FACTIONS))


def _on_the_table(draft: Draft) -> Iterator[Part]:
    rules, players = draft.rules, len(draft.rows)
    wrecks = wrecks_for(players, draft.alone)
    yield map_part(draft, map_field(*empty_map(players)), {})
    yield Part("economy", Message("The Economy overlay"), {"economy": ""}, _OVERLAYS, 1, needed=not draft.way)
    yield Part(
        "seventh",
        Message("The seventh advanced tile"),
        {"fleet_layout.advanced": ""},
        faces(rules, "tech_tiles", rules.advanced_tiles),
        shares="advanced",
    )
    yield Part(
        "needs",
        Message("The seventh tile needs"),
        {"fleet_layout.needs": ""},
        {name: Face("needs", words, "", ()) for name, words in tiles.SEVENTH_NEEDS.items()},
    )
    yield Part(
        "gold_tokens",
        Message("Gold tokens, on the ships"),
        {f"fleet_layout.tokens.{wreck}": WRECKS[wreck] for wreck in wrecks},
        faces(rules, "tokens", tiles.TOKENS),
    )
    yield Part(
        "ship_tiles",
        Message("Tech tiles, on the ships"),
        {f"fleet_layout.tiles.{wreck}": WRECKS[wreck] for wreck in wrecks if wreck != ARTIFACT_WRECK},
        faces(rules, "tech_tiles", tiles.STANDARD_TILES),
    )
    if ARTIFACT_WRECK not in wrecks:
        return
    yield Part(
        "artifacts",
        Message("Artifacts, on the Twilight"),
        numbered("fleet_layout.artifacts", players),
        {name: tile_face(rules, row, "artifact") for name, row in ARTIFACTS.items()},
        players,
    )


def _hard_colours(draft: Draft) -> Iterator[Part]:
    for row, faction in draft.factions.items():
        if faction in WITH_HARD_COLOURS:
            title = Message("Hard colours of the {faction}", faction=FACTIONS[faction].name)
            # They matter only for mines that are logged.
            needed = not (draft.way or draft.choosing)
            places = numbered(f"players.{row}.hard", HARD_COLOURS)
            yield Part(faction, title, places, _COLOURS, HARD_COLOURS, needed, by_factions=True)


def _sectors(ticked: list[str], players: int) -> list[str]:
    """Without a map, the page asks only which deep space tiles are turned over."""
    large = [sector for sector in ticked if sector not in space.DEEP_SPACE and sector != space.BETWEEN]
    deep = [f"{tile}b" if f"{tile}b" in ticked else tile for tile in space.deep_space(players)]
    return [*(large or space.large_sectors(players)), *deep]


def _check_whole(draft: Draft, setup: Json) -> None:
    """What a record may leave out, but a table should not be started without."""
    players = len(setup["players"])
    singles = space.single_hexes(players, draft.alone)
    if "map" in setup and not {tile["sector"] for tile in setup["map"]}.issuperset(singles):
        why = Message(
            "This is not a map of The Lost Fleet for {players} players. Tap “Copy ours” or “Draw”.", players=players
        )
        raise Refusal(why, field="map", code="missing-field")
    for player in setup["players"]:
        if "hard" in player and not set(player["hard"]).issuperset(_homes(draft)):
            why = Message(
                "The other players' homes are always hard: {colours}.",
                colours=[TYPE_NAMES[home] for home in _homes(draft)],
            )
            raise Refusal(why, field=player["faction"], code="tile-count")


class FleetForm(ModuleForm):
    def parts(self, draft: Draft) -> list[Part]:
        return [*_on_the_table(draft), *_hard_colours(draft)] if draft.values.get(ID) else []

    def deal(self, draft: Draft, rng: Random) -> Values:
        """What the players and their factions bear on comes last, so that the rest stays while they change."""
        if not (values := draft.values).get(ID):
            return {}
        above = draft.parts["advanced"].lying(values).values()
        layout = deal_layout(rng, SEATS, [name for name in draft.rules.advanced_tiles if name not in above])
        layout["needs"] = "points" if len(draft.rows) == 2 else "wrecks"
        drawn = flatten({"fleet_layout": layout, "economy": rng.choice(list(tiles.ECONOMY))})
        final_tiles = tuple(draft.parts["final_tiles"].lying(values).values())
        drawn |= map_field(*deal_map(rng, len(draft.rows), final_tiles, draft.alone))
        hard = deal_hard_colours(rng, _homes(draft))
        for row, faction in draft.factions.items():
            drawn |= flatten(hard.get(faction), f"players.{row}.hard")
        return drawn

    def to_setup(self, draft: Draft, setup: Json) -> Json:
        if not draft.values.get(ID):
            return setup
        if draft.way != "score_sheet":
            _check_whole(draft, setup)
        return setup | {"sectors": _sectors(setup["sectors"], len(draft.rows))} if "sectors" in setup else setup
