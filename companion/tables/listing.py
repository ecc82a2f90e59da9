"""Lists of tables, and what finished ones say about their players."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from statistics import fmean, mode

from companion.core.contest import Wins
from companion.core.game import Catalog
from companion.core.messages import Message, Text, in_english, styled
from companion.core.names import name_key
from companion.core.refusal import Json
from companion.core.scores import round_name
from companion.store.models import TableRow
from companion.tables.digests import role_of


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
    begun: bool = False
    counting: bool = False
    # The id of the finishing entry, which an exported and imported game keeps.
    ending: str = ""
    playable: bool = True
    expansions: Sequence[str] = ()
    wins: Wins = "highest"
    together: bool = False
    # Of a finished game: the time that its log gives, and what it has in common with every copy of it.
    ended: str = ""
    fingerprint: str = ""
    provisional: bool = False
    minutes: int = 0
    # These tell a group which of its plays this is.
    endings: Sequence[str] = ()
    played_here: bool = False
    bgg_id: int = 0
    # The `stamp` of the rules that worked all this out.
    rules: str = ""

    @property
    def date(self) -> datetime:
        """An imported game keeps its own."""
        return datetime.fromisoformat(self.ended) if self.ended else self.changed

    @property
    def progress(self) -> Message:
        if not self.playable:
            return Message("Setup to correct")
        if self.provisional:
            return Message("Provisional")
        if self.finished or self.counting:
            return Message("Finished") if self.finished else Message("Final count")
        if self.round:
            return round_name(self.round)
        return Message("Begun") if self.begun else Message("Not begun")


@dataclass(slots=True)
class Career:
    lowest_wins: bool
    plays: int = 0
    wins: int = 0
    scores: list[float] = field(default_factory=list)

    @property
    def figures(self) -> tuple[int, int, float | str, str]:
        """Plays, wins, best and average."""
        if not self.scores:
            return self.plays, self.wins, "–", "–"
        average = styled(fmean(self.scores), "tenths")
        return self.plays, self.wins, (min if self.lowest_wins else max)(self.scores), average


def listed(rows: Iterable[TableRow], games: Catalog) -> list[Listed]:
    return [
        Listed(
            row.key,
            row.watch_key,
            row.game,
            changed=datetime.fromtimestamp(row.changed_at, UTC),
            demo=row.demo,
            **{"title": in_english(games[row.game].title)} | json.loads(row.digest),
        )
        for row in rows
        if row.game in games
    ]


def careers(tables: Iterable[Listed]) -> dict[str, dict[str, dict[Text, Career]]]:
    """By game, player and role; the role "" stands for all of a player's plays."""
    found: dict[str, dict[str, dict[Text, Career]]] = {}
    spelling: dict[str, str] = {}
    titles: dict[str, str] = {}
    counting = (table for table in tables if table.finished and not (table.demo or table.provisional))
    plays = {(table.ending, table.fingerprint): table for table in counting}
    ways: dict[str, list[Wins]] = {}
    for table in plays.values():
        if any(player["score"] is not None for player in table.players):
            ways.setdefault(name_key(table.title), []).append(table.wins)
    # Of a game that was scored both ways, only the scores of the usual way can be compared.
    usual = {game: mode(wins) for game, wins in ways.items()}
    for table in plays.values():
        title, wins = titles.setdefault(game := name_key(table.title), table.title), usual.get(game)
        for player in (player for player in table.players if "computer" not in player):
            name = spelling.setdefault(name_key(player["name"]), player["name"])
            roles = found.setdefault(title, {}).setdefault(name, {})
            for role in dict.fromkeys(("", role_of(player))):
                career = roles.setdefault(role, Career(wins == "lowest"))
                career.plays += 1
                career.scores += [] if player["score"] is None or table.wins != wins else [player["score"]]
                career.wins += player["place"] == 1
    return found
