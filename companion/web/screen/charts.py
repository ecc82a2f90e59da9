"""The geometry of the result's charts. The templates draw them."""

import math
from collections.abc import Sequence

from companion.core.refusal import Json
from companion.core.scores import Row

WIDTH = 340
_LEFT, _RIGHT, _TOP, _BOTTOM, _AXIS = 40, 312, 14, 186, 24
_MOST_LABELS = 8
_MOST_POINTS = 80
_LABEL_GAP = 19
_BAR, _TITLE = 13, 20


def _ticks(low: int, high: int) -> range:
    rough = max(1.0, (high - low) / 4)
    power = 10 ** math.floor(math.log10(rough))
    step = next(int(power * factor) for factor in (1, 2, 5, 10) if power * factor >= rough)
    return range(low // step * step, max(high, low + 1) + step, step)


def line_chart(rows: Sequence[Row], most_labels: int = _MOST_LABELS, start: int = 0) -> Json:
    rows = [*rows[: -1 : math.ceil(len(rows) / _MOST_POINTS)], rows[-1]]
    values = [value for row in rows for value in row.values]
    ticks = _ticks(math.floor(min(start, *values)), math.ceil(max(values)))
    # The marks of many players need more height.
    bottom = max(_BOTTOM, _TOP + _LABEL_GAP * (len(rows[-1].values) - 1))

    def x(index: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * index / max(1, len(rows) - 1))

    def y(value: float) -> int:
        return round(bottom - (bottom - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]))

    # Each line ends in its player's mark; close finishes are pushed apart.
    ends: dict[int, int] = {}
    for seat, value in sorted(enumerate(rows[-1].values), key=lambda pair: -pair[1]):
        ends[seat] = max(y(value), max(ends.values(), default=-_LABEL_GAP) + _LABEL_GAP)
    for below, seat in enumerate(reversed(ends)):
        ends[seat] = min(ends[seat], bottom - below * _LABEL_GAP)
    every = math.ceil(len(rows) / most_labels)
    return {
        "width": WIDTH,
        "height": bottom + _AXIS,
        "left": _LEFT,
        "right": _RIGHT,
        "ticks": [(y(tick), tick) for tick in ticks],
        "labels": [(x(index), row.details[0]) for index, row in enumerate(rows) if not (len(rows) - 1 - index) % every],
        "series": [
            (seat, " ".join(f"{x(index)},{y(row.values[seat])}" for index, row in enumerate(rows)), end)
            for seat, end in sorted(ends.items())
        ],
    }


def bar_chart(rows: Sequence[Row]) -> Json:
    """A group of bars for each source, leaving out any that gave everyone the same."""
    rows = [row for row in rows if len(set(row.values)) > 1]
    values = [0, *(value for row in rows for value in row.values)]
    scale = (WIDTH - 60) / max(1, max(values) - min(values))
    zero, top, groups = round(18 - min(values) * scale), 0, []
    for row in rows:
        bars = [
            (seat, zero + round(min(0, value) * scale), top + _TITLE + seat * _BAR, round(abs(value) * scale), value)
            for seat, value in enumerate(row.values)
        ]
        groups.append((row.label, top + 14, bars))
        top += _TITLE + _BAR * len(bars) + 4
    return {"width": WIDTH, "height": top, "groups": groups}
