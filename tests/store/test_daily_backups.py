import shutil
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from companion import paths
from companion.core.entry import entry
from companion.store.daily_backups import back_up_daily
from companion.store.errors import StoreError
from companion.store.restore import restore
from companion.store.schema import migrate, opened
from companion.web.context import tables_of
from tests.support.records import gaia
from tests.support.web import create, points


def day(number):
    return date(2031, 1, 1) + timedelta(number - 1)


def days_kept(folder):
    return sorted(date.fromisoformat(file.stem[-10:]).day for file in folder.glob("*-daily-*.backup"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "data_folder", lambda: tmp_path)


@pytest.fixture
def engine(app):
    return tables_of(app).store.engine


def test_a_day_has_one_backup_which_is_private_and_restores(make_app, database, tmp_path):
    app = make_app(database)
    key = create(app.test_client(), gaia(entry("points", 0, vp=7)))
    back_up_daily(tables_of(app).store.engine, day(1))
    create(app.test_client(), gaia())
    back_up_daily(tables_of(app).store.engine, day(1))
    [backup] = tmp_path.glob("*.backup")
    assert backup.stat().st_mode & 0o777 == 0o600
    with opened(restored := f"sqlite:///{tmp_path}/restored.db") as engine:
        assert restore(backup, engine) == 1
    assert points(make_app(restored).test_client(), key) == [17, 10]


def test_days_without_a_change_get_none_and_push_none_out(make_app, database, tmp_path):
    app = make_app(database)
    key = create(app.test_client(), gaia())
    for number in range(1, 13):
        if number == 10:
            app.test_client().post(f"/api/tables/{key}/entries", json=entry("points", 0, vp=1))
        back_up_daily(tables_of(app).store.engine, day(number), only_if_changed=True)
    assert days_kept(tmp_path) == [1, 10]


def test_the_latest_seven_are_kept_and_no_other_file_is_removed(engine, tmp_path):
    others = ["tables-0003-20300101-120000", "tables-2030-01-01", "2030-01-01", "club-daily-2030-01-01"]
    others = [tmp_path / f"{name}.backup" for name in (*others, "tables-daily-20300101", "tables-daily-2099-01-01")]
    for file in others:
        file.write_text("precious")
    for number in (1, 2, 3, 4, 5, 6, 7, 20, 30):
        back_up_daily(engine, day(number))
    assert [file.read_text() for file in others] == ["precious"] * 6
    for file in others:
        file.unlink()
    assert days_kept(tmp_path) == [3, 4, 5, 6, 7, 20, 30]


def test_two_postgresql_databases_each_have_their_own(cluster, tmp_path):
    for _ in range(2):
        with opened(cluster.new_database()) as engine:
            migrate(engine)
            back_up_daily(engine, day(1))
    assert days_kept(tmp_path) == [1, 1]


def test_what_a_killed_server_left_is_cleared_away(engine, tmp_path):
    for name in ("tables-daily.new", "tables-daily.new.partial"):
        (tmp_path / name).write_text("half")
    back_up_daily(engine, day(1))
    assert sorted(file.name for file in tmp_path.glob("*daily*")) == [
        "tables-daily-2031-01-01.backup",
        "tables-daily.lock",
    ]


def test_a_damaged_database_pushes_out_no_good_backup(sqlite_url, tmp_path):
    with opened(sqlite_url) as engine:
        migrate(engine)
        for number in range(1, 8):
            back_up_daily(engine, day(number))
    with (tmp_path / "tables.db").open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"), opened(sqlite_url) as engine:
        back_up_daily(engine, day(8))
    assert days_kept(tmp_path) == [1, 2, 3, 4, 5, 6, 7]


def test_a_backup_does_not_take_the_last_of_the_disk(engine, tmp_path, monkeypatch):
    room = (tmp_path / "tables.db").stat().st_size + 1
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=room))
    with pytest.raises(StoreError, match="nearly full"):
        back_up_daily(engine, day(1))
    assert days_kept(tmp_path) == []
