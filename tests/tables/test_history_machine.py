"""Whatever happens to a log, the cached table equals a fresh fold of what is stored."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from companion.core.changes import Change
from companion.core.record import write_record
from companion.core.refusal import Refusal
from companion.core.scores import summary
from companion.games import GAMES
from companion.tables.service import Tables
from companion.web.context import tables_of
from tests.support.records import ROUND_TILES, random_gaia, scored

pytestmark = pytest.mark.slow

RECORD = random_gaia(5, rounds=2, turns=4, players=2, track_bowls=True)
ENTRIES = st.sampled_from(RECORD["entries"] + [{"kind": "finish"}, {"kind": "nonsense"}])
WRITERS = st.integers(0, 1)
PLACES = st.integers(0, 1000)


def facts(table):
    steps = [
        (step.item, step.round, step.outcome, step.refusal and step.refusal.message) for step in table.replay.steps
    ]
    return table.version, table.state, steps, table.history.setup, table.history.ids


def test_cached_state_equals_a_fresh_fold(app):
    store = tables_of(app).store

    class Log(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            # Two caches on one database, as two workers have.
            self.writers = [Tables(store, GAMES), Tables(store, GAMES)]
            self.key = self.writers[0].create(GAMES["gaia"], RECORD["setup"], RECORD["entries"][:15]).key
            self.stored = []
            self.sent = 0

        def fresh(self):
            return Tables(store, GAMES).open(self.key)

        def item(self, place):
            items = self.fresh().history.items
            return items[place % len(items)].id

        def send(self, writer, op, entry=None, anyway=True, **fields):
            self.sent += 1
            name, before = f"c{self.sent}", self.fresh().version
            change = Change(op=op, id=name, entries=[entry | {"id": name}] if entry else [], **fields)
            try:
                self.writers[writer].change(self.key, change, anyway)
            except Refusal:
                assert self.fresh().version == before
            else:
                assert self.fresh().version == before + 1
                self.stored.append(change)

        @rule(writer=WRITERS, entry=ENTRIES)
        def add(self, writer, entry):
            self.send(writer, "add", entry)

        @rule(writer=WRITERS, entry=ENTRIES, place=PLACES, anyway=st.booleans())
        def insert(self, writer, entry, place, anyway):
            self.send(writer, "add", entry, anyway, before=self.item(place))

        @rule(writer=WRITERS, entry=ENTRIES, place=PLACES)
        def amend(self, writer, entry, place):
            self.send(writer, "amend", entry, targets=[self.item(place)])

        @rule(writer=WRITERS, op=st.sampled_from(["undo", "redo"]), place=PLACES, anyway=st.booleans())
        def undo_or_redo(self, writer, op, place, anyway):
            self.send(writer, op, anyway=anyway, targets=[self.item(place)])

        @rule(writer=WRITERS, tiles=st.permutations(ROUND_TILES))
        def correct_setup(self, writer, tiles):
            self.send(writer, "setup", setup=RECORD["setup"] | {"round_tiles": list(tiles)})

        @precondition(lambda self: self.stored)
        @rule(writer=WRITERS, place=PLACES)
        def resend(self, writer, place):
            before = self.fresh().version
            table, is_new = self.writers[writer].change(self.key, self.stored[place % len(self.stored)])
            assert (table.version, is_new) == (before, False)

        @invariant()
        def the_cache_is_right(self):
            # The second writer is left behind on purpose.
            cached = self.writers[0].open(self.key)
            assert facts(cached) == facts(self.fresh())
            assert (
                scored(write_record(cached.replay, cached.history.setup))["players"]
                == summary(cached.replay)["players"]
            )

    run_state_machine_as_test(Log, settings=settings(max_examples=25, stateful_step_count=25))
