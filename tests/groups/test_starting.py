import html
import re

import pytest

from tests.support.forms import forms_in


@pytest.mark.parametrize("game", ["gaia", "truckin"])
def test_a_game_whose_title_is_translated_is_still_that_game(client, game):
    key = client.post("/api/groups", json={"name": "Tuesdays"}).json["key"]
    client.set_cookie("language", "ko")
    page = client.get(f"/g/{key}/start").text
    link = re.search(rf'href="([^"]*)">\s*<img class="thumb" src="/static/games/{game}', page)[1]
    assert f'action="/new/{game}"' in client.get(html.unescape(link)).text


def test_a_game_can_be_typed_in_the_phone_s_language(group):
    group.client.set_cookie("language", "fr")
    assert 'action="/new/gaia"' in group.get("/start?title=projet gaia")


def test_a_score_sheet_leaves_the_next_table_its_usual_options(group):
    fields = {"players.0.name": "Ann", "players.1.name": "Bo", "options.score_sheet": "on", "group": group.key}
    assert group.client.post("/new/truckin", data=fields).status_code == 303
    form = forms_in(group.get("/start?title=Space Truckin'"))["/new/truckin"]
    assert (form["length"], form["options.cards"], form["galaxy"]) == (["short"], ["on"], ["new"])
