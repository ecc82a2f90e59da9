"""Points by hand, which every game has."""

from collections.abc import Sequence

from companion.core.entry import MAX_POINTS, entry
from companion.core.messages import Message
from companion.core.screen import Choice, Field, Form, Sheet
from companion.core.words import signed

_QUICK_POINTS = (*range(1, 13), -1, -2, -3, -4)


def points_sheet(names: Sequence[str], seat: int) -> Sheet:
    who = Field("seat", Message("For"), seat, "pick", options=[(name, other) for other, name in enumerate(names)])
    amount = Field("vp", Message("Another amount"), 10, low=-MAX_POINTS, high=MAX_POINTS, steps=(-10, -1, 1, 10))
    submits = [Choice(signed(vp), {"vp": vp}) for vp in _QUICK_POINTS]
    return Sheet(
        Message("Points by hand"),
        form=Form(entry("points"), {"": [who, amount, Field("note", Message("Note"), "", "text")]}, submits),
    )
