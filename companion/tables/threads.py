"""Long computations, kept off the event loop that serves every other table."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

import gevent
from gevent import monkey

T = TypeVar("T")

# Folding this many entries takes some 50 ms.
LONG_LOG = 1_500


def in_thread(work: Callable[[], T], slow: bool = True) -> T:
    """Does `work` in a real thread, while this request waits. It must not use the database, take a lock or import."""
    if not slow or not monkey.is_module_patched("threading"):
        return work()

    def attempt() -> tuple[T] | Exception:
        try:
            return (work(),)
        except Exception as error:  # returned, since gevent's pool prints whatever is raised
            return error

    result: tuple[T] | Exception = gevent.get_hub().threadpool.apply(copy_context().run, (attempt,))
    if isinstance(result, Exception):
        raise result
    return result[0]


def give_way() -> None:
    """Waits until no other request can go on. A sleep would let each take one step only, and a tap needs many."""
    if monkey.is_module_patched("threading"):
        gevent.idle()
