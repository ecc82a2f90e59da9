"""What can be done with tables. One instance serves a process."""

import json
import threading
import time

from cachetools import LRUCache

from companion.core.game import AnyGame, Catalog
from companion.core.history import Change
from companion.core.record import Record
from companion.core.refusal import Json, Refusal
from companion.store.engine import StoreError
from companion.store.hub import Hub
from companion.store.log import CODE_LIFE, Store
from companion.store.models import TableRow
from companion.tables import keys
from companion.tables.judge import judged, with_echoes
from companion.tables.phases import placed_in_its_phase
from companion.tables.table import Table, digest, empty_history
from companion.tables.times import timestamp

# The cache is measured in entries, and a table itself weighs as much as this many.
CACHED_ENTRIES = 140_000
_TABLE_WEIGHT = 60
_MOST_ATTEMPTS = 50
_TURN_PATIENCE = 5.0


class NoSuchTable(Exception):
    pass


class Tables:
    def __init__(self, store: Store, games: Catalog, cached_entries: int = CACHED_ENTRIES) -> None:
        self.store = store
        self.games = games
        self.hub = Hub()
        self.clock = time.time
        self._cache: LRUCache[str, Table] = LRUCache(
            cached_entries, lambda table: min(cached_entries, _TABLE_WEIGHT + len(table.replay.steps))
        )
        self._cache_lock = threading.Lock()
        # Writers to one table take turns, which spares them judging a change again and again.
        self._turns = [threading.Lock() for _ in range(256)]
        if store.shared:
            self.hub.relay_from(store.engine, store.origin)

    def create(self, game: AnyGame, setup: Json, entries: list[Json] | None = None, demo: bool = False) -> Table:
        """`entries` must be ones that the rules accept."""
        now = self.clock()
        table = Table(keys.new_key(), keys.new_key(), keys.new_key(), now, 0, *empty_history(game, setup))
        labelled = [{"id": keys.new_id(), **sent} for sent in entries or ()]
        changes = [Change(op="add", id=keys.new_id(), entries=labelled)] if labelled else []
        table = table.after(changes)
        row = TableRow(
            id=table.id,
            key=table.key,
            watch_key=table.watch_key,
            game=game.id,
            setup=json.dumps(setup),
            digest=digest(table.replay),
            demo=demo,
            created_at=now,
            changed_at=now,
        )
        self.store.create(row, [change.model_dump_json(exclude_defaults=True) for change in changes])
        return self._remember(table)

    def import_record(self, record: Record) -> Table:
        return self.create(record.replay.game, record.setup, record.entries)

    def open(self, key: str, trust_cache: bool = False) -> Table:
        with self._cache_lock:
            table = self._cache.get(key)
        if table and trust_cache:
            return table
        table = table or self._unread(self.store.by_key(key) if keys.KEY.fullmatch(key) else None)
        if (bodies := self.store.changes(table.id, table.version)) is None:
            self._forget(key)
            raise NoSuchTable
        return self._remember(table.after([Change.model_validate_json(body) for body in bodies]) if bodies else table)

    def watch(self, watch_key: str) -> Table:
        if not (row := self.store.by_watch_key(watch_key) if keys.KEY.fullmatch(watch_key) else None):
            raise NoSuchTable
        return self.open(row.key)

    def change(self, key: str, change: Change, anyway: bool = False, made_in: str | None = None) -> tuple[Table, bool]:
        """Stores a change exactly once. Returns the table, and whether the change was new.

        `made_in` is the phase that was on the sender's screen. With `anyway`, no question is asked first.
        """
        turn = self._turns[hash(key) % len(self._turns)]
        if not turn.acquire(timeout=_TURN_PATIENCE):
            raise StoreError("The database is not answering.")
        try:
            return self._change(key, change, anyway, made_in)
        finally:
            turn.release()

    def _change(self, key: str, change: Change, anyway: bool, made_in: str | None) -> tuple[Table, bool]:
        # The cache is tried first: if it is behind, the append or the second look after a refusal finds out.
        table = self.open(key, trust_cache=True)
        for _ in range(_MOST_ATTEMPTS):
            if change.id in table.history.ids:
                return self.open(key), False
            now = self.clock()
            try:
                stamped = self._stamped(table, change, now)
                stamped = placed_in_its_phase(table, stamped, None if anyway else made_in)
                after = judged(table, stamped, anyway)
            except Refusal:
                if (latest := self.open(key)).version == table.version:
                    raise
                table = latest
                continue
            body = stamped.model_dump_json(exclude_defaults=True)
            try:
                stored = self.store.append(table.id, table.version, body, digest(after.replay), now)
            except StoreError:
                self.hub.publish(table.id, stale=True)  # the commit may have gone through unheard
                raise
            if stored:
                self._remember(after)
                self.hub.publish(table.id)
                return after, True
            table = self.open(key)
        raise StoreError("The table is too busy.")

    @staticmethod
    def _stamped(table: Table, change: Change, now: float) -> Change:
        if any(sent["id"] in table.history.ids for sent in change.entries):
            raise Refusal("An entry with that id is in the log already.")
        targets = with_echoes(table, change.targets) if change.op == "undo" else change.targets
        return change.model_copy(update={"at": timestamp(now), "targets": targets})

    def delete(self, table: Table) -> None:
        self.store.delete(table.id)
        self._forget(table.key)
        self.hub.publish(table.id, stale=True)

    def join_code(self, table: Table) -> str | None:
        """The table's code, made when first asked for. None once the table has been idle for a day."""
        for _ in range(_MOST_ATTEMPTS):
            row, now = self.store.by_key(table.key), self.clock()
            if not row or now - row.changed_at > CODE_LIFE:
                break
            if row.code_until > now:
                return row.code
            self.store.renew_code(table.id, keys.new_code(), now, row.changed_at + CODE_LIFE)
        return None

    def key_for_code(self, typed: str) -> str | None:
        code = keys.tidy_code(typed)
        row = self.store.by_code(code, self.clock()) if len(code) == keys.CODE_LENGTH else None
        return row.key if row else None

    def _unread(self, row: TableRow | None) -> Table:
        if not row or row.game not in self.games:
            raise NoSuchTable
        history = empty_history(self.games[row.game], json.loads(row.setup))
        return Table(row.id, row.key, row.watch_key, row.created_at, 0, *history)

    def _remember(self, table: Table) -> Table:
        with self._cache_lock:
            known = self._cache.get(table.key)
            if known and known.version >= table.version:
                return known
            self._cache[table.key] = table
            return table

    def _forget(self, key: str) -> None:
        with self._cache_lock:
            self._cache.pop(key, None)
