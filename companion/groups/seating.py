"""Where groups meet tables: a table's play, its people's seats, and the table that comes next."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from types import SimpleNamespace
from typing import Any, NamedTuple

from companion.core.contest import Contest
from companion.core.game import AnyGame
from companion.core.refusal import Refusal
from companion.core.setup_form import Values
from companion.groups.ledger import MAX_PLAYS, same_play
from companion.groups.people import Link, People, linked
from companion.groups.plays import Play, game_key, on_the_clock, play_of
from companion.groups.service import Group, Groups
from companion.store.groups import NewPlay
from companion.store.models import PlayRow
from companion.tables import keys, sequels
from companion.tables.digests import digest
from companion.tables.errors import NoSuchTable
from companion.tables.table import Table
from companion.tables.times import NIGHT

_MOST_AT_ONCE = 8


class Home(NamedTuple):
    """The group that a table is in, and its play there."""

    group: Group
    row: Any

    @property
    def play_id(self) -> str:
        return str(self.row.id)

    @property
    def links(self) -> list[Link]:
        return [(name, person) for name, person in json.loads(self.row.people)]


def home_of(groups: Groups, table: Table) -> Home | None:
    row = groups.store.play_at(table.id)
    group = row and groups.store.find(id=row.group_id)
    return Home(group, row) if group else None


def _names(table: Table) -> list[str]:
    return [player.name for player in table.replay.setup.players]


def as_play(groups: Groups, table: Table) -> Play:
    """With its group's date, place and names, if it has a group."""
    if home := home_of(groups, table):
        return play_of(home.row, groups.people(home.group.id))
    played = on_the_clock(groups.tables.listed(table).date)
    blank = dict.fromkeys(PlayRow.model_fields, "")
    row = SimpleNamespace(**blank | {"played": played, "people": "[]", "result": digest(table)})
    return play_of(row, People(()))


def tonight(groups: Groups, group: Group) -> list[Play]:
    """The newest first."""
    rows = groups.store.plays_in_use(group.id, groups.tables.clock() - NIGHT, _MOST_AT_ONCE)
    people = groups.people(group.id)
    return [play_of(row, people) for row in rows if not row.demo]


def add_table(
    groups: Groups, group: Group, table: Table, now: datetime | None = None, known: Sequence[Link] = ()
) -> str:
    """Returns the id of its play. `now` is for a table that starts now, by the clock of the phone that starts it."""
    if home := home_of(groups, table):
        if home.group.id != group.id:
            raise Refusal("This table is in another group already.", code="in-another-group")
        return home.play_id
    ledger, listed, people = groups.ledger(group), groups.tables.listed(table), groups.people(group.id)
    if len(ledger.by_id) >= MAX_PLAYS:
        raise Refusal(f"A group can have {MAX_PLAYS:,} plays at most.", code="group-full")
    if copy := same_play(ledger.copies().get(listed.fingerprint, ()), listed.ended):
        groups.set_deleted(group, copy, False)
        return copy.id
    played = on_the_clock(now or (listed.date if listed.ended else datetime.fromtimestamp(table.created_at)))
    links = [] if listed.demo else people.link(_names(table), known)
    location = next((play.location for play in tonight(groups, group)), "") if now else ""
    play = NewPlay(keys.new_id(), played, json.dumps(links), location, table_id=table.id)
    groups.store.add(group.id, people.new, [play])
    return play.id


def follow_correction(groups: Groups, table: Table) -> None:
    """A name that is new in the setup gets its person."""
    if (home := home_of(groups, table)) and not home.row.demo:
        people = groups.people(home.group.id)
        links = people.link(_names(table), home.links)
        groups.store.add(home.group.id, people.new)
        groups.store.change_play(home.group.id, home.play_id, people=json.dumps(links))


