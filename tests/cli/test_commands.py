import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion import network
from companion.cli import main
from companion.cli.serving import welcome
from companion.core.entry import entry
from companion.settings import Settings
from tests.support.records import ODD_NAMES, gaia, scored
from tests.support.web import create


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def test_score_prints_a_line_a_file_and_fails_if_any_is_refused(tmp_path):
    good = gaia(entry("points", 0, vp=5), names=ODD_NAMES)
    (tmp_path / "good").write_text(json.dumps(good, ensure_ascii=False), encoding="utf-16")
    (tmp_path / "bad").write_text(json.dumps(gaia(entry("round", number=9))))
    result = run("score", tmp_path / "good", tmp_path / "bad", tmp_path / "missing", tmp_path, "--json")
    first, second, third, fourth = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first) == (1, scored(good))
    assert (second["error"], second["entry"], third["code"]) == ("The game has 6 rounds.", 0, "unreadable-file")
    assert third["entry"] is fourth["entry"] is None
    sheet = run("score", tmp_path / "good")
    assert sheet.exit_code == 0
    assert ["By", "hand", "5", "0"] in [line.split() for line in sheet.stdout.splitlines()]


def test_a_score_sheet_s_columns_are_as_wide_as_a_terminal_shows_them(tmp_path):
    family = "👨\u200d👩\u200d👧"  # one picture, two cells wide
    (tmp_path / "game").write_text(json.dumps(gaia(names=("游戏游戏游戏游戏", family))))
    _, names, roles, *_ = run("score", tmp_path / "game").stdout.splitlines()
    assert len(names.replace("游戏", "1234").replace(family, "12")) == len(roles)


def test_tables_lists_links_and_a_backup_restores(make_app, database, tmp_path):
    key = create(make_app(database).test_client(), gaia())
    assert run("backup", tmp_path / "copy", "--database", database).exit_code == 0
    assert (
        run("restore", tmp_path / "copy", "--database", f"sqlite:///{tmp_path}/new.db").stdout == "Restored 1 table.\n"
    )
    listed = run("tables", "--database", f"sqlite:///{tmp_path}/new.db", "--public-url", "https://games.test").stdout
    assert "Gaia Project, not begun: Ann, Bo" in listed
    assert f"https://games.test/t/{key}" in listed


@pytest.mark.parametrize("content", [b"not a database at all, but long enough to tell", b""])
def test_restoring_something_else_says_so(tmp_path, sqlite_url, content):
    (tmp_path / "other").write_bytes(content)
    result = run("restore", tmp_path / "other", "--database", sqlite_url)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


def test_the_home_network_comes_before_vpns_and_bridges(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "192.168.9.9",
        "wlan0": "10.0.0.7",
        "en1": "169.254.1.1",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.home_addresses() == ["10.0.0.7", "192.168.9.9", "172.17.0.1"]
    assert "is at http://10.0.0.7:8000/" in welcome(Settings(database=""), 8000)


def test_no_network_address_gets_a_helpful_line(monkeypatch):
    monkeypatch.setattr(network.ifaddr, "get_adapters", list)
    assert "no network address" in welcome(Settings(database=""), 8000)
