"""A table at one version of its log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import from_json

from companion.core.changes import Change
from companion.core.contest import Contest
from companion.core.game import AnyGame
from companion.core.history import History
from companion.core.items import Item, Unreadable
from companion.core.messages import Text
from companion.core.refusal import Refusal
from companion.core.replay import Replay, Step, fold
from companion.core.scores import summary
from companion.core.screen import Viewer
from companion.core.state import State
from companion.core.stored import StoredSetup, names_only, read_stored
from companion.tables.threads import LONG_LOG

_HEAVY = 200 * LONG_LOG


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Table:
    id: str
    key: str
    watch_key: str
    created_at: float
    version: int
    history: History
    replay: Replay
    # The stored log's size, as `size_limits` measures it.
    weight: int = 0
    # The start of the last stored change, which tells this version from any other.
    head: str = ""
    # Why its setup would be refused if it were new.
    objection: Refusal | None = None
    # False if the rules cannot work with that setup at all. The replay then holds only names and entries.
    playable: bool = True

    @property
    def game(self) -> AnyGame:
        return self.replay.game

    @property
    def state(self) -> State[Any]:
        return self.replay.state

    @property
    def contest(self) -> Contest:
        return self.game.contest(self.state) if self.playable else Contest()

    @property
    def title(self) -> Text:
        """The title of the game being played. On a pad, the players have named it."""
        return self.contest.title or self.game.title

    @property
    def people(self) -> list[int]:
        """The seats that no computer plays."""
        computers = self.state.computers
        return [seat for seat in self.state.seats if seat not in computers]

    @property
    def is_long(self) -> bool:
        """Whether work that goes through the whole log would keep other tables waiting."""
        return len(self.history.items) > LONG_LOG or self.weight > _HEAVY

    @property
    def latest_id(self) -> str:
        """The id of the last change."""
        return str(from_json(self.head or "{}", allow_partial=True).get("id", ""))

    def step(self, entry_id: str) -> Step:
        return self.replay.steps[self.history.position(entry_id)]

    def steps_of(self, change: Change) -> list[Step]:
        """The steps that this change wants to count, in the order of its entries."""
        ids = [sent["id"] for sent in change.entries]
        return list(map(self.step, ids[:-1] + change.targets if change.op in ("amend", "redo") else ids))

    def steps_from(self, entry_id: str) -> tuple[Step, ...]:
        return self.replay.steps[self.history.position(entry_id) :]

    def replay_before(self, entry_id: str | None) -> Replay:
        """None stands for the end of the log."""
        return self.replay.up_to(self.history.position(entry_id)) if entry_id else self.replay

    def seat_of(self, phone: str) -> int | None:
        return next((s for s, holder in self.history.phones.items() if holder == phone and s in self.state.seats), None)

    def after(self, changes: Sequence[Change]) -> "Table":
        """Entries at the end are folded onto the state; any other change folds the log again."""
        history = self.history.after(changes)
        table = replace(self, version=self.version + len(changes), history=history)
        if all(change.at_the_end for change in changes) and not self.objection:
            return replace(table, replay=self.replay.then(history.items[len(self.history.items) :]))
        if history.setup is self.history.setup and self.playable:
            return table._folded(StoredSetup(self.replay.setup, self.objection))
        return table._folded(read_stored(self.game, history.setup))

    def _folded(self, stored: StoredSetup) -> "Table":
        game, items = self.game, self.history.items
        replay = _tried(game, stored, items) if stored.objection else fold(game, stored.setup, items)
        return replace(
            self, replay=replay or _unscored(self.history), objection=stored.objection, playable=bool(replay)
        )


def new_table(table_id: str, key: str, watch_key: str, created_at: float, history: History, version: int = 0) -> Table:
    """`version` is the number of changes that the history has resolved."""
    stored = read_stored(history.game, history.setup)
    unfolded = Replay(history.game, State(stored.setup))  # only names the game, until it is folded
    return Table(table_id, key, watch_key, created_at, version, history, unfolded)._folded(stored)


def _tried(game: AnyGame, stored: StoredSetup, items: Sequence[Item]) -> Replay | None:
    """The fold on a setup that was not validated, if the game can score it and show it. Only trying can tell."""
    if stored.names_the_unknown:
        return None
    try:
        replay = fold(game, stored.setup, items)
        stored.setup.facts()
        summary(replay)
        for seat in replay.state.seats:
            stored.setup.tone(seat)
            game.screen(replay.state, Viewer(seat, (seat,)))
    except Exception:
        return None
    return replay


def _unscored(history: History) -> Replay:
    def step(item: Item) -> Step:
        if isinstance(item.entry, Unreadable) and not item.undone:
            return Step(item, 0, refusal=Refusal(item.entry.reason, code=item.entry.code))
        return Step(item, 0)

    return Replay(history.game, State(names_only(history.setup)), tuple(map(step, history.items)))
