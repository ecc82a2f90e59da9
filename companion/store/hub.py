"""Telling a process's open streams that their table has changed."""

import logging
import threading
import time
from dataclasses import dataclass, field

from sqlalchemy import Engine

CHANNEL = "table_companion"
_QUIET_SECONDS = 5

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Subscription:
    table_id: str
    changed: threading.Event = field(default_factory=threading.Event)
    # Set when the change was another process's, so that this one's cache cannot be trusted.
    stale: bool = True


class Hub:
    def __init__(self) -> None:
        self._subscriptions: dict[str, set[Subscription]] = {}
        self._lock = threading.Lock()
        self.count = 0
        self.closed = False

    def subscribe(self, table_id: str) -> Subscription:
        subscription = Subscription(table_id)
        with self._lock:
            self._subscriptions.setdefault(table_id, set()).add(subscription)
            self.count += 1
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        with self._lock:
            others = self._subscriptions[subscription.table_id]
            others.remove(subscription)
            self.count -= 1
            if not others:
                del self._subscriptions[subscription.table_id]

    def listeners(self, table_id: str) -> int:
        return len(self._subscriptions.get(table_id, ()))

    def publish(self, table_id: str, stale: bool = False) -> None:
        for subscription in tuple(self._subscriptions.get(table_id, ())):
            subscription.stale |= stale
            subscription.changed.set()

    def publish_all(self) -> None:
        for table_id in tuple(self._subscriptions):
            self.publish(table_id, stale=True)

    def close(self) -> None:
        """Ends every stream, so that the server can stop."""
        self.closed = True
        self.publish_all()

    def relay_from(self, engine: Engine, origin: str) -> None:
        """Passes on what other processes announce through PostgreSQL."""
        threading.Thread(target=self._relay, args=(engine, origin), daemon=True).start()

    def _relay(self, engine: Engine, origin: str) -> None:
        import psycopg  # an optional extra

        address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        connected = False
        while not self.closed:
            try:
                with psycopg.connect(address, autocommit=True, connect_timeout=3, tcp_user_timeout=10_000) as link:
                    link.execute(f"LISTEN {CHANNEL}")
                    connected = True
                    self.publish_all()  # whatever changed while nobody listened
                    while not self.closed:
                        for notice in link.notifies(timeout=_QUIET_SECONDS):
                            sender, _, table_id = notice.payload.partition(" ")
                            if sender != origin:
                                self.publish(table_id, stale=True)
                        link.execute("SELECT 1")  # notices a connection that died in silence
            except psycopg.Error:
                if connected:
                    _log.warning("Lost the connection to PostgreSQL; trying again.")
                connected = False
                time.sleep(0.5)
