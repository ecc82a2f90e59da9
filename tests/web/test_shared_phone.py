"""One phone that goes round a table of Gaia Project."""

import re

from companion.core.entry import entry
from tests.support.records import gaia_begun
from tests.support.web import create, seated, tap


def logs_for(phone, key):
    return int(re.search(r'data-seat="(\d)"', phone.get(f"/t/{key}").text)[1])


def step(seat):
    return entry("research", seat, track="economy")


def test_the_only_phone_follows_the_turn_once_it_has_logged_a_move_for_another(app, client):
    key = create(client, gaia_begun())
    phone, seats = seated(app, key, 0), []
    lab = [entry("upgrade", 1, planet="1-volcanic", to=to) for to in ("trading-station", "lab")]
    for entries in ([entry("points", 1, vp=1)], [step(0)], [step(1)], [step(0)], lab, [step(0)]):
        tap(phone, key, *entries)
        seats.append(logs_for(phone, key))
    assert seats == [0, 0, 0, 1, 1, 1]  # after the lab, its tile is still due
    assert "for Bo" in phone.get(f"/t/{key}/sheet/research?seat=1").text
    assert "for Ann" in phone.get(f"/t/{key}/sheet/research").text
    seated(app, key, 1)
    assert logs_for(phone, key) == 0


def test_the_phone_stays_with_a_player_who_undoes_its_first_move_for_another(app, client):
    key = create(client, gaia_begun(step(0)))
    phone = seated(app, key, 0)
    tap(phone, key, step(1), id="a")
    tap(phone, key, op="undo", targets=["a"])
    assert logs_for(phone, key) == 1
