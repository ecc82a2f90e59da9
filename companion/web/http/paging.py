"""Long lists, a page at a time. `paging.html` draws the way on."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import request


class Page(NamedTuple):
    items: Sequence[Any]
    number: int
    last: int
    # Of the query's parameter, and of the list's place on the page.
    name: str

    def address(self, number: int) -> str:
        return f"?{urlencode(request.args.to_dict() | {self.name: number})}#{self.name}"


def paged(items: Sequence[Any], name: str, size: int = 20) -> Page:
    last = max(1, math.ceil(len(items) / size))
    number = min(last, max(1, request.args.get(name, 1, type=int)))
    return Page(items[(number - 1) * size : number * size], number, last, name)
