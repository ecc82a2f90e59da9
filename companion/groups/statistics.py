"""Figures over plays that count, given the oldest first."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations, product, takewhile
from statistics import fmean, mode
from typing import NamedTuple, TypeVar

from companion.core.messages import Text, id_of, in_english, key_of
from companion.core.names import name_key
from companion.groups.plays import Play, Seat
from companion.tables.times import NIGHT

Key = TypeVar("Key", bound=Hashable)

_ENOUGH = 10


@dataclass(slots=True)
class Career:
    plays: int = 0
    wins: int = 0
    # The plays with opponents, the wins in those, and the wins that chance alone would give (1 in 4 with four sides).
    contested: int = 0
    contested_wins: int = 0
    expected: float = 0
    streak: int = 0
    longest_streak: int = 0
    scored: int = 0
    points: float = 0
    best: float | None = None

    def add(self, play: Play, seat: Seat, with_score: bool) -> None:
        won = seat.place == 1
        self.plays += 1
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.longest_streak = max(self.longest_streak, self.streak)
        if play.sides:
            self.contested += 1
            self.contested_wins += won
            self.expected += 1 / len(play.sides)
        if with_score and (score := seat.score) is not None:
            self.scored += 1
            self.points += score
            if self.best is None or (score < self.best if play.lowest_wins else score > self.best):
                self.best = score

    @property
    def average(self) -> float | None:
        return self.points / self.scored if self.scored else None

    @property
    def won_of(self) -> tuple[int, int]:
        """Wins and plays against others. Only someone who has no such play goes by solo and co-operative ones."""
        return (self.contested_wins, self.contested) if self.contested else (self.wins, self.plays)

    @property
    def rate(self) -> float:
        """In percent, as is `chance`."""
        wins, plays = self.won_of
        return 100 * wins / plays

    @property
    def chance(self) -> float | None:
        return 100 * self.expected / self.contested if self.contested else None


def lowest_wins(plays: Sequence[Play]) -> dict[str, bool]:
    """By game, as most of its plays have it. Only the scores of plays that went this way can be compared."""
    ways: defaultdict[str, list[bool]] = defaultdict(list)
    for play in reversed(plays):
        if play.has_scores:
            ways[play.game].append(play.lowest_wins)
    # `mode` takes the first of equals, which is the latest play's.
    return {game: mode(newest_first) for game, newest_first in ways.items()}


def careers(plays: Sequence[Play], key: Callable[[Play, Seat], Key], person: str = "") -> dict[Key, Career]:
    """By whatever `key` names, for one person or for all; the most played first. An empty key is left out."""
    found: defaultdict[Key, Career] = defaultdict(Career)
    usual = lowest_wins(plays)
    for play in plays:
        with_score = play.lowest_wins == usual.get(play.game)
        for seat in play.people:
            if (not person or seat.person == person) and (name := key(play, seat)):
                found[name].add(play, seat, with_score)
    return dict(sorted(found.items(), key=lambda pair: (-pair[1].plays, -pair[1].wins)))


def by_person(plays: Sequence[Play]) -> dict[str, Career]:
    return careers(plays, lambda play, seat: seat.person)


def enough_plays(found: Iterable[Career]) -> int:
    """How many plays a win rate needs to be ranked with the others: one lucky evening must not head the list."""
    return min(_ENOUGH, math.ceil(max((career.contested for career in found), default=0) / 4))


def by_win_rate(found: Mapping[Key, Career]) -> list[tuple[Key, Career]]:
    """The highest first, among those with `enough_plays` and then among the rest."""
    enough = enough_plays(found.values())
    return sorted(found.items(), key=lambda pair: (pair[1].contested < enough, -pair[1].rate))


def by_role(plays: Sequence[Play], person: str = "") -> dict[Text, Career]:
    """A game's own roles go by their ids. An imported one has only a name, and joins the role that is called so."""
    roles = dict.fromkeys(seat.role for play in plays for seat in play.seats if seat.role)
    by_id = {id_of(role): role for role in roles if id_of(role)}
    by_name: dict[str, Text] = {name_key(role): role for role in roles if isinstance(role, str)}
    by_name |= {name_key(in_english(role)): by_id[id_of(role)] for role in roles if id_of(role)}
    shown = {role: by_name[name_key(role)] if isinstance(role, str) else by_id[id_of(role)] for role in roles}
    return careers(plays, lambda play, seat: shown.get(seat.role, ""), person)


