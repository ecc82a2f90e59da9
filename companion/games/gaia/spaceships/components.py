"""The expansion's pieces as tables."""

from itertools import combinations
from typing import NamedTuple

from companion.core.kit import Counted, Message, Text, joined
from companion.games.gaia.base.components.actions import Action
from companion.games.gaia.base.components.effects import (
    NOTHING,
    TECH_TILE,
    Effect,
    FollowUp,
    Gain,
    Picture,
    Resource,
    When,
    Worded,
    more_range,
    points,
)
from companion.games.gaia.base.components.figures import Figure
from companion.games.gaia.base.components.tiles import Tile, Token
from companion.games.gaia.base.components.tracks import Level, Track

TRADE_TOKENS = 15
WILD_TOKENS = 5
MOST_VISITED = 8
QIC_RANGE_BOOST = 2
# The tile that places two ships, and the range that it adds for them.
TWO_SHIPS, TWO_SHIPS_RANGE = "two-ships", 4
MOVE_ALL = ("booster-move-all", "power-move-all")
STARTING_TILE, DELIVERY_TILE, DELIVERY_BOOSTER = "move-ships", "delivery-2", "deliveries"


def _in_ships(count: int) -> Text:
    return Counted("{count} ship", "{count} ships", count=count)


SHIPS = Resource("ships", _in_ships)
REWARDS = {"knowledge": Gain(knowledge=2), "credits": Gain(credits=3), "ore": Gain(ore=1), "qic": Gain(qic=1)}


class Trade(Worded):
    """When the expansion's tiles pay, and per what."""

    DELIVERY = Message("delivery"), "delivery"
    HIGHEST_LEVEL = Message("level of your highest track"), "upgrade"
    LEVELS = Message("research level"), "research"
    TRADE_TOKENS = Message("trade token placed"), "trade"
    VISITED = Message("planet of yours that holds a trade token (8 at most)"), "trade", ()


def ships(count: int) -> Gain:
    return Gain(others=((SHIPS, count),))


class Bonus(NamedTuple):
    """A level of Trading Bonus: a delivery pays `picks` of the first `choices` rewards."""

    choices: int
    picks: int = 1

    @property
    def options(self) -> list[tuple[str, ...]]:
        return list(combinations(list(REWARDS)[: self.choices], self.picks))

    @property
    def pays(self) -> Text:
        rewards = [reward.words for reward in REWARDS.values()][: self.choices]
        return Message("two of {rewards}", rewards=rewards) if self.picks > 1 else joined("or", *rewards)


class Volume(NamedTuple):
    """A level of Trading Volume. `ships` are placed as income, and moved by the starting tile."""

    ships: int
    extra_range: int
    fleet: int = 3

    @property
    def words(self) -> Text:
        moves = Counted("place and move {count} ship", "place and move {count} ships", count=self.ships)
        return joined("commas", moves, Message("+{range} range", range=self.extra_range) if self.extra_range else None)


BONUS = (Bonus(1), Bonus(2), Bonus(2), Bonus(3), Bonus(4), Bonus(4, picks=2))
VOLUME = (Volume(1, 0), Volume(1, 1), Volume(2, 1), Volume(2, 2), Volume(3, 2), Volume(4, 3, fleet=4))

_BONUS_PICTURES: dict[int, Picture] = {
    0: (("knowledge", "2"),),
    1: (("credits", "3"),),
    3: (("ore", "1"),),
    4: (("qic", "1"),),
    5: (("delivery", "×2"),),
}
_VOLUME_PRIZES = {4: Message("a step in navigation or intelligence"), 5: Message("the spaceship federation token")}

TRACKS = {
    "trade-bonus": Track(
        Message("Trading Bonus"),
        tuple(
            Level(
                brings=TECH_TILE if level in (2, 4) else None,
                words=Message("a delivery pays {rewards}", rewards=row.pays),
                prize=Message("a tech tile") if level in (2, 4) else "",
                picture=_BONUS_PICTURES.get(level, ()),
            )
            for level, row in enumerate(BONUS)
        ),
        featured=True,
    ),
    "trade-volume": Track(
        Message("Trading Volume"),
        tuple(
            Level(
                ships(1) if level == 5 else NOTHING,
                brings=FollowUp("research", ("navigation", "intelligence")) if level == 4 else None,
                token="spaceship" if level == 5 else None,
                income=ships(row.ships),
                words=row.words,
                picture=(("range", f"+{row.extra_range}"),) if level % 2 else (),
                prize=_VOLUME_PRIZES.get(level, ""),
            )
            for level, row in enumerate(VOLUME)
        ),
        featured=True,
    ),
}

