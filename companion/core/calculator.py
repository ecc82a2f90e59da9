"""A sum that a game offers on the home page, with no table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.messages import Text


class Asked(NamedTuple):
    """Its answer is a whole number from 0 to `high`."""

    id: str
    label: Text
    high: int
    hint: Text = ""
    icon: str = ""


class Part(NamedTuple):
    name: Text
    value: int
    icon: str


@dataclass(frozen=True, slots=True)
class Calculator:
    title: Text
    questions: Sequence[Asked]
    # Given the answers by id: the parts, which add up to the result.
    parts: Callable[[Mapping[str, int]], Sequence[Part]]
