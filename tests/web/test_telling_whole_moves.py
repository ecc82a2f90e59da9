"""What the screens say of a whole move, its payment and its player."""

import html
import json
import re
from urllib.parse import urlencode

import pytest

from companion.core.entry import entry
from tests.support.gaia_moves import counted
from tests.support.stocks import convert, stocked
from tests.support.web import seated, text_of
from tests.web.test_changing_whole_moves import BURN, ONE_SHORT, STEPS, sheet
from tests.web.test_whole_moves import CHARGE, FAR, NEAR, Table


def lately(phone, key):
    return text_of(re.search(r'id="lately">(.*?</p>)', phone.get(f"/t/{key}").text, re.DOTALL)[1])


def test_the_receipt_tells_the_burn_and_the_action(app):
    table = Table(app, stocked(ONE_SHORT))
    table.tap(BURN, STEPS, NEAR)
    told = lately(table.phone, table.key)
    assert [part for part in ("built a mine", "burn", "used an action", "5 power") if part not in told] == []


def test_the_receipt_has_the_warning_of_the_action(app):
    table = Table(app, stocked(counted(bowl_3=0)))
    table.tap(STEPS)
    [warning, *_] = re.findall(r'<small class="bad">(.*?)</small>', table.phone.get(f"/t/{table.key}").text)
    table = Table(app, stocked(counted(bowl_3=0)))
    table.tap(STEPS, NEAR)
    assert text_of(warning) in lately(table.phone, table.key)


def test_the_news_is_the_mine_and_not_its_free_charge(app):
    table = Table(app, stocked())
    table.tap(NEAR)
    assert table.logged == [NEAR, CHARGE]
    assert "built a mine" in lately(seated(app, table.key, 1), table.key)


def test_a_drawn_federation_has_a_payment_for_each_number_of_satellites(app):
    table = Table(app, stocked(counted(ore=1, qic=0, bowl_1=2, bowl_2=0, bowl_3=0)))
    found = re.findall(r"data-pays='([^']*)'", sheet(table, "federation"))
    assert [json.loads(html.unescape(one)) for one in found] == [[], [], [], [convert("ore", "token")], []]


def test_how_to_pay_does_not_offer_to_change_the_player(app):
    table = Table(app, stocked())
    table.tap(NEAR, id="a")
    page = sheet(table, "pay?" + urlencode({"edit": "a", "seat": 0, "move": json.dumps([FAR])}))
    assert ("Changing" in page, "Whose entry" in page) == (True, False)


def test_a_shared_phone_says_whose_stock_fell_short(app):
    table = Table(app, stocked(counted(ore=0)))
    table.tap(FAR)
    table.tap(entry("research", 1, track="economy"))
    assert "Ann: The stock could not pay" in text_of(table.phone.get(f"/t/{table.key}").text)


@pytest.mark.parametrize("ships", [0, 1])
def test_passing_reminds_of_moving_ships_only_with_a_ship(app, ships):
    table = Table(app, stocked(entry("tally", 0, counts={"ships": ships})))
    assert ("if you have not: move ships" in sheet(table, "pass?seat=0")) == bool(ships)
