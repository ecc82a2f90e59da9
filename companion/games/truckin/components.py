"""The game's numbers: stages, prices and limits."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.kit import Counted, Message, Price, Term, Text, costs, in_all, isolated, joined

MOST_SOLD = 3
DEMAND_CHIPS = 40
HAND_LIMIT = 7
DEALT_CARDS = 4
CARDS_OF_A_KIND = 15
DIE_SIDES = 6
ATTACK_ROLLS = (5, 6)
CLEAR_ROLLS = (3, 4)
_COLOUR_NAMES = {
    "red": Message.in_context("cargo", "red"),
    "blue": Message.in_context("cargo", "blue"),
    "yellow": Message.in_context("cargo", "yellow"),
    "green": Message.in_context("cargo", "green"),
    "purple": Message.in_context("cargo", "purple"),
}
COLOURS = tuple(_COLOUR_NAMES)
CARDS = {
    "food": Message("Food"),
    "ships": Message("Ships"),
    "mines": Message.in_context("explosives", "Mines"),
    "fuel": Message("Fuel"),
}
# How well a computer plays.
LEVELS = {"easy": Term("easy", "Easy"), "hard": Term("hard", "Hard")}

# Where points and resources come from, and what they go to.
ROUTES, SALES = Term("routes", "Routes"), Term("sales", "Sales")
FLIGHTS, MINING, LOADS = Term("flights", "Flights"), Term("mining", "Mining"), Term("loads", "Loads")
DRAWS, DISCARDS = Term("draws", "Draws"), Term("discards", "Discards")


def control_price(length: int, discount: bool = False) -> Price:
    return costs(ROUTES, food=length // 2, ships=length // 3 + 1 - discount)


def protect_price(length: int, discount: bool = False) -> Price:
    return costs(MINING, mines=length // 4 + 2 - discount)


def flight_price(length: int, cheap_fuel: bool = False, discount: bool = False) -> Price:
    return costs(FLIGHTS, fuel=max(0, length // 2 + (not cheap_fuel) - discount))


class Stage(NamedTuple):
    name: Text
    # What it is about: in a word, and in a line that fits a phone.
    gist: Text
    line: Text
    rule: Text
    perk: Text


def _demand(draws: int, last_cards: int | None) -> Stage:
    gist = Message("cards")
    line: Text = Counted(
        "All draw a card; the drawer places demand.", "All draw {count} cards; the drawer places demand.", count=draws
    )
    rule: Text = Counted("Everyone draws a card.", "Everyone draws {count} cards.", count=draws)
    if last_cards:
        gist = card_count(last_cards)
        line = Message("The deck has only {cards} to deal; the drawer places demand.", cards=gist)
        rule = Message("The deck has only {cards} to deal.", cards=gist)
    elif last_cards == 0:
        gist, line = Message("no cards"), Message("The deck is empty; the drawer places demand.")
        rule = Message("The deck is empty, so nobody draws.")
    return Stage(Message("Demand"), gist, line, rule, Message("The drawer puts a demand chip on a planet."))


STAGES = {
    "demand": _demand(1, None),
    "control": Stage(
        Message("Control"),
        Message("routes"),
        Message("Each may take a route nearby. It scores its length."),
        Message("Everyone may take one free route next to their network."),
        Message("The drawer pays 1 ship less."),
    ),
    "ship": Stage(
        Message.in_context("a stage: to carry cargo", "Ship"),
        Message("sales"),
        Message("Each may fly their routes, load, and sell to demand."),
        Message("Everyone may fly their own routes, and load and sell."),
        Message("The drawer pays 1 fuel less, once."),
    ),
    "protect": Stage(
        Message("Protect"),
        Message.in_context("explosives", "mines"),
        Message("Each may mine their routes against the attack ship."),
        Message("Everyone may mine their own routes."),
        Message("The drawer pays 1 mine less, once."),
    ),
    "attack": Stage(
        Message("Attack"),
        Message("the die"),
        Message("Hands over {limit} are halved. A 5 or 6 blocks a route.", limit=HAND_LIMIT),
        Message("Everyone with more than {limit} cards discards half, rounded down.", limit=HAND_LIMIT),
        Message("The drawer rolls for the attack ship."),
    ),
}


def stages(draws: int = 1, last_cards: int | None = None) -> dict[str, Stage]:
    """The stage cards as they read at a table that draws so many, from a deck that may be running out."""
    return STAGES | {"demand": _demand(draws, last_cards)}


def card_count(count: int) -> Counted:
    return Counted("{count} card", "{count} cards", count=count)


def card_words(cards: Mapping[str, int]) -> Text:
    food, ships, mines, fuel = (cards.get(card, 0) for card in CARDS)
    some = (
        Message("{count} food", count=food) if food else None,
        Counted("{count} ship", "{count} ships", count=ships) if ships else None,
        Counted("{count} mine", "{count} mines", count=mines) if mines else None,
        Message("{count} fuel", count=fuel) if fuel else None,
    )
    return joined("", *some) or Message("nothing")


def price_words(price: Price) -> Text:
    return card_words(in_all(price))


def colour_name(colour: str) -> Text:
    """A record may name its own colours."""
    return _COLOUR_NAMES.get(colour) or isolated(colour)


def cargo_words(cargo: Mapping[str, int], style: str = "") -> Text:
    some = (Message("{count} {colour}", count=n, colour=colour_name(colour)) for colour, n in cargo.items() if n)
    return joined(style, *some) or Message("nothing")
