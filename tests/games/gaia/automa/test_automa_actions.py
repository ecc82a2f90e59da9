"""A turn is `turn(support, action)`. Support cards 7 and 13 have range 2, and read forwards and backwards."""

import pytest

from companion.core.entry import entry
from tests.support.alone import ANN, AUTOMA, automa_in, built, its, scores, turn, under_way
from tests.support.gaia_moves import has, levels, tech, upgrade, use
from tests.support.outcomes import player, refusal, warnings
from tests.support.records import replay_of

MINE, UPGRADE, COVER, ANY, HIGHEST, FACTION = 4, 11, 14, 17, 15, 9
# Within 2 of it are, at one step for the Taklons: 3 gaia, 4 titanium and 3 desert, in the order of reading.
HOME = its("3-terra")
EIGHT = ("1-terra", "1-swamp", "1-desert", "1-oxide", "2-ice", "2-swamp", "2-oxide", "3-ice")


def climbed(record):
    return {track: level for track, level in automa_in(record)["research"].items() if level}


@pytest.mark.parametrize(("support", "planet", "satellites"), [(7, "3-gaia", 1), (13, "3-desert", 0)])
def test_a_mine_takes_the_fewest_steps_then_the_reading_and_a_satellite_unless_it_touches(support, planet, satellites):
    record = under_way(HOME, turn(support, MINE))
    assert (built(record), automa_in(record)["counts"]["satellites"]) == ({planet: "mine"}, satellites)
    assert scores(record) == 1  # and nothing from the round tile


def test_the_support_card_gives_the_range():
    # The swamp in sector 2 is 5 away, and that in sector 4 is 3.
    assert built(under_way(HOME, turn(1, MINE))) == {"4-swamp": "mine"}


def test_near_the_player_comes_before_the_reading():
    assert built(under_way(HOME, has("2-transdim"), turn(7, MINE))) == {"4-titanium": "mine"}


def test_a_shared_mine_is_not_the_player_s_planet_and_the_lost_planet_is():
    shared = under_way(HOME, has("3-terra"), turn(7, MINE), ann="lantids")
    assert built(shared) == {"3-gaia": "mine"}
    lost = under_way(HOME, entry("mine", ANN, planet="4-lost", hex=[1, 2]), turn(7, MINE))
    assert built(lost) == {"4-titanium": "mine"}


def test_a_planet_with_a_gaiaformer_is_not_empty():
    formed = entry("gaiaformer", ANN, planet="7b-transdim")
    taken = (has(planet) for planet in ("3-gaia", "3-desert", "3-ice", "4-titanium"))
    assert built(under_way(HOME, *taken, formed, turn(7, MINE))) == {"4-oxide": "mine"}


@pytest.mark.parametrize(
    ("tile", "standing", "planet"),
    [
        ("sectors", [HOME], "4-titanium"),
        ("gaia-planets", [HOME, has("2-transdim")], "3-gaia"),
        ("planet-types", [its("1-desert"), its("4-swamp")], "2-titanium"),
        ("structures", [its("1-desert"), its("4-swamp")], "1-swamp"),
    ],
)
def test_a_mine_first_serves_the_final_tile_that_the_support_card_shows(tile, standing, planet):
    assert built(under_way(*standing, turn(7, MINE), final_tiles=[tile, "satellites"])) == {planet: "mine"}


def test_the_other_final_tile_prefers_nothing():
    assert built(under_way(HOME, turn(7, MINE), final_tiles=["satellites", "sectors"])) == {"3-gaia": "mine"}


@pytest.mark.parametrize(
    "standing", [[its(planet) for planet in EIGHT], [its("5b-ice"), has("5b-transdim"), has("5b-gaia")]]
)
def test_without_a_mine_or_a_planet_it_upgrades(standing):
    assert list(built(under_way(*standing, turn(7, MINE))).values()) == ["trading-station"]


@pytest.mark.parametrize(
    ("standing", "new"),
    [
        (["mine", "trading-station", "lab"], "institute"),
        (["mine", "trading-station", "lab", "institute"], "trading-station"),
        (["trading-station", "lab", "institute"], "knowledge-academy"),
        (["trading-station", "lab", "institute", "knowledge-academy"], "action-academy"),
        (["trading-station", "institute"], "lab"),
        (["mine", *["trading-station"] * 4, "institute"], "lab"),
        (["institute"], None),
    ],
)
def test_it_makes_the_first_upgrade_that_it_can_and_gains_the_card_s_points_even_for_none(standing, new):
    record = under_way(*map(its, EIGHT[: len(standing)], standing), turn(7, UPGRADE))
    assert (next(iter(built(record).values()), None), scores(record)) == (new, 2)


def test_it_upgrades_near_the_player_and_offers_a_charge():
    record = under_way(its("1-terra"), HOME, has("3-desert", "lab"), turn(7, UPGRADE))
    assert (built(record), player(record)["offer"]) == ({"3-terra": "trading-station"}, 2)


def test_its_structures_make_a_trading_station_cheaper_and_it_never_charges():
    record = under_way(HOME, has("3-desert"), upgrade("3-desert", "trading-station"))
    outcome = replay_of(record).steps[-1].outcome
    assert [cost.amount for cost in outcome.paid if cost.resource == "credits"] == [3]
    assert (automa_in(record)["offer"], outcome.to_answer) == (0, ())


