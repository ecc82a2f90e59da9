"""The rules reference and the page to print, drawn from the tables that the scoring uses."""

from collections.abc import Mapping

from companion.core.refusal import Json
from companion.core.screen import Topic
from companion.core.words import listing, sentence_case
from companion.games.gaia.components import tiles
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.effects import Gain
from companion.games.gaia.components.factions import FACTIONS, Faction
from companion.games.gaia.components.planets import SECTORS, WHEEL
from companion.games.gaia.components.structures import STRUCTURES, UPGRADES_FROM
from companion.games.gaia.components.tracks import (
    QIC_RANGE_BOOST,
    TOP_LEVEL,
    TRACKS,
    TRADE_TOKENS,
    VP_PER_HIGH_LEVEL,
    WILD_TOKENS,
)
from companion.games.gaia.final import LEFTOVERS_PER_VP
from companion.games.gaia.state import GaiaState

_USUAL = Faction("", "")


def _tiles(table: Mapping[str, tiles.Tile]) -> list[tuple[str, str]]:
    return [(tiles.marked(tile), tile.text) for tile in table.values()]


def _each(gains: tuple[Gain, ...]) -> str:
    return f"{gains[0]} each" if len(set(gains)) == 1 else ", then ".join(map(str, gains))


def _faction(faction: Faction) -> str:
    facts = [f"Home: {faction.home}. Bowls {faction.bowls[0]} and {faction.bowls[1]}."]
    if faction.track:
        facts.append(f"Starts on {TRACKS[faction.track].name} 1.")
    if len(faction.starts) > len(_USUAL.starts):
        facts.append(f"{len(faction.starts)} starting mines.")
    facts.append(f"Base income: {faction.income}. Institute: {faction.institute}.")
    if faction.academy != _USUAL.academy:
        facts.append(f"Knowledge academy: {faction.academy}.")
    if faction.trading_stations != _USUAL.trading_stations:
        facts.append(f"Trading stations: {_each(faction.trading_stations)}.")
    if faction.labs != _USUAL.labs:
        facts.append(f"Labs: {_each(faction.labs)}.")
    if faction.upgrades_from != _USUAL.upgrades_from:
        facts.append("The institute and the academies trade places in the upgrade tree.")
    if faction.action and not ACTIONS[faction.action].needs_institute:
        facts.append(f"Once a round: {ACTIONS[faction.action].name}.")
    if faction.academy_action != _USUAL.academy_action:
        facts.append(f"Action academy: {faction.academy_action}.")
    if any(faction.for_sharing):
        facts.append(f"With the institute, a mine on a shared planet pays {faction.for_sharing}.")
    if any(faction.for_new_type):
        facts.append(f"With the institute, the first mine on a new planet type pays {faction.for_new_type}.")
    if faction.institute_token:
        facts.append("Building the institute brings a federation token.")
    facts += [f"{effect}." for effect in faction.effects]
    return " ".join([*facts, faction.ability.value if faction.ability else ""]).strip()


def _structure(name: str) -> str:
    row = STRUCTURES[name]
    source = f" Upgrade of a {STRUCTURES[UPGRADES_FROM[name]].name}." if name in UPGRADES_FROM else ""
    pays = {
        "mine": " Each pays 1 ore, but for the third.",
        "trading-station": f" They pay {_each(_USUAL.trading_stations)}.",
        "lab": f" They pay {_each(_USUAL.labs)}.",
        "knowledge-academy": f" It pays {_USUAL.academy}.",
        "action-academy": f" Its action pays {_USUAL.academy_action}.",
    }
    tile = " Brings a tech tile." if row.brings else ""
    return f"{row.supply} in supply, power value {row.power}.{source}{pays.get(name, '')}{tile}"


