"""What can be done with tables. One instance serves a process."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self
from weakref import WeakValueDictionary

from companion.core.changes import Change
from companion.core.documents import read_json
from companion.core.game import AnyGame, Catalog
from companion.core.history import History
from companion.core.messages import Message
from companion.core.record import read_record
from companion.core.refusal import Json, Refusal
from companion.store.engine import connect
from companion.store.hub import Hub
from companion.store.models import TableRow
from companion.store.tables import CODE_LIFE, Diverged, Store
from companion.tables import keys, size_limits
from companion.tables.accepting import accepted
from companion.tables.cache import CACHED_ENTRIES, SHARED_FACTOR, TableCache
from companion.tables.digests import Listed, digest, listed, stamp
from companion.tables.errors import NoSuchTable, StoreError, Unplayable
from companion.tables.reading import as_stored, by_todays_rules, read_table
from companion.tables.seen import UP_TO_DATE, Seen
from companion.tables.table import Table, new_table
from companion.tables.threads import LONG_LOG, in_thread

_MOST_ATTEMPTS = 50
_TURN_PATIENCE = 5.0


def _body(change: Change) -> str:
    return change.model_dump_json(exclude_defaults=True)


def drafted(
    game: AnyGame, setup: Json, entries: list[Json], now: float, demo: bool
) -> tuple[Table, TableRow, list[str]]:
    """A new table, and the row and the changes to store for it."""
    game.parse_setup(setup)
    table, bodies = new_table(keys.new_key(), keys.new_key(), keys.new_key(), now, History(game, setup)), []
    if entries:
        change = Change(op="add", id=keys.new_id(), entries=[{"id": keys.new_id(), **sent} for sent in entries])
        bodies = [_body(change)]
        size_limits.check_import(table := as_stored(table, bodies))
        table = table.after([change])
    row = TableRow(
        id=table.id,
        key=table.key,
        watch_key=table.watch_key,
        game=game.id,
        setup=json.dumps(setup),
        digest=digest(table),
        demo=demo,
        created_at=now,
        changed_at=now,
    )
    return table, row, bodies


def _to_store(table: Table, change: Change, now: float, anyway: bool, seen: Seen) -> tuple[Table, str]:
    """The table after a change, and the text to store."""
    after, change = accepted(table, change, now, anyway, seen)
    body = _body(change)
    size_limits.check_room(table, change, body)
    return as_stored(after, [body]), body


class Tables:
    def __init__(self, store: Store, games: Catalog, cached_entries: int = CACHED_ENTRIES) -> None:
        self.store = store
        self.games = games
        self.hub = Hub()
        self.clock = time.time
        self._cache = TableCache(cached_entries * (SHARED_FACTOR if store.shared else 1))
        self._turns_lock = threading.Lock()
        self._turns: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        for game in games.values():
            stamp(game)  # hashed now, before an upgrade can change the files under a running server
        if store.shared:
            self.hub.relay_from(store.engine, store.origin)

    @classmethod
    def in_database(cls, url: str, games: Catalog) -> Self:
        return cls(Store(connect(url)), games)

    def check_health(self) -> None:
        self.store.ping()

    def signing_secret(self) -> str:
        return self.store.secret()

    def create(self, game: AnyGame, setup: Json, entries: list[Json] | None = None, demo: bool = False) -> Table:
        """`entries` must be ones that the rules accept."""
        table, row, bodies = in_thread(
            lambda: drafted(game, setup, entries or [], self.clock(), demo), slow=bool(entries)
        )
        self.store.create(row, bodies)
        return self._remember(table)

    def import_file(self, data: bytes) -> Table:
        record = in_thread(lambda: read_record(read_json(data), self.games))
        return self.create(record.replay.game, record.setup, record.entries, record.demo)

    def open(self, key: str, trust_cache: bool = False) -> Table:
        """A table to show or to play on."""
        if not (table := self.open_as_stored(key, trust_cache)).playable:
            raise Unplayable(table)
        return table

    def open_as_stored(self, key: str, trust_cache: bool = False) -> Table:
        """A table to export, correct or delete, which it can be whatever its setup holds."""
        if table := self._cache.get(key):
            return table if trust_cache else self._caught_up(table)
        # All of a table's phones ask at once after a restart, and one fold serves them all.
        with self._turn(key, patience=-1):
            if table := self._cache.get(key):
                return self._caught_up(table)
            row = self.row(key)
            return self._remember(read_table(self.store, row, self.games[row.game]))

    def _caught_up(self, table: Table) -> Table:
        try:
            bodies = self.store.changes(table.id, table.key, table.version, table.head)
        except Diverged:
            self.forget(table.id, table.key)
            return self.open_as_stored(table.key)
        if bodies is None:
            self._cache.forget(table.key)
            raise NoSuchTable
        if not bodies:
            return self._remember(table)
        slow = table.is_long or bool(table.objection) or sum(map(len, bodies)) > 100 * LONG_LOG
        after = in_thread(lambda: as_stored(table.after(list(map(Change.model_validate_json, bodies))), bodies), slow)
        return self._remember(after)

    def watch(self, watch_key: str) -> Table:
        if not (row := self.store.by_watch_key(watch_key) if keys.KEY.fullmatch(watch_key) else None):
            raise NoSuchTable
        return self.open(row.key)

    def change(self, key: str, change: Change, anyway: bool = False, seen: Seen = UP_TO_DATE) -> tuple[Table, bool]:
        """Stores a change exactly once. Returns the table, and whether the change was new.

        With `anyway`, no question is asked first.
        """
        return self.change_with(key, lambda table: change, anyway, seen)

    def change_with(
        self, key: str, make: Callable[[Table], Change | None], anyway: bool = False, seen: Seen = UP_TO_DATE
    ) -> tuple[Table, bool]:
        """For a change that depends on the table: it is made again whenever another writer gets there first."""
        with self._turn(key, _TURN_PATIENCE):
            # With SQLite no other process writes, so the cache is trusted. If it is stale, the loop tries again.
            table = self.open_as_stored(key, trust_cache=not self.store.shared)
            for _ in range(_MOST_ATTEMPTS):
                now = self.clock()
                try:
                    change = make(table)
                    if change is None or change.id in table.history.ids:
                        return self.open_as_stored(key), False
                    judging = partial(_to_store, table, change, now, anyway, seen)
                    folds_again = not change.at_the_end or seen.missed(table.history.last)
                    folds_again |= seen.phase not in (None, table.replay.phase)
                    after, body = in_thread(judging, slow=bool(table.objection) or (table.is_long and folds_again))
                except Refusal:
                    if (latest := self.open_as_stored(key)).head == table.head:
                        raise
                    table = latest
                    continue
                # The way to a rematch is no play: last week's table stays last week's.
                if self._append(table, after, body, self.row(key).changed_at if change.op == "next" else now):
                    return after, True
                table = self.open_as_stored(key)
        raise StoreError(Message("The table is too busy."))

    def _append(self, table: Table, after: Table, body: str, now: float) -> bool:
        listed_as = in_thread(lambda: digest(after), slow=after.state.finished and after.is_long)
        try:
            stored = self.store.append(table.id, table.version, body, listed_as, now, table.key)
        except StoreError:
            self.hub.publish(table.id, stale=True)  # the commit may have succeeded though its reply was lost
            raise
        if stored:
            self._remember(after)
            self.hub.publish(table.id)
        return stored

    @contextmanager
    def _turn(self, key: str, patience: float) -> Iterator[None]:
        """Writers to one table take turns, which spares them judging a change again and again."""
        with self._turns_lock:
            turn = self._turns.setdefault(key, threading.RLock())
        if not turn.acquire(timeout=patience):
            raise StoreError(Message("The database is not answering."))
        try:
            yield
        finally:
            turn.release()

    def forget(self, table_id: str, key: str) -> None:
        """For a table that is no longer as it was cached. Its streams ask the database again."""
        self._cache.forget(key)
        self.hub.publish(table_id, stale=True)

    def note_visit(self, phone: str, table: Table) -> None:
        with suppress(StoreError):  # a full disk must not keep a table from opening
            self.store.add_visit(phone, table.id, table.key)

    def forget_visit(self, phone: str, table: Table) -> None:
        self.store.remove_visit(phone, table.id)

    def visited_by(self, phone: str) -> list[Listed]:
        return listed(by_todays_rules(self.store, self.store.visited_by(phone), self.games), self.games)

    def row(self, key: str) -> TableRow:
        row = self.store.by_key(key) if keys.KEY.fullmatch(key) else None
        if not row or row.game not in self.games:
            raise NoSuchTable
        return row

    def listed(self, table: Table) -> Listed:
        return listed([self.row(table.key)], self.games)[0]

    def join_code(self, table: Table) -> str | None:
        """The table's code, made when it is asked for. It lapses after a day without play."""
        with suppress(StoreError):  # on a full disk the link still works
            for _ in range(_MOST_ATTEMPTS):
                row, now = self.row(table.key), self.clock()
                if row.code_until > now:
                    return row.code
                self.store.renew_code(table.id, keys.new_code(), now, now + CODE_LIFE)
        return None

    def key_for_code(self, typed: str) -> str | None:
        code = keys.tidy_code(typed)
        row = self.store.by_code(code, self.clock()) if len(code) == keys.CODE_LENGTH else None
        return row.key if row else None

    def _remember(self, table: Table) -> Table:
        known = self._cache.get(table.key)
        if (
            table.playable
            and (prepare := table.game.prepare)
            and not (known and known.replay.setup is table.replay.setup)
        ):
            in_thread(lambda: prepare(table.replay.setup))
        return self._cache.keep(table)
