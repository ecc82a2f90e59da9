"""A copy of the project with the guide's game, added just as the guide says."""

import re
import shutil

from tests.support.server import ROOT

PARTS = ("companion", "templates", "static", "migrations", "tests", "docs", "bench", "app.py", "pyproject.toml")


def with_the_guide_s_game(folder):
    for part in PARTS:
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, folder / part)
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"`([\w/.]+/orchard/[\w.]+)`:\n\n```\w+\n(.*?)```", guide, re.DOTALL):
        # In a project that has the game already, this writes it anew.
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with (folder / "companion/games/__init__.py").open("a") as games:
        games.write('from companion.games import orchard\nGAMES["orchard"] = orchard.ORCHARD\n')
