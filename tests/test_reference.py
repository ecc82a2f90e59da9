"""The reference games: records with a list of what to `expect` after so many entries."""

import json
import runpy
import subprocess
import sys

import pytest

from companion.core.items import Item, read_entry
from companion.core.record import read_record
from companion.core.refusal import Refusal
from companion.core.scores import summary
from companion.games import GAMES
from tests.support.server import APP

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("folder", ["reference", "cases/reports", "cases/field", "cases/lost-fleet"])
def test_the_command_scores_every_reference_game_as_expected(shared, folder):
    command = [sys.executable, shared / "check_reference", "--cases", shared / folder, "--", *APP]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def scores_on_the_way(record):
    """What the command would print for each expectation. It would fold each from the first entry again."""
    replay = read_record(record | {"entries": []}, GAMES).replay
    for expected in record["expect"]:
        further = record["entries"][len(replay.steps) : expected["after"]]
        replay = replay.then(Item("", read_entry(replay.game, sent)) for sent in further)
        if all(step.counts for step in replay.steps):
            yield expected, json.loads(json.dumps(summary(replay)))
        else:
            with pytest.raises(Refusal) as refused:
                read_record(record | {"entries": record["entries"][: expected["after"]]}, GAMES)
            yield expected, {"error": refused.value.code, "entry": refused.value.entry}


@pytest.mark.parametrize("folder", ["map", "by-round", "cards", "resources", "automa"])
def test_a_game_with_many_checkpoints_scores_as_expected_at_each(shared, folder):
    judge = runpy.run_path(shared / "check_reference")["judge"]
    files = sorted((shared / "cases" / folder).rglob("*.json"))
    assert files
    for file in files:
        for expected, got in scores_on_the_way(json.loads(file.read_text())):
            assert judge(expected, got) == [], f"{file.name}, after {expected['after']} entries"
