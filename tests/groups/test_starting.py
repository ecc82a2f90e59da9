import html
import re

import pytest


@pytest.mark.parametrize("game", ["gaia", "truckin"])
def test_a_game_whose_title_is_translated_is_still_that_game(client, game):
    key = client.post("/api/groups", json={"name": "Tuesdays"}).json["key"]
    client.set_cookie("language", "ko")
    page = client.get(f"/g/{key}/start").text
    link = re.search(rf'href="([^"]*)">\s*<img class="thumb" src="/static/games/{game}', page)[1]
    assert f'action="/new/{game}"' in client.get(html.unescape(link)).text
