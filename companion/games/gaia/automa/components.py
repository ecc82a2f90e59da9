"""The Automa's cards, difficulties and factions, and what it scores for passing."""

from typing import Literal, NamedTuple

from companion.core.kit import Message, Term, Text
from companion.games.gaia.base.components.actions import ACTIONS

# The seats.
PLAYER, AUTOMA = 0, 1
TOKEN_COPIES = 2
# A card with the pass mark ends its round if it leaves fewer than so many in the deck.
FEWEST_CARDS = 3
LAST_EARLY_ROUND = 3
FIRST, SECOND = 0, 1
LEFT, RIGHT = "left", "right"

UPGRADE = Term("upgrade", "Upgrade")
MINE = Term("mine", "Mine")
COVER = Term("cover", "Cover an action")
ANY_RESEARCH = Term("any-research", "Any research")
HIGHEST_RESEARCH = Term("highest-research", "Highest research")
FACTION_ACTION = Term("faction", "Faction action")


class Card(NamedTuple):
    # As the action card.
    action: Term
    vp: int
    pass_mark: bool
    # As the support card. Places in the row of boosters are counted from the left, and from 1.
    final_tile: int | None
    range: int
    reading: Literal["forwards", "backwards"]
    steps: int
    side: str
    booster: int
    # While setting out.
    first_booster: int


CARDS = {
    1: Card(UPGRADE, 1, True, FIRST, 4, "forwards", 1, LEFT, 1, 1),
    2: Card(UPGRADE, 1, True, SECOND, 2, "forwards", 2, LEFT, 2, 2),
    3: Card(HIGHEST_RESEARCH, 1, True, FIRST, 2, "forwards", 3, LEFT, 3, 3),
    4: Card(MINE, 1, False, None, 2, "backwards", 4, RIGHT, 1, 4),
    5: Card(COVER, 1, True, SECOND, 2, "backwards", 5, RIGHT, 2, 5),
    6: Card(MINE, 3, False, FIRST, 2, "forwards", 1, RIGHT, 3, 1),
    7: Card(ANY_RESEARCH, 0, False, FIRST, 2, "forwards", 4, LEFT, 3, 2),
    8: Card(MINE, 3, True, SECOND, 4, "backwards", 1, RIGHT, 2, 3),
    9: Card(FACTION_ACTION, 0, False, SECOND, 2, "backwards", 2, RIGHT, 3, 4),
    10: Card(UPGRADE, 3, True, FIRST, 2, "backwards", 3, RIGHT, 1, 5),
    11: Card(UPGRADE, 2, False, SECOND, 4, "forwards", 1, LEFT, 2, 1),
    12: Card(COVER, 3, True, FIRST, 2, "backwards", 1, RIGHT, 3, 2),
    13: Card(FACTION_ACTION, 0, False, None, 2, "backwards", 2, RIGHT, 3, 3),
    14: Card(COVER, 3, False, SECOND, 2, "backwards", 3, RIGHT, 2, 4),
    15: Card(HIGHEST_RESEARCH, 1, False, FIRST, 2, "backwards", 2, LEFT, 1, 5),
    16: Card(COVER, 3, True, FIRST, 2, "forwards", 3, LEFT, 1, 1),
    17: Card(ANY_RESEARCH, 2, False, SECOND, 2, "forwards", 5, LEFT, 1, 2),
}


class Difficulty(NamedTuple):
    name: Term
    hint: Text
    # The cards that are in every round's deck. The others are the reserve, but for those that are left out.
    fixed: frozenset[int]
    starting_vp: int
    starting_vp_with_the_fleet: int
    left_out: frozenset[int] = frozenset()
    # What is added to every gain of VP.
    bonus: int = 0

    @property
    def reserve(self) -> set[int]:
        return CARDS.keys() - self.fixed - self.left_out


_USUAL = frozenset({1, 2, 4, 5, 7, 13})
DIFFICULTIES = {
    row.name.id: row
    for row in (
        Difficulty(Term("automalein", "Automalein"), Message("easy"), _USUAL - {2}, 0, 0, left_out=frozenset({2})),
        Difficulty(Term("automa", "Automa"), Message("normal"), _USUAL, 10, 15),
        Difficulty(Term("automaechtig", "Automächtig"), Message("hard"), _USUAL | {9}, 10, 20),
        Difficulty(Term("ultoma", "Ultoma"), Message("very hard"), _USUAL | {9, 15}, 10, 25),
        Difficulty(Term("alptrauma", "Alptrauma"), Message("nightmare"), _USUAL | {9, 15}, 10, 10, bonus=1),
    )
}


class AutomaFaction(NamedTuple):
    """Its starting level and mines are those of the usual faction. `actions.py` has what these words say."""

    vp: int
    action: Text
    ability: Text = ""


FACTIONS = {
    "terrans": AutomaFaction(2, Message("A step in Gaia Project, and a mine with range 4, on transdim if it can.")),
    "xenos": AutomaFaction(
        2, Message("A mine with range 2, and a cover."), Message("A card that covers an action covers two.")
    ),
    "taklons": AutomaFaction(2, Message("A mine with range 3, as near to you as it can, and a cover.")),
    "hadsch-hallas": AutomaFaction(
        1, Message("An upgrade, or else a mine with range 3."), Message("3 VP for each upgrade to a trading station.")
    ),
    "geodens": AutomaFaction(
        1, Message("Any research, and a cover."), Message("2 VP for each mine on a new planet type.")
    ),
    "firaks": AutomaFaction(
        2,
        Message("An upgrade, which can also turn a lab into a trading station."),
        Message("Any research after each upgrade to a lab."),
    ),
    "itars": AutomaFaction(4, Message("Two covers.")),
}
HADSCH_HALLAS_VP, GEODENS_VP = 3, 2

# By round tile: in the first three rounds, and in the last three.
PASSING_VP = {
    "terraform-2": (4, 6),
    "mine-2": (4, 6),
    "trading-station-3": (3, 6),
    "trading-station-4": (3, 6),
    "research-2": (2, 4),
    "gaia-mine-3": (2, 2),
    "gaia-mine-4": (2, 2),
    "big-building-5": (0, 5),
    "federation-5": (0, 5),
    "lab-4": (4, 8),
    "new-sector-3": (3, 6),
    "new-type-3": (4, 6),
    "delivery-3": (3, 6),
    "delivery-4": (3, 6),
}

# The terraforming steps that it counts for planets which are not on the wheel.
STEPS = {"gaia": 1, "transdim": 2, "asteroid": 2, "protoplanet": 3}

# It makes the first of these upgrades that it can.
UPGRADES = (
    ("trading-station", "institute"),
    ("mine", "trading-station"),
    ("lab", "knowledge-academy"),
    ("lab", "action-academy"),
    ("trading-station", "lab"),
)
FIRAKS_UPGRADES = (UPGRADES[0], ("lab", "trading-station"), *UPGRADES[1:])

# What it can cover, from the left.
POWER_ACTIONS = [name for name, action in ACTIONS.items() if action.power]
QIC_ACTIONS = [name for name, action in ACTIONS.items() if action.qic]
WRECK_ACTIONS = {
    "rebellion": ("tech", "rebellion-station", "rebellion-goods"),
    "eclipse": ("planet-types", "eclipse-research", "eclipse-mine"),
    "tf-mars": ("standard-tiles", "tf-mars-project", "tf-mars-step"),
}
