"""The real server, started and stopped as a host would."""

import http.client
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
import zxingcpp
from PIL import Image, ImageOps

from companion.core.entry import entry
from companion.games import GAMES
from companion.tables.service import Tables
from tests.support.records import gaia, gaia_begun, truckin_cards
from tests.support.server import APP, ROOT, Server, wait_until
from tests.support.web import points

pytestmark = pytest.mark.slow


def scan_terminal(output):
    """The QR code that block characters draw, light on dark."""
    lines = [line for line in output.splitlines() if "█" in line or "▀" in line]
    rows = [[255 * (letter in lit) for letter in line] for line in lines for lit in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(pixel for row in rows for pixel in row))
    return zxingcpp.read_barcode(ImageOps.scale(image, 6, Image.Resampling.NEAREST)).text


@pytest.fixture
def in_a_terminal():
    """The tests themselves may run under nohup, which a server would inherit."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("in_a_terminal")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP], ids=["term", "ctrl-c", "hang-up"])
@pytest.mark.parametrize("program", ["gunicorn", "gevent"])
def test_it_stops_quietly_with_streams_open_and_leaves_every_game_in_the_one_file(
    tmp_path, sqlite_url, make_app, program, stop
):
    with Server(sqlite_url, "--server", program, "--public-url", "http://games.test:81") as server:
        assert scan_terminal(server.output) == "http://games.test:81/"
        key, welcome = server.create(gaia_begun()), server.output
        with closing(server.stream(f"/t/{key}/events?screen")) as stream, closing(server.connection()) as idle:
            idle.request("GET", "/health")
            idle.getresponse().read()
            server.add(key, entry("points", 0, vp=7))
            stream.until("got +7")
            server.process.terminate() if stop == signal.SIGTERM else server.signal(stop)
            assert server.process.wait(timeout=3) == 0
        assert server.output == welcome
    shutil.copy(tmp_path / "tables.db", tmp_path / "copy.db")
    assert points(make_app(f"sqlite:///{tmp_path}/copy.db").test_client(), key) == [17, 10]


def test_under_nohup_it_outlives_its_terminal(sqlite_url):
    with Server(sqlite_url, command=("nohup", *APP)) as server:
        key = server.create(gaia_begun())
        with closing(server.stream(f"/t/{key}/events?screen")) as stream:
            server.signal(signal.SIGHUP)
            stream.until("event: beat")
            server.add(key, entry("points", 0, vp=7))
            stream.until("got +7")


def test_other_tables_are_served_while_a_large_record_is_read(sqlite_url):
    large = gaia(*(entry("points", 0, vp=1, note=str(n)) for n in range(20_000)))
    with Server(sqlite_url, command=(sys.executable, "-m", "tests.support.stalled"), cwd=ROOT) as server:
        with ThreadPoolExecutor() as pool:
            importing = pool.submit(server.create, large)
            wait_until(lambda: "stalled" in server.output)
            assert server.request("GET", "/health")[0] == 200
            key = importing.result()
        assert server.summary(key)["players"][0]["vp"] == 20_010


def test_other_tables_are_played_while_a_computer_thinks(sqlite_url):
    thinking = truckin_cards()
    thinking["setup"]["players"][0]["bot"] = "hard"
    tables = Tables.in_database(sqlite_url, GAMES)
    with Server(sqlite_url, command=(sys.executable, "-m", "tests.support.stalled"), cwd=ROOT) as server:
        key, other = (tables.create(GAMES[one["game"]], one["setup"]).key for one in (thinking, gaia()))
        tables.store.engine.dispose()
        with closing(server.stream(f"/t/{key}/events")) as stream:
            wait_until(lambda: "stalled" in server.output)
            assert server.add(other, entry("points", 0, vp=1))["players"][0]["vp"] == 11
            assert server.request("GET", "/health")[0] == 200
            stream.until("Round 1")


def test_a_restore_under_a_running_server_is_refused(database):
    with Server(database):
        command = [*APP, "restore", ROOT / "tests/stored/format-1/tables.db", "--database", database]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.returncode, "Another server is using this database" in run.stderr) == (1, True)


def test_a_kill_in_mid_write_loses_nothing_acknowledged(database):
    with Server(database) as server:
        key, acknowledged = server.create(gaia()), []

        def write(writer):
            with suppress(OSError, http.client.HTTPException, ValueError):
                for number in range(2000):
                    server.add(key, entry("points", 0, vp=1, id=f"{writer}-{number}"))
                    acknowledged.append(f"{writer}-{number}")

        writers = [threading.Thread(target=write, args=(writer,)) for writer in range(4)]
        for writer in writers:
            writer.start()
        wait_until(lambda: len(acknowledged) > 100)
        server.kill()
        for writer in writers:
            writer.join()
        stored = [sent["id"] for sent in server.start().entries(key)]
        assert set(acknowledged) <= set(stored)
        assert len(set(stored)) == len(stored) == server.summary(key)["players"][0]["vp"] - 10


def test_two_servers_share_a_table_through_a_restart_of_postgresql(cluster):
    database = cluster.new_database()
    with Server(database, "--workers", "2") as one, Server(database) as other:
        key = one.create(gaia())
        with closing(other.stream(f"/t/{key}/events?screen")) as stream:
            with ThreadPoolExecutor(8) as pool:
                list(pool.map(lambda n: (one, other)[n % 2].add(key, entry("points", 0, vp=1)), range(60)))
            stream.until('"version":60,')
            late = "POST", f"/api/tables/{key}/entries", entry("points", 1, vp=33, id="late")
            cluster.stop()
            try:
                status, reply = one.request(*late)
                assert (status, reply["code"]) == (503, "database-unavailable")
                assert other.request("GET", "/health")[0] == 503
            finally:
                cluster.start()
            assert one.request(*late)[0] == 201
            stream.until("got +33")
        assert [player["vp"] for player in other.summary(key)["players"]] == [70, 43]
        assert key not in one.output + other.output


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (["--port", "TAKEN"], "is in use"),
        (["--workers", "2"], "need PostgreSQL"),
        (["--database", "sqlite:///FILE/below/tables.db"], "Cannot write to"),
        (["--database", "sqlite:///FILE"], "not a database"),
        (["--database", "tables.db"], "must be a URL"),
        (["--database", "postgresql://me:secret@127.0.0.1:CLOSED/none"], "cannot be reached"),
    ],
)
def test_what_keeps_it_from_starting_gets_one_line(tmp_path, sqlite_url, options, line):
    (tmp_path / "file").write_text("Neither a folder nor a database. " * 9)
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        words = {"TAKEN": taken.getsockname()[1], "CLOSED": closed.getsockname()[1], "FILE": tmp_path / "file"}
        for word, value in words.items():
            options = [option.replace(word, str(value)) for option in options]
        command = [*APP, "--host", "127.0.0.1", "--port", "0", "--database", sqlite_url, *options]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [said] = run.stderr.splitlines()
    assert (run.returncode, line in said, "secret" in said) == (1, True, False)


def test_an_old_python_gets_one_line(tmp_path):
    (tmp_path / "run").write_text((ROOT / "run").read_text())
    run = subprocess.run(["sh", tmp_path / "run"], env=os.environ | {"PYTHON": "false"}, capture_output=True, text=True)
    [said] = run.stderr.splitlines()
    assert (run.returncode, "Python 3.11 or later" in said) == (1, True)


@pytest.mark.parametrize("name", ["tables.db", "link.db"])
def test_a_second_server_on_one_sqlite_file_is_refused(tmp_path, sqlite_url, name):
    (tmp_path / "link.db").symlink_to(tmp_path / "tables.db")
    with Server(sqlite_url):
        command = [*APP, "--host", "127.0.0.1", "--port", "0", "--database", f"sqlite:///{tmp_path / name}"]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.returncode, "Another server is using this database" in run.stderr) == (1, True)
