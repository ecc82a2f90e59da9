"""A game with all that a map needs: layers as regions, a script, and a picker that opens by itself."""

from dataclasses import dataclass, field

from companion.core.entry import SeatEntry, entry
from companion.core.game import Game
from companion.core.screen import Choice, Group, Prompt, Region, Screen, Sheet, link
from companion.core.setup import Setup
from companion.core.state import State

HILLS = range(3)


@dataclass
class Beacons(State[Setup]):
    lit: dict[int, str] = field(default_factory=dict)
    owed: set[int] = field(default_factory=set)


class Light(SeatEntry):
    kind = "light"
    hill: int
    colour: str

    def deed(self, setup):
        return f"lit hill {self.hill}"


class Reward(SeatEntry):
    kind = "reward"

    def deed(self, setup):
        return "took a reward"


def light(state, sent, out):
    state.lit[sent.hill] = sent.colour
    state.owed.add(sent.seat)


def reward(state, sent, out):
    state.owed.discard(sent.seat)
    out.score(sent.seat, 1, "Rewards", "")


def screen(state, viewer):
    hills = [Choice(f"Hill {hill}", link("hill", at=hill)) for hill in HILLS]
    regions = {"map": Region("map"), "hills": Region("hills", hills), "fires": Region("fires", state.lit)}
    prompts = [
        Prompt("A reward is due", [Choice("Choose", link("reward", seat=seat))], seat, opens=link("reward", seat=seat))
        for seat in state.owed
    ]
    return Screen("Night", prompts=prompts, regions=regions)


def hill_sheet(state, ask):
    at = int(ask.params["at"])
    return Sheet(f"Hill {at}", [Group("", [Choice("Red", entry("light", ask.seat, hill=at, colour="red"))])])


BEACONS = Game(
    id="beacons",
    title="Beacons",
    blurb="",
    setup_model=Setup,
    new_state=Beacons,
    rules={Light: light, Reward: reward},
    screen=screen,
    sheets={
        "hill": hill_sheet,
        "reward": lambda state, ask: Sheet("Reward", [Group("", [Choice("A point", entry("reward", ask.seat))])]),
    },
)
