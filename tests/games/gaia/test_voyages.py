"""How many ships an action moves and how far, and where new ones can start."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.spaceships import fleet
from companion.games.gaia.spaceships.rules import wild_tokens_left
from companion.games.gaia.spaceships.state import Delivery
from tests.support.gaia_moves import ANN, BO, ROUND_1, counted, deliver, has, levels, step, table, tech, use
from tests.support.gists import codes
from tests.support.moves import resources
from tests.support.records import replay_of

BO_S = has("1-terra", seat=BO)


def state_of(*entries, **setup):
    return replay_of(table(ROUND_1, *entries, **setup)).state


@pytest.mark.parametrize(
    ("entries", "faction", "ships"),
    [
        ([has("1-oxide", "institute")], "ivits", 1),
        ([has("1-oxide", "institute")], "firaks", 0),
        ([has("1-oxide", "lab"), counted(board_mines=2)], "firaks", 1),
        ([counted(board_mines=0)], "firaks", 0),
        ([counted(board_mines=0)], "ivits", 1),
    ],
)
def test_ships_start_on_mines_and_on_the_ivits_institute(entries, faction, ships):
    assert resources(table(*entries, ROUND_1, ann=faction), ANN).get("ships", 0) == ships


def test_the_starting_tile_moves_what_the_level_allows_and_a_power_action_all():
    assert [fleet.ships_to_move(state_of(use(name)), ANN) for name in ("move-ships", "power-move-all")] == [1, 2]


def test_the_two_ships_tile_adds_4_to_their_range():
    assert fleet.ship_range(state_of(tech("two-ships")), ANN) == 1 + 4


@pytest.mark.parametrize(
    ("entries", "can"),
    [
        ([], True),
        ([counted(ships=0)], False),
        ([entry("pass", ANN, booster="range")], False),
        ([use("move-ships")], True),
        ([BO_S, use("move-ships"), deliver("1-terra")], False),
        # A ship that was left standing, once the turn has come round.
        ([use("move-ships"), step("gaia", BO)], False),
    ],
)
def test_whether_a_ship_can_move_for_free(entries, can):
    assert fleet.can_set_out(state_of(*entries), ANN) == can


def test_no_delivery_follows_a_pass():
    assert codes(table(ROUND_1, BO_S, entry("pass", ANN, booster="range"), deliver("1-terra"))) == ["already-passed"]


def test_only_a_wild_token_uses_up_one_of_the_five():
    entries = BO_S, levels(trade_volume=5), deliver("1-terra"), deliver("1-terra", wild=True)
    assert [wild_tokens_left(state_of(*entries[:end], options={"wild_tokens": True}), ANN) for end in (3, 4)] == [5, 4]


def test_an_answer_moves_to_a_corrected_delivery_and_shrinks_to_it():
    delivery, given = Delivery(ANN, BO, "1-swamp", 2, 1, False), entry("receive", BO, take="charge", planet="1-terra")
    moved = given | {"planet": "1-swamp", "sender": ANN}
    assert [delivery.answer_like(given | {"power": power}) for power in (1, 3)] == [
        moved | {"power": n} for n in (1, 2)
    ]
    assert (delivery.answer_like(given), delivery.answer_like(given | {"seat": ANN})) == (moved, None)
