"""The next table: its setup, starting it once however many phones ask, and bringing its players' phones along."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from companion.core.contest import Contest
from companion.core.game import AnyGame
from companion.core.messages import Message, in_english
from companion.core.names import name_key
from companion.core.refusal import Json, Refusal
from companion.core.setup_form import Values
from companion.groups.ledger import Ledger
from companion.groups.service import Group, Groups, NoSuchGroup
from companion.groups.table_plays import add_table, as_play, home_of, names_at, names_today, tonight
from companion.tables import sequels
from companion.tables.errors import NoSuchTable, Question
from companion.tables.table import Table

_MOST_REMEMBERED = 60


class Start(NamedTuple):
    phone: str
    # The time on that phone's clock.
    now: datetime
    group: Group | None
    # For a rematch, the key of the table before.
    after: str
    # Even though another phone has started a rematch.
    anyway: bool


def _names(groups: Groups, table: Table) -> list[str]:
    """The players' names for a rematch: those that they have in the group today, if there is one."""
    return list(names_today(groups, table).values()) or names_at(table)


def _seats_among(names: list[str], others: list[str]) -> list[int]:
    wanted = set(map(name_key, others))
    return [seat for seat, name in enumerate(names) if name_key(name) in wanted]


def _is_a_member(groups: Groups, table: Table, phone: str) -> bool:
    return bool((home := home_of(groups, table)) and groups.store.member(phone, home.group.id))


def may_follow(groups: Groups, offer: sequels.NextTable, sequel: Table, phone: str) -> bool:
    """A phone of the sequel's group has its link anyway."""
    return phone in offer.phones or _is_a_member(groups, sequel, phone)


def move_on(groups: Groups, table: Table, sequel: Table, phone: str) -> None:
    """Seats a phone at the sequel as the player that it was at this table."""
    if (seat := table.seat_of(phone)) is not None:
        for name in (_names(groups, table)[seat], names_at(table)[seat]):
            sequel = sequels.sit(groups.tables, sequel, phone, name)


def _announce(groups: Groups, group: Group, table: Table, start: Start) -> None:
    """Offers a new table at those of tonight's others that one of its players comes from."""
    tables, playing = groups.tables, {seat.person for seat in as_play(groups, table).seats if seat.person}
    for play in tonight(groups, group):
        seats = [number for number, seat in enumerate(play.seats) if seat.person in playing]
        # A table that only guests have opened gets no offer, or they could follow the group to every later game.
        if seats and play.table and groups.store.opened_by_a_member(group.id, play.table.id):
            with suppress(NoSuchTable):
                other = tables.open_as_stored(play.table.key)
                if other.key not in (table.key, start.after) and sequels.played_tonight(tables, other, start.phone):
                    sequels.offer(tables, other, table, seats, start.phone)


def _join_group(groups: Groups, table: Table, before: Table | None, start: Start) -> None:
    """A rematch joins the group of the table before, if that began tonight or the phone belongs to the group."""
    home = before and home_of(groups, before)
    if start.group:
        groups.note_visit(start.phone, group := start.group)
    elif (
        before and home and (sequels.begun_tonight(groups.tables, before) or _is_a_member(groups, before, start.phone))
    ):
        group = home.group
    else:
        return
    # A guest at the table before is one at this table too.
    guests = [(name, person) for name, person in home.links if not person] if home else []
    add_table(groups, group, table, start.now, guests)
    _announce(groups, group, table, start)


def _rematch(groups: Groups, before: Table, table: Table, start: Start) -> Table:
    """The new table, or the one that another phone has started first for any of the same people."""
    tables, people = groups.tables, [names_at(table)[seat] for seat in table.people]

    def rival(latest: Table) -> Table | None:
        first = None if start.anyway else sequels.running_rematch(tables, latest)
        return first if first and _seats_among(names_at(first), people) else None

    seats = {
        seat for names in (_names(groups, before), names_at(before)) for seat in _seats_among(names, names_at(table))
    }
    if not (first := sequels.offer(tables, before, table, seats, start.phone, rival)):
        return table
    tables.store.discard(table.id)
    tables.forget(table.id, table.key)
    offer = sequels.offer_at(tables.open_as_stored(before.key), tables.clock())
    if offer and (offer.everyone or may_follow(groups, offer, first, start.phone)):
        return first
    raise Question(
        Message(
            "Another phone has already started a rematch with some of these players. "
            "To join it, scan that phone's code."
        ),
        (Message("Start another table"), {"anyway": True}),
        code="rematch-started",
    )


def start_table(groups: Groups, game: AnyGame, setup: Json, start: Start) -> Table:
    """Returns the table to go to."""
    before = None
    with suppress(NoSuchTable):
        before = groups.tables.open_as_stored(start.after)
    new = groups.tables.create(game, setup)
    table = _rematch(groups, before, new, start) if before else new
    if table is new:
        with suppress(NoSuchGroup):  # deleted this moment, which is no reason not to play
            _join_group(groups, table, before, start)
    if before:
        move_on(groups, before, table, start.phone)
    return table


class Remembered(NamedTuple):
    """What a group's plays of one game have had, the latest first."""

    expansions: Sequence[str] = ()
    roles: Sequence[str] = ()


def remembered(ledger: Ledger, title: str) -> Remembered:
    def distinct(names: Iterable[str]) -> list[str]:
        latest: dict[str, str] = {}
        for name in dict.fromkeys(names):
            latest.setdefault(name_key(name), name)
        return list(latest.values())[:_MOST_REMEMBERED]

    game = name_key(title)
    plays = [play for play in reversed(ledger.shown) if play.game == game]
    return Remembered(
        distinct(name for play in plays for name in play.expansions),
        distinct(in_english(seat.role) for play in plays for seat in play.seats if seat.role),
    )


def setup_fields_for(groups: Groups, group: Group, title: str) -> tuple[AnyGame, Values]:
    """The game that scores this title, and its setup's fields as the group last had them, without the players."""
    games, ledger, wanted = groups.tables.games.values(), groups.ledger(group), name_key(title)
    fitting = [game for game in games if name_key(in_english(game.title)) == wanted]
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
        has_points=last.has_scores,
        teams=[seat.team for seat in last.seats],
        together=last.together,
        expansions=last.expansions,
        roles=[seat.role for seat in last.seats],
        ranks=[seat.place for seat in last.seats] if last.has_ranks else (),
    )
    return game, form.for_any(contest)
