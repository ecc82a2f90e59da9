"""The rules reference, drawn from the tables that the scoring uses."""

from functools import reduce

from companion.core.kit import Message, Text, Topic, capital, joined
from companion.games.gaia.base.components import tiles
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.factions import Faction
from companion.games.gaia.base.components.phrases import with_full_stop
from companion.games.gaia.base.components.planets import WHEEL
from companion.games.gaia.base.components.structures import STRUCTURES, UPGRADES_FROM
from companion.games.gaia.base.components.tiles import Token
from companion.games.gaia.base.components.tracks import TOP_LEVEL, VP_PER_HIGH_LEVEL, Track
from companion.games.gaia.base.final import LEFTOVERS_PER_VP
from companion.games.gaia.ruleset import Ruleset

_USUAL = Faction("", "")


def _tiles(all_rules: Ruleset, table: str) -> list[tuple[Text, Text]]:
    return [
        (all_rules.marked(table, name), tile.text(all_rules.actions)) for name, tile in all_rules.rows(table).items()
    ]


def _each(gains: tuple[Gain, ...]) -> Text:
    if len(set(gains)) == 1:
        return Message("{gain} each", gain=gains[0].words)
    return reduce(
        lambda first, then: Message("{first}, then {then}", first=first, then=then), (gain.words for gain in gains)
    )


def what_sets_apart(rules: Ruleset, faction: Faction) -> Text:
    """A faction's abilities, and all in which its board differs from the usual one."""
    action = rules.actions[faction.action] if faction.action else None
    unusual: dict[str, Text] = {
        "income": Message("Base income: {gain}.", gain=faction.income.words),
        "institute": Message("The institute pays {gain}.", gain=faction.institute.words),
        "academy": Message("The knowledge academy pays {gain}.", gain=faction.academy.words),
        "trading_stations": Message("Trading stations pay {gains}.", gains=_each(faction.trading_stations)),
        "labs": Message("Labs pay {gains}.", gains=_each(faction.labs)),
        "upgrades_from": Message("The institute and the academies trade places in the upgrade tree."),
        "academy_action": Message("The academy's action pays {gain}.", gain=faction.academy_action.words),
        "gaia_fee": Message("A Gaia planet costs {gain}.", gain=faction.gaia_fee.words),
        "institute_token": Message("Building the institute brings a federation token."),
        "federation_discount": Message(
            "With the institute, a federation needs {less} less power value.", less=faction.federation_discount
        ),
        "for_sharing": Message(
            "With the institute, a mine on a shared planet pays {gain}.", gain=faction.for_sharing.words
        ),
        "for_new_type": Message(
            "With the institute, the first mine on a new planet type pays {gain}.", gain=faction.for_new_type.words
        ),
    }
    return joined(
        "sentences",
        faction.ability.words if faction.ability else None,
        Message("Starts with three mines.") if len(faction.starts) > len(_USUAL.starts) else None,
        Message("Once a round: {action}.", action=action.name) if action and not action.needs_institute else None,
        *(with_full_stop(effect.words) for effect in faction.effects),
        *(words for part, words in unusual.items() if getattr(faction, part) != getattr(_USUAL, part)),
    )


def _faction(all_rules: Ruleset, faction: Faction) -> Text:
    start = Message(
        "Home: {home}. Starts with {stock}, and bowls of {one} and {two}.",
        home=all_rules.type_names[faction.home],
        stock=faction.stock.words,
        one=faction.bowls[0],
        two=faction.bowls[1],
    )
    level = Message("Starts on {track} 1.", track=all_rules.tracks[faction.track].name) if faction.track else None
    return joined("sentences", start, level, what_sets_apart(all_rules, faction))


def _structure(name: str) -> Text:
    row = STRUCTURES[name]
    pays = {
        "mine": Message("Each pays 1 ore, but for the third."),
        "trading-station": Message("They pay {gains}.", gains=_each(_USUAL.trading_stations)),
        "lab": Message("They pay {gains}.", gains=_each(_USUAL.labs)),
        "knowledge-academy": Message("It pays {academy}.", academy=_USUAL.academy.words),
        "action-academy": Message("Its action pays {academy_action}.", academy_action=_USUAL.academy_action.words),
    }
    return joined(
        "sentences",
        Message("{supply} in supply, power value {power}.", supply=row.supply, power=row.power),
        Message("Upgrade of {structure}.", structure=STRUCTURES[UPGRADES_FROM[name]].one)
        if name in UPGRADES_FROM
        else None,
        pays.get(name),
        Message("Brings a tech tile.") if row.brings else None,
    )


def _levels(track: Track) -> Text:
    levels = (Message("{level}: {gain}", level=level, gain=track.text(level)) for level in range(TOP_LEVEL + 1))
    return joined("dots", *levels)


def _token(token: Token) -> Text:
    reward = with_full_stop(token.gain.words or token.words) or Message("No reward.")
    return joined("sentences", reward, Message("Green.") if token.green else Message("Grey."))


