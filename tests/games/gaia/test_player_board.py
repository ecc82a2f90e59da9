"""All that is needed to lay a game out again: each player's board, and what lies between them."""

from companion.core.entry import entry
from companion.core.screen import Ask
from companion.games.gaia import GAIA
from tests.replays.games import whole_game
from tests.support.records import gaia, replay_of

WHOLE = {name: part for name, part in whole_game("map").items() if name != "figures"}


def owned(*entries):
    state = replay_of(gaia(entry("round", number=1), *entries, spaceships=False)).state
    return [(one.face.kind, str(one.remark)) for one in GAIA.holdings(state, 0).data.board.owned]


def test_an_advanced_tile_covers_a_tile_and_flips_a_token():
    assert owned(
        entry("tech", 0, tile="seven-points"),
        entry("federation", 0, token="7-ore"),
        entry("federation", 0, token="8-qic"),
        entry("federation", 0, token="12"),
        entry("tech", 0, tile="mine-3", covers="seven-points"),
    ) == [("advanced", ""), ("covered", "covered"), ("token grey", "flipped"), ("token", ""), ("token grey", "")]


def test_an_action_is_used_until_the_next_round():
    used = entry("tech", 0, tile="charge-4"), entry("use", 0, action="charge-4")
    assert (owned(*used), owned(*used, entry("round", number=2))) == ([("tech", "used")], [("tech", "")])


def test_the_middle_of_the_table_has_the_order_the_tokens_and_each_sector_as_it_lies():
    setup = WHOLE["setup"]
    start = replay_of(WHOLE | {"entries": [entry("round", number=1), entry("pass", 2)]}).state
    middle = GAIA.sheets["layout"](start, Ask(0)).data
    assert (middle.order, middle.next_order) == ([0, 1, 2, 3], [2, 3, 0, 1])
    [tokens] = [shelf.tiles for shelf in middle.laid_out[0].shelves if str(shelf.title) == "Federation tokens"]
    assert sorted(str(token.choice.detail) for token in tokens) == ["2 left", *["3 left"] * 5]
    [picture] = [own.picture for own in middle.laid_out if own.picture]
    assert {(sector, turn) for sector, _, turn in picture.data.tiles} == {
        (tile["sector"], tile["turn"]) for tile in setup["map"]
    }
