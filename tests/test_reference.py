import subprocess
import sys

from tests.support.server import APP


def test_every_reference_game_scores_as_expected(shared):
    run = subprocess.run([sys.executable, shared / "check_reference", "--", *APP], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
