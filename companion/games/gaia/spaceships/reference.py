"""The expansion's part of the rules reference."""

from companion.core.kit import Message, Topic
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, TRADE_TOKENS, WILD_TOKENS


def _trade() -> Topic:
    return Topic(
        Message("Ships and deliveries ✦"),
        [
            Message(
                "You own three ships. One goes on the map in setup, and each income phase adds your ship income while "
                "any are left. They start at your mines, or at the Ivits' institute. A Lantid mine on a shared planet "
                "serves once the Lantids have their institute."
            ),
            Message(
                "Once a round your starting tile moves ships as far as your navigation range plus the Trading Volume "
                "bonus. A QIC adds {qic_range_boost} for every ship of that move; 1 power adds 1 for one ship. Ships "
                "fly through planets, may stop anywhere, and lend no range for building.",
                qic_range_boost=QIC_RANGE_BOOST,
            ),
            Message(
                "A ship on a free planet can build a mine there, and goes back to your supply. A ship on another "
                "player's planet delivers: you take a Trading Bonus reward and any delivery points, leave one of your "
                "{trade_tokens} trade tokens, and take the ship back. You deliver to each planet once. Its owner "
                "chooses between a charge of the structure's power value and a new power token. On a shared planet, "
                "the first builder is the owner.",
                trade_tokens=TRADE_TOKENS,
            ),
        ],
        [
            (
                Message("Option: wild tokens"),
                Message(
                    "Trading Volume 5 brings {wild_tokens}. Each lets you deliver again where your own token lies, "
                    "once a planet, and counts as a trade token.",
                    wild_tokens=WILD_TOKENS,
                ),
            ),
            (Message("Option: free delivery charge"), Message("The owner pays no VP for the charge.")),
        ],
        [
            Message("The owner's charge is like a neighbour's: it costs VP, and can be turned down."),
            Message(
                "The starting tile moves as many ships as Trading Volume allows; “move all” actions move every ship."
            ),
            Message("The QIC boost is bought once a move, and the power boost once a ship."),
            Message(
                "Ships can start on the Lost Planet. With structures but no starting site, you place no ships at all."
            ),
            Message("The tile “Two ships” can return a ship to the map before the next income phase."),
        ],
    )


def reference(all_rules: Ruleset) -> dict[str, Topic]:
    return {
        "setup": Topic(
            "", [Message("✦ marks Interplanetary Spaceships. With it, everyone places a ship before the boosters.")]
        ),
        "trade": _trade(),
        "research": Topic(
            "",
            rulings=[
                Message(
                    "The trading tracks work like the other six: in the charge at level 3, at level 5, and in final "
                    "scoring."
                ),
                Message("At Trading Bonus 5 the two rewards must differ."),
                Message(
                    "At Trading Volume 5 you have, place and move four ships, and the fourth is placed straight away."
                ),
            ],
        ),
        "standard-tiles": Topic(
            "",
            rulings=[
                Message("“Move ships” can be covered."),
                Message("“Knowledge per visit” counts your own planets."),
            ],
        ),
        "tokens": Topic(
            "",
            rulings=[
                Message(
                    "The token from Trading Volume 5 is a green federation token like the others, for round tiles too."
                )
            ],
        ),
        "final": Topic(
            "",
            [
                Message(
                    "Culture Level ✦ adds up: the power values of your structures, 1 per space station, 1 per two "
                    "satellites, 3 per federation token, your ship income, and 1 per gaiaformer, level 5 and advanced "
                    "tile."
                )
            ],
            rulings=[
                Message("The neutral counts of the two expansion tiles are as listed here."),
                Message(
                    "For Culture Level, satellites are rounded down and leave out space stations; ship income is 4 at "
                    "level 5 and leaves out a booster's ship; gaiaformers count wherever they are."
                ),
            ],
        ),
    }
