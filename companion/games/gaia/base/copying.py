"""Copying a state, as every tap does. This takes two thirds of a pickle's time, and shares all that cannot change."""

from copy import deepcopy
from dataclasses import fields
from functools import cache
from typing import Any

_PLAIN = frozenset((int, str, bool, tuple, type(None)))


@cache
def _changeable_fields(kind: type) -> tuple[str, ...]:
    declared = getattr(kind, "__dataclass_params__", None)
    return tuple(field.name for field in fields(kind)) if declared and not declared.frozen else ()


def copied(value: Any, twins: dict[int, Any]) -> Any:
    """Copies containers and dataclasses that are not frozen, at any depth. Tuples and other hashables are shared.

    `twins` has the copies so far by the ids of their originals, so that what stands in two places stays one thing.
    """
    kind: type = type(value)
    twin: Any
    if id(value) in twins:
        return twins[id(value)]
    if kind is list:
        twin = value.copy() if _PLAIN.issuperset(map(type, value)) else [copied(part, twins) for part in value]
    elif kind is dict:
        plain = _PLAIN.issuperset(map(type, value.values()))
        twin = value.copy() if plain else {key: copied(part, twins) for key, part in value.items()}
    elif kind is set:
        twin = value.copy()
    elif names := _changeable_fields(kind):
        twin = object.__new__(kind)
        for name in names:
            part = getattr(value, name)
            setattr(twin, name, part if type(part) in _PLAIN else copied(part, twins))
    elif kind.__hash__ is None:
        twin = deepcopy(value)
    else:
        return value
    twins[id(value)] = twin
    return twin
