"""Ways to spend less time on random games."""

from copy import deepcopy
from functools import wraps

import pytest


def made_once(make):
    """For a seeded game, which many tests ask for. Each gets a copy to change."""
    made = {}

    @wraps(make)
    def once(*arguments, **named):
        if (key := repr((arguments, named))) not in made:
            made[key] = make(*arguments, **named)
        return deepcopy(made[key])

    return once


def quick_with(games, *quick):
    """Parameters for a test of whole games, of which `--quick` plays only these."""
    return [pytest.param(name, marks=() if name in quick else pytest.mark.slow) for name in games]
