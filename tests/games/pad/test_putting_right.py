"""Mistakes on the pad, and ending it."""

from random import Random

import pytest

from companion.core.entry import entry
from companion.core.scores import score_sheet
from companion.web.context import tables_of
from tests.support.gists import gist
from tests.support.records import finished, pad, row, scored
from tests.support.web import answers, create, ids, seated, sheets_in, tap, taps_in, text_of, totals


def rows(app, key):
    return {gist(line.label): line.values for line in score_sheet(tables_of(app).open(key).replay).parts}


def places(client, key):
    return [player["place"] for player in client.get(f"/api/tables/{key}").json["players"]]


def written(client, *entries, **setup):
    key = create(client, pad(names=["Ann", "Bo"], **setup))
    for sent in entries:
        assert tap(client, key, sent).status_code == 200
    return key


@pytest.mark.parametrize("imported", [False, True])
def test_a_round_that_is_inserted_moves_the_later_ones_down(app, client, imported):
    entries = row(1, 2), row(3, 4), row(5, round=2)
    key = create(client, pad(*entries, names=["Ann", "Bo"])) if imported else written(client, *entries)
    assert tap(client, key, row(10, 20), before=ids(client, key)[1], id="forgotten").status_code == 200
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [10, 20], "number=3": [5, 4]}
    assert scored(client.get(f"/api/tables/{key}/record").json)["round"] == 3


def with_an_inserted_round(client):
    key = written(client, row(1, 2), row(3, 4))
    tap(client, key, row(10, 20), before=ids(client, key)[1], id="forgotten")
    return key


@pytest.mark.parametrize("way", [{"op": "undo", "targets": ["forgotten"]}, {"id": "forgotten", "withdrawn": True}])
def test_an_inserted_round_takes_its_row_along_and_brings_it_back(app, client, make_app, way):
    key = with_an_inserted_round(client)
    for _ in range(2):
        tap(client, key, **way)
    tap(client, key, row(5, 6))
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [3, 4], "number=3": [5, 6]}
    for _ in range(2):
        tap(client, key, op="redo", targets=["forgotten"])
    assert rows(make_app(), key) == {"number=1": [1, 2], "number=2": [10, 20], "number=3": [3, 4], "number=4": [5, 6]}


def test_an_inserted_row_stays_for_what_else_was_written_in_it(app, client):
    key = with_an_inserted_round(client)
    tap(client, key, row(7, round=2))
    tap(client, key, op="undo", targets=["forgotten"])
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [7, 0], "number=3": [3, 4]}


@pytest.mark.parametrize("undone", [("forgotten", "typo"), ("typo", "forgotten")])
@pytest.mark.parametrize("redone", [("forgotten", "typo"), ("typo", "forgotten")])
def test_an_inserted_row_goes_with_its_last_entry_and_comes_back_with_any(app, client, make_app, undone, redone):
    key = with_an_inserted_round(client)
    tap(client, key, row(7, round=2), id="typo")
    for target in undone:
        tap(client, key, op="undo", targets=[target])
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [3, 4]}
    for target in redone:
        tap(client, key, op="redo", targets=[target])
        assert rows(app, key)["number=3"] == [3, 4]
    assert rows(make_app(), key) == {"number=1": [1, 2], "number=2": [7, 20], "number=3": [3, 4]}


def test_a_late_score_follows_its_row_up_and_never_lands_in_the_one_that_moved_there(app, client):
    key = with_an_inserted_round(client)
    then = tables_of(app).open(key).version
    tap(client, key, op="undo", targets=["forgotten"])
    assert tap(client, key, row(8, round=2), seen=then).status_code == 422
    tap(client, key, row(9, round=3), seen=then)
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [9, 4]}


def test_an_imported_score_does_not_slip_into_an_inserted_round(app, client):
    key = create(client, pad(row(1, 2), row(None, 4), row(3), names=["Ann", "Bo"]))
    tap(client, key, row(10), before=ids(client, key)[1])
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [10, 0], "number=3": [3, 4]}


def test_undoing_an_imported_row_leaves_the_later_ones_in_their_place(app, client, make_app):
    key = create(client, pad(row(1, 2), row(3, 4), row(5, 6), row(7, 8), names=["Ann", "Bo"]))
    _, second, third, _ = ids(client, key)
    tap(client, key, op="undo", targets=[second, third])
    tap(client, key, op="redo", targets=[third])
    tap(client, key, row(9, round=3))
    again = create(client, client.get(f"/api/tables/{key}/record").json)
    expected = {"number=1": [1, 2], "number=3": [9, 6], "number=4": [7, 8]}
    assert rows(app, key) == rows(make_app(), key) == rows(app, again) == expected


