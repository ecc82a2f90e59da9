"""With an invitation code strangers start nothing, whoever has a key needs no code, and what nobody played goes."""

import html
import io
import json
import logging
import re

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.logs import log_without_keys
from companion.core.entry import entry
from companion.games import GAMES
from companion.store.models import GroupRow
from companion.web.context import tables_of
from tests.support.records import finished, gaia, pad, row
from tests.support.web import create, ids, seated, tap

CODE = "Grüne Wiese & 7/8="
SETUP = GAMES["pad"].setup_form.from_setup(pad()["setup"])
DAY = 24 * 60 * 60


@pytest.fixture
def app(make_app):
    return make_app(invite_code=CODE)


def invited(app, code=CODE):
    client = app.test_client()
    assert client.get("/invite", query_string={"code": code}).location == "/"
    return client


def bearer(code):
    return {"Authorization": f"Bearer {code}".encode().decode("latin-1")}


def made(app):
    store = tables_of(app).store
    return len(store.all_tables()) + len(store.in_any_schema(GroupRow))


def answer(client, page, code):
    """Sends the form that asks for the code."""
    fields = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', page.text)
    to = html.unescape(re.search(r'<form [^>]*action="([^"]*)"', page.text)[1])
    return client.post(to, data={name: html.unescape(value) for name, value in fields} | {"invitation": code})


def test_no_route_without_a_key_makes_anything_for_a_stranger(app, client):
    """Every route is tried, so that a new one cannot forget to ask."""
    paths = [
        rule.rule.replace("<game_id>", game)
        for rule in app.url_map.iter_rules()
        for game in ("pad", "truckin")
        if "POST" in rule.methods and rule.arguments <= {"game_id"}
    ]

    def makers(client):
        found = set()
        for path in paths:
            before, file = made(app), (io.BytesIO(json.dumps(pad()).encode()), "pad.json")
            client.post(path, data=SETUP | {"name": "Club", "record": file, "after": "0" * 32})
            client.post(path, json=pad())
            client.post(path, json={"name": "Club"})
            found |= {path} if made(app) > before else set()
        return found

    assert makers(client) == set()
    assert makers(invited(app)) >= {"/api/tables", "/api/groups", "/groups", "/import", "/demo/truckin", "/new/pad"}


@pytest.mark.parametrize(("path", "body"), [("/api/tables", pad()), ("/api/groups", {"name": "Club"})])
def test_a_program_sends_the_code_as_a_bearer(client, path, body):
    for headers in ({}, bearer(""), bearer(CODE[:-1]), bearer(CODE.lower()), {"Authorization": "Basic eDp5"}):
        reply = client.post(path, json=body, headers=headers)
        assert (reply.status_code, reply.json["code"]) == (403, "invite-needed")
    assert client.post(path, json=body, headers=bearer(CODE)).status_code == 201


def test_a_form_goes_on_once_the_code_is_in_and_the_phone_is_not_asked_again(app, client):
    asked = client.post("/groups", data={"name": 'The "Club"'})
    again = answer(client, asked, "a guess")
    assert (asked.status_code, again.status_code, made(app)) == (403, 403, 0)
    key = answer(client, again, f" {CODE} ").location.split("/")[2]
    assert client.get(f"/api/groups/{key}").json["name"] == 'The "Club"'
    assert client.post("/new/pad", data=SETUP).status_code == 303


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("GRU\u0308NE  wiese & 7/8=", 303),
        ("grüne-wiese\u2013& \uff17/8=\u200b", 303),
        ("Come! https://table.test/invite?code=Gr%C3%BCne+Wiese+%26+7/8%3D see you", 303),
        ("Grune Wiese & 7/8=", 403),
        ("https://table.test/invite?code=Gr%C3%BCne", 403),
        ("-", 403),
    ],
)
def test_a_person_types_the_code_as_heard_or_pastes_its_link(client, typed, status):
    assert answer(client, client.get("/new/pad"), typed).status_code == status


def test_the_link_can_be_pasted_where_other_links_are(client):
    pasted = {"code": "https://table.test/invite?code=Gr%C3%BCne+Wiese+%26+7/8%3D"}
    assert client.post("/join", data=pasted, follow_redirects=True).request.path == "/"
    assert client.get("/new/pad").status_code == 200


def test_a_setup_outlasts_the_limit_on_wrong_codes(make_app):
    app = make_app(invite_code=CODE, wrong_invitations="1/hour")
    client = app.test_client()
    waiting = answer(client, answer(client, client.post("/new/pad", data=SETUP), "a guess"), CODE)
    assert waiting.status_code == 429
    client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    assert (answer(client, waiting, CODE).status_code, made(app)) == (303, 1)


def test_the_setup_page_asks_first_and_the_code_leads_to_no_other_site(client):
    assert answer(client, client.get("/new/gaia?sheet"), CODE).location == "/new/gaia?sheet"
    for then in ("//table.test", "https://table.test/new/", "/new/\r\nX: y"):
        assert client.post("/invite", query_string={"then": then}, data={"invitation": CODE}).location == "/"


