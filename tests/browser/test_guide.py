"""The guide's game, added to a copy of the project just as the guide says, and played."""

import sys

from tests.support.guide import with_the_guide_s_game
from tests.support.server import Server


def test_the_game_in_the_guide_can_be_played(new_phone, tmp_path, sqlite_url):
    with_the_guide_s_game(tmp_path)
    with Server(sqlite_url, command=(sys.executable, tmp_path / "app.py"), cwd=tmp_path) as server:
        ann = new_phone(server).open("/").tap("Start a table", "#orchard")
        ann.page.get_by_label("Player 1").fill("Ann")
        ann.page.get_by_label("Player 2").fill("Bo")
        bo = new_phone(server).open(ann.tap("Start the table").scan())
        ann.taps_through("Ann", "Pick", "apple", "Pick", "apple")
        bo.taps_through("Bo", "Pick", "pear")
        ann.shows("On the tree: 1 apple 0 pears")
        assert server.request(
            "POST", f"/api/tables/{ann.key}/entries", {"kind": "pick", "seat": 0, "fruit": "pear"}
        ) == (
            422,
            {"error": "No pear is left on the tree.", "code": "none-left"},
        )
        bo.taps_through("Whole log", "Ann picked", "Change", "Bo", "apple").shows_points(2, 5)
        ann.tap("End")
        bo.shows_totals(2, 10)
