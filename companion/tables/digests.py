"""What is stored of a table so that a list needs no fold, stamped with the rules that gave it."""

import hashlib
import json
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel

from companion.core.entry import Finish
from companion.core.game import AnyGame, Catalog
from companion.core.messages import Message, Term, Text, id_of, in_english
from companion.core.refusal import Json
from companion.core.scores import round_name, score_sheet, yet_to_count
from companion.store.models import TableRow
from companion.tables.durations import durations
from companion.tables.table import Table
from companion.tables.times import as_written

# The prefix of a mark that identifies one ending of a game, by which a group recognises copies of a play.
ENDING = "end-"
# An id of this length is taken to be random. A shorter one, such as "last", can be in any record.
_RANDOM_ID = 16
_MOST_ENDINGS = 20
_PACKAGE = Path(__file__).parents[1]
_canonical = json.JSONEncoder(sort_keys=True).encode


def _sources(game: AnyGame) -> list[Path]:
    """The core, all games, this file, and the files of a game that lives elsewhere."""
    parts = (game.setup_model, game.new_state, game.final_lines, *game.rules.values())
    modules = {sys.modules.get(getattr(part, "effect", part).__module__) for part in parts}
    elsewhere = {Path(file) for module in modules if (file := getattr(module, "__file__", None))}
    own = {Path(__file__), *(file for folder in ("core", "games") for file in (_PACKAGE / folder).rglob("*.py"))}
    return sorted(own) + sorted(elsewhere - own)


@lru_cache(maxsize=64)
def stamp(game: AnyGame) -> str:
    """Changes whenever the rules' source does, so that nobody has to remember to raise a number."""
    hashed = hashlib.sha256(str(game.opening_points).encode())
    for file in _sources(game):
        hashed.update(file.read_bytes())
    return hashed.hexdigest()[:16]


def _fingerprint(table: Table) -> str:
    """The same for the same game, setup and entries, whoever entered them and however they are written."""
    counting = [step.item.entry for step in table.replay.steps if step.counts]
    # Equal entries are one object, which spares most of the work.
    distinct = {id(sent): sent for sent in counting}
    written = {key: _canonical([sent.kind, sent.model_dump(mode="json")]) for key, sent in distinct.items()}
    setup = table.history.setup if table.objection else table.replay.setup.model_dump(mode="json")
    lines = (table.game.id, _canonical(setup), *(written[id(sent)] for sent in counting))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


def _ended(table: Table) -> str:
    """When the game ended, or else the last time that its log gives."""
    steps = (table.step(table.replay.phase), *reversed(table.replay.steps))
    return next((time.isoformat() for step in steps if (time := as_written(step.item.at))), "")


def _endings(table: Table) -> list[str]:
    """A mark for each finishing entry, undone ones too, so that any export of the finished game matches one."""
    ends = [item for item in table.history.items if type(item.entry) is Finish]
    lasting = (f"{table.game.id} {end.id} {end.at}" for end in ends if end.at or len(end.id) >= _RANDOM_ID)
    return [ENDING + hashlib.sha256(one.encode()).hexdigest()[:20] for one in lasting][-_MOST_ENDINGS:]


def _with_result(table: Table, players: list[Json]) -> Json:
    contest, sheet = table.contest, score_sheet(table.replay)
    for player, (seat, _, score, place) in zip(players, sheet.standings, strict=True):
        player |= {"score": score if contest.has_points else None, "place": place}
        feats = {name: feat.of(table.state, seat) for name, feat in table.game.feats.items() if table.playable}
        player["feats"] = {name: count for name, count in feats.items() if count is not None}
        if len(sheet.by_source) > 1:
            player["by_source"] = [
                (id_of(row.label) or None, in_english(row.label), row.values[seat]) for row in sheet.by_source
            ]
    return {
        "ending": table.replay.phase,
        "ended": _ended(table),
        "played_here": not table.step(table.replay.phase).item.imported,
        "minutes": durations(table.replay).game,
        "provisional": bool(yet_to_count(table.replay)),
        "fingerprint": _fingerprint(table),
    }


def _stored_role(role: Text) -> Json:
    return {"role": in_english(role), "role_id": id_of(role)}


def role_of(player: Json) -> Text:
    """Of a player in a digest or in an imported result. Only a game's own roles have an id."""
    words: str = player.get("role", "")
    return Term(player["role_id"], words) if player.get("role_id") else words


def _stored_computer(table: Table, seat: int) -> Json:
    """A seat that began as a computer's is no person's. One that a computer has stood in at stays its player's."""
    if difficulty := table.replay.setup.players[seat].computer if table.playable else "":
        return {"computer": [id_of(difficulty), in_english(difficulty)]}
    made = (step.item.entry for step in table.replay.steps if step.item.by_computer and step.counts)
    moved = table.state.finished and any(getattr(sent, "seat", None) == seat and not sent.implied for sent in made)
    return {"stood_in": True} if moved or seat not in table.people else {}


def digest(table: Table) -> str:
    state, contest = table.state, table.contest
    roles = contest.roles or [player.role for player in table.replay.setup.players]
    players: list[Json] = [
        {"name": player.name, **_stored_role(roles[seat]), "team": contest.team(seat), **_stored_computer(table, seat)}
        for seat, player in enumerate(table.replay.setup.players)
    ]
    listing = {
        "title": in_english(table.title),
        "expansions": list(map(in_english, contest.expansions)),
        "wins": contest.wins,
        "together": contest.together,
        "players": players,
        "round": state.round,
        "begun": bool(table.replay.steps),
        "counting": state.counting,
        "finished": state.finished,
        "endings": _endings(table),
        "bgg_id": table.game.bgg_id or 0,
    }
    result = _with_result(table, players) if state.finished else {}
    return json.dumps(listing | result | {"playable": table.playable, "rules": stamp(table.game)})


def is_stale(stored: str, game: AnyGame) -> bool:
    return f'"rules": "{stamp(game)}"' not in stored


class Listed(BaseModel):
    """A table's row, and what lists show of its digest. An older digest lacks the fields that have defaults."""

    key: str
    watch_key: str
    changed: datetime
    demo: bool
    digest: str
    title: str
    players: list[Json]
    round: int
    finished: bool
    begun: bool = False
    counting: bool = False
    playable: bool = True
    # Of a finished game: the time that its log gives, and two marks that an exported and imported copy keeps.
    ended: str = ""
    ending: str = ""
    fingerprint: str = ""
    provisional: bool = False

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


def listed(rows: Iterable[TableRow], games: Catalog) -> list[Listed]:
    return [
        Listed(
            key=row.key,
            watch_key=row.watch_key,
            digest=row.digest,
            changed=datetime.fromtimestamp(row.changed_at, UTC),
            demo=row.demo,
            **{"title": in_english(games[row.game].title)} | json.loads(row.digest),
        )
        for row in rows
        if row.game in games
    ]
