"""The header: the round, and the five stage cards."""

from typing import NamedTuple

from companion.core.kit import Message, Text, joined
from companion.games.truckin.components import stages
from companion.games.truckin.state import TruckinState

# The card of which a stage's drawer pays one less.
_SAVES = {"control": "ships", "ship": "fuel", "protect": "mines"}


class StageCard(NamedTuple):
    id: str
    name: Text
    says: Text
    # Who has drawn it in this round.
    drawer: int | None
    now: bool
    saves: str
    die: int | None


class Round(NamedTuple):
    number: int
    last: int | None
    cards: list[StageCard]


def this_round(state: TruckinState) -> Round:
    drawers = {stage: (state.marker + place) % len(state.seats) for place, stage in enumerate(state.drawn)}
    cards = []
    for name, stage in stages(state.options.draws).items():
        drawer, now = drawers.get(name), state.drawn[-1:] == [name]
        title = Message("{stage}.", stage=stage.name)
        if drawer is not None:
            title = Message("{stage}, drawn by {name}.", stage=stage.name, name=state.name(drawer))
        says = joined("sentences", title, stage.rule, stage.perk)
        saves = _SAVES.get(name, "") if now and state.playing.discount_left else ""
        cards.append(StageCard(name, stage.name, says, drawer, now, saves, state.rolled if name == "attack" else None))
    return Round(max(1, state.round), state.options.rounds, cards)
