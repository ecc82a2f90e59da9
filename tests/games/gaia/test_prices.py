"""What each move pays and gains, worked out from the rules. Ann plays the Terrans unless a test says otherwise."""

import pytest

from companion.core.entry import entry
from tests.support.fleet_moves import fleet, mapped
from tests.support.moves import resources
from tests.support.records import gaia, gaia_begun, on_the_map, replay_of


def paid(record):
    """By what it is for."""
    price = {}
    for cost in replay_of(record).steps[-1].outcome.paid:
        price.setdefault(cost.source.id, {})[cost.resource] = cost.amount
    return price


def move(kind, **fields):
    return entry(kind, 0, **fields)


def level(**tracks):
    return move("tally", counts={"research": tracks})


def stands(building, planet, seat=0):
    return entry("place", seat, planet=planet, building=building)


MINE = {"building": {"credits": 2, "ore": 1}}


@pytest.mark.parametrize(("terraforming", "ore"), [(0, 3), (1, 3), (2, 2), (3, 1), (5, 1)])
def test_a_mine_pays_for_each_step(terraforming, ore):
    # Swamp is three steps from terra.
    record = gaia_begun(level(terraforming=terraforming), move("mine", planet="1-swamp"))
    assert paid(record) == MINE | {"terraforming": {"ore": 3 * ore}}


def test_a_gaia_planet_takes_a_qic_or_the_gleens_ore_and_a_formed_one_nothing():
    built = move("mine", planet="3-gaia")
    assert paid(gaia_begun(built)) == MINE | {"gaia-planets": {"qic": 1}}
    assert paid(gaia_begun(built, factions=("gleens", "geodens"))) == MINE | {"gaia-planets": {"ore": 1}}
    assert paid(on_the_map(move("mine", planet="1-transdim"))) == MINE


def test_range_takes_a_qic_for_every_two_hexes_beyond_it_and_none_by_ship():
    # Ann's mine on 2 ice is at 1,-1, and her range is 1.
    state = replay_of(on_the_map()).state
    for planet, (q, r) in state.setup.galaxy.hex_of.items():
        hexes = min((abs(q - a) + abs(r - b) + abs(q - a + r - b)) // 2 for a, b in ((1, -1), (4, 0)))
        if state.owner(planet) is None and "transdim" not in planet:
            assert paid(on_the_map(move("mine", planet=planet))).get("range", {"qic": 0}) == {"qic": hexes // 2}
    assert "range" not in paid(on_the_map(move("mine", planet="7-swamp", by_ship=True)))


def test_the_lost_planet_takes_no_mine():
    assert paid(gaia_begun(level(navigation=5), move("mine", planet="1-lost"))) == {}


@pytest.mark.parametrize(
    ("standing", "to", "credits", "ore"),
    [
        ("mine", "trading-station", 6, 2),
        ("trading-station", "lab", 5, 3),
        ("trading-station", "institute", 6, 4),
        ("lab", "knowledge-academy", 6, 6),
        ("lab", "action-academy", 6, 6),
    ],
)
def test_upgrades_and_only_the_trading_station_is_cheaper_beside_a_neighbour(standing, to, credits, ore):
    # Bo is two hexes from 2 ice, and five from 3 terra.
    for planet, less in (("3-terra", 0), ("2-ice", 3 * (to == "trading-station"))):
        record = on_the_map(stands(standing, planet), move("upgrade", planet=planet, to=to))
        assert paid(record) == {"building": {"credits": credits - less, "ore": ore}}


def test_the_firaks_step_back_is_free_beside_a_neighbour_too():
    built = stands("institute", "3-terra"), stands("lab", "2-ice")
    back = move("upgrade", planet="2-ice", to="trading-station")
    assert resources(on_the_map(*built, back, factions=("firaks", "geodens"))) == {}


def test_a_step_takes_four_knowledge_unless_one_is_due():
    step = move("research", track="terraforming")
    assert resources(gaia_begun(step)) == {"knowledge": -4, "ore": 2}
    assert resources(gaia_begun(move("use", action="lowest-step"), step, factions=("bescods", "geodens"))) == {"ore": 2}
    assert resources(gaia_begun(step | {"late": True})) == {"ore": 2}


def test_actions():
    assert resources(gaia_begun(move("use", action="power-ore"))) == {"power": -4, "ore": 2}
    assert resources(gaia_begun(move("action", action="planet-types"))) == {"qic": -2}
    assert resources(fleet(move("use", action="rebellion-goods"))) == {"knowledge": -2, "credits": 2, "qic": 1}


def test_satellites_take_tokens_or_the_ivits_qic():
    token = next(iter(replay_of(gaia_begun()).state.rules.supply_tokens))
    formed = move("federation", token=token, satellites=3)
    assert paid(gaia_begun(formed)) == {"satellites": {"tokens": 3}}
    assert paid(gaia(formed, factions=("ivits", "terrans"))) == {"satellites": {"qic": 3}}


def test_a_gaia_project_takes_the_tokens_that_have_not_been_moved_yet():
    project = move("gaiaformer", planet="1-transdim")
    assert paid(gaia_begun(level(gaia=3), project)) == {"projects": {"tokens": 4}}
    moved = move("power", move="gaia", amount=4)
    assert paid(gaia_begun(moved, project, options={"track_bowls": True})) == {"projects": {"tokens": 2}}


def test_a_delivery_takes_the_ship_and_brings_its_reward():
    delivered = gaia_begun(move("deliver", planet="1-volcanic", rewards=["knowledge"]))
    assert resources(delivered) == {"ships": -1, "knowledge": 2}


def test_the_gleens_gain_ore_for_qic():
    step = move("research", track="intelligence")
    assert resources(gaia_begun(step, factions=("gleens", "geodens"))) == {"knowledge": -4, "ore": 1}


def test_income_has_lines_for_each_seat():
    # The faction's ore and knowledge, and an ore for each of two mines.
    record = gaia_begun(spaceships=False, round_tiles=None)
    assert resources(record, 0) == resources(record, 1) == {"ore": 1 + 2, "knowledge": 1}


def test_the_wrecks():
    assert paid(fleet(move("artifact", artifact="protoplanet-mine"))) == {"artifacts": {"tokens": 6}}
    nevlas = fleet(move("explore", wreck="twilight"), ann="nevlas")
    assert paid(nevlas) == {"exploring": {"tokens": 1}}
    # Her mine is three hexes from the Eclipse, and her range is 1.
    assert paid(mapped(stands("mine", "1-terra"), move("explore", wreck="eclipse"))) == {"range": {"qic": 1}}


def test_an_asteroid_takes_a_gaiaformer_or_the_eclipse_s_credits_and_no_mine():
    assert paid(fleet(level(gaia=1), move("mine", planet="x-asteroid"))) == {"building": {"gaiaformers": 1}}
    assert paid(fleet(move("mine", planet="x-asteroid", eclipse=True))) == {"actions": {"credits": 6}}


def test_a_move_that_an_action_brings_pays_only_the_rest():
    stepped = fleet(move("use", action="tf-mars-step"), move("mine", planet="x-protoplanet"))
    assert paid(stepped) == MINE | {"terraforming": {"ore": (3 - 1) * 3}}
    upgrade = move("upgrade", planet="1-terra", to="trading-station")
    assert paid(fleet(stands("mine", "1-terra"), move("use", action="rebellion-station"), upgrade)) == {}