def _announce(groups: Groups, group: Group, table: Table, but: str) -> None:
    """Offers a new table at tonight's others, except where different people are still playing."""
    own = play_of(groups.store.play_at(table.id), groups.people(group.id))
    for play in tonight(groups, group):
        moving_on = play.finished or any(play.seat_of(seat.person) for seat in own.seats)
        if play.table and play.table.key not in (table.key, but) and moving_on:
            sequels.offer(groups.tables, play.table.key, table)


def begin(groups: Groups, table: Table, phone: str, now: datetime, group: Group | None, after: str) -> None:
    """Puts a new table into its group, and shows the others the way. A rematch is `after` a table, and in its group."""
    before, home = None, None
    with suppress(NoSuchTable):
        before = groups.tables.open_as_stored(after)
        home = home_of(groups, before)
    if group := group or (home.group if home else None):
        # A guest at the table before is one at this table too.
        guests = [(name, person) for name, person in home.links if not person] if home else []
        add_table(groups, group, table, now, guests)
        _announce(groups, group, table, but=after)
    if before:
        move_on(groups, before, table, phone)
        sequels.offer(groups.tables, after, table)


def move_on(groups: Groups, table: Table, sequel: Table, phone: str) -> None:
    """Seats a phone at the sequel as the player that it was at this table."""
    if (seat := table.seat_of(phone)) is not None:
        name = names_today(groups, table).get(f"players.{seat}.name", _names(table)[seat])
        sequels.sit(groups.tables, find_seat(groups, sequel, phone), phone, name)


def find_seat(groups: Groups, table: Table, phone: str) -> Table:
    """Seats a phone that has told the table's group whose it is."""
    if table.state.finished or table.seat_of(phone) is not None or not (row := groups.store.play_at(table.id)):
        return table
    if not (member := groups.store.member(phone, row.group_id)) or not member.person_id:
        return table
    people = groups.people(row.group_id)
    seated = list(map(people.now, linked(_names(table), json.loads(row.people))))
    me = people.now(member.person_id)
    return sequels.sit(groups.tables, table, phone, _names(table)[seated.index(me)]) if me and me in seated else table


def learn_who(groups: Groups, table: Table, phone: str) -> None:
    """Taking a seat says whose phone it is, to a group that knows the phone and has not been told."""
    if (seat := table.seat_of(phone)) is not None and (row := groups.store.play_at(table.id)):
        member = groups.store.member(phone, row.group_id)
        if member and member.person_id is None:
            groups.store.set_member(phone, row.group_id, linked(_names(table), json.loads(row.people))[seat])


def sheet_for(groups: Groups, group: Group, title: str) -> tuple[AnyGame, Values]:
    """The game that scores this title, and its setup's fields as the group last had them, without the players."""
    games, ledger, wanted = groups.tables.games.values(), groups.ledger(group), game_key(title)
    fitting = [game for game in games if game_key(game.title) == wanted]
    if not (fitting := fitting or [game for game in games if game.setup_form.scores_any]):
        raise Refusal("This server has no score pad for other games.", code="unknown-game")
    game, form = fitting[0], fitting[0].setup_form
    for play in reversed(ledger.shown):
        if play.game == wanted and play.table and play.table.game == game.id:
            with suppress(NoSuchTable):
                kept = form.rematch(form.from_setup(groups.tables.open_as_stored(play.table.key).history.setup))
                dropped = ("players.", "options.score_sheet")
                return game, {field: value for field, value in kept.items() if not field.startswith(dropped)}
    if not (last := ledger.games.get(wanted)):
        return game, form.for_any(Contest(title=title))
    contest = Contest(
        title=last.title,
        wins="lowest" if last.lowest_wins else "highest",
        has_points=any(seat.score is not None for seat in last.seats),
        teams=[seat.team for seat in last.seats],
        together=last.together,
    )
    return game, form.for_any(contest)


def names_today(groups: Groups, table: Table) -> Values:
    """The fields of a table's players, with the names that their people have now."""
    if not (home := home_of(groups, table)):
        return {}
    seats = play_of(home.row, groups.people(home.group.id)).seats
    return {f"players.{row}.name": seat.name for row, seat in enumerate(seats)}
