"""Chance that is the same in every run. As a script, the `companion` command with that chance and no pauses."""

import os
from functools import partial
from random import Random, SystemRandom

from companion.core.luck import Luck

SEED = int(os.environ.get("TEST_SEED", "0"))


class _Stateless(Random):
    """Like the system's source, which the app uses, it has no state to give."""

    getstate = SystemRandom.getstate


def seeded_rng():
    """A new one for each request, so that no test depends on those before it."""
    return _Stateless(SEED)


def seeded_luck(table_id, secret):
    return Luck(str(SEED))


if __name__ == "__main__":
    from companion import chance, cli

    chance.new_rng, chance.luck_of = seeded_rng, seeded_luck
    cli.Settings = partial(cli.Settings, computer_pause=0)
    cli.main()
