"""What it tells the player to move on the table, and why. A turn is `turn(support, action)`."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.automa.state import automa_of
from tests.support.alone import ANN, AUTOMA, FLEET, alone, first_booster, its, start, turn, under_way
from tests.support.gaia_moves import booster, has, levels, use
from tests.support.gists import gist, lines
from tests.support.records import replay_of

MINE, UPGRADE, COVER, ANY, HIGHEST, FACTION = 4, 11, 14, 17, 15, 9
HOME = its("3-terra")
PASSED = entry("pass", ANN, booster="range")


def reports(record):
    return automa_of(replay_of(record).state).reports


def deeds(record):
    return reports(record)[-1].deeds


def told(record):
    """Each deed's icon, and the values of each of its reasons."""
    return [(deed.icon, [gist(reason.text) for reason in deed.reasons]) for deed in deeds(record)]


def test_a_mine_names_its_hex_and_each_step_of_the_choice():
    # Six planets are within 2, three of them at one step, and the reading takes the first.
    record = under_way(HOME, turn(7, MINE))
    [deed] = deeds(record)
    assert (told(record), deed.at) == ([("mine", ["range=2", "", ""])], (4, -2))
    assert replay_of(record).steps[-1].outcome.deeds and "gaia" in gist(deed.text)


def test_a_remark_is_for_a_satellite_and_for_a_transdim_planet():
    def remark(*entries, **setup):
        return deeds(under_way(*entries, **setup))[-1].remark

    touching, apart = remark(HOME, turn(13, MINE)), remark(HOME, turn(7, MINE))
    both = remark(HOME, turn(13, FACTION), automa="terrans")
    assert touching == "" and len(both.params["parts"]) == 2 and both.params["parts"][1] == apart


@pytest.mark.parametrize(
    ("tile", "standing"),
    [("sectors", [HOME]), ("gaia-planets", [HOME]), ("planet-types", [its("1-desert"), its("4-swamp")])],
)
def test_the_final_tile_is_a_reason_of_its_own(tile, standing):
    def first_reason(tile):
        return deeds(under_way(*standing, turn(7, MINE), final_tiles=[tile, "satellites"]))[0].reasons[1].text

    assert first_reason(tile) not in (None, first_reason("structures"))


def test_each_way_of_reading_has_its_own_reason():
    forwards, backwards = (deeds(under_way(HOME, turn(card, MINE)))[0].reasons[-1].text for card in (7, 13))
    assert forwards != backwards


def test_an_upgrade_in_place_of_a_mine_says_so_first():
    standing = its("5b-ice"), has("5b-transdim"), has("5b-gaia")
    [instead], [usual] = (deeds(under_way(*standing, turn(7, card))) for card in (MINE, UPGRADE))
    assert instead.reasons[1:] == usual.reasons and gist(instead.reasons[0].text) == ""
    assert usual.reasons[0].text.params.keys() == {"old", "new"} and "ice" in gist(usual.text)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([turn(7, ANY)], [("track-gaia", ["", "place=4 count=6"])]),
        ([levels(AUTOMA, gaia=1, science=1), turn(13, HIGHEST)], [("track-gaia", ["", "place=2 count=2"])]),
        # One choice needs no counting.
        ([levels(AUTOMA, gaia=1), turn(7, HIGHEST)], [("track-gaia", [""])]),
        ([levels(AUTOMA, science=4), turn(7, HIGHEST)], [("tile", ["", ""])]),
        ([turn(7, COVER)], [("action", ["", "place=4 count=10"])]),
        ([turn(7, UPGRADE)], [("none", [""])]),
        (
            [HOME, has("3-titanium"), turn(13, FACTION)],
            [("mine", ["range=3", ""]), ("action", ["", "place=2 count=10"])],
        ),
    ],
)
def test_the_reasons_of_each_action(entries, expected):
    assert told(under_way(*entries)) == expected


