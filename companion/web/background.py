"""Work that nobody is waiting for, done in the gaps between taps."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from gevent import monkey
from werkzeug.exceptions import TooManyRequests

_PATIENCE = 3.0
# A tap that is stuck behind a locked database must not stop all other work.
_LONGEST_PAUSE = 0.05
_NAP = 0.002


class Background:
    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._urgent = 0

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self._urgent += 1
        try:
            yield
        finally:
            self._urgent -= 1

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One job at a time, so that a tap never finds more than one small step ahead of it."""
        if not self._one_at_a_time.acquire(timeout=_PATIENCE):
            raise TooManyRequests("The server is busy. Try again in a moment.")
        try:
            yield
        finally:
            self._one_at_a_time.release()

    def give_way(self) -> None:
        """Between two steps of a job: returns once the worker has nothing else to do."""
        if not monkey.is_module_patched("threading"):
            return
        gevent.idle()
        deadline = time.monotonic() + _LONGEST_PAUSE
        while self._urgent and time.monotonic() < deadline:
            time.sleep(_NAP)
