"""Phones tap, correct, undo and go offline at random, while the server restarts. `EVENINGS=20` plays more of each."""

import os
import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.scores import played_lines, summary
from companion.core.screen import Viewer
from companion.tables import computers, corrections
from companion.tables.reading import read_table
from companion.web.context import tables_of
from companion.web.screen.notices import receipt, undone
from tests.support import alone
from tests.support.choices import choices_in
from tests.support.records import gaia_begun, on_the_map, pad, random_gaia, random_truckin, row, scored
from tests.support.web import create, seated, taps_in, text_of

pytestmark = pytest.mark.slow

EVENINGS, EVENTS = int(os.environ.get("EVENINGS", "1")), 45


def truckers(seed, *levels):
    record = random_truckin(seed, stages=4, cards=True, draws=4, rounds=4)
    players = [one | {"bot": level} for one, level in zip(record["setup"]["players"], levels, strict=True)]
    return record | {"setup": record["setup"] | {"players": players}}


def opened(seed, **choices):
    return random_gaia(seed, rounds=1, turns=1, players=3, **choices)


WAYS = {
    "gaia": lambda seed: opened(seed, track_bowls=True),
    "gaia-map": lambda seed: on_the_map(),
    "gaia-resources": lambda seed: opened(seed, with_map=True, track_resources=True),
    "gaia-lost-fleet": lambda seed: gaia_begun(lost_fleet=True, economy="points"),
    "gaia-trade": lambda seed: gaia_begun(options={"trade_only": True}) | {"entries": [entry("round", number=1)]},
    "gaia-count": lambda seed: gaia_begun(options={"score_sheet": True}) | {"entries": []},
    "automa": lambda seed: alone.random_game(alone.drawn_setup(seed), seed, until=lambda state: state.round),
    "truckin-paper": lambda seed: random_truckin(seed, stages=4),
    "truckin-cards": lambda seed: truckers(seed, None, None, None),
    "truckin-alone": lambda seed: truckers(seed, None, "easy", "hard"),
    "truckin-two": lambda seed: truckers(seed, None, "hard", None),
    "pad": lambda seed: pad(row(1, 2, 3)),
}


def log_of(table):
    """What the log shows as counting."""
    return [(step.item.id, step.item.entry) for step in table.replay.steps if step.counts and step.is_news]


def facts(table):
    steps = [(step.item, step.round, step.outcome, step.refusal and step.refusal.code) for step in table.replay.steps]
    return table.version, table.state, steps, table.history.setup, table.history.ids


class Phone:
    def __init__(self, client, seat, table):
        self.client, self.seat = client, seat
        # The table that its screen shows, and the taps that wait while it is offline.
        self.shown, self.online, self.outbox = table, True, []


