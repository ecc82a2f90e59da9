"""The expansion's fields of the setup page."""

from random import Random

from companion.core.messages import Message
from companion.core.refusal import Json, Refusal
from companion.core.setup_form import Values, flatten
from companion.games.gaia.base.components.factions import FACTIONS as BASE_FACTIONS
from companion.games.gaia.base.components.planets import TYPE_NAMES, WHEEL
from companion.games.gaia.lost_fleet import dealing
from companion.games.gaia.lost_fleet.components import space, tiles
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, WRECKS, wrecks_for
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.factions import FACTIONS, HARD_COLOURS, WITH_HARD_COLOURS
from companion.games.gaia.lost_fleet.setup import FleetLayout
from companion.games.gaia.lost_fleet.state import ID
from companion.games.gaia.lost_fleet.view.pictures import laid_out
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.starmap.setup import map_field

_MOST_PLAYERS = 4


def _homes(values: Values) -> list[str]:
    """Those of the base factions that are chosen, which are hard colours in any case."""
    chosen = (values.get(f"players.{row}.faction", "") for row in range(_MOST_PLAYERS))
    return list(dict.fromkeys(BASE_FACTIONS[name].home for name in chosen if name in BASE_FACTIONS))


def _hard_fields(faction: str, colours: list[str]) -> Values:
    return {f"hard.{faction}.{colour}": "on" for colour in colours}


def _with_hard_colours(values: Values, player: Json) -> Json:
    if (faction := player.get("faction", "")) not in WITH_HARD_COLOURS:
        return player
    homes = _homes(values)
    hard = [colour for colour in WHEEL if colour in homes or values.get(f"hard.{faction}.{colour}")]
    if len(hard) == HARD_COLOURS:
        return player | {"hard": hard}
    if values.get("options.score_sheet") or values.get("options.by_round"):
        return player  # they matter only for mines that are logged
    if colours := [TYPE_NAMES[home] for home in homes]:
        why = Message(
            "Tick three hard colours for the {faction}, {colours} among them, or let the app draw.",
            faction=FACTIONS[faction].name,
            colours=colours,
        )
    else:
        why = Message("Tick three hard colours for the {faction}, or let the app draw.", faction=FACTIONS[faction].name)
    raise Refusal(why, field="hard", code="tile-count")


def _layout(values: Values, players: int) -> Json:
    def by_wreck(part: str) -> dict[str, str]:
        return {wreck: name for wreck in wrecks_for(players) if (name := values.get(f"fleet_layout.{part}.{wreck}"))}

    layout = {
        "tokens": by_wreck("tokens"),
        "tiles": by_wreck("tiles"),
        "artifacts": [name for index in range(players) if (name := values.get(f"fleet_layout.artifacts.{index}"))],
        "advanced": values.get("fleet_layout.advanced"),
        "needs": values.get("fleet_layout.needs"),
    }
    return {name: part for name, part in layout.items() if part}


def _sectors(ticked: list[str], players: int) -> list[str]:
    """Without a map, the page asks only which deep space tiles are turned over."""
    large = [sector for sector in ticked if sector not in space.DEEP_SPACE and sector != space.BETWEEN]
    deep = [f"{tile}b" if f"{tile}b" in ticked else tile for tile in space.deep_space(players)]
    return [*(large or space.large_sectors(players)), *deep]


def _check_whole(setup: Json) -> None:
    """What a record may leave out, but a table should not be started without."""
    players = len(setup["players"])
    if "map" in setup and not {tile["sector"] for tile in setup["map"]}.issuperset(space.single_hexes(players)):
        raise Refusal(
            Message(
                "This is not a map of The Lost Fleet for {players} players. Tap “Copy ours” or “Draw one”.",
                players=players,
            ),
            field="map",
            code="missing-field",
        )
    if 0 < len(setup.get("fleet_layout", {}).get("artifacts", ())) < players:
        raise Refusal(
            Message("{players} players have {players} artifacts. Choose them all, or none.", players=players),
            field="fleet_layout",
            code="tile-count",
        )
    if not setup.get("economy"):
        raise Refusal(
            Message("Choose the side of the Economy overlay, or let the app draw."),
            field="economy",
            code="missing-field",
        )


class FleetForm:
    def act(self, values: Values, action: str, rules: Ruleset, players: int, rng: Random) -> Values:
        if not values.get(ID):
            return values
        if action in ("draw", "draw-tiles", "draw-factions"):
            values = {field: value for field, value in values.items() if not field.startswith("hard.")}
            for faction, colours in dealing.deal_hard_colours(rng, _homes(values)).items():
                values |= _hard_fields(faction, colours)
        if action in ("draw", "draw-tiles"):
            values = {field: value for field, value in values.items() if not field.startswith("fleet_layout.")}
            above = {values.get(f"layout.advanced.{track}") for track in rules.tracks}
            drawn = dealing.deal_layout(rng, players, [name for name in rules.advanced_tiles if name not in above])
            values |= flatten({"fleet_layout": drawn, "economy": rng.choice(list(tiles.ECONOMY))})
        if action in ("draw", "draw-map"):
            final_tiles = tuple(values.get(f"final_tiles.{index}", "") for index in range(2))
            return values | map_field(*dealing.deal_map(rng, players, final_tiles))
        return values | map_field(*dealing.empty_map(players)) if action in ("copy-map", "first-map") else values

    def to_setup(self, values: Values, setup: Json) -> Json:
        if not values.get(ID):
            return setup
        own = {"economy": values.get("economy"), "fleet_layout": _layout(values, len(setup["players"]))}
        setup = setup | {name: part for name, part in own.items() if part}
        if "sectors" in setup:
            setup["sectors"] = _sectors(setup["sectors"], len(setup["players"]))
        if not values.get("options.score_sheet"):
            _check_whole(setup)
        return setup | {"players": [_with_hard_colours(values, player) for player in setup["players"]]}

    def from_setup(self, setup: Json) -> Values:
        hard = (_hard_fields(player["faction"], player["hard"]) for player in setup["players"] if player.get("hard"))
        return {field: value for fields in hard for field, value in fields.items()}

    def context(self, values: Values, rules: Ruleset) -> Json:
        if not values.get(ID):
            return {}
        try:
            pictures = laid_out(rules, FleetLayout.model_construct(**_layout(values, _MOST_PLAYERS)))
        except KeyError:
            pictures = []  # a field holds a tile that is not in this game
        fleet = {
            "economy": [("charge", Message("The side with power charge")), ("points", Message("The side with VP"))],
            "hard": {name: FACTIONS[name].name for name in WITH_HARD_COLOURS},
            "colours": {colour: TYPE_NAMES[colour] for colour in WHEEL},
            "deep_space": space.deep_space(_MOST_PLAYERS),
            "wrecks": [(wreck, name, wreck != ARTIFACT_WRECK) for wreck, name in WRECKS.items()],
            "tokens": [(name, rules.marked("tokens", name)) for name in tiles.TOKENS],
            "tiles": [(name, tile.name) for name, tile in tiles.STANDARD_TILES.items()],
            "artifacts": [(name, row.name) for name, row in ARTIFACTS.items()],
            "needs": list(tiles.SEVENTH_NEEDS.items()),
            "pictures": pictures,
        }
        return {"fleet": fleet}