class Match(NamedTuple):
    person: str
    game: str
    difficulty: Text


def against_computers(plays: Sequence[Play]) -> dict[Match, Career]:
    """The most played first. A play counts once for each difficulty at its table."""
    found: defaultdict[Match, Career] = defaultdict(Career)
    for play in plays:
        for difficulty in dict.fromkeys(seat.computer for seat in play.seats if seat.computer):
            for seat in (seat for seat in play.seats if seat.person and not seat.stood_in):
                found[Match(seat.person, play.game, difficulty)].add(play, seat, with_score=False)
    return dict(sorted(found.items(), key=lambda pair: -pair[1].plays))


class Share(NamedTuple):
    """The plays that have an expansion or a number of players in common."""

    title: str | int
    plays: int
    # Of the one person, or else of everyone who played; and of the winners.
    career: Career
    winners: Career


def _shares(plays: Sequence[Play], person: str, titles_of: Callable[[Play], Mapping[Key, str | int]]) -> list[Share]:
    """The most played first. `titles_of` gives the shares that a play is in, each by its key."""
    titles: dict[Key, str | int] = {}
    usual, counts = lowest_wins(plays), Counter[Key]()
    own, winners = defaultdict[Key, Career](Career), defaultdict[Key, Career](Career)
    for play in plays:
        if not (seats := [seat for seat in play.people if person in ("", seat.person)]):
            continue
        with_score = play.lowest_wins == usual.get(play.game)
        for key, title in titles_of(play).items():
            titles[key] = title
            counts[key] += 1
            for seat in seats:
                own[key].add(play, seat, with_score)
            for seat in (seat for seat in play.people if seat.place == 1):
                winners[key].add(play, seat, with_score)
    return [Share(titles[key], count, own[key], winners[key]) for key, count in counts.most_common()]


def by_expansion(plays: Sequence[Play], person: str = "") -> list[Share]:
    """Of one game. A play counts for each of its expansions, or else for "". Empty if no play has any."""
    found = _shares(plays, person, lambda play: {name_key(title): title for title in play.expansions or [""]})
    return found if any(share.title for share in found) else []


def by_size(plays: Sequence[Play], person: str = "") -> list[Share]:
    """By the number of players, the fewest first."""
    return sorted(_shares(plays, person, lambda play: {len(play.seats): len(play.seats)}), key=lambda one: one.title)


class Rivalry(NamedTuple):
    one: str
    other: str
    # How often the first finished ahead of the second, level, and behind.
    ahead: int
    level: int
    behind: int


def _rivalries(meetings: Iterable[tuple[Seat, Seat]]) -> list[Rivalry]:
    found: defaultdict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
    for one, other in meetings:
        found[one.person, other.person][1 + (one.place > other.place) - (one.place < other.place)] += 1
    most_met = sorted(found.items(), key=lambda pair: -sum(pair[1]))
    return [Rivalry(one, other, *counts) for (one, other), counts in most_met]


def head_to_head(plays: Sequence[Play], person: str) -> list[Rivalry]:
    """The person against each opponent, the most met first."""
    own = ((play, mine) for play in plays if (mine := play.seat_of(person)))
    sides = ((mine, side) for play, mine in own for side in play.sides if mine not in side)
    return _rivalries((mine, other) for mine, side in sides for other in side if other.person)


def rivalries(plays: Sequence[Play], people: Collection[str]) -> list[Rivalry]:
    """Each two of these people who have been opponents, the most met first."""

    def meetings() -> Iterator[tuple[Seat, Seat]]:
        for play in plays:
            sides = [among for side in play.sides if (among := [seat for seat in side if seat.person in people])]
            for one, other in (pair for two in combinations(sides, 2) for pair in product(*two)):
                yield (one, other) if one.person < other.person else (other, one)

    return _rivalries(meetings())


