"""Limits on how often something may be done, counted in the database for all workers together."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress

from limits import RateLimitItem, parse_many

from companion.store.errors import StoreError
from companion.store.tables import Store

# Rates such as "30/minute;300/day", by who or what they limit.
Rates = Mapping[str, str]


class Quotas:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock

    def allow(self, rates: Rates) -> bool:
        return all(self._store.counter(name, self._clock()) < rate.amount for name, rate in _counters(rates).items())

    def use(self, rates: Rates) -> None:
        with suppress(StoreError):  # a full disk must not change the answer to a wrong code
            self._store.count({name: rate.get_expiry() for name, rate in _counters(rates).items()}, self._clock())


def _counters(rates: Rates) -> dict[str, RateLimitItem]:
    # Hashed, so that a name has one length whatever a client sends.
    return {
        hashlib.sha256(rate.key_for(who).encode()).hexdigest(): rate
        for who, text in rates.items()
        for rate in parse_many(text)
    }
