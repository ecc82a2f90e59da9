"""A play as lists and statistics need it, whether it has a table or was imported."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from companion.core.contest import team_name, verdict
from companion.core.messages import Term, Text
from companion.core.names import name_key
from companion.core.refusal import Json
from companion.core.words import isolated
from companion.groups.people import GUEST, NameLink, People, linked
from companion.groups.text import id_from
from companion.store.groups import PlayRevision, StoredPlay
from companion.tables.digests import role_of


class Seat(NamedTuple):
    # The id of a listed person, or `GUEST`.
    person: str
    name: str
    # 1 is a win; 0 while the game runs.
    place: int
    score: float | None
    # A score as it was typed, if that is a sum or cannot be read.
    typed: str
    role: Text
    team: str
    sources: Mapping[Text, float] | None
    # By the id of each of its game's feats that was counted.
    feats: Mapping[str, int]
    # The difficulty, if this is a computer; and whether one stood in for this person.
    computer: Text
    stood_in: bool

    @property
    def team_name(self) -> Text:
        return team_name(self.team)


class AtTable(NamedTuple):
    id: str
    key: str
    watch_key: str
    game: str
    fingerprint: str
    ended: str
    # A mark for each time that it was finished, which its record keeps through any correction.
    endings: Sequence[str]
    played_here: bool


class Origin(NamedTuple):
    """What a play remembers of the files that it came in."""

    # The marks of its copies: see `copies.py`.
    also: Sequence[str] = ()
    # When it was last edited in BG Stats.
    modified: str = ""
    # Its `details` when it came.
    as_imported: str = ""
    # Pairs of ids that may be one person: someone here, and whoever had the same score in a copy of the play.
    same_people: Sequence[Sequence[str]] = ()

    def stored(self) -> str | None:
        given = {name: value for name, value in self._asdict().items() if value}
        return json.dumps(given) if given else None


class Play(NamedTuple):
    id: str
    played: str
    position: int
    title: str
    # The same for all plays of one game.
    game: str
    seats: Sequence[Seat]
    # By seat, as stored: before any renaming or merge.
    links: Sequence[NameLink]
    # Why it counts for nothing, if so: "running", "provisional", "demo", "ignored" or "deleted".
    status: str
    # The seats of each side, unless nobody won against anybody.
    sides: Sequence[Sequence[Seat]]
    expansions: Sequence[str]
    lowest_wins: bool
    together: bool
    minutes: int
    location: str
    note: str
    ignored: bool
    table: AtTable | None
    # The game's number at BoardGameGeek, or 0.
    bgg_id: int
    origin: Origin

    @property
    def details(self) -> str:
        """A digest of all that can be changed on its page."""
        return id_from(
            json.dumps([self.played, self.location, self.note, self.ignored, [one for _, one in self.links]])
        )

    def with_origin(self, origin: Origin) -> PlayRevision:
        return PlayRevision(self.id, {"origin": self.origin.stored()}, {"origin": origin.stored()})

    @property
    def played_here(self) -> bool:
        return bool(self.table and self.table.played_here)

    @property
    def is_rated(self) -> bool:
        return bool(self.sides) and not any(seat.computer or seat.stood_in for seat in self.seats)

    @property
    def people(self) -> list[Seat]:
        """The seats without the computers'. Guests are among them."""
        return [seat for seat in self.seats if not seat.computer]

    @property
    def date(self) -> str:
        return self.played[:10]

    @property
    def finished(self) -> bool:
        return all(seat.place for seat in self.seats)

    @property
    def has_scores(self) -> bool:
        return any(seat.score is not None for seat in self.seats)

    @property
    def has_ranks(self) -> bool:
        """Whether its places say more than who won."""
        return len({seat.place for seat in self.seats}) > 2

    @property
    def by_place(self) -> list[Seat]:
        return sorted(self.seats, key=lambda seat: seat.place)

    @property
    def verdict(self) -> Text:
        winners = [seat for seat in self.seats if seat.place == 1]
        as_one = self.together or (len({seat.team for seat in winners}) == 1 and bool(winners[0].team))
        return verdict([isolated(seat.name) for seat in winners], as_one, self.status == "provisional")

    def seat_of(self, person: str) -> Seat | None:
        for seat in self.seats:
            if seat.person == person:
                return seat
        return None


def on_the_clock(time: datetime) -> str:
    """Local time without a zone, as a play stores it. A time in UTC came from a server, so it is made local first."""
    local = time.astimezone() if time.tzinfo and not time.utcoffset() else time
    return local.replace(tzinfo=None).isoformat(timespec="seconds")


def _links(players: Sequence[Json], stored: list[NameLink]) -> list[NameLink]:
    names = [player["name"] for player in players]
    if names == [name for name, _ in stored]:
        return stored
    return [(name, person or GUEST) for name, person in zip(names, linked(names, stored), strict=True)]


def _seats(players: Sequence[Json], links: Sequence[NameLink], people: People) -> list[Seat]:
    persons = [
        GUEST if "computer" in player else people.now(one) for player, (_, one) in zip(players, links, strict=True)
    ]
    names = [people.listed[one].label if one else player["name"] for one, player in zip(persons, players, strict=True)]
    if len(set(persons)) < len(persons):
        # Someone who played two hands has played once, with the better of them.
        seen = set()
        for seat in sorted(range(len(players)), key=lambda seat: players[seat].get("place", 0)):
            if persons[seat] in seen:
                persons[seat] = GUEST
            seen.add(persons[seat])
    return [
        Seat(
            person,
            name,
            player.get("place", 0),
            player.get("score"),
            player.get("typed", ""),
            role_of(player),
            player.get("team", ""),
            {Term(id, words) if id else words: points for id, words, points in player.get("by_source", ())},
            player.get("feats", {}),
            Term(*player["computer"]) if "computer" in player else "",
            "stood_in" in player,
        )
        for person, name, player in zip(persons, names, players, strict=True)
    ]


def _sides(seats: Sequence[Seat]) -> list[list[Seat]]:
    if all(seat.place != 1 for seat in seats):
        return []
    sides: dict[object, list[Seat]] = {}
    for number, seat in enumerate(seats):
        sides.setdefault((seat.team, seat.place == 1) if seat.team else number, []).append(seat)
    return list(sides.values()) if len(sides) > 1 else []


def _status(row: StoredPlay, result: Json) -> str:
    if row.deleted or row.demo:
        return "deleted" if row.deleted else "demo"
    if not result.get("finished", True):
        return "running"
    return "ignored" if row.ignored else "provisional" if result.get("provisional") else ""


def play_of(row: StoredPlay, people: People) -> Play:
    """A table's digest has all the fields of an imported result, so either can be read here."""
    result = json.loads(row.result or row.digest)
    links = _links(result["players"], json.loads(row.people))
    seats, together = _seats(result["players"], links, people), result.get("together", False)
    table = None
    if row.table_id:
        marks = result.get("fingerprint", ""), result.get("ended", ""), result.get("endings", ())
        table = AtTable(row.table_id, row.key, row.watch_key, row.game, *marks, result.get("played_here", False))
    return Play(
        row.id,
        row.played,
        row.position,
        result["title"],
        name_key(result["title"]),
        seats,
        links,
        _status(row, result),
        () if together else _sides(seats),
        result.get("expansions", ()),
        result.get("wins") == "lowest",
        together,
        result.get("minutes", 0),
        row.location,
        row.note,
        row.ignored,
        table,
        result.get("bgg_id", 0),
        Origin(**json.loads(row.origin)) if row.origin else Origin(),
    )
