"""The pad hands over messages, and the players' words are never taken for the app's."""

import pytest

from companion.core.entry import entry
from companion.core.game import BY_HAND
from companion.core.messages import key_of
from companion.core.scores import score_sheet
from companion.core.screen import Ask, Viewer
from tests.support.languages import english_in, no_words
from tests.support.records import NAMES, gaia, pad, replay_of, row, truckin

BY_HAND_TWICE = entry("points", 0, vp=2), entry("points", 1, vp=3)


def rows_called_by_hand(rows):
    return [(key_of(one.label), one.values[:2]) for one in rows if str(one.label) == "By hand"]


def test_a_category_called_by_hand_splits_no_row_of_any_table():
    own = pad(row(5, 7, category=0), *BY_HAND_TWICE, scoring="categories", categories=["By hand"])
    sheet = score_sheet(replay_of(own))
    for rows in (sheet.parts, sheet.by_source):
        assert rows_called_by_hand(rows) == [("By hand", [5, 7]), (key_of(BY_HAND), [2, 3])]
    # Tables share equal outcomes, and this one has the very points that the others give by hand.
    replay_of(pad(row(2, category=0), scoring="categories", categories=["By hand"]))
    for other in (gaia, truckin, pad):
        sheet = score_sheet(replay_of(other(*BY_HAND_TWICE)))
        for rows in (sheet.parts, sheet.by_source):
            assert rows_called_by_hand(rows) == [(key_of(BY_HAND), [2, 3])]


@pytest.mark.parametrize(
    "record",
    [
        pad(row(1, "12.500"), row(4, None, round=1), *BY_HAND_TWICE, entry("finish"), wins="lowest"),
        pad(row(1, 2, category=0), scoring="categories", categories=["Birds", "Eggs"]),
        pad(row(3, 3), entry("winner", 1, tie_break=True), names=NAMES[:4], teams="ABAB"),
        pad(entry("winner", 0, won=False), together=True, scoring="winner"),
    ],
    ids=["rounds", "categories", "teams", "together"],
)
def test_the_fold_and_the_screens_speak_no_word(record):
    with no_words():
        replay = replay_of(record)
        game, state = replay.game, replay.state
        shown = [
            game.screen(state, Viewer(0)),
            [sheet(state, Ask(0)) for sheet in game.sheets.values()],
            [(replay.describe(step.item), step.outcome) for step in replay.steps],
            replay.setup.facts(),
            score_sheet(replay),
            game.reference(),
        ]
    assert english_in(shown, [*NAMES, "Birds", "Eggs", record["setup"]["title"]]) == set()
