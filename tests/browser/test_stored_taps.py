"""Taps that an earlier release left waiting on a phone are sent by today's page, and count once."""

import time

import pytest

from tests.support.records import gaia_begun

STEP = {"kind": "research", "seat": 0, "track": "economy"}
POINTS = {"kind": "points", "seat": 0, "vp": 4}
# What each release stored beside the entries: in the tap, and around it.
RELEASES = {"1.0.0": ({}, {}), "2.0.0": ({"corrections": 0}, {"untried": False})}


@pytest.mark.parametrize("release", RELEASES)
def test_they_arrive_in_their_order_with_their_undo(phone, server, release):
    key, (in_the_tap, around_it) = server.create(gaia_begun()), RELEASES[release]
    phase, before = phone.sit(key, "Ann").page.locator("#table").get_attribute("data-phase"), len(server.entries(key))
    taps = {"c": {"entries": [STEP]}, "b": {"entries": [POINTS]}, "a": {"op": "undo", "targets": ["c"]}}
    for order, (tap_id, tap) in enumerate(taps.items(), 1):
        tap |= {"phase": phase, "id": tap_id, **in_the_tap}
        item = {"tap": tap, "label": "A tap", "text": "", "order": order, "made": int(time.time() * 1000), **around_it}
        phone.page.evaluate(
            "([key, item]) => (localStorage[key] = JSON.stringify(item))", [f"tap:/t/{key}:{tap_id}", item]
        )
    phone.open(f"/t/{key}").until("!Object.keys(localStorage).some((key) => key.startsWith('tap:'))")
    assert [(sent["id"], sent["by"]) for sent in server.entries(key)[before:]] == [("b", 0)]
    phone.shows_points(14, 10)
