from random import Random

import pytest

from companion.games.truckin import TRUCKIN
from companion.games.truckin.new_galaxy import SHORT_GAMES, could_be_dealt
from tests.support.records import NAMES

FORM = TRUCKIN.setup_form


def filled(players=3, **fields):
    return FORM.blank() | {f"players.{row}.name": name for row, name in enumerate(NAMES[:players])} | fields


def hands(setup):
    return {player["name"]: player.get("hand") for player in setup["players"]}


@pytest.mark.parametrize("players", SHORT_GAMES)
def test_a_new_table_is_a_short_game_with_four_cards_each(players):
    setup = FORM.to_setup(filled(players, fill=""), Random(0))
    assert setup["options"] == {"cards": True, **SHORT_GAMES[players]}
    assert [sum(hand.values()) for hand in hands(setup).values()] == [4] * players
    assert setup["options"]["rounds"] % players == 0
    assert FORM.corrected(setup, FORM.from_setup(setup), Random(1)) == setup


def test_the_rules_as_written_on_paper_and_figures_of_one_s_own():
    written = FORM.to_setup(filled(length="written", **{"options.cards": ""}), Random(0))
    assert (written["options"], set(hands(written).values())) == ({}, {None})
    assert FORM.corrected(written, FORM.from_setup(written), Random(1)) == written
    assert FORM.to_setup(filled(**{"options.rounds": "3"}), Random(0))["options"]["rounds"] == 3


def test_the_author_s_galaxy_stays_a_choice_through_a_rematch():
    for galaxy in ("", "new"):
        first = FORM.to_setup(filled(galaxy=galaxy), Random(0))
        again = FORM.to_setup(FORM.rematch(FORM.from_setup(first)), Random(1))
        assert [could_be_dealt(first), could_be_dealt(again)] == [not galaxy] * 2
        assert again["routes"] != first["routes"]


def test_a_short_game_with_its_own_rounds_is_still_a_short_game_in_its_rematch():
    again = FORM.rematch(FORM.from_setup(FORM.to_setup(filled(**{"options.rounds": "3"}), Random(0))))
    assert (again["length"], again["options.rounds"], again.get("options.draws")) == ("short", "3", None)


def test_no_correction_deals_a_hand_again():
    setup = FORM.to_setup(filled(), Random(0))
    on_paper = FORM.corrected(setup, FORM.from_setup(setup) | {"options.cards": ""}, Random(1))
    free = next(str(n) for n in range(9) if n not in [player["home"] for player in setup["players"]])
    changes = {"options.cards": "on", "players.0.name": "", "players.3.name": "Di", "players.3.home": free}
    now = hands(FORM.corrected(on_paper, FORM.from_setup(on_paper) | changes, Random(2)))
    assert sum(now.pop("Di").values()) == 4
    assert now == dict(list(hands(setup).items())[1:])


def test_a_rematch_keeps_an_edited_board_and_deals_any_other_anew():
    def again(setup):
        return FORM.to_setup(FORM.rematch(FORM.from_setup(setup)), Random(5))

    dealt = FORM.to_setup(filled(), Random(0))
    assert (again(dealt)["routes"] != dealt["routes"], again(dealt)["options"]) == (True, dealt["options"])
    length = {"routes.0.length": "2" if dealt["routes"][0]["length"] > 2 else "3"}
    corrected = FORM.corrected(dealt, FORM.from_setup(dealt) | length, Random(1))
    edited = FORM.to_setup(FORM.act(filled(), "edit-board", Random(2)), Random(2))
    of_version_1 = FORM.to_setup(filled(galaxy=""), Random(0))
    del of_version_1["map"]
    of_version_1["routes"].append({"a": 0, "b": 1, "length": 2})
    for setup in (corrected, edited, of_version_1):
        assert (again(setup)["planets"], again(setup)["routes"]) == (setup["planets"], setup["routes"])
        assert hands(again(setup)) != hands(setup)
