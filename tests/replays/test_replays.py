import pytest

from tests.replays.games import FILES, figures, whole_game
from tests.support.records import scored


@pytest.mark.parametrize("name", [file.stem for file in FILES])
def test_a_whole_game_scores_as_it_did(name):
    record = whole_game(name)
    assert scored(record)["finished"]
    assert figures(record) == record["figures"]
