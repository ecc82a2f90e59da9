"""Work that nobody is waiting for, done in the gaps between taps."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from gevent import monkey
from werkzeug.exceptions import TooManyRequests

MOST_WAITING = 12
# In seconds: how long a job waits for its turn, works at a stretch, and leaves a tap to reach its phones.
_PATIENCE, _STRETCH, _AFTER_A_TAP = 10.0, 0.002, 0.015
# Taps that never let up, or one that is stuck behind a locked database, must not stop all other work.
_LONGEST_PAUSE = 0.03


class Background:
    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()
        self._jobs = self._taps = 0
        self._last_tap = self._resumed = 0.0

    def is_full(self) -> bool:
        return self._jobs > MOST_WAITING

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self._taps += 1
        try:
            yield
        finally:
            self._taps -= 1
            self._last_tap = time.monotonic()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One job at a time, so that a tap never finds more than one small step ahead of it."""
        full = self.is_full()
        self._jobs += 1
        try:
            if full or not self._one_at_a_time.acquire(timeout=_PATIENCE):
                raise TooManyRequests("The server is busy. Try again in a moment.")
            try:
                yield
            finally:
                self._one_at_a_time.release()
        finally:
            self._jobs -= 1

    def give_way(self) -> None:
        """Between two steps of a job: returns once the worker has nothing else to do."""
        if time.monotonic() < self._resumed + _STRETCH or not monkey.is_module_patched("threading"):
            return
        gevent.idle()
        deadline = time.monotonic() + _LONGEST_PAUSE
        while (now := time.monotonic()) < deadline and (self._taps or now < self._last_tap + _AFTER_A_TAP):
            time.sleep(_STRETCH)
        self._resumed = time.monotonic()
