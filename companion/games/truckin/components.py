"""The game's numbers: stages, costs and limits."""

from typing import NamedTuple

from companion.core.words import Term, listing, plural

MOST_SOLD = 3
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
    rule: str
    perk: str


STAGES = {
    "demand": Stage("Demand", "Everyone draws a card.", "The drawer puts a demand chip on a planet."),
    "control": Stage(
        "Control", "Everyone may take one free route next to their network.", "The drawer pays 1 ship less."
    ),
    "ship": Stage(
        "Ship", "Everyone may fly their own routes, and load and sell.", "The drawer pays 1 fuel less, once."
    ),
    "protect": Stage("Protect", "Everyone may mine their own routes.", "The drawer pays 1 mine less, once."),
    "attack": Stage(
        "Attack",
        f"Everyone with more than {HAND_LIMIT} cards discards half, rounded down.",
        "The drawer rolls for the attack ship.",
    ),
}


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


def control_cost(length: int, discount: bool = False) -> Cost:
    return Cost(food=length // 2, ships=length // 3 + 1 - discount)


def protect_cost(length: int, discount: bool = False) -> Cost:
    return Cost(mines=length // 4 + 2 - discount)


def travel_cost(length: int, cheap_fuel: bool = False, discount: bool = False) -> Cost:
    return Cost(fuel=max(0, length // 2 + (not cheap_fuel) - discount))
