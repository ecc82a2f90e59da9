import io
import logging
from contextlib import ExitStack

import pytest

from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.records import finished, gaia, random_gaia, random_truckin
from tests.support.web import create, seated, sheets_in


def test_the_watch_key_opens_no_route_that_writes(app, client):
    table = tables_of(app).open(create(client, gaia()))
    bodies = [entry("points", 0, vp=1), {"id": "a", "entries": [entry("points", 0, vp=1)]}]
    keyed = [rule for rule in app.url_map.iter_rules() if "key" in rule.arguments]
    for rule in keyed:
        path = rule.rule.replace("<any(t, w):access>", "t").replace("<key>", table.watch_key).replace("<name>", "log")
        for body in bodies:
            assert client.open(path, method="POST" if "POST" in rule.methods else "GET", json=body).status_code == 404
            assert client.post(path.replace("/t/", "/w/"), json=body).status_code in (404, 405)
    assert len(keyed) > 10
    assert tables_of(app).open(table.key).version == table.version


@pytest.mark.parametrize("record", [random_gaia(1, 2), finished(random_gaia(1, 2)), random_truckin(1)])
def test_a_watcher_never_sees_the_playing_key(app, client, record):
    table = tables_of(app).open(create(client, record))
    code, watcher = tables_of(app).join_code(table), app.test_client()
    page = watcher.get(f"/w/{table.watch_key}").text
    named = ("invite", "menu", "more", "seats", "entry", "points")
    paths = [*sheets_in(page), *(f"/w/{table.watch_key}/sheet/{name}" for name in named), "/"]
    with watcher.get(f"/w/{table.watch_key}/events") as stream:
        seen = page + next(stream.response).decode() + "".join(watcher.get(path).text for path in paths)
    assert table.key not in seen and code not in seen
    assert "data-tap" not in seen


def test_a_home_page_lists_only_its_own_phone_s_tables(app, client):
    key = create(client, gaia())
    client.get(f"/t/{key}")
    assert key in client.get("/").text
    assert key not in app.test_client().get("/").text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_posts_from_other_sites_are_refused(client, headers):
    assert client.post("/api/tables", json=gaia(), headers=headers).status_code == 403
    assert client.post("/demo/gaia", headers=headers).status_code == 403
    assert client.post("/api/tables", json=gaia(), headers={"Origin": "http://localhost"}).status_code == 201


def test_pages_carry_a_strict_policy_and_keep_their_address_to_themselves(client):
    headers = client.get(f"/t/{create(client, gaia())}").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("same-origin", "no-store")
    assert "HttpOnly" in headers["Set-Cookie"] and "SameSite=Lax" in headers["Set-Cookie"]


def test_a_crash_logs_no_key_and_shows_no_traceback(app, client, monkeypatch, caplog):
    key = create(client, gaia())
    monkeypatch.setattr(tables_of(app).store, "changes", lambda *_: 1 / 0)
    with caplog.at_level(logging.ERROR):
        reply = client.get(f"/t/{key}")
    assert (reply.status_code, "Traceback" in reply.text) == (500, False)
    assert "ZeroDivisionError" in caplog.text and key not in caplog.text


def test_wrong_codes_are_limited_but_right_ones_are_not_counted(make_app):
    app = make_app(wrong_codes="3/minute")
    client, tables = app.test_client(), tables_of(app)
    code = tables.join_code(tables.open(create(client, gaia())))
    tries = [code] * 5 + ["000000"] * 3 + [code]
    assert [client.post("/join", data={"code": typed}).status_code for typed in tries] == [303] * 5 + [404] * 3 + [429]
    assert client.post("/join", data={"code": code}, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 303


@pytest.mark.parametrize(("proxies", "second"), [(0, 429), (1, 201)])
def test_forwarded_addresses_count_only_when_configured(make_app, proxies, second):
    client = make_app(new_tables="1/hour", proxies=proxies).test_client()
    replies = [client.post("/api/tables", json=gaia(), headers={"X-Forwarded-For": f"127.0.0.{n}"}) for n in (2, 3)]
    assert [reply.status_code for reply in replies] == [201, second]


def test_large_bodies_are_refused(client):
    key = create(client, gaia())
    assert client.post(f"/api/tables/{key}/entries", data=b" " * 70_000).status_code == 413
    assert client.post("/api/tables", data=b" " * 16_000_001).status_code == 413


@pytest.mark.parametrize("limit", ["most_streams", "most_streams_a_table"])
def test_streams_are_capped_and_given_back(make_app, limit):
    client = make_app(**{limit: 1}).test_client()
    path = f"/t/{create(client, gaia())}/events"
    for _ in range(2):
        with client.get(path) as stream:
            assert b"event: change" in next(stream.response)
            assert client.get(path).status_code == 503


@pytest.mark.parametrize(("limit", "most"), [("most_streams", 4), ("most_streams_a_table", 2)])
def test_onlookers_cannot_shut_players_out(make_app, limit, most):
    app = make_app(**{limit: most})
    key = create(app.test_client(), gaia())
    with ExitStack() as streams:

        def status(client, path):
            stream = streams.enter_context(client.get(path))
            next(iter(stream.response))
            return stream.status_code

        watching = [status(app.test_client(), f"/w/{tables_of(app).open(key).watch_key}/events") for _ in range(3)]
        looking_on = [status(app.test_client(), f"/t/{key}/events") for _ in range(3)]
        assert (watching, looking_on[-1]) == ([200, 200, 503], 503)
        assert [status(seated(app, key, seat), f"/t/{key}/events") for seat in (0, 1)] == [200, 200]


def test_one_phone_s_wrong_codes_lock_no_other_out_and_workers_count_together(make_app, database):
    workers = [make_app(database, wrong_codes="4/minute", wrong_codes_an_address="6/minute") for _ in range(2)]
    tables = tables_of(workers[0])
    code = tables.join_code(tables.open(create(workers[0].test_client(), gaia())))

    def phone():
        clients, name = [worker.test_client() for worker in workers], workers[0].config["SESSION_COOKIE_NAME"]
        clients[0].get("/")
        clients[1].set_cookie(name, clients[0].get_cookie(name).value)
        return lambda *codes: [clients[n % 2].post("/join", data={"code": c}).status_code for n, c in enumerate(codes)]

    assert phone()(*["000000"] * 5) == [404] * 4 + [429]
    assert phone()(code, "000000", "000000", code) == [303, 404, 404, 429]
    later = tables.clock() + 61
    tables.clock = lambda: later
    assert phone()(code) == [303]


@pytest.mark.parametrize(("size", "status"), [(64_000, 201), (64_001, 413), (90_000, 413)])
def test_a_chunked_body_is_taken_whole_or_refused(client, size, status):
    body = io.BytesIO(b'{"kind": "points", "seat": 0, "vp": 1}'.ljust(size))
    chunked = {"wsgi.input": body, "wsgi.input_terminated": True, "HTTP_TRANSFER_ENCODING": "chunked"}
    reply = client.post(f"/api/tables/{create(client, gaia())}/entries", environ_overrides=chunked)
    assert reply.status_code == status
