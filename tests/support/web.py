"""Using the app through Flask's test client."""

import html
import json
import re
from itertools import count

from click.testing import CliRunner

from companion.cli import main

_ids = count()


def create(client, record):
    reply = client.post("/api/tables", json=record)
    assert reply.status_code == 201, reply.json
    return reply.json["key"]


def host_link(database):
    return re.search(r"/host/\w+", CliRunner().invoke(main, ["tables", "--database", database]).stdout)[0]


def tap(client, key, *entries, **fields):
    body = {"id": f"tap{next(_ids)}", **({"entries": entries} if entries else {}), **fields}
    return client.post(f"/t/{key}/taps", json=body)


def seated(app, key, seat):
    client = app.test_client()
    client.get(f"/t/{key}")
    assert tap(client, key, op="sit", seat=seat).status_code == 200
    return client


def ids(client, key):
    return [entry["id"] for entry in client.get(f"/api/tables/{key}/record").json["entries"]]


def points(client, key):
    return [player["vp"] for player in client.get(f"/api/tables/{key}").json["players"]]


def taps_in(page):
    return [json.loads(found) for found in re.findall(r"data-tap='([^']*)'", page)]


def sheets_in(page):
    return [html.unescape(found) for found in re.findall(r'hx-get="([^"]*)"', page)]


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def totals(client, key):
    return [player["score"] for player in client.get(f"/api/tables/{key}").json["players"]]


def answers(reply):
    """The taps that a question offers, by their labels."""
    assert reply.status_code == 409, reply.json
    buttons = re.findall(r"data-tap='([^']*)'[^>]*>([^<]*)<", reply.json["html"])
    return {html.unescape(label).strip(): json.loads(sent) for sent, label in buttons}
