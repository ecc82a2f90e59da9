import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games.gaia.base.rules.turns import placing
from tests.support.outcomes import refusal
from tests.support.records import ROUND_TILES, gaia, gaia_begun, replay_of, scored


def level(seat, track, number):
    return entry("tally", seat, counts={"research": {track: number}})


def deliver(seat, planet, *rewards, **more):
    return entry("deliver", seat, planet=planet, rewards=list(rewards or ["knowledge"]), **more)


def first(record):
    return scored(record)["players"][0]


def with_tile(tile, *entries, **setup):
    others = [other for other in ROUND_TILES if other != tile]
    return gaia(entry("round", number=1), *entries, round_tiles=[tile, *others[:5]], **setup)


@pytest.mark.parametrize(
    ("planet", "steps"), [("1-terra", 0), ("2-ice", 1), ("2-titanium", 2), ("2-swamp", 3), ("3-gaia", 0), ("3-lost", 0)]
)
def test_terraforming_takes_the_short_way_round(planet, steps):
    assert first(with_tile("terraform-2", entry("mine", 0, planet=planet)))["vp"] == 10 + 2 * steps


def test_a_transdim_mine_scores_every_gaia_bonus():
    moves = entry("tech", 0, tile="gaia-mine-3"), entry("mine", 0, planet="1-transdim")
    player = first(with_tile("gaia-mine-4", *moves, factions=("gleens", "ambas")))
    assert (player["vp"], player["counts"]["gaia-planets"]) == (10 + 4 + 3 + 2, 1)


def test_a_shared_mine_is_only_a_mine():
    moves = placing(1, "3-gaia", "mine"), entry("tech", 0, tile="mine-3"), entry("mine", 0, planet="3-gaia")
    player = first(with_tile("gaia-mine-4", *moves, factions=("lantids", "ambas")))
    assert player["vp"] == 13
    assert [player["counts"][tile] for tile in ("structures", "sectors", "planet-types", "gaia-planets")] == [
        1,
        1,
        0,
        0,
    ]


def test_a_guest_whose_host_was_a_mistake_can_be_made_the_owner():
    moves = [placing(1, "3-gaia", "mine"), entry("mine", 0, planet="3-gaia"), placing(1, "3-gaia", None)]
    moves += [placing(0, "3-gaia", "mine"), entry("upgrade", 0, planet="3-gaia", to="trading-station")]
    assert first(gaia(*moves, factions=("lantids", "ambas")))["counts"]["gaia-planets"] == 1


def test_an_answer_stays_with_its_sender_s_delivery():
    moves = deliver(2, "1-volcanic"), deliver(0, "1-volcanic"), entry("receive", 1, take="token", sender=0)
    [waiting] = (
        replay_of(gaia_begun(*moves, factions=("terrans", "geodens", "xenos"))).state.parts["spaceships"].deliveries
    )
    assert waiting.sender == 2


def test_an_academy_that_is_tallied_away_pays_nothing():
    moves = placing(0, "1-terra", "knowledge-academy"), entry("tally", 0, counts={"academies": 0})
    assert first(gaia(*moves))["income"]["knowledge"] == 1


def test_a_covered_tile_stops_working():
    moves = [entry("tech", 0, tile="delivery-2"), deliver(0, "1-volcanic")]
    moves += [entry("tech", 0, tile="action-ore", covers="delivery-2"), deliver(0, "2-volcanic")]
    assert first(gaia_begun(*moves))["vp"] == 12


def test_trading_volume_5_brings_a_token_and_a_fourth_ship():
    player = first(with_tile("federation-5", level(0, "trade-volume", 4), entry("research", 0, track="trade-volume")))
    assert (player["vp"], player["ships"], player["income"]["ships"]) == (15, 3, 4)


def test_a_player_without_a_site_places_no_ships():
    assert first(gaia(placing(0, "1-terra", "lab"), entry("round", number=1)))["ships"] == 1
    assert first(gaia(placing(0, "1-lost", "mine"), entry("round", number=1)))["ships"] == 2


def test_a_round_sent_twice_or_skipped_pays_one_income():
    assert first(gaia(entry("round", number=3), entry("round", number=3)))["ships"] == 2


def test_a_booster_counts_as_income_until_it_has_paid():
    taken = entry("booster", 0, booster="gaia-planets")
    assert first(gaia(taken))["income"]["credits"] == 4
    assert first(gaia(taken, entry("round", number=1)))["income"]["credits"] == 0


def test_the_gleens_get_ore_for_qic_until_their_academy():
    taken, factions = entry("booster", 0, booster="qic-credits"), ("gleens", "ambas")
    assert [first(gaia(taken, factions=factions))["income"][name] for name in ("ore", "qic")] == [2, 0]
    built = gaia(taken, placing(0, "1-desert", "action-academy"), factions=factions)
    assert [first(built)["income"][name] for name in ("ore", "qic")] == [1, 1]


@pytest.mark.parametrize(("free", "vp"), [(False, 8), (True, 10)])
def test_the_owner_pays_for_a_delivery_charge_unless_it_is_free(free, vp):
    moves = placing(1, "1-volcanic", "institute"), deliver(0, "1-volcanic"), entry("receive", 1, take="charge", power=3)
    assert scored(gaia_begun(*moves, options={"free_delivery_charge": free}))["players"][1]["vp"] == vp


