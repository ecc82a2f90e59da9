"""The folded tables of a process: the recently used ones, and every one that a stream is following."""

import threading
from weakref import WeakValueDictionary

from cachetools import LRUCache

from companion.tables.table import Table

# The cache is measured in entries, and a table itself weighs as much as this many.
CACHED_ENTRIES = 140_000
_TABLE_WEIGHT = 60
# With several workers the cache is this much larger, since any worker may get a tap for any table.
SHARED_FACTOR = 4


class TableCache:
    def __init__(self, entries: int) -> None:
        self._recent: LRUCache[str, Table] = LRUCache(
            entries, lambda table: min(entries, _TABLE_WEIGHT + max(len(table.replay.steps), table.weight // 300))
        )
        # More tables than `_recent` holds may be in play at once, and would then be folded again at every tap.
        self._in_use: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: str) -> Table | None:
        with self._lock:
            return self._recent.get(key) or self._in_use.get(key)

    def keep(self, table: Table) -> Table:
        """Returns the later of this version and the one that is here already."""
        with self._lock:
            known = self._in_use.get(table.key)
            latest = known if known and known.version >= table.version else table
            self._recent[table.key] = self._in_use[table.key] = latest
            return latest

    def forget(self, key: str) -> None:
        with self._lock:
            self._recent.pop(key, None)
            self._in_use.pop(key, None)
