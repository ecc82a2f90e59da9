"""Actions that can be taken once a round."""

from dataclasses import dataclass

from companion.core.kit import Message, Price, Text, costs
from companion.games.gaia.base import sources
from companion.games.gaia.base.components.effects import (
    NOTHING,
    TECH_TILE,
    FollowUp,
    Gain,
    Grant,
    Per,
    Picture,
    Worded,
    mine_with,
    more_range,
)
from companion.games.gaia.base.components.prices import price_words, priced


@dataclass(frozen=True, slots=True)
class Action:
    what: Text = ""
    gain: Gain = NOTHING
    vp_per: Worded | None = None
    brings: FollowUp | None = None
    power: int = 0
    qic: int = 0
    # The kind of entry that logs it.
    kind: str = "use"
    needs_institute: bool = False
    picture: Picture = ()
    # What it costs beside power and QIC.
    price: Gain = NOTHING
    # For a board action that is not on the research board: where it is. Its module offers it.
    lies_on: str = ""
    # The moves that its player makes after it, before the turn passes on.
    extra_turns: int = 0
    # What its button says in place of the cost.
    remark: Text = ""
    # A word or two under its picture, where `what` is too long for that.
    short: Text = ""

    @property
    def on_board(self) -> bool:
        """A board action is taken by one player a round; any other by each of its holders."""
        return bool(self.power or self.qic or self.lies_on)

    @property
    def grant(self) -> Grant | None:
        """The better terms of the move that it brings, if it brings one on a planet."""
        return self.brings.grant if self.brings else None

    @property
    def name(self) -> Text:
        if self.what or not self.vp_per:
            return self.what or self.gain.words
        return Message("{gain} + 1 per {thing}", gain=self.gain.words, thing=self.vp_per.words)

    @property
    def whole_price(self) -> Price:
        return costs(sources.ACTIONS, power=self.power) + priced(self.price._replace(qic=self.qic), sources.ACTIONS)

    @property
    def cost(self) -> Text:
        return price_words(self.whole_price)


# Those of the board come first, from left to right.
ACTIONS = {
    "power-3-knowledge": Action(gain=Gain(knowledge=3), power=7),
    "power-two-steps": Action(
        Message("two terraforming steps"), brings=mine_with(2), power=5, picture=(("step", "2"),)
    ),
    "power-ore": Action(gain=Gain(ore=2), power=4),
    "power-credits": Action(gain=Gain(credits=7), power=4),
    "power-2-knowledge": Action(gain=Gain(knowledge=2), power=4),
    "power-one-step": Action(Message("one terraforming step"), brings=mine_with(1), power=3, picture=(("step", "1"),)),
    "power-tokens": Action(gain=Gain(tokens=2), power=3),
    "qic-tech": Action(
        Message("a tech tile"), brings=TECH_TILE, qic=4, picture=(("tile", ""),), short=Message("Tech tile")
    ),
    "rescore": Action(
        Message("score a federation token again"),
        qic=3,
        kind="action",
        picture=(("federation", ""),),
        short=Message("Rescore"),
    ),
    "planet-types": Action(
        gain=Gain(vp=3),
        vp_per=Per.PLANET_TYPES,
        qic=2,
        kind="action",
        picture=(("vp", "3"), ("types", "+")),
        short=Message("Types"),
    ),
    "booster-step": Action(
        Message("a mine with a free step"), brings=mine_with(1), picture=(("step", "1"),), short=Message("Free step")
    ),
    "booster-range": Action(Message("+3 range"), brings=more_range(3), picture=(("range", "+3"),)),
    "charge-4": Action(gain=Gain(charge=4)),
    "qic-credits": Action(gain=Gain(credits=5, qic=1)),
    "ore": Action(gain=Gain(ore=3)),
    "knowledge": Action(gain=Gain(knowledge=3)),
    "academy": Action(Message("the academy's action"), picture=(("action-academy", ""),), short=Message("Academy")),
    "lowest-step": Action(
        Message("a step on your lowest track"), picture=(("research", ""),), short=Message("Lowest track")
    ),
    "swap": Action(
        Message("swap the institute and a mine"),
        kind="swap",
        needs_institute=True,
        picture=(("swap", ""),),
        short=Message("Swap"),
    ),
    "downgrade": Action(
        Message("turn a lab into a trading station"),
        kind="upgrade",
        needs_institute=True,
        picture=(("trading-station", ""),),
        short=Message("Lab to station"),
    ),
    "space-station": Action(
        Message("place a space station"),
        kind="space-station",
        needs_institute=True,
        picture=(("station", ""),),
        short=Message("Space station"),
    ),
}
