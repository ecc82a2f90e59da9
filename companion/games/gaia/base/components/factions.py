"""The fourteen factions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.core.kit import Message, Term, Text
from companion.games.gaia.base.components.effects import NOTHING, Effect, Gain, When, Worded, points
from companion.games.gaia.base.components.structures import UPGRADES_FROM


class Ability(Worded):
    """What the rules ask about a faction. Each has its line in the rules reference."""

    RETURN_TO_BOWL_2 = Message(
        "Tokens come back from the Gaia area into bowl II. With the institute, each is also 1 power to convert."
    )
    CREDITS_AS_POWER = Message("With the institute, 4 credits buy a QIC or a knowledge, and 3 an ore.")
    SHARE = Message("May build a mine on a planet that another player owns.")
    ORE_FOR_QIC = Message("QIC comes as ore until the action academy stands.")
    BRAINSTONE = Message("Has the brainstone. With the institute, a neighbour's charge also brings a token.")
    SWAP = Message("With the institute: once a round, it changes places with a mine.")
    SPACE_STATIONS = Message("Starts with the institute, places a space station a round, and pays QIC for satellites.")
    LATE_NAVIGATION = Message("No navigation steps until the institute stands. An unused gaiaformer is worth a QIC.")
    DOWNGRADE = Message("With the institute: once a round, a lab becomes a trading station, with a research step.")
    TITANIUM_POWER = Message("With the institute, each structure on titanium has 1 more power value.")
    DOUBLE_POWER = Message(
        "A token from bowl III to the Gaia area buys 1 knowledge. With the institute, tokens spend as 2."
    )
    BURN_TO_GAIA = Message("Burned tokens go to the Gaia area. With the institute, 4 from there buy a tech tile.")


@dataclass(frozen=True, slots=True)
class Faction:
    name: Text
    home: str
    track: str | None = None
    ability: Worded | None = None
    bowls: tuple[int, int] = (2, 4)
    # Credits, ore, knowledge and QIC before the first move, with what the starting level pays.
    stock: Gain = Gain(15, 4, 3, 1)
    income: Gain = Gain(ore=1, knowledge=1)
    institute: Gain = Gain(charge=4, tokens=1)
    academy: Gain = Gain(knowledge=2)
    trading_stations: tuple[Gain, ...] = (Gain(credits=3), Gain(credits=4), Gain(credits=4), Gain(credits=5))
    labs: tuple[Gain, ...] = (Gain(knowledge=1),) * 3
    mines: tuple[Gain, ...] = (Gain(ore=1),) * 2 + (NOTHING,) + (Gain(ore=1),) * 5
    starts: tuple[str, ...] = ("mine", "mine")
    upgrades_from: Mapping[str, str] = field(default_factory=lambda: UPGRADES_FROM)
    effects: tuple[Effect, ...] = ()
    institute_token: str | None = None
    action: str | None = None
    # What the institute takes off the power value that a federation needs.
    federation_discount: int = 0
    academy_action: Gain = Gain(qic=1)
    gaia_fee: Gain = Gain(qic=1)
    # What the institute pays for a mine on a shared planet, and for one on a new planet type.
    for_sharing: Gain = NOTHING
    for_new_type: Gain = NOTHING


FACTIONS = {
    "terrans": Faction(Term("terrans", "Terrans"), "terra", "gaia", Ability.RETURN_TO_BOWL_2, bowls=(4, 4)),
    "lantids": Faction(
        Term("lantids", "Lantids"),
        "terra",
        None,
        Ability.SHARE,
        bowls=(4, 0),
        institute=Gain(charge=4),
        for_sharing=Gain(knowledge=2),
        stock=Gain(13, 4, 3, 1),
    ),
    "xenos": Faction(
        Term("xenos", "Xenos"),
        "desert",
        "intelligence",
        institute=Gain(charge=4, qic=1),
        starts=("mine",) * 3,
        federation_discount=1,
        stock=Gain(15, 4, 3, 2),
    ),
    "gleens": Faction(
        Term("gleens", "Gleens"),
        "desert",
        "navigation",
        Ability.ORE_FOR_QIC,
        institute=Gain(charge=4, ore=1),
        effects=(points(When.GAIA_MINE, 2),),
        institute_token="gleens",
        gaia_fee=Gain(ore=1),
        stock=Gain(15, 5, 3, 0),
    ),
    "taklons": Faction(Term("taklons", "Taklons"), "swamp", None, Ability.BRAINSTONE),
    "ambas": Faction(
        Term("ambas", "Ambas"),
        "swamp",
        "navigation",
        Ability.SWAP,
        income=Gain(ore=2, knowledge=1),
        institute=Gain(charge=4, tokens=2),
        action="swap",
        stock=Gain(15, 4, 3, 2),
    ),
    "hadsch-hallas": Faction(
        Term("hadsch-hallas", "Hadsch Hallas"),
        "oxide",
        "economy",
        Ability.CREDITS_AS_POWER,
        income=Gain(credits=3, ore=1, knowledge=1),
    ),
    "ivits": Faction(
        Term("ivits", "Ivits"),
        "oxide",
        None,
        Ability.SPACE_STATIONS,
        income=Gain(ore=1, knowledge=1, qic=1),
        starts=("institute",),
        action="space-station",
    ),
    "geodens": Faction(
        Term("geodens", "Geodens"), "volcanic", "terraforming", for_new_type=Gain(knowledge=3), stock=Gain(15, 6, 3, 1)
    ),
    "baltaks": Faction(
        Term("baltaks", "Bal T'aks"),
        "volcanic",
        "gaia",
        Ability.LATE_NAVIGATION,
        bowls=(2, 2),
        academy_action=Gain(credits=4),
        stock=Gain(15, 4, 3, 0),
    ),
    "firaks": Faction(
        Term("firaks", "Firaks"),
        "titanium",
        None,
        Ability.DOWNGRADE,
        income=Gain(ore=1, knowledge=2),
        action="downgrade",
        stock=Gain(15, 3, 2, 1),
    ),
    "bescods": Faction(
        Term("bescods", "Bescods"),
        "titanium",
        None,
        Ability.TITANIUM_POWER,
        income=Gain(ore=1),
        institute=Gain(charge=4, tokens=2),
        trading_stations=(Gain(knowledge=1),) * 4,
        labs=(Gain(credits=3), Gain(credits=4), Gain(credits=5)),
        upgrades_from={
            **UPGRADES_FROM,
            "institute": "lab",
            "knowledge-academy": "trading-station",
            "action-academy": "trading-station",
        },
        action="lowest-step",
        stock=Gain(15, 4, 1, 1),
    ),
    "nevlas": Faction(
        Term("nevlas", "Nevlas"),
        "ice",
        "science",
        Ability.DOUBLE_POWER,
        labs=(Gain(charge=2),) * 3,
        stock=Gain(15, 4, 2, 1),
    ),
    "itars": Faction(
        Term("itars", "Itars"),
        "ice",
        None,
        Ability.BURN_TO_GAIA,
        bowls=(4, 4),
        income=Gain(ore=1, knowledge=1, tokens=1),
        academy=Gain(knowledge=3),
        stock=Gain(15, 5, 3, 1),
    ),
}
# On a score sheet, for a player whose faction was not given.
UNNAMED = Faction("", "")