class Evening:
    def __init__(self, start_worker, record, seed):
        self.start_worker, self.rng, self.ids = start_worker, Random(seed), count()
        self.workers = [start_worker(), start_worker()]
        self.key = create(self.workers[0].test_client(), record)
        clients = {seat: seated(self.workers[0], self.key, seat) for seat in self.table.people}
        self.phones = [Phone(client, seat, self.table) for seat, client in clients.items()]
        self.answered, self.tried = [], Counter()

    @property
    def table(self):
        return tables_of(self.workers[0]).open(self.key)

    def post(self, phone, tap):
        """To either worker, whose cache may be behind."""
        phone.client.application = self.rng.choice(self.workers)
        before = self.table
        reply = phone.client.post(f"/t/{self.key}/taps", json=tap)
        after = self.table
        assert reply.status_code in (200, 409, 422), tap
        if reply.status_code != 200 or (tap["id"] in before.history.ids and not tap.get("withdrawn")):
            assert after.version == before.version, "a refused or repeated tap has counted"
        if log_of(after) == log_of(before):
            assert after.state.points == before.state.points, "a score has changed without a line in the log"
        if reply.status_code == 200:
            self.answered.append((phone, tap))
        self.tried[reply.status_code] += 1
        return reply

    def stamped(self, phone, tap):
        shown = phone.shown
        seen = {"seen": shown.version, "phase": shown.replay.phase, "corrections": len(shown.history.setup_changes)}
        return seen | tap | {"id": f"{next(self.ids)}-tap"}

    def deliver(self, phone, tap):
        """Mostly takes one of the ways forward that come with a question or a refusal."""
        reply = self.post(phone, tap)
        if reply.status_code != 200 and (ways := taps_in(reply.json["html"])) and self.rng.random() < 0.8:
            answer = self.post(phone, self.rng.choice(ways) | {"id": f"{next(self.ids)}-tap"})
            assert reply.status_code == 422 or answer.json.get("code") != "computers-move", "an answer leads nowhere"

    def tap(self, phone, **tap):
        if phone.online:
            self.deliver(phone, self.stamped(phone, tap))
        else:
            phone.outbox.append(self.stamped(phone, tap))

    def a_move(self, phone, place=None):
        """One that the phone's screen offers, now or ahead of that entry."""
        game, seat = phone.shown.game, phone.seat
        by_hand = {"entries": [entry("points", seat, vp=self.rng.randint(1, 9))]}
        if not game.offers:
            typed = [self.rng.choice((None, 0, 5, 12)) for _ in phone.shown.state.seats]
            return self.rng.choice([by_hand, *[{"entries": [row(*typed)]}] * 4])
        state = game.seen_by(phone.shown.replay_before(place).state, seat)
        screen = game.screen(state, Viewer(seat, (seat,), sees_board=False))
        buttons = choices_in([*screen.dock, *(choice for prompt in screen.prompts for choice in prompt.choices)])
        by_kind = {}
        for move in (*(game.usual_offers or game.offers)(state, seat), *buttons):
            if move.entries:
                tap = {"entries": list(move.entries), "roll": dict(move.roll or {})}
                by_kind.setdefault(move.entries[-1]["kind"], []).append(tap)
        return self.rng.choice(self.rng.choice(list(by_kind.values()) or [[by_hand]]))

    def an_entry(self, phone, undone=False):
        """One of the last lines of its log."""
        lines = [step.item for step in phone.shown.replay.steps if step.is_news and step.item.undone == undone]
        return self.rng.choice(lines[-6:]).id if lines else None

    def play(self, phone):
        awaited = phone.shown.game.awaited(phone.shown.state)
        phone = next((one for one in self.phones if one.seat in awaited and self.rng.random() < 0.8), phone)
        self.tap(phone, **self.a_move(phone))

    def change(self, phone):
        if target := self.an_entry(phone):
            self.tap(phone, op="amend", targets=[target], **self.a_move(phone, target))

    def insert(self, phone):
        if place := self.an_entry(phone):
            self.tap(phone, before=place, **self.a_move(phone, place))

    def undo_or_redo(self, phone):
        op = self.rng.choice(("undo", "redo"))
        if target := self.an_entry(phone, undone=op == "redo"):
            self.tap(phone, op=op, targets=[target])

    def end(self, phone):
        if phone.shown.state.finished:
            self.tap(phone, op="undo", targets=[phone.shown.replay.phase])
        elif self.rng.random() < 0.3:
            self.tap(phone, entries=[entry("finish")])

    def take_over(self, phone):
        if "bot" in phone.shown.game.kinds:
            level = None if phone.seat in phone.shown.state.computers else "easy"
            self.tap(phone, entries=[entry("bot", phone.seat, bot=level)])

    def rename(self, phone):
        before = self.table
        fields = corrections.fields(before) | {f"players.{phone.seat}.name": f"P{next(self.ids)}", "action": "anyway"}
        reply = phone.client.post(f"/t/{self.key}/setup", data=fields)
        assert reply.status_code == 303, text_of(reply.text)
        assert (self.table.state.points, log_of(self.table)) == (before.state.points, log_of(before))

    def let_computers_move(self, phone=None):
        for _ in range(self.rng.randint(1, 6)):
            tables = tables_of(self.rng.choice(self.workers))
            computers.move(tables, tables.open(self.key))

    def there_and_back(self, phone):
        """A few moves are undone from their receipts and redone, through every state on the way."""
        if not phone.online:
            return
        states, redos = [], []

        def sent(tap):
            phone.shown = self.table
            return self.post(phone, self.stamped(phone, tap | {"anyway": True})).status_code == 200

        for _ in range(2):
            phone.shown = before = self.table
            if not sent(move := self.a_move(phone)) or log_of(self.table) == log_of(before):
                break
            states.append(before.state)
            if move["entries"][-1]["kind"] != "points":  # which gets no replies
                self.let_computers_move()
        if self.table.history.latest.get(phone.seat) and log_of(self.table) == log_of(before):
            return  # the last tap changed nothing, and has no receipt
        for state in reversed(states):
            if not (shown := receipt(self.table, phone.seat)):
                return
            was = self.table.state
            assert sent(shown.undo)
            assert self.table.state == state, "Undo has not restored what was"
            redos.append((undone(self.table, phone.seat)[1], was))
        for targets, state in reversed(redos):
            assert sent({"op": "redo", "targets": targets})
            assert self.table.state == state, "Redo has not restored what was"

    def go_offline_or_back(self, phone):
        phone.online = not phone.online
        while phone.online and phone.outbox:
            tap = phone.outbox.pop(0)
            (self.withdraw if self.rng.random() < 0.3 else self.deliver)(phone, tap)

    def withdraw(self, phone, tap):
        """The tap arrives before its withdrawal or after it."""
        before = self.table
        if self.rng.random() < 0.7:
            self.post(phone, tap)
        assert self.post(phone, tap | {"withdrawn": True}).status_code == 200
        self.post(phone, tap)
        assert not [step for step in self.table.replay.steps if step.counts and step.item.id == tap["id"]]
        if tap.get("op", "add") == "add":
            assert self.table.state == before.state, "a withdrawn tap has left something behind"

    def repeat(self, phone):
        if stored := [(phone, tap) for phone, tap in self.answered if tap["id"] in self.table.history.ids]:
            before = self.table.state
            sender, tap = self.rng.choice(stored)
            assert self.post(sender, tap | {"withdrawn": False}).status_code == 200
            assert self.table.state == before

    def restart(self, phone):
        self.workers[self.rng.randrange(2)] = self.start_worker()

    def anything(self):
        often = {self.play: 12, self.let_computers_move: 5, self.go_offline_or_back: 4, self.undo_or_redo: 4}
        some = {self.change: 2, self.insert: 2, self.there_and_back: 2, self.repeat: 2}
        seldom = {self.end: 1, self.take_over: 1, self.rename: 0.5, self.restart: 0.5}
        events = often | some | seldom
        self.rng.choices(list(events), list(events.values()))[0](self.rng.choice(self.phones))
        table = self.table
        for phone in self.phones:
            if phone.online and self.rng.random() < 0.9:
                phone.shown = table
        lines = [line for _, line in played_lines(table.replay)]
        assert table.state.points == [sum(one.vp for one in lines if one.seat == seat) for seat in table.state.seats]
        assert all(step.is_news for step in table.replay.steps if any(line.vp for line in step.outcome.lines))

    def all_end_up_alike(self):
        for phone in self.phones:
            if not phone.online:
                self.go_offline_or_back(phone)
        record = self.phones[0].client.get(f"/api/tables/{self.key}/record").json
        tables = tables_of(self.workers[0])
        fresh = read_table(tables.store, tables.row(self.key), self.table.game)
        assert [facts(tables_of(worker).open(self.key)) for worker in self.workers] == [facts(fresh)] * 2
        assert scored(record)["players"] == summary(fresh.replay)["players"]
        logs = set()
        for phone in self.phones:
            page = phone.client.get(f"/t/{self.key}").text
            assert re.search(r'data-version="(\d+)"', page)[1] == str(fresh.version)
            logs.add(text_of(phone.client.get(f"/t/{self.key}/sheet/log").text))
        assert len(logs) == 1


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("way", WAYS)
def test_an_evening(make_app, caplog, way, seed):
    evening = Evening(lambda: make_app(computer_pause=1000), WAYS[way](seed), f"{way} {seed}")
    for _ in range(EVENTS):
        evening.anything()
    evening.all_end_up_alike()
    assert evening.tried[200] > 3
    assert not [record.message for record in caplog.records if record.levelname == "ERROR"]
