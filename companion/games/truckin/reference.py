"""The rules reference, drawn from the tables that the scoring uses."""

from collections.abc import Iterable

from companion.core.kit import Message, Text, Topic, joined
from companion.games.truckin import components as game
from companion.games.truckin import new_galaxy


def price_list(lengths: Iterable[int], cheap_fuel: bool = False) -> list[tuple[Text, Text]]:
    return [
        (
            Message("Length {length}", length=length),
            Message(
                "Control: {control}. Protect: {protect}. Fly: {flight}.",
                control=game.price_words(game.control_price(length)),
                protect=game.price_words(game.protect_price(length)),
                flight=game.price_words(game.flight_price(length, cheap_fuel)),
            ),
        )
        for length in lengths
    ]


_SETUP = Topic(
    Message("Setup"),
    [
        Message(
            "The usual galaxy has {planets} planets with {cargo} cargo each, {routes} routes and {chips} demand chips. "
            "You start on a home planet with its cargo in your hold and {cards} cards in your hand.",
            planets=len(new_galaxy.PLANET_NAMES),
            cargo=new_galaxy.CARGO_A_PLANET,
            routes=len(new_galaxy.AUTHORS_ROUTES),
            chips=game.DEMAND_CHIPS,
            cards=game.DEALT_CARDS,
        ),
        Message("The game was written for three; two to five can play."),
    ],
    rulings=[
        Message("Cargo comes in {count} colours unless you choose otherwise.", count=new_galaxy.USUAL_COLOURS),
        Message("A hold is never full."),
    ],
)
_ROUND = Topic(
    Message("A round"),
    [
        Message(
            "Starting with the First Fleet marker, each player picks a stage card that is still there, and all play "
            "that stage, its drawer first. Then the cards go back and the marker moves on. Only discarding is a must."
        )
    ],
    [(stage.name, joined("sentences", stage.rule, stage.perk)) for stage in game.STAGES.values()],
)
_CARDS = Topic(
    Message("Cards"),
    [
        Message(
            "The deck has {count} cards each of food, ships, mines and fuel. Hands are secret, and their sizes are "
            "open. A move that your hand cannot pay for cannot be made.",
            count=game.CARDS_OF_A_KIND,
        ),
        Message(
            "On the phones, the app deals, draws and pays for you. You choose what to discard; if the table moves "
            "on first, the app discards at random. With paper cards, it tells you what to pay and when to draw."
        ),
        Message("The short game draws more cards in a Demand stage, and ends after an agreed round."),
    ],
    [
        (Message("Short game for {count}", count=players), Message("{draws} cards a draw, {rounds} rounds.", **short))
        for players, short in new_galaxy.SHORT_GAMES.items()
    ],
    [Message("An empty deck is made anew from what was paid and discarded. If there is none of that, nobody draws.")],
)
_ROUTES = Topic(
    Message("Routes"),
    [Message("A route scores its length. It must touch your home planet, or your routes that lead from it.")],
    price_list(range(new_galaxy.SHORTEST, new_galaxy.LONGEST + 1)),
    [
        Message("Costs round down."),
        Message("Flying costs half the length plus 1 fuel. The option “cheap fuel” drops the 1."),
    ],
)
_TRADE = Topic(
    Message("Loading and selling"),
    [
        Message(
            "Wherever your freighter arrives, it may load up to half of the cargo there, rounded up, and sell up to "
            "{most} cargo of colours in demand. Each cargo sold scores the number of chips of its colour.",
            most=game.MOST_SOLD,
        )
    ],
    rulings=[
        Message("You load and sell once each per arrival, in either order, and pick the colours."),
        Message("The chips of a colour that you sell leave the game."),
    ],
)
_ATTACK_SHIP = Topic(
    Message("The attack ship"),
    [
        Message(
            "On a {attack:or} the drawer may send it to any route. Mines there are lost, and keep the route open; "
            "without mines it is blocked. On a {clear:or} the drawer may take the ship off the map.",
            attack=game.ATTACK_ROLLS,
            clear=game.CLEAR_ROLLS,
        )
    ],
    rulings=[
        Message("A route is open again as soon as the ship leaves it."),
        Message("A ship that was taken off comes back with a later {attack:or}.", attack=game.ATTACK_ROLLS),
        Message(
            "Blocking stops only flying. The route still scores and links a chain, and can be taken or mined, "
            "though new mines do not open it."
        ),
    ],
)
_END = Topic(
    Message("The end"),
    [
        Message(
            "Your score is your routes plus your sales; equal scores share their place. A table may agree on "
            "a number of rounds, or stop whenever it likes."
        )
    ],
    rulings=[
        Message("The game is over when the planets have no cargo left."),
        Message("It is also over when all routes are controlled and the supply has no demand chips."),
        Message("The table confirms the end, so that the last freighter to arrive can still sell."),
    ],
)


TOPICS = _SETUP, _ROUND, _CARDS, _ROUTES, _TRADE, _ATTACK_SHIP, _END
