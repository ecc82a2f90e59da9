"""The core's computer players, in a game made for the purpose: each in turn adds a number, and may roll for it."""

from dataclasses import dataclass
from threading import Event

import pytest

from companion.core.kit import (
    ComputerMove,
    Game,
    Player,
    Refusal,
    Screen,
    SeatEntry,
    Setup,
    State,
    Term,
    entry,
)
from companion.store.errors import StoreError
from companion.tables import computers
from companion.tables.following import Silence, follow
from companion.tables.withdrawal import withdraw
from companion.web.context import tables_of
from tests.support.web import answers, create, seated, tap


class Adder(Player):
    level: str = ""

    @property
    def computer(self):
        return self.level and Term(self.level, self.level.title())


class Adders(Setup):
    players: tuple[Adder, ...]


@dataclass
class Sum(State):
    turn: int = 0
    total: int = 0


class Add(SeatEntry):
    kind = "add"
    number: int

    def deed(self, setup):
        return f"added {self.number}"


def add(state, sent, out):
    if sent.number > 50:
        raise Refusal("That is too much.", code="too-much")
    state.turn, state.total = (sent.seat + 1) % len(state.seats), state.total + sent.number


def computer_move(state, seat, luck):
    if state.turn != seat:
        return None
    if state.setup.players[seat].level == "dicer":
        return ComputerMove([entry("add", seat)], {"number": 50})
    return ComputerMove([entry("add", seat, number=state.total)])


ADDING = Game(
    id="adding",
    title="Adding",
    blurb="",
    setup_model=Adders,
    new_state=Sum,
    rules={Add: add},
    screen=lambda state, viewer: Screen("Adding"),
    computer_move=computer_move,
)


@pytest.fixture
def app(make_app):
    return make_app(games={"adding": ADDING}, computer_pause=0)


def start(app, *levels):
    """Returns the table's key, and a phone in seat 0."""
    players = [{"name": f"P{seat}", "level": level} for seat, level in enumerate(levels or ("", "echo", "echo"))]
    key = create(app.test_client(), {"format": 1, "game": "adding", "setup": {"players": players}, "entries": []})
    return key, seated(app, key, 0)


def read(client, key):
    return client.get(f"/api/tables/{key}/record").json["entries"]


def numbers(client, key):
    return [sent["number"] for sent in read(client, key) if sent["kind"] == "add"]


def standing(app, key):
    """Without opening the table as a reader would."""
    return [step.item.entry.number for step in tables_of(app).open(key).replay.steps if step.counts]


def test_reading_through_the_api_moves_the_table_on_once_the_pause_is_over(make_app):
    app = make_app(games={"adding": ADDING}, computer_pause=1000)
    key, phone = start(app)
    phone.post(f"/api/tables/{key}/entries", json=entry("add", 0, number=1))
    assert numbers(phone, key) == [1]
    later = tables_of(app).clock() + 2000
    tables_of(app).clock = lambda: later
    phone.get(f"/api/tables/{key}")
    assert standing(app, key) == [1, 1, 2]


def test_streams_show_each_move_and_make_it_once(app):
    key, phone = start(app)
    tables = tables_of(app)
    tap(phone, key, entry("add", 0, number=1))
    first, second = (follow(tables, tables.open(key).id, key, "player", 0, 0) for _ in range(2))
    shown = [next(stream) for _ in range(4) for stream in (first, second)]
    assert [table.state.total for table in shown if not isinstance(table, Silence)] == [1, 1, 2, 2, 4, 4]
    assert standing(app, key) == [1, 1, 2]


def test_two_workers_make_a_move_once_and_a_restarted_one_goes_on(make_app, app):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1))
    one, other = tables_of(app), tables_of(make_app(games={"adding": ADDING}))
    seen = one.open(key), other.open(key)
    assert computers.move(one, seen[0])
    assert not computers.move(other, seen[1])
    assert standing(app, key) == [1, 1]
    assert numbers(make_app(games={"adding": ADDING}, computer_pause=0).test_client(), key) == [1, 1, 2]


def test_a_move_that_could_not_be_stored_is_tried_again(app, monkeypatch):
    key, phone = start(app, "", "echo")
    tap(phone, key, entry("add", 0, number=1))
    tables = tables_of(app)
    stream = follow(tables, tables.open(key).id, key, "player", 0, 0)
    next(stream)

    def full(*_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(tables.store, "append", full)
        assert numbers(phone, key) == [1]
        assert [next(stream), next(stream)] == [Silence.UNCHANGED] * 2
    assert next(stream).state.total == 2


def test_a_refused_move_is_reported_once_and_holds_up_nothing(app, caplog):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=30))
    tables = tables_of(app)
    stream = follow(tables, tables.open(key).id, key, "player", 0, 0)
    for _ in range(6):
        next(stream)
    assert standing(app, key) == [30, 30]
    assert caplog.text.count("too-much") == 1
    assert tap(phone, key, entry("add", 0, number=1)).status_code == 200


def test_nothing_moves_in_a_finished_game(app):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1), entry("finish"))
    assert numbers(phone, key) == [1]