def test_a_key_needs_no_code_except_to_start_a_group(app, client):
    host = invited(app)
    key, group = create(host, pad()), host.post("/api/groups", json={"name": "Club"}).json["key"]
    assert tap(seated(app, key, 0), key, row(1, 2, 3)).status_code == 200
    assert {client.get(page).status_code for page in (f"/t/{key}/rematch", f"/g/{group}/start?title=Azul")} == {200}
    assert client.post("/new/pad", data=SETUP | {"after": key}).status_code == 303
    assert client.post("/new/pad", data=SETUP | {"group": group}).status_code == 303
    assert client.post(f"/api/groups/{group}/plays", json=finished(pad(row(1, 2, 3)))).json["added"] == 1
    before = made(app)
    assert client.post("/new/pad", data=SETUP | {"after": tables_of(app).open(key).watch_key}).status_code == 403
    assert client.post(f"/t/{key}/group", data={"name": "Mine"}).status_code == 403
    assert made(app) == before


def test_the_cookie_holds_no_code_and_lapses_with_it(app, make_app):
    with (phone := invited(app)).session_transaction() as session:
        assert "Wiese" not in repr(dict(session))
    cookie = phone.get_cookie(app.config["SESSION_COOKIE_NAME"])
    for code, status in ((CODE, 200), ("another", 403)):
        (later := make_app(invite_code=code).test_client()).set_cookie(cookie.key, cookie.value)
        assert later.get("/new/pad").status_code == status


@pytest.mark.parametrize(
    ("guesser", "neighbour", "other"),
    [("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1")],
)
def test_wrong_codes_are_limited_by_network_however_they_come(make_app, guesser, neighbour, other):
    client = make_app(invite_code=CODE, proxies=1, wrong_invitations="3/hour").test_client(use_cookies=False)

    def right_from(address):
        return client.post("/api/tables", json=pad(), headers=bearer(CODE) | {"X-Forwarded-For": address}).status_code

    at = {"X-Forwarded-For": guesser}
    client.get("/invite?code=a", headers=at)
    client.post("/groups", data={"invitation": "b"}, headers=at)
    assert [right_from(guesser), right_from(guesser)] == [201, 201]
    client.post("/api/groups", headers=at | bearer("c"))
    assert [right_from(guesser), right_from(neighbour), right_from(other)] == [429, 429, 201]


def test_a_blank_code_is_refused(sqlite_url):
    refused = CliRunner().invoke(main, ["--host", "127.0.0.1", "--database", sqlite_url, "--invite-code", " "])
    assert (refused.exit_code, "--invite-code" in refused.output) == (2, True)


def test_the_log_holds_no_invitation(capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    log_without_keys()
    for address in ("/invite?code=green meadow", "/host/x/qr.svg?path=/invite?code%3Dgreen"):
        logging.error("Error handling request GET %s", address)
    logged = capsys.readouterr().err
    assert (logged.count("Error handling"), "green" in logged, "meadow" in logged) == (2, False, False)


def test_cookies_are_secure_over_https_and_search_engines_stay_out(make_app):
    client = make_app(proxies=1).test_client(use_cookies=False)
    assert "Secure" in client.get("/", headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    assert "Secure" not in client.get("/").headers["Set-Cookie"]
    assert client.get("/robots.txt").text.split() == ["User-agent:", "*", "Disallow:", "/"]


def test_only_idle_demos_and_empty_tables_outside_groups_are_cleared_away(make_app, database):
    app = make_app(database, invite_code=CODE)
    tables, phone, points = tables_of(app), invited(app), entry("points", 0, vp=1)
    start = tables.clock()
    keys = {name: create(phone, gaia()) for name in ("empty", "seated", "undone", "tapped", "grouped", "in use")}
    keys |= {"demo": create(phone, gaia(points) | {"demo": True}), "imported": create(phone, gaia(points))}
    keys["played demo"] = create(phone, gaia(points) | {"demo": True})
    for name in ("seated", "demo"):
        seated(app, keys[name], 0)
    for name in ("undone", "tapped", "played demo"):
        tap(phone, keys[name], points)
    assert tap(phone, keys["undone"], op="undo", targets=ids(phone, keys["undone"])).status_code == 200
    phone.post(f"/t/{keys['grouped']}/group", data={"name": "Club"})

    def gone(app, days):
        tables_of(app).clock = lambda: start + days * DAY
        return {name for name, key in keys.items() if app.test_client().get(f"/api/tables/{key}").status_code == 404}

    assert gone(app, 29) == set()
    seated(app, keys["in use"], 0)
    assert gone(make_app(database), 31) == set()
    assert gone(app, 31) == {"empty", "seated", "demo"}
    assert gone(app, 3000) == {"empty", "seated", "demo", "in use"}
