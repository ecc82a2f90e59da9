"""Figures over plays that count, given the oldest first."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import NamedTuple, TypeVar

from companion.core.messages import Text, id_of, in_english, key_of
from companion.core.names import name_key
from companion.groups import ratings
from companion.groups.plays import Play, Seat

Key = TypeVar("Key", bound=Hashable)


@dataclass(slots=True)
class Career:
    plays: int = 0
    wins: int = 0
    # Only in plays with opponents: the wins, and the wins that chance alone would give (1 in 4 with four sides).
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
    def over_expected(self) -> float:
        return self.contested_wins - self.expected


def lowest_wins(plays: Sequence[Play]) -> dict[str, bool]:
    """By game, as most of its plays have it. Only the scores of plays that went this way can be compared."""
    ways: defaultdict[str, list[bool]] = defaultdict(list)
    for play in reversed(plays):
        if any(seat.score is not None for seat in play.seats):
            ways[play.game].append(play.lowest_wins)
    # `mode` takes the first of equals, which is the latest play's.
    return {game: mode(newest_first) for game, newest_first in ways.items()}


def careers(plays: Sequence[Play], key: Callable[[Play, Seat], Key], person: str = "") -> dict[Key, Career]:
    """By whatever `key` names, for one person or for all; the most played first. An empty key is left out."""
    found: defaultdict[Key, Career] = defaultdict(Career)
    usual = lowest_wins(plays)
    for play in plays:
        with_score = play.lowest_wins == usual.get(play.game)
        for seat in play.seats:
            if (not person or seat.person == person) and (name := key(play, seat)):
                found[name].add(play, seat, with_score)
    return dict(sorted(found.items(), key=lambda pair: (-pair[1].plays, -pair[1].wins)))


def by_person(plays: Sequence[Play]) -> dict[str, Career]:
    return careers(plays, lambda play, seat: seat.person)


def by_role(plays: Sequence[Play], person: str = "") -> dict[Text, Career]:
    """A game's own roles go by their ids. An imported one has only a name, and joins the role that is called so."""
    roles = dict.fromkeys(seat.role for play in plays for seat in play.seats if seat.role)
    by_id = {id_of(role): role for role in roles if id_of(role)}
    by_name: dict[str, Text] = {name_key(role): role for role in roles if isinstance(role, str)}
    by_name |= {name_key(in_english(role)): by_id[id_of(role)] for role in roles if id_of(role)}
    shown = {role: by_name[name_key(role)] if isinstance(role, str) else by_id[id_of(role)] for role in roles}
    return careers(plays, lambda play, seat: shown.get(seat.role, ""), person)


class WithExpansion(NamedTuple):
    # Empty for the plays that had none.
    title: str
    plays: int
    # Of the one person, or else of everyone who played.
    career: Career


def by_expansion(plays: Sequence[Play], person: str = "") -> list[WithExpansion]:
    """Of one game, the most played first. A play counts for each of its expansions. Empty if no play has any."""
    titles, usual = {"": ""}, lowest_wins(plays)
    counts, found = Counter[str](), defaultdict[str, Career](Career)
    for play in plays:
        if not (seats := [seat for seat in play.seats if person in ("", seat.person)]):
            continue
        own = {name_key(title): title for title in play.expansions}
        titles |= own
        for key in own or [""]:
            counts[key] += 1
            for seat in seats:
                found[key].add(play, seat, play.lowest_wins == usual.get(play.game))
    return [WithExpansion(titles[key], count, found[key]) for key, count in counts.most_common() if len(titles) > 1]


class Rivalry(NamedTuple):
    ahead: int
    level: int
    behind: int


def head_to_head(plays: Sequence[Play], person: str) -> dict[str, Rivalry]:
    """How often the person finished ahead of each opponent; the most met first."""
    found: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for play in plays:
        if mine := play.seat_of(person):
            for other in (other for side in play.sides if mine not in side for other in side if other.person):
                found[other.person][1 + (mine.place > other.place) - (mine.place < other.place)] += 1
    return {other: Rivalry(*counts) for other, counts in sorted(found.items(), key=lambda pair: -sum(pair[1]))}


def top_scores(plays: Sequence[Play], person: str = "", count: int = 5) -> list[tuple[Play, Seat]]:
    """Of one game. A record belongs to whoever set it first, and a team's stands once."""
    lowest = any(lowest_wins(plays).values())
    plays, sign = [play for play in plays if play.lowest_wins == lowest], 1 if lowest else -1

    def scores() -> Iterator[tuple[Play, Seat]]:
        for play in plays:
            seats = [seat for seat in play.seats if seat.score is not None and person in ("", seat.person)]
            sides = {(play.together or seat.team or id(seat), seat.score): seat for seat in seats}
            yield from ((play, seat) for seat in sides.values())

    return heapq.nsmallest(count, scores(), key=lambda pair: sign * (pair[1].score or 0))


def sources(plays: Sequence[Play], wanted: Callable[[Seat], bool]) -> dict[Text, float]:
    """The average points from each source, over the wanted seats whose plays say where points came from."""
    known = [seat.sources for play in plays for seat in play.seats if seat.sources and wanted(seat)]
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


class Ratings(NamedTuple):
    # At the end of the period, for everyone who was rated by then.
    latest: dict[str, int]
    # Some dates of the period, with the ratings then of the people that were asked for.
    course: list[tuple[str, list[int]]]


def rated(
    plays: Sequence[Play], steps: Sequence[ratings.Step], people: Sequence[str], since: str, until: str
) -> Ratings:
    """A rating builds on all earlier plays, so a period only chooses what is shown of it."""
    charted = [
        not step.skills.keys().isdisjoint(people) and since <= step.play.date <= (until or step.play.date)
        for step in steps
    ]
    within = sum(charted)
    every, course = within // 60 + 1, []
    skills: ratings.Skills = {}
    for play, step, is_charted in zip(plays, steps, charted, strict=True):
        if until and play.date > until:
            break
        skills |= step.skills
        within -= is_charted
        if is_charted and not within % every:
            course.append((play.date, [round(skills.get(one, ratings.START)) for one in people]))
    return Ratings({person: round(skill) for person, skill in skills.items()}, course)
