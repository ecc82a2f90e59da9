"""Seating a phone by the person in the group that it belongs to."""

import json
from contextlib import suppress

from companion.groups.people import linked
from companion.groups.service import Groups, NoSuchGroup
from companion.groups.table_plays import home_of, names_at
from companion.tables import sequels
from companion.tables.table import Table


def find_seat(groups: Groups, table: Table, phone: str) -> Table:
    """Seats a phone that has told the table's group whose it is."""
    if table.state.finished or table.seat_of(phone) is not None or not (row := groups.store.play_at(table.id)):
        return table
    if not (member := groups.store.member(phone, row.group_id)) or not member.person_id:
        return table
    people = groups.people(row.group_id)
    seated = list(map(people.now, linked(names_at(table), json.loads(row.people))))
    me = people.now(member.person_id)
    return sequels.sit(groups.tables, table, phone, names_at(table)[seated.index(me)]) if me and me in seated else table


def learn_who(groups: Groups, table: Table, phone: str) -> None:
    """Taking a seat says whose phone it is, to a group that knows the phone. A later seat puts a mistap right."""
    if (seat := table.seat_of(phone)) is None or not (home := home_of(groups, table)):
        return

    def work() -> None:
        person = linked(names_at(table), home.links)[seat]
        if person is not None and groups.store.member(phone, home.group.id):
            groups.store.set_member(phone, home.group.id, person)

    with suppress(NoSuchGroup):
        groups.store.in_turn(home.group, work)
