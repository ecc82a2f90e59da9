"""What a move costs, and the resources that an entry moved. A game names its resources by ids of its own."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from companion.core.messages import Text


class Cost(NamedTuple):
    """One part of a price. `source` is what it pays for, such as range."""

    resource: str
    amount: int
    source: Text


Price = tuple[Cost, ...]


class ResourceLine(NamedTuple):
    """Resources with their reason. What is paid is negative."""

    seat: int
    resource: str
    amount: int
    source: Text


def costs(source: Text, **amounts: int) -> Price:
    """A price for one thing, as in `costs(RANGE, qic=2)`. Prices add up with `+`."""
    return tuple(Cost(resource, amount, source) for resource, amount in amounts.items() if amount)


def in_all(parts: Iterable[Cost | ResourceLine]) -> Counter[str]:
    """By resource, whatever each part is for."""
    total: Counter[str] = Counter()
    for part in parts:
        total[part.resource] += part.amount
    return total


def netted(parts: Iterable[Cost]) -> Price:
    """With the parts for one thing summed, so that a discount can be given as a negative part."""
    total: Counter[tuple[str, Text]] = Counter()
    for part in parts:
        total[part.resource, part.source] += part.amount
    return tuple(Cost(resource, amount, source) for (resource, source), amount in total.items() if amount)
