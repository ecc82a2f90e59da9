"""One thing that happened counts once, whichever phones log it."""

import pytest

from companion.core.entry import entry
from companion.web.context import tables_of
from tests.support.records import gaia, gaia_begun, pad, row, truckin
from tests.support.web import answers, create, ids, points, seated, tap, text_of, totals

THREE = ("terrans", "geodens", "xenos")
BIRDS = {"scoring": "categories", "categories": ["Birds", "Eggs", "Food"]}


@pytest.fixture
def table(app, client):
    def table(record):
        """Its key, Ann's and Bo's phones, and what they have both seen."""
        key = create(client, record)
        ann, bo = seated(app, key, 0), seated(app, key, 1)
        now = tables_of(app).open(key)
        return key, ann, bo, {"seen": now.version, "phase": now.replay.phase}

    return table


def state(phone, key):
    return tables_of(phone.application).open(key).state


@pytest.mark.parametrize(
    "move",
    [
        entry("research", 2, track="economy"),
        entry("federation", 2, token="12"),
        entry("charge", 2, power=3),
        entry("action", 2, action="planet-types"),
        entry("points", 2, vp=4),
    ],
    ids=lambda move: move["kind"],
)
def test_a_move_that_two_phones_log_for_a_third_player_is_asked_about(table, move):
    key, ann, bo, then = table(gaia_begun(factions=THREE))
    assert tap(ann, key, move, **then).status_code == 200
    once, logged = points(ann, key), len(ids(ann, key))
    asked = tap(bo, key, move, **then)
    assert (asked.status_code, asked.json["code"], points(ann, key)) == (409, "written-twice", once)
    assert "Ann has entered this already" in text_of(asked.json["html"])
    assert tap(bo, key, **answers(asked)["It happened twice"]).status_code == 200
    assert len(ids(ann, key)) == logged + 1


def test_what_was_seen_or_is_the_phone_s_own_or_another_player_s_is_not_asked_about(table):
    key, ann, bo, then = table(gaia_begun(factions=THREE))
    step = entry("research", 2, track="economy")
    replies = [tap(ann, key, step, **then), tap(ann, key, step, **then), tap(bo, key, step | {"seat": 1}, **then)]
    replies.append(tap(bo, key, step, seen=replies[-1].json["version"]))
    assert [reply.status_code for reply in replies] == [200] * 4


def test_a_move_that_a_program_has_sent_is_asked_about_too(table, client):
    key, ann, _, then = table(gaia_begun())
    client.post(f"/api/tables/{key}/entries", json=entry("charge", 0, power=2))
    assert tap(ann, key, entry("charge", 0, power=2), **then).json["code"] == "written-twice"


def test_a_move_that_was_undone_meanwhile_is_no_rival(table):
    key, ann, bo, then = table(gaia_begun())
    tap(ann, key, entry("charge", 1, power=2), id="a", **then)
    tap(ann, key, op="undo", targets=["a"])
    assert tap(bo, key, entry("charge", 1, power=2), **then).status_code == 200


def test_a_move_that_is_told_otherwise_can_replace_the_first(table):
    key, ann, bo, then = table(gaia())
    tap(bo, key, entry("booster", 1, booster="labs"), **then)
    asked = tap(ann, key, entry("booster", 1, booster="mines"), **then)
    assert tap(ann, key, **answers(asked)["Mine replaces it"]).status_code == 200
    assert (state(ann, key).players[1].booster, len(ids(ann, key))) == ("mines", 1)


def test_the_same_mine_twice_offers_no_correction_that_would_let_it_through(table):
    key, ann, bo, then = table(gaia_begun())
    tap(ann, key, entry("mine", 0, planet="2-ice"), **then)
    asked = tap(bo, key, entry("mine", 0, planet="2-ice"), **then)
    assert (asked.json["code"], answers(asked)) == ("written-twice", {})


@pytest.mark.parametrize("ahead", [[], [entry("tally", 1, counts={"vp": 12})]], ids=["alone", "with-the-board"])
def test_a_player_whom_two_phones_pass_passes_once(table, ahead):
    key, ann, bo, then = table(gaia_begun())
    tap(bo, key, *ahead, entry("pass", 1, booster="labs"), **then)
    assert answers(tap(ann, key, *ahead, entry("pass", 1, booster="labs"), **then)) == {}
    [replace] = answers(tap(ann, key, *ahead, entry("pass", 1, booster="mines"), **then)).values()
    assert tap(ann, key, **replace).status_code == 200
    steps = tables_of(ann.application).open(key).replay.steps
    assert [step.item.entry.booster for step in steps if step.item.entry.kind == "pass"] == ["mines"]


def test_a_pass_that_arrives_a_round_late_may_be_this_round_s(table):
    key, ann, bo, then = table(gaia_begun())
    tap(ann, key, entry("pass", 1, booster="labs"), **then)
    tap(ann, key, entry("round", number=2))
    asked = tap(bo, key, entry("pass", 1, booster="mines"), **then)
    assert tap(bo, key, **answers(asked)["It happened again just now"]).status_code == 200
    assert [step.round for step in tables_of(ann.application).open(key).replay.steps[-3:]] == [1, 2, 2]