def test_a_forgotten_cell_that_is_inserted_moves_nothing(app, client):
    key = written(client, row(1), row(3, 4))
    tap(client, key, row(None, 2), before=ids(client, key)[1])
    assert rows(app, key) == {"number=1": [1, 2], "number=2": [3, 4]}


@pytest.mark.parametrize("ending", [[], [entry("finish")]], ids=["running", "finished"])
def test_change_opens_the_row_as_it_now_is_and_writes_over_it(client, ending):
    key = written(client, row(1, 2), row(7, round=1), *ending)
    opened = client.get(f"/t/{key}/sheet/entry", query_string={"id": ids(client, key)[0]}).text
    form = client.get(next(link for link in sheets_in(opened) if "edit=" in link)).text
    assert 'value="7"' in form and "amend" not in form
    assert (ids(client, key)[-1] in form) == bool(ending)


def test_an_entry_that_a_later_one_would_hide_is_asked_about(client):
    key = written(client, row(1, 2), row(7, round=1))
    asked = tap(client, key, row(3, round=1), op="amend", targets=ids(client, key)[:1])
    assert tap(client, key, **answers(asked)["Write mine over that"]).status_code == 200
    assert totals(client, key) == [3, 2]


def test_a_cell_is_emptied_and_the_next_score_goes_there(app, client):
    key = written(client, row(1, 2), entry("scores", round=1, scores={"1": None}))
    assert "Round 1: Bo blank" in text_of(client.get(f"/t/{key}/sheet/log").text)
    assert totals(client, key) == [1, 0]
    tap(client, key, row(None, 5))
    assert rows(app, key) == {"number=1": [1, 5]}


def test_a_tie_break_ends_when_the_game_is_reopened(client):
    key = written(client, row(50, 50), entry("finish"), entry("winner", 0))
    tap(client, key, op="undo", targets=ids(client, key)[1:2])
    tap(client, key, row(0, 200), entry("finish"))
    assert places(client, key) == [2, 1]


def test_a_tie_break_lapses_with_its_tie(client):
    key = written(client, row(50, 50), entry("finish"))
    tap(client, key, **taps_in(client.get(f"/t/{key}/sheet/winner").text)[0])
    assert places(client, key) == [1, 2]
    tap(client, key, entry("points", 1, vp=200))
    assert places(client, key) == [2, 1]


@pytest.mark.parametrize(
    ("record", "asks"),
    [
        (pad(row(12, 15), wins="lowest"), True),
        (pad(row(-2, -5)), True),
        (pad(row(12, 15)), False),
        (pad(row(12, 15, 0), wins="lowest"), False),
        (pad(row(12, 15), entry("points", 2, vp=-1), wins="lowest"), False),
    ],
)
def test_a_player_with_no_score_does_not_win_unasked(app, client, record, asks):
    assert [warning["code"] for warning in scored(finished(record))["warnings"]] == ["no-score"] * asks
    key = create(client, record)
    page = seated(app, key, 0).get(f"/t/{key}").text
    assert ({"entries": [entry("finish")]} not in taps_in(page)) == asks
    assert ("No score is written for Cy" in text_of(client.get(f"/t/{key}/sheet/unscored").text)) == asks


@pytest.mark.parametrize("seed", range(3))
def test_inserted_rounds_stand_in_the_order_of_the_log_however_they_are_undone_and_redone(app, client, seed):
    chance = Random(seed)
    key = written(client, row(1, 1), row(2, 2))
    in_order, inserted, undone = ids(client, key), [], set()
    scores = dict(zip(in_order, [1, 2], strict=True))
    for score in range(10, 40):
        if len(inserted) < 2 or chance.random() < 0.1:
            new, before = f"forgotten-{score}", chance.choice([one for one in in_order if one not in undone])
            assert tap(client, key, row(score, score), before=before, id=new).status_code == 200
            in_order.insert(in_order.index(before), new)
            inserted.append(new)
            scores[new] = score
        else:
            target = chance.choice(inserted)
            assert tap(client, key, op="redo" if target in undone else "undo", targets=[target]).status_code == 200
            undone ^= {target}
        counting = [scores[one] for one in in_order if one not in undone]
        assert rows(app, key) == {f"number={number}": [one, one] for number, one in enumerate(counting, 1)}