@pytest.mark.parametrize(("support", "track"), [(7, "gaia"), (13, "economy"), (5, "navigation")])
def test_any_research_counts_along_the_tracks(support, track):
    assert climbed(under_way(turn(support, ANY))) == {track: 1}


def test_highest_research_counts_among_the_highest_and_begins_again_past_the_last():
    record = under_way(levels(AUTOMA, navigation=2, gaia=1, economy=2, science=2), turn(7, HIGHEST))
    assert climbed(record) == {"navigation": 3, "gaia": 1, "economy": 2, "science": 2}


def test_on_level_4_it_removes_the_tile_and_then_climbs_and_the_player_has_neither():
    first = [levels(AUTOMA, science=4), levels(ANN, science=4), turn(7, HIGHEST)]
    assert climbed(under_way(*first)) == {"science": 4}
    assert refusal(under_way(*first, tech("research-2"))).code == "tile-taken"
    assert climbed(under_way(*first, turn(3))) == {"science": 5}
    assert refusal(under_way(*first, turn(3), entry("research", ANN, track="science"))).code == "top-taken"


def test_a_track_is_closed_once_the_player_has_its_tile_and_its_top():
    record = under_way(levels(AUTOMA, science=4, gaia=1), levels(ANN, science=5), tech("research-2"), turn(7, HIGHEST))
    assert climbed(record) == {"science": 4, "gaia": 2}


def test_a_cover_counts_among_the_free_actions_and_lasts_for_the_round():
    entries = [use("power-ore"), turn(7, 5)]
    assert automa_in(under_way(*entries, round=1))["covered"] == ["power-2-knowledge"]
    assert warnings(under_way(*entries, use("power-2-knowledge"), round=1))[0].startswith("action-used")
    assert automa_in(under_way(*entries, entry("round", number=2), round=1))["covered"] == []


@pytest.mark.parametrize(
    ("faction", "on_the_map", "research", "covered", "vp"),
    [
        # Backwards and within 4, the first transdim planet is that of sector 7b. The count is 2 from the right.
        ("terrans", {"7b-transdim": "mine"}, {"gaia": 2}, [], 2),
        ("xenos", {"3-desert": "mine"}, {"intelligence": 1}, ["rescore"], 2),
        ("taklons", {"4-swamp": "mine"}, {}, ["rescore"], 2),
        ("hadsch-hallas", {"3-terra": "trading-station"}, {"economy": 1}, [], 1 + 3),
        ("geodens", {}, {"terraforming": 1, "economy": 1}, ["rescore"], 1),
        ("firaks", {"3-terra": "trading-station"}, {}, [], 2),
        ("itars", {}, {}, ["qic-tech", "rescore"], 4),
    ],
)
def test_each_faction_s_action(faction, on_the_map, research, covered, vp):
    record = under_way(HOME, turn(13, FACTION), automa=faction)
    assert (built(record), climbed(record)) == (on_the_map, research)
    assert (automa_in(record)["covered"], scores(record)) == (covered, vp)


def test_the_taklons_build_near_the_player_before_they_count_steps():
    assert built(under_way(HOME, has("3-titanium"), turn(13, FACTION))) == {"3-ice": "mine"}


def test_the_terrans_research_no_other_track():
    record = under_way(levels(AUTOMA, gaia=5), turn(13, FACTION), automa="terrans")
    assert (climbed(record), scores(record)) == ({"gaia": 5}, 2)


def test_the_hadsch_hallas_build_if_they_cannot_upgrade():
    record = under_way(its("3-terra", "institute"), turn(13, FACTION), automa="hadsch-hallas")
    assert (built(record), scores(record)) == ({"4-oxide": "mine"}, 1)


def test_the_xenos_cover_twice_for_a_card_s_points():
    record = under_way(turn(13, COVER), automa="xenos")
    assert (automa_in(record)["covered"], scores(record)) == (["qic-tech", "rescore"], 3)


def test_the_geodens_score_a_new_type_only():
    assert scores(under_way(HOME, turn(7, MINE), automa="geodens")) == 1 + 2
    # The volcanic planets of sectors 1 and 5b are 3 apart.
    assert scores(under_way(its("1-volcanic"), turn(1, MINE), automa="geodens")) == 1


def test_the_firaks_step_back_only_in_their_action_and_research_after_a_lab():
    standing = its("1-terra", "institute"), its("1-swamp", "lab")
    back = under_way(*standing, turn(13, FACTION), automa="firaks")
    assert (built(back), climbed(back)) == ({"1-swamp": "trading-station"}, {})
    assert built(under_way(*standing, turn(13, UPGRADE), automa="firaks")) == {"1-swamp": "knowledge-academy"}
    lab = under_way(standing[0], its("1-swamp", "trading-station"), turn(13, UPGRADE), automa="firaks")
    assert (built(lab), climbed(lab)) == ({"1-swamp": "lab"}, {"economy": 1})


@pytest.mark.parametrize(("action", "vp"), [(7, 0), (UPGRADE, 3 + 4), (FACTION, 2 + 4)])
def test_at_alptrauma_each_gain_is_one_more_and_none_stays_none(action, vp):
    assert scores(under_way(HOME, turn(13, action), automa="hadsch-hallas", level="alptrauma")) == vp
