"""What the real server does for its database as it starts, from day to day, and as it stops."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import text

from companion.core.entry import entry
from companion.store.schema import migrate, opened
from tests.support.records import gaia
from tests.support.server import APP, ROOT, Server, wait_until
from tests.support.web import points

pytestmark = pytest.mark.slow


def after(code):
    """The `companion` command, once this code has run in its process."""
    return sys.executable, "-c", f"{code}\nfrom companion.cli import main\nmain()"


def tables_in(backup):
    with closing(sqlite3.connect(backup)) as connection:
        return connection.execute("SELECT count(*) FROM game_table").fetchone()[0]


@pytest.mark.parametrize(
    ("database", "options"),
    [("sqlite", []), ("sqlite", ["--server", "gevent"]), ("postgresql", ["--workers", "3"])],
    indirect=["database"],
)
def test_it_backs_up_when_it_starts_and_on_the_next_day(database, options, tmp_path, monkeypatch):
    def turn_to(day):
        (tmp_path / "next").write_text(day)
        (tmp_path / "next").replace(tmp_path / "today")

    monkeypatch.setenv("TODAY", str(tmp_path / "today"))
    turn_to("2031-01-01")
    with Server(database, *options, command=(sys.executable, "-m", "tests.support.hurried"), cwd=ROOT) as server:
        folder, welcome = tmp_path if "sqlite" in database else server.data_folder, server.output
        assert len(list(folder.glob("*-daily-2031-01-01.backup"))) == 1
        server.create(gaia())
        turn_to("2031-01-02")
        wait_until(lambda: list(folder.glob("*-daily-2031-01-02.backup")))
        assert [tables_in(backup) for backup in sorted(folder.glob("*.backup"))] == [0, 1]
        assert server.output == welcome


def test_a_backup_that_fails_is_reported_and_the_games_go_on(sqlite_url, tmp_path):
    (tmp_path / "tables-daily.lock").mkdir()
    with Server(sqlite_url) as server:
        assert server.summary(server.create(gaia()))["game"] == "gaia"
        assert "Today's backup was not made" in server.output


@pytest.mark.parametrize("program", ["gunicorn", "gevent"])
def test_a_stop_on_a_full_disk_says_which_files_to_keep(sqlite_url, tmp_path, make_app, program):
    with opened(sqlite_url) as engine:
        migrate(engine)
        with engine.begin() as connection:
            connection.execute(text("INSERT INTO setting VALUES ('ballast', hex(zeroblob(1000000)))"))
    size = (tmp_path / "tables.db").stat().st_size
    no_file_grows_past_it = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    with Server(sqlite_url, "--server", program, command=after(no_file_grows_past_it), cwd=ROOT) as server:
        key, welcome = server.create(gaia(*[entry("points", 0, vp=1, note="n" * 400)] * 200)), server.output
        server.process.terminate()
        assert server.process.wait(timeout=20) == 1
        [said] = server.output.removeprefix(welcome).splitlines()
    assert "full" in said and f"Keep {tmp_path}/tables.db and tables.db-wal together" in said
    (moved := tmp_path / "moved").mkdir()
    for name in ("tables.db", "tables.db-wal"):
        shutil.copy(tmp_path / name, moved)
    assert points(make_app(f"sqlite:///{moved}/tables.db").test_client(), key) == [210, 10]


@pytest.mark.parametrize(("death", "how"), [("os.kill(os.getpid(), 9)", "signal 9"), ("os._exit(1)", "exit code 1")])
def test_a_migrating_child_that_dies_gets_one_line(sqlite_url, death, how):
    command = after(f"import os; from companion.store import schema; schema.migrate = lambda engine: {death}")
    options = "--host", "127.0.0.1", "--port", "0", "--database", sqlite_url
    run = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, text=True, timeout=60)
    [said] = run.stderr.splitlines()
    assert (run.returncode, f"prepares the database ended with {how}" in said) == (1, True)


def test_the_process_that_forks_has_not_loaded_sqlite(sqlite_url):
    tell = "import os, sys; os.register_at_fork(before=lambda: print('fork', '_sqlite3' in sys.modules, flush=True))"
    with Server(sqlite_url, command=after(tell), cwd=ROOT) as server:
        assert [line for line in server.output.splitlines() if line.startswith("fork")] == ["fork False"] * 2


def test_a_server_of_an_earlier_release_keeps_this_one_off_its_file(sqlite_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.db.lock")) as its_lock:
        its_lock.execute("BEGIN EXCLUSIVE")
        command = [*APP, "--host", "127.0.0.1", "--port", "0", "--database", sqlite_url]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.returncode, "Another server is using this database" in run.stderr) == (1, True)
