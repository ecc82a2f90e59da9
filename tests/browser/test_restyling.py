"""One careless selector makes a phone style its whole page again at every update, which no screen shows."""

import json

from companion.core.entry import entry
from tests.support.stocks import stocked


def test_a_point_by_hand_restyles_only_a_few_elements(phone, server):
    key = server.create(stocked())
    phone.sit(key, "Ann").holds_its_sheets()
    chromium = phone.context.browser
    chromium.start_tracing(page=phone.page, categories=["devtools.timeline"])
    server.add(key, entry("points", 1, vp=1))
    phone.shows_points(10, 11)
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < 100