ACTIONS = {
    "power-move-all": Action(Message("move all ships"), power=3, picture=(("ships", Message("all")),)),
    "power-qic": Action(gain=Gain(qic=1), power=3),
    "power-range": Action(
        Message("+3 range for a mine or gaiaformer"), brings=more_range(3), power=5, picture=(("range", "+3"),)
    ),
    "booster-short-range": Action(
        Message("+1 range for a mine or gaiaformer"),
        brings=more_range(1),
        picture=(("range", "+1"),),
        short=Message("Range"),
    ),
    "booster-move-all": Action(Message("move all ships"), picture=(("ships", Message("all")),)),
    "move-ships": Action(Message("move ships"), picture=(("ships", ""), ("range", ""))),
    "range-for-knowledge": Action(
        Message("+2 range for a mine or gaiaformer, for 1 knowledge"),
        brings=more_range(2),
        price=Gain(knowledge=1),
        picture=(("knowledge", "−1"), ("range", "+2")),
        short=Message("Range"),
    ),
    "five-points": Action(gain=Gain(vp=5), kind="action"),
    "double-turn": Action(
        Message("1 QIC, 1 ore and two actions"), Gain(ore=1, qic=1), extra_turns=2, short=Message("Two actions")
    ),
}

ROUND_TILES = {
    "delivery-3": Tile(Message("3 VP a delivery"), points(Trade.DELIVERY, 3)),
    "delivery-4": Tile(Message("4 VP a delivery"), points(Trade.DELIVERY, 4)),
}

BOOSTERS = {
    DELIVERY_BOOSTER: Tile(Message("Deliveries"), points(Trade.DELIVERY, 3), action="booster-short-range"),
    "extra-ship": Tile(Message("Extra ship"), income=ships(1), action="booster-move-all"),
    "highest-level": Tile(Message("Highest level"), points(When.PASS, 1, Trade.HIGHEST_LEVEL), Gain(knowledge=2)),
}

STANDARD_TILES = {
    STARTING_TILE: Tile(
        Message("Move ships"), action="move-ships", other=Message("everyone starts with it"), held_from_start=True
    ),
    DELIVERY_TILE: Tile(Message("2 VP a delivery"), points(Trade.DELIVERY, 2)),
    "range-for-knowledge": Tile(Message("Range for knowledge"), action="range-for-knowledge"),
    "knowledge-per-visited": Tile(Message("Knowledge per visit"), Effect(When.TAKEN, Gain(knowledge=1), Trade.VISITED)),
}

ADVANCED_TILES = {
    "now-research-levels": Tile(Message("Research levels now"), points(When.TAKEN, 1, Trade.LEVELS)),
    "now-trade-tokens": Tile(Message("Trade tokens now"), points(When.TAKEN, 1, Trade.TRADE_TOKENS)),
    "four-first-steps": Tile(
        Message("Four first steps"),
        brings=(FollowUp("research", first_steps=True),) * 4,
        other=Message("up to four steps from level 0 to level 1, at once"),
        picture=(("research", "4 × 0→1"),),
    ),
    TWO_SHIPS: Tile(Message("Two ships"), Effect(When.TAKEN, ships(2)), other=Message("move them with +4 range")),
    "action-five-points": Tile(Message("5 VP action"), action="five-points"),
    "action-double-turn": Tile(Message("Double turn"), action="double-turn"),
}

TOKENS = {"spaceship": Token(NOTHING, comes_with=Message("Trading Volume 5"))}

FIGURES = {
    "trade-tokens": Figure(
        Message("Trade tokens placed"), TRADE_TOKENS + WILD_TOKENS, icon="trade", short=Message("Trade tokens")
    ),
    "ships": Figure(Message("Ships on the map"), VOLUME[-1].fleet, icon="ships"),
}