class Evening(NamedTuple):
    date: str
    # Only those with opponents count.
    plays: int
    # The people who won most of those plays, and how many each.
    champions: Sequence[str]
    wins: int


def last_evening(plays: Sequence[Play]) -> Evening:
    """The last play and those within a night before it, so that midnight ends no evening."""
    end = datetime.fromisoformat(plays[-1].played)
    late = takewhile(lambda play: (end - datetime.fromisoformat(play.played)).total_seconds() <= NIGHT, reversed(plays))
    evening = list(late)[::-1]
    contested = [play for play in evening if play.sides]
    wins = Counter(seat.person for play in contested for seat in play.seats if seat.person and seat.place == 1)
    most = max(wins.values(), default=0)
    return Evening(evening[0].date, len(contested), [person for person in wins if wins[person] == most], most)


def feat_averages(plays: Sequence[Play], feat: str) -> dict[str, float]:
    """By person, the highest first, over the plays that counted it."""
    counts: defaultdict[str, list[int]] = defaultdict(list)
    for seat in (seat for play in plays for seat in play.seats if seat.person and feat in seat.feats):
        counts[seat.person].append(seat.feats[feat])
    return dict(sorted(((person, fmean(own)) for person, own in counts.items()), key=lambda pair: -pair[1]))


def feat_record(plays: Sequence[Play], feat: str, person: str = "") -> tuple[Play, Seat] | None:
    """It belongs to whoever set it first."""
    seats = ((play, seat) for play in plays for seat in play.people if person in ("", seat.person))
    return max((pair for pair in seats if pair[1].feats.get(feat)), key=lambda pair: pair[1].feats[feat], default=None)


def top_scores(plays: Sequence[Play], person: str = "", count: int = 5) -> list[tuple[Play, Seat]]:
    """Of one game. A record belongs to whoever set it first, and a team's stands once."""
    lowest = any(lowest_wins(plays).values())
    plays, sign = [play for play in plays if play.lowest_wins == lowest], 1 if lowest else -1

    def scores() -> Iterator[tuple[Play, Seat]]:
        for play in plays:
            seats = [seat for seat in play.people if seat.score is not None and person in ("", seat.person)]
            sides = {(play.together or seat.team or id(seat), seat.score): seat for seat in seats}
            yield from ((play, seat) for seat in sides.values())

    return heapq.nsmallest(count, scores(), key=lambda pair: sign * (pair[1].score or 0))


def sources(plays: Sequence[Play], wanted: Callable[[Seat], bool]) -> dict[Text, float]:
    """The average points from each source, over the wanted seats whose plays say where points came from."""
    known = [seat.sources for play in plays for seat in play.people if seat.sources and wanted(seat)]
    # One id is one source, even if some plays have other words for it.
    shown = {key_of(source): source for play in plays for seat in play.seats for source in seat.sources or ()}
    totals: defaultdict[Text, float] = defaultdict(float)
    for one in known:
        for source, points in one.items():
            totals[shown[key_of(source)]] += points
    return {source: total / len(known) for source, total in sorted(totals.items(), key=lambda pair: -pair[1])}


def over_time(plays: Sequence[Play]) -> dict[str, int]:
    """Plays in each month from the first to the last, as "2025-03"; in each year if that is over two years."""
    if not plays:
        return {}
    first, last = (int(play.played[:4]) * 12 + int(play.played[5:7]) - 1 for play in (plays[0], plays[-1]))
    if last - first < 24:
        spans = [f"{month // 12:04}-{month % 12 + 1:02}" for month in range(first, last + 1)]
    else:
        spans = [f"{year:04}" for year in range(max(first // 12, last // 12 - 23), last // 12 + 1)]
    counted = Counter(play.played[: len(spans[0])] for play in plays)
    return {span: counted[span] for span in spans}
