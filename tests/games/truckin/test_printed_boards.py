"""A table may have printed its board, so its planets stay where they are."""

import json
from random import Random
from statistics import correlation

import pytest

from companion.core.kit import Refusal
from companion.games.truckin import TRUCKIN
from companion.games.truckin.view.layout import layout_of
from tests.games.truckin.test_setup_form import FORM, filled
from tests.support.records import random_truckin, truckin


def drawn(setup):
    return layout_of(TRUCKIN.parse_setup(json.loads(json.dumps(setup))))


def rematch(setup, **changes):
    return FORM.to_setup(FORM.rematch(FORM.from_setup(setup)) | changes, Random(5))


def test_a_stored_table_has_its_planets_where_an_earlier_release_printed_them():
    assert drawn(truckin()["setup"]).planets == (312 + 176j, 310 + 54j, 192 + 125j, 43 + 96j)
    authors = drawn(random_truckin(1, 0)["setup"]).planets
    assert authors[:5] == (194 + 328j, 142 + 88j, 244 + 230j, 42 + 38j, 336 + 297j)
    assert authors[5:] == (145 + 198j, 250 + 114j, 38 + 271j, 336 + 39j)


def test_a_new_table_in_the_author_s_galaxy_keeps_a_map_that_follows_its_lengths():
    setup = FORM.to_setup(filled(galaxy=""), Random(0))
    spans = [abs(route.end - route.start) for route in drawn(setup).routes]
    assert setup["map"]
    assert correlation([route["length"] for route in setup["routes"]], spans) > 0.4


def test_a_rematch_on_a_board_of_one_s_own_has_the_same_map():
    edited = FORM.to_setup(FORM.act(filled(), "edit-board", Random(2)), Random(2))
    corrected = FORM.corrected(edited, FORM.from_setup(edited) | {"routes.0.length": "9"}, Random(1))
    assert drawn(corrected).planets == drawn(edited).planets
    for setup in (edited, corrected, truckin()["setup"]):
        assert drawn(rematch(setup)) == drawn(setup)


def test_a_board_whose_routes_are_edited_before_a_rematch_is_drawn_anew():
    setup = truckin()["setup"]
    assert drawn(rematch(setup, **{"routes.0.length": "9"})).planets != drawn(setup).planets


def test_a_damaged_map_is_refused():
    with pytest.raises(Refusal):
        rematch(truckin()["setup"], map="{")
