"""The four wrecks, and the actions of wrecks, factions and boosters."""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.core.kit import Message, Term, Text
from companion.games.gaia.base.components.actions import ACTIONS as BASE_ACTIONS
from companion.games.gaia.base.components.actions import Action
from companion.games.gaia.base.components.effects import (
    ANY_STEP,
    FollowUp,
    Gain,
    Grant,
    Picture,
    granted,
    mine_with,
    more_range,
)
from companion.games.gaia.base.components.phrases import by_id
from companion.games.gaia.lost_fleet.components.effects import INSTANT_PROJECT, Fleet

WRECKS = by_id(
    Term("twilight", "Twilight"),
    Term("rebellion", "Rebellion"),
    Term("tf-mars", "T F Mars"),
    Term("eclipse", "Eclipse"),
)
ARTIFACT_WRECK = "twilight"
EXPLORING_VP = 5
DEARER_EXPLORING = {"baltaks": 7}
# The factions that discard a token to explore.
TOKEN_TO_EXPLORE = ("nevlas", "itars")
# By the order of arrival.
ARRIVAL_CHARGES = (0, 2, 2, 3)
ECLIPSE_MINE = "eclipse-mine"
COVERED_ACTION = "qic-tech"


def wrecks_for(players: int, alone: bool = False) -> list[str]:
    left_out = "twilight" if alone else "rebellion" if players == 2 else None
    return [wreck for wreck in WRECKS if wreck != left_out]


def shuttles_for(players: int) -> int:
    return 2 if players == 2 else 3


def _picture(grant: Grant) -> Picture:
    if grant.steps:
        return (("step", str(grant.steps)),)
    if grant.range:
        return (("range", f"+{grant.range}"),)
    return ((grant.to, ""),) if grant.to else (("gaiaformer", ""), ("planet-gaia", "→"))


def _bringing(due: FollowUp, **more: Any) -> Action:
    grant = due.grant
    assert grant
    return Action(grant.words, brings=due, picture=_picture(grant), **more)


def _upgrade(words: Text, to: str) -> FollowUp:
    return granted(Grant(words, ("upgrade",), to, free=True))


# The Tinkeroids' tiles for rounds 1 to 3, and for rounds 4 to 6.
TINKERING = (
    {
        "tinker-step": _bringing(mine_with(1), short=Message("Free step")),
        "tinker-charge": Action(gain=Gain(charge=4)),
        "tinker-qic": Action(gain=Gain(qic=1)),
    },
    {
        "tinker-three-steps": _bringing(mine_with(3), short=Message("Free steps")),
        "tinker-knowledge": Action(gain=Gain(knowledge=3)),
        "tinker-two-qic": Action(gain=Gain(qic=2)),
    },
)

ACTIONS = {
    "twilight-lab": _bringing(
        _upgrade(Message("upgrade to a lab"), "lab"), power=3, price=Gain(ore=2), lies_on="twilight"
    ),
    "twilight-range": _bringing(more_range(3, "explore"), price=Gain(knowledge=1), lies_on="twilight"),
    "tech": replace(BASE_ACTIONS[COVERED_ACTION], qic=3, kind="action", lies_on="rebellion"),
    "rebellion-station": _bringing(
        _upgrade(Message("upgrade to a trading station"), "trading-station"),
        power=3,
        price=Gain(ore=1),
        lies_on="rebellion",
    ),
    "rebellion-goods": Action(gain=Gain(credits=2, qic=1), price=Gain(knowledge=2), lies_on="rebellion"),
    "standard-tiles": Action(
        gain=Gain(vp=2),
        vp_per=Fleet.STANDARD_TILES,
        qic=2,
        kind="action",
        lies_on="tf-mars",
        picture=(("vp", "2"), ("tile", "+")),
        short=Message("Tiles"),
    ),
    "tf-mars-project": _bringing(INSTANT_PROJECT, power=2, lies_on="tf-mars"),
    "tf-mars-step": _bringing(mine_with(1), price=Gain(credits=3), lies_on="tf-mars", short=Message("Free step")),
    "eclipse-research": Action(
        Message("a research step"),
        brings=ANY_STEP,
        power=3,
        price=Gain(knowledge=2),
        lies_on="eclipse",
        picture=(("research", ""),),
    ),
    ECLIPSE_MINE: Action(
        Message("a mine on an asteroid"),
        price=Gain(credits=6),
        kind="mine",
        lies_on="eclipse",
        picture=(("mine", ""), ("planet-asteroid", "")),
        short=Message("Asteroid"),
    ),
    "booster-project": _bringing(INSTANT_PROJECT),
    "gleens-range": _bringing(more_range(2, "explore")),
    "giants-steps": _bringing(mine_with(2), short=Message("Free steps")),
    "ring": Action(
        Message("a ring under a structure"),
        kind="ring",
        needs_institute=True,
        picture=(("ring", ""),),
        short=Message("Ring"),
    ),
    **{name: replace(row, remark=Message("as this round's tile")) for half in TINKERING for name, row in half.items()},
}

# The booster's range serves for exploring too. The board's QIC actions are covered, and two live on aboard a wreck.
AMENDED = {
    "booster-range": partial(replace, brings=more_range(3, "explore")),
    "rescore": partial(replace, lies_on="twilight"),
    "planet-types": partial(replace, gain=Gain(vp=2), picture=(("vp", "2"), ("types", "+")), lies_on="eclipse"),
    COVERED_ACTION: partial(replace, lies_on="nowhere"),
}