def _trade() -> Topic:
    return Topic(
        "Ships and deliveries ✦",
        [
            "You own three ships. One goes on the map in setup, and each income phase adds your ship income while "
            "any are left. They start at your mines, or at the Ivits' institute. A Lantid mine on a shared planet "
            "serves once the Lantids have their institute.",
            "Once a round your starting tile moves ships as far as your navigation range plus the Trading Volume "
            f"bonus. A QIC adds {QIC_RANGE_BOOST} for every ship of that move; 1 power adds 1 for one ship. Ships fly "
            "through planets, may stop anywhere, and lend no range for building.",
            "A ship on a free planet can build a mine there, and goes back to your supply. A ship on another "
            "player's planet delivers: you take a Trading Bonus reward and any delivery points, leave one of your "
            f"{TRADE_TOKENS} trade tokens, and take the ship back. You deliver to each planet once. Its owner chooses "
            "between a charge of the structure's power value and a new power token. On a shared planet, the first "
            "builder is the owner.",
        ],
        [
            (
                "Option: wild tokens",
                f"Trading Volume 5 brings {WILD_TOKENS}. Each lets you deliver again where your own token lies, once "
                "a planet, and counts as a trade token.",
            ),
            ("Option: free delivery charge", "The owner pays no VP for the charge."),
        ],
        [
            "The owner's charge is like a neighbour's: it costs VP, and can be turned down.",
            "The starting tile moves as many ships as Trading Volume allows; “move all” actions move every ship.",
            "The QIC boost is bought once a move, and the power boost once a ship.",
            "Ships can start on the Lost Planet. With structures but no starting site, you place no ships at all.",
            "The tile “Two ships” can return a ship to the map before the next income phase.",
        ],
    )


def _final_scoring() -> Topic:
    return Topic(
        "Final scoring",
        [
            f"Each of the two final tiles pays {listing(map(str, tiles.FINAL_TILE_POINTS))} VP by rank. Tied players "
            "split the ranks that they fill. In a game of two, a neutral player is ranked too.",
            "Culture Level ✦ adds up: the power values of your structures, 1 per space station, 1 per two satellites, "
            "3 per federation token, your ship income, and 1 per gaiaformer, level 5 and advanced tile.",
            f"Every research level above 2 is worth {VP_PER_HIGH_LEVEL} VP. Every {LEFTOVERS_PER_VP} leftover credits, "
            "ore and knowledge are worth 1 VP. A bid is subtracted last, and equal totals share their place.",
        ],
        [(tiles.marked(tile), f"The neutral player has {tile.neutral}.") for tile in tiles.FINAL_TILES.values()],
        [
            "A count of 0 earns nothing on a final tile.",
            "The neutral counts of the two expansion tiles are as listed here.",
            "For Culture Level, satellites are rounded down and leave out space stations; ship income is 4 at level 5 "
            "and leaves out a booster's ship; gaiaformers count wherever they are.",
            "Leftovers are first converted as well as they can be, with no storage limit: a QIC, a token in bowl III "
            "and two tokens in bowl II are each worth one resource, and power is worth double to the Nevlas with "
            "their institute. The brainstone is worth 3, from bowl II at the price of one token there.",
        ],
    )


