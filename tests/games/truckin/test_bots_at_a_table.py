"""Where computer truckers meet late taps, a shared phone, Redo and programs."""

import pytest

from companion.core.kit import entry
from companion.web.context import tables_of
from companion.web.phone.seating import place_of
from tests.games.truckin.test_bots import record, setup_for
from tests.support.web import create, seated, tap, taps_in


@pytest.fixture
def app(make_app):
    return make_app(computer_pause=0)


def state_once_read(app, key):
    app.test_client().get(f"/api/tables/{key}")
    return tables_of(app).open(key).state


def test_two_moves_that_are_undone_and_redone_keep_their_order_with_the_replies(app, client):
    key = create(client, record(setup_for(None, "hard")))
    phone = seated(app, key, 0)
    tap(phone, key, entry("stage", 0, stage="protect"), id="first")
    assert state_once_read(app, key).round == 2
    assert tap(phone, key, entry("stage", 0, stage="protect"), id="second").status_code == 200
    played = state_once_read(app, key)
    for op, target in (("undo", "second"), ("undo", "first"), ("redo", "first"), ("redo", "second")):
        assert tap(phone, key, op=op, targets=[target]).status_code == 200
        now = state_once_read(app, key)
    assert now == played


def test_no_correction_draws_a_stage_for_a_computer(app, client):
    key = create(client, record(setup_for(None, "hard"), entry("stage", 0, stage="demand")))
    reply = tap(seated(app, key, 0), key, entry("control", 0, route=0))
    assert (reply.json["code"], taps_in(reply.json["html"])) == ("wrong-stage", [])


def test_a_shared_phone_stays_with_its_player_once_its_owner_has_left(app, client):
    key = create(client, record(setup_for(None, None, None), entry("stage", 0, stage="protect")))
    shared, _ = seated(app, key, 0), seated(app, key, 2)
    tap(shared, key, entry("bot", 0, bot="easy"))
    tap(shared, key, op="pass", seat=1)
    tap(shared, key, entry("stage", 1, stage="ship"))
    table = tables_of(app).open(key)
    assert table.game.awaited(table.state) == [2]
    assert place_of(table, table.history.phones[0]).sight == 1


def test_a_program_that_polls_learns_when_to_move_and_reaches_the_end(client):
    key = create(client, record(setup_for(None, "hard", "easy", rounds=2, draws=1)))
    for _ in range(30):
        if not (summary := client.get(f"/api/tables/{key}").json)["awaited"]:
            break
        assert summary["awaited"] == [0]
        draws = (entry("stage", 0, stage=stage) for stage in ("protect", "ship", "control"))
        moves = [entry("done", 0)] if summary["in_stage"] else draws
        assert any(client.post(f"/api/tables/{key}/entries", json=move).status_code == 201 for move in moves)
    assert (summary["round"], summary["over"]) == (2, True)


def test_a_game_that_computers_ended_is_reopened_by_undoing_the_last_takeover(app, client):
    key = create(client, record(setup_for(None, "hard", rounds=1)))
    phone = seated(app, key, 0)
    tap(phone, key, entry("bot", 0, bot="easy"), id="leaving")
    assert state_once_read(app, key).finished
    assert "Reopen the game" not in phone.get(f"/t/{key}").text
    assert tap(phone, key, op="undo", targets=["leaving"]).status_code == 200
    assert state_once_read(app, key).round == 0
