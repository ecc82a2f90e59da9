"""Orchard with every hook of the first release's guide, written against that release. Do not bring it up to date."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field as Limits

from companion.core.entry import BaseTally, Entry, SeatEntry, entry
from companion.core.game import Game
from companion.core.refusal import Refusal, fix
from companion.core.screen import Choice, Field, Form, Group, Prompt, Screen, Sheet, Topic, link
from companion.core.setup import Setup
from companion.core.setup_form import SetupForm, number
from companion.core.state import ScoreLine, State
from companion.core.validation import Model


class GroveSetup(Setup):
    trees: Annotated[int, Limits(ge=1, le=9)] = 2


class GroveForm(SetupForm):
    most_players = 3

    def blank(self):
        return {"trees": "2"}

    def act(self, values, action, rng):
        return values | {"trees": str(rng.randint(7, 7))}

    def to_setup(self, values, rng):
        return super().to_setup(values, rng) | {"trees": number(values, "trees", "The number of trees", 1, 9)}

    def context(self, values):
        return {"advice": "Plant early"}


@dataclass
class Grove(State[GroveSetup]):
    picked: dict[int, int] = field(default_factory=dict)


class Day(Entry):
    kind = "day"
    opens_phase = True

    def describe(self, setup):
        return "A day began"


class Rest(SeatEntry):
    kind = "rest"
    leaves_phase = True

    def deed(self, setup):
        return "rested"


class Shake(SeatEntry):
    kind = sheet = "shake"
    tree: int
    fell: int

    def deed(self, setup):
        return f"shook tree {self.tree}"

    def sheet_params(self):
        return {"tree": str(self.tree)}


class Counts(Model):
    fruit: int


class Tally(BaseTally):
    counts: Counts

    def deed(self, setup):
        return f"counted {self.counts.fruit} fruit"


def day(state, sent, out):
    state.round += 1


def shake(state, sent, out):
    if not state.round:
        raise Refusal("It is still night.", fix("Begin the day", entry("day")))
    if sent.fell > 5:
        out.warn("That is a lot of fruit.")
    state.picked[sent.seat] = state.picked.get(sent.seat, 0) + sent.fell
    out.score(sent.seat, sent.fell * state.round, "Fruit", "windfall")
    out.note("Pick it up.")


def tally(state, sent, out):
    state.picked[sent.seat] = sent.counts.fruit


def screen(state, viewer):
    total = viewer.once("total", lambda: sum(state.picked.values()))
    board = {"total": total, "rest": Choice("Lie down", entry("rest", viewer.seat or 0))}
    prompts = [Prompt("Dawn", [Choice("Begin the day", entry("day"))], key="dawn")]
    return Screen(
        f"Day {state.round}", prompts=prompts, dock=[Choice("Shake", link("shake"), icon="tree")], board=board
    )


def shake_sheet(state, ask):
    trees = [str(tree) for tree in range(state.setup.trees)]
    if tree := ask.maybe("tree", trees):
        rolled = Choice("Shake hard", entry("shake", ask.seat, tree=int(tree)), roll={"fell": 4})
        return Sheet(f"Under tree {tree}", [Group("", [rolled])])
    return Sheet("Which tree?", [Group("", [Choice(tree, link("shake", tree=tree)) for tree in trees], "row")])


def count_sheet(state, ask):
    fields = {"Basket": [Field("counts.fruit", "Fruit in the basket", state.picked.get(ask.seat, 0))]}
    return Sheet("Count", form=Form(entry("tally", ask.seat, final=True), fields, [Choice("Save", primary=True)]))


GROVE = Game(
    id="grove",
    title="Grove",
    blurb="Shake the trees.",
    setup_model=GroveSetup,
    setup_form=GroveForm(),
    new_state=Grove,
    rules={Day: day, Rest: lambda state, sent, out: None, Shake: shake, Tally: tally},
    final_lines=lambda state: [ScoreLine(s, 10 * state.picked.get(s, 0), "Basket", "Basket") for s in state.seats],
    screen=screen,
    sheets={"shake": shake_sheet, "count": count_sheet},
    summary=lambda state: {
        "trees": state.setup.trees,
        "players": [{"fruit": state.picked.get(s, 0)} for s in state.seats],
    },
    reference=lambda: [Topic("Shaking", ["Fruit scores the number of the day."])],
    printable=lambda state: state.setup.trees if state else "some",
    demo=lambda game, rng: ({"players": [{"name": "Ada"}, {"name": "Ben"}]}, [entry("day"), entry("day")]),
)
