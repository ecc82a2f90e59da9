"""The host's page, and the one link that opens it."""

import os
import pty
import re
import subprocess
from datetime import date

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store.daily_backups import back_up_daily
from companion.web.context import tables_of
from tests.support.records import gaia, pad
from tests.support.server import Server
from tests.support.web import create, host_link, text_of


@pytest.fixture
def link(app, sqlite_url):
    return host_link(sqlite_url)


def test_nothing_but_its_link_opens_any_part_of_it(make_app, link):
    app = make_app(invite_code="meadow")
    client, key = app.test_client(), link.removeprefix("/host/")
    client.get("/invite?code=meadow")
    assert "/invite?code=meadow" in client.get(link).text
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("host.")]
    for wrong in ("meadow", key[:-1], key + "0", "ü", create(client, pad())):
        for rule in rules:
            path = rule.rule.replace("<host_key>", wrong).replace("<day>", "2027-03-14")
            reply = client.open(path, method="POST" if "POST" in rule.methods else "GET")
            assert (reply.status_code, key in reply.text, "code=" in reply.text) == (403, False, False)


def test_it_finds_what_other_phones_made_and_deleted(app, client, link):
    other = app.test_client()
    keys = {"Zoë": create(other, gaia(names=("Zoë", "<b>Bo"))), "Cy": create(other, gaia(names=("Cy", "Di")))}
    keys["Club"] = other.post("/api/groups", json={"name": "Club"}).json["key"]
    other.post(f"/t/{keys['Cy']}/delete", data={"for": "everyone"})

    def found(typed):
        page = client.get(link, query_string={"search": typed}).text
        assert "<b>Bo" not in page
        return {name for name, key in keys.items() if key in page}

    assert [found(typed) for typed in ("", "gaia ZOË", "clu", "cy", "%")] == [{*keys}, {"Zoë"}, {"Club"}, {"Cy"}, set()]
    page = client.get(link).text
    assert {client.get(code).mimetype for code in re.findall(r'class="qr" src="([^"]+)', page)} == {"image/svg+xml"}
    for action in re.findall(r'"(/[tg]/\w+/(?:links|restore))"', page):
        assert client.post(action).status_code == 303
    assert found("") == {"Cy"}
    page = client.get(link).text
    assert ("Zoë" in page, "Club" in page, "Deleted" in page) == (True, True, False)


def test_a_backup_is_listed_and_downloaded_and_no_other_file(app, client, link, tmp_path):
    key = create(client, pad())
    back_up_daily(tables_of(app).store.engine, date(2027, 3, 14))
    assert re.search(r"The disk has [\d.]+ \w+ free of .* Download 2027-03-14", text_of(client.get(link).text))
    assert re.search(r"\d,\d\sko", client.get(link, headers={"Accept-Language": "fr"}).text)
    with client.get(f"{link}/backups/2027-03-14") as reply:
        assert reply.headers["Cache-Control"] == "no-store"
        elsewhere = CliRunner(env={"COMPANION_DATABASE": f"sqlite:///{tmp_path}/restored.db"})
        for piped, code in ((b"", 1), (reply.data[:5000], 1), (reply.data, 0)):
            done = elsewhere.invoke(main, ["restore", "-"], input=piped)
            assert (done.exit_code, done.output.startswith("Error: " if code else "Restored 1 table")) == (code, True)
    assert {key, link[-32:]} <= set(re.findall(r"\w{32}", elsewhere.invoke(main, ["tables"]).stdout))
    assert {client.get(f"{link}/backups/{name}").status_code for name in ("tables.db", "2027-03-15", "..")} == {404}


def test_its_link_can_be_replaced_but_not_from_another_site(make_app, database):
    client, old = make_app(database).test_client(), host_link(database)
    assert client.post(f"{old}/link", headers={"Origin": "https://other.test"}).status_code == 403
    for _ in range(2):
        new = client.post(f"{old}/link").location
        assert (client.get(old).status_code, client.get(new).status_code, host_link(database)) == (403, 200, new)
        old = new


@pytest.mark.slow
def test_the_server_prints_the_link_to_a_terminal(sqlite_url):
    """That it prints none to a log is shown where the recipe is played through."""
    screen, terminal = pty.openpty()
    with (
        open(screen, errors="replace") as shown,
        subprocess.Popen(Server(sqlite_url).arguments, stdout=terminal) as run,
    ):
        os.close(terminal)
        try:
            line = next(line for line in shown if "/host/" in line or "Ctrl-C" in line)
        finally:
            run.terminate()
    assert host_link(sqlite_url) in line
