"""Telling a process's open streams that their table has changed."""

import logging
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from companion.store.errors import store_error

CHANNEL = "table_companion"
# Every worker holds this advisory lock, shared, so that a restore can tell that one is running.
SERVING_LOCK = 0x5E47E
_QUIET_SECONDS = 5

_log = logging.getLogger(__name__)


@dataclass
class Freshness:
    """Shared by the streams that have a table by the same key, so that only one of them asks the database."""

    # Set when the change was another process's, so that this one's cache cannot be trusted.
    stale: bool = True
    asking: threading.Lock = field(default_factory=threading.Lock)


@dataclass(eq=False)
class Subscription:
    table_id: str
    key: str
    freshness: Freshness
    # Who listens. Each kind has its own allowance of streams.
    kind: str
    changed: threading.Event = field(default_factory=threading.Event)


class Hub:
    def __init__(self) -> None:
        self._subscriptions: dict[str, set[Subscription]] = {}
        self._lock = threading.Lock()
        self.counts: Counter[str] = Counter()
        self.closed = False

    def subscribe(self, table_id: str, key: str, kind: str) -> Subscription:
        with self._lock:
            others = self._subscriptions.setdefault(table_id, set())
            freshness = next((other.freshness for other in others if other.key == key), Freshness())
            freshness.stale = True  # it may have changed since the caller read it
            others.add(subscription := Subscription(table_id, key, freshness, kind))
            self.counts[kind] += 1
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        with self._lock:
            others = self._subscriptions[subscription.table_id]
            others.remove(subscription)
            self.counts[subscription.kind] -= 1
            if not others:
                del self._subscriptions[subscription.table_id]

    def listeners(self, table_id: str, kind: str) -> int:
        return sum(subscription.kind == kind for subscription in tuple(self._subscriptions.get(table_id, ())))

    def publish(self, table_id: str, stale: bool = False) -> None:
        for subscription in tuple(self._subscriptions.get(table_id, ())):
            subscription.freshness.stale |= stale
            subscription.changed.set()

    def publish_all(self) -> None:
        for table_id in tuple(self._subscriptions):
            self.publish(table_id, stale=True)

    def close(self) -> None:
        """Ends every stream, so that the server can stop."""
        self.closed = True
        self.publish_all()

    def relay_from(self, engine: Engine, origin: str) -> None:
        """Passes on what other processes announce through PostgreSQL. Returns once it has tried to connect."""
        tried = threading.Event()
        threading.Thread(target=self._relay, args=(engine, origin, tried), daemon=True).start()
        tried.wait(_QUIET_SECONDS)

    def _relay(self, engine: Engine, origin: str, tried: threading.Event) -> None:
        import psycopg  # an optional extra

        reported = False
        while not self.closed:
            try:
                with closing(_listening(engine)) as link:
                    reported = False
                    tried.set()
                    self.publish_all()  # whatever changed while nobody listened
                    while not self.closed:
                        for notice in link.notifies(timeout=_QUIET_SECONDS):
                            sender, _, table_id = notice.payload.partition(" ")
                            if sender != origin:
                                self.publish(table_id, stale=True)
                        link.execute("SELECT 1")  # fails if the connection has dropped unnoticed
            except (psycopg.Error, SQLAlchemyError) as error:
                if not reported:
                    _log.warning("Cannot hear of other workers' changes. %s Trying again.", store_error(error))
                reported = True
                tried.set()
                time.sleep(0.5)


def _listening(engine: Engine) -> Any:
    """One of the engine's own connections, taken out of its pool."""
    pooled = engine.raw_connection()
    link: Any = pooled.driver_connection
    pooled.detach()
    link.autocommit = True
    link.execute(f"SELECT pg_advisory_lock_shared({SERVING_LOCK})")
    link.execute(f"LISTEN {CHANNEL}")
    return link
