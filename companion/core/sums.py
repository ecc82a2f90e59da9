"""Scores as people type them: `54`, `-3`, `13.5`, `3+6-2`. They are parsed, and never run as code."""

import re
import unicodedata
from fractions import Fraction
from typing import TypeGuard

MAX_SCORE = 999_999_999
MAX_SUM = 200
_DECIMALS = 3
_Value = int | Fraction
_SIGNS = str.maketrans("−–×x÷", "--**/")
# A comma before exactly three digits could be a decimal one or mark thousands, so it is not read.
_TOKEN = re.compile(r"(\d+,(?!\d{3}(?!\d))\d+|\d+\.?\d*|\.\d+)|(\S)", re.ASCII)
# In much of the world, 12.500 is twelve and a half thousand.
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)")


class _Fractional(float):
    """Adds up as on paper, where 0.1 and 0.2 make 0.3, and two halves make 1 and not 1.0."""

    def __add__(self, other: float) -> float:
        return exact(float(self) + float(other))

    __radd__ = __add__


def exact(value: float | Fraction) -> float:
    """To three decimals, as a number that stays so when it is added to."""
    rounded = round(float(value), _DECIMALS)
    return int(rounded) if rounded.is_integer() else _Fractional(rounded)


def _value(number: str) -> _Value:
    return int(number) if number.isdigit() else Fraction(number.replace(",", "."))


class _Sum:
    """Takes tokens off the end of a list. Whatever is no sum raises a `LookupError`."""

    def __init__(self, text: str) -> None:
        self.rest = [_value(number) if number else sign for number, sign in reversed(_TOKEN.findall(text))]

    def _take(self, *signs: str) -> object:
        return self.rest.pop() if self.rest and self.rest[-1] in signs else None

    def terms(self) -> _Value:
        value = self._factors()
        while sign := self._take("+", "-"):
            value += self._factors() * (1 if sign == "+" else -1)
        return value

    def _factors(self) -> _Value:
        value = self._number()
        while sign := self._take("*", "/"):
            value = value * self._number() if sign == "*" else Fraction(value) / self._number()
        return value

    def _number(self) -> _Value:
        token = self.rest.pop()
        if isinstance(token, int | Fraction):
            return token
        if token in ("+", "-"):
            return self._number() * (1 if token == "+" else -1)
        if token == "(" and (value := self.terms()) is not None and self._take(")"):
            return value
        raise LookupError


def read_score(typed: str | float) -> float | None:
    """None if it is no number or sum, or is beyond any score."""
    value: float | Fraction
    if isinstance(typed, str):
        if len(text := unicodedata.normalize("NFKC", typed.replace("½", ".5")).translate(_SIGNS)) > MAX_SUM:
            return None
        parser = _Sum(text)
        try:
            value = parser.terms()
        except (LookupError, ZeroDivisionError):
            return None
        if parser.rest:
            return None
    else:
        value = typed
    return exact(value) if -MAX_SCORE <= value <= MAX_SCORE else None


def is_doubtful(typed: object) -> TypeGuard[str]:
    """Whether a score may mean something else than `read_score` makes of it: `12.500` is 12.5 there, and `5²` is 52."""
    if not isinstance(typed, str):
        return False
    odd_digits = not typed.isascii() and any(unicodedata.category(one) == "No" and one != "½" for one in typed)
    return odd_digits or bool(_THOUSANDS.search(unicodedata.normalize("NFKC", typed)))
