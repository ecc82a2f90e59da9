"""Following a table as it changes."""

from collections.abc import Generator
from contextlib import suppress
from enum import Enum
from typing import Literal

from companion.tables import computers
from companion.tables.errors import NoSuchTable, StoreError
from companion.tables.service import Tables
from companion.tables.table import Table

# Each kind has its own allowance of streams. A guest has the playing link and no seat.
Follower = Literal["player", "guest", "watcher"]


class Silence(Enum):
    """Why there is no new version to show."""

    UNCHANGED = "unchanged"
    DATABASE_DOWN = "database-down"
    DELETED = "deleted"


def has_room(tables: Tables, table: Table, follower: Follower, most: int, most_a_table: int) -> bool:
    """Those who only look on can never take more than half of a worker's streams from those who play."""
    counts = tables.hub.counts
    if follower != "player" and counts.total() - counts["player"] >= most / 2:
        return False
    return counts.total() < most and tables.hub.listeners(table.id, follower) < most_a_table


def follow(
    tables: Tables, table_id: str, key: str, follower: Follower, heartbeat: float, pause: float
) -> Generator[Table | Silence]:
    """Yields the table now and after each change, and a `Silence` after `heartbeat` seconds without one.

    Meanwhile it moves for the table's computer players, each time after the `pause`.
    """
    subscription = tables.hub.subscribe(table_id, key, follower)
    freshness = subscription.freshness
    # Holding it also keeps it in the cache.
    shown: Table | None = None

    def look() -> Table | Silence:
        nonlocal shown
        subscription.changed.clear()
        with freshness.asking:
            stale, freshness.stale = freshness.stale, False
            try:
                table = tables.open(key, trust_cache=not stale)
            except StoreError:
                freshness.stale = True
                return Silence.DATABASE_DOWN
        known, shown = shown, table
        return Silence.UNCHANGED if known and known.head == table.head else table

    # The version at which the computers have had their chance.
    offered: str | None = None

    def wait() -> None:
        nonlocal offered
        if not (shown and shown.head != offered and computers.may_move(shown)):
            subscription.changed.wait(heartbeat)
        elif not subscription.changed.wait(pause):
            with suppress(StoreError):
                computers.move(tables, shown)
                offered = shown.head

    try:
        while not tables.hub.closed:
            yield look()
            wait()
    except NoSuchTable:
        yield Silence.DELETED
    finally:
        tables.hub.unsubscribe(subscription)
