"""The one source of dice, deals and demos, so that a test can seed them all."""

from random import Random, SystemRandom


def new_rng() -> Random:
    return SystemRandom()
