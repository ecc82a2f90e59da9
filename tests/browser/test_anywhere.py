"""A game night through the shipped Caddyfile, over HTTPS, on a bad network."""

import re
import shutil
import signal
import sys
from types import SimpleNamespace

import pytest

from tests.support.https import Caddy, SlowNetwork, find_caddy
from tests.support.phone import HOST, Phone, launch
from tests.support.server import ROOT, Server, wait_until
from tests.support.web import host_link

CODE = "green-meadow-kite"
PATHS = "links => links.map((link) => link.pathname)"


def release_in(folder):
    """The command, with static files of its own that an upgrade can change."""
    shutil.copytree(ROOT / "static", folder)
    serve = f"from companion import cli, paths; paths.STATIC = paths.Path({str(folder)!r}); cli.main()"
    return sys.executable, "-c", serve


@pytest.fixture
def new_phone(browser):
    """In a browser that takes Caddy's word for its certificate, as a service worker needs."""
    trusting, phones = launch(SimpleNamespace(chromium=browser.browser_type), "--ignore-certificate-errors"), []

    def new_phone(port):
        phones.append(phone := Phone(trusting, port))
        phone.origin = f"https://{HOST}:{port}"
        return phone

    yield new_phone
    trusting.close()
    assert [error for phone in phones for error in phone.errors] == []


def write_round(phone, *scores):
    # On a dead connection the keypad never gets the fresh copy that `tap` would wait for.
    phone.tap("Add scores", wait=False).until("document.querySelector('#sheet[open] .keypad')")
    for key in " next ".join(map(str, scores)).split():
        phone.tap(phone.page.locator(f'[data-key-of-pad="{key}"]'))
    phone.tap("Save", wait=False)


def test_a_game_night_loses_no_tap_and_logs_no_key(need, new_phone, tmp_path, sqlite_url):
    need(find_caddy(), "Caddy is not installed; set CADDY to its path")
    server = Server(
        sqlite_url, "--proxies", "1", "--invite-code", CODE, command=release_in(tmp_path / "static"), cwd=ROOT
    )
    with server, Caddy(tmp_path, server.port) as caddy, SlowNetwork(caddy.port) as network:
        ann = new_phone(caddy.port).open("/").tap("Start a table", "#pad")
        ann.page.get_by_label("The invitation code").fill(CODE)
        ann.tap("Go on").page.get_by_label("Game", exact=True).fill("Skyjo")
        for number, name in enumerate(("Ann", "Bo"), 1):
            ann.page.get_by_label(f"Player {number}", exact=True).fill(name)
        key = ann.taps_through("Start the table", "Ann").key
        assert [(one["secure"], one["httpOnly"]) for one in ann.context.cookies()] == [(True, True)]

        # Bo has no invitation, and 300 ms of delay.
        bo = new_phone(network.port).sit(key, "Bo").holds_its_sheets()
        write_round(ann, 1, 2)
        bo.shows_points(1, 2)

        with network.changing():
            write_round(bo, 4, 3)
            ann.shows_points(4, 6)
            bo.shows_points(1, 2)
        bo.shows_points(4, 6)

        bo.holds_its_sheets().until("'copied' in document.body.dataset")
        copy = "() => caches.match(location.pathname + '/held').then((copy) => copy?.text())"
        wait_until(lambda: f'\\"version\\":{bo.version}' in (bo.page.evaluate(copy) or "").replace(" ", ""))
        with network.dropped():
            bo.open("/").shows("The server is out of reach")
            assert bo.page.evaluate("[...document.images].every((image) => image.naturalWidth)")
            assert bo.page.locator("main a[href^='/']:not([inert])").evaluate_all(PATHS) == ["/", f"/t/{key}"]
            bo.tap("Continue", wait=False).shows_points(4, 6)
            write_round(bo, 6, 5)
            bo.shows("1 waiting", "#waiting")
        ann.shows_points(9, 12)

        old_build = ann.page.get_attribute("body", "data-build")
        server.signal(signal.SIGTERM)
        assert server.process.wait() == 0
        write_round(ann, 7, 8)
        secrets = f"/t/{key}", host_link(sqlite_url), f"/invite?code={CODE}"
        assert {caddy.request("GET", path).status for path in secrets} == {502}
        (tmp_path / "static/new.css").write_text("")
        server.start()
        for phone in (ann, bo):
            phone.until(f"(document.body?.dataset.build ?? '{old_build}') !== '{old_build}'")
            phone.shows_points(16, 20)
        bo.settle()
        bo.tap("End the game")
        ann.shows("Bo wins")
        home = "() => caches.match('/', { ignoreVary: true }).then((copy) => copy.text())"
        wait_until(lambda: 'id="finished"' in bo.page.evaluate(home))
        assert [sent["kind"] for sent in server.entries(key)] == ["scores"] * 4 + ["finish"]

        session = ann.open("/").context.new_cdp_session(ann.page)
        manifest = session.send("Page.getAppManifest")
        assert (manifest["errors"], '"standalone"' in manifest["data"]) == ([], True)
        for icon in re.findall(r'"src": "(.*?)"', manifest["data"]):
            assert caddy.request("GET", icon).getheader("Content-Type") == "image/png"

        # A guesser cannot pass for many by naming other addresses.
        guesses = [{"Authorization": "Bearer no", "X-Forwarded-For": f"192.0.2.{number}"} for number in range(11)]
        assert [caddy.request("POST", "/api/groups", guess).status for guess in guesses] == [403] * 10 + [429]

        logs = server.output + caddy.log.read_text()
        assert "certificate obtained" in logs
        assert re.findall(rf"[0-9a-f]{{32}}|{CODE}", logs) == []
