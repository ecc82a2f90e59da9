"""A correction asks whose entry it is only where that can matter."""

import re

from companion.core.entry import entry
from tests.support.records import pad, row, truckin_cards
from tests.support.web import create, seated, text_of


def asked(app, client, record, sheet):
    key = create(client, record)
    page = seated(app, key, 0).get(f"/t/{key}/sheet/{sheet}?before=last").text
    assert "Inserting before" in page
    return text_of("".join(re.findall(r'(?s)class="tabs whose".*?</small>(.*?)</div>', page))).split()


def test_a_pad_s_round_is_nobody_s(app, client):
    record = pad(row(1, 2, 3, id="last"))
    assert (asked(app, client, record, "moves"), asked(app, client, record, "scores")) == (["Ann", "Bo", "Cy"], [])


def test_nobody_can_log_for_a_computer(app, client):
    record = truckin_cards(entry("bot", 1, bot="easy"), entry("points", 0, vp=1, id="last"))
    assert asked(app, client, record, "moves") == []


def test_a_player_whom_a_computer_has_replaced_since_can_be_logged_for(app, client):
    assert asked(app, client, truckin_cards(entry("bot", 1, bot="easy", id="last")), "moves") == ["Ann", "Bo"]
