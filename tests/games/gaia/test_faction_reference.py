"""What Rules says of each faction."""

import pytest

from companion.games.gaia import GAIA

FACTIONS = {str(name): str(text) for topic in GAIA.reference() for name, text in topic.terms}


@pytest.mark.parametrize(
    ("faction", "stock", "institute"),
    [
        ("Terrans", "15 credits, 4 ore, 3 knowledge and 1 QIC", "1 power to convert"),
        ("Xenos", "15 credits, 4 ore, 3 knowledge and 2 QIC", "1 less power value"),
        ("Hadsch Hallas", "15 credits, 4 ore, 3 knowledge and 1 QIC", "4 credits buy a QIC"),
        ("Lantids", "13 credits, 4 ore, 3 knowledge and 1 QIC", "shared planet pays 2 knowledge"),
    ],
)
def test_a_faction_has_its_stock_and_its_institute(faction, stock, institute):
    assert stock in FACTIONS[faction]
    assert institute in FACTIONS[faction]
