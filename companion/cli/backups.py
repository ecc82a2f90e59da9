"""When a server makes its daily backup. One that fails is reported, and never stops the games."""

import logging
import time
from datetime import date

import gevent

from companion.store.daily_backups import back_up_daily
from companion.store.errors import StoreError
from companion.store.schema import opened

# The date is polled, since a laptop that sleeps would miss a timer set for midnight.
SECONDS_BETWEEN_LOOKS = 600

_log = logging.getLogger(__name__)


def _failure(database: str, day: date, only_if_changed: bool) -> str:
    try:
        with opened(database, create=False) as engine:
            back_up_daily(engine, day, only_if_changed)
    except StoreError as error:
        return f"Today's backup was not made, and will be tried again. {error}"
    return ""


def at_start(database: str) -> None:
    if failure := _failure(database, date.today(), only_if_changed=False):
        _log.warning(failure)


def keep_daily(database: str) -> None:
    """Runs for as long as a worker does."""
    settled, reported = None, None
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        if (today := date.today()) == settled:
            continue
        # In a real thread and on its own connection, so that no table waits for the copy.
        failure = gevent.get_hub().threadpool.apply(_failure, (database, today, True))
        if not failure:
            settled = today
        elif reported != (today, failure):
            reported = today, failure
            _log.warning(failure)
