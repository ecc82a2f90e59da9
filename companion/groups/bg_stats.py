"""Reading an export of the BG Stats app. Its fields vary by version, so only those that are needed are checked."""

import json
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from companion.core.messages import Message, Text
from companion.core.names import name_key
from companion.core.refusal import Json
from companion.core.sums import MAX_SCORE, is_doubtful, read_score
from companion.core.validation import Invalid
from companion.core.words import isolated, quoted
from companion.groups.files import MAX_PLAYERS, Contents, FilePerson, FilePlay, broken, by_id, items, wall_clock
from companion.groups.ledger import MAX_PLAYS
from companion.groups.people import FROM_BG_STATS, MAX_PEOPLE
from companion.groups.text import MAX_NOTE, id_from, label, one_line, paragraphs
from companion.tables.exports import SOURCE_NAME

# A play's `scoringSetting`. With any other, it is scored as its game is.
_HIGHEST, _LOWEST, _NO_POINTS = 1, 2, 3


def _unpacked(value: object) -> Json:
    """`metaData` is JSON inside a string, and often empty."""
    try:
        found = json.loads(value) if isinstance(value, str) and value else value
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


_MetaData = Annotated[Json, BeforeValidator(_unpacked), Field(default_factory=dict)]


class _Loose(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, allow_inf_nan=False)


class _Named(_Loose):
    id: int
    name: str | None = None


class _Player(_Named):
    uuid: str
    is_anonymous: bool | None = None
    meta_data: _MetaData


class _Game(_Named):
    name: str
    cooperative: bool | None = None
    highest_wins: bool | None = None
    no_points: bool | None = None
    bgg_id: object = None
    bgg_year: object = None


class _Score(_Loose):
    player_ref_id: int
    winner: bool | None = None
    score: object = None
    rank: object = None
    role: str | None = None
    team: str | None = None
    team_role: str | None = None
    anonymous_name: str | None = None
    meta_data: _MetaData


class _Expansion(_Loose):
    game_ref_id: int | None = None


class _Play(_Loose):
    uuid: Annotated[str, Field(min_length=1)]
    game_ref_id: int
    play_date: Annotated[str, AfterValidator(wall_clock)]
    player_scores: Annotated[list[_Score], Field(max_length=MAX_PLAYERS)] | None = None
    location_ref_id: int | None = None
    expansion_plays: Annotated[list[_Expansion], Field(max_length=MAX_PLAYERS)] | None = None
    comments: str | None = None
    board: str | None = None
    duration_min: object = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    scoring_setting: object = None
    modification_date: object = None
    meta_data: _MetaData


def _modified(play: _Play) -> str | None:
    with suppress(Invalid):
        return wall_clock(str(play.modification_date))
    return None


def _count(value: object) -> int:
    """A whole number from a field that may be missing, null, text or nonsense, which all give 0."""
    number = read_score(value) if isinstance(value, str | int | float) and value else None
    return max(0, min(MAX_SCORE, round(number or 0)))


def _titles(games: Sequence[_Game]) -> dict[int, str]:
    """Different games can have one name. The later one gets its year."""
    titles: dict[int, str] = {}
    first: dict[str, _Game] = {}
    for game in sorted(games, key=lambda game: game.id):
        title = label(game.name, "Unnamed game")
        other = first.setdefault(name_key(title), game)
        differs = game.bgg_id and other.bgg_id and game.bgg_id != other.bgg_id
        titles[game.id] = label(f"{title} ({game.bgg_year or game.bgg_id})") if differs else title
    return titles


def _team(score: _Score) -> str:
    """BG Stats numbers its teams from 0."""
    team = label(score.team)
    return f"Team {int(team) + 1}" if team.isdecimal() and len(team) < 5 else team


def _is_npc(one: _Player | _Score) -> bool:
    """A non-player, such as an automa or the one who runs the game."""
    return bool(_count(one.meta_data.get("isNpc")))


def _scoring(play: _Play, game: _Game) -> int:
    if (own := _count(play.scoring_setting)) in (_HIGHEST, _LOWEST, _NO_POINTS):
        return own
    return _NO_POINTS if game.no_points else _LOWEST if game.highest_wins is False else _HIGHEST


def _places(scores: Sequence[_Score], players: Sequence[Json], scoring: int) -> list[int]:
    """`winner` says who won. The others go by rank or by score, whichever more of them have; the rest come last."""
    losers = [seat for seat, score in enumerate(scores) if not score.winner]
    ranks = [_count(score.rank) or inf for score in scores]
    sign = {_HIGHEST: -1, _LOWEST: 1, _NO_POINTS: 0}[scoring]
    points = [sign * player["score"] if sign and player["score"] is not None else inf for player in players]
    marks = min(ranks, points, key=lambda marks: sum(marks[seat] == inf for seat in losers))
    keys = [(False, 0) if score.winner else (True, mark) for score, mark in zip(scores, marks, strict=True)]
    sides = {(player["team"] or seat, key) for seat, (player, key) in enumerate(zip(players, keys, strict=True))}
    first = 1 if len(losers) < len(scores) else 2
    return [first + sum(other < key for _, other in sides) for key in keys]