@pytest.mark.parametrize(
    ("faction", "standing", "reach"),
    [("terrans", HOME, 4), ("xenos", HOME, 2), ("taklons", HOME, 3), ("hadsch-hallas", its("3-terra", "institute"), 3)],
)
def test_the_range_of_each_faction_s_mine(faction, standing, reach):
    assert dict(told(under_way(standing, turn(13, FACTION), automa=faction)))["mine"][0] == f"range={reach}"


def test_a_cover_gives_the_price_by_which_the_action_is_found():
    assert "4" in gist(deeds(under_way(turn(7, COVER)))[0].remark)


def test_a_shuttle_names_its_ship_and_its_place_there():
    record = under_way(entry("explore", ANN, wreck="tf-mars"), turn(6, COVER), **FLEET)
    [deed] = deeds(record)
    assert told(record) == [("tf-mars", ["", "place=1 count=12", ""])]
    assert (deed.at, gist(deed.remark)) == ((-3, 2), "place=2")


def test_the_middle_action_of_a_ship_takes_the_left_one_with_it():
    record = under_way(turn(10, COVER), **FLEET)
    assert told(record) == [("action", ["", "place=3 count=12"]), ("action", [""])]
    assert replay_of(record).state.taken == {"eclipse-research": AUTOMA, "planet-types": AUTOMA}
    assert all(deed.remark.params.keys() == {"wreck", "cost"} for deed in deeds(record))


def test_setting_out_has_a_support_card_only():
    mine, taken = alone(start(3)), alone(first_booster(12))
    assert [reports(record)[0][:2] for record in (mine, taken)] == [(None, 3), (None, 12)]
    assert (told(mine), told(taken)) == ([("mine", ["", ""])], [("pass", ["place=2"])])


def test_a_pass_gives_its_cards_its_cause_and_the_booster_s_place():
    by_the_mark = under_way(turn(7, 4), turn(13), turn(5), turn(1), round=1)
    assert (reports(by_the_mark)[-1][:2], told(by_the_mark)) == ((1, 5), [("pass", ["count=2", "place=2"])])
    assert lines(by_the_mark) == [(AUTOMA, 4, "round-tiles", "round-tile")]
    empty = under_way(turn(1, 2), *map(turn, (5, 4, 13, 7, 11)), turn(), round=1)
    assert (reports(empty)[-1][:2], told(empty)) == ((None, 11), [("pass", ["", "place=2"])])
    last = under_way(turn(1, 2), *map(turn, (4, 7, 13, 6, 9, 11, 14, 15, 17, 5)))
    assert told(last) == [("pass", ["count=0"])]


@pytest.mark.parametrize(
    ("faction", "action", "expected"),
    [
        ("geodens", MINE, [(1, "automa-cards", "card"), (2, "faction", "ability")]),
        ("hadsch-hallas", FACTION, [(3, "faction", "ability"), (1, "faction", "faction-action")]),
    ],
)
def test_each_gain_is_a_line_of_its_own(faction, action, expected):
    assert [line[1:] for line in lines(under_way(HOME, turn(7, action), automa=faction))] == expected


@pytest.mark.parametrize(
    ("since", "left"),
    [
        ([], 1),
        ([entry("points", ANN, vp=1)], 1),
        ([entry("round", number=1)], 1),
        ([booster("range")], 1),
        ([use("power-ore")], 0),
        ([entry("round", number=2)], 0),
    ],
)
def test_a_report_stays_until_the_player_moves_or_the_round_ends(since, left):
    assert len(reports(under_way(HOME, turn(7, MINE), *since, round=1))) == left


def test_setting_out_the_player_s_own_mine_or_booster_clears_it():
    for move in (entry("start", ANN, planet="4-oxide"), booster("mines")):
        assert reports(alone(start(), move)) == []


@pytest.mark.parametrize(
    ("answer", "kept"),
    [(entry("done", ANN), 2), (entry("charge", ANN, power=2), 2), (entry("charge", ANN, power=1), 3)],
)
def test_going_on_alone_its_list_begins_anew_after_an_answer_that_took_a_tap(answer, kept):
    entries = HOME, has("3-desert", "lab"), PASSED, turn(7, 1), answer, turn(4), turn(13)
    assert len(reports(under_way(*entries, round=1))) == kept