def _final_scoring(all_rules: Ruleset) -> Topic:
    return Topic(
        Message("Final scoring"),
        [
            Message(
                "Each of the two final tiles pays {final_tile_points} VP by rank. Tied players split the ranks that "
                "they fill. In a game of two, a neutral player is ranked too.",
                final_tile_points=tiles.FINAL_TILE_POINTS,
            ),
            Message(
                "Every research level above 2 is worth {vp_per_high_level} VP. Every {leftovers_per_vp} leftover "
                "credits, ore and knowledge are worth 1 VP. A bid is subtracted last, and equal totals share their "
                "place.",
                vp_per_high_level=VP_PER_HIGH_LEVEL,
                leftovers_per_vp=LEFTOVERS_PER_VP,
            ),
        ],
        [
            (all_rules.marked("final_tiles", name), Message("The neutral player has {neutral}.", neutral=tile.neutral))
            for name, tile in all_rules.final_tiles.items()
        ],
        [
            Message("A count of 0 earns nothing on a final tile."),
            Message(
                "Leftovers are first converted as well as they can be, with no storage limit: a QIC, a token in bowl "
                "III and two tokens in bowl II are each worth one resource, and power is worth double to the Nevlas "
                "with their institute. The brainstone is worth 3, from bowl II at the price of one token there."
            ),
        ],
    )


def reference(all_rules: Ruleset) -> dict[str, Topic]:
    wheel = joined("commas", *(all_rules.type_names[kind] for kind in WHEEL))
    return {
        "setup": Topic(
            Message("Setup and rounds"),
            [
                Message(
                    "Everyone begins with {opening_points} VP and plays {rounds} rounds. Two factions with the same "
                    "home planet cannot meet. The app refuses nothing for its cost or its distance.",
                    opening_points=tiles.OPENING_POINTS,
                    rounds=tiles.ROUNDS,
                ),
                Message(
                    "Starting mines go round the table and back, then come the Xenos' third mine, the Ivits' "
                    "institute, and boosters from the last seat to the first."
                ),
                Message(
                    "Whoever passes first opens the next round, and the others follow round the table or, as an "
                    "option, in the order of passing. Passing scores the booster that you hand back."
                ),
            ],
        ),
        "research": Topic(
            Message("Research"),
            [Message("Level 5 has room for one player, who flips a green federation token to get there.")],
            [(all_rules.marked("tracks", name), _levels(track)) for name, track in all_rules.tracks.items()],
        ),
        "planets": Topic(
            Message("Planets"),
            [
                Message(
                    "Terraforming takes the short way round this wheel: {wheel}. Gaia planets and the Lost Planet "
                    "take no steps. A transdim planet counts as a Gaia planet once it is built on.",
                    wheel=wheel,
                ),
                Message(
                    "The Lost Planet is a mine and a planet type of its own, but pays no income and cannot be "
                    "upgraded. A Lantid mine on a shared planet cannot be upgraded either, and adds no planet type or "
                    "Gaia planet."
                ),
            ],
            [
                (
                    capital(planets[0].place),
                    joined("commas", *(all_rules.type_names[planet.printed] for planet in planets if not planet.lost)),
                )
                for planets in all_rules.sectors.values()
            ],
            [
                Message(
                    "A shared Lantid mine earns only the points that any mine earns: none for steps or for a Gaia "
                    "planet."
                )
            ],
        ),
        "structures": Topic(
            Message("Structures"), terms=[(capital(row.name), _structure(name)) for name, row in STRUCTURES.items()]
        ),
        "power": Topic(
            Message("Power and actions"),
            [
                Message(
                    "When a neighbour within two hexes builds, you may charge the power value of your best structure "
                    "there, for 1 VP less than the charge. It shrinks to what your bowls and your VP allow."
                ),
                Message(
                    "Charging empties bowl I into II before any token moves on to III. Spent tokens go back to I. "
                    "Burning gives up a token in II to move another to III. Tokens in the Gaia area return after the "
                    "next income."
                ),
                Message(
                    "On your turn, 4 power buy a QIC or a knowledge, 3 an ore, and 1 a credit; an ore buys a token. "
                    "Each of these board actions can be taken by one player a round:"
                ),
            ],
            [
                (action.cost, all_rules.marked("actions", name))
                for name, action in all_rules.actions.items()
                if action.on_board and not action.lies_on
            ],
        ),
        "round-tiles": Topic(
            Message("Round tiles"),
            [Message("They pay everyone, in their own round.")],
            _tiles(all_rules, "round_tiles"),
        ),
        "boosters": Topic(Message("Boosters"), terms=_tiles(all_rules, "boosters")),
        "standard-tiles": Topic(
            Message("Standard tech tiles"),
            [
                Message(
                    "A tile scores from when you take it, and brings a step: on its track, or on any if it lay in the "
                    "free row."
                )
            ],
            _tiles(all_rules, "standard_tiles"),
        ),
        "advanced-tiles": Topic(
            Message("Advanced tiles"),
            [
                Message(
                    "One needs level 4 on its track and a green token to flip. It covers a standard tile, and brings "
                    "any step."
                )
            ],
            _tiles(all_rules, "advanced_tiles"),
        ),
        "tokens": Topic(
            Message("Federation tokens"),
            [Message("The supply has {token_copies} of each that scores.", token_copies=tiles.TOKEN_COPIES)],
            [(all_rules.marked("tokens", name), _token(token)) for name, token in all_rules.tokens.items()],
        ),
        "factions": Topic(
            Message("Factions"),
            [
                Message(
                    "Unless it says otherwise, a faction's base income is {income}, and its institute pays "
                    "{institute}. A starting stock includes what the starting level pays.",
                    income=_USUAL.income.words,
                    institute=_USUAL.institute.words,
                )
            ],
            [
                (all_rules.marked("factions", name), _faction(all_rules, row))
                for name, row in all_rules.factions.items()
            ],
        ),
        "final": _final_scoring(all_rules),
    }
