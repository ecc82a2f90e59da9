"""The tabs and the line of news, which every game's screen has."""

import re

from companion.core.entry import entry
from tests.support.records import gaia, gaia_begun
from tests.support.web import create, seated, text_of


def page(app, key, seat):
    return seated(app, key, seat).get(f"/t/{key}").text


def lit_tabs(html):
    return [text_of(tab).split()[:3] for tab in re.findall(r'(?s)<button[^>]*class="tone-\S+ turn.*?</button>', html)]


def test_the_tab_of_whoever_is_to_move_is_lit_on_every_phone(app, client):
    key = create(client, gaia_begun(entry("research", 0, track="science")))
    assert lit_tabs(page(app, key, 0)) == [["Bo", "to", "move"]]
    assert lit_tabs(page(app, key, 1)) == [["Bo", "Your", "turn"]]


def test_the_setup_has_turns_too(app, client):
    assert lit_tabs(page(app, create(client, gaia()), 0)) == [["Ann", "Your", "turn"]]


def test_the_line_says_what_another_player_has_just_done(app, client):
    html = page(app, create(client, gaia_begun(entry("pass", 1))), 0)
    assert "Bo passed" in text_of(html[html.index('<div id="lately">') : html.index('id="dock"')])
