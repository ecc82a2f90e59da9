"""The four factions, and the changes to others."""

from dataclasses import replace
from functools import partial

from companion.core.kit import Message, Term
from companion.games.gaia.base.components.effects import Gain, Worded
from companion.games.gaia.base.components.factions import Faction
from companion.games.gaia.ruleset import Amendments

HARD_COLOURS = 3
HARD_STEPS = 3
RINGS = 6
RING_POWER = 2
FOR_NEW_SECTOR = Gain(credits=2, knowledge=1)


class Trait(Worded):
    """What the rules ask about a faction. Each has its line in the rules reference."""

    TINKERING = Message(
        "Starts with the institute alone. A colour takes 1 step, or 3 if it is one of the three hard ones. One tile a "
        "round is that round's action, each once: a mine with a free step, 4 charge or 1 QIC in rounds 1 to 3; a mine "
        "with 3 free steps, 3 knowledge or 2 QIC in rounds 4 to 6."
    )
    NEW_SECTORS = Message(
        "Starts with one mine, and on Economy 1 too. A colour takes 1 step. With the institute, the first planet in a "
        "sector, or in deep space, pays {gain}.",
        gain=FOR_NEW_SECTOR.words,
    )
    RINGS = Message(
        "Starts with one mine, and a shuttle on the T F Mars. A colour takes 1 step, or 3 if it is one of the three "
        "hard ones. With the institute: once a round, a ring adds {power} to the power value on one planet.",
        power=RING_POWER,
    )
    GIANTS = Message("Starts with one mine. A colour takes 2 steps. Building the institute brings a tech tile.")


_TWO_QIC = Gain(qic=2)
# The two of a colour start on one type, which stands in for their home.
FACTIONS = {
    "tinkeroids": Faction(
        Term("tinkeroids", "Tinkeroids"),
        "asteroid",
        "science",
        Trait.TINKERING,
        (4, 2),
        starts=("institute",),
        gaia_fee=_TWO_QIC,
        stock=Gain(15, 4, 2, 1),
    ),
    "darkanians": Faction(
        Term("darkanians", "Darkanians"),
        "asteroid",
        "navigation",
        Trait.NEW_SECTORS,
        (4, 2),
        starts=("mine",),
        gaia_fee=_TWO_QIC,
        stock=Gain(15, 7, 3, 2),
    ),
    "moweyds": Faction(
        Term("moweyds", "Moweyds"),
        "protoplanet",
        "gaia",
        Trait.RINGS,
        (4, 4),
        starts=("mine",),
        action="ring",
        stock=Gain(15, 6, 5, 2),
    ),
    "space-giants": Faction(
        Term("space-giants", "Space Giants"),
        "protoplanet",
        "navigation",
        Trait.GIANTS,
        (4, 4),
        institute=Gain(charge=6, tokens=1),
        starts=("mine",),
        action="giants-steps",
        gaia_fee=_TWO_QIC,
        stock=Gain(15, 6, 3, 2),
    ),
}
# What any colour takes them, unless it is a hard one.
STEPS = {"tinkeroids": 1, "darkanians": 1, "moweyds": 1, "space-giants": 2}
WITH_HARD_COLOURS = ("tinkeroids", "moweyds")

AMENDED: Amendments = {
    "bescods": partial(replace, stock=Gain(15, 4, 3, 1)),
    "ivits": partial(replace, bowls=(2, 2)),
    "lantids": lambda row: replace(row, income=row.income._replace(tokens=1)),
    "gleens": partial(replace, action="gleens-range"),
}
