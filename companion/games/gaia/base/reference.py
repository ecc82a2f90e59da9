"""The rules reference, drawn from the tables that the scoring uses."""

from companion.core.screen import Topic
from companion.core.words import listing, sentence_case
from companion.games.gaia.base.components import tiles
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.factions import Faction
from companion.games.gaia.base.components.planets import WHEEL
from companion.games.gaia.base.components.structures import STRUCTURES, UPGRADES_FROM
from companion.games.gaia.base.components.tracks import TOP_LEVEL, VP_PER_HIGH_LEVEL
from companion.games.gaia.base.final import LEFTOVERS_PER_VP
from companion.games.gaia.ruleset import Ruleset

_USUAL = Faction("", "")


def _tiles(box: Ruleset, table: str) -> list[tuple[str, str]]:
    return [(box.marked(table, name), tile.text(box.actions)) for name, tile in getattr(box, table).items()]


def _each(gains: tuple[Gain, ...]) -> str:
    return f"{gains[0]} each" if len(set(gains)) == 1 else ", then ".join(map(str, gains))


def _faction(box: Ruleset, faction: Faction) -> str:
    facts = [f"Home: {faction.home}. Bowls {faction.bowls[0]} and {faction.bowls[1]}."]
    if faction.track:
        facts.append(f"Starts on {box.tracks[faction.track].name} 1.")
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
    if faction.action and not box.actions[faction.action].needs_institute:
        facts.append(f"Once a round: {box.actions[faction.action].name}.")
    if faction.academy_action != _USUAL.academy_action:
        facts.append(f"Action academy: {faction.academy_action}.")
    if any(faction.for_sharing):
        facts.append(f"With the institute, a mine on a shared planet pays {faction.for_sharing}.")
    if any(faction.for_new_type):
        facts.append(f"With the institute, the first mine on a new planet type pays {faction.for_new_type}.")
    if faction.institute_token:
        facts.append("Building the institute brings a federation token.")
    if faction.gaia_fee != _USUAL.gaia_fee:
        facts.append(f"A Gaia planet costs {faction.gaia_fee}.")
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


def _final_scoring(box: Ruleset) -> Topic:
    return Topic(
        "Final scoring",
        [
            f"Each of the two final tiles pays {listing(map(str, tiles.FINAL_TILE_POINTS))} VP by rank. Tied players "
            "split the ranks that they fill. In a game of two, a neutral player is ranked too.",
            f"Every research level above 2 is worth {VP_PER_HIGH_LEVEL} VP. Every {LEFTOVERS_PER_VP} leftover credits, "
            "ore and knowledge are worth 1 VP. A bid is subtracted last, and equal totals share their place.",
        ],
        [
            (box.marked("final_tiles", name), f"The neutral player has {tile.neutral}.")
            for name, tile in box.final_tiles.items()
        ],
        [
            "A count of 0 earns nothing on a final tile.",
            "Leftovers are first converted as well as they can be, with no storage limit: a QIC, a token in bowl III "
            "and two tokens in bowl II are each worth one resource, and power is worth double to the Nevlas with "
            "their institute. The brainstone is worth 3, from bowl II at the price of one token there.",
        ],
    )


def reference(box: Ruleset) -> dict[str, Topic]:
    levels = range(TOP_LEVEL + 1)
    return {
        "setup": Topic(
            "Setup and rounds",
            [
                f"Everyone begins with {tiles.OPENING_POINTS} VP and plays {tiles.ROUNDS} rounds. Two factions with "
                "the same home planet cannot meet. The app refuses nothing for its cost or its distance.",
                "Starting mines go round the table and back, then come the Xenos' third mine, the Ivits' institute, "
                "and boosters from the last seat to the first.",
                "Whoever passes first opens the next round, and the others follow round the table or, as an option, "
                "in the order of passing. Passing scores the booster that you hand back.",
            ],
        ),
        "research": Topic(
            "Research",
            ["Level 5 has room for one player, who flips a green federation token to get there."],
            [
                (box.marked("tracks", name), " · ".join(f"{level}: {track.text(level)}" for level in levels))
                for name, track in box.tracks.items()
            ],
        ),
        "planets": Topic(
            "Planets",
            [
                f"Terraforming takes the short way round this wheel: {', '.join(WHEEL)}. Gaia planets and the Lost "
                "Planet take no steps. A transdim planet counts as a Gaia planet once it is built on.",
                "The Lost Planet is a mine and a planet type of its own, but pays no income and cannot be upgraded. "
                "A Lantid mine on a shared planet cannot be upgraded either, and adds no planet type or Gaia planet.",
            ],
            [
                (sentence_case(planets[0].place), ", ".join(planet.printed for planet in planets if not planet.lost))
                for planets in box.sectors.values()
            ],
            ["A shared Lantid mine earns only the points that any mine earns: none for steps or for a Gaia planet."],
        ),
        "structures": Topic(
            "Structures", terms=[(sentence_case(row.name), _structure(name)) for name, row in STRUCTURES.items()]
        ),
        "power": Topic(
            "Power and actions",
            [
                "When a neighbour within two hexes builds, you may charge the power value of your best structure "
                "there, for 1 VP less than the charge. It shrinks to what your bowls and your VP allow.",
                "Charging empties bowl I into II before any token moves on to III. Spent tokens go back to I. Burning "
                "gives up a token in II to move another to III. Tokens in the Gaia area return after the next income.",
                "On your turn, 4 power buy a QIC or a knowledge, 3 an ore, and 1 a credit; an ore buys a token. Each "
                "of these board actions can be taken by one player a round:",
            ],
            [
                (action.cost, box.marked("actions", name))
                for name, action in box.actions.items()
                if action.on_board and not action.lies_on
            ],
        ),
        "round-tiles": Topic("Round tiles", ["They pay everyone, in their own round."], _tiles(box, "round_tiles")),
        "boosters": Topic("Boosters", terms=_tiles(box, "boosters")),
        "standard-tiles": Topic(
            "Standard tech tiles",
            [
                "A tile scores from when you take it, and brings a step: on its track, or on any if it lay in "
                "the free row."
            ],
            _tiles(box, "standard_tiles"),
        ),
        "advanced-tiles": Topic(
            "Advanced tiles",
            [
                "One needs level 4 on its track and a green token to flip. It covers a standard tile, and brings "
                "any step."
            ],
            _tiles(box, "advanced_tiles"),
        ),
        "tokens": Topic(
            "Federation tokens",
            [f"The supply has {tiles.TOKEN_COPIES} of each that scores."],
            [
                (
                    box.marked("tokens", name),
                    f"{sentence_case(str(token.gain) or token.words) or 'No reward'}. "
                    f"{'Green' if token.green else 'Grey'}.",
                )
                for name, token in box.tokens.items()
            ],
        ),
        "factions": Topic(
            "Factions", terms=[(box.marked("factions", name), _faction(box, row)) for name, row in box.factions.items()]
        ),
        "final": _final_scoring(box),
    }
