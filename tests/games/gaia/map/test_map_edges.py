"""The map's rules at their limits. Ann has mines at 1,-1 and 4,0, and Bo has one at -1,-1."""

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.games.gaia import GAIA
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.state import OfferedCharge, map_of, power_values
from tests.support.corrected import carried
from tests.support.gaia_moves import ANN, BO, federation, has, mine, step, use
from tests.support.gists import codes, receipt
from tests.support.labelled import assert_explained, fault_in
from tests.support.moves import resources
from tests.support.outcomes import refusal
from tests.support.records import gaia, on_the_map, replay_of

IVITS = {"factions": ("ivits", "geodens")}
INSTITUTE = has("2-ice", "institute")


def station(*at):
    return entry("space-station", ANN, hex=list(at))


def charge(planet=None):
    return entry("charge", BO, power=1, planet=planet)


def waiting(*entries, seat=BO):
    return [offer.planet for offer in map_of(replay_of(on_the_map(*entries)).state).players[seat].offers]


def test_a_charge_waits_until_it_is_taken_or_its_player_moves():
    both = mine("2-titanium"), mine("2-swamp")
    assert waiting(*both) == ["2-titanium", "2-swamp"] and receipt(on_the_map(*both)).endswith(
        "may-charge(name=Bo power=1)"
    )
    assert (waiting(*both, charge()), waiting(*both, charge("2-titanium"))) == (["2-titanium"], ["2-swamp"])
    assert waiting(*both, step("gaia", BO)) == waiting(*both, entry("tally", BO, counts={}, final=True)) == []


def test_a_charge_names_the_offer_that_it_answers_and_is_warned_of_without_one():
    entries = mine("2-titanium"), charge("2-titanium")
    assert replay_of(on_the_map(*entries)).steps[-1].outcome.answered == OfferedCharge(ANN, BO, "2-titanium", 1)
    assert (codes(on_the_map(*entries)), codes(on_the_map(*entries, entries[1]))) == ([], ["no-offer"])


def test_an_answer_moves_to_a_corrected_offer_and_shrinks_to_it():
    offer, given = OfferedCharge(ANN, BO, "2-swamp", 2), charge("2-titanium")
    assert [offer.answer_like(given | {"power": power})["power"] for power in (1, 3)] == [1, 2]
    assert (offer.answer_like(given), offer.answer_like(given | {"seat": ANN})) == (charge("2-swamp"), None)


def test_the_lost_planet_pays_range_to_its_hex_and_then_fills_it():
    placed = mine("2-lost", hex=[-2, 1])
    assert (resources(on_the_map(placed)), codes(on_the_map(placed))) == ({"qic": -1}, ["level-missing"])
    assert "other-sector" in codes(on_the_map(mine("3-lost", hex=[0, 0])))
    assert refusal(on_the_map(placed, INSTITUTE, station(-2, 1), **IVITS)).code == "not-empty"
    assert map_of(replay_of(on_the_map(placed, has("2-lost", None))).state).lost_hex is None


def test_a_mine_says_its_whole_price_only_where_the_hex_is_known():
    assert receipt(on_the_map(use("power-one-step"), mine("3-desert"))).startswith("pay(")


def test_five_qic_are_the_most_that_pass_without_a_warning():
    # From 2 oxide, 5 transdim is 11 away and 6 desert 13.
    def warned(*entries):
        return codes(on_the_map(has("2-ice", None), has("3-terra", None), has("2-oxide"), *entries))

    assert (warned(mine("5-transdim")), warned(mine("6-desert"))) == ([], ["out-of-range"])
    assert warned(use("power-range"), mine("6-desert")) == []


def test_a_space_station_is_worth_1_needs_range_and_is_alone_on_its_hex():
    assert power_values(replay_of(on_the_map(INSTITUTE, station(0, 0), **IVITS)).state, ANN)[0, 0] == 1
    assert refusal(on_the_map(INSTITUTE, station(0, 0), station(0, 0), **IVITS)).code == "not-empty"
    assert codes(
        on_the_map(has("3-terra", None), has("2-ice", None), has("9-swamp", "institute"), station(10, -4), **IVITS)
    ) == ["out-of-range"]


