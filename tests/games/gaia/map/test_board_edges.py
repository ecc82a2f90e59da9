"""The first game's map, tiles that move, and the order of federations."""

from companion.games.gaia.board import dealing
from companion.games.gaia.board.federations import best_federations
from companion.games.gaia.board.galaxy import Laid, Small, SmallTile, galaxy
from companion.games.gaia.board.hexes import distance, turned, within, written


def test_a_distance_is_the_greatest_of_the_three_axes():
    assert [distance((0, 0), at) for at in ((3, -1), (1, -3), (2, 1))] == [3, 3, 3]
    assert (turned((1, 0), -1), written((2, -1))) == ((1, -1), "2,-1")


def test_the_first_game_s_tiles_are_upright_and_two_players_turn_three_over():
    assert {tile.sector for tile in dealing.first_game(2)} == {"1", "2", "3", "4", "5b", "6b", "7b"}
    assert len(dealing.first_game(3)) == 10
    assert {tile.turn for players in (2, 4) for tile in dealing.first_game(players)} == {0}


def test_a_hex_goes_with_a_tile_that_is_turned_back_over_and_with_a_small_one():
    assert galaxy((Laid("5b", (0, 0), 0),)).same_place((1, 0), galaxy((Laid("5", (8, -7), 0),))) == (9, -7)
    deep = SmallTile("deep space", 3, "11")
    was = galaxy((), (Small("11", deep, ((0, 0), (0, 1), (1, 0))),))
    now = galaxy((), (Small("12", deep, ((9, 0), (9, 1), (10, 0))), Small("11b", deep, ((5, 0), (5, 1), (6, 0)))))
    assert (was.same_place((0, 1), now), was.same_place((0, 1), galaxy(()))) == ((5, 1), None)


def _best(power, count, **more):
    found = best_federations(power, set(within((0, 0), 4)) - set(power), 7, count, **more)
    return [(len(one.satellites), one.power) for one in found]


def test_the_fewest_satellites_come_first_and_then_the_weakest():
    assert _best({(0, 0): 4, (0, -2): 4, (0, 2): 3}, 2) == [(1, 7), (1, 8)]


def test_the_ivits_extend_their_own_federation_though_another_would_be_cheaper():
    power = {(0, 0): 4, (0, 2): 3, (0, -4): 3}
    assert (_best(power, 1), _best(power, 1, extending=(0, -4))) == ([(1, 7)], [(3, 7)])
