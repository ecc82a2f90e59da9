"""Folding what the store holds, and keeping its results in step with the rules in force."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.core.changes import Change
from companion.core.game import AnyGame, Catalog
from companion.core.history import History
from companion.store.models import TableRow
from companion.store.tables import HEAD_LENGTH, Store
from companion.tables import size_limits
from companion.tables.digests import digest, is_stale
from companion.tables.errors import StoreError
from companion.tables.table import Table, new_table
from companion.tables.threads import in_thread

_log = logging.getLogger(__name__)


def as_stored(table: Table, bodies: Sequence[str]) -> Table:
    """Updates the `weight` and `head` of a table for these stored changes. It does not fold them."""
    return replace(table, weight=table.weight + sum(map(size_limits.weight, bodies)), head=bodies[-1][:HEAD_LENGTH])


def read_table(store: Store, row: TableRow, game: AnyGame, keep: bool = True) -> Table:
    """Folds the whole log. With `keep`, a result that differs from the stored one takes its place."""
    bodies = store.log(row.id)

    def folded() -> Table:
        # Parsed one at a time, since a list of all changes would take far more memory than the table does.
        history = History(game, json.loads(row.setup)).after(map(Change.model_validate_json, bodies))
        table = new_table(row.id, row.key, row.watch_key, row.created_at, history, len(bodies))
        return as_stored(table, bodies) if bodies else table

    table = in_thread(folded)
    if keep and (today := in_thread(lambda: digest(table), table.is_long)) != row.digest:
        with suppress(StoreError):  # a full disk must not keep a table from opening
            store.set_digest(table.id, table.version, today)
    return table


def by_todays_rules(store: Store, rows: Iterable[TableRow], games: Catalog, keep: bool = True) -> Iterator[TableRow]:
    """The rows, each folded again if other rules gave its digest. None of them enters the cache of tables in play."""
    for row in rows:
        if row.game in games and is_stale(row.digest, games[row.game]):
            try:
                table = read_table(store, row, games[row.game], keep)
                row.digest = in_thread(partial(digest, table), table.is_long)
            except StoreError:
                raise
            except Exception:  # one table must not take the list of all others with it
                _log.exception("The table %s cannot be folded, and is listed as it was stored", row.id)
        yield row
