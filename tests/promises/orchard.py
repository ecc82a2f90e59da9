from dataclasses import dataclass, field
from typing import Annotated

from companion.core.entry import SeatEntry, entry
from companion.core.game import Game
from companion.core.refusal import Refusal
from companion.core.screen import Ask, Choice, Group, Screen, Sheet, Viewer, link
from companion.core.setup import Setup
from companion.core.state import Outcome, ScoreLine, State
from companion.core.validation import one_of

FRUIT = {"apple": 2, "pear": 3}


@dataclass
class Orchard(State[Setup]):
    on_tree: dict[str, int] = field(default_factory=lambda: {"apple": 3, "pear": 1})
    picked_by: list[int] = field(default_factory=list)


class Pick(SeatEntry):
    kind = sheet = "pick"
    fruit: Annotated[str, one_of(FRUIT, "fruit")]

    def deed(self, setup: Setup) -> str:
        return f"picked one {self.fruit}"


def pick(state: Orchard, sent: Pick, out: Outcome) -> None:
    if not state.on_tree[sent.fruit]:
        raise Refusal(f"No {sent.fruit} is left on the tree.")
    state.on_tree[sent.fruit] -= 1
    state.picked_by.append(sent.seat)
    out.score(sent.seat, FRUIT[sent.fruit], "Fruit", sent.fruit)


def final_lines(state: Orchard) -> list[ScoreLine]:
    counts = [state.picked_by.count(seat) for seat in state.seats]
    return [ScoreLine(seat, 5 * (0 < counts[seat] == max(counts)), "Bonus", "Most fruit") for seat in state.seats]


def screen(state: Orchard, viewer: Viewer) -> Screen:
    dock = [Choice("Pick", link("pick")), Choice("End", entry("finish"), icon="flag")]
    return Screen("Harvest", dock=dock, board=state.on_tree)


def pick_sheet(state: Orchard, ask: Ask) -> Sheet:
    left = [fruit for fruit, count in state.on_tree.items() if count]
    return Sheet("Pick", [Group("", [Choice(fruit, entry("pick", ask.seat, fruit=fruit)) for fruit in left])])


ORCHARD = Game(
    id="orchard",
    title="Orchard",
    blurb="Pick the tree bare.",
    setup_model=Setup,
    new_state=Orchard,
    rules={Pick: pick},
    final_lines=final_lines,
    screen=screen,
    sheets={"pick": pick_sheet},
)
