"""The four factions, and the changes to others."""

from dataclasses import replace
from enum import Enum
from functools import partial

from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.factions import Faction
from companion.games.gaia.ruleset import Amendments

HARD_COLOURS = 3
HARD_STEPS = 3
RINGS = 6
RING_POWER = 2
FOR_NEW_SECTOR = Gain(credits=2, knowledge=1)


class Trait(Enum):
    """What the rules ask about a faction. Each value is its line in the rules reference."""

    TINKERING = (
        "Starts with the institute alone. A colour takes 1 step, or 3 if it is one of the three hard ones. One tile a "
        "round is that round's action, each once: a mine with a free step, 4 charge or 1 QIC in rounds 1 to 3; a mine "
        "with 3 free steps, 3 knowledge or 2 QIC in rounds 4 to 6."
    )
    NEW_SECTORS = (
        "Starts with one mine, and on Economy 1 too. A colour takes 1 step. With the institute, the first planet in a "
        f"sector, or in deep space, pays {FOR_NEW_SECTOR}."
    )
    RINGS = (
        "Starts with one mine, and a shuttle on the T F Mars. A colour takes 1 step, or 3 if it is one of the three "
        f"hard ones. With the institute: once a round, a ring adds {RING_POWER} to the power value on one planet."
    )
    GIANTS = "Starts with one mine. A colour takes 2 steps. Building the institute brings a tech tile."


_TWO_QIC = Gain(qic=2)
# The two of a colour start on one type, which stands in for their home.
FACTIONS = {
    "tinkeroids": Faction(
        "Tinkeroids", "asteroid", "science", Trait.TINKERING, (4, 2), starts=("institute",), gaia_fee=_TWO_QIC
    ),
    "darkanians": Faction(
        "Darkanians", "asteroid", "navigation", Trait.NEW_SECTORS, (4, 2), starts=("mine",), gaia_fee=_TWO_QIC
    ),
    "moweyds": Faction("Moweyds", "protoplanet", "gaia", Trait.RINGS, (4, 4), starts=("mine",), action="ring"),
    "space-giants": Faction(
        "Space Giants",
        "protoplanet",
        "navigation",
        Trait.GIANTS,
        (4, 4),
        institute=Gain(charge=6, tokens=1),
        starts=("mine",),
        action="giants-steps",
        gaia_fee=_TWO_QIC,
    ),
}
# What any colour takes them, unless it is a hard one.
STEPS = {"tinkeroids": 1, "darkanians": 1, "moweyds": 1, "space-giants": 2}
WITH_HARD_COLOURS = ("tinkeroids", "moweyds")

AMENDED: Amendments = {
    "ivits": partial(replace, bowls=(2, 2)),
    "lantids": lambda row: replace(row, income=row.income._replace(tokens=1)),
    "gleens": partial(replace, action="gleens-range"),
}
