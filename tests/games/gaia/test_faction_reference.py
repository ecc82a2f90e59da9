"""What Rules says of each faction."""

import pytest

from companion.core.messages import id_of
from companion.games.gaia import GAIA
from tests.support.gists import gist
from tests.support.web import text_of

FACTIONS = {id_of(name): text for topic in GAIA.reference() for name, text in topic.terms}


@pytest.mark.parametrize(
    ("faction", "values"),
    [
        ("terrans", "credits=15 ore=4 knowledge=3 qic=1"),
        ("xenos", "credits=15 ore=4 knowledge=3 qic=2"),
        ("hadsch-hallas", "credits=15 ore=4 knowledge=3 qic=1"),
        ("lantids", "credits=13 ore=4 knowledge=3 qic=1"),
    ],
)
def test_a_faction_has_its_stock(faction, values):
    assert values in gist(FACTIONS[faction])


def test_an_institute_s_ability_has_its_value():
    assert gist(FACTIONS["xenos"]).endswith("less=1")
    assert gist(FACTIONS["lantids"]).endswith("knowledge=2")


def test_the_page_has_the_abilities_that_are_only_words(client):
    page = text_of(client.get("/rules/gaia").text)
    assert "1 power to convert" in page and "4 credits buy a QIC" in page
