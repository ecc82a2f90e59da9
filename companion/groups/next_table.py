"""Starting a group's next table or a rematch, and bringing the other phones along."""

from contextlib import suppress
from datetime import datetime

from companion.core.contest import Contest
from companion.core.game import AnyGame
from companion.core.names import name_key
from companion.core.refusal import Refusal
from companion.core.setup_form import Values
from companion.groups.plays import play_of
from companion.groups.seats import find_seat
from companion.groups.service import Group, Groups
from companion.groups.table_plays import add_table, home_of, names_at, names_today, tonight
from companion.tables import sequels
from companion.tables.errors import NoSuchTable
from companion.tables.table import Table


def setup_fields_for(groups: Groups, group: Group, title: str) -> tuple[AnyGame, Values]:
    """The game that scores this title, and its setup's fields as the group last had them, without the players."""
    games, ledger, wanted = groups.tables.games.values(), groups.ledger(group), name_key(title)
    fitting = [game for game in games if name_key(game.title) == wanted]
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


def _announce(groups: Groups, group: Group, table: Table, but: str) -> None:
    """Offers a new table at those of tonight's others that one of its players comes from."""
    own = play_of(groups.store.play_at(table.id), groups.people(group.id))
    for play in tonight(groups, group):
        moving_on = any(play.seat_of(seat.person) for seat in own.seats)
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
        name = names_today(groups, table).get(f"players.{seat}.name", names_at(table)[seat])
        sequels.sit(groups.tables, find_seat(groups, sequel, phone), phone, name)
