"""Limits on how often something may be done, counted in the database for all workers together."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress

from limits import RateLimitItem, parse_many

from companion.store.errors import StoreError
from companion.tables.service import Tables

# Rates such as "30/minute;300/day", by who or what they limit.
Rates = Mapping[str, str]


def allow(tables: Tables, rates: Rates) -> bool:
    return all(tables.store.counter(name, tables.clock()) < rate.amount for name, rate in _counters(rates).items())


def use(tables: Tables, rates: Rates) -> None:
    with suppress(StoreError):  # a full disk must not change the answer to a wrong code
        tables.store.count({name: rate.get_expiry() for name, rate in _counters(rates).items()}, tables.clock())


def _counters(rates: Rates) -> dict[str, RateLimitItem]:
    # Hashed, so that a name has one length whatever a client sends.
    return {
        hashlib.sha256(rate.key_for(who).encode()).hexdigest(): rate
        for who, text in rates.items()
        for rate in parse_many(text)
    }
