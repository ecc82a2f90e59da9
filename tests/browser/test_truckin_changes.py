"""Playing Space Truckin' on with other rules and routes."""

import re

from playwright.sync_api import expect

from tests.support.records import random_truckin


def test_the_setup_page_leads_to_changes_that_leave_the_scores_alone(new_phone, server):
    key = server.create(random_truckin(1, 36, cards=True, draws=4, rounds=15))
    scores = [player["score"] for player in server.summary(key)["players"]]
    ann = new_phone(size=(390, 664)).sit(key, "Ann")
    ann.taps_through("Menu", "This table", "Correct the setup")
    expect(ann.page.get_by_text("As written")).to_be_hidden()
    ann.tap("Change from now on").shows("stays as it is", "#sheet")
    ann.tap("As written").shows("From now on: no last round; 1 card a draw", "#foot")
    ann.taps_through("Menu", "Change from now on", "Altair", "Altair–Cygnus")
    ann.tap("Close the route")
    expect(ann.page.locator("#region-route-0")).to_have_count(0)
    ann.taps_through("Menu", "Change from now on", "Altair", "Bellara", "Length +1", "Open the route")
    expect(ann.page.locator("#region-route-100 > g")).to_have_attribute("data-says", re.compile("length 3, free"))
    ann.shows_points(*scores)
