"""Finding which of a group's plays another one is a copy of.

Two plays are the same for certain if they share a mark: an id, or the hash of a finishing entry. Failing that, they are
taken to be the same if they share a look: the game, the day and the scores.
"""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import islice

from companion.groups.files import MAX_MARKS
from companion.groups.ledger import Ledger
from companion.groups.plays import Origin, Play, on_the_clock
from companion.groups.text import id_from
from companion.tables.digests import ENDING
from companion.tables.times import moment

# Every time zone's offset from UTC. BG Stats stores local times without a zone.
_ZONES = [timedelta(minutes=15 * quarter) for quarter in range(-48, 57)]
# Of more plays than this that look alike, only the first are compared by their time.
_MOST_COMPARED = 20


def _marks(play: Play) -> list[str]:
    return [play.id, *play.origin.also, *(play.table.endings if play.table else ())]


def _had_a_table(play: Play) -> bool:
    return bool(play.table) or any(mark.startswith(ENDING) for mark in play.origin.also)


def _scores(play: Play) -> list[float | str]:
    """By seat; empty for a blank."""
    return [seat.typed if seat.score is None else seat.score for seat in play.seats]


def _end(play: Play) -> datetime | None:
    """In UTC."""
    ended = moment(play.table.ended) if play.table else None
    return ended and ended.replace(tzinfo=None)


def _games(play: Play) -> list[Hashable]:
    """The game's title and, since titles vary between people, its number at BoardGameGeek."""
    return [play.game, play.bgg_id] if play.bgg_id else [play.game]


def _looks(play: Play) -> list[Hashable]:
    """Game, day and scores. A table is dated by its start here, and by its end in BG Stats."""
    if all(score == "" for score in _scores(play)):
        return []
    days, scores = {play.date}, frozenset(Counter(_scores(play)).items())
    if play.table and play.table.ended:
        days |= {play.table.ended[:10], on_the_clock(datetime.fromisoformat(play.table.ended))[:10]}
    return [(game, day, scores) for game in _games(play) for day in sorted(days)]


def _filed_under(play: Play) -> Iterator[Hashable]:
    yield from (("looks", look, _had_a_table(play)) for look in _looks(play))
    if play.table and play.table.fingerprint:
        yield "log", play.table.fingerprint
        yield "log", play.table.fingerprint, _end(play)
        yield from (("end", game, _end(play)) for game in _games(play))


def _sought_under(play: Play, sent_from_here: bool) -> Iterator[list[Hashable]]:
    """Keys of `_filed_under` to try, the surest first. Two tables match only by an equal log and time of ending."""
    if play.table:
        log = "log", play.table.fingerprint
        yield [(*log, _end(play)), (*log, None)] if _end(play) else [log]
    elif sent_from_here and 1 < (played := datetime.fromisoformat(play.played)).year < 9999:
        yield [("end", game, played - zone) for game in _games(play) for zone in _ZONES]
    tables = (False,) if _had_a_table(play) else (True, False)
    yield [("looks", look, table) for look in _looks(play) for table in tables]


class Copies:
    """Pairs a file's plays with the group's, one to one. `arriving` has the marks of all plays in the file."""

    def __init__(self, ledger: Ledger, arriving: Iterable[str] = ()) -> None:
        self._by_mark: dict[str, Play] = {}
        # Where plays share a mark, later writes win: a live play over a deleted one, and then the play whose id it is.
        for deleted in (True, False):
            plays = [play for play in ledger.by_id.values() if (play.status == "deleted") == deleted]
            self._by_mark |= {mark: play for play in plays for mark in _marks(play)} | {play.id: play for play in plays}
        spoken_for = {self._by_mark[mark].id for mark in arriving if mark in self._by_mark}
        self._free: defaultdict[Hashable, OrderedDict[str, Play]] = defaultdict(OrderedDict)
        for play in ledger.by_id.values():
            if play.id not in spoken_for and self._by_mark[play.id] is play:
                for key in _filed_under(play):
                    self._free[key][play.id] = play

    def known(self, play: Play) -> Play | None:
        """The group's play that shares a mark with this one."""
        return next((self._by_mark[mark] for mark in _marks(play) if mark in self._by_mark), None)

    def take_alike(self, play: Play, sent_from_here: bool = False) -> Play | None:
        """The nearest in time of those that look like it. No other play of the file will get that one."""
        played = datetime.fromisoformat(play.played)
        for keys in _sought_under(play, sent_from_here) if self._free else ():
            alike = [one for key in keys for one in islice(self._free.get(key, {}).values(), _MOST_COMPARED)]
            if alike := [one for one in alike if not (play.played_here and one.played_here)]:
                found = min(
                    alike, key=lambda one: (one.status == "deleted", abs(datetime.fromisoformat(one.played) - played))
                )
                for key in _filed_under(found):
                    self._free[key].pop(found.id, None)
                return found
        return None


def copy_in(ledger: Ledger, play: Play) -> Play | None:
    """The group's copy of a single play, if it has one."""
    copies = Copies(ledger)
    return copies.known(play) or copies.take_alike(play)


def same_seats(play: Play, copy: Play) -> Iterator[tuple[int, int]]:
    """Seats of the two that hold the same score, which nobody else has."""
    ours, theirs = _scores(play), _scores(copy)
    for seat, score in enumerate(ours):
        if score != "" and ours.count(score) == theirs.count(score) == 1:
            yield seat, theirs.index(score)


def origin_with_copy(play: Play, copy: Play) -> Origin:
    """The play's origin once it also stands for this copy."""
    pairs = ((play.links[ours][1], copy.links[theirs][1]) for ours, theirs in same_seats(play, copy))
    same = [
        *play.origin.same_people,
        *copy.origin.same_people,
        *(two for two in pairs if all(two) and two[0] != two[1]),
    ]
    # Even a table whose end has no mark must leave one, so that no second table is taken for this play.
    unmarked = [ENDING + id_from(copy.id)] if copy.table and not copy.table.endings else []
    also = list(dict.fromkeys([*play.origin.also, *_marks(copy), *unmarked]))
    return play.origin._replace(also=also[-MAX_MARKS:], same_people=same[-MAX_MARKS:])
