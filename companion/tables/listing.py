"""Lists of tables, and what finished ones say about their players."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from companion.core.game import Catalog
from companion.core.refusal import Json
from companion.store.models import TableRow


@dataclass(frozen=True, slots=True)
class Listed:
    key: str
    watch_key: str
    game: str
    title: str
    changed: datetime
    demo: bool
    players: list[Json]
    round: int
    finished: bool
    counting: bool = False
    # The id of the finishing entry, which an exported and imported game keeps.
    ending: str = ""
    playable: bool = True
    # The stamp of the rules that all this follows.
    rules: str = ""

    @property
    def progress(self) -> str:
        if not self.playable:
            return "Setup to correct"
        if self.finished or self.counting:
            return "Finished" if self.finished else "Final count"
        return f"Round {self.round}" if self.round else "Not begun"


@dataclass(slots=True)
class Career:
    scores: list[int] = field(default_factory=list)
    wins: int = 0

    @property
    def figures(self) -> tuple[int, int, int, str]:
        """Plays, wins, best and average."""
        return len(self.scores), self.wins, max(self.scores), f"{sum(self.scores) / len(self.scores):.1f}"


def listed(rows: Iterable[TableRow], games: Catalog) -> list[Listed]:
    return [
        Listed(
            row.key,
            row.watch_key,
            row.game,
            games[row.game].title,
            datetime.fromtimestamp(row.changed_at, UTC),
            row.demo,
            **json.loads(row.digest),
        )
        for row in rows
        if row.game in games
    ]


def careers(tables: Iterable[Listed]) -> dict[str, dict[str, dict[str, Career]]]:
    """By game, player and role; the role "" stands for all of a player's plays. Case does not tell names apart."""
    found: dict[str, dict[str, dict[str, Career]]] = {}
    spelling: dict[str, str] = {}
    plays = {(table.ending, str(table.players)): table for table in tables if table.finished and not table.demo}
    for table in plays.values():
        for player in table.players:
            name = spelling.setdefault(player["name"].strip().casefold(), player["name"])
            roles = found.setdefault(table.title, {}).setdefault(name, {})
            for role in dict.fromkeys(("", player["role"])):
                career = roles.setdefault(role, Career())
                career.scores.append(player["score"])
                career.wins += player["place"] == 1
    return found
