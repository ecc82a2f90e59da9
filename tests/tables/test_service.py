import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, text

from companion.core.changes import Change
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.scores import summary
from companion.games import GAMES
from companion.groups import access
from companion.tables import keys, sequels
from companion.tables.errors import NoSuchTable
from companion.tables.following import follow
from companion.tables.service import Tables
from companion.web.context import tables_of
from tests.support.records import gaia_begun

DAY = 24 * 60 * 60


@pytest.fixture
def tables(make_app, database):
    return tables_of(make_app(database))


@pytest.fixture
def table(tables):
    return begun(tables)


def begun(tables):
    record = gaia_begun()
    return tables.create(GAMES["gaia"], record["setup"], record["entries"])


def adding(name, sent):
    return Change(op="add", id=name, entries=[sent | {"id": name}])


def test_keys_have_128_bits_and_differ(table):
    assert len({table.key, table.watch_key, table.id}) == 3
    assert len(bytes.fromhex(table.key)) == len(bytes.fromhex(table.watch_key)) == 16


def test_writers_at_the_same_moment_all_count_once(make_app, database, tables, table):
    writers = [tables, tables_of(make_app(database))]

    def write(number):
        return writers[number % 2].change(table.key, adding(f"e{number // 2}", entry("points", 0, vp=1)))[1]

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(write, range(120))) == 60
    assert [writer.open(table.key).state.points for writer in writers] == [[70, 10]] * 2


def test_the_loser_of_a_race_is_told_why(make_app, database, tables, table):
    other = tables_of(make_app(database))
    other.open(table.key)
    tables.change(table.key, adding("a", entry("mine", 0, planet="2-ice")))
    with pytest.raises(Refusal) as refused:
        other.change(table.key, adding("b", entry("mine", 1, planet="2-ice")))
    assert refused.value.code == "planet-taken"


def test_a_stale_cache_refuses_nothing_that_has_become_possible(make_app, database, tables, table):
    other = tables_of(make_app(database))
    other.open(table.key)
    tables.change(table.key, adding("a", entry("mine", 0, planet="2-ice")))
    assert other.change(table.key, adding("b", entry("upgrade", 0, planet="2-ice", to="trading-station")))[1]


def test_a_deleted_table_is_gone_for_every_worker(make_app, database, tables, table):
    other = tables_of(make_app(database))
    other.open(table.key)
    access.delete_table(tables, table)
    with pytest.raises(NoSuchTable):
        other.change(table.key, adding("a", entry("points", 0, vp=1)))


def test_stored_entries_that_the_rules_now_refuse_do_not_count(tables, table):
    strays = [
        {"kind": "wormhole", "id": "a"},
        entry("mine", 0, planet="1-terra", id="b"),
        entry("points", 0, vp=2, id="c"),
    ]
    body = json.dumps({"op": "add", "id": "x", "entries": strays})
    assert tables.store.append(table.id, table.version, body, "{}", 0)
    opened = summary(tables.open(table.key).replay)
    assert [stray["id"] for stray in opened["not_counting"]] == ["a", "b"]
    assert opened["players"][0]["vp"] == 12


def test_a_code_forgives_its_spelling_and_lapses_after_an_idle_day(tables, table):
    code, start = tables.join_code(table), tables.clock()
    assert set(code) <= set(keys.CODE_LETTERS) and len(code) == 6
    assert tables.key_for_code(f" {code[:3].lower()} – {code[3:]}") == table.key
    tables.clock = lambda: start + 0.9 * DAY
    tables.change(table.key, adding("a", entry("points", 0, vp=1)))
    tables.clock = lambda: start + 1.8 * DAY
    assert tables.key_for_code(code) == table.key
    tables.clock = lambda: start + 2 * DAY
    assert tables.key_for_code(code) is None
    tables.change(table.key, adding("b", entry("points", 0, vp=1)))
    assert tables.key_for_code(code) is None
    tables.clock = lambda: start + 9 * DAY
    assert tables.key_for_code(tables.join_code(table)) == table.key


def test_a_rematch_leaves_the_renewed_code_of_an_old_table_alive(tables, table):
    start = tables.clock()
    tables.clock = lambda: start + 7 * DAY
    code = tables.join_code(table)
    sequels.offer(tables, table, begun(tables), (), "phone")
    assert tables.open(table.key).version > table.version
    assert tables.key_for_code(code) == table.key


def test_the_cache_is_bounded_and_forgotten_tables_open_again(app):
    tables = Tables(tables_of(app).store, GAMES, cached_entries=200)
    first = begun(tables)
    key, state, alive = first.key, first.state, weakref.ref(first)
    assert tables.open(key) is first
    del first
    for _ in range(5):
        begun(tables)
    assert alive() is None
    assert tables.open(key).state == state


def test_a_table_stays_folded_for_as_long_as_it_is_followed(app):
    tables = Tables(tables_of(app).store, GAMES, cached_entries=200)
    followed = begun(tables)
    key, news = followed.key, follow(tables, followed.id, followed.key, "player", heartbeat=0, pause=0)
    tables.change(key, adding("a", entry("points", 0, vp=1)))
    alive = weakref.ref(next(news))
    for _ in range(5):
        begun(tables)
    assert tables.open(key) is alive()
    news.close()
    for _ in range(5):
        begun(tables)
    assert alive() is None


def set_back(tables, version):
    """As restoring an earlier dump does."""
    with tables.store.engine.begin() as connection:
        connection.execute(text(f"DELETE FROM table_change WHERE number > {version}"))
        connection.execute(text(f"UPDATE game_table SET version = {version}"))


@pytest.mark.parametrize("written_since", [0, 1, 2, 3])
def test_a_worker_recovers_when_the_database_is_set_back(make_app, cluster, written_since):
    database = cluster.new_database()
    tables = tables_of(make_app(database))
    table = begun(tables)
    for name in "ab":
        tables.change(table.key, adding(name, entry("points", 0, vp=100)))
    set_back(tables, table.version)
    other = tables_of(make_app(database))
    for number in range(written_since):
        other.change(table.key, adding(f"other{number}", entry("points", 1, vp=1)))
    after, is_new = tables.change(table.key, adding("a", entry("points", 0, vp=5)))
    assert (is_new, after.state.points) == (True, [15, 10 + written_since])
    assert other.open(table.key).state.points == after.state.points


def test_workers_hear_each_other_whatever_the_url_holds(make_app, cluster):
    database = cluster.new_database().replace("tests@", "tests:two%20words@") + "?options=-c%20lock_timeout%3D2s"
    one, other = (tables_of(make_app(database)) for _ in range(2))
    table = begun(one)
    subscription = other.hub.subscribe(table.id, table.key, "player")
    one.change(table.key, adding("a", entry("points", 0, vp=1)))
    assert subscription.changed.wait(20)


def test_a_worker_reads_another_s_change_once_for_all_its_streams(make_app):
    one, other = (tables_of(make_app()) for _ in range(2))
    table, statements = begun(one), []
    streams = [follow(other, table.id, table.key, "player", heartbeat=0, pause=0) for _ in range(4)]
    assert {next(stream).version for stream in streams} == {table.version}
    one.change(table.key, adding("a", entry("points", 0, vp=1)))
    other.hub.publish(table.id, stale=True)
    event.listen(other.store.engine, "before_cursor_execute", lambda *call: statements.append(call))
    assert {next(stream).version for stream in streams} == {table.version + 1}
    assert len(statements) == 1
