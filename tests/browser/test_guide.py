"""The guide's game, added to a copy of the project just as the guide says, and played."""

import re
import shutil
import sys

from tests.support.server import ROOT, Server


def test_the_game_in_the_guide_can_be_played(new_phone, tmp_path, sqlite_url):
    for part in ("companion", "templates", "static", "migrations"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "app.py", tmp_path)
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    with (tmp_path / "companion/games/__init__.py").open("a") as games:
        games.write('from companion.games import orchard\nGAMES["orchard"] = orchard.ORCHARD\n')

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
            {"error": "No pear is left on the tree.", "code": "refused"},
        )
        bo.taps_through("Whole log", "Ann picked", "Change", "Bo", "apple").shows_points(2, 5)
        ann.tap("End")
        bo.shows_totals(2, 10)
