import subprocess
import sys

import pytest

from tests.support.server import APP


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder",
    [
        "reference",
        "cases/reports",
        "cases/field",
        "cases/map",
        "cases/by-round",
        "cases/lost-fleet",
        "cases/cards",
        "cases/resources",
        "cases/automa",
    ],
)
def test_every_reference_game_scores_as_expected(shared, folder):
    command = [sys.executable, shared / "check_reference", "--cases", shared / folder, "--", *APP]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
