"""Two workers on PostgreSQL. The first is stopped just before it writes, until the second has ended or waits for it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, text

from companion.web.context import tables_of
from tests.support.groups import Group, bg_export, bg_play, start_pad
from tests.support.records import finished, pad
from tests.support.web import create, seated

_MOST_LOOKS = 5_000


@pytest.fixture
def workers(make_app, cluster):
    database = cluster.new_database()
    return make_app(database), make_app(database)


@pytest.fixture
def group(workers):
    group = Group(workers[0])
    group.add(bg_export())
    group.get()
    return group


@pytest.fixture
def other(workers):
    return workers[1].test_client()


@pytest.fixture
def race(workers):
    engine, other_engine = (tables_of(worker).store.engine for worker in workers)

    def is_waiting():
        with other_engine.connect() as connection:
            return connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

    def race(first, statement, second):
        """`first` uses the first worker, and `second` starts when that is about to run such a statement."""
        started = []

        def hold(_connection, _cursor, sql, *_):
            if sql.startswith(statement) and not started:
                started.append(pool.submit(second))
                assert any(started[0].done() or is_waiting() for _ in range(_MOST_LOOKS))

        with ThreadPoolExecutor(1) as pool:
            event.listen(engine, "before_cursor_execute", hold)
            return first(), started[0].result()

    return race


def statuses(replies):
    return [reply.status_code for reply in replies]


def test_a_first_visit_of_a_group_that_is_being_deleted(race, group, other):
    replies = race(
        lambda: group.post("/delete", **{"for": "everyone"}),
        "UPDATE play_group SET deleted",
        lambda: other.get(group.url),
    )
    assert statuses(replies) == [303, 404]


def test_a_first_visit_does_not_learn_a_key_that_is_being_replaced(race, group, other):
    replies = race(lambda: group.post("/links"), "DELETE FROM member", lambda: other.get(group.url))
    assert statuses(replies) == [303, 404] and "Thursdays" not in other.get("/").text


def test_a_table_starts_though_its_group_is_being_deleted(race, group, other):
    _, key = race(
        lambda: group.post("/delete", **{"for": "everyone"}),
        "UPDATE play_group SET deleted",
        lambda: group.start("Ann", phone=other),
    )
    assert "Add it to a group" in other.get(f"/t/{key}/group").text


def test_someone_who_is_being_removed_is_added_anew_by_a_table(race, group, other):
    remove = f"/people/{group.person('Ann')}/remove"
    race(lambda: group.post(remove), "DELETE FROM person", lambda: group.start("Ann", phone=other))
    assert group.ledger.shown[0].seats[0].person == group.person("Ann")


def test_someone_whose_table_is_starting_is_not_removed(race, group, other):
    remove = f"{group.url}/people/{group.person('Ann')}/remove"
    other.get(group.url)
    _, removal = race(lambda: group.start("Ann"), "INSERT INTO play", lambda: other.post(remove))
    assert removal.status_code == 422 and group.ledger.shown[0].seats[0].person == group.person("Ann")


def test_an_import_stores_no_play_for_someone_who_is_being_removed(race, group, other):
    remove, export = f"/people/{group.person('Ann')}/remove", bg_export(bg_play(0, (0, "1", 1)))
    race(
        lambda: group.post(remove),
        "DELETE FROM person",
        lambda: other.post(f"/api/groups/{group.key}/plays", data=json.dumps(export)),
    )
    group.add(export)
    assert ("Ann", 1, 1) in group.players


def test_two_opposite_merges_make_one_person(race, group, other):
    ann, bo = group.person("Ann"), group.person("Bo")
    other.get(group.url)
    replies = race(
        lambda: group.post(f"/people/{ann}/merge", other=bo),
        "UPDATE person",
        lambda: other.post(f"{group.url}/people/{bo}/merge", data={"other": ann}),
    )
    assert statuses(replies) == [303, 422] and [name for name, *_ in group.players] == ["Bo", "Cy", "Di"]


def test_of_two_groups_that_want_a_table_one_gets_it(race, group, other):
    path = f"/t/{create(other, pad())}/group"
    replies = race(
        lambda: group.client.post(path, data={"name": "First"}),
        "INSERT INTO play ",
        lambda: other.post(path, data={"name": "Second"}),
    )
    assert statuses(replies) == [303, 422]


def test_two_rematches_at_once_are_one_table(race, workers, group):
    key = create(group.client, finished(pad()))
    group.client.post(f"/t/{key}/group", data={"name": "Fridays"})
    ann, bo = seated(workers[0], key, 0), seated(workers[1], key, 1)
    first, second = race(
        lambda: start_pad(ann, "Ann", "Bo", after=key),
        "UPDATE game_table SET code_until",
        lambda: start_pad(bo, "Ann", "Bo", after=key),
    )
    assert first == second and {row.key for row in tables_of(workers[0]).store.all_tables()} == {key, first}
    assert sorted(tables_of(workers[0]).open(first).history.phones) == [0, 1]
