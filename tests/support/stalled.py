"""The `companion` command, whose reading of a record computes until another request has been answered."""

import sys
import time

from companion.cli import main
from companion.core import record

read_record = record.read_record


def stalled(*arguments):
    from companion.store.tables import Store

    answered = []
    Store.ping = lambda store: answered.append(store)
    print("stalled", file=sys.stderr, flush=True)
    deadline = time.monotonic() + 10
    while not answered:
        assert time.monotonic() < deadline, "nobody else was served"
    return read_record(*arguments)


record.read_record = stalled
main()