def test_undo_takes_back_the_replies_and_gives_no_second_roll(app):
    key, phone = start(app, "", "dicer", "dicer")
    tap(phone, key, entry("add", 0, number=1), id="mine")
    _, *rolls = numbers(phone, key)
    assert len(rolls) == 2
    tap(phone, key, op="undo", targets=["mine"])
    assert numbers(phone, key) == []
    tap(phone, key, entry("add", 0, number=2))
    assert numbers(phone, key) == [2, *rolls]


def test_after_redo_the_replies_come_once(app):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1), id="mine")
    everything = [sent["id"] for sent in read(phone, key)]
    tap(phone, key, op="undo", targets=["mine"])
    assert tap(phone, key, op="redo", targets=everything).status_code == 200
    assert numbers(phone, key) == [1, 1, 2]


def test_a_changed_move_gets_new_replies_and_withdrawing_the_change_the_old_ones(app):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1), id="mine")
    read(phone, key)
    tap(phone, key, entry("add", 0, number=3), op="amend", targets=["mine"], id="change")
    assert numbers(phone, key) == [3, 3, 6]
    withdraw(tables_of(app), key, "change", "")
    assert numbers(phone, key) == [1, 1, 2]


def test_a_withdrawn_tap_takes_back_its_replies(app):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1), id="mine")
    read(phone, key)
    tap(phone, key, id="mine", withdrawn=True)
    assert numbers(phone, key) == []


@pytest.mark.parametrize("op", ["undo", "amend"])
def test_a_tap_is_withdrawn_even_if_what_it_had_corrected_does_not_count(app, op):
    key, phone = start(app, "", "")
    tap(phone, key, entry("add", 0, number=1), id="mine")
    tap(phone, key, entry("finish"), before="mine", anyway=True)
    entries = [entry("points", 0, vp=3)] if op == "amend" else []
    assert tap(phone, key, *entries, op=op, targets=["mine"], id="late").status_code == 200
    assert tap(phone, key, id="late", withdrawn=True).status_code == 200
    step = tables_of(app).open(key).step("mine")
    assert (step.item.entry.kind, step.item.undone, step.refusal.code) == ("add", False, "game-ended")


def test_an_undo_that_raced_the_computer_takes_back_what_it_had_not_seen(app):
    key, phone = start(app)
    seen = tap(phone, key, entry("add", 0, number=1), id="mine").json["version"]
    read(phone, key)
    assert tap(phone, key, op="undo", targets=["mine"], seen=seen).status_code == 200
    assert numbers(phone, key) == []


def test_replies_stay_once_a_person_has_played_on_and_when_a_correction_is_undone(app):
    key, phone = start(app, "", "echo", "")
    tap(phone, key, entry("add", 0, number=1), id="mine")
    tap(phone, key, entry("points", 1, vp=3), id="by-hand")
    read(phone, key)
    tap(phone, key, op="undo", targets=["by-hand"])
    assert standing(app, key) == [1, 1]
    tap(phone, key, entry("add", 2, number=7))
    tap(phone, key, op="undo", targets=["mine"])
    assert numbers(phone, key) == [1, 7]


def test_a_computers_move_cannot_be_undone_or_changed_by_itself(app):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1))
    targets = [read(phone, key)[-1]["id"]]
    assert tap(phone, key, op="undo", targets=targets).json["code"] == "computers-move"
    assert tap(phone, key, entry("add", 2, number=0), op="amend", targets=targets).json["code"] == "computers-move"


def test_a_tap_that_clashes_with_a_computers_move_is_not_offered_its_place(app):
    key, phone = start(app)
    seen = tap(phone, key, entry("add", 0, number=1)).json["version"]
    read(phone, key)
    offered = answers(tap(phone, key, entry("add", 1, number=5), seen=seen))
    assert [sent.get("op", "add") for sent in offered.values()] == ["add"]


@pytest.mark.parametrize("op", ["sit", "pass"])
def test_no_phone_gets_into_its_seat(app, op):
    key, phone = start(app)
    assert tap(phone, key, op=op, seat=1).json["code"] == "computers-seat"


def test_a_stream_pauses_ahead_of_each_move_and_then_waits_as_usual(app, monkeypatch):
    key, phone = start(app)
    tap(phone, key, entry("add", 0, number=1))
    tables, waits = tables_of(app), []
    monkeypatch.setattr(Event, "wait", lambda event, seconds: waits.append((seconds, len(standing(app, key)))))
    stream = follow(tables, tables.open(key).id, key, "player", heartbeat=40, pause=7)
    for _ in range(5):
        next(stream)
    assert waits == [(7, 1), (7, 2), (7, 3), (40, 3)]


def test_a_tap_that_raced_the_computer_an_insertion_and_a_corrected_setup_leave_its_moves(app):
    key, phone = start(app)
    seen = tap(phone, key, entry("add", 0, number=1), id="mine").json["version"]
    read(phone, key)
    assert tap(phone, key, entry("add", 0, number=2), seen=seen).status_code == 200
    assert tap(phone, key, entry("add", 0, number=3), before="mine").status_code == 200
    without_computers = {f"players.{seat}.name": f"P{seat}" for seat in range(3)}
    assert phone.post(f"/t/{key}/setup", data=without_computers).status_code == 303
    assert numbers(phone, key) == [3, 1, 1, 2, 2]
