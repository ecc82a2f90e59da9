"""Tiles, tokens, the Economy overlay and the figures that they count."""

from dataclasses import replace
from functools import partial

from companion.core.kit import Message
from companion.games.gaia.base.components.effects import (
    ANY_DISTANCE,
    TECH_TILE,
    Effect,
    Gain,
    Grant,
    Per,
    When,
    granted,
    mine_with,
    points,
)
from companion.games.gaia.base.components.figures import Figure, Sum
from companion.games.gaia.base.components.tiles import FinalTile, Tile, Token
from companion.games.gaia.base.components.tracks import Level, Track
from companion.games.gaia.lost_fleet.components.effects import Fleet, ready_tokens
from companion.games.gaia.lost_fleet.components.factions import RING_POWER, RINGS, Trait
from companion.games.gaia.ruleset import Amendments

SEVENTH_VP, SEVENTH_WRECKS = 25, 3
SEVENTH_NEEDS = {
    "points": Message("{vp} VP", vp=SEVENTH_VP),
    "wrecks": Message("{count} ships explored", count=SEVENTH_WRECKS),
}

ROUND_TILES = {
    "lab-4": Tile(Message("4 VP a lab"), points(When.LAB, 4)),
    "new-sector-3": Tile(Message("3 VP a new sector"), points(Fleet.NEW_SECTOR, 3)),
    "new-type-3": Tile(Message("3 VP a new planet type"), points(Fleet.NEW_TYPE, 3)),
}

BOOSTERS = {
    "gaiaformers": Tile(Message("Gaiaformers"), points(When.PASS, 3, Fleet.GAIAFORMERS), Gain(ore=1)),
    "planet-types": Tile(Message("Planet types"), points(When.PASS, 1, Per.PLANET_TYPES), Gain(ore=1)),
    "deep-space": Tile(Message("Deep space"), points(When.PASS, 2, Fleet.DEEP_SPACE), Gain(credits=3)),
    "instant-gaia": Tile(Message("Instant Gaia"), income=Gain(charge=2), action="booster-project"),
}

STANDARD_TILES = {
    "mine-two-steps": Tile(
        Message("Free mine"),
        brings=(mine_with(2, free=True),),
        other=Message("a free mine with up to 2 free steps, at once"),
        picture=(("mine", ""), ("step", "2")),
        apart=True,
    ),
    "range-1": Tile(Message("Range +1"), other=Message("+1 range"), picture=(("range", "+1"),), range=1, apart=True),
    "ore-knowledge": Tile(Message("Ore and knowledge"), Effect(When.TAKEN, Gain(ore=1, knowledge=3)), apart=True),
}

ADVANCED_TILES = {
    "now-big-buildings": Tile(Message("Big buildings now"), points(When.TAKEN, 6, Per.BIG_BUILDINGS)),
    "now-deep-space": Tile(Message("Deep space now"), points(When.TAKEN, 4, Fleet.DEEP_SPACE)),
    "pass-deep-space": Tile(Message("Deep space on passing"), points(When.PASS, 2, Fleet.DEEP_SPACE)),
    "pass-asteroids": Tile(Message("Asteroids on passing"), points(When.PASS, 2, Fleet.ASTEROIDS)),
    "terraform-2": Tile(Message("2 VP a mine's step"), points(When.TERRAFORM, 2)),
    "qic-action-4": Tile(Message("4 VP a QIC action"), points(Fleet.QIC_ACTION, 4)),
}

_gold = partial(Token, apart=True)
_FAR_MINE = Grant(Message("a free mine at any distance"), free=True, range=ANY_DISTANCE)
TOKENS = {
    "gold-12": _gold(Gain(vp=12), words=Message("12 VP, gold")),
    "8-credits": _gold(Gain(vp=8, credits=8)),
    "7-tokens": _gold(ready_tokens(2)._replace(vp=7)),
    "4-knowledge": _gold(Gain(vp=4, knowledge=4)),
    "4-ore-qic": _gold(Gain(vp=4, ore=2, qic=1)),
    "tech": _gold(Gain(), brings=TECH_TILE, words=Message("a tech tile"), picture=(("tile", ""),)),
    "far-mine": _gold(Gain(), brings=granted(_FAR_MINE), words=_FAR_MINE.words, picture=(("mine", ""), ("range", "∞"))),
    "three-step-mine": _gold(
        Gain(),
        brings=mine_with(3, free=True),
        words=Message("a free mine with 3 free steps"),
        picture=(("mine", ""), ("step", "3")),
    ),
}

FINAL_TILES = {
    "asteroids": FinalTile(Message("Asteroids"), "planet-asteroid", 3, ("asteroids",)),
    "deep-space": FinalTile(Message("Deep space"), "deep-space", 3, ("deep-space",)),
    "distance": FinalTile(Message("Distance"), "range", 8, ("distance",)),
}

FIGURES = {
    "asteroids": Figure(
        Message("Asteroids"),
        19,
        icon="planet-asteroid",
        hint=Message("with an artifact's, without shared ones"),
    ),
    "deep-space": Figure(Message("Deep space sectors"), 8, icon="deep-space", short=Message("Deep space")),
    "distance": Figure(
        Message("Distance"), 99, icon="range", hint=Message("hexes from the institute to the farther academy")
    ),
    "rings": Figure(
        Message("Rings placed"), RINGS, icon="ring", only=Trait.RINGS, adds=((Sum.POWER_VALUE, RING_POWER),)
    ),
    "used-gaiaformers": Figure(
        Message("Gaiaformers lost to asteroids"),
        3,
        icon="gaiaformer",
        adds=((Sum.GAIAFORMERS, -1),),
        short=Message("Formers lost"),
        hint=Message("gaiaformers given up for asteroids"),
    ),
    # They are among the mines, but have no power value and leave no gap on the faction board.
    "artifact-mines": Figure(
        Message("Mines from artifacts"),
        2,
        icon="artifact",
        adds=((Sum.POWER_VALUE, -1), (Sum.MINES_FROM_THE_BOARD, -1)),
        short=Message("Artifact mines"),
    ),
    "artifact-income": Figure(
        Message("The artifact for ore and knowledge income"),
        1,
        icon="ore",
        hint=Message("income of 1 ore and 1 knowledge"),
        switch=True,
        short=Message("Ore artifact"),
    ),
    "artifact-tokens": Figure(
        Message("The artifact for token income"),
        1,
        icon="ready-tokens",
        hint=Message("income of 2 tokens in bowl III"),
        switch=True,
        short=Message("Token artifact"),
    ),
}

AMENDED_FIGURES = {
    "mines": partial(replace, high=11, hint=Message("with shared ones, the Lost Planet and artifacts")),
    "planet-types": partial(replace, high=11),
    "sectors": partial(replace, hint=Message("large ones, without deep space")),
}
AMENDED_FINAL_TILES: Amendments = {
    "planet-types": partial(replace, neutral=6),
    "culture": lambda row: replace(row, figures=(*row.figures, "rings", "used-gaiaformers", "artifact-mines")),
}

# The income of Economy 3 and 4, by the overlay's side.
ECONOMY = {
    "charge": (Gain(credits=2, ore=1, charge=3), Gain(credits=2, ore=2, charge=2)),
    "points": (Gain(credits=3, ore=1, vp=1), Gain(credits=4, ore=2, vp=1)),
}


def overlaid(side: str, economy: Track) -> Track:
    levels = economy.levels
    return replace(economy, levels=(*levels[:3], *(Level(income=gain) for gain in ECONOMY[side]), *levels[5:]))
