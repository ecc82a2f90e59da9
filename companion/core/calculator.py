"""A sum that a game offers on the home page, with no table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.messages import Text
from companion.core.screen import Field


class Part(NamedTuple):
    name: Text
    value: int
    icon: str


@dataclass(frozen=True, slots=True)
class Calculator:
    title: Text
    # Each is answered on the grid, with a whole number from 0 to its `high`.
    questions: Sequence[Field]
    # Given the answers by path: the parts, which add up to the result.
    parts: Callable[[Mapping[str, int]], Sequence[Part]]
