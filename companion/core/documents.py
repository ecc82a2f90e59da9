"""Reading JSON as editors and programs really save it."""

import json
import re
from itertools import islice

from companion.core.refusal import Refusal
from companion.core.words import quoted

MAX_BYTES = 16_000_000
MAX_VALUES = 1_000_000
MAX_DEPTH = 20
# A list or an object costs far more to build than a number does.
_NESTED = 6
# A string, or what begins a value outside of one.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([,\[{])')


def values_in(text: str, at_least: int = 0, most: int = MAX_VALUES) -> int:
    """How many values this JSON holds, without building them. Exact only between `at_least` and `most`."""
    if (with_strings := text.count(",") + _NESTED * (text.count("[") + text.count("{"))) <= at_least:
        return with_strings
    return sum(islice((1 if token[1] == "," else _NESTED for token in _TOKEN.finditer(text) if token[1]), most + 1))


def read_json(data: bytes, most_bytes: int = MAX_BYTES, most_values: int = MAX_VALUES) -> object:
    """UTF-8, -16 or -32, with or without a byte order mark."""
    if len(data) > most_bytes:
        raise Refusal(f"This is larger than {most_bytes // 1_000_000} MB, which is the limit.", code="too-large")
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise Refusal(
            "This is not UTF-8 or UTF-16 text. If it is a record, save it again as UTF-8.", code="not-text"
        ) from None
    if not text.strip():
        raise Refusal("This is empty, where JSON was expected.", code="empty")
    if values_in(text, most_values, most_values) > most_values:
        raise Refusal(f"This holds more than {most_values:,} values, which is the limit.", code="too-large")
    too_deep = Refusal(f"This JSON is nested more than {MAX_DEPTH} levels deep.", code="too-deep")
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_integer, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"This cannot be read as JSON: line {error.lineno}, column {error.colno}: {error.msg}.", code="not-json"
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal("This JSON holds a number that is far too long.", code="not-json") from None
    if _deeper_than(document, MAX_DEPTH):
        raise too_deep
    return document


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(
                f"The field {quoted(name)} stands twice in one object. Remove one of them.", code="repeated-field"
            )
        fields[name] = value
    return fields


def _integer(digits: str) -> int:
    return int(digits)  # in Python, so that other threads get their turn between two long numbers


def _no_constant(name: str) -> None:
    raise Refusal(f"This is not valid JSON: {name} is not a number.", code="not-json")


def _deeper_than(document: object, limit: int) -> bool:
    level = [document]
    for _ in range(limit):
        parts = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        if not (level := [child for part in parts for child in part if isinstance(child, dict | list)]):
            return False
    return True
