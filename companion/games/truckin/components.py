"""The game's numbers: stages, costs and limits."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.messages import Term
from companion.core.words import listing, plural

MOST_SOLD = 3
DEMAND_CHIPS = 40
HAND_LIMIT = 7
DEALT_CARDS = 4
CARDS_OF_A_KIND = 15
DIE_SIDES = 6
ATTACK_ROLLS = (5, 6)
CLEAR_ROLLS = (3, 4)
COLOURS = ("red", "blue", "yellow", "green", "purple")

# The sources of points.
ROUTES = Term("routes", "Routes")
SALES = Term("sales", "Sales")


class Stage(NamedTuple):
    name: str
    # What it is about: in a word, and in a line that fits a phone.
    gist: str
    line: str
    rule: str
    perk: str


def _demand(draws: int, last_cards: int | None) -> Stage:
    cards = "a card" if draws == 1 else f"{draws} cards"
    if last_cards is None:
        gist, line, rule = "cards", f"All draw {cards}", f"Everyone draws {cards}"
    elif last_cards:
        gist = plural(last_cards, "card")
        line = rule = f"The deck has only {gist} to deal"
    else:
        gist, line, rule = "no cards", "The deck is empty", "The deck is empty, so nobody draws"
    perk = "The drawer puts a demand chip on a planet."
    return Stage("Demand", gist, f"{line}; the drawer places demand.", f"{rule}.", perk)


def stages(draws: int = 1, last_cards: int | None = None) -> dict[str, Stage]:
    """The stage cards as they read at a table that draws so many, from a deck that may be running out."""
    return {
        "demand": _demand(draws, last_cards),
        "control": Stage(
            "Control",
            "routes",
            "Each may take a route nearby. It scores its length.",
            "Everyone may take one free route next to their network.",
            "The drawer pays 1 ship less.",
        ),
        "ship": Stage(
            "Ship",
            "sales",
            "Each may fly their routes, load, and sell to demand.",
            "Everyone may fly their own routes, and load and sell.",
            "The drawer pays 1 fuel less, once.",
        ),
        "protect": Stage(
            "Protect",
            "mines",
            "Each may mine their routes against the attack ship.",
            "Everyone may mine their own routes.",
            "The drawer pays 1 mine less, once.",
        ),
        "attack": Stage(
            "Attack",
            "the die",
            f"Hands over {HAND_LIMIT} are halved. A 5 or 6 blocks a route.",
            f"Everyone with more than {HAND_LIMIT} cards discards half, rounded down.",
            "The drawer rolls for the attack ship.",
        ),
    }


STAGES = stages()


class Cost(NamedTuple):
    food: int = 0
    ships: int = 0
    mines: int = 0
    fuel: int = 0

    def plus(self, other: "Cost") -> "Cost":
        return Cost(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def __str__(self) -> str:
        words = (f"{self.food} food", plural(self.ships, "ship"), plural(self.mines, "mine"), f"{self.fuel} fuel")
        return listing(text for amount, text in zip(self, words, strict=True) if amount) or "nothing"


CARDS = Cost._fields


def card_words(cards: Mapping[str, int]) -> str:
    return str(Cost(**cards))


def control_cost(length: int, discount: bool = False) -> Cost:
    return Cost(food=length // 2, ships=length // 3 + 1 - discount)


def protect_cost(length: int, discount: bool = False) -> Cost:
    return Cost(mines=length // 4 + 2 - discount)


def travel_cost(length: int, cheap_fuel: bool = False, discount: bool = False) -> Cost:
    return Cost(fuel=max(0, length // 2 + (not cheap_fuel) - discount))
