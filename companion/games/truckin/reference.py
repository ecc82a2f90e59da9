"""The rules reference, drawn from the tables that the scoring uses."""

from collections.abc import Iterable

from companion.core.screen import Topic
from companion.core.words import listing
from companion.games.truckin import components as game
from companion.games.truckin import new_galaxy


def costs(lengths: Iterable[int], cheap_fuel: bool = False) -> list[tuple[str, str]]:
    return [
        (
            f"Length {n}",
            f"Control: {game.control_cost(n)}. Protect: {game.protect_cost(n)}. Fly: "
            f"{game.travel_cost(n, cheap_fuel)}.",
        )
        for n in lengths
    ]


def reference() -> list[Topic]:
    attack, clear = (listing(map(str, rolls), "or") for rolls in (game.ATTACK_ROLLS, game.CLEAR_ROLLS))
    return [
        Topic(
            "Setup",
            [
                f"The usual galaxy has {len(new_galaxy.PLANET_NAMES)} planets with {new_galaxy.CARGO_A_PLANET} cargo "
                f"each, {len(new_galaxy.AUTHORS_ROUTES)} routes and {game.DEMAND_CHIPS} demand chips. You start on a "
                f"home planet with its cargo in your hold and {game.DEALT_CARDS} cards in your hand.",
                "The game was written for three; two to five can play.",
            ],
            rulings=[
                f"Cargo comes in {new_galaxy.USUAL_COLOURS} colours unless you choose otherwise.",
                "A hold is never full.",
            ],
        ),
        Topic(
            "A round",
            [
                "Starting with the First Fleet marker, each player picks a stage card that is still there, and "
                "all play "
                "that stage, its drawer first. Then the cards go back and the marker moves on. Only discarding "
                "is a must."
            ],
            [(stage.name, f"{stage.rule} {stage.perk}") for stage in game.STAGES.values()],
        ),
        Topic(
            "Cards",
            [
                f"The deck has {game.CARDS_OF_A_KIND} cards each of food, ships, mines and fuel. Hands are secret, and "
                "their sizes are open. A move that your hand cannot pay for cannot be made.",
                "On the phones, the app deals, draws and pays for you. You choose what to discard; if the table moves "
                "on first, the app discards at random. With paper cards, it tells you what to pay and when to draw.",
                "The short game draws more cards in a Demand stage, and ends after an agreed round.",
            ],
            [
                (f"Short game for {players}", f"{short['draws']} cards a draw, {short['rounds']} rounds.")
                for players, short in new_galaxy.SHORT_GAMES.items()
            ],
            ["An empty deck is made anew from what was paid and discarded. If there is none of that, nobody draws."],
        ),
        Topic(
            "Routes",
            ["A route scores its length. It must touch your home planet, or your routes that lead from it."],
            costs(range(new_galaxy.SHORTEST, new_galaxy.LONGEST + 1)),
            ["Costs round down.", "Flying costs half the length plus 1 fuel. The option “cheap fuel” drops the 1."],
        ),
        Topic(
            "Loading and selling",
            [
                "Wherever your freighter arrives, it may load up to half of the cargo there, rounded up, and "
                "sell up to "
                f"{game.MOST_SOLD} cargo of colours in demand. Each cargo sold scores the number of chips of its "
                "colour."
            ],
            rulings=[
                "You load and sell once each per arrival, in either order, and pick the colours.",
                "The chips of a colour that you sell leave the game.",
            ],
        ),
        Topic(
            "The attack ship",
            [
                f"On a {attack} the drawer may send it to any route. Mines there are lost, and keep the route open; "
                f"without mines it is blocked. On a {clear} the drawer may take the ship off the map."
            ],
            rulings=[
                "A route is open again as soon as the ship leaves it.",
                f"A ship that was taken off comes back with a later {attack}.",
                "Blocking stops only flying. The route still scores and links a chain, and can be taken or mined, "
                "though new mines do not open it.",
            ],
        ),
        Topic(
            "The end",
            [
                "Your score is your routes plus your sales; equal scores share their place. A table may agree on "
                "a number of rounds, or stop whenever it likes."
            ],
            rulings=[
                "The game is over when the planets have no cargo left.",
                "It is also over when all routes are controlled and the supply has no demand chips.",
                "The table confirms the end, so that the last freighter to arrive can still sell.",
            ],
        ),
    ]