@pytest.mark.parametrize(
    ("record", "move"),
    [
        (gaia_begun(), entry("round", number=2)),
        (truckin(entry("stage", 0, stage="control")), entry("done", 0)),
        (pad(row(1, 2, 3)), entry("finish")),
    ],
    ids=["round", "done", "finish"],
)
def test_what_both_phones_want_done_is_done_once_and_without_a_word(table, record, move):
    key, ann, bo, then = table(record)
    assert [tap(phone, key, move, **then).status_code for phone in (ann, bo)] == [200, 200]
    assert len(ids(ann, key)) == len(record["entries"]) + 1


@pytest.mark.parametrize("mine", [{"op": "undo"}, {"op": "amend", "entries": [entry("points", 0, vp=3)]}])
def test_an_entry_that_another_phone_has_changed_is_not_changed_or_undone_unawares(table, mine):
    key, ann, bo, then = table(gaia_begun(entry("points", 0, vp=1, id="a")))
    tap(ann, key, entry("points", 0, vp=2), op="amend", targets=["a"], **then)
    asked = tap(bo, key, targets=["a"], **mine, **then)
    assert "Ann has changed this meanwhile: Ann got +2 by hand" in text_of(asked.json["html"])
    assert tap(bo, key, **answers(asked)["Do it anyway"]).status_code == 200


@pytest.mark.parametrize(("first", "second"), [(row(10, 30, 5), row(None, 30)), (row(None, 30), row(10, 30, 5))])
@pytest.mark.parametrize(
    ("answer", "expected"), [("It is the same", [10, 30, 5]), ("Mine is the next round", [10, 60, 5])]
)
def test_a_score_that_two_phones_write(table, first, second, answer, expected):
    key, ann, bo, then = table(pad())
    tap(ann, key, first, **then)
    assert tap(bo, key, **answers(tap(bo, key, second, **then))[answer]).status_code == 200
    assert totals(ann, key) == expected


def test_rounds_that_an_offline_phone_also_wrote_pair_off_in_order(table):
    key, ann, bo, then = table(pad())
    tap(ann, key, row(1, 2, 3))
    tap(ann, key, row(10, 20, 30))
    first = tap(bo, key, row(1, 2, 3), **then)
    second = tap(bo, key, row(10, 20, 40), unanswered=first.json["unanswered"], **then)
    unanswered = first.json["unanswered"] + second.json["unanswered"]
    assert tap(bo, key, row(100, 100, 100), unanswered=unanswered, **then).status_code == 200
    assert tap(bo, key, **answers(first)["It is the same"]).status_code == 200
    assert tap(bo, key, **answers(second)["Mine replaces it"]).status_code == 200
    assert (totals(ann, key), state(ann, key).round) == ([111, 122, 143], 3)


def test_two_offline_phones_that_each_write_their_own_three_rounds_give_three(table):
    key, ann, bo, then = table(pad())
    replies = [tap(ann, key, row(score), **then) for score in (1, 2, 3)]
    replies += [tap(bo, key, row(None, score), **then) for score in (10, 20, 30)]
    assert [reply.status_code for reply in replies] == [200] * 6
    assert state(ann, key).cells == {1: {0: "1", 1: "10"}, 2: {0: "2", 1: "20"}, 3: {0: "3", 1: "30"}}


@pytest.mark.parametrize("same_phone", [True, False])
def test_a_second_offline_entry_for_a_category_does_not_overwrite_the_first(table, same_phone):
    key, ann, bo, then = table(pad(row(7, 7, 7, category=1), **BIRDS))
    tap(ann, key, row(1, 2, 3, category=0), **then)
    ways = answers(tap(phone := ann if same_phone else bo, key, row(10, 20, 30, category=0), **then))
    assert list(ways) == ["Mine replaces it", "Mine is Food: Ann 10, Bo 20, Cy 30"]
    assert tap(phone, key, **list(ways.values())[1]).status_code == 200
    assert totals(ann, key) == [18, 29, 40]


@pytest.mark.parametrize(
    "move", [entry("pass", 0, booster="range"), entry("use", 0, action="power-ore")], ids=lambda move: move["kind"]
)
def test_whoever_is_second_to_a_booster_or_an_action_is_asked_unless_they_had_seen_it_go(table, move):
    key, ann, bo, then = table(gaia_begun(factions=THREE))
    taken, logged = tap(ann, key, move, **then).json["version"], len(ids(ann, key))
    asked = tap(bo, key, move | {"seat": 1}, **then)
    assert (asked.json["code"], len(ids(ann, key))) == ("overtaken", logged)
    assert tap(bo, key, **answers(asked)["Count it anyway"]).status_code == 200
    assert tap(ann, key, move | {"seat": 2}, seen=taken).status_code == 200
    assert len(ids(ann, key)) == logged + 2
