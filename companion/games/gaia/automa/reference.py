"""The Automa on the rules page."""

from companion.core.kit import Message, Text, Topic, joined
from companion.games.gaia.automa.components import FACTIONS
from companion.games.gaia.ruleset import Ruleset

_HOW_IT_PLAYS = [
    Message(
        "The Automa is the official opponent for a game alone, by Morten Monrad Pedersen, Lines J. Hutter and David "
        "Studley. You keep every usual rule, with two of each federation token. It has no resources, power or income, "
        "and scores its cards, its faction, a figure for passing, the final tiles and its research levels."
    ),
    Message(
        "In each turn an action card says what it does, and the card before it settles the choices. It passes when "
        "its deck is empty, or when a card with the pass mark leaves fewer than three. Each round adds a card."
    ),
    Message(
        "A mine goes on an empty planet in range: one that helps with the card's final tile, then the fewest "
        "terraforming steps, then the nearest to you, then the first in the card's reading of the map."
    ),
]
_RULINGS = [
    Message("At Automalein, card 2 is not in the reserve either."),
    Message("At Alptrauma a card, a faction action, an ability and a pass each pay 1 VP more, unless they pay none."),
    Message("The middle of a map is the centre of the sector that is nearest to all the others together."),
    Message("The Lost Planet is one of your planets. A shared mine, a gaiaformer and a space station make none."),
    Message("A planet with a gaiaformer is not empty. The Automa's first academy is the knowledge academy."),
    Message("The Terrans' faction action researches Gaia Project or nothing."),
    Message("The Firaks' step back comes second among the upgrades, offers a charge, and brings no research."),
    Message(
        "With The Lost Fleet you have 2 shuttles, the Moweyds' is first on the T F Mars, and the final tile for "
        "planet types prefers a new type as before."
    ),
    Message(
        "Interplanetary Spaceships has no solo rules. Here the Automa has no ships, takes nothing for a delivery, and "
        "leaves the added tracks and actions alone. Passing pays 3 VP for a delivery tile, and 6 from round 4. Its "
        "satellites count as trade tokens, and its Culture Level comes from structures, satellites and top levels."
    ),
]


def reference(all_rules: Ruleset) -> dict[str, Topic]:
    factions: list[tuple[Text, Text]] = [
        (
            Message("As the {faction}", faction=all_rules.factions[name].name),
            joined("sentences", row.action, Message("{vp} VP.", vp=row.vp), row.ability),
        )
        for name, row in FACTIONS.items()
    ]
    return {"automa": Topic(Message("Playing alone: the Automa"), _HOW_IT_PLAYS, factions, _RULINGS)}
