import subprocess
import sys

import pytest

from tests.support.guide import with_the_guide_s_game


@pytest.mark.slow
def test_registering_the_guide_s_game_fails_no_test(tmp_path):
    with_the_guide_s_game(tmp_path)
    games = [sys.executable, "-c", "from companion.games import GAMES; print(*GAMES)"]
    assert "orchard" in subprocess.run(games, cwd=tmp_path, capture_output=True, text=True).stdout
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--quick", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout[-5000:]
