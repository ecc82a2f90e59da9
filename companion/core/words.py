"""Figures, lists and users' text, made fit to stand in a sentence."""

import json
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar, overload

from babel.lists import format_list
from babel.numbers import get_decimal_symbol

from companion.core.language import spoken

# It writes piece by piece, so that quoting the start of a huge value costs little.
_ENCODER = json.JSONEncoder(default=str)
_BIDI_CONTROLS = dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)))
T = TypeVar("T")


def without_bidi_controls(text: str) -> str:
    return text.translate(_BIDI_CONTROLS)


@overload
def isolated(text: str) -> str: ...
@overload
def isolated(text: T) -> T: ...
def isolated(text: object) -> object:
    """A user's text, marked so that right-to-left letters cannot reorder what is around it. Messages pass."""
    if not isinstance(text, str) or text.isascii():
        return text
    text = without_bidi_controls(text)
    leftward = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"\u2068{text}\u2069" if leftward else text


def decimal_sign() -> str:
    return get_decimal_symbol(spoken().locale)


def signed(number: float) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def figure(number: float) -> str:
    """With a proper minus, and the language's decimal sign unless it is whole."""
    text = str(int(number)) if number == int(number) else str(number).replace(".", decimal_sign())
    return text.replace("-", "−")


def plural(count: int, noun: str, many: str = "") -> str:
    """For English alone. A message has `Counted`."""
    return f"{count} {noun if abs(count) == 1 else many or noun + 's'}"


def listing(items: Iterable[object], last: str = "and") -> str:
    words = list(map(str, items))
    if last not in ("and", "or") and len(words) > 1:
        return f"{', '.join(words[:-1])} {last} {words[-1]}"
    return format_list(words, "or" if last == "or" else "standard", spoken().locale)


def ordinal(place: int) -> str:
    """The forms are those of Unicode's plural rules. Most languages have only "other"."""
    pgettext = spoken().catalogue.pgettext
    forms = {
        "one": pgettext("ordinal of the form one", "{place}st"),
        "two": pgettext("ordinal of the form two", "{place}nd"),
        "few": pgettext("ordinal of the form few", "{place}rd"),
    }
    other = pgettext("ordinal of any other form", "{place}th")
    return forms.get(spoken().locale.ordinal_form(place), other).format(place=place)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


class Quotation(str):
    """In English quotation marks, for which a message puts its own language's."""


def quoted(value: object) -> str:
    """A user's value, short and printable enough to stand in a sentence."""
    text = value if isinstance(value, str) else "".join(islice(_ENCODER.iterencode(value), 41))
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:41])
    return Quotation(f"“{isolated(text[:40])}…”" if len(text) > 40 else f"“{isolated(text)}”")
