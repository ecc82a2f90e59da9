"""What esbuild bundles, and what needs no build."""

import shutil
import subprocess

import pytest

from companion import paths
from tests.support.server import ROOT


@pytest.mark.slow
def test_the_bundles_are_current_and_the_check_notices_when_they_are_not(need, tmp_path):
    need((ROOT / "node_modules/esbuild").is_dir(), "esbuild is not installed; run npm ci")
    shutil.copytree(ROOT / "static", tmp_path / "static")
    shutil.copy(ROOT / "package.json", tmp_path)

    def check():
        return subprocess.run(["node", ROOT / "build.mjs", "--check"], cwd=tmp_path, capture_output=True, text=True)

    assert check().stderr == ""
    with (tmp_path / "static/css/sheet.css").open("a") as styles:
        styles.write(".new { color: red; }")
    stale = check()
    assert (stale.returncode, "app.css is out of date" in stale.stderr) == (1, True)


def test_a_game_s_own_files_are_sent_as_they_are_written(client):
    folder = paths.STATIC / "games"
    assert client.get("/static/games/pad.js").data == (folder / "pad.js").read_bytes()
    own = b"".join(file.read_bytes() for file in (folder / "pad.css", *sorted(folder.glob("pad/*.css"))))
    assert client.get("/static/games/pad.css").data == own
    assert client.get("/static/games/pad.app.css").data == (paths.STATIC / "built/app.css").read_bytes() + own
