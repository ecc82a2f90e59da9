"""The one source of dice, deals and demos, so that a test can seed them all."""

import hmac
from random import Random, SystemRandom

from companion.core.luck import Luck


def new_rng() -> Random:
    return SystemRandom()


def luck_of(table_id: str, secret: str) -> Luck:
    """The same for as long as the table lasts, and not to be worked out without the server's secret."""
    return Luck(hmac.new(secret.encode(), f"luck {table_id}".encode(), "sha256").hexdigest())