class _Reader:
    def __init__(self, document: Json) -> None:
        games = items(document, "games", _Game, MAX_PLAYS)
        self.games, self.titles = by_id("games", games), _titles(games)
        self.players = by_id("players", items(document, "players", _Player, MAX_PEOPLE))
        self.locations = by_id("locations", items(document, "locations", _Named, MAX_PLAYS))
        self.people = {
            player.id: FilePerson(id=FROM_BG_STATS + id_from(player.uuid.upper()), name=label(player.name, "Unnamed"))
            for player in self.players.values()
            if not player.is_anonymous and not _is_npc(player)
        }

    def _person(self, score: _Score) -> str | None:
        person = self.people.get(score.player_ref_id)
        return person.id if person and not _is_npc(score) else None

    def _player(self, play: _Play, score: _Score, unread: list[Text]) -> Json:
        player = self.players[score.player_ref_id]
        name = label(score.anonymous_name, "Guest") if player.is_anonymous else label(player.name, "Unnamed")
        typed = "" if score.score is None else one_line(str(score.score))
        value = None if is_doubtful(score.score) else read_score(typed)
        if value is None and typed:
            unread.append(
                Message("The score of {name}, {typed}, is kept as text.", name=isolated(name), typed=quoted(typed))
            )
        return {
            "name": name,
            "score": value,
            "typed": "" if typed == str(value) else label(typed),
            "role": label(score.role) or label(score.team_role),
            "team": _team(score) if play.uses_teams else "",
        }

    def _about(self, play: _Play, unread: list[Text]) -> Json:
        location = None if play.location_ref_id is None else self.locations.get(play.location_ref_id)
        if not location and (play.location_ref_id or 0) > 0:
            unread.append(Message("Its place is not in the file."))
        note = paragraphs("\n".join(filter(None, (play.comments, play.board and f"Board or variant: {play.board}"))))
        if len(note) > MAX_NOTE:
            unread.append(Message("Its note is cut to {most:,} characters.", most=MAX_NOTE))
        return {
            "location": label(location.name if location else None),
            "note": note[:MAX_NOTE],
            "ignored": bool(play.ignored),
        }

    def play(self, index: int, play: _Play, unread: list[Text]) -> FilePlay:
        if not (game := self.games.get(play.game_ref_id)):
            raise broken(f"plays.{index}.gameRefId", Message("No game has the id {id}.", id=play.game_ref_id))
        scores = play.player_scores or []
        for seat, score in enumerate(scores):
            if score.player_ref_id not in self.players:
                where = f"plays.{index}.playerScores.{seat}.playerRefId"
                raise broken(where, Message("No player has the id {id}.", id=score.player_ref_id))
        players = [self._player(play, score, unread) for score in scores]
        scoring = _scoring(play, game)
        one_fate = len({(bool(s.winner), p["team"]) for s, p in zip(scores, players, strict=True)}) == 1
        expansions = [self.titles.get(one.game_ref_id or 0) for one in play.expansion_plays or ()]
        if None in expansions:
            unread.append(Message("One of its expansions is not in the file."))
        placed = zip(players, _places(scores, players, scoring), strict=True)
        result = {
            "title": self.titles[game.id],
            "players": [player | {"place": place} for player, place in placed],
            "expansions": list(filter(None, expansions)),
            "wins": "lowest" if scoring == _LOWEST else "highest",
            "together": bool(game.cooperative and one_fate),
            "minutes": _count(play.duration_min),
            "bgg_id": _count(game.bgg_id),
        }
        people = list(map(self._person, scores))
        fields = {"id": id_from("play", play.uuid.upper()), "played": play.play_date, "people": people}
        return FilePlay.model_validate(
            fields | self._about(play, unread) | {"result": result, "modified": _modified(play)}
        )


def read_export(document: Json) -> Contents:
    reader = _Reader(document)
    export = Contents(list(reader.people.values()), from_bg_stats=True)
    for index, play in enumerate(items(document, "plays", _Play, MAX_PLAYS)):
        unread: list[Text] = []
        export.plays.append(read := reader.play(index, play, unread))
        if play.meta_data.get("MetaDataImportSourceName") == SOURCE_NAME:
            export.sent_from_here.add(read.id)
        if unread:
            title, day = isolated(reader.titles[play.game_ref_id]), read.played[:10]
            export.unread[read.id] = [
                Message("{game}, {date}: {note}", game=title, date=day, note=note) for note in unread
            ]
    return export