def reference() -> list[Topic]:
    levels = range(TOP_LEVEL + 1)
    return [
        Topic(
            "Setup and rounds",
            [
                f"Everyone begins with 10 VP and plays {tiles.ROUNDS} rounds. ✦ marks Interplanetary Spaceships. Two "
                "factions with the same home planet cannot meet. The app never checks a cost or a distance.",
                "Starting mines go round the table and back, then come the Xenos' third mine, the Ivits' institute, "
                "one ship each ✦, and boosters from the last seat to the first.",
                "Whoever passes first opens the next round, and the others follow round the table or, as an option, "
                "in the order of passing. Passing scores the booster that you hand back.",
            ],
        ),
        _trade(),
        Topic(
            "Research",
            ["Level 5 has room for one player, who flips a green federation token to get there."],
            [
                (tiles.marked(track), " · ".join(f"{level}: {track.text(level)}" for level in levels))
                for track in TRACKS.values()
            ],
            [
                "The trading tracks work like the other six: in the charge at level 3, at level 5, and in final "
                "scoring.",
                "At Trading Bonus 5 the two rewards must differ.",
                "At Trading Volume 5 you have, place and move four ships, and the fourth is placed straight away.",
            ],
        ),
        Topic(
            "Planets",
            [
                f"Terraforming takes the short way round this wheel: {', '.join(WHEEL)}. Gaia planets and the Lost "
                "Planet take no steps. A transdim planet counts as a Gaia planet once it is built on.",
                "The Lost Planet is a mine and a planet type of its own, but pays no income and cannot be upgraded. "
                "A Lantid mine on a shared planet cannot be upgraded either, and adds no planet type or Gaia planet.",
            ],
            [(f"Sector {sector}", ", ".join(planets)) for sector, planets in SECTORS.items()],
            ["A shared Lantid mine earns only the points that any mine earns: none for steps or for a Gaia planet."],
        ),
        Topic("Structures", terms=[(sentence_case(row.name), _structure(name)) for name, row in STRUCTURES.items()]),
        Topic(
            "Power and actions",
            [
                "When a neighbour within two hexes builds, you may charge the power value of your best structure "
                "there, for 1 VP less than the charge. It shrinks to what your bowls and your VP allow.",
                "Charging empties bowl I into II before any token moves on to III. Spent tokens go back to I. Burning "
                "gives up a token in II to move another to III. Tokens in the Gaia area return after the next income.",
                "On your turn, 4 power buy a QIC or a knowledge, 3 an ore, and 1 a credit; an ore buys a token. Each "
                "of these board actions can be taken by one player a round:",
            ],
            [(action.cost, tiles.marked(action)) for action in ACTIONS.values() if action.on_board],
        ),
        Topic("Round tiles", ["They pay everyone, in their own round."], _tiles(tiles.ROUND_TILES)),
        Topic("Boosters", terms=_tiles(tiles.BOOSTERS)),
        Topic(
            "Standard tech tiles",
            [
                "A tile scores from when you take it, and brings a step: on its track, or on any if it lay in "
                "the free row."
            ],
            _tiles(tiles.STANDARD_TILES),
            ["“Move ships” can be covered.", "“Knowledge per visit” counts your own planets."],
        ),
        Topic(
            "Advanced tiles",
            [
                "One needs level 4 on its track and a green token to flip. It covers a standard tile, and brings "
                "any step."
            ],
            _tiles(tiles.ADVANCED_TILES),
        ),
        Topic(
            "Federation tokens",
            [f"The supply has {tiles.TOKEN_COPIES} of each that scores."],
            [
                (
                    tiles.marked(token),
                    f"{sentence_case(str(token.gain)) or 'No reward'}. {'Green' if token.green else 'Grey'}.",
                )
                for token in tiles.FEDERATION_TOKENS.values()
            ],
            ["The token from Trading Volume 5 is a green federation token like the others, for round tiles too."],
        ),
        Topic("Factions", terms=[(faction.name, _faction(faction)) for faction in FACTIONS.values()]),
        _final_scoring(),
    ]


def printable(state: GaiaState | None) -> Json:
    def new(table: Mapping[str, tiles.Tile], copies: int = 1) -> list[tuple[str, str]]:
        return [(tile.name, tile.text) for tile in table.values() if tile.expansion for _ in range(copies)]

    finals = [tile for tile in tiles.FINAL_TILES.values() if tile.expansion]
    actions = [action for action in ACTIONS.values() if action.on_board and action.expansion]
    return {
        "tracks": [track for track in TRACKS.values() if track.expansion],
        "tiles": {
            "Round tile": new(tiles.ROUND_TILES),
            "Final tile": [(tile.name, f"Neutral player: {tile.neutral}") for tile in finals],
            "Booster": new(tiles.BOOSTERS),
            "Tech tile": new(tiles.STANDARD_TILES, copies=4),
            "Advanced tile": new(tiles.ADVANCED_TILES),
            "Power action": [(action.cost, sentence_case(action.name)) for action in actions],
            "Federation token": [("Spaceship", "Green. Comes with Trading Volume 5")],
        },
    }
