"""Whole games that the project's own bots have played, each with the figures that it gave."""

import json
from pathlib import Path

from companion.core.scores import score_sheet
from tests.support.records import replay_of

FILES = sorted(Path(__file__).parent.glob("*.json"))


def whole_game(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())


def figures(record):
    """Everyone's total after each round and at the end, and their places."""
    sheet = score_sheet(replay_of(record))
    return [*(line.values for line in sheet.by_round), [standing.place for standing in sheet.standings]]
