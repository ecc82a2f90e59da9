"""Correcting a planet leads to the entries that name it, whatever words the log has for them."""

from companion.core.entry import entry
from tests.support.gaia_moves import BO, deliver, mine, step
from tests.support.records import on_the_map
from tests.support.web import create, ids, seated, sheets_in


def test_the_log_of_a_planet_has_its_entries_and_no_others(app, client):
    about_it = [
        entry("fly", 0, to=[-1, -1]) | {"from": [1, -1]},
        deliver("2-volcanic"),
        entry("receive", BO, take="token", planet="2-volcanic"),
    ]
    key = create(client, on_the_map(entry("ship", 0, planet="2-ice"), mine("1-volcanic"), step("science"), *about_it))
    phone, logged = seated(app, key, 0), ids(client, key)
    [address] = (one for one in sheets_in(phone.get(f"/t/{key}/sheet/place?planet=2-volcanic").text) if "/log" in one)
    page = phone.get(address).text
    # The third entry is Bo's mine there.
    assert [one for one in logged if f'id="log-{one}"' in page] == [logged[2], *logged[-3:]]
    assert "<small>volcanic in sector 2</small>" in page