def test_each_federation_of_the_ivits_needs_7_more_and_holds_the_earlier_ones():
    first = federation(hexes=[[1, -1], [0, 0]])
    second = federation(hexes=[[0, 1]])
    state = replay_of(on_the_map(INSTITUTE, first, second, federation("8-qic", satellites=1), **IVITS)).state
    assert (federations.power_needed(state, ANN), map_of(state).players[ANN].satellites) == (28, {(0, 0), (0, 1)})
    assert federations.power_of(state, ANN, [(4, 0)]) == 3 + 1


def test_another_faction_s_federation_stands_alone():
    state = replay_of(on_the_map(INSTITUTE, federation(hexes=[[1, -1]]))).state
    assert federations.whole(state, ANN, [(4, 0)]) == {(4, 0)}


def test_the_ivits_are_offered_only_what_extends_their_federation():
    near = [has(planet, "lab") for planet in ("3-terra", "3-desert", "3-gaia")]
    far = [has(planet, "trading-station") for planet in ("3-ice", "3-titanium", "3-transdim", "4-titanium")]
    state = replay_of(
        on_the_map(has("2-ice", None), has("9-swamp"), federation(hexes=[[-7, 4]]), *near, *far, **IVITS)
    ).state
    assert all(
        federations.whole(state, ANN, hexes) >= {(-7, 4), *hexes} for hexes in federations.suggestions(state, ANN)
    )
    assert any(q < -4 for q, _ in federations.suggestions(state, ANN)[0])


def _laid(*tiles):
    return gaia(map=[{"sector": sector, "at": at, "turn": turn} for sector, at, turn in tiles])


def test_positions_go_with_a_tile_that_is_corrected():
    was, now = _laid(("1", [0, 0], 0)), _laid(("1", [5, -2], 1))
    assert carried(station(1, 0), was, now) == station(5, -1)
    assert carried(federation(hexes=[[0, 0], [1, 0]]), was, now)["hexes"] == [[5, -2], [5, -1]]
    assert carried(station(9, 9), was, was) == carried(station(9, 9), gaia(), now) == station(9, 9)
    with pytest.raises(Refusal) as refused:
        carried(station(1, 0), was, _laid(("2", [0, 0], 0)))
    assert_explained(refused.value)
    assert refused.value.code == "not-on-map"


@pytest.mark.parametrize(
    ("tile", "code", "field"),
    [
        ({"sector": "1", "also": [[0, 1]]}, "wrong-fields", "map.0"),
        ({"sector": "99"}, "unknown-id", "map.0.sector"),
        ({"sector": "11"}, "wrong-fields", "map"),
    ],
)
def test_a_tile_that_cannot_lie_so(tile, code, field):
    assert fault_in(gaia(map=[{"at": [0, 0], **tile}])) == (code, field)


@pytest.mark.parametrize(
    ("sent", "params"),
    [
        (federation(hexes=[[0, 0]]), {"formed": "1"}),
        (federation(satellites=1), {"formed": "1", "counted": "1"}),
        (federation(), {"counted": "1"}),
        (charge("2-ice"), {"planet": "2-ice"}),
        (charge(), {}),
    ],
)
def test_an_entry_is_changed_on_the_sheet_that_made_it(sent, params):
    assert GAIA.parse_entry(sent).sheet_params() == params


def test_a_shared_mine_on_a_transdim_planet_pays_its_range():
    record = on_the_map(has("2-transdim", seat=BO), mine("2-transdim"), factions=("lantids", "geodens"))
    assert resources(record)["qic"] == -1


def test_the_bescods_bonus_counts_on_the_map_once_their_institute_stands():
    def value(*entries):
        record = on_the_map(has("2-titanium"), *entries, factions=("bescods", "geodens"))
        return power_values(replay_of(record).state, ANN)[0, -2]

    assert (value(), value(INSTITUTE)) == (1, 2)


def test_one_satellite_is_one_too_many_for_structures_that_touch():
    standing = INSTITUTE, has("2-desert", "knowledge-academy")
    assert "federation-wasteful" in codes(on_the_map(*standing, federation(hexes=[[1, -1], [2, -1], [0, 0]])))
