"""Users' text cannot turn the words and figures around it."""

import html
import re

import pytest

from companion.core.entry import entry
from companion.core.words import isolated
from tests.support.records import finished, random_gaia, random_truckin
from tests.support.web import create, seated, sheets_in, tap

NAMES = ("\u202eAnn", "דן", "\u2069\u202eעלי", "\u202e")


def galaxy():
    record = random_truckin(1, 25, NAMES, ("אדום", "\u202eblue"))
    for planet, name in zip(record["setup"]["planets"], ("מאדים", "\u202eMars"), strict=False):
        planet["name"] = name
    return record


def test_only_text_that_needs_it_is_isolated():
    assert [isolated(name) for name in ("Zoë", *NAMES[:3])] == ["Zoë", "Ann", "\u2068דן\u2069", "\u2068עלי\u2069"]


@pytest.mark.slow
@pytest.mark.parametrize("record", [random_gaia(1, 2, names=NAMES), galaxy()], ids=["gaia", "truckin"])
def test_no_screen_holds_a_name_that_can_reorder_its_line(app, client, record):
    record = record | {"entries": [*record["entries"], entry("points", 0, vp=12, note=NAMES[2], by=NAMES[2])]}
    pages = []
    for key in (create(client, record), create(client, finished(record))):
        phone = seated(app, key, 1)
        tap(phone, key, entry("points", 0, vp=12, note=NAMES[2]))
        paths = ["/", *(f"/t/{key}{page}" for page in ("", "/screen", "/setup", "/delete", "/print"))]
        for path in paths:
            pages.append(phone.get(path).text)
            paths += [found for found in sheets_in(pages[-1]) if found not in paths and len(paths) < 150]
        assert [player["name"] for player in client.get(f"/api/tables/{key}").json["players"]] == list(NAMES)
    for page in pages:
        # A player's mark is a box of its own, with one letter in it.
        page = re.sub(r"<span class=.(mark|owner).*?</span>|<(text|tspan)[^>]*>\w(?=<)|<[^>]*>", " ", page)
        outside = re.sub("\u2068[^\u2069\u202e]*\u2069", "", html.unescape(page))
        assert re.findall(".{0,30}[\u202e\u2069\u05d0-\u05ea].{0,30}", outside) == []
