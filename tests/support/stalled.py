"""The `companion` command, in which reading a record, or a computer's thinking, lasts until `/health` is answered."""

import sys
import time

from companion.cli import main
from companion.core import game, record


def stalled(work):
    def computing(*arguments):
        from companion.store.tables import Store

        answered = []
        Store.ping = lambda store: answered.append(store)
        print("stalled", file=sys.stderr, flush=True)
        deadline = time.monotonic() + 10
        while not answered:
            assert time.monotonic() < deadline, "nobody else was served"
        return work(*arguments)

    return computing


record.read_record = stalled(record.read_record)
game.Game.next_computer_move = stalled(game.Game.next_computer_move)
main()
