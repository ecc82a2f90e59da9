"""A table at one version of its log."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.core.game import AnyGame
from companion.core.history import Change, History
from companion.core.refusal import Json
from companion.core.replay import Replay, Step, fold
from companion.core.scores import standings
from companion.core.state import State
from companion.tables.aside import LONG_LOG

_HEAVY = 200 * LONG_LOG


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    id: str
    key: str
    watch_key: str
    created_at: float
    version: int
    history: History
    replay: Replay
    # Of the stored log: its share of the limits, and how its last change begins.
    weight: int = 0
    head: str = ""

    @property
    def game(self) -> AnyGame:
        return self.replay.game

    @property
    def state(self) -> State[Any]:
        return self.replay.state

    @property
    def is_long(self) -> bool:
        """Whether work that goes through the whole log would keep other tables waiting."""
        return len(self.history.items) > LONG_LOG or self.weight > _HEAVY

    def step(self, entry_id: str) -> Step:
        return self.replay.steps[self.history.position(entry_id)]

    def seat_of(self, phone: str) -> int | None:
        return next((s for s, holder in self.history.phones.items() if holder == phone and s in self.state.seats), None)

    def after(self, changes: Sequence[Change]) -> "Table":
        """Entries at the end are folded onto the state; any other change folds the log again."""
        history = self.history.after(changes)
        if all(change.at_the_end for change in changes):
            replay = self.replay.then(history.items[len(self.history.items) :])
        else:
            setup = self.replay.setup if history.setup is self.history.setup else self.game.parse_setup(history.setup)
            replay = fold(self.game, setup, history.items)
        return replace(self, version=self.version + len(changes), history=history, replay=replay)


def empty_history(game: AnyGame, setup: Json) -> tuple[History, Replay]:
    return History(game, setup), fold(game, game.parse_setup(setup))


def digest(replay: Replay) -> str:
    """What a list of tables shows of this one."""
    players: list[Json] = [{"name": player.name, "role": player.role} for player in replay.setup.players]
    state = replay.state
    listing = {"players": players, "round": state.round, "counting": state.counting, "finished": state.finished}
    if replay.state.finished:
        for player, standing in zip(players, standings(replay), strict=True):
            player |= {"score": standing.score, "place": standing.place}
        listing["ending"] = replay.phase
    return json.dumps(listing)
