"""All that the statistics page shows of some plays. Its lists leave out hidden people; a play's own records do not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.game import AnyGame, Catalog, Feat
from companion.core.messages import Text
from companion.core.names import name_key
from companion.core.refusal import Json
from companion.groups import statistics
from companion.groups.ledger import Selection
from companion.groups.people import People
from companion.groups.plays import Play, Seat, play_of
from companion.groups.statistics import Career
from companion.store.groups import StoredPlay
from companion.tables.digests import Listed

_MOST_SOURCES = 20
# Rivalries are sought among so many of those who play most.
_MOST_RIVALS = 12


class Highlights(NamedTuple):
    """The records of one game."""

    latest: Play
    plays: int
    # The app's own game, if any of the plays had a table.
    rules: AnyGame | None
    top_scores: Sequence[tuple[Play, Seat]]
    feats: Sequence[tuple[Feat, int, Play, Seat]]
    # The people who have won most often, and how often each.
    winners: Sequence[str]
    wins: int
    # By win rate.
    roles: Sequence[tuple[Text, Career]]


def _highlights(plays: Sequence[Play], person: str, people: People, games: Catalog) -> Highlights:
    at_tables = dict.fromkeys(play.table.game for play in plays if play.table and play.table.game in games)
    rules = max((games[game] for game in at_tables), key=lambda game: len(game.feats), default=None)
    feats = [
        (feat, record[1].feats[name], *record)
        for name, feat in (rules.feats.items() if rules else ())
        if (record := statistics.feat_record(plays, name, person))
    ]
    roles = statistics.by_win_rate(statistics.by_role(plays, person))
    wins = Counter(seat.person for play in plays for seat in play.seats if seat.place == 1)
    most = max((count for one, count in wins.items() if one), default=0)
    winners = people.shown_of(one for one in wins if wins[one] == most)
    return Highlights(plays[-1], len(plays), rules, statistics.top_scores(plays, person), feats, winners, most, roles)


def _of_a_game(plays: Sequence[Play], person: str, careers: dict[str, Career], rules: AnyGame | None) -> Json:
    usual = statistics.sources(plays, lambda seat: True)
    own = statistics.sources(plays, lambda seat: seat.person == person if person else seat.place == 1)
    sources = sorted(((name, own.get(name, 0), usual[name]) for name in usual if own), key=lambda row: -row[1])
    lowest = any(statistics.lowest_wins(plays).values())
    scored = [pair for pair in careers.items() if pair[1].scored]
    feats = {feat: statistics.feat_averages(plays, name) for name, feat in (rules.feats if rules else {}).items()}
    return {
        "lowest_wins": lowest,
        "both_ways": len({play.lowest_wins for play in plays if play.has_scores}) > 1,
        "averages": sorted(scored, key=lambda pair: pair[1].average or 0, reverse=not lowest),
        "feats": {feat: [pair for pair in found.items() if pair[0] in careers] for feat, found in feats.items()},
        "expansions": statistics.by_expansion(plays, person),
        "sources": sources[:_MOST_SOURCES],
    }


def overview(plays: Sequence[Play], chosen: Selection, people: People, games: Catalog) -> Json:
    """For at least one play."""
    person, everyone = chosen.person, statistics.by_person(plays)
    careers = {one: career for one, career in everyone.items() if (one == person if person else people.is_shown(one))}
    played, latest = Counter(play.game for play in plays), {play.game: play for play in plays}
    favourite = played.most_common(1)[0][0]
    highlights = _highlights([play for play in plays if play.game == favourite], person, people, games)
    if person:
        rivals = [met for met in statistics.head_to_head(plays, person) if people.is_shown(met.other)]
    else:
        rivals = statistics.rivalries(plays, set(list(careers)[:_MOST_RIVALS]))
    wins = Counter(play.game for play in plays if person and (own := play.seat_of(person)) and own.place == 1)
    # Without a person or a game, a table's size has nothing to average.
    sizes = statistics.by_size(plays, person) if person or chosen.game else []
    return {
        "hours": round(sum(play.minutes for play in plays) / 60),
        "days": Counter(play.date for play in plays),
        "over_time": statistics.over_time(plays),
        "evening": statistics.last_evening(plays),
        "careers": careers,
        "ranked": statistics.by_win_rate(careers),
        "highlights": highlights,
        "rivals": rivals,
        "against_computers": [one for one in statistics.against_computers(plays).items() if one[0].person in careers],
        "games": [(latest[game], count, wins[game]) for game, count in played.most_common()],
        "sizes": sizes,
    } | (_of_a_game(plays, person, careers, highlights.rules) if chosen.game else {})


def by_name(tables: Iterable[Listed]) -> dict[str, dict[str, dict[Text, Career]]]:
    """For a phone's own tables, the newest first: by game, name and role. The role "" has all plays."""
    distinct = {(table.ending, table.fingerprint): table for table in tables if table.finished and not table.demo}
    read = (play_of(StoredPlay("", "", "[]", result=table.digest), People(())) for table in distinct.values())
    plays = [play for play in read if not play.status]
    in_all = statistics.careers(plays[::-1], lambda play, seat: (play.game, name_key(seat.name), ""))
    in_roles = statistics.careers(plays[::-1], lambda play, seat: (play.game, name_key(seat.name), seat.role))
    # Of titles and names that are the same, the first spelling is shown.
    titles = {play.game: play.title for play in reversed(plays)}
    names = {name_key(seat.name): seat.name for play in reversed(plays) for seat in play.seats}
    found: dict[str, dict[str, dict[Text, Career]]] = {titles[play.game]: {} for play in plays}
    for (game, name, role), career in (*in_all.items(), *in_roles.items()):
        found[titles[game]].setdefault(names[name], {}).setdefault(role, career)
    return found
