"""Actions that can be taken once a round."""

from dataclasses import dataclass
from enum import Enum

from companion.core.words import listing
from companion.games.gaia.base.components.effects import NOTHING, TECH_TILE, FollowUp, Gain, Per, Picture


@dataclass(frozen=True, slots=True)
class Action:
    what: str = ""
    gain: Gain = NOTHING
    vp_per: Enum | None = None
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

    @property
    def on_board(self) -> bool:
        """A board action is taken by one player a round; any other by each of its holders."""
        return bool(self.power or self.qic or self.lies_on)

    @property
    def name(self) -> str:
        return self.what or f"{self.gain}{f' + 1 per {self.vp_per.value}' if self.vp_per else ''}"

    @property
    def goods(self) -> Gain:
        """Its cost but for power."""
        return self.price._replace(qic=self.qic)

    @property
    def cost(self) -> str:
        return listing([f"{self.power} power"] * bool(self.power) + [words for _, words in self.goods.parts()])


ACTIONS = {
    "power-3-knowledge": Action(gain=Gain(knowledge=3), power=7),
    "power-two-steps": Action("two terraforming steps", power=5),
    "power-ore": Action(gain=Gain(ore=2), power=4),
    "power-credits": Action(gain=Gain(credits=7), power=4),
    "power-2-knowledge": Action(gain=Gain(knowledge=2), power=4),
    "power-one-step": Action("one terraforming step", power=3),
    "power-tokens": Action(gain=Gain(tokens=2), power=3),
    "qic-tech": Action("a tech tile", brings=TECH_TILE, qic=4),
    "rescore": Action("score a federation token again", qic=3, kind="action"),
    "planet-types": Action(gain=Gain(vp=3), vp_per=Per.PLANET_TYPES, qic=2, kind="action"),
    "booster-step": Action("a mine with a free step", picture=(("step", "1"),)),
    "booster-range": Action("+3 range", picture=(("range", "+3"),)),
    "charge-4": Action(gain=Gain(charge=4)),
    "qic-credits": Action(gain=Gain(credits=5, qic=1)),
    "ore": Action(gain=Gain(ore=3)),
    "knowledge": Action(gain=Gain(knowledge=3)),
    "academy": Action("the academy's action"),
    "lowest-step": Action("a step on your lowest track"),
    "swap": Action("swap the institute and a mine", kind="swap", needs_institute=True),
    "downgrade": Action("turn a lab into a trading station", kind="upgrade", needs_institute=True),
    "space-station": Action("place a space station", kind="space-station", needs_institute=True),
}
