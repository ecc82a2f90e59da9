"""Pasting a link on the home page, which is how it reaches an app on the iOS home screen."""

import pytest

from tests.support.records import gaia
from tests.support.web import create

KEY = "0123456789abcdef" * 2


def test_a_pasted_link_brings_its_group_to_a_phone_with_cookies_of_its_own(app, client):
    link = client.post("/groups", data={"name": "Tuesdays"}).location
    home_screen = app.test_client()
    assert "Tuesdays" not in home_screen.get("/").text
    home_screen.post("/join", data={"code": f"Our group: http://games.test:8000{link}."}, follow_redirects=True)
    assert "Tuesdays" in home_screen.get("/").text


@pytest.mark.parametrize("access", "twgr")
def test_a_link_of_any_kind_leads_to_this_server_only(client, access):
    reply = client.post("/join", data={"code": f"https://elsewhere.test/{access}/{KEY.upper()}/more?x=1"})
    assert (reply.status_code, reply.location) == (303, f"/{access}/{KEY}")


def test_half_a_link_gets_a_sentence_and_stays_in_the_field(client):
    half = f"http://games.test/t/{create(client, gaia())[:20]}"
    reply = client.post("/join", data={"code": half})
    assert (reply.status_code, "not the whole link" in reply.text, half in reply.text) == (404, True, True)