def test_a_wild_token_allows_one_more_delivery():
    again = deliver(0, "1-volcanic", wild=True)
    moves, options = [level(0, "trade-volume", 5), deliver(0, "1-volcanic"), again], {"wild_tokens": True}
    assert first(gaia_begun(*moves, options=options))["counts"]["trade-tokens"] == 2
    assert refusal(gaia_begun(*moves, again, options=options)).code == "wild-token-there"


def test_later_entries_add_to_a_tally():
    counted = entry("tally", 0, counts={"mines": 5, "sectors": 4, "vp": 40})
    player = first(gaia_begun(counted, entry("mine", 0, planet="1-oxide"), entry("mine", 0, planet="2-oxide")))
    assert (player["vp"], player["counts"]["structures"], player["counts"]["sectors"]) == (44, 7, 5)


@pytest.mark.parametrize(("by_passing", "order"), [(False, [1, 2, 0]), (True, [1, 0, 2])])
def test_the_first_to_pass_opens_the_next_round(by_passing, order):
    moves = [entry("round", number=1), entry("pass", 1), entry("pass", 0), entry("pass", 2), entry("round", number=2)]
    record = gaia(*moves, factions=("terrans", "xenos", "itars"), options={"passing_order": by_passing})
    assert replay_of(record).state.order == order


def test_final_scoring_adds_tiles_research_and_leftovers_less_the_bid():
    counts = {"vp": 90, "mines": 8, "labs": 3, "sectors": 7, "research": {"gaia": 5, "science": 3}}
    record = gaia(entry("tally", 0, counts=counts | {"credits": 4, "qic": 1, "bowl-2": 5, "bowl-3": 2}))
    record["setup"]["players"][0]["bid"] = 6
    player = first(record)
    assert player["final"] == {"tiles": [15, 18], "research": 16, "resources": 3}
    assert player["score"] == 90 + 33 + 16 + 3 - 6


EIGHT_MINES = [placing(0, p, "mine") for p in ("2-ice", "2-oxide", "2-swamp", "3-ice", "4-ice", "4-oxide")]


@pytest.mark.parametrize(
    "move",
    [
        deliver(0, "1-volcanic", owner=1, building="mine"),
        entry("mine", 0, planet="2-ice", by_ship=True),
        entry("research", 0, track="trade-bonus"),
        entry("tech", 0, tile="delivery-2"),
        entry("booster", 0, booster="extra-ship"),
        entry("action", 0, action="five-points"),
        entry("tally", 0, counts={"trade-tokens": 2}),
    ],
)
def test_the_expansion_s_entries_need_the_expansion(move):
    assert refusal(gaia(move, spaceships=False)).code == "module-off"


@pytest.mark.parametrize(
    "moves",
    [
        [entry("mine", 0, planet="1-volcanic")],
        [*EIGHT_MINES, entry("mine", 0, planet="4-swamp")],
        [entry("upgrade", 0, planet="1-terra", to="lab")],
        [entry("upgrade", 0, planet="1-volcanic", to="lab")],
        [level(1, "science", 5), level(0, "science", 4), entry("research", 0, track="science")],
        [deliver(0, "2-ice")],
        [deliver(0, "1-terra")],
        [entry("booster", 0, booster="labs"), entry("pass", 0, booster="labs")],
        [placing(0, "1-lost", "mine"), entry("mine", 1, planet="2-lost")],
        [entry("tally", 0, counts={"institutes": 1}), placing(0, "1-terra", "institute")],
        [deliver(0, "1-volcanic", "ore")],
        [entry("tally", 0, counts={"trade-tokens": 15}), deliver(0, "1-volcanic")],
    ],
)
def test_every_correction_on_offer_lets_the_entry_through(moves):
    with pytest.raises(Refusal) as refused:
        replay_of(gaia_begun(*moves))
    assert refused.value.fixes
    for fix in refused.value.fixes:
        assert replay_of(gaia_begun(*moves[:-1], *fix.entries, moves[-1])).steps[-1].counts


def test_once_a_round_actions_come_back_each_round():
    used = entry("use", 0, action="move-ships")
    assert not scored(gaia_begun(used, entry("round", number=2), used))["warnings"]


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"factions": ("terrans", "lantids")}, "shared-home"),
        ({"factions": ("terrans",)}, "wrong-value"),
        ({"final_tiles": ["sectors", "sectors"]}, "drawn-twice"),
        ({"final_tiles": ["culture", "sectors"], "spaceships": False}, "module-off"),
        ({"round_tiles": ["mine-2"]}, "tile-count"),
        ({"sectors": ["5", "5b"]}, "drawn-twice"),
        ({"options": {"turbo": True}}, "unknown-field"),
        ({"names": ("Ann", " ")}, "blank-name"),
    ],
)
def test_an_impossible_setup_is_refused(setup, code):
    with pytest.raises(Refusal) as refused:
        replay_of(gaia(**setup))
    assert refused.value.code == code
