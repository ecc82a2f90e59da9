"""The boards light only what the rules allow, and offer no conversion that is a loss."""

import pytest

from companion.games.gaia import GAIA
from tests.support.fleet_moves import sheet
from tests.support.gaia_moves import federation, has, levels
from tests.support.records import replay_of
from tests.support.stocks import convert, stocked


@pytest.mark.parametrize(
    ("record", "lit"),
    [
        (stocked(levels(navigation=4)), False),
        (stocked(levels(navigation=4), federation("7-ore")), True),
        (stocked(ann="baltaks"), False),
        (stocked(has("2-ice", "institute"), ann="baltaks"), True),
    ],
)
def test_a_step_that_needs_a_green_token_or_the_institute_is_lit_only_with_it(record, lit):
    _, step = sheet(record, "research").data.steps["navigation"]
    assert step.to and step.primary == lit


@pytest.mark.parametrize(("building", "offered"), [("lab", False), ("action-academy", True)])
def test_the_gleens_can_buy_a_qic_only_once_they_would_get_one(building, offered):
    offers = GAIA.offers(replay_of(stocked(has("2-ice", building), ann="gleens")).state, 0)
    assert (convert("power", "qic") in [one.entries[-1] for one in offers]) == offered
