"""Reading JSON that comes from outside, within limits on its size."""

import json
import re
from itertools import islice

from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.core.words import quoted

MAX_BYTES = 16_000_000
MAX_VALUES = 1_000_000
MAX_DEPTH = 20
# A list or an object counts as this many values, since it costs far more to build than a number does.
_NESTED = 6
# Matches a whole string, to skip it; or captures a comma or an opening bracket, each of which announces a value.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([,\[{])')


def values_in(text: str, at_least: int = 0, most: int = MAX_VALUES) -> int:
    """How many values this JSON holds, without building them. Exact only between `at_least` and `most`."""
    if (with_strings := text.count(",") + _NESTED * (text.count("[") + text.count("{"))) <= at_least:
        return with_strings
    return sum(islice((1 if token[1] == "," else _NESTED for token in _TOKEN.finditer(text) if token[1]), most + 1))


class _Decoder(json.JSONDecoder):
    """Counts a document's values before it builds them, since a small file can describe a huge structure."""

    def __init__(self, most_values: int) -> None:
        super().__init__(object_pairs_hook=_without_repeats, parse_int=_integer, parse_constant=_no_constant)
        self._most = most_values

    def raw_decode(self, s: str, idx: int = 0) -> tuple[object, int]:
        if idx == len(s):
            raise Refusal(Message("This is empty, where JSON was expected."), code="empty")
        if s[idx] == "\ufeff":
            raise Refusal(Message("This begins with two byte order marks. Save it again as UTF-8."), code="not-text")
        if values_in(s, self._most, self._most) > self._most:
            raise Refusal(
                Message("This holds more than {most:,} values, which is the limit.", most=self._most), code="too-large"
            )
        return super().raw_decode(s, idx)


def read_json(data: bytes, most_bytes: int = MAX_BYTES, most_values: int = MAX_VALUES) -> object:
    """`json.loads` takes UTF-8, -16 and -32, with or without a byte order mark."""
    if len(data) > most_bytes:
        message = Message("This is larger than {most} MB, which is the limit.", most=most_bytes // 1_000_000)
        raise Refusal(message, code="too-large")
    too_deep = Refusal(Message("This JSON is nested more than {most} levels deep.", most=MAX_DEPTH), code="too-deep")
    try:
        document = json.loads(data, cls=_Decoder, most_values=most_values)
    except UnicodeDecodeError:
        message = Message("This is not UTF-8 or UTF-16 text. If it is a record, save it again as UTF-8.")
        raise Refusal(message, code="not-text") from None
    except json.JSONDecodeError as error:
        message = Message(
            "This cannot be read as JSON: line {line}, column {column}: {cause}.",
            line=error.lineno,
            column=error.colno,
            cause=error.msg,
        )
        raise Refusal(message, code="not-json") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal(Message("This JSON holds a number that is far too long."), code="not-json") from None
    if _deeper_than(document, MAX_DEPTH):
        raise too_deep
    return document


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(
                Message("The field {field} stands twice in one object. Remove one of them.", field=quoted(name)),
                code="repeated-field",
            )
        fields[name] = value
    return fields


def _integer(digits: str) -> int:
    return int(digits)  # a call into Python lets other threads run between two long numbers


def _no_constant(name: str) -> None:
    raise Refusal(Message("This is not valid JSON: {value} is not a number.", value=name), code="not-json")


def _deeper_than(document: object, limit: int) -> bool:
    level = [document]
    for _ in range(limit):
        parts = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        if not (level := [child for part in parts for child in part if isinstance(child, dict | list)]):
            return False
    return True
